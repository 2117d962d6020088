//! Interpolators, clocks and touches.

use glam::Vec3;

use super::{XML, assert_near, node, origin, read, vrml};
use crate::scene::{Playback, Scene};

/// `body` with the clock's fraction sent through `interpolator` to `target`.
fn driven(body: &str, interpolator: &str, target: &str, fraction: f32) -> Scene {
    let routes = format!("ROUTE clock.fraction_changed TO keys.set_fraction ROUTE keys.value_changed TO {target}");
    let mut scene = vrml(&format!("{body} DEF clock TimeSensor {{}} DEF keys {interpolator} {routes}")).unwrap();
    scene.animate(|_| Some(fraction));
    scene
}

#[test]
fn positions_follow_their_keys() {
    let jump = "PositionInterpolator { key [0.2 0.5 0.5 0.8] keyValue [1 0 0, 2 0 0, 7 0 0, 8 0 0] }";
    let spline = "SplinePositionInterpolator { key [0 0.5 1] keyValue [0 0 0, 1 0 0, 4 0 0] }";
    let uneven = &spline.replace("0.5", "0.25");
    // Halfway along a Hermite span is the mean of its ends, plus an eighth of the difference of its tangents.
    for (keys, fraction, x) in [
        (jump, 0.0, 1.0),
        (jump, 0.35, 1.5),
        (jump, 0.5, 7.0),
        (jump, 1.0, 8.0),
        (spline, 0.25, 0.25),
        (spline, 0.75, 2.75),
        (uneven, 0.125, 0.125),
    ] {
        assert_near(origin(&driven("DEF a Transform {}", keys, "a.translation", fraction), "a"), [x, 0.0, 0.0]);
    }
}

#[test]
fn rotations_go_the_short_way_and_squad_keeps_an_even_turn_even() {
    let arm = "DEF a Transform { children DEF b Transform { translation 1 0 0 } }";
    let back = "OrientationInterpolator { key [0 1] keyValue [0 0 1 0, 0 0 1 5.283185] }";
    let even = "SquadOrientationInterpolator { key [0 0.25 0.5 1] keyValue [0 0 1 0, 0 0 1 1, 0 0 1 2, 0 0 1 3] }";
    for (keys, fraction, angle) in [(back, 0.5, -0.5_f32), (even, 0.3, 1.2)] {
        assert_near(origin(&driven(arm, keys, "a.set_rotation", fraction), "b"), [angle.cos(), angle.sin(), 0.0]);
    }
}

#[test]
fn an_ease_reshapes_the_fraction() {
    let mut scene = vrml(
        "DEF a Transform {} DEF clock TimeSensor {} DEF ease EaseInEaseOut { key [0 1] easeInEaseOut [0 0.5, 0.5 0] }
         DEF keys PositionInterpolator { key [0 1] keyValue [0 0 0, 8 0 0] }
         ROUTE clock.fraction_changed TO ease.set_fraction ROUTE ease.modifiedFraction_changed TO keys.set_fraction
         ROUTE keys.value_changed TO a.translation",
    )
    .unwrap();
    scene.animate(|_| Some(0.25));
    assert_near(origin(&scene, "a"), [1.0, 0.0, 0.0]);
}

#[test]
fn colours_scalars_and_points_are_driven() {
    let shape = "Shape { appearance Appearance { material DEF m Material {} }
        geometry IndexedFaceSet { coordIndex [0 1 2] coord DEF c Coordinate { point [0 0 0, 1 0 0, 0 1 0] } } }";
    let hues = "ColorInterpolator { key [0 1] keyValue [1 0 0, 0 0 1] }";
    assert_near(driven(shape, hues, "m.diffuseColor", 0.5).materials[0].diffuse, [1.0, 0.0, 1.0]);
    let fade = "ScalarInterpolator { key [0 1] keyValue [0 1] }";
    assert_eq!(driven(shape, fade, "m.transparency", 0.25).materials[0].opacity, 0.75);
    let morph = "CoordinateInterpolator { key [0 1] keyValue [0 0 0, 1 0 0, 0 1 0, 0 0 0, 1 0 0, 0 -1 2] }";
    let mesh = driven(shape, morph, "c.point", 0.5).meshes.remove(0);
    assert_eq!((mesh.positions[2], mesh.normals[2]), (Vec3::Z, Vec3::NEG_Y));
}

#[test]
fn every_use_of_a_node_moves_with_it() {
    let keys = "PositionInterpolator { key [0 1] keyValue [0 0 0, 2 0 0] }";
    let scene = driven("DEF g Group { children DEF a Transform {} } USE g USE a", keys, "a.translation", 1.0);
    assert!(scene.nodes.iter().filter_map(|node| node.transform()).map(|own| own.translation.x).eq([2.0; 3]));
}

#[test]
fn a_touch_plays_a_clock_once() {
    let mut scene = read(XML.as_bytes(), "f").unwrap();
    let mut playback = Playback::new(&scene);
    playback.click(&scene, node(&scene, "body"));
    assert!(!playback.is_running());
    playback.click(&scene, node(&scene, "bead") + 1);
    playback.advance(&mut scene, 1.0);
    assert_near(origin(&scene, "bead"), [2.0_f32.sqrt(), 1.0 + 2.0_f32.sqrt(), 0.0]);
    playback.advance(&mut scene, 5.0);
    assert_near(origin(&scene, "bead"), [0.0, 4.0, 0.0]);
    assert!(!playback.is_running());
}

#[test]
fn a_loop_of_routes_ends() {
    let keys = "ScalarInterpolator { key [0 1] keyValue [0 1] }";
    let scene = driven("", keys, "keys.set_fraction", 0.5);
    assert_eq!(scene.animation.signals.len(), 1);
}
