//! Runs a player on the window's clock.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use egui::Ui;

use crate::spell::{Clip, Player};

/// How many moves ahead of the hand are planned.
const LOOKAHEAD: usize = 4;
/// Seconds between frames in a hold, when only the scrubber moves.
const HOLD_REDRAW: f64 = 0.25;

/// A player that keeps time with the window, and has its moves planned ahead on another thread.
pub struct Playback {
    pub player: Player,
    planner: mpsc::Sender<(Arc<Clip>, usize)>,
    /// When the last frame was, if the hand was playing then.
    last_frame: Option<f64>,
}

impl Playback {
    pub fn new(clip: Clip) -> Self {
        let (planner, wanted) = mpsc::channel::<(Arc<Clip>, usize)>();
        std::thread::spawn(move || {
            while let Ok(first) = wanted.recv() {
                let (clip, from) = wanted.try_iter().last().unwrap_or(first);
                (from..=clip.steps.len()).take(LOOKAHEAD).for_each(|step| drop(clip.entry(step)));
            }
        });
        Self { player: Player::new(clip), planner, last_frame: None }
    }

    /// Call it first in a frame.
    pub fn catch_up(&mut self, ui: &Ui) {
        if let Some(then) = self.last_frame.take() {
            self.player.catch_up(ui.input(|input| input.time) - then);
        }
    }

    /// Call it last in a frame: it asks for the next. Returns whether the hand is moving.
    pub fn schedule(&mut self, ui: &Ui) -> bool {
        if !self.player.is_playing() {
            return false;
        }
        let (clip, still_for) = (self.player.clip(), self.player.still_for());
        _ = self.planner.send((Arc::clone(clip), clip.step_at(self.player.time()) + 1));
        self.last_frame = Some(ui.input(|input| input.time));
        ui.ctx().request_repaint_after(Duration::from_secs_f64(still_for.min(HOLD_REDRAW)));
        self.player.is_moving()
    }
}
