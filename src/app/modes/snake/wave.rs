//! The breadth-first search from the food to the head, cell by cell, played back as a maze's search is.

use std::collections::VecDeque;

use bevy::prelude::*;
use tailchaser_common::count;
use tailchaser_grid::{Cell, Direction};
use tailchaser_maze::{self as maze, Coordinates, Frontier, Mark, Maze, Playback, Search, SearchOptions, Solver};
use tailchaser_render::scene::Wavefront;
use tailchaser_snake::{game::Position, playthrough::Speed};

use super::{
    MODE,
    analysis::Analysis,
    session::{Snake, SnakeItem, SnakeSession, SnakeState, Wave},
};
use crate::app::core::{
    activity::Activity,
    clock::{ChangeSpeed, Clock, Transport},
    frame::FrameSystems,
    keys::{self, Dismiss, Shortcut},
    notices::Notices,
    playback,
};

#[derive(Event, Clone, Copy)]
pub struct ToggleWave;

/// While the game is paused. The wave, if it is on show, starts again from there.
#[derive(Event, Clone, Copy)]
pub struct MoveFood(pub Cell);

pub const WAVE: Shortcut<ToggleWave> =
    Shortcut::new("L", msgid!("Step through the BFS wave from the food"), ToggleWave);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Snake")).key(WAVE).note(msgid!("Click"), msgid!("Move the food while paused"));
    let close = |_: On<Dismiss>, mut session: Single<&mut SnakeSession>| session.wave = None;
    app.add_systems(Update, play.run_if(in_state(SnakeState::Wave)).in_set(FrameSystems::Tick))
        .add_observer(toggle)
        .add_observer(move_food)
        .add_observer(drive.run_if(in_state(SnakeState::Wave)))
        .add_observer(change_speed.run_if(in_state(SnakeState::Wave)))
        .add_observer(close.run_if(in_state(SnakeState::Wave)));
}

/// Spreads from every food at once, and across an edge that wraps, as no solver of mazes does.
fn spread(position: &Position, search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let mut queue: VecDeque<Cell> = position.foods().collect();
    queue.iter().for_each(|&food| search.push(food, None));
    while let Some(cell) = queue.pop_front() {
        search.visit(cell);
        if cell == position.head() {
            return Some(search.path_to(cell));
        }
        for next in Direction::ALL.into_iter().filter_map(|way| position.neighbour(cell, way)) {
            if (position.is_free(next) || next == position.head()) && !search.is_marked(next) {
                queue.push_back(next);
                search.push(next, Some(cell));
            }
        }
    }
    None
}

impl Wave {
    fn new(position: &Position) -> Option<Self> {
        let food = position.food().filter(|_| !position.is_over())?;
        let (maze, own) = (Maze::new(position.grid().clone(), food, [position.head()]).ok()?, position.clone());
        let solver = Solver::new("bfs", "", Frontier::Queue, move |search: &mut Search<'_>| spread(&own, search));
        let mut playback = Playback::new(&maze, &solver, SearchOptions::default());
        playback.seek(1);
        Some(Self { playback, clock: Clock::paused(Speed::PerSecond(20.0)) })
    }

    pub fn front(&self, position: &Position) -> Wavefront {
        let playback = &self.playback;
        let unreached = playback.maze().grid().floor().filter(|&cell| playback.mark(cell) == Mark::Passage);
        let route = playback.is_finished().then(|| position.distances_to_food().path_from(position.head()));
        Wavefront {
            unreached: unreached.collect(),
            queue: playback.frontier(0..usize::MAX),
            current: playback.current(),
            route: route.unwrap_or_default(),
        }
    }

    pub fn sentence(&self, position: &Position) -> String {
        let field = position.distances_to_food();
        let name = |cell: Cell| match field.distance(cell) {
            Some(0) => tr!("the food at {cell}", cell = Coordinates(cell)),
            Some(moves) => {
                tr!("{cell}, {moves} from the food,", cell = Coordinates(cell), moves = count::moves(moves))
            }
            None => tr!("the head").to_owned(),
        };
        match (self.playback.event(), field.path_from(position.head()).len()) {
            (_, 0) if self.playback.is_finished() => {
                tr!("The queue is empty, so there is no way to the food").to_owned()
            }
            (_, moves) if self.playback.is_finished() => {
                tr!("The wave has reached the head: the food is {moves} away", moves = count::moves(moves))
            }
            (Some(maze::Event::Push { cell, .. }), _) => tr!("Add {cell} to the back of the queue", cell = name(cell)),
            (Some(maze::Event::Visit(cell)), _) => tr!("Take {cell} from the front of the queue", cell = name(cell)),
            _ => tr!("The wave starts at the food").to_owned(),
        }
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
    if snake.view().can_move_food_to(moved.0) {
        let (had_wave, is_branch) = (snake.session.wave.is_some(), snake.session.is_reviewing());
        snake.branch();
        let before = snake.view().replay().into_owned();
        notices.report(snake.board.game.move_food(moved.0).map_err(Into::into));
        // The recording starts again where it cannot tell of the move. A branch has kept all of it already.
        if snake.view().replay().move_count() < before.move_count() && !is_branch {
            let is_own = snake.session.is_own;
            snake.history.keep(&before, is_own);
        }
        snake.session.opened = false;
        *snake.analysis = Analysis::default();
        snake.explore();
        set_wave(&mut snake, had_wave);
    }
}

fn drive(transport: On<Transport>, mut session: Single<&mut SnakeSession>) {
    if let Some(Wave { playback, clock }) = &mut session.wave {
        playback::drive(playback, clock, *transport);
    }
}

fn change_speed(change: On<ChangeSpeed>, mut session: Single<&mut SnakeSession>) {
    session.wave.iter_mut().for_each(|wave| wave.clock.change_speed(*change));
}

fn play(time: Res<Time>, mut session: Single<&mut SnakeSession>, mut activity: ResMut<Activity>) {
    if session.wave.as_ref().is_some_and(|wave| !wave.clock.paused)
        && let Some(Wave { playback, clock }) = &mut session.wave
    {
        playback::play(playback, clock, time.delta_secs_f64());
        activity.moves_if(true);
    }
}
