//! Levenberg and Marquardt's method, within limits.

use super::solve_linear;

const ROUNDS: usize = 14;
/// The nudge by which slopes are measured, in the values' own units.
const STEP: f64 = 0.05;

/// The values near `values` at which the `errors` are least. `limited` keeps each value, by its index, in its range.
pub fn minimise(
    mut values: Vec<f64>,
    limited: impl Fn(usize, f64) -> f64,
    mut errors: impl FnMut(&[f64]) -> Vec<f64>,
) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut damping = 0.05;
    for _ in 0..ROUNDS {
        let now = errors(&values);
        let slope = |at: usize| {
            let mut nudged = values.clone();
            nudged[at] += STEP;
            let slopes: Vec<f64> =
                errors(&nudged).iter().zip(&now).map(|(after, before)| (after - before) / STEP).collect();
            // A value that presses on its limit is left out of this round.
            let is_stuck = limited(at, values[at] - 1e-3 * dot(&slopes, &now).signum()) == values[at];
            if is_stuck { vec![0.0; slopes.len()] } else { slopes }
        };
        let slopes: Vec<Vec<f64>> = (0..values.len()).map(slope).collect();
        // Most errors are of parts that are nowhere near each other.
        let live: Vec<usize> = (0..now.len()).filter(|&at| slopes.iter().any(|slopes| slopes[at] != 0.0)).collect();
        let packed = |all: &Vec<f64>| live.iter().map(|&at| all[at]).collect::<Vec<f64>>();
        let (slopes, wanted): (Vec<_>, _) = (slopes.iter().map(packed).collect(), packed(&now));
        let normal: Vec<Vec<f64>> = slopes
            .iter()
            .map(|row| slopes.iter().map(|column| dot(row, column)).chain([-dot(row, &wanted)]).collect())
            .collect();
        let better = (0..6).find_map(|_| {
            let steps = solve_linear(normal.clone(), damping);
            let tried: Vec<f64> = steps.iter().enumerate().map(|(at, step)| limited(at, values[at] + step)).collect();
            let after = errors(&tried);
            let gain = 1.0 - dot(&after, &after) / dot(&now, &now);
            damping *= if gain > 0.0 { 0.3 } else { 6.0 };
            (gain > 0.0).then_some((tried, gain))
        });
        let Some((tried, gain)) = better else { break };
        values = tried;
        if gain < 0.002 {
            break;
        }
    }
    values
}
