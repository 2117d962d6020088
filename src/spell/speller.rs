//! An alphabet made ready to spell with.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{Quat, Vec3};

use super::Style;
use super::coarticulation::Coarticulation;
use super::signer::Signer;
use crate::alphabet::{Alphabet, PerSign, SignId, Table};
use crate::curve::Ease;
use crate::diagnostic::Fault;
use crate::motion::{self, Blend, Collider, MAX_OVERLAP, Move, Route, SignerMove, SignerPose};
use crate::rig::{HandRole, Hands, Rig, Role, Stance};

/// Signs whose landmarks all lie nearer than this, in metres, cannot be told apart.
const SAME_SHAPE: f32 = 0.008;
const SAMPLES_A_MOVE: u16 = 160;

/// A sign, or `None` for the neutral pose.
pub type Place = Option<SignId>;

/// Spells texts in one alphabet. It remembers the routes that it has planned, and its clones share them.
#[derive(Clone, Debug)]
pub struct Speller {
    shared: Arc<Shared>,
    /// The build of a signer's hand, unless it is the rig as it is.
    build: Option<usize>,
}

#[derive(Debug)]
struct Shared {
    alphabet: Alphabet,
    /// The alphabet on each build of hand, once a signer has had it. All else is of the rig as it is, and serves them too.
    builds: [OnceLock<Alphabet>; Signer::BUILDS],
    coarticulation: Coarticulation,
    landmarks: PerSign<Hands<[Vec3; 21]>>,
    /// How the hand is turned as each sign begins and as it ends.
    orientations: PerSign<[Quat; 2]>,
    /// Unless no sign takes two hands.
    stance: Option<Stance>,
    routes: Mutex<HashMap<(HandRole, [Place; 2]), Route>>,
}

impl Speller {
    /// Takes an alphabet, with the rig that it was made for.
    pub fn new(alphabet: Alphabet) -> Self {
        let (table, rig) = (&alphabet.table, &alphabet.rig);
        let landmarks = table.per_sign(|sign| alphabet.form(Some(sign)).map(|gesture| gesture.first().landmarks(rig)));
        let orientations = table.per_sign(|sign| {
            let gesture = &alphabet.form(Some(sign)).active;
            [gesture.first(), gesture.last()].map(|pose| pose.frames(rig)[rig.joint(Role::Wrist)].rotation)
        });
        let (coarticulation, builds, routes) = (Coarticulation::new(&alphabet), Default::default(), Mutex::default());
        let stance = stance(&alphabet);
        Self {
            shared: Shared { alphabet, builds, coarticulation, landmarks, orientations, stance, routes }.into(),
            build: None,
        }
    }

    /// The alphabet that it spells in.
    pub fn alphabet(&self) -> &Alphabet {
        let Shared { alphabet, builds, .. } = &*self.shared;
        let Some(build) = self.build else { return alphabet };
        builds[build].get_or_init(|| alphabet.in_proportions(Signer::proportions(build)))
    }

    /// With a signer's own hand.
    pub(crate) fn for_signer(&self, number: u32) -> Self {
        Self { shared: Arc::clone(&self.shared), build: Signer(number).build(&self.shared.alphabet.rig) }
    }

    /// Every fault of form: a limit passed, an overlap, a contact not made, and each pair of signs
    /// between which no clear route is found.
    pub fn check(&self) -> Vec<Fault> {
        [self.alphabet().faults_of_form(), self.faults_of_route(|_| true)].concat()
    }

    /// The pairs between which no clear route is found, among those that are `wanted`.
    pub(crate) fn faults_of_route(&self, wanted: impl Fn(&[Place; 2]) -> bool) -> Vec<Fault> {
        let (alphabet, mut collider, mut faults) = (self.alphabet(), Collider::new(self.rig()), Vec::new());
        // A sign that overlaps as it is held has been reported, and would fail in every pair.
        let places = [None].into_iter().chain(self.table().forms().map(Some));
        let is_clear = |&place: &Place| {
            let Hands { active, base } = alphabet.form(place);
            let pose =
                |key: &_| Hands { active: Clone::clone(key), base: base.as_ref().map(|base| base.first().clone()) };
            active.keys.iter().all(|key| overlap(&mut collider, pose(key)) <= MAX_OVERLAP)
        };
        let places: Vec<Place> = places.filter(is_clear).collect();
        for pair in places.iter().flat_map(|&from| places.iter().map(move |&to| [from, to])).filter(wanted) {
            let hands = self.hands_for(pair.into_iter()).map(|&role| {
                let (blend, route) = (blend(alphabet, role, pair), self.route(role, pair));
                if self.build.is_some() {
                    motion::plan(self.rig(), blend, Some(&route))
                } else {
                    Move::along(blend, route)
                }
            });
            // Two hands are kept apart in time, so they are checked with the ease that they usually have.
            let eased = |hand: &Move| Move { blend: Blend { ease: Ease::Sine, ..hand.blend.clone() }, ..hand.clone() };
            let planned = SignerMove::plan(self.rig(), if hands.base.is_some() { hands.map(eased) } else { hands });
            let overlap_at =
                |sample| overlap(&mut collider, planned.at(self.rig(), f32::from(sample) / f32::from(SAMPLES_A_MOVE)));
            let overlap = (1..SAMPLES_A_MOVE).map(overlap_at).fold(0.0, f32::max);
            if overlap > MAX_OVERLAP {
                let cause = format!("no clear route was found; the best overlaps by {:.1} mm", overlap * 1000.0);
                faults.push(Fault::new(format!("{}: {}", self.table().source, self.name_move(pair)), cause));
            }
        }
        faults
    }

    pub(crate) fn rig(&self) -> &Rig {
        &self.alphabet().rig
    }

    pub(super) fn coarticulation(&self) -> &Coarticulation {
        &self.shared.coarticulation
    }

    pub(crate) fn table(&self) -> &Arc<Table> {
        &self.shared.alphabet.table
    }

    pub(crate) fn stance(&self) -> Option<Stance> {
        self.shared.stance
    }

    /// The hands that take part wherever some `signs` are among those that are spelled.
    pub(crate) fn hands_for(&self, mut signs: impl Iterator<Item = Place>) -> Hands<HandRole> {
        let table = self.table();
        let has_base = |sign: SignId| table[sign].base.is_some();
        let may_have_base = |sign| has_base(sign) || table.variants(sign).any(|(form, _)| has_base(form));
        Hands::roles(table.has_two_hands || signs.any(|sign| sign.is_some_and(may_have_base)))
    }

    /// The letters a second that suit its alphabet: fewer for one that takes two hands.
    pub fn usual_speed(&self) -> f32 {
        if self.table().has_two_hands { Style::TWO_HANDED_SPEED } else { Style::default().speed }
    }

    pub(super) fn name_move(&self, pair: [Place; 2]) -> String {
        let [from, to] =
            pair.map(|place| place.map_or("neutral".into(), |sign| self.table().name_of(sign).replace('#', "")));
        format!("from {from} to {to}")
    }

    /// Whether one still sign after the other would look like a single long one, as O and 0 would.
    pub(super) fn look_alike(&self, a: SignId, b: SignId) -> bool {
        let is_near = |a: &[Vec3; 21], b: &[Vec3; 21]| a.iter().zip(b).all(|(a, b)| a.distance(*b) < SAME_SHAPE);
        let (ours, theirs) = (&self.shared.landmarks[a], &self.shared.landmarks[b]);
        [a, b].iter().all(|&sign| !self.table()[sign].moves())
            && ours.base.is_some() == theirs.base.is_some()
            && ours.iter().zip(theirs.iter()).all(|((_, a), (_, b))| is_near(a, b))
    }

    /// How the hand is turned as it leaves one sign, and as it reaches the next.
    pub(super) fn turn(&self, from: SignId, to: SignId) -> [Quat; 2] {
        [self.shared.orientations[from][1], self.shared.orientations[to][0]]
    }

    /// A hand's route between two signs as the table has them, on the rig as it is. Two still signs take one route
    /// both ways.
    pub(super) fn route(&self, role: HandRole, pair: [Place; 2]) -> Route {
        if pair[0] > pair[1] && pair.iter().all(|&place| !self.table().sign(place).moves()) {
            return self.route(role, [pair[1], pair[0]]).reversed();
        }
        let routes = || self.shared.routes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = routes().get(&(role, pair)) {
            return known.clone();
        }
        // It is only where the planning of a real move starts, and that says if it fails.
        let alphabet = &self.shared.alphabet;
        let Move { route, .. } = motion::plan(&alphabet.rig, blend(alphabet, role, pair), None);
        routes().insert((role, pair), route.clone());
        route
    }
}

/// The mean of the signs that take two hands.
fn stance(alphabet: &Alphabet) -> Option<Stance> {
    let forms = alphabet.table.forms().map(|sign| alphabet.form(Some(sign))).filter(|form| form.base.is_some());
    let (mut wrists, mut forearms, mut count) = (Vec3::ZERO, Vec3::ZERO, 0.0);
    for (role, gesture) in forms.flat_map(Hands::iter) {
        let frames = gesture.first().frames(&alphabet.rig);
        let [elbow, wrist] =
            [Role::Elbow, Role::Wrist].map(|joint| role.point(frames[alphabet.rig.joint(joint)].origin));
        (wrists, forearms, count) = (wrists + wrist, forearms + (wrist - elbow).normalize(), count + 1.0);
    }
    let shows_arms = alphabet.table.has_two_hands;
    (count > 0.0).then(|| Stance { wrists: wrists / count, forearms: forearms.with_x(0.0) / count, shows_arms })
}

/// The deepest that a hand lies in itself or in the other, in metres.
fn overlap(collider: &mut Collider, pose: SignerPose) -> f32 {
    let within = pose.iter().map(|(_, hand)| collider.place(hand).overlap()).fold(0.0, f32::max);
    let Some(base) = pose.base else { return within };
    let [active, base] = motion::flesh(collider.rig, &[pose.active, base]);
    within.max(-active.gap(Vec3::ZERO, &base, 0.0))
}

fn blend(alphabet: &Alphabet, role: HandRole, pair: [Place; 2]) -> Blend {
    let [from, to] = pair.map(|place| alphabet.gesture(place, role));
    Blend::new(from.last().clone(), to.first().clone(), Ease::Linear, 1.0)
}
