//! Sets up the pictures of a job: the adapter, the model and the lens.

use std::sync::Arc;
use std::thread::JoinHandle;

use tiny_skia::Pixmap;

use super::captioner::Captioner;
#[cfg(feature = "app")]
use super::scenery::Scenery;
use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::export::{Arm, Job};
use crate::motion::SignerPose;
use crate::render::{
    Appearance, Begun, Camera, Envelope, Framing, Gpu, Lens, Look, Model, Offscreen, Quality, Scope, Shot, View, arrow,
};
use crate::rig::Hand;
use crate::skin::Detail;

/// Keeps what is slow to make from one job to the next.
#[derive(Default)]
pub struct RenderContext {
    pub(super) gpu: Option<Gpu>,
    starting: Starting,
    ready: Option<(Model, Offscreen)>,
}

/// An adapter that was started early, on a thread of its own.
#[derive(Default)]
struct Starting(Option<JoinHandle<Result<Gpu>>>);

impl Starting {
    fn join(&mut self) -> Option<Result<Gpu>> {
        self.0.take()?.join().ok()
    }
}

impl Drop for Starting {
    /// A driver may crash if the program ends while it loads.
    fn drop(&mut self) {
        self.join();
    }
}

/// What a job's frames go into.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Still,
    Film,
    Gif,
}

/// What all the frames of one clip share.
#[derive(Clone, Copy)]
pub struct Filming {
    pub lens: Lens,
    pub is_gif: bool,
}

/// Draws the moments of one job.
pub enum FrameRenderer<'a> {
    Hand(&'a Job<'a>, &'a mut Offscreen, Filming),
    #[cfg(feature = "app")]
    Scene(Box<Scenery<'a>>),
}

impl FrameRenderer<'_> {
    /// Unless it draws a scene.
    pub fn lens(&self) -> Option<Lens> {
        match self {
            Self::Hand(.., filming) => Some(filming.lens),
            #[cfg(feature = "app")]
            Self::Scene(_) => None,
        }
    }

    /// Sets the adapter drawing, and returns at once.
    pub fn begin(&mut self, seconds: f64, in_motion: bool) -> Result<Begun> {
        match self {
            Self::Hand(job, offscreen, filming) => offscreen.begin(&job.frame(seconds, in_motion, *filming)),
            #[cfg(feature = "app")]
            Self::Scene(scenery) => scenery.begin(seconds).map(|pending| Begun::Drawing(pending, None)),
        }
    }

    pub fn finish(&mut self, begun: Begun) -> Result<Pixmap> {
        match (self, begun) {
            (Self::Hand(_, offscreen, _), begun) => offscreen.finish(begun),
            #[cfg(feature = "app")]
            (Self::Scene(scenery), Begun::Drawing(pending, _)) => scenery.finish(pending),
            #[cfg(feature = "app")]
            (Self::Scene(_), Begun::Known(picture)) => Ok(picture),
        }
    }

    pub fn draw(&mut self, seconds: f64, in_motion: bool) -> Result<Pixmap> {
        self.begin(seconds, in_motion).and_then(|begun| self.finish(begun))
    }
}

/// Everywhere that the hand goes in an animator's clip.
fn sweep(clip: &Clip) -> Envelope {
    const MOST_SAMPLES: usize = 3000;
    let count = ((25.0 * clip.duration()) as usize).clamp(8, MOST_SAMPLES);
    Envelope::new(clip.rig(), (0..=count).map(|sample| clip.sample(clip.duration() * sample as f64 / count as f64)))
}

impl RenderContext {
    /// Starts the adapter now, so that it is ready when the first clip is.
    #[cfg(feature = "app")]
    pub fn starting() -> Self {
        Self { starting: Starting(Some(std::thread::spawn(Gpu::headless))), ..Self::default() }
    }

    fn take_gpu(&mut self) -> Result<Gpu> {
        self.gpu.take().map(Ok).or_else(|| self.starting.join()).unwrap_or_else(Gpu::headless)
    }

    pub fn frame_renderer<'a>(&'a mut self, job: &'a Job<'a>, medium: Medium) -> Result<FrameRenderer<'a>> {
        #[cfg(feature = "app")]
        if let Some(sampler) = job.clip.scenery() {
            let gpu = self.take_gpu()?;
            return Ok(FrameRenderer::Scene(Scenery::new(self.gpu.insert(gpu), job, sampler)?.into()));
        }
        let filming = Filming { lens: job.lens(), is_gif: medium == Medium::Gif };
        Ok(FrameRenderer::Hand(job, self.offscreen(job, medium == Medium::Still)?, filming))
    }

    /// A still is drawn once, so it can always afford the fine mesh.
    pub fn offscreen(&mut self, job: &Job, is_still: bool) -> Result<&mut Offscreen> {
        let (appearance, rig) = (job.options.appearance, &job.clip.speller.alphabet().rig);
        let detail = |is_software: bool| appearance.quality.detail(is_still || !is_software);
        let grow = |detail: Detail| Model::new(rig, appearance.look, detail, appearance.tone);
        let (gpu, grown) = std::thread::scope(|scope| {
            // The skin grows while the adapter starts, on the guess that matters: a slow adapter.
            let growing = self.gpu.is_none().then(|| scope.spawn(|| grow(detail(true))));
            self.take_gpu().map(|gpu| (gpu, growing.and_then(|growing| growing.join().ok())))
        })?;
        let gpu = self.gpu.insert(gpu);
        let suits = |model: &Model| {
            Arc::ptr_eq(&model.rig, rig)
                && (model.detail, model.look, model.tone)
                    == (detail(gpu.is_software()), appearance.look, appearance.tone)
        };
        let ready = self.ready.take().filter(|(model, _)| suits(model)).unwrap_or_else(|| {
            let model = grown.filter(suits).unwrap_or_else(|| grow(detail(gpu.is_software())));
            (model.clone(), Offscreen::new(gpu, model))
        });
        Ok(&mut self.ready.insert(ready).1)
    }

    /// The clip at one time, with a moving sign's path as an arrow.
    pub fn still(&mut self, job: &Job) -> Result<Pixmap> {
        let clip = job.clip;
        let time = job
            .options
            .at
            .unwrap_or_else(|| clip.track.steps.first().map_or(0.0, |first| first.hold[0].midpoint(first.hold[1])));
        // The last frame may lie up to a frame past the end.
        if !(0.0..=clip.duration() + 1.0 / job.options.fps).contains(&time) {
            return Err(Error::new(format!(
                "--at must be from 0 to {:.2}, the clip's length, not {time}",
                clip.duration()
            )));
        }
        let mut picture = self.frame_renderer(job, Medium::Still)?.draw(time, false)?;
        let index = clip.track.step_at(time);
        if let Some(spelling) = clip.spelling().filter(|_| time >= clip.track.entry_span(index)[1]) {
            arrow::draw(&mut picture, arrow::path(spelling, index, &job.lens()));
        }
        Captioner::new(job).draw(&mut picture, time);
        Ok(picture)
    }
}

impl Job<'_> {
    pub fn lens(&self) -> Lens {
        let (clip, options) = (self.clip, self.options);
        let envelope = if clip.spelling().is_none() {
            sweep(clip)
        } else {
            Envelope::of_speller(
                &clip.speller,
                Scope { has_base: clip.hands().base.is_some(), ..Scope::from(&clip.style) },
            )
        };
        let mut framing = Framing::new(options.appearance.look, options.view, options.close);
        // Inside margins, the end of a lone forearm could come into the picture.
        let usual = options.margins[1] > 0.0 && !envelope.has_figure(framing);
        framing.fades = options.arm.map_or(usual, |arm| arm == Arm::Fade);
        let [top, bottom] = self.layout().reserved;
        let rows = options.size.height - top as u32;
        let (camera, sides) = self.standpoint();
        envelope
            .lens_for(framing, &camera, sides, [options.size.width, rows], bottom / rows as f32)
            .with_headroom(top as u32)
    }

    /// A close one, for a picture of one sign.
    #[cfg(feature = "classroom")]
    pub fn lens_on(&self, envelope: &Envelope, size: [u32; 2]) -> Lens {
        let (camera, (hand, is_mirrored)) = self.standpoint();
        envelope.lens(&camera, hand, is_mirrored, size, 0.0)
    }

    /// The camera, the hand that signs, and whether it is seen in a mirror.
    fn standpoint(&self) -> (Camera, (Hand, bool)) {
        let (options, hand) = (self.options, self.clip.style.hand);
        let camera = options.camera.unwrap_or(options.view.camera(hand, self.clip.track.table.has_two_hands));
        (camera, (hand, options.view == View::Mirror))
    }

    pub fn shot(&self, pose: SignerPose, lens: Lens) -> Shot {
        Shot::new(pose, lens, self.options.appearance)
    }

    /// The shot of the clip at `seconds`.
    pub fn frame(&self, seconds: f64, in_motion: bool, Filming { lens, is_gif }: Filming) -> Shot {
        let may_recur = self.clip.spelling().is_some_and(|spelling| spelling.may_recur(seconds));
        let Appearance { quality, look, .. } = self.options.appearance;
        let is_paletted = is_gif && (quality, look) == (Quality::Auto, Look::Skin);
        Shot { in_motion, is_paletted, may_recur, ..self.shot(self.clip.sample(seconds), lens) }
    }
}
