//! Undo and redo, by keeping whole states. Whatever changes between two settlings is one step, so no edit can be missed.

use std::collections::VecDeque;

const MAX_STEPS: usize = 500;

/// Each step remembers its focus `F`: where the user was as they made it.
pub struct History<T, F> {
    pub present: T,
    settled: T,
    past: VecDeque<(T, F)>,
    future: Vec<(T, F)>,
}

impl<T: Clone + PartialEq, F: Copy> History<T, F> {
    pub fn new(state: T) -> Self {
        Self { settled: state.clone(), present: state, past: VecDeque::new(), future: Vec::new() }
    }

    /// Ends a step, if anything has changed.
    pub fn settle(&mut self, focus: F) {
        if self.present != self.settled {
            self.past.push_back((std::mem::replace(&mut self.settled, self.present.clone()), focus));
            self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
            self.future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.present != self.settled
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() && self.present == self.settled
    }

    /// Returns the focus of the step that was undone.
    pub fn undo(&mut self, focus: F) -> Option<F> {
        self.settle(focus);
        let (state, focus) = self.past.pop_back()?;
        let left = self.restore(state);
        self.future.push((left, focus));
        Some(focus)
    }

    /// Returns the focus of the step that was made again.
    pub fn redo(&mut self, focus: F) -> Option<F> {
        self.settle(focus);
        let (state, focus) = self.future.pop()?;
        let left = self.restore(state);
        self.past.push_back((left, focus));
        Some(focus)
    }

    /// Returns the state that it replaces.
    fn restore(&mut self, state: T) -> T {
        self.present = state.clone();
        std::mem::replace(&mut self.settled, state)
    }
}
