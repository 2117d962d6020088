//! Keeps the picture of the panels round the hand, and redraws only what changes in it.
//!
//! Drawing the panels afresh takes a software adapter as long as drawing the hand does.

use egui::{Color32, Rect, pos2};

use super::painter::{Painter, rect_of};
use super::triangles::{self, Triangle};
use crate::render::{Colour, Gpu};

#[derive(Default)]
pub struct Surround {
    /// The picture, and the stage and background that it was drawn for.
    kept: Option<(wgpu::Texture, Rect, Colour)>,
    drawn: Vec<Triangle>,
}

/// What a frame holds besides the hand.
pub struct Layout<'a> {
    pub triangles: &'a [Triangle],
    pub stage: Rect,
    pub background: Colour,
}

impl Surround {
    /// Fills everything of `target` that is outside the stage.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        painter: &Painter,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        layout: &Layout,
    ) {
        let (&Layout { stage, background, .. }, whole) = (layout, rect_of(target));
        let outside: Vec<Triangle> =
            layout.triangles.iter().filter(|triangle| !stage.contains_rect(triangle.bounds())).copied().collect();
        self.kept.take_if(|(texture, old_stage, old_background)| {
            (texture.size(), *old_stage, *old_background) != (target.size(), stage, background)
        });
        let damage = if self.kept.is_some() { triangles::damage(&self.drawn, &outside) } else { whole };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let (texture, ..) = self.kept.get_or_insert_with(|| {
            (gpu.texture(target.size(), 1, target.format().remove_srgb_suffix(), usage), stage, background)
        });
        if damage.is_positive() {
            let [red, green, blue, _] = background.0;
            let wipe = Triangle::covering(damage, Color32::from_rgb(red, green, blue));
            painter.paint(encoder, texture, wgpu::LoadOp::Load, [&wipe].into_iter().chain(&outside), damage);
        }
        self.drawn = outside;

        let beside = |left, right| Rect::from_min_max(pos2(left, stage.top()), pos2(right, stage.bottom()));
        let parts = [
            whole.with_max_y(stage.top()),
            whole.with_min_y(stage.bottom()),
            beside(0.0, stage.left()),
            beside(stage.right(), whole.right()),
        ];
        for part in parts.into_iter().filter(Rect::is_positive) {
            let origin = wgpu::Origin3d { x: part.left() as u32, y: part.top() as u32, z: 0 };
            let size =
                wgpu::Extent3d { width: part.width() as u32, height: part.height() as u32, depth_or_array_layers: 1 };
            let [from, to] =
                [&*texture, target].map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() });
            encoder.copy_texture_to_texture(from, to, size);
        }
    }
}
