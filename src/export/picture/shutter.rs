//! A camera's motion blur: a frame is the mean of the moments for which its shutter is open.

use tiny_skia::Pixmap;

use crate::export::Job;
use crate::render::Lens;

/// The share of a frame's time for which the shutter is open, as in a film camera.
const OPEN: f64 = 0.5;
/// Pixels between two moments of the fastest point, at which they still merge.
const MERGING: f32 = 2.5;
const MOST_MOMENTS: u16 = 24;
/// For a scene, whose points are not followed.
const USUAL_MOMENTS: u16 = 12;

/// The moments, in seconds, that make up the frame at `seconds`. `lens` is the hand's, if it is a hand that is drawn.
pub fn moments(job: &Job, lens: Option<&Lens>, seconds: f64, fps: f64) -> Vec<f64> {
    let (clip, open) = (job.clip, OPEN / fps);
    if !job.options.motion_blur || clip.still_for(seconds) > 0.0 {
        return vec![seconds];
    }
    let count = lens.map_or(USUAL_MOMENTS, |lens| {
        let [first, last] = [-0.5, 0.5].map(|end| {
            let pose = clip.sample(seconds + end * open);
            let pixels =
                pose.iter().map(|(role, hand)| hand.landmarks(clip.rig()).map(|at| lens.pixel(role.point(at))));
            pixels.flatten().collect::<Vec<_>>()
        });
        let travel = first.iter().zip(last).map(|(from, to)| from.distance(to));
        ((travel.fold(0.0, f32::max) / MERGING).ceil() as u16).clamp(1, MOST_MOMENTS)
    });
    (0..count).map(|moment| seconds + open * ((f64::from(moment) + 0.5) / f64::from(count) - 0.5)).collect()
}

/// Gathers the pictures of one frame's moments.
#[derive(Default)]
pub struct Exposure {
    sums: Vec<u16>,
    count: u16,
}

impl Exposure {
    /// Gives the frame once this is the last of its moments.
    pub fn add(&mut self, mut picture: Pixmap, is_last: bool) -> Option<Pixmap> {
        if is_last && self.count == 0 {
            return Some(picture);
        }
        self.sums.resize(picture.data().len(), 0);
        self.sums.iter_mut().zip(picture.data()).for_each(|(sum, &value)| *sum += u16::from(value));
        self.count += 1;
        is_last.then(|| {
            let Self { sums, count } = std::mem::take(self);
            picture.data_mut().iter_mut().zip(sums).for_each(|(value, sum)| *value = ((sum + count / 2) / count) as u8);
            picture
        })
    }
}
