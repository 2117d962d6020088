//! Reads text as editors and spreadsheets save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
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

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // Latin text in UTF-16 has a zero in nearly every other byte.
    let sample = &bytes[..bytes.len().min(1024)];
    let mostly_zero =
        |first| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() * 4 > sample.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
