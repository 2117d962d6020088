//! Word lists on the command line: the options that choose within one, and `fingerspell list-words`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::common_arguments::Source;
use super::{Outcome, input, terminal};
use crate::diagnostic::{Error, Fault, Result};
use crate::lesson::WordList;
use crate::lesson::list::{self, Draft, ListOptions};
use crate::rig::Hand;
use crate::spell::{Notation, Speller};

/// Each needs a list, whose argument is called `words`.
#[derive(Args)]
#[command(next_help_heading = "Within the list")]
pub struct Within {
    /// A workbook's sheet, by its name or its number [default: the first with words]
    #[arg(long, value_name = "NAME|N", requires = "words")]
    sheet: Option<String>,
    /// The column of words, by its heading or its number, or all. Repeat it for several
    #[arg(long, value_name = "NAME|N", requires = "words")]
    column: Vec<String>,
    /// Only the words with this value in another column, or under this label: Week=3, "Section=Unit 2"
    #[arg(long = "where", value_name = "COLUMN=VALUE", requires = "words", value_parser = filter)]
    filters: Vec<(String, String)>,
    /// Read these lines, which were taken for titles or the like
    #[arg(long, value_name = "LINE,…", value_delimiter = ',', requires = "words")]
    keep: Vec<usize>,
    /// Leave these lines out
    #[arg(long, value_name = "LINE,…", value_delimiter = ',', requires = "words")]
    skip: Vec<usize>,
    /// What parts a text's cells: any characters, tab, space or none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "words")]
    separator: Option<String>,
    /// Take each cell as one entry, whole, and set no line aside
    #[arg(long, requires = "words")]
    as_written: bool,
}

#[derive(Args)]
pub struct ListWords {
    /// Text, CSV, a spreadsheet, or an export from Quizlet or Anki; - reads standard input
    #[arg(value_name = "LIST")]
    words: PathBuf,
    #[command(flatten)]
    within: Within,
    #[command(flatten)]
    source: Source,
}

fn filter(text: &str) -> Result<(String, String)> {
    let (column, value) =
        text.split_once('=').ok_or_else(|| Error::new("expected a column and a value, as in Week=3"))?;
    Ok((column.into(), value.into()))
}

impl Within {
    /// Reads a list, and names each guess and all that is left out.
    pub fn read(&self, path: &Path, speller: &Speller, notation: Notation) -> Result<(Draft, WordList)> {
        let draft = self.draft(path)?;
        let (Draft { file, review, .. }, table) = (&draft, speller.table());
        let asked: Vec<_> = review.asked().map(|(_, item)| item).collect();
        let (list, left_out) = WordList::sift(file, asked.iter().map(|item| &*item.text), table, notation);
        let left_out = left_out.into_iter().map(|(place, why)| {
            Fault::new(
                format!("{file}:{}", asked[place].line),
                format!("{} is left out: {why}", list::quoted(&asked[place].text)),
            )
        });
        let mut notices: Vec<Fault> = review.notices(file).into_iter().chain(left_out).collect();
        if list.entries.is_empty() {
            notices.truncate(5);
            notices.push(Fault::new(file, "has no word that can be spelled"));
            Error::if_any(std::mem::take(&mut notices))?;
        }
        notices.iter().for_each(|notice| terminal::tell("note", notice));
        Ok((draft, list))
    }

    fn draft(&self, path: &Path) -> Result<Draft> {
        let (bytes, file) = input::bytes(path, list::Source::MAX_BYTES)?;
        let (sheet, columns, separator) = (self.sheet.clone(), self.column.clone(), self.separator.clone());
        let options = ListOptions { sheet, columns, separator, as_written: self.as_written };
        let mut draft = Draft::read(list::Source::of(&bytes, &file)?, options, &file)?;
        for (lines, ticked) in [(&self.keep, true), (&self.skip, false)] {
            for &line in lines {
                let items = draft.review.items.iter_mut().filter(|item| item.line == line);
                if items.map(|item| item.ticked = ticked).count() == 0 {
                    return Err(Error::at(format!("{file}:{line}"), "has nothing in the columns that are read"));
                }
            }
        }
        for (column, value) in &self.filters {
            draft.review.filter(column, value).map_err(|error| Error::at(&file, error))?;
        }
        Ok(draft)
    }
}

pub fn list_words(arguments: &ListWords) -> Outcome {
    let speller = input::speller(&arguments.source, Hand::Right)?;
    let (_, list) = arguments.within.read(&arguments.words, &speller, Notation::default())?;
    Ok(list.entries.iter().try_for_each(|entry| terminal::result(&entry.text))?)
}
