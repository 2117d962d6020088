use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Affine3A, Vec3};

use super::{Arrangement, Kind, Mesh, Node, Ray, Scene, Shape, Transform};

fn add(scene: &mut Scene, kind: Kind, parent: Option<usize>) -> Option<usize> {
    scene.nodes.push(Node::new("", kind, parent));
    Some(scene.nodes.len() - 1)
}

/// One triangle about the origin, facing +z, at each of `places`. Triangle `n` is node `2n + 1`.
fn triangles(places: &[Vec3]) -> Scene {
    let positions = vec![Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, -1.0, 0.0), Vec3::Y];
    let mut scene =
        Scene { meshes: vec![Mesh { positions, triangles: vec![[0, 1, 2]], ..Mesh::default() }], ..Scene::default() };
    for &translation in places {
        let parent = add(&mut scene, Kind::Transform(Transform { translation, ..Transform::IDENTITY }), None);
        add(&mut scene, Kind::Shape(Shape { mesh: 0, material: 0, skin: None }), parent);
    }
    scene
}

fn scattered(random: &mut fastrand::Rng) -> Vec3 {
    40.0 * Vec3::new(random.f32(), random.f32(), random.f32()) - 20.0
}

#[test]
fn picking_agrees_with_trying_every_triangle_before_and_after_a_move() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut arrangement = None;
    for _ in 0..2 {
        let places: Vec<Vec3> = (0..500).map(|_| scattered(&mut random)).collect();
        let scene = triangles(&places);
        let arrangement = arrangement.get_or_insert_with(|| Arrangement::new(&scene, &Affine3A::IDENTITY));
        arrangement.update(&scene, &Affine3A::IDENTITY, true);
        let mut hits = 0;
        for direction in (0..400).map(|n| Vec3::new((n % 3) as f32 * 0.2, 0.0, -1.0)) {
            let ray = Ray { origin: scattered(&mut random), direction };
            let distance = |place: Vec3| ray.meets([0, 1, 2].map(|n| scene.meshes[0].positions[n] + place), false);
            let met = places.iter().enumerate().filter_map(|(n, &place)| Some((2 * n + 1, distance(place)?)));
            let expected = met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|hit| hit.0);
            assert_eq!(arrangement.pick(&scene, ray).map(|hit| hit.0), expected);
            hits += usize::from(expected.is_some());
        }
        assert!(hits > 40, "{hits}");
    }
}

#[test]
fn only_what_reaches_into_the_frustum_is_in_view() {
    let places =
        [[0.0, 0.0, -5.0], [5.5, 0.0, -5.0], [6.5, 0.0, -5.0], [0.0, -7.0, -5.0], [0.0, 0.0, 5.0], [0.0, 0.0, -1e6]];
    let arrangement = Arrangement::new(&triangles(&places.map(Vec3::from)), &Affine3A::IDENTITY);
    let right_angled = perspective_infinite_reverse(std::f32::consts::FRAC_PI_2, 1.0, 0.1);
    let mut seen: Vec<usize> = arrangement.in_view(&right_angled).map(|(node, ..)| node / 2).collect();
    seen.sort();
    assert_eq!(seen, [0, 1, 5]);
}

#[test]
fn a_level_of_detail_goes_by_distance_in_its_own_space() {
    let mut scene = Scene::default();
    let doubled = add(&mut scene, Kind::Transform(Transform { scale: Vec3::splat(2.0), ..Transform::IDENTITY }), None);
    let lod = add(&mut scene, Kind::Lod { center: Vec3::X, ranges: [5.0, 10.0].into() }, doubled);
    scene.nodes.extend((0..3).map(|branch| Node { branch, ..Node::new("", Kind::Group, lod) }));
    for (x, level) in [(11.0, 0), (13.0, 1), (99.0, 2)] {
        assert_eq!(scene.shown_from(Vec3::X * x, &scene.world_matrices())[2..], [0, 1, 2].map(|n| n == level));
    }
}

#[test]
fn a_billboard_turns_to_the_eye() {
    let eye = Affine3A::from_translation(Vec3::new(3.0, 4.0, 0.0));
    for (axis, facing) in [(Vec3::Y, Vec3::X), (Vec3::ZERO, Vec3::new(0.6, 0.8, 0.0))] {
        let mut scene = Scene::default();
        add(&mut scene, Kind::Billboard { axis }, None);
        assert!(scene.world_matrices_facing(&eye)[0].transform_vector3(Vec3::Z).abs_diff_eq(facing, 1e-5));
    }
}
