//! A whole figure, which raises one arm and spells in front of its shoulder, or two and spells in front of its chest.

use glam::{Mat3, Quat, Vec3};

use crate::rig::{Frame, Stance};

/// From the shoulder to the elbow, and from there to the wrist. The wrist is then about level with the shoulder.
const UPPER_ARM: Vec3 = Vec3::new(-0.2, -0.86, 0.47);
const FOREARM: Vec3 = Vec3::new(0.0, 0.93, 0.37);
/// The mean of the two upper arms, when both hands sign before the chest. It is shorter, since the elbows stand out.
const UPPER_ARMS: Vec3 = Vec3::new(0.0, -0.55, 0.52);
/// Metres from the wrist that signs take: toward the head, as L's thumb does, and up.
const INWARD: f32 = 0.125;
const UPWARD: f32 = 0.22;
/// Metres that the wrist keeps before the chest and the sleeve, and that two hands keep before the chest.
const AHEAD: [f32; 2] = [0.1, 0.16];
/// The most of its length that the arm is stretched to. The rest is for the signs' own moves.
const REACH: f32 = 0.8;
/// The cosine within which a trunk is taken to stand along one of its file's axes. Hips often lie behind the shoulders.
const UPRIGHT: f32 = 0.965;

/// Points are in standard space, in the file's own pose.
#[derive(Clone, Debug)]
pub struct Body {
    /// Stands the figure upright, facing the viewer.
    rotation: Quat,
    pub limb: Limb,
    other_shoulder: Vec3,
    /// The rest are upright, from the shoulder. First, where the wrist is held.
    wrist: Vec3,
    /// The lowest and the highest corner of all that is above the waist, without the arms.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "it is only framed"))]
    trunk: [Vec3; 2],
    /// How far the chest stands out, and how far the other side does below it.
    chest: f32,
    flank: f32,
}

/// A figure's surface, where it has one.
#[derive(Default)]
pub struct Build {
    pub trunk: Vec<Vec3>,
    pub sleeve: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub shoulder: Vec3,
    pub elbow: Vec3,
    pub wrist: Vec3,
}

impl Body {
    /// `axes` are the file's own. `None` if the points make no trunk or no arm.
    pub fn new(limb: Limb, other_shoulder: Vec3, hips: Vec3, axes: [Vec3; 3], build: &Build) -> Option<Self> {
        let across = (other_shoulder - limb.shoulder).try_normalize()?;
        let spine = (limb.shoulder.midpoint(other_shoulder) - hips).reject_from_normalized(across).try_normalize()?;
        let axis = axes.into_iter().flat_map(|axis| [axis, -axis]).find(|axis| axis.dot(spine) > UPRIGHT);
        let up = axis.unwrap_or(spine).reject_from_normalized(across).try_normalize()?;
        let rotation = Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))).normalize().inverse();

        let ([upper, lower], width) = (limb.lengths(), limb.shoulder.distance(other_shoulder));
        // A file may hold scenery too.
        let is_own =
            |point: &Vec3| (point.x - width / 2.0).abs().max(point.z.abs()) < width / 2.0 + upper + lower / 2.0;
        let points: Vec<Vec3> =
            build.trunk.iter().map(|&point| rotation * (point - limb.shoulder)).filter(is_own).collect();
        let most = |along: Vec3, is_in: &dyn Fn(&Vec3) -> bool| {
            points.iter().filter(|point| is_in(point)).map(|point| point.dot(along)).fold(f32::MIN, f32::max)
        };
        let mut wrist = UPPER_ARM.normalize() * upper + FOREARM.normalize() * lower;
        let top = wrist.y + UPWARD;
        wrist.x =
            wrist.x.min(-most(Vec3::NEG_X, &|point| (0.1..top).contains(&point.y)) - INWARD).max(-0.6 * upper - lower);
        let is_behind = |point: &Vec3| (point.x - wrist.x).abs() < 1.3 * INWARD && (-upper..top).contains(&point.y);
        let bone = (limb.elbow - limb.shoulder).normalize_or_zero();
        let sleeve = build.sleeve.iter().map(|&point| (point - limb.shoulder).reject_from_normalized(bone).length());
        wrist.z = wrist.z.max(sleeve.fold(most(Vec3::Z, &is_behind), f32::max) + AHEAD[0]);

        let waist = -1.25 * upper;
        let above = points.iter().filter(|point| point.y > waist);
        let least = [Vec3::Y * waist, Vec3::X * width];
        limb.is_whole().then(|| Self {
            rotation,
            limb,
            other_shoulder,
            wrist: wrist.clamp_length_max(REACH * (upper + lower)),
            trunk: above.fold(least, |[low, high], &point| [low.min(point), high.max(point)]),
            chest: most(Vec3::Z, &|point| (waist..0.0).contains(&point.y)),
            flank: most(Vec3::X, &|point| (-upper - lower..-0.8 * upper).contains(&point.y)),
        })
    }

    /// Stands the figure behind its hand, or with a `stance` behind both.
    pub fn placement(&self, stance: Option<Stance>) -> Frame {
        let (Limb { shoulder, wrist, .. }, [upper, lower]) = (self.limb, self.limb.lengths());
        let (own, placed) = match stance {
            None => (shoulder, wrist - self.wrist),
            Some(Stance { wrists, forearms, .. }) => {
                let reach = forearms * lower + UPPER_ARMS * upper;
                let ahead = reach.z.max((self.chest + AHEAD[1]).min(REACH * (upper + lower)));
                (shoulder.midpoint(self.other_shoulder), wrists - reach.with_z(ahead))
            }
        };
        Frame { rotation: self.rotation, origin: placed - self.rotation * own }
    }

    /// The lowest and the highest corner of the figure from the waist up, with its upper arms, as it is placed.
    #[cfg(feature = "render")]
    pub fn bounds(&self, stance: Option<Stance>) -> [Vec3; 2] {
        let (shoulder, [low, high]) = (self.placement(stance).point(self.limb.shoulder), self.trunk);
        let arm = 0.2 * self.limb.lengths()[0] + 0.05;
        let width = self.limb.shoulder.distance(self.other_shoulder);
        [shoulder + low.with_x(low.x.min(-arm)), shoulder + high.with_x(high.x.max(width + arm))]
    }

    /// How the `other` arm's upper arm and forearm move, so as to hang at its side.
    pub fn hanging(&self, other: &Limb, placement: &Frame) -> [Frame; 2] {
        let [upper, lower] = other.lengths();
        let clearance = self.flank + 0.05 - self.limb.shoulder.distance(self.other_shoulder);
        let out = (clearance.max(0.0) / (0.8 * upper + 0.5 * lower)).clamp(0.14, 0.7);
        let down = Vec3::new(out, -(1.0 - out * out).sqrt(), 0.0);
        let elbow = placement.point(other.shoulder) + down * upper;
        let arm = swung(placement, other.shoulder, other.elbow, elbow);
        [arm, swung(&arm, other.elbow, other.wrist, elbow + down + Vec3::new(-0.06, 0.0, 0.25))]
    }
}

/// A motion that was `before`, turned the least about its `pivot` that points `from` toward `to`.
fn swung(before: &Frame, pivot: Vec3, from: Vec3, to: Vec3) -> Frame {
    let fixed = before.point(pivot);
    let [from, to] = [before.point(from), to].map(|point| (point - fixed).normalize_or(Vec3::Y));
    let rotation = Quat::from_rotation_arc(from, to) * before.rotation;
    Frame { rotation, origin: fixed - rotation * pivot }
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
        // The stand-in's forearm may point almost at the shoulder, and an elbow then sinks.
        let aside =
            (wanted - shoulder + Vec3::NEG_Y * 0.3 * upper).reject_from_normalized(line).normalize_or(Vec3::NEG_Y);
        let elbow = shoulder + line * along + aside * (upper * upper - along * along).max(0.0).sqrt();
        let (arm, turned) =
            (swung(placement, self.shoulder, self.elbow, elbow), swung(forearm, self.wrist, self.elbow, elbow));
        // One bone cannot twist along its length, so the elbow and the wrist share the twist, or one would be wrung thin.
        let axis = (wrist - elbow).normalize_or(Vec3::Y);
        let twist = turned.rotation * swung(&arm, self.elbow, self.wrist, wrist).rotation.inverse();
        let sine = 2.0 * twist.w * twist.xyz().dot(axis);
        let rotation = Quat::from_axis_angle(axis, -0.6 * sine) * turned.rotation;
        [arm, Frame { rotation, origin: wrist - rotation * self.wrist }]
    }
}
