//! The groups of options that several commands share.

use std::path::PathBuf;

use clap::Args;

use super::Given;
use crate::animation::{AssetNames, AssetOverrides, RigName};
use crate::curve::Ease;
use crate::diagnostic::{Error, Result, within};
use crate::export::ExportOptions;
use crate::render::{Appearance, Camera, Colour, Look, Quality, View};
use crate::rig::Hand;
use crate::skin::Tone;
use crate::spell::{Manner, Numbers, Speller, Style};

#[derive(Args)]
#[command(next_help_heading = "Hand and alphabet")]
pub struct Source {
    /// A built-in alphabet, such as asl, lsf or jsl, or a pose table of your own. The window remembers its last
    #[arg(long, value_name = "NAME|FILE", default_value = "asl")]
    pub alphabet: PathBuf,
    /// A hand or a whole figure in place of the built-in hand: glTF, VRM, X3D or VRML97
    #[arg(long, value_name = "FILE")]
    pub rig: Option<PathBuf>,
    /// A file that names the rig's joints, where its own names are unusual
    #[arg(long, value_name = "FILE", requires = "rig")]
    pub rig_map: Option<PathBuf>,
    /// Who spells: each number is always the same person, and 0 is the usual hand
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = signer)]
    pub signer: u32,
}

#[derive(Args)]
#[command(next_help_heading = "Motion")]
pub struct Motion {
    /// The hand that signs, or of two the active one
    #[arg(long, default_value = "right", ignore_case = true)]
    pub hand: Hand,
    /// Letters a second, from 0.25 to 12 [default: 2, or 1.5 in a two-handed alphabet]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = speed)]
    pub speed: Option<f32>,
    /// Whether letters are made one by one, or flow [default: careful in a file, auto in the window]
    #[arg(long, ignore_case = true)]
    pub manner: Option<Manner>,
    /// How each move of the careful manner speeds up and slows down
    #[arg(long, default_value = "sine", ignore_case = true)]
    pub ease: Ease,
    /// How numbers are signed
    #[arg(long, default_value = "digits", ignore_case = true)]
    pub numbers: Numbers,
    /// Sign @, and the dots, dashes and slashes inside a word. These signs rest on one source
    #[arg(long)]
    pub symbols: bool,
    /// Blend straight from pose to pose, with no avoidance and no leaning toward neighboring letters
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArguments {
    /// Where the hand is seen from
    #[arg(long, default_value = "front", ignore_case = true)]
    pub view: View,
    /// A camera of your own, which the window can show and copy
    #[arg(long, value_name = "YAW,PITCH,ZOOM", allow_hyphen_values = true)]
    pub camera: Option<Camera>,
    /// Frame only the hands of a whole figure, as a chart does
    #[arg(long)]
    pub close: bool,
    /// What the hand is drawn as
    #[arg(long, default_value = "skin", ignore_case = true)]
    pub look: Look,
    /// The color of the skin, by name or from 1 to 6 [default: medium, or the signer's own]
    #[arg(long, ignore_case = true)]
    pub tone: Option<Tone>,
    /// Any CSS color, or transparent [default: light gray]
    #[arg(long, value_name = "COLOR")]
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

fn signer(text: &str) -> Result<u32> {
    within("the signer", text.parse().map_err(|_| Error::new("expected a whole number such as 3"))?, Style::SIGNERS)
}

impl Source {
    /// Of the usual signer, whose hand is the one that tables are written for.
    pub fn names(&self, hand: Hand) -> AssetNames {
        let rig = self.rig.clone().map_or(RigName::BuiltIn, |file| RigName::Hand(file, self.rig_map.clone()));
        AssetNames { rig, alphabet: self.alphabet.clone(), hand, signer: 0 }
    }

    /// What is given in place of a clip file's own.
    pub fn overrides(&self, hand: Hand, given: Given) -> AssetOverrides {
        AssetOverrides {
            rig: self.rig.clone().map(|file| (file, self.rig_map.clone())),
            alphabet: given("alphabet").then(|| self.alphabet.clone()),
            hand: given("hand").then_some(hand),
            signer: given("signer").then_some(self.signer),
        }
    }
}

impl Motion {
    pub fn style(&self, source: &Source, speller: &Speller) -> Style {
        Style {
            speed: self.speed.unwrap_or(speller.usual_speed()),
            hand: self.hand,
            manner: self.manner.unwrap_or_default(),
            signer: source.signer,
            ease: self.ease,
            plain: self.plain,
            neutral: true,
            numbers: self.numbers,
            symbols: self.symbols,
            entrance: false,
        }
    }
}

impl PictureArguments {
    pub fn options(&self, signer: u32) -> ExportOptions {
        let usual = if self.look == Look::Contrast { Colour::WHITE } else { Colour::LIGHT };
        let appearance = Appearance {
            look: self.look,
            tone: self.tone.unwrap_or(Tone::of_signer(signer)),
            background: self.background.unwrap_or(usual),
            quality: self.quality,
        };
        ExportOptions {
            appearance,
            view: self.view,
            camera: self.camera,
            caption: !self.no_caption,
            close: self.close,
            ..ExportOptions::default()
        }
    }
}
