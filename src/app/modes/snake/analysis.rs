//! Finding out about the game's past: the explanation of a past move, the milestones, and the last chance.

use std::{task::Poll, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use tailchaser_render::scene::Overlay;
use tailchaser_snake::{
    game::Outcome,
    playthrough::{Player, Speed},
    review::{ExplainedMove, StrategyRerun},
    strategy::{self},
};

use super::{
    MODE,
    analysis_results::{Card, LastChanceSearch, MilestoneRange},
    session::{Snake, SnakeItem},
};
use crate::app::{
    core::{
        activity::Activity,
        frame::FrameSystems,
        job::Job,
        keys::{self, Shortcut},
        notices::Notices,
    },
    platform::work,
    tasks,
};

/// The share of a frame that the strategy's rerun may take.
const RERUN_TIME: Duration = Duration::from_millis(6);
/// Slow enough to follow an escape, or to make one.
const ESCAPE_SPEED: Speed = Speed::PerSecond(4.0);

#[derive(Event, Clone, Copy)]
pub enum OpenLastChance {
    Open,
    /// These two play on from the last chance.
    TryByHand,
    HandToBest,
    Close,
}

pub const LAST_CHANCE: Shortcut<OpenLastChance> =
    Shortcut::new("E", "Go to the last chance before the death", OpenLastChance::Open);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Snake").key(LAST_CHANCE);
    let systems = (seek_last_chance, open_card, find_milestones, advance_rerun).chain().in_set(AnalysisSystems);
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Show)).add_observer(last_chance_search);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnalysisSystems;

fn seek_last_chance(mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut activity: ResMut<Activity>) {
    if matches!(snake.analysis.last_chance_search, LastChanceSearch::NotBegun)
        && snake.view().present().outcome() == Outcome::Died
    {
        let replay = snake.view().replay().into_owned();
        let search = async || tasks::FIND_LAST_CHANCE.run(replay).await;
        snake.analysis.last_chance_search = LastChanceSearch::Running(Job::start(search));
    }
    if let LastChanceSearch::Running(job) = &mut snake.analysis.bypass_change_detection().last_chance_search {
        activity.waits_if(true);
        if let Some(result) = job.poll() {
            let found = notices.report(result.map_err(|error| error.context("Cannot look for the last chance")));
            snake.analysis.last_chance_search = found.map_or(LastChanceSearch::Failed, LastChanceSearch::Done);
        }
    }
}

fn open_card(mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    if snake.analysis.card == Card::Awaited
        && matches!(snake.analysis.last_chance_search, LastChanceSearch::Done(_) | LastChanceSearch::Failed)
    {
        snake.analysis.card = if go_to_last_chance(&mut snake) { Card::Open } else { Card::Closed };
        if matches!(snake.analysis.last_chance_search, LastChanceSearch::Done(None)) {
            notices.tell("No way out was found in the part of this game that was recorded.".to_owned());
        }
    }
}

fn go_to_last_chance(snake: &mut SnakeItem) -> bool {
    snake.analysis.last_chance().map(|chance| chance.moves).inspect(|&moves| snake.seek(moves)).is_some()
}

fn last_chance_search(asked: On<OpenLastChance>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    let name = match *asked {
        OpenLastChance::Open if snake.view().present().outcome() != Outcome::Died => {
            return notices.tell("Only a game that ended in a death has a last chance.".to_owned());
        }
        OpenLastChance::Open => {
            if matches!(snake.analysis.last_chance_search, LastChanceSearch::Failed) {
                snake.analysis.last_chance_search = LastChanceSearch::NotBegun;
            }
            return snake.analysis.card = Card::Awaited;
        }
        OpenLastChance::Close => return snake.analysis.card = Card::Closed,
        OpenLastChance::TryByHand => Player::HUMAN,
        OpenLastChance::HandToBest => strategy::DEFAULT,
    };
    if let Some(player) = notices.report(snake.session.setup.player_named(name).map_err(Into::into))
        && go_to_last_chance(&mut snake)
    {
        snake.hand_over(player);
        if snake.board.takes_hints() {
            // Whoever retries a last chance has asked for its verdicts.
            snake.overlays.hints.set(Overlay::Why, true);
        }
        if snake.clock.speed.rate() > ESCAPE_SPEED.rate() {
            snake.clock.speed = ESCAPE_SPEED;
        }
    }
}

/// Only while the game stands still, so that it never slows one down.
fn find_milestones(mut snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let analysis = snake.analysis.bypass_change_detection();
    if let Some(result) = analysis.milestone_job.as_mut().and_then(Job::poll) {
        analysis.milestone_job = None;
        if let Ok(MilestoneRange { since, until, milestones }) = result {
            analysis.milestones.retain(|&(moves, _)| moves < since);
            analysis.milestones.extend(milestones);
            analysis.moves_seen = until;
        }
    }
    let view = snake.view();
    let (replay, stands_still) = (view.replay(), view.clock.paused || view.has_ended() || view.session.is_reviewing());
    let (until, moves_seen) = (replay.move_count(), view.analysis.moves_seen);
    if stands_still && until != moves_seen && view.analysis.milestone_job.is_none() {
        let since = replay.last_meal_by(moves_seen).unwrap_or(0);
        let input = (replay.into_owned(), view.session.setup.catalog.clone(), since);
        snake.analysis.milestone_job = Some(Job::start(async move || {
            // A failure costs only these marks, and is not tried again.
            Ok(MilestoneRange { since, until, milestones: tasks::FIND_MILESTONES.run(input).await.unwrap_or_default() })
        }));
    }
    activity.waits_if(snake.analysis.milestone_job.is_some());
}

fn advance_rerun(snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let SnakeItem { session, mut board, mut analysis, .. } = snake.into_inner();
    let Some(replay) = session.waiting.as_ref().and_then(|present| present.replay()) else { return };
    if board.past.as_ref().is_none_or(|past| past.explained.is_some()) {
        return;
    }
    let (started, moves, rerun) = (Instant::now(), board.position().moves(), &mut analysis.rerun);
    let heard = work::guarded(|| {
        let mut slices = std::iter::repeat_with(|| rerun.explained(replay, &session.setup.catalog, moves));
        slices.find(|slice| slice.is_ready() || started.elapsed() > RERUN_TIME).unwrap_or(Poll::Pending)
    });
    let heard = heard.unwrap_or_else(|_| {
        *rerun = StrategyRerun::default();
        Poll::Ready(ExplainedMove::as_played(replay, board.position()))
    });
    activity.moves_if(heard.is_pending());
    if let Poll::Ready(explained) = heard
        && let Some(past) = &mut board.past
    {
        past.learn(explained);
    }
}
