//! All that the user, a link or the command line has chosen.

use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use super::{ClassOptions, DrillMode};
use crate::alphabet::{AlphabetId, Listing};
#[cfg(any(feature = "app", feature = "web-exports"))]
use crate::export::ExportOptions;
use crate::lesson::{DrillOptions, Records};
use crate::render::{Appearance, Camera, Colour, Look, Quality, View};
use crate::skin::Tone;
use crate::spell::{Manner, Style};

#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub text: Arc<str>,
    pub alphabet: AlphabetId,
    /// The one that the Alphabet page sets beside it.
    pub compared: Option<AlphabetId>,
    pub only_different: bool,
    /// Whether all of the alphabet's letters are there to tap. Without a wish, they are unless it is a Latin one.
    pub all_keys: Option<bool>,
    pub style: Style,
    pub look: Look,
    pub tone: Tone,
    /// Whether any signer but the usual one has their own tone, in place of `tone`.
    pub signers_tone: bool,
    pub quality: Quality,
    /// Without one, the screen's follows the system.
    pub background: Option<Colour>,
    pub view: View,
    /// Set once the user has moved the camera from the view's own.
    pub camera: Option<Camera>,
    /// Whether only the hands of a whole figure are framed.
    pub close: bool,
    pub caption: bool,
    pub looping: bool,
    /// Without the moves, the hand cuts from letter to letter.
    pub moves: bool,
    pub motion_blur: bool,
    /// Whether each word of a drill has another signer.
    pub new_signers: bool,
    /// Its speed is the present one, which adapts.
    pub drill: DrillOptions,
    pub drill_mode: DrillMode,
    pub class: ClassOptions,
    /// The table that the window's editor last saved, which it opens on from then on. Empty for none.
    pub table_file: String,
    /// As [`Records::name`] gives it.
    pub learner: String,
    pub system: System,
}

/// What the user has asked of their whole computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct System {
    pub is_dark: bool,
    pub reduces_motion: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            text: "".into(),
            alphabet: AlphabetId::new(&Listing::all()[0].id),
            compared: None,
            only_different: false,
            all_keys: None,
            style: Style { manner: Manner::Auto, ..Style::default() },
            look: Look::default(),
            tone: Tone::default(),
            signers_tone: true,
            quality: Quality::default(),
            background: None,
            view: View::default(),
            camera: None,
            close: false,
            caption: true,
            looping: false,
            moves: true,
            motion_blur: false,
            new_signers: false,
            drill: DrillOptions::default(),
            drill_mode: DrillMode::default(),
            class: ClassOptions::default(),
            table_file: String::new(),
            learner: Records::DEFAULT_LEARNER.into(),
            system: System::default(),
        }
    }
}

impl Choices {
    /// The stops of a speed slider, and of Slower and Faster, in letters a second.
    pub const SPEEDS: [f32; 15] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 8.0, 12.0];

    /// The hand as it is on the screen.
    pub fn appearance(&self) -> Appearance {
        let background = self.background.unwrap_or(if self.system.is_dark { Colour::DARK } else { Colour::LIGHT });
        Appearance { look: self.look, tone: self.shown_tone(), quality: self.quality, background }
    }

    /// Bones and outlines have no skin.
    pub fn has_tone(&self) -> bool {
        self.look == Look::Skin
    }

    pub fn shown_tone(&self) -> Tone {
        if self.style.signer > 0 && self.signers_tone { Tone::of_signer(self.style.signer) } else { self.tone }
    }

    /// A signer comes with their own tone, until another is chosen.
    pub fn choose_signer(&mut self, signer: u32) {
        (self.style.signer, self.signers_tone) = (signer, true);
    }

    pub fn choose_tone(&mut self, tone: Tone) {
        (self.tone, self.signers_tone) = (tone, self.style.signer == 0);
    }

    pub fn is_mirrored(&self) -> bool {
        self.view == View::Mirror
    }

    /// Only typed answers move the speed, and a test's speed never moves.
    #[cfg(feature = "app")]
    pub fn can_adapt(&self) -> bool {
        self.drill.seed.is_none() && self.drill_mode == DrillMode::Read
    }

    /// Whether the drill is a test, whose speed nobody can change.
    pub fn holds_speed(&self) -> bool {
        self.drill.seed.is_some() && self.drill_mode == DrillMode::Read
    }

    /// A test is a round with a seed.
    #[cfg(feature = "app")]
    pub fn set_test(&mut self, is_test: bool) {
        self.drill.seed = is_test.then(|| self.drill.seed.unwrap_or(1));
    }

    /// Empty until a name is given.
    pub fn learner_name(&self) -> &str {
        Records::shown(&self.learner)
    }

    /// `options`, with the picture as it is on the screen. A file goes to other people, so the system's colour scheme
    /// plays no part in it.
    #[cfg(any(feature = "app", feature = "web-exports"))]
    pub fn for_export(&self, options: &ExportOptions) -> ExportOptions {
        let appearance = Appearance { background: self.background.unwrap_or(Colour::LIGHT), ..self.appearance() };
        let Self { view, camera, caption, close, .. } = *self;
        ExportOptions { appearance, view, camera, caption, close, ..options.clone() }
    }

    /// Turns the hand, or with `pans` moves it, by a drag in heights of the frame with y up.
    pub(super) fn drag(&mut self, mut camera: Camera, drag: Vec2, pans: bool) {
        if pans {
            camera.pan_by(drag);
        } else {
            camera.orbit(drag * Vec2::new(if self.is_mirrored() { -1.0 } else { 1.0 }, 1.0));
        }
        self.camera = Some(camera);
    }

    pub(super) fn zoom(&mut self, mut camera: Camera, factor: f32) {
        camera.zoom_by(factor);
        self.camera = Some(camera);
    }

    pub(super) fn follow(&mut self, system: System) {
        if system.reduces_motion != self.system.reduces_motion {
            self.moves = !system.reduces_motion;
        }
        self.system = system;
    }
}
