//! Exercises: a task, a starter, and a goal that a student's program is checked against.

mod course;
mod maze_goal;
mod snake_goal;
#[cfg(test)]
mod tests;
pub(crate) mod translation;

use anyhow::Result;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use tailchaser_common::{progress::Progress, words};
use tailchaser_maze::{Maze, program::Launcher};
use tailchaser_snake::replay::Replay;

pub(crate) use self::{
    course::{COURSE, CourseExercise},
    maze_goal::{MazeGoal, PATHS},
    snake_goal::{Aim, MAX_GAMES, SnakeGoal},
    translation::{is_starter, translated_code},
};

pub(crate) const MAX_TASK_LETTERS: usize = 10_000;
const MAX_TITLE_LETTERS: usize = 60;

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Subject {
    Maze,
    Snake,
}

impl Subject {
    /// Whether the code seems to have a `move` of one argument at its top level. Nothing is run.
    pub fn of(code: &str) -> Self {
        if defines_move(code) { Self::Snake } else { Self::Maze }
    }

    /// What the user's own program is called.
    pub fn file_name(self) -> &'static str {
        ["my_solver.py", "my_snake.py"][self as usize]
    }

    /// What it begins as, in English.
    pub fn starter(self) -> &'static str {
        [include_str!("../../assets/exercises/my_solver.py"), include_str!("../../assets/exercises/my_snake.py")]
            [self as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Exercise {
    /// Unless a teacher made it.
    pub in_course: Option<&'static CourseExercise>,
    /// The title on the first line, then the task, and then the hints, each of which begins with "Hint:".
    pub text: String,
    pub starter: String,
    pub goal: Goal,
}

impl Exercise {
    pub fn title(&self) -> String {
        words::plain_line(self.text.trim_start().lines().next().unwrap_or_default(), MAX_TITLE_LETTERS)
    }

    /// The task, and then each hint.
    pub fn parts(&self) -> Vec<String> {
        let mut parts = vec![String::new()];
        for line in self.text.trim_start().lines().skip(1) {
            let hint = translation::hint_in(line);
            parts.extend(hint.map(|_| String::new()));
            let line = hint.unwrap_or(line);
            parts.last_mut().into_iter().for_each(|part| *part += &format!("{}\n", words::printable(line)));
        }
        parts.iter().map(|part| part.trim_matches('\n').to_owned()).collect()
    }
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) enum Goal {
    Maze(MazeGoal),
    Snake(SnakeGoal),
}

impl Goal {
    pub fn subject(&self) -> Subject {
        if matches!(self, Self::Maze(_)) { Subject::Maze } else { Subject::Snake }
    }

    /// What it asks for, with the score of our own strategy. That may have to play its games first.
    pub fn describe(&self, progress: &Progress) -> Result<String> {
        match self {
            Self::Maze(goal) => Ok(goal.describe()),
            Self::Snake(goal) => goal.describe(progress),
        }
    }

    pub fn check(&self, launcher: &Launcher, progress: &Progress) -> Result<Verdict> {
        match self {
            Self::Maze(goal) => goal.check(launcher, progress),
            Self::Snake(goal) => goal.check(launcher, progress),
        }
    }
}

/// How a program did.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Verdict {
    /// The mazes that it passed, or its mean length.
    pub points: f64,
    /// That, in words.
    pub score: String,
    pub fault: Option<Fault>,
}

/// Why a program does not pass.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Fault {
    /// In whole sentences.
    pub message: String,
    /// From 1.
    pub line: Option<u32>,
    /// There is none if it does not even load.
    pub case: Option<Case>,
}

/// Where a fault can be seen.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) enum Case {
    Maze(Maze),
    /// With the moves made before the wrong one, if one is to blame.
    Game(Box<Replay>, Option<u64>),
}

fn defines_move(source: &str) -> bool {
    let has_one_argument = |rest: &str| {
        let mut parameters = rest.split(')').next().unwrap_or_default().split(',').map(str::trim);
        parameters.next().is_some_and(|first| !first.is_empty())
            && parameters.all(|more| more.is_empty() || more.contains('='))
    };
    let is_definition = |text: &str| {
        let words: Vec<&str> = text.lines().next().unwrap_or_default().split([' ', ',', '(', '=']).collect();
        match words[..] {
            ["def", "move", ..] => text.split_once('(').is_some_and(|(_, rest)| has_one_argument(rest)),
            // A maze's script may keep its table of directions under this name.
            ["move", ..] => {
                text.split_once('=').is_some_and(|(_, value)| !value.trim_start().starts_with(['[', '(', '{']))
            }
            ["from", ..] => words.contains(&"move"),
            _ => false,
        }
    };
    let starts = source.match_indices(['\n', '\r']).map(|(at, _)| at + 1).chain([0]);
    starts.map(|start| &source[start..]).any(|rest| is_definition(&rest[..rest.floor_char_boundary(500)]))
}
