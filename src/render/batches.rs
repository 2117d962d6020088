//! Arranges a skin's triangles and vertices for SwiftShader, which then shades half as many. No other adapter minds.
//!
//! It keeps each vertex that it has shaded in one of 64 places, by its number. When it meets one that is not there, it
//! shades the next three corners too, whether they need it or not.

use crate::skin::PATCH;

const PLACES: u32 = u64::BITS;

/// Copies the vertices that the `runs` of triangles use to the end of `arranged`, and numbers the corners by those.
pub fn arrange<V: Copy>(runs: &mut [Vec<u32>], vertices: &[V], arranged: &mut Vec<V>) {
    runs.iter_mut().for_each(|run| new_vertices_first(run, vertices.len()));
    let patches: Vec<&[u32]> = runs.iter().flat_map(|run| run.chunks(3 * PATCH)).collect();
    let numbers = numbers(&patches, vertices.len(), arranged.len() as u32);
    for corner in runs.iter_mut().flatten() {
        let (vertex, number) = (vertices[*corner as usize], numbers[*corner as usize]);
        arranged.resize(arranged.len().max(number as usize + 1), vertex);
        (arranged[number as usize], *corner) = (vertex, number);
    }
}

/// From `first` on, and such that two vertices of one patch seldom want the same place.
fn numbers(patches: &[&[u32]], vertices: usize, first: u32) -> Vec<u32> {
    // The last four patches of each vertex, which are nearly always all.
    let mut used_in = vec![[patches.len(); 4]; vertices];
    for (patch, &corner) in (0..).zip(patches).flat_map(|(patch, corners)| corners.iter().map(move |it| (patch, it))) {
        let [latest, b, c, _] = used_in[corner as usize];
        if latest != patch {
            used_in[corner as usize] = [patch, latest, b, c];
        }
    }
    let (mut numbers, mut taken) = (vec![u32::MAX; vertices], vec![0_u64; patches.len() + 1]);
    let (mut rounds, mut place) = ([first.div_ceil(PLACES); PLACES as usize], 0);
    for corner in patches.iter().copied().flatten().map(|&corner| corner as usize) {
        if numbers[corner] == u32::MAX {
            let busy = used_in[corner].iter().fold(0, |busy, &patch| busy | taken[patch]);
            place = (place + 1 + busy.rotate_right(place + 1).trailing_ones()) % PLACES;
            used_in[corner].iter().for_each(|&patch| taken[patch] |= u64::from(patch < patches.len()) << place);
            numbers[corner] = rounds[place as usize] * PLACES + place;
            rounds[place as usize] += 1;
        }
    }
    numbers
}

/// Within each patch, so that the corners which are shaded unasked are new ones.
fn new_vertices_first(indices: &mut [u32], vertices: usize) {
    let mut last_used_in = vec![usize::MAX; vertices];
    for (patch, triangles) in indices.as_chunks_mut::<3>().0.chunks_mut(PATCH).enumerate() {
        let mut placed = 0;
        for wanted in [3, 2, 1] {
            let unplaced = placed..triangles.len();
            for at in unplaced {
                let corners = triangles[at].map(|corner| corner as usize);
                if corners.iter().filter(|&&corner| last_used_in[corner] != patch).count() >= wanted {
                    corners.into_iter().for_each(|corner| last_used_in[corner] = patch);
                    triangles.swap(placed, at);
                    placed += 1;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rig::Rig;
    use crate::skin::{Detail, Mesh};

    /// Vertices shaded for each triangle, with SwiftShader's cache of 64 places.
    fn shadings(indices: &[u32]) -> f32 {
        let mut count = 0;
        for batch in indices.chunks(3 * PATCH) {
            let mut cache = [u32::MAX; 64];
            for (at, &corner) in batch.iter().enumerate() {
                if cache[corner as usize % 64] != corner {
                    batch[at..].iter().take(4).rev().for_each(|&next| cache[next as usize % 64] = next);
                    count += 4;
                }
            }
        }
        count as f32 / (indices.len() / 3) as f32
    }

    #[test]
    fn the_same_triangles_are_shaded_less() {
        let mesh = Mesh::skin(&Rig::built_in(), Detail::Fine);
        let (vertices, mut arranged) = (Vec::from_iter(0..mesh.vertices.len() as u32), vec![0; 5]);
        let mut runs = [mesh.indices.clone()];
        arrange(&mut runs, &vertices, &mut arranged);
        let [was, is] = [&mesh.indices, &runs[0]].map(|indices| shadings(indices));
        assert!(is < 1.2 && is < 0.6 * was, "{was} became {is}");
        assert!(arranged.len() < vertices.len() * 11 / 10, "{} became {}", vertices.len(), arranged.len());
        let [mut before, mut after] = [mesh.indices, runs[0].iter().map(|&at| arranged[at as usize]).collect()];
        [&mut before, &mut after].into_iter().for_each(|indices| indices.as_chunks_mut::<3>().0.sort_unstable());
        assert!(before == after);
    }
}
