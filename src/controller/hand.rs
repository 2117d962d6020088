//! Playback, and what there is to draw at each moment.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Choices, Controller, Page, Phase, Subject};
use crate::lesson::DrillKind;
use crate::motion::SignerPose;
use crate::render::arrow::{self, Arrow};
use crate::render::{Appearance, Envelope, Lens, Scope, caption};
use crate::rig::Rig;
use crate::skin::Tone;
use crate::spell::{Player, Speller, Style};

pub struct HandState {
    pub player: Player,
    pub can_draw: bool,
    /// The other pages' players, as they were left.
    waiting: HashMap<Page, Player>,
    envelope: (Scope, Envelope),
    /// When the last frame was, if the hand was playing then.
    last_frame: Option<f64>,
}

impl HandState {
    pub fn new(speller: &Speller, choices: &Choices) -> Self {
        let scope = Scope::from(&choices.style);
        Self {
            player: Player::new(speller.isolated(&[], choices.style.hand, choices.style.signer)),
            can_draw: true,
            waiting: HashMap::new(),
            envelope: (scope, Envelope::of_speller(speller, scope)),
            last_frame: None,
        }
    }

    /// At rest, in another alphabet.
    pub fn renewed(&self, speller: &Speller, choices: &Choices) -> Self {
        Self { can_draw: self.can_draw, ..Self::new(speller, choices) }
    }

    /// Keeps the place on the page that is `left`. Returns whether the `opened` one had a place to go back to.
    pub fn swap_place(&mut self, left: Page, opened: Page) -> bool {
        self.waiting.insert(left, self.player.clone());
        self.last_frame = None;
        self.waiting.remove(&opened).map(|player| self.player = player).is_some()
    }
}

impl Controller {
    /// Brings everything up to `now`, in seconds on any one clock. Returns the seconds for which the picture will stay
    /// as it is, unless that is for good.
    pub fn advance(&mut self, now: f64) -> Option<f64> {
        let then = self.hand.last_frame.take();
        if !self.hand.can_draw {
            return None;
        }
        then.inspect(|then| self.hand.player.catch_up((now - then).max(0.0)));
        let starts_in = self.tick_drill(now);
        self.hand.last_frame = self.player().is_playing().then_some(now);
        self.hand.last_frame.map(|_| self.player().still_for()).into_iter().chain(starts_in).reduce(f64::min)
    }

    /// Plans one move that is to come.
    #[cfg(feature = "web")]
    pub fn plan_ahead(&self) {
        let (spelling, time) = (self.player().spelling(), self.player().time());
        spelling.plan_ahead(spelling.track.step_at(time) + 1);
    }

    pub fn pose(&self) -> SignerPose {
        self.cut().unwrap_or_else(|| self.player().pose())
    }

    /// The hand that [`Self::pose`] is of.
    pub fn rig(&self) -> &Arc<Rig> {
        &self.player().shown().speller.alphabet().rig
    }

    /// How that hand looks. A drill's signers have their own tones.
    pub fn appearance(&self) -> Appearance {
        let (usual, signer) = (self.choices.appearance(), self.player().shown().style.signer);
        if self.has_new_signers() && signer > 0 { Appearance { tone: Tone::of_signer(signer), ..usual } } else { usual }
    }

    /// Whether more frames follow at once, so that this one must be quick.
    pub fn is_moving(&self) -> bool {
        let player = self.player();
        player.is_moving() && (self.choices.moves || (self.cut().is_none() && player.still_for() == 0.0))
    }

    /// For a frame of `size` pixels.
    pub fn lens(&self, size: [u32; 2]) -> Lens {
        // A drill always keeps the room for a caption, so that revealing it moves nothing.
        let (size, choices) = (size.map(|side| side.max(1)), &self.choices);
        let reserved =
            if self.page == Page::Practise || self.has_caption() { caption::share_of_height(size) } else { 0.0 };
        self.hand.envelope.1.lens(&choices.camera(), choices.style.hand, choices.is_mirrored(), size, reserved)
    }

    /// Whether the player's signs are to be shown. They never are while a drill asks for them.
    pub fn shows_caption(&self) -> bool {
        self.has_caption() && !self.player().spelling().track.steps.is_empty()
    }

    /// The path of a moving sign that is being looked at.
    pub fn arrow(&self, lens: &Lens) -> Option<Arrow> {
        let (spelling, time) = (self.player().spelling(), self.player().time());
        let is_studied = match self.page {
            Page::Spell => !self.player().is_playing(),
            Page::Learn => matches!(self.study.subject, Subject::Sign(_)),
            _ => false,
        };
        let step = spelling.track.step_at(time);
        let is_formed = time >= spelling.track.entry_span(step)[1];
        (is_studied && is_formed).then(|| arrow::path(spelling, step, lens)).filter(|arrow| !arrow.shaft.is_empty())
    }

    fn has_caption(&self) -> bool {
        match self.page {
            Page::Spell => self.choices.caption,
            Page::Learn => matches!(self.study.subject, Subject::Word(_)),
            Page::Practise => self.drill().is_some_and(|drill| drill.phase() == Phase::Revealed),
            Page::Progress | Page::Edit => false,
        }
    }

    fn cut(&self) -> Option<SignerPose> {
        let drill = self.drill().filter(|drill| self.page == Page::Practise && drill.phase() == Phase::Asking);
        let cuts = !self.choices.moves || drill.is_some_and(|drill| drill.round.options.kind == DrillKind::Holds);
        cuts.then(|| self.player().spelling().cut(self.player().time())).flatten()
    }

    /// Lowers the hand to neutral.
    pub(super) fn rest(&mut self) {
        self.hand.player.begin(self.speller.isolated(&[], self.choices.style.hand, self.signer()), false);
    }

    /// They spell the text from its start, unless it is paused for a letter to be compared.
    pub(super) fn next_signer(&mut self) {
        let player = self.player();
        let is_paused = !player.is_playing() && player.time() < player.spelling().track.duration;
        self.edit(|choices| choices.choose_signer(choices.style.signer % Style::SIGNERS.end() + 1));
        if self.page == Page::Spell && !is_paused {
            self.hand.player.replay();
        }
    }

    fn has_new_signers(&self) -> bool {
        self.page == Page::Practise && self.choices.new_signers
    }

    /// Who is to spell now.
    pub(super) fn signer(&self) -> u32 {
        self.drill().filter(|_| self.has_new_signers()).map_or(self.choices.style.signer, |drill| drill.round.signer())
    }

    /// Frames the hand for the choices as they now are, and has their signer take over.
    pub(super) fn follow_signer(&mut self) {
        let own = Scope::from(&self.choices.style);
        let scope = Scope { has_signers: own.has_signers || self.has_new_signers(), ..own };
        if scope != self.hand.envelope.0 {
            self.hand.envelope = (scope, Envelope::of_speller(&self.speller, scope));
        }
        match self.page {
            _ if self.player().spelling().style.signer == self.signer() => {}
            Page::Learn => self.show_subject(),
            // A word that is being asked is seen to its end.
            Page::Practise if self.player().is_playing() => {}
            Page::Practise => self.rest(),
            Page::Spell | Page::Progress | Page::Edit => {}
        }
    }

    pub(super) fn spell_from_start(&mut self) {
        match self.speller.spell_any(&self.choices.text, &self.choices.style) {
            Ok(spelling) => self.hand.player.begin(spelling, false),
            Err(error) => self.text_refusal = Some(error.to_string()),
        }
    }

    /// Has the Spell page's hand go on into the text and the style as they now are.
    pub(super) fn follow_text(&mut self) {
        let (choices, player) = (&self.choices, &mut self.hand.player);
        player.looping = self.page == Page::Spell && choices.looping;
        let spelled = player.spelling();
        // The hand is mirrored on the way to the screen, so changing it needs no new motion.
        let is_restyled = Style { hand: spelled.style.hand, ..choices.style } != spelled.style;
        if self.page == Page::Spell && (is_restyled || spelled.track.text != *choices.text) {
            match self.speller.spell_any(&choices.text, &choices.style) {
                Ok(spelling) => player.change(spelling),
                Err(error) => self.text_refusal = Some(error.to_string()),
            }
        }
    }
}
