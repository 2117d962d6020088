//! `fingerspell export`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::arguments::Export;
use super::{Failure, Given, Outcome, handouts, input, terminal};
use crate::animation::{self, Sampler};
use crate::clip::Clip;
use crate::diagnostic::{Error, Result, within};
use crate::export::{ExportOptions, Exporter, Format, HandoutKind, RenderContext};
use crate::spell::{Speller, Style};
use crate::store::{FileNames, has_extension, inputs};

pub fn export(arguments: &Export, given: Given) -> Outcome {
    let Export { fps, size, at, split, unit, floor, motion_blur, .. } = *arguments;
    let format = arguments.format.or(Format::of(&arguments.output).ok());
    let options_for = |signer| {
        let picture = arguments.picture.options(signer);
        let options =
            ExportOptions { fps, size, at, split, unit, floor, motion_blur, looping: !arguments.once, ..picture };
        arguments.footage.options(options, format, given)
    };
    let options = options_for(arguments.source.signer);
    let (fps, has_rate) = (options.fps, given("fps") || arguments.footage.preset.is_some());
    let what = "the speed in letters a second, --fps over --frames-per-sign,";
    let speed = arguments.frames_per_sign.map(|frames| within(what, (fps / f64::from(frames)) as f32, Style::SPEEDS));
    let speed = speed.transpose().map_err(Failure::Usage)?;
    let style_for = |speller: &Speller| {
        let style = arguments.motion.style(&arguments.source, speller);
        let entrance = arguments.footage.entrance;
        Style { neutral: !arguments.no_neutral, entrance, speed: speed.unwrap_or(style.speed), ..style }
    };
    if has_extension(&arguments.output, "pptx") && arguments.clip.is_empty() && !arguments.output.is_dir() {
        return slides(arguments, style_for, options);
    }
    if arguments.title.is_some() {
        return handouts::usage(&arguments.output, "--title is for a .pptx file");
    }
    let (destination, format) = destination(arguments).map_err(Failure::Usage)?;
    options.check_for(format).map_err(Failure::Usage)?;
    let context = if format.is_picture() { RenderContext::starting() } else { RenderContext::default() };
    if !arguments.clip.is_empty() {
        let (assets, animation) =
            animation::open(&arguments.clip, None, &arguments.source.overrides(arguments.motion.hand, given))?;
        if floor && assets.figure.scene().is_none() {
            return Err(Failure::Usage(Error::new(
                "--floor is for a clip that moves a scene; pictures of the hand end above its elbow",
            )));
        }
        let options =
            ExportOptions { fps: if has_rate { fps } else { animation.fps }, ..options_for(assets.names.signer) };
        assets.warnings().iter().for_each(|warning| terminal::tell("warning", warning));
        let sampler = Arc::new(Sampler::new(assets, animation, None)?);
        sampler.notices().for_each(|notice| terminal::tell("note", notice));
        return write_all(
            Exporter::new(options)?.with_context(context),
            vec![(Clip::keyed(&sampler)?, destination)],
            false,
        );
    }

    let speller = input::speller(&arguments.source, arguments.motion.hand)?;
    let style = style_for(&speller);
    let text = text(arguments, &speller, &style)?;
    let files = if arguments.is_batch() {
        let files = files_for_lines(&speller, &text, &style, &destination, format)?;
        make_folder(&destination)?;
        files
    } else {
        vec![(input::clip(&speller, &text, &style)?, destination)]
    };
    write_all(Exporter::new(options)?.with_context(context), files, arguments.is_batch())
}

/// A list's entries are a line each.
fn text(arguments: &Export, speller: &Speller, style: &Style) -> Result<String> {
    match &arguments.words {
        Some(list) => Ok(arguments.order.of(&arguments.within.read(list, speller, style.notation())?.1).join("\n")),
        None => input::text(&arguments.text, arguments.text_file.as_deref()),
    }
}

/// A slide for each line.
fn slides(arguments: &Export, style_for: impl Fn(&Speller) -> Style, options: ExportOptions) -> Outcome {
    if arguments.format.is_some_and(|format| format != Format::Gif) {
        return handouts::usage(&arguments.output, "slides hold GIFs, so they take no other --format");
    }
    options.check_for(Format::Gif).map_err(Failure::Usage)?;
    let speller = input::speller(&arguments.source, arguments.motion.hand)?;
    let style = style_for(&speller);
    let text = text(arguments, &speller, &style)?;
    let words = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(Into::into).collect();
    handouts::save(
        &handouts::handout(HandoutKind::Slides, &speller, style, words, arguments.title.clone()),
        options,
        &arguments.output,
    )
}

/// Writes each clip to its path. With `list`, each path is printed as its file is done.
pub fn write_all(mut exporter: Exporter, files: Vec<(Clip, PathBuf)>, list: bool) -> Outcome {
    files.iter().try_for_each(|(_, path)| inputs::check(path))?;
    let (progress, done, count) = (exporter.progress(), AtomicUsize::new(0), files.len());
    let share = || (done.load(Relaxed) as f64 + progress.share()) / count as f64;
    terminal::watch(&progress, share, || {
        for (index, (clip, path)) in files.into_iter().enumerate() {
            done.store(index, Relaxed);
            exporter.export(&clip, &path)?.iter().for_each(|notice| terminal::tell("note", notice));
            list.then(|| terminal::result(path.display())).transpose()?;
        }
        // The program ends next, which frees the adapter sooner than its driver would.
        std::mem::forget(exporter);
        Ok(())
    })
}

/// The file to write, or the folder, and the format. `--each-line -o clips.mp4` fills `clips` with MP4 files.
fn destination(arguments: &Export) -> Result<(PathBuf, Format)> {
    let output = &arguments.output;
    match (arguments.is_batch(), arguments.format, Format::of(output)) {
        (false, Some(_), _) => {
            Err(Error::new("--format is for --each-line and --words; otherwise the extension picks the format"))
        }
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
                clip.notice().inspect(|notice| terminal::tell("note", format!("{}: {notice}", words.trim())));
                files.push((clip, folder.join(format!("{}.{}", names.stem_for(words), format.extension()))));
            }
            Err(error) => terminal::tell("warning", format!("line {line} gets no file: {error}")),
        }
    }
    if files.is_empty() { Err(Error::new("nothing to spell on any line")) } else { Ok(files) }
}

pub fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Error::at(folder.display(), format!("the folder cannot be made: {cause}")))
}
