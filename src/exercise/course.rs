//! The exercises of Learn, in the order in which the lessons tell the story.

use anyhow::Result;
use tailchaser_grid::{Grid, Size};
use tailchaser_maze::program::Expect;
use tailchaser_snake::game::{Rules, Seed};

use super::{
    Aim, Exercise, Goal, MazeGoal, SnakeGoal, Subject,
    snake_goal::MoveRule,
    translation::{translated_code, translated_task},
};

const BOARD: Size = Size::clamped(8, 8);

pub(crate) struct CourseExercise {
    /// For links, and for keeping the student's code and progress. It may never change.
    pub name: &'static str,
    /// In English, as is the starter.
    pub text: &'static str,
    pub starter: &'static str,
    check: Check,
}

enum Check {
    /// With its maze, and whether few of its cells may be read.
    Maze(Expect, &'static str, bool),
    /// With the number of games, and the strategy to match. With none, the board is to be filled.
    Snake(u32, Option<&'static str>, Option<MoveRule>),
}

macro_rules! asset {
    ($name:literal, $ending:literal) => {
        include_str!(concat!("../../assets/exercises/", $name, $ending))
    };
}

macro_rules! exercise {
    ($name:literal, $check:expr) => {
        CourseExercise { name: $name, text: asset!($name, ".txt"), starter: asset!($name, ".py"), check: $check }
    };
}

pub(crate) static COURSE: [CourseExercise; 7] = [
    exercise!("stack", Check::Maze(Expect::Any, asset!("stack", ".maze.txt"), false)),
    exercise!("queue", Check::Maze(Expect::Shortest, asset!("queue", ".maze.txt"), false)),
    exercise!("a-star", Check::Maze(Expect::Cheapest, asset!("a-star", ".maze.txt"), true)),
    exercise!("shortest-path", Check::Snake(30, Some("bfs"), Some(MoveRule::ShortestPath))),
    exercise!("free-step", Check::Snake(30, Some("wander"), Some(MoveRule::FreeStep))),
    exercise!("virtual-snake", Check::Snake(10, Some("scout"), None)),
    exercise!("tour", Check::Snake(10, None, None)),
];

impl CourseExercise {
    pub fn title(&self) -> &'static str {
        tr!(self.text.lines().next().unwrap_or_default())
    }

    pub fn subject(&self) -> Subject {
        if matches!(self.check, Check::Maze(..)) { Subject::Maze } else { Subject::Snake }
    }

    /// From 1.
    pub fn number(&self) -> usize {
        1 + COURSE.iter().take_while(|other| other.name != self.name).count()
    }

    pub fn next(&self) -> Option<&'static Self> {
        COURSE.get(self.number())
    }

    pub fn exercise(&'static self) -> Result<Exercise> {
        let goal = match self.check {
            Check::Maze(expect, maze, is_thrifty) => {
                Goal::Maze(MazeGoal { expect, maze: Some(maze.parse()?), is_thrifty })
            }
            Check::Snake(games, rival, rule) => Goal::Snake(SnakeGoal {
                grid: Grid::open(BOARD),
                level: String::new(),
                rules: Rules::CLASSIC,
                first_seed: Seed(1),
                games,
                aim: rival.map_or(Aim::Fill, |name| Aim::Match(name.to_owned())),
                rule,
            }),
        };
        Ok(Exercise {
            in_course: Some(self),
            text: translated_task(self.text),
            starter: translated_code(self.starter),
            goal,
        })
    }
}
