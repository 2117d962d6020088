//! Truncated and altered files give a sound scene or a located fault, and never a panic.

use super::{CLASSIC, GLTF, XML, glb, gzip, read, soundness};

fn samples() -> [Vec<u8>; 5] {
    [XML.into(), CLASSIC.into(), GLTF.into(), glb(), gzip(CLASSIC.as_bytes())]
}

/// Returns whether `bytes` load.
fn survives(bytes: &[u8]) -> bool {
    let located = |error: &crate::diagnostic::Error| assert!(error.faults()[0].place().starts_with("f"), "{error}");
    read(bytes, "f").map(soundness::check).inspect_err(located).is_ok()
}

#[test]
fn every_prefix_survives_and_only_a_whole_one_of_a_closed_format_loads() {
    for sample in samples() {
        let loaded: Vec<usize> = (0..=sample.len()).filter(|&length| survives(&sample[..length])).collect();
        assert_eq!(loaded.last(), Some(&sample.len()));
        // The classic encoding may end after any statement.
        assert!(sample[0] == b'#' || loaded[0] >= sample.trim_ascii_end().len(), "{loaded:?}");
    }
}

#[test]
fn altered_bytes_survive() {
    let mut random = fastrand::Rng::with_seed(6);
    for sample in samples() {
        for _ in 0..600 {
            let (mut bytes, at) = (sample.clone(), random.usize(..sample.len()));
            let stretch = at..(at + random.usize(1..40)).min(sample.len());
            match random.u8(..3) {
                0 => bytes[at] = random.u8(..),
                1 => drop(bytes.drain(stretch)),
                _ => drop(bytes.splice(at..at, sample[stretch].iter().copied())),
            }
            survives(&bytes);
        }
    }
}

#[test]
fn every_number_may_be_extreme() {
    for sample in [XML, CLASSIC, GLTF] {
        let is_digit = |at: usize| sample.as_bytes()[at].is_ascii_digit();
        let starts = (1..sample.len()).filter(|&at| is_digit(at) && b" '[".contains(&sample.as_bytes()[at - 1]));
        let mut loaded = 0;
        for at in starts {
            let end = (at..sample.len()).find(|&at| !is_digit(at)).unwrap();
            for extreme in ["0", "-1", "3e38", "1e-44", "2147483647", "18446744073709551615"] {
                loaded += usize::from(survives([&sample[..at], extreme, &sample[end..]].concat().as_bytes()));
            }
        }
        assert!(loaded > 50, "{loaded}");
    }
}
