//! What an export keeps from one frame to the next.

use std::sync::Arc;

use tailchaser_maze::{Animation, AnimationSpec};

use crate::scene::{Canvas, Drawing};

/// What frames are painted on.
#[derive(Default)]
pub struct Easel {
    pub(super) picture: Canvas,
    /// For a scene that is painted by itself, and then put in its place in the picture.
    pub(super) marks: Canvas,
    pub(super) drawing: Drawing,
    pub(super) animation: LastAnimation,
}

/// The show last painted, kept for as long as the snapshots share its script's `Arc`.
#[derive(Default)]
pub(super) struct LastAnimation(Option<(Arc<AnimationSpec>, Animation)>);

impl LastAnimation {
    pub fn is(&self, spec: &Arc<AnimationSpec>) -> bool {
        self.0.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, spec))
    }

    pub fn keep(&mut self, spec: Arc<AnimationSpec>, animation: Animation) {
        self.0 = Some((spec, animation));
    }

    pub fn at(&mut self, spec: &Arc<AnimationSpec>, step: usize) -> &Animation {
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, spec));
        let (_, animation) = self.0.get_or_insert_with(|| (Arc::clone(spec), spec.run()));
        animation.seek(step);
        animation
    }
}
