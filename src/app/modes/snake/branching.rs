//! Moving between a game's past, its present, its branches and other games.

use anyhow::Result;

use super::{
    attendance::{Before, Stage},
    findings::Hindsight,
    session::SnakeItem,
};
use crate::{
    app::board::{
        game::{Board, Past},
        setup::{NewGame, Start},
        steering::Steering,
    },
    game::Game,
    grid::Cell,
    playthrough::{Player, Playthrough},
    replay::Replay,
};

impl SnakeItem<'_, '_> {
    /// Puts the position after this many moves on the board. At the last, that is the game itself.
    pub fn show_move(&mut self, moves: u64, old_tail: Option<Cell>) {
        let replay = self.seen().replay();
        let past = (moves < replay.move_count()).then(|| {
            let position = replay.position_at(moves);
            (Past::new(&replay, &position), Playthrough::new(Game::resume(position, replay.seed()), Player::Human))
        });
        match past {
            Some((past, game)) => {
                self.session.waiting.get_or_insert(std::mem::replace(&mut self.board.game, game));
                self.board.past = Some(past);
            }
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
        if self.session.lesson.is_some() {
            self.close_lesson();
            self.clock.paused = false;
        }
        let game = self.session.setup.start.change(change)?;
        if matches!(change, NewGame::Level(_)) {
            self.session.setup.slow_for_start();
        }
        self.clock.paused &= !self.seen().has_ended() && !self.session.is_reviewing();
        self.choose(self.session.setup.at_effort(self.session.strategy.clone()));
        self.replace_game(Playthrough::recorded(game, self.session.setup.player.clone()));
        Ok(())
    }

    /// Swaps the game for the one that was left last.
    pub fn bring_back(&mut self) {
        if self.session.lesson.is_some() {
            self.close_lesson();
        } else if let Some(replay) = self.session.abandoned.take() {
            let is_undo = !self.session.can_redo;
            self.resume(replay);
            (self.clock.paused, self.session.can_redo) = (true, is_undo);
        }
    }

    pub fn replace_game(&mut self, game: Playthrough) {
        self.return_to_present();
        let session = &mut *self.session;
        let left = std::mem::replace(&mut *self.board, Board::new(game)).game;
        if let Some(replay) = left.into_replay().filter(|replay| replay.move_count() > 0 && session.lesson.is_none()) {
            session.abandoned = Some(replay);
        }
        (session.wave, session.opened, session.can_redo) = (None, false, false);
        (self.subject.range, *self.hindsight) = (None, Hindsight::default());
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

    pub fn set_stage(&mut self, stage: Stage) {
        if let Some(attendance) = &mut self.session.lesson {
            attendance.stage = stage;
        }
    }

    /// Ends the lesson, and brings back all that it changed, with the game paused.
    pub fn close_lesson(&mut self) {
        let Some(before) = self.session.lesson.as_ref().map(|attendance| attendance.before.clone()) else { return };
        let Before { start, player, effort, overlays, game, move_on_show, was_opened } = before;
        self.choose(player.clone());
        self.replace_game(Playthrough::resume(game, player));
        let session = &mut *self.session;
        (session.lesson, session.opened, session.setup.start, session.setup.effort) = (None, was_opened, start, effort);
        self.overlays.choice = overlays;
        self.seek(move_on_show);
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
        self.set_stage(Stage::Exploring);
        self.branch();
        self.board.hand_to(player);
        self.settle();
        (self.session.wave, self.session.opened) = (None, false);
    }

    /// Takes up a recorded game at its end, with the player who had it if a file may name that one.
    fn resume(&mut self, replay: Replay) {
        self.close_lesson();
        let catalog = &self.session.setup.catalog;
        let last = replay.switches().last().and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
        self.choose(last.map_or(Player::Human, Player::Ai));
        self.session.setup.start = Start::new(replay.grid().clone(), "From the replay", replay.rules(), replay.seed());
        self.replace_game(Playthrough::resume(replay, self.session.setup.player.clone()));
    }

    fn return_to_present(&mut self) {
        if let Some(present) = self.session.waiting.take() {
            (self.board.game, self.board.past) = (present, None);
        }
    }

    /// Clears what was left over from the last player or position.
    fn settle(&mut self) {
        (*self.steering, self.table.failure) = (Steering::default(), None);
        self.clock.drop_due();
    }
}
