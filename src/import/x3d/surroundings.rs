//! Lights, Fog, Background and Viewpoint.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::Vec3;

use super::document::Edition;
use super::fields::{Fields, Unit};
use crate::diagnostic::Result;
use crate::scene::{Beam, Fog, Kind, Light, Viewpoint};

/// `None` for a node of any other type.
pub fn read(fields: Fields) -> Result<Option<Kind>> {
    Ok(Some(match fields.type_name {
        "DirectionalLight" => light(fields, Beam::Directional)?,
        "PointLight" => light(fields, Beam::Point)?,
        "SpotLight" => {
            let (beam, cut_off) = match fields.place().source.edition {
                Edition::Vrml97 => (FRAC_PI_2, FRAC_PI_4),
                Edition::X3d3 => (FRAC_PI_4, FRAC_PI_2),
                Edition::X3d4 => (3.0 * PI / 16.0, FRAC_PI_2),
            };
            let outer = fields.number("cutOffAngle", Unit::Angle, cut_off)?.clamp(0.0, FRAC_PI_2);
            let inner = fields.number("beamWidth", Unit::Angle, beam)?.min(outer);
            light(fields, Beam::Spot { inner, outer })?
        }
        "Fog" => Kind::Fog(Fog {
            colour: fields.colour("color", Vec3::ONE)?,
            range: fields.number("visibilityRange", Unit::Length, 0.0)?,
            exponential: fields.string("fogType")? == "EXPONENTIAL",
        }),
        "Background" => Kind::Background(horizon_colour(fields)?.clamp(Vec3::ZERO, Vec3::ONE)),
        "Viewpoint" => Kind::Viewpoint(Viewpoint {
            position: fields.vector("position", Unit::Length, 10.0 * Vec3::Z)?,
            orientation: fields.rotation("orientation")?,
            field_of_view: Some(fields.number("fieldOfView", Unit::Angle, FRAC_PI_4)?)
                .filter(|angle| *angle > 0.0 && *angle < PI)
                .unwrap_or(FRAC_PI_4),
        }),
        _ => return Ok(None),
    }))
}

fn light(fields: Fields, beam: Beam) -> Result<Kind> {
    Ok(Kind::Light(Light {
        beam,
        colour: fields.colour("color", Vec3::ONE)?,
        intensity: fields.number("intensity", Unit::Plain, 1.0)?.max(0.0),
        ambient: fields.share("ambientIntensity", 0.0)?,
        global: fields.truth("global", beam != Beam::Directional)?,
        location: fields.vector("location", Unit::Length, Vec3::ZERO)?,
        direction: fields.vector("direction", Unit::Plain, Vec3::NEG_Z)?,
        attenuation: fields.vector("attenuation", Unit::Plain, Vec3::X)?,
        radius: fields.number("radius", Unit::Length, 100.0)?,
    }))
}

/// One colour stands for a graded sky: the one a little above the horizon, which fills most of a level view.
fn horizon_colour(fields: Fields) -> Result<Vec3> {
    const FROM_ZENITH: f32 = 1.4;
    let colours: Vec<Vec3> = fields.tuples("skyColor", Unit::Plain)?;
    let angles: Vec<f32> = [0.0].into_iter().chain(fields.numbers("skyAngle", Unit::Angle)?).collect();
    let bands = angles.windows(2).zip(colours.windows(2));
    let mut last = colours.first().copied().unwrap_or_default();
    for (angles, colours) in bands {
        if (angles[0]..angles[1]).contains(&FROM_ZENITH) {
            return Ok(colours[0].lerp(colours[1], (FROM_ZENITH - angles[0]) / (angles[1] - angles[0])));
        }
        last = colours[1];
    }
    Ok(last)
}
