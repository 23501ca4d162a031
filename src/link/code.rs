//! Links that open the editor: a program, an exercise, or a program that answers an exercise.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tailchaser_maze::{self as maze, SearchOptions, program::Expect};
use tailchaser_snake::{
    game::{self, Seed},
    strategy::Catalog,
};

use super::{GameSetup, Link, MazeLink, MazeSource, fields::Fields, packing, read, write::Writer};
use crate::{
    exercise::{Aim, COURSE, Exercise, Goal, MAX_GAMES, MAX_TASK_LETTERS, MazeGoal, SnakeGoal, Subject},
    launch::MazeDisplay,
};

pub(super) const KEYS: [&str; 3] = ["exercise", "task", "program"];
const USUAL_GAMES: u32 = 10;

#[derive(Clone)]
pub(crate) struct CodeLink {
    pub subject: Subject,
    pub exercise: Option<Arc<Exercise>>,
    /// With none, the user's own code opens.
    pub program: Option<String>,
    /// The game or the maze beside it, if that is not the exercise's.
    pub scene: Option<Box<Link>>,
}

impl CodeLink {
    pub fn own(subject: Subject) -> Self {
        Self { subject, exercise: None, program: None, scene: None }
    }

    pub fn of(exercise: Arc<Exercise>) -> Self {
        Self { subject: exercise.goal.subject(), exercise: Some(exercise), program: None, scene: None }
    }

    pub(super) fn read(
        fields: &mut Fields,
        mode: Option<&str>,
        games: &Catalog,
        mazes: &maze::Catalog,
    ) -> Result<Self> {
        ensure!(matches!(mode, None | Some("snake" | "maze")), tr!("its mode is wrong: code is for snake or maze"));
        let (program, task) = (text(fields, "program")?, text(fields, "task")?);
        let letters = task.as_ref().map_or(0, |task| task.chars().count());
        ensure!(letters <= MAX_TASK_LETTERS, tr!("its task has over {most} letters", most = MAX_TASK_LETTERS));
        let starter = if task.is_some() { text(fields, "starter")? } else { None };
        let named = match task {
            Some(_) => None,
            None => fields.take("exercise", |name| read::one_of(name, &COURSE, |one| one.name)?.exercise())?,
        };
        let subject = match (&named, mode) {
            (Some(exercise), _) => exercise.goal.subject(),
            (_, Some("snake")) => Subject::Snake,
            _ if mode.is_some() || read::names_maze(fields) => Subject::Maze,
            _ => starter.as_ref().or(program.as_ref()).map_or(Subject::Snake, |code| Subject::of(code)),
        };
        let has_scene = task.is_some() || fields.finish().is_err();
        let scene = has_scene.then(|| match subject {
            Subject::Maze => read::search(fields, mazes).map(Link::Maze),
            Subject::Snake => read::games(fields, games).map(Link::Game),
        });
        let scene = scene.transpose()?;
        let has_player = matches!(&scene, Some(Link::Game(games)) if !games.players.is_empty());
        ensure!(!has_player, tr!("'strategy' has no meaning in it"));
        let (Some(text), Some(scene)) = (task, &scene) else {
            return Ok(Self { subject, exercise: named.map(Arc::new), program, scene: scene.map(Box::new) });
        };
        let mut goal = scene.goal()?;
        match &mut goal {
            Goal::Maze(goal) => goal.expect = fields.parse("goal")?.unwrap_or_default(),
            Goal::Snake(goal) => {
                goal.aim = fields.parse("goal")?.unwrap_or(Aim::Fill);
                goal.games = fields.number("games")?.unwrap_or(USUAL_GAMES);
                ensure!(
                    (1..=MAX_GAMES).contains(&goal.games),
                    tr!("an exercise has from 1 to {most} games", most = MAX_GAMES)
                );
            }
        }
        let starter = starter.unwrap_or_else(|| subject.starter().to_owned());
        Ok(Self { program, ..Self::of(Arc::new(Exercise { in_course: None, text, starter, goal })) })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Option<()> {
        let put_text =
            |writer: &mut Writer, key, text: &str| packing::pack(text.as_bytes()).map(|text| writer.put(key, text));
        let named = self.exercise.as_ref().and_then(|exercise| exercise.in_course);
        match named {
            Some(named) => writer.put("exercise", named.name),
            None => writer.put("mode", ["maze", "snake"][self.subject as usize]),
        }
        if let Some(exercise) = self.exercise.as_ref().filter(|_| named.is_none()) {
            match &exercise.goal {
                Goal::Maze(goal) => writer.put("goal", goal.expect),
                Goal::Snake(goal) => {
                    writer.put("goal", &goal.aim);
                    writer.put("games", goal.games);
                }
            }
            writer.keys_of(&Link::scene_of(&exercise.goal)?)?;
            put_text(writer, "task", &exercise.text)?;
            put_text(writer, "starter", &exercise.starter)?;
        } else if let Some(scene) = &self.scene {
            writer.keys_of(scene)?;
        }
        self.program.as_ref().map_or(Some(()), |program| put_text(writer, "program", program))
    }
}

fn text(fields: &mut Fields, key: &str) -> Result<Option<String>> {
    fields.file(key, |file| Ok(tailchaser_common::files::text(file).into_owned()))
}

impl Link {
    /// The first game or the maze of a goal.
    pub fn scene_of(goal: &Goal) -> Option<Self> {
        Some(match goal.clone() {
            Goal::Snake(SnakeGoal { grid, level, rules, first_seed, .. }) => {
                let (grid, rules, seed) = (Some((grid, level)), Some(rules), Some(first_seed));
                Self::Game(GameSetup { grid, rules, seed, ..GameSetup::default() })
            }
            Goal::Maze(goal) => {
                let (ours, maze) = (goal.our_solver(), goal.maze);
                Self::Maze(MazeLink {
                    source: MazeSource::Drawn(maze?, "exercise".to_owned()),
                    solvers: maze::Catalog::default().solvers_side_by_side(ours).ok()?,
                    options: SearchOptions::default(),
                    look: MazeDisplay::default(),
                    step: 0,
                    speed: None,
                })
            }
        })
    }

    /// The usual goal on this board or maze.
    pub fn goal(&self) -> Result<Goal> {
        const MAX_CELLS: usize = 256 * 256;
        match self.clone() {
            Self::Game(GameSetup { grid, rules, seed, .. }) => {
                let (grid, level) = grid.unwrap_or((tailchaser_grid::Grid::open(game::USUAL_SIZE), String::new()));
                let (rules, first_seed) = (rules.unwrap_or_default(), seed.unwrap_or(Seed(1)));
                let games = USUAL_GAMES;
                Ok(Goal::Snake(SnakeGoal { grid, level, rules, first_seed, games, aim: Aim::Fill, rule: None }))
            }
            Self::Maze(MazeLink { source, .. }) => {
                let maze = match source {
                    MazeSource::Drawn(maze, _) => Some(maze).filter(|maze| maze.size().area() <= MAX_CELLS),
                    MazeSource::Generated(generator, options) => {
                        (options.size.area() <= MAX_CELLS).then(|| generator.generate(options)).transpose()?
                    }
                };
                let maze = maze.context(tr!("an exercise's maze has at most the cells of 256x256"))?;
                Ok(Goal::Maze(MazeGoal { maze: Some(maze), ..MazeGoal::of(Expect::Any) }))
            }
            _ => anyhow::bail!(tr!("an exercise needs a board or a maze")),
        }
    }
}
