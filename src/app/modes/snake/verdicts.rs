//! "Why not there?": the verdict on each move from the paused position, and a ghost that plays one out.

use bevy::prelude::*;
use tailchaser_grid::Direction;
use tailchaser_render::scene::{Overlay, Overlays};
use tailchaser_snake::{
    game::{Position, Seed},
    replay::Replay,
    review::{self, Choice, ReasonMarks, SearchBudget, Verdict},
};

use super::{
    MODE,
    session::{SnakeReadOnly, SnakeReadOnlyItem},
};
use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job},
    tasks,
};

/// A ghost goes at least this many moves a second, and takes at most this long over all of them.
const GHOST_SPEED: f32 = 7.0;
const MAX_GHOST_SECONDS: f32 = 4.0;
/// It rests at the end of each round, and for good after the last, so that the window can sleep.
const GHOST_REST_SECONDS: f32 = 1.5;
const GHOST_ROUNDS: f32 = 3.0;

/// The move that the pointer is on.
#[derive(Event, Clone, Copy)]
pub struct PointAt(pub Option<Direction>);

pub fn plugin(app: &mut App) {
    let systems = (judge, walk_ghost).chain().in_set(VerdictSystems);
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Show));
    app.add_observer(|pointed: On<PointAt>, mut verdicts: Single<&mut MoveVerdicts>| {
        verdicts.pointed = pointed.0.map(|direction| Pointed { direction, seconds: 0.0, moves: 1 });
    });
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerdictSystems;

#[derive(Component, Default)]
pub struct MoveVerdicts {
    /// The position that the choices are of, while they are on show.
    position: Option<Position>,
    pub choices: Vec<Choice>,
    pointed: Option<Pointed>,
    /// A search cannot be cancelled, so there is one at a time, which may be of an earlier position.
    thorough: Option<Job<(Position, Vec<Choice>)>>,
    /// Whether the choices are as good as they will get.
    is_settled: bool,
}

struct Pointed {
    direction: Direction,
    seconds: f32,
    /// The moves that the ghost has made.
    moves: usize,
}

impl MoveVerdicts {
    pub fn pointed(&self) -> Option<&Choice> {
        let direction = self.pointed.as_ref()?.direction;
        self.choices.iter().find(|choice| choice.direction == direction)
    }

    /// The board as the move that is pointed at would leave it.
    pub fn ghost(&self) -> Option<Overlays> {
        let (position, verdict, pointed) = (self.position.as_ref()?, &self.pointed()?.verdict, self.pointed.as_ref()?);
        let (all, mut imagined) = (verdict.moves(), position.clone());
        let made = &all[..pointed.moves.min(all.len())];
        made.iter().for_each(|&direction| _ = imagined.step(direction));
        let left = made.len() - (imagined.length() - position.length());
        let ghost = imagined.snake().take(made.len() + 1).filter(|_| !made.is_empty()).collect();
        let vacated = position.snake().rev().take(left).collect();
        let is_fatal = matches!(verdict, Verdict::Trap { .. } | Verdict::Crash);
        let pocket = verdict.trap_cells().to_vec();
        let dead_end = (is_fatal && made.len() == all.len()).then(|| imagined.head());
        Some(Overlays { ghost, vacated, marks: ReasonMarks { pocket, dead_end, ..default() }, ..default() })
    }
}

fn wants_verdicts(snake: &SnakeReadOnlyItem) -> bool {
    // One who takes over a game wants them before the first key too.
    let is_about_to_try = snake.view().play_state().waits_for_key && !snake.session.is_reviewing();
    let is_at_rest =
        (snake.clock.paused || is_about_to_try) && !snake.clock.is_stepping() && snake.session.wave.is_none();
    is_at_rest && snake.overlays.on(snake.board).has(Overlay::Why) && snake.view().open_question().is_none()
}

/// A glance settles nearly every move within the frame. The rest are searched in the background.
fn judge(snake: Single<(SnakeReadOnly, &mut MoveVerdicts)>, mut activity: ResMut<Activity>) {
    let (snake, mut verdicts) = snake.into_inner();
    let position = Some(snake.board.position()).filter(|_| wants_verdicts(&snake));
    if position != verdicts.position.as_ref() {
        let choices = position.map(|position| review::choices(position, SearchBudget::GLANCE)).unwrap_or_default();
        let (is_settled, thorough) =
            (choices.iter().all(|choice| choice.verdict != Verdict::Unknown), verdicts.thorough.take());
        *verdicts = MoveVerdicts { position: position.cloned(), choices, pointed: None, thorough, is_settled };
    }
    if let Some(result) = verdicts.bypass_change_detection().thorough.as_mut().and_then(Job::poll) {
        verdicts.thorough = None;
        match result {
            Ok((of, choices)) if position == Some(&of) => (verdicts.choices, verdicts.is_settled) = (choices, true),
            Ok(_) => {}
            Err(_) => verdicts.is_settled = true,
        }
    }
    if let Some(position) = position.filter(|_| !verdicts.is_settled && verdicts.thorough.is_none()).cloned() {
        verdicts.thorough = Some(Job::start(async move || {
            let choices = tasks::JUDGE_FIRST_MOVES.run(Replay::starting_at(&position, Seed(0))).await?;
            Ok((position, choices))
        }));
    }
    activity.waits_if(verdicts.thorough.is_some());
}

fn walk_ghost(time: Res<Time>, mut verdicts: Single<&mut MoveVerdicts>, mut activity: ResMut<Activity>) {
    let length = verdicts.pointed().map_or(0, |choice| choice.verdict.moves().len());
    let Some(pointed) = verdicts.bypass_change_detection().pointed.as_mut().filter(|_| length > 1) else { return };
    let speed = GHOST_SPEED.max(length as f32 / MAX_GHOST_SECONDS);
    let round = length as f32 / speed + GHOST_REST_SECONDS;
    pointed.seconds += time.delta_secs();
    let is_walking = pointed.seconds < GHOST_ROUNDS * round;
    let moves = if is_walking { length.min(1 + (pointed.seconds % round * speed) as usize) } else { length };
    if std::mem::replace(&mut pointed.moves, moves) != moves {
        verdicts.set_changed();
    }
    activity.moves_if(is_walking);
}
