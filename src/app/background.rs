//! Writes a file on another thread, with a progress bar and a way to cancel.

use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::theme;
use crate::diagnostic::{Error, Result};
use crate::export::Progress;

#[derive(Default)]
pub struct Background {
    running: Option<(Progress, JoinHandle<Result<String>>)>,
    outcome: Option<Result<String>>,
}

/// Closing the window must not leave half a file.
impl Drop for Background {
    fn drop(&mut self) {
        if let Some((progress, thread)) = self.running.take() {
            progress.cancel();
            _ = thread.join();
        }
    }
}

impl Background {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// `write` says what it did.
    pub fn start(&mut self, progress: Progress, write: impl FnOnce() -> Result<String> + Send + 'static) {
        (self.running, self.outcome) = (Some((progress, std::thread::spawn(write))), None);
    }

    /// For a job that could not begin.
    pub fn refuse(&mut self, error: Error) {
        self.outcome = Some(Err(error));
    }

    /// Call it every frame. Returns whether the job has just failed.
    pub fn poll(&mut self, context: &Context) -> bool {
        self.running.as_ref().inspect(|_| context.request_repaint_after(Duration::from_millis(150)));
        let Some((progress, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) else { return false };
        let outcome = match thread.join().unwrap_or_else(|_| Err(Error::new("the export stopped unexpectedly"))) {
            Err(_) if progress.is_cancelled() => Ok("Canceled; nothing was written.".into()),
            outcome => outcome,
        };
        self.outcome.insert(outcome).is_err()
    }

    /// Its progress, or how it went. Returns whether it is running.
    pub fn show(&self, ui: &mut Ui) -> bool {
        if let Some((progress, _)) = &self.running {
            ui.horizontal(|ui| {
                let bar =
                    ProgressBar::new(progress.share() as f32).desired_width((ui.available_width() - 100.0).max(60.0));
                ui.add(bar.show_percentage()).accessible_name("Export progress");
                ui.button("Cancel").clicked().then(|| progress.cancel());
            });
        }
        self.outcome.as_ref().inspect(|outcome| theme::outcome(ui, outcome));
        self.is_running()
    }
}
