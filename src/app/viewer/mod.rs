//! Shows any scene, and plays its own animation.

mod controls;
mod pointer;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{Align2, Rect, Ui};
use glam::Affine3A;

use super::orbit::Orbit;
use super::screen::{Drawn, region};
use super::stage::pixels_of;
use crate::diagnostic::Error;
use crate::import;
use crate::render::{Eye, Gpu, SceneRenderer, Target};
use crate::scene::{Arrangement, Kind, Playback, Scene};

/// After a longer gap between frames, as when the window was hidden, the animation goes on where it was.
const LONGEST_STEP: f64 = 1.0;
const EXTENSIONS: [&str; 10] = ["x3d", "x3dz", "x3dv", "x3dvz", "wrl", "wrz", "vrml", "gltf", "glb", "gz"];

pub struct Viewer {
    title: String,
    scene: Scene,
    arrangement: Arrangement,
    playback: Playback,
    is_paused: bool,
    /// The window's time when the animation last moved, while it runs.
    last_step: Option<f64>,
    orbit: Orbit,
    /// What the camera can be tethered to: Viewpoints first, then the named transforms.
    tethers: Vec<usize>,
    /// What the user has typed to find one of them.
    search: String,
    /// Why there is nothing to see.
    failure: Option<Error>,
    /// The picture of the frame that was last laid out.
    eye: Eye,
    corner: [u32; 2],
    is_moving: bool,
    renderer: Option<SceneRenderer>,
    /// The user has asked to go back to spelling.
    pub is_closed: bool,
}

impl Viewer {
    pub fn new(scene: Scene, file: &Path) -> Self {
        let arrangement = Arrangement::new(&scene, &Affine3A::IDENTITY);
        let (nodes, bounds) = (|| scene.nodes.iter().enumerate(), arrangement.bounds());
        let viewpoints = || nodes().filter(|(_, node)| matches!(node.kind, Kind::Viewpoint(_)));
        let named =
            nodes().filter(|(_, node)| node.transform().is_some() && (node.name.is_some() || node.body_name.is_some()));
        let mut orbit = Orbit::fitting(bounds);
        if let Some((first, _)) = viewpoints().find(|(_, node)| !node.borrowed) {
            orbit = orbit.tethered(&scene, first, bounds);
        }
        Self {
            title: file.file_name().unwrap_or_default().to_string_lossy().into(),
            playback: Playback::new(&scene),
            is_paused: false,
            last_step: None,
            tethers: viewpoints().chain(named).map(|(node, _)| node).collect(),
            search: String::new(),
            failure: None,
            eye: orbit.eye(&scene, [1, 1]),
            corner: [0, 0],
            is_moving: false,
            renderer: None,
            is_closed: false,
            orbit,
            arrangement,
            scene,
        }
    }

    /// Whether a file's name is a scene's.
    pub fn takes(file: &Path) -> bool {
        file.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
    }

    /// A file that cannot be read gives a viewer that says why.
    pub fn open(file: &Path) -> Self {
        match import::open(file) {
            Ok(scene) => Self::new(scene, file),
            Err(error) => Self { failure: Some(error), ..Self::new(Scene::default(), file) },
        }
    }

    /// Takes all of `ui`. It asks for another frame only while the scene moves.
    pub fn show(&mut self, ui: &mut Ui) {
        self.controls(ui);
        let rect = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let (corner, size) = pixels_of(ui, rect);
        let is_dragged = self.follow_pointer(ui, rect);

        let (now, is_playing) = (ui.input(|input| input.time), self.is_playing());
        if is_playing {
            let seconds = self.last_step.map_or(0.0, |last| (now - last).min(LONGEST_STEP));
            self.playback.advance(&mut self.scene, seconds);
            ui.ctx().request_repaint();
        }
        self.last_step = self.is_playing().then_some(now);
        let eye = self.orbit.eye(&self.scene, size);
        if is_playing || eye != self.eye {
            self.arrangement.update(&self.scene, &eye.matrix, is_playing);
        }
        (self.eye, self.corner, self.is_moving) = (eye, corner, is_playing || is_dragged);

        let is_empty = self.scene.meshes.is_empty().then(|| "This scene holds nothing that can be drawn".to_owned());
        if let Some(message) = self.failure.as_ref().map(Error::to_string).or(is_empty) {
            let notice = egui::Area::new(egui::Id::unique("scene notice")).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
            notice.accessible_name("Notice").default_width(0.8 * rect.width()).show(ui.ctx(), |ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| ui.label(message));
            });
        }
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && self.playback.is_running()
    }
}

impl Drawn for Viewer {
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> Option<Rect> {
        self.renderer.take_if(|renderer| !renderer.is_on(gpu));
        if self.renderer.is_none() && self.failure.is_none() {
            self.renderer = SceneRenderer::new(gpu, &self.scene).map_err(|error| self.failure = Some(error)).ok();
        }
        let (drawn, renderer) = (region(texture, self.corner, self.eye.size)?, self.renderer.as_mut()?);
        let (target, anti_aliased) = (Target { texture, corner: self.corner }, !(gpu.is_software() && self.is_moving));
        renderer.draw(encoder, (&self.scene, &self.arrangement), (&self.eye, None), &target, anti_aliased);
        Some(drawn)
    }
}
