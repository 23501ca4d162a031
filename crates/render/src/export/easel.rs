//! What an export keeps from one frame to the next.

use std::sync::Arc;

use tailchaser_maze::{Script, Show};

use crate::scene::{Canvas, Drawing};

/// What frames are painted on.
#[derive(Default)]
pub struct Easel {
    pub(super) picture: Canvas,
    /// For a scene that is painted by itself, and then put in its place in the picture.
    pub(super) sketch: Canvas,
    pub(super) drawing: Drawing,
    pub(super) show: LastShow,
}

/// The show last painted, kept for as long as the shots share its script's `Arc`.
#[derive(Default)]
pub(super) struct LastShow(Option<(Arc<Script>, Show)>);

impl LastShow {
    pub fn is(&self, script: &Arc<Script>) -> bool {
        self.0.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, script))
    }

    pub fn keep(&mut self, script: Arc<Script>, show: Show) {
        self.0 = Some((script, show));
    }

    pub fn at(&mut self, script: &Arc<Script>, step: usize) -> &Show {
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, script));
        let (_, show) = self.0.get_or_insert_with(|| (Arc::clone(script), script.run()));
        show.seek(step);
        show
    }
}
