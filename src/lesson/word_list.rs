//! A teacher's own words, as a text editor or a spreadsheet saves them.

use std::collections::HashSet;
use std::path::Path;

use super::Entry;
use super::rows::{rows, without_bullet, words_of};
use crate::alphabet::Table;
use crate::diagnostic::{Error, Fault, Result};
use crate::spell::Numbers;
use crate::store;

const MAX_ENTRIES: usize = 10_000;
const MAX_SIGNS: usize = 60;

#[derive(Clone, Debug)]
pub struct WordList {
    /// The file's name, without its folder.
    pub name: String,
    pub entries: Vec<Entry>,
    /// Each entry that was left out, and each guess that was made about the file.
    pub notices: Vec<Fault>,
}

impl WordList {
    pub const MAX_BYTES: usize = 1 << 20;

    /// `column` is a heading or a number from 1, for a table whose words are not where they would be looked for.
    #[cfg(feature = "app")]
    pub fn open(path: &Path, column: Option<&str>, table: &Table, numbers: Numbers) -> Result<Self> {
        Self::from_bytes(&store::read(path, Self::MAX_BYTES)?, path, column, table, numbers)
    }

    pub fn from_bytes(
        bytes: &[u8],
        path: &Path,
        column: Option<&str>,
        table: &Table,
        numbers: Numbers,
    ) -> Result<Self> {
        let file = path.display().to_string();
        let is_table = path
            .extension()
            .is_some_and(|extension| ["csv", "tsv"].iter().any(|table| extension.eq_ignore_ascii_case(table)));
        let text = Self::text_of(bytes, &file)?;
        if ["{", "<?xml", "<!", "<html", "<X3D", "#VRML", "#X3D"]
            .iter()
            .any(|start| text.trim_start().starts_with(start))
        {
            return Err(Error::at(file, "is JSON, a web page or a scene, not a word list; give a word a line, or CSV"));
        }
        let rows = rows(&text, is_table, &file)?;
        let mut notices = Vec::new();
        let cells = words_of(&rows, column, &file, &mut notices)?;
        Self::of_cells(cells, path, notices, table, numbers)
    }

    /// The text in a list's `file`, whatever its encoding.
    pub(crate) fn text_of(bytes: &[u8], file: &str) -> Result<String> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::at(file, format!("is larger than the limit of {} MiB", Self::MAX_BYTES >> 20)));
        }
        if bytes.starts_with(b"PK\x03\x04")
            || bytes.starts_with(b"\xd0\xcf\x11\xe0")
            || bytes.starts_with(b"{\\rtf")
            || bytes.starts_with(b"%PDF")
        {
            return Err(Error::at(
                file,
                "is a spreadsheet's or a word processor's own file; save it as CSV or as plain text",
            ));
        }
        store::decode(bytes, file)
    }

    /// Takes one entry from each of the `cells`, which come with their lines. It adds to the `notices` so far.
    pub fn of_cells(
        cells: Vec<(usize, &str)>,
        path: &Path,
        mut notices: Vec<Fault>,
        table: &Table,
        numbers: Numbers,
    ) -> Result<Self> {
        let file = path.display().to_string();
        if cells.len() > MAX_ENTRIES {
            return Err(Error::at(file, format!("has {} entries; the limit is {MAX_ENTRIES}", cells.len())));
        }
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        for (line, cell) in cells {
            let text =
                without_bullet(cell).trim_end_matches(['*', '†']).split_whitespace().collect::<Vec<_>>().join(" ");
            let shown: String = text.chars().take(40).collect();
            let mut leave_out = |why: String| {
                notices.push(Fault::new(format!("{file}:{line}"), format!("\"{shown}\" is left out: {why}")))
            };
            match Entry::new(&text, table, numbers) {
                Ok(entry) if entry.signs.len() > MAX_SIGNS => leave_out(format!("it is longer than {MAX_SIGNS} signs")),
                Ok(_) if !seen.insert(text.to_lowercase()) => leave_out("it is in the list already".into()),
                Ok(entry) => entries.push(entry),
                Err(why) => leave_out(why.replace("no sign, so skipped:", "there is no sign for")),
            }
        }
        if entries.is_empty() {
            notices.truncate(5);
            notices.push(Fault::new(&file, "has no word that can be spelled"));
            Error::if_any(std::mem::take(&mut notices))?;
        }
        Ok(Self { name: path.file_name().unwrap_or_default().to_string_lossy().into(), entries, notices })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;

    fn read(file: &str, bytes: impl AsRef<[u8]>, column: Option<&str>) -> Result<(String, String)> {
        let list =
            WordList::from_bytes(bytes.as_ref(), Path::new(file), column, &Alphabet::asl().table, Numbers::Digits)?;
        let texts: Vec<_> = list.entries.into_iter().map(|entry| entry.text).collect();
        Ok((texts.join("/"), list.notices.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n")))
    }

    #[test]
    fn a_heading_that_speaks_of_words_beats_one_of_pupils_and_a_footnote_is_no_letter() {
        let (words, notices) = read("a.csv", "No.,Student,Spelling Word\n1,Ana,cat*\n2,Ben,dog", None).unwrap();
        assert_eq!(
            (&*words, &*notices),
            ("cat/dog", "a.csv:1: the column \"Spelling Word\" is read (--column picks another)")
        );
    }

    #[test]
    fn lists_read_alike_however_they_are_saved() {
        for (file, contents) in [
            ("a.txt", "cat\nice cream\nZoë\n"),
            ("a.txt", "\u{feff}Week 3 words:\r\n\r\n1. cat\r\n2) ice  cream \r\n\r\n• Zoë"),
            ("a.txt", "Unit 4\n\ncat\nice cream\nZoë"),
            ("a.txt", "cat, ice cream, Zoë"),
            ("a.csv", "Words\ncat\n\"ice cream\"\nZoë"),
            ("a.csv", "Spelling list,,\n,,\nNo.,Meaning,Word\n1,pet,cat\n2,\"cold, sweet\",ice cream\n,,\n3,name,Zoë"),
            ("a.CSV", "sep=;\n1;cat\n2;ice cream\n3;Zoë"),
            ("a.csv", "Details,,Details\nWord,Unit,Added\ncat,1,2\nice cream,1,2\nZoë,1,2\nTotal,3,"),
            ("a.csv", "Animal;Week\ncat;1,5\nice cream;2\nZoë;2"),
            ("a.txt", "\tFirst name\tClass\n\tcat\ta\n\tice cream\tb\n\tZoë\tb"),
        ] {
            assert_eq!(read(file, contents, None).unwrap().0, "cat/ice cream/Zoë", "{contents}");
        }
        assert_eq!(read("a.csv", b"Word,Week\r\nZo\xeb,1", None).unwrap(), ("Zoë".into(), String::new()));
        assert_eq!(
            read("a.txt", "Hello, Sam\ngood day\nthank you\nyes, please", None).unwrap().0,
            "Hello, Sam/good day/thank you/yes, please"
        );
    }

    #[test]
    fn what_is_left_out_or_guessed_is_named() {
        let (words, notices) = read("a.csv", "cat,gato\n\nR&B,x\n猫,y\nCAT,z", None).unwrap();
        assert_eq!(words, "cat");
        let expected = [
            "a.csv:1: several columns hold words; column 1 is read, from \"cat\" on (--column picks another)",
            "a.csv:3: \"R&B\" is left out: there is no sign for &",
            "a.csv:4: \"猫\" is left out: there is no sign for 猫",
            "a.csv:5: \"CAT\" is left out: it is in the list already",
        ];
        assert_eq!(notices, expected.join("\n"));
        assert_eq!(read("a.csv", "Word,Spanish\ncat,gato", Some("spanish")).unwrap().0, "gato");
        assert_eq!(read("a.csv", "cat,gato\ndog,perro", Some("2")).unwrap().0, "gato/perro");
    }

    #[test]
    fn files_that_hold_no_list_say_why() {
        let unclosed = format!("a,1\n\"b,2\n{}", "c,3\n".repeat(12));
        for (contents, column, message) in [
            ("", None, "no word"),
            ("Word,Unit", None, "no word"),
            ("PK\x03\x04", None, "save it as CSV"),
            ("a,b\nc,d", Some("e"), "no column \"e\""),
            (&unclosed, None, "a.csv:2: a quotation mark"),
        ] {
            assert!(read("a.csv", contents, column).unwrap_err().to_string().contains(message), "{message}");
        }
    }
}
