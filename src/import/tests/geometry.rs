//! Meshes, held against the volumes and areas of the solids that they stand for.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use glam::{Vec3, Vec4};

use super::{assert_near, vrml, warnings};
use crate::scene::Mesh;

const SQUARE: &str = "coord Coordinate { point [0 0 0, 1 0 0, 1 1 0, 0 1 0] }";

fn mesh(geometry: &str) -> Mesh {
    vrml(&format!("Shape {{ geometry {geometry} }}")).unwrap().meshes.remove(0)
}

/// Each triangle's first corner, and its area as a vector along its normal.
fn facets(mesh: &Mesh) -> impl Iterator<Item = (Vec3, Vec3)> {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]));
    corners.map(|[a, b, c]| (a, 0.5 * (b - a).cross(c - a)))
}

fn nurbs_sphere(radius: f32) -> String {
    let ring: [[f32; 2]; 9] =
        [[0., -1.], [-1., -1.], [-1., 0.], [-1., 1.], [0., 1.], [1., 1.], [1., 0.], [1., -1.], [0., -1.]];
    let (mut points, mut weights) = (String::new(), String::new());
    for (row, [girth, y]) in [[0.0, -1.0], [1.0, -1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().enumerate() {
        for (column, [x, z]) in ring.into_iter().enumerate() {
            let weight = FRAC_1_SQRT_2.powi((row % 2 + column % 2) as i32);
            let Vec3 { x, y, z } = Vec3::new(x * girth, y, z * girth) * radius * weight;
            points += &format!("{x} {y} {z}, ");
            weights += &format!("{weight} ");
        }
    }
    format!(
        "NurbsPatchSurface {{ uDimension 9 vDimension 5 uKnot [0 0 0 1 1 2 2 3 3 4 4 4] vKnot [0 0 0 1 1 2 2 2]
         weight [{weights}] controlPoint CoordinateDouble {{ point [{points}] }} }}"
    )
}

#[test]
fn solids_are_closed_and_face_outward() {
    for (geometry, volume) in [
        ("Sphere { radius 2 }", 32.0 * PI / 3.0),
        (&nurbs_sphere(2.0), 32.0 * PI / 3.0),
        ("Box { size 1 2 3 }", 6.0),
        ("Cylinder { radius 2 height 3 }", 12.0 * PI),
        ("Cone { bottomRadius 2 height 3 }", 4.0 * PI),
        ("Extrusion {}", 4.0),
        ("Extrusion { spine [0 0 0, 3 0 0, 3 0 0, 5 0 0] scale 2 1 }", 40.0),
        ("Extrusion { convex FALSE crossSection [2 2, 2 0, 1 1, 0 0, 0 2, 2 2] }", 3.0),
    ] {
        let mesh = mesh(geometry);
        let found: f32 = facets(&mesh).map(|(corner, area)| corner.dot(area) / 3.0).sum();
        assert!((found / volume - 1.0).abs() < 0.02, "{geometry}: {found}");
        assert_near(facets(&mesh).map(|(_, area)| area).sum(), [0.0; 3]);
        let is_outward =
            |(triangle, (_, area)): (&[u32; 3], (Vec3, Vec3))| mesh.normals[triangle[0] as usize].dot(area) >= -1e-6;
        assert!(mesh.triangles.iter().zip(facets(&mesh)).all(is_outward), "{geometry}");
    }
}

#[test]
fn a_nurbs_sphere_is_known_for_a_sphere() {
    assert!((mesh(&nurbs_sphere(2.0)).sphere.unwrap() - 2.0).abs() < 1e-4);
    assert_eq!(mesh(&nurbs_sphere(2.0).replace("weight", "unread")).sphere, None);
}

#[test]
fn every_kind_of_set_makes_the_same_square() {
    for (set, facing) in [
        (format!("IndexedFaceSet {{ coordIndex [0 1 2 3] {SQUARE} }}"), Vec3::Z),
        (format!("IndexedFaceSet {{ coordIndex [0 1 2 3 -1] ccw FALSE convex FALSE {SQUARE} }}"), Vec3::NEG_Z),
        (format!("IndexedTriangleSet {{ index [0 1 2 0 2 3] {SQUARE} }}"), Vec3::Z),
        (format!("IndexedTriangleStripSet {{ index [0 1 3 2] {SQUARE} }}"), Vec3::Z),
        (format!("IndexedTriangleFanSet {{ index [0 1 2 3] {SQUARE} }}"), Vec3::Z),
        (format!("TriangleFanSet {{ fanCount 4 {SQUARE} }}"), Vec3::Z),
        (format!("QuadSet {{ {SQUARE} }}"), Vec3::Z),
        ("TriangleStripSet { stripCount 4 coord Coordinate { point [0 0 0, 1 0 0, 0 1 0, 1 1 0] } }".into(), Vec3::Z),
        ("ElevationGrid { height [0 0 0 0] }".into(), Vec3::Y),
    ] {
        let mesh = mesh(&set);
        assert_eq!(facets(&mesh).map(|(_, area)| area).collect::<Vec<_>>(), [0.5 * facing; 2], "{set}");
        assert_eq!(mesh.normals, [facing; 4], "{set}");
    }
    assert_eq!(
        mesh(&format!("IndexedLineSet {{ coordIndex [0 1 2 -1 3 0] {SQUARE} }}")).lines,
        [[0, 1], [1, 2], [3, 4]]
    );
}

#[test]
fn the_crease_angle_parts_or_joins_faces() {
    let fold = "coordIndex [0 1 2 -1 1 0 3] coord Coordinate { point [0 0 0, 1 0 0, 0 1 0, 0 0 1] }";
    assert_eq!(mesh(&format!("IndexedFaceSet {{ creaseAngle 1.5 {fold} }}")).positions.len(), 6);
    assert_near(
        mesh(&format!("IndexedFaceSet {{ creaseAngle 1.6 {fold} }}")).normals[0],
        [0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2],
    );
}

#[test]
fn a_face_with_a_missing_point_is_skipped_and_the_others_keep_their_colours() {
    let colours = "colorPerVertex FALSE color Color { color [1 0 0, 0 1 0] }";
    let scene =
        vrml(&format!("Shape {{ geometry IndexedFaceSet {{ coordIndex [0 1 9 -1 0 2 3] {colours} {SQUARE} }} }}"))
            .unwrap();
    assert_eq!(scene.meshes[0].colours, [Vec4::new(0.0, 1.0, 0.0, 1.0); 3]);
    assert!(warnings(&scene)[0].contains("names points that are not there"));
}
