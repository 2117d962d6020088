//! An alphabet that is being edited. The document is its JSON, and what is shown is always read back from that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::history::History;
use super::location::Location;
use super::{Document, Poser, sign_rules};
use crate::alphabet::{self, Alphabet, Sign, SignId, Table, WrittenFor};
use crate::diagnostic::{Error, Fault, Result};
use crate::figure::{Anchor, Figure, FigurePose, Hold, Local};
use crate::motion::{Gesture, HandPose, SignerPose};
use crate::rig::{HandRole, Rig, Role};
use crate::store::json::laid_out;
use crate::store::{self, Object};

#[derive(Clone, PartialEq)]
struct State {
    text: Arc<str>,
    /// They last only while one key of one sign is posed.
    holds: Vec<Hold>,
    hidden: BTreeSet<usize>,
}

pub struct SignWork {
    /// The built-in alphabet or the file that it was opened from.
    pub origin: PathBuf,
    pub alphabet: Alphabet,
    /// What stops the table from being used.
    pub faults: Vec<Fault>,
    /// The sign that is being edited, or `None` for the neutral pose, and its key.
    pub focus: (Option<SignId>, usize),
    /// The hand that is being posed.
    pub role: HandRole,
    figure: Arc<Figure>,
    pose: FigurePose,
    history: History<State, (Option<SignId>, usize)>,
    saved: Arc<str>,
    location: Location,
    revision: u64,
}

impl SignWork {
    /// A table's angles are meant for a hand of spheres, so in place of a character the built-in hand is shown.
    pub fn open(origin: &Path, rig: &Arc<Rig>) -> Result<Self> {
        let (bytes, name) = alphabet::find(origin)?;
        let mut work = Self::read(&bytes, &name, rig)?;
        let (table, rig) = (Arc::clone(&work.alphabet.table), Arc::clone(&work.alphabet.rig));
        let (plain, (fitted, _)) =
            (work.alphabet.clone(), Alphabet::fit(Arc::clone(&table), Arc::clone(&rig), origin.parent())?);
        work.change(|document| {
            sign_rules::upgrade(document, &table);
            // What is edited must be what is shown, so a table for another rig takes the angles that suit this one.
            for place in [None].into_iter().chain(table.ids().map(Some)) {
                for ((role, before), (_, after)) in plain.form(place).iter().zip(fitted.form(place).iter()) {
                    let keys = before.keys.iter().zip(&after.keys).enumerate();
                    for (key, (before, after)) in keys.filter(|(_, (a, b))| a != b) {
                        let entry = sign_rules::entry(document, &table, place);
                        sign_rules::pose(sign_rules::of_hand(entry, role), Some(key), &rig, before, after);
                    }
                }
            }
            if table.written_for.is_some() && rig.has_shape_of(&Rig::built_in()) {
                document.insert("rig".into(), "hand".into());
            } else if table.written_for.is_some() {
                sign_rules::set_rig(document, store::relative(rig.source.as_ref(), None));
            }
        })?;
        work.history = History::new(work.history.present.clone());
        if !Alphabet::is_built_in(origin) {
            work.location = Location::of(origin);
        }
        Ok(Self { origin: origin.into(), saved: Arc::clone(&work.history.present.text), ..work })
    }

    /// Unsaved work, as [`Document::whole`] gave it.
    pub fn recovered(document: &Value, path: Option<PathBuf>, rig: &Arc<Rig>) -> Result<Self> {
        let work = Self::read(document.to_string().as_bytes(), "the recovered alphabet", rig)?;
        Ok(Self { origin: path.clone().unwrap_or_default(), location: Location::unseen(path), ..work })
    }

    fn read(bytes: &[u8], name: &str, rig: &Arc<Rig>) -> Result<Self> {
        let rig = if rig.character.is_some() { Rig::built_in().into() } else { Arc::clone(rig) };
        let (alphabet, faults) = as_written(bytes, name, &rig)?;
        let text = laid_out(&alphabet::document::open(bytes, name)?.into());
        let mut work = Self {
            origin: PathBuf::new(),
            focus: (alphabet.table.ids().next(), 0),
            role: HandRole::Active,
            alphabet,
            faults,
            figure: Figure::of_hand(rig).into(),
            pose: Vec::new(),
            history: History::new(State { text: text.into(), holds: Vec::new(), hidden: BTreeSet::new() }),
            saved: "".into(),
            location: Location::default(),
            revision: 0,
        };
        work.show(work.focus);
        Ok(work)
    }

    pub fn sign(&self) -> &Sign {
        self.alphabet.table.sign(self.focus.0)
    }

    pub fn gesture(&self) -> &Gesture {
        &self.alphabet.form(self.focus.0).active
    }

    /// Each hand at the key that is being edited.
    pub fn hands(&self) -> SignerPose {
        self.alphabet
            .form(self.focus.0)
            .map(|gesture| gesture.keys.get(self.focus.1).unwrap_or(gesture.first()).clone())
    }

    /// Poses that hand from now on, if the sign has it.
    pub fn take_hand(&mut self, role: HandRole) {
        self.role = role;
        self.turn_to(self.focus.0, self.focus.1);
    }

    /// Gives the sign a base hand, at rest or else as the active hand's mirror image, and turns to it.
    pub fn add_base(&mut self) -> Result<()> {
        let (rig, resting) = (Arc::clone(&self.alphabet.rig), self.alphabet.form(None).base.as_ref());
        let beside = || self.hands().active.shifted(Alphabet::ASIDE);
        let pose =
            resting.filter(|_| self.alphabet.table.has_two_hands).map_or_else(beside, |base| base.first().clone());
        self.change_sign(|entry| sign_rules::whole_pose(sign_rules::of_hand(entry, HandRole::Base), &rig, &pose))?;
        self.take_hand(HandRole::Base);
        Ok(())
    }

    pub fn remove_base(&mut self) -> Result<()> {
        self.change_sign(|entry| {
            entry.retain(|name, _| name != "base" && name != "between");
            // The sign that it is like may have one.
            entry.extend(entry.contains_key("like").then(|| ("base".into(), false.into())));
        })
    }

    /// The table's JSON as it would be saved.
    pub fn text(&self) -> &Arc<str> {
        &self.history.present.text
    }

    /// Turns to a key of a sign.
    pub fn turn_to(&mut self, sign: Option<SignId>, key: usize) {
        self.history.present.holds.clear();
        self.show((sign, key));
    }

    fn show(&mut self, (sign, key): (Option<SignId>, usize)) {
        self.focus.0 = sign.and_then(|sign| self.alphabet.table.nearest(sign));
        self.focus.1 = key.min(self.gesture().keys.len() - 1);
        self.role = if self.sign().base.is_some() { self.role } else { HandRole::Active };
        self.pose = self.hands().get(self.role).map(HandPose::on_figure).unwrap_or_default();
        self.revision += 1;
    }

    /// Shows the text that undo or redo has brought back.
    fn restore(&mut self, focus: (Option<SignId>, usize)) {
        if let Ok(read) = as_written(self.text().as_bytes(), &self.alphabet.table.source, &self.alphabet.rig) {
            (self.alphabet, self.faults) = read;
        }
        self.show(focus);
    }

    /// A change that would add a fault that stops the table from being used is refused.
    fn change(&mut self, edit: impl FnOnce(&mut Object)) -> Result<()> {
        let mut table: Object = serde_json::from_str(self.text()).map_err(Error::new)?;
        edit(&mut table);
        let text = laid_out(&table.into());
        let (alphabet, faults) = as_written(text.as_bytes(), &self.alphabet.table.source, &self.alphabet.rig)?;
        if faults.len() > self.faults.len() {
            return Error::if_any(faults.into_iter().filter(|fault| !self.faults.contains(fault)).collect());
        }
        (self.alphabet, self.faults, self.history.present.text) = (alphabet, faults, text.into());
        self.show(self.focus);
        Ok(())
    }

    /// Changes the entry of the sign that is being edited.
    pub(super) fn change_sign(&mut self, edit: impl FnOnce(&mut Object)) -> Result<()> {
        let (table, sign) = (Arc::clone(&self.alphabet.table), self.focus.0);
        self.change(|document| {
            sign.inspect(|&sign| sign_rules::adopt_chosen(document, &table, sign));
            edit(sign_rules::entry(document, &table, sign))
        })
    }

    /// Sets a field of the sign, or takes it out if the value is null.
    pub fn set(&mut self, field: &str, value: Value) -> Result<()> {
        self.change_sign(|entry| {
            _ = if value.is_null() { entry.shift_remove(field) } else { entry.insert(field.into(), value) }
        })
    }

    pub fn set_on_table(&mut self, field: &str, text: &str) -> Result<()> {
        self.change(|table| _ = table.insert(field.into(), text.into()))
    }

    pub fn add_key(&mut self) -> Result<()> {
        let (sign, key) = self.focus;
        self.change_sign(|entry| sign_rules::repeat_key(entry, key)).map(|()| self.turn_to(sign, key + 1))
    }

    pub fn remove_key(&mut self) -> Result<()> {
        let (sign, key) = self.focus;
        self.change_sign(|entry| sign_rules::remove_key(entry, key)).map(|()| self.turn_to(sign, key.saturating_sub(1)))
    }

    pub fn move_key(&mut self, to: usize) -> Result<()> {
        let (sign, key) = self.focus;
        self.change_sign(|entry| sign_rules::swap_keys(entry, key, to)).map(|()| self.turn_to(sign, to))
    }

    /// Gives every key the fingers and the thumb of this one.
    pub fn share_handshape(&mut self) -> Result<()> {
        let (key, names): (_, Vec<String>) =
            (self.focus.1, Role::all().skip(Role::Wrist.ordinal() + 1).map(Role::name).collect());
        self.change_sign(|entry| sign_rules::share(entry, key, |name| names.iter().any(|own| own == name)))
    }

    /// Adds a sign in the form of this one, and turns to it.
    pub fn add_sign(&mut self, label: &str) -> Result<()> {
        let (label, table, model) = (alphabet::label_of(label), Arc::clone(&self.alphabet.table), self.focus.0);
        if self.alphabet.labels().any(|known| known == label) {
            return Err(Error::new(format!("there is a sign for {label} already")));
        }
        self.change(|document| sign_rules::add(document, &table, model, &label))?;
        let added = self.alphabet.table.labelled(&label);
        self.turn_to(added, 0);
        Ok(())
    }

    pub fn remove_sign(&mut self) -> Result<()> {
        let (table, Some(sign)) = (Arc::clone(&self.alphabet.table), self.focus.0) else { return Ok(()) };
        let remove = |document: &mut Object| {
            sign_rules::adopt_chosen(document, &table, sign);
            sign_rules::remove(document, &table, sign)
        };
        self.change(remove).map(|()| self.turn_to(Some(sign), 0))
    }
}

fn as_written(bytes: &[u8], name: &str, rig: &Arc<Rig>) -> Result<(Alphabet, Vec<Fault>)> {
    let (table, faults) = Table::read(bytes, name)?;
    let (alphabet, of_fit) = Alphabet::as_written(table.into(), Arc::clone(rig));
    Ok((alphabet, [faults, of_fit].concat()))
}

impl Document for SignWork {
    fn location(&self) -> &Location {
        &self.location
    }

    fn is_unsaved(&self) -> bool {
        *self.text() != self.saved
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let text = Arc::clone(self.text());
        let mut document: Object = serde_json::from_str(&text).map_err(Error::new)?;
        // While it is open the rig's path is absolute, and in the file it leads from the file's own folder.
        if let Some(WrittenFor::File(rig)) = &self.alphabet.table.written_for {
            sign_rules::set_rig(&mut document, store::relative(rig, path.parent()));
        }
        self.location.write(path, &laid_out(&document.into()))?;
        (self.saved, self.origin) = (text, path.into());
        Ok(())
    }

    fn whole(&self) -> Value {
        serde_json::from_str(self.text()).unwrap_or_default()
    }

    fn settle(&mut self) {
        self.history.settle(self.focus);
    }

    fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn undo(&mut self) {
        self.history.undo(self.focus).inspect(|&focus| self.restore(focus));
    }

    fn redo(&mut self) {
        self.history.redo(self.focus).inspect(|&focus| self.restore(focus));
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}

impl Poser for SignWork {
    fn figure(&self) -> &Arc<Figure> {
        &self.figure
    }

    fn pose(&self) -> &[Local] {
        &self.pose
    }

    fn holds(&self) -> Vec<Hold> {
        self.history.present.holds.clone()
    }

    fn hindrance(&self) -> Option<&'static str> {
        None
    }

    fn put(&mut self, wanted: &[Local], moved: &[Hold]) {
        let (holds, mut wanted) = (&mut self.history.present.holds, wanted.to_vec());
        holds.iter_mut().for_each(|hold| *hold = *moved.iter().find(|moved| moved.joint == hold.joint).unwrap_or(hold));
        self.figure.settle(&mut wanted, holds);
        let (key, rig, before) = (self.focus.1, Arc::clone(&self.alphabet.rig), HandPose::of(&self.pose));
        // Angles and places that are in range cannot be refused.
        let (role, wanted) = (self.role, HandPose::of(&wanted));
        _ = self
            .change_sign(|entry| sign_rules::pose(sign_rules::of_hand(entry, role), Some(key), &rig, &before, &wanted));
    }

    fn anchor(&mut self, joint: usize, anchor: Option<Anchor>) {
        let holds = &mut self.history.present.holds;
        holds.retain(|hold| hold.joint != joint);
        let anchor = anchor.filter(|&anchor| self.figure.can_hold(joint, anchor));
        holds.extend(anchor.map(|anchor| self.figure.hold_here(&self.pose, joint, anchor)));
    }

    fn hidden(&self) -> &BTreeSet<usize> {
        &self.history.present.hidden
    }

    fn hide(&mut self, nodes: BTreeSet<usize>) {
        self.history.present.hidden = nodes;
        self.revision += 1;
    }
}
