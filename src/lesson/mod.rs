//! The words of a drill and their marking, the course, teachers' word lists and learners' progress.

pub mod course;
mod history;
#[cfg(any(test, feature = "web"))]
mod kept_lists;
pub mod list;
mod marking;
mod records;
mod round;
mod vocabulary;
mod word_list;

#[cfg(any(test, feature = "web"))]
pub use history::RoundResult;
pub use history::{Attempt, History};
#[cfg(any(test, feature = "web"))]
pub use kept_lists::KeptLists;
pub use marking::{Mark, Marking};
pub use records::Records;
pub use round::{DrillKind, DrillOptions, Round, SavedRound};
pub use vocabulary::Entry;
pub use word_list::WordList;
