//! Moving between a game's past, its present, its branches and other games.

use anyhow::Result;
use tailchaser_grid::Cell;
use tailchaser_snake::{
    game::Game,
    playthrough::{Player, Playthrough, Speed},
    replay::Replay,
};

use super::{
    analysis::Analysis,
    session::{ActiveLesson, Phase, SetAside, SnakeItem},
};
use crate::app::board::{
    game::{Board, Past},
    history::GameId,
    setup::{NewGame, Start},
    steering::Steering,
};

impl SnakeItem<'_, '_> {
    /// Puts the position after this many moves on the board. At the last, that is the game itself.
    pub fn show_move(&mut self, moves: u64, old_tail: Option<Cell>) {
        let replay = self.view().replay();
        let past = (moves < replay.move_count()).then(|| {
            let position = replay.position_at(moves);
            (Past::new(&replay, &position), Playthrough::new(Game::resume(position, replay.seed()), Player::Human))
        });
        match past {
            Some((past, game)) => {
                self.session.present.get_or_insert(std::mem::replace(&mut self.board.game, game));
                self.board.past = Some(past);
            }
            None => {
                if let Some(present) = self.session.present.take() {
                    (self.board.game, self.board.past) = (present, None);
                }
                self.settle();
                // The past may have been played back faster than anyone can steer.
                if self.board.takes_hints() && self.clock.speed > self.session.setup.playing_speed {
                    self.clock.speed = self.session.setup.playing_speed;
                }
            }
        }
        (self.board.old_tail, self.group.failure) = (old_tail, None);
    }

    pub fn seek(&mut self, moves: u64) {
        self.show_move(moves, None);
        self.session.wave = None;
        self.settle();
        self.clock.paused = true;
    }

    pub fn play_from_start(&mut self) {
        self.seek(0);
        self.clock.paused = !self.session.is_reviewing();
    }

    /// Shows a replay from its start, and plays it.
    pub fn open(&mut self, replay: Replay) {
        self.close_lesson();
        self.keep_game();
        self.session.setup.slow_for_start();
        self.resume(replay, false);
        self.session.opened = true;
        self.play_from_start();
    }

    pub fn restart(&mut self, change: &NewGame) -> Result<()> {
        if self.session.lesson.is_some() {
            self.close_lesson();
            self.clock.paused = false;
        }
        let game = self.session.setup.start.change(change)?;
        if matches!(change, NewGame::Level(_)) {
            self.session.setup.slow_for_start();
        }
        self.clock.paused &= !self.view().has_ended() && !self.session.is_reviewing();
        self.choose(self.session.setup.at_effort(self.session.strategy.clone()));
        self.keep_game();
        self.set_game(Playthrough::recorded(game, self.session.setup.player.clone()), true);
        Ok(())
    }

    /// Swaps the game for one of the history.
    pub fn bring_back(&mut self, id: GameId) {
        // Closing a lesson may push a short game out of the history.
        let Some(wanted) = self.history.get(id).map(|game| (game.replay.clone(), game.is_own)) else { return };
        self.close_lesson();
        let shown = self.view().replay().into_owned();
        if self.history.exchange(id, &shown, self.session.is_own).is_none() {
            self.keep_game();
        }
        self.resume(wanted.0, wanted.1);
        self.clock.paused = true;
    }

    /// Puts the game into the history, as whatever replaces it must do first.
    pub fn keep_game(&mut self) {
        let present = self.session.present.as_ref().unwrap_or(&self.board.game);
        present.replay().into_iter().for_each(|replay| _ = self.history.keep(replay, self.session.is_own));
    }

    /// A lesson gives its own games again, but not what the student has made of them.
    pub fn keep_experiment(&mut self) {
        if self.view().is_experimenting() {
            self.keep_game();
        }
    }

    pub fn set_game(&mut self, game: Playthrough, is_own: bool) {
        *self.board = Board::new(game);
        let session = &mut *self.session;
        (session.present, session.wave, session.opened, session.is_own) = (None, None, false, is_own);
        session.came_from = None;
        (self.capturable.range, *self.analysis) = (None, Analysis::default());
        self.settle();
    }

    pub fn choose(&mut self, player: Player) {
        let session = &mut *self.session;
        if !player.is_human() {
            session.strategy = player.clone();
        }
        session.setup.effort = player.effort().unwrap_or(session.setup.effort);
        session.setup.player = player;
        self.clock.speed = *session.setup.speed();
    }

    /// The speed counts as a human's own only while they steer, and not while their game is played back.
    pub fn set_speed(&mut self, speed: Speed) {
        let setup = &mut self.session.setup;
        *(if self.board.takes_hints() { &mut setup.playing_speed } else { &mut setup.watching_speed }) = speed;
        self.clock.speed = speed;
    }

    pub fn set_phase(&mut self, phase: Phase) {
        if let Some(active) = &mut self.session.lesson {
            active.phase = phase;
        }
    }

    /// The student has changed a lesson's game.
    pub fn explore(&mut self) {
        match self.session.lesson.as_ref().map(|active| &active.phase) {
            Some(&Phase::Trial { index, .. }) => self.set_phase(Phase::Exploring { left: Some(index) }),
            Some(Phase::Question { .. }) => self.set_phase(Phase::Exploring { left: None }),
            Some(Phase::Exploring { .. }) | None => {}
        }
    }

    /// Ends the lesson, and brings back all that it changed, with the game paused.
    pub fn close_lesson(&mut self) {
        self.keep_experiment();
        let Some(ActiveLesson { before, .. }) = self.session.lesson.take() else { return };
        let SetAside { mut setup, strategy, overlays, game, move_on_show, was_opened, was_own } = before;
        self.set_game(Playthrough::resume(game, setup.player.clone()), was_own);
        (self.clock.speed, self.overlays.choice) = (*setup.speed(), overlays);
        let session = &mut *self.session;
        (session.setup, session.strategy, session.opened) = (setup, strategy, was_opened);
        self.seek(move_on_show);
    }

    /// Makes the past position on show the present one.
    pub fn branch(&mut self) {
        if self.session.is_reviewing() {
            let past = self.view().replay().truncated(self.board.position().moves());
            if self.session.lesson.is_none() || self.view().is_experimenting() {
                self.keep_game();
            }
            self.set_game(Playthrough::resume(past, self.session.setup.player.clone()), self.session.is_own);
        }
    }

    pub fn hand_over(&mut self, player: Player) {
        // A human waits for a key anyway, and a branch is made in order to be played.
        self.clock.paused &= !player.is_human() && !self.session.is_reviewing();
        if self.session.is_reviewing() {
            self.session.setup.slow_for_start();
        }
        self.choose(player.clone());
        self.branch();
        self.explore();
        self.board.hand_to(player);
        self.settle();
        (self.session.wave, self.session.opened) = (None, false);
    }

    /// Takes up a recorded game at its end, with the player who had it if a file may name that one.
    fn resume(&mut self, replay: Replay, is_own: bool) {
        let catalog = &self.session.setup.catalog;
        let last = replay.switches().last().and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
        self.choose(last.map_or(Player::Human, Player::Ai));
        self.session.setup.start = Start::new(replay.level(), tr!("From the replay"), replay.rules(), replay.seed());
        self.set_game(Playthrough::resume(replay, self.session.setup.player.clone()), is_own);
    }

    /// Clears what was left over from the last player or position.
    fn settle(&mut self) {
        (*self.steering, self.group.failure) = (Steering::default(), None);
        self.clock.drop_due();
    }
}
