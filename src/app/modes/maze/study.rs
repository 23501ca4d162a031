//! A maze under study: its editor, its search, and the part of it that is on show.

use bevy::prelude::Component;

use super::{
    drag::Drag,
    search::{Searches, Task},
};
use crate::{
    app::core::{
        clock::{Clock, Transport},
        playback,
    },
    game::Seed,
    grid::Size,
    launch::MazeOpening,
    maze::{Catalog, Maze, Order, Solver, editor::Editor},
    playthrough::Speed,
    scene::{MazeLayout, MazeView, PixelRect},
};

/// Above this many cells, searching waits for the end of a drag.
const MOST_CELLS_WHILE_DRAGGING: usize = 100_000;
/// Of a held key's steps, this many are kept for a search that is not ready.
const MOST_EARLY: usize = 64;

#[derive(Component)]
pub struct Study {
    pub catalog: Catalog,
    pub editor: Editor,
    /// What to call files made of this maze.
    pub name: String,
    /// A place in the catalog.
    pub solver: usize,
    pub order: Order,
    pub searches: Searches,
    pub clock: Clock,
    pub view: MazeView,
    /// What the panels left for the maze.
    pub room: PixelRect,
    /// The height of the row and column numbers, or 0 for none.
    pub number_height: u32,
    pub recipe: Recipe,
    /// What the maze was generated from, with the version that it had then.
    origin: Option<(Recipe, u64)>,
    pub shows_pseudocode: bool,
    pub drag: Option<Drag>,
    /// What was asked of the search before it was ready.
    early: Vec<Transport>,
}

/// What the next generated maze is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// A place in the catalog.
    pub generator: usize,
    pub size: Size,
    pub seed: Seed,
    pub loop_percent: u8,
}

impl Study {
    pub fn new(catalog: Catalog, MazeOpening { maze, name, solver, order }: MazeOpening) -> Self {
        Self {
            solver: catalog.solvers().iter().position(|one| one.name() == solver).unwrap_or(0),
            catalog,
            clock: Clock::paused(suited_speed(maze.size())),
            editor: Editor::new(maze),
            name,
            order,
            searches: Searches::default(),
            view: MazeView::default(),
            room: PixelRect::default(),
            number_height: 0,
            recipe: Recipe { generator: 0, size: Size::clamped(21, 21), seed: Seed(1), loop_percent: 0 },
            origin: None,
            shows_pseudocode: true,
            drag: None,
            early: Vec::new(),
        }
    }

    pub fn solver(&self) -> &Solver {
        &self.catalog.solvers()[self.solver]
    }

    /// Within the room, from its top left.
    pub fn layout(&self) -> MazeLayout {
        self.view.layout(self.editor.maze().size(), PixelRect::at(0, 0, self.room.size()), self.number_height)
    }

    /// The new maze can be had again from where it came, so it counts as saved.
    pub fn replace(&mut self, maze: Maze, name: String, recipe: Option<Recipe>) {
        if maze.size() != self.editor.maze().size() {
            (self.clock.speed, self.view) = (suited_speed(maze.size()), MazeView::default());
        }
        self.editor.replace(maze);
        self.editor.mark_saved();
        (self.name, self.drag, self.origin) = (name, None, recipe.map(|recipe| (recipe, self.editor.version())));
        self.early.clear();
        self.drop_stale_searches();
    }

    /// What gives this very maze again, if it was generated and is not edited.
    pub fn origin(&self) -> Option<Recipe> {
        self.origin.filter(|&(_, version)| version == self.editor.version()).map(|(recipe, _)| recipe)
    }

    /// Forgets a search of anything but the present maze, so that none of its marks can show.
    pub fn drop_stale_searches(&mut self) {
        let Self { catalog, editor, solver, order, searches, .. } = self;
        if searches.drop_stale(Task { catalog, editor, solver: *solver, order: *order }) {
            self.clock.paused = true;
            self.clock.drop_due();
        }
    }

    /// Steps, plays or seeks, now or as soon as there is a search.
    pub fn drive(&mut self, transport: Transport) {
        if self.early.len() < MOST_EARLY {
            self.early.push(transport);
        }
        self.refresh_searches();
    }

    pub fn refresh_searches(&mut self) {
        let Self { catalog, editor, solver, order, searches, .. } = self;
        if self.drag.is_none() || editor.maze().size().area() <= MOST_CELLS_WHILE_DRAGGING {
            searches.refresh(Task { catalog, editor, solver: *solver, order: *order });
        }
        if searches.failure().is_some() {
            self.early.clear();
        }
        if let Some(search) = searches.playback_mut().filter(|_| !self.early.is_empty()) {
            self.early.drain(..).for_each(|transport| playback::drive(search, &mut self.clock, transport));
            self.follow_search();
        }
    }

    /// Keeps the step on show in sight of a zoomed view.
    pub fn follow_search(&mut self) {
        if let Some(cell) = self.searches.playback().and_then(|playback| playback.current()) {
            self.view.reveal(self.layout(), cell);
        }
    }
}

/// A speed at which a search of such a maze takes about a quarter of a minute.
fn suited_speed(size: Size) -> Speed {
    Speed::at_stop(Speed::PerSecond((size.area() as f64 / 25.0).max(2.0)).stop())
}
