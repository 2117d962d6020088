use glam::Vec3;

use crate::diagnostic::{Fault, Result};
use crate::import::read;
use crate::scene::{Kind, Scene};

fn scene(body: &str) -> Result<Scene> {
    read(format!("<X3D><Scene>\n{body}</Scene></X3D>").as_bytes(), "f.x3d")
}

fn carried(body: &str, point: [f32; 3]) -> Vec3 {
    scene(body).unwrap().world_matrices().last().unwrap().transform_point3(point.into())
}

#[test]
fn transform_follows_the_formula_of_the_specification() {
    // (2,1,0) − C = (1,0,0); −SR (0,−1,0); S (0,−3,0); SR (3,0,0); R (0,0,−3); + C + T = (11,21,27).
    let whole = "<Transform translation='10 20 30' center='1,1,0' rotation='0 2 0 1.5707963' scale='2 3 4' scaleOrientation='0 0 1 1.5707963'/>";
    assert!(carried(whole, [2.0, 1.0, 0.0]).abs_diff_eq(Vec3::new(11.0, 21.0, 27.0), 1e-4));
    // Doubling along the diagonal shears: (1,0,0) = (½,½,0) + (½,−½,0) becomes (1,1,0) + (½,−½,0).
    let shear = "<Transform scale='2 1 1' scaleOrientation='0 0 1 0.7853982'/>";
    assert!(carried(shear, [1.0, 0.0, 0.0]).abs_diff_eq(Vec3::new(1.5, 0.5, 0.0), 1e-5));
    let nested = "<Transform rotation='0 0 1 1.5707963'><Group><Transform translation='1 0 0' rotation='0 0 0 2'/></Group></Transform>";
    assert!(carried(nested, [1.0, 0.0, 0.0]).abs_diff_eq(Vec3::new(0.0, 2.0, 0.0), 1e-5));
}

#[test]
fn use_repeats_shapes_and_materials() {
    let scene = scene(
        "<Shape DEF='s'><Appearance><Material DEF='m' diffuseColor='1 0 0'/></Appearance><Sphere radius='2'/></Shape>
         <Shape USE='s'/><Shape><Appearance><Material USE='m'/></Appearance><Sphere/></Shape><Text/><Text/>",
    )
    .unwrap();
    let spheres: Vec<_> = scene
        .nodes
        .iter()
        .map(|node| match node.kind {
            Kind::Shape(shape) => (scene.meshes[shape.mesh].sphere.unwrap(), scene.materials[shape.material].diffuse),
            _ => panic!("{node:?}"),
        })
        .collect();
    assert_eq!(spheres, [(2.0, Vec3::X), (2.0, Vec3::X), (1.0, Vec3::X)]);
    assert_eq!(scene.warnings, [Fault::new("f.x3d:3", "Text nodes are skipped")]);
}

#[test]
fn faults_have_a_line_and_a_cause() {
    let doubling: String =
        (1..40).map(|n| format!("<Group DEF='g{n}'><Group USE='g{0}'/><Group USE='g{0}'/></Group>", n - 1)).collect();
    for (body, expected) in [
        ("<Transform scale='1 NaN 1'/>".to_owned(), "f.x3d:2: scale must be 3 numbers"),
        (
            "<Group DEF='palm'/>\n<Group USE='plam'/>".into(),
            "f.x3d:3: USE \"plam\" has no DEF before it; did you mean \"palm\"?",
        ),
        ("<Group DEF='a'><Group USE='a'/></Group>".into(), "f.x3d:2: USE \"a\" is inside its own DEF"),
        ("<Group>".repeat(300) + &"</Group>".repeat(300), "f.x3d:2: nodes nest deeper"),
        (format!("<Group DEF='g0'/>{doubling}"), "f.x3d:2: the scene passes the limit"),
        ("<!ENTITY a 'b'>".into(), "f.x3d:2: entity declarations"),
        ("<Group>".into(), "f.x3d:2: is not X3D in XML"),
    ] {
        let message = scene(&body).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
