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

use super::{Findings, MODE, Measured, Plan};
use crate::app::{
    board::setup::{NewGame, SetEffort, ShowGame, Start},
    core::{
        job::{Doing, Errand, Watched},
        keys::{self, Choose, Shortcut},
        notices::{Notices, Notify},
        requests::Request,
    },
    files::save,
    platform::wanted::{Purpose, Wanted},
    tasks::{self, writing::Contents},
    ui::fields::FieldFaults,
};

/// Enough to keep every core busy to the end, and few enough that handing them out costs nothing.
const MOST_BATCHES: usize = 256;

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
    let set_effort = |effort: On<SetEffort>, mut plan: ResMut<Plan>| plan.setup.effort = effort.0;
    let set_board = |change: On<NewGame>, mut plan: ResMut<Plan>, mut notices: ResMut<Notices>| {
        notices.report(plan.setup.start.change(&change));
    };
    app.add_observer(choose.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(set_board.run_if(in_state(MODE)))
        .add_observer(|games: On<SetGames>, mut plan: ResMut<Plan>| plan.games = games.0)
        .add_observer(run)
        .add_observer(finish)
        .add_observer(review)
        .add_observer(save_results);
}

/// On an errand that plays games, which is also [`Watched`].
#[derive(Component)]
pub struct Playing;

/// On the errand of a whole benchmark. It has the results so far, which a cancel keeps. As an event, it has finished.
#[derive(Component, Event, Clone)]
pub struct Measuring(Arc<Mutex<Option<Measured>>>);

impl Measuring {
    fn add(&self, entry: Entry, report: Result<Report>) {
        let Ok(mut measured) = self.0.lock() else { return };
        let Some(measured) = &mut *measured else { return };
        match report {
            Ok(report) => measured.findings.push(Findings::new(entry, report)),
            Err(error) => measured.failures.push(format!("{} has no results: {error:#}", entry.name())),
        }
    }

    fn take(&self) -> Option<Measured> {
        self.0.lock().ok()?.take()
    }
}

fn choose(chosen: On<Choose>, mut plan: ResMut<Plan>) {
    if chosen.0 < plan.setup.catalog.entries().len() {
        plan.chosen = &plan.chosen ^ &BTreeSet::from([chosen.0]);
    }
}

fn run(
    asked: On<Run>,
    plan: Res<Plan>,
    running: Query<(Entity, Option<&Measuring>), With<Playing>>,
    fields: Res<FieldFaults>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let is_cancel = matches!(*asked, Run::StartOrCancel) && !running.is_empty();
    if !is_cancel && notices.report(fields.check(MODE, &["Size", "Seed", "Games"])).is_none() {
        return;
    }
    running.iter().for_each(|(errand, _)| commands.entity(errand).despawn());
    if is_cancel {
        let so_far = running.iter().find_map(|(_, measuring)| measuring?.take());
        if let Some(measured) = so_far.filter(|measured| !measured.findings.is_empty()) {
            notices.tell("Cancelled. These are the strategies that had finished.".to_owned());
            commands.insert_resource(measured);
        }
        return;
    }
    if plan.chosen.is_empty() {
        return notices.fail(&anyhow!("Choose at least one strategy to measure"));
    }
    notices.clear_failures();
    let all = plan.setup.catalog.entries();
    let entries: Vec<Entry> =
        plan.chosen.iter().map(|&index| all[index].clone().with_effort(plan.setup.effort)).collect();
    let watched = Watched::default();
    watched.set_total(u64::from(plan.games) * entries.len() as u64);
    let progress = watched.clone();
    let measured =
        Measured { start: plan.setup.start.clone(), games: plan.games, findings: Vec::new(), failures: Vec::new() };
    let (start, games) = (measured.start.clone(), measured.games);
    let measuring = Measuring(Arc::new(Mutex::new(Some(measured))));
    let so_far = measuring.clone();
    let errand = Errand::start("The benchmark stopped", async move || {
        for entry in entries {
            let report = measure(&start, games, &entry, &progress).await;
            so_far.add(entry, report);
        }
        Ok(so_far.into())
    });
    commands.spawn((errand, watched, Playing, measuring));
}

fn finish(finished: On<Measuring>, mut commands: Commands) {
    finished.take().into_iter().for_each(|measured| commands.insert_resource(measured));
}

async fn measure(start: &Start, games: u32, entry: &Entry, progress: &Progress) -> Result<Report> {
    let benchmark = Arc::new(Benchmark::new(start.grid.clone(), games).rules(start.rules).first_seed(start.seed));
    let seeds = benchmark.seeds()?;
    let batches = seeds.chunks(seeds.len().div_ceil(MOST_BATCHES));
    let batches = batches.map(|seeds| (Arc::clone(&benchmark), entry.clone(), seeds.to_vec())).collect();
    let played = tasks::PLAY_GAMES.run_each(batches, progress);
    let mut tally = Tally::keeping_results();
    played.await?.into_iter().flatten().for_each(|game| tally.add(game));
    Ok(tally.report(entry, &benchmark))
}

/// Games are not recorded, because a seed gives the same game again.
fn review(
    asked: On<Review>,
    measured: If<Res<Measured>>,
    earlier: Query<Entity, (With<Playing>, Without<Measuring>)>,
    mut commands: Commands,
) {
    let Some(Findings { ranked, entry, .. }) = measured.findings.get(asked.strategy) else { return };
    let Some(game) = ranked.iter().find(|game| game.seed == asked.seed).cloned() else { return };
    earlier.iter().for_each(|errand| commands.entity(errand).despawn());
    let (asked, watched) = (
        (Benchmark::new(measured.start.grid.clone(), 1).rules(measured.start.rules), entry.clone(), game.seed),
        Watched::default(),
    );
    let progress = watched.clone();
    let errand = Errand::start("Cannot play that game again", async move || {
        let replay = tasks::RECORD_GAME.run_with_progress(asked, &progress).await?;
        let remark = if replay.move_count() == game.moves.min(replay::MAX_MOVES) {
            Request::NOTHING
        } else {
            Notify::News(format!("{} played this seed differently the second time.", game.strategy)).into()
        };
        Ok(Request::from(ShowGame::Replay(Box::new(replay))).then(remark))
    });
    // It must not open over whatever the user has gone on to.
    commands.spawn((errand, watched, Playing, Doing("Playing that game again…".to_owned()), DespawnOnExit(MODE)));
}

fn save_results(
    asked: On<SaveResults>,
    measured: Option<Res<Measured>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let findings = measured.iter().flat_map(|measured| &measured.findings);
    let reports: Vec<Report> = findings.map(|findings| findings.report.clone()).collect();
    if reports.is_empty() {
        return notices.tell("There are no results to save yet.".to_owned());
    }
    let wanted = Wanted {
        title: "Save the results as .csv or .json",
        purpose: Purpose::Save(format!("benchmark.{}", asked.0)),
        extensions: vec![asked.0],
    };
    commands.queue(save::save(wanted, Contents::Results(reports), |_| Request::NOTHING));
}
