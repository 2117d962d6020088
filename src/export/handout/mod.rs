//! What a list of words becomes for a class: sheets to print, slides, and a deck for Anki.

mod archive;
mod bingo;
mod cards;
pub mod deck;
mod matching;
mod pdf;
pub(super) mod poster;
mod rows;
pub mod scorm;
mod sheet;
mod slides;
mod worksheet;

use std::ops::RangeInclusive;

pub use sheet::{Paper, Print};
use sheet::{Pictures, Sheets};
use tiny_skia::Pixmap;

use super::{ExportOptions, Format, Job, Progress};
use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::render::{Appearance, Colour, Shot, Size};
use crate::spell::{Speller, Style};
use crate::store::Named;

/// Slides and decks hold all their clips in memory.
const MAX_CLIPS: usize = 200;

/// What the program and the page each do in their own way. The page must never wait for any of it.
pub trait Backend {
    async fn still(&mut self, job: &Job<'_>, shot: &Shot) -> Result<Pixmap>;
    async fn gif(&mut self, job: &Job<'_>) -> Result<Vec<u8>>;
    /// The file of a new SQLite database, once a script has run in it.
    async fn database(&mut self, script: &str) -> Result<Vec<u8>>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum HandoutKind {
    /// Words in handshapes, with a line for each
    #[default]
    Worksheet,
    /// Numbered lines for a quiz on the screen
    AnswerSheet,
    /// Handshapes to join to printed words
    Matching,
    /// Cards of printed words, and the words to call
    Bingo,
    /// Handshapes on the front, and the word on the back
    FlashCards,
    /// The whole alphabet on one page
    #[cfg_attr(feature = "clap", value(skip))]
    Poster,
    #[cfg_attr(feature = "clap", value(skip))]
    Slides,
    #[cfg_attr(feature = "clap", value(skip))]
    Deck,
}

impl Named for HandoutKind {
    const NAMES: &[(&str, Self)] = &[
        ("worksheet", Self::Worksheet),
        ("answer-sheet", Self::AnswerSheet),
        ("matching", Self::Matching),
        ("bingo", Self::Bingo),
        ("flash-cards", Self::FlashCards),
        ("poster", Self::Poster),
        ("slides", Self::Slides),
        ("deck", Self::Deck),
    ];
}

impl HandoutKind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Slides => "pptx",
            Self::Deck => "apkg",
            _ => "pdf",
        }
    }

    /// `options`, as this kind has them unless it is told otherwise. Outlines on white survive a photocopier.
    pub fn usual_options(self, options: ExportOptions) -> ExportOptions {
        let (look, side) = (crate::render::Look::Contrast, if self == Self::Deck { 360 } else { 512 });
        let for_print = Appearance { look, background: Colour::WHITE, ..options.appearance };
        let appearance = if self.extension() == "pdf" { for_print } else { options.appearance };
        ExportOptions { appearance, size: Size { width: side, height: side }, ..options }
    }

    /// A file's name for a list with a `title`.
    pub fn file_name(self, title: &str) -> String {
        let stem = crate::store::FileNames::default().stem_for(&format!("{title} {}", self.name()));
        format!("{stem}.{}", self.extension())
    }
}

#[derive(Clone)]
pub struct Handout {
    pub kind: HandoutKind,
    pub speller: Speller,
    pub style: Style,
    /// In the order in which they are asked.
    pub words: Vec<String>,
    pub print: Print,
    /// The number that shuffled the words. It also deals bingo cards and matching pairs.
    pub seed: Option<u64>,
    /// Bingo cards.
    pub players: usize,
    /// Unix seconds. Anki takes a card only from a deck that is newer than its own.
    pub time: u64,
}

impl Handout {
    pub const PLAYERS: RangeInclusive<usize> = 1..=200;
    #[cfg(feature = "app")]
    pub const USUAL_PLAYERS: usize = 30;

    pub async fn make(
        &self,
        options: &ExportOptions,
        progress: &Progress,
        backend: &mut impl Backend,
    ) -> Result<Vec<u8>> {
        use HandoutKind::*;
        options.check()?;
        // A caption would give the answer away.
        let options = &ExportOptions { caption: false, ..options.clone() };
        // On paper each sign is shown as the table has it, with no coarticulation.
        let style = Style { plain: self.style.plain || self.kind.extension() == "pdf", ..self.style };
        let clips = self.words.iter().map(|word| self.speller.spell(word, &style)).collect::<Result<Vec<_>>>()?;
        if clips.is_empty() && self.kind != Poster {
            return Err(Error::new("the list has no word"));
        }
        if matches!(self.kind, Slides | Deck) {
            let gifs = Self::gifs(&clips, options, progress, backend).await?;
            let standing = sheet::standing(&Job::new(&clips[0], options, progress)).join(" ");
            let title = self.print.title.as_deref().unwrap_or("Fingerspelling");
            return match self.kind {
                Slides => slides::write(title, &standing, &self.words, &gifs, options),
                _ => deck::package(title, &standing, clips.iter().zip(gifs), options, self.time, backend).await,
            };
        }
        let words: Vec<_> = clips.into_iter().map(|clip| clip.track).collect();
        let signs: Vec<_> = match self.kind {
            Poster => style.charted(self.speller.table()),
            _ => words.iter().flat_map(|word| &word.steps).map(|step| step.form).collect(),
        };
        let clip = Clip::spelled(self.speller.isolated(&signs, style.hand, style.signer));
        let (job, mut random) = (Job::new(&clip, options, progress), fastrand::Rng::with_seed(self.seed.unwrap_or(0)));
        let untitled = match self.kind {
            AnswerSheet => "Fingerspelling quiz",
            Bingo => "Fingerspelling bingo",
            _ => "Read the fingerspelling",
        };
        let mut sheets = Sheets::new(&job, &self.print, untitled);
        match self.kind {
            Poster => return poster::poster(&job, backend, &Print { title: None, ..self.print }, None).await,
            AnswerSheet => worksheet::answer_sheet(&mut sheets, &words),
            Bingo => bingo::write(
                &mut sheets,
                &words,
                crate::diagnostic::within("the number of cards", self.players, Self::PLAYERS)?,
                &mut random,
            )?,
            Matching => matching::write(
                &mut sheets,
                &Pictures::draw(&job, backend, matching::PICTURE).await?,
                &words,
                &mut random,
            ),
            FlashCards => cards::of_words(&mut sheets, &Pictures::draw(&job, backend, cards::PICTURE).await?, &words),
            _ => worksheet::write(&mut sheets, &Pictures::draw(&job, backend, worksheet::PICTURE).await?, &words),
        }
        sheets.finish(self.kind != FlashCards)
    }

    async fn gifs(
        clips: &[Clip],
        options: &ExportOptions,
        progress: &Progress,
        backend: &mut impl Backend,
    ) -> Result<Vec<Vec<u8>>> {
        if clips.len() > MAX_CLIPS {
            return Err(Error::new(format!(
                "one file holds at most {MAX_CLIPS} clips, and the list has {}",
                clips.len()
            )));
        }
        let mut gifs = Vec::new();
        for (index, clip) in clips.iter().enumerate() {
            let part = progress.part(index, clips.len());
            gifs.push(backend.gif(&Job::checked(clip, options, &part, Format::Gif)?).await?);
        }
        Ok(gifs)
    }
}
