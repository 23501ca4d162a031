//! The breadth-first search from the food to the head, cell by cell. It is Maze mode's `bfs`, with the body as wall.

use bevy::prelude::*;

use super::{
    MODE,
    attendance::Stage,
    findings::Hindsight,
    session::{Session, Snake, SnakeItem, View, Wave},
};
use crate::{
    app::core::{
        activity::Activity,
        clock::{ChangeSpeed, Clock, Transport},
        frame::FrameSystems,
        keys::{self, Dismiss, Shortcut},
        notices::Notices,
        playback,
    },
    game::Position,
    grid::Cell,
    maze::{self, Mark, Maze, Order, Playback},
    playthrough::Speed,
    scene::Wavefront,
};

#[derive(Event, Clone, Copy)]
pub struct ToggleWave;

/// While the game is paused. The wave, if it is on show, starts again from there.
#[derive(Event, Clone, Copy)]
pub struct MoveFood(pub Cell);

pub const WAVE: Shortcut<ToggleWave> = Shortcut::new("L", "Step through the BFS wave from the food", ToggleWave);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Snake").key(WAVE).note("Click", "Move the food while paused");
    app.add_systems(Update, play.run_if(in_state(View::Wave)).in_set(FrameSystems::Tick))
        .add_observer(toggle)
        .add_observer(move_food)
        .add_observer(drive.run_if(in_state(View::Wave)))
        .add_observer(change_speed.run_if(in_state(View::Wave)))
        .add_observer(
            (|_: On<Dismiss>, mut session: Single<&mut Session>| session.wave = None).run_if(in_state(View::Wave)),
        );
}

impl Wave {
    fn new(position: &Position) -> Option<Self> {
        let mut grid = position.grid().clone();
        position.snake().skip(1).for_each(|cell| grid.set_wall(cell, true));
        let maze = Maze::new(grid, position.food().filter(|_| !position.is_over())?, [position.head()]).ok()?;
        let mut playback = Playback::new(&maze, maze::Catalog::default().solver("bfs").ok()?, Order::default());
        playback.seek(1);
        Some(Self { playback, clock: Clock::paused(Speed::PerSecond(20.0)) })
    }

    pub fn front(&self) -> Wavefront {
        let playback = &self.playback;
        let unreached = playback.maze().grid().floor().filter(|&cell| playback.mark(cell) == Mark::Passage);
        Wavefront {
            unreached: unreached.collect(),
            queue: playback.frontier(0..usize::MAX).iter().map(|waiting| waiting.cell).collect(),
            current: playback.current(),
            route: playback.path().iter().rev().skip(1).copied().filter(|_| playback.is_finished()).collect(),
        }
    }

    /// The step in Maze mode's words, with the ends called what they are here.
    pub fn sentence(&self) -> String {
        let sentence = self.playback.sentence().replace("the entrance", "the food").replace("the exit", "the head");
        sentence.replace("a wall", "blocked")
    }
}

fn set_wave(snake: &mut SnakeItem, is_shown: bool) {
    snake.session.wave = is_shown.then(|| Wave::new(snake.board.position())).flatten();
    if is_shown {
        (snake.clock.paused, snake.board.old_tail) = (true, None);
    }
}

fn toggle(_: On<ToggleWave>, mut snake: Single<Snake>) {
    let is_shown = snake.session.wave.is_some();
    set_wave(&mut snake, !is_shown);
}

fn move_food(moved: On<MoveFood>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    if snake.seen().can_move_food_to(moved.0) {
        let had_wave = snake.session.wave.is_some();
        snake.branch();
        notices.report(snake.board.game.move_food(moved.0).map_err(Into::into));
        (snake.session.opened, snake.session.unaided) = (false, false);
        *snake.hindsight = Hindsight::default();
        snake.set_stage(Stage::Exploring);
        set_wave(&mut snake, had_wave);
    }
}

fn drive(transport: On<Transport>, mut session: Single<&mut Session>) {
    if let Some(Wave { playback, clock }) = &mut session.wave {
        playback::drive(playback, clock, *transport);
    }
}

fn change_speed(change: On<ChangeSpeed>, mut session: Single<&mut Session>) {
    session.wave.iter_mut().for_each(|wave| wave.clock.change_speed(*change));
}

fn play(time: Res<Time>, mut session: Single<&mut Session>, mut activity: ResMut<Activity>) {
    if session.wave.as_ref().is_some_and(|wave| !wave.clock.paused)
        && let Some(Wave { playback, clock }) = &mut session.wave
    {
        playback::play(playback, clock, time.delta_secs_f64());
        activity.moves_if(true);
    }
}
