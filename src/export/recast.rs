//! Spells a clip again on another hand, where a 3D file needs that.

use std::sync::Arc;

use super::Format;
use crate::clip::Clip;
#[cfg(feature = "app")]
use crate::diagnostic::Error;
use crate::diagnostic::Result;
use crate::rig::{Hand, Rig};
use crate::spell::Speller;

/// It keeps the last speller that it made, with what that was made for, since a list's clips all need the same.
#[derive(Default)]
pub struct Recast(Option<(Speller, Hand, bool, Option<Speller>)>);

impl Recast {
    /// `None` if the clip suits the format as it is. A figure's other hand spells where its first would have to be
    /// mirrored, and a VRM animation is made on an avatar.
    pub fn clip(&mut self, clip: &Clip, format: Format) -> Result<Option<Clip>> {
        let (speller, hand, is_vrma) = (clip.speller.for_signer(0), clip.style.hand, format == Format::Vrma);
        #[cfg(feature = "app")]
        if is_vrma && clip.scenery().is_some() {
            return Err(Error::new("a .vrma file holds spelling or a clip of the hand; export a scene's clip as .glb"));
        }
        if !format.is_skeletal() || (!is_vrma && clip.spelling().is_none()) {
            return Ok(None);
        }
        let is_known = |(known, for_hand, for_vrma, _): &(Speller, Hand, bool, _)| {
            std::ptr::eq(known.alphabet(), speller.alphabet()) && (*for_hand, *for_vrma) == (hand, is_vrma)
        };
        if !self.0.as_ref().is_some_and(is_known) {
            let other = other_rig(speller.rig(), hand, is_vrma)?.map(|rig| speller.alphabet().on(Arc::new(rig)));
            self.0 = Some((speller, hand, is_vrma, other.transpose()?.map(Speller::new)));
        }
        self.0.as_ref().and_then(|(.., other)| other.as_ref()).map(|other| clip.with(other)).transpose()
    }
}

fn other_rig(rig: &Rig, hand: Hand, is_vrma: bool) -> Result<Option<Rig>> {
    let character = rig.character.as_ref().filter(|character| !is_vrma || character.is_avatar());
    if character.map_or(!is_vrma, |character| character.side == hand) {
        return Ok(None);
    }
    let other = character.and_then(|character| Rig::within(&character.scene, &rig.source, hand).ok());
    match other.filter(|other| other.character.as_ref().is_some_and(|character| character.side == hand)) {
        None if is_vrma => Rig::avatar(hand).map(Some),
        other => Ok(other),
    }
}

impl Clip {
    fn with(&self, speller: &Speller) -> Result<Self> {
        #[cfg(feature = "app")]
        if let crate::clip::Motion::Keyed(sampler) = &self.motion {
            let names = |rig: &Rig| rig.joints.iter().map(|joint| joint.role).collect::<Vec<_>>();
            let (motion, track) = (crate::clip::Motion::Keyed(Arc::clone(sampler)), Arc::clone(&self.track));
            return (names(self.rig()) == names(speller.rig()))
                .then(|| Self { speller: speller.clone(), style: self.style, track, motion })
                .ok_or_else(|| Error::at(&self.rig().source, "has other joints than an avatar's hand"));
        }
        speller.spell(&self.track.text, &self.style)
    }
}
