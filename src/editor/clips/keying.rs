//! Setting, removing and retiming the keys of a clip. Times are shares of the clip.

use crate::animation::{Curve, Key, Path, Strip, Track};
use crate::figure::{Anchor, Local};

/// Times that are nearer than this are one.
const SAME: f64 = 1e-8;

impl Track {
    pub fn key_at(&self, at: f64) -> Option<usize> {
        self.keys.iter().position(|key| (key.at - at).abs() < SAME)
    }

    /// A key that splits a move takes that move's timing. Both halves go straight, as the control pose was the whole's.
    pub fn set(&mut self, at: f64, value: Local) {
        if let Some(key) = self.key_at(at) {
            self.keys[key].value = value;
        } else if self.keys.len() < Strip::MAX_KEYS {
            let mut key = Key::new(at, value);
            if let Some(split) = self.move_at(at).map(|from| &mut self.keys[from]) {
                (key.timing, key.path, split.control) = (split.timing, split.path, None);
            }
            self.keys.insert(self.keys.partition_point(|other| other.at < at), key);
        }
    }

    /// Sets the control pose of the move under way at `at`. If there is none, one is made between the times `around`.
    pub fn set_control(&mut self, at: f64, value: Local, around: [f64; 2]) {
        if self.move_at(at).is_none() {
            around.into_iter().for_each(|end| self.set(end, self.sample(end)));
        }
        let Some(from) = self.move_at(at).map(|from| &mut self.keys[from]) else { return };
        from.control = Some(value);
        from.path = if from.path == Path::Linear { Path::Parabolic } else { from.path };
        self.curve = Curve::Moves;
    }
}

/// The key times on each side of `at`, which are not `at` itself.
pub fn around(times: &[f64], at: f64) -> [Option<f64>; 2] {
    [times.iter().copied().rfind(|&time| time < at - SAME), times.iter().copied().find(|&time| time > at + SAME)]
}

/// A joint's track of one kind. A new one has the value `before` at each of the times `kept`, which are not none.
pub fn track<'a>(
    tracks: &'a mut Vec<Track>,
    joint: usize,
    anchor: Option<Anchor>,
    before: Local,
    kept: &[f64],
) -> &'a mut Track {
    let found = tracks.iter().position(|track| (track.joint, track.anchor.is_some()) == (joint, anchor.is_some()));
    let index = found.unwrap_or_else(|| {
        let index = tracks.partition_point(|track| track.joint <= joint);
        let keys = kept.iter().map(|&at| Key::new(at, before)).collect();
        tracks.insert(index, Track { joint, anchor, curve: Curve::Moves, keys });
        index
    });
    &mut tracks[index]
}

/// A track that loses its last key goes too.
pub fn remove(tracks: &mut Vec<Track>, only: Option<usize>, at: f64) {
    for (_, track) in tracks.iter_mut().enumerate().filter(|(index, _)| only.is_none_or(|only| only == *index)) {
        track.key_at(at).map(|key| track.keys.remove(key));
    }
    tracks.retain(|track| !track.keys.is_empty());
}

/// Moves the keys at `from` toward `to`, but no nearer than `gap` to a neighbour. Returns where they came to.
pub fn shift(tracks: &mut [Track], only: Option<usize>, [from, to]: [f64; 2], gap: f64) -> f64 {
    let chosen = |index: usize, track: &Track| track.key_at(from).filter(|_| only.is_none_or(|only| only == index));
    let (mut earliest, mut latest) = (0.0_f64, 1.0_f64);
    for (track, key) in tracks.iter().enumerate().filter_map(|(index, track)| Some((track, chosen(index, track)?))) {
        earliest = earliest.max(key.checked_sub(1).map_or(0.0, |before| track.keys[before].at + gap));
        latest = latest.min(track.keys.get(key + 1).map_or(1.0, |after| after.at - gap));
    }
    let to = to.clamp(earliest.min(from), latest.max(from));
    for (index, track) in tracks.iter_mut().enumerate() {
        chosen(index, track).inspect(|&key| track.keys[key].at = to);
    }
    to
}

/// Takes the time `from` toward `to`, and stretches all that is on each side to fit. Returns where it came to.
pub fn retime(tracks: &mut [Track], [from, to]: [f64; 2], gap: f64) -> f64 {
    // Keys that were squeezed into one time could not be told apart again.
    let to = to.clamp((0.05 * from).max(gap).min(from), (1.0 - (0.05 * (1.0 - from)).max(gap)).max(from));
    for key in tracks.iter_mut().flat_map(|track| &mut track.keys) {
        key.at = match key.at {
            at if (at - from).abs() < SAME => to,
            at if at < from => at * to / from,
            at => 1.0 - (1.0 - at) * (1.0 - to) / (1.0 - from),
        };
    }
    to
}
