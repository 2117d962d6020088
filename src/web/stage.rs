//! The hand on the page, and what it is showing. It needs no adapter.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::choices::Choices;
use super::screen::CanvasFrame;
use crate::export::picture::{caption, envelope};
use crate::lesson::sitting::holds_only;
use crate::lesson::{Phase, Signer, Sitting};
use crate::render::{Envelope, Lens, Shot};
use crate::spell::{Numbers, Player, Speller, Style};

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Text,
    Sign,
    Drill,
}

/// `now` is always seconds on one clock, and sizes are in pixels.
#[wasm_bindgen]
pub struct Stage {
    pub(super) choices: Choices,
    pub(super) speller: Speller,
    pub(super) player: Player,
    pub(super) subject: Subject,
    /// It waits while another subject is on show.
    pub(super) sitting: Option<Sitting>,
    envelope: Envelope,
    /// When the last frame was, if the hand was playing then.
    last_frame: Option<f64>,
}

#[wasm_bindgen]
impl Stage {
    #[wasm_bindgen(constructor)]
    pub fn new(choices: &Choices) -> Result<Self, JsError> {
        let speller = choices.speller()?;
        let mut player = Player::new(speller.gallery(&[], choices.style.hand));
        player.looping = choices.looping;
        Ok(Self {
            choices: choices.clone(),
            envelope: envelope(&speller, choices.style.numbers),
            speller,
            player,
            subject: Subject::Text,
            sitting: None,
            last_frame: None,
        })
    }

    /// Another alphabet leaves the hand at rest, and ends any drill.
    pub fn choose(&mut self, choices: &Choices) -> Result<(), JsError> {
        if choices.alphabet != self.choices.alphabet {
            *self = Self::new(choices)?;
        }
        let before = std::mem::replace(&mut self.choices, choices.clone());
        if choices.style.numbers != before.style.numbers {
            self.envelope = envelope(&self.speller, choices.style.numbers);
        }
        // The hand is mirrored on the way to the screen, so changing it needs no new clip.
        let is_restyled = Style { hand: before.style.hand, ..choices.style } != before.style;
        if self.subject == Subject::Text {
            self.player.looping = choices.looping;
            if is_restyled || choices.text != before.text {
                self.player.change(self.speller.spell_any(&choices.text, &choices.style)?);
            }
        }
        Ok(())
    }

    /// Spells the chosen text from its start, or with `waits` only shows its first sign.
    #[wasm_bindgen(js_name = showText)]
    pub fn show_text(&mut self, waits: bool) -> Result<(), JsError> {
        self.turn_to(Subject::Text);
        let clip = self.speller.spell_any(&self.choices.text, &self.choices.style)?;
        let first = clip.steps.first().map(|step| step.drawn);
        self.player.begin(clip, false);
        first.filter(|_| waits).inspect(|&time| self.player.seek(time));
        Ok(())
    }

    /// Makes one of [`Self::alphabet`]'s signs, and stays on it.
    #[wasm_bindgen(js_name = showSign)]
    pub fn show_sign(&mut self, sign: usize) {
        if sign < self.speller.alphabet().signs.len() {
            self.turn_to(Subject::Sign);
            self.player.begin(self.speller.gallery(&[sign], self.choices.style.hand), true);
        }
    }

    /// An `Alphabet` record.
    pub fn alphabet(&self) -> String {
        let alphabet = self.speller.alphabet();
        let describe = |(index, sign): (usize, &crate::alphabet::Sign)| {
            let alike = alphabet.teaching.look_alikes.iter().filter(|group| group.signs.contains(&index));
            json!({
                "label": sign.label,
                "description": sign.description,
                "mistake": sign.mistake,
                "counts": index >= alphabet.counting_from,
                "lookAlikes": alike.map(|group| json!({ "signs": group.signs, "hint": group.hint })).collect::<Value>(),
            })
        };
        let count =
            if self.choices.style.numbers == Numbers::Count { alphabet.signs.len() } else { alphabet.counting_from };
        let signs: Value = alphabet.signs.iter().enumerate().take(count).map(describe).collect();
        json!({ "name": alphabet.name, "review": alphabet.review, "signs": signs }).to_string()
    }

    /// What in the text was changed or skipped.
    pub fn notice(&self) -> Option<String> {
        self.player.clip().notice().filter(|_| self.subject == Subject::Text).map(Into::into)
    }

    pub fn replay(&mut self) {
        self.player.replay();
    }

    pub fn toggle(&mut self) {
        self.player.toggle();
    }

    pub fn step(&mut self, forward: bool) {
        self.player.step(forward);
    }

    /// Pauses at a `share` of the clip, from 0 to 1.
    pub fn seek(&mut self, share: f64) {
        self.player.seek(share * self.player.clip().duration());
    }

    /// Brings the hand up to `now`. Returns the seconds for which it can be left alone, unless that is for good.
    pub fn advance(&mut self, now: f64) -> Option<f64> {
        if let Some(then) = self.last_frame {
            self.player.catch_up((now - then).max(0.0));
        }
        let starts_in = self.drilling().and_then(|(sitting, mut signer)| sitting.tick(&mut signer, now));
        self.last_frame = self.player.is_playing().then_some(now);
        self.last_frame.map(|_| self.player.still_for()).into_iter().chain(starts_in).reduce(f64::min)
    }

    /// Plans the next move, which would otherwise hold up its first frame. Call it while the hand is still.
    #[wasm_bindgen(js_name = planAhead)]
    pub fn plan_ahead(&self) {
        let clip = self.player.clip();
        clip.entry((clip.step_at(self.player.time()) + 1).min(clip.steps.len()));
    }

    /// What to draw. `is_handled` tells that the user is turning or scrubbing the hand.
    pub fn picture(&self, width: u32, height: u32, is_handled: bool) -> CanvasFrame {
        let (player, appearance) = (&self.player, self.choices.on_screen());
        let cut = self.choices.cuts.then(|| holds_only(player.clip(), player.time())).flatten();
        let drilled = self.sitting.as_ref().filter(|_| self.subject == Subject::Drill);
        let is_in_a_move = !self.choices.cuts || (cut.is_none() && player.still_for() == 0.0);
        let in_motion = is_handled || (player.is_moving() && is_in_a_move);
        let pose = cut.unwrap_or_else(|| drilled.map_or_else(|| player.pose(), |sitting| sitting.pose(player)));
        CanvasFrame { shot: Shot { in_motion, ..Shot::new(pose, self.lens([width, height]), appearance) }, appearance }
    }
}

impl Stage {
    pub(super) fn turn_to(&mut self, subject: Subject) {
        self.subject = subject;
        self.player.looping = subject == Subject::Text && self.choices.looping;
    }

    /// The drill and its hand, while it is on show.
    pub(super) fn drilling(&mut self) -> Option<(&mut Sitting, Signer<'_>)> {
        let signer = Signer { speller: &self.speller, style: self.choices.style, player: &mut self.player };
        Some((self.sitting.as_mut().filter(|_| self.subject == Subject::Drill)?, signer))
    }

    pub(super) fn shows_caption(&self) -> bool {
        match self.subject {
            Subject::Text => self.choices.options.caption,
            Subject::Sign => false,
            Subject::Drill => self.sitting.as_ref().is_some_and(|drill| matches!(drill.phase(), Phase::Revealed(_))),
        }
    }

    pub(super) fn lens(&self, size: [u32; 2]) -> Lens {
        // A drill always keeps the room for a caption, so that revealing it moves nothing.
        let (size, choices) = (size.map(|side| side.max(1)), &self.choices);
        let reserved =
            if self.subject == Subject::Drill || self.shows_caption() { caption::share_of_height(size) } else { 0.0 };
        self.envelope.lens(&choices.camera(), choices.style.hand, choices.is_mirrored(), size, reserved)
    }
}
