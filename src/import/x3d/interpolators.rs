//! Interpolator nodes into keyframes (ISO/IEC 19775-1, clause 19).

use glam::{Quat, Vec3};

use super::fields::{Fields, Unit};
use crate::diagnostic::Result;
use crate::scene::{Blend, Keyframes};

/// `None` for a node of any other type, or one with no keys. `unit` is what the field that it drives measures.
pub fn read(fields: Fields, unit: Unit) -> Result<Option<Keyframes>> {
    let mut keys = fields.numbers("key", Unit::Plain)?;
    let (mut values, width) = match fields.type_name {
        "PositionInterpolator" | "SplinePositionInterpolator" | "ColorInterpolator" => {
            (fields.numbers("keyValue", unit)?, 3)
        }
        "ScalarInterpolator" | "SplineScalarInterpolator" => (fields.numbers("keyValue", unit)?, 1),
        "EaseInEaseOut" => (fields.numbers("easeInEaseOut", Unit::Plain)?, 2),
        "OrientationInterpolator" | "SquadOrientationInterpolator" => {
            (fields.rotations("keyValue")?.iter().flat_map(|rotation| rotation.to_array()).collect(), 4)
        }
        "CoordinateInterpolator" => {
            let values = fields.numbers("keyValue", Unit::Length)?;
            let points = (values.len() / 3).checked_div(keys.len()).unwrap_or(0);
            (values, 3 * points)
        }
        _ => return Ok(None),
    };
    // Keys past the last value would only hold it.
    keys.truncate(values.len().checked_div(width).unwrap_or(0));
    values.truncate(keys.len() * width);
    if keys.is_empty() {
        return Ok(None);
    }
    let blend = match fields.type_name {
        "OrientationInterpolator" => Blend::Spherical,
        "ColorInterpolator" => Blend::Hue,
        "EaseInEaseOut" => Blend::Ease,
        "SquadOrientationInterpolator" => squad(&values, fields.truth("closed", false)?),
        "SplinePositionInterpolator" | "SplineScalarInterpolator" => spline(fields, &keys, &values, width, unit)?,
        _ => Blend::Linear,
    };
    Ok(Some(Keyframes { keys, values, width, blend }))
}

/// The keys on either side of `key`. An open curve has none at its ends; a closed one's last key is its first.
fn neighbours(key: usize, count: usize, is_closed: bool) -> Option<(usize, usize)> {
    match key {
        _ if key > 0 && key + 1 < count => Some((key - 1, key + 1)),
        _ => (is_closed && count > 2).then(|| (count - 2, 1)),
    }
}

/// Catmull-Rom tangents, or the file's own, scaled for spans of unequal length as X_ITE scales them.
fn spline(fields: Fields, keys: &[f32], values: &[f32], width: usize, unit: Unit) -> Result<Blend> {
    let widen = |numbers: &[f32]| Vec3::from([0, 1, 2].map(|n| numbers.get(n).copied().unwrap_or(0.0)));
    let points: Vec<Vec3> = values.chunks_exact(width).map(widen).collect();
    let given: Vec<Vec3> = fields.numbers("keyVelocity", unit)?.chunks_exact(width).map(widen).collect();
    let (count, is_normalised) = (keys.len(), fields.truth("normalizeVelocity", false)?);
    let is_closed = fields.truth("closed", false)? && points.first() == points.last();
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let (mut arriving, mut leaving) = (Vec::new(), Vec::new());
    for key in 0..count {
        let own = match given[..] {
            _ if given.len() == count => Some(given[key]),
            [first, _] if key == 0 => Some(first),
            [_, last] if key + 1 == count => Some(last),
            _ => None,
        };
        let own = own.map(|velocity| if is_normalised { velocity.normalize_or_zero() * length } else { velocity });
        let around = neighbours(key, count, is_closed);
        let velocity = own.or(around.map(|(before, after)| 0.5 * (points[after] - points[before]))).unwrap_or_default();
        let [behind, ahead] = around.map_or([1.0; 2], |(b, a)| [keys[b + 1] - keys[b], keys[a] - keys[a - 1]]);
        let share = if behind + ahead > 0.0 { behind / (behind + ahead) } else { 0.5 };
        leaving.extend(&(velocity * 2.0 * share).to_array()[..width]);
        arriving.extend(&(velocity * 2.0 * (1.0 - share)).to_array()[..width]);
    }
    Ok(Blend::Cubic { arriving, leaving })
}

fn squad(values: &[f32], is_closed: bool) -> Blend {
    let rotations: Vec<Quat> = values.as_chunks::<4>().0.iter().map(|&numbers| Quat::from_array(numbers)).collect();
    let control = |(key, &own): (usize, &Quat)| {
        let Some((before, after)) = neighbours(key, rotations.len(), is_closed) else { return own };
        let [back, on] = [before, after].map(|other| own.inverse() * rotations[other]);
        let [back, on] = [back, on].map(|turn| if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis());
        (own * Quat::from_scaled_axis((back + on) / -4.0)).normalize()
    };
    Blend::Squad(rotations.iter().enumerate().map(control).collect())
}
