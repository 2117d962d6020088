//! What a caption says at one moment: a page of the text as it was typed, with the current sign's part of it lit.
//! It needs no font, so the program and the page turn their pages alike.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::writing::usual_width;
use crate::spell::SignTrack;

/// The height of the caption's band, in ems.
pub const BAND: f32 = 2.0;
/// What the letter beside a caption takes, in ems. As much stays empty on the other side.
const LETTER_ROOM: f32 = 1.8;
/// The most characters that are shown between two signs.
const MAX_BETWEEN: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub text: String,
    /// The bytes of `text` that are being signed, and the sign's label.
    pub lit: Option<(Range<usize>, String)>,
    /// Whether other signs share what is lit, as the letters of a syllable do. The label then stands beside the text.
    pub is_shared: bool,
    /// Pixels to an em, and those of the frame's width.
    pub em: f32,
    pub room: f32,
}

/// Whether the fonts have all of a text.
pub type CanShow = fn(&str) -> bool;

/// The share of a frame's height that the caption takes.
pub fn share_of_height([width, height]: [u32; 2]) -> f32 {
    0.125 * (width as f32 / height as f32).min(1.0)
}

impl Caption {
    /// In a frame of `size` pixels.
    #[cfg(feature = "controller")]
    pub fn at(track: &SignTrack, seconds: f64, size: [u32; 2], can_show: CanShow) -> Self {
        Self::sized(track, seconds, share_of_height(size) * size[1] as f32 / BAND, size[0] as f32, can_show)
    }

    /// With `em` pixels to the em, in a line of `room` pixels.
    pub fn sized(track: &SignTrack, seconds: f64, em: f32, room: f32, can_show: CanShow) -> Self {
        let (lit, mut caption) =
            (track.lit_at(seconds), Self { text: String::new(), lit: None, is_shared: false, em, room });
        let page = page(track, lit.unwrap_or(track.step_at(seconds)), room / em - BAND);
        for piece in pieces(track, page.clone()) {
            let gap = between(track, piece.start, can_show);
            caption.text += match piece.start {
                0 => gap.trim_start(),
                first if first == page.start => gap.split_once(' ').map_or("", |(_, opening)| opening),
                _ => &gap,
            };
            let start = caption.text.len();
            caption.text += &shown(track, &piece, can_show);
            if let Some(lit) = lit.filter(|lit| piece.contains(lit)) {
                caption.lit = Some((start..caption.text.len(), track.sign(lit).label.clone()));
                caption.is_shared = piece.len() > 1;
            }
            if piece.end == page.end {
                let gap = between(track, piece.end, can_show);
                let closing = gap.split(' ').next().filter(|_| piece.end < track.steps.len());
                caption.text += closing.unwrap_or(gap.trim_end());
            }
        }
        caption
    }
}

/// Every text that a track's captions are made of, but for what lies between signs.
pub fn parts(track: &SignTrack, can_show: CanShow) -> impl Iterator<Item = String> {
    pieces(track, 0..track.steps.len()).flat_map(move |piece| {
        let labels = piece.clone().filter(|_| piece.len() > 1).map(|step| track.sign(step).label.clone());
        [shown(track, &piece, can_show)].into_iter().chain(labels).collect::<Vec<_>>()
    })
}

/// Whether a step's part of the text is written as one with that of the step before.
fn is_joined(track: &SignTrack, index: usize) -> bool {
    let (Some(before), Some(step)) = (track.steps.get(index.wrapping_sub(1)), track.steps.get(index)) else {
        return false;
    };
    let (before, source) = (&before.token.source, &step.token.source);
    let letter = |source: &Range<usize>| track.text[source.clone()].chars().next();
    let joins = match (letter(before), letter(source)) {
        // The vowel or the last consonant of a Hangul syllable, and the half-width marks of kana.
        (_, Some('\u{1160}'..='\u{11ff}' | '\u{ff9e}' | '\u{ff9f}')) => true,
        (Some('ل'), Some('ا' | 'أ' | 'إ' | 'آ' | 'ٱ')) => true,
        (_, next) => next.is_some_and(is_combining_mark),
    };
    source.start < before.end || (source.start == before.end && joins && !step.token.starts_word())
}

/// The runs of `steps` that are lit together.
fn pieces(track: &SignTrack, steps: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = steps.start;
    std::iter::from_fn(move || {
        let end = (start + 1..=steps.end).find(|&end| end == steps.end || !is_joined(track, end))?;
        Some(std::mem::replace(&mut start, end)..end)
    })
}

/// A piece as it was typed. A sign that was picked, not typed, has only its label.
fn typed<'a>(track: &'a SignTrack, piece: &Range<usize>) -> &'a str {
    Some(track.source(piece)).filter(|typed| !typed.is_empty()).unwrap_or(&track.sign(piece.start).label)
}

/// A piece in the nearest form that the fonts have: Ａ may have to be A.
fn shown(track: &SignTrack, piece: &Range<usize>, can_show: CanShow) -> String {
    /// Characters. No script piles more on one letter.
    const LONGEST: usize = 32;
    let typed = || typed(track, piece).chars().take(LONGEST);
    let composed: String = typed().nfc().collect();
    if can_show(&composed) {
        return composed;
    }
    let labels = piece.clone().map(|step| track.sign(step).label.as_str()).collect();
    [typed().nfkc().collect::<String>(), labels].into_iter().find(|form| can_show(form)).unwrap_or(composed)
}

/// The text that no sign spells before a step, or after the last.
fn gap(track: &SignTrack, index: usize) -> &str {
    let [before, step] = [index.wrapping_sub(1), index].map(|index| track.steps.get(index).map(|step| &step.token));
    let (from, to) =
        (before.map_or(0, |token| token.source.end), step.map_or(track.text.len(), |token| token.source.start));
    track.text.get(from..to).unwrap_or_default()
}

/// What is shown of a gap: its punctuation and its skipped letters, as far as the fonts have them, with single spaces.
fn between(track: &SignTrack, index: usize, can_show: CanShow) -> String {
    let (gap, starts_word) = (gap(track, index), track.steps.get(index).is_some_and(|step| step.token.starts_word()));
    let is_within_word = index > 0 && index < track.steps.len() && !starts_word;
    let is_joiner = |one: char| matches!(one, '\u{200c}' | '\u{200d}') && is_within_word;
    let is_written =
        |one: char| one.is_alphanumeric() || is_combining_mark(one) || is_punctuation(one) || is_joiner(one);
    let mut shown = Vec::new();
    for character in gap.chars().take(8 * MAX_BETWEEN).nfc() {
        if is_written(character) && can_show(character.encode_utf8(&mut [0; 4])) {
            shown.push(character);
        } else if !is_within_word && shown.last() != Some(&' ') {
            shown.push(' ');
        }
    }
    if shown.len() > MAX_BETWEEN {
        shown.splice(MAX_BETWEEN - 2.., ['…', ' ']);
    }
    // Signs that were picked, not typed, have nothing between them.
    if shown.is_empty() && starts_word { " ".into() } else { String::from_iter(shown) }
}

fn is_punctuation(character: char) -> bool {
    matches!(character, '‐'..='‧') || "&@!\"'(),-./:;?[]{}¡¿«»‹›·´ʼ،؛؟־׳״、。「」『』・！？（）".contains(character)
}

/// The steps to show with step `index`, in a line of `room` ems. A long text turns its pages between
/// words, so that nothing creeps while it is read.
fn page(track: &SignTrack, index: usize, room: f32) -> Range<usize> {
    /// Pages begin afresh after this many steps, so finding one never means measuring a whole long text.
    const CHAPTER: usize = 512;
    let starts_word = |step: &usize| track.steps.get(*step).is_none_or(|step| step.token.starts_word());
    let index = index.min(track.steps.len().saturating_sub(1));
    let chapter = |near: usize| {
        let first = |test: &dyn Fn(&usize) -> bool| (near..near + 40).find(test);
        let start = first(&starts_word).or_else(|| first(&|&step| !is_joined(track, step))).unwrap_or(near);
        if near == 0 { 0 } else { start.min(track.steps.len()) }
    };
    let near = index / CHAPTER * CHAPTER;
    let near = if chapter(near) > index { near - CHAPTER } else { near };
    let (mut start, last) = (chapter(near), chapter(near + CHAPTER));
    loop {
        let (mut used, mut beside) = (0.0, 0.0);
        let fits = |piece: &Range<usize>| {
            let gap = gap(track, piece.start);
            let gap = &gap[..gap.char_indices().nth(MAX_BETWEEN).map_or(gap.len(), |(at, _)| at)];
            used +=
                usual_width(gap).max(0.35 * f32::from(starts_word(&piece.start))) + usual_width(typed(track, piece));
            beside = if piece.len() > 1 { 2.0 * LETTER_ROOM } else { beside };
            piece.start == start || used + beside <= room
        };
        let full = pieces(track, start..last).take_while(fits).last().map_or(last, |piece| piece.end);
        let end = (start + 1..=full).rev().find(|end| *end == last || starts_word(end)).unwrap_or(full);
        if end > index || end >= last {
            return start..end;
        }
        start = end;
    }
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
