//! Every way to read a file that fits what it holds: which grid, which symbol as the wall, and which ends.

use std::io::Read;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words::counted;
use tailchaser_grid::{Cell, Direction};

use super::{ReadError, ReadOptions, Role, SymbolGrid, fault, grids, no_maze, question};
use crate::{Catalog, Maze, Moves, SearchOptions, ends};

/// The usual wall, and the passage that other people use as theirs.
const OPPOSITES: [(&str, &str); 2] = [("1", "0"), ("dark", "light")];
/// An outer wall has up to this many gaps, or one in so many cells.
pub(super) const MOST_GAPS: usize = 4;
const EDGE_PER_GAP: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Purpose {
    Maze,
    /// Readings that differ only in their ends are one.
    Level,
}

impl SymbolGrid {
    /// The readings that fit, likeliest first. There is at least one, and it is sure if it has no rival and no doubt.
    pub fn readings(source: impl Read, options: &ReadOptions, purpose: Purpose) -> Result<Vec<Self>, ReadError> {
        let (grids, mut all) = (grids(source, options)?, Vec::new());
        let count = grids.len();
        for (number, mut grid) in (1..).zip(grids) {
            match options.grid {
                Some(wanted) if wanted.get() != number => continue,
                Some(_) => grid.doubts.clear(),
                None if count > 1 || !grid.doubts.is_empty() => grid.flags.push(format!("--grid {number}")),
                None => grid.notes.clear(),
            }
            grid.follow(options)?;
            all.extend(grid.polarities(options, purpose));
        }
        let is_any_placed = all.iter().any(|symbol_grid| symbol_grid.stated.is_none());
        all.retain(|symbol_grid| !is_any_placed || symbol_grid.stated.is_none() || !symbol_grid.doubts.is_empty());
        for symbol_grid in all.iter_mut().filter(|_| purpose == Purpose::Maze) {
            if let Some((line, _)) = symbol_grid.stated {
                symbol_grid.doubts.push(format!("line {line} may give ends, but they match no open cells for certain"));
                symbol_grid.flag_ends(options);
            }
        }
        let missing = || fault(format!("it holds {}, so --grid cannot be higher", counted(count, "grid")));
        if all.is_empty() { Err(missing()) } else { Ok(all) }
    }

    /// The one reading that makes a maze, or a question that lists them all.
    pub fn only(readings: &[Self]) -> Result<&Self, ReadError> {
        let is_alone = |symbol_grid: &Self| readings.len() == 1 && symbol_grid.doubts.is_empty();
        match readings
            .iter()
            .filter(|symbol_grid| is_alone(symbol_grid) || symbol_grid.maze().is_ok())
            .collect::<Vec<_>>()[..]
        {
            [] => readings.first().ok_or_else(no_maze),
            [only] if only.doubts.is_empty() => Ok(only),
            ref fitting => {
                let doubt = fitting.iter().find_map(|symbol_grid| symbol_grid.doubts.first().cloned());
                let line =
                    |symbol_grid: &&Self| format!("\n  {}: {}", symbol_grid.summary(), symbol_grid.flags.join(" "));
                let cause = doubt.unwrap_or(format!("it can be read in {} ways", fitting.len()));
                Err(question(&cause, &String::from_iter(fitting.iter().map(line))))
            }
        }
    }

    /// The readings with the usual wall, and those with its opposite that look at least as much like a maze.
    fn polarities(&self, options: &ReadOptions, purpose: Purpose) -> Vec<Self> {
        let (mut usual, mut rivals) = (self.with_each_ends(options, purpose), Vec::new());
        let is_free =
            options.wall.is_none() && self.entrance.is_none() && self.exits.is_empty() && self.check().is_ok();
        let is_binary = |(wall, open): &(&str, &str)| self.is(wall, Role::Wall) && self.is(open, Role::Passage);
        let has_trail = self.count("23") > 0 && self.digit_marks().is_empty();
        if let Some((wall, open)) = OPPOSITES.into_iter().find(is_binary)
            && is_free
            && !has_trail
            && !self.is_walled(options.moves)
        {
            let mut inverse = self.clone();
            inverse.name(Role::Wall, open);
            inverse.flags.push(format!("--wall {open}"));
            let corners = [Cell::new(0, 0), Cell::new(self.size.height() - 1, self.size.width() - 1)];
            let is_framed = self.count(wall) > 3 && inverse.gaps().len() <= 2 && inverse.is_roomy();
            let is_blocked =
                || !usual.iter().any(|symbol_grid| symbol_grid.stated.is_some() || symbol_grid.has_path(options.moves));
            let is_likely = |symbol_grid: &Self| match symbol_grid.given_ends() {
                // A "rat in a maze" is a matrix that is run from corner to corner.
                [None, None] => wall == "1" && corners.iter().all(|&corner| symbol_grid.is_open(corner)),
                _ => self.count(wall) > self.count(open) || is_blocked(),
            };
            rivals = inverse.with_each_ends(options, purpose);
            rivals.retain(|symbol_grid| (is_framed || is_likely(symbol_grid)) && symbol_grid.has_path(options.moves));
            usual.iter_mut().filter(|_| !rivals.is_empty()).for_each(|one| one.flags.push(format!("--wall {wall}")));
        }
        let most = if purpose == Purpose::Level { 1 } else { usize::MAX };
        usual.into_iter().take(most).chain(rivals.into_iter().take(most)).collect()
    }

    /// A reading for each way to find the ends. Numbers that fit no way stay in [`stated`](Self::stated).
    fn with_each_ends(&self, options: &ReadOptions, purpose: Purpose) -> Vec<Self> {
        let (given, mut ways) = (self.given_ends(), self.stated_ends());
        let mut gaps = self.gaps();
        gaps.retain(|&gap| self.role(gap) == Some(Role::Passage));
        let is_rim = gaps.len() <= self.most_gaps().max(1);
        match (given, &self.digit_marks()[..]) {
            ([Some(_), Some(_)], _) => return vec![Self { stated: None, ..self.clone() }],
            _ if !ways.is_empty() => {}
            ([None, None], &[one, ref others @ ..]) => {
                let other = others.last().copied();
                ways = vec![([Some(one), other], None), ([other, Some(one)], None)];
            }
            _ if self.stated.is_none() && is_rim && (self.has(Role::Entrance) != self.has(Role::Exit)) => {
                let through = |gap| ([Some(gap); 2], Some(format!("{gap} is a gap in the outer wall")));
                ways = gaps.into_iter().map(through).collect();
            }
            _ => {}
        }
        let mut symbol_grids: Vec<Self> = Vec::new();
        for ([entrance, exit], note) in ways {
            let mut symbol_grid = Self { stated: None, ..self.clone() };
            symbol_grid.entrance = self.entrance.or(entrance.filter(|_| given[0].is_none()));
            symbol_grid.exits.extend(exit.filter(|_| given[1].is_none()));
            symbol_grid.notes.extend(note);
            if symbol_grids.iter().all(|other| other.ends() != symbol_grid.ends()) {
                symbol_grids.push(symbol_grid);
            }
        }
        if symbol_grids.len() > 1 && purpose == Purpose::Maze {
            symbol_grids.iter_mut().for_each(|symbol_grid| symbol_grid.flag_ends(options));
        }
        if symbol_grids.is_empty() { vec![self.clone()] } else { symbol_grids }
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
            Some((ends, Some(format!("ends from line {line}, {first} first and counted from {base}"))))
        };
        [(0, 0, "row"), (1, 0, "row"), (0, 1, "x"), (1, 1, "x")].into_iter().filter_map(under).collect()
    }

    /// The first few cells of a matrix with a 2 or a 3, unless they are the trail of our own search. That has its 2s in
    /// a row, or no 2 and a 3 in each cell that the entrance leads to.
    fn digit_marks(&self) -> Vec<Cell> {
        let with = |digits| self.cells_where(move |one| one.is_in(digits) && one.role == Some(Role::Passage));
        let touch = |one: Cell, other: Cell| one.row.abs_diff(other.row).max(one.column.abs_diff(other.column)) == 1;
        let is_wall = |cell| !self.is_open(cell);
        let is_shut_in = |cell| Direction::ALL.iter().filter_map(|&way| self.size.neighbour(cell, way)).all(is_wall);
        let is_trail = match with("2").next() {
            Some(first) => with("2").any(|other| touch(first, other)),
            None => self.count("3") > 1 || with("3").all(is_shut_in),
        };
        with("2").chain(with("3")).take(if is_trail { 0 } else { 3 }).collect()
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
        MOST_GAPS.min(ends::edge(self.size).count() / 4)
    }

    /// Whether two fifths of what lies within the edge is open, as in any maze of rooms.
    pub(super) fn is_roomy(&self) -> bool {
        let inside = self.size.area() - ends::edge(self.size).count();
        let walls: usize = self.symbols.iter().filter(|one| one.role == Some(Role::Wall)).map(|one| one.count).sum();
        inside > 0 && 5 * (self.size.area() - walls - self.gaps().len()) >= 2 * inside
    }

    /// Whether its edge is plainly an outer wall: it is all but closed, or its few gaps are ends or all lead inside.
    fn is_walled(&self, moves: Moves) -> bool {
        let gaps = self.gaps();
        let leads_in = |&gap: &Cell| Self { exits: vec![gap], ..self.clone() }.has_path(moves);
        let has_ends = self.stated.is_some() || self.given_ends() != [None; 2] || gaps.len() == 2;
        let are_few = gaps.len() <= self.most_gaps() && self.is_roomy();
        gaps.len() * EDGE_PER_GAP <= ends::edge(self.size).count()
            || (are_few && ((has_ends && gaps.len() <= 2) || gaps.iter().all(leads_in)))
    }

    fn has_path(&self, moves: Moves) -> bool {
        let options = SearchOptions { moves, ..SearchOptions::default() };
        let solve = |maze: Maze| Catalog::default().solver("bfs").ok()?.solve_with(&maze, options).path_length();
        self.maze().ok().and_then(solve).is_some()
    }
}
