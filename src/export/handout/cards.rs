//! Cards to cut out. Flash cards have their answers on the back.

use std::sync::Arc;

use super::pdf::{Page, Text};
use super::rows::Rows;
use super::sheet::{MARGIN, Pictures, Sheets, written};
use crate::spell::SignTrack;

/// Across and down: for words of up to four signs, and for longer ones.
const OF_WORDS: [[usize; 2]; 2] = [[2, 4], [1, 5]];
pub const PICTURE: f32 = 110.0;

pub fn size(sheets: &Sheets, grid: [usize; 2]) -> [f32; 2] {
    [0, 1].map(|axis| sheets.room()[axis] / grid[axis] as f32)
}

/// `draw` is given a card's number, whether this is its back, and the middle of its top edge. With `backs`, a page of
/// them follows each page of fronts, for a printer that turns the paper on its long edge.
pub fn deal(
    sheets: &mut Sheets,
    count: usize,
    grid: [usize; 2],
    backs: bool,
    draw: impl Fn(&mut Page, usize, bool, [f32; 2]),
) {
    let (card, [across, down]) = (size(sheets, grid), grid);
    for first in (0..count).step_by(across * down) {
        let cards = first..count.min(first + across * down);
        for is_back in [false, true].into_iter().filter(|&is_back| backs || !is_back) {
            let page = if first == 0 && !is_back { sheets.new_part() } else { sheets.new_page() };
            // A printer is never quite in register, so only the fronts have lines.
            if !is_back {
                page.grid([MARGIN, MARGIN], card, [across, cards.len().div_ceil(across)], true);
            }
            for (place, index) in cards.clone().enumerate() {
                let column = if is_back { across - 1 - place % across } else { place % across };
                draw(
                    page,
                    index,
                    is_back,
                    [MARGIN + card[0] * (column as f32 + 0.5), MARGIN + card[1] * (place / across) as f32],
                );
            }
        }
    }
}

pub fn of_words(sheets: &mut Sheets, pictures: &Pictures, words: &[Arc<SignTrack>]) {
    let grid = OF_WORDS[usize::from(words.iter().any(|word| word.steps.len() > 4))];
    let [width, height] = size(sheets, grid);
    deal(sheets, words.len(), grid, true, |page, index, is_back, [middle, top]| {
        let word = &words[index];
        if !is_back {
            let rows = Rows::within(word, [width - 24.0, height - 20.0], PICTURE);
            return rows.draw(page, pictures, [middle, top + (height - rows.height()) / 2.0 + 0.05 * rows.tall], 0.5);
        }
        page.centred_in(&written(word), [middle, top + height / 2.0], Text::new(34.0, width - 40.0).bold().wrapped(3));
        // A card that is cut out has lost the page's footer.
        if let Some(note) = word.own_note() {
            page.text(&note, [middle, top + height - 16.0], Text::new(8.0, width - 40.0).centred());
        }
    });
}
