//! Finds where a hand lies inside itself.

use glam::Vec3;

use super::HandPose;
use crate::rig::{Approach, Capsule, Frame, Rig};

/// How far one capsule may sink into another, in metres. Skin gives about this much.
pub const MAX_OVERLAP: f32 = 0.0015;

/// Two of a rig's solids, and how near they are.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    /// Its place among [`Collider::pairs`].
    pub pair: usize,
    pub solids: [usize; 2],
    pub approach: Approach,
}

impl Encounter {
    /// An overlap, in words for the user.
    pub fn described(&self, rig: &Rig) -> String {
        let [a, b] = self.solids.map(|solid| rig.solids[solid].part.name());
        format!("{a} and {b} overlap by {:.1} mm", -self.approach.gap * 1000.0)
    }
}

/// A rig's capsules in one pose. It keeps its buffers from pose to pose.
pub struct Collider<'a> {
    pub rig: &'a Rig,
    /// The solids that must keep apart.
    pub pairs: Vec<[usize; 2]>,
    pub frames: Vec<Frame>,
    pub capsules: Vec<Capsule>,
    /// The centre and radius of a ball round each capsule.
    bounds: Vec<(Vec3, f32)>,
}

impl<'a> Collider<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        let solids = &rig.solids;
        let all = (0..solids.len()).flat_map(|a| (a + 1..solids.len()).map(move |b| [a, b]));
        let reach = |Capsule { ends, radii }: Capsule| ends[0].distance(ends[1]) / 2.0 + radii[0].max(radii[1]);
        Self {
            rig,
            pairs: all.filter(|&[a, b]| solids[a].part.collides_with(solids[b].part)).collect(),
            frames: Vec::new(),
            capsules: Vec::new(),
            bounds: solids.iter().map(|solid| (Vec3::ZERO, reach(solid.capsule))).collect(),
        }
    }

    /// The arm's shift is left out, since it moves every capsule alike.
    pub fn place(&mut self, pose: &HandPose) -> &Self {
        self.rig.place(&pose.rotations, &mut self.frames);
        self.capsules.clear();
        self.capsules.extend(self.rig.capsules(&self.frames));
        for ((centre, _), capsule) in self.bounds.iter_mut().zip(&self.capsules) {
            *centre = capsule.point_at(0.5);
        }
        self
    }

    /// The pairs whose gap is under `range` metres.
    pub fn within(&self, range: f32) -> impl Iterator<Item = Encounter> + '_ {
        self.pairs.iter().enumerate().filter_map(move |(pair, &[a, b])| {
            let ((ours, our_reach), (theirs, their_reach)) = (self.bounds[a], self.bounds[b]);
            if ours.distance_squared(theirs) > (our_reach + their_reach + range).powi(2) {
                return None;
            }
            let approach = self.capsules[a].approach(&self.capsules[b]);
            (approach.gap < range).then_some(Encounter { pair, solids: [a, b], approach })
        })
    }

    /// The deepest overlap in metres, or zero.
    pub fn overlap(&self) -> f32 {
        self.within(0.0).map(|encounter| -encounter.approach.gap).fold(0.0, f32::max)
    }
}
