//! What an exercise asks of a maze solver.

use anyhow::Result;
use borsh::{BorshDeserialize, BorshSerialize};
use itertools::Itertools;
use tailchaser_common::{progress::Progress, words::paragraph};
use tailchaser_grid::Direction;
use tailchaser_maze::{
    Catalog, Event, Maze, SearchOptions,
    program::{self, Expect, Launcher},
};

use super::{Case, Fault, Verdict};

/// A right A* that breaks ties in another way than ours may read this share of the cells that ours does.
const PERCENT_OF_OUR_READS: u32 = 150;

/// What may be asked for, as a button has it.
pub(crate) const PATHS: [(&str, Expect); 3] = [
    (msgid!("Any path"), Expect::Any),
    (msgid!("A shortest path"), Expect::Shortest),
    (msgid!("A cheapest path"), Expect::Cheapest),
];

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct MazeGoal {
    pub expect: Expect,
    /// It is tried after the mazes of `maze check`.
    pub maze: Option<Maze>,
    /// Whether the solver may read only about as much of that maze as `a-star` does.
    pub is_thrifty: bool,
}

impl MazeGoal {
    pub fn of(expect: Expect) -> Self {
        Self { expect, maze: None, is_thrifty: false }
    }

    /// The simplest of ours that meets it.
    pub fn our_solver(&self) -> &'static str {
        ["backtrack", "bfs", "a-star"][self.expect as usize]
    }

    pub(super) fn describe(&self) -> String {
        let ours = self.our_solver();
        let task = match self.expect {
            Expect::Any => {
                tr!("Find a path in every maze of the check, or return None where there is none, as {ours} does.")
            }
            Expect::Shortest => tr!(
                "Find a shortest path in every maze of the check, or return None where there is none, as {ours} does."
            ),
            Expect::Cheapest => tr!(
                "Find a cheapest path in every maze of the check, or return None where there is none, as {ours} does."
            ),
        };
        let reads = self
            .reads()
            .map(|(cells, most)| tr!("Of this maze it reads {cells} cells, and yours may read up to {most}."));
        paragraph([task, reads.unwrap_or_default()])
    }

    /// The cells that `a-star` reads, which are those beside one that it visits, and the most that a student may.
    fn reads(&self) -> Option<(u32, u32)> {
        let (maze, mut visited) = (self.maze.as_ref().filter(|_| self.is_thrifty)?, Vec::new());
        Catalog::default().solver("a-star").ok()?.watch(maze, SearchOptions::default(), |event| {
            visited.extend(event.cell().filter(|_| matches!(event, Event::Visit(_))));
        });
        let around = |&cell| Direction::ALL.into_iter().filter_map(move |way| maze.size().neighbour(cell, way));
        let ours = visited.iter().flat_map(around).unique().count() as u32;
        Some((ours, ours * PERCENT_OF_OUR_READS / 100))
    }

    pub(super) fn check(&self, launcher: &Launcher, progress: &Progress) -> Result<Verdict> {
        let marks = program::check(launcher, self.expect, progress)?;
        let (mazes, mut passed) = (marks.mazes + self.maze.iter().count(), marks.passed);
        let is_unloadable = marks.fault.as_ref().is_some_and(|fault| fault.is_in_loading);
        let mut fault = marks.fault.map(fault_of);
        if let Some(mut maze) = self.maze.clone().filter(|_| !is_unloadable) {
            // `solve` takes one goal.
            maze.set_ends(maze.entrance(), maze.exits().first().copied())?;
            let answer = program::try_on(launcher, &maze, progress)?;
            let own = answer.fault(&maze, self.expect).map(fault_of).or_else(|| self.waste(answer.reads, maze));
            passed += usize::from(own.is_none());
            fault = fault.or(own);
        }
        Ok(Verdict { points: passed as f64, score: tr!("{passed} of {mazes} mazes"), fault })
    }

    fn waste(&self, reads: u32, maze: Maze) -> Option<Fault> {
        let (ours, most) = self.reads().filter(|&(_, most)| reads > most)?;
        let advice = match reads as usize == maze.size().area() {
            true => tr!("Read a cell only when the search comes to it."),
            false => tr!("Take first the cell whose cost so far, plus its distance to the goal, is least."),
        };
        let message = tr!(
            "Its path is right, but it read {reads} cells of this maze. a-star reads {ours}, and the goal is {most}."
        );
        let message = paragraph([&message, advice]);
        Some(Fault { message, line: None, case: Some(Case::Maze(maze)) })
    }
}

fn fault_of(program::Fault { message, line, maze, is_in_loading, .. }: program::Fault) -> Fault {
    match is_in_loading {
        true => Fault { message, line, case: None },
        false => Fault {
            message: tr!("On a {size} maze: {message}", size = maze.size()),
            line,
            case: Some(Case::Maze(maze)),
        },
    }
}
