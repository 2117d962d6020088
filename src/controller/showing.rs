//! A teacher shows a sign, to the camera or in a file, and looks at the draft before it becomes one of her own.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Controller, Page};
use crate::alphabet::{AlphabetId, Changes, label_of};
use crate::diagnostic::{Error, Result};
use crate::handshape::{Handshape, Origin, Sighting};
use crate::marker::draft::{self, Shown};
use crate::marker::{Hint, Watch};
use crate::store::json::laid_out;
use crate::store::{Carrier, Object, Versioned};

/// Seconds for which her hand must be still.
const HOLD: f64 = 2.0;
/// What faults call the table.
const NAME: &str = "the draft";

/// The sign to draft, and the new alphabet that it is for. Without that, it is for the one in use.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Purpose {
    pub label: String,
    pub alphabet: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ShowCommand {
    Watch(Purpose),
    /// The hand that has been held. It takes a moment, so the camera can be put away first.
    Fit,
    Keep,
    Discard,
}

pub enum Showing {
    Watching(Purpose, Box<Watch>),
    Held(Purpose, Box<Handshape>),
    Drafted { labels: Vec<String>, note: Option<String>, table: String, changes: Changes },
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", tag = "stage")]
pub enum ShowingView {
    Watching {
        message: String,
    },
    Held,
    /// `signs` is the whole table with the draft in it, as a link carries it.
    Drafted {
        labels: Vec<String>,
        signs: String,
        note: Option<String>,
    },
}

impl Controller {
    pub(super) fn show(&mut self, command: ShowCommand) -> Result<()> {
        match (command, self.showing.take()) {
            (ShowCommand::Watch(mut purpose), _) => {
                purpose.label = label_of(&purpose.label);
                draft::check(&self.table_for(&purpose)?, &purpose.label, &self.speller.alphabet().for_people())?;
                self.showing = Some(Showing::Watching(purpose, Box::default()));
            }
            (ShowCommand::Fit, Some(Showing::Held(purpose, hand))) => {
                self.draft(&purpose, &[Shown { label: purpose.label.clone(), hand: *hand, origin: Origin::Tracker }])?;
            }
            (ShowCommand::Keep, Some(Showing::Drafted { table, .. })) => _ = self.open_table(table.as_bytes(), NAME)?,
            _ => {}
        }
        Ok(())
    }

    /// From a file of attempts or of exported landmarks. With no label, all of its signs are drafted.
    pub fn draft_from_file(&mut self, text: &str, file: &str, purpose: &Purpose) -> Result<()> {
        self.showing = None;
        let only = Some(purpose.label.trim()).filter(|label| !label.is_empty());
        self.draft(purpose, &draft::read(text, file, only, &self.speller.alphabet().for_people())?)
    }

    /// As she has it stored, whatever a link has put on show.
    fn table_for(&self, purpose: &Purpose) -> Result<Object> {
        let name = purpose.alphabet.trim();
        let new = (!name.is_empty()).then(|| draft::new_table(name)).transpose()?;
        let id = if new.is_some() { AlphabetId::new(name) } else { self.choices.alphabet.clone() };
        match self.teachers_changes(&id)?.document() {
            serde_json::Value::Object(table) if table.contains_key("signs") => Ok(table),
            _ => new.ok_or_else(|| Error::new("this alphabet came with a link. Name a new one of your own")),
        }
    }

    fn draft(&mut self, purpose: &Purpose, shown: &[Shown]) -> Result<()> {
        let mut table = self.table_for(purpose)?;
        shown.iter().try_for_each(|shown| draft::add(&mut table, shown, &self.speller.alphabet().for_people()))?;
        let note = draft::followers(&table, shown);
        let (labels, table) = (shown.iter().map(|shown| shown.label.clone()).collect(), laid_out(&table.into()));
        self.showing =
            Some(Showing::Drafted { labels, note, changes: Changes::of_table(table.as_bytes(), NAME)?, table });
        Ok(())
    }

    pub(super) fn see_teacher(&mut self, now: f64, size: Vec2, sighting: Option<Sighting>) -> bool {
        let Some(Showing::Watching(purpose, watch)) = &mut self.showing else { return false };
        let before = watch.unseen();
        watch.note(now, size, sighting);
        let Some(frames) = watch.steady_for(HOLD) else { return before != watch.unseen() };
        let hand = Handshape::median(frames.iter().map(|frame| &frame.shape));
        self.showing = Some(Showing::Held(purpose.clone(), hand.into()));
        true
    }

    pub fn showing_view(&self) -> Option<ShowingView> {
        Some(match self.showing.as_ref().filter(|_| self.page == Page::Teach)? {
            Showing::Watching(Purpose { label, .. }, watch) => {
                let hold = || format!("Hold {label} still for two seconds.");
                ShowingView::Watching { message: watch.unseen().map_or_else(hold, |why| Hint::to_be_seen(why).text) }
            }
            Showing::Held(..) => ShowingView::Held,
            Showing::Drafted { labels, note, changes, .. } => ShowingView::Drafted {
                labels: labels.clone(),
                note: note.clone(),
                signs: changes.packed(Carrier::Link),
            },
        })
    }
}
