//! A round as it is played out: asking, replaying, revealing and going on.

use super::{Attempt, DrillKind, History, Marking, Round};
use crate::motion::HandPose;
use crate::spell::{Clip, Player, Speller, Style};

/// Seconds to look up from the keyboard before a word begins.
const GET_READY: f64 = 0.7;
const SLOWER: f32 = 0.6;

/// Who spells, and who answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum DrillMode {
    /// The hand spells, and the learner types the word
    #[default]
    Read,
    /// The word is shown, and the learner signs it and then compares
    Sign,
    /// The hand spells for a class, and a key reveals the word
    Quiz,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// A quiz waits for the class.
    Ready,
    Asking,
    /// The word is on show, with the answer's marks if one was typed.
    Revealed(Option<Marking>),
    Finished,
}

/// The hand that spells a sitting's words.
pub struct Signer<'a> {
    pub speller: &'a Speller,
    /// The round sets the speed and the numbers.
    pub style: Style,
    pub player: &'a mut Player,
}

/// `now` is seconds on any one clock.
pub struct Sitting {
    pub round: Round,
    way: DrillMode,
    phase: Phase,
    replays: u32,
    starts_at: Option<f64>,
}

impl Sitting {
    pub fn begin(round: Round, way: DrillMode, signer: &mut Signer, now: f64) -> Self {
        let mut sitting = Self { round, way, phase: Phase::Asking, replays: 0, starts_at: None };
        sitting.ask(signer, now);
        if way == DrillMode::Quiz {
            (sitting.phase, sitting.starts_at) = (Phase::Ready, None);
        }
        sitting
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The current word's number, from 1.
    pub fn number(&self) -> usize {
        (self.round.done.len() + 1).min(self.round.plan.count)
    }

    /// How many words have been read, with the one on show.
    pub fn score(&self) -> usize {
        self.round.words_read() + usize::from(matches!(&self.phase, Phase::Revealed(Some(marks)) if marks.is_right()))
    }

    /// Begins the word once it is due. Returns the seconds until then, if it is still to come.
    pub fn tick(&mut self, signer: &mut Signer, now: f64) -> Option<f64> {
        if self.starts_at.is_some_and(|at| now >= at) {
            self.play(signer, self.round.plan.speed);
        }
        self.starts_at.map(|at| at - now)
    }

    /// What to draw.
    pub fn pose(&self, player: &Player) -> HandPose {
        let cuts = self.round.plan.drill == DrillKind::Holds && self.phase == Phase::Asking;
        cuts.then(|| holds_only(player.clip(), player.time())).flatten().unwrap_or_else(|| player.pose())
    }

    pub fn replay(&mut self, signer: &mut Signer, slower: bool) {
        if matches!(self.phase, Phase::Revealed(_)) || (self.phase == Phase::Asking && self.way != DrillMode::Sign) {
            self.replays += u32::from(self.starts_at.is_none());
            self.play(signer, self.round.plan.speed * if slower { SLOWER } else { 1.0 });
        }
    }

    /// Shows the word that is being asked. Returns what to record, if it was to be typed. `time` is in Unix seconds.
    pub fn reveal(&mut self, answer: &str, signer: &mut Signer, time: u64) -> Option<Attempt> {
        if self.phase != Phase::Asking {
            return None;
        }
        let (speed, alphabet) = (self.round.plan.speed, signer.speller.alphabet());
        let (marking, attempt) =
            (self.way == DrillMode::Read).then(|| self.round.answer(answer, self.replays, alphabet, time)).unzip();
        // A word that was read needs no second showing, unless it was answered before it began.
        if !marking.as_ref().is_some_and(Marking::is_right) || self.starts_at.is_some() {
            self.play(signer, speed);
        }
        self.phase = Phase::Revealed(marking);
        attempt
    }

    /// Starts a quiz, or goes on from a revealed word.
    pub fn go_on(&mut self, signer: &mut Signer, history: &History, now: f64) {
        let has_more = match &self.phase {
            Phase::Ready => true,
            Phase::Revealed(marking) => {
                self.round.next(marking.as_ref().is_none_or(Marking::is_right), signer.speller.alphabet(), history)
            }
            Phase::Asking | Phase::Finished => return,
        };
        self.ask(signer, now);
        if !has_more {
            (self.phase, self.starts_at) = (Phase::Finished, None);
        }
    }

    fn ask(&mut self, signer: &mut Signer, now: f64) {
        (self.phase, self.replays) = (Phase::Asking, 0);
        self.starts_at = (self.way != DrillMode::Sign).then_some(now + GET_READY);
        signer.player.begin(signer.speller.gallery(&[], signer.style.hand), false);
    }

    fn play(&mut self, signer: &mut Signer, speed: f32) {
        let style = Style { speed: speed.max(*Style::SPEEDS.start()), numbers: self.round.numbers(), ..signer.style };
        if let Ok(clip) = signer.speller.spell(&self.round.current.text, &style) {
            signer.player.begin(clip, false);
        }
        self.starts_at = None;
    }
}

/// Cuts from hold to hold. A double keeps its move, without which it could not be counted.
pub fn holds_only(clip: &Clip, seconds: f64) -> Option<HandPose> {
    let index = clip.step_at(seconds);
    let is_cut = seconds < clip.entry_span(index)[1] && clip.steps.get(index).is_none_or(|step| step.repeat.is_none());
    let shown = clip.lit_at(seconds).unwrap_or(clip.steps.len());
    is_cut.then(|| clip.held(shown, if shown == index { 0.0 } else { 1.0 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_only_shows_nothing_between_signs() {
        let clip = crate::Speller::new(crate::Alphabet::asl()).spell("ab", &Style::default()).unwrap();
        let mut poses: Vec<HandPose> = (0..200)
            .map(|step| f64::from(step) / 100.0)
            .map(|time| holds_only(&clip, time).unwrap_or_else(|| clip.sample(time)))
            .collect();
        poses.dedup();
        assert_eq!(poses, [2, 0, 1, 2].map(|step| clip.held(step, 0.0)));
    }
}
