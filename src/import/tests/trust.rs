//! References stay in the scene's folder, and every limit holds.

use std::cell::RefCell;

use super::{assert_near, gzip, origin, read, vrml, warnings};
use crate::diagnostic::Result;
use crate::import::{load, open};
use crate::scene::Scene;

/// The first of `files`, which may refer to the others.
fn linked(files: &[(&str, &[u8])]) -> Result<Scene> {
    let find =
        |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.to_vec()).ok_or("missing".into());
    load(files[0].1, files[0].0, &find)
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[9, 8, 7].repeat((width * height) as usize)).unwrap();
    bytes
}

const TEXTURED: &[u8] =
    b"#VRML V2.0\nShape { geometry Box {} appearance Appearance { texture ImageTexture { url [\"no.png\" \"a%20b.png\"] } } }";

#[test]
fn references_start_from_their_own_file_and_units_do_not_pass_into_it() {
    let scene = linked(&[
        ("a.x3dv", b"#X3D V4.0\nUNIT length cm 0.01\nTransform { translation 100 0 0 children Inline { url \"parts/b.wrl\" } }"),
        ("parts/b.wrl", b"#VRML V2.0\nEXTERNPROTO P [] \"../c.wrl#Q\" DEF p P {} Inline { url \"flag.gltf\" }"),
        ("c.wrl", b"#VRML V2.0\nPROTO O [] { Group {} } PROTO Q [] { Transform { translation 0 2 0 } }"),
        ("parts/flag.gltf", super::GLTF.as_bytes()),
    ])
    .unwrap();
    assert_near(origin(&scene, "p"), [1.0, 2.0, 0.0]);
    assert_near(origin(&scene, "wrist"), [1.0, 1.0, 0.0]);
}

#[test]
fn textures_are_decoded_or_skipped_or_refused() {
    let scene = linked(&[("a.wrl", TEXTURED), ("a b.png", &png(2, 1))]).unwrap();
    assert_eq!(scene.materials[0].texture.as_ref().unwrap().image.pixels, [[9, 8, 7, 255]; 2]);
    let scene = linked(&[("a.wrl", TEXTURED), ("no.png", &png(2, 1)[..40])]).unwrap();
    assert!(warnings(&scene)[0].starts_with("a.wrl:2: \"no.png\" is skipped: the image is damaged"));
    let refusal = linked(&[("a.wrl", TEXTURED), ("no.png", &png(9000, 1))]).unwrap_err().to_string();
    assert_eq!(refusal, "a.wrl:2: a texture of 9000x1 passes the limit of 8192 pixels a side");
}

#[test]
fn jpeg_and_gif_textures_are_decoded_and_survive_damage() {
    let jpeg = &include_bytes!("../../../tests/fixtures/scenes/brown.jpg")[..];
    for image in [jpeg, include_bytes!("../../../tests/fixtures/scenes/brown.gif")] {
        let scene = linked(&[("a.wrl", TEXTURED), ("a b.png", image)]).unwrap();
        let pixel = scene.materials[0].texture.as_ref().unwrap().image.pixels[63];
        assert!(
            pixel.into_iter().zip([200, 100, 50, 255]).all(|(found, brown)| found.abs_diff(brown) <= 2),
            "{pixel:?}"
        );
        for at in 0..image.len() {
            let altered = [&image[..at], &[image[at] ^ 0x11], &image[at + 1..]].concat();
            for damaged in [&image[..at], &altered] {
                linked(&[("a.wrl", TEXTURED), ("a b.png", damaged)]).into_iter().for_each(super::soundness::check);
            }
        }
    }
}

#[test]
fn the_resolver_is_never_asked_for_anything_outside_the_folder() {
    let asked = RefCell::new(Vec::new());
    for url in [
        "https://example.invalid/a",
        "//example.invalid/a",
        "/a",
        "../a",
        "b/../../a",
        "%2e%2e/a",
        "..\\a",
        "C:\\a",
        "file:a",
    ] {
        let record = |path: &str| {
            asked.borrow_mut().push(path.to_owned());
            Err(String::new())
        };
        let scene = load(format!("<X3D><Scene><Inline url='{url}'/></Scene></X3D>").as_bytes(), "in/f.x3d", &record);
        assert_eq!(scene.unwrap().warnings.len(), 1, "{url}");
    }
    assert_eq!(asked.into_inner(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn links_out_of_the_folder_and_other_than_regular_files_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, outside) = (folder.path().join("inner"), folder.path().join("outside.wrl"));
    std::fs::create_dir_all(inner.join("folder")).unwrap();
    std::fs::write(&outside, "#VRML V2.0\nShape { geometry Box {} }").unwrap();
    std::os::unix::fs::symlink(outside, inner.join("link")).unwrap();
    std::fs::write(inner.join("a.wrl"), "#VRML V2.0\nInline { url \"link\" } Inline { url \"folder\" }").unwrap();
    let scene = open(&inner.join("a.wrl")).unwrap();
    let causes =
        ["\"link\" is skipped: it is outside the scene's folder", "\"folder\" is skipped: it is not a regular file"];
    assert!(scene.warnings.iter().map(|warning| warning.cause()).eq(causes) && scene.meshes.is_empty());
}

#[test]
fn cycles_are_refused() {
    let inlines = linked(&[("a", b"#VRML V2.0\nInline { url \"b\" }"), ("b", b"#VRML V2.0\n\nInline { url \"./a\" }")]);
    assert_eq!(inlines.unwrap_err().to_string(), "b:3: a cycle of Inlines leads back to \"a\"");
    let prototypes = linked(&[("a", b"#VRML V2.0\nEXTERNPROTO P [] \"a#Q\" PROTO Q [] { P {} } Q {}")]);
    assert_eq!(prototypes.unwrap_err().to_string(), "a:2: a cycle of prototypes leads back to \"Q\"");
    let uses = vrml("DEF a Group { children USE b } DEF b Group { children USE a }");
    assert_eq!(uses.unwrap_err().to_string(), "f.wrl:2: USE \"a\" is inside its own DEF");
}

#[test]
fn what_passes_a_limit_is_refused() {
    let doubled = |step: &dyn Fn(usize) -> String| (1..40).map(step).collect::<String>();
    let grid = |side: usize| format!("Shape {{ geometry ElevationGrid {{ xDimension {side} zDimension {side} }} }}");
    let uses = doubled(&|n| format!("DEF g{n} Group {{ children [USE g{0} USE g{0}] }}", n - 1));
    for (body, limit) in [
        ("Group { children ".repeat(300), "deeper than the limit"),
        ("PROTO P [] { ".repeat(300), "deeper than the limit"),
        (
            (1..300).fold("DEF g0 Group {}".into(), |all: String, n| {
                all + &format!("DEF g{n} Group {{ children USE g{} }}", n - 1)
            }),
            "deeper",
        ),
        (
            format!(
                "PROTO p0 [] {{ Group {{}} }} {} p39 {{}}",
                doubled(&|n| format!("PROTO p{n} [] {{ p{0} {{}} p{0} {{}} }}", n - 1))
            ),
            "prototypes expand",
        ),
        (format!("DEF g0 {} {uses}", grid(100)), "triangles after instancing"),
        (grid(50_000), "stored triangles"),
    ] {
        let message = vrml(&body).unwrap_err().to_string();
        assert!(message.starts_with("f.wrl:2: ") && message.contains(limit), "{message}");
    }
    let message = read(&gzip(&vec![b' '; 41 << 20]), "f").unwrap_err().to_string();
    assert_eq!(message, "f: is larger than the limit of 40 MiB of text");
}
