//! A perspective camera anywhere in a scene.

use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Affine3A, Mat4, Vec2, Vec3};

use crate::render::Lens;
use crate::render::lens::{Extent, Shown};
use crate::scene::Ray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Local to world, without scale. It looks along −z with y up.
    pub matrix: Affine3A,
    /// Across the picture's shorter side, in radians.
    pub field_of_view: f32,
    /// Metres to the nearest thing that is drawn.
    pub near: f32,
    /// Pixels, neither of them zero.
    pub size: [u32; 2],
}

impl Eye {
    /// Half the picture's width and height, one metre ahead.
    pub fn half_frame(&self) -> Vec2 {
        let size = Vec2::from(self.size.map(|side| side as f32));
        size / size.min_element() * (0.5 * self.field_of_view).tan()
    }

    /// Depth runs from 1 at `near` to 0 at infinity, which spends a float's precision evenly.
    pub fn world_to_clip(&self) -> Mat4 {
        let half = self.half_frame();
        perspective_infinite_reverse(2.0 * half.y.atan(), half.x / half.y, self.near)
            * Mat4::from(self.matrix.inverse())
    }

    /// The same view of a hand that lies within `radius` of `centre`.
    pub fn lens(&self, centre: Vec3, radius: f32) -> Lens {
        let (to_view, half) = (self.matrix.inverse(), self.half_frame());
        let distance = (-to_view.transform_point3(centre).z).max(0.1 * radius);
        let depths = [(distance - radius).max(0.1 * radius), distance + radius];
        let extent = Extent { low: -half, high: half };
        Lens { to_view, extent, distance, depths, size: self.size, enlarged: 1, shown: Shown::Whole }
    }

    /// Where a point falls in the picture, from (0, 0) at its top left to (1, 1), unless it is behind the eye.
    pub fn place(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.matrix.inverse().transform_point3(point);
        let place = 0.5 + Vec2::new(0.5, -0.5) * seen.truncate() / (-seen.z * self.half_frame());
        (seen.z < -self.near && place.is_finite()).then_some(place)
    }

    /// The ray through a place in the picture, from (0, 0) at its top left to (1, 1).
    pub fn ray(&self, place: Vec2) -> Ray {
        let ahead = (Vec2::new(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y) * self.half_frame()).extend(-1.0);
        Ray { origin: self.matrix.translation.into(), direction: self.matrix.transform_vector3(ahead.normalize()) }
    }
}
