use super::MazeLesson;
pub(crate) static MAZE_LESSONS: [MazeLesson; 0] = [];
