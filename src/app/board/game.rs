//! The game that a board shows, and its events.

use bevy::prelude::*;
use tailchaser_grid::{Cell, Direction};
use tailchaser_render::scene::RecentMeals;
use tailchaser_snake::{
    game::{Game, Outcome, Position},
    playthrough::{Player, Playthrough, StrategyFailure},
    race::{Goal, Handicap},
    replay::Replay,
    review::{ExplainedMove, Reason, route_to_show},
    strategy::{Assurance, Explanation},
};

use crate::app::platform::work;

pub fn plugin(app: &mut App) {
    app.add_message::<GameEvent>();
}

#[derive(Component)]
pub struct Board {
    pub game: Playthrough,
    /// The tail before the last move, if that move was seen being made.
    pub old_tail: Option<Cell>,
    /// Set while the position is one of a recording, which nobody plays.
    pub past: Option<Past>,
    /// Set in a race.
    pub lane: Option<Lane>,
    /// Whether a player has taken over, and has yet to move.
    pub(super) has_new_player: bool,
}

#[derive(Clone, Copy)]
pub struct Lane {
    pub goal: Goal,
    pub handicap: Handicap,
    /// Those of the race so far.
    pub ticks: u64,
    /// The time that they stand for.
    pub seconds: f64,
}

/// What is known of the move that was played from a past position.
pub struct Past {
    /// The path that a program gave, or else the cells that the head really entered next.
    pub route: Vec<Cell>,
    /// Whether the record ends before that route does.
    is_cut_short: bool,
    /// It takes a moment to find.
    pub explained: Option<ExplainedMove>,
    recent_meals: RecentMeals,
}

impl Past {
    pub fn new(replay: &Replay, position: &Position) -> Self {
        let route = route_to_show(replay, position);
        let is_cut_short = replay.outcome() == Outcome::Unfinished
            && position.moves() + route.len() as u64 == replay.move_count()
            && !position.foods().any(|food| route.last() == Some(&food));
        Self { route, is_cut_short, explained: None, recent_meals: RecentMeals::of(replay, position.moves()) }
    }

    /// Where the record ends, the route goes on as it was planned.
    pub fn learn(&mut self, explained: Option<ExplainedMove>) {
        let planned = explained.as_ref().map(|explained| &explained.explanation.route);
        if let Some(planned) = planned.filter(|planned| self.is_cut_short && planned.starts_with(&self.route)) {
            self.route.clone_from(planned);
        }
        self.explained = explained;
    }
}

impl Board {
    pub fn new(game: Playthrough) -> Self {
        Self { game, old_tail: None, past: None, lane: None, has_new_player: false }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The next move and what lies behind it, once an AI has settled it or a past one has been looked up.
    pub fn explained(&self) -> Option<ExplainedMove> {
        match &self.past {
            Some(past) => past.explained.clone(),
            None => {
                let explanation = work::guarded(|| self.game.explain()).ok()??;
                Some(ExplainedMove { decision: self.game.next_decision()?, explanation })
            }
        }
    }

    /// What a program or a bot said of the move that it has just made, while it has not answered for the next.
    pub fn last_said(&self) -> Option<(Reason, Explanation)> {
        let is_awaited = self.game.player().is_external() && self.is_playing() && self.failure().is_none();
        let (replay, last) = (self.game.replay()?, self.position().moves().checked_sub(1).filter(|_| is_awaited)?);
        let before = replay.position_at(last);
        let reason = Reason::of(&before, &ExplainedMove::as_played(replay, &before)?);
        Some((reason, replay.note_at(last).map(|note| note.explanation(self.position().head())).unwrap_or_default()))
    }

    pub fn assurance(&self) -> Assurance {
        let recorded = self.past.as_ref().and_then(|past| past.explained.as_ref());
        recorded.map_or(self.game.assurance(), |explained| explained.decision.assurance)
    }

    pub fn is_playing(&self) -> bool {
        // In a race a failure loses the game, and elsewhere the strategy may try again.
        self.game.outcome() == Outcome::Unfinished && !self.has_won() && self.lane.and(self.failure()).is_none()
    }

    /// Why its record ends here, if its strategy gave up.
    pub fn failure(&self) -> Option<&StrategyFailure> {
        self.game.replay()?.failure()
    }

    /// Whether it has filled the board, or come to the goal of its race.
    pub fn has_won(&self) -> bool {
        self.position().is_won()
            || self.lane.zip(self.game.replay()).is_some_and(|(lane, game)| lane.goal.is_reached(game))
    }

    /// The player's, with any handicap.
    pub fn name(&self) -> String {
        self.lane.map_or(Handicap::NONE, |lane| lane.handicap).label(self.game.player().label())
    }

    pub fn recent_meals(&self) -> RecentMeals {
        let present = || self.game.replay().map(|replay| RecentMeals::of(replay, self.position().moves()));
        self.past.as_ref().map(|past| past.recent_meals).or_else(present).unwrap_or_default()
    }

    /// Swaps the head and the tail of a snake that has yet to move or grow, so that it can start the other way.
    pub(super) fn turn_round(&mut self) {
        let position = self.position();
        if (position.moves(), position.length()) == (0, 2)
            && let Ok(mut turned) =
                Position::with_rules(position.shared_grid(), &[position.tail(), position.head()], position.rules())
            && position.foods().all(|food| turned.place_food(food).is_ok())
        {
            self.game = Playthrough::recorded(Game::resume(turned, self.game.seed()), self.game.player().clone());
        }
    }

    pub fn is_steered(&self) -> bool {
        self.is_playing() && self.game.player().is_human()
    }

    /// Whether it is a human's game, and not a recording of one.
    pub fn is_by_hand(&self) -> bool {
        self.past.is_none() && self.game.player().is_human()
    }

    /// Whether the next move is a human's to find.
    pub fn takes_hints(&self) -> bool {
        self.is_by_hand() && self.is_playing()
    }

    pub fn hand_to(&mut self, player: Player) {
        self.game.switch(player);
        self.has_new_player = true;
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<GameEventKind> {
        let stalled = (self.game.outcome() == Outcome::Stalled).then_some(GameEventKind::Stalled);
        self.has_won().then_some(GameEventKind::Won).or(self.position().crash().map(GameEventKind::Crashed)).or(stalled)
    }

    /// Of its present position. `entity` is its own.
    pub fn event(&self, entity: Entity, what: GameEventKind) -> GameEvent {
        GameEvent { board: entity, what, head: self.position().head(), moves: self.position().moves() }
    }
}

/// Something that happened in a tick. The tick does not know who listens.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEvent {
    pub board: Entity,
    pub what: GameEventKind,
    /// Where the head was then, and the moves made. The game may be far on by the time that this is heard.
    pub head: Cell,
    pub moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEventKind {
    /// A new player made its first move.
    Switched,
    /// With the length that the snake has now.
    Ate(usize),
    /// Only of a human's snake.
    Turned,
    Crashed(Direction),
    Stalled,
    /// The board is full, or the goal of a race is reached.
    Won,
    /// A human has beaten one of theirs.
    Record,
}
