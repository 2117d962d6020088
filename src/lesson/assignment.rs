//! Words that a teacher sets, and the terms on which they are read. All of it travels in a link.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::DrillOptions;
use crate::alphabet::{AlphabetId, Changes};
use crate::diagnostic::{Error, Result, within};
use crate::spell::{Manner, Numbers, Style};
use crate::store::{self, Carrier, Named, Versioned};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub title: String,
    /// In the order in which they are asked.
    pub words: Vec<String>,
    pub alphabet: AlphabetId,
    /// Letters a second.
    speed: f32,
    manner: String,
    numbers: String,
    symbols: bool,
    signer: u32,
    /// Of each word, after its first showing. With none given, there is no limit.
    pub replays: Option<u32>,
    /// A test shows no answer until its end.
    #[serde(rename = "test")]
    pub is_test: bool,
    /// Such a test shows only its score even then, so that the first to finish has no key to pass on.
    #[serde(default, skip_serializing_if = "super::attempt::is_default")]
    pub hides_answers: bool,
}

impl Versioned for Assignment {
    const FORMAT: &str = "fingerspell-assignment";
    const VERSION: u64 = 1;
}

impl Assignment {
    pub const REPLAYS: RangeInclusive<u32> = 0..=9;
    pub const MAX_TITLE: usize = 60;
    /// In characters. Browsers and learning systems all pass a link of this length on.
    pub const MAX_LINK: usize = 32_000;

    /// Homework, with any number of replays.
    pub fn new(title: &str, words: Vec<String>, alphabet: AlphabetId, style: &Style) -> Result<Self> {
        let (title, Style { speed, symbols, signer, .. }) =
            (title.split_whitespace().collect::<Vec<_>>().join(" "), *style);
        let (manner, numbers) = (style.manner.name().into(), style.numbers.name().into());
        let assignment = Self {
            title,
            words,
            alphabet,
            speed,
            manner,
            numbers,
            symbols,
            signer,
            replays: None,
            is_test: false,
            hides_answers: false,
        };
        assignment.style().map(|_| assignment)
    }

    /// How its words are spelled. It fails if any of its terms is out of range.
    pub fn style(&self) -> Result<Style> {
        if !(1..=Self::MAX_TITLE).contains(&self.title.chars().count()) {
            return Err(Error::new(format!("an assignment needs a title, of at most {} characters", Self::MAX_TITLE)));
        }
        within("the number of words in an assignment", self.words.len(), DrillOptions::COUNTS)?;
        Ok(Style {
            speed: within("the speed", self.speed, Style::SPEEDS)?,
            manner: Manner::named(&self.manner)?,
            numbers: Numbers::named(&self.numbers)?,
            symbols: self.symbols,
            signer: within("the signer", self.signer, Style::SIGNERS)?,
            ..Style::default()
        })
    }

    /// It changes with any of the terms, so work that was done on easier ones is never counted with the class's.
    pub fn id(&self) -> String {
        format!("{:016x}", store::fingerprint(&serde_json::to_value(self).unwrap_or_default()))
    }

    /// As in "10 words, 2 letters a second, 1 replay of each".
    pub fn terms(&self) -> String {
        let counted = |count: f32, noun: &str| format!("{count} {noun}{}", if count == 1.0 { "" } else { "s" });
        let replays = match self.replays {
            None => "any number of replays".into(),
            Some(0) => "no replays".into(),
            Some(replays) => counted(replays as f32, "replay") + " of each",
        };
        let manner = if self.manner == Manner::Auto.name() { String::new() } else { format!(", {}", self.manner) };
        let hidden = if self.hides_answers { ", no answers shown" } else { "" };
        format!(
            "{}, {} a second{manner}, {replays}{hidden}",
            counted(self.words.len() as f32, "word"),
            counted(self.speed, "letter")
        )
    }

    /// Its link at an `address` that has no fragment, with the teacher's own `signs` if she has any.
    pub fn link(&self, address: &str, signs: Option<&Changes>) -> Result<String> {
        let signs =
            signs.filter(|signs| !signs.is_empty()).map(|signs| format!("&signs={}", signs.packed(Carrier::Link)));
        let link = format!("{address}#assignment={}{}", self.packed(Carrier::Link), signs.unwrap_or_default());
        if link.len() > Self::MAX_LINK {
            return Err(Error::new(format!(
                "its words and your own signs make a link of over {} characters",
                Self::MAX_LINK
            )));
        }
        Ok(link)
    }
}
