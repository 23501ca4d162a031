//! Benchmark mode: many games of several strategies, played in the background.

pub mod control;
mod links;
mod panels;
mod plots;
mod results;
pub mod saving;

use std::{cmp::Reverse, collections::BTreeSet};

use bevy::prelude::*;
use itertools::Itertools;
use tailchaser_grid::{Grid, Size};
use tailchaser_snake::{
    benchmark::{Leaderboard, Report},
    game::{Outcome, Seed},
    playthrough::Summary,
    strategy::{self, Entry},
};

use crate::app::{
    board::setup::{Setup, Start},
    core::{
        Launched,
        mode::{self, Mode},
    },
    platform::location::Location,
    ui::slots::{self, Slot},
};

pub const MODE: Mode = Mode(msgid!("Benchmark"));

const USUAL_GAMES: u32 = 100;
const USUAL_SIZE: Size = Size::clamped(10, 10);

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    let (setup, launched) = (app.world().resource::<Setup>(), app.world().resource::<Launched>());
    let options = BenchmarkOptions::new(setup.clone(), launched.grid.is_some());
    app.insert_resource(options).add_plugins((control::plugin, saving::plugin, links::plugin));

    slots::fill_status(app, MODE, panels::status);
    slots::fill(app, MODE, Slot::Side, panels::side_ui);
    slots::fill(app, MODE, Slot::Stage, results::stage_ui);
    slots::fill(app, MODE, Slot::Bar, panels::bar_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("File")), panels::file_ui);
}

/// What the next benchmark measures.
#[derive(Resource)]
pub struct BenchmarkOptions {
    pub setup: Setup,
    /// Indices in the catalog.
    pub chosen: BTreeSet<usize>,
    pub games: u32,
    /// The folder in which lost games are saved, if they are.
    pub losses: Option<Location>,
}

impl BenchmarkOptions {
    /// Many games on the usual board take long, so it starts on a small one unless a flag chose the board.
    fn new(mut setup: Setup, board_was_chosen: bool) -> Self {
        let names = [setup.player.name(), strategy::DEFAULT, "scout", "shortcut"];
        let is_usual = |entry: &Entry| names.contains(&entry.name()) && setup.own_strategies().count() < 2;
        let chosen = setup.catalog.entries().iter().positions(|entry| entry.is_external() || is_usual(entry)).collect();
        if !board_was_chosen {
            setup.start = Start::new(Grid::open(USUAL_SIZE), "", setup.start.rules, Seed(1));
        }
        setup.start.seed = Seed(1);
        Self { setup, chosen, games: USUAL_GAMES, losses: None }
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.chosen.iter().map(|&index| &self.setup.catalog.entries()[index])
    }
}

/// The last benchmark, as far as it got.
#[derive(Resource)]
pub struct BenchmarkResults {
    pub start: Start,
    pub games: u32,
    losses: Option<Location>,
    /// Best first.
    pub reports: Vec<Report>,
    /// For each report.
    pub strategies: Vec<StrategyGames>,
    pub leaderboard: Leaderboard,
    /// Why each of the other strategies has none.
    pub failures: Vec<String>,
}

/// The games of one strategy.
pub struct StrategyGames {
    /// Worst first.
    pub ranked: Vec<Summary>,
    entry: Entry,
}

impl BenchmarkResults {
    fn new(options: &BenchmarkOptions) -> Self {
        Self {
            start: options.setup.start.clone(),
            games: options.games,
            losses: options.losses.clone(),
            reports: Vec::new(),
            strategies: Vec::new(),
            leaderboard: Leaderboard::new(&[], None),
            failures: Vec::new(),
        }
    }

    fn add(&mut self, entry: Entry, report: Report) {
        let mut ranked = report.results.clone();
        ranked.sort_by_key(|game| (game.outcome == Outcome::Won, game.length, Reverse(game.moves)));
        let place = self.reports.partition_point(|other| other.rank_against(&report).is_le());
        self.strategies.insert(place, StrategyGames { ranked, entry });
        self.reports.insert(place, report);
        self.leaderboard = Leaderboard::new(&self.reports, None);
    }
}
