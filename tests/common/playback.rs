//! Holds what another program plays against what was spelled.

use glam::Vec3;
use serde_json::Value;

pub fn point(value: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap() as f32))
}

/// The most metres by which a joint of an avatar's hand misses its landmark, in any of the `frames`. Each of those has
/// the joints' places by name. Landmarks are of the same hand at another size, and elsewhere.
pub fn worst_miss(frames: &Value, landmarks: &Value, side: &str) -> f32 {
    let fingers = ["Index", "Middle", "Ring", "Little"].into_iter().enumerate().flat_map(|(finger, name)| {
        ["Proximal", "Intermediate", "Distal"]
            .into_iter()
            .zip(5 + 4 * finger..)
            .map(move |(bone, at)| (format!("{name}{bone}"), at))
    });
    let others = [("Hand", 0), ("ThumbMetacarpal", 1), ("ThumbProximal", 2), ("ThumbDistal", 3)];
    let joints: Vec<(String, usize)> = others.into_iter().map(|(name, at)| (name.into(), at)).chain(fingers).collect();
    let pairs = |frame: usize| -> Vec<[Vec3; 2]> {
        let pair = |(name, at): &(String, usize)| {
            [&frames[frame][format!("{side}{name}")], &landmarks["frames"][frame][at]].map(point)
        };
        joints.iter().map(pair).collect()
    };
    let (first, count) = (pairs(0), frames.as_array().unwrap().len());
    let scale = first[0][0].distance(first[7][0]) / first[0][1].distance(first[7][1]);
    assert!(count > 20);
    let misses = (0..count)
        .flat_map(pairs)
        .map(|[played, spelled]| (played - first[0][0]).distance((spelled - first[0][1]) * scale));
    misses.fold(0.0, f32::max)
}
