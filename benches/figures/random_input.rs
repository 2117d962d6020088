//! The window's memory under minutes of random clicks, keys and resizes, on every page.

use std::process::Command;
use std::time::{Duration, Instant};

use super::{peak_mib, program};

const MINUTES: u64 = 12;
const KEYS: &str = "Tab Tab Return space Escape Escape Left Right Up Down BackSpace F1 F2 F3 F4 F5 F6 shift+F6 F7 F8 F9 \
    shift+F9 F12 shift+F12 ctrl+F12 ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+6 ctrl+7 ctrl+8 ctrl+9 ctrl+e ctrl+plus \
    ctrl+minus ctrl+0";

fn xdotool(arguments: &str) -> String {
    String::from_utf8(Command::new("xdotool").args(arguments.split(' ')).output().unwrap().stdout).unwrap()
}

pub fn memory() {
    let mut child = program("hello").env("FINGERSPELL_DATA", "random").spawn().unwrap();
    let window = xdotool(&format!("search --sync --onlyvisible --all --pid {} --name ^Fingerspell$", child.id()));
    let (window, mut random) = (window.trim(), fastrand::Rng::with_seed(1));
    xdotool(&format!("windowfocus --sync {window} sleep 4"));
    let (at_first, start, keys) = (peak_mib(&child).unwrap(), Instant::now(), Vec::from_iter(KEYS.split(' ')));
    let by_minute = (1..=MINUTES).map(|minute| {
        while start.elapsed() < Duration::from_secs(60 * minute) {
            let (x, y) = (random.u32(..1280), random.u32(..720));
            xdotool(&match random.u8(..100) {
                0..10 => format!("mousemove --window {window} {} 20 click 1", x / 2),
                10..60 => {
                    format!("mousemove --window {window} {x} {y} click {}", [1, 1, 1, 1, 4, 5][random.usize(..6)])
                }
                60..85 => format!("key {}", keys[random.usize(..keys.len())]),
                85..97 => format!("type {}", String::from_iter([(); 4].map(|()| random.alphanumeric()))),
                _ => format!("windowsize {window} {} {}", 900 + x % 380, 500 + y % 220),
            });
            std::thread::sleep(Duration::from_millis(60));
        }
        peak_mib(&child).unwrap()
    });
    let peaks: Vec<f64> = by_minute.collect();
    let growth = peaks[peaks.len() - 1] / at_first;
    println!("random input: {at_first:.0} MiB at first, and by the minute {peaks:.0?}, which is {growth:.2} times");
    child.kill().and_then(|()| child.wait()).unwrap();
}
