//! What each intent does in Snake mode.

use anyhow::Result;

use super::{SnakeMode, Wave, review::Review};
use crate::{
    app::{action::Action, arena::Seat, board::Board, intent::Intent, settings::board_key},
    game::Outcome,
    grid::{Cell, Direction},
    lesson::{LESSONS, Lesson},
    playthrough::{Player, Playthrough, Speed},
    replay::Replay,
};

/// Slow enough to see a lesson's fault happen.
const LESSON_SPEED: Speed = Speed::PerSecond(4.0);
/// Fast enough to see the laps repeat.
const CIRCLING_SPEED: Speed = Speed::PerSecond(30.0);

impl SnakeMode {
    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        if self.wave.as_mut().is_some_and(|wave| wave.apply(&intent)) {
            return Ok(());
        }
        if let Some(board) = self.setup.board.after(&intent) {
            if matches!(intent, Intent::SetLevel(..)) {
                self.setup.slow_for_start();
            }
            return self.restart(board);
        }
        let steers = self.setup.player.is_human() && !self.is_reviewing();
        let moves = self.shown().playthrough.position().moves();
        match intent {
            Intent::Arrow(Direction::Left) if !steers => self.apply(Action::StepBack.into())?,
            Intent::Arrow(Direction::Right) if !steers => self.apply(Action::Step.into())?,
            Intent::Arrow(_) | Intent::Steer(_) | Intent::FocusLost if !steers => {}
            Intent::Act(Action::TogglePause) if self.has_ended() && self.opened => self.play_from_start(),
            Intent::Act(Action::TogglePause) if self.has_ended() => self.apply(Action::NewSeed.into())?,

            Intent::Act(Action::StepBack) => self.seek(moves.saturating_sub(1)),
            Intent::Act(Action::ToStart) => self.seek(0),
            Intent::Act(Action::ToEnd) => self.seek(u64::MAX),
            Intent::Seek(moves) => self.seek(moves),
            Intent::Act(Action::Undo) => self.undo(),

            Intent::Act(Action::PlayByHand) => {
                self.hand_over(Player::Human);
                if self.present().position().is_over() {
                    self.apply(Action::NewSeed.into())?;
                }
            }
            Intent::Act(Action::Branch) if self.is_reviewing() => self.hand_over(self.setup.player.clone()),
            Intent::Choose(index) => {
                if let Some(entry) = self.setup.catalog.entries().get(index) {
                    self.hand_over(self.setup.at_effort(entry.clone().into()));
                }
            }
            Intent::SetEffort(effort) => {
                self.setup.effort = effort;
                if self.setup.player.effort().is_some() {
                    self.setup.player = self.setup.at_effort(self.setup.player.clone());
                    self.arena.seats[0].playthrough.switch(self.setup.player.clone());
                }
            }

            Intent::Lesson(index) => self.start_lesson(index)?,
            Intent::Cure => self.cure()?,
            Intent::Act(Action::Wave) => self.set_wave(self.wave.is_none()),
            Intent::Act(Action::Dismiss) if self.wave.is_some() => self.wave = None,
            Intent::Act(Action::Dismiss) => self.set_lesson(None),
            Intent::MoveFood(cell) => self.move_food(cell)?,
            Intent::Act(Action::Toggle(overlay)) => *overlay.flag(&mut self.overlays) ^= true,
            Intent::SetSpeed(_) | Intent::Act(Action::Faster | Action::Slower) => {
                self.arena.apply(&intent);
                *self.setup.speed() = self.arena.clock.speed;
            }
            other => self.arena.apply(&other),
        }
        Ok(())
    }

    /// Shows a replay from its start, and plays it.
    pub fn open(&mut self, replay: Replay) {
        self.setup.slow_for_start();
        self.resume(replay);
        self.opened = true;
        self.play_from_start();
    }

    /// Whether the game came from a file, and has not been played on since.
    pub fn is_opened(&self) -> bool {
        self.opened
    }

    /// Whether the last picture of a finished game is on show.
    pub fn has_ended(&self) -> bool {
        !self.is_reviewing() && self.present().outcome() != Outcome::Unfinished
    }

    pub fn can_move_food_to(&self, cell: Cell) -> bool {
        let position = self.shown().playthrough.position();
        self.arena.clock.paused && position.is_free(cell) && !position.is_over()
    }

    pub(super) fn show_move(&mut self, moves: u64, old_tail: Option<Cell>) {
        let replay = self.replay();
        self.review = (moves < replay.move_count()).then(|| Review::at(&replay, moves, &self.setup.catalog));
        match &mut self.review {
            Some(review) => review.seat.old_tail = old_tail,
            None => {
                self.arena.seats[0].old_tail = old_tail;
                self.arena.settle();
            }
        }
    }

    fn seek(&mut self, moves: u64) {
        self.show_move(moves, None);
        self.wave = None;
        self.arena.settle();
        self.arena.clock.paused = true;
    }

    fn play_from_start(&mut self) {
        self.seek(0);
        self.arena.clock.paused = !self.is_reviewing();
    }

    fn restart(&mut self, board: Board) -> Result<()> {
        let game = board.new_game()?;
        self.arena.clock.paused &= !self.has_ended() && !self.is_reviewing();
        self.setup.board = board;
        self.replace_game(Playthrough::recorded(game, self.setup.player.clone()));
        self.set_lesson(None);
        self.unaided = self.setup.player.is_human();
        Ok(())
    }

    fn undo(&mut self) {
        if let Some(replay) = self.abandoned.take() {
            self.resume(replay);
            self.arena.clock.paused = true;
        }
    }

    /// Takes up a recorded game at its end, with the player who had it if a file may name that one.
    fn resume(&mut self, replay: Replay) {
        let catalog = &self.setup.catalog;
        let last = replay.switches().last().and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
        self.choose(last.map_or(Player::Human, Player::Ai));
        self.setup.board = Board::new(replay.grid().clone(), "From the replay", replay.seed());
        self.replace_game(Playthrough::resume(replay, self.setup.player.clone()));
        self.set_lesson(None);
    }

    fn replace_game(&mut self, game: Playthrough) {
        self.games_begun += 1;
        self.board_key = board_key(game.position().grid());
        let left = std::mem::replace(&mut self.arena.seats[0], Seat::new(game)).playthrough;
        if let Some(replay) = left.into_replay().filter(|replay| replay.move_count() > 0) {
            self.abandoned = Some(replay);
        }
        (self.review, self.wave, self.opened, self.unaided) = (None, None, false, false);
        self.arena.settle();
    }

    fn choose(&mut self, player: Player) {
        self.setup.effort = player.effort().unwrap_or(self.setup.effort);
        self.setup.player = player;
        self.set_lesson(self.lesson);
    }

    /// A lesson has a speed of its own, which ends with it.
    fn set_lesson(&mut self, lesson: Option<&'static Lesson>) {
        self.lesson = lesson;
        self.arena.clock.speed = match lesson.filter(|_| !self.setup.player.is_human()) {
            Some(lesson) if lesson.circles => CIRCLING_SPEED,
            Some(_) => LESSON_SPEED,
            None => *self.setup.speed(),
        };
    }

    /// Makes the past position on show the present one.
    fn branch(&mut self) {
        if self.is_reviewing() {
            let past = self.replay().truncated(self.shown().playthrough.position().moves());
            self.replace_game(Playthrough::resume(past, self.setup.player.clone()));
        }
    }

    fn hand_over(&mut self, player: Player) {
        // A human waits for a key anyway, and a branch is made in order to be played.
        self.arena.clock.paused &= !player.is_human() && !self.is_reviewing();
        if self.is_reviewing() {
            self.setup.slow_for_start();
        }
        self.choose(player);
        self.branch();
        self.arena.seats[0].playthrough.switch(self.setup.player.clone());
        self.arena.settle();
        let position = self.present().position();
        self.unaided = self.setup.player.is_human() && (self.unaided || position.length() == 2);
        (self.wave, self.opened) = (None, false);
    }

    fn move_food(&mut self, cell: Cell) -> Result<()> {
        if self.can_move_food_to(cell) {
            let had_wave = self.wave.is_some();
            self.branch();
            self.arena.seats[0].playthrough.move_food(cell)?;
            (self.opened, self.unaided) = (false, false);
            self.set_wave(had_wave);
        }
        Ok(())
    }

    fn set_wave(&mut self, shown: bool) {
        self.wave = Wave::new(self.shown().playthrough.position()).filter(|_| shown);
        self.arena.clock.paused |= shown;
    }

    fn start_lesson(&mut self, index: usize) -> Result<()> {
        let Some(lesson) = LESSONS.get(index) else { return Ok(()) };
        let game = lesson.game()?;
        self.setup.board = Board::new(game.position().grid().clone(), "", game.seed());
        self.choose(game.player().clone());
        self.replace_game(game);
        self.set_lesson(Some(lesson));
        (self.overlays, self.arena.clock.paused) = (lesson.overlays, true);
        Ok(())
    }

    fn cure(&mut self) -> Result<()> {
        let Some(lesson) = self.lesson else { return Ok(()) };
        self.replace_game(lesson.game()?);
        self.hand_over(self.setup.player_named(lesson.cure)?);
        // What the cure makes of this very position is the lesson.
        self.arena.clock.paused = true;
        Ok(())
    }
}
