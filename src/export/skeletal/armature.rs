//! The skeleton that a 3D file gets: the rig's own joints, or a character's or a scene's nodes with their own names, scale and axes.

use glam::{Affine3A, Quat, Vec3};

use crate::clip::Clip;
use crate::motion::{HandPose, SignerPose};
use crate::rig::{Character, Digit, Frame, Hand, HandRole, Hands, Idle, Rig, Role};
use crate::scene::Original;
use crate::skin::{Bone, Mesh};
#[cfg(feature = "app")]
use {super::scene::link_poses, crate::animation::Sampler};

/// A link's frame in its parent, and its scale.
pub type LinkPose = (Frame, Vec3);

pub struct Link {
    pub name: String,
    /// Parents come first, and only the first link has none.
    pub parent: Option<usize>,
    pub scale: Vec3,
    pub is_tip: bool,
    /// A character's own node, unless it is a root or a fingertip that was added.
    pub node: Option<usize>,
}

impl Link {
    pub fn root() -> Self {
        Self { name: "fingerspell".into(), parent: None, scale: Vec3::ONE, is_tip: false, node: None }
    }
}

pub enum Source<'a> {
    /// Each hand's links are these bones, from its own first link on. Two hands hang from one root.
    Rig(Vec<Bone>, Hands<usize>),
    /// For each link, its carrier and its place in the file's world at rest; and whether the hand is loose.
    Character(&'a Character, Vec<(usize, Affine3A)>, bool),
    /// The joint that each link but the first is.
    #[cfg(feature = "app")]
    Scene(&'a Sampler, Vec<usize>),
}

pub struct Armature<'a> {
    pub links: Vec<Link>,
    pub(super) rig: &'a Rig,
    /// `Left` if what is written is a mirror image of its source.
    pub(super) mirror: Hand,
    pub(super) source: Source<'a>,
}

impl<'a> Armature<'a> {
    /// `bones` are those of the mesh that it will carry. Without them it has one link for each joint.
    pub fn of(clip: &'a Clip, bones: Option<&[Bone]>) -> Self {
        let (rig, hand) = (clip.rig(), clip.style.hand);
        #[cfg(feature = "app")]
        if let Some(scenery) = clip.scenery() {
            return Self::of_scene(rig, scenery);
        }
        if let Some(character) = &rig.character {
            return Self::of_character(rig, character, hand, clip.hands());
        }
        let bones: Vec<Bone> =
            bones.map_or_else(|| (0..rig.joints.len()).map(|joint| Bone { joint, half: false }).collect(), Vec::from);
        let mut links = Vec::from_iter(clip.hands().base.map(|_| Link::root()));
        let root = (!links.is_empty()).then_some(0);
        let firsts = clip.hands().map(|role| {
            let first = links.len();
            links.extend(bones.iter().map(|bone| {
                let joint = &rig.joints[bone.joint];
                let name = format!("{}{}{}", role.prefix(), joint.name, if bone.half { "_half" } else { "" });
                let parent = joint.parent.map(|parent| first + parent).or(root);
                Link { name, parent, scale: Vec3::ONE, is_tip: matches!(joint.role, Some(Role::Tip(_))), node: None }
            }));
            first
        });
        Self { links, rig, mirror: hand, source: Source::Rig(bones, firsts) }
    }

    /// The glTF file that an animation can be added to, and whether each link moves in it.
    pub fn original(&self) -> Option<(&Original, Vec<bool>)> {
        let scene = match &self.source {
            Source::Character(character, ..) if self.why_not_original().is_none() => &character.scene,
            #[cfg(feature = "app")]
            Source::Scene(scenery, _) => scenery.figure().scene()?,
            _ => return None,
        };
        Some((scene.original.as_deref()?, self.moving()))
    }

    /// Why a character's own glTF file cannot take the animation, for its user.
    pub fn why_not_original(&self) -> Option<String> {
        let Source::Character(character, _, is_loose) = &self.source else { return None };
        let cause = match () {
            () if self.mirror == Hand::Left => "has only the other hand, so a mirror image of it",
            () if !is_loose && !character.has_body() => {
                "has a hand on no whole arm, so a copy that turns with the hand"
            }
            () => return None,
        };
        let source = character.scene.original.as_ref().map(|_| &self.rig.source)?;
        Some(format!("{source} {cause} is written, without its textures and its own animations"))
    }

    /// Whether each link ever moves in its parent.
    pub fn moving(&self) -> Vec<bool> {
        match &self.source {
            Source::Rig(..) => vec![true; self.links.len()],
            Source::Character(_, places, _) => {
                let links = self.links.iter().zip(places);
                links
                    .map(|(link, (carrier, _))| link.parent.is_some_and(|parent| places[parent].0 != *carrier))
                    .collect()
            }
            #[cfg(feature = "app")]
            Source::Scene(scenery, kept) => super::scene::moving(scenery, kept),
        }
    }

    /// The first link of each hand, if its links are a rig's own joints. No other link then slides.
    pub fn own_hands(&self) -> Option<&Hands<usize>> {
        if let Source::Rig(_, firsts) = &self.source { Some(firsts) } else { None }
    }

    pub fn may_slide(&self, link: usize) -> bool {
        self.own_hands().is_none_or(|firsts| firsts.iter().any(|(_, &first)| first == link))
    }

    /// Each link at a time in the clip.
    pub fn sample(&self, clip: &Clip, seconds: f64) -> Vec<LinkPose> {
        #[cfg(feature = "app")]
        if let Source::Scene(scenery, kept) = &self.source {
            return link_poses(scenery.figure(), kept, &scenery.pose(seconds));
        }
        self.locals(Some(&clip.sample(seconds)))
    }

    /// The file's skeleton under one root. A missing fingertip is added.
    fn of_character(rig: &'a Rig, character: &'a Character, hand: Hand, hands: Hands<HandRole>) -> Self {
        let other = character.other.as_ref().filter(|_| hands.base.is_some());
        let (scene, world) = (&character.scene, character.scene.world_matrices());
        let mut links = vec![Link::root()];
        let (mut places, mut link_of) =
            (vec![(character.driven.len(), Affine3A::IDENTITY)], Vec::with_capacity(scene.nodes.len()));
        let mut add = |name: String, node: Option<usize>, parent: usize, carrier: usize, place: Affine3A| {
            let scale = (places[parent].1.inverse() * place).to_scale_rotation_translation().0;
            let joint = other.and_then(|other| carrier.checked_sub(other.first)).unwrap_or(carrier);
            let is_tip = rig.joints.get(joint).is_some_and(|joint| matches!(joint.role, Some(Role::Tip(_))));
            links.push(Link { name, parent: Some(parent), scale, is_tip, node });
            places.push((carrier, place));
            links.len() - 1
        };
        for (index, node) in scene.nodes.iter().enumerate() {
            let parent = node.parent.map_or(0, |parent| link_of[parent]);
            let kept = node
                .transform()
                .filter(|_| character.skeleton[index] && world[index].matrix3.determinant().is_normal());
            link_of.push(kept.map_or(parent, |transform| {
                let name =
                    node.body_name.as_ref().or(node.name.as_ref()).map_or(format!("node_{index}"), ToString::to_string);
                add(
                    name,
                    Some(index),
                    parent,
                    character.carrier(index, other.is_none().then_some(Idle::Hanging)),
                    world[index] * Affine3A::from_translation(transform.center),
                )
            }));
        }
        let own = (HandRole::Active, 0, &character.driven, &character.binds);
        let other = other.map(|other| (HandRole::Base, other.first, &other.driven, &other.binds));
        for (role, first, driven, binds) in [own].into_iter().chain(other) {
            for digit in Digit::ALL {
                let [end, tip] = [Role::End(digit), Role::Tip(digit)].map(|role| rig.joint(role));
                if let (None, Some(end)) = (driven[tip], driven[end]) {
                    let translation = character.to_standard.inverse().transform_point3(binds[tip].origin).into();
                    let name = format!("{}{}", role.prefix(), rig.joints[tip].name);
                    add(name, None, link_of[end], first + tip, Affine3A { translation, ..world[end] });
                }
            }
        }
        Self {
            links,
            rig,
            mirror: if hand == character.side { Hand::Right } else { Hand::Left },
            source: Source::Character(character, places, character.is_loose(rig)),
        }
    }

    /// Each link in its parent. With no pose, the file's own, or the flat hand.
    pub fn locals(&self, pose: Option<&SignerPose>) -> Vec<LinkPose> {
        let locals: Vec<Frame> = match &self.source {
            #[cfg(feature = "app")]
            Source::Scene(scenery, kept) => return link_poses(scenery.figure(), kept, &scenery.figure().at_rest()),
            Source::Rig(bones, firsts) => {
                let mut locals = vec![Frame::default(); firsts.active];
                for (role, &first) in firsts.iter() {
                    let pose = pose.and_then(|pose| pose.get(role));
                    let rotation = |bone: &Bone| pose.map_or(Quat::IDENTITY, |pose| pose.rotations[bone.joint]);
                    locals.extend(
                        bones.iter().map(|bone| role.side(Hand::Right).frame(bone.local(self.rig, rotation(bone)))),
                    );
                    locals[first].origin += role.point(pose.map_or(Vec3::ZERO, |pose| pose.shift));
                }
                locals
            }
            Source::Character(character, places, is_loose) => {
                let motions: Option<Vec<Affine3A>> = pose.map(|pose| {
                    let mut motions = pose.motions_in_file(self.rig, character);
                    // The hand's own bones then carry all of its turning, and so fit the file that they came from.
                    motions[self.rig.joints.len()..=character.driven.len()]
                        .iter_mut()
                        .filter(|_| *is_loose)
                        .for_each(|motion| *motion = Affine3A::IDENTITY);
                    motions
                });
                let local = |(link, &(carrier, place)): (&Link, &(usize, Affine3A))| {
                    let (above, parent) = link.parent.map_or((usize::MAX, Affine3A::IDENTITY), |parent| places[parent]);
                    // A link that moves with its parent keeps its place in it exactly.
                    let moved = motions.as_ref().filter(|_| above != carrier).map(|motions| {
                        motions.get(above).map_or(Affine3A::IDENTITY, Affine3A::inverse) * motions[carrier]
                    });
                    let (_, rotation, origin) = (parent.inverse() * moved.unwrap_or(Affine3A::IDENTITY) * place)
                        .to_scale_rotation_translation();
                    Frame { rotation: rotation.normalize(), origin }
                };
                self.links.iter().zip(places).map(local).collect()
            }
        };
        locals.into_iter().zip(&self.links).map(|(local, link)| (self.mirror.frame(local), link.scale)).collect()
    }

    pub fn worlds(&self, locals: &[LinkPose]) -> Vec<Affine3A> {
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(locals.len());
        for (link, &(local, scale)) in self.links.iter().zip(locals) {
            worlds.push(
                link.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent])
                    * local.matrix()
                    * Affine3A::from_scale(scale),
            );
        }
        worlds
    }

    /// From standard space into the written file's. It may mirror.
    pub fn to_file(&self) -> Affine3A {
        let own = if let Source::Character(character, ..) = &self.source {
            character.to_standard.inverse()
        } else {
            Affine3A::IDENTITY
        };
        Affine3A::from_scale(self.mirror.point(Vec3::ONE)) * own
    }

    /// Metres of standard space round a link that it is taken to carry, at the least.
    pub fn girth(&self) -> f32 {
        #[cfg(feature = "app")]
        if let Source::Scene(scenery, _) = &self.source {
            return 0.1 * scenery.figure().size;
        }
        0.12 * self.rig.hand_length()
    }

    /// The file's units in a metre of standard space.
    pub fn unit(&self) -> f32 {
        self.to_file().x_axis.length()
    }

    /// The link that each of a mesh's bones is in one hand, and each link's world matrix in the pose that the mesh is in.
    pub fn binding(&self, mesh: &Mesh, role: HandRole) -> (Vec<usize>, Vec<Affine3A>) {
        match &self.source {
            #[cfg(feature = "app")]
            Source::Scene(..) => (Vec::new(), self.worlds(&self.locals(None))),
            Source::Rig(bones, firsts) => {
                let first = firsts.get(role).copied().unwrap_or_default();
                let pose = firsts.map(|_| HandPose { rotations: mesh.bind_pose.clone(), ..HandPose::rest(self.rig) });
                ((first..first + bones.len()).collect(), self.worlds(&self.locals(Some(&pose))))
            }
            Source::Character(character, places, _) => {
                // A joint that the file lacks, such as a bone of the palm, is left to the wrist.
                let own = |carrier| places.iter().position(|place| place.0 == carrier);
                let ([wrist, forearm], body) =
                    ([Role::Wrist, Role::Forearm].map(|role| self.rig.joint(role)), character.driven.len());
                let link = |carrier: usize| {
                    let first = if carrier > body { body + 1 } else { 0 };
                    own(carrier).or(own(first + wrist)).or(own(first + forearm))
                };
                ((0..=2 * body).map(|carrier| link(carrier).unwrap_or(0)).collect(), self.worlds(&self.locals(None)))
            }
        }
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        (parent + 1..self.links.len()).filter(move |&child| self.links[child].parent == Some(parent))
    }
}
