//! Things to print or to take home: posters, cards, worksheets and flash-card decks.

pub mod deck;
mod images;
mod pdf;
pub mod poster;
mod typeface;
pub mod worksheet;

use pdf::Page;

use crate::alphabet::Table;
use crate::export::Job;
use crate::render::View;
use crate::rig::Hand;

/// Points. Any printer reaches this near the edge.
const MARGIN: f32 = 36.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Paper {
    /// 210 by 297 millimeters
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

impl Paper {
    /// What a locale such as `en-US` prints on. The countries are those of Unicode's CLDR.
    pub fn of_locale(locale: &str) -> Self {
        const LETTER: [&str; 14] = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];
        if locale.split('-').any(|part| LETTER.contains(&part)) { Self::Letter } else { Self::A4 }
    }

    /// In points.
    fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }
}

/// What every printed sheet has.
#[derive(Clone, Debug)]
pub struct Print {
    pub paper: Paper,
    pub title: Option<String>,
}

/// A sheet is copied without its manual, so each says whose hand it shows and who has checked it.
fn footer(page: &mut Page, job: &Job) {
    let Table { name, review, .. } = &*job.clip.track.table;
    let hand = if job.clip.style.hand == Hand::Left { "Left" } else { "Right" };
    let seen = match (job.options.camera, job.options.view) {
        (Some(_), _) => "",
        (_, View::Front) => ", as you see it facing the signer",
        (_, View::Signer) => ", as the signer sees it",
        (_, View::Mirror) => ", as in a mirror",
        (_, View::Side) => ", from the side",
    };
    let [width, height] = page.size;
    page.centred(
        &format!("{name}. {hand} hand{seen}. {review}"),
        [width / 2.0, height - MARGIN + 10.0],
        8.0,
        width - 2.0 * MARGIN,
    );
}
