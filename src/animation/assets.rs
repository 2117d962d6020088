//! What an animation is made for: its figure, and the alphabet that it spells in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Words;
use crate::alphabet::Alphabet;
use crate::diagnostic::{Error, Fault, Result};
use crate::figure::{Body, Figure};
use crate::import;
use crate::rig::{Hand, Rig};
use crate::spell::{Signer, Speller, Spelling, Style};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RigName {
    #[default]
    BuiltIn,
    /// A file's hand, as `--rig` finds it, with the map of its names if it needs one.
    Hand(PathBuf, Option<PathBuf>),
    /// Every transform of a file.
    Scene(PathBuf),
}

/// The names of what an animation needs. Paths are from the working folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetNames {
    pub rig: RigName,
    /// A built-in alphabet's name, or a file.
    pub alphabet: PathBuf,
    pub hand: Hand,
    pub signer: u32,
}

/// What the command line puts in place of the names that a file gives.
#[derive(Clone, Debug, Default)]
pub struct AssetOverrides {
    pub rig: Option<(PathBuf, Option<PathBuf>)>,
    pub alphabet: Option<PathBuf>,
    pub hand: Option<Hand>,
    pub signer: Option<u32>,
}

impl Default for AssetNames {
    fn default() -> Self {
        Self { rig: RigName::BuiltIn, alphabet: "asl".into(), hand: Hand::Right, signer: 0 }
    }
}

impl AssetNames {
    pub fn with(self, other: &AssetOverrides) -> Self {
        let rig = match (other.rig.clone(), self.rig) {
            (None, own) => own,
            (Some((file, _)), RigName::Scene(_)) => RigName::Scene(file),
            (Some((file, map)), _) => RigName::Hand(file, map),
        };
        Self {
            rig,
            alphabet: other.alphabet.clone().unwrap_or(self.alphabet),
            hand: other.hand.unwrap_or(self.hand),
            signer: other.signer.unwrap_or(self.signer),
        }
    }
}

impl RigName {
    /// For messages.
    pub fn title(&self) -> String {
        match self {
            Self::BuiltIn => "the built-in hand".into(),
            Self::Hand(file, _) | Self::Scene(file) => file.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }
}

#[derive(Debug)]
pub struct Assets {
    pub names: AssetNames,
    pub figure: Arc<Figure>,
    /// Fitting an alphabet to a character takes a while, and a spider needs none.
    speller: OnceLock<Result<Speller>>,
}

/// A file may name another, and a pipe or a device would never end.
fn regular(file: &Path) -> Result<&Path> {
    match file.metadata() {
        Ok(found) if !found.is_file() => Err(Error::at(file.display(), "is not a regular file")),
        _ => Ok(file),
    }
}

impl Assets {
    pub fn load(names: AssetNames) -> Result<Self> {
        let figure = match &names.rig {
            RigName::BuiltIn => Figure::of_hand(Signer(names.signer).hand(Rig::built_in().into())),
            RigName::Hand(file, map) => Figure::of_hand(
                Rig::open_hand(regular(file)?, names.hand, map.as_deref().map(regular).transpose()?)?.into(),
            ),
            RigName::Scene(file) => Figure::of_scene(import::open(regular(file)?)?, &file.display().to_string())?,
        };
        Ok(Self { names, figure: figure.into(), speller: OnceLock::new() })
    }

    /// The hand that `speller` spells with, which `names` name.
    pub fn of_speller(names: AssetNames, speller: &Speller) -> Self {
        let figure = Figure::of_hand(Arc::clone(&speller.alphabet().rig)).into();
        Self { names, figure, speller: Ok(speller.clone()).into() }
    }

    /// The same figure, with another alphabet.
    pub fn with_alphabet(&self, alphabet: PathBuf) -> Self {
        let names = AssetNames { alphabet, ..self.names.clone() };
        Self { names, figure: Arc::clone(&self.figure), speller: OnceLock::new() }
    }

    /// What the rig's file held that the figure does without.
    pub fn warnings(&self) -> &[Fault] {
        match &self.figure.body {
            Body::Hand(rig) => rig.warnings(),
            Body::Scene(scene) => &scene.warnings,
        }
    }

    /// Fails if the figure has no hand.
    pub fn speller(&self) -> Result<&Speller> {
        let make = || {
            let rig = match &self.figure.body {
                Body::Hand(rig) => Arc::clone(rig.usual()),
                Body::Scene(scene) => Rig::within(scene, &self.names.rig.title(), self.names.hand)?.into(),
            };
            Ok(Speller::new(Alphabet::open(&self.names.alphabet, rig)?).for_signer(self.names.signer))
        };
        self.speller.get_or_init(make).as_ref().map_err(Error::clone)
    }

    pub fn spell(&self, words: &Words) -> Result<Spelling> {
        let Words { speed, manner, neutral, .. } = *words;
        let style = Style { speed, manner, neutral, signer: self.names.signer, ..Style::default() };
        let spelling = self.speller()?.spelling(&words.text, &style)?;
        let character = spelling.rig().character.as_ref().filter(|_| self.figure.scene().is_some());
        if spelling.hands.base.is_some() && character.is_none_or(|character| character.other.is_none()) {
            let advice = "Animate a scene that has two arms, or export the text itself";
            return Err(Error::new(format!("“{}” takes two hands, and this clip moves one. {advice}", words.text)));
        }
        Ok(spelling)
    }

    /// The frames that `words` take at their own speed.
    pub fn frames_of(&self, words: &Words, fps: f64) -> Result<u32> {
        Ok(((self.spell(words)?.track.duration * fps).round() as u32).clamp(1, *super::Strip::FRAMES.end()))
    }
}
