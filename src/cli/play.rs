//! The commands that open the window. Where there can be none, `fingerspell TEXT` writes a GIF.

use std::sync::Arc;

use clap::Parser;

use super::arguments::{Arguments, Edit, Play};
use super::common_arguments::{Motion, PictureArguments, Source};
use super::lesson_arguments::{Learn, Practice};
use super::scene::{self, Show};
use super::{Failure, Given, Outcome, export, input, terminal};
use crate::alphabet::Alphabet;
use crate::animation::{AssetNames, RigName};
use crate::app::{self, Opening, Setup, Viewer, WindowFailure};
use crate::controller::{Choices, Conventions, DrillMode, DrillRequest, Page, Preferences, Setting};
use crate::diagnostic::Error;
use crate::editor::Work;
use crate::export::Exporter;
use crate::render::Size;
use crate::rig::Rig;
use crate::spell::Speller;
use crate::store::{self, FileNames};

/// What the GIF spells if no text was given.
const GREETING: &str = "Hello";

/// The remembered choices, under any that the command line gives.
fn opening(
    spelling: (Speller, AssetNames),
    page: Page,
    options: (&Source, &Motion, &PictureArguments),
    given: Given,
) -> Opening {
    opening_of(spelling, page, options, given, false)
}

/// A test must be the same for everyone who is given its command, so it takes no remembered alphabet.
fn opening_of(
    (mut speller, mut names): (Speller, AssetNames),
    page: Page,
    (source, motion, picture): (&Source, &Motion, &PictureArguments),
    given: Given,
    is_test: bool,
) -> Opening {
    let data_folder = store::data_folder();
    let mut choices = Choices::default();
    let preferences = Preferences::new(app::storage(data_folder.as_deref()), Conventions::WINDOW.preferences);
    let mut notice = preferences.recall(&mut choices).err().map(|error| error.to_string());
    let (rig, mut own_table) = (Arc::clone(&speller.alphabet().rig), None);
    let is_free = !given("alphabet") && !is_test && names.alphabet == AssetNames::default().alphabet;
    let remembered = preferences.alphabet().filter(|_| is_free);
    if let Some(id) = remembered.as_ref().filter(|id| id.built_in().is_some() && **id != speller.table().id) {
        match Alphabet::open(id.as_str(), Arc::clone(&rig)) {
            Ok(alphabet) => (speller, names.alphabet) = (Speller::new(alphabet), id.as_str().into()),
            Err(error) => notice = Some(format!("The alphabet that you last chose is not in use. {error}")),
        }
    }
    if !choices.table_file.is_empty() && Alphabet::is_built_in(&names.alphabet) {
        let (file, unused) = (&choices.table_file, "Your own signs are not in use, and the built-in ones are");
        let is_wanted =
            |own: &Alphabet| remembered.as_ref().is_none_or(|id| *id == own.table.id || id.built_in().is_none());
        match Alphabet::open(file, rig) {
            Ok(own) if !given("alphabet") && is_wanted(&own) => {
                (speller, names.alphabet) = (Speller::new(own), file.into())
            }
            Ok(own) if own.table.id == speller.table().id => {
                notice = Some(format!("{unused}. Leave --alphabet out for {file}"))
            }
            Ok(own) => own_table = Some((Speller::new(own), file.into())),
            Err(error) if !given("alphabet") => notice = Some(format!("{unused}. {error}")),
            Err(_) => {}
        }
    }
    notice.as_ref().inspect(|notice| terminal::tell("warning", notice));
    macro_rules! take_if_given {
        ($from:ident => $to:expr, $($option:ident),*) => { $(if given(stringify!($option)) { $to.$option = $from.$option; })* };
    }
    let remembered = preferences.stored().contains(&Setting::Speed).then_some(choices.style.speed);
    choices.style.speed = motion.speed.or(remembered).unwrap_or(speller.usual_speed());
    take_if_given!(motion => choices.style, hand, ease, plain, numbers, symbols);
    take_if_given!(picture => choices, view, camera, look, quality);
    choices.style.manner = motion.manner.unwrap_or(choices.style.manner);
    choices.choose_signer(source.signer);
    picture.tone.inspect(|&tone| choices.choose_tone(tone));
    choices.caption &= !picture.no_caption;
    choices.close = picture.close;
    choices.background = picture.background.filter(|background| background.is_opaque()).or(choices.background);
    Opening {
        speller,
        names,
        own_table,
        work: None,
        choices,
        data_folder,
        page,
        drill: DrillRequest::default(),
        notice,
    }
}

fn named_speller(source: &Source, motion: &Motion) -> Result<(Speller, AssetNames), Error> {
    Ok((input::speller(source, motion.hand)?, source.names(motion.hand)))
}

fn open(opening: Opening, size: Option<Size>, measure: bool) -> Result<(), WindowFailure> {
    app::open(Setup { opening, size, measure, viewer: None }, terminal::on_interrupt)
}

impl From<WindowFailure> for Failure {
    fn from(failure: WindowFailure) -> Self {
        Self::Job(match failure {
            WindowFailure::Failed(error) => error,
            WindowFailure::Unavailable(cause) => Error::new(format!("no window can be opened: {cause}")),
        })
    }
}

pub fn spell(arguments: &Play, given: Given) -> Outcome {
    let (text, (speller, names)) = (
        input::text(&arguments.text, arguments.text_file.as_deref())?,
        named_speller(&arguments.source, &arguments.motion)?,
    );
    let mut opening = opening(
        (speller.clone(), names),
        Page::Spell,
        (&arguments.source, &arguments.motion, &arguments.picture),
        given,
    );
    (opening.choices.text, opening.choices.looping) = (text.as_str().into(), arguments.looping);
    match open(opening, arguments.size, arguments.measure) {
        Err(WindowFailure::Unavailable(cause)) => terminal::tell("note", format!("no window can be opened: {cause}")),
        closed => return Ok(closed?),
    }
    let text = if text.is_empty() { GREETING } else { &text };
    let clip = input::clip(&speller, text, &arguments.motion.style(&arguments.source, &speller))?;
    // A folder of its own, since anyone may have put a link under a known name in the shared one.
    let folder = tempfile::Builder::new().prefix("fingerspell-").tempdir();
    let folder = folder.map_err(|cause| Error::new(format!("the temporary folder cannot be written: {cause}")))?;
    let mut options = arguments.picture.options(arguments.source.signer);
    options.size = arguments.size.unwrap_or(options.size);
    terminal::tell("note", "writing the spelling as a GIF instead");
    let path = folder.path().join(format!("{}.gif", FileNames::default().stem_for(text)));
    export::write_all(Exporter::new(options)?, vec![(clip, path)], true)?;
    _ = folder.keep();
    Ok(())
}

pub fn view(arguments: &Show) -> Outcome {
    let viewer = Some(Viewer::new(scene::open(&arguments.file)?, &arguments.file));
    // Behind the scene stands the usual window, as it opens with no options.
    let usual = Arguments::parse_from(["fingerspell"]).play;
    let speller = named_speller(&usual.source, &usual.motion)?;
    let opening = opening(speller, Page::Spell, (&usual.source, &usual.motion, &usual.picture), &|_| false);
    Ok(app::open(Setup { opening, size: arguments.size, measure: false, viewer }, terminal::on_interrupt)?)
}

pub fn edit(arguments: &Edit, given: Given) -> Outcome {
    let Learn { source, motion, picture, size } = &arguments.window;
    let (mut names, found) = (source.names(motion.hand), input::rig(source, motion.hand).map(Arc::new));
    let rig = found.clone().unwrap_or_else(|_| Rig::built_in().into());
    let open_files = || Work::open(&arguments.files, &rig, &source.overrides(motion.hand, given));
    let work = (!arguments.files.is_empty()).then(open_files).transpose()?;
    match &work {
        // Its --rig need have no hand.
        Some(Work::Clips(_)) if found.is_err() => names.rig = RigName::BuiltIn,
        Some(Work::Signs(signs)) if signs.faults.is_empty() => names.alphabet = found.map(|_| signs.origin.clone())?,
        _ => drop(found?),
    }
    let speller = Speller::new(Alphabet::open(&names.alphabet, rig)?);
    Ok(open(
        Opening { work, ..opening((speller, names), Page::Edit, (source, motion, picture), given) },
        *size,
        arguments.measure,
    )?)
}

pub fn learn(arguments: &Learn, given: Given) -> Outcome {
    Ok(open(
        opening(
            named_speller(&arguments.source, &arguments.motion)?,
            Page::Course,
            (&arguments.source, &arguments.motion, &arguments.picture),
            given,
        ),
        arguments.size,
        false,
    )?)
}

pub fn practise(arguments: &Practice, given: Given) -> Outcome {
    let Learn { source, motion, picture, size } = &arguments.window;
    let (spelling, is_test) = (named_speller(source, motion)?, arguments.seed.is_some());
    let mut opening = opening_of(spelling, Page::Practice, (source, motion, picture), given, is_test);
    let words = arguments.words.as_ref().map(|path| {
        arguments.within.read(path, &opening.speller, opening.choices.style.notation()).map(|(draft, _)| draft)
    });
    opening.choices.drill_mode = if arguments.quiz { DrillMode::Quiz } else { arguments.way };
    opening.choices.class.showings = arguments.showings.unwrap_or(opening.choices.class.showings);
    opening.drill = DrillRequest {
        kind: arguments.drill,
        count: arguments.count,
        longest: arguments.max_length,
        speed: motion.speed,
        fixes_speed: arguments.fixed_speed,
        seed: arguments.seed,
        manner: motion.manner,
        new_signers: arguments.new_signers,
        list: words.transpose()?,
    };
    opening.choices.learner = arguments.learner.clone().unwrap_or(opening.choices.learner);
    Ok(open(opening, *size, false)?)
}
