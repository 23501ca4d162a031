//! The commands that have a key. The keyboard, the tooltips and the help read the same table.

use crate::scene::OverlayChoice;

/// A command that needs no further detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    TogglePause,
    Step,
    StepBack,
    ToStart,
    ToEnd,
    Faster,
    Slower,
    Restart,
    NewSeed,
    PlayByHand,
    Branch,
    Undo,
    Toggle(Overlay),
    Redo,
    Wave,
    Paste,
    Generate,
    FitView,
    ZoomIn,
    ZoomOut,
    Pseudocode,
    Screenshot,
    Record,
    Export,
    ExportOptions,
    Open,
    Save,
    NextMode,
    Help,
    Settings,
    FullScreen,
    Dismiss,
    Quit,
}

/// A layer over the snake's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Route,
    Tail,
    Distances,
    VirtualSnake,
    Tour,
}

impl Overlay {
    pub fn flag(self, choice: &mut OverlayChoice) -> &mut bool {
        match self {
            Self::Route => &mut choice.route,
            Self::Tail => &mut choice.tail,
            Self::Distances => &mut choice.distances,
            Self::VirtualSnake => &mut choice.virtual_snake,
            Self::Tour => &mut choice.tour,
        }
    }
}

/// An action, its key, and what it does.
type Row = (Action, &'static str, &'static str);

/// Every key, under the heading that the help gives it.
pub(super) const KEYS: [(&str, &[Row]); 5] = [
    (
        "Playing",
        &[
            (Action::TogglePause, "Space", "Pause or play"),
            (Action::Step, ".", "Step forward"),
            (Action::StepBack, ",", "Step back"),
            (Action::ToStart, "Home", "Go to the start"),
            (Action::ToEnd, "End", "Go to the end"),
            (Action::Faster, "+", "Faster"),
            (Action::Slower, "-", "Slower"),
            (Action::Restart, "R", "Start again"),
            (Action::NewSeed, "N", "A new game or maze, from a new seed"),
        ],
    ),
    (
        "Snake",
        &[
            (Action::PlayByHand, "H", "Take over by hand"),
            (Action::Branch, "B", "Play on from this move, as a new branch"),
            (Action::Toggle(Overlay::Route), "G", "Planned route; for a human, the shortest"),
            (Action::Toggle(Overlay::Tail), "T", "Way to the tail, or the pocket without one"),
            (Action::Toggle(Overlay::Distances), "F", "Each cell's distance from the food"),
            (Action::Toggle(Overlay::VirtualSnake), "V", "The snake that scout imagines after eating"),
            (Action::Toggle(Overlay::Tour), "U", "The tour that guarantees the win"),
            (Action::Wave, "L", "Step through the BFS wave from the food"),
        ],
    ),
    (
        "Maze",
        &[
            (Action::Generate, "Ctrl+G", "Generate a maze"),
            (Action::Paste, "Ctrl+V", "Paste a matrix or a drawn maze"),
            (Action::ZoomIn, "I", "Zoom in"),
            (Action::ZoomOut, "O", "Zoom out"),
            (Action::FitView, "0", "Show the whole maze"),
            (Action::Pseudocode, "K", "Show the pseudocode"),
        ],
    ),
    (
        "Files",
        &[
            (Action::Open, "Ctrl+O", "Open a replay or a maze"),
            (Action::Save, "Ctrl+S", "Save the replay, maze or results"),
            (Action::Undo, "Ctrl+Z", "Undo an edit, or bring back the last game or branch"),
            (Action::Redo, "Ctrl+Y", "Redo an edit"),
            (Action::Screenshot, "P", "Save a picture of the window"),
            (Action::Record, "C", "Start or stop a clip of what is shown"),
            (Action::Export, "X", "Export the whole run"),
            (Action::ExportOptions, "Ctrl+E", "Options for clips and exports"),
        ],
    ),
    (
        "Window",
        &[
            (Action::NextMode, "M", "Next mode"),
            (Action::Help, "F1", "List every key"),
            (Action::Settings, "F2", "Settings"),
            (Action::FullScreen, "F11", "Full screen"),
            (Action::Dismiss, "Escape", "Close whatever is open"),
            (Action::Quit, "Ctrl+Q", "Quit"),
        ],
    ),
];

/// What the help lists besides the actions.
pub(super) const OTHER_INPUTS: &[(&str, &str)] = &[
    ("1 to 9", "Choose a strategy or solver"),
    ("WASD", "Steer"),
    ("Arrows", "Steer; otherwise left and right step"),
    ("Click", "Move the food while paused"),
    ("Drag", "Draw or erase walls; move the entrance or an exit"),
    ("Shift+click", "Add or remove an exit"),
    ("Right drag", "Pan the maze; the wheel zooms"),
];

fn rows() -> impl Iterator<Item = &'static Row> {
    KEYS.iter().flat_map(|(_, rows)| *rows)
}

impl Action {
    /// The action of a key, named as in the tooltips.
    pub fn of_key(name: &str) -> Option<Self> {
        let name = match name {
            "=" => "+",
            "?" => "F1",
            other => other,
        };
        rows().find(|(_, key, _)| key.eq_ignore_ascii_case(name)).map(|&(action, ..)| action)
    }

    pub fn tooltip(self) -> String {
        let row = rows().find(|(action, ..)| *action == self);
        row.map(|(_, key, what)| format!("{what}  [ {key} ]")).unwrap_or_default()
    }

    /// Whether holding the key down repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::StepBack | Self::Faster | Self::Slower | Self::ZoomIn | Self::ZoomOut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_taken_twice_or_steers() {
        for &(action, key, _) in rows() {
            assert_eq!(Action::of_key(key), Some(action));
            assert!(!["W", "A", "S", "D"].contains(&key));
        }
    }
}
