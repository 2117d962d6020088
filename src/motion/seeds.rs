//! First guesses at a route, for moves so tangled that no small change frees them.
//!
//! Pushing capsules apart cannot tell on which side of a finger the thumb should pass. So a few ways
//! for the thumb are set against a few for each finger, and the least tangled are handed on.

use super::blend::Blend;
use super::collision::Collider;
use super::route::{Channel, Route, Wave};
use super::solver;
use crate::curve::smoothstep;
use crate::rig::{Angles, Capsule, Digit, Part, Role};

const SAMPLES: usize = 13;
/// Metres of summed overlap that one unit of a route's cost is worth.
const PRICE: f32 = 0.002;

/// One digit's channels.
type DigitRoute = [Wave; 5];

/// Routes to try, the most promising first.
pub fn propose(collider: &mut Collider, blend: &Blend) -> Vec<Route> {
    let crossings = crossings(collider, blend);
    let ways = Digit::ALL.map(|digit| ways_for(collider, blend, digit, crossings[digit as usize]));
    let sweeps = sweep(collider, blend, &ways);
    let solids = |digit| -> Vec<usize> {
        let solids = collider.rig.solids.iter().enumerate();
        solids.filter(|(_, solid)| solid.part.digit() == Some(digit)).map(|(index, _)| index).collect()
    };
    let solids = Digit::ALL.map(solids);
    let price = |digit: usize, way: usize| PRICE * solver::cost(&route_of([(digit, &ways[digit][way])]));
    let prices: [Vec<f32>; 5] =
        std::array::from_fn(|digit| (0..ways[digit].len()).map(|way| price(digit, way)).collect());
    let palm: Vec<usize> =
        (0..collider.rig.solids.len()).filter(|&solid| collider.rig.solids[solid].part == Part::Palm).collect();

    let mut proposals: Vec<(f32, Route)> = (0..ways[0].len())
        .map(|thumb| {
            let outer_thumb: Vec<usize> = solids[0]
                .iter()
                .copied()
                .filter(|&solid| collider.rig.solids[solid].part.collides_with(Part::Palm))
                .collect();
            let mut total =
                prices[0][thumb] + tangle((&sweeps[thumb], &outer_thumb), (&sweeps[thumb], &palm), f32::MAX);
            let mut chosen = vec![(0, &ways[0][thumb])];
            for finger in 1..5 {
                let mut best = (f32::MAX, 0);
                for (way, &price) in prices[finger].iter().enumerate() {
                    let score =
                        price + tangle((&sweeps[thumb], &solids[0]), (&sweeps[way], &solids[finger]), best.0 - price);
                    if score < best.0 {
                        best = (score, way);
                    }
                }
                total += best.0;
                chosen.push((finger, &ways[finger][best.1]));
            }
            (total, route_of(chosen))
        })
        .collect();
    proposals.sort_by(|a, b| a.0.total_cmp(&b.0));
    proposals.into_iter().map(|(_, route)| route).collect()
}

fn route_of<'a>(ways: impl IntoIterator<Item = (usize, &'a DigitRoute)>) -> Route {
    let mut route = Route::default();
    for (digit, way) in ways {
        route.0[5 * digit..][..5].copy_from_slice(way);
    }
    route
}

/// An end of the move.
#[derive(Clone, Copy)]
enum End {
    Start,
    Finish,
}

/// For each digit, the end of the move at which it lies across another finger, as in R.
fn crossings(collider: &mut Collider, blend: &Blend) -> [Option<End>; 5] {
    let mut crossings = [None; 5];
    for (end, pose) in [(End::Start, &blend.from), (End::Finish, &blend.to)] {
        let Collider { rig, frames, .. } = collider.place(pose);
        let place = |role| frames[rig.joint(role)].origin;
        for pair in Digit::FINGERS.windows(2) {
            let apart = |role: fn(Digit) -> Role| place(role(pair[0])) - place(role(pair[1]));
            if apart(Role::Tip).dot(apart(Role::Base)) < 0.0
                && apart(Role::Tip).length() < 2.0 * apart(Role::Base).length()
            {
                pair.iter().for_each(|&digit| crossings[digit as usize] = Some(end));
            }
        }
    }
    crossings
}

/// Going early, late or with the rest, each with or without opening on the way.
/// A crossed finger keeps to its own lane while it bends, and crosses or uncrosses at that end.
fn ways_for(collider: &Collider, blend: &Blend, digit: Digit, crossed: Option<End>) -> Vec<DigitRoute> {
    let timings: [fn(f32) -> f32; 3] = match crossed {
        None => [|s| s, |s| smoothstep(0.0, 0.55, s), |s| smoothstep(0.45, 1.0, s)],
        Some(End::Start) => [|s| smoothstep(0.15, 1.0, s), |s| smoothstep(0.15, 0.75, s), |s| smoothstep(0.45, 1.0, s)],
        Some(End::Finish) => {
            [|s| smoothstep(0.0, 0.85, s), |s| smoothstep(0.0, 0.55, s), |s| smoothstep(0.25, 0.85, s)]
        }
    };
    let rise_and_fall = |s: f32, [rise, top, fall, end]: [f32; 4]| smoothstep(rise, top, s) * smoothstep(end, fall, s);
    let (wide, early, late) = ([0.0, 0.3, 0.7, 1.0], [0.0, 0.22, 0.35, 0.65], [0.35, 0.65, 0.78, 1.0]);
    // Degrees of spread and of the three flexions, and when they are reached.
    let openings: &[([f32; 4], [f32; 4])] = if digit == Digit::Thumb {
        &[
            ([0.0, -8.0, 0.0, 0.0], [0.08, 0.42, 0.58, 0.92]),
            ([22.0, 10.0, 0.0, 0.0], [0.05, 0.4, 0.6, 0.95]),
            ([-5.0, -20.0, 0.0, 0.0], wide),
        ]
    } else {
        &[([0.0, 25.0, 45.0, 15.0], wide), ([0.0, 25.0, 45.0, 15.0], early), ([0.0, 25.0, 45.0, 15.0], late)]
    };
    let ends = |role: Role, angle: usize| {
        [&blend.from, &blend.to].map(|pose| Angles::of(pose.rotations[collider.rig.joint(role)]).0[angle])
    };
    let ends = Channel::ALL.map(|channel| channel.angle(digit).map(|(role, angle)| ends(role, angle)));
    let mut ways = Vec::new();
    for opening in [None].into_iter().chain(openings.iter().map(Some)) {
        for timing in timings {
            ways.push(std::array::from_fn(|channel| match (ends[channel], opening) {
                (None, _) => Wave::fitting(|s| timing(s) - s),
                (Some([from, to]), _) if channel == 1 && crossed.is_some() => Wave::fitting(|s| {
                    let (leaving, arriving) = (smoothstep(0.35, 0.0, s), smoothstep(0.65, 1.0, s));
                    (from * leaving + to * arriving - (from + (to - from) * timing(s))).to_radians()
                }),
                (_, None) => Wave::default(),
                (Some([from, to]), Some(&(open, when))) => Wave::fitting(|s| {
                    let change = open[channel - 1] - (from + (to - from) * timing(s));
                    // A finger that is open already need not close to this shape.
                    let is_finger_flexion = digit != Digit::Thumb && channel > 1;
                    (if is_finger_flexion { change.min(0.0) } else { change }).to_radians() * rise_and_fall(s, when)
                }),
            }));
        }
    }
    ways
}

/// For each n, every capsule at each sample when all digits take their nth way.
fn sweep(collider: &mut Collider, blend: &Blend, ways: &[Vec<DigitRoute>; 5]) -> Vec<Vec<Vec<Capsule>>> {
    let mut pose = blend.from.clone();
    let mut sweep_way = |way: usize| {
        let route = route_of(ways.iter().map(|ways| &ways[way]).enumerate());
        let sample = |sample: usize| {
            blend.pose_along(collider.rig, &route, sample as f32 / (SAMPLES + 1) as f32, &mut pose);
            collider.place(&pose).capsules.clone()
        };
        (1..=SAMPLES).map(sample).collect()
    };
    (0..ways[0].len()).map(&mut sweep_way).collect()
}

/// The summed overlap of two sets of solids over their sweeps. It stops counting at `enough`.
fn tangle(ours: (&[Vec<Capsule>], &[usize]), theirs: (&[Vec<Capsule>], &[usize]), enough: f32) -> f32 {
    let mut total = 0.0;
    for (our_capsules, their_capsules) in ours.0.iter().zip(theirs.0) {
        if total >= enough {
            break;
        }
        let pairs =
            ours.1.iter().flat_map(|&a| theirs.1.iter().map(move |&b| our_capsules[a].approach(&their_capsules[b])));
        // A deep overlap is likely on the wrong side, and so counts for more than its depth.
        let depth = pairs.map(|approach| -approach.gap).fold(0.0, f32::max);
        total += depth * depth / 0.008;
    }
    total
}
