//! The selected node's translation, rotation and scale, and what it is anchored to.

use egui::{Button, ComboBox, RichText, Slider, SliderClamping, Ui};
use glam::Vec3;

use super::widgets::{self, row, triple};
use crate::editor::Poser;
use crate::figure::{Anchor, Figure, Hold, Local};

/// A menu lists no more than this.
const MAX_LISTED: usize = 400;

pub fn show(ui: &mut Ui, poser: &mut dyn Poser, selected: &mut Option<usize>) {
    let figure = poser.figure().clone();
    let Some(node) = *selected else {
        ui.label("Drag a dot to move an end point, or click a part to turn it.");
        return;
    };
    let type_name = figure.scene().map_or("Joint", |scene| scene.nodes[node].type_name);
    let Some(joint) = figure.joint_at(node) else {
        ui.label(format!("A {type_name} has no transform of its own."));
        let carrier = figure.scene().and_then(|scene| scene.lineage(node).find_map(|above| figure.joint_at(above)));
        if let Some(carrier) = carrier
            .map(|joint| &figure.joints[joint])
            .filter(|joint| ui.button(format!("Select {}", joint.name)).clicked())
        {
            *selected = Some(carrier.node);
        }
        return;
    };
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(RichText::new(&figure.joints[joint].name).strong().size(17.0)).truncate());
        ui.weak(format!("{type_name}, in {}", unit(&figure).0));
    });
    ui.add_enabled_ui(poser.hindrance().is_none(), |ui| {
        transform(ui, poser, &figure, joint);
        anchoring(ui, poser, &figure, joint);
    });
}

/// What lengths are shown in: its name, how many make a metre, and a drag's speed and decimals.
fn unit(figure: &Figure) -> (&'static str, f32, (f32, usize)) {
    if figure.size < 5.0 { ("mm", 1000.0, (figure.size, 1)) } else { ("meters", 1.0, (figure.size / 1000.0, 3)) }
}

fn transform(ui: &mut Ui, poser: &mut dyn Poser, figure: &Figure, joint: usize) {
    const RIGS_OWN: &str =
        "A hand's bones keep the sizes that its rig gives them. Open the rig as a scene to change these.";
    let (own, before, (unit, factor, pace)) = (&figure.joints[joint], poser.pose()[joint], unit(figure));
    let (mut local, (place, _, size)) = (before, own.parts(&before));
    match own.limits {
        None => _ = triple(ui, "Rotation", &mut local.angles, 1.0, (0.5, 1)),
        Some([least, most]) => {
            let order = if figure.is_anatomical(joint) { [0, 2, 1] } else { [0, 1, 2] };
            for axis in order.into_iter().filter(|&axis| own.turns_about(axis)) {
                let (name, sign) = figure.angle_name(joint, axis);
                let (name, [a, b]) = (
                    if name.len() == 1 { format!("Turn {name}") } else { widgets::titled(name) },
                    [least, most].map(|end| end[axis] * sign),
                );
                row(ui, &name, |ui| {
                    let mut angle = local.angles[axis] * sign + 0.0;
                    ui.spacing_mut().slider_width = (ui.available_width() - 66.0).max(30.0);
                    let slider = Slider::new(&mut angle, a.min(b)..=a.max(b))
                        .clamping(SliderClamping::Edits)
                        .fixed_decimals(1)
                        .suffix("°");
                    if ui.add(slider).accessible_name(&name).changed() {
                        local.angles[axis] = angle * sign;
                    }
                });
            }
        }
    }
    let (mut moved, mut scaled) = (place, size);
    // A file's own units, under a scaled parent, would mean nothing.
    let stretch = figure.frame(poser.pose(), own.parent).matrix3.determinant().abs().cbrt().max(1e-6);
    let sliding =
        ui.add_enabled_ui(figure.slides(joint), |ui| triple(ui, "Translation", &mut moved, factor * stretch, pace));
    sliding.response.on_hover_text(format!("In its parent, in {unit}")).on_disabled_hover_text(RIGS_OWN);
    ui.add_enabled_ui(figure.scene().is_some(), |ui| triple(ui, "Scale", &mut scaled, 1.0, (0.005, 3)))
        .response
        .on_disabled_hover_text(RIGS_OWN);
    local.shift += moved - place;
    if scaled != size {
        local.scale = (local.scale * scaled / size).clamp(Vec3::splat(0.01), Vec3::splat(100.0));
    }
    if local != before {
        poser.set_local(joint, local);
    }
    if !figure.chain(joint).is_empty() {
        let mut target = figure.pivot(poser.pose(), joint);
        let placing = ui.scope(|ui| triple(ui, "In the world", &mut target, factor, pace));
        placing.response.on_hover_text(format!("In {unit}. Its limb follows."));
        placing.inner.then(|| poser.drag(joint, target));
    }
}

fn anchoring(ui: &mut Ui, poser: &mut dyn Poser, figure: &Figure, joint: usize) {
    if !figure.can_hold(joint, Anchor::World) {
        return;
    }
    let (hold, mut chosen) = (poser.hold_on(joint), None);
    let anchor = hold.map(|hold| hold.anchor);
    row(ui, "Anchor", |ui| {
        for (name, choice, hint) in [
            ("None", None, "It goes where its joints turn it"),
            ("Body", Some(Anchor::Body), "It keeps its place on what its limb grows from"),
            ("World", Some(Anchor::World), "It stays put while the wrist or the body moves"),
        ] {
            chosen = ui
                .add(Button::new(name).selected(anchor == choice))
                .on_hover_text(hint)
                .clicked()
                .then_some(choice)
                .or(chosen);
        }
    });
    row(ui, "Tether to", |ui| {
        let current = if let Some(Anchor::Tether(other)) = anchor { &figure.joints[other].name } else { "Nothing" };
        let list = |ui: &mut Ui| {
            let others = (0..figure.joints.len())
                .filter(|&other| figure.joints[other].is_named && figure.can_hold(joint, Anchor::Tether(other)));
            for choice in [None].into_iter().chain(others.take(MAX_LISTED).map(Some)) {
                let (name, choice) =
                    (choice.map_or("Nothing", |other| &figure.joints[other].name), choice.map(Anchor::Tether));
                chosen = ui.selectable_label(name == current, name).clicked().then_some(choice).or(chosen);
            }
        };
        let menu = ComboBox::from_id_salt("tether")
            .selected_text(current)
            .width(ui.available_width())
            .truncate()
            .height(400.0);
        menu.show_ui(ui, list).response.accessible_name("Tether to");
    });
    if let Some(choice) = chosen.filter(|&choice| choice != anchor) {
        poser.anchor(joint, choice);
    } else if let Some(hold @ Hold { anchor: Anchor::Tether(_), place, .. }) = hold {
        let ((_, factor, pace), mut shift) = (unit(figure), place.shift);
        if triple(ui, "Offset", &mut shift, factor, pace) {
            let pose = poser.pose().to_vec();
            poser.put(&pose, &[Hold { place: Local { shift, ..place }, ..hold }]);
        }
    }
}
