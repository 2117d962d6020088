//! Takes whatever a class hands in: codes in any text, results files, backups, and a zip, an e-mail or a spreadsheet
//! of any of those.

use std::io::{Cursor, Read};
use std::path::Path;

use super::{Column, Found, Gradebook, MAX_TRIES, message};
use crate::diagnostic::{Error, Fault, Result};
use crate::lesson::hand_in::{Answer, CODE_MARK};
use crate::lesson::list::Source;
use crate::lesson::{HandIn, Records};
use crate::store::{self, Carrier, Versioned};

/// Of one zip: its files, and their bytes together.
const MAX_ZIPPED: (usize, usize) = (5000, 256 << 20);
/// Of one file, with all that it holds: its codes, and the bytes that they unpack to.
const MAX_CODES: (usize, usize) = (20_000, 32 << 20);
/// Of one text, that are named one by one. Each is a learner to ask again.
const MAX_BAD_CODES: usize = 50;

/// One file that is being read, with all that it holds.
struct Reader<'a> {
    book: &'a mut Gradebook,
    faults: Vec<Fault>,
    codes: usize,
    unpacked: usize,
}

impl Gradebook {
    pub const MAX_FILE: usize = Records::MAX_BACKUP;

    /// Adds all that can be read of a `file`, and returns what could not be.
    pub fn read(&mut self, bytes: &[u8], file: &str) -> Vec<Fault> {
        if let Err(cause) = self.is_whole() {
            return vec![Fault::new(file, cause)];
        }
        let mut reader = Reader { book: self, faults: Vec::new(), codes: 0, unpacked: 0 };
        reader.read(bytes, file, false);
        reader.faults
    }
}

impl Reader<'_> {
    fn must_stop(&self) -> bool {
        self.book.overflow.is_some() || self.codes > MAX_CODES.0 || self.unpacked > MAX_CODES.1
    }

    fn note(&mut self, read: Result<()>) {
        self.faults.extend(read.err().iter().flat_map(Error::faults).cloned());
    }

    /// What `is_held` in another file may not hold files itself.
    fn read(&mut self, bytes: &[u8], file: &str, is_held: bool) {
        let (is_zip, is_mail) = (bytes.starts_with(b"PK\x03\x04"), file.to_lowercase().ends_with(".eml"));
        let read = match () {
            _ if bytes.len() > Gradebook::MAX_FILE => {
                Err(Error::at(file, format!("is larger than the limit of {} MiB", Gradebook::MAX_FILE >> 20)))
            }
            _ if is_held && (is_zip || is_mail) => {
                Err(Error::at(file, "is packed within another file; take it out, and give it on its own"))
            }
            _ if is_zip => self.read_zip(bytes, file),
            _ if is_mail => self.read_mail(bytes, file),
            _ => store::decode(bytes, file).and_then(|text| self.read_text(&text, file)),
        };
        self.note(read);
    }

    /// As a school's system gives a class's work.
    fn read_zip(&mut self, bytes: &[u8], file: &str) -> Result<()> {
        let damaged = |cause: &dyn std::fmt::Display| Error::at(file, format!("is a damaged zip file: {cause}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
        if ["xl/workbook.xml", "mimetype"].iter().any(|name| zip.index_for_name(name).is_some()) {
            return self.read_workbook(bytes, file);
        }
        if zip.index_for_name("[Content_Types].xml").is_some() {
            return Err(Error::at(file, "is a document. Give the file as it was downloaded, or paste its code"));
        }
        // The library's own sum gives up on a zip that was streamed, as those of most web sites are.
        let sizes = (0..zip.len()).map(|index| zip.by_index_raw(index).map_or(0, |entry| entry.size()));
        if sizes.len() > MAX_ZIPPED.0 || sizes.fold(0, u64::saturating_add) > MAX_ZIPPED.1 as u64 {
            return Err(Error::at(file, format!("holds over {} files or {} MiB", MAX_ZIPPED.0, MAX_ZIPPED.1 >> 20)));
        }
        for index in 0..zip.len() {
            let mut read = || {
                let entry = zip.by_index(index).map_err(|cause| damaged(&cause))?;
                let (name, mut bytes) = (entry.mangled_name().map_err(|cause| damaged(&cause))?, Vec::new());
                if entry.is_dir() || Records::is_clutter(&name) || self.must_stop() {
                    return Ok(());
                }
                let place = format!("{file}/{}", name.display());
                let stated = entry.size().min(Gradebook::MAX_FILE as u64 + 1);
                entry.take(stated).read_to_end(&mut bytes).map_err(|cause| Error::at(&place, cause))?;
                self.read(&bytes, &place, true);
                Ok(())
            };
            let read = read();
            self.note(read);
        }
        Ok(())
    }

    /// Results that were saved again, or the codes that a form has gathered.
    fn read_workbook(&mut self, bytes: &[u8], file: &str) -> Result<()> {
        let mut sheets = Source::tables(bytes, file)?;
        sheets.retain(|(_, text)| text.contains(CODE_MARK) || super::results_file::headings(text).is_some());
        for (sheet, text) in &sheets {
            let read = self.read_text(text, &format!("{file}/{sheet}"));
            self.note(read);
        }
        if sheets.is_empty() { Err(nothing_in(file)) } else { Ok(()) }
    }

    fn read_mail(&mut self, bytes: &[u8], file: &str) -> Result<()> {
        let mut parts = message::parts(bytes).map_err(|cause| Error::at(file, format!("is no e-mail: {cause}")))?;
        parts.retain(|(name, bytes)| name.is_some() || String::from_utf8_lossy(bytes).contains(CODE_MARK));
        for (name, bytes) in &parts {
            self.read(bytes, &format!("{file}/{}", name.as_deref().unwrap_or("message")), true);
        }
        if parts.is_empty() { Err(nothing_in(file)) } else { Ok(()) }
    }

    fn read_text(&mut self, text: &str, file: &str) -> Result<()> {
        let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        match self.book.read_results(text, file, &name) {
            Some(read) => read,
            None if message::codes(text).next().is_some() => self.read_codes(text, file),
            None if text.trim_start().starts_with('{') => self.book.read_backup(text, file, &name),
            None if text.trim().is_empty() => Err(Error::at(file, "is empty")),
            None => Err(nothing_in(file)),
        }
    }

    fn read_codes(&mut self, text: &str, file: &str) -> Result<()> {
        let (mut faults, mut bad_codes) = (Vec::new(), 0);
        for (line, code) in message::codes(text) {
            let json = HandIn::inflated(&code, Carrier::Message);
            // One that fails has still cost the work of unpacking it.
            self.unpacked += json.as_ref().map_or((40 * code.len()).min(1 << 20), Vec::len);
            self.codes += 1;
            if self.must_stop() {
                let (codes, size) = (MAX_CODES.0, MAX_CODES.1 >> 20);
                let cause = format!("is past the limit of {codes} codes that unpack to {size} MiB; no more were read");
                faults.extend(self.book.overflow.is_none().then(|| Fault::new(format!("{file}:{line}"), cause)));
                break;
            }
            let hand_in = json.and_then(|json| HandIn::of_inflated(&json));
            let hand_in = hand_in.map_err(|cause| Error::new(format!("the code {cause}")));
            if let Err(cause) = hand_in.and_then(|hand_in| self.book.add_hand_in(&hand_in, file)) {
                faults.extend((bad_codes < MAX_BAD_CODES).then(|| Fault::new(format!("{file}:{line}"), cause)));
                bad_codes += 1;
            }
        }
        let all =
            (bad_codes > MAX_BAD_CODES).then(|| Fault::new(file, format!("{bad_codes} codes in all were left out")));
        Error::if_any(faults.into_iter().chain(all).collect())
    }
}

fn nothing_in(file: &str) -> Error {
    Error::at(file, format!("has no code that begins {CODE_MARK}, and is no results file"))
}

impl Gradebook {
    fn add_hand_in(&mut self, HandIn { learner, assignment, others_before, tries }: &HandIn, file: &str) -> Result<()> {
        assignment.style()?;
        if self.tries.len() + tries.len() > MAX_TRIES {
            return Err(self.too_many(MAX_TRIES, "attempts"));
        }
        let places =
            [self.learner(learner, file)?, self.column(assignment.id(), |_| Column::Assignment(assignment.clone()))?];
        let known = self.others_before.entry(places.into()).or_default();
        *known = *others_before.max(known);
        for (place, each) in tries.iter().enumerate() {
            let (of_try, mut time) = ((each.began, place, each.id), each.began);
            let known = self.tries.entry((places[0], places[1], of_try)).or_default();
            let known = std::mem::replace(known, each.answers.len().max(*known));
            let answers = assignment.words.iter().zip(&each.answers).enumerate();
            for (at, (word, Answer(is_right, seconds, replays, typed, misread))) in answers {
                time = time.saturating_add(*seconds);
                if at < known {
                    continue;
                }
                let (typed, misread) = (typed.as_ref().unwrap_or(word), misread.iter().map(labels).collect());
                let (alphabet, is_right, replays) = (&assignment.alphabet, *is_right, *replays);
                self.add(
                    &Found { learner, time, alphabet, word, typed, is_right, replays, misread },
                    places,
                    Some(of_try),
                )?;
            }
        }
        Ok(())
    }

    fn read_backup(&mut self, text: &str, file: &str, name: &str) -> Result<()> {
        let (learner, attempts) = Records::read_backup(text, file)?;
        let added = attempts.iter().try_for_each(|attempt| {
            let places =
                [self.learner(&learner, name)?, self.column_of_drill(&attempt.drill, !attempt.lesson.is_empty())?];
            let found = Found {
                learner: &learner,
                time: attempt.time,
                alphabet: &attempt.alphabet_id,
                word: &attempt.word,
                typed: &attempt.answer,
                is_right: attempt.right,
                replays: attempt.replays,
                misread: attempt.misreadings().map(labels).collect(),
            };
            self.add(&found, places, None)
        });
        added.map_err(|cause| Error::at(file, cause))
    }
}

fn labels(pair: &[String; 2]) -> [&str; 2] {
    pair.each_ref().map(String::as_str)
}
