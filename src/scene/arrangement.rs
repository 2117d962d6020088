//! A scene as it stands at one moment for one viewer, ready to be culled and picked.

use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::hierarchy::{Hierarchy, Ray};
use super::{Bounds, Kind, Mesh, Scene, Shape};

pub struct Arrangement {
    /// For each node.
    pub world: Vec<Affine3A>,
    pub shown: Vec<bool>,
    /// For each skin, its vertices in the world.
    pub skinned: Vec<Vec<Vec3>>,
    /// How many times the scene has changed.
    pub revision: u64,
    shapes: Vec<(usize, Shape)>,
    hierarchy: Hierarchy,
    has_billboards: bool,
}

impl Arrangement {
    /// `eye` is the camera's local-to-world matrix; it looks along −z.
    pub fn new(scene: &Scene, eye: &Affine3A) -> Self {
        let mut arrangement = Self {
            world: Vec::new(),
            shown: Vec::new(),
            skinned: vec![Vec::new(); scene.skins.len()],
            revision: 0,
            shapes: scene.shapes().collect(),
            hierarchy: Hierarchy::new(Vec::new()),
            has_billboards: scene.nodes.iter().any(|node| matches!(node.kind, Kind::Billboard { .. })),
        };
        arrangement.hierarchy = Hierarchy::new(arrangement.place(scene, eye));
        arrangement.update(scene, eye, false);
        arrangement
    }

    /// Follows the camera, and the scene too if it `has_changed`.
    pub fn update(&mut self, scene: &Scene, eye: &Affine3A, has_changed: bool) {
        if has_changed || self.has_billboards {
            let boxes = self.place(scene, eye);
            self.hierarchy.refit(boxes);
            self.revision += 1;
        }
        self.shown = scene.shown_from(eye.translation.into(), &self.world);
    }

    /// Gives each shape's box in the world.
    fn place(&mut self, scene: &Scene, eye: &Affine3A) -> Vec<Bounds> {
        self.world = scene.world_matrices_facing(eye);
        let local: Vec<Bounds> = scene.meshes.iter().map(Mesh::bounds).collect();
        let bounds = |&(node, shape): &(usize, Shape)| match shape.skin {
            Some(skin) => {
                self.skinned[skin] = scene.skins[skin].positions(&scene.meshes[shape.mesh].positions, &self.world);
                Bounds::of(self.skinned[skin].iter().copied())
            }
            None => local[shape.mesh].moved(&self.world[node]),
        };
        self.shapes.iter().map(bounds).map(|bounds| if bounds.is_real() { bounds } else { Bounds::EMPTY }).collect()
    }

    /// A box round all that is shown, lines too.
    pub fn bounds(&self) -> Option<Bounds> {
        let shown = (0..self.shapes.len()).filter(|&item| self.shown[self.shapes[item].0]);
        Some(shown.map(|item| self.hierarchy.bounds_of(item)).fold(Bounds::EMPTY, Bounds::union))
            .filter(Bounds::is_real)
    }

    /// The shown shapes that may lie in the picture, with their nodes and boxes. Nothing is too far to be in it.
    pub fn in_view(&self, world_to_clip: &Mat4) -> impl Iterator<Item = (usize, Shape, Bounds)> + '_ {
        // The four sides of the frustum, facing inward (Gribb and Hartmann, 2001).
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        let reaches = |side: &Vec4, bounds: &Bounds| {
            side.dot(Vec3::select(side.truncate().cmpge(Vec3::ZERO), bounds.max, bounds.min).extend(1.0)) >= 0.0
        };
        let sides = [w + x, w - x, w + y, w - y];
        let items = self.hierarchy.find(|bounds| bounds.is_real() && sides.iter().all(|side| reaches(side, bounds)));
        let found =
            items.into_iter().map(|item| (self.shapes[item].0, self.shapes[item].1, self.hierarchy.bounds_of(item)));
        found.filter(|&(node, ..)| self.shown[node])
    }

    /// The node of the first shown surface along `ray`, and how far it is.
    pub fn pick(&self, scene: &Scene, ray: Ray) -> Option<(usize, f32)> {
        let hit = |item: usize| {
            let (node, shape) = Some(self.shapes[item]).filter(|&(node, _)| self.shown[node])?;
            let mesh = &scene.meshes[shape.mesh];
            let (positions, inward) = match shape.skin {
                Some(skin) => (&self.skinned[skin], Affine3A::IDENTITY),
                None => (&mesh.positions, self.world[node].inverse()),
            };
            let ray =
                Ray { origin: inward.transform_point3(ray.origin), direction: inward.transform_vector3(ray.direction) };
            let corners = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| positions[vertex as usize]));
            corners.filter_map(|corners| ray.meets(corners, mesh.two_sided)).min_by(f32::total_cmp)
        };
        self.hierarchy.nearest(ray, hit).map(|(item, distance)| (self.shapes[item].0, distance))
    }
}
