//! The `fingerspell` command.

fn main() -> std::process::ExitCode {
    // Outside a desktop, Mesa's Vulkan layer prints a false "error" as it looks for one.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        #[expect(unsafe_code)]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    fingerspell::run()
}
