//! Draws shots of the hand into memory. Only the part of the frame that the hand covers is drawn.

use tiny_skia::Pixmap;

use super::recent::Recent;
use super::{Gpu, Model, Pending, Readback, Renderer, Shot};
use crate::diagnostic::Result;

/// The drawn part's sides are multiples of this, so that its textures can be used again.
const GRAIN: u32 = 32;

pub struct Offscreen {
    renderer: Renderer,
    readback: Readback,
    recent: Recent,
}

/// A shot that has been asked for.
pub enum Begun {
    Known(Pixmap),
    /// With the shot, if its picture is to be kept.
    Drawing(Pending, Option<Box<Shot>>),
}

impl Offscreen {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        Self { renderer: Renderer::new(gpu, model), readback: Readback::new(gpu), recent: Recent::default() }
    }

    /// As [`Renderer::follow`].
    #[cfg(feature = "controller")]
    pub fn follow(&mut self, rig: &std::sync::Arc<crate::rig::Rig>, appearance: super::Appearance, can_afford: bool) {
        if self.renderer.follow(rig, appearance, can_afford) {
            self.recent = Recent::default();
        }
    }

    /// The picture, with premultiplied alpha.
    #[cfg(feature = "app")]
    pub fn draw(&mut self, shot: &Shot) -> Result<Pixmap> {
        let pending = self.begin(shot)?;
        self.finish(pending)
    }

    /// Like [`Self::draw`], for a browser, whose adapter works only while the thread is let go. `pause` lets it go.
    #[cfg(any(all(test, feature = "app"), feature = "web"))]
    pub async fn draw_between(&mut self, shot: &Shot, pause: impl AsyncFn() -> Result<()>) -> Result<Pixmap> {
        let pending = self.begin(shot)?;
        while self.readback.gpu.device.poll(wgpu::PollType::Poll).is_ok_and(|status| !status.is_queue_empty()) {
            self.readback.gpu.health()?;
            pause().await?;
        }
        self.finish(pending)
    }

    /// Sets the adapter drawing, and returns at once.
    pub fn begin(&mut self, shot: &Shot) -> Result<Begun> {
        if let Some(picture) = self.recent.get(&Shot { may_recur: true, ..shot.clone() }) {
            return Ok(Begun::Known(picture));
        }
        let frame = shot.lens.size;
        let model = self.renderer.model();
        let [low, high] = if model.mesh.is_own { [[0; 2], frame] } else { shot.lens.bounds(&model.rig, &shot.pose) };
        let part = [0, 1].map(|axis| (high[axis] - low[axis]).max(1).next_multiple_of(GRAIN).min(frame[axis]));
        let corner = [0, 1].map(|axis| low[axis].min(frame[axis] - part[axis]));
        let may_spare = shot.is_paletted && !model.mesh.is_own && self.readback.gpu.is_software();
        let smooths = may_spare && shot.in_motion;
        let (anti_aliased, wanted) = (shot.anti_aliased && !smooths, if shot.in_motion || may_spare { 2 } else { 3 });
        let scale = self.readback.enlargement(frame, if anti_aliased { wanted } else { 1 })?;
        let drawn = Shot {
            lens: shot.lens.cropped(corner, part, scale),
            anti_aliased: anti_aliased && scale == 1,
            ..shot.clone()
        };
        let mut pending = self.readback.begin(frame, shot.background, (corner, part, scale), |encoder, target| {
            self.renderer.draw(encoder, &drawn, target)
        });
        pending.smooths = smooths;
        Ok(Begun::Drawing(pending, shot.may_recur.then(|| shot.clone().into())))
    }

    pub fn finish(&mut self, begun: Begun) -> Result<Pixmap> {
        match begun {
            Begun::Known(picture) => Ok(picture),
            Begun::Drawing(pending, kept) => {
                let picture = self.readback.finish(pending)?;
                kept.into_iter().for_each(|shot| self.recent.keep(*shot, &picture));
                Ok(picture)
            }
        }
    }
}
