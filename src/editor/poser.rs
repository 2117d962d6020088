//! What editing a sign and editing a clip have in common.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use serde_json::Value;

use super::location::Location;
use crate::diagnostic::Result;
use crate::figure::{Anchor, Figure, Hold, Local};

/// Something that is edited, undone and saved.
pub trait Document {
    fn location(&self) -> &Location;
    fn is_unsaved(&self) -> bool;
    fn save(&mut self, path: &Path) -> Result<()>;
    /// All of it, with absolute paths.
    fn whole(&self) -> Value;
    /// Ends a step of undo.
    fn settle(&mut self);
    fn can_undo(&self) -> bool;
    fn can_redo(&self) -> bool;
    fn undo(&mut self);
    fn redo(&mut self);
    /// It rises with every change to the document or to what is shown of it.
    fn revision(&self) -> u64;
}

/// A figure in one pose, which can be changed.
pub trait Poser: Document {
    fn figure(&self) -> &Arc<Figure>;
    fn pose(&self) -> &[Local];
    fn holds(&self) -> Vec<Hold>;
    /// Why it cannot be posed just now.
    fn hindrance(&self) -> Option<&'static str>;
    /// Stores a pose, and the holds that have changed.
    fn put(&mut self, wanted: &[Local], holds: &[Hold]);
    /// Holds a joint where it is, or lets it go.
    fn anchor(&mut self, joint: usize, anchor: Option<Anchor>);
    /// The nodes whose branches are not shown.
    fn hidden(&self) -> &BTreeSet<usize>;
    fn hide(&mut self, nodes: BTreeSet<usize>);

    fn hold_on(&self, joint: usize) -> Option<Hold> {
        self.holds().into_iter().find(|hold| hold.joint == joint)
    }

    /// Sets a joint's own translation, rotation and scale, within its limits.
    fn set_local(&mut self, joint: usize, local: Local) {
        let mut wanted = self.pose().to_vec();
        wanted[joint] = Local { angles: self.figure().joints[joint].limited(local.angles), ..local };
        self.take(wanted, None);
    }

    /// Brings a joint's pivot to a place in the world, or as near as it can.
    fn drag(&mut self, joint: usize, target: Vec3) {
        let mut wanted = self.pose().to_vec();
        self.figure().drag(&mut wanted, joint, target);
        self.take(wanted, Some(joint));
    }

    /// A hold goes along with a change to its own joint, and a hold on the body with one to its limb too.
    fn take(&mut self, mut wanted: Vec<Local>, dragged: Option<usize>) {
        let (figure, shown) = (Arc::clone(self.figure()), self.pose().to_vec());
        let is_sound = |local: &Local| (local.shift + local.angles + local.scale).is_finite();
        if self.hindrance().is_some() || wanted == shown || !wanted.iter().all(is_sound) {
            return;
        }
        let (mut moved, whole) = (Vec::new(), wanted.clone());
        for Hold { joint, anchor, .. } in self.holds() {
            let (chain, has_changed) = (figure.chain(joint), |&joint: &usize| whole[joint] != shown[joint]);
            let is_own = dragged == Some(joint) || (chain.is_empty() && has_changed(&joint));
            if is_own || (anchor == Anchor::Body && chain.iter().any(has_changed)) {
                moved.push(figure.hold_here(&whole, joint, anchor));
            }
            if is_own {
                // The hold says it all.
                chain
                    .into_iter()
                    .chain([joint])
                    .for_each(|own| wanted[own] = Local { scale: whole[own].scale, ..shown[own] });
            }
        }
        self.put(&wanted, &moved);
    }
}
