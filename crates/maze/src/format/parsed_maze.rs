//! From a symbol grid and its legend to a maze, with how it was read.

use borsh::{BorshDeserialize, BorshSerialize};
use itertools::Itertools;
use tailchaser_common::words;
use tailchaser_grid::{Cell, Grid};

use super::{ReadError, Role, SymbolGrid, fault, not_a_cell, symbol_grid::Symbol};
use crate::{Maze, MazeError, ends};

const PLAIN: [(Role, &str); 4] =
    [(Role::Wall, "#1@,dark"), (Role::Passage, " .023,light"), (Role::Entrance, "S"), (Role::Exit, "E")];

/// A maze, and how it was read.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct ParsedMaze {
    /// What was read.
    pub maze: Maze,
    /// One sentence that names the form of the file, its legend and the ends.
    pub description: String,
    /// Whether it has just the symbols that we write ourselves, in the same roles, and nothing to note.
    pub is_plain: bool,
}

impl SymbolGrid {
    /// Whether several cells are marked as the entrance, and none has been chosen.
    pub fn has_several_entrances(&self) -> bool {
        self.entrance.is_none() && self.cells_with(Role::Entrance).nth(1).is_some()
    }

    /// Refuses a legend that leaves a symbol out, or has two entrances.
    pub(super) fn check(&self) -> Result<(), ReadError> {
        if let Some(Symbol { name, positions, .. }) = self.unknown().next() {
            let unclear = tr!(
                "it is not clear whether the {name} cells are walls, passages or ends. List the colours that are walls, as \
  in --wall dark, --wall light or --wall dark,red, and name any ends with --entrance and --exit"
            );
            let position = *positions.first().ok_or(fault(unclear))?;
            let mut advice =
                tr!("the legend is {legend}. Give another with --wall, --entrance and --exit", legend = self.legend());
            if matches!(name.as_bytes(), [b'1'..=b'9']) {
                advice = tr!("{advice}. If digits are costs, give --costs");
            }
            return Err(not_a_cell(name, position, &advice));
        }
        let marks = self.symbols.iter().filter(|mark| mark.role == Some(Role::Entrance));
        let advice = tr!("Choose one with --start, or name another mark with --entrance");
        match marks.flat_map(|mark| &mark.positions).map(|&(line, _)| line).sorted().collect_vec()[..] {
            _ if !self.has_several_entrances() => Ok(()),
            [one, two, ..] => Err(fault(tr!("a second entrance; the first is on line {one}. {advice}")).on(two)),
            _ => Err(fault(tr!("a second entrance. {advice}"))),
        }
    }

    /// The cell that has the mark of an entrance. Ends that are guessed, or given in numbers, do not count.
    pub fn marked_entrance(&self) -> Option<Cell> {
        self.cells_with(Role::Entrance).next().or(self.entrance.filter(|_| self.is_entrance_painted))
    }

    /// The entrance and the first exit, where they are given or marked.
    pub(super) fn given_ends(&self) -> [Option<Cell>; 2] {
        [(self.entrance, Role::Entrance), (self.exits.first().copied(), Role::Exit)]
            .map(|(given, role)| given.or_else(|| self.cells_with(role).next()))
    }

    /// Given ends come first, then marks, then the usual ones.
    pub(super) fn ends(&self) -> Result<(Cell, Vec<Cell>), MazeError> {
        let exits = if self.exits.is_empty() { self.cells_with(Role::Exit).collect() } else { self.exits.clone() };
        ends::or_usual(self.size, |cell| self.is_open(cell), self.given_ends()[0], exits)
    }

    /// The maze under this legend.
    pub fn maze(&self) -> Result<Maze, ReadError> {
        self.check()?;
        let ((entrance, exits), mut grid) = (self.ends().map_err(fault)?, Grid::open(self.size));
        let is_wall = Vec::from_iter(self.symbols.iter().map(|symbol| symbol.role == Some(Role::Wall)));
        for (row, symbols) in (0..).zip(self.cells.chunks(self.size.width().into())) {
            (0..)
                .zip(symbols)
                .for_each(|(column, &one)| grid.set_wall(Cell::new(row, column), is_wall[usize::from(one)]));
        }
        let mut maze = Maze::new(grid, entrance, exits).map_err(fault)?;
        for cost in 2..=9 {
            self.cells_with(Role::Costly(cost)).for_each(|cell| maze.set_cost(cell, cost));
        }
        Ok(maze)
    }

    /// The [maze](Self::maze), with a description of how it was read.
    pub fn parse(&self) -> Result<ParsedMaze, ReadError> {
        let description = tr!(
            "{form} of {size} cells, with {legend}; {route}",
            form = self.form,
            size = self.size,
            legend = self.legend(),
            route = self.route()
        );
        let is_ours = |one: &Symbol| PLAIN.iter().any(|&(role, ours)| one.role == Some(role) && one.is_in(ours));
        Ok(ParsedMaze {
            maze: self.maze()?,
            description,
            is_plain: self.notes.is_empty() && self.symbols.iter().all(is_ours),
        })
    }

    /// What tells it from the file's other readings.
    pub fn summary(&self) -> String {
        let walls = self.list(|role| role == Some(Role::Wall));
        tr!(
            "{size} cells with wall {walls}, {route}",
            size = self.size,
            walls = if walls.is_empty() { tr!("none") } else { &walls },
            route = self.route()
        )
    }

    /// Its ends, and its notes.
    fn route(&self) -> String {
        let Ok((from, exits)) = self.ends() else { return tr!("no open cell").into() };
        let to =
            if let [exit] = exits[..] { exit.to_string() } else { tr!("any of {count} exits", count = exits.len()) };
        let remark = |text: String, end: Option<Cell>| {
            if end.is_some() { text } else { tr!("{cell} (not marked)", cell = text) }
        };
        let route = match self.given_ends() {
            [None, None] => tr!("from {from} to {to}, as no ends are marked"),
            [entrance, exit] => {
                tr!("from {from} to {to}", from = remark(from.to_string(), entrance), to = remark(to, exit))
            }
        };
        words::clauses([&route].into_iter().chain(&self.notes))
    }
}
