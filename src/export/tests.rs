//! Any output, and a signer with two hands.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use serde_json::Value;

use super::*;
use crate::alphabet::tests::two_handed;
use crate::render::{Colour, Size};
use crate::rig::{Hand, HandRole, Role};
use crate::{Alphabet, Speller, Style};

fn exporter() -> Exporter {
    let mut options =
        ExportOptions { size: Size::new(200, 120).unwrap(), caption: false, fps: 10.0, ..Default::default() };
    (options.appearance.background, options.appearance.quality) = (Colour::CLEAR, crate::Quality::Medium);
    Exporter::new(options).unwrap()
}

fn written(clip: &Clip, extension: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert_eq!(exporter().write_to(clip, extension, &mut bytes).unwrap(), [""; 0]);
    bytes
}

/// It takes so many bytes, and cannot be sent to another thread.
struct Pipe(Rc<RefCell<Vec<u8>>>, usize);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1 = self.1.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn any_output_gets_what_a_file_does_and_one_that_breaks_is_an_error() {
    let clip = Speller::new(Alphabet::asl()).spell("hi", &Style::default()).unwrap();
    let (folder, mut exporter) = (tempfile::tempdir().unwrap(), exporter());
    for extension in ["gif", "apng", "png", "glb", "gltf", "x3d", "wrl", "bvh", "json", "csv", "vtt", "srt"] {
        let (path, bytes) = (folder.path().join("hi").with_extension(extension), Rc::default());
        exporter.export(&clip, &path).unwrap();
        exporter.write_to(&clip, extension, Pipe(Rc::clone(&bytes), usize::MAX)).unwrap();
        assert!(*bytes.borrow() == std::fs::read(path).unwrap(), "{extension}");
        let broken = exporter.write_to(&clip, extension, Pipe(Rc::default(), bytes.borrow().len() / 2));
        assert!(broken.unwrap_err().to_string().contains("broken pipe"), "{extension}");
    }
}

/// The base hand makes B beside A, rests beside C, and makes V beside L.
fn with_two_hands(hand: Hand) -> Clip {
    Speller::new(two_handed(&[("A", "B"), ("L", "V")])).spell("acl", &Style { hand, ..Style::default() }).unwrap()
}

#[test]
fn two_hands_are_drawn_each_in_its_own_shape_and_side() {
    // The top row that a hand covers, in the left half of the picture and in the right.
    let tops = |clip: &Clip| {
        let picture = exporter().render(clip, 0.4).unwrap();
        [0..100, 100..200]
            .map(|half| picture.rgba().chunks(4 * 200).position(|row| half.clone().any(|x| row[4 * x + 3] > 128)))
    };
    let [Some(fist), Some(flat)] = tops(&with_two_hands(Hand::Right)) else { panic!("a hand is missing") };
    assert!(flat > 0 && flat + 20 < fist, "{flat} {fist}");
    assert_eq!(tops(&with_two_hands(Hand::Left)), [Some(flat), Some(fist)]);
    assert!(written(&with_two_hands(Hand::Right), "gif").starts_with(b"GIF89a"));

    // A base hand that makes the active hand's sign is its mirror image, so each column is as tall as its opposite.
    let both = Speller::new(two_handed(&[("B", "B")])).spell("b", &Style::default()).unwrap();
    let picture = exporter().render(&both, 0.4).unwrap();
    let height = |x: usize| picture.rgba().chunks(4 * 200).filter(|row| row[4 * x + 3] > 128).count();
    let columns: Vec<usize> = (0..200).map(height).filter(|&height| height > 0).collect();
    let unlike: usize = columns.iter().zip(columns.iter().rev()).map(|(a, b)| a.abs_diff(*b)).sum();
    assert!(10 * unlike < columns.iter().sum(), "{columns:?}");
}

#[test]
fn two_hands_are_in_the_landmarks_and_play_from_each_3d_file() {
    for hand in [Hand::Right, Hand::Left] {
        let clip = with_two_hands(hand);
        let landmarks: Value = serde_json::from_slice(&written(&clip, "json")).unwrap();
        let frames = |key: &str| serde_json::from_value::<Vec<[[f32; 3]; 21]>>(landmarks[key].clone()).unwrap();
        let (active, base) = (frames("frames"), frames("other_frames"));
        assert_eq!(active.len(), base.len());
        assert!(hand.point(active[4][0].into()).x < -0.05 && hand.point(base[4][0].into()).x > 0.05);
        assert!(base[4][16][1] > active[4][16][1] + 0.05, "B's ring finger stands above A's");

        for extension in ["glb", "x3d", "wrl"] {
            let mut scene = crate::import::read(&written(&clip, extension), extension).unwrap();
            for frame in [2, 4, 7, 11, 14] {
                scene.animate(|_| Some(frame as f32 / 10.0 / clip.duration() as f32));
                let world = scene.world_matrices();
                for (role, points) in [(HandRole::Active, active[frame]), (HandRole::Base, base[frame])] {
                    for (joint, point) in Role::landmarks().zip(points) {
                        let name = format!("{}{}", role.prefix(), joint.name());
                        let node = scene.nodes.iter().position(|node| node.name.as_deref() == Some(&name)).unwrap();
                        assert!(
                            Vec3::from(world[node].translation).distance(point.into()) < 2e-4,
                            "{extension} {name}"
                        );
                    }
                }
            }
            let bounds = scene.bounds(&scene.world_matrices()).unwrap();
            assert!(
                (-0.25..-0.12).contains(&bounds.min.x) && (0.12..0.25).contains(&bounds.max.x),
                "{extension}: {bounds:?}"
            );
        }
        let [bvh, csv] = ["bvh", "csv"].map(|extension| String::from_utf8(written(&clip, extension)).unwrap());
        assert_eq!((bvh.matches("End Site").count(), bvh.matches("6 Xposition").count()), (10, 3));
        assert!(csv.lines().all(|row| row.split(',').count() == 3 + 2 * 63) && csv.contains(",other_wrist_x,"));
    }
}

#[test]
fn a_text_with_no_two_handed_sign_has_one_hand() {
    let clip = Speller::new(two_handed(&[("A", "B")])).spell("c", &Style::default()).unwrap();
    for extension in ["json", "bvh", "x3d"] {
        assert!(!String::from_utf8(written(&clip, extension)).unwrap().contains("other_"));
    }
}

#[test]
fn one_hand_shades_the_other() {
    let speller = Speller::new(crate::Alphabet::open("bsl", crate::Rig::built_in()).unwrap());
    let clip = speller.spell("m", &Style { neutral: false, ..Style::default() }).unwrap();
    let (options, progress) = (ExportOptions::default(), Progress::default());
    let (job, mut context) = (Job::new(&clip, &options, &progress), super::picture::RenderContext::default());
    let (lens, touching) = (job.lens(), clip.sample(0.0));
    let apart = crate::rig::Hands { active: touching.active.clone().shifted(Vec3::NEG_X), ..touching.clone() };
    let [near, far] = [touching.clone(), apart]
        .map(|pose| context.offscreen(&job, true).unwrap().draw(&job.shot(pose, lens)).unwrap());
    // The base hand's knuckles lie just beyond the active fingers, and its thumb is well clear of them.
    let points = touching.base.unwrap().landmarks(clip.rig()).map(|point| lens.pixel(HandRole::Base.point(point)));
    let darkening = |point: usize| {
        let green = |picture: &tiny_skia::Pixmap| {
            picture.pixel(points[point].x as u32, points[point].y as u32).unwrap().green()
        };
        i32::from(green(&far)) - i32::from(green(&near))
    };
    assert!(darkening(13).max(darkening(9)) > 12 && darkening(4) < 6, "{:?}", [13, 9, 4].map(darkening));
}

#[test]
fn two_arms_leave_the_top_of_the_picture_from_the_front_and_the_bottom_from_behind() {
    let speller = Speller::new(crate::Alphabet::open("bsl", crate::Rig::built_in()).unwrap());
    let clip = speller.spell("m", &Style { neutral: false, ..Style::default() }).unwrap();
    for (view, wanted) in [(crate::View::Front, [2, 0]), (crate::View::Signer, [0, 2])] {
        let mut options =
            ExportOptions { view, caption: false, size: "200x150".parse().unwrap(), ..Default::default() };
        options.appearance.background = crate::Colour::CLEAR;
        let picture = Exporter::new(options).unwrap().render(&clip, 0.0).unwrap();
        let arms = |row: usize| {
            let covered: Vec<bool> =
                picture.rgba()[4 * 200 * row..][..4 * 200].chunks(4).map(|it| it[3] > 100).collect();
            covered.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
        };
        assert_eq!([arms(0), arms(149)], wanted, "{view:?}");
    }
}
