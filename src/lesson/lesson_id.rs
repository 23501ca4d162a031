//! The course: Snake's lessons, and then those on mazes.

use super::{LESSONS, Lesson, MAZE_LESSONS, MazeLesson};

/// A lesson of either kind.
#[derive(Clone, Copy)]
pub(crate) enum LessonId {
    Snake(&'static Lesson),
    Maze(&'static MazeLesson),
}

impl LessonId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        LESSONS.iter().map(Self::Snake).chain(MAZE_LESSONS.iter().map(Self::Maze))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Snake(lesson) => lesson.name,
            Self::Maze(lesson) => lesson.name,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Snake(lesson) => lesson.title,
            Self::Maze(lesson) => lesson.title,
        }
    }

    pub fn subject(self) -> &'static str {
        match self {
            Self::Snake(_) => "Snake's strategies",
            Self::Maze(_) => "Searching a maze",
        }
    }

    /// Counted from 1.
    pub fn number(self) -> usize {
        1 + Self::all().take_while(|other| other.name() != self.name()).count()
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.number())
    }
}
