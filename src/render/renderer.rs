//! Draws one model, pose after pose. A base hand is the same model in a mirror.

use super::attachments::{Attachments, Target};
use super::culling::Culler;
#[cfg(feature = "app")]
use super::floor::{FloorPainter, Sight};
use super::lens::Shown;
use super::materials::Materials;
use super::pipelines::{DEPTH, Pass, Pipelines, Variant};
use super::uniforms::{Uniforms, has_bit, shade};
use super::{Appearance, Colour, Gpu, Lens, Look, Model, batches};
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
    /// If there is one, `indices` is written for each shot with what it keeps, and has room for two hands.
    culler: Option<Culler>,
}

impl Loaded {
    fn new(gpu: &Gpu, model: Model, hidden_joints: u64, may_cull: bool) -> Self {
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
        // A buffer may not be empty, so the last run is a spare corner.
        let (ends, indices) =
            (std::array::from_fn(|last| runs[..=last].iter().map(|run| run.len() as u32).sum()), runs.concat());
        // An outline is drawn from the triangles that face away.
        let culls = may_cull && !mesh.is_own && model.look != Look::Contrast;
        Self {
            inverse_binds: model.mesh.inverse_binds(&model.rig),
            vertices: gpu.buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu
                .buffer(bytemuck::cast_slice(&indices.repeat(1 + usize::from(culls))), wgpu::BufferUsages::INDEX),
            ends,
            culler: culls.then(|| Culler::new(&vertices, indices)),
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
            loaded: Loaded::new(gpu, model, 0, gpu.is_software()),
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
        changed.map(|model| self.loaded = Loaded::new(&self.gpu, model, 0, self.gpu.is_software())).is_some()
    }

    /// Records one shot. Submit `encoder` before the next, which reuses the uniforms.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, shot: &Shot, target: &Target) {
        if shot.hidden_joints != self.loaded.hidden_joints {
            self.loaded = Loaded::new(&self.gpu, self.loaded.model.clone(), shot.hidden_joints, self.gpu.is_software());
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
        let Loaded { model, inverse_binds, indices, ends, materials, culler, .. } = &mut self.loaded;
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let [start, wrist, end] =
            if shot.in_motion && ends[3] > ends[1] { [ends[1], ends[2], ends[3]] } else { [0, ends[0], ends[1]] };
        let (mut hands, mut written, is_own) = (Vec::new(), 0, model.mesh.is_own);
        for (hand, (buffer, group)) in
            shot.pose.iter().zip(&self.uniforms).take(if model.has_both_hands() { 1 } else { 2 })
        {
            let shade = shade(model, shot, hand);
            let uniforms = Uniforms::new(model, inverse_binds, shot, hand, &shade);
            self.gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniforms));
            let mut runs =
                [start..wrist, wrist..end, ends[3]..if uniforms.has_upper_arm() { ends[4] } else { ends[3] }];
            if let Some(culler) = culler {
                for run in runs.iter_mut().filter(|run| run.start < run.end) {
                    let front = culler.front(run.clone(), &uniforms);
                    self.gpu.queue.write_buffer(indices, 4 * u64::from(written), bytemuck::cast_slice(front));
                    *run = written..written + front.len() as u32;
                    written = run.end;
                }
            }
            hands.push((group, shot.lens.on(hand.0).is_mirrored(), shade.len(), runs));
        }
        if let Some(materials) = materials {
            let fades = shot.lens.shown != Shown::Whole;
            for kind in [Pass::Solid, Pass::Contour, Pass::SeeThrough] {
                for &(group, mirrored, capsules, _) in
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
        for run in 0..3 {
            for &(group, mirrored, capsules, ref runs) in hands.iter().filter(|(.., runs)| !runs[run].is_empty()) {
                pass.set_bind_group(0, group, &[]);
                for &kind in Pass::for_look(model.look) {
                    pass.set_pipeline(
                        self.pipelines.get(Variant { kind, samples, mirrored, capsules, is_own, format }, None),
                    );
                    pass.draw_indexed(runs[run].clone(), 0, 0..1);
                }
            }
        }
    }
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;
    use crate::render::{Envelope, Readback, View};
    use crate::rig::{Hand, Rig};
    use crate::skin::Detail;
    use crate::spell::{Speller, Style};

    #[test]
    fn culling_leaves_out_much_of_the_hand_and_nothing_that_is_seen() {
        const SIZE: [u32; 2] = [192; 2];
        let (gpu, appearance) = (Gpu::headless().unwrap(), Appearance::default());
        let mut readback = Readback::new(&gpu);
        for (alphabet, text, look, detail, most_kept) in [
            ("asl", "mrq", Look::Skin, Detail::Fine, 0.7),
            ("asl", "ep", Look::Bones, Detail::Coarse, 1.0),
            ("bsl", "sw", Look::Skin, Detail::Coarse, 1.0),
        ] {
            let (speller, style) = (Speller::new(Alphabet::open(alphabet, Rig::built_in()).unwrap()), Style::default());
            let (spelling, envelope) =
                (speller.spelling(text, &style).unwrap(), Envelope::of_speller(&speller, (&style).into()));
            let mut renderers = [false, true].map(|culls| {
                let model = Model::new(&speller.alphabet().rig, look, detail, appearance.tone);
                Renderer { loaded: Loaded::new(&gpu, model.clone(), 0, culls), ..Renderer::new(&gpu, model) }
            });
            for step in 0..8 {
                let (view, hand) =
                    ([View::Front, View::Signer, View::Side][step % 3], [Hand::Right, Hand::Left][step % 2]);
                let lens = envelope.lens(&view.camera(hand, speller.table().has_two_hands), hand, false, SIZE, 0.0);
                let pose = spelling.sample(spelling.track.duration * (step + 1) as f64 / 9.0);
                let shot = Shot { in_motion: step >= 4, anti_aliased: false, ..Shot::new(pose, lens, appearance) };
                let [whole, culled] = renderers.each_mut().map(|renderer| {
                    let pending = readback.begin(SIZE, shot.background, ([0; 2], SIZE, 1), |encoder, target| {
                        renderer.draw(encoder, &shot, target)
                    });
                    readback.finish(pending).unwrap()
                });
                let pixels = || whole.pixels().iter().zip(culled.pixels());
                assert!(pixels().filter(|(pixel, _)| **pixel != whole.pixels()[0]).count() > 1000);
                // Rounding may turn a triangle that is seen edge on.
                assert!(pixels().filter(|(was, is)| was != is).count() <= 1, "{alphabet} {look:?} {step}");

                let Loaded { model, inverse_binds, ends, culler, .. } = &mut renderers[1].loaded;
                let uniforms = Uniforms::new(model, inverse_binds, &shot, shot.pose.iter().next().unwrap(), &[]);
                let kept = culler.as_mut().unwrap().front(0..ends[0], &uniforms).len() as f32 / ends[0] as f32;
                assert!(kept < most_kept, "{alphabet} {look:?} {step}: {kept}");
            }
        }
    }
}
