//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::curve::Ease;
use crate::diagnostic::{Error, Result, within};
use crate::export::{ExportOptions, Format, Size, Split, Unit};
use crate::render::{Appearance, Camera, Colour, Look, Quality, View};
use crate::rig::Hand;
use crate::skin::Tone;
use crate::spell::Style;

const EXAMPLES: &str = "\
Examples:
  fingerspell \"Hello Jazz 42\"
  fingerspell export Ada -o ada.gif --speed 1 --tone brown
  fingerspell chart -o alphabet.png
  fingerspell check --alphabet mine.json

This is fingerspelling, not translation. No Deaf signer has reviewed it.";

const EXPORT_EXAMPLES: &str = "\
Formats:
  pictures  .gif .apng .png (a still, or every frame as f%04d.png)
  video     .mp4 .webm (these need ffmpeg)
  3D        .glb .gltf .x3d .wrl .bvh
  data      .json .csv (landmarks), .vtt .srt (captions)

Examples:
  fingerspell export Ada -o ada.webm --background transparent --size 1280x720
  fingerspell export abcdefghijklmnopqrstuvwxyz -o letters.glb --split signs
  fingerspell export --each-line --text-file words.txt -o clips --format mp4";

/// Type words, and a 3D hand spells them in the American manual alphabet.
#[derive(Parser)]
#[command(name = "fingerspell", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true, after_help = EXAMPLES)]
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
    /// Write a still, a clip or data; the extension picks the format
    #[command(after_help = EXPORT_EXAMPLES)]
    Export(Export),
    /// Write a labelled sheet of signs
    Chart(Chart),
    /// Print the graph of an X3D, VRML97 or glTF 2 scene
    Scene(super::scene::Describe),
    /// Report every fault of a rig and an alphabet
    Check(Source),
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
    pub picture: Picture,
}

#[derive(Args)]
pub struct Export {
    /// What to spell; - reads standard input. Put -- before a text that begins with a hyphen
    #[arg(required_unless_present = "text_file", allow_negative_numbers = true)]
    pub text: Vec<String>,
    /// Spell the text in this file
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    pub text_file: Option<PathBuf>,
    /// The file to write, or with --each-line the folder
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Write one file for each line of the text, named after it
    #[arg(long)]
    pub each_line: bool,
    /// The extension of the files that --each-line writes [default: gif]
    #[arg(long, value_name = "EXT", requires = "each_line", value_parser = Format::named)]
    pub format: Option<Format>,
    /// Frames a second, from 1 to 240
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
    /// Start and end on a sign, so that clips join
    #[arg(long)]
    pub no_neutral: bool,
    /// Play a GIF, APNG, X3D or VRML file once
    #[arg(long, overrides_with = "looping")]
    pub once: bool,
    /// Repeat it, which is the default
    #[arg(long = "loop")]
    pub looping: bool,
    /// Give a glTF file one named animation for each word or sign
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    pub split: Option<Split>,
    /// The unit of a BVH file
    #[arg(long, default_value = "m", ignore_case = true)]
    pub unit: Unit,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub motion: Motion,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Args)]
pub struct Chart {
    /// The signs to show [default: the whole alphabet]
    pub text: Vec<String>,
    /// The .png file to write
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
    /// The hand that signs
    #[arg(long, default_value = "right", ignore_case = true)]
    pub hand: Hand,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Args)]
#[command(next_help_heading = "Hand and alphabet")]
pub struct Source {
    /// A built-in alphabet, or a pose table of your own
    #[arg(long, value_name = "NAME|FILE", default_value = "asl")]
    pub alphabet: PathBuf,
    /// An X3D hand in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub rig: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Motion")]
pub struct Motion {
    /// The hand that signs
    #[arg(long, default_value = "right", ignore_case = true)]
    pub hand: Hand,
    /// Letters a second, from 0.25 to 12
    #[arg(long, value_name = "N", default_value_t = 2.0, allow_negative_numbers = true, value_parser = speed)]
    pub speed: f32,
    /// How each move speeds up and slows down
    #[arg(long, default_value = "sine", ignore_case = true)]
    pub ease: Ease,
    /// Blend straight from pose to pose, with no avoidance and no shading of neighbours
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct Picture {
    /// Where the hand is seen from
    #[arg(long, default_value = "front", ignore_case = true)]
    pub view: View,
    /// A camera of your own, which the window can show and copy
    #[arg(long, value_name = "YAW,PITCH,ZOOM", allow_hyphen_values = true)]
    pub camera: Option<Camera>,
    /// What the hand is drawn as
    #[arg(long, default_value = "skin", ignore_case = true)]
    pub look: Look,
    /// The colour of the skin, by name or from 1 to 6
    #[arg(long, default_value = "medium", ignore_case = true)]
    pub tone: Tone,
    /// Any CSS colour, or transparent [default: a plain light ground]
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<Colour>,
    /// How much work goes into a picture
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub quality: Quality,
    /// Leave the text out of the picture
    #[arg(long)]
    pub no_caption: bool,
}

fn speed(text: &str) -> Result<f32> {
    within("the speed", text.parse().map_err(|_| Error::new("expected a number such as 1.5"))?, Style::SPEEDS)
}

fn frame_rate(text: &str) -> Result<f64> {
    within(
        "the frame rate",
        text.parse().map_err(|_| Error::new("expected a number such as 25"))?,
        ExportOptions::FRAME_RATES,
    )
}

impl Motion {
    pub fn style(&self) -> Style {
        Style { speed: self.speed, hand: self.hand, ease: self.ease, plain: self.plain, neutral: true }
    }
}

impl Picture {
    pub fn options(&self) -> ExportOptions {
        let usual = if self.look == Look::Contrast { Colour::WHITE } else { Colour::LIGHT };
        let appearance = Appearance {
            look: self.look,
            tone: self.tone,
            background: self.background.unwrap_or(usual),
            quality: self.quality,
        };
        ExportOptions {
            appearance,
            view: self.view,
            camera: self.camera,
            caption: !self.no_caption,
            ..ExportOptions::default()
        }
    }
}
