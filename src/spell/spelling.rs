//! The motion that spells a track of signs, which gives the signer's pose at any time.

use std::sync::Arc;

use glam::Vec3;

use super::drift::Drift;
use super::moves::Planned;
use super::schedule;
use super::signer::Signer;
use super::text::{self, Token};
use super::{SignTrack, Speller, Style};
use crate::diagnostic::{Error, Result, within};
use crate::motion::{Gesture, HandPose, SignerPose};
use crate::rig::{HandRole, Hands, Rig};
#[cfg(feature = "controller")]
use {super::text::Pause, crate::alphabet::SignId, crate::rig::Hand};

/// Metres that the hands rise by as they enter.
const RISE: f32 = 0.05;

/// Sampling is pure: a time always gives the same pose.
#[derive(Debug)]
pub struct Spelling {
    /// It has the signer's own hand.
    pub speller: Speller,
    pub style: Style,
    pub track: Arc<SignTrack>,
    /// The base hand takes part throughout if any sign needs it.
    pub hands: Hands<HandRole>,
    pub(super) planned: Planned,
    drift: Drift,
}

impl Speller {
    /// It is an error if the text holds nothing that the alphabet has.
    pub(crate) fn spelling(&self, text: &str, style: &Style) -> Result<Spelling> {
        let spelling = self.spell_any(text, style)?;
        if spelling.track.steps.is_empty() {
            let why = spelling.track.notice.as_deref().unwrap_or("the text has no letters or digits");
            return Err(Error::new(format!("nothing to spell: {why}")));
        }
        Ok(spelling)
    }

    /// Like [`Self::spelling`], but with nothing to spell the hand stays at neutral.
    pub(crate) fn spell_any(&self, text: &str, style: &Style) -> Result<Spelling> {
        within("the speed in letters a second", style.speed, Style::SPEEDS)?;
        let reading = text::read(text, self.table(), style.notation())?;
        let spelling = self.schedule(text, reading.tokens, reading.notice, style, true);
        let rig = spelling.rig();
        if spelling.hands.base.is_some() && rig.character.as_ref().is_some_and(|figure| !figure.can_show_two_hands()) {
            return Err(Error::at(&rig.source, "only one of this figure's hands was found, and this text takes two"));
        }
        Ok(spelling)
    }

    /// The `signs`, each on its own and in just that form, on a `signer`'s hand. With none, the hand stays at neutral.
    #[cfg(feature = "controller")]
    pub(crate) fn isolated(&self, signs: &[SignId], hand: Hand, signer: u32) -> Spelling {
        let tokens = signs.iter().enumerate().map(|(at, &sign)| Token {
            sign,
            pause: if at == 0 { Pause::None } else { Pause::Word },
            source: 0..0,
        });
        self.schedule("", tokens.collect(), None, &Style { hand, signer, speed: 1.0, ..Style::default() }, false)
    }

    pub(crate) fn spell_tokens(&self, tokens: Vec<Token>, style: &Style) -> Spelling {
        self.schedule("", tokens, None, style, true)
    }

    fn schedule(
        &self,
        text: &str,
        tokens: Vec<Token>,
        notice: Option<String>,
        style: &Style,
        has_habits: bool,
    ) -> Spelling {
        let hands = self.hands_for(tokens.iter().map(|token| Some(token.sign)));
        let (steps, duration) = schedule::schedule(tokens, self, style, has_habits, hands.base.is_some());
        let (table, text, ends_at_neutral) = (Arc::clone(self.table()), text.into(), style.neutral);
        let track = SignTrack { table, text, steps, duration, notice, ends_at_neutral, has_gaps: false };
        Spelling {
            speller: self.for_signer(style.signer),
            style: *style,
            drift: Drift::new(&track, style),
            track: track.into(),
            hands,
            planned: Planned::default(),
        }
    }
}

impl Spelling {
    /// The corners of all that slides and drift can add to the active hand's place in a `manner`, in metres.
    #[cfg(feature = "render")]
    pub fn furthest_shifts(table: &crate::alphabet::Table, manner: super::Manner) -> Vec<Vec3> {
        let slides = table.ids().any(|sign| table.slides(sign));
        let drifts = Drift::CORNERS.into_iter().filter(|_| manner != super::Manner::Careful && !table.has_two_hands);
        [Vec3::ZERO].into_iter().chain(slides.then_some(Vec3::NEG_X * schedule::MAX_SLIDE)).chain(drifts).collect()
    }

    pub fn rig(&self) -> &Rig {
        self.speller.rig()
    }

    /// Names its signs whose contacts or gaps a character cannot make.
    #[cfg(feature = "controller")]
    pub fn contact_notice(&self) -> Option<String> {
        self.speller.alphabet().contact_notice(self.track.steps.iter().map(|step| step.form))
    }

    pub(super) fn gesture(&self, index: usize, role: HandRole) -> &Gesture {
        self.speller.alphabet().gesture(self.track.id(index), role)
    }

    /// For how long after `seconds` the signer stays still.
    #[cfg(feature = "render")]
    pub fn still_for(&self, seconds: f64) -> f64 {
        let index = self.track.step_at(seconds);
        match self.track.steps.get(index) {
            Some(step) if seconds >= step.drawn && !self.drifts() => {
                (self.track.entry_span(index + 1)[0] - seconds).max(0.0)
            }
            _ => 0.0,
        }
    }

    /// Whether the pose at `seconds` is likely to come again: a hold, which another word may share, or a move between
    /// two signs that are soon spelled again.
    #[cfg(feature = "render")]
    pub fn may_recur(&self, seconds: f64) -> bool {
        const SOON: usize = 24;
        let (track, index) = (&self.track, self.track.step_at(seconds));
        let pair = |index: usize| (index.checked_sub(1).and_then(|before| track.id(before)), track.id(index));
        let is_repeated = || (index + 1..track.steps.len()).take(SOON).any(|later| pair(later) == pair(index));
        !self.drifts() && (self.still_for(seconds) > 0.0 || is_repeated())
    }

    /// Whether the arm moves even while a sign is held.
    pub fn drifts(&self) -> bool {
        !self.drift.is_none()
    }

    /// A time outside the track gives its nearer end.
    pub fn sample(&self, seconds: f64) -> SignerPose {
        let pose = self.drifted(self.sample_in_place(seconds), seconds, 1.0);
        match 1.0 - self.presence(seconds) {
            0.0 => pose,
            absence => pose.map(|hand| hand.clone().shifted(Vec3::NEG_Y * RISE * absence)),
        }
    }

    /// How far the signer has come into the picture, from 0 to 1.
    pub fn presence(&self, seconds: f64) -> f32 {
        let from_end = seconds.min(self.track.duration - seconds) / schedule::ENTRANCE;
        if self.style.entrance && self.style.neutral {
            crate::curve::smoothstep(0.0, 1.0, from_end as f32)
        } else {
            1.0
        }
    }

    /// `pose`, with the arms' drift at `seconds` added so many `times`.
    pub fn drifted(&self, pose: SignerPose, seconds: f64, times: f32) -> SignerPose {
        let drift = self.drift.at(seconds) * times;
        Hands {
            active: pose.active.shifted(drift),
            base: pose.base.map(|base| base.shifted(HandRole::Base.point(drift))),
        }
    }

    fn sample_in_place(&self, seconds: f64) -> SignerPose {
        let seconds = seconds.max(0.0);
        let index = self.track.step_at(seconds);
        let [start, formed] = self.track.entry_span(index);
        if seconds < formed {
            return self.entry(index).at(self.rig(), ((seconds - start) / (formed - start)) as f32);
        }
        let drawing = self.track.steps.get(index).map_or(0.0, |step| step.drawn - formed);
        self.held(index, if drawing > 0.0 { ((seconds - formed) / drawing) as f32 } else { 0.0 })
    }

    /// What stands in for a move where the moves are left out, so that the hand cuts from hold to hold. A double keeps
    /// its move, without which it could not be counted. The arm does not drift.
    #[cfg(feature = "controller")]
    pub fn cut(&self, seconds: f64) -> Option<SignerPose> {
        let (track, index) = (&self.track, self.track.step_at(seconds));
        let is_cut =
            seconds < track.entry_span(index)[1] && track.steps.get(index).is_none_or(|step| step.repeat.is_none());
        let shown = track.lit_at(seconds).unwrap_or(track.steps.len());
        let cut = is_cut.then(|| self.held(shown, if shown == index { 0.0 } else { 1.0 }));
        cut.or_else(|| self.drifts().then(|| self.sample_in_place(seconds)))
    }

    /// A step's pose after the share `drawn` of its own movement.
    pub fn held(&self, index: usize, drawn: f32) -> SignerPose {
        self.hands.map(|&role| self.held_by(role, index, drawn))
    }

    pub(super) fn held_by(&self, role: HandRole, index: usize, drawn: f32) -> HandPose {
        let (steps, gesture) = (&self.track.steps, self.gesture(index, role));
        let Some(step) = steps.get(index) else { return self.placed(gesture.first().clone(), role, index) };
        let pose = if self.style.plain || gesture.moves() || role == HandRole::Base || self.is_two_handed(index) {
            gesture.at(drawn, self.has_running_start(index))
        } else {
            let before = (index > 0 && !step.token.starts_word()).then(|| self.gesture(index - 1, role).last());
            let next = steps.get(index + 1).filter(|next| !next.token.starts_word());
            let neighbours = [before, next.map(|_| self.gesture(index + 1, role).first())];
            self.speller.coarticulation().pose(self.speller.alphabet(), step.form, neighbours, &self.style)
        };
        self.placed(pose, role, index)
    }

    /// The pose that stands for a step in a chart.
    #[cfg(feature = "controller")]
    pub fn portrait(&self, index: usize) -> SignerPose {
        let pose = self.hands.map(|&role| {
            let gesture = self.gesture(index, role);
            self.placed(gesture.keys.get(self.track.sign(index).still).unwrap_or(gesture.last()).clone(), role, index)
        });
        self.without_idle_hand(pose, index)
    }

    /// A step's `pose`, with only the hands that make its sign, and no upper arms.
    #[cfg(feature = "controller")]
    pub fn without_idle_hand(&self, mut pose: SignerPose, index: usize) -> SignerPose {
        pose.base.take_if(|_| self.track.sign(index).base.is_none());
        for hand in [&mut pose.active].into_iter().chain(&mut pose.base) {
            hand.stance.take_if(|_| !self.is_two_handed(index));
            hand.stance.iter_mut().for_each(|stance| stance.shows_arms = false);
        }
        pose
    }

    /// Whether a step's sign takes two hands, or is of an alphabet that does.
    pub fn is_two_handed(&self, index: usize) -> bool {
        self.track.table.has_two_hands || self.track.sign(index).base.is_some()
    }

    /// Where the signer holds it. Only the active hand slides.
    fn placed(&self, pose: HandPose, role: HandRole, index: usize) -> HandPose {
        let slid = self.track.steps.get(index).filter(|_| role == HandRole::Active).map_or(0.0, |step| step.slid);
        let signer = Signer(self.style.signer);
        // Two hands move as one, so that they still meet.
        let held = if self.is_two_handed(index) {
            pose.shifted(role.point(signer.place()))
        } else {
            signer.holding(pose, self.rig())
        };
        HandPose { stance: self.hands.base.and(self.speller.stance()), ..held.shifted(Vec3::NEG_X * slid) }
    }

    pub(super) fn has_running_start(&self, index: usize) -> bool {
        !self.style.plain && self.track.sign(index).base.is_none() && (index > 0 || self.style.neutral)
    }
}
