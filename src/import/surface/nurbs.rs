//! NURBS patches, sampled on a grid (Piegl and Tiller, The NURBS Book, algorithms A2.2 and A4.3).

use glam::{DVec4, Vec2, Vec3};

use super::{Corner, Polygons, cells};
use crate::scene::{Bounds, Mesh};

/// Enough for a whole circle to look round, whatever the file asks for.
const LEAST_STEPS: usize = 32;
/// How far a sphere's points may stray from its radius, as a share of that.
const ROUNDNESS: f32 = 0.01;

/// The B-spline basis along one direction of a patch.
pub struct Basis {
    order: usize,
    /// The number of control points.
    dimension: usize,
    knots: Vec<f64>,
    pub steps: usize,
}

impl Basis {
    /// `None` unless 2 ≤ `order` ≤ `dimension`. Unusable `knots` give way to even ones that reach the ends.
    pub fn new(order: usize, dimension: usize, mut knots: Vec<f64>, tessellation: i32) -> Option<Self> {
        if order < 2 || order > dimension {
            return None;
        }
        if knots.len() != dimension + order || !knots.is_sorted() || knots[order - 1] >= knots[dimension] {
            knots = (0..dimension + order).map(|knot| knot.clamp(order - 1, dimension) as f64).collect();
        }
        let steps = match tessellation {
            0 => (2 * dimension).next_multiple_of(LEAST_STEPS),
            ..0 => dimension.saturating_mul(tessellation.unsigned_abs() as usize),
            _ => tessellation as usize,
        };
        Some(Self { order, dimension, knots, steps })
    }

    /// The first control point that counts at a step, and the weights of it and those after it.
    fn at(&self, step: usize) -> (usize, Vec<f64>) {
        let (knots, degree) = (&self.knots, self.order - 1);
        let (start, end) = (knots[degree], knots[self.dimension]);
        let t = (start + (end - start) * step as f64 / self.steps as f64).min(end);
        let span = degree + knots[self.order..self.dimension].partition_point(|&knot| knot <= t && knot < end);
        let mut weights = vec![1.0];
        for level in 1..=degree {
            let mut carried = 0.0;
            for (n, weight) in weights.iter_mut().enumerate() {
                let (right, left) = (knots[span + n + 1] - t, t - knots[span + n + 1 - level]);
                let share = *weight / (right + left);
                (*weight, carried) = (carried + right * share, left * share);
            }
            weights.push(carried);
        }
        (span - degree, weights)
    }
}

pub struct Patch {
    pub u: Basis,
    pub v: Basis,
    /// Homogeneous: already multiplied by their weights. There are u × v of them, with u running fastest.
    pub controls: Vec<DVec4>,
}

impl Patch {
    pub fn triangles(&self) -> usize {
        self.u.steps.saturating_mul(self.v.steps).saturating_mul(2)
    }

    pub fn work(&self) -> usize {
        self.triangles().saturating_mul(self.u.order.max(self.v.order).saturating_pow(2)) / 2
    }

    pub fn polygons(&self) -> Polygons {
        let (columns, rows) = (self.u.steps + 1, self.v.steps + 1);
        let across: Vec<_> = (0..columns).map(|step| self.u.at(step)).collect();
        let (mut points, mut uvs) = (Vec::<Vec3>::new(), Vec::new());
        for row in 0..rows {
            let (first_row, row_weights) = self.v.at(row);
            for (column, (first, weights)) in across.iter().enumerate() {
                let mut sum = DVec4::ZERO;
                for (line, row_weight) in self.controls.chunks(self.u.dimension).skip(first_row).zip(&row_weights) {
                    line[*first..]
                        .iter()
                        .zip(weights)
                        .for_each(|(point, weight)| sum += *point * (weight * row_weight));
                }
                points.push(Some((sum.truncate() / sum.w).as_vec3()).filter(|p| p.is_finite()).unwrap_or_default());
                uvs.push(Vec2::new(column as f32 / self.u.steps as f32, row as f32 / self.v.steps as f32));
            }
        }
        // Seams and poles use one point, so that shading runs across them.
        let near = 1e-6 * Bounds::of(points.iter().copied()).size().length();
        let mut welded: Vec<u32> = Vec::with_capacity(points.len());
        for n in 0..points.len() {
            let twins = [n - n % columns, n % columns].into_iter().filter(|&twin| twin < n);
            welded.push(twins.filter(|&t| points[t].distance(points[n]) <= near).fold(n as u32, |_, t| welded[t]));
        }
        let mut polygons = Polygons { points: points.into(), uvs, crease_angle: 1.0, ..Polygons::default() };
        for cell in cells(columns, rows) {
            polygons.face(cell.map(|n| Corner { uv: n, ..Corner::at(welded[n as usize]) }));
        }
        polygons
    }

    /// The radius, if `mesh` is a whole sphere about the origin.
    pub fn radius_of(mesh: &Mesh) -> Option<f32> {
        let (radius, bounds) = (mesh.positions.first()?.length(), mesh.bounds());
        let is_round = mesh.positions.iter().all(|position| (position.length() - radius).abs() < ROUNDNESS * radius);
        (is_round && bounds.size().min_element() > 1.8 * radius).then_some(radius)
    }
}
