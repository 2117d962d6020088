//! The parts of glTF 2.0's JSON that are read, under the specification's own names. No index here is checked yet.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::numbers::{Field, read};

/// Declares records whose fields may all be left out.
macro_rules! records {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$attribute])* #[serde(deserialize_with = "read")] pub $field: $type,)* }

        impl Field for $name {
            type Written = Self;

            fn of(written: Self) -> Self {
                written
            }
        }
    )*};
}

records! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
    }
    Asset { version: String, }
    RootExtensions {
        #[serde(rename = "KHR_lights_punctual")] punctual: Lights,
        #[serde(rename = "VRM")] vrm_0: Vrm,
        #[serde(rename = "VRMC_vrm")] vrm_1: Vrm,
    }
    Vrm { humanoid: Humanoid, material_properties: serde_json::Value, }
    Humanoid { human_bones: serde_json::Value, }
    Lights { lights: Vec<Light>, }
    Light {
        #[serde(rename = "type")] kind: String,
        color: Option<[f32; 3]>,
        intensity: Option<f32>,
        range: Option<f32>,
        spot: Spot,
    }
    Spot { inner_cone_angle: f32, outer_cone_angle: Option<f32>, }
    Scene { nodes: Vec<usize>, }
    Node {
        name: Option<String>,
        children: Vec<usize>,
        matrix: Option<Box<[f32; 16]>>,
        translation: [f32; 3],
        rotation: [f32; 4],
        scale: Option<[f32; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        camera: Option<usize>,
        extensions: NodeExtensions,
    }
    NodeExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Option<NodeLight>, }
    NodeLight { light: usize, }
    Mesh { primitives: Vec<Primitive>, }
    Primitive {
        attributes: BTreeMap<String, usize>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Unread>,
    }
    Unread {}
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize>, }
    Camera { perspective: Option<Perspective>, }
    Perspective { yfov: f32, }
    Material {
        pbr_metallic_roughness: Pbr,
        emissive_factor: [f32; 3],
        emissive_texture: Option<Unread>,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<Unread>,
        #[serde(rename = "VRMC_materials_mtoon")] toon: Option<Toon>,
    }
    Toon { shade_color_factor: Option<[f32; 3]>, shading_shift_factor: f32, shading_toony_factor: Option<f32>, }
    Pbr {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<Box<TextureInfo>>,
        roughness_factor: Option<f32>,
    }
    TextureInfo { index: usize, tex_coord: usize, extensions: TextureExtensions, }
    TextureExtensions { #[serde(rename = "KHR_texture_transform")] transform: TextureTransform, }
    TextureTransform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<usize>, }
    Texture { source: Option<usize>, sampler: Option<usize>, extensions: OtherSources, }
    OtherSources { #[serde(rename = "EXT_texture_webp")] webp: Source, }
    Source { source: Option<usize>, }
    Sampler { wrap_s: u32, wrap_t: u32, }
    Image { uri: Option<String>, buffer_view: Option<usize>, }
    Animation { name: Option<String>, channels: Vec<Channel>, samplers: Vec<AnimationSampler>, }
    Channel { sampler: usize, target: ChannelTarget, }
    ChannelTarget { node: Option<usize>, path: String, }
    AnimationSampler { input: usize, output: usize, interpolation: String, }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")] kind: String,
        sparse: Option<Box<Sparse>>,
    }
    Sparse { count: usize, indices: SparsePart, values: SparsePart, }
    SparsePart { buffer_view: usize, byte_offset: usize, component_type: u32, }
    BufferView {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
        extensions: Compressions,
    }
    Compressions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: Option<Box<Meshopt>>,
    }
    Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    Buffer { uri: Option<String>, }
}
