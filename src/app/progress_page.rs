//! A learner's accuracy and speed over time, and what they confuse or give up.

use egui::{Align2, FontId, Rect, RichText, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::learner_files::LearnerFiles;
use super::learner_picker::LearnerPicker;
use super::theme::{self, Palette};
use super::thumbnails::{Card, Thumbnail, Thumbnails};
use super::{layout, widgets};
use crate::controller::{Command, Controller, Report};
use crate::render::View;

const POINTS: usize = 60;

#[derive(Default)]
pub struct ProgressPage {
    learners: LearnerPicker,
    pub files: LearnerFiles,
}

impl ProgressPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, thumbnails: &mut Thumbnails) {
        let report = controller.report(POINTS);
        layout::side(ui, "learner", |ui| {
            self.learners.show(ui, controller);
            self.files.show(ui, controller);
            if !report.speeds.is_empty() {
                ui.separator();
                widgets::large(ui, "Your speed in each drill");
                report
                    .speeds
                    .iter()
                    .for_each(|(drill, speed)| _ = ui.label(format!("{drill}: {speed} letters a second")));
            }
            if !report.given_up.is_empty() {
                ui.separator();
                widgets::large(ui, "Words that you gave up on");
                ui.label(report.given_up.join(", "));
            }
        });
        let page = |ui: &mut Ui| {
            ui.label(RichText::new(&report.title).size(theme::DISPLAY));
            if report.figures.is_empty() {
                return drop(ui.label("No words read yet. Each answer in Learn and Practice is kept here."));
            }
            figures(ui, &report);
            plots(ui, &report);
            confusions(ui, controller, &report, thumbnails).into_iter().for_each(|command| controller.send(command));
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| theme::panel().inner_margin(16).show(ui, page));
    }
}

fn figures(ui: &mut Ui, report: &Report) {
    let Palette { paper, accent, .. } = Palette::of(ui);
    ui.columns(3, |columns| {
        for (ui, [figure, meaning]) in columns.iter_mut().zip(&report.figures) {
            ui.vertical(|ui| {
                widgets::tinted(ui, paper, paper, |ui| {
                    ui.set_min_height(84.0);
                    ui.label(RichText::new(figure).size(theme::DISPLAY).color(accent));
                    ui.label(meaning);
                })
            });
        }
    });
}

fn plots(ui: &mut Ui, Report { stretches, .. }: &Report) {
    let dates = [stretches.first(), stretches.last()].map(|stretch| stretch.map_or("", |stretch| &stretch.date));
    let shares: Vec<f32> = stretches.iter().map(|stretch| 100.0 * stretch.accuracy).collect();
    let speeds: Vec<f32> = stretches.iter().filter_map(|stretch| stretch.speed).collect();
    let fastest = speeds.iter().copied().fold(1.0, f32::max).min(1000.0);
    ui.columns_const(|[left, right]| {
        plot(left, "Answers right, in percent", &shares, 100.0, dates);
        (!speeds.is_empty()).then(|| {
            plot(right, "Speed of the words read, in letters a second", &speeds, (fastest / 2.0).ceil() * 2.0, dates)
        });
    });
}

fn confusions(ui: &mut Ui, controller: &Controller, report: &Report, thumbnails: &mut Thumbnails) -> Option<Command> {
    let (table, mut command) = (controller.table(), None);
    ui.heading(if report.confusions.is_empty() { "No letters mixed up lately" } else { "Letters that you mix up" });
    for row in report.confusions.chunks(((ui.available_width() / 240.0) as usize).max(1)) {
        ui.horizontal_top(|ui| {
            for confusion in row {
                ui.vertical(|ui| {
                    ui.set_width(230.0);
                    ui.horizontal(|ui| {
                        for (index, &sign) in confusion.signs.iter().enumerate() {
                            let thumbnail = Thumbnail::compared(controller, &confusion.signs, index, View::Front);
                            thumbnails.card(
                                ui,
                                controller,
                                Card { thumbnail, size: vec2(96.0, 104.0), label: &table[sign].label, is_chosen: None },
                            );
                        }
                    });
                    ui.label(&confusion.in_words);
                    if ui
                        .button("Practice this")
                        .accessible_name(format!("Practice {}", confusion.names.join(" and ")))
                        .clicked()
                    {
                        command = Some(Command::PracticeSigns(confusion.names.to_vec()));
                    }
                });
            }
        });
    }
    command
}

/// A line through `values`, on a scale from zero to `top`.
fn plot(ui: &mut Ui, title: &str, values: &[f32], top: f32, [first, last]: [&str; 2]) {
    ui.label(title);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 170.0), Sense::hover());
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
    let ink = Palette::of(ui).accent;
    let place = |(index, value): (usize, &f32)| {
        area.lerp_inside([(index as f32 + 0.5) / values.len() as f32, 1.0 - (value / top).clamp(0.0, 1.0)])
    };
    let points: Vec<_> = values.iter().enumerate().map(place).collect();
    points.iter().for_each(|&point| _ = painter.circle_filled(point, 4.0, ink));
    painter.line(points, Stroke::new(2.0, ink));
}
