//! Running a benchmark, saving its results, and playing one of its games again.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::anyhow;
use bevy::prelude::*;

use super::{Findings, MODE, Measured, Plan};
use crate::{
    app::{
        board::setup::{NewGame, SetEffort, ShowGame},
        core::{
            job::{self, Doing, Errand},
            keys::{self, Choose, Shortcut},
            notices::{self, Notices},
            requests::Request,
        },
        files::save::{self, Contents},
        platform::dialog::{Kind, Purpose, Wanted},
    },
    benchmark::{self, Benchmark, Progress, Report},
    game::Seed,
    replay,
    strategy::Entry,
};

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
        .add_observer(review)
        .add_observer(save_results);
}

/// On an errand that plays games. They stop when it is despawned.
#[derive(Component, Default)]
pub struct Playing(Arc<Progress>);

impl Drop for Playing {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Playing {
    pub fn games_done(&self) -> u64 {
        self.0.games()
    }
}

/// On the errand of a benchmark, with the number of its games.
#[derive(Component)]
pub struct Measuring(pub u64);

fn choose(chosen: On<Choose>, mut plan: ResMut<Plan>) {
    if chosen.0 < plan.setup.catalog.entries().len() {
        plan.chosen = &plan.chosen ^ &BTreeSet::from([chosen.0]);
    }
}

fn run(
    asked: On<Run>,
    plan: Res<Plan>,
    running: Query<Entity, With<Playing>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    running.iter().for_each(|errand| commands.entity(errand).despawn());
    if matches!(*asked, Run::StartOrCancel) && !running.is_empty() {
        return;
    }
    if plan.chosen.is_empty() {
        return notices.fail(&anyhow!("Choose at least one strategy to measure"));
    }
    let all = plan.setup.catalog.entries();
    let entries: Vec<Entry> =
        plan.chosen.iter().map(|&index| all[index].clone().with_effort(plan.setup.effort)).collect();
    let (playing, total) = (Playing::default(), u64::from(plan.games) * entries.len() as u64);
    let progress = Arc::clone(&playing.0);
    let mut measured =
        Measured { start: plan.setup.start.clone(), games: plan.games, findings: Vec::new(), failures: Vec::new() };
    let errand = Errand::start("The benchmark stopped", move || {
        let benchmark = Benchmark::new(measured.start.grid.clone(), measured.games).first_seed(measured.start.seed);
        for entry in entries {
            match job::guarded(|| Ok(benchmark.run_watched(&entry, &progress)?)).flatten() {
                Ok(report) => measured.findings.push(Findings::new(entry, report)),
                Err(error) => measured.failures.push(format!("{} has no results: {error:#}", entry.name())),
            }
        }
        Ok(Request::new(|world| world.insert_resource(measured)))
    });
    commands.spawn((errand, playing, Measuring(total)));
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
    let (benchmark, entry, playing) =
        (Benchmark::new(measured.start.grid.clone(), 1), entry.clone(), Playing::default());
    let progress = Arc::clone(&playing.0);
    let errand = Errand::start("Cannot play that game again", move || {
        let replay = benchmark.replay(&entry, game.seed, &progress)?;
        let remark = if replay.move_count() == game.moves.min(replay::MAX_MOVES) {
            Request::nothing()
        } else {
            notices::news(format!("{} played this seed differently the second time.", game.strategy))
        };
        Ok(Request::from(ShowGame::Replay(Box::new(replay))).then(remark))
    });
    // It must not open over whatever the user has gone on to.
    commands.spawn((errand, playing, Doing("Playing that game again…".to_owned()), DespawnOnExit(MODE)));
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
        kinds: vec![Kind { name: "Results", extensions: vec!["csv", "json"] }],
    };
    commands.queue(save::save(wanted, move |place| {
        let mut bytes = Vec::new();
        if place.has_extension("json") {
            benchmark::write_json(&reports, &mut bytes)?;
        } else {
            benchmark::write_csv(&reports, &mut bytes)?;
        }
        Ok(Contents { bytes, then: save::saved("the results", place) })
    }));
}
