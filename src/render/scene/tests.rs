use glam::{Affine3A, Vec3};

use super::{Eye, SceneRenderer};
use crate::import;
use crate::render::{Gpu, Target};
use crate::scene::Arrangement;

/// A row of this many pixels is 256 bytes, so it is read back without padding.
const SIDE: u32 = 64;

/// The middle pixel of a scene at the end of its animation, seen from 10 m along z.
fn middle(gpu: &Gpu, body: &str) -> [u8; 3] {
    let mut scene = import::read(format!("#X3D V4.0 utf8\n{body}").as_bytes(), "f").unwrap();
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
    gpu.queue.submit([encoder.finish()]);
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
        let found = middle(&gpu, &body);
        assert!(
            found.into_iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
            "{body}: {found:?}"
        );
    }
}
