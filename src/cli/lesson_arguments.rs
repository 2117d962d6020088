//! The grammar of the commands for teaching.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::common_arguments::{Motion, PictureArguments, Source};
use super::lists::Within;
use crate::controller::{ClassOptions, DrillMode};
use crate::diagnostic::{Error, Result, within};
use crate::export::{Handout, HandoutKind, Paper, Print};
use crate::lesson::{DrillKind, DrillOptions, Records, WordList};
use crate::render::Size;
use crate::rig::Hand;
use crate::spell::Numbers;

#[derive(Args)]
pub struct Learn {
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub motion: Motion,
    #[command(flatten)]
    pub picture: PictureArguments,
}

#[derive(Args)]
pub struct Practice {
    /// Your own words: text, CSV or a spreadsheet
    #[arg(long, value_name = "LIST")]
    pub words: Option<PathBuf>,
    /// Whose progress this is [default: the last learner's]
    #[arg(long, value_name = "NAME", value_parser = Records::name)]
    pub learner: Option<String>,
    /// What is asked [default: words]
    #[arg(long, ignore_case = true)]
    pub drill: Option<DrillKind>,
    /// Who spells, and who answers
    #[arg(long, default_value = "read", ignore_case = true)]
    pub way: DrillMode,
    /// A full-screen quiz for a class: the same as --way quiz
    #[arg(long, conflicts_with = "way")]
    pub quiz: bool,
    /// How often a quiz shows each word, from 1 to 5 [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(*ClassOptions::SHOWINGS.end())))]
    pub showings: Option<u32>,
    /// Words in a round [default: 10, or the whole of your own list]
    #[arg(long, value_name = "N", value_parser = |text: &str| count(text, DrillOptions::COUNTS))]
    pub count: Option<usize>,
    /// The most letters in a built-in word [default: 6]
    #[arg(long, value_name = "N", conflicts_with = "words", value_parser = |text: &str| count(text, DrillOptions::LENGTHS))]
    pub max_length: Option<usize>,
    /// Keep the speed where it is set
    #[arg(long)]
    pub fixed_speed: bool,
    /// Have another signer spell each word
    #[arg(long, conflicts_with = "signer")]
    pub new_signers: bool,
    /// Give everyone who uses this number the same words at the same speed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub window: Learn,
    #[command(flatten)]
    pub within: Within,
}

#[derive(Args)]
pub struct Words {
    /// The words: text, CSV or a spreadsheet
    #[arg(long, value_name = "LIST", help_heading = None, display_order = 0)]
    pub words: PathBuf,
    #[command(flatten)]
    pub within: Within,
}

/// Which of a list's words are asked, and in what order. A quiz, its sheets and its slides agree if these do.
#[derive(Args)]
pub struct Order {
    /// Shuffle the list; each number gives an order of its own
    #[arg(long, value_name = "N", requires = "words")]
    pub seed: Option<u64>,
    /// Take only so many of its words
    #[arg(long, value_name = "N", requires = "words", value_parser = |text: &str| count(text, DrillOptions::COUNTS))]
    pub count: Option<usize>,
}

impl Order {
    pub fn of(&self, list: &WordList) -> Vec<String> {
        list.in_order(self.seed, self.count).into_iter().map(|entry| entry.text).collect()
    }
}

/// Options of every sheet of signs.
#[derive(Args)]
pub struct Sheet {
    /// The size of a PDF's pages [default: letter where your country uses it, or else a4]
    #[arg(long, ignore_case = true)]
    pub paper: Option<Paper>,
    /// A PDF's heading
    #[arg(long)]
    pub title: Option<String>,
    /// The hand that signs
    #[arg(long, default_value = "right", ignore_case = true)]
    pub hand: Hand,
    /// How numbers are signed
    #[arg(long, default_value = "digits", ignore_case = true)]
    pub numbers: Numbers,
    /// Sign @, and the dots, dashes and slashes inside a word
    #[arg(long)]
    pub symbols: bool,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub picture: PictureArguments,
}

#[derive(Args)]
pub struct Worksheet {
    /// The .pdf file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The kind of sheet
    #[arg(long, default_value = "worksheet", ignore_case = true)]
    pub kind: HandoutKind,
    /// How many bingo cards, up to 200 [default: 30]
    #[arg(long, value_name = "N", value_parser = |text: &str| count(text, Handout::PLAYERS))]
    pub players: Option<usize>,
    #[command(flatten)]
    pub order: Order,
    #[command(flatten)]
    pub sheet: Sheet,
    #[command(flatten)]
    pub list: Words,
}

#[derive(Args)]
pub struct Deck {
    /// The .apkg file to write, or a folder to fill with clips and a file of notes
    #[arg(short, long, value_name = "FILE|FOLDER")]
    pub output: PathBuf,
    /// The deck's name in Anki
    #[arg(long, default_value = "Fingerspelling")]
    pub title: String,
    /// The size of the clips
    #[arg(long, value_name = "WxH", default_value = "360x360")]
    pub size: Size,
    #[command(flatten)]
    pub list: Words,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub motion: Motion,
    #[command(flatten)]
    pub picture: PictureArguments,
}

#[derive(Args)]
pub struct Progress {
    /// One learner [default: everyone]
    #[arg(long, value_name = "NAME", value_parser = Records::name)]
    pub learner: Option<String>,
    /// Write every answer to this .csv file, in place of the summary
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Time the saving of answers in a folder of its own, and print the figures as JSON
    #[arg(long, hide = true)]
    pub measure: bool,
}

fn count(text: &str, range: RangeInclusive<usize>) -> Result<usize> {
    within("it", text.parse().map_err(|_| Error::new("expected a whole number"))?, range)
}

impl Sheet {
    pub fn print(&self) -> Print {
        Print { paper: self.paper.unwrap_or_else(Paper::of_system), title: self.title.clone() }
    }
}
