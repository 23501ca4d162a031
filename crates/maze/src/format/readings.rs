//! Every way to read a file that fits what it holds: which grid, which symbol as the wall, and which ends.

use std::io::Read;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Direction};

use super::{ReadError, ReadOptions, Role, SymbolGrid, fault, grids, no_maze, question};
use crate::{Catalog, Maze, Moves, SearchOptions, ends};

/// The usual wall, and the passage that other people use as theirs.
const OPPOSITES: [(&str, &str); 2] = [("1", "0"), ("dark", "light")];
/// An outer wall has up to this many gaps, or one in so many cells.
pub(super) const MAX_GAPS: usize = 4;
const EDGE_PER_GAP: usize = 24;

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum ReadPurpose {
    /// A search, which needs to be sure of the ends.
    Maze,
    /// A game of Snake, for which readings that differ only in their ends are one.
    Level,
}

impl SymbolGrid {
    /// Reads a file that has [only one](Self::only) reading.
    pub fn read(source: impl Read, options: &ReadOptions, purpose: ReadPurpose) -> Result<Self, ReadError> {
        Self::only(&Self::readings(source, options, purpose)?).cloned()
    }

    /// The readings that fit, likeliest first. There is at least one, and it is sure if it has no rival and no doubt.
    pub fn readings(source: impl Read, options: &ReadOptions, purpose: ReadPurpose) -> Result<Vec<Self>, ReadError> {
        let (grids, mut all) = (grids(source, options)?, Vec::new());
        let count = grids.len();
        for (number, mut grid) in (1..).zip(grids) {
            match options.grid {
                Some(wanted) if wanted.get() != number => continue,
                Some(_) => grid.doubts.clear(),
                None if count > 1 || !grid.doubts.is_empty() => grid.flags.push(format!("--grid {number}")),
                None => grid.notes.clear(),
            }
            grid.apply_options(options)?;
            all.extend(grid.with_each_wall(options, purpose));
        }
        let is_any_placed = all.iter().any(|grid| grid.stated.is_none());
        all.retain(|grid| !is_any_placed || grid.stated.is_none() || !grid.doubts.is_empty());
        for grid in all.iter_mut().filter(|_| purpose == ReadPurpose::Maze) {
            if let Some((line, _)) = grid.stated {
                grid.doubts.push(tr!("line {line} may give ends, but they match no open cells for certain"));
                grid.flag_ends(options);
            }
        }
        let missing = || {
            fault(tr!("it holds {grids}, so --grid cannot be higher", grids = plural!(count, "{n} grid", "{n} grids")))
        };
        if all.is_empty() { Err(missing()) } else { Ok(all) }
    }

    /// The one reading that makes a maze, or a question that lists them all.
    pub fn only(readings: &[Self]) -> Result<&Self, ReadError> {
        let is_alone = |grid: &Self| readings.len() == 1 && grid.doubts.is_empty();
        match Vec::from_iter(readings.iter().filter(|grid| is_alone(grid) || grid.maze().is_ok()))[..] {
            [] => readings.first().ok_or_else(no_maze),
            [only] if only.doubts.is_empty() => Ok(only),
            ref fitting => {
                let doubt = fitting.iter().find_map(|grid| grid.doubts.first().cloned());
                let line = |grid: &&Self| format!("\n  {}: {}", grid.summary(), grid.flags.join(" "));
                let cause = doubt.unwrap_or(tr!("it can be read in {count} ways", count = fitting.len()));
                Err(question(&cause, &String::from_iter(fitting.iter().map(line))))
            }
        }
    }

    /// The readings with the usual wall, and those with its opposite that look at least as much like a maze.
    fn with_each_wall(&self, options: &ReadOptions, purpose: ReadPurpose) -> Vec<Self> {
        let (mut usual, mut rivals) = (self.with_each_ends(options, purpose), Vec::new());
        let is_free =
            options.wall.is_none() && self.entrance.is_none() && self.exits.is_empty() && self.check().is_ok();
        let is_binary = |(wall, open): &(&str, &str)| self.is(wall, Role::Wall) && self.is(open, Role::Passage);
        let has_search_marks = self.count("23") > 0 && self.digit_marks().is_empty();
        if let Some((wall, open)) = OPPOSITES.into_iter().find(is_binary)
            && is_free
            && !has_search_marks
            && !self.is_walled(options.moves)
        {
            let mut inverse = self.clone();
            inverse.assign_only(Role::Wall, open);
            inverse.flags.push(format!("--wall {open}"));
            let corners = [Cell::new(0, 0), Cell::new(self.size.height() - 1, self.size.width() - 1)];
            let is_framed = self.count(wall) > 3 && inverse.gaps().len() <= 2 && inverse.is_open_inside();
            let is_blocked = || !usual.iter().any(|grid| grid.stated.is_some() || grid.has_path(options.moves));
            let is_likely = |grid: &Self| match grid.given_ends() {
                // A "rat in a maze" is a matrix that is run from corner to corner.
                [None, None] => wall == "1" && corners.iter().all(|&corner| grid.is_open(corner)),
                _ => self.count(wall) > self.count(open) || is_blocked(),
            };
            rivals = inverse.with_each_ends(options, purpose);
            rivals.retain(|grid| (is_framed || is_likely(grid)) && grid.has_path(options.moves));
            usual.iter_mut().filter(|_| !rivals.is_empty()).for_each(|one| one.flags.push(format!("--wall {wall}")));
        }
        let most = if purpose == ReadPurpose::Level { 1 } else { usize::MAX };
        usual.into_iter().take(most).chain(rivals.into_iter().take(most)).collect()
    }

    /// A reading for each way to find the ends. Numbers that fit no way stay in [`stated`](Self::stated).
    fn with_each_ends(&self, options: &ReadOptions, purpose: ReadPurpose) -> Vec<Self> {
        let (given, mut candidates) = (self.given_ends(), self.stated_ends());
        let mut gaps = self.gaps();
        gaps.retain(|&gap| self.role(gap) == Some(Role::Passage));
        let is_rim = gaps.len() <= self.most_gaps().max(1);
        match (given, &self.digit_marks()[..]) {
            ([Some(_), Some(_)], _) => return vec![Self { stated: None, ..self.clone() }],
            _ if !candidates.is_empty() => {}
            ([None, None], &[one, ref others @ ..]) => {
                let other = others.last().copied();
                candidates = vec![([Some(one), other], None), ([other, Some(one)], None)];
            }
            _ if self.stated.is_none() && is_rim && (self.has(Role::Entrance) != self.has(Role::Exit)) => {
                let through = |gap| ([Some(gap); 2], Some(tr!("{gap} is a gap in the outer wall")));
                candidates = gaps.into_iter().map(through).collect();
            }
            _ => {}
        }
        let mut grids: Vec<Self> = Vec::new();
        for ([entrance, exit], note) in candidates {
            let mut grid = Self { stated: None, ..self.clone() };
            grid.entrance = self.entrance.or(entrance.filter(|_| given[0].is_none()));
            grid.exits.extend(exit.filter(|_| given[1].is_none()));
            grid.notes.extend(note);
            if grids.iter().all(|other| other.ends() != grid.ends()) {
                grids.push(grid);
            }
        }
        if grids.len() > 1 && purpose == ReadPurpose::Maze {
            grids.iter_mut().for_each(|grid| grid.flag_ends(options));
        }
        if grids.is_empty() { vec![self.clone()] } else { grids }
    }

    /// The stated ends under each convention that puts them on open cells, and on any marks of them.
    fn stated_ends(&self) -> Vec<([Option<Cell>; 2], Option<String>)> {
        let Some((line, pairs)) = self.stated.filter(|(_, pairs)| *pairs != [None; 2]) else { return Vec::new() };
        let under = |(base, row, first): (u16, usize, &str)| {
            let mut ends = [None; 2];
            for ((end, pair), role) in ends.iter_mut().zip(pairs).zip([Role::Entrance, Role::Exit]) {
                let Some(pair) = pair else { continue };
                let cell = Cell::new(pair[row].checked_sub(base)?, pair[1 - row].checked_sub(base)?);
                let fits = if self.has(role) { self.role(cell) == Some(role) } else { self.is_open(cell) };
                *end = Some(fits.then_some(cell)?);
            }
            Some((ends, Some(tr!("ends from line {line}, {first} first and counted from {base}"))))
        };
        [(0, 0, tr!("row")), (1, 0, tr!("row")), (0, 1, "x"), (1, 1, "x")].into_iter().filter_map(under).collect()
    }

    /// The first few cells of a matrix with a 2 or a 3, unless they are the marks of our own search. That has its 2s in
    /// a row, or no 2 and a 3 in each cell that the entrance leads to.
    fn digit_marks(&self) -> Vec<Cell> {
        let with = |digits| self.cells_where(move |one| one.is_in(digits) && one.role == Some(Role::Passage));
        let touch = |one: Cell, other: Cell| one.row.abs_diff(other.row).max(one.column.abs_diff(other.column)) == 1;
        let is_wall = |cell| !self.is_open(cell);
        let is_shut_in = |cell| Direction::ALL.iter().filter_map(|&side| self.size.neighbour(cell, side)).all(is_wall);
        let is_search = match with("2").next() {
            Some(first) => with("2").any(|other| touch(first, other)),
            None => self.count("3") > 1 || with("3").all(is_shut_in),
        };
        with("2").chain(with("3")).take(if is_search { 0 } else { 3 }).collect()
    }

    /// Adds the flags that give its ends, but for those that were given already.
    fn flag_ends(&mut self, options: &ReadOptions) {
        let Ok((entrance, exits)) = self.ends() else { return };
        self.flags.extend(options.entrance.is_none().then(|| format!("--start {entrance}")));
        self.flags.extend(exits.iter().filter(|_| options.exits.is_empty()).map(|exit| format!("--goal {exit}")));
    }

    /// The open cells of its edge.
    pub(super) fn gaps(&self) -> Vec<Cell> {
        ends::edge(self.size).filter(|&cell| self.is_open(cell)).collect()
    }

    fn most_gaps(&self) -> usize {
        MAX_GAPS.min(ends::edge(self.size).count() / 4)
    }

    /// Whether two fifths of what lies within the edge is open, as in any maze of rooms.
    pub(super) fn is_open_inside(&self) -> bool {
        let inside = self.size.area() - ends::edge(self.size).count();
        let walls: usize = self.symbols.iter().filter(|one| one.role == Some(Role::Wall)).map(|one| one.count).sum();
        inside > 0 && 5 * (self.size.area() - walls - self.gaps().len()) >= 2 * inside
    }

    /// Whether its edge is plainly an outer wall: it is all but closed, or its few gaps are ends or all lead inside.
    fn is_walled(&self, moves: Moves) -> bool {
        let gaps = self.gaps();
        let leads_in = |&gap: &Cell| Self { exits: vec![gap], ..self.clone() }.has_path(moves);
        let has_ends = self.stated.is_some() || self.given_ends() != [None; 2] || gaps.len() == 2;
        let are_few = gaps.len() <= self.most_gaps() && self.is_open_inside();
        gaps.len() * EDGE_PER_GAP <= ends::edge(self.size).count()
            || (are_few && ((has_ends && gaps.len() <= 2) || gaps.iter().all(leads_in)))
    }

    fn has_path(&self, moves: Moves) -> bool {
        let options = SearchOptions { moves, ..SearchOptions::default() };
        let solve = |maze: Maze| Catalog::default().solver("bfs").ok()?.solve(&maze, options).path_length();
        self.maze().ok().and_then(solve).is_some()
    }
}
