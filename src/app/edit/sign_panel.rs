//! Which sign is edited, and all that it has besides its poses.

use egui::{Button, ComboBox, DragValue, TextEdit, Ui};
use serde_json::Value;

use super::widgets::{self, choice, row, section};
use crate::alphabet::{Contact, Double, MAX_LABEL, SignId, Site};
use crate::diagnostic::Result;
use crate::editor::{Sides, SignWork};
use crate::motion::Path;
use crate::rig::{Digit, HandRole};
use crate::store::{json::number, name_in};

#[derive(Default)]
pub struct SignChooser {
    new_label: String,
}

impl SignChooser {
    pub fn show(&mut self, ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
        let (table, mut chosen) = (&signs.alphabet.table, signs.focus.0);
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (egui::vec2(2.0, 2.0), 3.0);
            let label = |sign: SignId| Button::new(&table[sign].label).min_size(egui::vec2(23.0, 0.0));
            for sign in table.letters().chain(table.symbols()) {
                chosen = if ui.add(label(sign).selected(chosen == Some(sign))).clicked() { Some(sign) } else { chosen };
            }
            if ui.add(Button::new("Neutral").selected(chosen.is_none()).min_size(egui::vec2(60.0, 0.0))).clicked() {
                chosen = None;
            }
            if table.counting_forms().next().is_some() {
                let counted = chosen.filter(|&sign| table.is_counting(sign));
                let title = counted.map_or("Counting".into(), |sign| format!("Counting {}", table[sign].label));
                let list = |ui: &mut Ui| {
                    table
                        .counting_forms()
                        .for_each(|sign| _ = ui.selectable_value(&mut chosen, Some(sign), &table[sign].label))
                };
                ComboBox::from_id_salt("counting")
                    .selected_text(title)
                    .show_ui(ui, list)
                    .response
                    .accessible_name("Counting forms");
            }
        });
        if chosen != signs.focus.0 {
            signs.turn_to(chosen, 0);
        }
        let buttons = |ui: &mut Ui| {
            let field = TextEdit::singleline(&mut self.new_label)
                .hint_text("New label")
                .char_limit(MAX_LABEL)
                .desired_width(84.0);
            let is_entered = ui.add(field).accessible_name("New label").lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let add = ui
                .add_enabled(!self.new_label.trim().is_empty(), Button::new("Add a sign"))
                .on_hover_text("It begins as a copy of this one");
            if add.clicked() || (is_entered && add.enabled()) {
                signs.add_sign(&std::mem::take(&mut self.new_label))?;
            }
            let remove = ui.add_enabled(signs.focus.0.is_some(), Button::new("Remove"));
            if remove.accessible_name("Remove the sign").clicked() { signs.remove_sign() } else { Ok(()) }
        };
        let changed = ui.horizontal(buttons).inner;
        ui.horizontal_wrapped(|ui| hands(ui, signs)).inner.and(changed)
    }
}

/// Which hand is posed, and whether the sign has two.
fn hands(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    if signs.sign().base.is_none() {
        let add = ui.button("Add a base hand").on_hover_text("The other hand, for a sign that takes two");
        return if add.clicked() { signs.add_base() } else { Ok(()) };
    }
    for (role, name) in [(HandRole::Active, "Active hand"), (HandRole::Base, "Base hand")] {
        ui.add(Button::new(name).selected(signs.role == role)).clicked().then(|| signs.take_hand(role));
    }
    if ui.button("×").accessible_name("Remove the base hand").clicked() { signs.remove_base() } else { Ok(()) }
}

fn between(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    ui.weak("A part of the active hand, and what it touches on the base hand");
    contacts(ui, signs, SignWork::BETWEEN)
}

pub fn show(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let has_movement = signs.sign().moves() || signs.sign().base.is_none();
    let results = [
        section(ui, "For learners", true, |ui| words(ui, signs)),
        section(ui, "Contacts", true, |ui| contacts(ui, signs, [signs.role; 2])),
        signs.sign().base.is_some().then(|| section(ui, "Between the hands", true, |ui| between(ui, signs))).flatten(),
        signs.focus.0.filter(|_| has_movement).and_then(|_| section(ui, "Movement", true, |ui| movement(ui, signs))),
        signs.focus.0.and_then(|sign| variants(ui, signs, sign)),
        section(ui, "Alphabet", false, |ui| {
            let table = &signs.alphabet.table;
            let changes = [
                ("name", widgets::text(ui, "Name", &table.name, 1)),
                ("id", widgets::text(ui, "Id, which progress is kept under", &table.id.to_string(), 1)),
                ("teacher", widgets::text(ui, "Your name, which marks your own signs", &table.teacher, 1)),
                ("review", widgets::text(ui, "Who has reviewed it", &table.review, 2)),
            ];
            changes
                .into_iter()
                .try_for_each(|(field, text)| text.map_or(Ok(()), |text| signs.set_on_table(field, &text)))
        }),
    ];
    results.into_iter().flatten().collect()
}

fn words(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let description = widgets::text(ui, "Description", &signs.sign().description, 2);
    let mistake = signs.focus.0.and_then(|_| widgets::text(ui, "Common mistake", &signs.sign().mistake, 1));
    let changed = [("description", description), ("mistake", mistake)]
        .into_iter()
        .filter_map(|(field, text)| Some((field, text?)));
    changed.into_iter().try_for_each(|(field, text)| signs.set(field, text.into()))
}

/// A variant is changes to its sign, so one that is left behind by a new form would be a wrong letter.
fn variants(ui: &mut Ui, signs: &mut SignWork, sign: SignId) -> Option<Result<()>> {
    let names: Vec<&str> = signs.alphabet.table.variants(sign).map(|(_, variant)| variant.name.as_str()).collect();
    let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
    section(ui, "Variants", true, |ui| {
        ui.weak(format!("Some signers make it another way: {names}. Remove that if you give the sign a new form."));
        if ui.button("Remove the variants").clicked() { signs.set("variants", Value::Null) } else { Ok(()) }
    })
}

fn contacts(ui: &mut Ui, signs: &mut SignWork, sides: Sides) -> Result<()> {
    let (mut contacts, mut removed, mut closes) = (signs.contacts(sides).to_vec(), None, false);
    let (name, first, [add, close, hint]) = if sides == SignWork::BETWEEN {
        let hint = "Moves the active hand as little as makes the contacts and undoes overlaps";
        ("Meeting", Digit::Index, ["Add a meeting", "Bring them together", hint])
    } else {
        let hint = "Bends the digits as little as closes the contacts and undoes overlaps";
        ("Contact", Digit::Thumb, ["Add a contact", "Make them touch", hint])
    };
    for (index, Contact(sites)) in contacts.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 38.0) / 2.0;
            for (side, site) in sites.iter_mut().enumerate() {
                let menu = ComboBox::from_id_salt((name, index, side))
                    .selected_text(site.name())
                    .width(width)
                    .truncate()
                    .height(400.0);
                let list =
                    |ui: &mut Ui| Site::all().for_each(|other| _ = ui.selectable_value(site, other, other.name()));
                ui.allocate_ui(egui::vec2(width, 22.0), |ui| {
                    menu.show_ui(ui, list).response.accessible_name(format!("{name} {}, part {}", index + 1, side + 1))
                });
            }
            removed = ui
                .button("×")
                .accessible_name(format!("Remove {} {}", name.to_lowercase(), index + 1))
                .clicked()
                .then_some(index)
                .or(removed);
        });
    }
    removed.map(|index| contacts.remove(index));
    ui.horizontal(|ui| {
        contacts.extend(ui.button(add).clicked().then_some(Contact([Site::Tip(first), Site::Tip(Digit::Index)])));
        closes = ui.button(close).on_hover_text(hint).clicked();
    });
    match closes {
        true if sides == SignWork::BETWEEN => signs.bring_together()?,
        true => signs.close_contacts(),
        false => {}
    }
    if contacts == signs.contacts(sides) { Ok(()) } else { signs.set_contacts(sides, &contacts) }
}

fn movement(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let (sign, mut changes) = (signs.sign(), Vec::<(&str, Value)>::new());
    if sign.base.is_none() {
        let double = choice(ui, "Doubled", sign.double, &Double::ALL);
        changes.extend(double.map(|double| ("double", name_in(&Double::ALL, double).into())));
    }
    if sign.moves() {
        changes
            .extend(choice(ui, "Path", sign.path, &Path::ALL).map(|path| ("path", name_in(&Path::ALL, path).into())));
        let digits: Vec<_> =
            [("none", None)].into_iter().chain(Digit::ALL.map(|digit| (digit.name(), Some(digit)))).collect();
        changes.extend(
            choice(ui, "Arrow on", sign.traces, &digits).map(|digit| ("traces", digit.map(Digit::name).into())),
        );
        let (mut time, mut still) = (sign.time, sign.still + 1);
        let field = DragValue::new(&mut time).range(1.0..=5.0).speed(0.02).suffix(" letters");
        changes.extend(
            row(ui, "As long as", |ui| ui.add(field).accessible_name("As long as").changed())
                .then(|| ("time", number(time.into(), 2))),
        );
        let field = DragValue::new(&mut still).range(1..=signs.gesture().keys.len()).speed(0.05).prefix("key ");
        changes.extend(
            row(ui, "In charts", |ui| ui.add(field).accessible_name("Key in charts").changed())
                .then(|| ("still", still.into())),
        );
    }
    changes.into_iter().try_for_each(|(field, value)| signs.set(field, value))
}
