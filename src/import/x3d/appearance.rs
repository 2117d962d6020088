//! Appearance, with its material and texture.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use super::fields::{Fields, Unit, strings};
use crate::diagnostic::Result;
use crate::import::references::{File, Files};
use crate::import::{image, image_file};
use crate::scene::{Image, Material, Mesh, Texture, Wrap};

#[derive(Default)]
pub struct Appearances {
    /// By Appearance, and by whether the mesh has colours and whether it is lines.
    made: HashMap<(Option<usize>, bool, bool), usize>,
    /// For each material node, the materials made of it, each with the field that gave its colour, if one did.
    pub uses: HashMap<usize, Vec<(usize, Option<&'static str>)>>,
    textures: HashMap<usize, Option<Arc<Image>>>,
    decoded: HashMap<*const File, Result<Arc<Image>, String>>,
}

impl Appearances {
    /// The index in `materials` of how `mesh` looks in `appearance`.
    pub fn material(
        &mut self,
        appearance: Option<Fields>,
        mesh: &Mesh,
        materials: &mut Vec<Material>,
        files: &Files,
    ) -> Result<usize> {
        let (is_coloured, is_lines) = (!mesh.colours.is_empty(), mesh.triangles.is_empty());
        let key = (appearance.map(|appearance| appearance.id), is_coloured, is_lines);
        if let Some(&known) = self.made.get(&key) {
            return Ok(known);
        }
        let mut material = Material { diffuse: Vec3::ONE, lit: false, ..Material::default() };
        if let Some(appearance) = appearance {
            let mut texture = appearance.child("texture")?;
            if let Some(fields) = appearance.child("material")? {
                let (colour_field, texture_field, default) = match fields.type_name {
                    "UnlitMaterial" => ("emissiveColor", "emissiveTexture", Vec3::ONE),
                    "PhysicalMaterial" => ("baseColor", "baseTexture", Vec3::ONE),
                    _ if is_lines => ("emissiveColor", "emissiveTexture", Vec3::ZERO),
                    _ => ("diffuseColor", "diffuseTexture", Vec3::splat(0.8)),
                };
                material = lighting(fields, !is_lines && fields.type_name != "UnlitMaterial")?;
                // A mesh's own colours take the place of the material's.
                material.diffuse = if is_coloured { Vec3::ONE } else { fields.colour(colour_field, default)? };
                self.uses.entry(fields.id).or_default().push((materials.len(), (!is_coloured).then_some(colour_field)));
                texture = fields.child_as(texture_field, "texture")?.or(texture);
            }
            if let Some(texture) = texture.filter(|_| !is_lines) {
                material.texture = self.texture(texture, appearance, files)?;
            }
        }
        self.made.insert(key, materials.len());
        materials.push(material);
        Ok(materials.len() - 1)
    }

    fn texture(&mut self, fields: Fields, appearance: Fields, files: &Files) -> Result<Option<Texture>> {
        if !self.textures.contains_key(&fields.id) {
            let image = if fields.type_name == "PixelTexture" { pixels(fields)? } else { self.image(fields, files)? };
            self.textures.insert(fields.id, image);
        }
        let Some(image) = self.textures[&fields.id].clone() else { return Ok(None) };
        Ok(Some(Texture {
            see_through: image.has_alpha,
            image,
            wrap: [fields.truth("repeatS", true)?, fields.truth("repeatT", true)?]
                .map(|repeats| if repeats { Wrap::Repeat } else { Wrap::Clamp }),
            transform: appearance.child("textureTransform")?.map_or(Ok(Affine2::IDENTITY), texture_transform)?,
        }))
    }

    fn image(&mut self, fields: Fields, files: &Files) -> Result<Option<Arc<Image>>> {
        let Some((urls, place)) = fields.text("url")? else { return Ok(None) };
        files.first(&strings(urls), &place.source.path, place, |file, _| {
            if let Some(known) = self.decoded.get(&Rc::as_ptr(&file)) {
                return Ok(known.clone());
            }
            let image = image_file::decode(&file.bytes, fields.ledger, place)?;
            self.decoded.insert(Rc::as_ptr(&file), image.clone());
            Ok(image)
        })
    }
}

fn lighting(fields: Fields, lit: bool) -> Result<Material> {
    let usual = Material::default();
    Ok(Material {
        emissive: fields.colour("emissiveColor", usual.emissive)?,
        specular: fields.colour("specularColor", usual.specular)?,
        shininess: fields.share("shininess", usual.shininess)?,
        ambient: fields.share("ambientIntensity", usual.ambient)?,
        opacity: 1.0 - fields.share("transparency", 0.0)?,
        lit,
        ..usual
    })
}

/// −C × S × R × C × T (ISO/IEC 19775-1, 18.4.8), for coordinates whose v runs downward.
fn texture_transform(fields: Fields) -> Result<Affine2> {
    let pair = |name, default| fields.tuple(name, Unit::Plain, [default; 2]).map(Vec2::from);
    let flip = Affine2::from_translation(Vec2::Y) * Affine2::from_scale(Vec2::new(1.0, -1.0));
    let center = pair("center", 0.0)?;
    Ok(flip
        * Affine2::from_translation(-center)
        * Affine2::from_scale(pair("scale", 1.0)?)
        * Affine2::from_angle(fields.number("rotation", Unit::Angle, 0.0)?)
        * Affine2::from_translation(center + pair("translation", 0.0)?)
        * flip)
}

/// An SFImage: a width, a height, a number of channels, and one number for each pixel from the bottom row up.
fn pixels(fields: Fields) -> Result<Option<Arc<Image>>> {
    let numbers = fields.integers("image")?;
    let &[width @ (1..), height @ (1..), channels @ 1..=4, ref pixels @ ..] = &numbers[..] else { return Ok(None) };
    image::admit(width as u32, height as u32, fields.ledger, fields.place())?;
    if pixels.len() != (width * height) as usize {
        fields.warn("a PixelTexture is skipped: its pixels do not fit its size");
        return Ok(None);
    }
    let rows = pixels.chunks(width as usize).rev().flatten();
    let samples: Vec<u8> = rows.flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(4 - channels as usize)).collect();
    Ok(image::from_samples(width as u32, height as u32, samples).map(Arc::new))
}
