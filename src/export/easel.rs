//! What an export keeps from one frame to the next.

use std::sync::Arc;

use crate::{
    maze::{Maze, Order, Playback, Solver},
    scene::{Canvas, Drawing},
};

/// What frames are painted on.
#[derive(Default)]
pub(crate) struct Easel {
    pub(super) picture: Canvas,
    /// For a scene that is painted by itself, and then put in its place in the picture.
    pub(super) sketch: Canvas,
    pub(super) drawing: Drawing,
    pub(super) search: LastSearch,
}

/// What a search follows from. An export runs it again, so that no frame copies a maze.
#[derive(Clone)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct MazeSearch {
    pub maze: Maze,
    pub solver: Solver,
    pub order: Order,
}

/// The search last painted, kept for as long as the shots share its `Arc`.
#[derive(Default)]
pub(super) struct LastSearch(Option<(Arc<MazeSearch>, Playback)>);

impl MazeSearch {
    pub fn run(&self) -> Playback {
        Playback::new(&self.maze, &self.solver, self.order)
    }
}

impl LastSearch {
    pub fn is(&self, search: &Arc<MazeSearch>) -> bool {
        self.0.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, search))
    }

    pub fn keep(&mut self, search: Arc<MazeSearch>, playback: Playback) {
        self.0 = Some((search, playback));
    }

    pub fn at(&mut self, search: &Arc<MazeSearch>, step: usize) -> &Playback {
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, search));
        let run = || (Arc::clone(search), search.run());
        let (_, playback) = self.0.get_or_insert_with(run);
        playback.seek(step);
        playback
    }
}
