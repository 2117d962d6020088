//! The reading drill, on the stage.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::learner::Learner;
use super::list::List;
use super::stage::{Stage, Subject};
use crate::lesson::{DrillMode, Mark, Phase, Round, Signer, Sitting};

#[wasm_bindgen]
impl Stage {
    /// Lowers the hand. A round that was left goes on from where it was.
    #[wasm_bindgen(js_name = showDrill)]
    pub fn show_drill(&mut self) {
        self.turn_to(Subject::Drill);
        self.player.begin(self.speller.gallery(&[], self.choices.style.hand), false);
    }

    /// Asks the `list`'s words, or the chosen drill's if it is empty.
    #[wasm_bindgen(js_name = beginRound)]
    pub fn begin_round(&mut self, list: &List, learner: &Learner, now: f64) -> Result<(), JsError> {
        let (style, chance) = (self.choices.style, js_sys::Math::random().to_bits());
        let alphabet = self.speller.alphabet();
        let round = Round::new(self.choices.plan, list.entries(), alphabet, style.numbers, &learner.history, chance)?;
        self.turn_to(Subject::Drill);
        let mut signer = Signer { speller: &self.speller, style, player: &mut self.player };
        self.sitting = Some(Sitting::begin(round, DrillMode::Read, &mut signer, now));
        Ok(())
    }

    #[wasm_bindgen(js_name = endRound)]
    pub fn end_round(&mut self) {
        self.sitting = None;
        if self.subject == Subject::Drill {
            self.show_drill();
        }
    }

    #[wasm_bindgen(js_name = replayWord)]
    pub fn replay_word(&mut self, slower: bool) {
        if let Some((sitting, mut signer)) = self.drilling_as_chosen() {
            sitting.replay(&mut signer, slower);
        }
    }

    /// Marks an answer and records it. An empty one gives up.
    pub fn answer(&mut self, answer: &str, list: &List, learner: &mut Learner) {
        let Some((sitting, mut signer)) = self.drilling_as_chosen() else { return };
        if let Some(mut attempt) = sitting.reveal(answer, &mut signer, (js_sys::Date::now() / 1000.0) as u64) {
            list.name().inspect(|name| attempt.drill.clone_from(name));
            learner.record(attempt);
        }
    }

    #[wasm_bindgen(js_name = nextWord)]
    pub fn next_word(&mut self, learner: &Learner, now: f64) {
        if let Some((sitting, mut signer)) = self.drilling_as_chosen() {
            sitting.go_on(&mut signer, &learner.history, now);
        }
    }

    /// A `Round` record, if there is a round. It holds a word only once that is revealed.
    pub fn round(&self) -> Option<String> {
        let sitting = self.sitting.as_ref()?;
        let round = &sitting.round;
        let revealed = match sitting.phase() {
            Phase::Revealed(Some(marking)) => Some(json!({
                "word": round.current.text,
                "right": marking.is_right(),
                "marks": marking.0.iter().map(|&mark| self.mark(mark)).collect::<Value>(),
            })),
            _ => None,
        };
        let record = json!({
            "number": sitting.number(),
            "count": round.plan.count,
            "score": sitting.score(),
            "prompt": round.prompt(),
            "speed": round.plan.speed.to_string(),
            "finished": *sitting.phase() == Phase::Finished,
            "revealed": revealed,
            "done": round.done.iter().map(|(entry, read)| json!({ "word": entry.text, "read": read })).collect::<Value>(),
        });
        Some(record.to_string())
    }
}

impl Stage {
    /// The speed can be changed in mid-round.
    fn drilling_as_chosen(&mut self) -> Option<(&mut Sitting, Signer<'_>)> {
        let chosen = self.choices.plan;
        let (sitting, signer) = self.drilling()?;
        (sitting.round.plan.speed, sitting.round.plan.adapts) = (chosen.speed, chosen.adapts);
        Some((sitting, signer))
    }

    fn mark(&self, mark: Mark) -> Value {
        let alphabet = self.speller.alphabet();
        let describe = |index: usize| {
            let sign = &alphabet.signs[index];
            json!({ "index": index, "label": sign.label, "description": sign.description })
        };
        json!({
            "right": mark.is_right(),
            "inWords": mark.in_words(alphabet),
            "shown": mark.shown().map(describe),
            "typed": mark.typed().map(describe),
        })
    }
}
