use std::sync::Arc;

use tailchaser_maze::{Animation, AnimationSpec};

use crate::scene::{Canvas, Drawing};

/// The canvases that frames are painted on, and what is worth keeping between them.
#[derive(Default)]
pub struct Buffers {
    pub(super) picture: Canvas,
    /// A Snake board is painted here, and then copied into the picture.
    pub(super) board: Canvas,
    pub(super) drawing: Drawing,
    pub(super) animation: AnimationCache,
}

/// The animation last painted, kept for as long as the snapshots share its spec's `Arc`.
#[derive(Default)]
pub(super) struct AnimationCache(Option<(Arc<AnimationSpec>, Animation)>);

impl AnimationCache {
    pub fn holds(&self, spec: &Arc<AnimationSpec>) -> bool {
        self.0.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, spec))
    }

    pub fn insert(&mut self, spec: Arc<AnimationSpec>, animation: Animation) {
        self.0 = Some((spec, animation));
    }

    pub fn at(&mut self, spec: &Arc<AnimationSpec>, step: usize) -> &Animation {
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, spec));
        let (_, animation) = self.0.get_or_insert_with(|| (Arc::clone(spec), spec.run()));
        animation.seek(step);
        animation
    }
}
