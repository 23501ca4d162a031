//! The commands that have a key. The keyboard and the tooltips read the same table.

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
    Screenshot,
    Open,
    Save,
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

/// Each action, its key, and what it does.
const TABLE: &[(Action, &str, &str)] = &[
    (Action::TogglePause, "Space", "Pause or play"),
    (Action::Step, ".", "Step forward"),
    (Action::StepBack, ",", "Step back"),
    (Action::ToStart, "Home", "Go to the start"),
    (Action::ToEnd, "End", "Go to the end"),
    (Action::Faster, "+", "Faster"),
    (Action::Slower, "-", "Slower"),
    (Action::Restart, "R", "Start again with the same seed"),
    (Action::NewSeed, "N", "Start again with a new seed"),
    (Action::PlayByHand, "H", "Take over, and steer with the arrow keys or WASD"),
    (Action::Branch, "B", "Play on from this move, as a new branch"),
    (Action::Undo, "Ctrl+Z", "Bring back the game or branch that was left last"),
    (Action::Toggle(Overlay::Route), "G", "The route that the strategy plans; for a human, the shortest one"),
    (Action::Toggle(Overlay::Tail), "T", "Arrows along the way to the tail, or stripes on the pocket if there is none"),
    (Action::Toggle(Overlay::Distances), "F", "Each cell's distance from the food, by breadth-first search"),
    (Action::Toggle(Overlay::VirtualSnake), "V", "The snake that scout imagines after eating, and its way out"),
    (Action::Toggle(Overlay::Tour), "U", "The tour of the board that guarantees the win"),
    (Action::Screenshot, "P", "Save a picture of the window"),
    (Action::Open, "Ctrl+O", "Open a file"),
    (Action::Save, "Ctrl+S", "Save to a file"),
];

impl Action {
    /// The action of a key, named as in the tooltips.
    pub fn of_key(name: &str) -> Option<Self> {
        TABLE.iter().find(|(_, key, _)| key.eq_ignore_ascii_case(name)).map(|&(action, ..)| action)
    }

    pub fn tooltip(self) -> String {
        let row = TABLE.iter().find(|(action, ..)| *action == self);
        row.map(|(_, key, what)| format!("{what}  [ {key} ]")).unwrap_or_default()
    }

    /// Whether holding the key down repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::StepBack | Self::Faster | Self::Slower)
    }
}
