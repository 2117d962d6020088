//! When each sign is made, and where. `docs/motion.md` gives the reasons for the figures.

use super::rhythm::{self, Beat};
use super::signer::Signer;
use super::text::{Pause, Token};
use super::{Speller, Style};
use crate::alphabet::{Double, SignId};
use crate::curve::Ease;

/// Seconds. Slower speeds lengthen the hold, not the move.
const LONGEST_MOVE: f64 = 0.25;
/// The same for two hands, which have further to go, and the share of a letter's time that their move takes.
const LONGEST_MOVE_OF_TWO: f64 = 0.4;
const MOVING_SHARE_OF_TWO: f64 = 0.62;
/// Seconds that a double's slide or bounce needs to be seen.
const SHORTEST_REPEAT: f64 = 0.12;
const SHORTEST_NEUTRAL_MOVE: f64 = 0.25;
/// Seconds of drawing for each unit of a moving sign's `time`. The rest of its hold is still.
const LONGEST_DRAWING: f64 = 0.6;
/// Seconds that an entrance takes, and an exit.
pub const ENTRANCE: f64 = 0.4;
const FIRST_HOLD: f64 = 1.3;
const LAST_HOLD: f64 = 2.0;
/// Metres outboard for each slide of a double.
const SLIDE: f32 = 0.028;
/// After that a run bounces, so that it stays in frame.
pub const MAX_SLIDE: f32 = 2.0 * SLIDE;
/// Metres that the hand drifts back with each letter after a slide.
const DRIFT: f32 = 0.004;

/// One sign of a clip. Times are seconds from the clip's start.
#[derive(Clone, Debug)]
pub struct Step {
    pub token: Token,
    /// The token's sign, or the variant of it that is made.
    pub form: SignId,
    /// The move into the sign begins.
    pub start: f64,
    /// The sign is fully formed.
    pub hold: [f64; 2],
    /// A moving sign has been drawn. For a still one, its hold begins.
    pub drawn: f64,
    /// Metres outboard of the usual place.
    pub slid: f32,
    /// How it shows that it repeats the sign before.
    pub repeat: Option<Double>,
    /// The hand passes through it without stopping.
    pub flows: bool,
}

/// The steps, and the clip's length. With `has_habits` the signer makes each sign in their own way.
pub fn schedule(
    tokens: Vec<Token>,
    speller: &Speller,
    style: &Style,
    has_habits: bool,
    has_base: bool,
) -> (Vec<Step>, f64) {
    let (table, signer, fluency) = (speller.table(), Signer(style.signer), style.fluency());
    let beats = if fluency > 0.0 { rhythm::beats(&tokens, speller, signer) } else { Vec::new() };
    // A fluent hand is drifting anyway, so it must slide further to be seen to.
    let slide = SLIDE + fluency * (MAX_SLIDE - SLIDE);
    let period = 1.0 / f64::from(style.speed);
    let (travel, from_neutral) = if has_base {
        ((period * MOVING_SHARE_OF_TWO).min(LONGEST_MOVE_OF_TWO), LONGEST_MOVE_OF_TWO)
    } else {
        ((period / 2.0).min(LONGEST_MOVE), SHORTEST_NEUTRAL_MOVE)
    };
    let entrance = if style.entrance { ENTRANCE } else { 0.0 };
    let repeats = |index: usize| {
        index > 0 && index < tokens.len() && speller.look_alike(tokens[index - 1].sign, tokens[index].sign)
    };
    let starts_word = |index: usize| index == 0 || tokens.get(index).is_none_or(|token| token.pause != Pause::None);
    // Two hands have to meet in their places, and stop there.
    let is_single = |sign: SignId| speller.hands_for([Some(sign)].into_iter()).base.is_none();
    let (mut steps, mut time, mut slid) = (Vec::<Step>::with_capacity(tokens.len()), 0.0, 0.0_f32);
    for (index, token) in tokens.iter().enumerate() {
        let sign = &table[token.sign];
        let slides = !starts_word(index) && table.slides(token.sign) && slid + slide <= MAX_SLIDE + 1e-6;
        let repeat = repeats(index).then_some(if slides { Double::Slide } else { Double::Bounce });
        slid = match repeat {
            _ if starts_word(index) || !is_single(token.sign) => 0.0,
            Some(Double::Slide) => slid + slide,
            Some(Double::Bounce) => slid,
            None => (slid - DRIFT * (1.0 - fluency)).max(0.0),
        };
        let in_word = !starts_word(index) && !starts_word(index + 1);
        let may_flow = in_word && !has_base && !sign.moves() && !repeats(index) && !repeats(index + 1);
        let flows = may_flow && style.easing() == Ease::Spline;

        let rest = period - travel;
        let own_hold = f64::from(sign.time) * period - travel;
        let stress = match index {
            _ if index + 1 == tokens.len() => LAST_HOLD,
            _ if starts_word(index) => FIRST_HOLD,
            _ => 1.0,
        };
        let hold = if flows { 0.0 } else { own_hold + (stress - 1.0) * rest };
        // The moves on each side of a sign that is not held share its hold.
        let unheld =
            [flows, steps.last().is_some_and(|before| before.flows)].into_iter().filter(|&flows| flows).count();
        let entry = match index {
            0 if !style.neutral => 0.0,
            0 => from_neutral + entrance,
            _ if repeat.is_some() => travel.max(SHORTEST_REPEAT),
            _ => travel + unheld as f64 * rest / 2.0,
        };
        let (entry, hold) = beats.get(index).map_or((entry, hold), |&Beat { entry: into, hold: held }| {
            let toward = |careful: f64, fluent: f64| careful * f64::from(1.0 - fluency) + fluent * f64::from(fluency);
            let own = if sign.moves() { own_hold } else { f64::from(sign.time - 1.0) * period };
            let least = if repeat.is_some() { SHORTEST_REPEAT } else { 0.0 };
            let into = if index == 0 { entry } else { (f64::from(into) * period).max(least) };
            (toward(entry, into), toward(hold, own + f64::from(held) * period))
        });
        let form = match steps.last() {
            _ if !has_habits => token.sign,
            // A double is one shape, made twice.
            Some(before) if before.token.sign == token.sign && !starts_word(index) => before.form,
            _ => {
                let neighbours = [(index, index.wrapping_sub(1)), (index + 1, index + 1)].into_iter();
                let neighbours = neighbours.filter(|&(gap, _)| !starts_word(gap));
                let labels: Vec<&str> = neighbours.map(|(_, at)| table[tokens[at].sign].label.as_str()).collect();
                signer.form_of(token.sign, &labels, table)
            }
        };
        let start = time + pause(token.pause, period);
        let formed = start + entry;
        let drawing = if sign.moves() { own_hold.min(LONGEST_DRAWING * f64::from(sign.time)) } else { 0.0 };
        time = formed + hold;
        steps.push(Step {
            token: token.clone(),
            form,
            start,
            hold: [formed, time],
            drawn: formed + drawing,
            slid,
            repeat,
            flows: may_flow && hold == 0.0,
        });
    }
    let exit = if style.neutral { from_neutral * 1.4 + entrance } else { 0.0 };
    (steps, time + exit)
}

fn pause(pause: Pause, period: f64) -> f64 {
    match pause {
        Pause::None => 0.0,
        Pause::Word => (0.8 * period).max(0.15),
        Pause::Sentence => (1.4 * period).max(0.5),
    }
}
