//! Which sign is edited, and all that it has besides its poses.

use egui::{Button, ComboBox, DragValue, TextEdit, Ui};
use serde_json::Value;

use super::widgets::{self, choice, row, section};
use crate::alphabet::{Contact, Double, MAX_LABEL, SignId, Site};
use crate::diagnostic::Result;
use crate::editor::SignWork;
use crate::motion::Path;
use crate::rig::Digit;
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
        ui.horizontal(buttons).inner
    }
}

pub fn show(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let results = [
        section(ui, "For learners", true, |ui| words(ui, signs)),
        section(ui, "Contacts", true, |ui| contacts(ui, signs)),
        signs.focus.0.and_then(|_| section(ui, "Movement", true, |ui| movement(ui, signs))),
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

fn contacts(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let (mut contacts, mut removed, mut closes) = (signs.sign().contacts.clone(), None, false);
    for (index, Contact(sites)) in contacts.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 38.0) / 2.0;
            for (side, site) in sites.iter_mut().enumerate() {
                let menu = ComboBox::from_id_salt(("contact", index, side))
                    .selected_text(site.name())
                    .width(width)
                    .truncate()
                    .height(400.0);
                let list =
                    |ui: &mut Ui| Site::all().for_each(|other| _ = ui.selectable_value(site, other, other.name()));
                ui.allocate_ui(egui::vec2(width, 22.0), |ui| {
                    menu.show_ui(ui, list).response.accessible_name(format!("Contact {}, part {}", index + 1, side + 1))
                });
            }
            removed = ui
                .button("×")
                .accessible_name(format!("Remove contact {}", index + 1))
                .clicked()
                .then_some(index)
                .or(removed);
        });
    }
    removed.map(|index| contacts.remove(index));
    ui.horizontal(|ui| {
        contacts.extend(
            ui.button("Add a contact").clicked().then_some(Contact([Site::Tip(Digit::Thumb), Site::Tip(Digit::Index)])),
        );
        closes = ui
            .button("Make them touch")
            .on_hover_text("Bends the digits as little as closes the contacts and undoes overlaps")
            .clicked();
    });
    closes.then(|| signs.close_contacts());
    if contacts == signs.sign().contacts { Ok(()) } else { signs.set_contacts(&contacts) }
}

fn movement(ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
    let (sign, mut changes) = (signs.sign(), Vec::<(&str, Value)>::new());
    changes.extend(
        choice(ui, "Doubled", sign.double, &Double::ALL).map(|double| ("double", name_in(&Double::ALL, double).into())),
    );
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
