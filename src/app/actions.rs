//! Everything that a key can do. No shortcut is a key that typing or editing text needs.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui};

use crate::controller::{Command, Page, Setting};
use crate::render::View;
use crate::store::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Page(Page),
    Enter,
    Again,
    AgainSlower,
    GiveUp,
    NewRound,
    Hint,
    LookAlikes,
    ChooseAlphabet,
    CompareAlphabets,
    Counting,
    PlayPause,
    Previous,
    Next,
    Loop,
    Slower,
    Faster,
    OtherHand,
    View(View),
    ResetCamera,
    CopyCamera,
    NextLook,
    NextTone,
    NextManner,
    NextSigner,
    Dark,
    Caption,
    NextQuality,
    NextEase,
    Plain,
    FocusText,
    FocusScrubber,
    FocusHand,
    Export,
    Panel,
    FullScreen,
    Help,
}

const fn alone(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// A shortcut with Shift stands before the same key without it, which would take it too.
pub const ACTIONS: [(Action, &str, KeyboardShortcut); 45] = [
    (Action::Page(Page::Spell), "Spell", command(Key::Num5)),
    (Action::Page(Page::Course), "Learn", command(Key::Num6)),
    (Action::Page(Page::Alphabet), "Alphabet", KeyboardShortcut::new(Modifiers::SHIFT, Key::F12)),
    (Action::Page(Page::Practice), "Practice", command(Key::Num7)),
    (Action::Page(Page::Progress), "Progress", command(Key::Num8)),
    (Action::Page(Page::Edit), "Edit", command(Key::Num9)),
    (Action::Enter, "Replay; in a drill or a lesson, check and go on", alone(Key::Enter)),
    (Action::AgainSlower, "Replay the word slower", KeyboardShortcut::new(Modifiers::SHIFT, Key::F5)),
    (Action::Again, "Replay the word", alone(Key::F5)),
    (Action::GiveUp, "Show the word", command(Key::Enter)),
    (Action::NewRound, "New round", command(Key::O)),
    (Action::Hint, "A hint, in a lesson", alone(Key::F10)),
    (Action::CompareAlphabets, "Compare two alphabets", command(Key::F12)),
    (Action::ChooseAlphabet, "Choose an alphabet", KeyboardShortcut::new(Modifiers::SHIFT, Key::F9)),
    (Action::LookAlikes, "Letters or look-alikes", alone(Key::F12)),
    (
        Action::Counting,
        "Counting forms of numbers",
        KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::N),
    ),
    (Action::PlayPause, "Play or pause", command(Key::P)),
    (Action::Previous, "Previous letter or mistake", alone(Key::PageUp)),
    (Action::Next, "Next letter or mistake", alone(Key::PageDown)),
    (Action::Loop, "Loop", command(Key::L)),
    (Action::Slower, "Slower", alone(Key::F7)),
    (Action::Faster, "Faster", alone(Key::F8)),
    (Action::NextSigner, "Another signer", KeyboardShortcut::new(Modifiers::SHIFT, Key::F6)),
    (Action::OtherHand, "Right or left hand", alone(Key::F6)),
    (Action::View(View::Front), "Front view", command(Key::Num1)),
    (Action::View(View::Signer), "Signer's view", command(Key::Num2)),
    (Action::View(View::Mirror), "Mirror view", command(Key::Num3)),
    (Action::View(View::Side), "Side view", command(Key::Num4)),
    (Action::ResetCamera, "Reset the view", command(Key::R)),
    (Action::CopyCamera, "Copy the view, for the command line", command(Key::M)),
    (Action::NextLook, "Look", command(Key::B)),
    (Action::NextTone, "Skin tone", command(Key::T)),
    (Action::Dark, "Dark background", command(Key::D)),
    (Action::Caption, "Caption", command(Key::N)),
    (Action::NextQuality, "Quality", command(Key::G)),
    (
        Action::NextManner,
        "Spelling style: auto, careful or fluent",
        KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::J),
    ),
    (Action::NextEase, "How a move speeds up", command(Key::J)),
    (Action::Plain, "Straight moves between letters", command(Key::I)),
    (Action::FocusText, "Go to the text", alone(Key::F2)),
    (Action::FocusScrubber, "Go to the scrubber", alone(Key::F3)),
    (Action::FocusHand, "Go to the hand: arrows turn it, Shift+arrows pan, + and - zoom", alone(Key::F4)),
    (Action::Export, "Export", command(Key::E)),
    (Action::Panel, "Show or hide the settings", alone(Key::F9)),
    (Action::FullScreen, "Full screen", alone(Key::F11)),
    (Action::Help, "Shortcuts", alone(Key::F1)),
];

impl Action {
    /// What it asks of the controller, unless it is about the window itself or steps a choice.
    pub fn command(self) -> Option<Command> {
        Some(match self {
            Self::Enter => Command::Proceed,
            Self::Again => Command::Replay,
            Self::AgainSlower => Command::ReplaySlower,
            Self::GiveUp => Command::GiveUp,
            Self::NewRound => Command::NewRound,
            Self::PlayPause => Command::PlayPause,
            Self::NextSigner => Command::NextSigner,
            Self::Loop => Command::ToggleLoop,
            Self::Previous => Command::Previous,
            Self::Next => Command::Next,
            Self::Hint => Command::Hint,
            Self::Slower => Command::Slower,
            Self::Faster => Command::Faster,
            Self::View(view) => Command::Set(Setting::View, view.name().into()),
            Self::ResetCamera => Command::ResetCamera,
            Self::Dark => Command::ToggleDark,
            _ => return None,
        })
    }

    /// Takes the shortcuts that were pressed, of the actions that are `wanted`.
    pub fn pressed(context: &Context, wanted: impl Fn(Self) -> bool) -> Vec<Self> {
        context.input_mut(|input| {
            let wanted = ACTIONS.iter().filter(|(action, ..)| wanted(*action));
            wanted
                .flat_map(|&(action, _, keys)| {
                    std::iter::repeat_n(action, input.count_and_consume_key(keys.modifiers, keys.logical_key))
                })
                .collect()
        })
    }

    /// Adds its name and shortcut to a control as a tooltip.
    pub fn explain(self, control: Response) -> Response {
        let hint = ACTIONS
            .iter()
            .find(|(action, ..)| *action == self)
            .map(|(_, name, keys)| format!("{name} ({})", control.ctx.format_shortcut(keys)));
        control.on_hover_text(hint.unwrap_or_default())
    }

    /// Shows a button, and adds the action to `taken` if it is pressed.
    pub fn button(self, ui: &mut Ui, button: Button, taken: &mut Vec<Self>) -> Response {
        let control = self.explain(ui.add(button));
        taken.extend(control.clicked().then_some(self));
        control
    }
}

pub fn help(context: &Context, open: &mut bool) {
    egui::Window::new("Shortcuts").open(open).collapsible(false).vscroll(true).default_size([620.0, 560.0]).show(
        context,
        |ui| {
            ui.label("Drag to turn the hand, drag with Shift or the right button to move it, and scroll to zoom.");
            egui::Grid::new("shortcuts").min_row_height(18.0).striped(true).show(ui, |ui| {
                let quit = ("Quit", command(Key::Q));
                for (name, keys) in ACTIONS.iter().map(|&(_, name, keys)| (name, keys)).chain([quit]) {
                    ui.strong(context.format_shortcut(&keys));
                    ui.label(name);
                    ui.end_row();
                }
            });
        },
    );
}
