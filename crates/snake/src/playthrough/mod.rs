//! One game being played: its player, switches, stall count and recording.
//!
//! A tick is [`plan`](Playthrough::plan), [`move_snake`](Playthrough::move_snake) and
//! [`spawn_food`](Playthrough::spawn_food). The window and the headless loop both call just these,
//! which is why a seed gives the same game in both.

mod player;
mod speed;
mod summary;

pub use player::Player;
pub use speed::Speed;
pub use summary::Summary;

use tailchaser_grid::{Cell, Direction};

pub use crate::strategy::StrategyFailure;
use crate::{
    game::{Game, Outcome, Position, PositionError, Seed, Step},
    replay::{self, Replay, Switch},
    strategy::{Answer, Assurance, Decision, Effort, Explanation, Note, Strategy},
};

/// A game and whoever is playing it.
pub struct Playthrough {
    game: Game,
    player: Player,
    /// Built when first asked, and dismissed when its play ends.
    strategy: Option<Box<dyn Strategy>>,
    /// A fault that showed at a switch, until it is reported.
    switch_failure: Option<StrategyFailure>,
    player_has_moved: bool,
    first_player: String,
    effort: Option<Effort>,
    /// Those who have made moves, in turn.
    players: Vec<Switch>,
    next_decision: Option<Decision>,
    last_decision: Option<Decision>,
    /// Moves since the last food or switch.
    hunger: u64,
    recording: Option<Replay>,
    recording_full: bool,
}

impl Playthrough {
    /// A game that is not recorded.
    pub fn new(game: Game, player: impl Into<Player>) -> Self {
        let player = player.into();
        Self {
            game,
            first_player: player.name().to_owned(),
            effort: player.effort(),
            players: Vec::new(),
            player,
            strategy: None,
            switch_failure: None,
            player_has_moved: false,
            next_decision: None,
            last_decision: None,
            hunger: 0,
            recording: None,
            recording_full: false,
        }
    }

    /// A game that is recorded, with its moves counted from here.
    pub fn recorded(game: Game, player: impl Into<Player>) -> Self {
        Self::resume(Replay::starting_at(game.position(), game.seed()), player)
    }

    /// Plays on from the end of a replay, and adds to it. A stalled game stays so until a switch.
    pub fn resume(mut replay: Replay, player: impl Into<Player>) -> Self {
        let game = Game::resume(replay.position_at(replay.move_count()), replay.seed());
        let mut playthrough = Self::new(game, player);
        playthrough.players.extend(replay.switches().iter().filter(|one| one.from_move < replay.move_count()).cloned());
        match replay.switches().first() {
            Some(first) => playthrough.first_player = first.name.clone(),
            None => replay.push_switch(playthrough.player.name(), playthrough.player.effort()),
        }
        if replay.outcome() == Outcome::Stalled {
            playthrough.hunger = playthrough.position().stall_limit();
        }
        replay.reserve();
        playthrough.recording = Some(replay);
        playthrough
    }

    /// Hands the game to a fresh player. That revives a stalled game.
    ///
    /// If the old strategy [concludes](Strategy::conclude) with a fault, the next call that can fail reports it.
    pub fn switch(&mut self, player: impl Into<Player>) {
        let has_concluded = self.next_decision.is_some_and(|decision| self.would_end(decision.direction));
        if !has_concluded && let Err(failure) = self.conclude() {
            self.switch_failure = Some(failure);
        }
        self.dismiss_strategy();
        self.player = player.into();
        self.player_has_moved = false;
        self.next_decision = None;
        self.hunger = 0;
    }

    /// Moves the food that is nearest to a free cell onto it, and has the player think again.
    ///
    /// A replay can only tell where a food first appeared. If the new cell has been under the snake
    /// since then, the record and the count of moves start again from here.
    pub fn move_food(&mut self, cell: Cell) -> Result<(), PositionError> {
        self.spawn_food();
        let mut position = self.position().clone();
        position.place_food(cell)?;
        let moved = position.foods().take_while(|&food| food != cell).count();
        if let Some(replay) = &mut self.recording
            && (self.recording_full || !replay.replace_food(moved, cell))
        {
            *self = Self::recorded(Game::resume(position, self.game.seed()), self.player.clone());
        } else {
            self.game = Game::resume(position, self.game.seed());
            self.switch(self.player.clone());
        }
        Ok(())
    }

    /// A player enters the results and the record with its first move, so one that makes none leaves no trace.
    fn note_new_player(&mut self) {
        self.player_has_moved = true;
        if self.position().moves() == 0 {
            self.first_player = self.player.name().to_owned();
            self.effort = None;
        }
        let (name, effort) = (self.player.name(), self.player.effort());
        self.effort = self.effort.or(effort);
        if self.players.last().is_none_or(|last| (&*last.name, last.effort) != (name, effort)) {
            self.players.push(Switch { from_move: self.position().moves(), name: name.to_owned(), effort });
        }
        if let Some(replay) = self.recording.as_mut().filter(|_| !self.recording_full) {
            replay.push_switch(name, effort);
        }
    }

    /// Asks the strategy for the next move, unless that is settled, and returns it once it is.
    ///
    /// `None` means that the strategy is still thinking, a human has yet to [`steer`](Self::steer), or
    /// the game is over. After a failure, the next call starts the strategy afresh.
    pub fn plan(&mut self) -> Result<Option<Decision>, StrategyFailure> {
        self.spawn_food();
        self.report_switch_failure()?;
        if self.next_decision.is_none()
            && self.outcome() == Outcome::Unfinished
            && let Player::Ai(entry) = &self.player
        {
            match self.strategy.get_or_insert_with(|| entry.build()).decide(self.game.position()) {
                Answer::Decided(decision) => {
                    // Before the last move, so that a fault is never taken for the game's result.
                    if entry.is_external() && self.would_end(decision.direction) {
                        self.conclude()?;
                    }
                    self.next_decision = Some(decision);
                }
                Answer::Thinking => {}
                Answer::Failed(cause) => return Err(self.fail(cause)),
            }
        }
        Ok(self.next_decision)
    }

    /// Whether an AI's move this way would die, win or stall.
    fn would_end(&self, direction: Direction) -> bool {
        let position = self.position();
        let direction = position.without_reversal(direction);
        if position.has_food(position.topology().step(position.head_id(), direction)) {
            position.free_cells() == 1
        } else {
            !position.is_safe(direction) || self.hunger + 1 >= position.stall_limit()
        }
    }

    fn conclude(&mut self) -> Result<(), StrategyFailure> {
        match (&self.player, &mut self.strategy) {
            (Player::Ai(entry), Some(strategy)) if entry.is_external() => {
                strategy.conclude().map_err(|cause| self.fail(cause))
            }
            _ => Ok(()),
        }
    }

    fn fail(&mut self, cause: String) -> StrategyFailure {
        self.dismiss_strategy();
        let failure =
            StrategyFailure { strategy: self.player.name().to_owned(), moves: self.position().moves(), cause };
        if let Some(replay) = self.recording.as_mut().filter(|_| !self.recording_full) {
            replay.set_failure(failure.clone());
        }
        failure
    }

    fn dismiss_strategy(&mut self) {
        if let Some(mut strategy) = self.strategy.take() {
            strategy.end(self.position(), self.outcome());
        }
    }

    /// A program or a bot cannot be run again to explain a past move, so what it shows of the next is recorded.
    fn record_note(&mut self) {
        if let (Some(replay), Player::Ai(entry), Some(strategy)) = (&mut self.recording, &self.player, &self.strategy)
            && entry.is_external()
            && replay.move_count() < replay::MAX_MOVES
        {
            let Explanation { sentence, route, marked, .. } = strategy.explain(self.game.position());
            replay.push_note(Note::new(&sentence, route, marked, self.game.position().size()));
        }
    }

    fn report_switch_failure(&mut self) -> Result<(), StrategyFailure> {
        self.switch_failure.take().map_or(Ok(()), Err)
    }

    /// Settles a human's next move. It does nothing while an AI plays.
    pub fn steer(&mut self, direction: Direction) {
        self.spawn_food();
        if self.player.is_human() && !self.position().is_over() {
            let turned = self.position().without_reversal(direction) != self.position().heading();
            self.next_decision =
                Some(Decision::new(direction, if turned { msgid!("you turned") } else { msgid!("straight on") }));
        }
    }

    /// Makes the move that is settled, if one is.
    pub fn move_snake(&mut self) -> Option<Step> {
        let mut decision = self.next_decision.take()?;
        if !self.player_has_moved {
            self.note_new_player();
        }
        self.record_note();
        decision.direction = self.position().without_reversal(decision.direction);
        let step = self.game.move_snake(decision.direction);
        self.last_decision = Some(decision);
        self.hunger = if step == Step::Ate { 0 } else { self.hunger + 1 };

        let outcome = self.outcome();
        if outcome != Outcome::Unfinished {
            self.dismiss_strategy();
        }
        if let Some(replay) = &mut self.recording {
            self.recording_full = replay.move_count() == replay::MAX_MOVES;
            if !self.recording_full {
                replay.push_move(decision.direction, (step == Step::Ate).then(|| self.game.position().head()), outcome);
            }
        }
        Some(step)
    }

    /// Puts down the next food, if the last move ate. Whatever needs the food next does so too, if this is left out.
    pub fn spawn_food(&mut self) {
        if let Some(food) = self.game.spawn_food()
            && !self.recording_full
            && let Some(replay) = &mut self.recording
        {
            replay.push_food(food);
        }
    }

    /// Plays until `moves` moves have been made in all, the game ends, or it is a human's turn.
    pub fn play_until(&mut self, moves: u64) -> Result<(), StrategyFailure> {
        self.report_switch_failure()?;
        while self.position().moves() < moves && self.outcome() == Outcome::Unfinished && !self.player.is_human() {
            self.plan()?;
            self.move_snake();
            self.spawn_food();
        }
        Ok(())
    }

    /// Lets the AI play to the end.
    pub fn finish(&mut self) -> Result<Outcome, StrategyFailure> {
        self.play_until(u64::MAX).map(|()| self.outcome())
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        let stalled = !self.player.is_human() && self.hunger >= self.position().stall_limit();
        match self.position().outcome() {
            Outcome::Unfinished if stalled => Outcome::Stalled,
            outcome => outcome,
        }
    }

    /// What is on the board.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The seed of the food.
    pub fn seed(&self) -> Seed {
        self.game.seed()
    }

    /// Who plays now.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The move last made, and why.
    pub fn last_decision(&self) -> Option<Decision> {
        self.last_decision
    }

    /// The move that is settled but not yet made.
    pub fn next_decision(&self) -> Option<Decision> {
        self.next_decision
    }

    /// What the present player can promise about the rest of the game.
    pub fn assurance(&self) -> Assurance {
        let latest = self.next_decision.or(self.last_decision.filter(|_| self.player_has_moved));
        latest.filter(|_| self.outcome() == Outcome::Unfinished).map_or(Assurance::None, |decision| decision.assurance)
    }

    /// What lies behind an AI's next move, once that is settled. Asking never changes the game.
    pub fn explain(&self) -> Option<Explanation> {
        self.next_decision.and(self.strategy.as_ref()).map(|strategy| strategy.explain(self.position()))
    }

    /// The record so far, if the game is recorded.
    pub fn replay(&self) -> Option<&Replay> {
        self.recording.as_ref()
    }

    /// Ends the game, and keeps its record.
    pub fn into_replay(mut self) -> Option<Replay> {
        self.recording.take()
    }

    /// Whether the game has gone on past [`replay::MAX_MOVES`], where its record ends.
    pub fn outgrew_recording(&self) -> bool {
        self.recording_full
    }
}

impl Drop for Playthrough {
    fn drop(&mut self) {
        self.dismiss_strategy();
    }
}
