//! Everything that the editor's menus, toolbar and keys can do. The keys are Maya's, with Blender's beside them.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::Mode;
use super::gizmo::Tool;
use super::view::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Switch(Mode),
    NewClip,
    Open,
    Append,
    Save,
    SaveAs,
    Export,
    Undo,
    Redo,
    Reset,
    Copy,
    Paste,
    Hide,
    ShowAll,
    Tool(Tool),
    Frame,
    FrameAll,
    Look(Side),
    Floor,
    Shadow,
    Fog,
    Paths,
    Play,
    /// A frame on, or back.
    Step(bool),
    /// To the next key, or the one before.
    Skip(bool),
    SetKey,
    RemoveKey,
    Control,
    Help,
}

const ALONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = COMMAND.plus(SHIFT);

type Entry = (Command, &'static str, &'static [(Modifiers, Key)]);

pub const MENUS: [(&str, &[Entry]); 5] = [
    (
        "File",
        &[
            (Command::NewClip, "New clip", &[(COMMAND, Key::N)]),
            (Command::Open, "Open…", &[(COMMAND, Key::O)]),
            (Command::Append, "Join a clip on…", &[(BOTH, Key::O)]),
            (Command::Save, "Save", &[(COMMAND, Key::S)]),
            (Command::SaveAs, "Save as…", &[(BOTH, Key::S)]),
            (Command::Export, "Export…", &[(COMMAND, Key::E)]),
        ],
    ),
    (
        "Pose",
        &[
            (Command::Undo, "Undo", &[(COMMAND, Key::Z)]),
            (Command::Redo, "Redo", &[(BOTH, Key::Z), (COMMAND, Key::Y)]),
            (Command::Tool(Tool::Move), "Move", &[(ALONE, Key::W), (ALONE, Key::G)]),
            (Command::Tool(Tool::Turn), "Turn", &[(ALONE, Key::E), (ALONE, Key::R)]),
            (Command::Reset, "Back to rest", &[(ALT, Key::R)]),
            (Command::Copy, "Copy the pose", &[(SHIFT, Key::C)]),
            (Command::Paste, "Paste the pose", &[(SHIFT, Key::V)]),
            (Command::Switch(Mode::Signs), "Signs", &[(ALONE, Key::F2)]),
            (Command::Switch(Mode::Clips), "Clips", &[(ALONE, Key::F3)]),
        ],
    ),
    (
        "View",
        &[
            (Command::Frame, "Frame the selection", &[(ALONE, Key::F)]),
            (Command::FrameAll, "Frame all", &[(ALONE, Key::A), (ALONE, Key::Home)]),
            (Command::Look(Side::Front), "From the front", &[(ALONE, Key::Num1)]),
            (Command::Look(Side::Back), "From behind", &[(ALONE, Key::Num9)]),
            (Command::Look(Side::Right), "From the side", &[(ALONE, Key::Num3)]),
            (Command::Look(Side::Top), "From above", &[(ALONE, Key::Num7)]),
            (Command::Hide, "Hide or show the selection", &[(ALONE, Key::H)]),
            (Command::ShowAll, "Show all", &[(ALT, Key::H)]),
            (Command::Floor, "Floor", &[(SHIFT, Key::F)]),
            (Command::Shadow, "Shadow", &[(SHIFT, Key::S)]),
            (Command::Fog, "Fog", &[(SHIFT, Key::G)]),
            (Command::Paths, "Paths", &[(SHIFT, Key::P)]),
        ],
    ),
    (
        "Animate",
        &[
            (Command::Play, "Play or pause", &[(ALONE, Key::Space)]),
            (Command::Step(false), "Previous frame", &[(ALONE, Key::ArrowLeft)]),
            (Command::Step(true), "Next frame", &[(ALONE, Key::ArrowRight)]),
            (Command::Skip(false), "Previous key", &[(ALONE, Key::Comma), (ALONE, Key::ArrowDown)]),
            (Command::Skip(true), "Next key", &[(ALONE, Key::Period), (ALONE, Key::ArrowUp)]),
            (Command::SetKey, "Set a key", &[(ALONE, Key::S), (ALONE, Key::I)]),
            (Command::RemoveKey, "Remove the key", &[(ALONE, Key::Delete), (ALONE, Key::X)]),
            (Command::Control, "Control pose", &[(ALONE, Key::C)]),
        ],
    ),
    ("Help", &[(Command::Help, "Shortcuts", &[(ALONE, Key::F1)])]),
];

fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(|(_, entries)| *entries)
}

impl Command {
    /// Takes the shortcuts that were pressed. A field that is being typed in keeps its own keys, and any widget
    /// that has the focus keeps the space bar and the arrows.
    pub fn pressed(context: &Context) -> Vec<Self> {
        let (is_typing, has_focus) = (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
        let is_ours = |modifiers: Modifiers, key: Key| match key {
            Key::F1 | Key::F2 | Key::F3 => true,
            Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => !has_focus,
            _ => !is_typing || (modifiers.command && !matches!(key, Key::Z | Key::Y)),
        };
        let mut taken = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let &egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return true };
                let is_it = |&(own, own_key): &(Modifiers, Key)| own_key == key && modifiers.matches_exact(own);
                let found = entries().find(|(.., keys)| keys.iter().any(is_it)).filter(|_| is_ours(modifiers, key));
                taken.extend(found.map(|&(command, ..)| command));
                found.is_none()
            });
        });
        taken
    }

    pub fn name(self) -> &'static str {
        entries().find(|(command, ..)| *command == self).map_or("", |(_, name, _)| name)
    }

    /// Its shortcuts in words, the usual one first.
    pub fn keys(self, context: &Context) -> Vec<String> {
        let keys = entries().filter(|(command, ..)| *command == self).flat_map(|(.., keys)| *keys);
        keys.map(|&(modifiers, key)| context.format_shortcut(&KeyboardShortcut::new(modifiers, key))).collect()
    }

    /// Shows a button, and adds the command to `taken` if it is pressed.
    pub fn button(self, ui: &mut Ui, button: Button, taken: &mut Vec<Self>) -> Response {
        let control = ui
            .add(button)
            .on_hover_ui(|ui| _ = ui.label(format!("{} ({})", self.name(), self.keys(ui.ctx()).join(" or "))));
        taken.extend(control.clicked().then_some(self));
        control
    }
}

pub fn help(context: &Context, open: &mut bool) {
    const POINTER: [(&str, &str); 7] = [
        ("Click", "Select a part"),
        ("Drag a dot", "Move an end point; its limb follows"),
        ("Drag a ring or an arrow", "Turn or move the selection"),
        ("Drag, or Alt+drag", "Orbit the camera"),
        ("Middle drag, or Shift+drag", "Pan"),
        ("Right drag, or scroll", "Zoom"),
        ("Drag a key; with Shift", "Move it; retime the keys round it"),
    ];
    let window =
        egui::Window::new("Editor shortcuts").open(open).collapsible(false).vscroll(true).default_size([560.0, 560.0]);
    window.show(context, |ui| {
        egui::Grid::new("editor shortcuts").min_row_height(18.0).striped(true).show(ui, |ui| {
            let keys = entries().map(|&(command, name, _)| (command.keys(context).join(" or "), name));
            for (keys, name) in POINTER.map(|(how, what)| (how.to_owned(), what)).into_iter().chain(keys) {
                ui.strong(keys);
                ui.label(name);
                ui.end_row();
            }
        });
    });
}
