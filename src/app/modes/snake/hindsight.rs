//! Finding out about the game's past: the account of a past move, the milestones, and the last chance.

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
    findings::{Card, Chronicle, Search},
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

/// The share of a frame that the witness may take.
const RERUN_TIME: Duration = Duration::from_millis(6);
/// Slow enough to follow an escape, or to make one.
const ESCAPE_SPEED: Speed = Speed::PerSecond(4.0);

#[derive(Event, Clone, Copy)]
pub enum Inquest {
    Open,
    /// These two play on from the last chance.
    TryByHand,
    HandToBest,
    Close,
}

pub const LAST_CHANCE: Shortcut<Inquest> = Shortcut::new("E", "Go to the last chance before the death", Inquest::Open);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Snake").key(LAST_CHANCE);
    let systems = (seek_last_chance, open_card, chronicle, advance_rerun).chain().in_set(Looking);
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Show)).add_observer(inquest);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Looking;

fn seek_last_chance(mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut activity: ResMut<Activity>) {
    if matches!(snake.hindsight.inquest, Search::NotBegun) && snake.seen().present().outcome() == Outcome::Died {
        let replay = snake.seen().replay().into_owned();
        let search = async || tasks::FIND_LAST_CHANCE.run(replay).await;
        snake.hindsight.inquest = Search::Running(Job::start(search));
    }
    if let Search::Running(job) = &mut snake.hindsight.bypass_change_detection().inquest {
        activity.waits_if(true);
        if let Some(result) = job.poll() {
            let found = notices.report(result.map_err(|error| error.context("Cannot look for the last chance")));
            snake.hindsight.inquest = found.map_or(Search::Failed, Search::Done);
        }
    }
}

fn open_card(mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    if snake.hindsight.card == Card::Awaited && matches!(snake.hindsight.inquest, Search::Done(_) | Search::Failed) {
        snake.hindsight.card = if go_to_last_chance(&mut snake) { Card::Open } else { Card::Closed };
        if matches!(snake.hindsight.inquest, Search::Done(None)) {
            notices.tell("No way out was found in the part of this game that was recorded.".to_owned());
        }
    }
}

fn go_to_last_chance(snake: &mut SnakeItem) -> bool {
    snake.hindsight.last_chance().map(|chance| chance.moves).inspect(|&moves| snake.seek(moves)).is_some()
}

fn inquest(asked: On<Inquest>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    let name = match *asked {
        Inquest::Open if snake.seen().present().outcome() != Outcome::Died => {
            return notices.tell("Only a game that ended in a death has a last chance.".to_owned());
        }
        Inquest::Open => {
            if matches!(snake.hindsight.inquest, Search::Failed) {
                snake.hindsight.inquest = Search::NotBegun;
            }
            return snake.hindsight.card = Card::Awaited;
        }
        Inquest::Close => return snake.hindsight.card = Card::Closed,
        Inquest::TryByHand => Player::HUMAN,
        Inquest::HandToBest => strategy::DEFAULT,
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
fn chronicle(mut snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let hindsight = snake.hindsight.bypass_change_detection();
    if let Some(result) = hindsight.chronicler.as_mut().and_then(Job::poll) {
        hindsight.chronicler = None;
        if let Ok(Chronicle { since, until, milestones }) = result {
            hindsight.milestones.retain(|&(moves, _)| moves < since);
            hindsight.milestones.extend(milestones);
            hindsight.moves_seen = until;
        }
    }
    let seen = snake.seen();
    let (replay, stands_still) = (seen.replay(), seen.clock.paused || seen.has_ended() || seen.session.is_reviewing());
    let (until, moves_seen) = (replay.move_count(), seen.hindsight.moves_seen);
    if stands_still && until != moves_seen && seen.hindsight.chronicler.is_none() {
        let since = replay.last_meal_by(moves_seen).unwrap_or(0);
        let input = (replay.into_owned(), seen.session.setup.catalog.clone(), since);
        snake.hindsight.chronicler = Some(Job::start(async move || {
            // A failure costs only these marks, and is not tried again.
            Ok(Chronicle { since, until, milestones: tasks::FIND_MILESTONES.run(input).await.unwrap_or_default() })
        }));
    }
    activity.waits_if(snake.hindsight.chronicler.is_some());
}

fn advance_rerun(snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let SnakeItem { session, mut board, mut hindsight, .. } = snake.into_inner();
    let Some(replay) = session.waiting.as_ref().and_then(|present| present.replay()) else { return };
    if board.past.as_ref().is_none_or(|past| past.explained.is_some()) {
        return;
    }
    let (started, moves, rerun) = (Instant::now(), board.position().moves(), &mut hindsight.rerun);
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
