//! Finishes frames: their captions, and the fades of an entrance and an exit.

use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::layout::{Layout, TAG};
use crate::export::Job;
use crate::render::caption::Caption;
use crate::render::lettering::Lettering;
use crate::render::typesetting::Weight;
use crate::render::{View, plate};

/// Draws a job's captions, and keeps the last for the frames that share it.
pub struct Captioner<'a> {
    job: &'a Job<'a>,
    drawn: Option<(Caption, Pixmap)>,
    note: Option<Lettering>,
    /// Whoever copies a mirrored picture would otherwise take it for the other hand.
    tag: Option<Pixmap>,
}

impl<'a> Captioner<'a> {
    pub fn new(job: &'a Job) -> Self {
        let (options, note) = (job.options, job.options.caption.then(|| job.clip.track.own_note()).flatten());
        let is_tagged = options.caption && options.view == View::Mirror;
        let tag = is_tagged.then(|| plate::mirrored(TAG * job.layout().em, &options.caption_style)).flatten();
        Self { job, drawn: None, note: note.map(|note| Lettering::new(&note, Weight::Regular)), tag }
    }

    pub fn draw(&mut self, picture: &mut Pixmap, seconds: f64) {
        let (clip, options) = (self.job.clip, self.job.options);
        // An animator's words may begin late, or never.
        if options.caption && clip.track.steps.first().is_some_and(|first| first.start <= seconds.max(0.0)) {
            self.caption(picture, seconds);
        }
        let presence = clip.spelling().map_or(1.0, |spelling| spelling.presence(seconds));
        if presence < 1.0 {
            let ground = options.appearance.background.premultiplied().map(f32::from);
            for (value, ground) in picture.data_mut().iter_mut().zip(ground.into_iter().cycle()) {
                *value = (ground + (f32::from(*value) - ground) * presence + 0.5) as u8;
            }
        }
    }

    fn caption(&mut self, picture: &mut Pixmap, seconds: f64) {
        let (style, Layout { em, margins: [top, bottom, side], .. }) =
            (&self.job.options.caption_style, self.job.layout());
        let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
        let (edge, across) = ((0.25 * em).floor(), style.place.across());
        let side = if across == 0.5 { side } else { side + edge };
        let caption = Caption::sized(&self.job.clip.track, seconds, em, width - 2.0 * side, plate::can_show);
        if self.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != caption) {
            self.drawn = plate::draw(&caption, style).map(|plate| (caption, plate));
        }
        let is_on_dark = self.job.options.appearance.background.is_dark();
        self.note.as_ref().inspect(|note| plate::draw_note(picture, note, is_on_dark));
        // From the picture's edge inward.
        let mut taken = edge + if style.place.is_top() { top } else { bottom };
        for plate in self.drawn.iter().map(|(_, plate)| plate).chain(&self.tag) {
            let x = side + across * (width - 2.0 * side - plate.width() as f32);
            let y = if style.place.is_top() { taken } else { height - taken - plate.height() as f32 };
            picture.draw_pixmap(
                x as i32,
                y as i32,
                plate.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
            taken += plate.height() as f32 + 0.1 * em;
        }
    }
}
