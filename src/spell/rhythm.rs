//! The uneven time of fluent spelling. `docs/motion.md` gives the sources of the figures.

use glam::Vec3;

use super::Speller;
use super::signer::Signer;
use super::text::Token;
use crate::curve::smoothstep;

/// Degrees of turn from which a move takes longer, and at which it takes longest. Tipping the hand over moves far more
/// than twisting it does, so those degrees count three times.
const TURNS: [f32; 2] = [45.0, 130.0];
/// How much longer that is.
const TURN_TIME: f32 = 0.5;
/// How much quicker each letter of a word is than the one before, until the tenth.
const QUICKENING: f32 = 0.012;
/// The rest are in letters' time.
const INTO_A_WORD: f32 = 1.15;
const DOUBLE_HOLD: f32 = 0.22;
const LAST_OF_A_WORD: f32 = 1.0;
const LAST_OF_A_TEXT: f32 = 1.7;

/// One sign's time, in letters' time. A moving sign's own movement is no part of it.
#[derive(Clone, Copy)]
pub struct Beat {
    pub entry: f32,
    /// Zero for a letter that is only passed through.
    pub hold: f32,
}

/// From each word's first letter to its last, a letter takes one letter's time on average over the whole text.
pub fn beats(tokens: &[Token], speller: &Speller, signer: Signer) -> Vec<Beat> {
    let (table, mut beats) = (speller.table(), Vec::with_capacity(tokens.len()));
    let (unevenness, first_hold) = (signer.habit("unevenness", 0.16..=0.24), signer.habit("first letter", 0.14..=0.3));
    let words = || tokens.chunk_by(|_, next| !next.starts_word());
    for word in words() {
        let of_length = 1.06 - 0.2 * smoothstep(3.0, 12.0, word.len() as f32);
        let is_double =
            |at: usize| (1..word.len()).contains(&at) && speller.look_alike(word[at - 1].sign, word[at].sign);
        beats.extend(word.iter().enumerate().map(|(at, &Token { sign, .. })| {
            let before = word[at.saturating_sub(1)].sign;
            let [from, to] = speller.turn(before, sign);
            let turned = from.angle_between(to) + 2.0 * (from * Vec3::Y).angle_between(to * Vec3::Y);
            let turn = 1.0 + TURN_TIME * smoothstep(TURNS[0], TURNS[1], turned.to_degrees());
            let chance = 1.0 + signer.chance(&[&table[before].label, &table[sign].label], -unevenness..=unevenness);
            let stress = if at == 0 { first_hold } else { 0.0 } + table[sign].fluent_time - 1.0;
            Beat {
                entry: of_length * turn * chance * (1.0 - QUICKENING * at.min(10) as f32),
                hold: if is_double(at) || is_double(at + 1) { stress.max(DOUBLE_HOLD) } else { stress },
            }
        }));
    }

    let is_inner = |at: usize| at > 0 && tokens.get(at).is_some_and(|token| !token.starts_word());
    let intervals = (0..beats.len()).filter(|&at| is_inner(at)).map(|at| beats[at - 1].hold + beats[at].entry);
    let (count, sum) = intervals.fold((0.0, 0.0), |(count, sum), interval| (count + 1.0, sum + f64::from(interval)));
    let scale = if count > 0.0 { (count / sum) as f32 } else { 1.0 };
    for (at, beat) in beats.iter_mut().enumerate() {
        beat.entry = if is_inner(at) { beat.entry * scale } else { INTO_A_WORD };
        beat.hold = match at + 1 {
            next if is_inner(next) => beat.hold * scale,
            next if next == tokens.len() => LAST_OF_A_TEXT,
            _ => LAST_OF_A_WORD,
        };
    }
    beats
}
