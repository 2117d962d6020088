//! The clips end to end with their layers under them, and the chosen clip's keys.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Response, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo,
    pos2, vec2,
};

use super::commands::Command;
use super::overlay::{EDGE, HOT};
use super::transport;
use super::widgets::pointer_on;
use crate::animation::{Content, Curve, Track};
use crate::diagnostic::Result;
use crate::editor::{ClipWork, Poser};
use crate::figure::Anchor;

/// In points: the names at the left, a row, and how near the pointer must come to a key.
const NAMES: f32 = 150.0;
const ROW: f32 = 19.0;
const REACH: f32 = 7.0;
const PLAYHEAD: Color32 = Color32::from_rgb(226, 56, 56);
/// After a longer gap between frames the playhead goes on where it was.
const LONGEST_STEP: f64 = 0.25;

#[derive(Default)]
pub struct Timeline {
    /// The window's time when the playhead last moved, if it has yet, while it plays.
    playing: Option<Option<f64>>,
    /// The track whose key was last clicked: its joint, and whether it is an anchor's.
    track: Option<(usize, bool)>,
    holds_key: bool,
    /// The frames in sight, once the user has zoomed in.
    window: Option<Rangef>,
}

/// Between frames and the window.
#[derive(Clone, Copy)]
struct Scale {
    frames: Rangef,
    across: Rangef,
}

impl Scale {
    fn x(self, frame: f64) -> f32 {
        egui::remap(frame as f32, self.frames, self.across)
    }

    fn frame(self, x: f32) -> f64 {
        egui::remap(x, self.across, self.frames).into()
    }

    /// The part of a row that is not its name.
    fn lane(self, row: Rect) -> Rect {
        Rect::from_x_y_ranges(self.across.expand(REACH), row.y_range())
    }
}

impl Timeline {
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn play_or_pause(&mut self, clips: &mut ClipWork) {
        if self.is_playing() {
            self.stop(clips);
        } else {
            (self.playing, clips.shows_control) = (Some(None), false);
        }
    }

    pub fn stop(&mut self, clips: &mut ClipWork) {
        self.playing.take().inspect(|_| clips.snap(clips.frame));
    }

    /// The track that a command on one key is meant for, or `None` for all of them.
    pub fn track(&self, clips: &ClipWork) -> Option<usize> {
        let is_it = |track: &Track| {
            self.track == Some((track.joint, track.anchor.is_some())) && track.key_at(clips.share()).is_some()
        };
        clips.chosen().tracks().iter().position(is_it)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        clips: &mut ClipWork,
        selected: &mut Option<usize>,
        taken: &mut Vec<Command>,
    ) -> Result<()> {
        if let Some(last) = &mut self.playing {
            let now = ui.input(|input| input.time);
            let seconds = last.replace(now).map_or(0.0, |last| (now - last).min(LONGEST_STEP));
            clips.seek((clips.frame + seconds * clips.animation().fps) % clips.sampler.last_frame());
            ui.ctx().request_repaint();
        }
        let result = ui.horizontal(|ui| transport::show(ui, clips, self.is_playing(), taken)).inner;
        let (area, whole) = (ui.available_rect_before_wrap(), Rangef::new(0.0, clips.sampler.last_frame() as f32));
        let left = area.left() + NAMES.min(0.3 * area.width());
        let mut scale = Scale {
            frames: self.window.unwrap_or(whole),
            across: Rangef::new(left, (area.right() - 16.0).max(left + 1.0)),
        };
        scale.frames = self.zoomed(ui, area, scale, whole);
        ui.spacing_mut().item_spacing.y = 1.0;

        let ruler = row(ui, "Ruler", Sense::click_and_drag());
        paint_ruler(ui, ruler.rect, scale);
        if let Some(pointer) = pointer_on(&ruler) {
            (self.playing, self.track) = (None, None);
            clips.snap(scale.frame(pointer.x));
        }
        if clips.sampler.tracks().next().is_some() {
            self.letters(ui, clips, scale);
        }
        let depth = clips.sampler.spans.iter().map(|span| span.strips.len()).max().unwrap_or(1);
        let rows = depth + 1 + clips.chosen().tracks().len();
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(ROW).show_rows(ui, ROW, rows, |ui, shown| {
            for index in shown {
                ui.push_id(index, |ui| match index.checked_sub(depth) {
                    None => self.strips(ui, clips, scale, index),
                    Some(row) => self.keys(ui, clips, scale, row.checked_sub(1), selected),
                });
            }
        });
        let x = scale.x(clips.frame);
        ui.painter_at(scale.lane(area))
            .line_segment([pos2(x, area.top()), pos2(x, area.bottom())], Stroke::new(1.5, PLAYHEAD));
        result
    }

    /// Ctrl and the wheel zoom about the pointer, and scrolling sideways pans.
    fn zoomed(&mut self, ui: &Ui, area: Rect, scale: Scale, whole: Rangef) -> Rangef {
        let (mut frames, pointer) =
            (scale.frames, ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)));
        if let Some(pointer) = pointer {
            let (zoom, pan) =
                ui.input(|input| (input.zoom_delta().min(frames.span() / 4.0).max(0.1), input.smooth_scroll_delta().x));
            let (about, shift) = (scale.frame(pointer.x) as f32, -pan * frames.span() / scale.across.span());
            frames =
                Rangef::new(about + (frames.min - about) / zoom + shift, about + (frames.max - about) / zoom + shift);
        }
        let start = frames.min.min(whole.max - frames.span()).max(0.0);
        self.window = (frames.span() < 0.999 * whole.span()).then(|| Rangef::new(start, start + frames.span()));
        self.window.unwrap_or(whole)
    }

    /// Marks each spelled letter for as long as it is held. A click goes to the middle of the nearest.
    fn letters(&mut self, ui: &mut Ui, clips: &mut ClipWork, scale: Scale) {
        let (sampler, response) = (clips.sampler.clone(), row(ui, "Letters", Sense::click()));
        name(ui, response.rect, scale, "Letters", false);
        let holds = || {
            sampler.tracks().flat_map(|(track, [from, to])| {
                let fps = sampler.animation.fps;
                let frame = move |seconds: f64| (from + seconds / track.duration * (to - from)) * fps;
                track.steps.iter().map(move |step| (&track.table[step.token.sign].label, step.hold.map(frame)))
            })
        };
        let (painter, visuals, mut written) = (ui.painter_at(scale.lane(response.rect)), ui.visuals(), f32::MIN);
        for (label, [from, to]) in holds() {
            let mark = Rect::from_x_y_ranges(scale.x(from) - 1.0..=scale.x(to) + 1.0, response.rect.y_range());
            let is_held = (from - 0.5..=to + 0.5).contains(&clips.frame);
            painter.rect_filled(
                mark,
                3,
                if is_held { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill },
            );
            // Labels that would run together wait until the timeline is zoomed.
            if mark.center().x - 6.0 > written && painter.clip_rect().intersects(mark) {
                let font = FontId::proportional(13.0);
                written = painter.text(mark.center(), Align2::CENTER_CENTER, label, font, visuals.text_color()).right();
            }
        }
        if let Some(frame) = pointer_on(&response).filter(|_| response.clicked()).map(|pointer| scale.frame(pointer.x))
        {
            let middles = holds().map(|(_, [from, to])| from.midpoint(to));
            middles
                .min_by(|a, b| (a - frame).abs().total_cmp(&(b - frame).abs()))
                .inspect(|&middle| clips.snap(middle));
            self.playing = None;
        }
    }

    /// The clips that lie `level` deep: the first of each span, or a layer.
    fn strips(&mut self, ui: &mut Ui, clips: &mut ClipWork, scale: Scale, level: usize) {
        let line = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
        name(ui, line, scale, if level == 0 { "Clips" } else { "Layer" }, false);
        let (sampler, painter, visuals) = (clips.sampler.clone(), ui.painter_at(scale.lane(line)), ui.visuals());
        for span in sampler.spans.iter().filter(|span| level < span.strips.len()) {
            let (index, y) = (span.strips.start + level, line.center().y);
            let (strip, block) = (
                &sampler.animation.strips[index],
                Rect::from_x_y_ranges(scale.x(span.start)..=scale.x(span.end), line.y_range()),
            );
            let response = ui.interact(block.intersect(scale.lane(line)), ui.scope_id().with(index), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(
                    egui::accesskit::Role::Button,
                    true,
                    index == clips.strip,
                    format!("Clip {}", strip.name),
                )
            });
            if response.clicked() {
                self.playing = None;
                clips.choose(
                    index,
                    span.share(pointer_on(&response).map_or(0.0, |pointer| scale.frame(pointer.x).round())),
                );
            }
            let fill =
                if index == clips.strip { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill };
            painter.line_segment(
                [pos2(scale.x(span.joining), y), pos2(block.left(), y)],
                Stroke::new(f32::from(level == 0), visuals.weak_text_color()),
            );
            painter.rect(block, 4, fill, ui.style().interact(&response).bg_stroke, egui::StrokeKind::Inside);
            let text = if matches!(strip.content, Content::Spelled(_)) {
                format!("“{}”", strip.name)
            } else {
                strip.name.clone()
            };
            let start = pos2(block.left().max(scale.across.min) + 6.0, y);
            painter.with_clip_rect(block.shrink(2.0)).text(
                start,
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(13.0),
                visuals.text_color(),
            );
        }
    }

    /// One track's keys, or the times at which any has one. The playhead goes with a key that is dragged.
    fn keys(
        &mut self,
        ui: &mut Ui,
        clips: &mut ClipWork,
        scale: Scale,
        index: Option<usize>,
        selected: &mut Option<usize>,
    ) {
        let (sampler, span) = (clips.sampler.clone(), clips.span().clone());
        let (strip, joints) = (&sampler.animation.strips[clips.strip], &sampler.assets.figure.joints);
        let track = index.and_then(|index| strip.tracks().get(index));
        let title = track.map_or("All parts".into(), |track| match (&joints[track.joint].name, track.anchor) {
            (name, None) => name.clone(),
            (name, Some(Anchor::Body)) => format!("{name} · body"),
            (name, Some(Anchor::World)) => format!("{name} · world"),
            (name, Some(Anchor::Tether(other))) => format!("{name} · {}", joints[other].name),
        });
        let times = track.map_or_else(|| strip.key_times(), |track| track.keys.iter().map(|key| key.at).collect());
        let (response, x) =
            (row(ui, &format!("Keys of {title}"), Sense::CLICK | Sense::DRAG), |at: f64| scale.x(span.frame(at)));
        let press = ui.input(|input| {
            input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| input.pointer.primary_pressed())
        });
        if let Some(press) = press.filter(|_| response.is_pointer_button_down_on() || response.clicked()) {
            let near = times.iter().copied().filter(|&at| (x(at) - press.x).abs() < REACH);
            let key = near.min_by(|&a, &b| (x(a) - press.x).abs().total_cmp(&(x(b) - press.x).abs()));
            (self.playing, self.holds_key, self.track) =
                (None, key.is_some(), track.map(|track| (track.joint, track.anchor.is_some())));
            *selected = track.map(|track| joints[track.joint].node).or(*selected);
            key.inspect(|&at| clips.choose(clips.strip, at));
        }
        match pointer_on(&response).map(|pointer| (pointer.x, scale.frame(pointer.x))) {
            Some((_, frame))
                if self.holds_key
                    && (response.dragged() || response.drag_stopped())
                    && frame.round() != clips.frame =>
            {
                clips.move_key(index, frame, ui.input(|input| input.modifiers.shift));
                ui.ctx().request_repaint();
            }
            Some((x, frame)) if !self.holds_key && x > scale.across.min - REACH => {
                clips.snap(frame.clamp(span.start, span.end))
            }
            _ => {}
        }

        let (painter, y, line) = (
            ui.painter_at(scale.lane(response.rect)),
            response.rect.center().y,
            ui.visuals().widgets.noninteractive.bg_stroke,
        );
        name(ui, response.rect, scale, &title, track.is_some_and(|track| Some(joints[track.joint].node) == *selected));
        painter.line_segment([pos2(x(0.0), y), pos2(x(1.0), y)], line);
        for (track, pair) in track.into_iter().flat_map(|track| track.keys.windows(2).map(move |pair| (track, pair))) {
            let ends = [pair[0].at, pair[1].at].map(|at| pos2(x(at), y));
            if pair[0].value != pair[1].value || pair[0].control.is_some() {
                painter.line_segment(ends, Stroke::new(3.0, ui.visuals().selection.bg_fill));
            }
            if pair[0].control.is_some() && track.curve == Curve::Moves {
                painter.circle_stroke(ends[0].lerp(ends[1], 0.5), 3.0, Stroke::new(1.2, ui.visuals().text_color()));
            }
        }
        let (now, is_meant) = (clips.share(), self.track(clips).is_none_or(|meant| index == Some(meant)));
        times
            .into_iter()
            .for_each(|at| diamond(&painter, pos2(x(at), y), is_meant && at == now && clips.hindrance().is_none()));
    }
}

fn row(ui: &mut Ui, name: &str, sense: Sense) -> Response {
    let (_, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), sense);
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, name));
    response
}

fn name(ui: &Ui, row: Rect, scale: Scale, text: &str, is_selected: bool) {
    let painter = ui.painter_at(row.with_max_x(scale.across.min - REACH - 2.0));
    is_selected.then(|| painter.rect_filled(painter.clip_rect(), 4, ui.visuals().selection.bg_fill));
    painter.text(
        row.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        FontId::proportional(13.0),
        ui.visuals().text_color(),
    );
}

fn diamond(painter: &Painter, centre: Pos2, is_current: bool) {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)].map(|way| centre + way * 5.5);
    painter.add(Shape::convex_polygon(
        corners.into(),
        if is_current { HOT } else { Color32::WHITE },
        Stroke::new(1.2, EDGE),
    ));
}

fn paint_ruler(ui: &Ui, row: Rect, scale: Scale) {
    /// Points between numbers, at the least.
    const ROOM: f32 = 46.0;
    let steps = (0..10).flat_map(|power| [1_u64, 2, 5].map(|step| step * 10_u64.pow(power)));
    let step = steps
        .into_iter()
        .find(|&step| step as f32 * scale.across.span() / scale.frames.span() >= ROOM)
        .unwrap_or(u64::MAX);
    let (painter, ink) = (ui.painter_at(scale.lane(row).expand2(vec2(8.0, 0.0))), ui.visuals().weak_text_color());
    for frame in (scale.frames.min as u64 / step..=scale.frames.max as u64 / step).map(|tick| tick * step) {
        let x = scale.x(frame as f64);
        painter.line_segment([pos2(x, row.bottom() - 4.0), pos2(x, row.bottom())], Stroke::new(1.0, ink));
        painter.text(pos2(x, row.top()), Align2::CENTER_TOP, frame, FontId::proportional(12.0), ink);
    }
}
