//! Meshes the skin's field with surface nets.

use fast_surface_nets::ndshape::{RuntimeShape, Shape};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use glam::{UVec3, Vec3};

use super::field::Field;

/// Below this height in hand space the forearm is plain, so its cells grow ever longer.
const PLAIN_BELOW: f32 = -14.0;
/// A cell is a whole cell longer for each of these lengths further down.
const GROWTH: f32 = 9.0;
/// A rig of odd proportions gets larger cells rather than more than this many.
const MAX_CELLS: f32 = 6e6;
const BLOCK: u32 = 8;

pub struct Surface {
    /// Each vertex's position and normal, in hand space.
    pub points: Vec<(Vec3, Vec3)>,
    pub indices: Vec<u32>,
}

struct Grid<'a> {
    field: &'a Field,
    /// The first sample's place, before the forearm's cells are lengthened.
    origin: Vec3,
    cell: f32,
    size: UVec3,
    shape: RuntimeShape<u32, 3>,
    samples: Vec<f32>,
}

/// `cell` is the spacing of vertices, in hand space.
pub fn extract(field: &Field, cell: f32) -> Surface {
    let [mut low, high] = field.bounds;
    let depth = (PLAIN_BELOW - low.y).max(0.0);
    low.y += depth - GROWTH * ((1.0 + 2.0 * depth / GROWTH).sqrt() - 1.0);
    let cell = cell.max(((high - low).element_product() / MAX_CELLS).cbrt());
    let size = ((high - low) / cell).ceil().as_uvec3() + 3;
    let shape = RuntimeShape::<u32, 3>::new(size.to_array());
    let mut grid = Grid { field, origin: low - cell, cell, size, samples: vec![cell; shape.usize()], shape };
    for z in (0..size.z).step_by(BLOCK as usize) {
        for y in (0..size.y).step_by(BLOCK as usize) {
            for x in (0..size.x).step_by(BLOCK as usize) {
                grid.sample(UVec3::new(x, y, z), BLOCK);
            }
        }
    }
    let mut net = SurfaceNetsBuffer::default();
    surface_nets(&grid.samples, &grid.shape, [0; 3], (size - 1).to_array(), &mut net);
    let points = net.positions.iter().map(|&position| settle(field, grid.place(position.into()), cell)).collect();
    Surface { points, indices: net.indices }
}

impl Grid<'_> {
    fn place(&self, position: Vec3) -> Vec3 {
        let point = self.origin + position * self.cell;
        let depth = (PLAIN_BELOW - point.y).max(0.0);
        point - Vec3::Y * depth * depth / (2.0 * GROWTH)
    }

    /// Fills a cube of samples. Far from the skin only their sign matters, so one distance serves them all.
    fn sample(&mut self, corner: UVec3, side: u32) {
        if corner.cmpge(self.size).any() {
            return;
        }
        let [first, last] = [corner, corner + (side - 1)].map(|sample| self.place(sample.as_vec3()));
        let distance = self.field.distance(first.midpoint(last));
        if side > 1 && distance.abs() < 0.55 * first.distance(last) + self.cell {
            for child in 0..8 {
                self.sample(corner + UVec3::new(child & 1, child >> 1 & 1, child >> 2) * (side / 2), side / 2);
            }
        } else if side == 1 || distance < 0.0 {
            let end = (corner + side).min(self.size);
            for z in corner.z..end.z {
                for y in corner.y..end.y {
                    let row = self.shape.linearize([0, y, z]) as usize;
                    self.samples[row + corner.x as usize..row + end.x as usize].fill(distance);
                }
            }
        }
    }
}

/// Moves a vertex onto the skin, and gives its normal there.
fn settle(field: &Field, point: Vec3, cell: f32) -> (Vec3, Vec3) {
    // The corners of a tetrahedron give both the distance and its gradient in four samples.
    const CORNERS: [Vec3; 4] =
        [Vec3::new(1.0, -1.0, -1.0), Vec3::new(-1.0, -1.0, 1.0), Vec3::new(-1.0, 1.0, -1.0), Vec3::ONE];
    let distances = CORNERS.map(|corner| field.distance(point + corner * 0.15));
    let normal =
        CORNERS.iter().zip(distances).map(|(&corner, distance)| corner * distance).sum::<Vec3>().normalize_or(Vec3::Z);
    let distance = distances.iter().sum::<f32>() / 4.0;
    (point - normal * distance.clamp(-cell / 2.0, cell / 2.0), normal)
}
