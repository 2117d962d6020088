//! Where each node is in the world, and whether it is shown.

use glam::{Affine3A, Vec3};

use super::{Kind, Node, Scene, Transform};
#[cfg(feature = "app")]
use {
    super::{Bounds, Mesh},
    glam::{Mat3, Quat},
};

impl Scene {
    /// Each node's local-to-world matrix. Billboards are unturned.
    pub fn world_matrices(&self) -> Vec<Affine3A> {
        self.world_matrices_with(|_, transform| transform.matrix())
    }

    /// The same, with `local` giving the matrix of each Transform, joint and site from its index and its own values.
    pub fn world_matrices_with(&self, mut local: impl FnMut(usize, &Transform) -> Affine3A) -> Vec<Affine3A> {
        self.accumulate(|index, node, parent| node.transform().map_or(parent, |own| parent * local(index, own)))
    }

    /// The same, with Billboards turned to a camera whose local-to-world matrix is `eye`.
    #[cfg(feature = "app")]
    pub fn world_matrices_facing(&self, eye: &Affine3A) -> Vec<Affine3A> {
        self.accumulate(|_, node, parent| match node.kind {
            Kind::Billboard { axis } => parent * Affine3A::from_quat(facing(axis, parent.inverse() * *eye)),
            _ => node.transform().map_or(parent, |own| parent * own.matrix()),
        })
    }

    /// One node's local-to-world matrix. Billboards are unturned.
    #[cfg(feature = "app")]
    pub fn world_matrix(&self, node: usize) -> Affine3A {
        let transforms = self.lineage(node).filter_map(|node| self.nodes[node].transform());
        transforms.fold(Affine3A::IDENTITY, |below, above| above.matrix() * below)
    }

    fn accumulate(&self, mut place: impl FnMut(usize, &Node, Affine3A) -> Affine3A) -> Vec<Affine3A> {
        let mut world: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            world.push(place(index, node, node.parent.map_or(Affine3A::IDENTITY, |parent| world[parent])));
        }
        world
    }

    /// Whether each node is shown, with every LOD at its finest.
    pub fn shown(&self) -> Vec<bool> {
        self.choose(|_, _| 0.0)
    }

    /// Whether each node is shown to a viewer at `eye`.
    #[cfg(feature = "app")]
    pub fn shown_from(&self, eye: Vec3, world: &[Affine3A]) -> Vec<bool> {
        self.choose(|node, center| world[node].inverse().transform_point3(eye).distance(center))
    }

    fn choose(&self, distance: impl Fn(usize, Vec3) -> f32) -> Vec<bool> {
        let mut shown: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let is_chosen = |parent: usize| match &self.nodes[parent].kind {
                Kind::Switch(choice) => *choice == Some(node.branch),
                Kind::Lod { center, ranges } => {
                    let distance = distance(parent, *center);
                    ranges.partition_point(|&range| range < distance) == node.branch as usize
                }
                _ => true,
            };
            shown.push(node.visible && node.parent.is_none_or(|parent| shown[parent] && is_chosen(parent)));
        }
        shown
    }

    /// The tight box round the surfaces that are shown, if there are any. Lines are left out.
    #[cfg(feature = "app")]
    pub fn bounds(&self, world: &[Affine3A]) -> Option<Bounds> {
        let (shown, local): (_, Vec<_>) = (self.shown(), self.meshes.iter().map(Mesh::bounds).collect());
        let mut bounds = Bounds::EMPTY;
        for (node, shape) in self.shapes().filter(|&(node, _)| shown[node]) {
            let mesh = &self.meshes[shape.mesh];
            bounds = bounds.union(match shape.skin {
                _ if mesh.triangles.is_empty() => continue,
                Some(skin) => Bounds::of(self.skins[skin].positions(&mesh.positions, world)),
                None if bounds.contains(&local[shape.mesh].moved(&world[node])) => continue,
                None => Bounds::of(mesh.positions.iter().map(|&position| world[node].transform_point3(position))),
            });
        }
        bounds.is_real().then_some(bounds)
    }
}

/// A Billboard's turn (ISO/IEC 19775-1, 23.4.1), with `eye` in its own space.
#[cfg(feature = "app")]
fn facing(axis: Vec3, eye: Affine3A) -> Quat {
    let toward = Vec3::from(eye.translation);
    let turn = || match axis.try_normalize() {
        Some(axis) => {
            let [from, to] = [Vec3::Z, toward].map(|direction| direction.reject_from_normalized(axis));
            Some(Quat::from_axis_angle(axis, from.cross(to).dot(axis).atan2(from.dot(to))))
        }
        None => {
            let z = toward.try_normalize()?;
            let x = Vec3::from(eye.y_axis).cross(z).try_normalize()?;
            Some(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)))
        }
    };
    turn().filter(|turn| turn.is_finite()).unwrap_or_default()
}
