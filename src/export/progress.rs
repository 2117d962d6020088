//! Watching and cancelling an export from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::diagnostic::{Error, Result};

/// How far an export has come. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Progress(
    Arc<State>,
    /// Which of how many equal parts of a file its reports are of, if not the whole.
    Option<[usize; 2]>,
);

#[derive(Debug, Default)]
struct State {
    share_bits: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The share of the present file that is done, 0 to 1.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.0.share_bits.load(Relaxed))
    }

    /// Makes the export, and any later one, fail soon and leave nothing behind.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    #[cfg(feature = "classroom")]
    pub(super) fn part(&self, index: usize, count: usize) -> Self {
        Self(Arc::clone(&self.0), Some([index, count]))
    }

    pub(super) fn report(&self, share: f64) -> Result<()> {
        let share = self.1.map_or(share, |[index, count]| (index as f64 + share) / count as f64);
        self.0.share_bits.store(share.to_bits(), Relaxed);
        if self.is_cancelled() { Err(Error::new("cancelled")) } else { Ok(()) }
    }
}
