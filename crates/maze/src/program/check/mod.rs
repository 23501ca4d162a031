//! Trying a solver on mazes that catch the usual mistakes.
//!
//! Its work is counted in *ticks*, one for each round of a loop and each call of a function, so its marks are the same
//! on a busy computer. The clock only stops a program that makes no ticks.

mod cases;
mod shrink;
#[cfg(test)]
mod tests;

use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::json;
use tailchaser_common::{progress::Progress, words::paragraph};
use tailchaser_program::{Purpose, Runner};

use super::{Answer, Expect, Fault, FaultKind, Launcher, RunError, launcher};
use crate::Maze;

/// After this many mazes on which it was too slow, a solver gets only the ticks that a good one needs.
const SLOW_MAZES_WITH_FULL_BUDGET: usize = 2;
/// After its process has been lost this often, each of which may have taken the time limit, it gets no more mazes.
const MAX_LOST_PROCESSES: usize = 2;
/// On a maze with more floor than this, a solver may not go over all of it once for each cell.
const MAX_ROUNDS: u64 = 1200;

/// How a solver did.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Marks {
    /// The number that there are.
    pub mazes: usize,
    /// The number that it got right.
    pub passed: usize,
    /// The smallest case found that it gets wrong.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Budget {
    /// Enough for Bellman-Ford, or for trying every path of a small maze.
    Full,
    /// Enough for a search that comes to each cell a few times.
    Short,
}

impl Budget {
    fn ticks(self, maze: &Maze) -> u64 {
        let (area, floor) = (maze.size().area() as u64, maze.grid().floor().count() as u64);
        match self {
            Self::Full => (20_000 + 500 * area * area).min(500_000) + 8 * area * floor.min(MAX_ROUNDS),
            Self::Short => 2_000 + 100 * area,
        }
    }
}

/// Checks the program's `solve`. `progress` is only asked whether to stop.
pub fn check(launcher: &Launcher, expect: Expect, progress: &Progress) -> Result<Marks, RunError> {
    let mut runner: Option<Runner> = None;
    marks_of(expect, |maze, budget| {
        let mut process = runner.take().map_or_else(|| launcher.start(Purpose::Checking), Ok)?;
        let answer = launcher::ask(&mut process, maze, json!({"budget": budget.ticks(maze)}), progress, |_| Ok(()))?;
        runner = answer.error.as_ref().is_none_or(|error| !error.is_fatal).then_some(process);
        Ok(answer)
    })
}

/// Calls the program's `solve` on one maze, and counts the cells that it reads.
pub fn try_on(launcher: &Launcher, maze: &Maze, progress: &Progress) -> Result<Answer, RunError> {
    let request = json!({"budget": Budget::Full.ticks(maze), "counts_reads": true});
    launcher::ask(&mut launcher.start(Purpose::Checking)?, maze, request, progress, |_| Ok(()))
}

fn marks_of(
    expect: Expect,
    mut solve: impl FnMut(&Maze, Budget) -> Result<Answer, RunError>,
) -> Result<Marks, RunError> {
    let cases = cases::all(expect);
    let mut has_given_a_path = false;
    let (mut passed, mut lost_processes, mut faults) = (0, 0, Vec::<Fault>::new());
    for maze in &cases {
        let slow_mazes = faults.iter().filter(|fault| fault.kind == FaultKind::TooSlow).count();
        let answer = solve(maze, if slow_mazes < SLOW_MAZES_WITH_FULL_BUDGET { Budget::Full } else { Budget::Short })?;
        has_given_a_path |= answer.path.as_ref().is_some_and(|path| path.len() > 1);
        let Some(fault) = answer.fault(maze, expect) else {
            passed += 1;
            continue;
        };
        faults.push(fault);
        lost_processes += usize::from(answer.error.as_ref().is_some_and(|error| error.is_fatal));
        if answer.error.is_some_and(|error| error.is_in_loading) || lost_processes == MAX_LOST_PROCESSES {
            return Ok(Marks { mazes: cases.len(), passed, fault: faults.into_iter().next() });
        }
    }
    // The mazes come smallest first.
    let Some(first) = faults.first().cloned() else { return Ok(Marks { mazes: cases.len(), passed, fault: None }) };
    let failed: Vec<&Maze> = faults.iter().filter(|fault| fault.kind == first.kind).map(|fault| &fault.maze).collect();
    let cause = cases::shared_trait(&failed, &cases);

    let mut fails_alike = |maze: &Maze, budget| {
        if lost_processes > 0 || cause.is_some_and(|cause| !(cause.holds)(maze)) {
            return Ok(None);
        }
        let answer = solve(maze, budget)?;
        lost_processes += usize::from(answer.error.as_ref().is_some_and(|error| error.is_fatal));
        let is_alike =
            |fault: &Fault| fault.kind == first.kind && (fault.line == first.line || fault.kind != FaultKind::Error);
        Ok(answer.fault(maze, expect).filter(is_alike))
    };
    let smallest = shrink::smallest(&first.maze, |maze| Ok(fails_alike(maze, Budget::Short)?.is_some()))?;
    let mut fault = fails_alike(&smallest, Budget::Full)?.unwrap_or(first);
    if !has_given_a_path && fault.kind == FaultKind::MissedPath {
        fault.message =
            tr!("It never returns a path. Is a return missing, or does it take 1 for a passage?").to_owned();
    } else if let Some(cause) = cause {
        fault.message = paragraph([&fault.message, tr!(cause.sentence)]);
    }
    Ok(Marks { mazes: cases.len(), passed, fault: Some(fault) })
}
