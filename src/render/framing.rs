//! Fits the frame to everywhere that the hands can go.

use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::Camera;
use super::upper_arm::UpperArm;
use crate::alphabet::Alphabet;
use crate::motion::{HandPose, SignerPose};
use crate::rig::{Hand, HandRole, Part, Rig, Role};
use crate::spell::{Manner, Notation, Numbers, Signer, Speller, Spelling, Style};

/// From the eye to the hand, in hand lengths: a talking distance, with little distortion.
const DISTANCE: f32 = 5.0;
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
    centre: Vec3,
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

/// The part of the view that a frame shows, as slopes from the line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: Vec2,
    pub high: Vec2,
}

/// Carries a right-handed signer's world onto the pixels of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// It mirrors for the left hand, and again for the mirror view.
    pub to_view: Affine3A,
    pub extent: Extent,
    /// Metres from the eye to the middle of the envelope.
    pub distance: f32,
    /// Metres from the eye to the nearest and the furthest that is drawn.
    pub depths: [f32; 2],
    pub size: [u32; 2],
    /// How many of its pixels will be averaged into one, each way.
    pub enlarged: u32,
}

impl Envelope {
    pub fn new(rig: &Rig, poses: impl IntoIterator<Item = SignerPose>) -> Self {
        let hands =
            poses.into_iter().flat_map(|pose| [(HandRole::Active, Some(pose.active)), (HandRole::Base, pose.base)]);
        Self::of_hands(rig, hands.filter_map(|(role, pose)| Some((role, pose?))))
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
        let mut envelope = Self::of_hands(&alphabet.rig, poses.chain(swung));
        envelope.balls.iter_mut().filter(|_| has_signers).for_each(|(_, radius)| *radius += Signer::REACH);
        envelope
    }

    fn of_hands(rig: &Rig, poses: impl Iterator<Item = (HandRole, HandPose)>) -> Self {
        let (mut balls, hand_length) = (Vec::new(), rig.hand_length());
        for (role, pose) in poses {
            let frames = pose.frames(rig);
            let hand = rig
                .solids
                .iter()
                .zip(rig.capsules(&frames))
                .filter(|(solid, _)| solid.is_bone && solid.part != Part::Arm);
            balls.extend(hand.map(|(_, capsule)| (role.point(capsule.ends[1]), capsule.radii[1])));
            balls.push((role.point(frames[rig.joint(Role::Wrist)].origin), FOREARM * hand_length));
        }
        let (low, high) =
            balls.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &(centre, _)| (low.min(centre), high.max(centre)));
        Self { balls, centre: low.midpoint(high), hand_length }
    }

    /// A lens for a frame of `size` pixels, whose lowest `reserved` share holds only the forearm.
    pub fn lens(&self, camera: &Camera, hand: Hand, mirror: bool, size: [u32; 2], reserved: f32) -> Lens {
        let distance = DISTANCE * self.hand_length;
        let flip = |flipped: bool| Affine3A::from_scale(Vec3::new(if flipped { -1.0 } else { 1.0 }, 1.0, 1.0));
        let to_view = flip(mirror)
            * Affine3A::from_rotation_translation(camera.rotation().inverse(), Vec3::NEG_Z * distance)
            * flip(hand == Hand::Left)
            * Affine3A::from_translation(-self.centre);
        let Extent { low, high } = self.extent(&to_view);
        let aspect = size[0] as f32 / size[1] as f32;
        let wanted = (high - low) * (1.0 + 2.0 * MARGIN);
        let height = (wanted.y / (1.0 - reserved)).max(wanted.x / aspect);
        // Spare height goes mostly above, so that the elbow stays below the frame.
        let spare = height * (1.0 - reserved) - wanted.y;
        let bottom = low.y - MARGIN * (high.y - low.y) - reserved * height - (spare / 2.0).min(0.35 * wanted.y);
        let middle = Vec2::new((low.x + high.x) / 2.0, bottom + height / 2.0) - camera.pan * height;
        let half = Vec2::new(aspect, 1.0) * height / (2.0 * camera.zoom);
        let extent = Extent { low: middle - half, high: middle + half };
        Lens { to_view, extent, distance, depths: [0.4 * distance, 1.6 * distance], size, enlarged: 1 }
    }

    /// The slopes that the balls cover.
    pub fn extent(&self, to_view: &Affine3A) -> Extent {
        self.balls.iter().fold(Extent { low: Vec2::MAX, high: Vec2::MIN }, |extent, &(centre, radius)| {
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

impl Lens {
    /// The same view of the space that one hand is posed in.
    pub fn on(&self, role: HandRole) -> Self {
        Self { to_view: self.to_view * Affine3A::from_scale(role.point(Vec3::ONE)), ..*self }
    }

    pub fn is_mirrored(&self) -> bool {
        self.to_view.matrix3.determinant() < 0.0
    }

    /// From view space to wgpu's clip space.
    pub fn projection(&self) -> Mat4 {
        let [near, far] = self.depths;
        let Extent { low, high } = self.extent;
        let (scale, shift) = (2.0 / (high - low), (high + low) / (high - low));
        let depth = far / (near - far);
        Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * scale.y,
            Vec4::new(shift.x, shift.y, depth, -1.0),
            Vec4::Z * near * depth,
        )
    }

    /// Where a point falls, in pixels from the top left.
    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let seen = self.to_view.transform_point3(point);
        let share = (seen.xy() / -seen.z - self.extent.low) / (self.extent.high - self.extent.low);
        Vec2::new(share.x * self.size[0] as f32, (1.0 - share.y) * self.size[1] as f32)
    }

    /// The size of a finished pixel at the hand, in metres.
    pub fn pixel_size(&self) -> f32 {
        (self.extent.high.y - self.extent.low.y) * self.distance * self.enlarged as f32 / self.size[1] as f32
    }

    /// The same view with more round it, mostly above and to the sides.
    #[cfg(feature = "controller")]
    pub fn widened(&self, factor: f32) -> Self {
        let more = (self.extent.high - self.extent.low) * (factor - 1.0);
        let below = Vec2::new(0.5, 0.25);
        Self {
            extent: Extent { low: self.extent.low - more * below, high: self.extent.high + more * (1.0 - below) },
            ..*self
        }
    }

    /// The same view, in a frame that goes on for so many `rows` of pixels above it.
    #[cfg(feature = "controller")]
    pub fn with_headroom(mut self, rows: u32) -> Self {
        self.extent.high.y += (self.extent.high.y - self.extent.low.y) * rows as f32 / self.size[1] as f32;
        self.size[1] += rows;
        self
    }

    /// The box of pixels outside which there is no hand, within the frame.
    pub fn bounds(&self, rig: &Rig, pose: &SignerPose) -> [[u32; 2]; 2] {
        // Skin stands this far proud of the capsules, and an outline further, in hand lengths.
        const PROUD: f32 = 0.04;
        let (proud, mut low, mut high) = (PROUD * rig.hand_length(), Vec2::MAX, Vec2::MIN);
        let mut capsules = Vec::new();
        for hand @ (role, pose) in pose.iter() {
            let (frames, arm) = (pose.frames(rig), UpperArm::of(rig, self, hand));
            let own = rig.capsules(&frames).zip(&rig.solids).map(|(capsule, solid)| (role, capsule, solid.breadth));
            capsules.extend(own.chain(arm.map(|arm| (role, UpperArm::capsule(rig).placed(&arm.frame), [1.0; 2]))));
        }
        for (role, capsule, breadth) in capsules {
            for (end, point) in capsule.ends.map(|point| role.point(point)).into_iter().enumerate() {
                let nearer = self.distance / -self.to_view.transform_point3(point).z;
                let reach =
                    1.05 * (capsule.radii[end] * breadth[end].max(1.0) + proud) * nearer.abs() / self.pixel_size();
                let centre = self.pixel(point);
                (low, high) = (low.min(centre - reach), high.max(centre + reach));
            }
        }
        let frame = UVec2::from(self.size);
        [low.as_uvec2().min(frame).into(), high.ceil().as_uvec2().min(frame).max(low.as_uvec2().min(frame)).into()]
    }

    /// The same view, of the `size` pixels from `corner` on, enlarged `scale` times.
    pub fn cropped(&self, corner: [u32; 2], size: [u32; 2], scale: u32) -> Self {
        let step = (self.extent.high - self.extent.low) / UVec2::from(self.size).as_vec2();
        let (left, top) =
            (self.extent.low.x + step.x * corner[0] as f32, self.extent.high.y - step.y * corner[1] as f32);
        let extent = Extent {
            low: Vec2::new(left, top - step.y * size[1] as f32),
            high: Vec2::new(left + step.x * size[0] as f32, top),
        };
        Self { extent, size: size.map(|side| side * scale), enlarged: scale, ..*self }
    }
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::render::View;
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
