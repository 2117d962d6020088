//! What one load has cost so far, against its limits, and what it has left out.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt::Display;

use crate::diagnostic::{Error, Fault, Result};

/// Of a scene and all that it refers to, after unzipping.
pub const MAX_BYTES: usize = 128 << 20;
/// Of one text file, which takes several times its size to parse.
pub const MAX_TEXT_BYTES: usize = 40 << 20;
pub const MAX_DEPTH: usize = 200;
pub const MAX_TEXTURE_SIDE: u32 = 8192;
const MAX_WARNINGS: usize = 100;

#[derive(Clone, Copy)]
pub enum Cost {
    Bytes,
    Files,
    /// Nodes, fields and routes as the files have them.
    Written,
    /// The same, once prototypes are expanded.
    Expanded,
    /// Nodes of the scene, counting each use.
    Nodes,
    /// Triangles and lines, counting each mesh once.
    Stored,
    /// Triangles and lines, counting each use.
    Drawn,
    Pixels,
    /// Anything else that a small file could ask for without end, in units of about one byte parsed.
    Work,
}

impl Cost {
    const COUNT: usize = Self::Work as usize + 1;

    fn limit(self) -> (usize, &'static str) {
        match self {
            Self::Bytes => (MAX_BYTES, "bytes after unzipping"),
            Self::Files => (2_000, "files"),
            Self::Written => (1_000_000, "nodes and fields"),
            Self::Expanded => (1_000_000, "nodes and fields after prototypes expand"),
            Self::Nodes => (500_000, "nodes"),
            Self::Stored => (2_000_000, "stored triangles"),
            Self::Drawn => (100_000_000, "triangles after instancing"),
            Self::Pixels => (50_000_000, "texture pixels"),
            Self::Work => (80_000_000, "steps of work"),
        }
    }
}

#[derive(Default)]
pub struct Ledger {
    spent: [Cell<usize>; Cost::COUNT],
    causes: RefCell<HashSet<String>>,
    warnings: RefCell<Vec<Fault>>,
}

impl Ledger {
    /// Call it before doing what costs `amount`.
    pub fn spend(&self, cost: Cost, amount: usize, place: impl Display) -> Result<()> {
        let (spent, (limit, unit)) = (&self.spent[cost as usize], cost.limit());
        spent.set(spent.get().saturating_add(amount));
        if spent.get() > limit {
            return Err(Error::at(place, format!("the scene passes the limit of {limit} {unit}")));
        }
        Ok(())
    }

    pub fn left(&self, cost: Cost) -> usize {
        cost.limit().0.saturating_sub(self.spent[cost as usize].get())
    }

    /// Each cause is told once, where it first arose.
    pub fn warn(&self, place: impl Display, cause: impl Display) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() <= MAX_WARNINGS && self.causes.borrow_mut().insert(cause.to_string()) {
            let cause: &dyn Display =
                if warnings.len() < MAX_WARNINGS { &cause } else { &"more warnings are left out" };
            warnings.push(Fault::new(place, cause));
        }
    }

    pub fn take_warnings(&self) -> Vec<Fault> {
        self.warnings.take()
    }
}

pub fn check_depth(depth: usize, place: impl Display) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(Error::at(place, format!("nodes nest deeper than the limit of {MAX_DEPTH}")));
    }
    Ok(())
}

/// As much of a file's own words as a message should quote.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    shown.extend((text.chars().nth(LONGEST)).map(|_| '…'));
    shown
}
