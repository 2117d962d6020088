//! A pose that was copied, to paste into another key, sign or clip.

use std::sync::Arc;

use super::Poser;
use crate::figure::{Figure, FigurePose};

pub struct Copied {
    figure: Arc<Figure>,
    pose: FigurePose,
}

impl Copied {
    pub fn of(poser: &dyn Poser) -> Self {
        Self { figure: Arc::clone(poser.figure()), pose: poser.pose().to_vec() }
    }

    /// Whether it is a pose of the same joints.
    pub fn suits(&self, poser: &dyn Poser) -> bool {
        let is_same_hand =
            self.figure.rig().zip(poser.figure().rig()).is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs));
        poser.hindrance().is_none() && (is_same_hand || Arc::ptr_eq(&self.figure, poser.figure()))
    }

    /// Whatever is held goes to where the pose has it.
    pub fn paste(&self, poser: &mut dyn Poser) {
        let (mut wanted, mut holds) = (self.pose.clone(), poser.holds());
        for hold in &mut holds {
            *hold = self.figure.hold_here(&self.pose, hold.joint, hold.anchor);
            self.figure.chain(hold.joint).into_iter().for_each(|joint| wanted[joint] = poser.pose()[joint]);
        }
        wanted
            .iter_mut()
            .zip(&self.figure.joints)
            .for_each(|(local, joint)| local.angles = joint.limited(local.angles));
        poser.put(&wanted, &holds);
    }
}
