//! The path of a moving sign, drawn over a still.

use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::Lens;
use super::lettering::paint;
use crate::motion::{HandPose, Path};
use crate::rig::{Rig, Role};
use crate::spell::Spelling;

pub const COLOUR: [u8; 3] = [16, 84, 204];
/// A multiple of three, so that the corners of Z are among them.
const SAMPLES: u16 = 48;

/// Metres along the line of sight from which a stroke is drawn as a wedge, and that wedge's length.
const DEEP: f32 = 0.03;
const WEDGE: f32 = 0.06;
/// Degrees of twist from which a ring shows it, and that ring's radius in metres.
const TWIST: f32 = 45.0;
const RING: f32 = 0.04;

/// How much bolder an arrow is on a base hand, where it would be lost among the lines of a drawing.
const OVER_SKIN: f32 = 1.7;

/// In pixels from the top left.
#[derive(Default)]
pub struct Arrow {
    /// One line, which also fills in a wedge or a second head.
    pub shaft: Vec<Vec2>,
    pub head: [Vec2; 3],
    pub width: f32,
    points: Vec<Vec2>,
    form: Form,
    /// Whether it is a path on the base hand, which would mean nothing anywhere else.
    stays: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Path,
    /// To and fro, with a head at each end.
    BothWays,
    /// Its last stroke would be seen end on, so it is drawn aslant, in perspective.
    Nearing,
    Receding,
}

/// The way that a step's tracing fingertip goes, or its wrist if it names none. Empty for a still sign.
pub fn path(spelling: &Spelling, index: usize, lens: &Lens) -> Arrow {
    let (sign, rig) = (spelling.track.sign(index), spelling.rig());
    if !sign.moves() {
        return Arrow::default();
    }
    let tracer = rig.joint(sign.traces.map_or(Role::Wrist, Role::Tip));
    let drawn = spelling.track.steps.get(index).map_or(0.0, |step| step.drawn);
    let pose = |share: f32| spelling.drifted(spelling.held(index, share), drawn, 1.0).active;
    let at = |share: f32| pose(share).frames(rig)[tracer].origin;
    let until = |end: f32| -> Vec<Vec2> {
        (0..=SAMPLES).map(|sample| lens.pixel(at(end * f32::from(sample) / f32::from(SAMPLES)))).collect()
    };
    let width = (0.0032 / lens.pixel_size()).max(1.5);
    if !sign.between().is_empty() {
        return Arrow { stays: true, ..Arrow::through(until(1.0), OVER_SKIN * width, Form::Path) };
    }
    let poses: Vec<HandPose> = (0..=SAMPLES).map(|sample| pose(f32::from(sample) / f32::from(SAMPLES))).collect();
    if let Some((points, form)) = twist(&poses, rig, lens) {
        return Arrow::through(points, width, form);
    }
    let last_stroke = 1.0 - 1.0 / sign.strokes() as f32;
    let stride = lens.to_view.transform_vector3(at(1.0) - at(last_stroke));
    if sign.path == Path::Strokes && stride.z.abs() > DEEP.max(2.0 * stride.truncate().length()) {
        let mut points = until(last_stroke);
        points.dedup();
        points.push(lens.pixel(at(last_stroke)) + stride.z.signum() * Vec2::new(-0.6, 0.8) * WEDGE / lens.pixel_size());
        return Arrow::through(points, width, if stride.z > 0.0 { Form::Nearing } else { Form::Receding });
    }
    let points = until(1.0);
    match retraced(&points) {
        Some(stroke) => Arrow::through(stroke, width, Form::BothWays),
        None => Arrow::through(points, width, Form::Path),
    }
}

/// Most of a ring round the wrist, for a hand that twists where it is. A fingertip's own path would look like a slide.
fn twist(poses: &[HandPose], rig: &Rig, lens: &Lens) -> Option<(Vec<Vec2>, Form)> {
    let twists: Vec<f32> = poses
        .iter()
        .map(|pose| pose.angles(rig, Role::Forearm).0[2] - poses[0].angles(rig, Role::Forearm).0[2])
        .collect();
    let furthest = twists.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
    if furthest.abs() < TWIST || poses.iter().any(|pose| pose.shift.distance(poses[0].shift) > DEEP) {
        return None;
    }
    let wrist = lens.pixel(poses[0].frames(rig)[rig.joint(Role::Wrist)].origin);
    // Seen from a little above, the ring's near side is the lower, and a twist toward palm in carries it across.
    let sense = furthest.signum() * if lens.is_mirrored() { -1.0 } else { 1.0 };
    let point = |sample: u16| {
        let angle = sense * 4.6 * (f32::from(sample) / f32::from(SAMPLES) - 0.5);
        wrist + Vec2::new(angle.sin(), 0.42 * angle.cos()) * RING / lens.pixel_size()
    };
    let travel: f32 = twists.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    let form = if travel > 1.8 * furthest.abs() { Form::BothWays } else { Form::Path };
    Some(((0..=SAMPLES).map(point).collect(), form))
}

/// The straight line that a path keeps going over, if it does.
fn retraced(points: &[Vec2]) -> Option<Vec<Vec2>> {
    let furthest = |from: Vec2| points.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let start = furthest(*points.first()?)?;
    let span = furthest(start)? - start;
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let is_thin = points.iter().all(|point| (*point - start).perp_dot(span).abs() < 0.2 * span.length_squared());
    let line = (0..=SAMPLES).map(|sample| start + span * f32::from(sample) / f32::from(SAMPLES));
    (is_thin && length > 1.8 * span.length()).then(|| line.collect())
}

impl Arrow {
    fn through(points: Vec<Vec2>, width: f32, form: Form) -> Self {
        let Some(&end) = points.last() else { return Self::default() };
        let Some(neck) = points.iter().rposition(|point| point.distance(end) > 2.0 * width) else {
            return Self::default();
        };
        let heading = (end - points[neck]).normalize() * width;
        let (base, side) = (end - 1.6 * heading, heading.perp());
        let mut shaft: Vec<Vec2> = points[..=neck].to_vec();
        // Lines from a point to each of five others fill the triangle between.
        let fan = |apex: Vec2, middle: Vec2, half: f32| {
            let side = (middle - apex).normalize_or_zero().perp() * half * width;
            [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().flat_map(move |share| [apex, middle + share * side, middle])
        };
        match form {
            Form::Path => {}
            Form::BothWays => {
                let onward =
                    points.iter().position(|point| point.distance(points[0]) > 2.0 * width).unwrap_or(0).min(neck);
                let setting_out = (points[onward] - points[0]).normalize_or_zero() * width;
                shaft.splice(..onward, fan(points[0] - 1.2 * setting_out, points[0] + 1.1 * setting_out, 1.2));
            }
            Form::Nearing => shaft.extend(fan(points[neck], base, 1.5)),
            Form::Receding => shaft.extend(fan(base, points[neck], 2.2)),
        }
        shaft.push(base);
        let breadth = if form == Form::Nearing { 4.2 } else { 2.0 };
        let head = [base + 3.8 * heading, base + breadth * side, base - breadth * side];
        Self { shaft, head, width, points, form, stays: false }
    }

    /// The same shape, moved and shrunk as little as keeps it in the picture and off the hand, whose
    /// fingers are what tell the sign.
    fn beside_the_hand(&self, picture: &Pixmap) -> Self {
        const PLACES: i16 = 14;
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        let outside = outside(picture);
        let is_free =
            |point: Vec2| outside.get(point.y as usize * picture.width() as usize + point.x as usize) == Some(&true);
        let Some(&start) = self.points.first() else { return Self::default() };
        let is_wedge = matches!(self.form, Form::Nearing | Form::Receding);
        let reach = if is_wedge { 4.5 } else { 2.6 } * self.width;
        let placed = |scale: f32, shift: Vec2| {
            self.points.iter().map(move |&point| start + (point - start) * scale + shift * size)
        };
        let cost = |&(scale, shift): &(f32, Vec2)| {
            let is_blocked = |point: &Vec2| {
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().any(|&side| !is_free(*point + side * reach))
            };
            let is_cut = placed(scale, shift).any(|point| point.min(size - point).min_element() < reach);
            // A wedge has only its two ends, so its middle is tried too.
            let mut ends = placed(scale, shift).rev();
            let middle = ends.next().zip(ends.next()).map(|(a, b)| a.midpoint(b)).filter(|_| is_wedge);
            1000.0 * f32::from(is_cut)
                + 10.0 * placed(scale, shift).chain(middle).filter(is_blocked).count() as f32 / self.points.len() as f32
                + shift.length()
                + 0.9 * (1.0 - scale)
        };
        let steps = || (-PLACES..=PLACES).map(|step| 0.6 * f32::from(step) / f32::from(PLACES));
        let choices = [1.0, 0.8, 0.62, 0.48]
            .into_iter()
            .flat_map(|scale| steps().flat_map(move |x| steps().map(move |y| (scale, Vec2::new(x, y)))));
        let (_, (scale, shift)) =
            choices.map(|choice| (cost(&choice), choice)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        Self::through(placed(scale, shift).collect(), self.width, self.form)
    }
}

/// For each pixel, whether the background reaches it from the top corners. A hand in outline is as white inside as out.
fn outside(picture: &Pixmap) -> Vec<bool> {
    let (pixels, width) = (picture.pixels(), picture.width() as usize);
    let (mut outside, mut waiting) = (vec![false; pixels.len()], vec![0, width - 1]);
    while let Some(at) = waiting.pop() {
        if pixels.get(at) == Some(&pixels[width - 1]) && !std::mem::replace(&mut outside[at], true) {
            waiting.extend([at.wrapping_sub(width), at + width]);
            waiting.extend(
                [(at % width > 0).then(|| at - 1), (at % width + 1 < width).then_some(at + 1)].into_iter().flatten(),
            );
        }
    }
    outside
}

impl Arrow {
    /// Where it goes on a `picture` of its sign.
    pub fn on(self, picture: &Pixmap) -> Self {
        if self.stays || self.shaft.is_empty() { self } else { self.beside_the_hand(picture) }
    }
}

/// Draws it beside the hand, in a picture that holds nothing else yet.
pub fn draw(picture: &mut Pixmap, arrow: Arrow) {
    let arrow = arrow.on(picture);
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

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;
    use crate::render::{Envelope, View};
    use crate::rig::Hand;
    use crate::spell::{Speller, Style};

    fn arrow(alphabet: &str, sign: &str) -> Arrow {
        let speller = Speller::new(Alphabet::open(alphabet, Rig::built_in()).unwrap());
        let spelling = speller.spell_any(sign, &Style::default()).unwrap();
        let envelope = Envelope::new(spelling.rig(), [spelling.portrait(0)]);
        path(&spelling, 0, &envelope.lens(&View::Front.camera(Hand::Right, false), Hand::Right, false, [256; 2], 0.0))
    }

    #[test]
    fn each_kind_of_movement_has_its_own_arrow() {
        use Form::*;
        let signs = [
            ("jsl", "が"),
            ("jsl", "っ"),
            ("pjm", "CZ"),
            ("pjm", "Ż"),
            ("lse", "V"),
            ("rsl", "Ё"),
            ("asl", "J"),
            ("asl", "Z"),
        ];
        let forms = signs.map(|(alphabet, sign)| arrow(alphabet, sign).form);
        assert_eq!(forms, [Path, Receding, Nearing, Nearing, BothWays, BothWays, Path, Path]);
        assert!(arrow("jsl", "か").shaft.is_empty());
        // The first twists the palm in, and the second out.
        let [inward, outward] = ["Ь", "Й"].map(|sign| arrow("usl", sign).points).map(|ring| ring[25] - ring[23]);
        assert!(inward.x > 0.0 && outward.x < 0.0);
    }
}
