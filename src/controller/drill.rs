//! A round as it is played out: asking, replaying, revealing and going on. It says what is to be spelled, and has no
//! motion of its own.

use serde::{Deserialize, Serialize};

use crate::alphabet::{AlphabetId, Table};
use crate::lesson::{Attempt, History, Mark, Marking, Records, Round, SavedRound};
use crate::spell::Numbers;

/// Seconds to look up from the keyboard before a word begins.
const GET_READY: f64 = 0.7;
const SLOWER: f32 = 0.6;

/// Who spells, and who answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum DrillMode {
    /// The hand spells, and the learner types the word
    #[default]
    Read,
    /// The word is shown, and the learner signs it and then compares
    Sign,
    /// The hand spells for a class, and a key reveals the word
    Quiz,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// A quiz waits for the class.
    Ready,
    Asking,
    Revealed,
    Finished,
}

/// When the word is to be spelled, if that is still to come.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// The wait begins with the next frame.
    Soon,
    At(f64),
}

pub struct Drill {
    pub(super) round: Round,
    /// Whose answers these are, as [`Records::name`] gives it.
    pub(super) owner: String,
    mode: DrillMode,
    phase: Phase,
    answer: String,
    /// The marks of the answer that is on show, and the one whose signs are pictured.
    marking: Option<(Marking, usize)>,
    replays: u32,
    /// The speed that the word was first spelled at, which the slider may since have left.
    first_speed: Option<f32>,
    start: Option<Start>,
}

/// A reading drill that is put by, to go on later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedDrill {
    pub(super) owner: String,
    pub(super) alphabet: AlphabetId,
    pub(super) phase: Phase,
    answer: String,
    replays: u32,
    /// If the word has been spelled.
    first_speed: Option<f32>,
    round: SavedRound,
}

impl SavedDrill {
    /// A word that was being asked is spelled again, which counts as a replay.
    pub(super) fn resumed(&self, table: &Table) -> Option<Drill> {
        let mut drill = Drill::new(self.round.resumed(table)?, DrillMode::Read, &self.owner);
        drill.type_answer(&self.answer);
        drill.replays = self.replays.saturating_add(self.first_speed.is_some().into());
        match self.phase {
            Phase::Revealed => drill.show(Some(drill.round.mark(&drill.answer, table))),
            Phase::Finished => (drill.phase, drill.start) = (Phase::Finished, None),
            Phase::Ready | Phase::Asking => {}
        }
        Some(drill)
    }
}

impl Drill {
    pub const LONGEST_ANSWER: usize = 200;

    pub(super) fn new(round: Round, mode: DrillMode, owner: &str) -> Self {
        let mut drill = Self {
            round,
            owner: owner.into(),
            mode,
            phase: Phase::Ready,
            answer: String::new(),
            marking: None,
            replays: 0,
            first_speed: None,
            start: None,
        };
        if mode != DrillMode::Quiz {
            drill.ask();
        }
        drill
    }

    pub(super) fn saved(&self, alphabet: &AlphabetId) -> SavedDrill {
        let Self { phase, replays, first_speed, .. } = *self;
        let (owner, answer) = (self.owner.clone(), self.answer.clone());
        SavedDrill { owner, alphabet: alphabet.clone(), phase, answer, replays, first_speed, round: self.round.saved() }
    }

    /// Whose it is. Empty if they gave no name.
    pub fn owner(&self) -> &str {
        Records::shown(&self.owner)
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The current word's number, from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        ((self.round.done.len() + 1).min(self.round.options.count), self.round.options.count)
    }

    /// How many words have been read, with the one on show. Only typed answers are scored.
    pub fn score(&self) -> Option<usize> {
        let is_right = self.marking().is_some_and(Marking::is_right);
        (self.mode == DrillMode::Read).then(|| self.round.words_read() + usize::from(is_right))
    }

    /// What the learner is told to expect.
    pub fn prompt(&self) -> &'static str {
        self.round.prompt()
    }

    /// The current word, once it may be seen.
    pub fn word(&self) -> Option<&str> {
        let is_shown = self.phase == Phase::Revealed || (self.phase == Phase::Asking && self.mode == DrillMode::Sign);
        is_shown.then_some(&self.round.current.text)
    }

    /// Each word of a finished round, and whether it was read.
    pub fn summary(&self) -> impl Iterator<Item = (&str, bool)> {
        self.round
            .done
            .iter()
            .filter(|_| self.phase == Phase::Finished)
            .map(|(entry, read)| (entry.text.as_str(), *read))
    }

    pub fn answer(&self) -> &str {
        &self.answer
    }

    pub fn marking(&self) -> Option<&Marking> {
        self.marking.as_ref().map(|(marking, _)| marking)
    }

    /// The mark of a wrong answer whose signs are pictured, with its place among the marks.
    pub fn chosen_mark(&self) -> Option<(usize, Mark)> {
        let (marking, chosen) = self.marking.as_ref().filter(|(marking, _)| !marking.is_right())?;
        Some((*chosen, *marking.0.get(*chosen)?))
    }

    /// Whether an answer is wanted now. It can then be given up too.
    pub fn takes_typing(&self) -> bool {
        self.mode == DrillMode::Read && self.phase == Phase::Asking
    }

    pub fn can_replay(&self) -> bool {
        self.phase == Phase::Revealed || (self.phase == Phase::Asking && self.mode != DrillMode::Sign)
    }

    /// What proceeding does now, as a button says it.
    pub fn next_step(&self) -> &'static str {
        match (self.phase, self.mode) {
            (Phase::Ready, _) => "Start",
            (Phase::Asking, DrillMode::Read) => "Check",
            (Phase::Asking, DrillMode::Sign) => "Compare",
            (Phase::Asking, DrillMode::Quiz) => "Reveal",
            (Phase::Revealed, _) => "Next",
            (Phase::Finished, _) => "Another round",
        }
    }

    pub(super) fn type_answer(&mut self, answer: &str) {
        if self.takes_typing() {
            self.answer = answer.chars().take(Self::LONGEST_ANSWER).collect();
        }
    }

    /// A word whose signs change while it is asked is spelled afresh, so that no answer is marked against signs that
    /// were never shown.
    pub(super) fn set_numbers(&mut self, numbers: Numbers, table: &Table) {
        let shown = self.round.current.signs.clone();
        self.round.set_numbers(numbers, table);
        if self.takes_typing() && self.round.current.signs != shown {
            (self.start, self.replays, self.first_speed) = (Some(Start::Soon), 0, None);
        }
    }

    pub(super) fn choose_mark(&mut self, mark: usize) {
        self.marking.iter_mut().filter(|(marking, _)| mark < marking.0.len()).for_each(|(_, chosen)| *chosen = mark);
    }

    /// Goes to the next mistake, or the one before.
    pub(super) fn step_mistake(&mut self, forward: bool) {
        let Some((Marking(marks), chosen)) = &mut self.marking else { return };
        let mut others =
            (1..marks.len()).map(|step| (*chosen + if forward { step } else { marks.len() - step }) % marks.len());
        *chosen = others.find(|&index| !marks[index].is_right()).unwrap_or(*chosen);
    }

    /// The seconds until the word is due, if it is still to come. Zero, once, when it is due.
    pub(super) fn tick(&mut self, now: f64) -> Option<f64> {
        let at = if let Start::At(at) = self.start? { at } else { now + GET_READY };
        self.start = (now < at).then_some(Start::At(at));
        self.first_speed = (now >= at).then_some(self.round.options.speed);
        Some((at - now).max(0.0))
    }

    /// The speed to spell the word again at, if it may be.
    pub(super) fn replay(&mut self, slower: bool) -> Option<f32> {
        self.can_replay().then(|| {
            self.replays += u32::from(self.start.take().is_none());
            self.first_speed.get_or_insert(self.round.options.speed);
            self.round.options.speed * if slower { SLOWER } else { 1.0 }
        })
    }

    /// Shows the word that is being asked. Returns what to record, if it was to be typed, and whether to spell the
    /// word again. `time` is in Unix seconds.
    pub(super) fn reveal(&mut self, table: &Table, time: u64) -> (Option<Attempt>, bool) {
        let speed = self.first_speed.unwrap_or(self.round.options.speed);
        let answered =
            (self.mode == DrillMode::Read).then(|| self.round.answer(&self.answer, self.replays, speed, table, time));
        let (marking, attempt) = answered.unzip();
        // A word that was read needs no second showing, unless it was answered before it began.
        let again = self.start.is_some() || !marking.as_ref().is_some_and(Marking::is_right);
        self.show(marking);
        (attempt, again)
    }

    fn show(&mut self, marking: Option<Marking>) {
        let first_mistake = marking.iter().flat_map(|marking| &marking.0).position(|mark| !mark.is_right());
        self.marking = marking.map(|marking| (marking, first_mistake.unwrap_or(0)));
        (self.phase, self.start) = (Phase::Revealed, None);
    }

    /// Starts a quiz, or goes on from a revealed word.
    pub(super) fn go_on(&mut self, table: &Table, history: &History) {
        let was_read = self.marking().is_none_or(Marking::is_right);
        let has_more = self.phase == Phase::Ready || self.round.next(was_read, table, history);
        self.ask();
        if !has_more {
            (self.phase, self.start) = (Phase::Finished, None);
        }
    }

    fn ask(&mut self) {
        (self.phase, self.replays, self.marking, self.answer) = (Phase::Asking, 0, None, String::new());
        (self.start, self.first_speed) = ((self.mode != DrillMode::Sign).then_some(Start::Soon), None);
    }
}
