//! Takes whatever a class hands in: codes in any text, results files, backups, and a zip of any of those.

use std::io::{Cursor, Read};
use std::path::Path;

use super::{Column, Found, Gradebook, MAX_TRIES, too_many};
use crate::diagnostic::{Error, Fault, Result};
use crate::lesson::hand_in::{Answer, CODE_MARK};
use crate::lesson::{HandIn, Records};
use crate::store::{self, Carrier, Versioned};

/// Of one zip: its files, and their bytes together.
const MAX_ZIPPED: (usize, usize) = (5000, 256 << 20);
/// In one text.
const MAX_CODES: usize = 5000;

impl Gradebook {
    pub const MAX_FILE: usize = Records::MAX_BACKUP;

    /// Adds all that can be read of a `file`, and returns what could not be.
    pub fn read(&mut self, bytes: &[u8], file: &str) -> Vec<Fault> {
        let is_zip = bytes.starts_with(b"PK") && bytes.len() <= Self::MAX_FILE;
        let read = if is_zip { self.read_zip(bytes, file) } else { self.read_text(bytes, file) };
        read.err().map(|error| error.faults().into()).unwrap_or_default()
    }

    /// As a school's system gives a class's work.
    fn read_zip(&mut self, bytes: &[u8], file: &str) -> Result<()> {
        let damaged = |cause: &dyn std::fmt::Display| Error::at(file, format!("is a damaged zip file: {cause}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
        if ["[Content_Types].xml", "mimetype"].iter().any(|name| zip.index_for_name(name).is_some()) {
            return Err(Error::at(
                file,
                "is a spreadsheet or a document. Give the file as it was downloaded, or paste its code",
            ));
        }
        if zip.len() > MAX_ZIPPED.0 || zip.decompressed_size().is_none_or(|size| size > MAX_ZIPPED.1 as u128) {
            return Err(Error::at(file, format!("holds over {} files or {} MiB", MAX_ZIPPED.0, MAX_ZIPPED.1 >> 20)));
        }
        let mut faults = Vec::new();
        for index in 0..zip.len() {
            let mut read = || {
                let entry = zip.by_index(index).map_err(|cause| damaged(&cause))?;
                let (name, mut bytes) = (entry.mangled_name().map_err(|cause| damaged(&cause))?, Vec::new());
                if entry.is_dir() || Records::is_clutter(&name) {
                    return Ok(());
                }
                let (place, stated) =
                    (format!("{file}/{}", name.display()), entry.size().min(Self::MAX_FILE as u64 + 1));
                entry.take(stated).read_to_end(&mut bytes).map_err(|cause| Error::at(&place, cause))?;
                self.read_text(&bytes, &place)
            };
            faults.extend(read().err().iter().flat_map(Error::faults).cloned());
        }
        Error::if_any(faults)
    }

    fn read_text(&mut self, bytes: &[u8], file: &str) -> Result<()> {
        if bytes.len() > Self::MAX_FILE {
            return Err(Error::at(file, format!("is larger than the limit of {} MiB", Self::MAX_FILE >> 20)));
        }
        let text = store::decode(bytes, file)?;
        let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        match self.read_results(&text, file, &name) {
            Some(read) => read,
            None if text.contains(CODE_MARK) => self.read_codes(&text, file),
            None if text.trim_start().starts_with('{') => self.read_backup(&text, file, &name),
            None if text.trim().is_empty() => Err(Error::at(file, "is empty")),
            None => Err(Error::at(file, format!("has no code that begins {CODE_MARK}, and is no results file"))),
        }
    }

    /// A message may have broken a code into lines, and a reply quoted them.
    fn read_codes(&mut self, text: &str, file: &str) -> Result<()> {
        let (mut parts, mut faults) = (text.split(CODE_MARK), Vec::new());
        let mut line = 1 + parts.next().unwrap_or_default().matches('\n').count();
        if parts.clone().count() > MAX_CODES {
            return Err(Error::at(file, format!("has over {MAX_CODES} codes")));
        }
        for part in parts {
            let code = part.replace(|character: char| character.is_whitespace() || character == '>', "");
            let added =
                HandIn::unpacked(&code, Carrier::Message).map_err(|cause| Error::new(format!("the code {cause}")));
            let added = added.and_then(|hand_in| self.add_hand_in(&hand_in, file));
            faults.extend(added.err().map(|cause| Fault::new(format!("{file}:{line}"), cause)));
            line += part.matches('\n').count();
        }
        Error::if_any(faults)
    }

    fn add_hand_in(&mut self, HandIn { learner, assignment, others_before, tries }: &HandIn, file: &str) -> Result<()> {
        assignment.style()?;
        if self.tries.len() + tries.len() > MAX_TRIES {
            return Err(too_many(MAX_TRIES, "attempts"));
        }
        let places =
            [self.learner(learner, file)?, self.column(assignment.id(), |_| Column::Assignment(assignment.clone()))?];
        let known = self.others_before.entry(places.into()).or_default();
        *known = *others_before.max(known);
        for (place, each) in tries.iter().enumerate() {
            let (of_try, mut time) = ((each.began, place, each.id), each.began);
            self.tries.insert((places[0], places[1], of_try));
            for (word, Answer(is_right, seconds, replays, typed, misread)) in assignment.words.iter().zip(&each.answers)
            {
                time = time.saturating_add(*seconds);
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
