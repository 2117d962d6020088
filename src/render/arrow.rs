//! The path of a moving sign, drawn over a still.

use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::Lens;
use super::lettering::paint;
use crate::rig::Role;
use crate::spell::Spelling;

pub const COLOUR: [u8; 3] = [16, 84, 204];
/// A multiple of three, so that the corners of Z are among them.
const SAMPLES: u16 = 48;

/// In pixels from the top left.
#[derive(Default)]
pub struct Arrow {
    pub shaft: Vec<Vec2>,
    pub head: [Vec2; 3],
    pub width: f32,
    points: Vec<Vec2>,
}

/// The way that a step's tracing fingertip goes, or its wrist if it names none. Empty for a still sign.
pub fn path(spelling: &Spelling, index: usize, lens: &Lens) -> Arrow {
    let (sign, rig) = (spelling.track.sign(index), spelling.rig());
    let tracer = rig.joint(sign.traces.map_or(Role::Wrist, Role::Tip));
    let drawn = spelling.track.steps.get(index).map_or(0.0, |step| step.drawn);
    let pose =
        |sample| spelling.drifted(spelling.held(index, f32::from(sample) / f32::from(SAMPLES)), drawn, 1.0).active;
    let point = |sample| lens.pixel(pose(sample).frames(rig)[tracer].origin);
    Arrow::through((0..=SAMPLES).filter(|_| sign.moves()).map(point).collect(), (0.0032 / lens.pixel_size()).max(1.5))
}

impl Arrow {
    fn through(points: Vec<Vec2>, width: f32) -> Self {
        let Some(&end) = points.last() else { return Self::default() };
        let Some(neck) = points.iter().rposition(|point| point.distance(end) > 2.0 * width) else {
            return Self::default();
        };
        let heading = (end - points[neck]).normalize() * width;
        let base = end - 1.6 * heading;
        let shaft = points[..=neck].iter().copied().chain([base]).collect();
        Self {
            shaft,
            head: [base + 3.8 * heading, base + 2.0 * heading.perp(), base - 2.0 * heading.perp()],
            width,
            points,
        }
    }

    /// The same shape, moved and shrunk as little as keeps it in the picture and off the hand, whose
    /// fingers are what tell the sign.
    fn beside_the_hand(&self, picture: &Pixmap) -> Self {
        const PLACES: i16 = 14;
        let (size, background) =
            (Vec2::new(picture.width() as f32, picture.height() as f32), picture.pixel(picture.width() - 1, 0));
        let is_free = |point: Vec2| picture.pixel(point.x as u32, point.y as u32) == background;
        let (Some(&start), reach) = (self.points.first(), 2.6 * self.width) else { return Self::default() };
        let placed = |scale: f32, shift: Vec2| {
            self.points.iter().map(move |&point| start + (point - start) * scale + shift * size)
        };
        let cost = |&(scale, shift): &(f32, Vec2)| {
            let is_blocked = |point: &Vec2| {
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().any(|&side| !is_free(*point + side * reach))
            };
            let is_cut = placed(scale, shift).any(|point| point.min(size - point).min_element() < reach);
            1000.0 * f32::from(is_cut)
                + 0.2 * placed(scale, shift).filter(is_blocked).count() as f32
                + shift.length()
                + 0.9 * (1.0 - scale)
        };
        let steps = || (-PLACES..=PLACES).map(|step| 0.6 * f32::from(step) / f32::from(PLACES));
        let choices = [1.0, 0.8, 0.62, 0.48]
            .into_iter()
            .flat_map(|scale| steps().flat_map(move |x| steps().map(move |y| (scale, Vec2::new(x, y)))));
        let (_, (scale, shift)) =
            choices.map(|choice| (cost(&choice), choice)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        Self::through(placed(scale, shift).collect(), self.width)
    }
}

/// Draws it beside the hand, in a picture that holds nothing else yet.
pub fn draw(picture: &mut Pixmap, arrow: &Arrow) {
    let arrow = arrow.beside_the_hand(picture);
    let through = |points: &[Vec2], closed: bool| {
        let mut path = PathBuilder::new();
        path.move_to(points.first()?.x, points[0].y);
        points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
        closed.then(|| path.close());
        path.finish()
    };
    let (Some(shaft), Some(head)) = (through(&arrow.shaft, false), through(&arrow.head, true)) else { return };
    // A white edge keeps it clear over skin and on a dark background.
    for (colour, edge) in [([255; 3], 0.8 * arrow.width), (COLOUR, 0.01)] {
        let stroke =
            |width| Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        picture.stroke_path(&shaft, &paint(colour), &stroke(arrow.width + edge), Transform::identity(), None);
        picture.stroke_path(&head, &paint(colour), &stroke(edge), Transform::identity(), None);
        picture.fill_path(&head, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
}
