//! Three rings that turn a joint, or three arrows that move it.
//!
//! Each ring is one of the joint's own angles, as on a gimbal, so a joint shows only the turns that it has.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};
use glam::{Quat, Vec3};

use super::overlay::{EDGE, HOT, Projection};
use crate::editor::Poser;
use crate::figure::{Figure, Local};
use crate::rig::{Rig, Role};

const COLOURS: [Color32; 3] =
    [Color32::from_rgb(226, 56, 56), Color32::from_rgb(46, 168, 64), Color32::from_rgb(48, 112, 240)];
/// In points: an arrow's length, each ring's radius, and how near the pointer must come to one.
const ARROW: f32 = 70.0;
const RINGS: [f32; 3] = [62.0, 46.0, 54.0];
const REACH: f32 = 7.0;
const RING_CORNERS: u16 = 48;
/// A ring that faces the eye less than this is pulled along, not wound round.
const FACING: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move,
    Turn,
}

pub struct Gizmo {
    joint: usize,
    tool: Tool,
    pivot: Vec3,
    centre: Pos2,
    /// For x, y and z, where it is shown: its line in the window, and whether a ring faces the eye.
    handles: [Option<(Vec<Pos2>, bool)>; 3],
}

/// A handle that is being dragged.
pub struct Grab {
    pub joint: usize,
    /// Where the joint's pivot and the pointer were as it was taken, and where the pointer last was.
    pivot: Vec3,
    origin: Pos2,
    last: Pos2,
    handle: Handle,
}

#[derive(Clone, Copy)]
enum Handle {
    /// Across the picture.
    Free,
    Along(usize),
    About {
        axis: usize,
        winding: Winding,
        turned: f32,
        start: Option<Local>,
    },
}

#[derive(Clone, Copy)]
enum Winding {
    /// Round a centre; the sign says which way in the window the angle grows.
    Round(Pos2, f32),
    /// Along a direction, which is as long as the radians that a point of dragging gives.
    Pulled(Vec2),
}

impl Gizmo {
    /// A joint that the tool cannot act on takes the other tool.
    pub fn new(figure: &Figure, pose: &[Local], joint: usize, tool: Tool, projection: &Projection) -> Option<Self> {
        let (own, pivot, has_chain) =
            (&figure.joints[joint], figure.pivot(pose, joint), !figure.chain(joint).is_empty());
        let is_tip = has_chain && figure.joints.get(joint + 1).is_none_or(|next| next.parent != Some(joint));
        let (turns, moves) = (!is_tip && (0..3).any(|axis| own.turns_about(axis)), has_chain || figure.slides(joint));
        let tool = if turns && (tool == Tool::Turn || !moves) { Tool::Turn } else { Tool::Move };
        // The elbow is out of the picture, so what moves or twists the whole arm is shown at the wrist.
        let is_arms = |rig: &&Arc<Rig>| {
            joint < rig.joint(Role::Wrist) && (tool == Tool::Move || joint == rig.joint(Role::Forearm))
        };
        let (moved, pivot) =
            (pivot, figure.rig().filter(is_arms).map_or(pivot, |rig| figure.pivot(pose, rig.joint(Role::Wrist))));
        let (centre, scale) = (projection.point(pivot)?, projection.scale_at(pivot));
        let gimbals = figure.gimbals(pose, joint);
        let handle = |axis: usize| {
            if tool == Tool::Move {
                let tip = projection.point(pivot + Vec3::AXES[axis] * ARROW * scale)?;
                return (tip.distance(centre) > 0.25 * ARROW).then(|| (vec![centre, tip], false));
            }
            let [first, second] = [1, 2].map(|next| gimbals[axis].transform_vector3(Vec3::AXES[(axis + next) % 3]));
            let (spoke, normal) = (first.try_normalize()? * RINGS[axis] * scale, first.cross(second).try_normalize()?);
            let corner =
                |corner| Quat::from_axis_angle(normal, TAU * f32::from(corner) / f32::from(RING_CORNERS)) * spoke;
            let line: Option<Vec<Pos2>> = (0..=RING_CORNERS).map(|at| projection.point(pivot + corner(at))).collect();
            let mut line = line.filter(|_| own.turns_about(axis))?;
            let faces = normal.dot(projection.ahead()).abs() > FACING;
            if !faces {
                // Seen on edge its two halves run opposite ways, so only the near one is kept.
                let nearest = (0..RING_CORNERS)
                    .min_by(|&a, &b| corner(a).dot(projection.ahead()).total_cmp(&corner(b).dot(projection.ahead())))?;
                let from = nearest + RING_CORNERS * 3 / 4;
                line = (from..=from + RING_CORNERS / 2).map(|at| line[usize::from(at % RING_CORNERS)]).collect();
            }
            Some((line, faces))
        };
        Some(Self { joint, tool, pivot: moved, centre, handles: [0, 1, 2].map(handle) })
    }

    pub fn grab(&self, pointer: Pos2) -> Option<Grab> {
        let free = Grab::free(self.joint, self.pivot, pointer);
        if self.tool == Tool::Move && pointer.distance(self.centre) < 2.0 * REACH {
            return Some(free);
        }
        let sides =
            self.handles.iter().enumerate().flat_map(|(axis, handle)| handle.iter().map(move |handle| (axis, handle)));
        let sides = sides.flat_map(|(axis, handle)| {
            handle.0.windows(2).map(move |side| (distance(pointer, side[0], side[1]), axis, handle, side))
        });
        let (_, axis, (line, faces), side) =
            sides.filter(|found| found.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (spoke, onward) = (side[0] - self.centre, side[1] - side[0]);
        let winding = match faces {
            true => Winding::Round(self.centre, (spoke.x * onward.y - spoke.y * onward.x).signum()),
            false => Winding::Pulled((line[line.len() - 1] - line[0]).normalized() / RINGS[axis]),
        };
        Some(Grab {
            handle: if self.tool == Tool::Move {
                Handle::Along(axis)
            } else {
                Handle::About { axis, winding, turned: 0.0, start: None }
            },
            ..free
        })
    }

    pub fn paint(&self, painter: &Painter, hot: Option<&Grab>) {
        for (axis, (line, _)) in
            self.handles.iter().enumerate().filter_map(|(axis, handle)| Some((axis, handle.as_ref()?)))
        {
            let is_hot = hot.is_some_and(
                |hot| matches!(hot.handle, Handle::Along(own) | Handle::About { axis: own, .. } if own == axis),
            );
            let colour = if is_hot { HOT } else { COLOURS[axis] };
            painter.add(Shape::line(line.clone(), Stroke::new(4.5, Color32::from_white_alpha(170))));
            painter.add(Shape::line(line.clone(), Stroke::new(2.5, colour)));
            if self.tool == Tool::Move {
                let (tip, along) = (line[1], (line[1] - line[0]).normalized());
                let head = vec![
                    tip + along * 6.0,
                    tip - along * 8.0 - along.rot90() * 5.5,
                    tip - along * 8.0 + along.rot90() * 5.5,
                ];
                painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
            }
        }
        let fill = if hot.is_some_and(|hot| hot.is_free_on(self.joint)) { HOT } else { Color32::WHITE };
        painter.circle(self.centre, if self.tool == Tool::Move { 6.5 } else { 2.5 }, fill, Stroke::new(1.5, EDGE));
    }
}

fn distance(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let share = ((point - from).dot(to - from) / (to - from).length_sq().max(1e-6)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, share))
}

impl Grab {
    pub fn free(joint: usize, pivot: Vec3, pointer: Pos2) -> Self {
        Self { joint, pivot, origin: pointer, last: pointer, handle: Handle::Free }
    }

    pub fn is_free_on(&self, joint: usize) -> bool {
        self.joint == joint && matches!(self.handle, Handle::Free)
    }

    pub fn follow(&mut self, poser: &mut dyn Poser, pointer: Pos2, projection: &Projection) {
        let last = std::mem::replace(&mut self.last, pointer);
        if last == pointer {
            return;
        }
        let moved = projection.level_with(self.pivot, pointer) - projection.level_with(self.pivot, self.origin);
        match &mut self.handle {
            Handle::Free => poser.drag(self.joint, self.pivot + moved),
            Handle::Along(axis) => {
                // The axis as it lies in the picture, where the pointer moves.
                let (axis, sight) = (Vec3::AXES[*axis], self.pivot - Vec3::from(projection.eye.matrix.translation));
                let seen = axis - sight * axis.dot(projection.ahead()) / sight.dot(projection.ahead());
                poser.drag(self.joint, self.pivot + axis * moved.dot(seen) / seen.length_squared().max(0.01));
            }
            Handle::About { axis, winding, turned, start } => {
                *turned += match *winding {
                    Winding::Round(centre, sign) => {
                        sign * (((pointer - centre).angle() - (last - centre).angle() + TAU / 2.0).rem_euclid(TAU)
                            - TAU / 2.0)
                    }
                    Winding::Pulled(direction) => (pointer - last).dot(direction),
                };
                let mut local = *start.get_or_insert(poser.pose()[self.joint]);
                local.angles[*axis] += turned.to_degrees();
                poser.set_local(self.joint, local);
            }
        }
    }
}
