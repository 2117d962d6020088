//! The bindings that the page in `assets/web` calls. Commands and state cross as JSON, whose shapes are in its
//! `scripts/types.js`, and faults as exceptions with a message for the user.

mod canvas;
#[cfg(feature = "web-exports")]
mod exports;
mod files;
mod offscreen;
mod page;

use wasm_bindgen::prelude::*;

use crate::lesson::Clock;

const CLOCK: Clock = Clock {
    now: || (js_sys::Date::now() / 1000.0) as u64,
    offset: |unix| (-60.0 * js_sys::Date::new(&(1000.0 * unix as f64).into()).get_timezone_offset()) as i32,
};

/// A panic would otherwise show only as "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
