//! The lessons, in order.

use crate::alphabet::{SignId, Table};
use crate::lesson::Entry;
use crate::spell::Notation;

/// The id of every day's review.
pub const REVIEW: &str = "review";
pub(super) const DOUBLES: &str = "doubles";
const NAMES: &str = "Names you know";
const MOST_NEW_SIGNS: usize = 5;
/// Letters a second, and whether the signer changes. The hand begins to flow above 2, and is fluent from 4.
const LADDER: [(f32, bool); 8] =
    [(2.0, false), (2.5, false), (3.0, false), (3.0, true), (4.0, false), (4.0, true), (5.0, false), (5.0, true)];
/// Two hands have further to go. No figure is known for conversation, so it ends at twice the pace of teaching.
const LADDER_OF_TWO: [(f32, bool); 6] =
    [(1.5, false), (2.0, false), (2.5, false), (2.5, true), (3.0, false), (3.0, true)];

pub(super) fn ladder(table: &Table) -> &'static [(f32, bool)] {
    if table.has_two_hands { &LADDER_OF_TWO } else { &LADDER }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// What progress knows it by.
    pub id: String,
    /// The part of the course that it is in.
    pub unit: &'static str,
    pub title: String,
    pub(super) subject: Subject,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    NewSigns(Vec<SignId>),
    /// Signs to tell apart.
    LookAlikes(Vec<SignId>),
    Doubles,
    Shapes,
    Context,
    Speed {
        speed: f32,
        has_signers: bool,
    },
    Review(Vec<SignId>),
    /// A test that stands in for the lessons of these signs.
    Placement(Vec<SignId>),
}

impl Lesson {
    fn new(id: impl Into<String>, unit: &'static str, title: impl Into<String>, subject: Subject) -> Self {
        Self { id: id.into(), unit, title: title.into(), subject }
    }

    pub fn look_alikes(signs: Vec<SignId>, table: &Table) -> Self {
        let labels = labels(&signs, table);
        Self::new(
            format!("look-alikes {labels}"),
            "Look-alikes",
            format!("Tell apart {labels}"),
            Subject::LookAlikes(signs),
        )
    }

    pub(super) fn review(signs: Vec<SignId>) -> Self {
        Self::new(REVIEW, "", "Today's review", Subject::Review(signs))
    }

    pub(super) fn placement(signs: Vec<SignId>) -> Self {
        Self::new("placement", "", "Alphabet test", Subject::Placement(signs))
    }

    /// More of the course's `last` lesson, which is its fastest.
    pub(super) fn upkeep(last: &Self) -> Self {
        Self::new("upkeep", "", "Keep it up", last.subject.clone())
    }

    /// The signs that are taught once it is passed.
    pub fn teaches(&self) -> &[SignId] {
        if let Subject::NewSigns(signs) | Subject::Placement(signs) = &self.subject { signs } else { &[] }
    }

    /// A line about it.
    pub fn detail(&self, table: &Table) -> String {
        match &self.subject {
            Subject::NewSigns(signs) if self.unit == NAMES => format!("Meet {}", listed(signs, table)),
            Subject::NewSigns(_) => "See each sign, then read it".into(),
            Subject::Review(signs) => format!("A few minutes on {}", listed(signs, table)),
            Subject::LookAlikes(_) => "See what makes each one different".into(),
            Subject::Doubles => "Spot a letter that comes twice".into(),
            Subject::Shapes => "Read the whole word at once".into(),
            Subject::Context => "Let the topic help you".into(),
            Subject::Speed { has_signers: true, .. } => "A different hand for each word".into(),
            Subject::Speed { .. } => "Common words and names".into(),
            Subject::Placement(_) => "Skip the letters that you know".into(),
        }
    }
}

fn labels(signs: &[SignId], table: &Table) -> String {
    signs.iter().map(|&sign| table[sign].label.as_str()).collect::<Vec<_>>().join(" ")
}

/// With commas, so that they are not read as a word.
fn listed(signs: &[SignId], table: &Table) -> String {
    labels(signs, table).replace(' ', ", ")
}

pub(super) fn is_digit(sign: SignId, table: &Table) -> bool {
    table[sign].label.chars().all(char::is_numeric)
}

/// In as few even parts as fit a lesson each.
fn parts(signs: &[SignId]) -> impl Iterator<Item = Vec<SignId>> {
    signs.chunks(signs.len().div_ceil(signs.len().div_ceil(MOST_NEW_SIGNS).max(1)).max(1)).map(Vec::from)
}

/// The course of someone with this `name` and these people in their `family`.
pub(super) fn lessons(table: &Table, name: &str, family: &[String]) -> Vec<Lesson> {
    let (mut lessons, mut met) = (Vec::new(), Vec::new());
    let mut unmet = |signs: &mut dyn Iterator<Item = SignId>| {
        let before = met.len();
        signs.for_each(|sign| met.extend((!met.contains(&sign)).then_some(sign)));
        met[before..].to_vec()
    };
    let new_signs = |unit, title: String, signs: Vec<SignId>| {
        Lesson::new(format!("signs {}", labels(&signs, table)), unit, title, Subject::NewSigns(signs))
    };
    let spelled =
        |name: &str| Entry::new(name, table, Notation::default()).map(|entry| entry.signs).unwrap_or_default();
    let own = unmet(&mut spelled(name).into_iter());
    let theirs = unmet(&mut family.iter().flat_map(|name| spelled(name)));
    for (title, signs) in [("Your name", own), ("Your family", theirs)] {
        let numbered =
            |part: usize| if signs.len() > MOST_NEW_SIGNS { format!("{title}, part {part}") } else { title.into() };
        lessons.extend((1..).zip(parts(&signs)).map(|(part, signs)| new_signs(NAMES, numbered(part), signs)));
    }

    // The table's groups stay together, and what the names have left of two may share a lesson.
    let (mut letters, mut digits) = (Vec::<Vec<SignId>>::new(), Vec::new());
    for group in table.teaching.course.iter().cloned().chain([table.letters().collect()]) {
        let (of_digits, of_letters): (Vec<_>, Vec<_>) =
            unmet(&mut group.into_iter()).into_iter().partition(|&sign| is_digit(sign, table));
        digits.extend(of_digits);
        for part in parts(&of_letters) {
            match letters.last_mut().filter(|last| last.len() + part.len() <= MOST_NEW_SIGNS) {
                Some(last) => last.extend(part),
                None => letters.push(part),
            }
        }
    }
    let titled = |unit, kind, signs: Vec<SignId>| new_signs(unit, format!("{kind} {}", listed(&signs, table)), signs);
    lessons.extend(letters.into_iter().map(|signs| titled("The alphabet", "Letters", signs)));

    let groups = table.teaching.look_alikes.iter().map(|group| &group.signs).filter(|signs| signs.len() > 1);
    let (of_digits, of_letters): (Vec<_>, Vec<_>) =
        groups.partition(|signs| signs.iter().any(|&sign| is_digit(sign, table)));
    lessons.extend(of_letters.into_iter().map(|signs| Lesson::look_alikes(signs.clone(), table)));
    lessons.push(Lesson::new(DOUBLES, "Doubles", "Double letters", Subject::Doubles));
    lessons.extend(parts(&digits).map(|signs| titled("Digits", "Digits", signs)));
    lessons.extend(
        of_digits.into_iter().map(|signs| Lesson { unit: "Digits", ..Lesson::look_alikes(signs.clone(), table) }),
    );
    lessons.push(Lesson::new("shapes", "Whole words", "The shape of a word", Subject::Shapes));
    lessons.push(Lesson::new("context", "Whole words", "Use the topic", Subject::Context));
    lessons.extend(ladder(table).iter().map(|&(speed, has_signers)| {
        let (id, who) = if has_signers { (" signers", ", new signers") } else { ("", "") };
        let title = format!("{speed} letters a second{who}");
        let unit = if table.has_two_hands { "More speed" } else { "Real speed" };
        Lesson::new(format!("speed {speed}{id}"), unit, title, Subject::Speed { speed, has_signers })
    }));
    lessons
}
