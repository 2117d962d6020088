//! Fits a [`Calibration`] to people's hands: first the tracker's bias, and then what tells their signs apart.

use glam::{Mat2, Vec2, Vec3};

use super::bias::{Bias, fold};
use super::features::COUNT;
use super::template::{VIEWS, loss, seen_from, turn_of};
use super::{Calibration, Features, Handshape};

const STEPS: usize = 900;
const BATCH: usize = 128;
const RATE: f32 = 0.02;
/// Steps for which each example keeps the views that suited it.
const VIEWS_KEPT: usize = 300;
/// The exponent of the generalised cross-entropy (Zhang and Sabuncu, 2018), which gives up on hands that are beyond help.
const PATIENCE: f32 = 0.3;
/// How hard gains and offsets are held to what people's hands measure, besides telling signs apart.
const FIDELITY: f32 = 4.0;
/// How hard each of a feature's four numbers is held to its first value, so that new signs are judged fairly.
const STIFFNESS: [f32; 4] = [3.0, 3.0, 0.3, 0.15];
/// The first spread, in standard deviations, the first weight, and the first cost of a turn.
const FIRST: [f32; 3] = [0.4, 0.12, 0.3];

pub struct Example {
    pub hand: Handshape,
    /// The poses, by index, of the sign that was made.
    pub own: Vec<usize>,
    /// Those that it must be told from, each with its handicap.
    pub rivals: Vec<(usize, f32)>,
    /// How often it is drawn, against the others.
    pub weight: f32,
}

pub fn train(poses: &[Handshape], examples: &[Example]) -> Calibration {
    let bias = fit_bias(poses, examples);
    let hands: Vec<[f32; COUNT]> = examples.iter().map(|example| Features::of(&example.hand).0).collect();
    let mean_of = |value: &dyn Fn(&[f32; COUNT]) -> f32| hands.iter().map(value).sum::<f32>() / hands.len() as f32;
    let means: [f32; COUNT] = std::array::from_fn(|at| mean_of(&|hand| hand[at]));
    let deviations: [f32; COUNT] =
        std::array::from_fn(|at| mean_of(&|hand| (hand[at] - means[at]).powi(2)).sqrt().max(0.01));
    let standard = |values: &[f32; COUNT]| std::array::from_fn(|at| (values[at] - means[at]) / deviations[at]);
    let views_of = |pose| {
        let tracked = bias.applied(pose);
        (0..VIEWS).map(|view| standard(&Features::of(&seen_from(&tracked, view)).0)).collect()
    };
    let problem =
        Problem { examples, hands: hands.iter().map(standard).collect(), poses: poses.iter().map(views_of).collect() };
    let Scales { gains, offsets, spreads, weights, turns } = Scales::of(&problem.solve());
    Calibration {
        offsets: std::array::from_fn(|at| means[at] * (1.0 - gains[at]) + offsets[at] * deviations[at]),
        spreads: std::array::from_fn(|at| spreads[at] * deviations[at]),
        bias,
        turns,
        gains,
        weights,
    }
}

/// By least absolute deviations, in which a sign with many examples counts for little more than one with few.
fn fit_bias(poses: &[Handshape], examples: &[Example]) -> Bias {
    let nearest = |example: &Example| {
        let gap = |pose: usize| (0..21).map(|at| poses[pose].local(at).distance(example.hand.local(at))).sum::<f32>();
        example.own.iter().copied().min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
    };
    let (made, mut counts) = (examples.iter().map(nearest).collect::<Vec<_>>(), vec![0.0_f32; poses.len()]);
    made.iter().for_each(|&pose| counts[pose] += 1.0);
    let refined = |landmark: usize, [straight, folded]: [Vec3; 2]| {
        let (mut normal, mut sums) = (Mat2::from_diagonal(Vec2::splat(1e-3)), [Vec3::ZERO; 2]);
        for (example, &pose) in examples.iter().zip(&made) {
            let (share, miss) =
                (fold(&poses[pose], landmark), example.hand.local(landmark) - poses[pose].local(landmark));
            let basis = Vec2::new(1.0 - share, share);
            let weighted = basis * counts[pose].powf(-0.7) / (miss.distance(straight.lerp(folded, share)) + 0.05);
            normal += Mat2::from_cols(weighted * basis.x, weighted * basis.y);
            sums = [0, 1].map(|end| sums[end] + weighted[end] * miss);
        }
        [0, 1].map(|end| normal.inverse().row(end)).map(|row| row.x * sums[0] + row.y * sums[1])
    };
    Bias(std::array::from_fn(|landmark| (0..6).fold([Vec3::ZERO; 2], |offsets, _| refined(landmark, offsets))))
}

/// A row for each feature, and a last one for the turns. Each is 0 at its first value, and the scales are logarithms.
type Parameters = [[f32; 4]; COUNT + 1];

/// In standard deviations.
struct Scales {
    gains: [f32; COUNT],
    offsets: [f32; COUNT],
    spreads: [f32; COUNT],
    weights: [f32; COUNT],
    turns: Vec3,
}

impl Scales {
    fn of(parameters: &Parameters) -> Self {
        Self {
            gains: std::array::from_fn(|at| 1.0 + parameters[at][0]),
            offsets: std::array::from_fn(|at| parameters[at][1]),
            spreads: std::array::from_fn(|at| FIRST[0] * parameters[at][2].exp()),
            weights: std::array::from_fn(|at| FIRST[1] * parameters[at][3].exp()),
            turns: FIRST[2] * Vec3::from_slice(&parameters[COUNT]).exp(),
        }
    }

    fn miss(&self, hand: &[f32; COUNT], pose: &[f32; COUNT], at: usize) -> f32 {
        hand[at] - self.gains[at] * pose[at] - self.offsets[at]
    }

    fn cost(&self, hand: &[f32; COUNT], pose: &[[f32; COUNT]], view: usize) -> f32 {
        let of_feature = |at: usize| self.weights[at] * loss(self.miss(hand, &pose[view], at) / self.spreads[at]);
        (0..COUNT).map(of_feature).sum::<f32>() + turn_of(view).abs().dot(self.turns)
    }
}

struct Problem<'a> {
    examples: &'a [Example],
    hands: Vec<[f32; COUNT]>,
    /// Each from every view.
    poses: Vec<Vec<[f32; COUNT]>>,
}

/// A pose, its handicap, and the view of it that suits an example best.
type Candidate = (usize, f32, usize);

impl Problem<'_> {
    /// By Adam (Kingma and Ba, 2015).
    fn solve(&self) -> Parameters {
        let [mut parameters, mut momentum, mut scale]: [Parameters; 3] = [[[0.0; 4]; COUNT + 1]; 3];
        let (mut random, mut candidates, mut total) = (fastrand::Rng::with_seed(1), Vec::new(), 0.0);
        let mut totals = Vec::new();
        for example in self.examples {
            total += example.weight;
            totals.push(total);
        }
        for step in 0..STEPS {
            let (model, mut slopes) = (Scales::of(&parameters), [[0.0; 4]; COUNT + 1]);
            if step % VIEWS_KEPT == 0 {
                candidates = (0..self.examples.len()).map(|example| self.candidates(example, &model)).collect();
            }
            for drawn in std::iter::repeat_with(|| random.f32() * total).take(BATCH) {
                let example = totals.partition_point(|&sum| sum < drawn);
                self.add_slopes(example, &candidates[example], &model, &mut slopes);
            }
            let rate = RATE * 0.5 * (1.0 + (std::f32::consts::PI * step as f32 / STEPS as f32).cos());
            let [unbias, unbias_scale] = [0.9_f32, 0.999].map(|decay| 1.0 - decay.powi(step as i32 + 1));
            for (row, column) in (0..=COUNT).flat_map(|row| (0..4).map(move |column| (row, column))) {
                let pull = if row < COUNT { STIFFNESS[column] * parameters[row][column] / COUNT as f32 } else { 0.0 };
                let (slope, momentum, scale) =
                    (slopes[row][column] / BATCH as f32 + pull, &mut momentum[row][column], &mut scale[row][column]);
                (*momentum, *scale) = (0.9 * *momentum + 0.1 * slope, 0.999 * *scale + 0.001 * slope * slope);
                parameters[row][column] -= rate * *momentum / unbias / ((*scale / unbias_scale).sqrt() + 1e-8);
            }
        }
        parameters
    }

    /// Its own come first.
    fn candidates(&self, example: usize, model: &Scales) -> Vec<Candidate> {
        let Example { own, rivals, .. } = &self.examples[example];
        let with_view = |(pose, handicap): (usize, f32)| {
            let costs = (0..VIEWS).map(|view| (view, model.cost(&self.hands[example], &self.poses[pose], view)));
            (pose, handicap, costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(view, _)| view))
        };
        own.iter().map(|&pose| (pose, 0.0)).chain(rivals.iter().copied()).map(with_view).collect()
    }

    fn add_slopes(&self, example: usize, candidates: &[Candidate], model: &Scales, slopes: &mut Parameters) {
        let (hand, owned) = (&self.hands[example], self.examples[example].own.len());
        let cost = |&(pose, handicap, view): &Candidate| handicap + model.cost(hand, &self.poses[pose], view);
        let costs: Vec<f32> = candidates.iter().map(cost).collect();
        let softmin = |costs: &[f32]| {
            let least = costs.iter().copied().fold(f32::MAX, f32::min);
            least - costs.iter().map(|cost| (least - cost).exp()).sum::<f32>().ln()
        };
        let (of_own, of_all) = (softmin(&costs[..owned]), softmin(&costs));
        for (index, (&(pose, _, view), cost)) in candidates.iter().zip(costs).enumerate() {
            let own_share = if index < owned { (of_own - cost).exp() } else { 0.0 };
            // The slope of the example's loss with this candidate's cost.
            let pull = (PATIENCE * (of_all - of_own)).exp() * (own_share - (of_all - cost).exp());
            if pull.abs() + own_share < 1e-4 {
                continue;
            }
            let pose = &self.poses[pose][view];
            for (at, slopes) in slopes[..COUNT].iter_mut().enumerate() {
                let (miss, weight) = (model.miss(hand, pose, at), pull * model.weights[at]);
                let steepness = |spread: f32| miss / (spread * spread * (1.0 + loss(miss / spread)));
                let of_mean =
                    -weight * steepness(model.spreads[at]) - own_share * FIDELITY * steepness(0.3) / COUNT as f32;
                slopes[0] += of_mean * pose[at];
                slopes[1] += of_mean;
                slopes[2] -= weight * miss * steepness(model.spreads[at]);
                slopes[3] += weight * loss(miss / model.spreads[at]);
            }
            (0..3).for_each(|axis| slopes[COUNT][axis] += pull * turn_of(view)[axis].abs() * model.turns[axis]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::HandPose;
    use crate::rig::{Angles, Digit, Rig, Role};

    #[test]
    fn it_finds_a_bias_and_trusts_a_steady_feature_more_than_a_noisy_one() {
        let (rig, mut random) = (Rig::built_in(), fastrand::Rng::with_seed(2));
        let poses = [0.0, 20.0].map(|flex| {
            let mut pose = HandPose::rest(&rig);
            for finger in [Digit::Index, Digit::Little] {
                pose.rotations[rig.joint(Role::Mid(finger))] = Angles([flex, 0.0, 0.0]).rotation();
            }
            Handshape::of(&pose.landmarks(&rig))
        });
        // The thumb's tip is always tracked too high, and the little finger's anywhere.
        let example = |number: usize| {
            let mut points = poses[number % 2].points.map(|point| point + 0.03 * (random.f32() - 0.5));
            points[4] += 0.1 * poses[0].axes.y_axis;
            (18..21).for_each(|at| points[at] += 0.4 * (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5));
            Example {
                hand: Handshape::of(&points),
                own: vec![number % 2],
                rivals: vec![(1 - number % 2, 0.0)],
                weight: 1.0,
            }
        };
        let calibration = train(&poses, &(0..60).map(example).collect::<Vec<_>>());
        let tracked = calibration.bias.applied(&poses[0]);
        assert!((tracked.local(4) - poses[0].local(4)).abs_diff_eq(0.1 * Vec3::Y, 0.02));
        let trust = |name: &str| {
            let at = super::super::features::ALL.iter().position(|feature| feature.name() == name).unwrap();
            calibration.weights[at] / calibration.spreads[at]
        };
        assert!(trust("InPalm(2) 5 8") > trust("InPalm(2) 17 20"));
    }
}
