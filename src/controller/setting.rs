//! Each choice as a name and a value in words, which is how links, forms and stored preferences hold it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use super::{Choices, ClassOptions};
use crate::alphabet::{AlphabetId, Listing};
use crate::diagnostic::{Error, Result};
use crate::lesson::{Assignment, DrillOptions, Records};
use crate::spell::Style;
use crate::store::{Named, one_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Setting {
    Text,
    Speed,
    Loop,
    Caption,
    Drill,
    Count,
    MaxLength,
    DrillSpeed,
    FixedSpeed,
    Seed,
    Alphabet,
    Compare,
    OnlyDifferent,
    AllKeys,
    Numbers,
    Symbols,
    Hand,
    View,
    Camera,
    Close,
    Look,
    Tone,
    Quality,
    Background,
    Moves,
    Ease,
    Manner,
    Signer,
    SignersTone,
    NewSigners,
    MotionBlur,
    Learner,
    ClassSpeed,
    ClassManner,
    ClassOrder,
    ClassCount,
    Showings,
    Replays,
    Test,
    TestAnswers,
    TableFile,
}

impl Named for Setting {
    const NAMES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("speed", Self::Speed),
        ("loop", Self::Loop),
        ("caption", Self::Caption),
        ("drill", Self::Drill),
        ("count", Self::Count),
        ("max-length", Self::MaxLength),
        ("drill-speed", Self::DrillSpeed),
        ("fixed-speed", Self::FixedSpeed),
        ("seed", Self::Seed),
        ("alphabet", Self::Alphabet),
        ("compare", Self::Compare),
        ("only-different", Self::OnlyDifferent),
        ("all-keys", Self::AllKeys),
        ("numbers", Self::Numbers),
        ("symbols", Self::Symbols),
        ("hand", Self::Hand),
        ("view", Self::View),
        ("camera", Self::Camera),
        ("close", Self::Close),
        ("look", Self::Look),
        ("tone", Self::Tone),
        ("quality", Self::Quality),
        ("background", Self::Background),
        ("moves", Self::Moves),
        ("ease", Self::Ease),
        ("manner", Self::Manner),
        ("signer", Self::Signer),
        ("signers-tone", Self::SignersTone),
        ("new-signers", Self::NewSigners),
        ("motion-blur", Self::MotionBlur),
        ("learner", Self::Learner),
        ("class-speed", Self::ClassSpeed),
        ("class-manner", Self::ClassManner),
        ("class-order", Self::ClassOrder),
        ("class-count", Self::ClassCount),
        ("showings", Self::Showings),
        ("replays", Self::Replays),
        ("test", Self::Test),
        ("test-answers", Self::TestAnswers),
        ("table-file", Self::TableFile),
    ];
}

impl TryFrom<String> for Setting {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        Self::named(&name)
    }
}

impl Choices {
    /// Changes nothing if it fails.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        let given = Some(value).filter(|value| !value.is_empty());
        match setting {
            Setting::Text => self.text = value.into(),
            Setting::Speed => self.style.speed = number(value, Style::SPEEDS)?,
            Setting::Loop => self.looping = switch(value)?,
            Setting::Caption => self.caption = switch(value)?,
            Setting::Drill => self.drill.kind = Named::named(value)?,
            Setting::Count => self.drill.count = number(value, DrillOptions::COUNTS)?,
            Setting::MaxLength => self.drill.longest = number(value, DrillOptions::LENGTHS)?,
            Setting::DrillSpeed => self.drill.speed = number(value, Style::SPEEDS)?,
            Setting::FixedSpeed => self.drill.adapts = !switch(value)?,
            Setting::Seed => self.drill.seed = given.map(|seed| number(seed, 0..=u64::MAX)).transpose()?,
            Setting::Alphabet => self.alphabet = built_in(value)?,
            Setting::Compare => self.compared = given.map(built_in).transpose()?,
            Setting::OnlyDifferent => self.only_different = switch(value)?,
            Setting::AllKeys => self.all_keys = given.map(switch).transpose()?,
            Setting::Numbers => self.style.numbers = Named::named(value)?,
            Setting::Symbols => self.style.symbols = switch(value)?,
            Setting::Hand => self.style.hand = Named::named(value)?,
            Setting::View => self.view = Named::named(value)?,
            Setting::Camera => self.camera = given.map(str::parse).transpose()?,
            Setting::Close => self.close = switch(value)?,
            Setting::Look => self.look = Named::named(value)?,
            Setting::Tone => self.tone = Named::named(value)?,
            Setting::Quality => self.quality = Named::named(value)?,
            Setting::Background => self.background = given.map(str::parse).transpose()?,
            Setting::Moves => self.moves = switch(value)?,
            Setting::Ease => self.style.ease = Named::named(value)?,
            Setting::Manner => self.style.manner = Named::named(value)?,
            Setting::Signer => self.style.signer = number(value, Style::SIGNERS)?,
            Setting::SignersTone => self.signers_tone = switch(value)?,
            Setting::NewSigners => self.new_signers = switch(value)?,
            Setting::MotionBlur => self.motion_blur = switch(value)?,
            Setting::Learner => self.learner = Records::name_or_default(value)?,
            Setting::ClassSpeed => self.class.speed = number(value, Style::SPEEDS)?,
            Setting::ClassManner => self.class.manner = Named::named(value)?,
            Setting::ClassOrder => self.class.order = given.map(|seed| number(seed, 0..=u64::MAX)).transpose()?,
            Setting::ClassCount => {
                self.class.count = given.map(|count| number(count, DrillOptions::COUNTS)).transpose()?
            }
            Setting::Showings => self.class.showings = number(value, ClassOptions::SHOWINGS)?,
            Setting::Replays => self.class.replays = given.map(|most| number(most, Assignment::REPLAYS)).transpose()?,
            Setting::Test => self.class.is_test = switch(value)?,
            Setting::TestAnswers => self.class.shows_answers = switch(value)?,
            Setting::TableFile => self.table_file = value.into(),
        }
        Ok(())
    }

    /// A value in the one form that it is written in. Empty where there is none.
    pub fn get(&self, setting: Setting) -> String {
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.into();
        match setting {
            Setting::Text => self.text.to_string(),
            Setting::Speed => self.style.speed.to_string(),
            Setting::Loop => switch(self.looping),
            Setting::Caption => switch(self.caption),
            Setting::Drill => self.drill.kind.name().into(),
            Setting::Count => self.drill.count.to_string(),
            Setting::MaxLength => self.drill.longest.to_string(),
            Setting::DrillSpeed => self.drill.speed.to_string(),
            Setting::FixedSpeed => switch(!self.drill.adapts),
            Setting::Seed => if_given(self.drill.seed),
            Setting::Alphabet => self.alphabet.to_string(),
            Setting::Compare => if_given(self.compared.as_ref()),
            Setting::OnlyDifferent => switch(self.only_different),
            Setting::AllKeys => self.all_keys.map(switch).unwrap_or_default(),
            Setting::Numbers => self.style.numbers.name().into(),
            Setting::Symbols => switch(self.style.symbols),
            Setting::Hand => self.style.hand.name().into(),
            Setting::View => self.view.name().into(),
            Setting::Camera => if_given(self.camera),
            Setting::Close => switch(self.close),
            Setting::Look => self.look.name().into(),
            Setting::Tone => self.tone.name().into(),
            Setting::Quality => self.quality.name().into(),
            Setting::Background => self.background.map(|colour| colour.css()).unwrap_or_default(),
            Setting::Moves => switch(self.moves),
            Setting::Ease => self.style.ease.name().into(),
            Setting::Manner => self.style.manner.name().into(),
            Setting::Signer => self.style.signer.to_string(),
            Setting::SignersTone => switch(self.signers_tone),
            Setting::NewSigners => switch(self.new_signers),
            Setting::MotionBlur => switch(self.motion_blur),
            Setting::Learner => self.learner_name().into(),
            Setting::ClassSpeed => self.class.speed.to_string(),
            Setting::ClassManner => self.class.manner.name().into(),
            Setting::ClassOrder => if_given(self.class.order),
            Setting::ClassCount => if_given(self.class.count),
            Setting::Showings => self.class.showings.to_string(),
            Setting::Replays => if_given(self.class.replays),
            Setting::Test => switch(self.class.is_test),
            Setting::TestAnswers => switch(self.class.shows_answers),
            Setting::TableFile => self.table_file.clone(),
        }
    }
}

fn if_given(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn built_in(id: &str) -> Result<AlphabetId> {
    let known = Listing::all().iter().map(|listing| listing.id.as_str());
    Listing::named(id).map(|listing| AlphabetId::new(&listing.id)).ok_or_else(|| one_of(known))
}

fn number<T: FromStr + PartialOrd + Display>(value: &str, range: RangeInclusive<T>) -> Result<T> {
    let refusal = Error::new(format!("expected a number from {} to {}", range.start(), range.end()));
    value.trim().parse().ok().filter(|number| range.contains(number)).ok_or(refusal)
}

/// A name with no value, as in `&loop`, is on.
fn switch(value: &str) -> Result<bool> {
    match value.to_ascii_lowercase().as_str() {
        "" | "on" | "1" | "true" | "yes" => Ok(true),
        "off" | "0" | "false" | "no" => Ok(false),
        _ => Err(one_of(["on", "off"])),
    }
}
