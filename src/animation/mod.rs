//! Clips of keys and of spelled words, layered and joined into one animation, and the file that holds it.

mod assets;
mod path;
mod reader;
mod sampler;
#[cfg(test)]
mod tests;
mod track;
mod writer;

use std::ops::{Range, RangeInclusive};

pub use assets::{AssetNames, AssetOverrides, Assets, RigName};
pub use path::{Path, Timing};
pub use reader::{FORMAT, MAX_BYTES, open, read};
pub use sampler::Sampler;
pub use track::{Curve, Key, Track};
pub use writer::write;

use crate::diagnostic::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Frames a second.
    pub fps: f64,
    /// At least one, and the first is no layer.
    pub strips: Vec<Strip>,
}

/// One clip of an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    pub name: String,
    /// It is added to the clip before it over the same span, and its own frames only count its keys' places.
    pub is_layer: bool,
    /// Frames of blending from the end of the clip before.
    pub join: u32,
    pub frames: u32,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Keys(Vec<Track>),
    Spelled(Words),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub text: String,
    /// Letters a second.
    pub speed: f32,
    pub manner: crate::spell::Manner,
    /// Starts and ends at the neutral pose.
    pub neutral: bool,
}

/// A clip and its layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub strips: Range<usize>,
    /// The frame at which its join begins, and then it begins and ends.
    pub joining: f64,
    pub start: f64,
    pub end: f64,
}

impl Span {
    /// The share of it that has passed at `frame`.
    pub fn share(&self, frame: f64) -> f64 {
        ((frame - self.start) / (self.end - self.start)).clamp(0.0, 1.0)
    }

    pub fn frame(&self, share: f64) -> f64 {
        self.start + share * (self.end - self.start)
    }
}

impl Strip {
    pub const FRAMES: RangeInclusive<u32> = 1..=1_000_000;
    pub const JOINS: RangeInclusive<u32> = 0..=1000;
    pub const USUAL_JOIN: u32 = 6;
    pub const MAX_KEYS: usize = 10_000;

    pub fn new(name: impl Into<String>, frames: u32, content: Content) -> Self {
        Self { name: name.into(), is_layer: false, join: Self::USUAL_JOIN, frames, content }
    }

    pub fn tracks(&self) -> &[Track] {
        if let Content::Keys(tracks) = &self.content { tracks } else { &[] }
    }

    fn text(&self) -> Option<&str> {
        if let Content::Spelled(words) = &self.content { Some(&words.text) } else { None }
    }

    /// The shares at which any part has a key, in rising order.
    pub fn key_times(&self) -> Vec<f64> {
        let mut times: Vec<f64> = self.tracks().iter().flat_map(|track| &track.keys).map(|key| key.at).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }
}

impl Animation {
    pub const RATES: RangeInclusive<f64> = 1.0..=240.0;
    pub const MAX_STRIPS: usize = 256;
    /// Of all its texts together. Each character takes some hundreds of bytes to play.
    const MAX_CHARACTERS: usize = 1_000_000;

    fn check_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Result<()> {
        match texts.map(|text| text.chars().count()).sum::<usize>() {
            count if count > Self::MAX_CHARACTERS => Err(Error::new(format!(
                "the clips spell {count} characters in all, and the limit is {}",
                Self::MAX_CHARACTERS
            ))),
            _ => Ok(()),
        }
    }

    /// In order, end to end.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for (index, strip) in self.strips.iter().enumerate() {
            match spans.last_mut() {
                Some(span) if strip.is_layer => span.strips.end = index + 1,
                last => {
                    let (joining, start) = last.map_or((0.0, 0.0), |last| (last.end, last.end + f64::from(strip.join)));
                    spans.push(Span { strips: index..index + 1, joining, start, end: start + f64::from(strip.frames) });
                }
            }
        }
        spans
    }

    /// Puts another's clips after its own, at the same lengths in seconds as nearly as whole frames allow.
    pub fn append(&mut self, other: Self) {
        let retimed = |frames: u32| (f64::from(frames) * self.fps / other.fps).round() as u32;
        let strips = other.strips.iter().map(|strip| Strip {
            frames: retimed(strip.frames).clamp(*Strip::FRAMES.start(), *Strip::FRAMES.end()),
            join: retimed(strip.join).min(*Strip::JOINS.end()),
            ..strip.clone()
        });
        self.strips.extend(strips.collect::<Vec<_>>());
    }
}
