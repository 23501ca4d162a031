//! What every mode is built from.

pub mod activity;
pub mod clock;
pub mod frame;
pub mod job;
pub mod keys;
pub mod language;
pub mod mode;
pub mod notices;
pub mod playback;
pub mod question;
pub mod quit;
pub mod requests;
pub mod settings;
pub mod zoom;

use bevy::prelude::*;

use crate::launch::Launch;

/// What the command line asked for. Each mode takes its part as it is added.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Launched(pub Launch);

/// The course of lessons, which runs through more than one mode.
pub mod course {
    /// Switches to the lesson's mode, and starts the lesson.
    #[derive(bevy::prelude::Event, Clone, Copy)]
    pub struct OpenLesson(pub crate::lesson::LessonId);

    /// Opens an exercise in the editor.
    #[derive(bevy::prelude::Event, Clone, Copy)]
    pub struct OpenExercise(pub &'static crate::exercise::CourseExercise);
}

pub fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, activity::plugin, requests::plugin, notices::plugin, mode::plugin));
    app.add_plugins((keys::plugin, job::plugin, question::plugin, quit::plugin, settings::plugin, language::plugin));
}
