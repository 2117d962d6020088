//! The built-in hand's coarse skin, grown beforehand. Growing it would take a third of the page's first frame.
//!
//! `assets/skin.bin` is three counts and two lengths, and then the triangles, the draft and the vertices in meshopt's
//! codecs. After a change to the hand or the skin, `FINGERSPELL_UPDATE=1 cargo test baked` writes it again.

use glam::Vec3;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::{Marks, Mesh, Vertex};

const FILE: &[u8] = include_bytes!("../../assets/skin.bin");
/// Metres.
const POSITION_STEP: f32 = 4e-5;
/// Of each of the marks, in the order that [`marks`] takes them.
const MARK_STEPS: [f32; 7] = [0.05, 0.02, 0.1, 0.05, 0.01, 0.02, 0.02];

/// A vertex, rounded. Whole numbers that change little from one vertex to the next pack best.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Packed {
    position: [i16; 3],
    marks: [i16; 7],
    /// Octahedral.
    normal: [i16; 4],
    bones: [u8; 4],
    /// In 255ths. The first is what the others leave.
    weights: [u8; 4],
}

fn marks([crease, crease_depth, crease_spread, nail, nail_along, palm, flush]: [f32; 7]) -> Marks {
    Marks { crease, crease_depth, crease_spread, nail, nail_along, palm, flush, ..Marks::default() }
}

impl Packed {
    fn vertex(mut self) -> Vertex {
        vertexfilter::decode_filter_oct16(&mut self.normal);
        let mut weights = self.weights.map(|weight| f32::from(weight) / 255.0);
        weights[0] = 1.0 - weights.iter().sum::<f32>();
        Vertex {
            position: Vec3::from(self.position.map(f32::from)) * POSITION_STEP,
            normal: Vec3::from_slice(&self.normal.map(f32::from)).normalize(),
            bones: self.bones,
            weights,
            marks: marks(std::array::from_fn(|at| f32::from(self.marks[at]) * MARK_STEPS[at])),
        }
    }
}

/// Its vertices, triangles and draft.
pub fn skin() -> Mesh {
    unpack(FILE).expect("the baked skin is tested")
}

fn unpack(file: &[u8]) -> Option<Mesh> {
    let (head, rest) = file.split_first_chunk::<20>()?;
    let [count, corners, draft_corners, whole_bytes, draft_bytes] =
        bytemuck::cast::<_, [u32; 5]>(*head).map(|number| number as usize);
    let (whole, rest) = rest.split_at_checked(whole_bytes)?;
    let (draft, rest) = rest.split_at_checked(draft_bytes)?;
    let triangles = |corners, bytes| {
        let mut indices = vec![0; corners];
        indexcodec::decode_index_buffer(&mut indices, bytes).ok().map(|()| indices)
    };
    let mut packed = vec![<Packed as bytemuck::Zeroable>::zeroed(); count];
    vertexcodec::decode_vertex_buffer(bytemuck::cast_slice_mut(&mut packed), count, size_of::<Packed>(), rest).ok()?;
    Some(Mesh {
        vertices: packed.into_iter().map(Packed::vertex).collect(),
        indices: triangles(corners, whole)?,
        draft: triangles(draft_corners, draft)?,
        ..Mesh::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rig::Rig;
    use crate::skin::Detail;

    fn numbers(Marks { crease, crease_depth, crease_spread, nail, nail_along, palm, flush, .. }: Marks) -> [f32; 7] {
        [crease, crease_depth, crease_spread, nail, nail_along, palm, flush]
    }

    fn rounded(vertex: &Vertex) -> Packed {
        let (mut normal, marks) = ([0; 4], numbers(vertex.marks));
        vertexfilter::encode_filter_oct16(&mut normal, 9, &vertex.normal.extend(0.0).to_array());
        let mut weights = vertex.weights.map(|weight| (255.0 * weight).round() as u8);
        weights[0] = 0;
        Packed {
            position: (vertex.position / POSITION_STEP).round().to_array().map(|steps| steps as i16),
            marks: std::array::from_fn(|at| (marks[at] / MARK_STEPS[at]).round() as i16),
            normal,
            bones: vertex.bones,
            weights,
        }
    }

    fn pack(mesh: &Mesh) -> Vec<u8> {
        let count = mesh.vertices.len();
        let [whole, draft] = [&mesh.indices, &mesh.draft].map(|indices| {
            let mut bytes = vec![0; indexcodec::encode_index_buffer_bound(indices.len(), count)];
            let length = indexcodec::encode_index_buffer(&mut bytes, indices);
            bytes[..length].to_vec()
        });
        let (packed, size) = (mesh.vertices.iter().map(rounded).collect::<Vec<_>>(), size_of::<Packed>());
        let mut rest = vec![0; vertexcodec::encode_vertex_buffer_bound(count, size)];
        let length =
            vertexcodec::encode_vertex_buffer_level(&mut rest, bytemuck::cast_slice(&packed), count, size, 3, 1);
        let head = [count, mesh.indices.len(), mesh.draft.len(), whole.len(), draft.len()].map(|number| number as u32);
        [bytemuck::cast_slice(&head), &whole[..], &draft, &rest[..length]].concat()
    }

    /// Another system may round a sine otherwise, and so grow a few vertices in other places and another order.
    #[test]
    fn the_baked_skin_is_the_one_that_would_grow() {
        let (grown, mut file) = (Mesh::grow(&Rig::built_in(), Detail::Coarse), FILE.to_vec());
        if std::env::var_os("FINGERSPELL_UPDATE").is_some() {
            file = pack(&grown);
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/skin.bin"), &file).unwrap();
        }
        let baked = unpack(&file).unwrap();
        let is_alike = |a: &Vertex, b: &Vertex| {
            a.position.distance(b.position) < POSITION_STEP
                && a.normal.distance(b.normal) < 0.01
                && a.bones == b.bones
                && (0..4).all(|at| (a.weights[at] - b.weights[at]).abs() < 0.007)
                && (0..7).all(|at| (numbers(a.marks)[at] - numbers(b.marks)[at]).abs() <= MARK_STEPS[at])
        };
        let lacking = grown.vertices.iter().filter(|one| !baked.vertices.iter().any(|other| is_alike(one, other)));
        assert!(lacking.take(10).count() < 10, "assets/skin.bin is out of date; see the top of {}", file!());
        assert!(grown.indices.len().abs_diff(baked.indices.len()) < 60);
        assert!(grown.draft.len().abs_diff(baked.draft.len()) < 60);
    }
}
