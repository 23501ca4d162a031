//! `dijkstra` and `a-star` against the `pathfinding` crate's, and `jump-point` against `a-star`, on Moving AI maps.

use std::{fs, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    grid::Cell,
    maze::{Catalog, Maze, Moves, ReadOptions, SearchOptions},
};

use crate::timed;

/// Of each file, this many scenarios are taken.
const SAMPLE: usize = 100;
const ROUNDS: usize = 2;
/// The crate's costs are whole numbers too.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;

/// The crate at its best: a node is one number, walls are a flat array, and nothing is allocated for neighbours.
struct Peer {
    open: Vec<bool>,
    stride: u32,
}

impl Peer {
    fn new(maze: &Maze) -> Self {
        let stride = u32::from(maze.size().width()) + 2;
        let mut peer = Self { open: vec![false; stride as usize * (usize::from(maze.size().height()) + 2)], stride };
        for cell in maze.grid().floor() {
            let node = peer.node(cell);
            peer.open[node as usize] = true;
        }
        peer
    }

    fn node(&self, cell: Cell) -> u32 {
        (u32::from(cell.row) + 1) * self.stride + u32::from(cell.column) + 1
    }

    fn successors(&self, at: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let straight = [at - self.stride, at + self.stride, at - 1, at + 1];
        let open = straight.map(|next| self.open[next as usize]);
        let (mut found, mut count) = ([(0, 0); 8], 0);
        for (next, is_open) in straight.into_iter().zip(open) {
            found[count] = (next, STRAIGHT);
            count += usize::from(is_open);
        }
        for (one, other) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
            let next = straight[one] + straight[other] - at;
            found[count] = (next, DIAGONAL);
            count += usize::from(open[one] & open[other] & self.open[next as usize]);
        }
        found.into_iter().take(count)
    }

    fn cost(&self, [from, to]: [Cell; 2], is_guided: bool) -> f64 {
        let (start, goal) = (self.node(from), self.node(to));
        let estimate = |&at: &u32| {
            let (row, column) = (u32::from(to.row) + 1, u32::from(to.column) + 1);
            octile((at / self.stride).abs_diff(row), (at % self.stride).abs_diff(column))
        };
        let found = match is_guided {
            true => pathfinding::prelude::astar(&start, |&at| self.successors(at), estimate, |&at| at == goal),
            false => pathfinding::prelude::dijkstra(&start, |&at| self.successors(at), |&at| at == goal),
        };
        found.map_or(0.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

/// The crate as its own examples use it: a node is a pair, and its neighbours are collected.
fn plain_cost(maze: &Maze, [from, to]: [Cell; 2], is_guided: bool) -> f64 {
    let is_open = |row: i32, column: i32| !maze.grid().is_wall(Cell::new(row as u16, column as u16));
    let successors = |&(row, column): &(i32, i32)| {
        let ways = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        ways.map(|(down, across)| ((row + down, column + across), if down * across == 0 { STRAIGHT } else { DIAGONAL }))
            .filter(|&(next, _)| is_open(next.0, next.1) && is_open(row, next.1) && is_open(next.0, column))
            .collect::<Vec<_>>()
    };
    let [start, goal] = [from, to].map(|cell| (i32::from(cell.row), i32::from(cell.column)));
    let estimate = |at: &(i32, i32)| octile(at.0.abs_diff(goal.0), at.1.abs_diff(goal.1));
    let found = match is_guided {
        true => pathfinding::prelude::astar(&start, successors, estimate, |&at| at == goal),
        false => pathfinding::prelude::dijkstra(&start, successors, |&at| at == goal),
    };
    found.map_or(0.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
}

fn octile(rows: u32, columns: u32) -> u64 {
    STRAIGHT * u64::from(rows.abs_diff(columns)) + DIAGONAL * u64::from(rows.min(columns))
}

/// Each file is `NAME.map.scen`, beside `NAME.map`.
pub fn measure(catalog: &Catalog, files: &[&str]) -> Result<()> {
    ensure!(!files.is_empty(), "name some Moving AI .scen files");
    println!(
        "{SAMPLE} scenarios of each map, best of {ROUNDS}. For each solver, ms a search, and times as fast as the"
    );
    println!("crate at its best and used plainly; for jump-point, as a-star");
    println!("{:<18}{:>22}{:>22}{:>16}", "", "dijkstra", "a-star", "jump-point");
    let mut totals = [Duration::ZERO; 7];
    for file in files.iter().map(Path::new) {
        let times = measure_map(catalog, file).with_context(|| file.display().to_string())?;
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time / files.len() as u32);
        print_row(&file.with_extension("").file_stem().unwrap_or_default().to_string_lossy(), times);
    }
    print_row("all", totals);
    Ok(())
}

fn print_row(name: &str, times: [Duration; 7]) {
    let [dijkstra, a_star, jump_point, peers @ ..] = times.map(|time| 1000.0 * time.as_secs_f64());
    print!("{name:<18}");
    for (index, ours) in [dijkstra, a_star].into_iter().enumerate() {
        print!("{ours:>10.2}{:>6.1}{:>6.1}", peers[index] / ours, peers[index + 2] / ours);
    }
    println!("{jump_point:>10.3}{:>6.1}", a_star / jump_point);
}

/// The start and the goal on a line of a scenario file.
pub fn ends_on(line: &str) -> Option<[Cell; 2]> {
    let numbers: Vec<_> = line.split_whitespace().skip(4).take(4).map_while(|word| word.parse::<u16>().ok()).collect();
    <[u16; 4]>::try_from(numbers).ok().map(|[x, y, to_x, to_y]| [Cell::new(y, x), Cell::new(to_y, to_x)])
}

/// No more than `most` of them, at even steps.
pub fn sample<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let step = all.len().div_ceil(most.max(1)).max(1);
    all.into_iter().step_by(step).collect()
}

/// The mean time of our three solvers, and then of the crate's two at its best and used plainly.
fn measure_map(catalog: &Catalog, file: &Path) -> Result<[Duration; 7]> {
    let (maze, text) = (Maze::open(&file.with_extension(""), &ReadOptions::default())?, fs::read_to_string(file)?);
    let sample = sample(text.lines().filter_map(ends_on).collect(), SAMPLE);
    let (peer, mut options) = (Peer::new(&maze), SearchOptions::default());
    options.moves = Moves::Octile;

    let (mut best, mut costs) = ([Duration::MAX; 7], [0.0; 7]);
    // They take turns, so that all meet the same load on the machine.
    for _ in 0..ROUNDS {
        for (index, name) in ["dijkstra", "a-star", "jump-point"].into_iter().enumerate() {
            // A fresh copy, so that whatever a solver keeps with a maze is made within its time.
            let (solver, mut maze) = (catalog.solver(name)?, maze.clone());
            let mut cost = |&[from, to]: &[Cell; 2]| {
                maze.set_ends(from, [to]).ok()?;
                Some(solver.solve(&maze, options).path_cost()?.to_f64())
            };
            best[index] = best[index].min(timed(|| costs[index] = sample.iter().filter_map(&mut cost).sum()));
        }
        for (index, is_guided) in (3..).zip([false, true, false, true]) {
            let cost = |&ends| if index < 5 { peer.cost(ends, is_guided) } else { plain_cost(&maze, ends, is_guided) };
            let run = || costs[index] = sample.iter().map(cost).sum();
            best[index] = best[index].min(timed(run));
        }
    }
    ensure!(costs.iter().all(|&cost| cost == costs[0]), "the costs differ: {costs:?}");
    Ok(best.map(|time| time / sample.len().max(1) as u32))
}
