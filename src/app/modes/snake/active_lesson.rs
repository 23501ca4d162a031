//! A lesson under way.

use tailchaser_grid::Direction;
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::{playthrough::Player, replay::Replay};

use crate::{
    app::board::setup::Setup,
    lesson::{Feedback, Lesson},
};

pub struct ActiveLesson {
    pub lesson: &'static Lesson,
    /// The moves made by the lesson's position.
    pub moment: u64,
    pub stage: Stage,
    pub before: SetAside,
}

pub enum Stage {
    Question {
        planned: Direction,
        feedback: Option<Feedback>,
    },
    Trial {
        index: usize,
        is_over: bool,
    },
    /// The student has changed the player or the food, so the card can no longer say what happens.
    Exploring,
}

/// What comes back when the lessons end.
pub struct SetAside {
    pub setup: Setup,
    pub strategy: Player,
    pub overlays: OverlayChoice,
    pub game: Replay,
    pub move_on_show: u64,
    pub was_opened: bool,
    pub was_own: bool,
}
