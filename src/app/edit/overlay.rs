//! What is drawn over the figure: the dots on its end points, its holds, and its paths.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{Vec2, Vec3};

use crate::animation::Sampler;
use crate::editor::{ClipWork, Poser};
use crate::figure::{Anchor, Figure};
use crate::render::Eye;
use crate::scene::Ray;

pub const HOT: Color32 = Color32::from_rgb(255, 196, 40);
pub const EDGE: Color32 = Color32::from_rgb(24, 28, 36);
const PATH: Color32 = Color32::from_rgb(214, 60, 150);
const HELD: Color32 = Color32::from_rgb(0, 190, 170);
/// Points from a dot's middle within which it can be taken.
const DOT_REACH: f32 = 11.0;
/// Points along a path, besides its keys.
const PATH_SAMPLES: u16 = 64;
/// Paths beyond this many would only tangle, and slow a drag.
const MAX_PATHS: usize = 8;
const MAX_MARKS: usize = 100;

/// Between the world and the window.
#[derive(Clone, Copy)]
pub struct Projection {
    pub eye: Eye,
    pub rect: Rect,
}

impl Projection {
    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        let place = self.eye.place(point).filter(|place| place.abs().max_element() < 100.0)?;
        Some(self.rect.min + self.rect.size() * vec2(place.x, place.y))
    }

    pub fn ray(&self, pointer: Pos2) -> Ray {
        let place = (pointer - self.rect.min) / self.rect.size();
        self.eye.ray(Vec2::new(place.x, place.y))
    }

    /// The way that the eye looks.
    pub fn ahead(&self) -> Vec3 {
        self.eye.matrix.transform_vector3(Vec3::NEG_Z)
    }

    /// The point under `pointer` that is as far ahead as `like` is.
    pub fn level_with(&self, like: Vec3, pointer: Pos2) -> Vec3 {
        let Ray { origin, direction } = self.ray(pointer);
        origin + direction * (like - origin).dot(self.ahead()) / direction.dot(self.ahead())
    }

    /// Metres to a point of the window, as far ahead as `like` is.
    pub fn scale_at(&self, like: Vec3) -> f32 {
        (like - Vec3::from(self.eye.matrix.translation)).dot(self.ahead()) * 2.0 * self.eye.half_frame().y
            / self.rect.height()
    }
}

pub fn nearest_dot(dots: &[(usize, Pos2)], pointer: Pos2) -> Option<usize> {
    let near =
        dots.iter().map(|&(end, place)| (place.distance(pointer), end)).filter(|(distance, _)| *distance < DOT_REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
}

/// One that is held is square, so that colour is not all that tells.
pub fn dot(painter: &Painter, place: Pos2, is_hot: bool, is_held: bool) {
    let (radius, usual) = (if is_hot { 6.5 } else { 4.5 }, if is_held { HELD } else { Color32::WHITE });
    let square = Rect::from_center_size(place, vec2(2.0, 2.0) * radius);
    painter.rect(
        square,
        if is_held { 0.0 } else { radius },
        if is_hot { HOT } else { usual },
        Stroke::new(1.5, EDGE),
        StrokeKind::Middle,
    );
}

/// A line to what each part is tethered to, and a ring at any place that its limb cannot reach.
pub fn holds(painter: &Painter, projection: &Projection, figure: &Figure, poser: &dyn Poser) {
    for hold in poser.holds() {
        let anchorage = figure.anchorage(poser.pose(), hold.joint, hold.anchor);
        let points = [
            figure.pivot(poser.pose(), hold.joint),
            anchorage.transform_point3(hold.place.shift),
            anchorage.translation.into(),
        ];
        let [Some(own), Some(wanted), anchor] = points.map(|point| projection.point(point)) else { continue };
        if let (Anchor::Tether(_), Some(anchor)) = (hold.anchor, anchor) {
            painter.line_segment([wanted, anchor], Stroke::new(1.5, HELD));
        }
        if own.distance(wanted) > 3.0 {
            painter.line_segment([own, wanted], Stroke::new(1.5, Color32::RED));
            painter.circle_stroke(wanted, 4.0, Stroke::new(1.5, Color32::RED));
        }
    }
}

/// One point's way through a clip, in the world.
#[derive(Default)]
struct Trail {
    line: Vec<Vec3>,
    keys: Vec<Vec3>,
    controls: Vec<Vec3>,
}

/// Paths are traced again only when the clip, or the choice of them, changes.
#[derive(Default)]
pub struct Trails {
    traced_for: Option<(Arc<Sampler>, usize, Vec<usize>)>,
    trails: Vec<Trail>,
}

impl Trails {
    /// The path of `own` is the bold one.
    pub fn show(&mut self, painter: &Painter, projection: &Projection, clips: &ClipWork, own: Option<usize>) {
        let held = clips.holds().into_iter().map(|hold| hold.joint).filter(|&joint| Some(joint) != own);
        let joints: Vec<usize> = own.into_iter().chain(held).take(MAX_PATHS).collect();
        let is_current = |(sampler, strip, traced): &(Arc<Sampler>, usize, Vec<usize>)| {
            Arc::ptr_eq(sampler, &clips.sampler) && (*strip, traced) == (clips.strip, &joints)
        };
        if !self.traced_for.as_ref().is_some_and(is_current) {
            self.trails = if joints.is_empty() || clips.chosen().tracks().is_empty() {
                Vec::new()
            } else {
                trace(clips, &joints)
            };
            self.traced_for = Some((Arc::clone(&clips.sampler), clips.strip, joints));
        }
        for (index, trail) in self.trails.iter().enumerate() {
            let seen = |points: &[Vec3]| points.iter().filter_map(|&point| projection.point(point)).collect::<Vec<_>>();
            let (width, colour) =
                if index == 0 && own.is_some() { (2.0, PATH) } else { (1.2, PATH.gamma_multiply(0.6)) };
            let mut line = seen(&trail.line);
            line.dedup_by(|a, b| a.distance(*b) < 1.0);
            painter.add(Shape::line(line, Stroke::new(width, colour)));
            seen(&trail.keys).into_iter().for_each(|key| _ = painter.circle_filled(key, 1.6 * width, colour));
            seen(&trail.controls)
                .into_iter()
                .for_each(|control| _ = painter.circle_stroke(control, 2.0 * width, Stroke::new(1.2, colour)));
        }
    }
}

fn trace(clips: &ClipWork, joints: &[usize]) -> Vec<Trail> {
    let (sampler, figure, strip) = (&clips.sampler, clips.figure(), clips.chosen());
    let mut trails: Vec<Trail> = joints.iter().map(|_| Trail::default()).collect();
    let keys: Vec<f64> = strip.key_times().into_iter().take(MAX_MARKS).collect();
    let mut times: Vec<f64> = (0..=PATH_SAMPLES)
        .map(|sample| f64::from(sample) / f64::from(PATH_SAMPLES))
        .chain(keys.iter().copied())
        .collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    // The tracks that move a point are its own, and those of the joints above it unless it is held.
    let key_of = |joint: usize, at: f64| {
        let is_held = strip.tracks().iter().any(|track| track.joint == joint && track.anchor.is_some());
        let moving = strip.tracks().iter().filter(|track| {
            figure.lineage(joint).take(if is_held { 1 } else { usize::MAX }).any(|above| above == track.joint)
        });
        moving.filter_map(|track| Some(track.keys[track.key_at(at)?].control.is_some())).max()
    };
    let span = sampler.span_of(clips.strip);
    for at in times {
        let (pose, mut controlled) = (sampler.within(span, at, None), None);
        for (trail, &joint) in trails.iter_mut().zip(joints) {
            let (point, key) = (figure.pivot(&pose, joint), keys.contains(&at).then(|| key_of(joint, at)).flatten());
            trail.line.push(point);
            trail.keys.extend(key.map(|_| point));
            if key == Some(true) {
                trail.controls.push(
                    figure.pivot(controlled.get_or_insert_with(|| sampler.within(span, at, Some(clips.strip))), joint),
                );
            }
        }
    }
    trails
}
