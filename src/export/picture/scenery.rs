//! Pictures of a clip that moves a scene, where others move the hand.

use glam::{Affine3A, Vec3};
use tiny_skia::Pixmap;

use crate::animation::Sampler;
use crate::diagnostic::Result;
use crate::export::Job;
use crate::render::{
    DepthCues, Eye, Floor, Gpu, Pending, Presentation, Quality, Readback, SceneRenderer, Shadow, View,
};
use crate::scene::{Arrangement, Bounds, Scene};

/// Moments at which the scene is measured, so that the frame holds all of them.
const MOMENTS: u32 = 40;
/// Radians across the picture's shorter side.
const FIELD_OF_VIEW: f32 = 0.5;
/// Degrees that a named view is turned and raised by. Square on, a floor is a line.
const ASIDE: [f32; 2] = [24.0, 18.0];
const MARGIN: f32 = 1.06;

pub struct Scenery<'a> {
    job: &'a Job<'a>,
    sampler: &'a Sampler,
    scene: Scene,
    arrangement: Arrangement,
    /// Round everywhere that it goes.
    bounds: Bounds,
    eye: Eye,
    renderer: SceneRenderer,
    readback: Readback,
}

impl<'a> Scenery<'a> {
    pub fn new(gpu: &Gpu, job: &'a Job<'a>, sampler: &'a Sampler) -> Result<Self> {
        let figure = sampler.figure();
        let mut scene = figure.scene().map(|scene| Scene::clone(scene)).unwrap_or_default();
        let mut arrangement = Arrangement::new(&scene, &Affine3A::IDENTITY);
        let mut corners: Vec<Vec3> = Vec::new();
        for moment in 0..=MOMENTS {
            figure.pose_scene(&sampler.pose(job.clip.duration() * f64::from(moment) / f64::from(MOMENTS)), &mut scene);
            arrangement.update(&scene, &Affine3A::IDENTITY, true);
            corners.extend(arrangement.bounds().iter().flat_map(Bounds::corners));
        }
        corners.extend(corners.is_empty().then(|| Bounds::of([-Vec3::ONE, Vec3::ONE]).corners()).into_iter().flatten());
        let (bounds, renderer) = (Bounds::of(corners.iter().copied()), SceneRenderer::new(gpu, &scene)?);
        let eye = framing(job, &corners, bounds);
        Ok(Self { job, sampler, scene, arrangement, bounds, eye, renderer, readback: Readback::new(gpu) })
    }

    pub fn begin(&mut self, seconds: f64) -> Result<Pending> {
        let (figure, options) = (self.sampler.figure(), self.job.options);
        figure.pose_scene(&self.sampler.pose(seconds), &mut self.scene);
        self.arrangement.update(&self.scene, &self.eye.matrix, true);
        let floor = options.floor.then(|| {
            let shadow = Shadow::of_scene(figure, &self.scene, &self.arrangement);
            let floor = Floor::under(figure, self.bounds.center(), true, Some(shadow.into()));
            Floor { radius: floor.radius.max(1.2 * self.bounds.size().length()), ..floor }
        });
        let (background, size) = (options.appearance.background, self.eye.size);
        let presentation = Presentation { background, cues: DepthCues { floor, haze: None }, lit: Vec::new() };
        let anti_aliased = options.appearance.quality != Quality::Low;
        let scale = self.readback.enlargement(size, if anti_aliased { 2 } else { 1 })?;
        let eye = Eye { size: size.map(|side| side * scale), ..self.eye };
        Ok(self.readback.begin(size, background, ([0, 0], size, scale), |encoder, target| {
            let scene = (&self.scene, &self.arrangement);
            self.renderer.draw(encoder, scene, (&eye, Some(&presentation)), target, anti_aliased && scale == 1);
        }))
    }

    pub fn finish(&mut self, pending: Pending) -> Result<Pixmap> {
        self.readback.finish(pending)
    }
}

/// As near as the camera can come with all of the `corners` in the frame, and clear of any caption.
fn framing(job: &Job, corners: &[Vec3], bounds: Bounds) -> Eye {
    let (options, size) = (job.options, [job.options.size.width, job.options.size.height]);
    let camera = options.camera.unwrap_or_else(|| {
        let mut camera = options.view.camera(job.clip.style.hand, false);
        camera.yaw += if options.view == View::Side { 0.0 } else { ASIDE[0] };
        camera.pitch = ASIDE[1];
        camera
    });
    let mirror = Vec3::new(if options.view == View::Mirror { -1.0 } else { 1.0 }, 1.0, 1.0);
    let facing = Affine3A::from_rotation_translation(camera.rotation(), bounds.center()) * Affine3A::from_scale(mirror);
    let mut eye = Eye { matrix: facing, field_of_view: FIELD_OF_VIEW, near: 0.0, size };
    let [top, bottom] = job.layout().reserved.map(|rows| rows / size[1] as f32);
    let (half, inward) = (eye.half_frame(), facing.inverse());
    let room = half * glam::Vec2::new(1.0, 1.0 - top - bottom) / MARGIN;
    let needs = corners
        .iter()
        .map(|&corner| inward.transform_point3(corner))
        .map(|seen| seen.z + (seen.truncate().abs() / room).max_element());
    let distance = needs.fold(1e-3, f32::max);
    let aside = -(2.0 * camera.pan + glam::Vec2::Y * (bottom - top)) * half.y * distance;
    eye.matrix = facing * Affine3A::from_translation(aside.extend(distance));
    Eye { field_of_view: 2.0 * ((FIELD_OF_VIEW / 2.0).tan() / camera.zoom).atan(), near: 0.01 * distance, ..eye }
}
