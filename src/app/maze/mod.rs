//! Maze mode: a maze that can be edited, and a search of it that can be stepped.

mod control;
mod drag;
mod search;
mod source;

use bevy::prelude::*;

pub(super) use self::{control::MazeIntent, source::Recipe};
use self::{drag::Drag, search::Searches, source::Incoming};
use super::{FrameSystems, clock::Clock, intent::Intents, mode::Mode, notices::Notices, transport};
use crate::{
    grid::Size,
    launch::MazeOpening,
    maze::{Catalog, Order, Solver, editor::Editor},
    playthrough::Speed,
    scene::{MazeLayout, MazeView, PixelRect, PixelSize},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update.run_if(resource_equals(Mode::Maze)).in_set(FrameSystems::Tick));
}

#[derive(Resource)]
pub(super) struct MazeMode {
    pub catalog: Catalog,
    pub editor: Editor,
    /// What to call files made of this maze.
    pub name: String,
    pub order: Order,
    pub searches: Searches,
    pub clock: Clock,
    pub view: MazeView,
    /// The size of the picture, and the height of its row and column numbers.
    pub picture: (PixelSize, u32),
    pub recipe: Recipe,
    pub shows_pseudocode: bool,
    /// A place in the catalog.
    solver: usize,
    drag: Option<Drag>,
    incoming: Option<Incoming>,
    /// Whether a generated maze was asked for while another was on its way.
    generates_next: bool,
}

impl MazeMode {
    pub fn new(catalog: Catalog, MazeOpening { maze, name, solver, order }: MazeOpening) -> Self {
        let mut clock = Clock::new(suited_speed(maze.size()));
        clock.paused = true;
        Self {
            solver: catalog.solvers().iter().position(|one| one.name() == solver).unwrap_or(0),
            catalog,
            editor: Editor::new(maze),
            name,
            order,
            searches: Searches::default(),
            clock,
            view: MazeView::default(),
            picture: Default::default(),
            recipe: Recipe::default(),
            shows_pseudocode: true,
            drag: None,
            incoming: None,
            generates_next: false,
        }
    }

    pub fn solver(&self) -> &Solver {
        &self.catalog.solvers()[self.solver]
    }

    pub fn layout(&self) -> MazeLayout {
        let (size, number_height) = self.picture;
        self.view.layout(self.editor.maze().size(), PixelRect::at(0, 0, size), number_height)
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether another maze is being read or generated.
    pub fn is_loading(&self) -> bool {
        self.incoming.is_some()
    }

    pub fn is_moving(&self) -> bool {
        !self.clock.paused || self.is_loading() || self.searches.is_busy()
    }

    /// Keeps the step on show in sight of a zoomed view.
    fn follow_search(&mut self) {
        if let Some(cell) = self.searches.playback().and_then(|playback| playback.current()) {
            self.view.reveal(self.layout(), cell);
        }
    }
}

/// A speed at which a search of such a maze takes about a quarter of a minute.
fn suited_speed(size: Size) -> Speed {
    Speed::at_stop(Speed::PerSecond((size.area() as f64 / 25.0).max(2.0)).stop())
}

fn update(time: Res<Time>, mut maze: ResMut<MazeMode>, mut intents: ResMut<Intents>, mut notices: ResMut<Notices>) {
    match maze.take_incoming() {
        Ok(false) => {}
        Ok(true) => {
            intents.touch();
            notices.clear_failures();
        }
        Err(error) => notices.failure(&error),
    }
    if maze.refresh_searches() {
        intents.touch();
    }
    let MazeMode { searches, clock, .. } = &mut *maze;
    if let Some(playback) = searches.playback_mut() {
        let before = playback.step();
        transport::play(playback, clock, time.delta_secs_f64());
        if playback.step() != before {
            maze.follow_search();
        }
    }
}
