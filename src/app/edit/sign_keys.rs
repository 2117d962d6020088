//! Under the view of a sign: its keys, and a word to try it in.

use egui::{Button, Key, RichText, Slider, TextEdit, Ui};

use crate::alphabet::MAX_KEYS;
use crate::app::lookahead::Lookahead;
use crate::diagnostic::Result;
use crate::editor::{Document, SignWork};
use crate::motion::SignerPose;
use crate::spell::{Player, Speller, Style};

#[derive(Default)]
pub struct SignKeys {
    word: String,
    style: Style,
    passing: Option<Passing>,
    /// The work's revision as the passing began. Any edit ends it.
    revision: u64,
}

enum Passing {
    /// With the time of the last frame.
    Spelling(Box<Player>, Lookahead, Option<f64>),
    /// A share of the sign's own movement.
    Scrubbed(f32),
}

impl SignKeys {
    pub fn stop(&mut self) {
        self.passing = None;
    }

    /// Spells the word, or the sign alone. If it is spelling already, it stops.
    pub fn play(&mut self, signs: &SignWork) -> Result<()> {
        if matches!(self.passing.take(), Some(Passing::Spelling(..))) {
            return Ok(());
        }
        let speller = Speller::new(signs.alphabet.clone());
        let spelling = match signs.focus.0.filter(|_| self.word.trim().is_empty()) {
            Some(sign) => speller.isolated(&[sign], self.style.hand, 0),
            None => speller.spelling(&self.word, &self.style)?,
        };
        (self.passing, self.revision) =
            (Some(Passing::Spelling(Player::new(spelling).into(), Lookahead::default(), None)), signs.revision());
        Ok(())
    }

    /// The pose that is passing, if one is. Call it once a frame.
    pub fn pose(&mut self, ui: &Ui, signs: &SignWork) -> Option<SignerPose> {
        self.passing.take_if(|_| self.revision != signs.revision());
        let pose = match self.passing.as_mut()? {
            Passing::Scrubbed(share) => {
                return Some(signs.alphabet.form(signs.focus.0).map(|gesture| gesture.at(*share, false)));
            }
            Passing::Spelling(player, lookahead, last_frame) => {
                let now = ui.input(|input| input.time);
                player.catch_up(now - last_frame.replace(now).unwrap_or(now));
                lookahead.prepare(ui, player, player.still_for());
                player.is_playing().then(|| player.pose())
            }
        };
        if pose.is_none() {
            self.stop();
            ui.ctx().request_repaint();
        }
        pose
    }

    pub fn show(&mut self, ui: &mut Ui, signs: &mut SignWork, style: &Style) -> Result<()> {
        self.style = *style;
        let keys = ui.horizontal_wrapped(|ui| self.keys(ui, signs)).inner;
        ui.horizontal(|ui| self.trial(ui, signs)).inner.and(keys)
    }

    fn keys(&mut self, ui: &mut Ui, signs: &mut SignWork) -> Result<()> {
        let ((sign, key), count) = (signs.focus, signs.gesture().keys.len());
        ui.weak("Keys");
        for other in 0..count {
            let button = Button::new((other + 1).to_string()).selected(other == key).min_size(egui::vec2(26.0, 0.0));
            ui.add(button).accessible_name(format!("Key {}", other + 1)).clicked().then(|| signs.turn_to(sign, other));
        }
        let mut button = |name: &str, is_enabled: bool, hint: &str| {
            ui.add_enabled(is_enabled, Button::new(name)).on_hover_text(hint).clicked()
        };
        let mut results = vec![
            button("Add a key", sign.is_some() && count < MAX_KEYS, "A sign of two or more keys moves")
                .then(|| signs.add_key()),
        ];
        if count > 1 {
            results.extend([
                button("Remove the key", true, "With one key left, the sign is still").then(|| signs.remove_key()),
                button("Earlier", key > 0, "Changes places with the key before").then(|| signs.move_key(key - 1)),
                button("Later", key + 1 < count, "Changes places with the key after").then(|| signs.move_key(key + 1)),
                button("Share handshape", true, "Gives every key the fingers and the thumb of this one")
                    .then(|| signs.share_handshape()),
            ]);
            let mut share =
                if let Some(Passing::Scrubbed(share)) = self.passing { share } else { key as f32 / (count - 1) as f32 };
            ui.weak("Preview");
            let scrubber = ui
                .add(Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false))
                .accessible_name("Place in the movement");
            if scrubber.changed() {
                (self.passing, self.revision) = (Some(Passing::Scrubbed(share)), signs.revision());
            }
            if scrubber.drag_stopped() {
                signs.turn_to(sign, (share * (count - 1) as f32).round() as usize);
            }
        }
        results.into_iter().flatten().collect()
    }

    fn trial(&mut self, ui: &mut Ui, signs: &SignWork) -> Result<()> {
        const LONGEST: usize = 60;
        let label = ui.weak("Try it in a word");
        let field =
            ui.add(TextEdit::singleline(&mut self.word).char_limit(LONGEST).desired_width(180.0)).labelled_by(label.id);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let playback = if let Some(Passing::Spelling(player, ..)) = &self.passing { Some(player) } else { None };
        let is_clicked = ui.button(if playback.is_some() { "Stop" } else { "Try" }).on_hover_text("Space").clicked();
        if let Some(player) = playback {
            let track = &player.spelling().track;
            let lit = track.lit_at(player.time()).map_or("", |step| &track.sign(step).label);
            ui.label(RichText::new(lit).strong().size(17.0));
            track.notice.as_deref().inspect(|notice| _ = ui.colored_label(ui.visuals().warn_fg_color, *notice));
        }
        is_entered.then(|| self.stop());
        if is_clicked || is_entered { self.play(signs) } else { Ok(()) }
    }
}
