//! The size of a picture.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::diagnostic::{Error, Result, within};

/// A size in pixels. It parses from `WxH`, or from one number for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    pub(crate) const SIDES: RangeInclusive<u32> = 16..=4096;

    /// Each side must be from 16 to 4096.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self { width: within("the width", width, Self::SIDES)?, height: within("the height", height, Self::SIDES)? })
    }

    /// Pixels across.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(self) -> u32 {
        self.height
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::new(format!(
                "expected WxH such as 1280x720, each from {} to {}",
                Self::SIDES.start(),
                Self::SIDES.end()
            ))),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
