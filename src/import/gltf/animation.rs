//! Each animation becomes a clock. The first one plays, and repeats.

use std::sync::Arc;

use super::asset::Asset;
use super::schema::AnimationSampler;
use crate::diagnostic::Result;
use crate::import::ledger::excerpt;
use crate::scene::{Animation, Blend, Channel, Clock, Input, Keyframes, Property, Signal, Target};

/// `placed` gives the scene's node for each of the file's.
pub fn add(asset: &Asset, placed: &[Option<usize>], animation: &mut Animation) -> Result<()> {
    for (index, given) in asset.root.animations.iter().enumerate() {
        let mut tracks = Vec::new();
        for channel in &given.channels {
            let (property, width) = match channel.target.path.as_str() {
                "translation" => (Property::Translation, 3),
                "rotation" => (Property::Rotation, 4),
                "scale" => (Property::Scale, 3),
                // Morph targets and extensions have warnings of their own.
                "weights" | "pointer" => continue,
                other => {
                    asset.warn(format_args!("the animation of \"{}\" is skipped", excerpt(other)));
                    continue;
                }
            };
            let Some(node) = channel.target.node.and_then(|node| *placed.get(node)?) else { continue };
            let keyframes = keyframes(asset, asset.entry(&given.samplers, "samplers", channel.sampler)?, width)?;
            let misfit = || asset.fault("animations", index, "has a sampler whose output does not fit its input");
            tracks.push((Target::Node(node, property), keyframes.ok_or_else(misfit)?));
        }
        let ends = tracks.iter().filter_map(|(_, keyframes)| keyframes.keys.last().copied());
        let seconds = Some(ends.fold(0.0, f32::max)).filter(|seconds| seconds.is_normal()).unwrap_or(1.0);
        let input = Input::Clock(animation.clocks.len());
        let name = given.name.as_deref().map(|name| excerpt(name).into());
        animation.clocks.push(Clock { name, period: seconds.into(), looping: true, starts_by_itself: index == 0 });
        for (target, mut keyframes) in tracks {
            keyframes.keys.iter_mut().for_each(|key| *key /= seconds);
            animation.channels.push(Channel { input: Input::Signal(animation.signals.len()), target });
            animation.signals.push(Signal { input, keyframes: Arc::new(keyframes) });
        }
    }
    Ok(())
}

/// With keys in seconds.
fn keyframes(asset: &Asset, sampler: &AnimationSampler, width: usize) -> Result<Option<Keyframes>> {
    let (keys, mut values) = (asset.numbers(sampler.input, 1)?, asset.numbers(sampler.output, width)?);
    let is_cubic = sampler.interpolation == "CUBICSPLINE";
    if keys.is_empty() || values.len() != keys.len() * width * if is_cubic { 3 } else { 1 } {
        return Ok(None);
    }
    let blend = if is_cubic {
        // Each key has its arriving tangent, its value and its leaving tangent, and tangents are per second.
        let span = |from: usize| keys.get(from + 1).map_or(0.0, |end| end - keys[from]);
        let part = |part: usize, scale: &dyn Fn(usize) -> f32| -> Vec<f32> {
            let runs = values.chunks(width).skip(part).step_by(3).enumerate();
            runs.flat_map(|(key, run)| run.iter().map(move |number| number * scale(key))).collect()
        };
        let blend = Blend::Cubic { arriving: part(0, &|key| span(key.saturating_sub(1))), leaving: part(2, &span) };
        values = part(1, &|_| 1.0);
        blend
    } else if sampler.interpolation == "STEP" {
        Blend::Step
    } else if width == 4 {
        Blend::Spherical
    } else {
        Blend::Linear
    };
    Ok(Some(Keyframes { keys, values, width, blend }))
}
