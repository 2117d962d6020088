//! glTF 2.0, as `.gltf` or `.glb`.

mod animation;
mod asset;
mod material;
mod mesh;
mod meshopt;
mod numbers;
mod schema;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use asset::Asset;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use material::Materials;
use mesh::Part;

use super::assembly::Assembly;
use super::ledger::Cost;
use super::references::{File, Files};
use crate::diagnostic::{Error, Result};
use crate::scene::{Beam, Kind, Light, Node, Skin, Transform, Viewpoint};

/// Whether `bytes` are a GLB, or JSON in UTF-8 or UTF-16.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF") || bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}

/// Whether `bytes` are X3D's own JSON encoding.
pub fn is_other_json(bytes: &[u8]) -> bool {
    bytes.iter().take(64).filter(|byte| byte.is_ascii_graphic()).take(6).eq(b"{\"X3D\"")
}

/// Adds the file's default scene under `parent`.
pub fn add(file: &File, files: &Files, assembly: &mut Assembly, parent: Option<usize>) -> Result<()> {
    if crate::store::IS_FIRST_MODULE {
        return Err(Error::at(&file.name, "is glTF, which only the page's second module reads"));
    }
    let asset = Asset::read(file, files)?;
    let root = &asset.root;
    let mut builder = Builder {
        asset: &asset,
        assembly,
        borrowed: parent.is_some(),
        joints: root.skins.iter().flat_map(|skin| &skin.joints).copied().collect(),
        placed: vec![None; root.nodes.len()],
        meshes: HashMap::new(),
        materials: Materials::default(),
        skinned: Vec::new(),
    };
    let roots = if root.scenes.is_empty() {
        let children: HashSet<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
        (0..root.nodes.len()).filter(|node| !children.contains(node)).collect()
    } else {
        asset.entry(&root.scenes, "scenes", root.scene)?.nodes.clone()
    };
    roots.into_iter().try_for_each(|node| builder.node(node, parent))?;
    builder.bind_skins()?;
    let (placed, scene) = (builder.placed, &mut assembly.scene);
    animation::add(&asset, &placed, &mut scene.animation)?;
    if parent.is_none() {
        scene.humanoid = humanoid(root).filter_map(|(name, node)| Some(((*placed.get(node)?)?, name.into()))).collect();
        scene.original = Some(asset.into_original(&placed).into());
    }
    Ok(())
}

/// Each bone of a VRM file's map, and its node. VRM 0 has them in a list, and VRM 1 by name.
fn humanoid(root: &schema::Root) -> impl Iterator<Item = (&str, usize)> {
    let [old, new] = [&root.extensions.vrm_0, &root.extensions.vrm_1].map(|vrm| &vrm.humanoid.human_bones);
    let listed = old.as_array().into_iter().flatten().filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    let named = new.as_object().into_iter().flatten().map(|(name, bone)| (name.as_str(), bone));
    listed.chain(named).filter_map(|(name, bone)| Some((name, bone["node"].as_u64()? as usize)))
}

struct Builder<'a, 'b> {
    asset: &'a Asset<'a>,
    assembly: &'a mut Assembly<'b>,
    borrowed: bool,
    joints: HashSet<usize>,
    /// The scene's node for each of the file's.
    placed: Vec<Option<usize>>,
    meshes: HashMap<usize, Vec<Part>>,
    materials: Materials,
    /// Shapes' nodes and their skins, which wait until every joint is placed.
    skinned: Vec<(usize, usize, Part)>,
}

impl Builder<'_, '_> {
    fn push(&mut self, node: Node) -> Result<usize> {
        self.assembly.push(Node { borrowed: self.borrowed, ..node }, &self.asset.file.name)
    }

    fn node(&mut self, index: usize, parent: Option<usize>) -> Result<()> {
        let asset = self.asset;
        let node = asset.entry(&asset.root.nodes, "nodes", index)?;
        if self.placed[index].is_some() {
            return Err(asset.fault("nodes", index, "is in a cycle, or has two parents"));
        }
        let (type_name, kind) = match self.joints.contains(&index) {
            true => ("Joint", Kind::Joint(transform(node))),
            false => ("Transform", Kind::Transform(transform(node))),
        };
        let name = node.name.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(Arc::from);
        let own = Some(self.push(Node { name, ..Node::new(type_name, kind, parent) })?);
        self.placed[index] = own;
        if let Some(mesh) = node.mesh {
            if !self.meshes.contains_key(&mesh) {
                let parts = mesh::add(asset, mesh, &mut self.materials, &mut self.assembly.scene)?;
                self.meshes.insert(mesh, parts);
            }
            for part in self.meshes[&mesh].clone() {
                let shape = self.push(Node::new("Shape", Kind::Shape(part.shape), own))?;
                self.skinned.extend(node.skin.filter(|_| !part.influences.is_empty()).map(|skin| (shape, skin, part)));
            }
        }
        if let Some(camera) = node.camera {
            let lens = asset.entry(&asset.root.cameras, "cameras", camera)?.perspective.as_ref();
            let field_of_view =
                lens.map(|lens| lens.yfov).filter(|angle| (0.001..3.0).contains(angle)).unwrap_or(FRAC_PI_4);
            let viewpoint = Viewpoint { position: Vec3::ZERO, orientation: Quat::IDENTITY, field_of_view };
            self.push(Node::new("Viewpoint", Kind::Viewpoint(viewpoint), own))?;
        }
        if let Some(punctual) = &node.extensions.punctual {
            let found = asset.entry(&asset.root.extensions.punctual.lights, "lights", punctual.light)?;
            self.push(Node::new("Light", Kind::Light(light(found)), own))?;
        }
        node.children.iter().try_for_each(|&child| self.node(child, own))
    }

    fn bind_skins(&mut self) -> Result<()> {
        let asset = self.asset;
        let mut matrices: HashMap<usize, Arc<[Affine3A]>> = HashMap::new();
        for (node, index, part) in std::mem::take(&mut self.skinned) {
            let skin = asset.entry(&asset.root.skins, "skins", index)?;
            let joints: Option<Vec<usize>> = skin.joints.iter().map(|&joint| *self.placed.get(joint)?).collect();
            let joints = joints.ok_or_else(|| asset.fault("skins", index, "has a joint that is not in the scene"))?;
            if part.influences.iter().flat_map(|influence| influence.joints).any(|n| n as usize >= joints.len()) {
                return Err(asset.fault("skins", index, "has fewer joints than its mesh uses"));
            }
            if let Entry::Vacant(slot) = matrices.entry(index) {
                asset.spend(Cost::Work, 32 * joints.len())?;
                let given: Vec<[f32; 16]> =
                    skin.inverse_bind_matrices.map_or(Ok(vec![]), |accessor| asset.tuples(accessor))?;
                let matrix =
                    |n| given.get(n).map_or(Affine3A::IDENTITY, |m| Affine3A::from_mat4(Mat4::from_cols_array(m)));
                slot.insert((0..joints.len()).map(matrix).collect());
            }
            let skin = Skin { joints, inverse_binds: matrices[&index].clone(), influences: part.influences };
            self.assembly.bind(node, skin, &asset.file.name)?;
        }
        Ok(())
    }
}

fn transform(node: &schema::Node) -> Transform {
    let (scale, rotation, translation) = match &node.matrix {
        Some(matrix) => Mat4::from_cols_array(matrix).to_scale_rotation_translation(),
        None => (node.scale.map_or(Vec3::ONE, Vec3::from), Quat::from_array(node.rotation), node.translation.into()),
    };
    let rotation = Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    Transform { translation, rotation, scale, ..Transform::IDENTITY }
}

fn light(light: &schema::Light) -> Light {
    let beam = match light.kind.as_str() {
        "directional" => Beam::Directional,
        "spot" => {
            Beam::Spot { inner: light.spot.inner_cone_angle, outer: light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4) }
        }
        _ => Beam::Point,
    };
    // Physical intensities have no ceiling. Here a bright light is at full strength, out to where it falls below that.
    let intensity = light.intensity.unwrap_or(1.0).max(0.0);
    Light {
        beam,
        colour: material::to_srgb(light.color.map_or(Vec3::ONE, Vec3::from)),
        intensity: intensity.min(1.0),
        ambient: 0.0,
        global: true,
        location: Vec3::ZERO,
        direction: Vec3::NEG_Z,
        attenuation: Vec3::Z / intensity.max(1.0),
        radius: light.range.unwrap_or(f32::MAX),
    }
}
