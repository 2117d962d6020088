//! Sets up the pictures of a job: the adapter, the model and the lens.

use std::sync::Arc;

use glam::Vec3;
use tiny_skia::Pixmap;

use super::arrow;
use super::caption::{self, Captioner};
use super::scenery::Scenery;
use crate::diagnostic::{Error, Result};
use crate::export::Job;
use crate::motion::HandPose;
use crate::render::{Envelope, Gpu, Lens, Model, Offscreen, Pending, Shot, View};
use crate::skin::Detail;
use crate::spell::{Clip, Numbers, Speller};

/// Keeps what is slow to make from one job to the next.
#[derive(Default)]
pub struct RenderContext {
    gpu: Option<Gpu>,
    ready: Option<(Model, Offscreen)>,
}

/// Draws the moments of one job.
pub enum FrameRenderer<'a> {
    Hand(&'a Job<'a>, &'a mut Offscreen, Lens),
    Scene(Box<Scenery<'a>>),
}

impl FrameRenderer<'_> {
    /// Sets the adapter drawing, and returns at once.
    pub fn begin(&mut self, seconds: f64, in_motion: bool) -> Result<Pending> {
        match self {
            Self::Hand(job, offscreen, lens) => {
                offscreen.begin(&Shot { in_motion, ..job.shot(job.clip.sample(seconds), *lens) })
            }
            Self::Scene(scenery) => scenery.begin(seconds),
        }
    }

    pub fn finish(&mut self, pending: Pending) -> Result<Pixmap> {
        match self {
            Self::Hand(_, offscreen, _) => offscreen.finish(pending),
            Self::Scene(scenery) => scenery.finish(pending),
        }
    }

    pub fn draw(&mut self, seconds: f64, in_motion: bool) -> Result<Pixmap> {
        self.begin(seconds, in_motion).and_then(|pending| self.finish(pending))
    }
}

/// Everywhere that the hand can go in an alphabet. One frame serves every text, so that clips join.
pub fn envelope(speller: &Speller, numbers: Numbers) -> Envelope {
    let alphabet = speller.alphabet();
    let signs = if numbers == Numbers::Count { &alphabet.signs[..] } else { &alphabet.signs[..alphabet.counting_from] };
    let poses = signs.iter().chain([&alphabet.neutral]).flat_map(|sign| &sign.gesture.keys);
    Envelope::new(
        speller.rig(),
        poses.flat_map(|pose| [Vec3::ZERO, Clip::FURTHEST_SLIDE].map(|slide| pose.clone().shifted(slide))),
    )
}

/// Everywhere that the hand goes in an animator's clip.
fn sweep(clip: &Clip) -> Envelope {
    const MOST_SAMPLES: usize = 3000;
    let count = ((25.0 * clip.duration()) as usize).clamp(8, MOST_SAMPLES);
    Envelope::new(clip.rig(), (0..=count).map(|sample| clip.sample(clip.duration() * sample as f64 / count as f64)))
}

impl RenderContext {
    pub fn with_gpu(gpu: Option<Gpu>) -> Self {
        Self { gpu, ready: None }
    }

    pub(in crate::export) fn frame_renderer<'a>(
        &'a mut self,
        job: &'a Job<'a>,
        is_still: bool,
    ) -> Result<FrameRenderer<'a>> {
        let Some(choreography) = job.clip.scenery() else {
            return Ok(FrameRenderer::Hand(job, self.offscreen(job, is_still)?, job.lens()));
        };
        let gpu = self.gpu.take().map_or_else(Gpu::headless, Ok)?;
        Ok(FrameRenderer::Scene(Scenery::new(self.gpu.insert(gpu), job, choreography)?.into()))
    }

    /// A still is drawn once, so it can always afford the fine mesh.
    pub(in crate::export) fn offscreen(&mut self, job: &Job, is_still: bool) -> Result<&mut Offscreen> {
        let (appearance, rig) = (job.options.appearance, &job.clip.speller.alphabet().rig);
        let detail = |is_software: bool| appearance.quality.detail(is_still || !is_software);
        let grow = |detail: Detail| Model::new(rig, appearance.look, detail, appearance.tone);
        let mut grown = None;
        let gpu = match self.gpu.take() {
            Some(gpu) => gpu,
            None => std::thread::scope(|scope| {
                // The skin grows while the adapter starts, on the guess that matters: a slow adapter.
                let growing = scope.spawn(|| grow(detail(true)));
                let gpu = Gpu::headless();
                grown = growing.join().ok();
                gpu
            })?,
        };
        let gpu = self.gpu.insert(gpu);
        let suits = |model: &Model| Arc::ptr_eq(&model.rig, rig) && model.detail == detail(gpu.is_software());
        let ready = self.ready.take().filter(|(model, _)| suits(model)).unwrap_or_else(|| {
            let model = grown.filter(suits).unwrap_or_else(|| grow(detail(gpu.is_software())));
            (model.clone(), Offscreen::new(gpu, model))
        });
        Ok(&mut self.ready.insert(ready).1)
    }

    /// The clip at one time, with a moving sign's path as an arrow.
    pub(in crate::export) fn still(&mut self, job: &Job) -> Result<Pixmap> {
        let clip = job.clip;
        let time = job
            .options
            .at
            .unwrap_or_else(|| clip.steps.first().map_or(0.0, |first| first.hold[0].midpoint(first.hold[1])));
        // The last frame may lie up to a frame past the end.
        if !(0.0..=clip.duration() + 1.0 / job.options.fps).contains(&time) {
            return Err(Error::new(format!(
                "--at must be from 0 to {:.2}, the clip's length, not {time}",
                clip.duration()
            )));
        }
        let mut picture = self.frame_renderer(job, true)?.draw(time, false)?;
        let index = clip.step_at(time);
        if time >= clip.entry_span(index)[1] && clip.choreography.is_none() {
            arrow::draw(&mut picture, &arrow::path(clip, index, &job.lens()));
        }
        Captioner::new(job).draw(&mut picture, time);
        Ok(picture)
    }
}

impl Job<'_> {
    pub(in crate::export) fn lens(&self) -> Lens {
        let size = [self.options.size.width, self.options.size.height];
        let (clip, is_captioned) = (self.clip, self.options.caption && !self.clip.steps.is_empty());
        let envelope =
            if clip.choreography.is_some() { sweep(clip) } else { envelope(&clip.speller, clip.style.numbers) };
        self.lens_on(&envelope, size, if is_captioned { caption::share_of_height(size) } else { 0.0 })
    }

    pub(in crate::export) fn lens_on(&self, envelope: &Envelope, size: [u32; 2], reserved: f32) -> Lens {
        let (options, hand) = (self.options, self.clip.style.hand);
        envelope.lens(
            &options.camera.unwrap_or(options.view.camera(hand)),
            hand,
            options.view == View::Mirror,
            size,
            reserved,
        )
    }

    pub(in crate::export) fn shot(&self, pose: HandPose, lens: Lens) -> Shot {
        Shot::new(pose, lens, self.options.appearance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;
    use crate::rig::{Hand, Part};
    use crate::spell::{Style, tests::every_pair};

    #[test]
    fn the_hand_never_leaves_the_frame() {
        let speller = Speller::new(Alphabet::asl());
        let (rig, envelope) = (speller.rig(), envelope(&speller, Numbers::Digits));
        let lenses = [View::Front, View::Signer, View::Side]
            .map(|view| envelope.lens(&view.camera(Hand::Right), Hand::Right, false, [512; 2], 0.0));
        let runs = speller.spell("wwwww yyyy 1000000 llllzzzzz yyyj", &Style::default()).unwrap();
        for clip in [every_pair(&speller, &Style::default()), runs] {
            for frame in 0..(clip.duration() * 40.0) as u32 {
                let frames = clip.sample(f64::from(frame) / 40.0).frames(rig);
                for (_, capsule) in
                    rig.solids.iter().zip(rig.capsules(&frames)).filter(|(solid, _)| solid.part != Part::Arm)
                {
                    for lens in &lenses {
                        let (centre, radius) = (lens.pixel(capsule.ends[1]), capsule.radii[1] / lens.pixel_size());
                        let sign = &clip.sign(clip.step_at(f64::from(frame) / 40.0)).label;
                        assert!(
                            centre.min_element() > radius && centre.max_element() < 512.0 - radius,
                            "{centre} going to {sign}"
                        );
                    }
                }
            }
        }
    }
}
