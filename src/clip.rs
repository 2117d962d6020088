//! What the library gives, and every exporter takes: a motion, and a track of the signs that are spelled in it.

use std::sync::Arc;

#[cfg(feature = "app")]
use crate::animation::Sampler;
use crate::diagnostic::Result;
use crate::motion::SignerPose;
use crate::rig::{HandRole, Hands, Rig};
use crate::spell::{SignTrack, Speller, Spelling, Style};

/// A text as the hand spells it. Sampling is pure: a time always gives the same pose.
#[derive(Debug)]
pub struct Clip {
    pub(crate) speller: Speller,
    pub(crate) style: Style,
    pub(crate) track: Arc<SignTrack>,
    pub(crate) motion: Motion,
}

#[derive(Debug)]
pub(crate) enum Motion {
    /// Planned from the track.
    Spelled(Arc<Spelling>),
    /// An animator's. The track only says what is spelled when.
    #[cfg(feature = "app")]
    Keyed(Arc<Sampler>),
}

/// One sign of a clip. Times are seconds from the clip's start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedSign<'a> {
    /// The sign's label, in capitals.
    pub label: &'a str,
    /// When the move into it begins.
    pub start: f64,
    /// From when to when it is fully formed. For a moving sign this covers its path.
    pub hold: [f64; 2],
}

impl Speller {
    /// Spells `text`. It is an error if the text holds nothing that the alphabet has.
    pub fn spell(&self, text: &str, style: &Style) -> Result<Clip> {
        self.spelling(text, style).map(Clip::spelled)
    }
}

impl Clip {
    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.track.duration
    }

    /// What in the text was changed or skipped, if anything.
    pub fn notice(&self) -> Option<&str> {
        self.track.notice.as_deref()
    }

    /// Its signs in order, without the pauses.
    pub fn signs(&self) -> impl ExactSizeIterator<Item = TimedSign<'_>> {
        self.track.steps.iter().map(|step| TimedSign {
            label: &self.track.table[step.token.sign].label,
            start: step.start,
            hold: step.hold,
        })
    }

    /// The hand's 21 landmarks at `seconds`, in MediaPipe's order. They are in metres, with x to the
    /// front viewer's right, y up and z toward that viewer.
    pub fn landmarks(&self, seconds: f64) -> [[f32; 3]; 21] {
        self.landmarks_of(HandRole::Active, seconds)
    }

    /// The same of the base hand, if the clip takes two hands. [`Self::landmarks`] is then the active hand's.
    pub fn other_landmarks(&self, seconds: f64) -> Option<[[f32; 3]; 21]> {
        self.hands().base.map(|role| self.landmarks_of(role, seconds))
    }

    /// Zeros for a hand that takes no part.
    pub(crate) fn landmarks_of(&self, role: HandRole, seconds: f64) -> [[f32; 3]; 21] {
        let points = self.sample(seconds).get(role).map(|pose| pose.landmarks(self.rig()));
        points.unwrap_or_default().map(|point| role.side(self.style.hand).point(point).into())
    }

    pub(crate) fn spelled(spelling: impl Into<Arc<Spelling>>) -> Self {
        let spelling = spelling.into();
        let (speller, track) = (spelling.speller.clone(), Arc::clone(&spelling.track));
        Self { speller, style: spelling.style, track, motion: Motion::Spelled(spelling) }
    }

    pub(crate) fn rig(&self) -> &Rig {
        self.speller.rig()
    }

    /// Its motion, unless that is an animator's.
    pub(crate) fn spelling(&self) -> Option<&Spelling> {
        match &self.motion {
            Motion::Spelled(spelling) => Some(spelling),
            #[cfg(feature = "app")]
            Motion::Keyed(_) => None,
        }
    }

    pub(crate) fn hands(&self) -> Hands<HandRole> {
        self.spelling().map_or(Hands::roles(false), |spelling| spelling.hands)
    }

    /// A time outside the clip gives its nearer end.
    pub(crate) fn sample(&self, seconds: f64) -> SignerPose {
        match &self.motion {
            Motion::Spelled(spelling) => spelling.sample(seconds),
            #[cfg(feature = "app")]
            Motion::Keyed(sampler) => Hands::one(crate::motion::HandPose::of(&sampler.pose(seconds.max(0.0)))),
        }
    }

    /// For how long after `seconds` nothing moves.
    #[cfg(feature = "render")]
    pub(crate) fn still_for(&self, seconds: f64) -> f64 {
        match &self.motion {
            Motion::Spelled(spelling) => spelling.still_for(seconds),
            #[cfg(feature = "app")]
            Motion::Keyed(sampler) => sampler.still_for(seconds),
        }
    }

    /// Its signs, or the names of an animator's clips.
    pub(crate) fn name(&self) -> String {
        match &self.motion {
            Motion::Spelled(_) => self.track.spelled(),
            #[cfg(feature = "app")]
            Motion::Keyed(sampler) => sampler.name(),
        }
    }

    /// The moves sampled so far for which the planner found no clear route.
    pub(crate) fn route_notices(&self) -> Vec<String> {
        match &self.motion {
            Motion::Spelled(spelling) => spelling.route_notice().into_iter().collect(),
            #[cfg(feature = "app")]
            Motion::Keyed(sampler) => sampler.route_notices(),
        }
    }
}

#[cfg(feature = "app")]
impl Clip {
    pub(crate) fn keyed(sampler: &Arc<Sampler>) -> Result<Self> {
        let is_silent = sampler.figure().rig().is_none() && sampler.tracks().next().is_none();
        let speller =
            if is_silent { Speller::new(crate::alphabet::Alphabet::asl()) } else { sampler.assets.speller()?.clone() };
        let style = Style { hand: sampler.assets.names.hand, ..Style::default() };
        let duration = sampler.last_frame() / sampler.animation.fps;
        let track = SignTrack::joined(Arc::clone(speller.table()), sampler.tracks(), duration).into();
        Ok(Self { speller, style, track, motion: Motion::Keyed(Arc::clone(sampler)) })
    }

    /// Its motion, if that moves a scene and not the hand.
    pub(crate) fn scenery(&self) -> Option<&Sampler> {
        let Motion::Keyed(sampler) = &self.motion else { return None };
        sampler.figure().scene().map(|_| &**sampler)
    }
}
