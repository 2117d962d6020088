//! The words of a drill and their marking, the course, teachers' word lists, assignments and gradebook, and
//! learners' progress.

mod assignment;
mod attempt;
mod clock;
pub mod course;
mod details;
#[cfg(feature = "classroom")]
pub mod gradebook;
pub mod hand_in;
mod history;
#[cfg(any(test, feature = "web"))]
mod kept_lists;
mod kind;
pub mod list;
#[cfg_attr(not(any(test, feature = "web")), expect(dead_code, reason = "only the page has a camera"))]
mod making;
mod marking;
mod memory;
mod records;
mod results;
mod round;
mod vocabulary;
mod word_list;

pub use assignment::Assignment;
pub use attempt::{Attempt, Event, Made, Milestone};
pub use clock::Clock;
pub use hand_in::HandIn;
#[cfg(any(test, feature = "web"))]
pub use history::RoundResult;
pub use history::{History, Stretch};
#[cfg(any(test, feature = "web"))]
pub use kept_lists::KeptLists;
pub use kind::DrillKind;
pub use making::Making;
pub use marking::{Mark, Marking};
use memory::Memory;
pub use records::Records;
pub use results::write_results;
pub use round::{DrillOptions, Round, SavedRound};
pub use vocabulary::Entry;
use vocabulary::draw;
pub use word_list::WordList;
