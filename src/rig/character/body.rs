//! A whole figure, which raises one arm and spells in front of its shoulder, or two and spells in front of its chest.

use glam::{Mat3, Quat, Vec3};

use crate::rig::{Frame, Stance};

/// From the shoulder to the elbow: a little outboard, down and forward.
const UPPER_ARM: Vec3 = Vec3::new(-0.2, -0.72, 0.66);
/// The mean of the two, when both hands sign before the chest. It is shorter, since the elbows stand out.
const UPPER_ARMS: Vec3 = Vec3::new(0.0, -0.68, 0.45);

/// Points are in standard space, in the file's own pose.
#[derive(Clone, Debug)]
pub struct Body {
    /// Stands the figure upright, facing the viewer.
    rotation: Quat,
    pub limb: Limb,
    other_shoulder: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub shoulder: Vec3,
    pub elbow: Vec3,
    pub wrist: Vec3,
}

impl Body {
    /// `None` if the points make no trunk or no arm.
    pub fn new(limb: Limb, other_shoulder: Vec3, hips: Vec3) -> Option<Self> {
        let across = (other_shoulder - limb.shoulder).try_normalize()?;
        let up = (limb.shoulder.midpoint(other_shoulder) - hips).reject_from_normalized(across).try_normalize()?;
        let rotation = Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))).normalize().inverse();
        limb.is_whole().then_some(Self { rotation, limb, other_shoulder })
    }

    /// Stands the figure behind its hand, or with a `stance` behind both.
    pub fn placement(&self, stance: Option<Stance>) -> Frame {
        let (Limb { shoulder, wrist, .. }, [upper, lower]) = (self.limb, self.limb.lengths());
        let (own, placed) = match stance {
            // The wrist is where the stand-in's is, with the forearm upright under it.
            None => (shoulder, wrist - Vec3::Y * lower - UPPER_ARM.normalize() * upper),
            Some(Stance { wrists, forearms, .. }) => {
                (shoulder.midpoint(self.other_shoulder), wrists - forearms * lower - UPPER_ARMS * upper)
            }
        };
        Frame { rotation: self.rotation, origin: placed - self.rotation * own }
    }
}

impl Limb {
    fn lengths(&self) -> [f32; 2] {
        [self.shoulder.distance(self.elbow), self.elbow.distance(self.wrist)]
    }

    pub fn is_whole(&self) -> bool {
        self.lengths().iter().all(|&length| length > 0.02)
    }

    /// How the upper arm and the forearm move, given how the stand-in would move the forearm. The wrist
    /// goes where the stand-in has it, and the elbow as near as the two bones' lengths allow.
    pub fn motions(&self, placement: &Frame, forearm: &Frame) -> [Frame; 2] {
        let (shoulder, wrist, wanted) =
            (placement.point(self.shoulder), forearm.point(self.wrist), forearm.point(self.elbow));
        let [upper, lower] = self.lengths();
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
        [swung(placement, self.shoulder, self.elbow, elbow), swung(forearm, self.wrist, self.elbow, elbow)]
    }
}
