//! From a sheet and its legend to a maze, with how it was read and why that may be wrong.

use super::{
    Fault, ReadError, ReadOptions,
    sheet::{Role, Sheet, Symbol},
};
use crate::{
    grid::{Cell, Grid},
    maze::{Catalog, Maze, Moves, SearchOptions, ends},
};

/// A larger maze is not searched for doubts: nobody types one, and it would double the time to solve it.
const MOST_DOUBTED_CELLS: usize = 1 << 20;
/// A pocket is tiny if it has at most one part in this many of the passages.
const POCKET_PARTS: usize = 10;
const PLAIN: [(Role, &[&str]); 4] = [
    (Role::Wall, &["#", "1", "@", "dark"]),
    (Role::Passage, &[" ", ".", "0", "2", "3", "light"]),
    (Role::Entrance, &["S"]),
    (Role::Exit, &["E"]),
];

/// A maze, and how it was read.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub struct Reading {
    /// What was read.
    pub maze: Maze,
    /// One sentence that names the form of the file, its legend and the ends.
    pub how: String,
    /// Why the reading may be wrong, each with the flag that would help.
    pub doubts: Vec<String>,
    /// Whether its symbols are just those that we write ourselves, in the same roles.
    pub(crate) is_plain: bool,
}

impl Sheet {
    fn with_role(&self, role: Role) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(move |symbol| symbol.role == Some(role))
    }

    pub(crate) fn cells_with(&self, role: Role) -> impl Iterator<Item = Cell> + '_ {
        let count = self.with_role(role).map(|symbol| symbol.count).sum();
        self.size.cells().filter(move |&cell| self.role(cell) == Some(role)).take(count)
    }

    pub(crate) fn has_entrances_to_spare(&self) -> bool {
        self.cells_with(Role::Entrance).nth(1).is_some()
    }

    /// Refuses a legend that leaves a symbol out, or has two entrances.
    pub(super) fn check(&self, options: &ReadOptions) -> Result<(), ReadError> {
        if let Some(Symbol { name, places, .. }) = self.symbols.iter().find(|symbol| symbol.role.is_none()) {
            let may_be_cost = matches!(name.as_bytes(), [b'1'..=b'9']);
            let costs = if may_be_cost { ". If digits are costs, give --costs" } else { "" };
            let advice =
                format!("the legend is {}. Give another with --wall, --entrance and --exit{costs}", self.legend());
            let stray = places.first().map(|&place| Fault::stray(name, place, advice));
            return Err(stray.unwrap_or_else(|| Fault::UnknownColour(name.clone()).into()));
        }
        let mut lines: Vec<usize> =
            self.with_role(Role::Entrance).flat_map(|mark| &mark.places).map(|place| place.0).collect();
        lines.sort_unstable();
        match lines[..] {
            _ if options.entrance.is_some() || !self.has_entrances_to_spare() => Ok(()),
            [first, second, ..] => Err(Fault::SecondEntrance(format!("; the first is on line {first}")).on(second)),
            _ => Err(Fault::SecondEntrance(String::new()).into()),
        }
    }

    fn grid(&self, is_wall: impl Fn(Option<Role>) -> bool) -> Grid {
        let (mut grid, walls): (_, Vec<bool>) =
            (Grid::solid(self.size), self.symbols.iter().map(|symbol| is_wall(symbol.role)).collect());
        self.size.cells().zip(&self.cells).for_each(|(cell, &symbol)| grid.set_wall(cell, walls[usize::from(symbol)]));
        grid
    }

    /// The options' ends come first, then marks, then what else the file says, if that is still open.
    fn ends(&self, options: &ReadOptions) -> (Option<Cell>, Vec<Cell>) {
        let is_open = |cell: &Cell| self.role(*cell) != Some(Role::Wall);
        let entrance =
            options.entrance.or_else(|| self.cells_with(Role::Entrance).next()).or(self.entrance.filter(is_open));
        let given = self.exits.iter().copied().filter(is_open);
        let exits = if options.exits.is_empty() {
            self.cells_with(Role::Exit).chain(given).collect()
        } else {
            options.exits.clone()
        };
        (entrance, exits)
    }

    pub(crate) fn maze(&self, options: &ReadOptions) -> Result<Maze, ReadError> {
        self.check(options)?;
        let ((entrance, exits), grid) = (self.ends(options), self.grid(|role| role == Some(Role::Wall)));
        let mut maze = Maze::with_usual_ends(grid, entrance, exits).map_err(Fault::Ends)?;
        for cost in 2..=9 {
            self.cells_with(Role::Costly(cost)).for_each(|cell| maze.set_cost(cell, cost));
        }
        Ok(maze)
    }

    pub(crate) fn reading(&self, options: &ReadOptions) -> Result<Reading, ReadError> {
        let (maze, (entrance, exits)) = (self.maze(options)?, self.ends(options));
        let unmarked = |is_unmarked: bool| if is_unmarked { " (not marked)" } else { "" };
        let to = match maze.exits() {
            [exit] => exit.to_string(),
            exits => format!("any of {} exits", exits.len()),
        };
        let ends = match (entrance.is_none(), exits.is_empty()) {
            (true, true) => format!("from {} to {to}, as no ends are marked", maze.entrance()),
            (one, other) => format!("from {}{} to {to}{}", maze.entrance(), unmarked(one), unmarked(other)),
        };
        let how = format!("{} of {} cells, with {}; {ends}", self.form, self.size, self.legend());
        let doubt = (self.size.area() <= MOST_DOUBTED_CELLS).then(|| self.doubt(&maze, options, entrance, exits));
        let is_plain = self
            .symbols
            .iter()
            .all(|symbol| PLAIN.iter().any(|&(role, ours)| symbol.role == Some(role) && ours.contains(&&*symbol.name)));
        Ok(Reading { is_plain, how, doubts: self.doubts.iter().cloned().chain(doubt.flatten()).collect(), maze })
    }

    /// What a search of the maze and of its inverse gives cause to doubt.
    fn doubt(&self, maze: &Maze, options: &ReadOptions, entrance: Option<Cell>, exits: Vec<Cell>) -> Option<String> {
        let (catalog, with) = (Catalog::default(), |moves| SearchOptions { moves, ..SearchOptions::default() });
        let bfs = catalog.solver("bfs").ok()?;
        let can_solve = |maze: &Maze, moves| bfs.solve_with(maze, with(moves)).path_length().is_some();
        let solution = bfs.solve_with(maze, with(options.moves));
        let (has_path, is_unmarked) = (solution.path_length().is_some(), entrance.is_none() && exits.is_empty());
        let openings = ends::edge(self.size).filter(|&cell| !maze.grid().is_wall(cell)).count();
        let corners = [Cell::new(0, 0), Cell::new(self.size.height() - 1, self.size.width() - 1)];
        // A "rat in a maze" goes from corner to corner, and has no outer wall with a way in and a way out.
        let is_like_rats = is_unmarked && openings != 2 && corners.iter().all(|&corner| maze.grid().is_wall(corner));
        let open: Vec<&str> = self.with_role(Role::Passage).map(|symbol| &*symbol.name).collect();
        // Many walls, and none of them in the outermost ring, may be the passages of a walled maze.
        let is_ringed = is_unmarked
            && openings + 2 >= ends::edge(self.size).count()
            && 5 * maze.grid().walls().count() >= 2 * self.size.area().saturating_sub(openings).max(POCKET_PARTS);
        let mark = ["2", "3"].into_iter().find(|&mark| self.count(mark) == 1 && self.count("2") <= 1);
        if let Some(mark) = mark.filter(|_| is_unmarked && !maze.has_costs()) {
            return Some(format!(
                "the lone {mark} is read as a passage. If it is an end, give --entrance {mark} or --exit {mark}"
            ));
        }
        if (!has_path || is_like_rats || is_ringed)
            && openings > 0
            && options.wall.is_none()
            && !maze.has_costs()
            && !open.is_empty()
        {
            let inverse = self.grid(|role| role == Some(Role::Passage));
            let inverse = match is_like_rats {
                true => Maze::new(inverse, corners[0], [corners[1]]),
                false => Maze::with_usual_ends(inverse, entrance, exits),
            };
            if let Some(inverse) = inverse.ok().filter(|inverse| can_solve(inverse, options.moves)) {
                let flag = open.join(if open[0].len() > 1 { "," } else { "" });
                return Some(format!(
                    "{}with walls and passages swapped there is a path from {} to {}. If that is meant, give --wall {}",
                    if has_path { "" } else { "there is no path, but " },
                    inverse.entrance(),
                    inverse.exits()[0],
                    shlex::try_quote(&flag).unwrap_or_default(),
                ));
            }
        }
        let floor = || maze.grid().floor().count().max(POCKET_PARTS);
        let is_shut_in = !has_path && entrance.is_none() && solution.visited() * POCKET_PARTS <= floor();
        is_shut_in.then(|| {
            let diagonals = if can_solve(maze, Moves::Eight) { ", or allow diagonals with --moves 8" } else { "" };
            format!(
                "no entrance is marked, and the usual one, {}, is shut in. Give one with --start{diagonals}",
                maze.entrance()
            )
        })
    }
}
