//! The viewer's widgets, driven by their accessible names.

use std::path::Path;

use egui::{Key, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::{Vec2, Vec3};

use super::Viewer;
use crate::import;

type Window = Harness<'static, Viewer>;

/// A cube in the middle of the picture, which a click sends 4 m to the right in one second.
const SLIDER: &str = "#VRML V2.0 utf8
    Viewpoint {} Script {}
    DEF cube Transform { children [ DEF touch TouchSensor {} Shape { geometry Box {} } ] }
    DEF clock TimeSensor {} DEF path PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] }
    ROUTE touch.touchTime TO clock.startTime ROUTE clock.fraction_changed TO path.set_fraction
    ROUTE path.value_changed TO cube.translation";

fn window(viewer: Viewer) -> Window {
    let builder = Harness::builder().with_size([800.0, 600.0]).with_step_dt(0.05).with_max_steps(60);
    let mut window = builder.build_ui_state(|ui, viewer: &mut Viewer| viewer.show(ui), viewer);
    window.run();
    window
}

fn slider() -> Window {
    window(Viewer::new(import::read(SLIDER.as_bytes(), "f").unwrap(), Path::new("slider.wrl")))
}

fn click(window: &mut Window, name: &str) {
    window.get_by_label(name).click();
    window.run_steps(3);
}

fn cube(window: &Window) -> Vec3 {
    window.state().scene.bounds(&window.state().arrangement.world).unwrap().center()
}

#[test]
fn a_click_sets_the_scene_off_and_it_comes_to_rest() {
    let mut window = slider();
    click(&mut window, "Scene slider.wrl");
    click(&mut window, "Pause");
    // `run` fails if frames are still being asked for.
    window.run();
    assert!((0.1..3.0).contains(&cube(&window).x), "{}", cube(&window));
    click(&mut window, "Play");
    window.run();
    assert_eq!(cube(&window), 4.0 * Vec3::X);
    click(&mut window, "Scene slider.wrl");
    assert!(!window.state().is_playing(), "the cube is no longer in the middle");
}

#[test]
fn a_tethered_camera_keeps_its_node_in_the_middle() {
    let mut window = slider();
    click(&mut window, "Camera: Viewpoint 1");
    click(&mut window, "cube");
    click(&mut window, "Play");
    window.run();
    window.get_by_label("Camera: cube");
    assert!(window.state().eye.matrix.translation.abs_diff_eq([4.0, 0.0, 10.0].into(), 1e-4));
}

#[test]
fn dragging_orbits_and_keys_zoom_and_pan() {
    let mut window = slider();
    window.drag_at(pos2(400.0, 100.0));
    window.run();
    window.hover_at(pos2(500.0, 100.0));
    window.run();
    window.drop_at(pos2(500.0, 100.0));
    window.key_press(Key::Plus);
    window.run();
    let ray = window.state().eye.ray(Vec2::splat(0.5));
    assert!(ray.origin.x < -1.0 && (ray.origin + ray.direction * 10.0 / 1.1).length() < 1e-3, "{ray:?}");
    window.key_press_modifiers(egui::Modifiers::SHIFT, Key::ArrowUp);
    window.run();
    let panned = window.state().eye.ray(Vec2::splat(0.5));
    assert!(panned.origin.y < -0.1 && panned.direction == ray.direction, "{panned:?}");
}

#[test]
fn warnings_and_failures_are_shown() {
    let mut scene = slider();
    click(&mut scene, "Warnings: 1");
    scene.get_by_label("Script nodes are skipped");
    assert!(Viewer::takes(Path::new("missing.X3D")) && !Viewer::takes(Path::new("words.txt")));
    let mut missing = window(Viewer::open(Path::new("missing.x3d")));
    missing.get_by_label_contains("missing.x3d: cannot be read");
    click(&mut missing, "Back to spelling");
    assert!(missing.state().is_closed);
}
