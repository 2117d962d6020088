//! The rig's capsules as they are: a hand of smooth sphere bones.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};

use super::{Bone, Detail, Marks, Mesh, Vertex};
use crate::rig::{Frame, Rig, Solid};

impl Mesh {
    /// Neighbouring bones end in the same ball, so no bend can open a gap between them.
    pub fn bones(rig: &Rig, detail: Detail) -> Self {
        let bones = (0..rig.joints.len()).map(|joint| Bone { joint, half: false }).collect();
        let mut mesh = Self { bones, bind_pose: vec![Quat::IDENTITY; rig.joints.len()], ..Self::default() };
        let frames = mesh.frames(rig, &mesh.bind_pose);
        for solid in &rig.solids {
            let triangles = mesh.add_capsule(solid, &frames[solid.joint], if detail == Detail::Fine { 48 } else { 24 });
            mesh.indices.extend(triangles);
            if detail == Detail::Coarse {
                let triangles = mesh.add_capsule(solid, &frames[solid.joint], 14);
                mesh.draft.extend(triangles);
            }
        }
        mesh
    }

    /// One round capsule, which one `bone` carries.
    #[cfg(feature = "render")]
    pub fn limb(capsule: crate::rig::Capsule, bone: usize) -> Self {
        let (part, colour) = (crate::rig::Part::Arm, Vec3::ONE);
        let solid = Solid { joint: bone, part, capsule, breadth: [1.0; 2], is_bone: true, colour };
        let mut mesh = Self::default();
        mesh.indices = mesh.add_capsule(&solid, &Frame::default(), 16);
        mesh
    }

    /// Adds its vertices, and returns its triangles.
    fn add_capsule(&mut self, solid: &Solid, frame: &Frame, sides: u32) -> Vec<u32> {
        let (ends, radii) = (solid.capsule.ends, solid.capsule.radii);
        let length = ends[0].distance(ends[1]);
        let turn = Quat::from_rotation_arc(Vec3::Y, (ends[1] - ends[0]).normalize_or(Vec3::Y));
        // The latitude at which the cone between the balls touches them both.
        let seam = ((radii[0] - radii[1]) / length.max(1e-9)).clamp(-0.9, 0.9).asin();
        // Occlusion is worked out at vertices, so the straight part needs rings too.
        let (cap, shaft) = (sides / 4, sides / 3);
        let steps = |count: u32| (0..count).map(move |step| step as f32 / count as f32);
        let rings = steps(cap).map(|share| (0.0, -FRAC_PI_2 + (seam + FRAC_PI_2) * share));
        let rings = rings.chain(steps(shaft).map(|share| (share, seam)));
        let rings = rings.chain(steps(cap).chain([1.0]).map(|share| (1.0, seam + (FRAC_PI_2 - seam) * share)));

        let first = self.vertices.len() as u32;
        for (share, latitude) in rings {
            let stretch = Vec3::new(solid.breadth[0] + (solid.breadth[1] - solid.breadth[0]) * share, 1.0, 1.0);
            self.vertices.extend(steps(sides).map(|round| {
                let outward = Quat::from_rotation_y(TAU * round) * Vec3::new(0.0, latitude.sin(), latitude.cos());
                Vertex {
                    position: frame.point(
                        solid.capsule.point_at(share) + turn * (outward * stretch) * solid.capsule.radius_at(share),
                    ),
                    normal: frame.rotation * turn * (outward / stretch).normalize(),
                    bones: [solid.joint as u8, 0, 0, 0],
                    weights: [1.0, 0.0, 0.0, 0.0],
                    marks: Marks { paint: solid.colour, ..Marks::default() },
                }
            }));
        }
        let quad = |ring: u32, side: u32| {
            let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
            [a, b, b + sides, a, b + sides, a + sides]
        };
        (0..2 * cap + shaft).flat_map(|ring| (0..sides).flat_map(move |side| quad(ring, side))).collect()
    }
}
