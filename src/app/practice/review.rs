//! What was read from a list, shown before its first round.

use egui::{Button, ComboBox, Label, Panel, RichText, ScrollArea, Ui, vec2};

use crate::app::actions::Action;
use crate::app::theme;
use crate::controller::{Command, Controller, DrillMode, ListCommand};
use crate::lesson::list::{Draft, ListOptions};

const ROW: f32 = 26.0;

pub fn review(ui: &mut Ui, controller: &Controller, taken: &mut Vec<Action>) -> Vec<Command> {
    let (own, mut commands) = (controller.own_words(), Vec::new());
    Panel::bottom("start").frame(theme::panel()).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            Action::Enter.button(ui, Button::new("Start").min_size(vec2(84.0, 42.0)).selected(true), taken);
            ui.weak("The words are hidden once the round begins.");
        });
    });
    let Some(draft) = &own.draft else { return Vec::new() };
    theme::panel().show(ui, |ui| {
        ui.heading(format!(
            "{} to ask from {}",
            if own.count() == 1 { "1 word".into() } else { format!("{} words", own.count()) },
            own.title
        ));
        let mut contents = |ui: &mut Ui| {
            ui.horizontal_wrapped(|ui| choices(ui, draft, &mut commands));
            draft.review.notes.iter().for_each(|note| _ = ui.weak(note.sentence()));
            ui.separator();
            words(ui, draft, &own.problems, &mut commands);
        };
        // A quiz's screen is the class's too.
        if controller.choices().drill_mode == DrillMode::Quiz {
            ui.collapsing("Show the words", contents);
        } else {
            contents(ui);
        }
    });
    commands.into_iter().map(Command::List).collect()
}

/// Returns the value that was picked, if one was. Each value comes with its name.
fn menu(ui: &mut Ui, label: &str, current: &str, values: impl Iterator<Item = (String, String)>) -> Option<String> {
    let (label, mut picked) = (ui.label(label), None);
    let menu = ComboBox::from_id_salt(label.id).selected_text(current).show_ui(ui, |ui| {
        for (value, name) in values {
            picked = ui.selectable_label(name == current, name).clicked().then_some(value).or(picked.take());
        }
    });
    menu.response.labelled_by(label.id);
    ui.add_space(10.0);
    picked
}

fn choices(ui: &mut Ui, Draft { options, review, .. }: &Draft, commands: &mut Vec<ListCommand>) {
    let (layout, mut wanted) = (&review.layout, options.clone());
    let named = |name: &str| (name.to_owned(), name.to_owned());
    if layout.sheets.len() > 1
        && let Some(sheet) = menu(ui, "Sheet", &layout.sheet, layout.sheets.iter().map(|name| named(name)))
    {
        wanted = ListOptions { sheet: Some(sheet), ..ListOptions::default() };
    }
    if layout.columns.len() > 1 {
        let read: Vec<_> = layout.columns.iter().filter(|column| column.is_read).collect();
        let current = if let [only] = read[..] { only.name.clone() } else { format!("{} columns", read.len()) };
        let each = layout.columns.iter().map(|column| (column.number.to_string(), column.name.clone()));
        if let Some(column) = menu(ui, "Words from", &current, each.chain([("all".into(), "every column".into())])) {
            wanted.columns = vec![column];
        }
    }
    for (index, group) in review.groups.iter().enumerate() {
        let current = review.filters.get(index).filter(|value| !value.is_empty()).map_or("All", String::as_str);
        let values = [(String::new(), "All".into())].into_iter().chain(review.values(index).into_iter().map(named));
        commands.extend(menu(ui, group, current, values).map(|value| ListCommand::Filter(group.clone(), value)));
    }
    ui.checkbox(&mut wanted.as_written, "Take each cell as it is written");
    commands.extend((wanted != *options).then_some(ListCommand::ReadAs(wanted)));
}

fn words(ui: &mut Ui, Draft { review, .. }: &Draft, problems: &[(usize, String)], commands: &mut Vec<ListCommand>) {
    let shown: Vec<_> = review.items.iter().enumerate().filter(|(_, item)| review.passes_filters(item)).collect();
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, shown.len(), |ui, rows| {
        for &(index, item) in &shown[rows] {
            ui.horizontal(|ui| {
                ui.set_height(ROW);
                let mut ticked = item.ticked;
                commands
                    .extend(ui.checkbox(&mut ticked, &item.text).changed().then_some(ListCommand::Tick(index, ticked)));
                let remark = match problems.iter().find(|(at, _)| *at == index) {
                    Some((_, why)) => RichText::new(format!("left out: {why}")).color(ui.visuals().warn_fg_color),
                    None => RichText::new(item.remark()).weak(),
                };
                (!remark.is_empty()).then(|| ui.add(Label::new(remark).truncate()));
            });
        }
    });
}
