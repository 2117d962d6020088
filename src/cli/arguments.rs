//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::common_arguments::{Motion, PictureArguments, Source};
use super::footage::Footage;
use super::lesson_arguments::{Deck, Learn, Order, Practice, Progress, Sheet, Worksheet};
use super::lists::{ListWords, Within};
use crate::diagnostic::{Error, Result, within};
use crate::export::{ExportOptions, Format, Split, Unit};
use crate::render::Size;
use crate::rig::Hand;

/// The options of `export` that a clip file settles for itself.
const TEXT_ONLY: [&str; 13] = [
    "text",
    "text_file",
    "words",
    "each_line",
    "speed",
    "frames_per_sign",
    "manner",
    "ease",
    "plain",
    "numbers",
    "no_neutral",
    "split",
    "entrance",
];

/// Type words, and a 3D hand spells them in a manual alphabet: the American one, or any of list-alphabets.
#[derive(Parser)]
#[command(name = "fingerspell", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the window, for a text that is also a command's name
    Play(Play),
    /// Open the window on the course, which starts with your name and ends at real speed
    Learn(Learn),
    /// Open the window on a reading drill
    #[command(alias = "practise")]
    Practice(Practice),
    /// Print each learner's progress, or write it as CSV
    Progress(Progress),
    /// List the built-in alphabets, and what each rests on
    ListAlphabets(super::alphabets::ListAlphabets),
    /// Print the words that are read from a list, one a line
    ListWords(ListWords),
    /// Write a still, a clip or data; the extension picks the format
    Export(Export),
    /// Write a labeled sheet of signs: a picture, a poster or cards
    Chart(Chart),
    /// Write a PDF for a class: a worksheet, a quiz's answer sheet, matching, bingo or flash cards
    Worksheet(Worksheet),
    /// Write a deck of clips for Anki
    Deck(Deck),
    /// Print the link to an assignment, or pack it for a school's learning system
    Assignment(super::classroom::SetWork),
    /// Add up what a class has handed in
    Gradebook(super::classroom::AddUp),
    /// Mark a learner's attempts at signs, from a file of hand landmarks
    Mark(super::marking::Mark),
    /// Fit the hand to a teacher's landmarks, and write the signs into a pose table
    Draft(super::marking::Draft),
    /// Open the window on the editor, with an alphabet, clips or a scene
    Edit(Edit),
    /// Show an X3D, VRML97 or glTF 2 scene, and play its animation
    View(super::scene::Show),
    /// Print the graph of an X3D, VRML97 or glTF 2 scene
    Scene(super::scene::Describe),
    /// Report every fault of a rig and an alphabet
    Check(Check),
    /// Print a script that completes commands and options in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Check {
    /// The hand to check, of a figure that has two
    #[arg(long, default_value = "right", ignore_case = true)]
    pub hand: Hand,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Play {
    /// What to spell
    pub text: Vec<String>,
    /// Spell the text in this file
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    pub text_file: Option<PathBuf>,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Repeat the text
    #[arg(long = "loop")]
    pub looping: bool,
    /// Play the text once, print the frame times as JSON, and close
    #[arg(long, hide = true)]
    pub measure: bool,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub motion: Motion,
    #[command(flatten)]
    pub picture: PictureArguments,
}

#[derive(Args)]
pub struct Edit {
    /// An alphabet, a scene, or clips to join end to end [default: a copy of --alphabet]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Drag an end point, print the frame times and the solver's as JSON, and close
    #[arg(long, hide = true)]
    pub measure: bool,
    #[command(flatten)]
    pub window: Learn,
}

#[derive(Args)]
pub struct Export {
    /// What to spell; - reads standard input. Put -- before a text that begins with a hyphen
    #[arg(required_unless_present_any = ["text_file", "words", "clip"], allow_negative_numbers = true)]
    pub text: Vec<String>,
    /// Spell the text in this file
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    pub text_file: Option<PathBuf>,
    /// Write a clip from the editor, in place of a text. Several are joined end to end
    #[arg(long, value_name = "FILE", conflicts_with_all = TEXT_ONLY)]
    pub clip: Vec<PathBuf>,
    /// Stand a clip's scene on a checkered floor, with its shadow
    #[arg(long, requires = "clip")]
    pub floor: bool,
    /// The file to write. With --each-line or --words it is a folder, or a .pptx file of slides
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Write one file for each line of the text, named after it
    #[arg(long)]
    pub each_line: bool,
    /// Write one file for each entry of a word list: text, CSV or a spreadsheet
    #[arg(long, value_name = "LIST", conflicts_with_all = ["text", "text_file"])]
    pub words: Option<PathBuf>,
    /// The extension of the files that --each-line and --words write [default: gif]
    #[arg(long, value_name = "EXT", value_parser = Format::named)]
    pub format: Option<Format>,
    /// Frames a second, from 1 to 240, or a ratio such as 30000/1001; for --clip the default is the clip's own
    #[arg(long, value_name = "N", default_value_t = 25.0, allow_negative_numbers = true, value_parser = frame_rate)]
    pub fps: f64,
    /// Set the pace in frames, in place of --speed
    #[arg(long, value_name = "N", conflicts_with = "speed", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames_per_sign: Option<u32>,
    /// The size of pictures and video
    #[arg(long, value_name = "WxH", default_value = "512x512")]
    pub size: Size,
    /// The time of a .png still [default: the middle of the first sign's hold]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub at: Option<f64>,
    /// Blur what moves in video or a GIF, as a camera does
    #[arg(long)]
    pub motion_blur: bool,
    /// Start and end on a sign, so that clips join
    #[arg(long)]
    pub no_neutral: bool,
    /// Play a GIF, APNG, X3D or VRML file once
    #[arg(long, overrides_with = "looping")]
    pub once: bool,
    /// Repeat it, which is the default
    #[arg(long = "loop")]
    pub looping: bool,
    /// Give a glTF file one named animation for each line, word or sign
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    pub split: Option<Split>,
    /// The unit of a BVH file
    #[arg(long, default_value = "m", ignore_case = true)]
    pub unit: Unit,
    /// The title of a .pptx file's slides
    #[arg(long)]
    pub title: Option<String>,
    #[command(flatten)]
    pub order: Order,
    #[command(flatten)]
    pub within: Within,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub motion: Motion,
    #[command(flatten)]
    pub picture: PictureArguments,
    #[command(flatten)]
    pub footage: Footage,
}

#[derive(Args)]
pub struct Chart {
    /// The signs to show [default: the whole alphabet]
    pub text: Vec<String>,
    /// The .png or .pdf file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The side of each sign's picture, in pixels
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(16..=2048))]
    pub cell: u32,
    /// The size of the whole sheet, in place of --cell
    #[arg(long, value_name = "WxH", conflicts_with = "cell")]
    pub size: Option<Size>,
    /// Signs in a row
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub columns: Option<u16>,
    /// Make the PDF cards to cut out, in place of a poster
    #[arg(long, conflicts_with = "columns")]
    pub cards: bool,
    /// Print each card's letter on its back, as a flash card
    #[arg(long, requires = "cards")]
    pub backs: bool,
    #[command(flatten)]
    pub sheet: Sheet,
}

/// A word that became a command after the first release is still a text wherever that release took it as one.
pub fn with_texts_played(words: Vec<OsString>) -> Vec<OsString> {
    let word = words.get(1).and_then(|word| word.to_str());
    let Some(word @ ("gradebook" | "assignment" | "draft" | "mark")) = word else { return words };
    let played = [&words[..1], &["play".into()], &words[1..]].concat();
    let Ok(Arguments { command: Some(Command::Play(play)), .. }) = Arguments::try_parse_from(&played) else {
        return words;
    };
    if word == "mark" && play.text.iter().any(|text| text.to_lowercase().ends_with(".json")) {
        return words;
    }
    super::terminal::tell("note", format!("“{word}” is spelled as a word here. For the command, see {word} --help"));
    played
}

fn frame_rate(text: &str) -> Result<f64> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let number =
        |text: &str| text.trim().parse::<f64>().map_err(|_| Error::new("expected a number such as 25 or 30000/1001"));
    within("the frame rate", number(frames)? / number(seconds)?, ExportOptions::FRAME_RATES)
}

impl Export {
    /// Whether it writes a folder of files.
    pub fn is_batch(&self) -> bool {
        self.each_line || (self.words.is_some() && self.split != Some(Split::Lines))
    }
}
