//! What each intent does in Snake mode.

use anyhow::Result;

use super::{SnakeMode, review::Review};
use crate::{
    app::{
        action::{Action, Overlay},
        arena::Seat,
        intent::Intent,
    },
    game::{Game, Outcome, Seed},
    grid::{Cell, Direction, Grid},
    playthrough::{Player, Playthrough},
    replay::Replay,
    scene::OverlayChoice,
};

impl Overlay {
    pub fn flag(self, choice: &mut OverlayChoice) -> &mut bool {
        match self {
            Self::Route => &mut choice.route,
            Self::Tail => &mut choice.tail,
            Self::Distances => &mut choice.distances,
            Self::VirtualSnake => &mut choice.virtual_snake,
            Self::Tour => &mut choice.tour,
        }
    }
}

impl SnakeMode {
    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        let steers = self.setup.player.is_human() && !self.is_reviewing();
        let moves = self.shown().playthrough.position().moves();
        match intent {
            Intent::Arrow(Direction::Left) if !steers => self.apply(Action::StepBack.into())?,
            Intent::Arrow(Direction::Right) if !steers => self.apply(Action::Step.into())?,
            Intent::Arrow(_) | Intent::Steer(_) | Intent::FocusLost if !steers => {}
            Intent::Act(Action::TogglePause) if self.has_ended() => {
                self.restart(self.setup.grid.clone(), Seed::random())?
            }

            Intent::Act(Action::StepBack) => self.seek(moves.saturating_sub(1)),
            Intent::Act(Action::ToStart) => self.seek(0),
            Intent::Act(Action::ToEnd) => self.seek(u64::MAX),
            Intent::Seek(moves) => self.seek(moves),

            Intent::Act(Action::Restart) => self.restart(self.setup.grid.clone(), self.setup.seed)?,
            Intent::Act(Action::NewSeed) => self.restart(self.setup.grid.clone(), Seed::random())?,
            Intent::SetSeed(seed) => self.restart(self.setup.grid.clone(), seed)?,
            Intent::SetSize(size) => self.restart(Grid::open(size), self.setup.seed)?,
            Intent::Act(Action::Undo) => self.undo(),

            Intent::Act(Action::PlayByHand) => self.hand_over(Player::Human),
            Intent::Act(Action::Branch) if self.is_reviewing() => self.hand_over(self.setup.player.clone()),
            Intent::Choose(index) => {
                if let Some(entry) = self.setup.catalog.entries().get(index) {
                    self.hand_over(entry.clone().with_effort(self.setup.effort).into());
                }
            }
            Intent::SetEffort(effort) => {
                self.setup.effort = effort;
                if let Player::Ai(entry) = &self.setup.player
                    && entry.effort().is_some()
                {
                    self.choose(entry.clone().with_effort(effort).into());
                    self.arena.seats[0].playthrough.switch(self.setup.player.clone());
                }
            }
            Intent::MoveFood(cell) => self.move_food(cell)?,
            Intent::Act(Action::Toggle(overlay)) => *overlay.flag(&mut self.overlays) ^= true,
            other => drop(self.arena.apply(&other)),
        }
        Ok(())
    }

    /// Shows a replay from its start, and plays it.
    pub fn open(&mut self, replay: Replay) {
        self.resume(replay);
        self.seek(0);
        self.opened = true;
        self.arena.clock.paused = !self.is_reviewing();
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
        self.arena.settle();
        self.arena.clock.paused = true;
    }

    fn restart(&mut self, grid: Grid, seed: Seed) -> Result<()> {
        let game = Game::new(&grid, seed)?;
        self.arena.clock.paused &= !self.has_ended() && !self.is_reviewing();
        (self.setup.grid, self.setup.seed) = (grid, seed);
        self.replace_game(Playthrough::recorded(game, self.setup.player.clone()));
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
        (self.setup.grid, self.setup.seed) = (replay.grid().clone(), replay.seed());
        self.replace_game(Playthrough::resume(replay, self.setup.player.clone()));
    }

    fn replace_game(&mut self, game: Playthrough) {
        let left = std::mem::replace(&mut self.arena.seats[0], Seat::new(game)).playthrough;
        if let Some(replay) = left.into_replay().filter(|replay| replay.move_count() > 0) {
            self.abandoned = Some(replay);
        }
        self.review = None;
        self.opened = false;
        self.arena.settle();
    }

    fn choose(&mut self, player: Player) {
        if player.is_human() != self.setup.player.is_human() {
            std::mem::swap(&mut self.arena.clock.speed, &mut self.other_speed);
        }
        self.setup.effort = player.effort().unwrap_or(self.setup.effort);
        self.setup.player = player;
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
        self.choose(player);
        self.branch();
        self.arena.seats[0].playthrough.switch(self.setup.player.clone());
        self.arena.settle();
        self.opened = false;
    }

    fn move_food(&mut self, cell: Cell) -> Result<()> {
        if self.can_move_food_to(cell) {
            self.branch();
            self.arena.seats[0].playthrough.move_food(cell)?;
        }
        Ok(())
    }
}
