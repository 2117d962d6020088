//! Arguments in, a command run, an exit code out.

mod arguments;
mod check;
mod export;
mod input;
mod play;
mod scene;
mod terminal;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

use crate::diagnostic::Error;

/// Why a command did not succeed.
enum Failure {
    /// Bad input, or a job that failed.
    Job(Error),
    /// Options that do not go together.
    Usage(Error),
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Job(error)
    }
}

type Outcome = Result<(), Failure>;

/// Runs the command line. It is here for the binary alone.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(play) => play::run(play),
        Command::Export(export) => export::export(&export),
        Command::Chart(chart) => export::chart(&chart),
        Command::Scene(arguments) => scene::describe(&arguments),
        Command::Check(source) => check::run(&source),
    };
    let (code, error) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Job(error)) => (1, error),
        Err(Failure::Usage(error)) => (2, error),
        // What a shell reports for Ctrl-C.
        Err(Failure::Interrupted) => (130, Error::new("interrupted; the unfinished file was not written")),
    };
    error.faults().iter().for_each(|fault| terminal::tell("error", fault));
    ExitCode::from(code)
}
