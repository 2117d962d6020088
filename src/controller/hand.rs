//! Playback, and what there is to draw at each moment.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::{Choices, Controller, Page, Phase};
use crate::lesson::DrillKind;
use crate::lesson::course::Step;
use crate::motion::SignerPose;
use crate::render::arrow::{self, Arrow};
use crate::render::{Appearance, Camera, Envelope, Framing, Lens, Scope, View, caption};
use crate::rig::Rig;
use crate::skin::Tone;
use crate::spell::{Numbers, Player, Speller, Style};

pub struct HandState {
    pub player: Player,
    pub can_draw: bool,
    /// The other pages' players, as they were left.
    waiting: HashMap<Page, Player>,
    envelope: (Scope, Envelope),
    /// The same, for a text that has one of the few signs of its alphabet that take two hands.
    wider: OnceCell<Envelope>,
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
            wider: OnceCell::new(),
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
        let starts_in = self.tick_question(now).or_else(|| self.tick_quiz(now));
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
        if (self.has_new_signers() || self.assigned().is_some()) && signer > 0 {
            Appearance { tone: Tone::of_signer(signer), ..usual }
        } else {
            usual
        }
    }

    /// Whether more frames follow at once, so that this one must be quick.
    pub fn is_moving(&self) -> bool {
        let player = self.player();
        player.is_moving() && (self.choices.moves || (self.cut().is_none() && player.still_for() == 0.0))
    }

    /// For a frame of `size` pixels.
    pub fn lens(&self, size: [u32; 2]) -> Lens {
        // The caption stands above the hand, clear of the arm. Its room is kept, so that showing it moves nothing.
        let ([width, height], choices) = (size.map(|side| side.max(1)), &self.choices);
        let has_room = self.page != Page::Spell || choices.caption;
        let room = if has_room { (caption::share_of_height([width, height]) * height as f32) as u32 } else { 0 };
        let below = [width, height - room];
        let (scope, usual) = &self.hand.envelope;
        let wider = || Envelope::of_speller(&self.speller, Scope { has_base: true, ..*scope });
        let is_wider = self.player().shown().hands.base.is_some() && !self.table().has_two_hands;
        let envelope = if is_wider { self.hand.wider.get_or_init(wider) } else { usual };
        // A sign that is being learned is seen close.
        let framing = Framing::new(choices.look, self.view(), choices.close || self.page != Page::Spell);
        let sides = (self.shown_hand(), self.view() == View::Mirror);
        envelope.lens_for(framing, &self.camera(), sides, below, 0.0).with_headroom(room)
    }

    pub fn camera(&self) -> Camera {
        self.choices.camera.unwrap_or(self.view().camera(self.shown_hand(), self.table().has_two_hands))
    }

    /// Beside the learner's own mirrored picture, the model is mirrored too.
    fn view(&self) -> View {
        if self.page == Page::Make { View::Mirror } else { self.choices.view }
    }

    /// The flags that give an export this view.
    #[cfg(feature = "app")]
    pub fn camera_flags(&self) -> String {
        let is_close =
            self.has_figure() && !Framing::new(self.choices.look, self.view(), self.choices.close).has_figure;
        let flags = [(self.choices.is_mirrored(), "--view mirror "), (is_close, "--close ")];
        let flags: String = flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).collect();
        format!("{flags}--camera={}", self.camera())
    }

    /// What the picture is of, in full and in short: the hand, the view, and whose own signs it has, on a line each.
    pub fn view_name(&self) -> [String; 2] {
        let hand = self.shown_hand().title(self.player().shown().hands.base.is_some());
        let names = match (self.choices.camera, self.view()) {
            (Some(_), View::Mirror) => ["Turned, and mirrored"; 2],
            (Some(_), _) => ["Turned"; 2],
            (None, View::Front) => ["You face the signer", "Front view"],
            (None, View::Signer) => ["As the signer sees it", "Signer's view"],
            (None, View::Mirror) => ["As in a mirror", "Mirror view"],
            (None, View::Side) if self.table().has_two_hands => ["From the active hand's side", "Side view"],
            (None, View::Side) => ["From the thumb's side", "Side view"],
        };
        let table = self.table();
        let whose = table.own_note().or_else(|| table.id.built_in().is_none().then(|| table.name.clone()));
        let whose = whose.map(|whose| format!("\n{whose}")).unwrap_or_default();
        names.map(|name| format!("{hand}\n{name}{whose}"))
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
            Page::Alphabet | Page::Make => true,
            Page::Course
                if self.holds_sign()
                    || matches!(self.lesson().and_then(|lesson| lesson.step()), Some(Step::Meet(_))) =>
            {
                true
            }
            _ => self.can_scrub() && !self.player().is_playing(),
        };
        let step = spelling.track.step_at(time);
        let is_formed = time >= spelling.track.entry_span(step)[1];
        (is_studied && is_formed).then(|| arrow::path(spelling, step, lens)).filter(|arrow| !arrow.shaft.is_empty())
    }

    fn has_caption(&self) -> bool {
        match self.page {
            _ if let Some(quiz) = self.quiz() => quiz.shows_answer(),
            Page::Assignment => self.can_scrub(),
            Page::Spell => self.choices.caption,
            Page::Alphabet | Page::Make => true,
            Page::Course | Page::Practice => self.question().is_none_or(|question| question.is_revealed),
            Page::Progress | Page::Teach | Page::Edit => false,
        }
    }

    fn cut(&self) -> Option<SignerPose> {
        let of_drill =
            self.drill().filter(|drill| drill.phase() == Phase::Asking).map(|drill| drill.round.options.kind);
        let of_quiz = self.quiz().filter(|quiz| !quiz.shows_answer()).map(|_| self.choices.drill.kind);
        let cuts =
            !self.choices.moves || (self.page == Page::Practice && of_drill.or(of_quiz) == Some(DrillKind::Holds));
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
        let has_signer = |step: &Step| matches!(step, Step::Ask(ask) if ask.signer.is_some());
        (self.page == Page::Practice && self.choices.new_signers)
            || self.lesson().is_some_and(|lesson| lesson.place.script.steps.iter().any(has_signer))
    }

    /// Who is to spell now.
    pub(super) fn signer(&self) -> u32 {
        let of_drill = self
            .drill()
            .filter(|_| self.page == Page::Practice && self.choices.new_signers)
            .map(|drill| drill.round.signer());
        let of_quiz = self.quiz_signer().filter(|_| self.has_new_signers());
        let of_assignment = self.assigned().map(|assigned| assigned.style.signer);
        of_assignment
            .or(of_quiz)
            .or(of_drill)
            .or(self.ask().and_then(|ask| ask.signer))
            .unwrap_or(self.choices.style.signer)
    }

    /// Frames the hand for the choices as they now are, and has their signer take over.
    pub(super) fn follow_signer(&mut self) {
        let style = if self.page == Page::Teach { self.class_style() } else { self.style_at(self.choices.style.speed) };
        let mut scope = Scope::from(&style);
        scope.has_signers |= self.has_new_signers();
        let kind = self.drill().map(|drill| drill.round.options.kind).or(self.quiz().map(|_| self.choices.drill.kind));
        if self.page == Page::Practice && kind == Some(DrillKind::Counting) {
            scope.numbers = Numbers::Count;
        }
        if scope != self.hand.envelope.0 {
            (self.hand.envelope, self.hand.wider) =
                ((scope, Envelope::of_speller(&self.speller, scope)), OnceCell::new());
        }
        match self.page {
            _ if self.player().spelling().style.signer == self.signer() => {}
            Page::Alphabet => self.show_subject(),
            // A word that is being asked is seen to its end.
            _ if self.player().is_playing() => {}
            Page::Course => self.show_step(),
            Page::Practice | Page::Teach | Page::Assignment => self.rest(),
            Page::Spell | Page::Progress | Page::Make | Page::Edit => {}
        }
    }

    pub(super) fn spell_from_start(&mut self) {
        match self.speller.spell_any(self.text_to_spell(), &self.choices.style) {
            Ok(spelling) => self.hand.player.begin(spelling, false),
            Err(error) => self.text_refusal = Some(error.to_string()),
        }
    }

    /// Has the Spell page's hand go on into the text and the style as they now are.
    pub(super) fn follow_text(&mut self) {
        let text = self.text_to_spell().to_owned();
        let (choices, player) = (&self.choices, &mut self.hand.player);
        player.looping = self.page == Page::Spell && choices.looping;
        let spelled = player.spelling();
        // The hand is mirrored on the way to the screen, so changing it needs no new motion.
        let is_restyled = Style { hand: spelled.style.hand, ..choices.style } != spelled.style;
        if self.page == Page::Spell && (is_restyled || spelled.track.text != text) {
            match self.speller.spell_any(&text, &choices.style) {
                Ok(spelling) => player.change(spelling),
                Err(error) => self.text_refusal = Some(error.to_string()),
            }
        }
    }
}
