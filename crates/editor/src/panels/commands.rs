//! What the buttons and the keys ask for.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};

use crate::tools::Tool;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Save,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste(String),
    Duplicate,
    Delete,
    SelectAll,
    /// Gives up what is begun, or else the tool, or else the selection.
    Escape,
    /// By so many sixths, clockwise.
    Turn(i32),
    /// By so many metres.
    Raise(f32),
    /// By one step of the grid, or one cell: so far east and south.
    Nudge([f32; 2]),
    /// Shows the selection, or else the whole zone.
    Frame,
    Zoom(f32),
    /// Gives the map's place to the game's view, or back.
    Swap,
    Take(Tool),
    GoTo(usize),
    AddZone,
    RemoveZone,
    StartHere,
    /// Starts the game on its display of that name, or stops it.
    Play(&'static str),
    /// Goes to what a JSON Pointer leads into.
    Show(String),
}

const CTRL: Modifiers = Modifiers::COMMAND;
const NONE: Modifiers = Modifiers::NONE;

/// A key with Shift comes before the same key without, which would match it too.
const KEYS: [(Modifiers, Key, Command); 24] = [
    (CTRL, Key::S, Command::Save),
    (CTRL.plus(Modifiers::SHIFT), Key::Z, Command::Redo),
    (CTRL, Key::Y, Command::Redo),
    (CTRL, Key::Z, Command::Undo),
    (CTRL, Key::D, Command::Duplicate),
    (CTRL, Key::A, Command::SelectAll),
    (NONE, Key::Delete, Command::Delete),
    (NONE, Key::Backspace, Command::Delete),
    (NONE, Key::Escape, Command::Escape),
    (Modifiers::SHIFT, Key::R, Command::Turn(-1)),
    (NONE, Key::R, Command::Turn(1)),
    (NONE, Key::PageUp, Command::Raise(0.5)),
    (NONE, Key::PageDown, Command::Raise(-0.5)),
    (NONE, Key::ArrowUp, Command::Nudge([0.0, -1.0])),
    (NONE, Key::ArrowDown, Command::Nudge([0.0, 1.0])),
    (NONE, Key::ArrowLeft, Command::Nudge([-0.87, 0.5])),
    (NONE, Key::ArrowRight, Command::Nudge([0.87, -0.5])),
    (NONE, Key::F, Command::Frame),
    (NONE, Key::Plus, Command::Zoom(1.25)),
    (NONE, Key::Equals, Command::Zoom(1.25)),
    (NONE, Key::Minus, Command::Zoom(0.8)),
    (NONE, Key::G, Command::Swap),
    (Modifiers::SHIFT, Key::F5, Command::Play("headset")),
    (NONE, Key::F5, Command::Play("window")),
];

/// What the keys of this frame ask for, in order. While a field is typed in, they can only save.
pub(crate) fn of_keys(ui: &Ui, is_typing: bool) -> Vec<Command> {
    let tools = Tool::ALL.map(|(tool, _, key)| (NONE, key, Command::Take(tool)));
    let command = |event: &Event| match event {
        Event::Copy => Some(Command::Copy),
        Event::Cut => Some(Command::Cut),
        Event::Paste(text) => Some(Command::Paste(text.clone())),
        Event::Key { key, pressed: true, modifiers, .. } => {
            let mut all = KEYS.into_iter().chain(tools.clone());
            all.find(|it| it.1 == *key && modifiers.matches_logically(it.0)).map(|it| it.2)
        }
        _ => None,
    };
    let commands = ui.input(|input| Vec::from_iter(input.events.iter().filter_map(command)));
    commands.into_iter().filter(|it| !is_typing || *it == Command::Save).collect()
}

/// A button that asks for a command, and names its key.
pub(crate) fn button(
    ui: &mut Ui,
    asked: &mut Vec<Command>,
    text: &str,
    is_enabled: bool,
    command: Command,
) {
    let mut response = ui.add_enabled(is_enabled, Button::new(text));
    if let Some((modifiers, key, _)) = KEYS.into_iter().find(|it| it.2 == command) {
        response = response
            .on_hover_text(ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
    }
    asked.extend(response.clicked().then_some(command));
}
