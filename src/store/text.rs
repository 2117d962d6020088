//! Reads text as editors and spreadsheets save it.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::diagnostic::{Error, Result};

/// Reads a whole file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Error::at(&name, format!("cannot be read: {cause}")))?;
    read_stream(file, &name, limit)
}

/// Reads to the end of a stream, and gives up as soon as it passes `limit` bytes.
pub fn read_stream(stream: impl Read, name: &str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut bounded = stream.take(limit as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(|cause| Error::at(name, format!("cannot be read: {cause}")))?;
    if bytes.len() > limit {
        return Err(Error::at(name, format!("is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Lines end in `\n`.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let (encoding, bytes) = Encoding::of(bytes);
    let (text, damaged) = encoding.decode(bytes);
    // Ctrl-Z is how some DOS tools still end a file.
    let text = text.trim_end_matches('\x1a');
    if text.contains(['\0', '\x01', '\x02', '\x03', '\x04']) {
        return Err(Error::at(name, "is not a text file; save it as plain text, in UTF-8"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if damaged {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        return Err(Error::at(format!("{name}:{line}"), format!("is not valid {}", encoding.name())));
    }
    Ok(text)
}

/// A general decoder would bring tables for every script, a tenth of the browser's download.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// Bytes 0x80 to 0x9f, which is where Windows-1252 differs from the start of Unicode.
    const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

    /// The encoding of `bytes`, and what follows any byte-order mark.
    fn of(bytes: &[u8]) -> (Self, &[u8]) {
        // Latin text in UTF-16 has a zero in nearly every other byte.
        let sample = &bytes[..bytes.len().min(1024)];
        let mostly_zero =
            |first| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() * 4 > sample.len();
        match (bytes, mostly_zero(0), mostly_zero(1)) {
            ([0xef, 0xbb, 0xbf, rest @ ..], ..) => (Self::Utf8, rest),
            ([0xff, 0xfe, rest @ ..], ..) => (Self::Utf16Le, rest),
            ([0xfe, 0xff, rest @ ..], ..) => (Self::Utf16Be, rest),
            (_, false, true) => (Self::Utf16Le, bytes),
            (_, true, false) => (Self::Utf16Be, bytes),
            _ if std::str::from_utf8(bytes).is_ok() => (Self::Utf8, bytes),
            _ => (Self::Windows1252, bytes),
        }
    }

    fn name(self) -> &'static str {
        ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"][self as usize]
    }

    /// The text, and whether any of it was not valid.
    fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks::<2>();
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            match String::from_utf16(&units) {
                Ok(text) => (text.into(), !odd.is_empty()),
                Err(_) => (String::from_utf16_lossy(&units).into(), true),
            }
        };
        let windows = |&byte: &u8| match byte {
            0x80..0xa0 => Self::WINDOWS.chars().nth(usize::from(byte - 0x80)).unwrap_or_default(),
            _ => char::from(byte),
        };
        match self {
            Self::Utf8 => std::str::from_utf8(bytes)
                .map_or_else(|_| (String::from_utf8_lossy(bytes), true), |text| (text.into(), false)),
            Self::Utf16Le => utf16(u16::from_le_bytes),
            Self::Utf16Be => utf16(u16::from_be_bytes),
            Self::Windows1252 => (bytes.iter().map(windows).collect(), false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_punctuation_is_read_and_broken_utf16_is_located() {
        assert_eq!(decode(b"\x80\x8a\x92\x96\x9f\xa0\xff", "a").unwrap(), "€Š’–Ÿ\u{a0}ÿ");
        for broken in [&b"\xff\xfea\0\n\0\0\xd8b\0"[..], b"\xff\xfea\0\n\0b"] {
            assert_eq!(decode(broken, "a").unwrap_err().to_string(), "a:2: is not valid UTF-16LE");
        }
    }

    #[test]
    fn every_encoding_reads_alike() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            "Zoë\nb".into(),
            "\u{feff}Zoë\r\nb".into(),
            b"Zo\xeb\rb\x1a".to_vec(),
            utf16("\u{feff}Zoë\r\nb", u16::to_le_bytes),
            utf16("\u{feff}Zoë\nb", u16::to_be_bytes),
            utf16("Zoë\nb", u16::to_le_bytes),
            utf16("Zoë\nb", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes, "f").unwrap(), "Zoë\nb");
        }
    }

    #[test]
    fn binary_damaged_and_endless_input_is_refused() {
        assert!(decode(b"PK\x03\x04\x14\0", "f").unwrap_err().to_string().contains("not a text file"));
        assert_eq!(decode(b"\xef\xbb\xbfa\n\xff", "f").unwrap_err().to_string(), "f:2: is not valid UTF-8");
        let endless = read_stream(std::io::repeat(b'a'), "f", 1 << 20);
        assert_eq!(endless.unwrap_err().to_string(), "f: is larger than the limit of 1 MiB");
    }
}
