//! Draws the editor's figure: the hand as it is spelled with, or a scene.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Rect;
use glam::{Affine3A, Vec3};

use super::picking;
use super::view::Aids;
use crate::app::screen::region;
use crate::diagnostic::Result;
use crate::editor::Poser;
use crate::figure::{Figure, FigurePose, Local};
use crate::motion::HandPose;
use crate::render::{
    Appearance, DepthCues, Eye, Floor, Gpu, Haze, Model, Presentation, Renderer, SceneRenderer, Shadow, Shot, Target,
};
use crate::rig::{Hands, Role};
use crate::scene::{Arrangement, Bounds, Ray, Scene};

/// How one frame is seen.
#[derive(Clone, Copy)]
pub struct Moment {
    pub eye: Eye,
    /// Pixels from the window's top left.
    pub corner: [u32; 2],
    pub aids: Aids,
    pub appearance: Appearance,
    /// Whether more frames follow at once, so that this one must be quick.
    pub is_moving: bool,
}

pub struct Canvas {
    /// The pose of a sign's other hand, which stands beside the figure as its mirror image does.
    pub other: Option<HandPose>,
    moment: Option<Moment>,
    /// What was last arranged.
    pose: FigurePose,
    hidden: BTreeSet<usize>,
    selected: Option<usize>,
    /// A copy of the figure's scene, in that pose.
    scenery: Option<(Scene, Arrangement)>,
    shadow: Option<Arc<Shadow>>,
    /// The adapter that the renderers were made on.
    gpu: Option<Gpu>,
    hand: Option<Renderer>,
    scene: Option<Result<SceneRenderer>>,
}

impl Canvas {
    pub fn new(figure: &Figure) -> Self {
        let scenery = figure.scene().map(|scene| (Scene::clone(scene), Arrangement::new(scene, &Affine3A::IDENTITY)));
        let (pose, hidden) = (Vec::new(), BTreeSet::new());
        Self {
            other: None,
            moment: None,
            pose,
            hidden,
            selected: None,
            scenery,
            shadow: None,
            gpu: None,
            hand: None,
            scene: None,
        }
    }

    /// Drops its renderers, until it next draws.
    pub fn release(&mut self) {
        (self.hand, self.scene) = (None, None);
    }

    /// Round a scene's surfaces in a pose.
    pub fn bounds(&self, figure: &Figure, pose: &[Local]) -> Option<Bounds> {
        let mut scene = self.scenery.as_ref()?.0.clone();
        figure.pose_scene(pose, &mut scene);
        scene.bounds(&scene.world_matrices())
    }

    pub fn arrange(
        &mut self,
        figure: &Figure,
        pose: &[Local],
        hidden: &BTreeSet<usize>,
        selected: Option<usize>,
        moment: Moment,
    ) {
        let has_changed = (pose, hidden, selected) != (&self.pose, &self.hidden, self.selected);
        if has_changed {
            (self.pose, self.hidden, self.selected, self.shadow) = (pose.into(), hidden.clone(), selected, None);
        }
        if let Some(((scene, arrangement), at_rest)) = self.scenery.as_mut().zip(figure.scene()) {
            if has_changed {
                figure.pose_scene(pose, scene);
                let nodes = scene.nodes.iter_mut().zip(&at_rest.nodes).enumerate();
                nodes.for_each(|(index, (node, own))| node.visible = own.visible && !hidden.contains(&index));
            }
            arrangement.update(scene, &moment.eye.matrix, has_changed);
        }
        self.moment = Some(moment);
    }

    /// The node that a click along `ray` selects.
    pub fn pick(&self, figure: &Figure, poser: &dyn Poser, ray: Ray) -> Option<usize> {
        match &self.scenery {
            Some((scene, arrangement)) => picking::in_scene(figure, scene, arrangement, ray),
            None => picking::in_hand(figure, &HandPose::of(poser.pose()), self.hidden_joints(figure), ray),
        }
    }

    /// A bit for each of the hand's joints that is in a hidden branch.
    fn hidden_joints(&self, figure: &Figure) -> u64 {
        bits(figure, |joint| figure.lineage(joint).any(|above| self.hidden.contains(&above)))
    }

    /// The hand's selected joint has its bone lit, or the nearest that shows where it is.
    fn lit_joints(&self, figure: &Figure) -> u64 {
        let role = |joint: usize| figure.rig().and_then(|rig| rig.joints[joint].role);
        let Some(selected) = self.selected else { return 0 };
        bits(figure, |joint| match (role(selected), role(joint)) {
            (Some(Role::Tip(ours)), Some(Role::End(theirs))) => ours == theirs,
            (Some(Role::Wrist), Some(Role::Palm(_))) | (Some(Role::Elbow), Some(Role::Forearm)) => true,
            _ => joint == selected,
        })
    }

    /// The selected node and what it holds, as far as the next named joints.
    fn lit_nodes(&self, figure: &Figure, scene: &Scene) -> Vec<bool> {
        let mut lit = vec![false; scene.nodes.len()];
        for (index, node) in scene.nodes.iter().enumerate().skip(self.selected.unwrap_or(usize::MAX)) {
            let is_own_part = || figure.joint_at(index).is_some_and(|joint| figure.joints[joint].is_named);
            lit[index] =
                self.selected == Some(index) || (node.parent.is_some_and(|parent| lit[parent]) && !is_own_part());
        }
        lit
    }

    fn depth_cues(&mut self, figure: &Figure, Moment { aids, eye, .. }: Moment, middle: Vec3) -> DepthCues {
        if aids.shadow && self.shadow.is_none() {
            let of_scene =
                self.scenery.as_ref().map(|(scene, arrangement)| Shadow::of_scene(figure, scene, arrangement));
            self.shadow = of_scene
                .or(figure.rig().map(|rig| Shadow::of_hand(figure, rig, &HandPose::of(&self.pose))))
                .map(Arc::new);
        }
        let floor = Floor::under(figure, middle, aids.floor, self.shadow.clone().filter(|_| aids.shadow));
        let (distance, depth) = (
            middle.distance(eye.matrix.translation.into()),
            if figure.rig().is_some() { 0.25 } else { 1.0 } * figure.size,
        );
        DepthCues {
            floor: (aids.floor || aids.shadow).then_some(floor),
            haze: aids.fog.then_some(Haze([distance - 0.35 * depth, distance + depth])),
        }
    }

    /// Clears `texture`, and draws what was last arranged. Returns the pixels that it drew in, if any.
    pub fn draw(
        &mut self,
        figure: &Figure,
        gpu: &Gpu,
        grown: Option<&Model>,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<Option<Rect>> {
        let Some(moment @ Moment { eye, corner, appearance, is_moving, .. }) = self.moment else { return Ok(None) };
        let Some(drawn) = region(texture, corner, eye.size) else { return Ok(None) };
        if self.gpu.replace(gpu.clone()).is_none_or(|known| !known.is(gpu)) {
            self.release();
        }
        let (target, is_software) = (Target { texture, corner }, gpu.is_software());
        let anti_aliased = appearance.quality.anti_aliases(is_software && is_moving);
        let Some(rig) = figure.rig() else {
            let middle = self
                .scenery
                .as_ref()
                .and_then(|(_, arrangement)| arrangement.bounds())
                .map_or(Vec3::ZERO, |bounds| bounds.center());
            let cues = self.depth_cues(figure, moment, middle);
            let Some((scene, arrangement)) = &self.scenery else { return Ok(None) };
            let presentation =
                Presentation { background: appearance.background, cues, lit: self.lit_nodes(figure, scene) };
            let renderer = self
                .scene
                .get_or_insert_with(|| SceneRenderer::new(gpu, scene))
                .as_mut()
                .map_err(|error| error.clone())?;
            renderer.draw(encoder, (scene, arrangement), (&eye, Some(&presentation)), &target, anti_aliased);
            return Ok(Some(drawn));
        };
        let wrist = figure.pivot(&self.pose, rig.joint(Role::Wrist));
        let reach =
            if rig.character.is_some() { 4.0 } else { 0.8 + 0.5 * f32::from(self.other.is_some()) } * figure.size;
        let shot = Shot {
            anti_aliased,
            in_motion: is_moving,
            lit_joints: self.lit_joints(figure),
            hidden_joints: self.hidden_joints(figure),
            cues: self.depth_cues(figure, moment, wrist),
            ..Shot::new(
                Hands { active: HandPose::of(&self.pose), base: self.other.clone() },
                eye.lens(wrist, reach),
                appearance,
            )
        };
        let (look, detail, tone) = (appearance.look, appearance.quality.detail(!is_software), appearance.tone);
        let model = || {
            grown
                .filter(|model| Arc::ptr_eq(&model.rig, rig))
                .cloned()
                .unwrap_or_else(|| Model::new(rig, look, detail, tone))
        };
        let renderer = self.hand.get_or_insert_with(|| Renderer::new(gpu, model()));
        renderer.follow(rig, appearance, !is_software);
        renderer.draw(encoder, &shot, &target);
        Ok(Some(drawn))
    }
}

/// A hand has no more joints than this has bits.
fn bits(figure: &Figure, is_set: impl Fn(usize) -> bool) -> u64 {
    (0..figure.joints.len()).filter(|&joint| is_set(joint)).map(|joint| 1_u64.unbounded_shl(joint as u32)).sum()
}
