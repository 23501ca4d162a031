//! "Why not there?": the verdict on each move from the paused position, and a ghost that plays one out.

use bevy::prelude::*;

use super::{
    MODE,
    session::{SnakeReadOnly, SnakeReadOnlyItem},
};
use crate::{
    app::{
        core::{
            activity::Activity,
            frame::FrameSystems,
            job::{self, Errand},
            requests::Request,
        },
        platform::work,
    },
    game::{Position, Seed},
    grid::Direction,
    replay::Replay,
    review::{self, Choice, Patience, Sketch, Verdict},
    scene::{Ghost, Overlay, Overlays},
};

/// A ghost goes at least this many moves a second, and takes at most this long over all of them.
const GHOST_SPEED: f32 = 7.0;
const MOST_GHOST_SECONDS: f32 = 4.0;
/// It rests at the end before it starts again.
const GHOST_REST_SECONDS: f32 = 1.5;
/// A way out is shown for this many moves after it is safe.
const MOVES_IN_SAFETY: usize = 4;

/// The move that the pointer is on.
#[derive(Event, Clone, Copy)]
pub struct PointAt(pub Option<Direction>);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (judge, walk_ghost).chain().run_if(in_state(MODE)).in_set(FrameSystems::Show).in_set(Judging),
    )
    .add_observer(|pointed: On<PointAt>, mut prospects: Single<&mut Prospects>| {
        prospects.pointed = pointed.0.map(|direction| Pointed { direction, seconds: 0.0, moves: 1 });
    });
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Judging;

#[derive(Component, Default)]
pub struct Prospects {
    /// The position that the choices are of, while they are on show.
    position: Option<Position>,
    pub choices: Vec<Choice>,
    pointed: Option<Pointed>,
}

struct Pointed {
    direction: Direction,
    seconds: f32,
    /// The moves that the ghost has made.
    moves: usize,
}

#[derive(Component)]
struct Judge;

impl Prospects {
    pub fn pointed(&self) -> Option<&Choice> {
        self.choices
            .iter()
            .find(|choice| self.pointed.as_ref().is_some_and(|pointed| pointed.direction == choice.direction))
    }

    /// The board as the move that is pointed at would leave it.
    pub fn ghost(&self) -> Option<Overlays> {
        let (position, verdict, pointed) = (self.position.as_ref()?, &self.pointed()?.verdict, self.pointed.as_ref()?);
        let (all, mut imagined) = (ghost_moves(verdict), position.clone());
        let made = &all[..pointed.moves.min(all.len())];
        made.iter().for_each(|&direction| _ = imagined.step(direction));
        let left = made.len() - (imagined.length() - position.length());
        let ghost = Ghost {
            cells: imagined.snake().take(made.len() + 1).collect(),
            vacated: position.snake().rev().take(left).collect(),
        };
        let is_fatal = matches!(verdict, Verdict::Trap { .. } | Verdict::Crash);
        let pocket = if let Verdict::Trap { cells, .. } = verdict { cells.clone() } else { Vec::new() };
        let dead_end = (is_fatal && made.len() == all.len()).then(|| imagined.head());
        Some(Overlays { ghost: Some(ghost), sketch: Sketch { pocket, dead_end, ..default() }, ..default() })
    }
}

fn ghost_moves(verdict: &Verdict) -> &[Direction] {
    match verdict {
        Verdict::Safe(way_out) => {
            &way_out.moves[..way_out.moves.len().min(way_out.through_free_cells + MOVES_IN_SAFETY)]
        }
        other => other.moves(),
    }
}

fn wants_verdicts(snake: &SnakeReadOnlyItem) -> bool {
    let is_at_rest = snake.clock.paused && !snake.clock.is_stepping() && snake.session.wave.is_none();
    is_at_rest && snake.overlays.choice.has(Overlay::Why) && snake.seen().open_question().is_none()
}

/// A glance settles nearly every move within the frame. The rest are searched in the background.
fn judge(snake: Single<(SnakeReadOnly, &mut Prospects)>, mut commands: Commands) {
    let (snake, mut prospects) = snake.into_inner();
    let position = Some(snake.board.position()).filter(|_| wants_verdicts(&snake));
    if position == prospects.position.as_ref() {
        return;
    }
    let choices = position.map(|position| review::choices(position, Patience::GLANCE)).unwrap_or_default();
    commands.queue(job::call_off::<Judge>);
    if let Some(position) = position.filter(|_| choices.iter().any(|choice| choice.verdict == Verdict::Unknown)) {
        commands.spawn((judge_thoroughly(position.clone()), Judge));
    }
    *prospects = Prospects { position: position.cloned(), choices, pointed: None };
}

fn judge_thoroughly(position: Position) -> Errand {
    Errand::start("Cannot judge the moves", async move || {
        let task = |start: Replay| Ok(review::choices(&start.position_at(0), Patience::THOROUGH));
        let choices = work::apart(Replay::starting_at(&position, Seed(0)), task).await?;
        Ok(Request::new(move |world| {
            let mut all = world.query::<&mut Prospects>();
            let asking = all.iter_mut(world).find(|prospects| prospects.position.as_ref() == Some(&position));
            asking.into_iter().for_each(|mut prospects| prospects.choices.clone_from(&choices));
        }))
    })
}

fn walk_ghost(time: Res<Time>, mut prospects: Single<&mut Prospects>, mut activity: ResMut<Activity>) {
    let length = prospects.pointed().map_or(0, |choice| ghost_moves(&choice.verdict).len());
    let Some(pointed) = prospects.bypass_change_detection().pointed.as_mut().filter(|_| length > 1) else { return };
    let speed = GHOST_SPEED.max(length as f32 / MOST_GHOST_SECONDS);
    pointed.seconds = (pointed.seconds + time.delta_secs()) % (length as f32 / speed + GHOST_REST_SECONDS);
    let moves = length.min(1 + (pointed.seconds * speed) as usize);
    if std::mem::replace(&mut pointed.moves, moves) != moves {
        prospects.set_changed();
    }
    activity.moves_if(true);
}
