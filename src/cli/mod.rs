//! Arguments in, a command run, an exit code out.

mod alphabets;
mod answer_benchmark;
mod arguments;
mod check;
mod classroom;
mod common_arguments;
mod examples;
mod export;
mod footage;
mod handouts;
mod input;
mod lesson_arguments;
mod lists;
mod marking;
mod play;
mod scene;
mod terminal;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};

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

/// Tells whether the user gave an option, as against leaving it at its default.
type Given<'a> = &'a dyn Fn(&str) -> bool;

/// Runs the command line. It is here for the binary alone.
pub fn run() -> ExitCode {
    let matches = examples::with_examples(Arguments::command())
        .get_matches_from(arguments::with_texts_played(std::env::args_os().collect()));
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let options = matches.subcommand().map_or(&matches, |(_, options)| options);
    let given = &|option: &str| options.value_source(option) == Some(ValueSource::CommandLine);
    crate::store::inputs::protect();
    let outcome = match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(play) => play::spell(&play, given),
        Command::Learn(learn) => play::learn(&learn, given),
        Command::Practice(practice) => play::practise(&practice, given),
        Command::Progress(progress) if progress.measure => answer_benchmark::run(),
        Command::Progress(progress) => handouts::progress(&progress),
        Command::Worksheet(worksheet) => handouts::worksheet(&worksheet, given),
        Command::ListAlphabets(arguments) => alphabets::list(&arguments),
        Command::ListWords(arguments) => lists::list_words(&arguments),
        Command::Deck(deck) => handouts::deck(&deck),
        Command::Assignment(arguments) => classroom::assignment(&arguments),
        Command::Gradebook(arguments) => classroom::gradebook(&arguments),
        Command::Mark(arguments) => marking::mark(&arguments),
        Command::Draft(arguments) => marking::draft(&arguments),
        Command::Export(export) => export::export(&export, given),
        Command::Chart(chart) => handouts::chart(&chart, given),
        Command::Edit(edit) => play::edit(&edit, given),
        Command::View(arguments) => play::view(&arguments),
        Command::Scene(arguments) => scene::describe(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fingerspell", &mut script);
            terminal::result(String::from_utf8_lossy(&script).trim_end()).map_err(Failure::Job)
        }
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
