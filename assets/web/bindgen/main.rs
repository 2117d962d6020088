//! Writes the JavaScript glue for a wasm file, as `wasm-bindgen --target web` does. It builds in a
//! fraction of the time, without that program's test runner and server.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: fingerspell-bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(false);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
