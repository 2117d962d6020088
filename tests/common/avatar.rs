//! A skinned and textured figure in glTF, which can be written in many ways that all mean the same hand.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Mat4, Quat, Vec3};
use serde_json::{Value, json};

/// The left half of its texture, and the right.
pub const SKIN: [u8; 3] = [90, 200, 110];
pub const SHIRT: [u8; 3] = [200, 60, 170];

#[derive(Clone, Debug)]
pub struct Avatar {
    /// Seeds the order of its nodes.
    pub shuffle: Option<u64>,
    /// From metres, with y up and facing +z. It may mirror.
    pub world: Affine3A,
    /// Metres past the flesh at which a spare bone ends each digit.
    pub end_bones: Option<f32>,
    /// Radians by which its arms are lowered, and each joint of its fingers is curled.
    pub droop: f32,
    pub curl: f32,
    /// Whether each joint of a hand hangs straight from the wrist.
    pub is_flat: bool,
    /// With a version of VRM, only the map says what its nodes are.
    pub vrm: Option<u8>,
    /// A digit that has bones and no mesh, and one that has neither.
    pub bare: &'static str,
    pub lacking: &'static str,
    /// Times the usual length.
    pub thumb: f32,
    /// Vertices round a bone, and pixels along its texture.
    pub sides: u32,
    pub pixels: u32,
    /// What its material has besides the texture.
    pub material: Value,
}

impl Default for Avatar {
    fn default() -> Self {
        Self {
            shuffle: None,
            world: Affine3A::IDENTITY,
            end_bones: None,
            droop: 0.0,
            curl: 0.0,
            is_flat: false,
            vrm: None,
            bare: "none",
            lacking: "none",
            thumb: 1.0,
            sides: 8,
            pixels: 8,
            material: json!({}),
        }
    }
}

struct Bone {
    /// As VRM 1 has it.
    name: String,
    parent: Option<usize>,
    frame: Affine3A,
    /// The way to its flesh's far ball, in its frame, and the radius.
    flesh: Option<(Vec3, f32)>,
}

/// Each digit's root from a left wrist, its bones' lengths and its radius, in millimetres.
const DIGITS: [(&str, [f32; 3], [f32; 3], f32); 5] = [
    ("Thumb", [26.0, -8.0, 23.0], [44.0, 33.0, 27.0], 9.5),
    ("Index", [91.0, 0.0, 26.0], [41.0, 24.0, 22.0], 8.5),
    ("Middle", [94.0, 0.0, 5.0], [45.0, 27.0, 23.0], 8.5),
    ("Ring", [90.0, 0.0, -15.0], [42.0, 26.0, 23.0], 8.0),
    ("Little", [81.0, 0.0, -34.0], [33.0, 19.0, 21.0], 7.5),
];

impl Avatar {
    fn bones(&self) -> Vec<Bone> {
        let mut bones: Vec<Bone> = Vec::new();
        let mut add = |name: String, parent: Option<usize>, offset: Vec3, turn: Quat, flesh: Option<(Vec3, f32)>| {
            let above = parent.map_or(Affine3A::IDENTITY, |parent| bones[parent].frame);
            bones.push(Bone { name, parent, frame: above * Affine3A::from_rotation_translation(turn, offset), flesh });
            Some(bones.len() - 1)
        };
        let still = Quat::IDENTITY;
        let hips = add("hips".into(), None, Vec3::Y * 0.95, still, None);
        let spine = add("spine".into(), hips, Vec3::Y * 0.08, still, Some((Vec3::Y * 0.27, 0.13)));
        add("head".into(), spine, Vec3::Y * 0.5, still, Some((Vec3::Y * 0.05, 0.09)));
        for (side, x) in [("left", 1.0), ("right", -1.0)] {
            let (out, down) = (Vec3::X * x, |angle: f32| Quat::from_rotation_z(-x * angle));
            let leg = [("UpperLeg", out * 0.08), ("LowerLeg", Vec3::Y * -0.45), ("Foot", Vec3::Y * -0.43)];
            leg.into_iter()
                .fold(hips, |above, (name, offset)| add(format!("{side}{name}"), above, offset, still, None));
            let arm = add(
                format!("{side}UpperArm"),
                spine,
                out * 0.17 + Vec3::Y * 0.34,
                down(self.droop),
                Some((out * 0.27, 0.04)),
            );
            let elbow = add(format!("{side}LowerArm"), arm, out * 0.28, still, Some((out * 0.24, 0.026)));
            let wrist = add(format!("{side}Hand"), elbow, out * 0.25, still, Some((out * 0.07, 0.016)));
            for (digit, root, lengths, radius) in DIGITS.into_iter().filter(|digit| digit.0 != self.lacking) {
                let (names, heading, curl, scale) = match digit {
                    "Thumb" => (["Metacarpal", "Proximal", "Distal"], (out + Vec3::Z).normalize(), 0.0, self.thumb),
                    _ => (["Proximal", "Intermediate", "Distal"], out, self.curl, 1.0),
                };
                let (mut above, mut offset, radius) =
                    (wrist, Vec3::from(root) * Vec3::new(x, 1.0, 1.0) / 1000.0, radius / 1000.0);
                for (name, length) in names.into_iter().zip(lengths.map(|length| scale * length / 1000.0)) {
                    let reach = if name == "Distal" { length - radius } else { length };
                    let flesh = (digit != self.bare).then_some((heading * reach, radius));
                    above = add(format!("{side}{digit}{name}"), above, offset, down(curl), flesh);
                    offset = heading * length;
                }
                self.end_bones
                    .map(|past| add(format!("{side}{digit}_end"), above, offset + heading * past, still, None));
            }
        }
        for index in (0..bones.len()).filter(|_| self.is_flat) {
            let mut above = std::iter::successors(bones[index].parent, |&bone| bones[bone].parent);
            bones[index].parent = above.find(|&bone| bones[bone].name.ends_with("Hand")).or(bones[index].parent);
        }
        bones
    }

    pub fn glb(&self) -> Vec<u8> {
        let (bones, mut file) = (self.bones(), File::default());
        let world = if self.vrm == Some(0) { Affine3A::from_rotation_y(PI) * self.world } else { self.world };
        let mut order: Vec<usize> = (0..bones.len()).collect();
        self.shuffle.inspect(|&seed| fastrand::Rng::with_seed(seed).shuffle(&mut order));
        let node_of = |bone: usize| order.iter().position(|&other| other == bone).unwrap();
        let node = |&index: &usize| {
            let bone = &bones[index];
            let local = bone.parent.map_or(Affine3A::IDENTITY, |parent| bones[parent].frame.inverse()) * bone.frame;
            let (_, rotation, translation) = local.to_scale_rotation_translation();
            let name = if self.vrm.is_some() { format!("Bone.{index:03}") } else { bone.name.clone() };
            let mut node = json!({ "name": name, "translation": translation.to_array(), "rotation": rotation.normalize().to_array() });
            let children: Vec<usize> = (0..bones.len()).filter(|&at| bones[order[at]].parent == Some(index)).collect();
            (!children.is_empty()).then(|| node["children"] = children.into());
            node
        };
        let mut nodes: Vec<Value> = order.iter().map(node).collect();
        nodes
            .push(json!({ "name": "Armature", "matrix": Mat4::from(world).to_cols_array(), "children": [node_of(0)] }));
        if world == Affine3A::IDENTITY {
            nodes[bones.len()].as_object_mut().unwrap().remove("matrix");
        }
        nodes.push(json!({ "name": "Body", "mesh": 0, "skin": 0 }));

        let binds: Vec<[f32; 16]> = bones.iter().map(|bone| Mat4::from(bone.frame.inverse()).to_cols_array()).collect();
        let times = file.accessor(&[0.0_f32, 1.0], "SCALAR", 5126, None);
        (file.accessors[times]["min"], file.accessors[times]["max"]) = (json!([0]), json!([1]));
        let nod = file.accessor(&[Quat::IDENTITY, Quat::from_rotation_x(0.3)], "VEC4", 5126, None);
        let mut material = self.material.clone();
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
        let mut document = json!({
            "asset": { "version": "2.0", "extras": { "kept": true } },
            "scene": 0,
            "scenes": [{ "nodes": [bones.len(), bones.len() + 1] }],
            "nodes": nodes,
            "meshes": [{ "primitives": [self.primitive(&bones, &mut file)] }],
            "skins": [{
                "joints": (0..bones.len()).map(node_of).collect::<Value>(),
                "inverseBindMatrices": file.accessor(&binds, "MAT4", 5126, None),
            }],
            "materials": [material],
            "textures": [{ "source": 0 }],
            "images": [{ "bufferView": file.view(&self.texture(), None), "mimeType": "image/png" }],
            "animations": [{
                "name": "Nod",
                "samplers": [{ "input": times, "output": nod }],
                "channels": [{ "sampler": 0, "target": { "node": node_of(2), "path": "rotation" } }],
            }],
        });
        let mapped = bones.iter().enumerate().filter(|(_, bone)| !bone.name.ends_with("_end"));
        let mapped = mapped.map(|(index, bone)| (bone.name.clone(), node_of(index)));
        let old = |name: String| name.replace("ThumbProximal", "ThumbIntermediate").replace("Metacarpal", "Proximal");
        match self.vrm {
            Some(0) => {
                let bones: Value = mapped.map(|(name, node)| json!({ "bone": old(name), "node": node })).collect();
                document["extensions"] =
                    json!({ "VRM": { "specVersion": "0.0", "meta": {}, "humanoid": { "humanBones": bones } } });
            }
            Some(_) => {
                let bones: Value = mapped.map(|(name, node)| (name, json!({ "node": node }))).collect();
                let meta = json!({ "name": "Avatar", "authors": ["Fingerspell"], "licenseUrl": "https://vrm.dev/licenses/1.0/" });
                document["extensions"] =
                    json!({ "VRMC_vrm": { "specVersion": "1.0", "meta": meta, "humanoid": { "humanBones": bones } } });
            }
            None => {}
        }
        let holders = [document.get("extensions"), self.material.get("extensions")];
        let used: Vec<String> =
            holders.into_iter().flatten().flat_map(|all| all.as_object().unwrap().keys()).cloned().collect();
        (!used.is_empty()).then(|| document["extensionsUsed"] = used.into());
        file.finish(document)
    }

    /// A capsule on each bone.
    fn primitive(&self, bones: &[Bone], file: &mut File) -> Value {
        let (mut positions, mut normals, mut places, mut joints, mut indices) =
            (vec![], vec![], vec![], vec![], vec![]);
        let (sides, cap) = (self.sides, self.sides / 4);
        for (index, bone) in bones.iter().enumerate() {
            let Some((axis, radius)) = bone.flesh else { continue };
            let (first, turn) = (positions.len() as u32, Quat::from_rotation_arc(Vec3::Y, axis.normalize()));
            let breadth = if bone.name.ends_with("Hand") { Vec3::new(1.0, 0.9, 2.4) } else { Vec3::ONE };
            for (ring, side) in (0..2 * cap + 2).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
                let latitude = FRAC_PI_2 * (ring as f32 - cap as f32 - f32::from(ring > cap)) / cap as f32;
                let round = Quat::from_rotation_y(TAU * side as f32 / sides as f32);
                let normal = turn * round * Vec3::new(0.0, latitude.sin(), latitude.cos());
                positions.push(bone.frame.transform_point3(axis * f32::from(ring > cap) + normal * breadth * radius));
                normals.push(bone.frame.transform_vector3(normal / breadth).normalize());
                places
                    .push([if bone.name == "spine" || bone.name.ends_with("UpperArm") { 0.75_f32 } else { 0.25 }, 0.5]);
                joints.push([index as u16, 0, 0, 0]);
                let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
                indices.extend([a, b, b + sides, a, b + sides, a + sides].into_iter().filter(|_| ring <= 2 * cap));
            }
        }
        let position = file.accessor(&positions, "VEC3", 5126, Some(34962));
        let [low, high] = [Vec3::min, Vec3::max].map(|most| positions.iter().copied().reduce(most).unwrap().to_array());
        (file.accessors[position]["min"], file.accessors[position]["max"]) = (json!(low), json!(high));
        let attributes = json!({
            "POSITION": position,
            "NORMAL": file.accessor(&normals, "VEC3", 5126, Some(34962)),
            "TEXCOORD_0": file.accessor(&places, "VEC2", 5126, Some(34962)),
            "JOINTS_0": file.accessor(&joints, "VEC4", 5123, Some(34962)),
            "WEIGHTS_0": file.accessor(&vec![[1.0_f32, 0.0, 0.0, 0.0]; joints.len()], "VEC4", 5126, Some(34962)),
        });
        json!({ "attributes": attributes, "indices": file.accessor(&indices, "SCALAR", 5125, Some(34963)), "material": 0 })
    }

    /// Its shirt is a third see-through, where alpha counts. A little noise makes it as slow to decode as a painting.
    fn texture(&self) -> Vec<u8> {
        let (mut file, mut noise, side) = (Vec::new(), fastrand::Rng::with_seed(1), self.pixels);
        let pixel = |at: u32| {
            let ([red, green, blue], alpha) = if at % side < side / 2 { (SKIN, 255) } else { (SHIRT, 170) };
            [red + noise.u8(..4), green + noise.u8(..4), blue + noise.u8(..4), alpha]
        };
        let mut encoder = png::Encoder::new(&mut file, side, side);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&Vec::from_iter((0..side * side).flat_map(pixel))).unwrap();
        file
    }
}

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl File {
    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        target.inspect(|&target| view["target"] = target.into());
        self.views.push(view);
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], kind: &str, component: u32, target: Option<u32>) -> usize {
        let view = self.view(bytemuck::cast_slice(items), target);
        self.accessors
            .push(json!({ "bufferView": view, "componentType": component, "count": items.len(), "type": kind }));
        self.accessors.len() - 1
    }

    fn finish(self, mut document: Value) -> Vec<u8> {
        (document["accessors"], document["bufferViews"]) = (self.accessors.into(), self.views.into());
        document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, of_text, of_bytes] = [28 + text.len() + self.bytes.len(), text.len(), self.bytes.len()]
            .map(|length| (length as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &whole, &of_text, b"JSON", &text, &of_bytes, b"BIN\0", &self.bytes].concat()
    }
}
