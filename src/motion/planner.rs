//! Finds a route on which no part of the hand passes through another.
//!
//! It knows capsules and joint limits, and nothing of letters. Each round turns the near misses along
//! the present route into linear bounds, and takes the least departure that meets them.

use glam::Vec3;

use super::blend::{Blend, Move};
use super::collision::{Collider, Encounter, MAX_OVERLAP};
use super::route::{Channel, Route, Wave};
use super::solver::{self, Bound};
use super::{HandPose, seeds};
use crate::rig::{Digit, Part, Rig, Role};

/// The overlap that the solver aims to stay within, in metres.
const AIM: f32 = 0.0004;
/// The overlap that passes. The rest of `MAX_OVERLAP` is for what happens between samples.
const PASS: f32 = MAX_OVERLAP - 0.0004;
/// Pairs nearer than this become bounds, in metres.
const WATCH: f32 = 0.003;
/// A route is solved at every fourth of these steps, and at any other where it then fails.
const STEPS: usize = 80;
const MAX_ROUNDS: usize = 22;
/// The most that one round may change a channel, in radians: the bounds hold only nearby.
const TRUST: f32 = 0.4;
/// Metres for each radian past a joint's limit.
const LIMIT_WEIGHT: f32 = 0.03;
/// Radians by which a route may pass a joint's limit on the way.
const LIMIT_SLACK: f32 = 0.035;
/// The haste of a route that does not look hurried. A finger that simply closes has about 1.2.
const CALM: f32 = 2.2;
const MAX_GUESSES: usize = 6;
const MAX_SHAKES: usize = 30;

/// The move along the least route found for `blend`, starting from `guess` if there is one. Where no route is clear,
/// it takes the one that comes nearest, and has an `overlap`.
pub fn plan(rig: &Rig, blend: Blend, guess: Option<&Route>) -> Move {
    // A base hand often keeps its shape, and no move of the arm can tangle that.
    let keeps_shape =
        blend.from.rotations[rig.joint(Role::Wrist) + 1..] == blend.to.rotations[rig.joint(Role::Wrist) + 1..];
    if keeps_shape && blend.flow == [None, None] && guess.is_none_or(|guess| *guess == Route::default()) {
        return Move::along(blend, Route::default());
    }
    let mut planner = Planner::new(rig, &blend);
    let (route, is_clear) = search(&mut planner, guess.cloned().unwrap_or_default());
    let overlap = (!is_clear).then(|| planner.overlap(&route)).filter(|&overlap| overlap > MAX_OVERLAP);
    Move { blend, route, overlap }
}

/// The best route, and whether it is clear.
fn search(planner: &mut Planner, first: Route) -> (Route, bool) {
    if planner.is_within_limits(&first) && (1..STEPS).all(|step| planner.excess_at(&first, step) <= 0.0) {
        return (first, true);
    }
    // A blend that is only grazed is freed in a few rounds, and one that is not will stay tangled.
    let mut best = planner.attempt(first, 0, MAX_ROUNDS / 2);
    if best.is_good_enough(0) {
        return (best.route, true);
    }
    let guesses = seeds::propose(&mut planner.collider, planner.blend);
    let mut random = fastrand::Rng::with_seed(1);
    for attempt in 0..MAX_GUESSES + MAX_SHAKES {
        let mut guess = guesses[attempt % MAX_GUESSES].clone();
        if attempt >= MAX_GUESSES {
            for wave in &mut guess.0 {
                *wave = wave.plus(&Wave::from_fn(|k| (random.f32() - 0.5) / (k * k)), 0.7);
            }
        }
        let found = planner.attempt(guess, 6, MAX_ROUNDS);
        if (found.excess, found.haste) < (best.excess, best.haste) {
            best = found;
        }
        if best.is_good_enough(attempt + 1) {
            break;
        }
    }
    (best.route, best.excess <= 0.0)
}

struct Attempt {
    route: Route,
    /// Metres by which it fails.
    excess: f32,
    /// Its fastest fingertip's speed against the palm, in hand lengths for a whole move.
    haste: f32,
}

impl Attempt {
    /// A clear route that looks hurried is kept only once others have been tried.
    fn is_good_enough(&self, attempts: usize) -> bool {
        self.excess <= 0.0 && self.haste < CALM * (1.0 + 0.04 * attempts as f32)
    }
}

/// The range that a channel must keep an angle within, in radians.
struct Limit {
    lead: usize,
    /// `None` bounds the digit's progress itself.
    channel: Option<usize>,
    ends: [f32; 2],
    range: [f32; 2],
}

impl Limit {
    /// The angle on a straight blend at `progress`, and what a route's `departure` there adds to it.
    fn angle(&self, progress: f32, departure: &[f32; Channel::COUNT]) -> [f32; 2] {
        let [from, to] = self.ends;
        let added = (to - from) * departure[self.lead] + self.channel.map_or(0.0, |channel| departure[channel]);
        [from + (to - from) * progress, added]
    }
}

struct Planner<'a> {
    collider: Collider<'a>,
    blend: &'a Blend,
    pose: HandPose,
    /// For each pair, how far beyond `AIM` the end poses themselves overlap. No route can do better.
    allowances: Vec<f32>,
    limits: Vec<Limit>,
}

impl<'a> Planner<'a> {
    fn new(rig: &'a Rig, blend: &'a Blend) -> Self {
        let mut collider = Collider::new(rig);
        let mut allowances = vec![0.0_f32; collider.pairs.len()];
        for pose in [&blend.from, &blend.to] {
            for Encounter { pair, approach, .. } in collider.place(pose).within(-AIM) {
                allowances[pair] = allowances[pair].max(-approach.gap - AIM);
            }
        }
        let mut limits = Vec::new();
        for digit in Digit::ALL {
            let lead = Channel::Lead.of(digit);
            limits.extend(Channel::ALL.map(|channel| match channel.angle(digit) {
                None => Limit { lead, channel: None, ends: [0.0, 1.0], range: [0.0, 1.0] },
                Some((role, angle)) => {
                    let ends = [&blend.from, &blend.to].map(|pose| pose.angles(rig, role).0[angle]);
                    let (least, most) = rig.limits(role)[angle].clone().into_inner();
                    let range = [least.min(ends[0]).min(ends[1]), most.max(ends[0]).max(ends[1])];
                    Limit {
                        lead,
                        channel: Some(channel.of(digit)),
                        ends: ends.map(f32::to_radians),
                        range: range.map(f32::to_radians),
                    }
                }
            }));
        }
        Self { collider, blend, pose: blend.from.clone(), allowances, limits }
    }

    fn place(&mut self, route: &Route, step: usize) {
        self.blend.pose_along(self.collider.rig, route, step as f32 / STEPS as f32, &mut self.pose);
        self.collider.place(&self.pose);
    }

    /// Metres by which an encounter fails.
    fn excess(&self, encounter: &Encounter) -> f32 {
        -encounter.approach.gap - PASS.max(AIM + self.allowances[encounter.pair] + 0.0001)
    }

    fn excess_at(&mut self, route: &Route, step: usize) -> f32 {
        self.place(route, step);
        self.collider.within(-PASS).map(|encounter| self.excess(&encounter)).fold(0.0, f32::max)
    }

    /// A route that was found for other end poses, or another hand, can be clear and yet bend a joint too far.
    fn is_within_limits(&self, route: &Route) -> bool {
        (2..STEPS).step_by(4).map(|step| step as f32 / STEPS as f32).all(|progress| {
            let departure = route.at(progress);
            self.limits.iter().all(|limit| {
                let [straight, added] = limit.angle(progress, &departure);
                (limit.range[0] - 2.0 * LIMIT_SLACK..=limit.range[1] + 2.0 * LIMIT_SLACK).contains(&(straight + added))
            })
        })
    }

    /// The most by which `route` fails, and the steps at which it does.
    fn worst(&mut self, route: &Route) -> (f32, Vec<usize>) {
        let (mut worst, mut failing) = (0.0_f32, Vec::new());
        for step in 1..STEPS {
            let excess = self.excess_at(route, step);
            if excess > 0.0 {
                worst = worst.max(excess);
                failing.push(step);
            }
        }
        (worst, failing)
    }

    /// The deepest overlap along `route` that its ends do not have themselves, in metres.
    fn overlap(&mut self, route: &Route) -> f32 {
        let at_step = |step| {
            self.place(route, step);
            let failing = self.collider.within(-PASS).filter(|encounter| self.excess(encounter) > 0.0);
            failing.map(|encounter| -encounter.approach.gap).fold(0.0, f32::max)
        };
        (1..STEPS).map(at_step).fold(0.0, f32::max)
    }

    fn attempt(&mut self, guess: Route, shrinking: usize, rounds: usize) -> Attempt {
        let (excess, route) = self.improve(guess, shrinking, rounds);
        Attempt { haste: if excess > 0.0 { f32::MAX } else { self.haste(&route) }, excess, route }
    }

    fn haste(&mut self, route: &Route) -> f32 {
        const STRIDE: usize = 2;
        let rig = self.collider.rig;
        let mut tips = |step| {
            self.place(route, step);
            let frame = |role| self.collider.frames[rig.joint(role)];
            Digit::ALL.map(|digit| frame(Role::Wrist).inverse().point(frame(Role::Tip(digit)).origin))
        };
        let path: Vec<[Vec3; 5]> = (0..=STEPS).step_by(STRIDE).map(&mut tips).collect();
        let strides = path.windows(2).flat_map(|pair| (0..5).map(|digit| pair[0][digit].distance(pair[1][digit])));
        strides.fold(0.0, f32::max) * (STEPS / STRIDE) as f32 / rig.hand_length()
    }

    /// Works on `route` until it is clear, first giving up what it does not need for `shrinking` rounds.
    /// Returns the most by which it still fails, in metres.
    fn improve(&mut self, mut route: Route, shrinking: usize, rounds: usize) -> (f32, Route) {
        let mut steps: Vec<usize> = (2..STEPS).step_by(4).collect();
        let mut bounds = Vec::new();
        let mut history = Vec::new();
        for round in 0..rounds {
            bounds.clear();
            let mut excess = steps.iter().map(|&step| self.bound(&route, step, &mut bounds)).fold(0.0, f32::max);
            if excess <= 0.0 && round >= shrinking {
                let (worst, failing) = self.worst(&route);
                if failing.is_empty() {
                    return (0.0, route);
                }
                failing.iter().for_each(|&step| _ = self.bound(&route, step, &mut bounds));
                steps.extend(failing);
                excess = worst;
            }
            // Still deep, and no better for three rounds: something passes on the wrong side.
            history.push(excess);
            if round >= 4 && history[round - 3..].iter().all(|&past| past > 0.003 && excess > 0.85 * past) {
                return (excess, route);
            }
            let keep = if round < shrinking { 0.7 } else { 1.0 };
            let mut next = Route(route.0.map(|wave| wave.times(keep)));
            solver::project(&mut next, &bounds);
            let changes: [Wave; Channel::COUNT] =
                std::array::from_fn(|channel| next.0[channel].plus(&route.0[channel], -1.0));
            let largest = changes.iter().map(|change| change.dot(change)).fold(0.0, f32::max).sqrt();
            for (wave, change) in route.0.iter_mut().zip(&changes) {
                *wave = wave.plus(change, (TRUST / largest).min(1.0));
            }
        }
        (self.worst(&route).0.max(1e-6), route)
    }

    /// Adds the bounds that hold at one step, and returns the most by which the route fails there.
    fn bound(&mut self, route: &Route, step: usize, bounds: &mut Vec<Bound>) -> f32 {
        self.place(route, step);
        let progress = step as f32 / STEPS as f32;
        let basis = Wave::basis(progress);
        let mut worst = 0.0_f32;
        for encounter in self.collider.within(WATCH) {
            worst = worst.max(self.excess(&encounter));
            let points = encounter.approach.points;
            let apart = (points[0] - points[1]).normalize_or(Vec3::Z);
            let mut bound = Bound::new(basis, -AIM - self.allowances[encounter.pair] - encounter.approach.gap);
            self.add_slopes(&mut bound, encounter.solids[0], points[0], apart);
            self.add_slopes(&mut bound, encounter.solids[1], points[1], -apart);
            bound.least += bound.value(route);
            bounds.push(bound);
        }
        let departure = route.at(progress);
        for limit in &self.limits {
            let [from, to] = limit.ends;
            let [straight, added] = limit.angle(progress, &departure);
            for (edge, inward) in [(limit.range[0], 1.0), (limit.range[1], -1.0)] {
                let room = (straight + added - edge) * inward;
                worst = worst.max((-room - LIMIT_SLACK) * LIMIT_WEIGHT);
                if room < 0.15 {
                    let mut bound = Bound::new(basis, (edge - straight) * inward * LIMIT_WEIGHT);
                    bound.add(limit.lead, (to - from) * inward * LIMIT_WEIGHT);
                    limit.channel.inspect(|&channel| bound.add(channel, inward * LIMIT_WEIGHT));
                    bounds.push(bound);
                }
            }
        }
        worst
    }

    /// How fast each channel of a solid's digit carries `point` along `direction`.
    fn add_slopes(&self, bound: &mut Bound, solid: usize, point: Vec3, direction: Vec3) {
        let rig = self.collider.rig;
        let Part::Bone(digit, bone) = rig.solids[solid].part else { return };
        let mut lead = 0.0;
        for (place, &role) in digit.chain()[..=bone].iter().enumerate() {
            let joint = rig.joint(role);
            let frame = self.collider.frames[joint];
            let moment = frame.rotation.inverse() * (point - frame.origin).cross(direction);
            lead += moment.dot(self.blend.stride.spins[joint]);
            bound.add(Channel::Flex(place).of(digit), (self.pose.rotations[joint] * moment).x);
            if place == 0 {
                bound.add(Channel::Spread.of(digit), -moment.z);
            }
        }
        bound.add(Channel::Lead.of(digit), lead);
    }
}
