//! A lesson under way.

use crate::{
    app::board::setup::Start,
    grid::Direction,
    lesson::{Feedback, Lesson},
    playthrough::Player,
    replay::Replay,
    scene::OverlayChoice,
    strategy::Effort,
};

pub struct Attendance {
    pub lesson: &'static Lesson,
    /// The moves made by the lesson's position.
    pub moment: u64,
    pub stage: Stage,
    pub before: Before,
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
#[derive(Clone)]
pub struct Before {
    pub start: Start,
    pub player: Player,
    pub effort: Effort,
    pub overlays: OverlayChoice,
    pub game: Replay,
    pub move_on_show: u64,
    pub was_opened: bool,
}
