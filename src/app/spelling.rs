//! Type, and watch the hand spell it.

use egui::{Button, FontId, Id, Panel, ScrollArea, TextEdit, Ui};

use super::actions::Action;
use super::playback::Playback;
use super::stage::{Stage, Staged};
use super::{Settings, theme, transport};
use crate::diagnostic::Result;
use crate::spell::{Speller, Style};

pub struct Spelling {
    pub text: String,
    pub playback: Playback,
    /// The style that the clip was made in.
    style: Style,
    /// Why the text as it stands could not be spelled.
    refusal: Option<String>,
}

impl Spelling {
    pub fn text_id() -> Id {
        Id::unique("text")
    }

    pub fn new(speller: &Speller, text: String, style: Style) -> Result<Self> {
        Ok(Self { playback: Playback::new(speller.spell_any(&text, &style)?), text, style, refusal: None })
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage, settings: &mut Settings, taken: &mut Vec<Action>) -> Staged {
        self.playback.catch_up(ui);
        let (mut edited, mut scrubbing) = (false, false);
        Panel::bottom("spelling").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| edited = self.text_field(ui, taken));
            let focus_scrubber = taken.contains(&Action::FocusScrubber);
            ui.horizontal(|ui| scrubbing = transport::show(ui, &mut self.playback.player, focus_scrubber, taken));
        });
        // The hand is mirrored on the way to the screen, so changing it needs no new clip.
        let style = Style { hand: self.style.hand, ..settings.style };
        let player = &mut self.playback.player;
        if edited || style != self.style {
            self.style = style;
            self.refusal = player
                .clip()
                .speller
                .spell_any(&self.text, &style)
                .map(|clip| player.change(clip))
                .err()
                .map(|error| error.to_string());
        }
        for action in taken.iter() {
            match action {
                Action::Enter | Action::Again => player.replay(),
                Action::PlayPause => player.toggle(),
                Action::Previous | Action::Next => player.step(*action == Action::Next),
                Action::Loop => player.looping ^= true,
                _ => {}
            }
        }

        let placed = stage.place(ui, settings, settings.caption);
        let (clip, time) = (player.clip(), player.time());
        let step = clip.step_at(time);
        if !player.is_playing() && time >= clip.entry_span(step)[1] {
            placed.arrow(ui, clip, step);
        }
        if settings.caption && !clip.steps.is_empty() {
            stage.caption(ui, &placed, clip, time);
        }
        let empty = (clip.steps.is_empty() && !self.text.trim().is_empty())
            .then_some("Nothing to spell yet: type letters or digits.");
        let mut corner =
            ui.new_child(egui::UiBuilder::new().max_rect(placed.rect.shrink(12.0).translate(egui::vec2(0.0, 26.0))));
        for notice in [self.refusal.as_deref(), empty, clip.notice()].into_iter().flatten() {
            corner.colored_label(corner.visuals().warn_fg_color, notice);
        }
        let pose = player.pose();
        placed.staged(pose, self.playback.schedule(ui) || scrubbing)
    }

    /// Returns whether the text changed.
    fn text_field(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) -> bool {
        let width = (ui.available_width() - 100.0).max(60.0);
        // A field that wraps is drawn only where it shows, which keeps a very long text quick.
        let field = TextEdit::multiline(&mut self.text)
            .id(Self::text_id())
            .hint_text(egui::RichText::new("Type a word").size(24.0))
            .font(FontId::proportional(24.0));
        let field =
            field.return_key(None).desired_rows(1).desired_width(f32::INFINITY).margin(egui::Margin::symmetric(10, 6));
        let scroll = ScrollArea::vertical().max_width(width).max_height(42.0).min_scrolled_height(42.0);
        let edited = scroll.show(ui, |ui| ui.add(field).accessible_name("Text to spell").changed()).inner;
        Action::Export.button(ui, Button::new("Export…").min_size(egui::vec2(92.0, 40.0)), taken);
        edited
    }
}
