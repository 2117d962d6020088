//! Inverse kinematics: damped least squares within the joints' limits (Levenberg and Marquardt).
//!
//! Only angles change, so bones keep their lengths. Overlaps and the floor are stiff penalties. Where the nearest
//! answer falls short, the search starts again from other poses.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use super::chain::{Freedom, Link};
use super::{Figure, Local};
use crate::motion::{Collider, HandPose, solve_linear};
use crate::rig::Role;

const MAX_STEPS: usize = 40;
/// A target that is still this share of the chain's length away after these steps is taken to be out of range.
const FIRST_STEPS: usize = 4;
const FAR: f32 = 0.1;
const MAX_STARTS: usize = 14;
/// How many of their answers may be worked clear of the other fingers, and the radians within which two are one.
const MAX_UNTANGLINGS: usize = 5;
const SAME_POSE: f32 = 0.12;
/// Shares of the chain's length: where refining stops, and what counts as reached.
const EXACT: f32 = 1e-5;
const REACHED: f32 = 2e-4;
/// A fresh start that misses too must do this much better or halve the miss, or the limb would flit between equal answers.
const WORTH_A_JUMP: f32 = 0.01;
/// Metres by which fingers may press into each other freely, and at all.
const PRESS: f32 = 0.0007;
const MOST_PRESS: f32 = 0.0012;
/// How much more an overlap counts than a miss.
const HARDNESS: f32 = 14.0;
/// A finger's last joint bends this share of what the one before it does (Rijpkema and Girard, 1991).
const TENDON: f64 = 2.0 / 3.0;

struct Problem<'a> {
    figure: &'a Figure,
    links: Vec<Link>,
    freedoms: Vec<Freedom>,
    /// The frame in the world that the chain hangs from.
    root: Affine3A,
    target: Vec3A,
    /// Metres along the chain. Errors are shares of it.
    length: f32,
    hardness: f32,
    /// For a digit: the pairs that it is part of, and the whole hand's pose.
    hand: Option<(Collider<'a>, HandPose)>,
    /// The freedoms that one tendon pulls.
    tendon: Option<[usize; 2]>,
}

/// Some angles, and what they come to.
#[derive(Clone)]
struct Trial {
    angles: Vec<f32>,
    /// Metres from the target to the end.
    miss: Vec3A,
    /// Each error, followed by its slope along each freedom.
    rows: Vec<f32>,
    /// For each freedom, its axis in the world and how it moves the end, as a share of the chain's length.
    levers: Vec<[Vec3A; 2]>,
    /// Metres by which the digit lies deepest in another.
    overlap: f32,
    cost: f32,
}

impl Figure {
    /// Turns `end`'s chain so that its pivot comes as near to `target` as it can. Returns the metres that are left.
    pub fn reach(&self, pose: &mut [Local], end: usize, target: Vec3) -> f32 {
        let Some(mut problem) = Problem::new(self, pose, end, target) else {
            return self.pivot(pose, end).distance(target);
        };
        let best = problem.search();
        let mut angles = best.angles.iter().copied();
        for link in problem.links.iter().filter(|link| !link.freedoms.is_empty()) {
            let (joint, local) = (&self.joints[link.joint], &mut pose[link.joint]);
            let turns = link.freedoms.iter().zip(&mut angles);
            if joint.limits.is_some() {
                local.angles = joint.limited(turns.map(|(freedom, angle)| freedom.axis * angle.to_degrees()).sum());
            } else {
                local.turn_to(
                    turns.fold(link.base, |so_far, (freedom, angle)| {
                        so_far * Quat::from_axis_angle(freedom.axis, angle)
                    }),
                );
            }
        }
        self.pivot(pose, end).distance(target)
    }

    /// The lowest that a joint's pivot may go.
    pub(super) fn lowest(&self, joint: usize) -> f32 {
        self.floor + self.joints[joint].sole.unwrap_or(0.0)
    }
}

impl<'a> Problem<'a> {
    /// `None` if nothing can turn, or the numbers make no sense.
    fn new(figure: &'a Figure, pose: &[Local], end: usize, target: Vec3) -> Option<Self> {
        let links = figure.links(pose, end);
        let pivots: Vec<Vec3> = links.iter().map(|link| figure.pivot(pose, link.joint)).collect();
        let length: f32 = pivots.windows(2).map(|bone| bone[0].distance(bone[1])).sum();
        let freedoms: Vec<Freedom> = links.iter().flat_map(|link| link.freedoms.iter().copied()).collect();
        if freedoms.is_empty() || !length.is_normal() || !target.is_finite() {
            return None;
        }
        // From much further off, only the direction matters.
        let away = (target.with_y(target.y.max(figure.lowest(end))) - pivots[0]).as_dvec3();
        let away = away.clamp_length_max(30.0 * f64::from(length)).as_vec3();
        let role = |link: &Link| figure.rig().and_then(|rig| rig.joints[link.joint].role);
        let hand = figure.rig().zip(role(&links[0])).and_then(|(rig, top)| {
            let Role::Base(digit) = top else { return None };
            let mut collider = Collider::new(rig);
            collider.pairs.retain(|pair| pair.iter().any(|&solid| rig.solids[solid].part.digit() == Some(digit)));
            Some((collider, HandPose::of(pose)))
        });
        let last_bend =
            links.iter().position(|link| matches!(role(link), Some(Role::End(_))) && !link.freedoms.is_empty());
        let first_freedom = |link: usize| links[..link].iter().map(|link| link.freedoms.len()).sum();
        Some(Self {
            figure,
            root: figure.frame(pose, figure.joints[links[0].joint].parent),
            target: (pivots[0] + away).into(),
            length,
            hardness: HARDNESS * (away.length() / length).max(1.0).sqrt(),
            hand,
            tendon: last_bend.filter(|&link| link > 0).map(|link| [first_freedom(link - 1), first_freedom(link)]),
            links,
            freedoms,
        })
    }

    fn search(&mut self) -> Trial {
        let top = (self.root * self.links[0].mount).translation;
        let unavoidable = (top.distance(self.target) - self.length).max(0.0);
        let mut best = self.descend(self.freedoms.iter().map(|freedom| freedom.start).collect());
        let mut tried: Vec<Vec<f32>> = Vec::new();
        for start in 0..MAX_STARTS {
            let slack = if unavoidable > 0.0 { WORTH_A_JUMP } else { REACHED };
            if best.cost.sqrt() < unavoidable / self.length + slack {
                break;
            }
            let to_beat = REACHED.max(best.cost.sqrt() - WORTH_A_JUMP).max(best.cost.sqrt() / 2.0);
            let is_better = |other: &Trial| other.cost.sqrt() < to_beat;
            // Overlaps are most of the work, and minding them can only make an answer worse.
            let hand = self.hand.take();
            let mut other = self.descend(self.start(start));
            self.hand = hand;
            if self.hand.is_some() && is_better(&other) {
                let is_near =
                    |tried: &Vec<f32>| tried.iter().zip(&other.angles).all(|(a, b)| (a - b).abs() < SAME_POSE);
                if tried.len() == MAX_UNTANGLINGS || tried.iter().any(is_near) {
                    continue;
                }
                tried.push(other.angles.clone());
                other = self.descend(other.angles);
            }
            if is_better(&other) {
                best = other;
            }
        }
        // A finger that is wedged between others can press through a penalty.
        for _ in 0..2 {
            if best.overlap > MOST_PRESS {
                self.hardness *= 4.0;
                best = self.descend(best.angles);
            }
        }
        let start = self.trial(self.freedoms.iter().map(|freedom| freedom.start).collect());
        if best.overlap > MOST_PRESS.max(start.overlap) { start } else { best }
    }

    /// The first fresh start only bends the middle, which is all that a straight limb needs. The others are spread
    /// evenly through the limits, by the fractional parts of the multiples of square roots.
    fn start(&self, number: usize) -> Vec<f32> {
        const PRIMES: [f32; 12] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0, 23.0, 29.0, 31.0, 37.0];
        let angle = |(index, freedom): (usize, &Freedom)| {
            let [least, most] = freedom.range;
            match number {
                0 if freedom.folds => freedom.start + 0.4 * (least.midpoint(most) - freedom.start),
                0 => freedom.start,
                _ if freedom.stiffness > 1.0 => freedom.start,
                _ => least + (most - least) * (0.5 + (number - 1) as f32 * PRIMES[index % PRIMES.len()].sqrt()).fract(),
            }
        };
        self.freedoms.iter().enumerate().map(angle).collect()
    }

    fn descend(&mut self, angles: Vec<f32>) -> Trial {
        let (mut best, mut damping) = (self.trial(angles), 0.02);
        for step in 0..MAX_STEPS {
            if best.cost < EXACT * EXACT || damping > 1e3 {
                break;
            }
            let next =
                self.trial(self.step(&best, damping, step > FIRST_STEPS && best.miss.length() > FAR * self.length));
            if next.cost.is_nan() || next.cost >= best.cost {
                damping *= 8.0;
                continue;
            }
            let has_settled =
                best.cost.sqrt() - next.cost.sqrt() < 2e-4 * best.miss.length().min(self.length) / self.length;
            (best, damping) = (next, (0.25 * damping).max(1e-7));
            if has_settled {
                break;
            }
        }
        best
    }

    fn step(&self, from: &Trial, damping: f64, is_far: bool) -> Vec<f32> {
        let count = self.freedoms.len();
        let mut system = vec![vec![0.0; count + 1]; count];
        for row in from.rows.chunks(count + 1) {
            for (equation, &slope) in system.iter_mut().zip(&row[1..]) {
                equation.iter_mut().zip(&row[1..]).for_each(|(sum, &other)| *sum += f64::from(slope * other));
                equation[count] -= f64::from(slope * row[0]);
            }
        }
        // With the target far off, how the end's way curves matters as much as its slope.
        let miss = from.miss / self.length;
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|_| is_far) {
            system[a][b] += f64::from(miss.dot(from.levers[a.min(b)][0].cross(from.levers[a.max(b)][1])));
        }
        if let Some([middle, last]) = self.tendon {
            let pulls = [(middle, -TENDON), (last, 1.0)];
            for ((a, one), (b, other)) in pulls.into_iter().flat_map(|a| pulls.map(|b| (a, b))) {
                system[a][b] += 10.0 * damping * one * other;
            }
        }
        for (index, (freedom, &angle)) in self.freedoms.iter().zip(&from.angles).enumerate() {
            // An angle that presses on its limit is left out of this step.
            let push = system[index][count];
            let is_stuck = (angle <= freedom.range[0] && push <= 0.0) || (angle >= freedom.range[1] && push >= 0.0);
            system[index][index] += if is_stuck { 1e12 } else { damping * f64::from(freedom.stiffness) };
        }
        let stepped = solve_linear(system, 0.0).into_iter().zip(&from.angles).zip(&self.freedoms);
        stepped
            .map(|((step, angle), freedom)| (angle + step as f32).clamp(freedom.range[0], freedom.range[1]))
            .collect()
    }

    fn trial(&mut self, angles: Vec<f32>) -> Trial {
        // For each freedom its link, its pivot, and how a point's offset from there moves as it turns.
        let mut turns = Vec::with_capacity(angles.len());
        let (mut frame, mut pivots) = (self.root, Vec::with_capacity(self.links.len()));
        for (index, link) in self.links.iter().enumerate() {
            let (mount, mut rotation) = (frame * link.mount, link.base);
            let inward = mount.matrix3.inverse();
            for freedom in &link.freedoms {
                turns.push((index, mount, inward, Vec3A::from(rotation * freedom.axis)));
                rotation *= Quat::from_axis_angle(freedom.axis, angles[turns.len() - 1]);
            }
            if let Some((_, pose)) = &mut self.hand {
                pose.rotations[link.joint] = rotation;
            }
            frame = mount * Affine3A::from_quat(rotation) * link.stretch;
            pivots.push(frame.translation);
        }
        let (mut rows, mut cost, length) = (Vec::with_capacity(4 * (angles.len() + 1)), 0.0, self.length);
        // An `error` that grows as `point`, which the first `links` carry, moves `along`.
        let mut add = |error: f32, along: Vec3A, point: Vec3A, links: usize| {
            cost += (error / length).powi(2);
            rows.push(error / length);
            rows.extend(turns.iter().map(|&(link, mount, inward, axis)| {
                let motion = mount.matrix3 * axis.cross(inward * (point - mount.translation));
                if link < links { along.dot(motion) / length } else { 0.0 }
            }));
        };
        let miss = frame.translation - self.target;
        Vec3A::AXES.into_iter().for_each(|axis| add(miss.dot(axis), axis, frame.translation, self.links.len()));
        for (link, &pivot) in pivots.iter().enumerate().skip(1).filter(|(_, pivot)| pivot.y < self.figure.floor) {
            add(self.hardness * (pivot.y - self.figure.floor), self.hardness * Vec3A::Y, pivot, link);
        }
        let mut overlap = 0.0_f32;
        if let Some((collider, pose)) = &mut self.hand {
            let rig = collider.rig;
            for encounter in collider.place(pose).within(-PRESS) {
                let link = |side: usize| {
                    self.links.iter().position(|link| link.joint == rig.solids[encounter.solids[side]].joint)
                };
                let Some((side, link)) = (0..2).find_map(|side| Some((side, link(side)?))) else { continue };
                let [ours, theirs] =
                    [side, 1 - side].map(|side| Vec3A::from(encounter.approach.points[side] + pose.shift));
                overlap = overlap.max(-encounter.approach.gap);
                let apart = (ours - theirs).normalize_or(Vec3A::Z);
                add(self.hardness * (encounter.approach.gap + PRESS), self.hardness * apart, ours, link + 1);
            }
        }
        let lever = |(index, &(_, mount, _, axis)): (usize, &(usize, Affine3A, Mat3A, Vec3A))| {
            let motion = Vec3A::from_array([0, 1, 2].map(|row| rows[row * (angles.len() + 1) + 1 + index]));
            [(mount.matrix3 * axis).normalize_or_zero() * mount.matrix3.determinant().signum(), motion]
        };
        Trial { levers: turns.iter().enumerate().map(lever).collect(), angles, miss, rows, cost, overlap }
    }
}
