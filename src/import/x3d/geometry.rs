//! Geometry nodes into meshes, each made once.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Vec2, Vec3};

use super::faces;
use super::fields::{Fields, Unit};
use crate::diagnostic::Result;
use crate::import::ledger::Cost;
use crate::import::surface::{Basis, Extrusion, Patch, Polygons, primitives};
use crate::scene::Mesh;

#[derive(Default)]
pub struct Geometries {
    made: HashMap<usize, Option<usize>>,
    /// Primitives by their type, measures and switches: files repeat them without USE.
    primitives: HashMap<(&'static str, [u32; 3], [bool; 4]), usize>,
    vectors: HashMap<usize, Rc<[Vec3]>>,
    /// For each Coordinate, the meshes that are made of its points.
    pub uses: HashMap<usize, Vec<usize>>,
}

impl Geometries {
    /// The index in `meshes` of a geometry node, unless there is nothing in it to draw.
    pub fn mesh(&mut self, fields: Fields, meshes: &mut Vec<Mesh>) -> Result<Option<usize>> {
        if let Some(&known) = self.made.get(&fields.id) {
            return Ok(known);
        }
        let index = match fields.type_name {
            "Sphere" | "Box" | "Cylinder" | "Cone" => self.primitive(fields, meshes)?,
            _ => {
                let mesh = Mesh { two_sided: !fields.truth("solid", true)?, ..self.surface(fields)? };
                (!mesh.positions.is_empty()).then(|| {
                    meshes.push(mesh);
                    meshes.len() - 1
                })
            }
        };
        if let (Some(index), Some(coordinate)) = (index, fields.child("coord")?)
            && fields.type_name != "NurbsPatchSurface"
        {
            self.uses.entry(coordinate.id).or_default().push(index);
        }
        self.made.insert(fields.id, index);
        Ok(index)
    }

    /// The points of a Coordinate or the vectors of a Normal.
    pub fn vectors(&mut self, node: Option<Fields>) -> Result<Rc<[Vec3]>> {
        let Some(node) = node else { return Ok(Rc::default()) };
        if let Some(known) = self.vectors.get(&node.id) {
            return Ok(known.clone());
        }
        let (field, unit) = if node.type_name == "Normal" { ("vector", Unit::Plain) } else { ("point", Unit::Length) };
        let vectors: Rc<[Vec3]> = node.tuples::<3, Vec3>(field, unit)?.into();
        self.vectors.insert(node.id, vectors.clone());
        Ok(vectors)
    }

    fn primitive(&mut self, fields: Fields, meshes: &mut Vec<Mesh>) -> Result<Option<usize>> {
        let length = |name, default| fields.number(name, Unit::Length, default);
        let measures = match fields.type_name {
            "Sphere" => [length("radius", 1.0)?; 3],
            "Box" => fields.tuple("size", Unit::Length, [2.0; 3])?,
            "Cylinder" => [length("radius", 1.0)?, length("radius", 1.0)?, length("height", 2.0)?],
            _ => [length("bottomRadius", 1.0)?, 0.0, length("height", 2.0)?],
        };
        if measures.iter().any(|&measure| measure < 0.0) || measures == [0.0; 3] {
            fields.warn(format_args!("a {} is skipped: its size must be above zero", fields.type_name));
            return Ok(None);
        }
        let is_on = |name| fields.truth(name, true);
        let switches @ [solid, side, bottom, top] = [is_on("solid")?, is_on("side")?, is_on("bottom")?, is_on("top")?];
        let key = (fields.type_name, measures.map(f32::to_bits), switches);
        if let Some(&known) = self.primitives.get(&key) {
            return Ok(Some(known));
        }
        let mesh = match (fields.type_name, measures) {
            ("Sphere", [radius, ..]) => primitives::sphere(radius),
            ("Box", size) => primitives::cuboid(size.into()),
            (_, [below, above, height]) => primitives::frustum([below, above], height, side, [bottom, top]),
        };
        if mesh.triangles.is_empty() {
            return Ok(None);
        }
        fields.spend(Cost::Stored, mesh.triangles.len())?;
        self.primitives.insert(key, meshes.len());
        meshes.push(Mesh { two_sided: !solid, ..mesh });
        Ok(Some(meshes.len() - 1))
    }

    fn surface(&mut self, fields: Fields) -> Result<Mesh> {
        let mut polygons = match fields.type_name {
            "LineSet" | "IndexedLineSet" => return faces::lines(fields, self),
            "NurbsPatchSurface" => return self.patch(fields),
            "Extrusion" => extrusion(fields)?,
            "ElevationGrid" => faces::elevation_grid(fields, self)?,
            _ => faces::polygons(fields, self)?,
        };
        polygons.clockwise = !fields.truth("ccw", true)?;
        polygons.concave = !fields.truth("convex", true)?;
        polygons.crease_angle = fields.number("creaseAngle", Unit::Angle, polygons.crease_angle)?;
        fields.spend(Cost::Work, polygons.work())?;
        Ok(polygons.mesh())
    }

    fn patch(&mut self, fields: Fields) -> Result<Mesh> {
        let points = self.vectors(fields.child_as("controlPoint", "coord")?)?;
        let count = |name, default| fields.integer(name, default).map(|count| count.max(0) as usize);
        let (columns, rows) = (count("uDimension", 0)?, count("vDimension", 0)?);
        let basis = |dimension, [order, knots, steps]: [&'static str; 3]| -> Result<_> {
            let (order, knots, steps) = (count(order, 3)?, fields.doubles(knots)?, fields.integer(steps, 0)?);
            let fits = !points.is_empty() && columns.checked_mul(rows) == Some(points.len());
            Ok(fits.then(|| Basis::new(order, dimension, knots, steps)).flatten())
        };
        let u = basis(columns, ["uOrder", "uKnot", "uTessellation"])?;
        let (Some(u), Some(v)) = (u, basis(rows, ["vOrder", "vKnot", "vTessellation"])?) else {
            fields.warn("a NurbsPatchSurface is skipped: its control points do not fit its dimensions and orders");
            return Ok(Mesh::default());
        };
        fields.spend(Cost::Work, 4 * points.len())?;
        let weights = Some(fields.doubles("weight")?).filter(|weights| weights.len() == points.len());
        let weight = |n: usize| weights.as_ref().map_or(1.0, |weights| weights[n]);
        let controls = points.iter().enumerate().map(|(n, point)| point.as_dvec3().extend(weight(n))).collect();
        let patch = Patch { u, v, controls };
        fields.spend(Cost::Stored, patch.triangles())?;
        fields.spend(Cost::Work, patch.work())?;
        let mesh = patch.polygons().mesh();
        Ok(Mesh { sphere: Patch::radius_of(&mesh), ..mesh })
    }
}

fn extrusion(fields: Fields) -> Result<Polygons> {
    let mut extrusion = Extrusion {
        section: fields.tuples("crossSection", Unit::Length)?,
        spine: fields.tuples("spine", Unit::Length)?,
        scales: fields.tuples("scale", Unit::Plain)?,
        orientations: fields.rotations("orientation")?,
        caps: [fields.truth("beginCap", true)?, fields.truth("endCap", true)?],
    };
    if extrusion.section.is_empty() {
        extrusion.section = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from).into();
    }
    if extrusion.spine.is_empty() {
        extrusion.spine = vec![Vec3::ZERO, Vec3::Y];
    }
    fields.spend(Cost::Stored, extrusion.section.len().saturating_mul(2 * extrusion.spine.len()))?;
    Ok(extrusion.polygons())
}
