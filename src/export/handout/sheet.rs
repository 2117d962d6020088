//! What every printed sheet has: pictures of signs, a heading, a footer and page numbers.

use std::collections::HashMap;
use std::ops::Range;

use super::Backend;
use super::pdf::{self, Image, Page, Text};
use crate::alphabet::SignId;
use crate::diagnostic::Result;
use crate::export::Job;
use crate::render::typesetting::{Typeset, Weight};
use crate::render::{Look, View, portrait, writing};
use crate::spell::SignTrack;
use crate::store::Named;

/// Points. Any printer reaches this near the edge.
pub const MARGIN: f32 = 36.0;
/// Pixels for each point of the page: 288 to the inch.
const DENSITY: f32 = 4.0;
/// Explains the marks that pictures of words have.
pub const LEGEND: &str = "An arrow is the path of a moving sign. A bracket marks a double letter.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Paper {
    /// 210 by 297 millimeters
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

impl Named for Paper {
    const NAMES: &[(&str, Self)] = &[("a4", Self::A4), ("letter", Self::Letter)];
}

impl Paper {
    /// What a locale such as `en-US` prints on. The countries are those of Unicode's CLDR.
    pub fn of_locale(locale: &str) -> Self {
        const LETTER: [&str; 14] = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];
        if locale.split('-').any(|part| LETTER.contains(&part)) { Self::Letter } else { Self::A4 }
    }

    #[cfg(feature = "app")]
    pub fn of_system() -> Self {
        Self::of_locale(&sys_locale::get_locale().unwrap_or_default())
    }

    /// In points.
    pub(super) fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Print {
    pub paper: Paper,
    pub title: Option<String>,
}

/// The width of a sign's picture over its height. Two hands stand side by side.
pub fn aspect(track: &SignTrack) -> f32 {
    if track.table.has_two_hands { 1.2 } else { 0.88 }
}

/// A picture of each sign.
pub struct Pictures {
    images: HashMap<SignId, Image>,
    aspect: f32,
}

impl Pictures {
    /// Draws each distinct sign of the job's clip once, to be printed `height` points high.
    pub async fn draw(job: &Job<'_>, backend: &mut impl Backend, height: f32) -> Result<Self> {
        let mut signs: Vec<SignId> = job.clip.track.steps.iter().map(|step| step.form).collect();
        signs.sort_unstable();
        signs.dedup();
        let pixels = (height * DENSITY).min(900.0);
        let isolated = job.clip.speller.isolated(&signs, job.clip.style.hand, job.clip.style.signer);
        let aspect = aspect(&job.clip.track);
        let size = [(pixels * aspect) as u32, pixels as u32];
        let mut images = HashMap::new();
        for (index, lens) in portrait::lenses(&isolated, |envelope| job.lens_on(envelope, size)).into_iter().enumerate()
        {
            job.progress.report(index as f64 / signs.len() as f64)?;
            let shot = job.shot(isolated.portrait(index), lens);
            let picture = portrait::finish(backend.still(job, &shot).await?, &isolated, index, &shot);
            images.insert(signs[index], Image::new(&picture, job.options.appearance.look != Look::Contrast)?);
        }
        Ok(Self { images, aspect })
    }

    pub fn put(&self, page: &mut Page, sign: SignId, corner: [f32; 2], tall: f32) {
        page.image(&self.images[&sign], corner, [tall * self.aspect, tall]);
    }
}

/// The pages of one PDF.
pub struct Sheets {
    /// In points.
    pub size: [f32; 2],
    pub title: String,
    pages: Vec<Page>,
    /// The runs of pages that are handed out apart, such as a worksheet and its key. Each is numbered from 1.
    parts: Vec<Range<usize>>,
    footer: [String; 2],
    /// Whether the alphabet is read from the right. Pages are then laid out as usual, and mirrored at the end.
    pub is_from_right: bool,
}

impl Sheets {
    pub fn new(job: &Job, print: &Print, untitled: &str) -> Self {
        let title = print.title.clone().unwrap_or_else(|| untitled.into());
        let (footer, is_from_right) = (standing(job), writing::is_read_from_right(&job.clip.track.table));
        Self { size: print.paper.size(), title, pages: Vec::new(), parts: Vec::new(), footer, is_from_right }
    }

    /// An item's number or letter, with its stop or its bracket on the side of the item.
    pub fn marker(&self, name: impl std::fmt::Display, stop: char) -> String {
        match (self.is_from_right, stop) {
            (false, _) => format!("{name}{stop}"),
            (true, ')') => format!("({name}"),
            (true, _) => format!("{stop}{name}"),
        }
    }

    /// The width and the height between the margins.
    pub fn room(&self) -> [f32; 2] {
        self.size.map(|side| side - 2.0 * MARGIN)
    }

    pub fn new_part(&mut self) -> &mut Page {
        self.parts.push(self.pages.len()..self.pages.len());
        self.new_page()
    }

    pub fn new_page(&mut self) -> &mut Page {
        self.parts.last_mut().into_iter().for_each(|part| part.end += 1);
        self.pages.push(Page::default());
        self.page()
    }

    /// The last.
    pub fn page(&mut self) -> &mut Page {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    /// Heads a page that a learner writes on, and returns where the rest begins. Sheets come apart, so each has a name.
    pub fn heading(&mut self, instruction: &str) -> f32 {
        let (title, right, room) = (self.title.clone(), self.size[0] - MARGIN, self.room()[0]);
        let page = self.page();
        page.text(&title, [MARGIN, MARGIN + 20.0], Text::new(20.0, room - 215.0).bold());
        for (label, y) in [("Name", MARGIN + 10.0), ("Date", MARGIN + 33.0)] {
            page.text(label, [right - 200.0, y], Text::new(11.0, 40.0));
            page.line(&[[right - 165.0, y + 2.0], [right, y + 2.0]], 0.6);
        }
        page.text(instruction, [MARGIN, MARGIN + 52.0], Text::new(9.5, room));
        MARGIN + 62.0
    }

    /// Numbered lines, in two columns, as a part of their own.
    pub fn key(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        const ROW: f32 = 20.0;
        let (heading, [width, height]) = (format!("{heading}: {}", self.title), self.room());
        let rows = ((height - 44.0) / ROW) as usize;
        for (index, line) in lines.into_iter().enumerate() {
            if index.is_multiple_of(2 * rows) {
                let page = if index == 0 { self.new_part() } else { self.new_page() };
                page.text(&heading, [MARGIN, MARGIN + 20.0], Text::new(20.0, width).bold());
            }
            let [x, y] =
                [MARGIN + width / 2.0 * (index / rows % 2) as f32, MARGIN + 54.0 + ROW * (index % rows) as f32];
            let number = self.marker(index + 1, '.');
            self.page().text(&number, [x + 26.0, y], Text::new(13.0, 30.0).flush_right());
            self.page().text(&line, [x + 34.0, y], Text::new(13.0, width / 2.0 - 46.0));
        }
    }

    /// With `numbers`, each page says which of its part it is.
    pub fn finish(mut self, numbers: bool) -> Result<Vec<u8>> {
        let ([width, height], room) = (self.size, self.room()[0]);
        let y = height - MARGIN + 10.0;
        for part in &self.parts {
            for (number, page) in (1..).zip(&mut self.pages[part.clone()]) {
                let (x, style) = match numbers {
                    true => (MARGIN, Text::new(7.5, room - 64.0)),
                    false => (width / 2.0, Text::new(7.5, room).centred()),
                };
                page.text(&self.footer[0], [x, y], style);
                page.text(&self.footer[1], [x, y + 9.0], style.bold());
                if numbers {
                    let text = format!("Page {number} of {}", part.len());
                    page.text(&text, [width - MARGIN, y], Text::new(9.0, 60.0).flush_right());
                }
            }
        }
        self.pages.iter_mut().filter(|_| self.is_from_right).for_each(|page| page.mirror(width));
        pdf::write(&self.pages, self.size, &self.title)
    }
}

/// A handout is copied without its manual, so each says whose hand it shows, who has checked it, and which signs are
/// the teacher's own.
pub fn standing(job: &Job) -> [String; 2] {
    let table = &job.clip.track.table;
    let hand = job.clip.style.hand.title(table.has_two_hands);
    let seen = match (job.options.camera, job.options.view) {
        (Some(_), _) => "",
        (_, View::Front) => ", as you see it facing the signer",
        (_, View::Signer) => ", as the signer sees it",
        (_, View::Mirror) => ", as in a mirror",
        (_, View::Side) => ", from the side",
    };
    let own = table.own_note().map(|note| format!("* {note}.")).unwrap_or_default();
    [format!("{}. {hand}{seen}. {}", table.name, table.review), own]
}

pub fn can_print(text: &str) -> bool {
    Typeset::new(text, Weight::Regular, None).missing().is_none()
}

/// A word as it was typed, or as it is spelled if only that can be printed.
pub fn written(word: &SignTrack) -> String {
    Some(word.spelled()).filter(|spelled| !can_print(&word.text) && can_print(spelled)).unwrap_or(word.text.clone())
}
