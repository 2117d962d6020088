//! What a class's answers add up to, as tables that the page shows and a spreadsheet holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fnv::{FnvHashMap, FnvHashSet};
use serde::Serialize;

use super::{Answer, Column, Gradebook, PRACTICE, Text, TryId};
use crate::alphabet::{AlphabetId, Table, label_of};
use crate::lesson::{Clock, Entry};
use crate::spell::Notation;
use crate::store::Named;

/// Of the hardest words: those in their table, and those on next week's list.
const HARDEST: usize = 100;
const NEXT_LIST: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Count(usize),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

#[derive(Serialize)]
pub struct Report {
    pub title: &'static str,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum ReportKind {
    /// Learners by assignments
    Scores,
    /// How the class reads each letter
    Letters,
    /// The hardest words
    Words,
    /// Every answer to an assignment or a list
    Answers,
}

impl Named for ReportKind {
    const NAMES: &[(&str, Self)] =
        &[("scores", Self::Scores), ("letters", Self::Letters), ("words", Self::Words), ("answers", Self::Answers)];
}

/// Each try's answers in order, by learner and column.
type Tries<'a> = BTreeMap<(usize, usize), Vec<Vec<&'a Answer>>>;

fn score(answers: &[&Answer]) -> usize {
    answers.iter().filter(|answer| answer.is_right).count()
}

fn percent(part: usize, whole: usize) -> Cell {
    Cell::Count((200 * part + whole) / (2 * whole))
}

fn report(title: &'static str, headings: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Report {
    Report { title, headings: headings.iter().map(|&heading| heading.into()).collect(), rows: rows.collect() }
}

/// Each with its count, the commonest first, as in "N ×3, T".
fn commonest(counts: &FnvHashMap<&str, usize>) -> Cell {
    let mut counts: Vec<_> = counts.iter().filter(|(text, _)| !text.is_empty()).collect();
    counts.sort_unstable_by_key(|&(text, count)| (Reverse(count), text));
    let written = counts
        .iter()
        .take(3)
        .map(|(text, count)| if **count > 1 { format!("{text} ×{count}") } else { text.to_string() });
    Cell::Text(written.collect::<Vec<_>>().join(", "))
}

#[derive(Default)]
struct Tally<'a> {
    asked: usize,
    missed: usize,
    /// Who missed it.
    learners: FnvHashSet<usize>,
    taken_for: FnvHashMap<&'a str, usize>,
}

impl<'a> Tally<'a> {
    fn miss(&mut self, learner: usize, taken_for: &'a str) {
        self.missed += 1;
        self.learners.insert(learner);
        *self.taken_for.entry(taken_for).or_default() += 1;
    }

    /// The hardest is what most learners missed, so that one slip at a rare letter does not come first.
    fn ease(&self) -> Reverse<(usize, u64)> {
        Reverse((self.learners.len(), 10_000 * self.missed as u64 / self.asked.max(1) as u64))
    }

    fn row(&self, name: &str) -> Vec<Cell> {
        let asked = self.asked.max(self.missed);
        let counts = [asked, self.missed, self.learners.len()].map(Cell::Count);
        [name.into(), percent(asked - self.missed, asked)]
            .into_iter()
            .chain(counts)
            .chain([commonest(&self.taken_for)])
            .collect()
    }
}

impl Gradebook {
    /// With a `learner`, the answers are theirs alone.
    pub fn report(&self, kind: ReportKind, learner: Option<&str>, clock: &Clock) -> Report {
        match kind {
            ReportKind::Scores => self.scores(),
            ReportKind::Letters => self.letters(),
            ReportKind::Words => {
                let headings =
                    ["Word", "Right, %", "Times asked", "Times missed", "Learners who missed it", "Taken for"];
                report(
                    "Hardest words",
                    &headings,
                    self.hardest().iter().take(HARDEST).map(|(word, tally)| tally.row(word)),
                )
            }
            ReportKind::Answers => self.all_answers(learner, clock),
        }
    }

    /// The words that most learners missed.
    pub fn next_list(&self) -> Vec<&str> {
        self.hardest().into_iter().take(NEXT_LIST).map(|(word, _)| word).collect()
    }

    /// How many rows the table of answers has.
    pub fn listed_answers(&self) -> usize {
        self.answers.iter().filter(|answer| !self.is_practice(answer.column)).count()
    }

    fn is_practice(&self, column: usize) -> bool {
        matches!(self.columns[column].1, Column::Practice)
    }

    /// Those who have answered anything, by name.
    pub(super) fn roll(&self) -> Vec<usize> {
        let mut has_answered = vec![false; self.learners.len()];
        self.answers.iter().for_each(|answer| has_answered[answer.learner] = true);
        let mut roll: Vec<usize> = (0..self.learners.len()).filter(|&learner| has_answered[learner]).collect();
        roll.sort_by_cached_key(|&learner| self.learners[learner].to_lowercase());
        roll
    }

    /// A results file does not say where a round ends, so a list's next try begins where a word comes again.
    fn tries(&self) -> Tries<'_> {
        let (mut sorted, mut tries) = (Vec::from_iter(&self.answers), Tries::new());
        sorted.sort_by_key(|answer| (answer.learner, answer.column, answer.of_try, answer.time));
        for own in sorted.chunk_by(|a, b| (a.learner, a.column) == (b.learner, b.column)) {
            let (key, mut seen) = ((own[0].learner, own[0].column), FnvHashSet::default());
            let found = tries.entry(key).or_default();
            if own[0].of_try.is_some() {
                let ids = self
                    .tries
                    .range((key.0, key.1, TryId::default())..(key.0, key.1 + 1, TryId::default()))
                    .map(|(id, _)| id);
                found.extend(ids.map(|&(.., id)| {
                    let before = |is_before: &dyn Fn(Option<TryId>) -> bool| {
                        own.partition_point(|answer| is_before(answer.of_try))
                    };
                    own[before(&|other| other < Some(id))..before(&|other| other <= Some(id))].to_vec()
                }));
                continue;
            }
            for &answer in own {
                if found.is_empty() || (!self.is_practice(key.1) && seen.contains(&answer.word)) {
                    seen.clear();
                    found.push(Vec::new());
                }
                seen.insert(answer.word);
                found.last_mut().into_iter().for_each(|last| last.push(answer));
            }
        }
        tries
    }

    /// Those of first tries. A later one may have come after the answers were seen.
    fn first_answers(&self) -> impl Iterator<Item = &Answer> {
        self.tries().into_values().flat_map(|own| own.into_iter().next()).flatten()
    }

    /// Those that have answers, each with its name, from the oldest to the newest, and other practice last.
    fn named_columns(&self) -> Vec<(usize, String)> {
        let mut began = vec![None; self.columns.len()];
        self.answers
            .iter()
            .for_each(|answer| began[answer.column] = Some(answer.time.min(began[answer.column].unwrap_or(u64::MAX))));
        let mut used: Vec<usize> = (0..began.len()).filter(|&column| began[column].is_some()).collect();
        used.sort_by_key(|&column| (self.is_practice(column), began[column], &self.columns[column].0));
        let name = |column: usize| match &self.columns[column].1 {
            Column::Assignment(assignment) => {
                format!("{}, {}", assignment.title, if assignment.is_test { "test" } else { "homework" })
            }
            Column::List(title) => self.texts.get(*title).into(),
            Column::Practice => PRACTICE.into(),
        };
        let distinct = |&column: &usize| match &self.columns[column] {
            // Someone may have changed the link, or the teacher set it twice.
            (id, Column::Assignment(assignment))
                if used.iter().any(|&other| other != column && name(other) == name(column)) =>
            {
                (column, format!("{} [{}; {}]", name(column), assignment.terms(), &id[..4]))
            }
            _ => (column, name(column)),
        };
        used.iter().map(distinct).collect()
    }

    /// A score is the first try's. Later ones stand beside it.
    fn scores(&self) -> Report {
        let (tries, roll) = (self.tries(), self.roll());
        let mut report =
            report("Scores", &["Learner"], roll.iter().map(|&learner| vec![self.learners[learner].as_str().into()]));
        let mut add = |heading: String, cells: Vec<Option<Cell>>| {
            if cells.iter().any(Option::is_some) {
                report.headings.push(heading);
                report.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell.unwrap_or("".into())));
            }
        };
        for (column, name) in self.named_columns() {
            let each: Vec<_> = roll.iter().map(|&learner| tries.get(&(learner, column))).collect();
            let cells = |cell: &dyn Fn(&[Vec<&Answer>]) -> Option<Cell>| each.iter().map(|own| cell((*own)?)).collect();
            let first_score = cells(&|own| Some(Cell::Count(score(&own[0]))));
            let whole = match &self.columns[column].1 {
                Column::Assignment(assignment) => assignment.words.len(),
                Column::List(_) => each.iter().flatten().flat_map(|own| own.iter().map(Vec::len)).max().unwrap_or(0),
                Column::Practice => {
                    add(format!("{name}: right"), first_score);
                    add(format!("{name}: answered"), cells(&|own| Some(Cell::Count(own[0].len()))));
                    continue;
                }
            };
            let notes_of = |(&learner, own): (&usize, &Option<&Vec<_>>)| {
                notes((*own)?, whole, self.others_before.get(&(learner, column)).copied().unwrap_or(0))
            };
            add(format!("{name} (of {whole})"), first_score);
            add(format!("{name}: notes"), roll.iter().zip(&each).map(notes_of).collect());
        }
        report
    }

    /// A guess or a word that was given up says nothing of any one letter, and is left out.
    fn letters(&self) -> Report {
        let mut asked = FnvHashMap::<(Text, Text), usize>::default();
        let mut tallies = BTreeMap::<(Text, String), Tally>::new();
        for answer in self.first_answers().filter(|answer| answer.is_right || !answer.misread.is_empty()) {
            *asked.entry((answer.alphabet, answer.word)).or_default() += 1;
            for &[shown, typed] in &answer.misread {
                tallies
                    .entry((answer.alphabet, self.texts.get(shown).into()))
                    .or_default()
                    .miss(answer.learner, self.texts.get(typed));
            }
        }
        let mut tables = FnvHashMap::default();
        for ((alphabet, word), count) in asked {
            let read =
                || Table::read(AlphabetId::new(self.texts.get(alphabet)).built_in()?.table()?.as_bytes(), "").ok();
            let table = tables.entry(alphabet).or_insert_with(read).as_ref().map(|(table, _)| table);
            labels(self.texts.get(word), table)
                .into_iter()
                .for_each(|label| tallies.entry((alphabet, label)).or_default().asked += count);
        }
        let name = |(alphabet, label): &(Text, String)| match tables.len() {
            1 => label.clone(),
            _ => format!("{label} ({})", self.texts.get(*alphabet)),
        };
        let mut tallies: Vec<_> = tallies.iter().map(|(key, tally)| (name(key), tally)).collect();
        tallies.sort_by_key(|(name, tally)| (tally.ease(), name.clone()));
        let headings = ["Letter", "Right, %", "Times shown", "Times misread", "Learners who misread it", "Taken for"];
        report("Letters", &headings, tallies.iter().map(|(name, tally)| tally.row(name)))
    }

    /// Of assignments and lists, or of other practice if there are none.
    fn hardest(&self) -> Vec<(&str, Tally<'_>)> {
        let (mut tallies, has_lists) = (FnvHashMap::<Text, Tally>::default(), self.listed_answers() > 0);
        for answer in self.first_answers().filter(|answer| has_lists != self.is_practice(answer.column)) {
            let tally = tallies.entry(answer.word).or_default();
            tally.asked += 1;
            (!answer.is_right).then(|| tally.miss(answer.learner, self.texts.get(answer.typed)));
        }
        let missed = tallies.into_iter().filter(|(_, tally)| tally.missed > 0);
        let mut words: Vec<_> = missed.map(|(word, tally)| (self.texts.get(word), tally)).collect();
        words.sort_unstable_by_key(|(word, tally)| (tally.ease(), *word));
        words
    }

    fn all_answers(&self, only: Option<&str>, clock: &Clock) -> Report {
        let (tries, columns, mut rows) = (self.tries(), self.named_columns(), Vec::new());
        for learner in self.roll().into_iter().filter(|&learner| only.is_none_or(|only| self.learners[learner] == only))
        {
            for (column, name) in columns.iter().filter(|(column, _)| !self.is_practice(*column)) {
                for (number, answers) in (1..).zip(tries.get(&(learner, *column)).into_iter().flatten()) {
                    rows.extend(answers.iter().map(|answer| {
                        let [word, typed] = [answer.word, answer.typed].map(|text| self.texts.get(text).into());
                        let [right, replays] = [answer.is_right.into(), answer.replays as usize].map(Cell::Count);
                        let (learner, time) =
                            (self.learners[learner].as_str().into(), Cell::Text(clock.written(answer.time)));
                        vec![learner, name.as_str().into(), Cell::Count(number), word, typed, right, replays, time]
                    }));
                }
            }
        }
        report(
            "Answers",
            &["Learner", "Assignment", "Attempt", "Word", "Answer", "Right", "Replays", "Time"],
            rows.into_iter(),
        )
    }
}

/// What there is to say of a learner's `tries` besides the first one's score.
fn notes(tries: &[Vec<&Answer>], whole: usize, others_before: usize) -> Option<Cell> {
    /// Later tries that are told of one by one.
    const MOST: usize = 4;
    let stopped = |answers: &[&Answer]| (answers.len() < whole).then(|| format!("stopped after {}", answers.len()));
    let later = (2..).zip(&tries[1..]).take(MOST).map(|(number, answers)| {
        format!(
            "attempt {number}: {} right{}",
            score(answers),
            stopped(answers).map(|note| format!(", {note}")).unwrap_or_default()
        )
    });
    let rest = (tries.len() > MOST + 1).then(|| format!("{} attempts in all", tries.len()));
    let names = if others_before == 1 { "name" } else { "names" };
    let shared = (others_before > 0).then(|| format!("after {others_before} other {names} in the same browser"));
    let notes: Vec<String> = stopped(&tries[0]).into_iter().chain(later).chain(rest).chain(shared).collect();
    (!notes.is_empty()).then(|| Cell::Text(notes.join("; ")))
}

/// Of a word's signs. For a table that is not built in, they are taken to be its letters.
fn labels(word: &str, table: Option<&Table>) -> Vec<String> {
    let spelled = table.and_then(|table| {
        Some(
            Entry::new(word, table, Notation::default())
                .ok()?
                .signs
                .iter()
                .map(|&sign| table[sign].label.clone())
                .collect(),
        )
    });
    spelled
        .unwrap_or_else(|| label_of(word).chars().filter(|letter| letter.is_alphanumeric()).map(Into::into).collect())
}
