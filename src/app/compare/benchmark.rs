//! Many games of several strategies, played in the background.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;

use crate::{
    app::{
        Setup,
        action::Action,
        board::Board,
        intent::{Intent, Intents},
        job::Games,
        notices::Notices,
    },
    benchmark::{self, Benchmark, BenchmarkError, Report},
    files,
    game::{Outcome, Seed},
    grid::{Grid, Size},
    playthrough::Summary,
    replay::Replay,
    strategy::{self, Entry},
};

const USUAL_GAMES: u32 = 100;
const USUAL_SIDE: u16 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum BenchmarkIntent {
    SetGames(u32),
    /// Plays one of the games again, to open it as a replay.
    Review {
        strategy: usize,
        seed: Seed,
    },
}

/// How one strategy did.
pub(in crate::app) struct Findings {
    pub report: Report,
    /// Its games, worst first.
    pub ranked: Vec<Summary>,
    entry: Entry,
}

impl Findings {
    fn new(entry: Entry, report: Report) -> Self {
        let mut ranked = report.results.clone();
        ranked.sort_by_key(|game| (game.outcome == Outcome::Won, game.length, std::cmp::Reverse(game.moves)));
        Self { report, ranked, entry }
    }
}

type Finished = (Board, Vec<Findings>);

#[derive(Resource)]
pub(in crate::app) struct BenchmarkMode {
    pub setup: Setup,
    /// Places in the catalog.
    pub chosen: BTreeSet<usize>,
    pub games: u32,
    /// The last benchmark that finished, and its board.
    pub finished: Option<Finished>,
    running: Option<(Games<Result<Finished, BenchmarkError>>, u64)>,
    reviewing: Option<(Games<Result<Replay, BenchmarkError>>, Summary)>,
}

impl BenchmarkMode {
    /// Many games on the usual board take long, so it starts on a small one unless a flag chose the board.
    pub fn new(mut setup: Setup, board_was_chosen: bool) -> Self {
        let names = [setup.player.name(), strategy::DEFAULT, "scout", "shortcut"];
        let entries = setup.catalog.entries().iter().enumerate();
        let chosen = entries.filter(|(_, entry)| names.contains(&entry.name())).map(|(index, _)| index).collect();
        if !board_was_chosen {
            setup.board = Board::new(Grid::open(Size::clamped(USUAL_SIDE, USUAL_SIDE)), "", Seed(1));
        }
        setup.board.seed = Seed(1);
        Self { setup, chosen, games: USUAL_GAMES, finished: None, running: None, reviewing: None }
    }

    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Act(Action::TogglePause) if self.is_busy() => (self.running, self.reviewing) = (None, None),
            Intent::Act(Action::TogglePause | Action::Restart) => self.start()?,
            Intent::Choose(index) if index < self.setup.catalog.entries().len() => {
                self.chosen = &self.chosen ^ &BTreeSet::from([index]);
            }
            Intent::SetEffort(effort) => self.setup.effort = effort,
            Intent::Benchmark(BenchmarkIntent::SetGames(games)) => self.games = games,
            Intent::Benchmark(BenchmarkIntent::Review { strategy, seed }) => self.review(strategy, seed),
            other => {
                if let Some(board) = self.setup.board.after(&other) {
                    board.new_game()?;
                    self.setup.board = board;
                }
            }
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.reviewing.is_some()
    }

    /// Calls off a game that is being played again, so that it does not open over something else.
    pub fn leave(&mut self) {
        self.reviewing = None;
    }

    /// The games finished and the games in all, while a benchmark runs.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.running.as_ref().map(|(games, total)| (games.progress.games(), *total))
    }

    /// Saves JSON if the name ends in `.json`, and CSV otherwise.
    pub fn save(&self, path: &Path) -> Result<()> {
        let (_, findings) = self.finished.as_ref().context("there are no results yet")?;
        let reports: Vec<Report> = findings.iter().map(|findings| findings.report.clone()).collect();
        let mut output = files::Output::create(path)?;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            benchmark::write_json(&reports, &mut output)?;
        } else {
            benchmark::write_csv(&reports, &mut output)?;
        }
        Ok(output.commit()?)
    }

    fn start(&mut self) -> Result<()> {
        ensure!(!self.chosen.is_empty(), "Choose at least one strategy to measure");
        let all = self.setup.catalog.entries();
        let entries: Vec<Entry> =
            self.chosen.iter().map(|&index| all[index].clone().with_effort(self.setup.effort)).collect();
        let (board, total) = (self.setup.board.clone(), u64::from(self.games) * entries.len() as u64);
        let benchmark = Benchmark::new(board.grid.clone(), self.games).first_seed(board.seed);
        let games = Games::spawn(move |progress| {
            let measure = |entry| benchmark.run_watched(&entry, progress).map(|report| Findings::new(entry, report));
            Ok((board, entries.into_iter().map(measure).collect::<Result<_, _>>()?))
        });
        self.running = Some((games, total));
        Ok(())
    }

    /// Games are not recorded, because a seed gives the same game again.
    fn review(&mut self, strategy: usize, seed: Seed) {
        let Some((board, findings)) = &self.finished else { return };
        let Some(findings) = findings.get(strategy) else { return };
        let Some(game) = findings.ranked.iter().find(|game| game.seed == seed) else { return };
        let (benchmark, entry) = (Benchmark::new(board.grid.clone(), 1), findings.entry.clone());
        self.reviewing = Some((Games::spawn(move |progress| benchmark.replay(&entry, seed, progress)), game.clone()));
    }
}

pub(super) fn collect(mut mode: ResMut<BenchmarkMode>, mut notices: ResMut<Notices>, mut intents: ResMut<Intents>) {
    if let Some((mut games, _)) = mode.running.take_if(|(games, _)| games.job.is_over()) {
        match games.job.poll() {
            Some(Ok(finished)) => mode.finished = Some(finished),
            Some(Err(error)) => notices.failure(&anyhow::Error::from(error).context("The benchmark stopped")),
            None => notices.failure(&anyhow::anyhow!("The benchmark stopped: a strategy crashed")),
        }
    }
    if let Some((mut games, measured)) = mode.reviewing.take_if(|(games, _)| games.job.is_over()) {
        match games.job.poll() {
            Some(Ok(replay)) => {
                if replay.move_count() != measured.moves.min(crate::replay::MAX_MOVES) {
                    notices.news(format!("{} played this seed differently the second time.", measured.strategy));
                }
                intents.push(Intent::OpenGame(Box::new(replay)));
            }
            Some(Err(error)) => notices.failure(&anyhow::Error::from(error).context("Cannot play that game again")),
            None => notices.failure(&anyhow::anyhow!("Cannot play that game again: the strategy crashed")),
        }
    }
}
