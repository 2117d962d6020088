//! Bingo cards. The words are in print, so that the class reads them from the hand as they are called.

use std::collections::HashSet;
use std::sync::Arc;

use super::pdf::Text;
use super::sheet::{MARGIN, Sheets, written};
use crate::diagnostic::{Error, Result};
use crate::spell::SignTrack;

/// Squares each way, the largest first. An odd grid's middle is free.
const SIDES: [usize; 3] = [5, 4, 3];
/// In points.
const HEADING: f32 = 58.0;

fn squares(side: usize) -> usize {
    side * side - side % 2
}

/// Two cards a page, no two alike, and then the words in the order in which a quiz calls them.
pub fn write(sheets: &mut Sheets, words: &[Arc<SignTrack>], players: usize, random: &mut fastrand::Rng) -> Result<()> {
    let too_few = || Error::new(format!("bingo needs at least {} words, and the list has {}", squares(3), words.len()));
    let side = SIDES.into_iter().find(|&side| squares(side) <= words.len()).ok_or_else(too_few)?;
    let texts: Vec<String> = words.iter().map(|word| written(word)).collect();
    let (title, [width, height], mut dealt) = (sheets.title.clone(), sheets.room(), HashSet::new());
    let cell = [(width - 24.0) / side as f32, (height / 2.0 - HEADING - 14.0) / side as f32];
    // Eight words give 40,320 cards, far more than there can be players.
    let cards = std::iter::repeat_with(|| {
        let mut card: Vec<&String> = texts.iter().collect();
        card.sort_by_cached_key(|_| random.u64(..));
        card.truncate(squares(side));
        card
    });
    for (index, card) in cards.filter(|card| dealt.insert(card.clone())).take(players).enumerate() {
        if index.is_multiple_of(2) {
            let page = if index == 0 { sheets.new_part() } else { sheets.new_page() };
            page.grid([MARGIN, MARGIN], [width, height / 2.0], [1, 2], true);
        }
        let (page, left, top) = (sheets.page(), MARGIN + 12.0, MARGIN + height / 2.0 * (index % 2) as f32);
        page.text(&title, [left, top + 28.0], Text::new(18.0, width - 230.0).bold());
        page.text("Name", [MARGIN + width - 200.0, top + 28.0], Text::new(11.0, 40.0));
        page.line(&[[MARGIN + width - 165.0, top + 30.0], [MARGIN + width - 12.0, top + 30.0]], 0.6);
        let instruction =
            format!("Card {}. Watch the hand, and cross out each word that it spells. A full line wins.", index + 1);
        page.text(&instruction, [left, top + 47.0], Text::new(9.5, width - 24.0));
        page.grid([left, top + HEADING], cell, [side; 2], false);
        let mut card = card.into_iter();
        for square in 0..side * side {
            let middle = [
                left + cell[0] * ((square % side) as f32 + 0.5),
                top + HEADING + cell[1] * ((square / side) as f32 + 0.5),
            ];
            let style = Text::new(17.0, cell[0] - 10.0).centred();
            match (side % 2 == 1 && square == side * side / 2).then_some("FREE") {
                Some(free) => page.text(free, [middle[0], middle[1] + 6.0], style.bold()),
                None => card.next().into_iter().for_each(|word| page.centred_in(word, middle, style.wrapped(2))),
            }
        }
    }
    sheets.key("Words to call", texts);
    Ok(())
}
