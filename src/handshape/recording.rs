//! What the tracker found in a run of pictures.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Handshape, Landmarks, palm_length};
use crate::rig::Hand;

/// Pixels of palm below which a finger is too few pixels wide to be placed.
const SMALLEST: f32 = 30.0;
/// Palms by which a digit's landmark, and the wrist's, may lie outside the picture. The tracker guesses at them there.
const OVERHANG: [f32; 2] = [0.12, 0.7];
/// Palms from the camera at which people sign. It turns a change of size into a change of depth.
const DISTANCE: f32 = 6.5;

/// One hand in a picture that is not mirrored.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    /// The person's own. It can flip for a frame.
    pub hand: Hand,
    /// In picture widths to the right, heights down, and widths away from the camera with the wrist at 0.
    pub image: Landmarks,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// Of the picture, in pixels.
    pub size: Vec2,
    /// Each frame in which a hand was found, with its time in seconds.
    pub frames: Vec<(f64, Sighting)>,
}

/// Why a hand cannot be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    NoHand,
    TooSmall,
    CutOff,
}

/// A hand that is in plain sight, as a right hand.
#[derive(Clone, Debug)]
pub struct Seen {
    pub time: f64,
    pub shape: Handshape,
    /// Of the wrist, in palms from the camera's axis. Depth has no fixed zero.
    pub place: Vec3,
}

impl Seen {
    /// Where a landmark is, in palms. A finger that nods toward the camera is pictured farther from its axis, which can
    /// hide most of the nod.
    pub fn unprojected(&self, landmark: usize) -> Vec3 {
        let own = self.shape.points[landmark];
        let pictured = self.place + own;
        (pictured.xy() * (1.0 - own.z / DISTANCE)).extend(pictured.z)
    }
}

impl Recording {
    /// That of most frames.
    pub fn hand(&self) -> Hand {
        let left = self.frames.iter().filter(|(_, sighting)| sighting.hand == Hand::Left).count();
        if 2 * left > self.frames.len() { Hand::Left } else { Hand::Right }
    }

    /// The frames that can be judged, if at least half can.
    pub fn seen(&self) -> Result<Vec<Seen>, Unseen> {
        let (hand, mut seen, mut why) = (self.hand(), Vec::new(), Unseen::NoHand);
        for (time, sighting) in &self.frames {
            match self.look_at(*time, sighting, hand) {
                Ok(frame) => seen.push(frame),
                Err(unseen) => why = unseen,
            }
        }
        if seen.is_empty() || 2 * seen.len() < self.frames.len() { Err(why) } else { Ok(seen) }
    }

    pub fn look_at(&self, time: f64, sighting: &Sighting, hand: Hand) -> Result<Seen, Unseen> {
        let to_pixels = Vec3::new(self.size.x, -self.size.y, -self.size.x);
        let points = sighting.image.map(|point| hand.point((point - Vec3::new(0.5, 0.5, 0.0)) * to_pixels));
        let palm = palm_length(&points);
        let is_outside = |(landmark, point): (usize, &Vec3)| {
            (point.xy().abs() - self.size / 2.0).max_element() > palm * OVERHANG[usize::from(landmark < 2)]
        };
        match () {
            _ if !points.iter().all(|point| point.is_finite()) => Err(Unseen::NoHand),
            _ if palm < SMALLEST => Err(Unseen::TooSmall),
            _ if points.iter().enumerate().any(is_outside) => Err(Unseen::CutOff),
            _ => {
                let place = (points[0].xy() / palm).extend(DISTANCE * palm.ln());
                Ok(Seen { time, shape: Handshape::of(&points), place })
            }
        }
    }
}
