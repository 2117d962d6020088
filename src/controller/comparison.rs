//! Two alphabets side by side, letter by letter.

use serde::Serialize;

use super::alphabets::{AlphabetName, Standing};
use super::likeness::Features;
use super::{Controller, Page};
use crate::alphabet::{SignId, Table};
use crate::diagnostic::{Error, Result};
use crate::spell::Speller;

pub struct Comparison {
    /// The alphabet in use, and the other.
    pub spellers: [Speller; 2],
    /// The first's letters, and then the rest of the other's.
    pub pairs: Vec<Pair>,
    /// How many there are of each kind, in words.
    pub summary: String,
}

#[derive(Debug, Serialize)]
pub struct Pair {
    pub sides: [Option<Side>; 2],
    pub likeness: Likeness,
    /// Its likeness in words.
    pub verdict: String,
}

#[derive(Debug, Serialize)]
pub struct Side {
    #[serde(skip)]
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "the page knows a sign by its name"))]
    pub sign: SignId,
    pub name: String,
    pub label: String,
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Likeness {
    Same,
    Different,
    /// The other alphabet has nothing to set beside it.
    Alone,
}

impl Comparison {
    /// Letters are paired by their labels. Scripts that share none are paired by how their signs are made.
    fn new(spellers: [Speller; 2]) -> Self {
        let tables = spellers.each_ref().map(|speller| &**speller.table());
        let [own, others] = spellers.each_ref().map(|speller| {
            let alphabet = speller.alphabet().for_people();
            Vec::from_iter(speller.table().letters().map(|sign| (sign, Features::of(&alphabet, sign))))
        });
        let is_letter = |label: &str| label.contains(char::is_alphabetic);
        let namesake = |sign: SignId| others.iter().find(|(other, _)| tables[1][*other].label == tables[0][sign].label);
        let shares_letters = own.iter().any(|&(sign, _)| is_letter(&tables[0][sign].label) && namesake(sign).is_some());
        let nearest = |features: &Features| {
            let letters = others.iter().filter(|(other, _)| is_letter(&tables[1][*other].label));
            let alike = letters.map(|(other, its)| (*other, features.distance(its))).filter(|(_, gap)| *gap <= 1.0);
            alike.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other)
        };
        let names = tables.map(|table| AlphabetName::of(&table.id).own_name);
        let pair = |signs: [Option<SignId>; 2], likeness, verdict: String| Pair {
            sides: [0, 1].map(|side| signs[side].map(|sign| Side::new(sign, tables[side]))),
            likeness,
            verdict,
        };
        let alone = |side: usize, sign: SignId| {
            let signs = [0, 1].map(|each| (each == side).then_some(sign));
            pair(signs, Likeness::Alone, format!("Only in {}", names[side]))
        };
        let (mut pairs, mut paired) = (Vec::new(), Vec::new());
        for (sign, features) in &own {
            let is_by_shape = !shares_letters && is_letter(&tables[0][*sign].label);
            let (other, likeness, verdict) = match namesake(*sign) {
                Some((other, its)) => match &features.differences(its)[..] {
                    [] => (*other, Likeness::Same, "Same".into()),
                    ways => (*other, Likeness::Different, format!("Different {}", listed(ways))),
                },
                None if is_by_shape && let Some(other) = nearest(features) => {
                    (other, Likeness::Same, "Same sign, another letter".into())
                }
                None => {
                    pairs.push(alone(0, *sign));
                    continue;
                }
            };
            paired.push(other);
            pairs.push(pair([Some(*sign), Some(other)], likeness, verdict));
        }
        pairs.extend(others.iter().filter(|(other, _)| !paired.contains(other)).map(|(other, _)| alone(1, *other)));
        Self { summary: summary(&pairs, shares_letters), pairs, spellers }
    }

    pub fn standings(&self) -> [Standing; 2] {
        self.spellers.each_ref().map(|speller| Standing::of(speller.table()))
    }
}

impl Side {
    fn new(sign: SignId, table: &Table) -> Self {
        let star = if table.is_own(sign) { "*" } else { "" };
        let (label, description) = (format!("{}{star}", table[sign].label), table[sign].description.clone());
        Self { sign, name: table.name_of(sign), label, description }
    }
}

fn listed(ways: &[&str]) -> String {
    match ways {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => ways.concat(),
    }
}

fn summary(pairs: &[Pair], shares_letters: bool) -> String {
    let count = |likeness| pairs.iter().filter(|pair| pair.likeness == likeness).count();
    let [same, different, alone] = [Likeness::Same, Likeness::Different, Likeness::Alone].map(count);
    let how = if shares_letters { "" } else { "They share no letter, so signs that are made alike are paired. " };
    format!("{how}{different} different, {same} the same, {alone} in only one alphabet.")
}

impl Controller {
    /// It takes the hand's place on the Alphabet page.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref().filter(|_| self.page == Page::Alphabet)
    }

    /// Those of its pairs that are on show.
    pub fn compared_pairs(&self) -> impl Iterator<Item = &Pair> {
        let pairs = self.comparison().into_iter().flat_map(|comparison| &comparison.pairs);
        pairs.filter(|pair| !self.choices.only_different || pair.likeness != Likeness::Same)
    }

    /// With no `name`, it stops comparing.
    pub(super) fn compare_with(&mut self, name: &str) -> Result<()> {
        let other = (!name.is_empty()).then(|| self.ready_alphabet(name)).transpose()?;
        if other.as_ref() == Some(&self.choices.alphabet) {
            return Err(Error::new("that alphabet is the one in use"));
        }
        self.edit(|choices| choices.compared = other);
        Ok(())
    }

    /// Compares the alphabets as they now are. One that cannot be opened is dropped.
    pub(super) fn follow_comparison(&mut self) {
        let other = self.choices.compared.as_ref().filter(|other| **other != self.choices.alphabet);
        let other = other.and_then(|other| self.speller_for(other).ok());
        self.choices.compared.take_if(|_| other.is_none());
        self.comparison = other.map(|other| Comparison::new([self.speller.clone(), other]));
    }
}
