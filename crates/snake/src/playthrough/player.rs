use crate::strategy::{Effort, Entry};

/// Who chooses the moves.
#[derive(Clone, Debug)]
pub enum Player {
    /// Someone at the keyboard.
    Human,
    /// A strategy.
    Ai(Entry),
}

impl Player {
    /// The name of a human in flags and replays.
    pub const HUMAN: &str = msgid!("human");

    /// Its [name](Self::name) for people. Only a human's is translated.
    pub fn label(&self) -> &str {
        Self::label_of(self.name())
    }

    /// The [label](Self::label) for a name in a replay.
    pub fn label_of(name: &str) -> &str {
        if name == Self::HUMAN { tr!(Self::HUMAN) } else { name }
    }

    /// The strategy's name, or [`HUMAN`](Self::HUMAN).
    pub fn name(&self) -> &str {
        match self {
            Self::Human => Self::HUMAN,
            Self::Ai(entry) => entry.name(),
        }
    }

    /// The strategy's effort, if it has one.
    pub fn effort(&self) -> Option<Effort> {
        match self {
            Self::Human => None,
            Self::Ai(entry) => entry.effort(),
        }
    }

    /// Whether the moves come from another program.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::Ai(entry) if entry.is_external())
    }

    /// Whether the moves come from the keyboard.
    pub fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }
}

impl From<Entry> for Player {
    fn from(entry: Entry) -> Self {
        Self::Ai(entry)
    }
}
