//! Moving between a game's past, its present, its branches and other games.

use anyhow::Result;

use super::session::SnakeItem;
use crate::{
    app::{
        board::{
            game::Board,
            setup::{NewGame, Start},
            steering::Steering,
        },
        core::settings::board_key,
    },
    game::Game,
    grid::Cell,
    lesson::Lesson,
    playthrough::{Player, Playthrough, Speed},
    replay::Replay,
};

/// Slow enough to see a lesson's fault happen.
const LESSON_SPEED: Speed = Speed::PerSecond(4.0);
/// Fast enough to see the laps repeat.
const CIRCLING_SPEED: Speed = Speed::PerSecond(30.0);

impl SnakeItem<'_, '_> {
    /// Puts the position after this many moves on the board. At the last, that is the game itself.
    pub fn show_move(&mut self, moves: u64, old_tail: Option<Cell>) {
        let (replay, catalog) = (self.seen().replay(), &self.session.setup.catalog);
        let past = (moves < replay.move_count()).then(|| {
            let adviser = replay.player_at(moves).and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
            Playthrough::new(
                Game::resume(replay.position_at(moves), replay.seed()),
                adviser.map_or(Player::Human, Player::Ai),
            )
        });
        match past {
            Some(past) => _ = self.session.waiting.get_or_insert(std::mem::replace(&mut self.board.game, past)),
            None => {
                self.return_to_present();
                self.settle();
            }
        }
        (self.board.old_tail, self.table.failure) = (old_tail, None);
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
        self.session.setup.slow_for_start();
        self.resume(replay);
        self.session.opened = true;
        self.play_from_start();
    }

    pub fn restart(&mut self, change: &NewGame) -> Result<()> {
        let game = self.session.setup.start.change(change)?;
        if matches!(change, NewGame::Level(_)) {
            self.session.setup.slow_for_start();
        }
        self.clock.paused &= !self.seen().has_ended() && !self.session.is_reviewing();
        self.replace_game(Playthrough::recorded(game, self.session.setup.player.clone()));
        self.set_lesson(None);
        self.session.unaided = self.session.setup.player.is_human();
        Ok(())
    }

    /// Swaps the game for the one that was left last.
    pub fn bring_back(&mut self) {
        if let Some(replay) = self.session.abandoned.take() {
            let is_undo = !self.session.can_redo;
            self.resume(replay);
            (self.clock.paused, self.session.can_redo) = (true, is_undo);
        }
    }

    pub fn replace_game(&mut self, game: Playthrough) {
        self.return_to_present();
        let session = &mut *self.session;
        session.board_key = board_key(game.position().grid());
        let left = std::mem::replace(&mut *self.board, Board::new(game)).game;
        if let Some(replay) = left.into_replay().filter(|replay| replay.move_count() > 0) {
            session.abandoned = Some(replay);
        }
        (session.wave, session.opened, session.unaided, session.can_redo) = (None, false, false, false);
        self.subject.range = None;
        self.settle();
    }

    pub fn choose(&mut self, player: Player) {
        let setup = &mut self.session.setup;
        setup.effort = player.effort().unwrap_or(setup.effort);
        setup.player = player;
        self.set_lesson(self.session.lesson);
    }

    /// A lesson has a speed of its own, which ends with it.
    pub fn set_lesson(&mut self, lesson: Option<&'static Lesson>) {
        self.session.lesson = lesson;
        self.clock.speed = match lesson.filter(|_| !self.session.setup.player.is_human()) {
            Some(lesson) if lesson.circles => CIRCLING_SPEED,
            Some(_) => LESSON_SPEED,
            None => *self.session.setup.speed(),
        };
    }

    /// Makes the past position on show the present one.
    pub fn branch(&mut self) {
        if self.session.is_reviewing() {
            let past = self.seen().replay().truncated(self.board.position().moves());
            self.replace_game(Playthrough::resume(past, self.session.setup.player.clone()));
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
        self.session.unaided = player.is_human() && (self.session.unaided || self.board.position().length() == 2);
        self.board.hand_to(player);
        self.settle();
        (self.session.wave, self.session.opened) = (None, false);
    }

    /// Takes up a recorded game at its end, with the player who had it if a file may name that one.
    fn resume(&mut self, replay: Replay) {
        let catalog = &self.session.setup.catalog;
        let last = replay.switches().last().and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
        self.choose(last.map_or(Player::Human, Player::Ai));
        self.session.setup.start = Start::new(replay.grid().clone(), "From the replay", replay.seed());
        self.replace_game(Playthrough::resume(replay, self.session.setup.player.clone()));
        self.set_lesson(None);
    }

    fn return_to_present(&mut self) {
        if let Some(present) = self.session.waiting.take() {
            self.board.game = present;
        }
    }

    /// Clears what was left over from the last player or position.
    fn settle(&mut self) {
        (*self.steering, self.table.failure) = (Steering::default(), None);
        self.clock.drop_due();
    }
}
