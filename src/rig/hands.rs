//! A signer's one hand or two.

use glam::Vec3;

use super::Hand;

/// The part that a hand plays. Either is posed as a right hand, on the one rig, and mirrored on the way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandRole {
    /// The dominant hand, which makes every sign.
    Active,
    /// The other hand, in a sign that takes two.
    Base,
}

impl HandRole {
    /// Which hand it is, for a signer whose active hand is `dominant`.
    pub fn side(self, dominant: Hand) -> Hand {
        match (self, dominant) {
            (Self::Active, _) => dominant,
            (Self::Base, Hand::Right) => Hand::Left,
            (Self::Base, Hand::Left) => Hand::Right,
        }
    }

    #[cfg(feature = "app")]
    pub fn other(self) -> Self {
        if self == Self::Base { Self::Active } else { Self::Base }
    }

    /// Carries a point of this hand's pose into the space of a right-handed signer.
    pub fn point(self, point: Vec3) -> Vec3 {
        self.side(Hand::Right).point(point)
    }

    /// What stands before the names of its joints in an exported file.
    pub fn prefix(self) -> &'static str {
        if self == Self::Base { "other_" } else { "" }
    }
}

/// Where a signer who uses both hands has them, on average. A body stands behind that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// Midway between the wrists, in metres.
    pub wrists: Vec3,
    /// The mean of the forearms' directions, from elbow to wrist.
    pub forearms: Vec3,
    /// Whether a picture of the hands alone shows their upper arms too.
    pub shows_arms: bool,
}

/// One of something for each hand that a signer uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hands<T> {
    pub active: T,
    pub base: Option<T>,
}

impl Hands<HandRole> {
    pub fn roles(has_base: bool) -> Self {
        Self { active: HandRole::Active, base: has_base.then_some(HandRole::Base) }
    }
}

impl<T> Hands<T> {
    pub fn one(active: T) -> Self {
        Self { active, base: None }
    }

    pub fn get(&self, role: HandRole) -> Option<&T> {
        if role == HandRole::Active { Some(&self.active) } else { self.base.as_ref() }
    }

    /// The active hand comes first.
    pub fn iter(&self) -> impl Iterator<Item = (HandRole, &T)> {
        [HandRole::Active, HandRole::Base].into_iter().filter_map(|role| Some((role, self.get(role)?)))
    }

    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Hands<U> {
        Hands { active: change(&self.active), base: self.base.as_ref().map(change) }
    }
}
