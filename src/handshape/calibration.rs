//! The numbers that were fitted to real people. All signs share them.

use std::sync::LazyLock;

use glam::Vec3;
use serde_json::Value;

use super::bias::Bias;
use super::features::{ALL, COUNT};

/// A feature that is `x` on a tracked pose is expected to be `gain * x + offset` on a person, give or take `spread`.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub bias: Bias,
    /// What it costs to be seen from aside in yaw, in pitch and in roll.
    pub(super) turns: Vec3,
    pub(super) gains: [f32; COUNT],
    pub(super) offsets: [f32; COUNT],
    pub(super) spreads: [f32; COUNT],
    pub(super) weights: [f32; COUNT],
}

impl Calibration {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Calibration> = LazyLock::new(|| {
            let document = serde_json::from_str(include_str!("../../assets/calibration.json"));
            Calibration::from_json(&document.expect("the built-in calibration is tested"))
        });
        &BUILT_IN
    }

    pub(super) fn from_json(document: &Value) -> Self {
        let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN) as f32;
        let vector = |list: &Value, from: usize| Vec3::from([0, 1, 2].map(|axis| number(&list[from + axis])));
        let rows: Vec<&Value> = ALL.iter().map(|feature| &document["features"][feature.name()]).collect();
        let [gains, offsets, spreads, weights] =
            [0, 1, 2, 3].map(|column| std::array::from_fn(|at| number(&rows[at][column])));
        let bias = Bias(std::array::from_fn(|landmark| [0, 3].map(|from| vector(&document["bias"][landmark], from))));
        Self { bias, turns: vector(&document["turns"], 0), gains, offsets, spreads, weights }
    }

    #[cfg(feature = "app")]
    pub fn to_json(&self) -> Value {
        let list = |values: &[f32]| values.iter().map(|&value| crate::store::json::number(value.into(), 3)).collect();
        let row =
            |at: usize| -> Value { list(&[self.gains[at], self.offsets[at], self.spreads[at], self.weights[at]]) };
        serde_json::json!({
            "turns": list(&self.turns.to_array()),
            "bias": self.bias.0.iter().map(|pair| list(pair.map(|offset| offset.to_array()).as_flattened())).collect::<Value>(),
            "features": ALL.iter().enumerate().map(|(at, feature)| (feature.name(), row(at))).collect::<Value>(),
        })
    }
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_calibration_has_every_feature_once_and_is_written_as_it_is_read() {
        let calibration = Calibration::built_in();
        assert_eq!(calibration.to_json()["features"].as_object().unwrap().len(), COUNT);
        assert_eq!(&Calibration::from_json(&calibration.to_json()), calibration);
        assert!(calibration.spreads.iter().chain(&calibration.weights).all(|&scale| scale > 0.0));
    }
}
