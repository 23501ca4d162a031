//! What Play mode knows beyond its board.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    app::{
        board::{
            game::Board,
            overlays::ShownOverlays,
            setup::{Setup, Start},
            steering::Steering,
            table::{Standing, Table},
        },
        core::{clock::Clock, job::Job, settings::PlayBoard},
        platform::Day,
        records::{Category, Feat, Tempo},
    },
    game::Seed,
    grid::Grid,
};

/// The end card waits this long, so that the crash or the win is seen first.
pub const CARD_DELAY_SECONDS: f32 = 0.7;

#[derive(Component)]
#[require(Attempt)]
pub struct Round {
    pub setup: Setup,
    /// Set if the board is that day's.
    pub day: Option<Day>,
    /// The last board that was not, to come back to.
    pub usual_start: Option<Start>,
    pub shows_records: bool,
    /// The game that was last given up for another, so that a slip of the finger can be undone.
    pub left: Option<(Start, Board, Attempt)>,
}

/// How the present game counts. It starts afresh with each.
#[derive(Component, Default)]
pub struct Attempt {
    /// The easiest at which it has made a move.
    pub tempo: Option<Tempo>,
    /// Those made when the tempo was last noted.
    pub moves: u64,
    /// With the best length in it before this game.
    pub category: Option<(Category, Option<usize>)>,
    pub had_hints: bool,
    /// The records in fewest moves that it has set.
    pub feats: Vec<Feat>,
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

impl Round {
    pub fn new(setup: Setup) -> Self {
        Self { day: Self::day_of(&setup.start), usual_start: None, setup, shows_records: false, left: None }
    }

    /// Today, if this is its board, however that was come by.
    pub fn day_of(start: &Start) -> Option<Day> {
        let is_on = |daily: Start| (daily.seed, daily.rules, &daily.grid) == (start.seed, start.rules, &start.grid);
        Some(Day::today()).filter(|&day| is_on(daily_start(day)))
    }
}

/// The mode's one entity, which is both its table and its board.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Play {
    pub entity: Entity,
    pub round: &'static mut Round,
    pub attempt: &'static mut Attempt,
    pub board: &'static mut Board,
    pub steering: &'static mut Steering,
    pub table: &'static mut Table,
    pub clock: &'static mut Clock,
    pub overlays: &'static mut ShownOverlays,
}

impl PlayReadOnlyItem<'_, '_> {
    pub fn standing(&self) -> Standing {
        Standing::of(self.table, self.clock, [(self.board, self.steering)])
    }

    pub fn is_running(&self) -> bool {
        self.standing().runs(self.clock)
    }

    pub fn shows_end_card(&self) -> bool {
        self.attempt.seconds_since_end >= CARD_DELAY_SECONDS
    }
}

impl Attempt {
    pub fn best_before(&self) -> Option<usize> {
        self.category.as_ref().and_then(|&(_, best)| best)
    }

    pub fn is_new_best(&self, board: &Board) -> bool {
        !self.had_hints && board.position().length() > self.best_before().unwrap_or(2)
    }
}
