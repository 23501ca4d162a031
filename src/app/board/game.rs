//! The game that a board shows, and what is announced of it.

use bevy::prelude::*;

use crate::{
    game::{Outcome, Position},
    grid::Cell,
    playthrough::{Player, Playthrough},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Announcement>();
}

#[derive(Component)]
pub struct Board {
    pub game: Playthrough,
    /// The tail before the last move, if that move was seen being made.
    pub old_tail: Option<Cell>,
    /// Whether a player has taken over, and has yet to move.
    pub(super) has_new_player: bool,
}

impl Board {
    pub fn new(game: Playthrough) -> Self {
        Self { game, old_tail: None, has_new_player: false }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_playing(&self) -> bool {
        self.game.outcome() == Outcome::Unfinished
    }

    pub fn is_steered(&self) -> bool {
        self.is_playing() && self.game.player().is_human()
    }

    pub fn hand_to(&mut self, player: Player) {
        self.game.switch(player);
        self.has_new_player = true;
    }
}

/// Something that happened in a tick. The tick does not know who listens.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub board: Entity,
    pub what: Happening,
    /// Where the head was then, and the moves made. The game may be far on by the time that this is heard.
    pub head: Cell,
    pub moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A new player made its first move.
    Switched,
    /// With the length that the snake has now.
    Ate(usize),
    Crashed,
    Stalled,
    Won,
}
