//! The words of a drill and their marking, the course, teachers' word lists and learners' progress.

pub mod course;
mod history;
mod marking;
mod records;
mod round;
mod rows;
mod vocabulary;
mod word_list;

pub use history::{Attempt, History};
pub use marking::{Mark, Marking};
pub use records::Records;
pub use round::{DrillKind, DrillOptions, Round};
pub use vocabulary::Entry;
pub use word_list::WordList;
