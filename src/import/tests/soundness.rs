//! What must hold of any scene that loads, whatever its file held. The fuzzers use this too.

use glam::{Affine3A, Vec3};

use crate::scene::{Arrangement, Playback, Ray, Scene};

pub fn check(mut scene: Scene) {
    for (index, node) in scene.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < index));
    }
    for mesh in &scene.meshes {
        let count = mesh.positions.len();
        assert_eq!(mesh.normals.len(), count);
        assert!([mesh.uvs.len(), mesh.colours.len(), mesh.points.len()].iter().all(|other| [0, count].contains(other)));
        assert!(mesh.triangles.as_flattened().iter().chain(mesh.lines.as_flattened()).all(|&n| (n as usize) < count));
    }
    for (_, shape) in scene.shapes() {
        let image = scene.materials[shape.material].texture.as_ref().map(|texture| &texture.image);
        assert!(image.is_none_or(|image| image.pixels.len() == (image.width * image.height) as usize));
        let vertices = scene.meshes[shape.mesh].positions.len();
        assert!(shape.skin.is_none_or(|skin| scene.skins[skin].influences.len() == vertices));
    }
    Playback::new(&scene).advance(&mut scene, 0.7);
    scene.animate(|_| Some(0.3));
    assert!(scene.bounds(&scene.world_matrices()).is_none_or(|bounds| bounds.min.cmple(bounds.max).all()));
    let ray = Ray { origin: Vec3::new(0.01, 0.01, 9.0), direction: Vec3::NEG_Z };
    let picked = Arrangement::new(&scene, &Affine3A::from_translation(ray.origin)).pick(&scene, ray);
    assert!(picked.is_none_or(|(_, distance)| distance >= 0.0));
}
