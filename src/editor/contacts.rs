//! The contacts of the sign that is being edited: within each hand, and between the two.

use std::sync::Arc;

use glam::Vec3;
use serde_json::Value;

use super::{Poser, SignWork, sign_rules};
use crate::alphabet::{Contact, Touches};
use crate::diagnostic::Result;
use crate::motion::{self, Collider, Constraints, HandPose};
use crate::rig::{Digit, HandRole, Hands, Role};

/// The hands that a contact's two sites are on.
pub type Sides = [HandRole; 2];

impl SignWork {
    pub const BETWEEN: Sides = [HandRole::Active, HandRole::Base];

    pub fn contacts(&self, sides: Sides) -> &[Contact] {
        if sides == Self::BETWEEN { self.sign().between() } else { self.sign().contacts_of(sides[0]) }
    }

    pub fn set_contacts(&mut self, sides: Sides, contacts: &[Contact]) -> Result<()> {
        let list = contacts.iter().map(|contact| Value::from_iter(contact.0.map(|site| site.name()))).collect();
        let field = if sides == Self::BETWEEN { "between" } else { "contacts" };
        self.change_sign(|entry| _ = sign_rules::of_hand(entry, sides[0]).insert(field.into(), list))
    }

    /// The sign's stated contacts that its form does not make.
    pub fn broken_contacts(&self) -> Vec<(Sides, Contact)> {
        let broken = self.alphabet.gaps_of(self.focus.0).filter(|&(.., gap)| gap > Contact::MAX_GAP);
        broken.map(|(sides, contact, _)| (sides, contact)).collect()
    }

    /// Takes the form as it is. What was said of the old one goes with its contacts: its description, its common
    /// mistake, and its variants, which are changes to it.
    pub fn mean_it(&mut self) -> Result<()> {
        for (sides, broken) in self.broken_contacts() {
            let kept: Vec<Contact> = self.contacts(sides).iter().copied().filter(|&it| it != broken).collect();
            self.set_contacts(sides, &kept)?;
        }
        self.change_sign(|entry| {
            ["description", "mistake", "variants"].iter().for_each(|field| _ = entry.shift_remove(*field))
        })
    }

    /// Bends the digits of the hand that is posed as little as closes its contacts and undoes its overlaps.
    pub fn close_contacts(&mut self) {
        // A moving sign's contacts are those that it begins with.
        let is_first = self.focus.1 == 0 || self.role == HandRole::Base;
        let contacts = if is_first { self.sign().contacts_of(self.role) } else { &[] };
        let fitted = motion::fit(&self.alphabet.rig, &HandPose::of(self.pose()), &Touching(contacts));
        self.take_hand(self.role);
        self.put(&fitted.on_figure(), &[]);
    }

    /// Moves the active hand as little as makes the contacts between the hands and takes each out of the other.
    pub fn bring_together(&mut self) -> Result<()> {
        let Hands { active, base: Some(base) } = self.hands() else { return Ok(()) };
        let (rig, key, before) = (Arc::clone(&self.alphabet.rig), self.focus.1, [active, base]);
        let wanted = Touches::of(self.sign(), key, &rig, &motion::flesh(&rig, &before));
        let met = motion::meet(&rig, before.clone(), &wanted, !self.sign().moves());
        self.take_hand(self.role);
        self.change_sign(|entry| {
            for (hand, role) in Self::BETWEEN.into_iter().enumerate() {
                sign_rules::pose(sign_rules::of_hand(entry, role), Some(key), &rig, &before[hand], &met[hand]);
            }
        })
    }
}

struct Touching<'a>(&'a [Contact]);

impl Constraints for Touching<'_> {
    fn gaps(&self, hand: &Collider) -> Vec<f32> {
        self.0.iter().map(|contact| contact.gap(hand.rig, &hand.capsules)).collect()
    }

    fn misses(&self, _: &Collider) -> Vec<Vec3> {
        Vec::new()
    }

    fn slack(&self, role: Role, _: usize) -> Option<f32> {
        let is_involved =
            |digit: &Digit| digit.chain().contains(&role) && self.0.iter().any(|contact| contact.involves(*digit));
        (!self.0.is_empty() && !Digit::ALL.iter().any(is_involved)).then_some(motion::STIFF)
    }
}
