//! The geometry nodes that list their own vertices: face, triangle, strip, fan and line sets, and ElevationGrid.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::fields::{Fields, Unit};
use super::geometry::Geometries;
use crate::diagnostic::Result;
use crate::import::ledger::Cost;
use crate::import::surface::{Corner, Polygons, cells};
use crate::scene::Mesh;

/// How a set finds each corner's colour, normal or texture coordinate.
struct Binding {
    indices: Vec<i32>,
    per_vertex: bool,
}

impl Binding {
    fn new(fields: Fields, indices: &str, per_vertex: &str) -> Result<Self> {
        Ok(Self { indices: fields.integers(indices)?, per_vertex: fields.truth(per_vertex, true)? })
    }

    /// For the `point` that stands at `slot` of the set's indices, in `face`.
    fn index(&self, point: u32, slot: usize, face: usize) -> u32 {
        let (slot, own) = if self.per_vertex { (slot, point) } else { (face, face as u32) };
        self.indices.get(slot).and_then(|&index| index.try_into().ok()).unwrap_or(own)
    }
}

/// A set's point indices, and the stretch of them that makes each face, strip, fan or line.
fn runs(fields: Fields, points: usize) -> Result<(Vec<i32>, Vec<Range<usize>>)> {
    let indices = match fields.type_name {
        "IndexedFaceSet" | "IndexedLineSet" => fields.integers("coordIndex")?,
        name if name.starts_with("Indexed") => fields.integers("index")?,
        _ => fields.spend(Cost::Work, points).map(|()| (0..points as i32).collect())?,
    };
    // No set has more than four indices to a triangle; this comes before anything is made of them.
    if indices.len() / 4 > fields.ledger.left(Cost::Stored) {
        fields.spend(Cost::Stored, indices.len())?;
    }
    let counted = |name| Ok(fields.integers(name)?.into_iter().map(|count| count.max(0) as usize).collect());
    let (lengths, gap): (Result<Vec<usize>>, _) = match fields.type_name {
        "TriangleSet" | "IndexedTriangleSet" => (Ok(vec![3; indices.len() / 3]), 0),
        "QuadSet" | "IndexedQuadSet" => (Ok(vec![4; indices.len() / 4]), 0),
        "TriangleStripSet" => (counted("stripCount"), 0),
        "TriangleFanSet" => (counted("fanCount"), 0),
        "LineSet" => (counted("vertexCount"), 0),
        _ => (Ok(indices.split(|&index| index < 0).map(<[i32]>::len).collect()), 1),
    };
    let (mut start, mut runs) = (0_usize, Vec::new());
    for length in lengths? {
        let end = start.saturating_add(length);
        let fits = indices.get(start..end).is_some_and(|run| run.iter().all(|&n| (0..points as i32).contains(&n)));
        if !fits && points > 0 {
            fields.warn(format_args!("part of a {} is skipped: it names points that are not there", fields.type_name));
        }
        // A run that is left out still takes up a face's colour and normal.
        runs.extend((length > 0).then_some(if fits { start..end } else { 0..0 }));
        start = end.saturating_add(gap);
    }
    Ok((indices, runs))
}

fn colours(fields: Fields) -> Result<Vec<Vec4>> {
    let colours = match fields.child("color")? {
        Some(node) if node.type_name == "ColorRGBA" => node.tuples("color", Unit::Plain)?,
        Some(node) => node.tuples("color", Unit::Plain)?.into_iter().map(|rgb: Vec3| rgb.extend(1.0)).collect(),
        None => Vec::new(),
    };
    Ok(colours.into_iter().map(|colour: Vec4| colour.clamp(Vec4::ZERO, Vec4::ONE)).collect())
}

/// Polygons with the node's normals, colours and texture coordinates, and as yet no points or faces.
fn attributes(fields: Fields, geometries: &mut Geometries) -> Result<Polygons> {
    Ok(Polygons {
        normals: geometries.vectors(fields.child("normal")?)?,
        uvs: fields.child("texCoord")?.map_or(Ok(Vec::new()), |node| node.tuples("point", Unit::Plain))?,
        colours: colours(fields)?,
        ..Polygons::default()
    })
}

pub fn polygons(fields: Fields, geometries: &mut Geometries) -> Result<Polygons> {
    let mut polygons =
        Polygons { points: geometries.vectors(fields.child("coord")?)?, ..attributes(fields, geometries)? };
    let (indices, runs) = runs(fields, polygons.points.len())?;
    fields.spend(Cost::Stored, runs.iter().map(|run| run.len().saturating_sub(2)).sum())?;
    let normal = Binding::new(fields, "normalIndex", "normalPerVertex")?;
    let colour = Binding::new(fields, "colorIndex", "colorPerVertex")?;
    let uv = Binding { indices: fields.integers("texCoordIndex")?, per_vertex: true };
    if fields.type_name != "IndexedFaceSet" && normal.per_vertex {
        polygons.crease_angle = if matches!(fields.type_name, "TriangleSet" | "QuadSet") { 0.0 } else { PI };
    }
    for (face, run) in runs.into_iter().enumerate() {
        let corner = |slot: usize| {
            let point = indices[slot] as u32;
            let [normal, uv, colour] = [&normal, &uv, &colour].map(|binding| binding.index(point, slot, face));
            Corner { point, normal, uv, colour }
        };
        if !fields.type_name.ends_with("StripSet") && !fields.type_name.ends_with("FanSet") {
            polygons.face(run.map(corner));
            continue;
        }
        for last in run.start + 2..run.end {
            let slots = match (last - run.start) % 2 {
                _ if fields.type_name.ends_with("FanSet") => [run.start, last - 1, last],
                0 => [last - 2, last - 1, last],
                _ => [last - 1, last - 2, last],
            };
            polygons.face(slots.map(corner));
        }
    }
    Ok(polygons)
}

pub fn lines(fields: Fields, geometries: &mut Geometries) -> Result<Mesh> {
    let (points, colours) = (geometries.vectors(fields.child("coord")?)?, colours(fields)?);
    let (indices, runs) = runs(fields, points.len())?;
    fields.spend(Cost::Stored, runs.iter().map(Range::len).sum())?;
    let (colour, mut mesh) = (Binding::new(fields, "colorIndex", "colorPerVertex")?, Mesh::default());
    for (line, run) in runs.into_iter().enumerate().filter(|(_, run)| run.len() > 1) {
        let first = mesh.positions.len() as u32;
        mesh.lines.extend((first + 1..first + run.len() as u32).map(|vertex| [vertex - 1, vertex]));
        for slot in run {
            let point = indices[slot] as u32;
            mesh.positions.push(points[point as usize]);
            mesh.points.push(point);
            mesh.colours.extend(colours.get(colour.index(point, slot, line) as usize).or(colours.last()));
        }
    }
    mesh.normals = vec![Vec3::ZERO; mesh.positions.len()];
    Ok(mesh)
}

pub fn elevation_grid(fields: Fields, geometries: &mut Geometries) -> Result<Polygons> {
    let count = |name| fields.integer(name, 2).map(|count| count.max(0) as usize);
    let (columns, rows) = (count("xDimension")?, count("zDimension")?);
    if columns < 2 || rows < 2 {
        return Ok(Polygons::default());
    }
    fields.spend(Cost::Stored, (columns - 1).saturating_mul(rows - 1).saturating_mul(2))?;
    let spacing =
        Vec2::new(fields.number("xSpacing", Unit::Length, 1.0)?, fields.number("zSpacing", Unit::Length, 1.0)?);
    let (heights, mut polygons) = (fields.numbers("height", Unit::Length)?, attributes(fields, geometries)?);
    let step = |n: usize| Vec2::new((n % columns) as f32, (n / columns) as f32);
    let point =
        |n: usize| Vec3::new(step(n).x * spacing.x, heights.get(n).copied().unwrap_or(0.0), step(n).y * spacing.y);
    polygons.points = (0..columns * rows).map(point).collect();
    if polygons.uvs.is_empty() {
        polygons.uvs = (0..columns * rows).map(|n| step(n) / step(columns * rows - 1)).collect();
    }
    let per_vertex = [fields.truth("normalPerVertex", true)?, fields.truth("colorPerVertex", true)?];
    for (cell, [a, b, c, d]) in cells(columns, rows).enumerate() {
        let corner = |point: u32| {
            let [normal, colour] = per_vertex.map(|per_vertex| if per_vertex { point } else { cell as u32 });
            Corner { point, normal, uv: point, colour }
        };
        polygons.face([a, d, c].map(corner));
        polygons.face([a, c, b].map(corner));
    }
    Ok(polygons)
}
