//! Two places, on one hand or on each, that a sign brings together.

use crate::motion::HandPose;
use crate::rig::{Capsule, Digit, Part, Rig};

/// A place that a table can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Part(Part),
    /// The ball at the end of a digit.
    Tip(Digit),
    /// Anywhere on a digit.
    Digit(Digit),
}

impl Site {
    pub fn all() -> impl Iterator<Item = Self> {
        let on = |digit| {
            (0..3).map(move |bone| Self::Part(Part::Bone(digit, bone))).chain([Self::Tip(digit), Self::Digit(digit)])
        };
        Digit::ALL.into_iter().flat_map(on).chain([Self::Part(Part::Palm)])
    }

    pub fn name(self) -> String {
        match self {
            Self::Part(part) => part.name(),
            Self::Tip(digit) => format!("{}_tip", digit.name()),
            Self::Digit(digit) => digit.name().into(),
        }
    }

    pub fn digit(self) -> Option<Digit> {
        match self {
            Self::Part(part) => part.digit(),
            Self::Tip(digit) | Self::Digit(digit) => Some(digit),
        }
    }

    /// The joints that carry it. The palm's flesh is shared among too many.
    fn joints(self, rig: &Rig) -> Option<Vec<usize>> {
        let (digit, bones) = match self {
            Self::Part(Part::Bone(digit, bone @ ..2)) => (digit, bone..bone + 1),
            Self::Part(Part::Bone(digit, _)) | Self::Tip(digit) => (digit, 2..4),
            Self::Digit(digit) => (digit, 1..4),
            Self::Part(_) => return None,
        };
        Some(digit.chain()[bones].iter().map(|&role| rig.joint(role)).collect())
    }

    /// Its own among a rig's `placed` capsules.
    fn capsules<'a>(self, rig: &'a Rig, placed: &'a [Capsule]) -> impl Iterator<Item = Capsule> + 'a {
        rig.solids.iter().zip(placed).filter_map(move |(solid, capsule)| match (self, solid.part) {
            (Self::Part(wanted), part) if wanted == part => Some(*capsule),
            (Self::Tip(wanted), Part::Bone(digit, 2)) if wanted == digit && solid.is_bone => Some(capsule.tip()),
            // First bones are always near the palm and each other, which would make any contact true.
            (Self::Digit(wanted), Part::Bone(digit, 1..)) if wanted == digit => Some(*capsule),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact(pub [Site; 2]);

impl Contact {
    /// The widest gap that still looks like touching, in metres.
    pub const MAX_GAP: f32 = 0.002;

    /// Metres between the two sites, among a rig's `placed` capsules.
    pub fn gap(&self, rig: &Rig, placed: &[Capsule]) -> f32 {
        self.gap_between(rig, [placed; 2])
    }

    /// The same, where each site is on a hand of its own.
    pub fn gap_between(&self, rig: &Rig, hands: [&[Capsule]; 2]) -> f32 {
        let [ours, theirs] = self.0;
        let gaps =
            ours.capsules(rig, hands[0]).flat_map(|a| theirs.capsules(rig, hands[1]).map(move |b| a.approach(&b).gap));
        gaps.fold(f32::MAX, f32::min)
    }

    /// Metres between the two sites on a character's own mesh, if it has one.
    pub fn gap_of_flesh(&self, rig: &Rig, pose: &HandPose) -> Option<f32> {
        rig.character.as_ref()?.gap(rig, pose.frames(rig), [&self.0[0].joints(rig)?, &self.0[1].joints(rig)?])
    }

    pub fn involves(&self, digit: Digit) -> bool {
        self.0.iter().any(|site| site.digit() == Some(digit))
    }
}
