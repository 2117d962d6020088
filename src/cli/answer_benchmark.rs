//! For the benchmark: what an answer costs after a short history and after a long one, in a folder of its own.

use std::rc::Rc;
use std::time::Instant;

use serde_json::json;

use super::{Outcome, terminal};
use crate::alphabet::Alphabet;
use crate::controller::{Choices, Command, Controller, Conventions, Page, Setup};
use crate::diagnostic::{Error, Result};
use crate::lesson::{Clock, DrillOptions, Records};
use crate::spell::Speller;
use crate::store::Folder;

/// A whole round of the longest kind, which is also a whole file of progress.
const ANSWERS: usize = *DrillOptions::COUNTS.end();

/// In a round, after `earlier` answers. Returns the seconds that opening it took, too.
fn practising(earlier: usize, folder: &tempfile::TempDir) -> Result<(Controller, f64)> {
    let open = |storage| {
        let choices =
            Choices { drill: DrillOptions { count: ANSWERS, ..DrillOptions::default() }, ..Choices::default() };
        let (conventions, speller) = (Conventions::WINDOW, Speller::new(Alphabet::asl()));
        Controller::new(Setup {
            conventions,
            speller,
            choices,
            storage,
            clock: Clock { now: || 1 << 31, offset: |_| 0 },
            seed: 1,
        })
    };
    let storage = Rc::new(Folder(folder.path().into()));
    let mut sample = open(Rc::new(crate::store::MemoryStorage::default()));
    sample.start(Page::Practice);
    sample.send(Command::GiveUp);
    let answer =
        |time: usize| crate::lesson::Attempt { time: time as u64, ..sample.learner().history.attempts[0].clone() };
    let (records, answers) = (Records::new(storage.clone()), (0..earlier).map(answer).collect::<Vec<_>>());
    records.add(Records::DEFAULT_LEARNER, &answers)?;
    let (mut controller, start) = (open(storage), Instant::now());
    controller.start(Page::Practice);
    Ok((controller, start.elapsed().as_secs_f64()))
}

pub fn run() -> Outcome {
    let folders = [tempfile::tempdir().map_err(Error::new)?, tempfile::tempdir().map_err(Error::new)?];
    let mut learners = [practising(100, &folders[0])?, practising(100_000, &folders[1])?];
    let mut seconds = [0.0; 2];
    // They take turns, so that a slow spell of the disk falls on both.
    for turn in 0..2 * ANSWERS {
        let (controller, start) = (&mut learners[turn % 2].0, Instant::now());
        controller.send(Command::GiveUp);
        controller.send(Command::Proceed);
        seconds[turn % 2] += start.elapsed().as_secs_f64() / ANSWERS as f64;
    }
    Ok(terminal::result(json!({ "answer": seconds, "opening": learners.map(|(_, seconds)| seconds) }))?)
}
