//! The feature that decides each sign, as geometry. Lengths are millimetres.
#![allow(clippy::unwrap_used)]

use std::sync::LazyLock;

use fingerspell::{Alphabet, Clip, Hand, Speller, Style};
use glam::{Mat3, Vec3};

static SPELLER: LazyLock<Speller> = LazyLock::new(|| Speller::new(Alphabet::asl()));
const THUMB: usize = 4;
const INDEX: usize = 8;
const MIDDLE: usize = 12;
const RING: usize = 16;
const LITTLE: usize = 20;

/// The landmarks as the viewer has them, and in the palm's frame: x to the thumb, y to the fingers, z out of the palm.
struct Shape {
    seen: [Vec3; 21],
    own: [Vec3; 21],
    palm: Vec3,
}

fn spell(text: &str) -> Clip {
    SPELLER.spell(text, &Style::default()).unwrap()
}

fn at(clip: &Clip, seconds: f64) -> Shape {
    let seen = clip.landmarks(seconds).map(|point| Vec3::from(point) * 1000.0);
    let up = (seen[9] - seen[0]).normalize();
    let palm = (seen[5] - seen[17]).cross(up).normalize();
    Shape {
        seen,
        own: seen.map(|point| Mat3::from_cols(up.cross(palm), up, palm).transpose() * (point - seen[0])),
        palm,
    }
}

fn shape(label: &str) -> Shape {
    let clip = spell(label);
    at(&clip, clip.signs().next().unwrap().hold[0])
}

impl Shape {
    fn gap(&self, a: usize, b: usize) -> f32 {
        self.own[a].distance(self.own[b])
    }

    /// From a digit's second landmark for the thumb, and its knuckle for a finger, to its tip.
    fn aim(&self, tip: usize) -> Vec3 {
        (self.seen[tip] - self.seen[tip - if tip == THUMB { 2 } else { 3 }]).normalize()
    }

    /// `|` for each straight finger from the index on, and `.` for each bent one.
    fn fingers(&self) -> String {
        let is_straight = |tip: usize| {
            self.gap(tip - 3, tip) > 0.9 * (1..4).map(|back| self.gap(tip - back, tip - back + 1)).sum::<f32>()
        };
        [INDEX, MIDDLE, RING, LITTLE].map(|tip| if is_straight(tip) { '|' } else { '.' }).iter().collect()
    }
}

#[test]
fn each_sign_has_the_right_fingers_out() {
    let table = [
        ("....", "A C E M N O S T X 0"),
        ("|...", "D G L Q Z 1"),
        ("||..", "H K P R U V ZZ 2 3"),
        ("|||.", "W 6"),
        ("||||", "B 4 5"),
        ("...|", "I J Y"),
        (".|||", "F 9"),
        ("|.||", "8"),
        ("||.|", "7"),
    ];
    let mut labels: Vec<&str> = table.iter().flat_map(|(_, labels)| labels.split(' ')).collect();
    for (fingers, label) in
        table.iter().flat_map(|(fingers, labels)| labels.split(' ').map(move |label| (fingers, label)))
    {
        assert_eq!(shape(label).fingers(), *fingers, "{label}");
        assert_eq!(shape(label).own[THUMB].x > 80.0, "L Y 3 5".contains(label), "the thumb of {label}");
    }
    labels.retain(|label| SPELLER.alphabet().labels().any(|known| known == *label));
    assert_eq!(labels.len(), SPELLER.alphabet().labels().count());
}

#[test]
fn the_thumb_tells_the_fists_apart() {
    let [a, s, e] = ["A", "S", "E"].map(|label| shape(label).own);
    assert!(a[THUMB].x > a[6].x + 14.0 && a[THUMB].y > a[6].y, "A: beside the index, and up");
    assert!(s[THUMB].x < s[10].x && s[THUMB].z > s[10].z.max(s[11].z) + 8.0, "S: across the front of two fingers");
    assert!(
        e[THUMB].x < e[MIDDLE].x && [INDEX, MIDDLE, RING].iter().all(|&tip| e[tip].y > e[THUMB].y + 8.0),
        "E: under the fingertips"
    );
    for (label, covering) in [("T", 1), ("N", 2), ("M", 3)] {
        let hand = shape(label).own;
        let over = [6, 10, 14, 18].into_iter().filter(|&joint| hand[joint].x > hand[THUMB].x + 4.0);
        assert_eq!(over.count(), covering, "{label}");
        assert!(
            (0..covering).all(|finger| hand[7 + 4 * finger].z > hand[3].z + 8.0),
            "{label}: the fingers are in front"
        );
        assert!(hand[THUMB].y > hand[6 + 4 * covering].y + 10.0, "{label}: the tip shows above the next finger");
    }
}

#[test]
fn rings_close_on_the_right_finger() {
    for (label, tip) in [
        ("D", MIDDLE),
        ("F", INDEX),
        ("O", INDEX),
        ("0", INDEX),
        ("6", LITTLE),
        ("7", RING),
        ("8", MIDDLE),
        ("9", INDEX),
    ] {
        assert!(shape(label).gap(THUMB, tip) < 15.0, "{label}");
    }
    assert!(shape("C").gap(THUMB, INDEX) > 40.0 && shape("1").gap(THUMB, MIDDLE) > 25.0);
    assert!(shape("O").gap(2, 6) > 55.0, "O has a hole");
}

#[test]
fn two_fingers_are_together_apart_crossed_or_forward() {
    let [u, v, r, k] = ["U", "V", "R", "K"].map(shape);
    assert!(u.gap(7, 11) < 21.0 && v.gap(INDEX, MIDDLE) > 45.0);
    assert!(
        r.seen[INDEX].x < r.seen[MIDDLE].x - 12.0 && r.own[7].z > r.own[11].z,
        "R: visibly crossed, with the index in front"
    );
    assert!(k.own[MIDDLE].z > k.own[INDEX].z + 45.0 && k.gap(THUMB, 10) < 24.0);
    let [index, middle] = [INDEX, MIDDLE].map(|tip| k.aim(tip).truncate());
    assert!(middle.length() > 0.7 && index.angle_to(middle).abs() > 0.5, "K: both fingers show from the front");
    assert!(k.palm.z > 0.4 && u.gap(INDEX, MIDDLE) < 20.0);
    assert!(shape("B").gap(INDEX, RING) < 40.0 && shape("4").gap(INDEX, RING) > 60.0);
    let x = shape("X").own;
    assert!(x[6].y > x[10].y + 25.0 && x[INDEX].y < x[7].y, "X: raised, and hooked");
}

#[test]
fn g_h_p_and_q_point_as_a_viewer_sees_them() {
    let [g, h, p, q] = ["G", "H", "P", "Q"].map(shape);
    assert!(
        [g.aim(INDEX), h.aim(INDEX), h.aim(MIDDLE), p.aim(INDEX)].iter().all(|aim| aim.x > 0.8 && aim.y.abs() < 0.3)
    );
    assert!(h.seen[INDEX].y > h.seen[MIDDLE].y + 11.0, "H: two fingers can be counted from the front");
    assert!([p.aim(MIDDLE), q.aim(INDEX), q.aim(THUMB)].iter().all(|aim| aim.y < -0.7));
    assert!(g.aim(THUMB).dot(g.aim(INDEX)) > 0.85 && g.palm.x > 0.7);
    assert!(g.gap(THUMB, INDEX) < 45.0 && g.seen[THUMB].x < g.seen[INDEX].x, "G: the thumb is near, and no longer");
    for label in "ABEFILMNRSTUVWY123456789".split("").filter(|label| !label.is_empty()) {
        assert!(shape(label).palm.z > 0.85, "{label} is palm out");
    }
}

fn path(label: &str, tip: usize) -> Vec<Vec3> {
    let clip = spell(label);
    let [start, end] = clip.signs().next().unwrap().hold;
    let mut path: Vec<Vec3> =
        (0..=300).map(|step| at(&clip, start + (end - start) * f64::from(step) / 300.0).seen[tip]).collect();
    path.dedup();
    path
}

#[test]
fn j_drops_and_hooks_to_the_viewers_right_with_no_hold_before_it() {
    let j = path("J", LITTLE);
    let lowest = j.iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    assert!(
        lowest.y < j[0].y - 45.0
            && j.last().unwrap().y > lowest.y + 15.0
            && j.last().unwrap().x > lowest.x
            && lowest.x > j[0].x + 20.0
    );
    assert!(j[0].distance(j[1]) > 0.3);
}

#[test]
fn z_is_drawn_for_the_signer_to_read() {
    for label in ["Z", "ZZ"] {
        let z = path(label, INDEX);
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| z[corner * (z.len() - 1) / 3]);
        assert!(a.x - b.x > 50.0 && c.x - b.x > 50.0 && c.x - d.x > 50.0 && b.y - c.y > 40.0);
        assert!((a.y - b.y).abs() < 8.0 && (c.y - d.y).abs() < 8.0);
    }
}

#[test]
fn every_repeat_of_a_run_can_be_counted_from_the_front() {
    for text in ["WWWWWW", "1000", "MMM", "ZZZ", "JJ", "O0", "V2", "ALL LOW"] {
        let clip = spell(text);
        for sign in clip.signs().skip(1) {
            let moved = |step: u8| {
                let [from, to] = [sign.start, sign.start + (sign.hold[0] - sign.start) * f64::from(step) / 8.0]
                    .map(|time| at(&clip, time).seen);
                (0..21).map(|point| (to[point] - from[point]).truncate().length()).fold(0.0, f32::max)
            };
            assert!((1..=8).any(|step| moved(step) > 9.0), "{text}");
        }
    }
    let slid = spell("LL");
    assert!(at(&slid, slid.signs().last().unwrap().hold[0]).seen[0].x < -25.0, "a double slides outboard");
}

#[test]
fn the_left_hand_is_the_right_one_mirrored() {
    let mut style = Style::default();
    style.hand = Hand::Left;
    let (right, left) = (spell("jazz"), SPELLER.spell("jazz", &style).unwrap());
    for time in [0.1, 0.6, 2.0] {
        assert_eq!(right.landmarks(time).map(|[x, y, z]| [-x, y, z]), left.landmarks(time));
    }
}
