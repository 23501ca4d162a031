//! The game that a board shows, and what is announced of it.

use bevy::prelude::*;

use crate::{
    app::platform::work,
    game::{Outcome, Position},
    grid::Cell,
    playthrough::{Player, Playthrough},
    replay::Replay,
    review::{Account, played_route},
    strategy::Assurance,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Announcement>();
}

#[derive(Component)]
pub struct Board {
    pub game: Playthrough,
    /// The tail before the last move, if that move was seen being made.
    pub old_tail: Option<Cell>,
    /// Set while the position is one of a recording, which nobody plays.
    pub past: Option<Past>,
    /// Whether a player has taken over, and has yet to move.
    pub(super) has_new_player: bool,
}

/// What is known of the move that was played from a past position.
pub struct Past {
    /// The cells that the head really entered next.
    pub route: Vec<Cell>,
    /// Whether the record ends before that route does.
    is_cut_short: bool,
    /// It takes a moment to find.
    pub account: Option<Account>,
}

impl Past {
    pub fn new(replay: &Replay, position: &Position) -> Self {
        let route = played_route(replay, position);
        let is_cut_short = replay.outcome() == Outcome::Unfinished
            && position.moves() + route.len() as u64 == replay.move_count()
            && route.last().copied() != position.food();
        Self { route, is_cut_short, account: None }
    }

    /// Where the record ends, the route goes on as it was planned.
    pub fn learn(&mut self, account: Option<Account>) {
        let planned = account.as_ref().map(|account| &account.explanation.route);
        if let Some(planned) = planned.filter(|planned| self.is_cut_short && planned.starts_with(&self.route)) {
            self.route.clone_from(planned);
        }
        self.account = account;
    }
}

impl Board {
    pub fn new(game: Playthrough) -> Self {
        Self { game, old_tail: None, past: None, has_new_player: false }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The next move and what lies behind it, once an AI has settled it or a past one has been looked up.
    pub fn account(&self) -> Option<Account> {
        match &self.past {
            Some(past) => past.account.clone(),
            None => {
                let explanation = work::guarded(|| self.game.explain()).ok()??;
                Some(Account { decision: self.game.next_decision()?, explanation })
            }
        }
    }

    pub fn assurance(&self) -> Assurance {
        let recorded = self.past.as_ref().and_then(|past| past.account.as_ref());
        recorded.map_or(self.game.assurance(), |account| account.decision.assurance)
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
