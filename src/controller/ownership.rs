//! Whose each round is. A browser is shared, so a round can be moved to another name, and moved back.

use super::Controller;
use crate::diagnostic::{Error, Result};
use crate::lesson::{Records, RoundResult};

/// Of each learner, in the list of rounds that can be moved.
const LATEST: usize = 10;

/// Names are as [`Records::name`] gives them.
#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    round: String,
    from: String,
    to: String,
}

impl Controller {
    /// The round in view, the learner's latest and the latest with no name, each with its owner. The latest is first.
    pub fn rounds(&self) -> Vec<(String, RoundResult)> {
        let mut owners = vec![self.choices.learner.as_str(), Records::DEFAULT_LEARNER];
        owners.extend(self.drill().map(|drill| drill.owner.as_str()));
        owners.sort_by_key(|name| name.to_lowercase());
        owners.dedup_by_key(|name| name.to_lowercase());
        let of = |owner: &str| {
            self.learner
                .history_of(owner)
                .0
                .rounds(LATEST)
                .into_iter()
                .map(|round| (owner.to_owned(), round))
                .collect::<Vec<_>>()
        };
        let mut rounds: Vec<_> = owners.into_iter().flat_map(of).collect();
        rounds.sort_by_key(|(_, round)| std::cmp::Reverse(round.time));
        if let Some(drill) = self.drill() {
            let (id, name) = (drill.round.id.clone(), drill.round.name().into());
            let unanswered = (drill.owner.clone(), RoundResult { id, time: 0, drill: name, words: 0, right: 0 });
            let found = rounds.iter().position(|(_, round)| round.id == drill.round.id).map(|at| rounds.remove(at));
            rounds.insert(0, found.unwrap_or(unanswered));
        }
        rounds
    }

    /// Whether the round in view is over and has no name, and the learner has given one since.
    pub fn can_claim(&self) -> bool {
        !self.is_in_round()
            && self.drill().is_some_and(|drill| drill.owner().is_empty())
            && !self.choices.learner_name().is_empty()
    }

    /// Results are offered after a round, but not while that round is missing from them.
    pub fn can_hand_in(&self) -> bool {
        !self.is_in_round() && self.is_own_round()
    }

    /// Whom the last round that was moved came from and went to, while that can be undone. No name is empty.
    pub fn last_transfer(&self) -> Option<[&str; 2]> {
        self.transfer.as_ref().map(|Transfer { from, to, .. }| [Records::shown(from), Records::shown(to)])
    }

    pub(super) fn claim_round(&mut self) -> Result<()> {
        let round = self.drill().filter(|_| self.can_claim()).map(|drill| drill.round.id.clone());
        round.map_or(Ok(()), |round| self.move_round(&round, &self.choices.learner.clone()))
    }

    pub(super) fn move_round(&mut self, round: &str, name: &str) -> Result<()> {
        let found = self.rounds().into_iter().find(|(_, known)| known.id == round);
        let from = found.ok_or_else(|| Error::new("that round has been moved already"))?.0;
        let transfer = Transfer { round: round.into(), from, to: Records::name_or_default(name)? };
        if !Records::is_same(&transfer.from, &transfer.to) {
            self.carry_out(&transfer)?;
            self.transfer = Some(transfer);
        }
        Ok(())
    }

    pub(super) fn undo_transfer(&mut self) -> Result<()> {
        if let Some(Transfer { round, from, to }) = self.transfer.clone() {
            self.carry_out(&Transfer { round, from: to, to: from })?;
            self.transfer = None;
        }
        Ok(())
    }

    fn carry_out(&mut self, Transfer { round, from, to }: &Transfer) -> Result<()> {
        self.learner.records.move_round(round, from, to)?;
        let unsaved = self.learner.unsaved.iter_mut().filter(|(_, attempt)| attempt.round == *round);
        unsaved.for_each(|(owner, _)| owner.clone_from(to));
        let is_in_round = self.is_in_round();
        if let Some(drill) = self.practice.drill.as_mut().filter(|drill| drill.round.id == *round) {
            drill.owner.clone_from(to);
            // Whoever the round goes to is the one at the keyboard.
            if is_in_round {
                self.choices.learner.clone_from(to);
            }
        }
        self.learner.reload(&self.choices.learner);
        if !is_in_round {
            self.take_up_speed_again();
        }
        Ok(())
    }
}
