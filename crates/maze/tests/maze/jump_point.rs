//! `jump-point` against the textbook's algorithm, which steps from cell to cell.

use std::{cmp::Reverse, collections::HashMap, f64::consts::SQRT_2};

use proptest::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::{Catalog, CellKind, Event, Maze, Moves, SearchOptions, editor::Editor};

use crate::{any_maze, seeded};

/// Rows and columns.
type Pair = (i32, i32);
/// A verb and its cell, with the start of the jump for a push.
type Step = (&'static str, Pair, Option<Pair>);

/// In the default order.
const DIRECTIONS: [Pair; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

fn pair(cell: Cell) -> Pair {
    (cell.row.into(), cell.column.into())
}

fn plus(one: Pair, other: Pair) -> Pair {
    (one.0 + other.0, one.1 + other.1)
}

struct Textbook<'a> {
    maze: &'a Maze,
    moves: Moves,
}

impl Textbook<'_> {
    fn is_open(&self, (row, column): Pair) -> bool {
        !self.maze.grid().is_wall(Cell::new(row as u16, column as u16))
    }

    fn is_exit(&self, (row, column): Pair) -> bool {
        self.maze.is_exit(Cell::new(row as u16, column as u16))
    }

    fn can_step(&self, at: Pair, (down, across): Pair) -> bool {
        let is_open = |way| self.is_open(plus(at, way));
        let cuts_no_corner = is_open((down, 0)) && is_open((0, across));
        is_open((down, across))
            && (down * across == 0 || self.moves == Moves::Eight || (self.moves == Moves::Octile && cuts_no_corner))
    }

    fn branches(&self, way: Pair) -> Vec<Pair> {
        match way {
            (_, 0) if self.moves == Moves::Four => vec![(0, -1), (0, 1)],
            (_, 0) | (0, _) => vec![],
            (down, across) => vec![(down, 0), (0, across)],
        }
    }

    fn forced(&self, at: Pair, way @ (down, across): Pair) -> Vec<Pair> {
        let (sides, back) = ([(across, down), (-across, -down)], (-down, -across));
        let wall_then_open = match self.moves {
            Moves::Eight if down * across != 0 => vec![((-down, 0), (-down, across)), ((0, -across), (down, -across))],
            Moves::Eight => sides.map(|side| (side, plus(side, way))).to_vec(),
            _ if self.branches(way).is_empty() => sides.map(|side| (plus(side, back), side)).to_vec(),
            _ => vec![],
        };
        let is_end = |&(wall, open): &(Pair, Pair)| !self.is_open(plus(at, wall)) && self.is_open(plus(at, open));
        let turns = |(_, open)| [open, if self.moves == Moves::Octile { plus(open, way) } else { open }];
        wall_then_open.into_iter().filter(is_end).flat_map(turns).collect()
    }

    fn jump(&self, mut at: Pair, way: Pair) -> Option<Pair> {
        while self.can_step(at, way) {
            at = plus(at, way);
            let finds = |branch| self.jump(at, branch).is_some();
            if self.is_exit(at) || !self.forced(at, way).is_empty() || self.branches(way).into_iter().any(finds) {
                return Some(at);
            }
        }
        None
    }

    /// In billionths, with no walls.
    fn distance(&self, from: Pair, to: Pair) -> u64 {
        let [rows, columns] = [from.0.abs_diff(to.0), from.1.abs_diff(to.1)].map(u64::from);
        let diagonal = [2.0, 1.0, SQRT_2][self.moves as usize];
        rows.abs_diff(columns) * 1_000_000_000 + rows.min(columns) * (diagonal * 1e9) as u64
    }

    fn steps(&self) -> Vec<Step> {
        let estimate = |at| self.maze.exits().iter().map(|&exit| self.distance(at, pair(exit))).min().unwrap();
        let entrance = pair(self.maze.entrance());
        let (mut costs, mut steps) = (HashMap::from([(entrance, 0)]), vec![("push", entrance, None)]);
        let mut waiting = vec![(entrance, None)];
        let priority = |at: Pair, costs: &HashMap<Pair, u64>| Reverse(costs[&at] + estimate(at));
        while let Some(index) = (0..waiting.len()).max_by_key(|&index| priority(waiting[index].0, &costs)) {
            let (at, arrival) = waiting.remove(index);
            steps.push(("visit", at, None));
            if self.is_exit(at) {
                break;
            }
            let onward = arrival.map(|way| [vec![way], self.branches(way), self.forced(at, way)].concat());
            for way in DIRECTIONS.into_iter().filter(|way| onward.as_ref().is_none_or(|ways| ways.contains(way))) {
                let Some(next) = self.jump(at, way) else { continue };
                let cost = costs[&at] + self.distance(at, next);
                let is_settled = costs.contains_key(&next) && waiting.iter().all(|&(cell, _)| cell != next);
                if !is_settled && costs.get(&next).is_none_or(|&known| cost < known) {
                    costs.insert(next, cost);
                    waiting.retain(|&(cell, _)| cell != next);
                    waiting.push((next, Some(way)));
                    steps.push(("push", next, Some(at)));
                }
            }
        }
        steps
    }
}

fn our_steps(maze: &Maze, moves: Moves) -> Vec<Step> {
    let mut steps = Vec::new();
    let note = |event| match event {
        Event::Push { cell, from, .. } => steps.push(("push", pair(cell), from.map(pair))),
        Event::Visit(cell) => steps.push(("visit", pair(cell), None)),
        _ => {}
    };
    Catalog::default().solver("jump-point").unwrap().watch(maze, SearchOptions { moves, ..Default::default() }, note);
    steps
}

/// Several words wide or high, with so few walls that jumps are long.
fn any_field() -> impl Strategy<Value = Maze> {
    let side = || prop_oneof![1..4_u16, 60..68_u16, 120..200_u16];
    (side(), side()).prop_flat_map(|(width, height)| {
        let cell = (0..height, 0..width).prop_map(|(row, column)| Cell::new(row, column));
        (prop::collection::vec(cell.clone(), 2..5), prop::collection::vec(cell, 0..60)).prop_map(
            move |(ends, walls)| {
                let mut grid = Grid::open(Size::clamped(width, height));
                walls.iter().for_each(|wall| grid.set_wall(*wall, !ends.contains(wall)));
                Maze::new(grid, ends[0], ends[1..].to_vec()).unwrap()
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each search after the first finds what the one before has kept.
    #[test]
    fn it_takes_the_steps_of_the_textbook_whatever_was_searched_before(
        mut maze in prop_oneof![4 => any_maze(), 1 => any_field()],
    ) {
        // Beyond a few dozen exits, the estimate is a coarser one.
        let (entrance, exits) = (maze.entrance(), Vec::from_iter(maze.exits().iter().copied().take(20)));
        for moves in Moves::ALL {
            for (entrance, exits) in [(entrance, exits.clone()), (exits[0], vec![entrance])] {
                maze.set_ends(entrance, exits).unwrap();
                prop_assert_eq!(our_steps(&maze, moves), Textbook { maze: &maze, moves }.steps(), "{}", moves);
            }
        }
    }
}

#[test]
fn it_crosses_the_widest_and_the_highest_maze() {
    let last = Size::MAX_SIDE - 1;
    for far in [Cell::new(last, 2), Cell::new(2, last)] {
        let mut grid = Grid::open(Size::clamped(far.column + 1, far.row + 1));
        grid.set_wall(Cell::new(far.row / 2, far.column / 2), true);
        for [entrance, exit] in [[Cell::new(0, 0), far], [far, Cell::new(0, 0)]] {
            let maze = &Maze::new(grid.clone(), entrance, [exit]).unwrap();
            assert_eq!(our_steps(maze, Moves::Octile), Textbook { maze, moves: Moves::Octile }.steps());
        }
    }
}

#[test]
fn a_search_sees_an_edit_and_an_earlier_solution_does_not() {
    let (mut editor, middle) = (Editor::new("S.E\n...".parse().unwrap(), ()), Cell::new(0, 1));
    let catalog = Catalog::default();
    let solve = |maze: &Maze, name| catalog.solver(name).unwrap().solve(maze, SearchOptions::default());
    let before = ["jump-point", "a-star"].map(|name| solve(editor.maze(), name));
    editor.stroke(middle, middle, CellKind::Wall);
    for (name, before) in ["jump-point", "a-star"].into_iter().zip(before) {
        let after = solve(editor.maze(), name);
        assert_eq!([before, after].map(|one| (one.path_length(), one.marks()(middle))), [(Some(2), 2), (Some(4), 1)]);
    }
}
