//! egui's output as a flat list of triangles, which can be compared and cut by region.

use egui::epaint::{Primitive, Vertex, WHITE_UV};
use egui::{ClippedPrimitive, Color32, Pos2, Rect, TextureId, Vec2, pos2};

/// Everything is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [Vertex; 3],
    /// `None` for a plain fill.
    pub texture: Option<TextureId>,
    pub clip: Rect,
}

impl Triangle {
    /// Whole pixels round all that it can touch.
    #[inline]
    pub fn bounds(&self) -> Rect {
        // `floor` and `ceil` are library calls on plain x86-64, and took a twentieth of a busy frame.
        let whole = |point: Pos2| pos2(point.x as i32 as f32, point.y as i32 as f32);
        let [a, b, c] = self.corners.map(|corner| corner.pos);
        Rect { min: whole(a.min(b).min(c)), max: whole(a.max(b).max(c)) + Vec2::ONE }.intersect(self.clip)
    }

    /// One triangle that fills `rect`.
    pub fn covering(rect: Rect, color: Color32) -> Self {
        let corners = [rect.min, rect.lerp_inside([2.0, 0.0]), rect.lerp_inside([0.0, 2.0])];
        Self { corners: corners.map(|pos| Vertex { pos, uv: WHITE_UV, color }), texture: None, clip: rect }
    }
}

/// In the order that they are drawn.
pub fn flatten(primitives: &[ClippedPrimitive], pixels_per_point: f32) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let Primitive::Mesh(mesh) = primitive else { continue };
        let clip =
            Rect { min: (clip_rect.min * pixels_per_point).round(), max: (clip_rect.max * pixels_per_point).round() };
        triangles.extend(mesh.indices.as_chunks::<3>().0.iter().map(|indices| {
            let corners = indices
                .map(|index| mesh.vertices[index as usize])
                .map(|corner| Vertex { pos: corner.pos * pixels_per_point, ..corner });
            let is_plain =
                mesh.texture_id == TextureId::default() && corners.iter().all(|corner| corner.uv == WHITE_UV);
            Triangle { corners, texture: (!is_plain).then_some(mesh.texture_id), clip }
        }));
    }
    triangles
}

/// A box that holds every pixel in which two pictures can differ.
pub fn damage(before: &[Triangle], after: &[Triangle]) -> Rect {
    let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let changed = [before, after].into_iter().flat_map(|triangles| &triangles[head..triangles.len() - tail]);
    changed.map(Triangle::bounds).filter(Rect::is_positive).fold(Rect::NOTHING, Rect::union)
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::vec2;

    #[test]
    fn damage_covers_what_moved_and_nothing_else() {
        let square = |x| Triangle::covering(Rect::from_min_size(pos2(x, 0.0), vec2(10.0, 10.0)), Color32::RED);
        let before = [0.0, 20.0, 90.0].map(square);
        assert!(!damage(&before, &before).is_positive());
        assert_eq!(damage(&before, &[0.0, 25.0, 90.0].map(square)).x_range(), 20.0..=35.0);
        assert_eq!(damage(&before, &before[..2]).x_range(), 90.0..=100.0);
    }
}
