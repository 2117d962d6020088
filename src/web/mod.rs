//! The bindings that the page in `assets/web` calls. Commands and state cross as JSON, whose shapes are in its
//! `scripts/types.js`, and faults as exceptions with a message for the user.

mod engine;
#[cfg(feature = "web-exports")]
mod exports;
mod offscreen;
mod overlay;
mod screen;
mod state;
mod storage;
mod teaching;

use wasm_bindgen::prelude::*;

/// A panic would otherwise show only as "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
