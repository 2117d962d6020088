//! Plans a player's coming moves on another thread, so that none holds up a frame.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use egui::Ui;

use crate::spell::{Player, Spelling};

/// Seconds between frames in a hold, when only the scrubber moves.
const HOLD_REDRAW: f64 = 0.25;

pub struct Lookahead(mpsc::Sender<(Arc<Spelling>, usize)>);

impl Default for Lookahead {
    fn default() -> Self {
        let (planner, wanted) = mpsc::channel::<(Arc<Spelling>, usize)>();
        std::thread::spawn(move || {
            while let Ok(first) = wanted.recv() {
                let (spelling, from) = wanted.try_iter().last().unwrap_or(first);
                while spelling.plan_ahead(from) {}
            }
        });
        Self(planner)
    }
}

impl Lookahead {
    /// Gets ready for a frame that is due in `seconds`, and asks for it.
    pub fn prepare(&self, ui: &Ui, player: &Player, seconds: f64) {
        _ = self.0.send((Arc::clone(player.spelling()), player.spelling().track.step_at(player.time()) + 1));
        ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds.min(HOLD_REDRAW)));
    }
}
