//! The games that a mode has left for others, so that no click or key loses one.

use bevy::{platform::time::Instant, prelude::*};
use tailchaser_common::count;
use tailchaser_snake::{
    game::Outcome,
    replay::{self, Replay},
};

use crate::app::{
    core::{frame::FrameSystems, keys::Shortcut, mode::Mode, notices::Notices},
    platform::Platform,
};

/// What each mode keeps. Past either limit, the oldest game goes.
pub const MAX_GAMES: usize = 100;
const MAX_MOVES: u64 = 2 * replay::MAX_MOVES;
/// A game of up to this many moves is kept only until the next, so that false starts push no real game out.
pub const SHORT_GAME: u64 = 20;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, announce.in_set(FrameSystems::Show));
}

/// Tells the games of one history apart. A later game has a greater one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(u64);

pub struct PastGame {
    pub id: GameId,
    pub replay: Replay,
    /// Whether the user began it, and did not get it from a file, a link or a lesson.
    pub is_own: bool,
    pub left_at: Instant,
}

/// From any mode, to the one whose history has this game.
#[derive(Event, Clone, Copy)]
pub struct BringBack(pub Mode, pub GameId);

#[derive(Event, Clone, Copy)]
pub enum StepHistory {
    Back,
    Forward,
}

pub const UNDO: Shortcut<StepHistory> =
    Shortcut::new("Ctrl+Z", msgid!("Go back to the game before"), StepHistory::Back);
pub const REDO: Shortcut<StepHistory> =
    Shortcut::new("Ctrl+Y Ctrl+Shift+Z", msgid!("Go on to the game after"), StepHistory::Forward);

/// On a mode's group.
#[derive(Component, Default)]
pub struct History {
    /// In the order of their ids.
    games: Vec<PastGame>,
    last_id: GameId,
    /// That of the game on show, if it was brought back.
    shown: Option<GameId>,
    /// Whether a game has just been brought back, which makes the news of its leaving old.
    was_restored: bool,
    /// The moves of each game that the user has yet to be told of.
    unannounced: Vec<u64>,
}

impl History {
    pub fn games(&self) -> &[PastGame] {
        &self.games
    }

    pub fn get(&self, id: GameId) -> Option<&PastGame> {
        self.games.iter().find(|game| game.id == id)
    }

    /// The game before or after the one on show.
    pub fn neighbour(&self, step: StepHistory) -> Option<GameId> {
        let mut ids = self.games.iter().map(|game| game.id);
        match step {
            StepHistory::Back => ids.rfind(|&id| self.shown.is_none_or(|shown| id < shown)),
            StepHistory::Forward => ids.find(|&id| self.shown.is_some_and(|shown| id > shown)),
        }
    }

    /// Adds a game as the latest, if it has made a move.
    pub fn keep(&mut self, replay: &Replay, is_own: bool) -> Option<GameId> {
        self.shown = None;
        if replay.move_count() > 0 {
            self.games.retain(|game| game.replay.move_count() > SHORT_GAME && game.replay != *replay);
        }
        self.insert(replay, is_own)
    }

    /// Takes a game out and puts the one on show in, where it stood before, so that steps back and forward agree.
    pub fn exchange(&mut self, wanted: GameId, shown: &Replay, is_own: bool) -> Option<(PastGame, Option<GameId>)> {
        let taken = self.games.remove(self.games.iter().position(|game| game.id == wanted)?);
        let kept = self.insert(shown, is_own);
        (self.shown, self.was_restored) = (Some(wanted), true);
        Some((taken, kept))
    }

    fn insert(&mut self, replay: &Replay, is_own: bool) -> Option<GameId> {
        if replay.move_count() == 0 {
            return None;
        }
        self.last_id.0 += 1;
        let id = self.shown.unwrap_or(self.last_id);
        // A copy has none of the room that a game being played sets aside.
        let game = PastGame { id, replay: replay.clone(), is_own, left_at: Instant::now() };
        self.games.insert(self.games.partition_point(|other| other.id < id), game);
        // Nobody misses a short game that is over.
        if replay.move_count() > SHORT_GAME || replay.outcome() == Outcome::Unfinished {
            self.unannounced.push(replay.move_count());
        }
        while self.games.len() > MAX_GAMES
            || self.games.iter().map(|game| weight(&game.replay)).sum::<u64>() > MAX_MOVES
        {
            self.games.remove(usize::from(self.games[0].id == id));
        }
        Some(id)
    }
}

/// The memory that it takes, in moves. Notes take less there than in a file.
fn weight(replay: &Replay) -> u64 {
    replay.move_count() + replay.note_bytes() / 2
}

/// After the requests, since a change of mode clears the notices.
fn announce(mut histories: Query<&mut History>, platform: Res<Platform>, mut notices: ResMut<Notices>) {
    let history = if platform.is_handheld { tr!("History, in the menu") } else { tr!("History, which F4 opens") };
    if histories.iter_mut().any(|mut history| std::mem::take(&mut history.was_restored)) {
        notices.tell(tr!("This game is back from History.").to_owned());
    }
    let unannounced: Vec<u64> =
        histories.iter_mut().flat_map(|mut history| std::mem::take(&mut history.unannounced)).collect();
    match unannounced[..] {
        [] => {}
        [moves] => notices.add(tr!("The game of {moves} went into {history}.", moves = count::moves(moves))),
        _ => notices.add(tr!("{games} went into {history}.", games = count::games(unannounced.len()))),
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_grid::Grid;
    use tailchaser_snake::{
        game::{Game, Seed},
        playthrough::Playthrough,
        strategy::Catalog,
    };

    use super::*;

    fn game(seed: u64, moves: u64) -> Replay {
        let start = Game::new(&Grid::open("8x8".parse().unwrap()), Seed(seed)).unwrap();
        let mut game = Playthrough::recorded(start, Catalog::default().find("cycle").unwrap().clone());
        game.play_until(moves).unwrap();
        game.into_replay().unwrap()
    }

    fn seeds(history: &History) -> Vec<u64> {
        history.games().iter().map(|game| game.replay.seed().0).collect()
    }

    #[test]
    fn only_a_full_history_drops_a_game_and_false_starts_do_not_fill_it() {
        let mut history = History::default();
        (0..=MAX_GAMES as u64).for_each(|seed| _ = history.keep(&game(seed, SHORT_GAME + 1), true));
        assert_eq!(seeds(&history), Vec::from_iter(1..=MAX_GAMES as u64));
        (500..510).for_each(|seed| _ = history.keep(&game(seed, SHORT_GAME), true));
        assert_eq!(seeds(&history), Vec::from_iter((2..=MAX_GAMES as u64).chain([509])));
    }

    #[test]
    fn steps_back_and_forward_go_through_the_games_in_order() {
        let (mut history, mut shown) = (History::default(), game(3, 30));
        [1, 2].into_iter().for_each(|seed| _ = history.keep(&game(seed, 30), true));
        use StepHistory::{Back, Forward};
        let seen = [Forward, Back, Back, Back, Forward, Forward, Forward].map(|step| {
            if let Some(id) = history.neighbour(step) {
                shown = history.exchange(id, &shown, true).unwrap().0.replay;
            }
            shown.seed().0
        });
        assert_eq!((seen, seeds(&history)), ([3, 2, 1, 1, 2, 3, 3], vec![1, 2]));
    }
}
