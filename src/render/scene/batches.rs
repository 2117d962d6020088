//! Sorts the shapes that are in view into as few draws as will do.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Affine3A, Mat4, Vec3, Vec4};

use super::pipelines::Style;
use super::textures::Textures;
use super::vertices::{Body, Vertices, body_of};
use super::{Eye, Presentation};
use crate::scene::{Arrangement, Material, Scene};

/// Laid out as the shader's `Instance`. It carries its material, so that one draw serves any number of them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance([Vec4; 8]);

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
            8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
        ],
    };

    fn new(world: Affine3A, material: &Material, lights: u16, highlight: f32) -> Self {
        let (rows, texture) = (Mat4::from(world).transpose(), material.texture.as_ref());
        let uv = texture.map_or(Affine2::IDENTITY, |texture| texture.transform);
        let least_alpha = f32::from(texture.is_none_or(|texture| !texture.see_through));
        Self([
            rows.x_axis,
            rows.y_axis,
            rows.z_axis,
            material.diffuse.lerp(Presentation::HIGHLIGHT, 0.7 * highlight).extend(material.opacity),
            (material.emissive + 0.18 * highlight * Presentation::HIGHLIGHT).extend(material.ambient),
            material.specular.extend(if material.lit { 128.0 * material.shininess.max(0.0) } else { -1.0 }),
            uv.matrix2.to_cols_array().into(),
            uv.translation.extend(lights.into()).extend(material.cutoff.unwrap_or(least_alpha)),
        ])
    }
}

/// What the instances of one draw have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub style: Style,
    pub texture: Option<usize>,
    pub body: Body,
}

pub struct Batches {
    pub instances: Vec<Instance>,
    pub draws: Vec<(Batch, Range<u32>)>,
}

impl Batches {
    /// Opaque shapes come first, and then the others from far to near. `reach` gives each node's lights.
    pub fn new(
        scene: &Scene,
        arrangement: &Arrangement,
        (eye, presentation): (&Eye, Option<&Presentation>),
        reach: &[u16],
        stored: (&Vertices, &Textures),
    ) -> Self {
        let (mut shapes, (vertices, textures)) = (Vec::new(), stored);
        for (node, shape, bounds) in arrangement.in_view(&eye.world_to_clip()) {
            let (mesh, material, body) = (&scene.meshes[shape.mesh], &scene.materials[shape.material], body_of(shape));
            if material.opacity <= 0.0 {
                continue;
            }
            let masks = material.cutoff.is_some();
            let is_veil = !masks && (material.opacity < 1.0 || vertices.stretches[&body].is_translucent);
            let style = Style {
                blends: is_veil || (!masks && material.texture.as_ref().is_some_and(|texture| texture.see_through)),
                masks,
                hides: !is_veil,
                lines: mesh.triangles.is_empty(),
                textured: material.texture.is_some(),
                two_sided: mesh.two_sided,
                mirrored: arrangement.world[shape.skin.map_or(node, |skin| scene.skins[skin].joints[0])]
                    .matrix3
                    .determinant()
                    * eye.matrix.matrix3.determinant()
                    < 0.0,
            };
            let distance =
                if style.blends { bounds.center().distance(Vec3::from(eye.matrix.translation)) } else { f32::INFINITY };
            shapes.push((distance, Batch { style, texture: textures.of_material[shape.material], body }, node, shape));
        }
        shapes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (a.1, a.2).cmp(&(b.1, b.2))));
        let (mut instances, mut draws) = (Vec::with_capacity(shapes.len()), Vec::new());
        for run in shapes.chunk_by(|a, b| a.1 == b.1) {
            draws.push((run[0].1, instances.len() as u32..(instances.len() + run.len()) as u32));
            instances.extend(run.iter().map(|&(_, _, node, shape)| {
                let world = if shape.skin.is_some() { Affine3A::IDENTITY } else { arrangement.world[node] };
                Instance::new(
                    world,
                    &scene.materials[shape.material],
                    reach[node],
                    f32::from(shape.skin.is_none() && Presentation::lights_up(presentation, node)),
                )
            }));
        }
        Self { instances, draws }
    }
}
