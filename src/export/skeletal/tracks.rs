//! Bakes a clip into linear keys, and drops those that no one could miss.

use std::io;

use glam::{Quat, Vec3};

use crate::curve::thin;
use crate::motion::Pose;
use crate::rig::Rig;
use crate::skin::Bone;
use crate::spell::Clip;

/// Metres that any point of the hand may stray through thinning.
const TOLERANCE: f32 = 0.0001;
/// The errors of this many tracks can add up at a fingertip: the arm's place and seven joints.
const TRACKS_TO_A_TIP: f32 = 8.0;
/// Enough that straight lines between samples stay well within the tolerance.
const SAMPLES_A_MOVE: u16 = 160;
const SAMPLES_A_GESTURE: u16 = 192;

/// Times in seconds, strictly rising, with a value at each.
#[derive(Clone, Debug, Default)]
pub struct Track<T> {
    pub times: Vec<f32>,
    pub values: Vec<T>,
}

pub struct Tracks {
    /// Each bone's whole rotation in its parent's frame, for the clip's hand.
    pub rotations: Vec<Track<Quat>>,
    /// The first joint's place.
    pub root: Track<Vec3>,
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
pub fn bake(clip: &Clip, bones: &[Bone], report: impl Fn(f64) -> io::Result<()>) -> io::Result<Tracks> {
    let (rig, hand) = (clip.rig(), clip.style.hand);
    let reaches = reaches(rig);
    let mut tracks = Tracks { rotations: vec![Track::default(); bones.len()], root: Track::default() };
    for ([start, end], samples) in spans(clip) {
        report(start / clip.duration())?;
        let times: Vec<f64> =
            (0..=samples).map(|sample| start + (end - start) * f64::from(sample) / f64::from(samples)).collect();
        let poses: Vec<Pose> = times.iter().map(|&time| clip.sample(time)).collect();
        for (bone, track) in bones.iter().zip(&mut tracks.rotations) {
            // Neighbouring keys stay in one hemisphere, for players that do not take the short way themselves.
            let mut last = track.values.last().copied().unwrap_or(Quat::IDENTITY);
            let rotation = |pose: &Pose| {
                let rotation = hand.frame(bone.local(rig, pose.rotations[bone.joint])).rotation.normalize();
                last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
                last
            };
            let rotations: Vec<Quat> = poses.iter().map(rotation).collect();
            // Half a bone moves only the skin close round its joint.
            let reach = if bone.half { 0.15 * reaches[bone.joint].max(0.1) } else { reaches[bone.joint] };
            let excess = |a: Quat, b: Quat, share, value: Quat| {
                2.0 * (exact_slerp(a, b, share) - value).length() * reach * TRACKS_TO_A_TIP / TOLERANCE
            };
            track.extend(&times, &rotations, excess);
        }
        let places: Vec<Vec3> = poses.iter().map(|pose| hand.point(rig.joints[0].rest.origin + pose.shift)).collect();
        tracks.root.extend(&times, &places, |a, b, share, value| {
            a.lerp(b, share).distance(value) * TRACKS_TO_A_TIP / TOLERANCE
        });
    }
    Ok(tracks)
}

/// Slerp as players do it; glam's own trades some accuracy for speed.
fn exact_slerp(from: Quat, to: Quat, share: f32) -> Quat {
    from * Quat::from_scaled_axis((from.inverse() * to).to_scaled_axis() * share)
}

/// The clip cut where its motion changes, with how many samples each piece needs.
fn spans(clip: &Clip) -> impl Iterator<Item = ([f64; 2], u16)> + '_ {
    let held = clip.steps.iter().enumerate().flat_map(|(index, step)| {
        let next = clip.entry_span(index + 1)[0];
        [
            ([step.start, step.hold[0]], SAMPLES_A_MOVE),
            ([step.hold[0], step.drawn], SAMPLES_A_GESTURE),
            ([step.drawn, next], 1),
        ]
    });
    held.chain([(clip.entry_span(clip.steps.len()), SAMPLES_A_MOVE)]).filter(|([start, end], _)| end > start)
}

/// For each joint, metres along the bones to the furthest point that it carries.
fn reaches(rig: &Rig) -> Vec<f32> {
    let mut reaches = vec![0.01_f32; rig.joints.len()];
    for (index, joint) in rig.joints.iter().enumerate().rev() {
        if let Some(parent) = joint.parent {
            reaches[parent] = reaches[parent].max(reaches[index] + joint.rest.origin.length());
        }
    }
    reaches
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
        let bones: Vec<Bone> = (0..rig.joints.len()).map(|joint| Bone { joint, half: false }).collect();
        let tracks = bake(&clip, &bones, |_| Ok(())).unwrap();
        let mut worst = 0.0_f32;
        for time in (0..(clip.duration() * 700.0) as u16).map(|step| f32::from(step) / 700.0) {
            let mut frames: Vec<Frame> = Vec::new();
            for (joint, track) in rig.joints.iter().zip(&tracks.rotations) {
                let rotation = value_at(track, time, exact_slerp);
                frames.push(match joint.parent {
                    Some(parent) => {
                        frames[parent].then(&Frame { rotation, origin: Hand::Left.point(joint.rest.origin) })
                    }
                    None => Frame { rotation, origin: value_at(&tracks.root, time, Vec3::lerp) },
                });
            }
            let misses = Role::landmarks()
                .zip(clip.landmarks(time.into()))
                .map(|(role, point)| frames[rig.joint(role)].origin.distance(point.into()));
            worst = misses.fold(worst, f32::max);
        }
        assert!(worst < TOLERANCE, "{worst}");
        let keys: usize = tracks.rotations.iter().map(|track| track.times.len()).sum();
        assert!(
            keys * 3 < bones.len() * spans(&clip).map(|(_, samples)| usize::from(samples)).sum::<usize>(),
            "{keys}"
        );
    }
}
