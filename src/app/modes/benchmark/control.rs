//! Running a benchmark, and playing one of its games again.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result, anyhow};
use bevy::prelude::*;
use itertools::Itertools;
use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    benchmark::{Benchmark, Leaderboard, Report, Tally},
    game::{Outcome, Seed},
    strategy::{Entry, external::Host},
};

use super::{BenchmarkOptions, BenchmarkResults, MODE, StrategyGames};
use crate::app::{
    board::setup::{LoadCause, Measure, NewGame, ProgramsLoaded, SetEffort, ShowGame, Start},
    core::{
        job::{BackgroundJob, JobLabel, JobProgress},
        keys::{self, Choose, Shortcut},
        mode::SwitchMode,
        notices::{Notices, Notify},
        requests::Request,
    },
    platform::{Arrival, location::Location, work},
    tasks,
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

/// The index of the strategy that all others are compared with. With none, each is compared with the next.
#[derive(Event, Clone, Copy)]
pub struct SetBaseline(pub Option<usize>);

pub const RUN: Shortcut<Run> = Shortcut::new("Space", msgid!("Run the benchmark, or cancel it"), Run::StartOrCancel);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Measuring"))
        .key(RUN)
        .key(Shortcut::new("R", msgid!("Run it again"), Run::Start))
        .key(Shortcut::new("N", msgid!("Start from a new seed"), NewGame::AnySeed))
        .note(msgid!("1 to 9"), msgid!("Choose a strategy, or leave it out"));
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
        .add_observer(set_baseline)
        .add_observer(measure_on)
        .add_observer(take_programs);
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
            Ok(report) => results.add(entry, report),
            Err(error) => results.failures.push(tr!("{name} has no results: {error:#}", name = entry.name())),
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
    if !is_cancel && notices.report(fields.check(MODE, &[msgid!("Size"), msgid!("Seed"), msgid!("Games")])).is_none() {
        return;
    }
    running.iter().for_each(|(job, _)| commands.entity(job).despawn());
    if is_cancel {
        let so_far = running.iter().find_map(|(_, partial)| partial?.take());
        if let Some(results) = so_far.filter(|results| !results.strategies.is_empty()) {
            notices.tell(tr!("Cancelled. These are the strategies that had finished.").to_owned());
            commands.insert_resource(results);
        } else if running.iter().any(|(_, partial)| partial.is_some()) {
            notices.tell(tr!("Cancelled, before any strategy had finished.").to_owned());
            commands.remove_resource::<BenchmarkResults>();
        }
        return;
    }
    if options.chosen.is_empty() {
        return notices.fail(&anyhow!(tr!("Choose at least one strategy to measure")));
    }
    notices.clear_failures();
    let entries: Vec<Entry> = options.entries().map(|entry| entry.clone().with_effort(options.setup.effort)).collect();
    let (start, games, counter) = (options.setup.start.clone(), options.games, JobProgress::default());
    counter.set_total(u64::from(games) * entries.len() as u64);
    let partial = PartialResults(Arc::new(Mutex::new(Some(BenchmarkResults::new(&options)))));
    let (so_far, progress, losses) = (partial.clone(), counter.clone(), options.losses.clone());
    let job = BackgroundJob::start(tr!("The benchmark stopped"), async move || {
        for entry in entries {
            let report = measure(&start, games, &entry, &losses, &progress).await;
            entry.host().into_iter().for_each(Host::close);
            so_far.add(entry, report);
        }
        Ok(so_far.into())
    });
    commands.spawn((job, counter, PlaysGames, partial));
}

fn finish(finished: On<PartialResults>, mut commands: Commands) {
    finished.take().into_iter().for_each(|results| commands.insert_resource(results));
}

async fn measure(
    start: &Start,
    games: u32,
    entry: &Entry,
    losses: &Option<Location>,
    progress: &Progress,
) -> Result<Report> {
    let benchmark = Benchmark::new(start.grid.clone(), games).rules(start.rules).first_seed(start.seed);
    let benchmark = Arc::new(benchmark.recorded(losses.is_some()));
    let seeds = benchmark.seeds()?;
    let count = work::python_workers().filter(|_| entry.is_external()).unwrap_or(MAX_BATCHES);
    let batches = seeds.chunks(seeds.len().div_ceil(count));
    let batches =
        batches.map(|seeds| (Arc::clone(&benchmark), entry.clone(), seeds.to_vec(), losses.clone())).collect();
    let played = tasks::PLAY_GAMES.with_python(entry.is_external()).run_each(batches, progress).await?;
    let mut tally = Tally::keeping_results(&benchmark);
    played.into_iter().flatten().for_each(|game| tally.add(game));
    Ok(tally.report(entry))
}

fn set_baseline(baseline: On<SetBaseline>, mut results: If<ResMut<BenchmarkResults>>) {
    results.leaderboard = Leaderboard::new(&results.reports, baseline.0);
}

fn measure_on(asked: On<Measure>, mut options: ResMut<BenchmarkOptions>, mut commands: Commands) {
    options.setup.start = asked.0.clone();
    commands.queue(Request::from(SwitchMode::To(MODE)).then(Run::Start));
}

/// Several programs at once are a tournament.
fn take_programs(loaded: On<ProgramsLoaded>, mut options: ResMut<BenchmarkOptions>, mut commands: Commands) {
    let BenchmarkOptions { setup, chosen, .. } = &mut *options;
    loaded.entries.iter().for_each(|entry| setup.add(entry));
    if loaded.cause == LoadCause::Saved {
        return;
    }
    if loaded.entries.len() > 1 {
        chosen.clear();
        commands.queue(Request::from(SwitchMode::To(MODE)));
    }
    let is_loaded = |entry: &Entry| loaded.entries.iter().any(|loaded| loaded.name() == entry.name());
    chosen.extend(setup.catalog.entries().iter().positions(is_loaded));
}

/// A game that was not kept is played again, because a seed gives the same one unless the strategy has its own dice.
fn review(
    asked: On<Review>,
    results: If<Res<BenchmarkResults>>,
    earlier: Query<Entity, (With<PlaysGames>, Without<PartialResults>)>,
    mut commands: Commands,
) {
    let Some(StrategyGames { ranked, entry }) = results.strategies.get(asked.strategy) else { return };
    let Some(game) = ranked.iter().find(|game| game.seed == asked.seed).cloned() else { return };
    earlier.iter().for_each(|job| commands.entity(job).despawn());
    if let Some(folder) = results.losses.as_ref().filter(|_| game.outcome != Outcome::Won) {
        return commands.trigger(Arrival::File(folder.holding(&game.file_name())));
    }
    let benchmark = Benchmark::new(results.start.grid.clone(), 1).rules(results.start.rules);
    let (input, counter) = ((benchmark, entry.clone(), game.seed), JobProgress::default());
    let progress = counter.clone();
    let job = BackgroundJob::start(tr!("Cannot play that game again"), async move || {
        let again = tasks::RECORD_GAME.with_python(input.1.is_external()).run_with_progress(input, &progress).await?;
        let remark = if (again.summary.moves, again.summary.length) == (game.moves, game.length) {
            Request::NOTHING
        } else {
            Notify::News(tr!("{strategy} played this seed differently the second time.", strategy = game.strategy))
                .into()
        };
        Ok(Request::from(ShowGame::Replay(again.replay.context(tr!("it was not recorded"))?)).then(remark))
    });
    // It must not open over whatever the user has gone on to.
    commands.spawn((
        job,
        counter,
        PlaysGames,
        JobLabel(tr!("Playing that game again…").to_owned()),
        DespawnOnExit(MODE),
    ));
}
