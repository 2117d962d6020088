//! Bakes a clip into linear keys, and drops those that no one could miss.

use std::io;

use glam::{Quat, Vec3};

use super::armature::{Armature, LinkPose};
use crate::clip::Clip;
use crate::curve::thin;

/// Metres that any point of the hand may stray through thinning.
const TOLERANCE: f32 = 0.0001;
/// The errors of this many tracks can add up at a fingertip: the arm's place and seven joints.
const TRACKS_TO_A_TIP: f32 = 8.0;
/// Enough that straight lines between samples stay well within the tolerance.
const SAMPLES_A_MOVE: u16 = 160;
const SAMPLES_A_GESTURE: u16 = 192;
const SAMPLES_A_DRIFT: u16 = 96;
#[cfg(feature = "app")]
const SAMPLES_A_SECOND: f64 = 640.0;

/// Times in seconds, strictly rising, with a value at each.
#[derive(Clone, Debug, Default)]
pub struct Track<T> {
    pub times: Vec<f32>,
    pub values: Vec<T>,
}

/// How one link moves in its parent.
#[derive(Clone, Default)]
pub struct Motion {
    pub rotation: Track<Quat>,
    pub translation: Track<Vec3>,
    pub scale: Track<Vec3>,
}

impl Motion {
    pub fn turns(&self) -> bool {
        self.rotation.values.iter().any(|value| !value.abs_diff_eq(self.rotation.values[0], 1e-6))
    }

    /// Whether its scale is ever other than the `usual`.
    pub fn stretches(&self, usual: Vec3) -> bool {
        self.scale.values.iter().any(|&value| !(value / usual).abs_diff_eq(Vec3::ONE, 1e-5))
    }

    /// Rounding alone moves a link by a few parts in a million of its offset.
    pub fn slides(&self) -> bool {
        let first = self.translation.values[0];
        self.translation.values.iter().any(|value| value.distance(first) > 2e-4 * first.length())
    }
}

impl<T: Copy + PartialEq> Track<T> {
    /// Appends a run of samples. `excess(a, b, share, value)` measures `value` against the blend of two others.
    fn extend(&mut self, times: &[f64], values: &[T], excess: impl Fn(T, T, f32, T) -> f32) {
        let share =
            |from: usize, key: usize, to: usize| ((times[key] - times[from]) / (times[to] - times[from])) as f32;
        for key in
            thin(times.len(), |from, key, to| excess(values[from], values[to], share(from, key, to), values[key]))
        {
            let (time, value) = (times[key] as f32, values[key]);
            if self.times.last().is_some_and(|&last| time <= last) {
                continue;
            }
            // The middle of three equal keys says nothing.
            if self.values.ends_with(&[value, value]) {
                self.times.pop();
                self.values.pop();
            }
            self.times.push(time);
            self.values.push(value);
        }
    }
}

/// `report` takes the share done, and may cancel.
pub fn bake(clip: &Clip, armature: &Armature, report: impl Fn(f64) -> io::Result<()>) -> io::Result<Vec<Motion>> {
    let levers = levers(armature);
    let mut motions = vec![Motion::default(); armature.links.len()];
    for ([start, end], samples) in spans(clip) {
        report(start / clip.duration())?;
        let times: Vec<f64> =
            (0..=samples).map(|sample| start + (end - start) * f64::from(sample) / f64::from(samples)).collect();
        let locals: Vec<Vec<LinkPose>> = times.iter().map(|&time| armature.sample(clip, time)).collect();
        for (link, (motion, lever)) in motions.iter_mut().zip(&levers).enumerate() {
            let [turning, sliding] = lever.map(|metres| metres * TRACKS_TO_A_TIP / TOLERANCE);
            // Neighbouring keys stay in one hemisphere, for players that do not take the short way themselves.
            let mut last = motion.rotation.values.last().copied().unwrap_or(Quat::IDENTITY);
            let rotation = |locals: &Vec<LinkPose>| {
                let rotation = locals[link].0.rotation.normalize();
                last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
                last
            };
            let rotations: Vec<Quat> = locals.iter().map(rotation).collect();
            motion.rotation.extend(&times, &rotations, |a, b, share, value| {
                2.0 * (exact_slerp(a, b, share) - value).length() * turning
            });
            let places: Vec<Vec3> = locals.iter().map(|locals| locals[link].0.origin).collect();
            motion.translation.extend(&times, &places, |a, b, share, value| a.lerp(b, share).distance(value) * sliding);
            let scales: Vec<Vec3> = locals.iter().map(|locals| locals[link].1).collect();
            motion
                .scale
                .extend(&times, &scales, |a, b, share, value| (a.lerp(b, share) / value).distance(Vec3::ONE) * turning);
        }
    }
    Ok(motions)
}

/// Slerp as players do it; glam's own trades some accuracy for speed.
fn exact_slerp(from: Quat, to: Quat, share: f32) -> Quat {
    from * Quat::from_scaled_axis((from.inverse() * to).to_scaled_axis() * share)
}

/// The clip cut where its motion changes, with how many samples each piece needs.
fn spans(clip: &Clip) -> Vec<([f64; 2], u16)> {
    #[cfg(feature = "app")]
    if let crate::clip::Motion::Keyed(sampler) = &clip.motion {
        let signs = clip.track.steps.iter().flat_map(|step| [step.start, step.hold[0], step.drawn, step.hold[1]]);
        let seconds = (0..clip.duration() as u32).map(f64::from);
        let mut cuts: Vec<f64> = sampler.corners().into_iter().chain(signs).chain(seconds).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|later, earlier| *later - *earlier < 1e-5);
        let samples = |seconds: f64| (seconds * SAMPLES_A_SECOND).max(8.0) as u16;
        return cuts.windows(2).map(|cut| ([cut[0], cut[1]], samples(cut[1] - cut[0]))).collect();
    }
    let drifts = clip.spelling().is_some_and(|spelling| spelling.drifts());
    let held = clip.track.steps.iter().enumerate().flat_map(|(index, step)| {
        let next = clip.track.entry_span(index + 1)[0];
        [
            ([step.start, step.hold[0]], SAMPLES_A_MOVE),
            ([step.hold[0], step.drawn], SAMPLES_A_GESTURE),
            ([step.drawn, next], if drifts { SAMPLES_A_DRIFT } else { 1 }),
        ]
    });
    held.chain([(clip.track.entry_span(clip.track.steps.len()), SAMPLES_A_MOVE)])
        .filter(|([start, end], _)| end > start)
        .collect()
}

/// For each link, how far the furthest point that it carries moves, in metres of standard space, for a
/// radian of its turning and for a unit of its sliding.
fn levers(armature: &Armature) -> Vec<[f32; 2]> {
    let (worlds, unit) = (armature.worlds(&armature.locals(None)), armature.unit());
    // Even a link with no children carries the skin round it.
    let mut levers = vec![[armature.girth(), 1.0 / unit]; worlds.len()];
    for (index, link) in armature.links.iter().enumerate().rev() {
        let Some(parent) = link.parent else { continue };
        levers[parent][0] = levers[parent][0]
            .max(levers[index][0] + worlds[index].translation.distance(worlds[parent].translation) / unit);
        levers[index][1] = worlds[parent].x_axis.length() / unit;
    }
    levers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;
    use crate::rig::{Frame, Hand, Role};
    use crate::spell::{Speller, Style};

    fn value_at<T: Copy>(track: &Track<T>, time: f32, blend: fn(T, T, f32) -> T) -> T {
        let next = track.times.partition_point(|&key| key <= time).clamp(1, track.times.len() - 1);
        blend(
            track.values[next - 1],
            track.values[next],
            (time - track.times[next - 1]) / (track.times[next] - track.times[next - 1]),
        )
    }

    #[test]
    fn thinned_keys_play_within_a_tenth_of_a_millimetre() {
        let clip = Speller::new(Alphabet::asl())
            .spell("Jazz quirky mints", &Style { hand: Hand::Left, ..Style::default() })
            .unwrap();
        let rig = clip.rig();
        let armature = Armature::of(&clip, None);
        let motions = bake(&clip, &armature, |_| Ok(())).unwrap();
        let mut worst = 0.0_f32;
        for time in (0..(clip.duration() * 700.0) as u16).map(|step| f32::from(step) / 700.0) {
            let local = |motion: &Motion| Frame {
                rotation: value_at(&motion.rotation, time, exact_slerp),
                origin: value_at(&motion.translation, time, Vec3::lerp),
            };
            let worlds = armature.worlds(&motions.iter().map(|motion| (local(motion), Vec3::ONE)).collect::<Vec<_>>());
            let misses = Role::landmarks()
                .zip(clip.landmarks(time.into()))
                .map(|(role, point)| worlds[rig.joint(role)].translation.distance(point.into()));
            worst = misses.fold(worst, f32::max);
        }
        assert!(worst < TOLERANCE, "{worst}");
        let keys: usize = motions.iter().map(|motion| motion.rotation.times.len()).sum();
        assert!(
            keys * 3 < motions.len() * spans(&clip).into_iter().map(|(_, samples)| usize::from(samples)).sum::<usize>(),
            "{keys}"
        );
    }
}
