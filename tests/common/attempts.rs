//! Our own hand's landmarks, as attempts to be marked.

use serde_json::{Value, json};

pub fn file(attempts: Vec<Value>) -> String {
    json!({ "format": "fingerspell-attempts", "version": 1, "attempts": attempts }).to_string()
}

/// Each sign's hold in exported `landmarks`, to a camera so many metres away. A still sign is one frame.
pub fn of_holds(landmarks: &Value, distance: f64) -> Vec<Value> {
    let frames: Vec<Vec<[f64; 3]>> = serde_json::from_value(landmarks["frames"].clone()).unwrap();
    let (fps, scale) = (landmarks["fps"].as_f64().unwrap(), |z: f64| 1.0 / (1.0 - z / distance) / 0.56);
    let pictured = |hand: &Vec<[f64; 3]>| {
        let point = |&[x, y, z]: &[f64; 3]| {
            [0.5 + x * scale(z), 0.5 - (y - 0.33) * scale(z) * 4.0 / 3.0, (hand[0][2] - z) * scale(hand[0][2])]
                .map(|value| (value * 1e5).round() / 1e5)
        };
        json!({ "hand": landmarks["hand"], "image": hand.iter().map(point).collect::<Vec<_>>() })
    };
    let attempt = |sign: &Value| {
        let [start, end] = [0, 1].map(|at| (sign["hold"][at].as_f64().unwrap() * fps).round() as usize);
        let (mut held, middle) = (&frames[start..=end], (end - start) / 2);
        if held[1..held.len() - 1].iter().all(|hand| *hand == held[middle]) {
            held = &held[middle..=middle];
        }
        json!({ "sign": sign["label"], "size": [640, 480], "fps": fps, "frames": held.iter().map(pictured).collect::<Value>() })
    };
    landmarks["signs"].as_array().unwrap().iter().map(attempt).collect()
}
