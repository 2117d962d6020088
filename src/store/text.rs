//! Reads text as editors and spreadsheets save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::inputs;
use crate::diagnostic::{Error, Result};

/// Whether this is the page's first module, which reads only the built-in rig and UTF-8. Readers of anything else give
/// up at once under it, so that the linker leaves them out of what is fetched before the first frame.
pub const IS_FIRST_MODULE: bool = cfg!(all(target_arch = "wasm32", feature = "web", not(feature = "web-exports")));

/// Opens one of the program's inputs.
pub fn open(path: &Path) -> std::io::Result<File> {
    File::open(path).inspect(|_| inputs::note(path))
}

/// Reads a whole file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = open(path).map_err(|cause| Error::at(&name, format!("cannot be read: {cause}")))?;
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

/// Decodes text in the encoding that a browser would take it to be in. Lines end in `\n`.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    const CONTROLS: [char; 5] = ['\0', '\x01', '\x02', '\x03', '\x04'];
    let binary =
        || Error::at(name, "is not a text file, or is UTF-16 with no byte-order mark; save it as plain text, in UTF-8");
    if bytes.starts_with(b"{\\rtf") {
        return Err(Error::at(name, "is a document in RTF; save it as plain text"));
    }
    let (text, encoding, damaged) = if IS_FIRST_MODULE {
        let text = str::from_utf8(bytes).map_err(|cause| Error::at(name, cause))?;
        (text.trim_start_matches('\u{feff}').into(), "UTF-8", false)
    } else {
        // A byte-order mark overrules the guess, which is slow to make.
        let unmarked = if encoding_rs::Encoding::for_bom(bytes).is_some() { &[] } else { bytes };
        if unmarked.contains(&0) {
            return Err(binary());
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(unmarked, true);
        // The domain settles doubt for Windows-1252. With none, a list whose only accent is in "naïve" reads as Baltic.
        let (text, encoding, damaged) = detector.guess(Some(b"us"), Utf8Detection::Allow).decode(bytes);
        (text, encoding.name(), damaged)
    };
    // Ctrl-Z is how some DOS tools still end a file.
    let text = text.trim_end_matches('\x1a');
    if text.contains(CONTROLS) {
        return Err(binary());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if damaged {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        return Err(Error::at(format!("{name}:{line}"), format!("is not valid {encoding}")));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_utf16_is_located() {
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
        ] {
            assert_eq!(decode(&bytes, "f").unwrap(), "Zoë\nb");
        }
    }

    #[test]
    fn a_short_list_is_read_in_its_own_code_page() {
        use encoding_rs::{EUC_KR, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1256};
        for (encoding, list) in [
            (WINDOWS_1251, "кот\nсобака\nдом"),
            (WINDOWS_1253, "γάτα\nσκύλος"),
            (WINDOWS_1256, "قطة\nكلب"),
            (EUC_KR, "고양이\n개"),
            (WINDOWS_1252, "cat\nnaïve\ndog"),
            (WINDOWS_1252, "Äpfel\nÖl\nGröße"),
            (WINDOWS_1252, "• don’t – “€5”"),
        ] {
            assert_eq!(decode(&encoding.encode(list).0, "f").unwrap(), list);
        }
    }

    #[test]
    fn binary_damaged_and_endless_input_is_refused() {
        assert!(decode(b"PK\x03\x04\x14\0", "f").unwrap_err().to_string().contains("not a text file"));
        assert!(decode(b"c\0a\0t\0", "f").unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
        assert_eq!(decode(b"\xef\xbb\xbfa\n\xff", "f").unwrap_err().to_string(), "f:2: is not valid UTF-8");
        assert!(decode(b"{\\rtf1\\ansi cat}", "f").unwrap_err().to_string().contains("RTF"));
        let endless = read_stream(std::io::repeat(b'a'), "f", 1 << 20);
        assert_eq!(endless.unwrap_err().to_string(), "f: is larger than the limit of 1 MiB");
    }
}
