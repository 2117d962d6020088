//! The Progress page: what a learner's answers add up to, and looking after learners.

use std::io::{self, Write};

use serde::Serialize;

use super::Controller;
use crate::alphabet::SignId;
use crate::diagnostic::{Error, Result};
use crate::lesson::{DrillKind, Records, Stretch, write_results};
use crate::store::{self, Named};

const CONFUSIONS: usize = 6;
const GIVEN_UP: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub title: String,
    /// Each a figure, and what it counts. Empty until something has been answered.
    pub figures: Vec<[String; 2]>,
    /// The drills that have been done, each with the letters a second at which its last words were read.
    pub speeds: Vec<(&'static str, f32)>,
    pub confusions: Vec<Confusion>,
    pub given_up: Vec<String>,
    pub stretches: Vec<Stretch>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Confusion {
    #[serde(skip)]
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "the page knows a sign by its name"))]
    pub signs: [SignId; 2],
    pub names: [String; 2],
    pub in_words: String,
}

impl Controller {
    /// With about so many `stretches` at most.
    pub fn report(&self, stretches: usize) -> Report {
        let (history, table, alphabet) = (&self.learner.history, self.table(), &self.choices.alphabet);
        let [at_once, typed] = history.at_first_sight();
        let figures = [
            Some([format!("{} of {}", history.words_right(), history.attempts.len()), "answers right".into()]),
            (typed > 0).then(|| [format!("{at_once} of {typed}"), "typed right with no replay or help".into()]),
            history.reading_speed(alphabet, None).map(|speed| {
                [
                    speed.to_string(),
                    format!("{} a second is your speed", if speed == 1.0 { "letter" } else { "letters" }),
                ]
            }),
        ];
        let confusion = |(signs, times): ([SignId; 2], usize)| {
            let [shown, typed] = signs.map(|sign| &table[sign].label);
            let times = match times {
                1 => "once".into(),
                2 => "twice".into(),
                _ => format!("{times} times"),
            };
            Confusion {
                signs,
                names: signs.map(|sign| table.name_of(sign)),
                in_words: format!("You took {shown} for {typed} {times}"),
            }
        };
        let speed = |&(_, kind): &(&str, DrillKind)| Some((kind.title(), history.reading_speed(alphabet, Some(kind))?));
        Report {
            title: match self.choices.learner_name() {
                "" => "Your progress".into(),
                name => format!("{name}'s progress"),
            },
            figures: figures.into_iter().flatten().filter(|_| !history.attempts.is_empty()).collect(),
            speeds: DrillKind::NAMES.iter().filter_map(speed).collect(),
            confusions: self.confusions().take(CONFUSIONS).map(confusion).collect(),
            given_up: history.given_up(alphabet).into_iter().take(GIVEN_UP).map(Into::into).collect(),
            stretches: history.stretches(stretches, &self.clock),
        }
    }

    /// Each sign that was lately taken for another in this alphabet, and how often. The commonest come first.
    pub fn confusions(&self) -> impl Iterator<Item = ([SignId; 2], usize)> {
        let (table, found) = (self.table(), self.learner.history.confusions(&self.choices.alphabet));
        let of_signs = found
            .into_iter()
            .filter_map(|([shown, typed], times)| Some(([table.labelled(shown)?, table.labelled(typed)?], times)));
        // A counting form and a digit can share a label.
        of_signs.filter(|([shown, typed], _)| shown != typed)
    }

    /// Every answer of the learner's, as CSV.
    pub fn write_results(&self, out: impl Write) -> io::Result<()> {
        write_results([(self.choices.learner.as_str(), &self.learner.history)], &self.clock, out)
    }

    /// All of the learner's progress, as one file that the window and the page both restore.
    pub fn backup(&self) -> String {
        Records::backup(&self.choices.learner, &self.learner.history_of(&self.choices.learner).0)
    }

    /// Turns to the learner whose backup it is, and says what it added.
    pub fn restore(&mut self, bytes: &[u8], file: &str) -> Result<String> {
        if bytes.len() > Records::MAX_BACKUP {
            return Err(Error::at(
                file,
                format!("is larger than a backup's limit of {} MiB", Records::MAX_BACKUP >> 20),
            ));
        }
        let (learner, added) = self.learner.records.restore(&store::decode(bytes, file)?, file)?;
        let whose = if Records::shown(&learner).is_empty() { "your".into() } else { format!("{learner}'s") };
        self.become_learner(learner);
        Ok(match added {
            0 => format!("All of {whose} answers in that file were here already."),
            1 => format!("Added 1 answer to {whose} progress."),
            _ => format!("Added {added} answers to {whose} progress."),
        })
    }

    pub(super) fn rename_learner(&mut self, name: &str) -> Result<()> {
        let (from, to) = (self.choices.learner.clone(), Records::name(name)?);
        self.learner.rename(&from, &to)?;
        let owners = self.practice.drill.iter_mut().map(|drill| &mut drill.owner);
        let owners = owners.chain(self.practice.waiting.iter_mut().map(|saved| &mut saved.owner));
        let owners = owners.chain(self.lesson.iter_mut().map(|lesson| &mut lesson.place.owner));
        owners.filter(|owner| Records::is_same(owner, &from)).for_each(|owner| owner.clone_from(&to));
        // They are the same person, so no round ends.
        self.choices.learner = to;
        Ok(())
    }

    pub(super) fn remove_learner(&mut self) -> Result<()> {
        self.learner.remove(&self.choices.learner)?;
        (self.lesson, self.practice.waiting) = (None, None);
        self.become_learner(Records::DEFAULT_LEARNER.into());
        self.end_round();
        Ok(())
    }

    /// Even if they are the learner already, their history has changed.
    fn become_learner(&mut self, name: String) {
        self.edit(|choices| choices.learner = name);
        self.learner.reload(&self.choices.learner);
        (!self.is_in_round()).then(|| self.take_up_speed_again());
    }
}
