//! Solves a sign's contacts between its two hands, so that skin meets skin on any rig.
//!
//! A stated contact says which parts touch, and the hand that the sign was written for says where on those parts.

use glam::Vec3;

use super::refit::carried;
use super::{Contact, Sign};
use crate::motion::{self, Flesh, Gesture, HandPose, MAX_OVERLAP, Meeting};
use crate::rig::{HandRole, Hands, Rig};

/// Metres within which two solids of the model hands have a say in where the hands go.
const NEAR: f32 = 0.004;
/// How firmly all of them together hold the hands to their places.
const IN_PLACE: f32 = 0.5;

/// Two solids that lie near each other, one of each hand.
struct Anchor {
    solids: [usize; 2],
    /// How far along each the nearest point lies.
    shares: [f32; 2],
    /// From the base hand's point to the active hand's, and the metres between their skins.
    direction: Vec3,
    gap: f32,
}

/// What one key of a sign asks of its hands.
pub struct Touches<'a> {
    rig: &'a Rig,
    /// Within the active hand, within the base hand, and between them.
    contacts: [Vec<Contact>; 3],
    anchors: Vec<Anchor>,
    /// Whether the hands are to touch, wherever that may be.
    brushes: bool,
}

impl<'a> Touches<'a> {
    /// Contacts within a hand are kept if they are made. Those between the hands are asked of the first key alone.
    pub fn of(sign: &Sign, key: usize, rig: &'a Rig, hands: &[Flesh; 2]) -> Self {
        let made = |role, hand: &Flesh| {
            let is_made = |contact: &Contact| contact.gap(rig, &hand.capsules) < Contact::MAX_GAP / 2.5;
            sign.contacts_of(role).iter().copied().filter(is_made).collect()
        };
        let between = if key == 0 { sign.between().into() } else { Vec::new() };
        let contacts = [made(HandRole::Active, &hands[0]), made(HandRole::Base, &hands[1]), between];
        Self { rig, contacts, anchors: Vec::new(), brushes: false }
    }

    /// Takes the places at which the `model`'s hands meet.
    fn follow(&mut self, model: &[Flesh; 2]) {
        model[0].near(Vec3::ZERO, &model[1], NEAR, |solids, approach| {
            let shares = [0, 1].map(|hand| model[hand].capsules[solids[hand]].share_nearest(approach.points[hand]));
            let direction = (approach.points[0] - approach.points[1]).normalize_or_zero();
            self.anchors.push(Anchor { solids, shares, direction, gap: approach.gap });
        });
        self.brushes = self.anchors.iter().any(|anchor| anchor.gap < Contact::MAX_GAP);
    }

    /// How far each anchor's point on the active hand is from its place.
    fn strays(&self, hands: &[Flesh; 2]) -> Vec<Vec3> {
        let stray = |Anchor { solids, shares, direction, gap }: &Anchor| {
            let [ours, theirs] = [0, 1].map(|hand| hands[hand].capsules[solids[hand]]);
            let apart = ours.radius_at(shares[0]) + theirs.radius_at(shares[1]) + gap;
            ours.point_at(shares[0]) - theirs.point_at(shares[1]) - direction * apart
        };
        self.anchors.iter().map(stray).collect()
    }
}

impl Meeting for Touches<'_> {
    fn gaps(&self, hands: &[Flesh; 2]) -> Vec<f32> {
        let gaps = self.contacts.iter().zip([[0, 0], [1, 1], [0, 1]]).flat_map(|(contacts, sides)| {
            let sides = sides.map(|hand: usize| &hands[hand].capsules[..]);
            contacts.iter().map(move |contact| contact.gap_between(self.rig, sides))
        });
        gaps.chain(self.brushes.then(|| hands[0].gap(Vec3::ZERO, &hands[1], 0.03))).collect()
    }

    fn misses(&self, hands: &[Flesh; 2]) -> Vec<Vec3> {
        let weight = IN_PLACE / (self.anchors.len() as f32).sqrt();
        self.strays(hands).into_iter().map(|stray| stray * weight).collect()
    }
}

/// A `form` whose hands meet on `rig`. `model` is the rig that it was written for and the form there, if that is another.
pub fn bring_together(
    mut form: Hands<Gesture>,
    sign: &Sign,
    rig: &Rig,
    model: Option<(&Rig, &Hands<Gesture>)>,
) -> Hands<Gesture> {
    let Some(base) = form.base.as_mut().map(|base| &mut base.keys[0]) else { return form };
    let is_alike = |model: &Rig| model.solids.iter().map(|it| it.part).eq(rig.solids.iter().map(|it| it.part));
    // What the first key is moved by, the others are too.
    let mut moved = Vec3::ZERO;
    for (index, key) in form.active.keys.iter_mut().enumerate() {
        let mut poses: [HandPose; 2] = [key.clone().shifted(moved), base.clone()];
        let hands = motion::flesh(rig, &poses);
        let mut wanted = Touches::of(sign, index, rig, &hands);
        if let Some((model, Hands { active, base: Some(base) })) = model.filter(|(model, _)| is_alike(model)) {
            let meant = motion::flesh(model, &[&active.keys[index], base.first()].map(|it| carried(it, rig, model)));
            if motion::is_met(&meant, &Touches::of(sign, index, model, &meant)) {
                wanted.follow(&meant);
            }
            poses[0].shift -= wanted.strays(&hands).iter().sum::<Vec3>() / wanted.anchors.len().max(1) as f32;
        }
        let [met, other] = motion::meet(rig, poses, &wanted, !sign.moves());
        (moved, *key, *base) = (met.shift - key.shift, met, other);
    }
    ride_over(&mut form.active, &Flesh::of(rig, HandRole::Base, base), rig);
    form
}

/// Keys that each just touch can still dig in on the way from one to the next. This lifts those after the first.
fn ride_over(gesture: &mut Gesture, base: &Flesh, rig: &Rig) {
    const SAMPLES_A_SPAN: usize = 12;
    const ROUNDS: usize = 5;
    let spans = gesture.keys.len() - 1;
    for _ in 0..ROUNDS {
        let mut lifts = vec![Vec3::ZERO; spans + 1];
        for sample in 1..spans * SAMPLES_A_SPAN {
            let time = sample as f32 / (spans * SAMPLES_A_SPAN) as f32;
            let (span, hand) =
                (gesture.place(time, false).0, Flesh::of(rig, HandRole::Active, &gesture.at(time, false)));
            hand.near(Vec3::ZERO, base, -MAX_OVERLAP / 2.0, |_, approach| {
                let lift = (approach.points[1] - approach.points[0]).normalize_or_zero() * approach.gap;
                lifts[span..span + 2]
                    .iter_mut()
                    .filter(|known| known.length() < lift.length())
                    .for_each(|it| *it = lift);
            });
        }
        if lifts.iter().all(|&lift| lift == Vec3::ZERO) {
            return;
        }
        gesture.keys.iter_mut().zip(lifts).skip(1).for_each(|(key, lift)| key.shift += lift);
    }
}
