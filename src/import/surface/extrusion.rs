//! A cross-section swept along a spine (ISO/IEC 19775-1, 13.3.5).

use glam::{Mat3, Quat, Vec2, Vec3};

use super::{Corner, Polygons, cells};
use crate::scene::Bounds;

/// Where `scales` or `orientations` run out, the last one holds.
pub struct Extrusion {
    /// x and z.
    pub section: Vec<Vec2>,
    pub spine: Vec<Vec3>,
    pub scales: Vec<Vec2>,
    pub orientations: Vec<Quat>,
    /// At the beginning and at the end.
    pub caps: [bool; 2],
}

impl Extrusion {
    pub fn polygons(&self) -> Polygons {
        let (columns, rows) = (self.section.len(), self.spine.len());
        if columns < 2 || rows < 2 {
            return Polygons::default();
        }
        let mut points = Vec::with_capacity(columns * rows);
        for (row, plane) in self.planes().into_iter().enumerate() {
            let scale = self.scales.get(row).or(self.scales.last()).copied().unwrap_or(Vec2::ONE);
            let turn = self.orientations.get(row).or(self.orientations.last()).copied().unwrap_or_default();
            let flat = self.section.iter().map(|&point| point * scale);
            points.extend(flat.map(|point| self.spine[row] + plane * (turn * Vec3::new(point.x, 0.0, point.y))));
        }
        // Where the surface closes on itself both sides of the seam use one point, so that shading runs across it.
        let ring = columns - usize::from(self.section[0] == self.section[columns - 1]);
        let is_loop = points.iter().zip(&points[(rows - 1) * columns..]).all(|(a, b)| a.abs_diff_eq(*b, 1e-6));
        let rings = rows - usize::from(is_loop);
        let point = |n: usize| (n / columns % rings * columns + n % columns % ring) as u32;

        let section: Vec<Vec3> = self.section.iter().map(|point| point.extend(0.0)).collect();
        let (across, along) = (shares_of_length(&section), shares_of_length(&self.spine));
        let mut uvs: Vec<Vec2> = along.iter().flat_map(|&v| across.iter().map(move |&u| Vec2::new(u, v))).collect();
        let bounds = Bounds::of(section.iter().copied());
        let side = bounds.size().max_element().max(f32::MIN_POSITIVE);
        uvs.extend(section.iter().map(|&point| (point - bounds.min).truncate() / side));

        let mut polygons = Polygons { points: points.into(), uvs, ..Polygons::default() };
        for cell in cells(columns, rows) {
            polygons.face(cell.map(|n| Corner { uv: n, ..Corner::at(point(n as usize)) }));
        }
        let on_cap =
            |row: usize, n: usize| Corner { uv: (rows * columns + n) as u32, ..Corner::at(point(row * columns + n)) };
        if self.caps[0] {
            polygons.face((0..ring).rev().map(|n| on_cap(0, n)));
        }
        if self.caps[1] {
            polygons.face((0..ring).map(|n| on_cap(rows - 1, n)));
        }
        polygons
    }

    /// The spine-aligned cross-section plane at each point. Points that coincide share one.
    fn planes(&self) -> Vec<Mat3> {
        let mut path = self.spine.clone();
        path.dedup();
        let last = path.len() - 1;
        let is_closed = last > 1 && path[0] == path[last];
        let neighbours = |n: usize| match n {
            _ if is_closed && (n == 0 || n == last) => (path[last - 1], path[1]),
            _ => (path[n.saturating_sub(1)], path[(n + 1).min(last)]),
        };
        let bend = |n: usize| {
            let (before, after) = neighbours(n);
            let normal = (after - path[n]).normalize_or_zero().cross((before - path[n]).normalize_or_zero());
            // Below this, a bend is only the rounding of a straight line.
            (normal.length() > 1e-5).then(|| normal.normalize())
        };
        let tangent = |n: usize| {
            let (before, after) = neighbours(n);
            ((after - path[n]).normalize_or_zero() + (path[n] - before).normalize_or_zero()).try_normalize()
        };
        let mut y = (0..=last).find_map(tangent).unwrap_or(Vec3::Y);
        let mut z = (0..=last).find_map(bend).unwrap_or_else(|| Quat::from_rotation_arc(Vec3::Y, y) * Vec3::Z);
        let mut planes = Vec::with_capacity(self.spine.len());
        for (n, same) in self.spine.chunk_by(|a, b| a == b).enumerate() {
            y = tangent(n).unwrap_or(y);
            z = bend(n).map_or(z, |bend| if bend.dot(z) < 0.0 { -bend } else { bend });
            planes.extend(same.iter().map(|_| Mat3::from_cols(y.cross(z).normalize_or_zero(), y, z)));
        }
        planes
    }
}

/// How far along the line each point is, from 0 to 1.
fn shares_of_length(line: &[Vec3]) -> Vec<f32> {
    let (mut total, mut lengths) = (0.0, vec![0.0]);
    for pair in line.windows(2) {
        total += pair[0].distance(pair[1]);
        lengths.push(total);
    }
    lengths.iter().map(|length| length / f32::max(total, f32::MIN_POSITIVE)).collect()
}
