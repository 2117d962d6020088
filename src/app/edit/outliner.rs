//! The scene graph as a folding tree.

use std::collections::BTreeSet;

use egui::{Button, Checkbox, RichText, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2};

use crate::editor::Poser;
use crate::figure::Figure;

const ROW: f32 = 20.0;
const INDENT: f32 = 9.0;
/// Levels below this are indented no further, or a deep skeleton would leave the panel.
const DEEPEST: usize = 8;

struct Item {
    label: String,
    is_named: bool,
    parent: Option<usize>,
    depth: usize,
    has_children: bool,
}

pub struct Outliner {
    /// One for each node.
    items: Vec<Item>,
    folded: Vec<bool>,
    search: String,
    /// The selection as it last was, so that a new one can be brought into sight.
    known: Option<usize>,
}

impl Outliner {
    pub fn new(figure: &Figure) -> Self {
        let item = |label: String, is_named, parent| Item { label, is_named, parent, depth: 0, has_children: false };
        let mut items: Vec<Item> = match figure.scene() {
            None => figure.joints.iter().map(|joint| item(joint.name.clone(), true, joint.parent)).collect(),
            Some(scene) => Vec::from_iter(scene.nodes.iter().map(|node| {
                let name = node.body_name.as_deref().or(node.name.as_deref());
                item(name.unwrap_or(node.type_name).into(), name.is_some() && node.transform().is_some(), node.parent)
            })),
        };
        // Only the ways to named transforms begin open.
        let mut folded = vec![true; items.len()];
        for index in 0..items.len() {
            if let Some(parent) = items[index].parent {
                (items[index].depth, items[parent].has_children) = (items[parent].depth + 1, true);
            }
        }
        for (index, item) in items.iter().enumerate().rev() {
            item.parent.inspect(|&parent| folded[parent] &= !item.is_named && folded[index]);
        }
        Self { items, folded, search: String::new(), known: None }
    }

    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.items[node].parent, |&node| self.items[node].parent)
    }

    /// A search lists what matches wherever it is, and nothing else.
    fn rows(&self) -> Vec<usize> {
        let wanted = self.search.trim().to_lowercase();
        let mut is_listed = vec![false; self.items.len()];
        for (index, item) in self.items.iter().enumerate() {
            is_listed[index] = match wanted.as_str() {
                "" => item.parent.is_none_or(|parent| is_listed[parent] && !self.folded[parent]),
                wanted => item.label.to_lowercase().contains(wanted),
            };
        }
        (0..is_listed.len()).filter(|&index| is_listed[index]).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, poser: &mut dyn Poser, selected: &mut Option<usize>) {
        let search = TextEdit::singleline(&mut self.search).hint_text("Find a node").desired_width(f32::INFINITY);
        let search = ui.add(search).accessible_name("Find a node");
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            *selected = self.rows().first().copied().or(*selected);
        }
        let newly = selected.filter(|_| self.known != *selected);
        for above in newly.into_iter().flat_map(|node| self.ancestors(node)).collect::<Vec<_>>() {
            self.folded[above] = false;
        }
        let rows = self.rows();
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        (ui.spacing_mut().interact_size, ui.spacing_mut().button_padding) = (vec2(ROW, ROW), vec2(4.0, 0.0));
        if rows.is_empty() {
            ui.weak("No node has that name.");
        }
        ScrollArea::both().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
            if let Some(row) = newly.and_then(|node| rows.binary_search(&node).ok()) {
                let corner = ui.cursor().min + vec2(0.0, ROW * (row as f32 - shown.start as f32));
                ui.scroll_to_rect(egui::Rect::from_min_size(corner, vec2(1.0, ROW)), None);
            }
            rows[shown]
                .iter()
                .for_each(|&node| _ = ui.push_id(node, |ui| ui.horizontal(|ui| self.row(ui, node, poser, selected))));
        });
        self.known = *selected;
    }

    fn row(&mut self, ui: &mut Ui, node: usize, poser: &mut dyn Poser, selected: &mut Option<usize>) {
        let (item, is_searching) = (&self.items[node], !self.search.trim().is_empty());
        let mut is_shown = !poser.hidden().contains(&node);
        if ui.add(Checkbox::without_text(&mut is_shown)).accessible_name(format!("Show {}", item.label)).changed() {
            poser.hide(poser.hidden() ^ &BTreeSet::from([node]));
        }
        ui.add_space(if is_searching { 0.0 } else { INDENT * item.depth.min(DEEPEST) as f32 });
        let folds = item.has_children && !is_searching;
        let (_, fold) = ui.allocate_exact_size(vec2(12.0, ROW), if folds { Sense::click() } else { Sense::hover() });
        if folds {
            let name = format!("{} {}", if self.folded[node] { "Unfold" } else { "Fold" }, item.label);
            fold.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
            self.folded[node] ^= fold.clicked();
            let icon = fold.clone().with_new_rect(egui::Rect::from_center_size(fold.rect.center(), vec2(10.0, 10.0)));
            egui::collapsing_header::paint_default_icon(ui, f32::from(!self.folded[node]), &icon);
        }
        let is_faint = !item.is_named || !is_shown || self.ancestors(node).any(|above| poser.hidden().contains(&above));
        let label = if is_faint { RichText::new(&item.label).weak() } else { RichText::new(&item.label) };
        if ui
            .add(Button::selectable(*selected == Some(node), label).wrap_mode(egui::TextWrapMode::Extend))
            .on_hover_text(&item.label)
            .clicked()
        {
            *selected = Some(node);
        }
    }
}
