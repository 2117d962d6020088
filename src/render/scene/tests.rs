use glam::{Affine3A, Vec3};

use super::{Eye, SceneRenderer};
use crate::import;
use crate::render::{Gpu, Target};
use crate::scene::Arrangement;

/// A row of this many pixels is 256 bytes, so it is read back without padding.
const SIDE: u32 = 64;

/// The middle pixel of a scene at the end of its animation, seen from 10 m along z.
fn middle(gpu: &Gpu, file: &str) -> [u8; 3] {
    let mut scene = import::read(file.as_bytes(), "f").unwrap();
    let eye =
        Eye { matrix: Affine3A::from_translation(10.0 * Vec3::Z), field_of_view: 0.5, near: 0.1, size: [SIDE; 2] };
    let (mut renderer, mut arrangement) =
        (SceneRenderer::new(gpu, &scene).unwrap(), Arrangement::new(&scene, &eye.matrix));
    scene.animate(|_| Some(1.0));
    arrangement.update(&scene, &eye.matrix, true);

    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let texture = gpu.texture(size, 1, wgpu::TextureFormat::Rgba8Unorm, usage);
    let buffer =
        gpu.buffer(&[0; (4 * SIDE * SIDE) as usize], wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    renderer.draw(
        &mut encoder,
        (&scene, &arrangement),
        (&eye, None),
        &Target { texture: &texture, corner: [0, 0] },
        false,
    );
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIDE), rows_per_image: None };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    gpu.submit(encoder);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    gpu.health().unwrap();
    let pixels = buffer.get_mapped_range(..).unwrap();
    *pixels[(4 * (SIDE + 1) * SIDE / 2) as usize..].first_chunk().unwrap()
}

fn cube(material: &str) -> String {
    format!("Shape {{ geometry Box {{}} appearance Appearance {{ material Material {{ {material} }} }} }}")
}

#[test]
fn pixels_follow_the_lighting_model() {
    let (red, white, dark) =
        (cube("diffuseColor 1 0 0"), cube("diffuseColor 1 1 1"), "NavigationInfo { headlight FALSE }");
    let nearer = |shape: &str| format!("Transform {{ translation 0 0 3 children {shape} }}");
    let face =
        "coordIndex [0 1 2] color Color { color [0 1 1] } coord DEF c Coordinate { point [-1 -1 0, 1 -1 0, 0 1 0] }";
    let texture = "texture PixelTexture { image 1 2 3 0xFF0000 0x0000FF repeatT FALSE }";
    let gpu = Gpu::headless().unwrap();
    for (body, expected) in [
        ("Background { skyColor 0 0 1 }".into(), [0, 0, 255]),
        (red.clone(), [255, 0, 0]),
        (format!("Transform {{ scale -1 1 3 rotation 0 0 1 1 children {red} }}"), [255, 0, 0]),
        (format!("{dark} DirectionalLight {{ direction 0 -1.732 -1 }} {white}"), [128; 3]),
        (format!("{dark} Group {{ children DirectionalLight {{}} }} {white}"), [0; 3]),
        (format!("{dark} PointLight {{ location 0 0 5 attenuation 0 1 0 }} {white}"), [64; 3]),
        (format!("{dark} SpotLight {{ location 0 0 5 color 0 1 0 }} {white}"), [0, 255, 0]),
        (format!("{dark} SpotLight {{ location 0 0 5 direction 1 0 0 }} {white}"), [0; 3]),
        (format!("Fog {{ color 0 0 1 visibilityRange 18 }} {red}"), [128, 0, 128]),
        (format!("{} {red}", nearer(&cube("diffuseColor 0 1 0 transparency 0.5"))), [128, 128, 0]),
        (format!("{} {red}", nearer(&white)), [255; 3]),
        (format!("LOD {{ range 5 children [{white} {red}] }}"), [255, 0, 0]),
        (format!("Shape {{ geometry IndexedFaceSet {{ {face} }} }}"), [0, 255, 255]),
        (
            format!("{red} {}", nearer(&format!("Shape {{ geometry IndexedFaceSet {{ ccw FALSE {face} }} }}"))),
            [255, 0, 0],
        ),
        (
            format!(
                "Transform {{ translation 0 -0.7 0 children Shape {{ geometry Box {{}} appearance Appearance {{ {texture} }} }} }}"
            ),
            [0, 0, 255],
        ),
        (
            format!(
                "HAnimHumanoid {{ skin Shape {{ geometry IndexedFaceSet {{ {face} }} }} skinCoord USE c
                   skeleton DEF j HAnimJoint {{ skinCoordIndex [0 1 2] skinCoordWeight 1 }} translation 9 0 0 }}
                 DEF t TimeSensor {{}} DEF p PositionInterpolator {{ key 1 keyValue -9 0 0 }}
                 ROUTE t.fraction_changed TO p.set_fraction ROUTE p.value_changed TO j.translation"
            ),
            [0, 255, 255],
        ),
    ] {
        let found = middle(&gpu, &format!("#X3D V4.0 utf8\n{body}"));
        assert!(
            found.into_iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
            "{body}: {found:?}"
        );
    }
}

/// An unlit glTF triangle that shows the place `u` of a texture of two texels: faint red, then nearly solid green.
fn textured(material: &str, wrap: u32, u: f32) -> String {
    use base64::Engine;
    let encode = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 80, 0, 255, 0, 180]).unwrap();
    let numbers = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0, u, 0.5, u, 0.5, u, 0.5];
    let (image, numbers) = (encode(&image), encode(bytemuck::cast_slice(&numbers)));
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"material": 0, "attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
            {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 60}}], "buffers": [{{"uri": "data:;base64,{numbers}"}}],
        "images": [{{"uri": "data:;base64,{image}"}}], "samplers": [{{"wrapS": {wrap}}}], "textures": [{{"source": 0, "sampler": 0}}],
        "materials": [{{{material}, "extensions": {{"KHR_materials_unlit": {{}}}},
            "pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}]}}"#
    )
}

#[test]
fn a_mask_is_solid_or_absent_and_a_mirrored_texture_is_reversed() {
    const REPEAT: u32 = 10497;
    const MIRRORED: u32 = 33648;
    let gpu = Gpu::headless().unwrap();
    let ground = middle(&gpu, r#"{"asset": {"version": "2.0"}}"#);
    for (material, wrap, u, expected) in [
        (r#""alphaMode": "MASK""#, REPEAT, 0.25, ground),
        (r#""alphaMode": "MASK""#, REPEAT, 0.75, [0, 255, 0]),
        (r#""alphaMode": "MASK", "alphaCutoff": 0.2"#, REPEAT, 0.25, [255, 0, 0]),
        (r#""alphaMode": "OPAQUE""#, REPEAT, 1.25, [255, 0, 0]),
        (r#""alphaMode": "OPAQUE""#, MIRRORED, 1.25, [0, 255, 0]),
    ] {
        assert_eq!(middle(&gpu, &textured(material, wrap, u)), expected, "{material} {wrap} {u}");
    }
}
