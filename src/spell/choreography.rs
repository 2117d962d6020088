//! A clip whose motion comes from an animator's keys, with any words that are spelled in it.

use std::fmt::Debug;
use std::sync::Arc;

use super::schedule::Step;
use super::text::Pause;
use super::{Clip, Speller, Style};
use crate::figure::{Figure, FigurePose};

/// Times are seconds from the start.
pub trait Choreography: Debug + Send + Sync {
    fn name(&self) -> String;
    fn figure(&self) -> &Arc<Figure>;
    fn pose(&self, seconds: f64) -> FigurePose;
    /// Whether a joint has keys of its own.
    fn moves(&self, joint: usize) -> bool;
    /// When a part may change its course abruptly, in any order.
    fn corners(&self) -> Vec<f64>;
    /// For how long the figure is known to stay as it is.
    fn still_for(&self, seconds: f64) -> f64;
}

impl Clip {
    /// Each of the `spellings` is stretched from one time to another. They give the clip its signs and captions.
    pub(crate) fn staged<'a>(
        speller: Speller,
        style: Style,
        spellings: impl Iterator<Item = (&'a Self, [f64; 2])>,
        duration: f64,
        choreography: Arc<dyn Choreography>,
    ) -> Self {
        let mut clip = speller.spell_tokens("", Vec::new(), &style);
        for (spelling, [from, to]) in spellings {
            // Of words that are layered over each other, a caption can show only the first.
            if clip.steps.last().is_some_and(|last| last.start > from) {
                continue;
            }
            let time = |seconds: f64| from + seconds / spelling.duration() * (to - from);
            for (index, step) in spelling.steps.iter().enumerate() {
                let mut token = step.token.clone();
                token.source = clip.text.len() + token.source.start..clip.text.len() + token.source.end;
                token.pause = if index == 0 && !clip.steps.is_empty() { Pause::Word } else { token.pause };
                let (start, hold, drawn) = (time(step.start), step.hold.map(time), time(step.drawn));
                clip.steps.push(Step { token, start, hold, drawn, ..step.clone() });
            }
            clip.text += &spelling.text;
        }
        (clip.duration, clip.choreography) = (duration, Some(choreography));
        clip
    }

    /// The scene that it moves, if that is not the hand.
    pub(crate) fn scenery(&self) -> Option<&dyn Choreography> {
        self.choreography.as_deref().filter(|choreography| choreography.figure().scene().is_some())
    }
}
