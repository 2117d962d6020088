//! One view of the signer, and where things fall in its picture.

use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::upper_arm::UpperArm;
use crate::motion::SignerPose;
use crate::rig::{HandRole, Rig};

/// Hand lengths from the wrist between which an arm fades out.
pub const CUFF: [f32; 2] = [0.1, 0.6];
/// Metres above its waist over which a figure fades in.
pub const WAIST: f32 = 0.12;

/// How much of the signer is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Whole,
    /// The hands that sign, with arms that fade out.
    Hands,
    /// A figure from this height up.
    From(f32),
}

/// The part of the view that a frame shows, as slopes from the line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: Vec2,
    pub high: Vec2,
}

/// Carries a right-handed signer's world onto the pixels of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// It mirrors for the left hand, and again for the mirror view.
    pub to_view: Affine3A,
    pub extent: Extent,
    /// Metres from the eye to the middle of the envelope.
    pub distance: f32,
    /// Metres from the eye to the nearest and the furthest that is drawn.
    pub depths: [f32; 2],
    pub size: [u32; 2],
    /// How many of its pixels will be averaged into one, each way.
    pub enlarged: u32,
    pub shown: Shown,
}

impl Lens {
    /// The same view of the space that one hand is posed in.
    pub fn on(&self, role: HandRole) -> Self {
        Self { to_view: self.to_view * Affine3A::from_scale(role.point(Vec3::ONE)), ..*self }
    }

    pub fn is_mirrored(&self) -> bool {
        self.to_view.matrix3.determinant() < 0.0
    }

    /// From view space to wgpu's clip space.
    pub fn projection(&self) -> Mat4 {
        let [near, far] = self.depths;
        let Extent { low, high } = self.extent;
        let (scale, shift) = (2.0 / (high - low), (high + low) / (high - low));
        let depth = far / (near - far);
        Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * scale.y,
            Vec4::new(shift.x, shift.y, depth, -1.0),
            Vec4::Z * near * depth,
        )
    }

    /// Where a point falls, in pixels from the top left.
    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let seen = self.to_view.transform_point3(point);
        let share = (seen.xy() / -seen.z - self.extent.low) / (self.extent.high - self.extent.low);
        Vec2::new(share.x * self.size[0] as f32, (1.0 - share.y) * self.size[1] as f32)
    }

    /// The size of a finished pixel at the hand, in metres.
    pub fn pixel_size(&self) -> f32 {
        (self.extent.high.y - self.extent.low.y) * self.distance * self.enlarged as f32 / self.size[1] as f32
    }

    /// The same view with more round it, mostly above and to the sides.
    #[cfg(feature = "controller")]
    pub fn widened(&self, factor: f32) -> Self {
        let more = (self.extent.high - self.extent.low) * (factor - 1.0);
        let below = Vec2::new(0.5, 0.25);
        Self {
            extent: Extent { low: self.extent.low - more * below, high: self.extent.high + more * (1.0 - below) },
            ..*self
        }
    }

    /// The same view, in a frame that goes on for so many `rows` of pixels above it.
    pub fn with_headroom(mut self, rows: u32) -> Self {
        self.extent.high.y += (self.extent.high.y - self.extent.low.y) * rows as f32 / self.size[1] as f32;
        self.size[1] += rows;
        self
    }

    /// The box of pixels outside which there is no hand, within the frame.
    pub fn bounds(&self, rig: &Rig, pose: &SignerPose) -> [[u32; 2]; 2] {
        // Skin stands this far proud of the capsules, and an outline further, in hand lengths.
        const PROUD: f32 = 0.04;
        let (proud, mut low, mut high) = (PROUD * rig.hand_length(), Vec2::MAX, Vec2::MIN);
        let mut capsules = Vec::new();
        for hand @ (role, pose) in pose.iter() {
            let (frames, arm) = (pose.frames(rig), UpperArm::of(rig, self, hand));
            let own = rig.capsules(&frames).zip(&rig.solids).map(|(capsule, solid)| (role, capsule, solid.breadth));
            capsules.extend(own.chain(arm.map(|arm| (role, UpperArm::capsule(rig).placed(&arm.frame), [1.0; 2]))));
        }
        for (role, capsule, breadth) in capsules {
            for (end, point) in capsule.ends.map(|point| role.point(point)).into_iter().enumerate() {
                let nearer = self.distance / -self.to_view.transform_point3(point).z;
                let reach =
                    1.05 * (capsule.radii[end] * breadth[end].max(1.0) + proud) * nearer.abs() / self.pixel_size();
                let centre = self.pixel(point);
                (low, high) = (low.min(centre - reach), high.max(centre + reach));
            }
        }
        let frame = UVec2::from(self.size);
        [low.as_uvec2().min(frame).into(), high.ceil().as_uvec2().min(frame).max(low.as_uvec2().min(frame)).into()]
    }

    /// The same view, of the `size` pixels from `corner` on, enlarged `scale` times.
    pub fn cropped(&self, corner: [u32; 2], size: [u32; 2], scale: u32) -> Self {
        let step = (self.extent.high - self.extent.low) / UVec2::from(self.size).as_vec2();
        let (left, top) =
            (self.extent.low.x + step.x * corner[0] as f32, self.extent.high.y - step.y * corner[1] as f32);
        let extent = Extent {
            low: Vec2::new(left, top - step.y * size[1] as f32),
            high: Vec2::new(left + step.x * size[0] as f32, top),
        };
        Self { extent, size: size.map(|side| side * scale), enlarged: scale, ..*self }
    }
}
