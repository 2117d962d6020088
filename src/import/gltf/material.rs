//! Metallic-roughness materials, as near as the scene's simpler model comes to them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::asset::Asset;
use super::schema::{self, TextureInfo};
use crate::diagnostic::Result;
use crate::import::image_file;
use crate::scene::{Image, Material, Texture, Toon, Wrap};

const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// glTF's colours are linear.
pub fn to_srgb(linear: Vec3) -> Vec3 {
    let encode = |c: f32| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    linear.clamp(Vec3::ZERO, Vec3::ONE).map(encode)
}

#[derive(Default)]
pub struct Materials {
    made: HashMap<(Option<usize>, bool), usize>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

impl Materials {
    /// The index in `materials` of one of the file's, or of the default.
    pub fn index(
        &mut self,
        asset: &Asset,
        index: Option<usize>,
        is_lines: bool,
        materials: &mut Vec<Material>,
    ) -> Result<usize> {
        if let Some(&known) = self.made.get(&(index, is_lines)) {
            return Ok(known);
        }
        let default = schema::Material::default();
        let given = index.map_or(Ok(&default), |index| asset.entry(&asset.root.materials, "materials", index))?;
        let pbr = &given.pbr_metallic_roughness;
        let base = pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from);
        let gloss = 1.0 - pbr.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0);
        let see_through = matches!(given.alpha_mode.as_str(), "BLEND" | "MASK");
        let texture =
            pbr.base_color_texture.as_ref().map_or(Ok(None), |info| self.texture(asset, info, see_through))?;
        let cutoff = (given.alpha_mode == "MASK").then(|| given.alpha_cutoff.unwrap_or(0.5));
        let opacity = if see_through { base.w.clamp(0.0, 1.0) } else { 1.0 };
        self.made.insert((index, is_lines), materials.len());
        materials.push(Material {
            diffuse: to_srgb(base.truncate()),
            // Without its texture, the factor would make the whole surface glow.
            emissive: if given.emissive_texture.is_some() { Vec3::ZERO } else { to_srgb(given.emissive_factor.into()) },
            specular: Vec3::splat(0.3 * gloss),
            shininess: (gloss * gloss).max(0.05),
            opacity: cutoff.map_or(opacity, |cutoff| f32::from(opacity >= cutoff)),
            cutoff: cutoff.map(|cutoff| cutoff / opacity.max(f32::EPSILON)),
            lit: !is_lines && given.extensions.unlit.is_none(),
            toon: index.and_then(|index| toon(asset, index)),
            texture,
            ..Material::default()
        });
        Ok(materials.len() - 1)
    }

    fn texture(&mut self, asset: &Asset, info: &TextureInfo, see_through: bool) -> Result<Option<Texture>> {
        let texture = asset.entry(&asset.root.textures, "textures", info.index)?;
        let Some(source) = texture.source.or(texture.extensions.webp.source) else { return Ok(None) };
        if let Entry::Vacant(slot) = self.images.entry(source) {
            slot.insert(decode(asset, source)?);
        }
        let sampler = texture.sampler.map(|index| asset.entry(&asset.root.samplers, "samplers", index)).transpose()?;
        let wrap = sampler.map_or([0; 2], |sampler| [sampler.wrap_s, sampler.wrap_t]).map(|wrap| match wrap {
            CLAMP_TO_EDGE => Wrap::Clamp,
            MIRRORED_REPEAT => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let schema::TextureTransform { offset, rotation, scale, .. } = info.extensions.transform;
        let transform =
            Affine2::from_scale_angle_translation(scale.map_or(Vec2::ONE, Vec2::from), -rotation, offset.into());
        let image = self.images[&source].clone();
        Ok(image.map(|image| Texture { see_through: see_through && image.has_alpha, image, wrap, transform }))
    }
}

/// MToon's shading. VRM 1 has it in the material, and VRM 0 in a list beside the materials, as Unity names it.
fn toon(asset: &Asset, index: usize) -> Option<Toon> {
    if let Some(given) = &asset.root.materials[index].extensions.toon {
        let (shift, sharpness) = (given.shading_shift_factor, given.shading_toony_factor.unwrap_or(0.9));
        let shade = to_srgb(given.shade_color_factor.map_or(Vec3::ONE, Vec3::from));
        return Some(Toon { shade, edge: [sharpness - 1.0 - shift, 1.0 - sharpness - shift] });
    }
    let given = &asset.root.extensions.vrm_0.material_properties[index];
    let number = |value: &serde_json::Value, usual: f32| value.as_f64().map_or(usual, |number| number as f32);
    let shade = Vec3::from([0, 1, 2].map(|at| number(&given["vectorProperties"]["_ShadeColor"][at], 1.0)));
    let [shift, sharpness] = [("_ShadeShift", 0.0), ("_ShadeToony", 0.9)]
        .map(|(name, usual)| number(&given["floatProperties"][name], usual));
    (given["shader"] == "VRM/MToon").then_some(Toon { shade, edge: [shift, 1.0 + (shift - 1.0) * sharpness] })
}

fn decode(asset: &Asset, index: usize) -> Result<Option<Arc<Image>>> {
    let (given, ledger, name) =
        (asset.entry(&asset.root.images, "images", index)?, asset.files.ledger, &asset.file.name);
    let Some(view) = given.buffer_view else {
        return asset.files.first(given.uri.as_slice(), &asset.file.path, name, |file, _| {
            image_file::decode(&file.bytes, ledger, name)
        });
    };
    let decoded = image_file::decode(asset.view(view)?.0, ledger, name)?;
    Ok(decoded.inspect_err(|cause| asset.warn(format_args!("images[{index}] is skipped: {cause}"))).ok())
}
