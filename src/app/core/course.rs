//! The course of lessons, which runs through more than one mode.

use bevy::prelude::Event;

use crate::lesson::LessonId;

/// The mode that the lesson belongs to comes on show, and starts it.
#[derive(Event, Clone, Copy)]
pub struct OpenLesson(pub LessonId);
