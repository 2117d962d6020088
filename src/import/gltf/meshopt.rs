//! Buffer views that are packed by `EXT_meshopt_compression`, or by its successor `KHR_meshopt_compression`.

use bytemuck::{cast_slice, cast_slice_mut};
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filter;

use super::schema::Meshopt;

const DAMAGED: &str = "holds meshopt data that is damaged";
const UNSUITED: &str = "has a meshopt mode, filter, count and stride that do not go together";

/// Its size must have been weighed against the limits.
pub fn unpack(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    let (count, stride) = (view.count, view.byte_stride);
    let decode = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => return attributes(view, packed),
        ("TRIANGLES", 2 | 4) if count.is_multiple_of(3) => decode_index_buffer::<u32>,
        ("INDICES", 2 | 4) => decode_index_sequence::<u32>,
        _ => return Err(UNSUITED),
    };
    let mut indices = vec![0; count];
    decode(&mut indices, packed).map_err(|_| DAMAGED)?;
    Ok(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

fn attributes(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    // Words, so that each filter finds its numbers aligned.
    let mut words = vec![0_u32; view.count * view.byte_stride / 4];
    decode_vertex_buffer(cast_slice_mut(&mut words), view.count, view.byte_stride, packed).map_err(|_| DAMAGED)?;
    match (view.filter.as_deref().unwrap_or("NONE"), view.byte_stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => filter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => filter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => filter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => filter::decode_filter_exp(&mut words),
        ("COLOR", 4) => filter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => filter::decode_filter_color16(cast_slice_mut(&mut words)),
        _ => return Err(UNSUITED),
    }
    Ok(cast_slice(&words).to_vec())
}
