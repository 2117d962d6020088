//! `fingerspell assignment` and `gradebook`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::common_arguments::{Motion, Source};
use super::handouts::usage;
use super::lesson_arguments::{Order, Words};
use super::{Outcome, input, terminal};
use crate::alphabet::{self, Alphabet, Changes};
use crate::diagnostic::{Error, Fault, Result};
use crate::export::{scorm, write_gradebook};
use crate::lesson::gradebook::{Gradebook, ReportKind};
use crate::lesson::{Assignment, Clock, Records};
use crate::rig::Hand;
use crate::spell::{Manner, Style};
use crate::store::{self, AtomicFile, Folder, Storage, has_extension};

/// Of one of the site's files.
const MAX_SITE_FILE: usize = 64 << 20;

#[derive(Args)]
#[command(mut_arg("rig", |option| option.hide(true)), mut_arg("rig_map", |option| option.hide(true)))]
#[command(mut_arg("ease", |option| option.hide(true)), mut_arg("plain", |option| option.hide(true)))]
pub struct SetWork {
    /// What learners see, and what names it in the gradebook
    #[arg(long)]
    title: String,
    /// The address of the page, or with -o the folder that it was built into
    #[arg(long, value_name = "URL|FOLDER")]
    site: String,
    /// Write a SCORM 1.2 package, in place of printing a link
    #[arg(short, long, value_name = "FILE.zip")]
    output: Option<PathBuf>,
    /// Make it a test, which shows no answer until its end
    #[arg(long)]
    test: bool,
    /// Show only the score at a test's end
    #[arg(long, requires = "test")]
    hide_answers: bool,
    /// Replays of each word, from 0 to 9 [default: any number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(*Assignment::REPLAYS.end())))]
    replays: Option<u32>,
    #[command(flatten)]
    order: Order,
    #[command(flatten)]
    list: Words,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    motion: Motion,
}

#[derive(Args)]
pub struct AddUp {
    /// What the learners handed in, or folders or zip files of it; - reads standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The .xlsx or .csv file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write only this table
    #[arg(long, ignore_case = true)]
    table: Option<ReportKind>,
    /// Write the hardest words to this file too, as a list for next week
    #[arg(long, value_name = "FILE")]
    next_list: Option<PathBuf>,
}

pub fn assignment(arguments: &SetWork) -> Outcome {
    let SetWork { title, site, output, order, list, source, motion, .. } = arguments;
    match output {
        _ if source.rig.is_some() || motion.plain || motion.ease != Style::default().ease => {
            return usage(Path::new(""), "the page has no --rig, --plain or --ease");
        }
        Some(path) if !has_extension(path, "zip") => return usage(path, "a SCORM package must be a .zip file"),
        None if !site.contains("://") => {
            return usage(Path::new(site), "is no web address; for a folder, give -o FILE.zip");
        }
        _ => {}
    }
    let speller = input::speller(source, motion.hand)?;
    let style = motion.style(source, &speller);
    let words = order.of(&list.within.read(&list.words, &speller, style.notation())?.1);
    let style = Style { manner: motion.manner.unwrap_or(Manner::Auto), ..style };
    let mut assignment = Assignment::new(title, words, speller.table().id.clone(), &style)?;
    (assignment.replays, assignment.is_test) = (arguments.replays, arguments.test);
    assignment.hides_answers = arguments.hide_answers;
    let own = (!Alphabet::is_built_in(&source.alphabet)).then(|| alphabet::find(&source.alphabet));
    let signs = own.transpose()?.map(|(bytes, name)| Changes::of_table(&bytes, &name)).transpose()?;
    let query = if style.hand == Hand::Left { "?hand=left" } else { "" };
    let Some(path) = output else {
        let address = site.split(['?', '#']).next().unwrap_or_default();
        return Ok(terminal::result(assignment.link(&format!("{address}{query}"), signs.as_ref())?)?);
    };
    let read = |name: &str| store::read(&Path::new(site).join(name), MAX_SITE_FILE);
    let contents = store::decode(&read(scorm::CONTENTS)?, scorm::CONTENTS)?;
    let files = contents.lines().map(|name| Ok((name.into(), read(name)?))).collect::<Result<_>>()?;
    let package = scorm::package(&assignment.id(), &assignment.title, &assignment.link(query, signs.as_ref())?, files)?;
    Ok(AtomicFile::write(path, |out| out.write_all(&package))?)
}

/// A damaged file is named, and the rest are added up.
pub fn gradebook(AddUp { files, output, table, next_list }: &AddUp) -> Outcome {
    if !["xlsx", "csv"].iter().any(|extension| has_extension(output, extension)) {
        return usage(output, "a gradebook must be an .xlsx or a .csv file");
    }
    let mut book = Gradebook::default();
    for file in files.iter().flat_map(|path| files_in(path, [Some(output), next_list.as_ref()])) {
        let faults: Vec<Fault> = match input::bytes(&file, Gradebook::MAX_FILE) {
            Ok((bytes, name)) => book.read(&bytes, &name),
            Err(error) => error.faults().into(),
        };
        let too_much = |cause| Error::at(file.display(), format!("{cause}, so none was written"));
        book.is_whole().map_err(too_much)?;
        faults.iter().for_each(|fault| terminal::tell("warning", fault));
    }
    if book.is_empty() {
        return Err(Error::new("no answer could be read, so no gradebook was written").into());
    }
    let (bytes, notice) = write_gradebook(&book, has_extension(output, "xlsx"), *table, &Clock::SYSTEM)?;
    notice.inspect(|notice| terminal::tell("note", format!("{notice}; --table answers writes it")));
    next_list.iter().try_for_each(|path| store::inputs::check(path))?;
    AtomicFile::write(output, |out| out.write_all(&bytes))?;
    if let Some(path) = next_list {
        AtomicFile::write(path, |out| {
            book.next_list().iter().try_for_each(|word| writeln!(out, "{}", store::printable(word)))
        })?;
    }
    Ok(terminal::result(book.summary())?)
}

/// A file, or all that are in a folder but for the `outputs` of an earlier run.
fn files_in(path: &Path, outputs: [Option<&PathBuf>; 2]) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let mut files: Vec<PathBuf> =
        Folder(path.into()).list(".").into_iter().map(|name| path.join(name.trim_start_matches("./"))).collect();
    let is_output =
        |file: &Path| outputs.iter().flatten().any(|output| same_file::is_same_file(file, output).unwrap_or(false));
    files.retain(|file| !Records::is_clutter(file) && !is_output(file));
    files.sort();
    files
}
