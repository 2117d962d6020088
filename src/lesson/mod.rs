//! Reading drills, the course, teachers' word lists and learners' progress.

pub mod course;
mod drill;
mod history;
mod marking;
mod records;
pub mod shelf;
pub mod sitting;
mod table;
mod vocabulary;
mod word_list;

pub use drill::{DrillKind, DrillOptions, Round};
pub use history::{Attempt, History};
pub use marking::{Mark, Marking};
pub use records::Records;
pub use sitting::{DrillMode, Phase, Signer, Sitting};
pub use vocabulary::Entry;
pub use word_list::WordList;
