//! What the user or a link has chosen, under the command line's names.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use clap::ValueEnum;
use glam::Vec2;
use wasm_bindgen::prelude::*;

use crate::alphabet::{self, Alphabet};
use crate::diagnostic::{Error, Result};
use crate::export::ExportOptions;
use crate::lesson::DrillOptions;
use crate::render::{Appearance, Camera, Colour, Model, View};
use crate::rig::Rig;
use crate::skin::Tone;
use crate::spell::{Speller, Style};

/// In any script, a link with this many characters stays within the 8 KB that hosts accept.
const MAX_CHARACTERS: usize = 500;

thread_local! {
    static RIG: Arc<Rig> = Arc::new(Rig::built_in());
    /// Each built-in alphabet, once it has been asked for.
    static SPELLERS: RefCell<[Option<Speller>; alphabet::BUILT_IN.len()]> = RefCell::default();
}

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Choices {
    pub(super) text: String,
    /// An index into the built-in ones.
    pub(super) alphabet: usize,
    pub(super) style: Style,
    pub(super) options: ExportOptions,
    pub(super) plan: DrillOptions,
    pub(super) looping: bool,
    /// Leaves out the moves between letters.
    pub(super) cuts: bool,
    /// Without one, the screen's background follows the browser's colour scheme.
    background: Option<Colour>,
    is_dark: bool,
}

#[wasm_bindgen]
impl Choices {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes nothing if it fails.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        let (options, plan) = (&mut self.options, &mut self.plan);
        let given = Some(value).filter(|value| !value.is_empty());
        match name {
            "text" if value.chars().nth(MAX_CHARACTERS).is_some() => {
                return Err(JsError::new(&format!("a text holds at most {MAX_CHARACTERS} characters")));
            }
            "text" => self.text = value.into(),
            "alphabet" => self.alphabet = position(value, &alphabet::BUILT_IN.map(|(name, _)| name))?,
            "speed" => self.style.speed = number(value, Style::SPEEDS)?,
            "hand" => self.style.hand = named(value)?,
            "numbers" => self.style.numbers = named(value)?,
            "view" => options.view = named(value)?,
            "camera" => options.camera = given.map(str::parse).transpose()?,
            "look" => options.appearance.look = named(value)?,
            "tone" => options.appearance.tone = named(value)?,
            "quality" => options.appearance.quality = named(value)?,
            "background" => self.background = given.map(str::parse).transpose()?,
            "caption" => options.caption = switch(value)?,
            "loop" => self.looping = switch(value)?,
            "moves" => self.cuts = !switch(value)?,
            "dark" => self.is_dark = switch(value)?,
            "drill" => plan.drill = named(value)?,
            "drill-speed" => plan.speed = number(value, Style::SPEEDS)?,
            "fixed-speed" => plan.adapts = !switch(value)?,
            "count" => plan.count = number(value, DrillOptions::COUNTS)?,
            "max-length" => plan.longest = number(value, DrillOptions::LENGTHS)?,
            "seed" => plan.seed = given.map(|seed| number(seed, 0..=u64::MAX)).transpose()?,
            _ => return Err(JsError::new("there is no such option")),
        }
        Ok(())
    }

    /// A value in the one form that links are written with. Empty where there is none.
    pub fn get(&self, name: &str) -> String {
        let (options, plan) = (&self.options, &self.plan);
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        match name {
            "text" => self.text.clone(),
            "alphabet" => alphabet::BUILT_IN[self.alphabet].0.into(),
            "speed" => self.style.speed.to_string(),
            "hand" => name_of(&self.style.hand),
            "numbers" => name_of(&self.style.numbers),
            "view" => name_of(&options.view),
            "camera" => options.camera.map(|camera| camera.to_string()).unwrap_or_default(),
            "look" => name_of(&options.appearance.look),
            "tone" => name_of(&options.appearance.tone),
            "quality" => name_of(&options.appearance.quality),
            "background" => self.background.map(as_css).unwrap_or_default(),
            "caption" => switch(options.caption),
            "loop" => switch(self.looping),
            "moves" => switch(!self.cuts),
            "drill" => name_of(&plan.drill),
            "drill-speed" => plan.speed.to_string(),
            "fixed-speed" => switch(!plan.adapts),
            "count" => plan.count.to_string(),
            "max-length" => plan.longest.to_string(),
            "seed" => plan.seed.map(|seed| seed.to_string()).unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// Turns the hand, or with `pans` moves it, by a drag in heights of the frame with y up.
    pub fn drag(&mut self, x: f32, y: f32, pans: bool) {
        let (mut camera, drag) = (self.camera(), Vec2::new(x, y));
        if pans {
            camera.pan_by(drag);
        } else {
            camera.orbit(drag * Vec2::new(if self.is_mirrored() { -1.0 } else { 1.0 }, 1.0));
        }
        self.options.camera = Some(camera);
    }

    pub fn zoom(&mut self, factor: f32) {
        let mut camera = self.camera();
        camera.zoom_by(factor);
        self.options.camera = Some(camera);
    }

    /// Whether what lies over the hand's background must be light.
    #[wasm_bindgen(js_name = isBackgroundDark)]
    pub fn is_background_dark(&self) -> bool {
        self.on_screen().background.is_dark()
    }

    /// A skin tone as a CSS colour.
    pub fn swatch(tone: &str) -> Result<String, JsError> {
        let back = named::<Tone>(tone)?.complexion().back.powf(1.0 / 2.2).extend(1.0);
        Ok(as_css(Colour(back.to_array().map(|share| (255.0 * share) as u8))))
    }
}

impl Choices {
    pub(super) fn speller(&self) -> Result<Speller> {
        SPELLERS.with_borrow_mut(|spellers| match &mut spellers[self.alphabet] {
            Some(speller) => Ok(speller.clone()),
            slot => {
                let alphabet = Alphabet::open(alphabet::BUILT_IN[self.alphabet].0, RIG.with(Arc::clone))?;
                Ok(slot.insert(Speller::new(alphabet)).clone())
            }
        })
    }

    /// The fine mesh takes seconds to grow on a phone, so it must be asked for.
    pub(super) fn model(&self) -> Model {
        let Appearance { look, tone, quality, .. } = self.options.appearance;
        RIG.with(|rig| Model::new(rig, look, quality.detail(false), tone))
    }

    pub(super) fn camera(&self) -> Camera {
        self.options.camera.unwrap_or(self.options.view.camera(self.style.hand))
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.options.view == View::Mirror
    }

    pub(super) fn on_screen(&self) -> Appearance {
        let background = self.background.unwrap_or(if self.is_dark { Colour::DARK } else { Colour::LIGHT });
        Appearance { background, ..self.options.appearance }
    }

    /// A file goes to other people, so the colour scheme plays no part in it.
    pub(super) fn for_export(&self) -> ExportOptions {
        let appearance = Appearance { background: self.background.unwrap_or(Colour::LIGHT), ..self.options.appearance };
        ExportOptions { appearance, ..self.options.clone() }
    }
}

fn as_css(Colour(channels): Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(channels))
}

fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn expected(known: &[impl AsRef<str>]) -> Error {
    Error::new(format!("expected one of {}", known.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")))
}

fn named<T: ValueEnum>(value: &str) -> Result<T> {
    T::from_str(value, true).map_err(|_| expected(&T::value_variants().iter().map(name_of).collect::<Vec<_>>()))
}

fn position(value: &str, known: &[&str]) -> Result<usize> {
    known.iter().position(|name| name.eq_ignore_ascii_case(value)).ok_or_else(|| expected(known))
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(value: &str, range: RangeInclusive<T>) -> Result<T> {
    let refusal = Error::new(format!("expected a number from {} to {}", range.start(), range.end()));
    value.trim().parse().ok().filter(|number| range.contains(number)).ok_or(refusal)
}

/// A name with no value, as in `&loop`, is on.
fn switch(value: &str) -> Result<bool> {
    match value.to_ascii_lowercase().as_str() {
        "" | "on" | "1" | "true" | "yes" => Ok(true),
        "off" | "0" | "false" | "no" => Ok(false),
        _ => Err(expected(&["on", "off"])),
    }
}
