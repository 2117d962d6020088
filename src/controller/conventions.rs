//! The few ways in which the window and the page are meant to differ.

use super::Page;
use super::preferences::{self, Format};
use crate::diagnostic::{Error, Result};

#[derive(Clone, Copy)]
pub struct Conventions {
    /// A round begins as soon as there is none. Otherwise it waits for Start, before which a name can be given,
    /// and only New round ends it: other choices are for the next one.
    pub starts_rounds: bool,
    /// Each page's hand is found as it was left. Otherwise it begins again.
    pub keeps_place: bool,
    /// A list is handed out as a link, and a round asks all of it.
    pub shares_lists: bool,
    /// Where a teacher opens a list, and a quiz is run.
    pub teaching_page: Page,
    /// In characters.
    pub longest_text: usize,
    pub preferences: &'static Format,
}

impl Conventions {
    #[cfg(feature = "app")]
    pub const WINDOW: Self = Self {
        starts_rounds: true,
        keeps_place: true,
        shares_lists: false,
        teaching_page: Page::Practice,
        longest_text: crate::spell::text::MAX_CHARACTERS,
        preferences: &preferences::OF_WINDOW,
    };

    #[cfg(any(test, feature = "web"))]
    pub const PAGE: Self = Self {
        starts_rounds: false,
        keeps_place: false,
        shares_lists: true,
        teaching_page: Page::Teach,
        // In any script, a link with this many characters stays within the 8 KB that hosts accept.
        longest_text: 500,
        preferences: &preferences::OF_PAGE,
    };

    pub fn check_text(&self, text: &str) -> Result<()> {
        match text.chars().nth(self.longest_text) {
            Some(_) => Err(Error::new(format!("a text holds at most {} characters", self.longest_text))),
            None => Ok(()),
        }
    }
}
