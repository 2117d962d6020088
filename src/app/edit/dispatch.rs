//! What each command does, and when it can.

use egui::Context;

use super::commands::Command;
use super::{Editor, Mode};
use crate::editor::Copied;
use crate::figure::Local;

impl Editor {
    /// Obeys the commands that have been taken.
    pub(super) fn act(&mut self, context: &Context) {
        for command in std::mem::take(&mut self.taken) {
            if self.is_enabled(command) {
                self.outcome = None;
                self.run(command);
            }
            context.request_repaint();
        }
    }

    fn selected_joint(&self) -> Option<usize> {
        let pane = &self.panes[self.works.mode as usize];
        pane.view.joint_of(pane.selected)
    }

    pub(super) fn is_enabled(&mut self, command: Command) -> bool {
        use Command::*;
        match command {
            Undo => self.works.shown().can_undo(),
            Redo => self.works.shown().can_redo(),
            Reset => self.selected_joint().is_some(),
            Paste => self.copied.as_ref().is_some_and(|copied| copied.suits(self.works.shown())),
            Hide => self.panes[self.works.mode as usize].selected.is_some(),
            Append | Export | SetKey | RemoveKey | Control | Step(_) | Paths => self.works.mode == Mode::Clips,
            _ => true,
        }
    }

    fn run(&mut self, command: Command) {
        use Command::*;
        let (joint, mode) = (self.selected_joint(), self.works.mode);
        if !matches!(command, Play | Tool(_) | Look(_) | Frame | FrameAll | Floor | Shadow | Fog | Paths | Help) {
            self.stop_playing();
        }
        let (works, files, pane) = (&mut self.works, &mut self.files, &mut self.panes[mode as usize]);
        match command {
            Switch(mode) => works.mode = mode,
            NewClip => self.outcome = files.new_clip(works).err().map(Err),
            Open => files.ask_to_open(false),
            Append => files.ask_to_open(true),
            Save | SaveAs => self.outcome = files.save(works, command == SaveAs),
            Export => self.export.open_on(&works.clips.chosen().name, works.clips.animation().fps),
            Undo => works.shown().undo(),
            Redo => works.shown().redo(),
            Reset => joint.into_iter().for_each(|joint| works.shown().set_local(joint, Local::REST)),
            Copy => self.copied = Some(Copied::of(works.shown())),
            Paste => self.copied.iter().for_each(|copied| copied.paste(works.shown())),
            Hide => {
                let hidden = works.shown().hidden() ^ &pane.selected.into_iter().collect();
                works.shown().hide(hidden);
            }
            ShowAll => works.shown().hide(Default::default()),
            Tool(tool) => pane.aids.tool = tool,
            Frame | FrameAll => pane.view.frame(works.shown(), pane.selected.filter(|_| command == Frame)),
            Look(side) => pane.view.look_from(side),
            Floor => pane.aids.floor ^= true,
            Shadow => pane.aids.shadow ^= true,
            Fog => pane.aids.fog ^= true,
            Paths => pane.aids.paths ^= true,
            Play if mode == Mode::Signs => self.outcome = self.sign_keys.play(&works.signs).err().map(Err),
            Play => self.timeline.play_or_pause(&mut works.clips),
            Skip(forward) if mode == Mode::Signs => {
                let (sign, key) = works.signs.focus;
                works.signs.turn_to(sign, if forward { key + 1 } else { key.saturating_sub(1) });
            }
            Skip(forward) => works.clips.skip(forward),
            Step(forward) => works.clips.snap(works.clips.frame.round() + if forward { 1.0 } else { -1.0 }),
            SetKey => works.clips.set_key(joint.unwrap_or(0)),
            RemoveKey => works.clips.remove_key(self.timeline.track(&works.clips)),
            Control => {
                works.clips.shows_control ^= true;
                works.clips.seek(works.clips.frame);
            }
            Help => self.shows_help ^= true,
        }
    }
}
