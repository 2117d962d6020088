//! What the program says. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::{Failure, Outcome};
use crate::diagnostic::{Error, Result};
use crate::export::Progress;

const TICK: Duration = Duration::from_millis(200);
/// Where no bar can be drawn, a job that has run this long says once how long it will take.
const LONG_JOB: Duration = Duration::from_secs(3);

/// Names and labels come from users' files, and control characters in them could drive the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// A reader that has gone, as `head` does, is no fault.
pub fn result(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", printable(text)) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::at("standard output", format!("was not written: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn tell(kind: &str, text: impl Display) {
    _ = writeln!(std::io::stderr(), "{kind}: {}", printable(text));
}

/// Has Ctrl-C call `handler`, in place of any handler before it.
pub fn on_interrupt(handler: Box<dyn Fn() + Send>) {
    static HANDLER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);
    let current = || HANDLER.lock().unwrap_or_else(PoisonError::into_inner);
    if current().replace(handler).is_none() {
        // If this fails, Ctrl-C still harms no existing file; it only leaves a hidden draft.
        _ = ctrlc::set_handler(move || current().iter().for_each(|handler| handler()));
    }
}

/// Runs `work` under a progress bar that follows `share`. Ctrl-C cancels it through `progress`.
pub fn watch(progress: &Progress, share: impl Fn() -> f64 + Send, work: impl FnOnce() -> Result<()>) -> Outcome {
    let cancel = progress.clone();
    on_interrupt(Box::new(move || cancel.cancel()));
    let (running, stopped) = mpsc::channel::<()>();
    let outcome = std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
            let bar = ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let (start, mut has_told) = (Instant::now(), std::io::stderr().is_terminal());
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let share = share();
                bar.set_position((share * 1000.0) as u64);
                if !has_told && start.elapsed() > LONG_JOB && share > 0.0 {
                    tell("note", format!("this will take about {}", HumanDuration(start.elapsed().div_f64(share))));
                    has_told = true;
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    });
    outcome.map_err(|error| if progress.is_cancelled() { Failure::Interrupted } else { Failure::Job(error) })
}
