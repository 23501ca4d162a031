//! The schedule that plays one move, and the system that runs it as often as the frame allows.

mod food;
mod movement;
mod pathfinding;

use std::time::{Duration, Instant};

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::{SystemParam, SystemState},
    },
    prelude::*,
};

use super::{FrameSystems, arena::Arena, compare::RaceMode, mode::Mode, settings::Settings, snake::SnakeMode};

/// Ticks get half as long as the rest of the last frame took, within these bounds. That keeps two
/// thirds of the frame rate, on a slow screen or a fast one.
const LEAST_BUDGET: Duration = Duration::from_millis(1);
const MOST_BUDGET: Duration = Duration::from_millis(12);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// The order of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TickSystems {
    Plan,
    Move,
    SpawnFood,
}

/// Whether this tick may move, or only plan so that the overlays can show the next move.
#[derive(Resource, Default)]
struct MayMove(bool);

pub(super) fn plugin(app: &mut App) {
    let mut schedule = Schedule::new(Tick);
    schedule.set_executor(SingleThreadedExecutor::new());
    app.add_schedule(schedule)
        .init_resource::<MayMove>()
        .configure_sets(Tick, (TickSystems::Plan, TickSystems::Move, TickSystems::SpawnFood).chain())
        .add_plugins((pathfinding::PathfindingPlugin, movement::plugin, food::plugin))
        .add_systems(Update, run_ticks.in_set(FrameSystems::Tick));
}

/// The arena that is being played on the screen.
#[derive(SystemParam)]
pub(super) struct LiveArena<'w> {
    mode: Res<'w, Mode>,
    snake: ResMut<'w, SnakeMode>,
    race: ResMut<'w, RaceMode>,
}

impl LiveArena<'_> {
    fn get(&mut self) -> Option<&mut Arena> {
        match *self.mode {
            Mode::Snake => self.snake.live_arena(),
            Mode::Race => Some(&mut self.race.arena),
            Mode::Maze | Mode::Benchmark => None,
        }
    }

    fn about_to_move(&mut self, may_move: &MayMove) -> Option<&mut Arena> {
        self.get().filter(|arena| may_move.0 && arena.is_move_due() && !arena.is_thinking())
    }
}

pub(super) fn run_ticks(world: &mut World, live: &mut SystemState<LiveArena>, mut last_spent: Local<Duration>) {
    let started = Instant::now();
    let frame = world.resource::<Time>().delta();
    let budget = (frame.saturating_sub(*last_spent) / 2).clamp(LEAST_BUDGET, MOST_BUDGET);
    let preferences = world.resource::<Settings>().preferences;
    let mut unpaid = Some(frame);
    world.schedule_scope(Tick, |world, tick| {
        loop {
            let Ok(mut live) = live.get_mut(world) else { return };
            let Some(arena) = live.get() else { return };
            if let Some(frame) = unpaid.take() {
                arena.advance(frame.as_secs_f64(), preferences);
            }
            if !arena.is_playing() {
                arena.clock.drop_due();
            }
            // Moves stop early enough to leave time for planning the one that the frame will show.
            let spent = started.elapsed();
            let may_move = arena.is_move_due() && spent < budget * 3 / 4;
            if !may_move && (!arena.is_thinking() || spent >= budget) {
                return;
            }
            world.resource_mut::<MayMove>().0 = may_move;
            tick.run(world);
        }
    });
    *last_spent = started.elapsed();
}
