//! Makes meshes of the ways in which files describe surfaces.

mod extrusion;
mod nurbs;
mod polygons;
pub mod primitives;

pub use extrusion::Extrusion;
pub use nurbs::{Basis, Patch};
pub use polygons::{Corner, Polygons};

/// The four corners of each cell of a grid that is stored row by row, turning from along a row to across the rows.
pub fn cells(columns: usize, rows: usize) -> impl Iterator<Item = [u32; 4]> {
    let row = move |row: usize| (1..columns).map(move |column| row * columns + column);
    (1..rows).flat_map(row).map(move |last| [last - columns - 1, last - columns, last, last - 1].map(|n| n as u32))
}
