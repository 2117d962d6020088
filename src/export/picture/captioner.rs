//! Draws captions into frames.

use std::ops::Range;

use tiny_skia::{Pixmap, PixmapPaint, Transform};

use crate::export::Job;
use crate::render::caption::{draw_note, layout, plate};
use crate::render::lettering;

/// Draws a job's captions, and keeps the last for the frames that share it.
pub struct Captioner<'a> {
    job: &'a Job<'a>,
    /// The steps that are shown, the one that is lit, and their plate.
    drawn: Option<(Range<usize>, Option<usize>, Pixmap)>,
    note: Option<String>,
}

impl<'a> Captioner<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, drawn: None, note: job.options.caption.then(|| job.clip.track.own_note()).flatten() }
    }

    pub fn draw(&mut self, picture: &mut Pixmap, seconds: f64) {
        // An animator's words may begin late, or never.
        if !self.job.options.caption
            || self.job.clip.track.steps.first().is_none_or(|first| first.start > seconds.max(0.0))
        {
            return;
        }
        let (track, size) = (&self.job.clip.track, [picture.width(), picture.height()]);
        let (steps, lit, em) = layout(track, seconds, size, lettering::width);
        if self.drawn.as_ref().is_none_or(|drawn| (&drawn.0, drawn.1) != (&steps, lit)) {
            self.drawn = plate(track, steps.clone(), lit, em).map(|plate| (steps, lit, plate));
        }
        self.note.as_ref().inspect(|note| draw_note(picture, note, self.job.options.appearance.background.is_dark()));
        if let Some((.., plate)) = &self.drawn {
            let x = (size[0] as i32 - plate.width() as i32) / 2;
            let y = size[1] as i32 - plate.height() as i32 - (0.25 * em) as i32;
            picture.draw_pixmap(x, y, plate.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
    }
}
