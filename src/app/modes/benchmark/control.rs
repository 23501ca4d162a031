//! Running a benchmark, saving its results, and playing one of its games again.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use anyhow::{Result, anyhow};
use bevy::prelude::*;
use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    benchmark::{Benchmark, Report, Tally},
    game::Seed,
    replay,
    strategy::Entry,
};

use super::{BenchmarkOptions, BenchmarkResults, MODE, StrategyResults};
use crate::app::{
    board::setup::{NewGame, SetEffort, ShowGame, Start},
    core::{
        job::{BackgroundJob, JobLabel, JobProgress},
        keys::{self, Choose, Shortcut},
        notices::{Notices, Notify},
        requests::Request,
    },
    files::save,
    platform::file_choice::{DialogOptions, DialogPurpose},
    tasks::{self, writing::Contents},
    ui::fields::FieldFaults,
};

/// Enough to keep every core busy to the end, and few enough that handing them out costs nothing.
const MAX_BATCHES: usize = 256;

#[derive(Event, Clone, Copy)]
pub enum Run {
    StartOrCancel,
    /// Anew, in place of one that runs.
    Start,
}

#[derive(Event, Clone, Copy)]
pub struct SetGames(pub u32);

/// Plays one of the games again, to open it as a replay.
#[derive(Event, Clone, Copy)]
pub struct Review {
    pub strategy: usize,
    pub seed: Seed,
}

/// With the extension to offer. The name that is chosen settles the format.
#[derive(Event, Clone, Copy)]
pub struct SaveResults(pub &'static str);

pub const RUN: Shortcut<Run> = Shortcut::new("Space", "Run the benchmark, or cancel it", Run::StartOrCancel);
pub const SAVE_CSV: Shortcut<SaveResults> = Shortcut::new("Ctrl+S", "Save a row for each game", SaveResults("csv"));

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Measuring")
        .key(RUN)
        .key(Shortcut::new("R", "Run it again", Run::Start))
        .key(Shortcut::new("N", "Start from a new seed", NewGame::AnySeed))
        .note("1 to 9", "Choose a strategy, or leave it out");
    keys::bind(app, MODE, "Files").key(SAVE_CSV);
    let set_effort = |effort: On<SetEffort>, mut options: ResMut<BenchmarkOptions>| options.setup.effort = effort.0;
    let set_board = |change: On<NewGame>, mut options: ResMut<BenchmarkOptions>, mut notices: ResMut<Notices>| {
        notices.report(options.setup.start.change(&change));
    };
    app.add_observer(choose.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(set_board.run_if(in_state(MODE)))
        .add_observer(|games: On<SetGames>, mut options: ResMut<BenchmarkOptions>| options.games = games.0)
        .add_observer(run)
        .add_observer(finish)
        .add_observer(review)
        .add_observer(save_results);
}

/// On a job that plays games, which also has a [`JobProgress`].
#[derive(Component)]
pub struct PlaysGames;

/// On the job of a whole benchmark. It has the results so far, which a cancel keeps. As an event, it has finished.
#[derive(Component, Event, Clone)]
pub struct PartialResults(Arc<Mutex<Option<BenchmarkResults>>>);

impl PartialResults {
    fn add(&self, entry: Entry, report: Result<Report>) {
        let Ok(mut results) = self.0.lock() else { return };
        let Some(results) = &mut *results else { return };
        match report {
            Ok(report) => results.strategies.push(StrategyResults::new(entry, report)),
            Err(error) => results.failures.push(format!("{} has no results: {error:#}", entry.name())),
        }
    }

    fn take(&self) -> Option<BenchmarkResults> {
        self.0.lock().ok()?.take()
    }
}

fn choose(chosen: On<Choose>, mut options: ResMut<BenchmarkOptions>) {
    if chosen.0 < options.setup.catalog.entries().len() {
        options.chosen = &options.chosen ^ &BTreeSet::from([chosen.0]);
    }
}

fn run(
    asked: On<Run>,
    options: Res<BenchmarkOptions>,
    running: Query<(Entity, Option<&PartialResults>), With<PlaysGames>>,
    fields: Res<FieldFaults>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let is_cancel = matches!(*asked, Run::StartOrCancel) && !running.is_empty();
    if !is_cancel && notices.report(fields.check(MODE, &["Size", "Seed", "Games"])).is_none() {
        return;
    }
    running.iter().for_each(|(job, _)| commands.entity(job).despawn());
    if is_cancel {
        let so_far = running.iter().find_map(|(_, partial)| partial?.take());
        if let Some(results) = so_far.filter(|results| !results.strategies.is_empty()) {
            notices.tell("Cancelled. These are the strategies that had finished.".to_owned());
            commands.insert_resource(results);
        }
        return;
    }
    if options.chosen.is_empty() {
        return notices.fail(&anyhow!("Choose at least one strategy to measure"));
    }
    notices.clear_failures();
    let entries: Vec<Entry> = options.entries().map(|entry| entry.clone().with_effort(options.setup.effort)).collect();
    let (start, games, counter) = (options.setup.start.clone(), options.games, JobProgress::default());
    counter.set_total(u64::from(games) * entries.len() as u64);
    let results = BenchmarkResults { start: start.clone(), games, strategies: Vec::new(), failures: Vec::new() };
    let partial = PartialResults(Arc::new(Mutex::new(Some(results))));
    let (so_far, progress) = (partial.clone(), counter.clone());
    let job = BackgroundJob::start("The benchmark stopped", async move || {
        for entry in entries {
            let report = measure(&start, games, &entry, &progress).await;
            so_far.add(entry, report);
        }
        Ok(so_far.into())
    });
    commands.spawn((job, counter, PlaysGames, partial));
}

fn finish(finished: On<PartialResults>, mut commands: Commands) {
    finished.take().into_iter().for_each(|results| commands.insert_resource(results));
}

async fn measure(start: &Start, games: u32, entry: &Entry, progress: &Progress) -> Result<Report> {
    let benchmark = Arc::new(Benchmark::new(start.grid.clone(), games).rules(start.rules).first_seed(start.seed));
    let seeds = benchmark.seeds()?;
    let batches = seeds.chunks(seeds.len().div_ceil(MAX_BATCHES));
    let batches = batches.map(|seeds| (Arc::clone(&benchmark), entry.clone(), seeds.to_vec())).collect();
    let played = tasks::PLAY_GAMES.run_each(batches, progress);
    let mut tally = Tally::keeping_results();
    played.await?.into_iter().flatten().for_each(|game| tally.add(game));
    Ok(tally.report(entry, &benchmark))
}

/// Games are not recorded, because a seed gives the same game again.
fn review(
    asked: On<Review>,
    results: If<Res<BenchmarkResults>>,
    earlier: Query<Entity, (With<PlaysGames>, Without<PartialResults>)>,
    mut commands: Commands,
) {
    let Some(StrategyResults { ranked, entry, .. }) = results.strategies.get(asked.strategy) else { return };
    let Some(game) = ranked.iter().find(|game| game.seed == asked.seed).cloned() else { return };
    earlier.iter().for_each(|job| commands.entity(job).despawn());
    let benchmark = Benchmark::new(results.start.grid.clone(), 1).rules(results.start.rules);
    let (input, counter) = ((benchmark, entry.clone(), game.seed), JobProgress::default());
    let progress = counter.clone();
    let job = BackgroundJob::start("Cannot play that game again", async move || {
        let replay = tasks::RECORD_GAME.run_with_progress(input, &progress).await?;
        let remark = if replay.move_count() == game.moves.min(replay::MAX_MOVES) {
            Request::NOTHING
        } else {
            Notify::News(format!("{} played this seed differently the second time.", game.strategy)).into()
        };
        Ok(Request::from(ShowGame::Replay(Box::new(replay))).then(remark))
    });
    // It must not open over whatever the user has gone on to.
    commands.spawn((job, counter, PlaysGames, JobLabel("Playing that game again…".to_owned()), DespawnOnExit(MODE)));
}

fn save_results(
    asked: On<SaveResults>,
    results: Option<Res<BenchmarkResults>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let strategies = results.iter().flat_map(|results| &results.strategies);
    let reports: Vec<Report> = strategies.map(|strategy| strategy.report.clone()).collect();
    if reports.is_empty() {
        return notices.tell("There are no results to save yet.".to_owned());
    }
    let dialog = DialogOptions {
        title: "Save the results as .csv or .json",
        purpose: DialogPurpose::Save(format!("benchmark.{}", asked.0)),
        extensions: vec![asked.0],
    };
    commands.queue(save::save(dialog, Contents::Results(reports), |_| Request::NOTHING));
}
