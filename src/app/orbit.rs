//! The camera of the viewer and the editor. It circles a point, in the world or in the space of a node that it is tethered to.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::render::Eye;
use crate::scene::{Bounds, Kind, Scene};

/// Metres. Beyond these a float no longer holds a picture together.
const DISTANCES: [f32; 2] = [1e-6, 1e12];
/// The nearest thing drawn, as a share of the distance to the point that is circled.
const NEAR: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub tether: Option<usize>,
    /// In the tether's space, which has no scale.
    pivot: Vec3,
    rotation: Quat,
    distance: f32,
    field_of_view: f32,
}

/// Where a node is and how it is turned: a Viewpoint's own place, or a Transform's pivot.
fn frame_of(scene: &Scene, node: Option<usize>) -> (Quat, Vec3) {
    let Some(node) = node else { return (Quat::IDENTITY, Vec3::ZERO) };
    let world = scene.world_matrix(node);
    let (turn, place) = match &scene.nodes[node].kind {
        Kind::Viewpoint(viewpoint) => (viewpoint.orientation, viewpoint.position),
        _ => (Quat::IDENTITY, scene.nodes[node].transform().map_or(Vec3::ZERO, |transform| transform.center)),
    };
    let rotation = (world.to_scale_rotation_translation().1 * turn).normalize();
    let place = Some(world.transform_point3(place)).filter(|place| place.is_finite());
    (if rotation.is_finite() { rotation } else { Quat::IDENTITY }, place.unwrap_or_default())
}

impl Orbit {
    /// From the front, with all of `bounds` in the picture.
    pub fn fitting(bounds: Option<Bounds>) -> Self {
        let (pivot, radius) =
            bounds.map_or((Vec3::ZERO, 1.0), |bounds| (bounds.center(), 0.5 * bounds.size().length()));
        let distance = (radius / (0.5 * FRAC_PI_4).sin()).clamp(DISTANCES[0], DISTANCES[1]);
        Self { tether: None, pivot, rotation: Quat::IDENTITY, distance, field_of_view: FRAC_PI_4 }
    }

    pub fn through(self, field_of_view: f32) -> Self {
        Self { field_of_view, ..self }
    }

    /// Circles `pivot`, from where a ball of `radius` round it fills the picture.
    pub fn centre_on(&mut self, pivot: Vec3, radius: f32) {
        self.pivot = pivot;
        self.distance = (radius / (0.5 * self.field_of_view).sin()).clamp(DISTANCES[0], DISTANCES[1]);
    }

    /// Looks from `yaw` degrees to the front viewer's right, and `pitch` above level.
    pub fn face(&mut self, yaw: f32, pitch: f32) {
        self.rotation = Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(-pitch.to_radians());
    }

    /// Tethered to `node`. It looks out from a Viewpoint, and at any other node from the side that it is on now.
    pub fn tethered(&self, scene: &Scene, node: usize, bounds: Option<Bounds>) -> Self {
        let ((turn, place), tether) = (frame_of(scene, Some(node)), Some(node));
        let Kind::Viewpoint(viewpoint) = scene.nodes[node].kind else {
            let rotation = turn.inverse() * frame_of(scene, self.tether).0 * self.rotation;
            return Self { tether, pivot: Vec3::ZERO, rotation, ..*self };
        };
        // It circles the point ahead that is level with the scene's middle, or one well inside the scene.
        let whole = Self::fitting(bounds);
        let distance = (whole.pivot - place).dot(turn * Vec3::NEG_Z).max(0.05 * whole.distance).min(DISTANCES[1]);
        let field_of_view = viewpoint.field_of_view;
        Self { tether, pivot: Vec3::NEG_Z * distance, rotation: Quat::IDENTITY, distance, field_of_view }
    }

    /// Let go, where it is now.
    pub fn freed(&self, scene: &Scene) -> Self {
        let (turn, place) = frame_of(scene, self.tether);
        Self { tether: None, pivot: place + turn * self.pivot, rotation: turn * self.rotation, ..*self }
    }

    /// `drag` is in heights of the picture, with y up. The scene turns as if it were held.
    pub fn turn(&mut self, scene: &Scene, drag: Vec2) {
        let up = frame_of(scene, self.tether).0.inverse() * Vec3::Y;
        let turned = Quat::from_axis_angle(up, -PI * drag.x) * self.rotation * Quat::from_rotation_x(PI * drag.y);
        self.rotation = turned.normalize();
    }

    pub fn pan(&mut self, drag: Vec2) {
        self.pivot -= self.rotation * drag.extend(0.0) * 2.0 * self.distance * (0.5 * self.field_of_view).tan();
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(DISTANCES[0], DISTANCES[1]);
    }

    pub fn eye(&self, scene: &Scene, size: [u32; 2]) -> Eye {
        let Self { pivot, rotation, distance, field_of_view, .. } = self.freed(scene);
        let matrix = Affine3A::from_rotation_translation(rotation, pivot + rotation * Vec3::Z * distance);
        Eye { matrix, field_of_view, near: NEAR * distance, size }
    }
}
