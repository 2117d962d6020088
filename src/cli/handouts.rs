//! `fingerspell chart`, `worksheet`, `deck` and `progress`.

use std::path::Path;
use std::rc::Rc;

use super::arguments;
use super::lesson_arguments::{self, Deck, Progress, Worksheet};
use super::{Failure, Given, Outcome, export, input, terminal};
use crate::diagnostic::Error;
use crate::export::{Chart, ExportOptions, Exporter, Handout, HandoutKind, Print, Sheet, deck};
use crate::lesson::{Clock, History, Records, write_results};
use crate::render::{Colour, Look};
use crate::spell::{Speller, Spelling, Style};
use crate::store::{self, AtomicFile, Folder, has_extension};

pub fn usage(path: &Path, cause: &str) -> Outcome {
    Err(Failure::Usage(Error::at(path.display(), cause)))
}

/// Each sign is shown as the table has it, with no coarticulation.
fn style(sheet: &lesson_arguments::Sheet) -> Style {
    Style {
        hand: sheet.hand,
        signer: sheet.source.signer,
        numbers: sheet.numbers,
        symbols: sheet.symbols,
        plain: true,
        ..Style::default()
    }
}

/// Paper is white, and outlines survive a photocopier.
fn for_print(sheet: &lesson_arguments::Sheet, given: Given) -> ExportOptions {
    let mut options = sheet.picture.options(sheet.source.signer);
    options.appearance.background = Colour::WHITE;
    if !given("look") && !given("tone") {
        options.appearance.look = Look::Contrast;
    }
    options
}

fn write(options: ExportOptions, signs: Spelling, chart: &Chart, path: &Path) -> Outcome {
    let mut exporter = Exporter::new(options)?;
    let progress = exporter.progress();
    terminal::watch(
        &progress,
        || progress.share(),
        || AtomicFile::write(path, |out| exporter.write_chart(&signs.into(), chart, out)),
    )
}

pub fn chart(arguments: &arguments::Chart, given: Given) -> Outcome {
    let (sheet, path, columns) = (&arguments.sheet, &arguments.output, arguments.columns.map(usize::from));
    let (chart, options) = match (has_extension(path, "pdf"), has_extension(path, "png"), arguments.cards) {
        (true, _, true) => (Chart::Cards(sheet.print(), arguments.backs), for_print(sheet, given)),
        (true, _, false) => (Chart::Poster(sheet.print(), columns), for_print(sheet, given)),
        (_, true, false) => (
            Chart::Picture(Sheet { cell: arguments.cell, size: arguments.size, columns }),
            sheet.picture.options(sheet.source.signer),
        ),
        (_, true, true) => return usage(path, "cards must be a .pdf file"),
        _ => return usage(path, "a chart must be a .png or a .pdf file"),
    };
    let speller = input::speller(&sheet.source, sheet.hand)?;
    let signs = if arguments.text.is_empty() {
        speller.isolated(&style(sheet).charted(speller.table()), sheet.hand, sheet.source.signer)
    } else {
        input::spelling(&speller, &input::text(&arguments.text, None)?, &style(sheet))?
    };
    signs.contact_notice().inspect(|notice| terminal::tell("note", notice));
    write(options, signs, &chart, path)
}

/// It has the usual print and bingo cards.
pub fn handout(
    kind: HandoutKind,
    speller: &Speller,
    style: Style,
    words: Vec<String>,
    title: Option<String>,
) -> Handout {
    let (speller, print) = (speller.clone(), Print { title, ..Print::default() });
    Handout {
        kind,
        speller,
        style,
        words,
        print,
        seed: None,
        players: Handout::USUAL_PLAYERS,
        time: (Clock::SYSTEM.now)(),
    }
}

pub fn save(handout: &Handout, options: ExportOptions, path: &Path) -> Outcome {
    // For what each has to say of its text.
    handout.words.iter().try_for_each(|word| input::spelling(&handout.speller, word, &handout.style).map(drop))?;
    let mut exporter = Exporter::new(options)?;
    let progress = exporter.progress();
    terminal::watch(&progress, || progress.share(), || exporter.save_handout(handout, path))
}

pub fn worksheet(arguments: &Worksheet, given: Given) -> Outcome {
    let Worksheet { list, output, kind, players, order, sheet } = arguments;
    if !has_extension(output, "pdf") {
        return usage(output, "a worksheet must be a .pdf file");
    }
    if players.is_some() && *kind != HandoutKind::Bingo {
        return usage(Path::new(""), "--players is for --kind bingo");
    }
    let speller = input::speller(&sheet.source, sheet.hand)?;
    let words = order.of(&list.within.read(&list.words, &speller, style(sheet).notation())?.1);
    let usual = handout(*kind, &speller, style(sheet), words, None);
    let handout =
        Handout { print: sheet.print(), seed: order.seed, players: players.unwrap_or(usual.players), ..usual };
    save(&handout, for_print(sheet, given), output)
}

pub fn deck(arguments: &Deck) -> Outcome {
    let speller = input::speller(&arguments.source, arguments.motion.hand)?;
    let (style, folder) = (arguments.motion.style(&arguments.source, &speller), &arguments.output);
    let (_, list) = arguments.list.within.read(&arguments.list.words, &speller, style.notation())?;
    // A caption would give the card's answer away.
    let options = ExportOptions { caption: false, size: arguments.size, ..arguments.picture.options(style.signer) };
    // An earlier release made a folder of that name, which goes on being filled.
    if has_extension(folder, "apkg") && !folder.is_dir() {
        let words = list.entries.into_iter().map(|entry| entry.text).collect();
        return save(
            &handout(HandoutKind::Deck, &speller, style, words, Some(arguments.title.clone())),
            options,
            folder,
        );
    }
    let (mut files, mut notes) = (Vec::new(), Vec::new());
    for entry in list.entries {
        let clip = input::clip(&speller, &entry.text, &style)?;
        let note = deck::Note::new(&clip, &options);
        files.push((clip, folder.join(&note.file)));
        notes.push(note);
    }
    let path = folder.join("anki.txt");
    store::inputs::check(&path)?;
    export::make_folder(folder)?;
    export::write_all(Exporter::new(options)?, files, false)?;
    AtomicFile::write(&path, |out| deck::write_notes(&arguments.title, &notes, out))?;
    terminal::tell("note", "copy the .gif files into Anki's collection.media folder, then import this file");
    Ok(terminal::result(path.display())?)
}

pub fn progress(arguments: &Progress) -> Outcome {
    let folder = store::data_folder()
        .ok_or_else(|| Error::new("there is no home folder; FINGERSPELL_DATA names the folder that progress is in"))?;
    let records = Records::new(Rc::new(Folder(folder.clone())));
    let (everyone, faults) = records.everyone();
    faults.iter().for_each(|fault| terminal::tell("warning", fault));
    let is_wanted = |name: &str| arguments.learner.as_ref().is_none_or(|wanted| Records::is_same(wanted, name));
    let everyone = everyone.iter().map(|(name, history)| (name.as_str(), history));
    let histories: Vec<(&str, &History)> = everyone.clone().filter(|(name, _)| is_wanted(name)).collect();
    if histories.is_empty() {
        let known = match everyone.map(|(name, _)| name).collect::<Vec<_>>().join(", ") {
            names if !names.is_empty() => format!("the learners are {names}"),
            _ if faults.is_empty() => "nobody has practiced yet".into(),
            _ => "no file of it can be read".into(),
        };
        return Err(Error::at(folder.display(), format!("no progress to report: {known}")).into());
    }
    match &arguments.output {
        Some(path) if !has_extension(path, "csv") => return usage(path, "progress must be a .csv file"),
        Some(path) => AtomicFile::write(path, |out| write_results(histories.iter().copied(), &Clock::SYSTEM, out))?,
        None => histories.iter().try_for_each(|(name, history)| terminal::result(summary(name, history)))?,
    }
    Ok(())
}

fn summary(name: &str, history: &History) -> String {
    let right = history.words_right();
    let Some(last) = history.attempts.last() else { return format!("{name}: no words yet") };
    let confusions = history
        .confusions(&last.alphabet_id)
        .into_iter()
        .take(5)
        .map(|([shown, typed], count)| format!("; {shown} read as {typed} ×{count}"));
    let speed =
        history.reading_speed(&last.alphabet_id, None).map(|speed| format!(", lately at {speed} letters a second"));
    format!(
        "{name}: {right} of {} words right{}{}",
        history.attempts.len(),
        speed.unwrap_or_default(),
        confusions.collect::<String>()
    )
}
