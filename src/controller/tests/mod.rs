//! The controller, driven as a front end drives it, with no window and no browser.

mod alphabets;
mod assignments;
mod choices;
mod comparison;
mod course;
mod drill;
mod fuzzing;
mod keypad;
mod learners;
mod links;
mod lists;
mod making;
mod own_signs;
mod progress;
mod quiz;
mod signers;
mod study;
mod tabs;
mod two_hands;

use std::cell::Cell;
use std::rc::Rc;

use super::Command::*;
use super::*;
use crate::alphabet::Alphabet;
use crate::lesson::list::{Draft, Source};
use crate::store::MemoryStorage;

const NOW: u64 = 1_800_000_000;
/// Ten hours behind UTC, where `NOW` is the evening before.
const CLOCK: Clock = Clock { now: || NOW_IS.get(), offset: |_| -10 * 3600 };

thread_local! {
    static NOW_IS: Cell<u64> = const { Cell::new(NOW) };
}

/// Storage that can be made full.
#[derive(Default)]
struct Disk {
    texts: MemoryStorage,
    is_full: Cell<bool>,
    /// How many controllers have had it, which seeds the next.
    users: Cell<u64>,
}

impl Storage for Disk {
    fn list(&self, folder: &str) -> Vec<String> {
        self.texts.list(folder)
    }

    fn has(&self, name: &str) -> bool {
        self.texts.has(name)
    }

    fn read(&self, name: &str) -> Result<String> {
        self.texts.read(name)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        if self.is_full.get() { Err(Error::new("it is full")) } else { self.texts.write(name, text) }
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.texts.remove(name)
    }
}

fn disk_with(name: &str, text: &str) -> Rc<Disk> {
    let disk = Rc::new(Disk::default());
    disk.write(name, text).unwrap();
    disk
}

/// With what is remembered, and not yet started.
fn controller(conventions: Conventions, disk: &Rc<Disk>) -> Controller {
    let mut choices = Choices::default();
    _ = Preferences::new(disk.clone(), conventions.preferences).recall(&mut choices);
    disk.users.update(|users| users + 1);
    let (speller, storage) = (Speller::new(Alphabet::asl()), disk.clone());
    Controller::new(Setup { conventions, speller, choices, storage, clock: CLOCK, seed: disk.users.get() })
}

fn window(page: Page, disk: &Rc<Disk>) -> Controller {
    let mut window = controller(Conventions::WINDOW, disk);
    window.start(page);
    window
}

/// In a new tab.
fn page(link: &str, disk: &Rc<Disk>) -> Controller {
    in_tab(link, disk, &Rc::default())
}

fn in_tab(link: &str, disk: &Rc<Disk>, tab: &Rc<Disk>) -> Controller {
    let mut page = controller(Conventions::PAGE, disk);
    page.start_at_link(link, Some(tab.clone()));
    page.address("");
    page
}

fn draft(file: &str, contents: impl AsRef<[u8]>) -> Result<Draft> {
    Draft::read(Source::of(contents.as_ref(), file)?, Default::default(), file)
}

/// The window and the page, each in a round of these `words`, and with storage of its own.
fn both(words: &str) -> [(Controller, Rc<Disk>); 2] {
    [Conventions::WINDOW, Conventions::PAGE].map(|conventions| {
        let disk = Rc::default();
        let mut controller = controller(conventions, &disk);
        controller.start(Page::Practice);
        controller.open_list(draft("week.txt", words));
        controller.run([List(ListCommand::Title("week.txt".into())), NewRound]);
        (controller, disk)
    })
}

impl Controller {
    #[track_caller]
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.apply(command).unwrap();
            _ = self.remember();
        }
    }

    #[track_caller]
    fn choose_that(&mut self, setting: Setting, value: &str) {
        self.run([Set(setting, value.into())]);
    }

    /// Plays until nothing more will move, and returns the names of the signs that the hand made.
    fn watch(&mut self) -> String {
        let (mut made, mut last) = (String::new(), None);
        for frame in 0..3000 {
            let goes_on = self.advance(f64::from(frame) / 50.0).is_some();
            let (track, time) = (&self.player().spelling().track, self.player().time());
            let step = track.step_at(time);
            // A fluent hand passes through a letter between two frames.
            let passed = step.checked_sub(1).filter(|&before| track.steps[before].flows);
            let step = if time >= track.entry_span(step)[1] { Some(step) } else { passed };
            if step != std::mem::replace(&mut last, step) {
                made.extend(step.and_then(|step| track.id(step)).map(|sign| self.table().name_of(sign)));
            }
            if !goes_on {
                return made;
            }
        }
        panic!("the hand never rests");
    }

    fn answer(&mut self, answer: &str) -> bool {
        self.run([TypeAnswer(answer.into()), Proceed]);
        self.question().unwrap().is_right()
    }

    #[track_caller]
    fn shown(&self) -> Exercise {
        self.exercise().unwrap()
    }

    /// Answers with what the hand spells, as a learner who never errs does, and goes on.
    fn read_word(&mut self) -> String {
        let word = self.watch();
        assert!(self.answer(&word), "{word}");
        self.run([Proceed]);
        word
    }

    fn phase(&self) -> Option<Phase> {
        self.drill().map(Drill::phase)
    }

    fn words_recorded(&self) -> Vec<&str> {
        self.learner().history.attempts.iter().map(|attempt| attempt.word.as_str()).collect()
    }
}
