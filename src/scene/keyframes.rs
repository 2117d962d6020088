//! Values at keys, and the ways between them (ISO/IEC 19775-1, clause 19).

use glam::{Quat, Vec3};

use crate::curve::{Ease, tangent_weights};

/// `values` holds `width` numbers for each key, and there is at least one key.
#[derive(Clone, Debug)]
pub struct Keyframes {
    pub keys: Vec<f32>,
    pub values: Vec<f32>,
    pub width: usize,
    pub blend: Blend,
}

#[derive(Clone, Debug)]
pub enum Blend {
    Step,
    Linear,
    /// Quaternions, the short way round.
    Spherical,
    /// RGB colours, through hue, saturation and value.
    Hue,
    /// Hermite curves. The tangents are laid out as the values are, in units of a whole span.
    Cubic {
        arriving: Vec<f32>,
        leaving: Vec<f32>,
    },
    /// Quaternions, through one control for each key (Shoemake, 1987).
    Squad(Vec<Quat>),
    /// The values are the shares of a span spent easing in and out, and the result is the eased share of that span.
    Ease,
}

impl Keyframes {
    pub fn sample(&self, fraction: f32) -> Vec<f32> {
        let last = self.keys.len() - 1;
        let to = self.keys.partition_point(|&key| key <= fraction).max(1).min(last);
        let from = to.saturating_sub(1);
        let (start, span) = (self.keys[from], self.keys[to] - self.keys[from]);
        let share = if span > 0.0 { ((fraction - start) / span).clamp(0.0, 1.0) } else { f32::from(fraction >= start) };
        let [a, b] = [from, to].map(|key| &self.values[key * self.width..][..self.width]);
        match &self.blend {
            Blend::Step => if share < 1.0 { a } else { b }.to_vec(),
            Blend::Linear => a.iter().zip(b).map(|(a, b)| a + (b - a) * share).collect(),
            Blend::Spherical => Quat::from_slice(a).slerp(Quat::from_slice(b), share).to_array().into(),
            Blend::Hue => through_hues(Vec3::from_slice(a), Vec3::from_slice(b), share).to_array().into(),
            Blend::Cubic { arriving, leaving } => {
                let (progress, [out, into]) = (Ease::Spline.progress(share), tangent_weights(share));
                let tangents = |n: usize| out * leaving[from * self.width + n] + into * arriving[to * self.width + n];
                (0..self.width).map(|n| a[n] + (b[n] - a[n]) * progress + tangents(n)).collect()
            }
            Blend::Squad(controls) => {
                let direct = Quat::from_slice(a).slerp(Quat::from_slice(b), share);
                direct.slerp(controls[from].slerp(controls[to], share), 2.0 * share * (1.0 - share)).to_array().into()
            }
            Blend::Ease => vec![eased(share, a[1], b[0])],
        }
    }
}

/// Even acceleration for the share `out` of the way, an even pace, then even braking for the share `into`.
fn eased(share: f32, out: f32, into: f32) -> f32 {
    if out + into < 0.0 {
        return share;
    }
    let [out, into] = [out, into].map(|part| part / (out + into).max(1.0));
    let half_pace = 1.0 / (2.0 - out - into);
    if share < out {
        half_pace * share * share / out
    } else if share <= 1.0 - into {
        half_pace * (2.0 * share - out)
    } else {
        1.0 - half_pace * (1.0 - share).powi(2) / into
    }
}

fn through_hues(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    let [from, to] = [from, to].map(|rgb| csscolorparser::Color::new(rgb.x, rgb.y, rgb.z, 1.0));
    let ([mut h0, mut s0, v0, _], [mut h1, mut s1, v1, _]) = (from.to_hsva(), to.to_hsva());
    // Grey has no hue of its own, and black no saturation either.
    (h0, h1) = (if s0 > 0.0 { h0 } else { h1 }, if s1 > 0.0 { h1 } else { h0 });
    (s0, s1) = (if v0 > 0.0 { s0 } else { s1 }, if v1 > 0.0 { s1 } else { s0 });
    let hue = h0 + ((h1 - h0 + 180.0).rem_euclid(360.0) - 180.0) * share;
    let mixed = csscolorparser::Color::from_hsva(hue, s0 + (s1 - s0) * share, v0 + (v1 - v0) * share, 1.0);
    Vec3::new(mixed.r, mixed.g, mixed.b)
}
