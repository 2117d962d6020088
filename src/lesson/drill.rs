//! Chooses the words of a round, and its speed.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Attempt, Entry, History, Mark, Marking, vocabulary};
use crate::alphabet::Alphabet;
use crate::diagnostic::{Error, Result};
use crate::spell::Numbers;

/// An adapting speed stays within what people sign at.
const ADAPTED_SPEEDS: RangeInclusive<f32> = 0.5..=8.0;
/// Steps that settle where about two words in three are read at first sight.
const FASTER: f32 = 1.08;
const SLOWER: f32 = 0.85;
/// How much likelier a word becomes for each time that one of its letters was lately misread.
const WEIGHT_OF_A_MISS: f64 = 3.0;
const MOST_MISSES: usize = 4;

/// What a reading drill asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum DrillKind {
    /// Everyday words
    #[default]
    Words,
    /// People's names
    Names,
    /// Countries, cities and rivers
    Places,
    /// Strings of digits
    Digits,
    /// Words that one look-alike letter would turn into another
    Pairs,
    /// Everyday words with the moves between letters left out
    Holds,
}

/// How a round is made up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrillOptions {
    pub drill: DrillKind,
    pub count: usize,
    /// The most signs in a word.
    pub longest: usize,
    /// Letters a second.
    pub speed: f32,
    pub adapts: bool,
    /// Gives everyone the same words at the same speed, whatever their history.
    pub seed: Option<u64>,
}

impl DrillOptions {
    pub const COUNTS: RangeInclusive<usize> = 1..=200;
    pub const LENGTHS: RangeInclusive<usize> = 2..=60;

    /// A seed fixes the speed, whatever `adapts` says.
    pub fn speed_adapts(&self) -> bool {
        self.adapts && self.seed.is_none()
    }
}

impl Default for DrillOptions {
    fn default() -> Self {
        Self { drill: DrillKind::Words, count: 10, longest: 6, speed: 1.5, adapts: true, seed: None }
    }
}

pub struct Round {
    /// Its `count` is what the words allow, and its `speed` is the present one.
    pub plan: DrillOptions,
    /// Whether the words are the user's own, so that nothing says whether letters or digits are asked.
    pub has_own_words: bool,
    pub current: Entry,
    /// The words before the current one, and whether each was read.
    pub done: Vec<(Entry, bool)>,
    numbers: Numbers,
    unasked: Vec<Entry>,
    random: fastrand::Rng,
}

impl Round {
    /// `own` words stand in for the drill's, at any length. `chance` seeds a plan that has no seed.
    pub fn new(
        plan: DrillOptions,
        own: Option<&[Entry]>,
        alphabet: &Alphabet,
        numbers: Numbers,
        history: &History,
        chance: u64,
    ) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(plan.seed.unwrap_or(chance));
        let mut unasked = own.map_or_else(|| candidates(&plan, alphabet, &mut random), <[Entry]>::to_vec);
        if unasked.is_empty() {
            return Err(Error::new(format!(
                "this drill has nothing of up to {} signs that {} can spell",
                plan.longest, alphabet.source
            )));
        }
        let plan = DrillOptions { count: plan.count.min(unasked.len()), ..plan };
        let current = draw(&mut unasked, &plan, alphabet, history, &mut random);
        let numbers = if own.is_some() { numbers } else { Numbers::Digits };
        Ok(Self { plan, has_own_words: own.is_some(), current, done: Vec::new(), numbers, unasked, random })
    }

    pub fn numbers(&self) -> Numbers {
        self.numbers
    }

    /// How many of the words before the current one were read.
    pub fn words_read(&self) -> usize {
        self.done.iter().filter(|(_, read)| *read).count()
    }

    /// What the learner is told to expect.
    pub fn prompt(&self) -> &'static str {
        match self.plan.drill {
            _ if self.has_own_words => "From the list",
            DrillKind::Words | DrillKind::Holds => "A word, in letters",
            DrillKind::Names => "A name, in letters",
            DrillKind::Places => "A place, in letters",
            DrillKind::Digits => "A string of digits",
            DrillKind::Pairs => "Letters, with a look-alike among them",
        }
    }

    /// Marks an answer to the current word, and adapts the speed. `time` is in Unix seconds.
    pub fn answer(&mut self, answer: &str, replays: u32, alphabet: &Alphabet, time: u64) -> (Marking, Attempt) {
        let marking = Marking::new(&self.current.signs, answer, alphabet, self.numbers, self.has_own_words);
        let label = |sign: Option<usize>| sign.map_or_else(String::new, |sign| alphabet.signs[sign].label.clone());
        let wrong = marking.0.iter().filter(|mark| !mark.is_right() && !answer.trim().is_empty());
        let drill = clap::ValueEnum::to_possible_value(&self.plan.drill).map(|drill| drill.get_name().to_owned());
        let attempt = Attempt {
            time,
            alphabet: alphabet.name.clone(),
            drill: drill.filter(|_| !self.has_own_words).unwrap_or("list".into()),
            word: self.current.text.clone(),
            answer: answer.trim().into(),
            right: marking.is_right(),
            speed: self.plan.speed,
            replays,
            letters: self.current.signs.len(),
            letters_right: marking.0.iter().filter(|mark| mark.is_right()).count(),
            mistakes: wrong.map(|&mark: &Mark| [label(mark.shown()), label(mark.typed())]).collect(),
        };
        if self.plan.speed_adapts() && (!attempt.right || replays == 0) {
            let (speed, step) = (self.plan.speed, if attempt.right { FASTER } else { SLOWER });
            let adapted = (speed * step).clamp(ADAPTED_SPEEDS.start().min(speed), ADAPTED_SPEEDS.end().max(speed));
            self.plan.speed = (adapted * 100.0).round() / 100.0;
        }
        (marking, attempt)
    }

    /// Goes on from a word that was, or was not, `read`. Returns whether there is another.
    pub fn next(&mut self, read: bool, alphabet: &Alphabet, history: &History) -> bool {
        self.done.push((self.current.clone(), read));
        let goes_on = self.done.len() < self.plan.count;
        if goes_on {
            self.current = draw(&mut self.unasked, &self.plan, alphabet, history, &mut self.random);
        }
        goes_on
    }
}

/// Takes one of the `entries`, which must not be empty.
fn draw(
    entries: &mut Vec<Entry>,
    plan: &DrillOptions,
    alphabet: &Alphabet,
    history: &History,
    random: &mut fastrand::Rng,
) -> Entry {
    let mut misses = vec![0; alphabet.signs.len()];
    for ([shown, _], count) in history.confusions(&alphabet.name).into_iter().filter(|_| plan.seed.is_none()) {
        alphabet.signs.iter().position(|sign| sign.label == shown).inspect(|&sign| misses[sign] += count);
    }
    let weight = |entry: &Entry| {
        1.0 + WEIGHT_OF_A_MISS * entry.signs.iter().map(|&sign| misses[sign]).max().unwrap_or(0).min(MOST_MISSES) as f64
    };
    let mut left = random.f64() * entries.iter().map(weight).sum::<f64>();
    let chosen = entries.iter().position(|entry| {
        left -= weight(entry);
        left < 0.0
    });
    entries.remove(chosen.unwrap_or(0))
}

fn candidates(plan: &DrillOptions, alphabet: &Alphabet, random: &mut fastrand::Rng) -> Vec<Entry> {
    let mut entries = match plan.drill {
        DrillKind::Words | DrillKind::Holds => vocabulary::words(alphabet),
        DrillKind::Names => vocabulary::names(alphabet),
        DrillKind::Places => vocabulary::places(alphabet),
        DrillKind::Pairs => look_alike_pairs(alphabet),
        DrillKind::Digits => {
            let longest = plan.longest.clamp(2, 10) as u32;
            let mut strings: Vec<String> = (0..1000)
                .map(|_| (0..random.u32(longest.min(3)..=longest)).map(|_| random.digit(10)).collect())
                .collect();
            strings.sort();
            strings.dedup();
            strings.iter().filter_map(|digits| Entry::new(digits, alphabet, Numbers::Digits).ok()).collect()
        }
    };
    entries.retain(|entry| entry.signs.len() <= plan.longest);
    entries
}

/// Words such as "mine" and "nine", which no guess from context can tell apart.
fn look_alike_pairs(alphabet: &Alphabet) -> Vec<Entry> {
    let words = vocabulary::words(alphabet);
    let mut by_rest: HashMap<(&[usize], &[usize]), Vec<usize>> = HashMap::new();
    for (signs, at) in words.iter().flat_map(|word| (0..word.signs.len()).map(|at| (&word.signs, at))) {
        by_rest.entry((&signs[..at], &signs[at + 1..])).or_default().push(signs[at]);
    }
    let has_partner = |Entry { signs, .. }: &&Entry| {
        (0..signs.len()).any(|at| {
            by_rest[&(&signs[..at], &signs[at + 1..])]
                .iter()
                .any(|&other| other != signs[at] && alphabet.teaching.group_of(other, signs[at]).is_some())
        })
    };
    words.iter().filter(has_partner).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(plan: DrillOptions, history: &History, chance: u64) -> Vec<String> {
        let alphabet = Alphabet::asl();
        let mut round = Round::new(plan, None, &alphabet, Numbers::Digits, history, chance).unwrap();
        while round.next(true, &alphabet, history) {}
        round.done.into_iter().map(|(entry, _)| entry.text).collect()
    }

    fn takes_k_for_v() -> History {
        let attempt =
            Attempt { alphabet: Alphabet::asl().name, mistakes: vec![["K".into(), "V".into()]], ..Attempt::default() };
        History { attempts: vec![attempt; 4] }
    }

    #[test]
    fn a_seed_gives_everyone_the_same_test() {
        let plan = DrillOptions { seed: Some(7), ..DrillOptions::default() };
        assert_eq!(words(plan, &History::default(), 1), words(plan, &takes_k_for_v(), 2));
        assert_ne!(
            words(plan, &History::default(), 1),
            words(DrillOptions { seed: Some(8), ..plan }, &History::default(), 1)
        );
    }

    #[test]
    fn confused_letters_come_back_more_often() {
        let with_k = |history| {
            words(DrillOptions { count: 100, ..DrillOptions::default() }, &history, 1)
                .iter()
                .filter(|word| word.contains('k'))
                .count()
        };
        assert!(with_k(takes_k_for_v()) > 3 * with_k(History::default()));
    }

    #[test]
    fn each_drill_keeps_to_its_kind_and_its_length() {
        let plan = |drill| DrillOptions { drill, longest: 4, count: 40, ..DrillOptions::default() };
        assert!(
            words(plan(DrillKind::Digits), &History::default(), 1)
                .iter()
                .all(|word| word.len() <= 4 && word.parse::<u32>().is_ok())
        );
        assert!(
            words(plan(DrillKind::Names), &History::default(), 1)
                .iter()
                .all(|word| word.starts_with(char::is_uppercase))
        );
        let pairs: Vec<String> = look_alike_pairs(&Alphabet::asl()).into_iter().map(|entry| entry.text).collect();
        assert!(
            ["mice", "nice"].iter().all(|word| pairs.contains(&word.to_string())) && !pairs.contains(&"yellow".into())
        );
        let dgs = Alphabet::open("dgs", crate::rig::Rig::built_in()).unwrap();
        assert!(Round::new(plan(DrillKind::Digits), None, &dgs, Numbers::Digits, &History::default(), 1).is_err());
    }

    #[test]
    fn the_speed_adapts_or_stays() {
        let alphabet = Alphabet::asl();
        for (adapts, expected) in [(true, [2.16, 2.16, 1.84]), (false, [2.0; 3])] {
            let mut round = Round::new(
                DrillOptions { speed: 2.0, adapts, ..DrillOptions::default() },
                None,
                &alphabet,
                Numbers::Digits,
                &History::default(),
                1,
            )
            .unwrap();
            let word = round.current.text.clone();
            let speeds = [(word.as_str(), 0), (&word, 2), ("qqq", 0)]
                .map(|(answer, replays)| (round.answer(answer, replays, &alphabet, 0), round.plan.speed).1);
            assert_eq!(speeds, expected);
        }
    }
}
