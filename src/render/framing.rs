//! Fits the frame to everywhere that the hands can go.

use glam::{Affine3A, BVec3, Vec2, Vec3, Vec3Swizzles};

use super::lens::{CUFF, Extent, Lens, Shown};
use super::{Camera, Look, View};
use crate::alphabet::Alphabet;
use crate::motion::{HandPose, SignerPose};
use crate::rig::{Hand, HandRole, Part, Rig, Role, Stance};
use crate::spell::{Manner, Notation, Numbers, Signer, Speller, Spelling, Style};

/// From the eye to the hand, in hand lengths: a talking distance, with little distortion.
const DISTANCE: f32 = 5.0;
/// The same to a whole figure, in its diagonals.
const FIGURE_DISTANCE: f32 = 2.4;
/// The cosine, off the front, past which a figure would come between its hands and a close camera.
const IN_FRONT: f32 = 0.5;
/// The room left round the hand, as a share of its extent.
const MARGIN: f32 = 0.035;
/// How much forearm shows below the wrist, in hand lengths.
const FOREARM: f32 = 0.15;
/// Metres by which the elbow must rise for a move to be a swing, and within which two arms are in one place.
const SWING: f32 = 0.17;
const SAME_PLACE: f32 = 0.08;
/// Metres past its signs that the active one of two hands goes, as it lifts and swings.
const LIFTS: [Vec3; 2] = [Vec3::new(0.0, 0.042, -0.016), Vec3::new(-0.028, 0.0, 0.0)];

/// Balls that the frame must hold, for a right-handed signer.
#[derive(Clone, Debug)]
pub struct Envelope {
    balls: Vec<(Vec3, f32)>,
    /// Where the forearms have all but faded out.
    cuffs: Vec<(Vec3, f32)>,
    /// The lowest and the highest corner of a figure from the waist up.
    trunk: Option<[Vec3; 2]>,
    hand_length: f32,
}

/// What one frame serves. It is the same for every text, so that clips join, and for all signers but the usual one, so
/// that a large hand looks large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    pub numbers: Numbers,
    pub manner: Manner,
    pub has_signers: bool,
    /// Whether it has room for the signs that take two hands, in an alphabet that mostly takes one.
    pub has_base: bool,
}

impl From<&Style> for Scope {
    fn from(style: &Style) -> Self {
        Self { numbers: style.numbers, manner: style.manner, has_signers: style.signer > 0, has_base: false }
    }
}

/// What of the signer a frame holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// A whole figure from the waist up, and not only its hands.
    pub has_figure: bool,
    /// Whether it fades out inside the frame, and is not cut by its edge.
    pub fades: bool,
}

impl Framing {
    /// Bones have no body, and a signer does not see their own.
    pub fn new(look: Look, view: View, is_close: bool) -> Self {
        Self { has_figure: !is_close && look != Look::Bones && view != View::Signer, fades: false }
    }
}

impl Envelope {
    pub fn new(rig: &Rig, poses: impl IntoIterator<Item = SignerPose>) -> Self {
        let poses: Vec<SignerPose> = poses.into_iter().collect();
        let stance = poses.first().and_then(|pose| pose.active.stance);
        let hands =
            poses.into_iter().flat_map(|pose| [(HandRole::Active, Some(pose.active)), (HandRole::Base, pose.base)]);
        Self::of_hands(rig, hands.filter_map(|(role, pose)| Some((role, pose?))), stance)
    }

    /// Everywhere that the hands can go in a `scope`.
    pub fn of_speller(speller: &Speller, Scope { numbers, manner, has_signers, has_base }: Scope) -> Self {
        let (usual, shifts) = (speller.for_signer(0), Spelling::furthest_shifts(speller.table(), manner));
        let (alphabet, table) = (usual.alphabet(), usual.table());
        let variants = |sign| table.variants(sign).map(|(form, _)| form).filter(|_| has_signers);
        // Symbols stay within the letters' frame, so a drill that has them moves nothing.
        let signs = Notation { numbers, symbols: false }
            .signs(table)
            .flat_map(|sign| variants(sign).chain([sign]))
            .filter(|&sign| has_base || table.has_two_hands || table[sign].base.is_none())
            .map(Some)
            .chain([None]);
        let is_up =
            |role: &HandRole, sign: Option<_>| *role == HandRole::Active || sign.is_some() || table.has_two_hands;
        let gestures = signs.flat_map(|sign| alphabet.form(sign).iter().filter(move |(role, _)| is_up(role, sign)));
        let keys = gestures.flat_map(|(role, gesture)| gesture.keys.iter().map(move |key| (role, key)));
        let poses = keys.flat_map(|(role, key)| shifts.iter().map(move |&shift| (role, key.clone().shifted(shift))));
        let swung = if table.has_two_hands { lifts(alphabet) } else { swings(alphabet) };
        let swung = swung.into_iter().map(|pose| (HandRole::Active, pose));
        let stance = speller.stance().filter(|_| has_base || table.has_two_hands);
        let mut envelope = Self::of_hands(&alphabet.rig, poses.chain(swung), stance);
        envelope.balls.iter_mut().filter(|_| has_signers).for_each(|(_, radius)| *radius += Signer::REACH);
        envelope
    }

    fn of_hands(rig: &Rig, poses: impl Iterator<Item = (HandRole, HandPose)>, stance: Option<Stance>) -> Self {
        let (mut balls, mut cuffs, hand_length) = (Vec::new(), Vec::new(), rig.hand_length());
        let proud = rig.character.as_ref().map_or(0.0, |character| character.proud);
        for (role, pose) in poses {
            let frames = pose.frames(rig);
            let hand = rig
                .solids
                .iter()
                .zip(rig.capsules(&frames))
                .filter(|(solid, _)| solid.is_bone && solid.part != Part::Arm);
            balls.extend(hand.map(|(_, capsule)| (role.point(capsule.ends[1]), capsule.radii[1] + proud)));
            let [elbow, wrist] = [Role::Elbow, Role::Wrist].map(|joint| role.point(frames[rig.joint(joint)].origin));
            balls.push((wrist, FOREARM * hand_length));
            cuffs.push((wrist.move_towards(elbow, (CUFF[1] - FOREARM) * hand_length), FOREARM * hand_length));
        }
        let trunk = rig.character.as_ref().and_then(|character| character.trunk(stance));
        Self { balls, cuffs, trunk, hand_length }
    }

    /// A lens on the hands alone, for a frame of `size` pixels whose lowest `reserved` share holds only the forearm.
    #[cfg(feature = "controller")]
    pub fn lens(&self, camera: &Camera, hand: Hand, mirror: bool, size: [u32; 2], reserved: f32) -> Lens {
        let lens = self.lens_for(Framing::default(), camera, (hand, mirror), size, reserved);
        // Pieces of a face and a shoulder would only hide the fingers' outline.
        Lens { shown: if self.trunk.is_some() { Shown::Hands } else { lens.shown }, ..lens }
    }

    pub fn has_figure(&self, framing: Framing) -> bool {
        framing.has_figure && self.trunk.is_some()
    }

    /// The same for any `framing`.
    pub fn lens_for(
        &self,
        framing: Framing,
        camera: &Camera,
        (hand, mirror): (Hand, bool),
        size: [u32; 2],
        reserved: f32,
    ) -> Lens {
        let figure = self.trunk.filter(|_| framing.has_figure);
        let is_behind = self.trunk.is_some() && (camera.rotation() * Vec3::Z).z < IN_FRONT;
        let shown = match figure {
            Some([low, _]) if framing.fades => Shown::From(low.y),
            None if framing.fades || is_behind => Shown::Hands,
            _ => Shown::Whole,
        };
        let corners = figure.into_iter().flat_map(|[low, high]| {
            (0..8).map(move |at| (Vec3::select(BVec3::new(at & 1 > 0, at & 2 > 0, at & 4 > 0), high, low), 0.0))
        });
        let cuffs = self.cuffs.iter().filter(|_| framing.fades && figure.is_none());
        let balls: Vec<(Vec3, f32)> = self.balls.iter().chain(cuffs).copied().chain(corners).collect();
        let (least, most) =
            balls.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &(centre, _)| (low.min(centre), high.max(centre)));
        let distance =
            (DISTANCE * self.hand_length).max(figure.map_or(0.0, |_| FIGURE_DISTANCE * least.distance(most)));
        let flip = |flipped: bool| Affine3A::from_scale(Vec3::new(if flipped { -1.0 } else { 1.0 }, 1.0, 1.0));
        let to_view = flip(mirror)
            * Affine3A::from_rotation_translation(camera.rotation().inverse(), Vec3::NEG_Z * distance)
            * flip(hand == Hand::Left)
            * Affine3A::from_translation(-least.midpoint(most));
        let Extent { low, high } = self.extent(&balls, &to_view);
        let aspect = size[0] as f32 / size[1] as f32;
        let wanted = (high - low) * (1.0 + 2.0 * MARGIN);
        let height = (wanted.y / (1.0 - reserved)).max(wanted.x / aspect);
        // Spare height goes mostly above, so that the elbow stays below the frame.
        let spare = height * (1.0 - reserved) - wanted.y;
        let below = if framing.fades { spare / 2.0 } else { (spare / 2.0).min(0.35 * wanted.y) };
        let bottom = low.y - MARGIN * (high.y - low.y) - reserved * height - below;
        let middle = Vec2::new((low.x + high.x) / 2.0, bottom + height / 2.0) - camera.pan * height;
        let half = Vec2::new(aspect, 1.0) * height / (2.0 * camera.zoom);
        let extent = Extent { low: middle - half, high: middle + half };
        let depths = [0.4 * distance, 1.6 * distance + self.trunk.map_or(0.0, |[low, high]| low.distance(high))];
        Lens { to_view, extent, distance, depths, size, enlarged: 1, shown }
    }

    /// The slopes that some `balls` cover.
    fn extent(&self, balls: &[(Vec3, f32)], to_view: &Affine3A) -> Extent {
        balls.iter().fold(Extent { low: Vec2::MAX, high: Vec2::MIN }, |extent, &(centre, radius)| {
            let seen = to_view.transform_point3(centre);
            let depth = (-seen.z).max(self.hand_length);
            Extent {
                low: extent.low.min((seen.xy() - radius) / depth),
                high: extent.high.max((seen.xy() + radius) / depth),
            }
        })
    }
}

/// The active hand on its way out of each sign.
fn lifts(alphabet: &Alphabet) -> Vec<HandPose> {
    let keys = alphabet.table.letters().map(|sign| alphabet.form(Some(sign)).active.first());
    keys.flat_map(|key| LIFTS.map(|lift| key.clone().shifted(lift))).collect()
}

/// A flat hand half-way between each two directions that are far apart. On that arc it goes further than at either end.
fn swings(alphabet: &Alphabet) -> Vec<HandPose> {
    let arm = [Role::Elbow, Role::Forearm, Role::Wrist].map(|role| alphabet.rig.joint(role));
    let mut directions: Vec<HandPose> = Vec::new();
    for key in alphabet.table.letters().map(|sign| alphabet.form(Some(sign)).active.first()) {
        if directions.iter().all(|known| known.shift.distance(key.shift) > SAME_PLACE) {
            let mut flat = HandPose::rest(&alphabet.rig).shifted(key.shift);
            arm.iter().for_each(|&joint| flat.rotations[joint] = key.rotations[joint]);
            directions.push(flat);
        }
    }
    let pairs = directions.iter().flat_map(|low| directions.iter().map(move |high| (low, high)));
    let half_way = |(low, high): (&HandPose, &HandPose)| {
        let mut pose = low.clone();
        pose.advance(&high.since(low, 1.0), 0.5);
        pose
    };
    pairs.filter(|(low, high)| high.shift.y - low.shift.y > SWING).map(half_way).collect()
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::spell::tests::every_pair;

    #[test]
    fn the_hand_never_leaves_the_frame() {
        let speller = crate::spell::tests::asl();
        let fluent = |signer| Style { manner: Manner::Fluent, speed: 5.0, signer, symbols: true, ..Style::default() };
        for style in [Style::default()].into_iter().chain((0..40).map(fluent)) {
            let envelope = Envelope::of_speller(&speller, (&style).into());
            let lenses = [View::Front, View::Signer, View::Side]
                .map(|view| envelope.lens(&view.camera(Hand::Right, false), Hand::Right, false, [512; 2], 0.0));
            let runs = speller
                .spelling("wwwww yyyy 1000000 llllzzzzz yyyj b h p q l 5 abababababyq ll@ll.ll-ll/a", &style)
                .unwrap();
            let pairs = (style == Style::default()).then(|| every_pair(&speller, &style));
            pairs.into_iter().chain([runs]).for_each(|spelling| assert_in_frame(&spelling, &lenses));
        }
    }

    #[test]
    fn nor_does_it_as_it_swings_from_one_direction_to_another() {
        for (alphabet, text) in
            [("jsl", "てねてくねはてぐべてぱょねねくく"), ("ksl", "ㅂㅊㅂㄹㅊㅖㅂㄸㄲㅗㅊ"), ("sts", "JMJCMPPPJZWM")]
        {
            let speller = Speller::new(Alphabet::open(alphabet, Rig::built_in()).unwrap());
            for style in [Style::default(), Style { manner: Manner::Fluent, speed: 5.0, signer: 3, ..Style::default() }]
            {
                let envelope = Envelope::of_speller(&speller, (&style).into());
                let lens = envelope.lens(&View::Front.camera(Hand::Right, false), Hand::Right, false, [512; 2], 0.0);
                assert_in_frame(&speller.spelling(text, &style).unwrap(), &[lens]);
            }
        }
    }

    #[test]
    fn nor_does_either_of_two_hands() {
        for (alphabet, text) in [("bsl", None), ("auslan", Some("a67w8q9h6y")), ("dgs", Some("6789966"))] {
            let speller = Speller::new(Alphabet::open(alphabet, Rig::built_in()).unwrap());
            let style = Style { neutral: alphabet != "dgs", ..Style::default() };
            let envelope = Envelope::of_speller(&speller, Scope { has_base: true, ..Scope::from(&style) });
            let camera = |view: View| view.camera(Hand::Right, speller.table().has_two_hands);
            let lenses =
                [View::Front, View::Signer].map(|view| envelope.lens(&camera(view), Hand::Right, false, [512; 2], 0.0));
            let spelling =
                text.map_or_else(|| every_pair(&speller, &style), |it| speller.spelling(it, &style).unwrap());
            assert_in_frame(&spelling, &lenses);
        }
    }

    fn assert_in_frame(spelling: &Spelling, lenses: &[Lens]) {
        let rig = spelling.rig();
        for frame in 0..(spelling.track.duration * 40.0) as u32 {
            let pose = spelling.sample(f64::from(frame) / 40.0);
            let capsules = pose.iter().flat_map(|(role, hand)| crate::motion::Flesh::of(rig, role, hand).capsules);
            for (_, capsule) in rig.solids.iter().cycle().zip(capsules).filter(|(solid, _)| solid.part != Part::Arm) {
                for lens in lenses {
                    let (centre, radius) = (lens.pixel(capsule.ends[1]), capsule.radii[1] / lens.pixel_size());
                    let sign = &spelling.track.sign(spelling.track.step_at(f64::from(frame) / 40.0)).label;
                    assert!(
                        centre.min_element() > radius && centre.max_element() < 512.0 - radius,
                        "{centre} going to {sign} in {:?}",
                        spelling.style
                    );
                }
            }
        }
    }
}
