//! Pictures that were lately drawn, so that a sign or a move that comes again is not drawn twice.

use std::collections::VecDeque;

use tiny_skia::Pixmap;

use super::Shot;

const MAX_BYTES: usize = 8 << 20;

/// The most lately used come first.
#[derive(Default)]
pub struct Recent(VecDeque<(Shot, Pixmap)>);

impl Recent {
    pub fn get(&mut self, shot: &Shot) -> Option<Pixmap> {
        let found = self.0.remove(self.0.iter().position(|(known, _)| known == shot)?)?;
        self.0.push_front(found);
        Some(self.0[0].1.clone())
    }

    pub fn keep(&mut self, shot: Shot, picture: &Pixmap) {
        self.0.push_front((shot, picture.clone()));
        while self.0.iter().map(|(_, picture)| picture.data().len()).sum::<usize>() > MAX_BYTES {
            self.0.pop_back();
        }
    }
}
