//! One moment of a clip, drawn into memory.

use super::captioner::Captioner;
use super::context::Medium;
use super::frames;
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::export::{Exporter, Job};
use crate::render::Size;

/// Pixels in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    rgba: Vec<u8>,
}

impl Picture {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Four bytes a pixel, row by row from the top: sRGB with straight alpha.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}

impl Exporter {
    /// Draws `clip` as it is at `seconds`, as a frame of its video. A time outside the clip gives its nearer end.
    pub fn render(&mut self, clip: &Clip, seconds: f64) -> Result<Picture> {
        let job = Job::new(clip, &self.options, &self.progress);
        let (mut drawn, mut rgba) =
            (self.context.frame_renderer(&job, Medium::Film)?.draw(seconds, false)?, Vec::new());
        Captioner::new(&job).draw(&mut drawn, seconds);
        frames::straight(drawn.data(), false, &mut rgba);
        Ok(Picture { size: self.options.size, rgba })
    }

    /// A still with other `options`, which it keeps from then on.
    #[cfg(feature = "app")]
    pub(crate) fn still(&mut self, clip: &Clip, options: crate::export::ExportOptions) -> Result<tiny_skia::Pixmap> {
        self.options = options;
        self.context.still(&Job::new(clip, &self.options, &self.progress))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Alphabet, ExportOptions, Speller, Style};

    #[test]
    fn a_moment_is_drawn_with_straight_alpha_and_any_time_is_taken() {
        let clip = Speller::new(Alphabet::asl()).spell("s", &Style::default()).unwrap();
        let mut options = ExportOptions { size: Size::new(90, 60).unwrap(), ..ExportOptions::default() };
        options.appearance.background = "transparent".parse().unwrap();
        let mut exporter = Exporter::new(options).unwrap();
        let [before, open, fist, odd] = [-5.0, 0.0, 0.4, f64::NAN].map(|time| exporter.render(&clip, time).unwrap());
        let covered = |picture: &Picture| picture.rgba().chunks(4).filter(|pixel| pixel[3] == 255).count();
        assert_eq!((fist.size().width(), fist.size().height(), fist.rgba().len()), (90, 60, 4 * 90 * 60));
        assert!(before == open && covered(&odd) > 0 && (200..covered(&open)).contains(&covered(&fist)));
    }

    #[test]
    fn a_lost_device_is_an_error_whenever_it_goes() {
        let clip = Speller::new(Alphabet::asl()).spell("s", &Style::default()).unwrap();
        for frames_before in [0, 1] {
            let gpu = crate::render::Gpu::headless().unwrap();
            let mut exporter = Exporter::new(ExportOptions::default()).unwrap().with_gpu(Some(gpu.clone()));
            (0..frames_before).for_each(|_| drop(exporter.render(&clip, 0.0).unwrap()));
            gpu.device.destroy();
            assert!(exporter.render(&clip, 0.0).unwrap_err().to_string().contains("graphics device"));
        }
    }
}
