//! The path of a moving sign, drawn over a still.

use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::lettering::paint;
use crate::render::Lens;
use crate::rig::Role;
use crate::spell::Clip;

pub const COLOUR: [u8; 3] = [16, 84, 204];
/// A multiple of three, so that the corners of Z are among them.
const SAMPLES: u16 = 48;

/// In pixels from the top left.
#[derive(Default)]
pub struct Arrow {
    pub shaft: Vec<Vec2>,
    pub head: [Vec2; 3],
    pub width: f32,
}

/// The way that a step's tracing fingertip goes, or its wrist if it names none. Empty for a still sign.
pub fn path(clip: &Clip, index: usize, lens: &Lens) -> Arrow {
    let (sign, rig) = (clip.sign(index), clip.rig());
    let tracer = rig.joint(sign.traces.map_or(Role::Wrist, Role::Tip));
    let point =
        |sample| lens.pixel(clip.held(index, f32::from(sample) / f32::from(SAMPLES)).frames(rig)[tracer].origin);
    let mut shaft: Vec<Vec2> = (0..=SAMPLES).filter(|_| sign.gesture.moves()).map(point).collect();
    let width = (0.0032 / lens.pixel_size()).max(1.5);
    let Some(&end) = shaft.last() else { return Arrow::default() };
    let Some(neck) = shaft.iter().rposition(|point| point.distance(end) > 2.0 * width) else { return Arrow::default() };
    shaft.truncate(neck + 1);
    let heading = (end - shaft[neck]).normalize() * width;
    let base = end - 1.6 * heading;
    shaft.push(base);
    Arrow { shaft, head: [base + 3.8 * heading, base + 2.0 * heading.perp(), base - 2.0 * heading.perp()], width }
}

pub fn draw(picture: &mut Pixmap, arrow: &Arrow) {
    let through = |points: &[Vec2], closed: bool| {
        let mut path = PathBuilder::new();
        path.move_to(points.first()?.x, points[0].y);
        points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
        closed.then(|| path.close());
        path.finish()
    };
    let (Some(shaft), Some(head)) = (through(&arrow.shaft, false), through(&arrow.head, true)) else { return };
    // A white edge keeps it clear over skin and on a dark ground.
    for (colour, edge) in [([255; 3], 0.8 * arrow.width), (COLOUR, 0.01)] {
        let stroke =
            |width| Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        picture.stroke_path(&shaft, &paint(colour), &stroke(arrow.width + edge), Transform::identity(), None);
        picture.stroke_path(&head, &paint(colour), &stroke(edge), Transform::identity(), None);
        picture.fill_path(&head, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
}
