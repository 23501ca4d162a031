//! What a program's `solve` gave, and what is wrong with that, in words for a beginner.

use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Deserializer, Serialize};
use tailchaser_common::{
    count,
    words::{self, paragraph},
};
use tailchaser_grid::Cell;
use tailchaser_program::Words;

use crate::{Coordinates, Maze, SearchOptions, solver};

const MAX_MESSAGE_LETTERS: usize = 400;

/// The maze as `solve` is given it: 1 is a wall, 0 a passage, and 2 to 9 a passage that costs that much to enter.
pub fn matrix(maze: &Maze) -> Vec<Vec<u8>> {
    let number = |cell| match maze.cost(cell) {
        _ if maze.grid().is_wall(cell) => 1,
        1 => 0,
        cost => cost,
    };
    let row = |row| (0..maze.size().width()).map(|column| number(Cell::new(row, column))).collect();
    (0..maze.size().height()).map(row).collect()
}

/// The start and the goal that `solve` is given.
pub fn ends(maze: &Maze) -> [Cell; 2] {
    [maze.entrance(), maze.exits().first().copied().unwrap_or(maze.entrance())]
}

/// Which paths are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Expect {
    /// Every legal one.
    #[default]
    Any,
    /// One with the fewest moves.
    Shortest,
    /// One with the least cost.
    Cheapest,
}

impl Expect {
    /// From the mildest.
    pub const ALL: [Self; 3] = [Self::Any, Self::Shortest, Self::Cheapest];
}

impl fmt::Display for Expect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["any", "shortest", "cheapest"][*self as usize])
    }
}

impl FromStr for Expect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_meant = |one: &Self| one.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_meant).ok_or(tr!("it is any, shortest or cheapest"))
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(default)]
pub struct Answer {
    /// The pairs that `solve` returned, if it returned a list of them.
    pub path: Option<Vec<[i32; 2]>>,
    /// Anything else that it returned but `None`, as Python writes it.
    pub(super) other: Option<String>,
    /// What stopped it.
    pub error: Option<Raised>,
    /// Whether the program defines `solve(maze, start, goal)`. Only a trace says.
    pub has_solve: bool,
    /// The number of different cells of the maze that it read. Only [`try_on`](super::try_on) says.
    pub reads: u32,
}

/// What stopped a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(default)]
pub struct Raised {
    /// From 1, in its own file.
    pub line: Option<u32>,
    /// As in `KeyError: (3, 4)`.
    #[serde(deserialize_with = "plain_line")]
    pub message: String,
    /// The numbers that the line names, as in `r = 3, c = -1`.
    #[serde(skip_serializing, deserialize_with = "plain_line")]
    pub(super) values: String,
    #[serde(skip_serializing)]
    pub(super) is_slow: bool,
    #[serde(skip_serializing)]
    pub(super) is_in_loading: bool,
    /// Whether the process was lost.
    #[serde(skip)]
    pub(super) is_fatal: bool,
}

fn plain_line<'a, D: Deserializer<'a>>(from: D) -> Result<String, D::Error> {
    Ok(words::plain_line(&Words::deserialize(from)?.to_string(), MAX_MESSAGE_LETTERS))
}

impl fmt::Display for Raised {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, values, .. } = self;
        formatter.write_str(&match self.line {
            None => message.clone(),
            Some(line) if values.is_empty() => tr!("line {line}: {message}"),
            Some(line) => tr!("line {line}, with {values}: {message}"),
        })
    }
}

/// The ways in which a solver goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum FaultKind {
    /// It returned something that is no path through this maze.
    IllegalPath,
    /// It said that there is none, and there is.
    MissedPath,
    /// Its path is legal, but not the best.
    NotShortest,
    /// It raised an exception.
    Error,
    /// It passed a limit.
    TooSlow,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            msgid!("illegal-path"),
            msgid!("missed-path"),
            msgid!("not-shortest"),
            msgid!("error"),
            msgid!("too-slow"),
        ];
        formatter.pad(names[*self as usize])
    }
}

/// A maze on which a solver goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Fault {
    /// How.
    pub kind: FaultKind,
    /// In whole sentences.
    pub message: String,
    /// The line at fault, if there is one.
    pub line: Option<u32>,
    /// It has one exit.
    pub maze: Maze,
    /// Whether the program failed before it got the maze, so that any would do.
    pub is_in_loading: bool,
}

/// The best path by cost, which on a maze with no costs is the shortest. It is empty if there is none.
pub(super) fn best_path(maze: &Maze) -> Vec<Cell> {
    solver::dijkstra::solver().solve(maze, SearchOptions::default()).path().to_vec()
}

impl Answer {
    /// What is wrong with this as an answer for `maze`.
    pub fn fault(&self, maze: &Maze, expect: Expect) -> Option<Fault> {
        let (kind, message) = match (&self.error, &self.other, self.path.as_deref().unwrap_or_default()) {
            (Some(error), ..) if error.is_slow => (FaultKind::TooSlow, too_slow(error)),
            (Some(error), ..) => (FaultKind::Error, raised(error, maze)),
            (_, Some(other), _) => {
                let other = words::plain_line(other, 60);
                let wanted = tr!("Return the path as a list of (row, column) cells, or None if there is no path.");
                (
                    FaultKind::IllegalPath,
                    paragraph([&tr!("It returned {other}, which is not a list of cells."), wanted]),
                )
            }
            (.., []) => (FaultKind::MissedPath, missed(maze)?),
            (.., path) => match cells_of(path, maze) {
                Err(why) => (FaultKind::IllegalPath, misread(path, maze).unwrap_or(why)),
                Ok(path) => (FaultKind::NotShortest, detour(&path, maze, expect)?),
            },
        };
        let (line, is_in_loading) =
            self.error.as_ref().map_or((None, false), |error| (error.line, error.is_in_loading));
        Some(Fault { kind, message, line, maze: maze.clone(), is_in_loading })
    }
}

fn too_slow(Raised { line, message, .. }: &Raised) -> String {
    let advice = tr!("Each round of a loop must change something, and a search must not add a cell that it has seen.");
    match (line, message.is_empty()) {
        (Some(line), true) => paragraph([&tr!("It did not finish, and was still busy at line {line}."), advice]),
        (None, true) => paragraph([tr!("It did not finish."), advice]),
        (Some(line), false) => tr!("It did not finish: at line {line}, {message}."),
        (None, false) => tr!("It did not finish: {message}."),
    }
}

fn raised(error @ Raised { line, message, values, .. }: &Raised, maze: &Maze) -> String {
    let advice = match message.split(':').next().unwrap_or_default() {
        _ if error.is_in_loading => "",
        "RecursionError" if best_path(maze).len() > 100 => {
            tr!("Python allows only about 1,000 calls within calls: use a stack, or call sys.setrecursionlimit.")
        }
        "RecursionError" => tr!("Mark each cell as seen before you search from it."),
        "IndexError" if message.contains("index out of range") => {
            tr!("Before you read maze[row][column], check that row < len(maze) and column < len(maze[0]).")
        }
        _ => "",
    };
    let cause = if message.ends_with(':') { message.clone() } else { words::sentence(message) };
    let stopped = match line {
        None => tr!("It stopped: {cause}"),
        Some(line) if values.is_empty() => tr!("It stopped at line {line}: {cause}"),
        Some(line) => tr!("It stopped at line {line}, with {values}: {cause}"),
    };
    paragraph([&stopped, advice])
}

fn missed(maze: &Maze) -> Option<String> {
    let best = best_path(maze);
    let advice =
        if best.iter().any(|&cell| maze.cost(cell) > 1) { tr!("Only 1 is a wall, and 2 to 9 are costs.") } else { "" };
    Some(match &best[..] {
        [] => return None,
        [_] => tr!("It found no path, but the start is the goal, so the path is [start].").to_owned(),
        short if short.len() <= 6 => {
            paragraph([&tr!("It found no path, but there is one: {path}.", path = listed(short)), advice])
        }
        long => paragraph([
            &tr!("It found no path, but there is one of {moves}.", moves = count::moves(long.len() - 1)),
            advice,
        ]),
    })
}

fn listed(path: &[Cell]) -> String {
    itertools::join(path.iter().map(|&cell| Coordinates(cell)), ", ")
}

/// The path if it is legal, or else its first fault.
fn cells_of(path: &[[i32; 2]], maze: &Maze) -> Result<Vec<Cell>, String> {
    let [start, goal] = ends(maze);
    let mut cells: Vec<Cell> = Vec::new();
    for &[row, column] in path {
        let at = format!("({row}, {column})");
        let (Ok(row), Ok(column)) = (u16::try_from(row), u16::try_from(column)) else {
            let why =
                tr!("Python reads maze[-1] as the last row, so check that the row and the column are at least 0.");
            return Err(paragraph([
                tr!("Its path leaves the maze at {at}.").as_str(),
                if row < 0 || column < 0 { why } else { "" },
            ]));
        };
        let cell = Cell::new(row, column);
        let from = cells
            .last()
            .map(|&from| (Coordinates(from), from.distance(cell), from.row != row && from.column != column));
        return Err(match from {
            _ if !maze.size().contains(cell) => tr!("Its path leaves the maze at {at}."),
            None if cell != start => {
                tr!("Its path begins at {at}, and not at the start {start}.", start = Coordinates(start))
            }
            _ if maze.grid().is_wall(cell) => tr!("Its path goes through the wall at {at}. A wall is 1."),
            Some((_, 0, _)) => tr!("Its path has {at} twice in a row."),
            Some((from, 2, true)) => tr!(
                "Its path goes diagonally from {from} to {at}. Each cell must be beside, above or below the one before."
            ),
            Some((from, 2.., _)) => tr!(
                "Its path jumps from {from} to {at}. Return only the cells on the way to the goal, not all that it visited."
            ),
            _ => {
                cells.push(cell);
                continue;
            }
        });
    }
    match cells.last() {
        Some(&last) if last != goal => Err(tr!(
            "Its path ends at {last}, and not at the goal {goal}.",
            last = Coordinates(last),
            goal = Coordinates(goal)
        )),
        _ => Ok(cells),
    }
}

/// The usual slip that would make this path a legal one.
fn misread(path: &[[i32; 2]], maze: &Maze) -> Option<String> {
    let pair = |cell: Cell| [cell.row, cell.column].map(i32::from);
    let slips: [(Vec<[i32; 2]>, &str); 4] = [
        (
            path.iter().rev().copied().collect(),
            tr!("Its path runs from the goal to the start. Reverse it, as with path[::-1]."),
        ),
        ([&[pair(maze.entrance())], path].concat(), tr!("Its path leaves out the start. It must have both ends.")),
        ([path, &[pair(ends(maze)[1])]].concat(), tr!("Its path leaves out the goal. It must have both ends.")),
        (path.iter().map(|&[x, y]| [y, x]).collect(), tr!("Its path has the column first. A cell is (row, column).")),
    ];
    slips.into_iter().find(|(mended, _)| cells_of(mended, maze).is_ok()).map(|(_, slip)| slip.to_owned())
}

fn detour(path: &[Cell], maze: &Maze, expect: Expect) -> Option<String> {
    let cost = |path: &[Cell]| path.iter().skip(1).map(|&cell| u32::from(maze.cost(cell))).sum::<u32>();
    match expect {
        Expect::Any => None,
        Expect::Shortest => {
            let best = solver::bfs::solver().solve(maze, SearchOptions::default()).path_length()?;
            let advice = tr!(
                "Take the oldest cell first, as breadth-first search does. In A*, never overestimate, and let a shorter way to a waiting cell replace the old one."
            );
            let moves = count::moves(path.len() - 1);
            (path.len() - 1 > best)
                .then(|| paragraph([&tr!("Its path has {moves}, but the shortest has {best}."), advice]))
        }
        Expect::Cheapest => {
            let (own, best) = (cost(path), cost(&best_path(maze)));
            let rule = tr!("Entering a cell marked 2 to 9 costs that much, and one marked 0 costs 1.");
            (own > best).then(|| paragraph([&tr!("Its path costs {own}, but the cheapest costs {best}."), rule]))
        }
    }
}
