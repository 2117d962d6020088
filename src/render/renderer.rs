//! Draws one model, pose after pose. A base hand is the same model in a mirror.

use super::attachments::{Attachments, Target};
#[cfg(feature = "app")]
use super::floor::{FloorPainter, Sight};
use super::lens::Shown;
use super::materials::Materials;
use super::pipelines::{DEPTH, Pass, Pipelines, Variant};
use super::uniforms::{Uniforms, has_bit, shade};
use super::{Appearance, Colour, Gpu, Lens, Model, batches};
use crate::motion::SignerPose;
use crate::rig::{Digit, Frame};

/// One picture to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub pose: SignerPose,
    pub lens: Lens,
    pub background: Colour,
    pub anti_aliased: bool,
    /// Takes the mesh's draft, if it has one.
    pub in_motion: bool,
    /// Whether its colours will be cut to a palette, which would hide the finest anti-aliasing.
    pub is_paletted: bool,
    /// Whether the same picture is likely to be wanted again.
    pub may_recur: bool,
    /// The active hand's digits to draw the eye to.
    pub lit: Vec<Digit>,
    /// A bit for each joint whose own part is lit up, and for each whose part is left out.
    pub lit_joints: u64,
    pub hidden_joints: u64,
    #[cfg(feature = "app")]
    pub cues: super::DepthCues,
}

impl Shot {
    pub fn new(pose: SignerPose, lens: Lens, appearance: Appearance) -> Self {
        Self {
            pose,
            lens,
            background: appearance.background,
            anti_aliased: appearance.quality.anti_aliases(false),
            in_motion: false,
            is_paletted: false,
            may_recur: false,
            lit: Vec::new(),
            lit_joints: 0,
            hidden_joints: 0,
            #[cfg(feature = "app")]
            cues: Default::default(),
        }
    }

    /// A frame of a live view. A software adapter keeps up with a moving hand only if its edges are left rough.
    #[cfg(feature = "controller")]
    pub fn live(pose: SignerPose, lens: Lens, appearance: Appearance, in_motion: bool, is_software: bool) -> Self {
        let anti_aliased = appearance.quality.anti_aliases(is_software && in_motion);
        Self { in_motion, anti_aliased, ..Self::new(pose, lens, appearance) }
    }
}

/// A model on the device.
struct Loaded {
    model: Model,
    inverse_binds: Vec<Frame>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// Where each run of the indices ends: the whole mesh's hand and forearm, then its draft's, and an upper arm.
    ends: [u32; 5],
    hidden_joints: u64,
    /// A character's own, whose parts are then all of the first run.
    materials: Option<Materials>,
}

impl Loaded {
    fn new(gpu: &Gpu, model: Model, hidden_joints: u64) -> Self {
        let mesh = &model.mesh;
        let is_shown = |triangle: &&[u32]| {
            hidden_joints == 0 || !triangle.iter().any(|&vertex| has_bit(hidden_joints, mesh.joint_of(vertex)))
        };
        // The forearm comes last, so that the hand shows through where that fades.
        let [mut whole, mut draft] = [&mesh.indices, &mesh.draft]
            .map(|indices| mesh.hand_and_forearm(&model.rig, indices.chunks(3).filter(is_shown)));
        let mut vertices = model.shader_vertices();
        if !mesh.is_own {
            let usual = std::mem::take(&mut vertices);
            [&mut whole, &mut draft].into_iter().for_each(|runs| batches::arrange(runs, &usual, &mut vertices));
        }
        let materials = model.dressed().map(|character| {
            let (surface, mut indices) = (&character.surface, Vec::new());
            let parts = surface.parts.iter().map(|part| {
                let (start, own) = (indices.len() as u32, surface.triangles[part.triangles.clone()].as_flattened());
                indices.extend(own.chunks(3).filter(is_shown).flatten());
                (part.material, part.is_back, start..indices.len() as u32)
            });
            let parts = parts.collect();
            whole = [indices, Vec::new()];
            Materials::new(gpu, &character.scene, parts)
        });
        let upper_arm = model.upper_arm();
        let of_upper_arm = upper_arm.mesh.indices.iter().map(|corner| corner + vertices.len() as u32).collect();
        let runs: Vec<Vec<u32>> = whole.into_iter().chain(draft).chain([of_upper_arm, vec![0]]).collect();
        vertices.reserve_exact(upper_arm.mesh.vertices.len());
        vertices.extend(upper_arm.shader_vertices());
        Self {
            inverse_binds: model.mesh.inverse_binds(&model.rig),
            vertices: gpu.buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer(
                // A buffer may not be empty.
                bytemuck::cast_slice(&runs.concat()),
                wgpu::BufferUsages::INDEX,
            ),
            ends: std::array::from_fn(|last| runs[..=last].iter().map(|run| run.len() as u32).sum()),
            hidden_joints,
            materials,
            model,
        }
    }
}

pub struct Renderer {
    gpu: Gpu,
    loaded: Loaded,
    pipelines: Pipelines,
    /// For the active hand and for the base hand.
    uniforms: [(wgpu::Buffer, wgpu::BindGroup); 2],
    attachments: Attachments,
    #[cfg(feature = "app")]
    floor: FloorPainter,
}

impl Renderer {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        let device = &gpu.device;
        let pipelines = Pipelines::new(device);
        let uniforms = [(); 2].map(|()| {
            let buffer = gpu.buffer(&[0; size_of::<Uniforms>()], wgpu::BufferUsages::UNIFORM);
            let entries = [wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
            let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &pipelines.bindings, entries: &entries };
            let group = device.create_bind_group(&descriptor);
            (buffer, group)
        });
        Self {
            gpu: gpu.clone(),
            loaded: Loaded::new(gpu, model, 0),
            uniforms,
            pipelines,
            attachments: Attachments::new(gpu, DEPTH, 1.0),
            #[cfg(feature = "app")]
            floor: FloorPainter::default(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.loaded.model
    }

    /// Changes its model to suit a signer's rig and an appearance, and tells whether it had to. `can_afford` tells
    /// whether the fine mesh is quick enough.
    #[cfg(feature = "controller")]
    pub fn follow(&mut self, rig: &std::sync::Arc<crate::rig::Rig>, appearance: Appearance, can_afford: bool) -> bool {
        let Appearance { look, tone, quality, .. } = appearance;
        let changed = self.loaded.model.changed(rig, look, quality.detail(can_afford), tone);
        changed.map(|model| self.loaded = Loaded::new(&self.gpu, model, 0)).is_some()
    }

    /// Records one shot. Submit `encoder` before the next, which reuses the uniforms.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, shot: &Shot, target: &Target) {
        if shot.hidden_joints != self.loaded.hidden_joints {
            self.loaded = Loaded::new(&self.gpu, self.loaded.model.clone(), shot.hidden_joints);
        }
        let format = target.format();
        let (mut pass, samples) =
            self.attachments.begin(encoder, target, shot.lens.size, shot.background.clearing(), shot.anti_aliased);
        #[cfg(feature = "app")]
        {
            let (to_view, background) = (shot.lens.to_view, shot.background);
            let sight = Sight {
                world_to_clip: shot.lens.projection() * to_view,
                eye: to_view.inverse().translation.into(),
                background,
            };
            self.floor.draw(&self.gpu, &mut pass, (samples, format, DEPTH), &shot.cues, &sight);
        }
        pass.set_vertex_buffer(0, self.loaded.vertices.slice(..));
        pass.set_index_buffer(self.loaded.indices.slice(..), wgpu::IndexFormat::Uint32);
        let Loaded { model, inverse_binds, ends, materials, .. } = &self.loaded;
        let [start, wrist, end] =
            if shot.in_motion && ends[3] > ends[1] { [ends[1], ends[2], ends[3]] } else { [0, ends[0], ends[1]] };
        let (mut hands, mut last, is_own) = (Vec::new(), ends[3], model.mesh.is_own);
        for (hand, (buffer, group)) in
            shot.pose.iter().zip(&self.uniforms).take(if model.has_both_hands() { 1 } else { 2 })
        {
            let shade = shade(model, shot, hand);
            let uniforms = Uniforms::new(model, inverse_binds, shot, hand, &shade);
            self.gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniforms));
            last = if uniforms.has_upper_arm() { ends[4] } else { last };
            hands.push((group, shot.lens.on(hand.0).is_mirrored(), shade.len()));
        }
        if let Some(materials) = materials {
            let fades = shot.lens.shown != Shown::Whole;
            for kind in [Pass::Solid, Pass::Contour, Pass::SeeThrough] {
                for &(group, mirrored, capsules) in
                    hands.iter().filter(|_| materials.parts(kind, fades).next().is_some())
                {
                    let variant = Variant { kind, samples, mirrored, capsules, is_own, format };
                    pass.set_bind_group(0, group, &[]);
                    pass.set_pipeline(self.pipelines.get(variant, Some(&materials.layout)));
                    for (material, indices) in materials.parts(kind, fades) {
                        pass.set_bind_group(1, material, &[]);
                        pass.draw_indexed(indices, 0, 0..1);
                    }
                }
            }
            return;
        }
        // Each hand comes before either forearm, which fades and would otherwise leave a hole in the other hand.
        let runs = if hands.len() > 1 { [start..wrist, wrist..end] } else { [start..end, end..end] };
        for run in runs.into_iter().chain(Some(ends[3]..last)).filter(|run| !run.is_empty()) {
            for &(group, mirrored, capsules) in &hands {
                pass.set_bind_group(0, group, &[]);
                for &kind in Pass::for_look(model.look) {
                    pass.set_pipeline(
                        self.pipelines.get(Variant { kind, samples, mirrored, capsules, is_own, format }, None),
                    );
                    pass.draw_indexed(run.clone(), 0, 0..1);
                }
            }
        }
    }
}
