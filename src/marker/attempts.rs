//! Reads a file of attempts: what a tracker found while each sign was asked for.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::diagnostic::{Error, Fault, Result};
use crate::handshape::{Recording, Sighting};
use crate::rig::Hand;
use crate::store::{self, Named};

pub const FORMAT: &str = "fingerspell-attempts";
const VERSION: u64 = 1;
pub const MAX_BYTES: usize = 32 << 20;
const MAX_ATTEMPTS: usize = 100_000;
/// Two minutes of a usual camera.
const MAX_FRAMES: usize = 3600;
/// Pictures by which a point may lie outside its own. Any more, and it is in pixels.
const FARTHEST: f32 = 10.0;
const MAX_FAULTS: usize = 20;

#[derive(Deserialize)]
struct File {
    attempts: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    sign: String,
    size: [f32; 2],
    fps: Option<f64>,
    frames: Vec<Option<Box<Frame>>>,
}

#[derive(Deserialize)]
struct Frame {
    hand: String,
    image: Vec<[f32; 3]>,
}

pub struct Recorded {
    /// The label that was asked for, as the file has it.
    pub sign: String,
    pub recording: Recording,
}

/// What faults call the attempt at an `index` of a `file`.
pub fn place(file: &str, index: usize) -> String {
    format!("{file}: attempt {}", index + 1)
}

/// Each of the `results`, or else the first few faults among them.
pub fn all_or_faults<T>(results: impl Iterator<Item = Result<T, Fault>>) -> Result<Vec<T>> {
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    results.for_each(|result| result.map_or_else(|fault| faults.push(fault), |item| all.push(item)));
    faults.truncate(MAX_FAULTS);
    Error::if_any(faults).map(|()| all)
}

pub fn read(text: &str, file: &str) -> Result<Vec<Recorded>> {
    let File { attempts } = store::json::parse_as(text, file, FORMAT, VERSION)?;
    if attempts.len() > MAX_ATTEMPTS {
        return Err(Error::at(file, format!("has more than the limit of {MAX_ATTEMPTS} attempts")));
    }
    let checked =
        |(index, stored): (usize, Stored)| stored.checked().map_err(|cause| Fault::new(place(file, index), cause));
    all_or_faults(attempts.into_iter().enumerate().map(checked))
}

impl Stored {
    fn checked(self) -> Result<Recorded, String> {
        if !self.size.iter().all(|side| (1.0..=65_536.0).contains(side)) {
            return Err("\"size\" must be the picture's width and height, from 1 to 65536 pixels".into());
        }
        if !(1..=MAX_FRAMES).contains(&self.frames.len()) {
            return Err(format!("must have 1 to {MAX_FRAMES} \"frames\", with null where no hand was found"));
        }
        let fps = self.fps.or((self.frames.len() == 1).then_some(1.0)).filter(|fps| (0.1..=1000.0).contains(fps));
        let fps = fps.ok_or("needs \"fps\", from 0.1 to 1000, since it has several frames")?;
        let found = self.frames.into_iter().enumerate().filter_map(|(index, frame)| Some((index, frame?)));
        let frames = found.map(|(index, frame)| {
            let sighting = frame.checked().map_err(|cause| format!("frame {}: {cause}", index + 1))?;
            Ok((index as f64 / fps, sighting))
        });
        let recording = Recording { size: Vec2::from(self.size), frames: frames.collect::<Result<_, String>>()? };
        Ok(Recorded { sign: self.sign, recording })
    }
}

impl Frame {
    fn checked(&self) -> Result<Sighting, String> {
        let image = <[[f32; 3]; 21]>::try_from(&self.image[..])
            .map_err(|_| format!("\"image\" has {} points, and a hand has 21", self.image.len()))?;
        if image.as_flattened().iter().any(|value| value.abs() > FARTHEST) {
            return Err("\"image\" must be in shares of the picture, and not in pixels".into());
        }
        let hand = Hand::named(&self.hand).map_err(|cause| format!("\"hand\": {cause}"))?;
        Ok(Sighting { hand, image: image.map(Vec3::from) })
    }
}
