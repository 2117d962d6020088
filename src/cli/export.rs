//! `fingerspell export` and `fingerspell chart`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::arguments::{Chart, Export};
use super::{Failure, Outcome, input, terminal};
use crate::diagnostic::{Error, Result, within};
use crate::export::{ExportOptions, Exporter, FileNames, Format, Sheet};
use crate::spell::{Clip, Speller, Style};

pub fn export(arguments: &Export) -> Outcome {
    let Export { fps, size, at, split, unit, .. } = *arguments;
    let options = ExportOptions { fps, size, at, split, unit, looping: !arguments.once, ..arguments.picture.options() };
    let mut style = Style { neutral: !arguments.no_neutral, ..arguments.motion.style() };
    if let Some(frames) = arguments.frames_per_sign {
        let what = "the speed in letters a second, --fps over --frames-per-sign,";
        style.speed = within(what, (fps / f64::from(frames)) as f32, Style::SPEEDS).map_err(Failure::Usage)?;
    }
    let (destination, format) = destination(arguments).map_err(Failure::Usage)?;
    options.check_for(format).map_err(Failure::Usage)?;

    let text = input::text(&arguments.text, arguments.text_file.as_deref())?;
    let speller = input::speller(&arguments.source)?;
    let files = if arguments.each_line {
        let files = files_for_lines(&speller, &text, &style, &destination, format)?;
        std::fs::create_dir_all(&destination)
            .map_err(|cause| Error::at(destination.display(), format!("the folder cannot be made: {cause}")))?;
        files
    } else {
        vec![(input::clip(&speller, &text, &style)?, destination)]
    };
    write_all(Exporter::new(options)?, files, arguments.each_line)
}

/// Writes each clip to its path. With `list`, each path is printed as its file is done.
pub fn write_all(mut exporter: Exporter, files: Vec<(Clip, PathBuf)>, list: bool) -> Outcome {
    let (progress, done, count) = (exporter.progress(), AtomicUsize::new(0), files.len());
    let share = || (done.load(Relaxed) as f64 + progress.share()) / count as f64;
    terminal::watch(&progress, share, || {
        for (index, (clip, path)) in files.into_iter().enumerate() {
            done.store(index, Relaxed);
            exporter.export(&clip, &path)?.iter().for_each(|notice| terminal::tell("note", notice));
            list.then(|| terminal::result(path.display()));
        }
        Ok(())
    })
}

/// The file to write, or the folder, and the format. `--each-line -o clips.mp4` fills `clips` with MP4 files.
fn destination(arguments: &Export) -> Result<(PathBuf, Format)> {
    let output = &arguments.output;
    match (arguments.each_line, arguments.format, Format::of(output)) {
        (false, _, format) => Ok((output.clone(), format?)),
        (true, _, Ok(Format::PngSequence)) => {
            Err(Error::new("--each-line writes one file a line, so it cannot write numbered frames"))
        }
        (true, None, Ok(format)) if !output.is_dir() => Ok((output.with_extension(""), format)),
        (true, format, _) => Ok((output.clone(), format.unwrap_or(Format::Gif))),
    }
}

fn files_for_lines(
    speller: &Speller,
    text: &str,
    style: &Style,
    folder: &Path,
    format: Format,
) -> Result<Vec<(Clip, PathBuf)>> {
    let (mut names, mut files) = (FileNames::default(), Vec::new());
    for (line, words) in (1..).zip(text.lines()).filter(|(_, words)| !words.trim().is_empty()) {
        match speller.spell(words, style) {
            Ok(clip) => {
                clip.notice().inspect(|notice| terminal::tell("note", format!("line {line}: {notice}")));
                files.push((clip, folder.join(format!("{}.{}", names.stem_for(words), format.extension()))));
            }
            Err(error) => terminal::tell("warning", format!("line {line} gets no file: {error}")),
        }
    }
    if files.is_empty() { Err(Error::new("nothing to spell on any line")) } else { Ok(files) }
}

pub fn chart(arguments: &Chart) -> Outcome {
    if Format::of(&arguments.output).ok() != Some(Format::Png) {
        return Err(Failure::Usage(Error::at(arguments.output.display(), "a chart must be a .png file")));
    }
    let speller = input::speller(&arguments.source)?;
    let text = match arguments.text.as_slice() {
        [] => speller.alphabet().labels().collect::<Vec<_>>().join(" "),
        words => input::text(words, None)?,
    };
    // Each sign is shown as the table has it, unshaded by its neighbours.
    let clip = input::clip(&speller, &text, &Style { hand: arguments.hand, plain: true, ..Style::default() })?;
    let sheet = Sheet { cell: arguments.cell, size: arguments.size, columns: arguments.columns.map(usize::from) };
    let mut exporter = Exporter::new(arguments.picture.options())?;
    let progress = exporter.progress();
    terminal::watch(&progress, || progress.share(), || exporter.chart(&clip, &sheet, &arguments.output))
}
