//! Hands input to the widgets in its true order, however slow a frame is.
//!
//! egui takes a frame's events as one batch. Letters typed just after an Enter or a shortcut would then go
//! to the field that had the focus before it, or be lost.

use egui::{Event, Key};

/// Frames that a new page or dialog needs to lay itself out and take the focus.
const SETTLING: u8 = 2;

#[derive(Default)]
pub struct Keystrokes {
    waiting: Vec<Event>,
    settling: u8,
}

impl Keystrokes {
    /// Swaps a frame's `events` for those that are due. Returns whether more frames are needed.
    pub fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.waiting.append(events);
        if self.settling > 0 {
            self.settling -= 1;
            return true;
        }
        let may_move_focus = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::F2 | Key::F3 | Key::F4)
            }
            _ => false,
        };
        let cut = self.waiting.iter().position(may_move_focus);
        self.settling = if cut.is_some() { SETTLING } else { 0 };
        events.extend(self.waiting.drain(..cut.map_or(self.waiting.len(), |at| at + 1)));
        cut.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_enter_waits_for_later_frames() {
        let enter = Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let (mut keystrokes, mut events) =
            (Keystrokes::default(), vec![Event::Text("a".into()), enter, Event::Text("b".into())]);
        let frames = [(); 4].map(|()| (keystrokes.pace(&mut events), std::mem::take(&mut events).len()));
        assert_eq!(frames, [(true, 2), (true, 0), (true, 0), (false, 1)]);
    }
}
