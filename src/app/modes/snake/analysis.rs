//! Finding out about the game's past: the explanation of a past move, the milestones, and why it was lost.

use std::{ops::Range, task::Poll, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use tailchaser_render::scene::Overlay;
use tailchaser_snake::{
    playthrough::{Player, Speed},
    review::{Diagnosis, ExplainedMove, Milestone, StrategyRerun},
    strategy,
};

use super::{
    MODE,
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

/// Each with its move.
type Milestones = Vec<(u64, Milestone)>;

/// What has been found out. It holds for as long as the replay only grows.
#[derive(Component, Default)]
pub struct Analysis {
    rerun: StrategyRerun,
    pub milestones: Milestones,
    /// The moves that have been looked through for milestones.
    pub moves_seen: u64,
    /// It gives the milestones in a range of moves.
    milestone_job: Option<Job<(Range<u64>, Milestones)>>,
    search: Search,
    /// The moves that the game had when the search began. One that stalled or failed may go on.
    searched_at: u64,
    pub card: Card,
}

#[derive(Default)]
enum Search {
    #[default]
    NotBegun,
    Running(Job<Option<Diagnosis>>),
    Done(Option<Diagnosis>),
    Failed,
}

/// The card that says why the game was lost.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Card {
    #[default]
    Closed,
    /// It was asked for before the search had ended.
    Awaited,
    Open,
}

impl Analysis {
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        if let Search::Done(found) = &self.search { found.as_ref() } else { None }
    }
}

#[derive(Event, Clone, Copy)]
pub enum DiagnosisAction {
    Open,
    /// These two play on from its position.
    TryByHand,
    HandToBest,
    Close,
}

pub const DIAGNOSE: Shortcut<DiagnosisAction> =
    Shortcut::new("E", msgid!("Show why the game was lost"), DiagnosisAction::Open);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Snake")).key(DIAGNOSE);
    let systems = (diagnose, open_card, find_milestones, advance_rerun).chain().in_set(AnalysisSystems);
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Show)).add_observer(apply_action);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnalysisSystems;

fn diagnose(mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut activity: ResMut<Activity>) {
    let (moves, is_begun) = (snake.view().replay().move_count(), !matches!(snake.analysis.search, Search::NotBegun));
    if is_begun && moves != snake.analysis.searched_at {
        (snake.analysis.search, snake.analysis.card) = (Search::NotBegun, Card::Closed);
    } else if !is_begun && Diagnosis::is_possible(&snake.view().replay()) {
        snake.analysis.searched_at = moves;
        let replay = snake.view().replay().into_owned();
        let find = async || tasks::DIAGNOSE.run(replay).await;
        snake.analysis.search = Search::Running(Job::start(find));
    }
    if let Search::Running(job) = &mut snake.analysis.bypass_change_detection().search {
        activity.waits_if(true);
        if let Some(result) = job.poll() {
            let found = notices.report(result.map_err(|error| error.context(tr!("Cannot find why the game was lost"))));
            snake.analysis.search = found.map_or(Search::Failed, Search::Done);
        }
    }
}

fn open_card(mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    if snake.analysis.card == Card::Awaited && matches!(snake.analysis.search, Search::Done(_) | Search::Failed) {
        snake.analysis.card = if go_to_diagnosis(&mut snake) { Card::Open } else { Card::Closed };
        if matches!(snake.analysis.search, Search::Done(None)) {
            let news = match snake.view().replay().failure().is_some() {
                true => tr!("No last chance was found: the game was lost by the failure itself."),
                false => tr!("No way out was found in the part of this game that was recorded."),
            };
            notices.tell(news.to_owned());
        }
    }
}

fn go_to_diagnosis(snake: &mut SnakeItem) -> bool {
    snake.analysis.diagnosis().map(Diagnosis::moves).inspect(|&moves| snake.seek(moves)).is_some()
}

fn apply_action(asked: On<DiagnosisAction>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    let name = match *asked {
        DiagnosisAction::Open if !Diagnosis::is_possible(&snake.view().replay()) => {
            return notices.tell(tr!("Only a game that was lost can be reviewed in this way.").to_owned());
        }
        DiagnosisAction::Open => {
            if matches!(snake.analysis.search, Search::Failed) {
                snake.analysis.search = Search::NotBegun;
            }
            return snake.analysis.card = Card::Awaited;
        }
        DiagnosisAction::Close => return snake.analysis.card = Card::Closed,
        DiagnosisAction::TryByHand => Player::HUMAN,
        DiagnosisAction::HandToBest => strategy::DEFAULT,
    };
    if let Some(player) = notices.report(snake.session.setup.player_named(name).map_err(Into::into))
        && go_to_diagnosis(&mut snake)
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
        if let Ok((range, milestones)) = result {
            analysis.milestones.retain(|&(moves, _)| moves < range.start);
            analysis.milestones.extend(milestones);
            analysis.moves_seen = range.end;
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
            Ok((since..until, tasks::FIND_MILESTONES.run(input).await.unwrap_or_default()))
        }));
    }
    activity.waits_if(snake.analysis.milestone_job.is_some());
}

fn advance_rerun(snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let SnakeItem { session, mut board, mut analysis, .. } = snake.into_inner();
    let Some(replay) = session.present.as_ref().and_then(|present| present.replay()) else { return };
    if board.past.as_ref().is_none_or(|past| past.explained.is_some()) {
        return;
    }
    let (started, moves, rerun) = (Instant::now(), board.position().moves(), &mut analysis.rerun);
    let poll = work::guarded(|| {
        let mut slices = std::iter::repeat_with(|| rerun.explained(replay, &session.setup.catalog, moves));
        slices.find(|slice| slice.is_ready() || started.elapsed() > RERUN_TIME).unwrap_or(Poll::Pending)
    });
    let poll = poll.unwrap_or_else(|_| {
        *rerun = StrategyRerun::default();
        Poll::Ready(ExplainedMove::as_played(replay, board.position()))
    });
    activity.moves_if(poll.is_pending());
    if let Poll::Ready(explained) = poll
        && let Some(past) = &mut board.past
    {
        past.learn(explained);
    }
}
