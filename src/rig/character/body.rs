//! A whole figure, which raises its arm and spells in front of its shoulder.

use glam::{Mat3, Quat, Vec3};

use crate::rig::Frame;

/// From the shoulder to the elbow: a little outboard, down and forward.
const UPPER_ARM: Vec3 = Vec3::new(-0.2, -0.72, 0.66);

/// Points are in standard space, in the file's own pose.
#[derive(Clone, Debug)]
pub struct Body {
    /// Stands the figure upright behind the hand, facing the viewer.
    pub placement: Frame,
    shoulder: Vec3,
    elbow: Vec3,
    wrist: Vec3,
}

impl Body {
    /// `None` if the points make no trunk or no arm.
    pub fn new(shoulder: Vec3, other_shoulder: Vec3, hips: Vec3, elbow: Vec3, wrist: Vec3) -> Option<Self> {
        let across = (other_shoulder - shoulder).try_normalize()?;
        let up = (shoulder.midpoint(other_shoulder) - hips).reject_from_normalized(across).try_normalize()?;
        let rotation = Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))).normalize().inverse();
        let (upper, lower) = (shoulder.distance(elbow), elbow.distance(wrist));
        // The wrist is where the stand-in's is, with the forearm upright under it.
        let placed_shoulder = wrist - Vec3::Y * lower - UPPER_ARM.normalize() * upper;
        (upper.min(lower) > 0.02).then_some(Self {
            placement: Frame { rotation, origin: placed_shoulder - rotation * shoulder },
            shoulder,
            elbow,
            wrist,
        })
    }

    /// How the upper arm and the forearm move, given how the stand-in would move the forearm. The wrist
    /// goes where the stand-in has it, and the elbow as near as the two bones' lengths allow.
    pub fn arm(&self, forearm: &Frame) -> [Frame; 2] {
        let (shoulder, wrist, wanted) =
            (self.placement.point(self.shoulder), forearm.point(self.wrist), forearm.point(self.elbow));
        let (upper, lower) = (self.shoulder.distance(self.elbow), self.elbow.distance(self.wrist));
        let (line, reach) = ((wrist - shoulder).normalize_or(Vec3::Z), wrist.distance(shoulder).max(1e-4));
        let along = ((upper * upper - lower * lower + reach * reach) / (2.0 * reach)).clamp(-upper, upper);
        let aside = (wanted - shoulder).reject_from_normalized(line).normalize_or(Vec3::NEG_Y);
        let elbow = shoulder + line * along + aside * (upper * upper - along * along).max(0.0).sqrt();
        let swung = |before: &Frame, pivot: Vec3, from: Vec3, to: Vec3| {
            let fixed = before.point(pivot);
            let rotation =
                Quat::from_rotation_arc((before.point(from) - fixed).normalize(), (to - fixed).normalize_or(Vec3::Y))
                    * before.rotation;
            Frame { rotation, origin: fixed - rotation * pivot }
        };
        [swung(&self.placement, self.shoulder, self.elbow, elbow), swung(forearm, self.wrist, self.elbow, elbow)]
    }
}
