//! Draws captions into frames.

use tiny_skia::{Pixmap, PixmapPaint, Transform};

use crate::export::Job;
use crate::render::caption::Caption;
use crate::render::lettering::Lettering;
use crate::render::plate;
use crate::render::typesetting::Weight;

/// Draws a job's captions, and keeps the last for the frames that share it.
pub struct Captioner<'a> {
    job: &'a Job<'a>,
    drawn: Option<(Caption, Pixmap)>,
    note: Option<Lettering>,
}

impl<'a> Captioner<'a> {
    pub fn new(job: &'a Job) -> Self {
        let note = job.options.caption.then(|| job.clip.track.own_note()).flatten();
        Self { job, drawn: None, note: note.map(|note| Lettering::new(&note, Weight::Regular)) }
    }

    pub fn draw(&mut self, picture: &mut Pixmap, seconds: f64) {
        // An animator's words may begin late, or never.
        if !self.job.options.caption
            || self.job.clip.track.steps.first().is_none_or(|first| first.start > seconds.max(0.0))
        {
            return;
        }
        let size = [picture.width(), picture.height()];
        let caption = Caption::at(&self.job.clip.track, seconds, size, plate::can_show);
        if self.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != caption) {
            self.drawn = plate::draw(&caption).map(|plate| (caption, plate));
        }
        let is_on_dark = self.job.options.appearance.background.is_dark();
        self.note.as_ref().inspect(|note| plate::draw_note(picture, note, is_on_dark));
        if let Some((caption, plate)) = &self.drawn {
            let x = (size[0] as i32 - plate.width() as i32) / 2;
            let y = size[1] as i32 - plate.height() as i32 - (0.25 * caption.em) as i32;
            picture.draw_pixmap(x, y, plate.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
    }
}
