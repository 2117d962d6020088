//! A learner's accuracy and speed over time, and which letters they confuse.

use std::path::Path;

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::file_dialog::{self, FileDialog};
use super::theme;
use super::thumbnails::{Card, Thumbnail, Thumbnails};
use crate::controller::Controller;
use crate::render::View;
use crate::store::AtomicFile;

const POINTS: usize = 60;
const CONFUSIONS: usize = 8;

pub struct ProgressPage {
    path: String,
    dialog: FileDialog,
    outcome: Option<Result<String, String>>,
}

impl Default for ProgressPage {
    fn default() -> Self {
        Self { path: file_dialog::offered_path("progress.csv"), dialog: FileDialog::default(), outcome: None }
    }
}

impl ProgressPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &Controller, thumbnails: &mut Thumbnails) {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| theme::panel().show(ui, |ui| self.page(ui, controller, thumbnails)));
    }

    fn page(&mut self, ui: &mut Ui, controller: &Controller, thumbnails: &mut Thumbnails) {
        let (name, history) = (&controller.choices().learner, &controller.learner().history);
        if history.attempts.is_empty() {
            ui.heading(format!("{name} has read no words yet"));
            return drop(ui.label("Each word answered under Practise is kept here."));
        }
        ui.heading(format!("{name}: {} of {} words right", history.words_right(), history.attempts.len()));
        let stretches = history.stretches(POINTS);
        let dates = [stretches.first(), stretches.last()].map(|stretch| stretch.map_or("", |stretch| &stretch.date));
        let fastest = stretches.iter().map(|stretch| stretch.speed).fold(1.0, f32::max).min(1000.0);
        ui.columns_const(|[left, right]| {
            plot(
                left,
                "Words right, in percent",
                &stretches.iter().map(|stretch| 100.0 * stretch.accuracy).collect::<Vec<_>>(),
                100.0,
                dates,
            );
            plot(
                right,
                "Speed, in letters a second",
                &stretches.iter().map(|stretch| stretch.speed).collect::<Vec<_>>(),
                (fastest / 2.0).ceil() * 2.0,
                dates,
            );
        });
        confusions(ui, controller, thumbnails);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let submitted = self.dialog.path_field(ui, &mut self.path, false, true);
            if file_dialog::write_button(ui, "Save as CSV", &self.path, submitted) {
                let written = AtomicFile::write(Path::new(&self.path), |out| controller.write_results(out));
                self.outcome =
                    Some(written.map(|()| format!("Wrote {}.", self.path)).map_err(|error| error.to_string()));
            }
        });
        self.outcome.as_ref().inspect(|outcome| theme::outcome(ui, outcome));
    }
}

fn confusions(ui: &mut Ui, controller: &Controller, thumbnails: &mut Thumbnails) {
    let (table, found) = (controller.table(), controller.confusions().take(CONFUSIONS).collect::<Vec<_>>());
    ui.heading(if found.is_empty() {
        "No letter has lately been taken for another"
    } else {
        "Letters lately confused"
    });
    let columns = ((ui.available_width() / 215.0) as usize).max(1);
    for row in found.chunks(columns) {
        ui.horizontal(|ui| {
            for &(pair, count) in row {
                let labels = [table[pair[0]].label.clone(), format!("as {} ×{count}", table[pair[1]].label)];
                for (index, label) in labels.iter().enumerate() {
                    let thumbnail = Thumbnail::compared(controller, &pair, index, View::Front);
                    thumbnails.card(ui, controller, Card { thumbnail, size: vec2(86.0, 96.0), label, is_chosen: None });
                }
                ui.separator();
            }
        });
    }
}

/// A line through `values`, on a scale from zero to `top`.
fn plot(ui: &mut Ui, title: &str, values: &[f32], top: f32, [first, last]: [&str; 2]) {
    ui.label(title);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 190.0), Sense::hover());
    let said = || format!("{title}: from {:.1} on {first} to {:.1} on {last}", values[0], values[values.len() - 1]);
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, said()));
    let (painter, visuals, font) = (ui.painter(), ui.visuals(), FontId::proportional(14.0));
    let area = Rect::from_min_max(rect.min + vec2(36.0, 8.0), rect.max - vec2(16.0, 26.0));
    for share in [0.0, 0.5, 1.0] {
        let y = area.bottom() - share * area.height();
        painter.hline(area.x_range(), y, visuals.widgets.noninteractive.bg_stroke);
        painter.text(
            pos2(area.left() - 8.0, y),
            Align2::RIGHT_CENTER,
            share * top,
            font.clone(),
            visuals.weak_text_color(),
        );
    }
    painter.text(area.left_bottom() + vec2(0.0, 6.0), Align2::LEFT_TOP, first, font.clone(), visuals.weak_text_color());
    painter.text(area.right_bottom() + vec2(0.0, 6.0), Align2::RIGHT_TOP, last, font, visuals.weak_text_color());
    let ink = if visuals.dark_mode { Color32::from_rgb(120, 176, 255) } else { Color32::from_rgb(16, 84, 204) };
    let place = |(index, value): (usize, &f32)| {
        area.lerp_inside([(index as f32 + 0.5) / values.len() as f32, 1.0 - (value / top).clamp(0.0, 1.0)])
    };
    let points: Vec<_> = values.iter().enumerate().map(place).collect();
    points.iter().for_each(|&point| _ = painter.circle_filled(point, 4.0, ink));
    painter.line(points, Stroke::new(2.0, ink));
}
