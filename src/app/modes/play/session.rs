//! What Play mode knows beyond its board.

use std::collections::BTreeMap;

use bevy::{ecs::query::QueryData, prelude::*};
use tailchaser_grid::Grid;
use tailchaser_snake::game::Seed;

use crate::app::{
    board::{
        game::Board,
        group::{BoardGroup, PlayState},
        history::{GameId, History},
        overlays::ShownOverlays,
        setup::{Setup, Start},
        steering::Steering,
    },
    core::{clock::Clock, job::Job, settings::PlayBoard},
    platform::Day,
    records::{RecordKind, SpeedClass},
};

/// The end card waits this long, so that the crash or the win is seen first.
pub const CARD_DELAY_SECONDS: f32 = 0.7;

#[derive(Component)]
#[require(Attempt)]
pub struct PlaySession {
    pub setup: Setup,
    /// Set if the board is that day's.
    pub day: Option<Day>,
    /// The last board that was not, to come back to.
    pub usual_start: Option<Start>,
    pub shows_records: bool,
    /// What each game of the history needs to go on as it was.
    pub past_attempts: BTreeMap<GameId, (Start, Attempt)>,
    /// Whether the mode is being entered to show the game that it has, even if that is over.
    pub is_returning: bool,
}

/// How the present game counts. It starts afresh with each.
#[derive(Component, Default)]
pub struct Attempt {
    /// The easiest at which it has made a move.
    pub speed_class: Option<SpeedClass>,
    /// Those made when the speed class was last noted.
    pub moves: u64,
    /// The best length of any other game on this board at this speed class, and on the day's board of any other today.
    pub best_ever: Option<usize>,
    pub best_today: Option<usize>,
    pub is_daily: bool,
    pub had_hints: bool,
    /// The records in fewest moves that it has set.
    pub records_set: Vec<RecordKind>,
    pub seconds_since_end: f32,
    pub rival: Rival,
}

/// How the default strategy does on the same board and seed.
#[derive(Default)]
pub enum Rival {
    #[default]
    NotAsked,
    Playing(Job<Option<u64>>),
    /// Its moves to as many foods, if it got that far.
    Done(Option<u64>),
}

pub fn daily_start(day: Day) -> Start {
    Start::new(Grid::open(PlayBoard::USUAL.size), "", PlayBoard::USUAL.rules, Seed(day.number().into()))
}

impl PlaySession {
    pub fn new(setup: Setup) -> Self {
        let (day, past_attempts) = (Self::day_of(&setup.start), BTreeMap::new());
        Self { day, usual_start: None, setup, shows_records: false, past_attempts, is_returning: false }
    }

    /// Today, if this is its board, however that was come by.
    pub fn day_of(start: &Start) -> Option<Day> {
        let is_on = |daily: Start| (daily.seed, daily.rules, &daily.grid) == (start.seed, start.rules, &start.grid);
        Some(Day::today()).filter(|&day| is_on(daily_start(day)))
    }
}

/// The mode's one entity, which is both its group and its board.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Play {
    pub entity: Entity,
    pub session: &'static mut PlaySession,
    pub attempt: &'static mut Attempt,
    pub board: &'static mut Board,
    pub steering: &'static mut Steering,
    pub group: &'static mut BoardGroup,
    pub clock: &'static mut Clock,
    pub overlays: &'static mut ShownOverlays,
    pub history: &'static mut History,
}

impl PlayReadOnlyItem<'_, '_> {
    pub fn play_state(&self) -> PlayState {
        PlayState::of(self.group, self.clock, [(self.board, self.steering)])
    }

    pub fn is_running(&self) -> bool {
        self.play_state().runs(self.clock)
    }

    pub fn shows_end_card(&self) -> bool {
        self.attempt.seconds_since_end >= CARD_DELAY_SECONDS
    }
}

impl Attempt {
    /// The length to beat.
    pub fn best_before(&self) -> Option<usize> {
        if self.is_daily { self.best_today } else { self.best_ever }
    }

    /// Whether the game has beaten that.
    pub fn is_new_best(&self, board: &Board) -> bool {
        self.beats(self.best_before(), board)
    }

    /// What to call the length to beat. Once it is beaten, only the best of all days is new.
    pub fn name_of_best(&self, board: &Board, is_celebrated: bool) -> &'static str {
        match (is_celebrated && self.beats(self.best_ever, board), self.is_daily) {
            (true, _) => tr!("new best"),
            (false, true) => tr!("best today"),
            (false, false) => tr!("best"),
        }
    }

    fn beats(&self, best: Option<usize>, board: &Board) -> bool {
        !self.had_hints && board.position().length() > best.unwrap_or(2)
    }
}
