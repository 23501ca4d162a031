//! A maze being edited, with undo and redo.

use std::{collections::VecDeque, iter, mem};

use tailchaser_grid::{Cell, Grid, Size};

use super::{CellKind, Maze, ends};

/// The most memory that the history holds. The latest change is kept whatever it costs.
const HISTORY_BYTES: usize = 128 << 20;

/// What turns the maze into its neighbour in the history. Applying it twice changes nothing.
enum Difference<Source> {
    Stroke {
        painted: Vec<(Cell, CellKind)>,
        entrance: Cell,
        exits: Vec<Cell>,
    },
    Whole(Maze),
    /// Another maze altogether, with its source and the version of it that is saved.
    Other(Maze, Source, Option<u64>),
}

struct Change<Source> {
    difference: Difference<Source>,
    /// The version that applying the difference leads to.
    version: u64,
}

impl<Source> Change<Source> {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.difference {
                Difference::Stroke { painted, exits, .. } => size_of_val(&painted[..]) + size_of_val(&exits[..]),
                Difference::Whole(maze) | Difference::Other(maze, ..) => {
                    maze.size().id_count() + maze.terrain.costs.len() + size_of_val(maze.exits())
                }
            }
    }
}

/// Edits run together into one stroke, which is undone as a whole, until [`end_stroke`](Self::end_stroke).
/// The maze is valid after every call: no wall covers the entrance or an exit.
pub struct Editor<Source> {
    maze: Maze,
    /// Where the maze came from, such as its name. Undo and redo keep the two together.
    pub source: Source,
    undo: VecDeque<Change<Source>>,
    redo: Vec<Change<Source>>,
    /// Whether further edits join the last change.
    in_stroke: bool,
    revision: u64,
    /// The revision at which the present maze was first made. Undo and redo bring old versions back.
    version: u64,
    saved_version: Option<u64>,
    history_limit: usize,
}

impl<Source> Editor<Source> {
    /// An editor with no history, whose maze counts as saved.
    pub fn new(maze: Maze, source: Source) -> Self {
        Self {
            maze,
            source,
            undo: VecDeque::new(),
            redo: Vec::new(),
            in_stroke: false,
            revision: 0,
            version: 0,
            saved_version: Some(0),
            history_limit: HISTORY_BYTES,
        }
    }

    /// Hands over to another maze with a history of its own, and gives back the editor as it was.
    pub fn set_aside(&mut self, maze: Maze, source: Source) -> Self {
        self.end_stroke();
        let revision = self.revision + 1;
        mem::replace(
            self,
            Self { revision, version: revision, saved_version: Some(revision), ..Self::new(maze, source) },
        )
    }

    /// Goes back to an editor that was [set aside](Self::set_aside). No revision is used twice.
    pub fn resume(&mut self, earlier: Self) {
        *self = Self { revision: self.revision + 1, ..earlier };
    }

    /// The maze as it is now.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// A number that rises whenever the maze changes, by undo and redo too.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The same for the same maze, which undo and redo may bring back.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether the maze differs from the version that was last saved.
    pub fn has_unsaved_changes(&self) -> bool {
        Some(self.version) != self.saved_version
    }

    /// Notes that the present maze is the one on disk.
    pub fn mark_saved(&mut self) {
        self.end_stroke();
        self.saved_version = Some(self.version);
    }

    /// Notes that the present maze is in no file, and forgets those before it, so that no undo can lose it.
    pub fn begin_unsaved(&mut self) {
        self.end_stroke();
        (self.undo, self.redo, self.saved_version) = Default::default();
    }

    /// Paints a line of cells, each of which shares a side with the next. Costs go round walls, and walls round ends.
    pub fn stroke(&mut self, from: Cell, to: Cell, kind: CellKind) {
        self.paint(from, to, kind, |maze, cell| match kind {
            CellKind::Wall => cell != maze.entrance && !maze.is_exit(cell),
            CellKind::Floor(_) => !maze.grid.is_wall(cell),
        });
    }

    /// Along such a line, erases just the kind of thing that `brush` paints: walls, or costs.
    pub fn erase(&mut self, from: Cell, to: Cell, brush: CellKind) {
        self.paint(from, to, CellKind::PLAIN, |maze, cell| maze.grid.is_wall(cell) == (brush == CellKind::Wall));
    }

    fn paint(&mut self, from: Cell, to: Cell, kind: CellKind, is_allowed: impl Fn(&Maze, Cell) -> bool) {
        let maze = &self.maze;
        let changes =
            |&(cell, old): &(Cell, CellKind)| maze.size().contains(cell) && old != kind && is_allowed(maze, cell);
        let cells: Vec<_> = line(from, to).map(|cell| (cell, maze.kind(cell))).filter(changes).collect();
        if !cells.is_empty() {
            self.record_stroke(&cells);
            cells.into_iter().for_each(|(cell, _)| self.maze.set_kind(cell, kind));
        }
    }

    /// Moves the entrance, unless `to` is a wall or an exit. Returns whether it moved.
    pub fn move_entrance(&mut self, to: Cell) -> bool {
        let moves = self.is_vacant(to);
        if moves {
            self.record_stroke(&[]);
            self.maze.entrance = to;
        }
        moves
    }

    /// Moves the exit at `from`, unless `to` is a wall, the entrance or an exit. Returns whether it moved.
    pub fn move_exit(&mut self, from: Cell, to: Cell) -> bool {
        let moves = self.maze.is_exit(from) && self.is_vacant(to);
        if moves {
            self.toggle_exit(to);
            self.toggle_exit(from);
        }
        moves
    }

    /// Adds an exit on a vacant cell, or removes one that is not the last.
    pub fn toggle_exit(&mut self, cell: Cell) {
        match self.maze.exits.binary_search(&cell) {
            Ok(index) if self.maze.exits.len() > 1 => {
                self.record_stroke(&[]);
                self.maze.exits.remove(index);
            }
            Err(index) if self.is_vacant(cell) => {
                self.record_stroke(&[]);
                self.maze.exits.insert(index, cell);
            }
            _ => {}
        }
    }

    /// Makes the next edit begin a new stroke.
    pub fn end_stroke(&mut self) {
        if mem::take(&mut self.in_stroke) {
            self.forget_oldest();
        }
    }

    /// Changes the whole of the maze, as one edit.
    pub fn replace(&mut self, maze: Maze) {
        self.end_stroke();
        if maze != self.maze {
            let old = mem::replace(&mut self.maze, maze);
            self.begin_change(Difference::Whole(old));
            self.note_edit();
            self.forget_oldest();
        }
    }

    /// Swaps in another maze, which counts as saved. Undo brings back the last as it was.
    pub fn open(&mut self, maze: Maze, source: Source) {
        self.end_stroke();
        let (maze, source) = (mem::replace(&mut self.maze, maze), mem::replace(&mut self.source, source));
        self.begin_change(Difference::Other(maze, source, self.saved_version));
        self.note_edit();
        self.mark_saved();
        self.forget_oldest();
    }

    /// Whether there is a change to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is an undone change to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes back the last change, if there is one.
    pub fn undo(&mut self) {
        self.end_stroke();
        if let Some(change) = self.undo.pop_back() {
            let inverse = self.apply(change);
            self.redo.push(inverse);
        }
    }

    /// Makes the last undone change again, if there is one.
    pub fn redo(&mut self) {
        if let Some(change) = self.redo.pop() {
            let inverse = self.apply(change);
            self.undo.push_back(inverse);
        }
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        !self.maze.grid.is_wall(cell) && cell != self.maze.entrance && !self.maze.is_exit(cell)
    }

    /// To be called before the edit that paints over these cells or moves an end.
    fn record_stroke(&mut self, cells: &[(Cell, CellKind)]) {
        if !mem::replace(&mut self.in_stroke, true) {
            let (entrance, exits) = (self.maze.entrance, self.maze.exits.clone());
            self.begin_change(Difference::Stroke { painted: Vec::new(), entrance, exits });
        }
        if let Some(Change { difference: Difference::Stroke { painted, .. }, .. }) = self.undo.back_mut() {
            painted.extend(cells);
        }
        self.note_edit();
    }

    fn begin_change(&mut self, difference: Difference<Source>) {
        self.redo.clear();
        self.undo.push_back(Change { difference, version: self.version });
    }

    fn note_edit(&mut self) {
        self.revision += 1;
        self.version = self.revision;
    }

    fn forget_oldest(&mut self) {
        let mut bytes: usize = self.undo.iter().map(Change::bytes).sum();
        while bytes > self.history_limit && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |change| change.bytes());
        }
    }

    /// Returns the change that leads back.
    fn apply(&mut self, mut change: Change<Source>) -> Change<Source> {
        match &mut change.difference {
            Difference::Whole(maze) => mem::swap(maze, &mut self.maze),
            Difference::Other(maze, source, saved_version) => {
                mem::swap(maze, &mut self.maze);
                mem::swap(source, &mut self.source);
                mem::swap(saved_version, &mut self.saved_version);
            }
            Difference::Stroke { painted, entrance, exits } => {
                // Last first, since a cell may have been painted twice.
                painted.reverse();
                for (cell, kind) in painted {
                    let other = mem::replace(kind, self.maze.kind(*cell));
                    self.maze.set_kind(*cell, other);
                }
                mem::swap(entrance, &mut self.maze.entrance);
                mem::swap(exits, &mut self.maze.exits);
            }
        }
        mem::swap(&mut change.version, &mut self.version);
        self.revision += 1;
        change
    }
}

/// The cells nearest to the straight line. It never steps diagonally, so an erased line can be walked.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let toward = |at: u16, end: u16| if at < end { at + 1 } else { at - 1 };
    let (rows, columns) = (u64::from(from.row.abs_diff(to.row)), u64::from(from.column.abs_diff(to.column)));
    iter::successors(Some(from), move |&cell| {
        let (down, across) = (u64::from(from.row.abs_diff(cell.row)), u64::from(from.column.abs_diff(cell.column)));
        // Step along whichever axis the line crosses into a new cell on first.
        (cell != to).then(|| match (2 * across + 1) * rows < (2 * down + 1) * columns {
            true => Cell::new(cell.row, toward(cell.column, to.column)),
            false => Cell::new(toward(cell.row, to.row), cell.column),
        })
    })
}

/// With rows added or cut at the bottom, and columns at the right. An outer wall moves with the edge.
pub fn resized(maze: &Maze, size: Size) -> Maze {
    let old = maze.size();
    let openings = ends::edge(old).filter(|&cell| !maze.grid.is_wall(cell)).count();
    let has_outer_wall = openings * 4 <= ends::edge(old).count();
    let rim = u16::from(has_outer_wall);

    let mut grid = Grid::open(size);
    for cell in maze.grid.walls().filter(|cell| cell.row + rim < old.height() && cell.column + rim < old.width()) {
        grid.set_wall(cell, true);
    }
    if has_outer_wall {
        let is_new = |cell: &Cell| {
            cell.row + 1 >= old.height().min(size.height()) || cell.column + 1 >= old.width().min(size.width())
        };
        ends::edge(size).filter(is_new).for_each(|cell| grid.set_wall(cell, true));
    }

    // An end in the outer wall stays in it, and one that is cut off moves to the nearest cell inside.
    let moved = |at: u16, old: u16, new: u16| match has_outer_wall && at + 1 == old {
        true => new - 1,
        false => at.min((new - 1).saturating_sub(rim)),
    };
    let moved = |cell: Cell| {
        Cell::new(moved(cell.row, old.height(), size.height()), moved(cell.column, old.width(), size.width()))
    };
    let entrance = moved(maze.entrance);
    let mut exits: Vec<Cell> = maze.exits.iter().copied().map(moved).collect();
    exits.sort_unstable();
    exits.dedup();
    exits.iter().chain([&entrance]).for_each(|&cell| grid.set_wall(cell, false));
    let mut resized = Maze::unchecked(grid, entrance, exits);
    if maze.has_costs() {
        old.cells().for_each(|cell| resized.set_cost(cell, maze.cost(cell)));
    }
    resized
}

#[cfg(test)]
mod tests;
