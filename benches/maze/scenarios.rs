//! `dijkstra` and `a-star` against the `pathfinding` crate's, and `jump-point` against `a-star`, on Moving AI maps.

use std::{fs, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    grid::Cell,
    maze::{Catalog, Maze, Moves, ReadOptions, SearchOptions},
};

use crate::timed;

/// Of each file, this many scenarios are taken at even steps.
const SAMPLE: usize = 100;
const ROUNDS: usize = 3;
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
        let octile = |&at: &u32| {
            let rows = u64::from((at / self.stride).abs_diff(u32::from(to.row) + 1));
            let columns = u64::from((at % self.stride).abs_diff(u32::from(to.column) + 1));
            STRAIGHT * rows.abs_diff(columns) + DIAGONAL * rows.min(columns)
        };
        let found = match is_guided {
            true => pathfinding::prelude::astar(&start, |&at| self.successors(at), octile, |&at| at == goal),
            false => pathfinding::prelude::dijkstra(&start, |&at| self.successors(at), |&at| at == goal),
        };
        found.map_or(0.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

/// Each file is `NAME.map.scen`, beside `NAME.map`.
pub fn measure(catalog: &Catalog, files: &[&str]) -> Result<()> {
    ensure!(!files.is_empty(), "name some Moving AI .scen files");
    println!("{SAMPLE} scenarios of each map, best of {ROUNDS}: ms a search, and times as fast");
    println!("{:<18}{:>24}{:>24}{:>24}", "", "dijkstra, the crate's", "a-star, the crate's", "jump-point, a-star");
    let mut totals = [Duration::ZERO; 5];
    for file in files.iter().map(Path::new) {
        let times = measure_map(catalog, file).with_context(|| file.display().to_string())?;
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time / files.len() as u32);
        print_row(&file.with_extension("").file_stem().unwrap_or_default().to_string_lossy(), times);
    }
    print_row("all", totals);
    Ok(())
}

fn print_row(name: &str, [dijkstra, a_star, jump_point, peer_dijkstra, peer_a_star]: [Duration; 5]) {
    let pair = |ours: Duration, other: Duration| {
        let [ours, other] = [ours, other].map(|time| 1000.0 * time.as_secs_f64());
        format!("{ours:>10.3}{other:>8.2}{:>6.1}", other / ours)
    };
    println!("{name:<18}{}{}{}", pair(dijkstra, peer_dijkstra), pair(a_star, peer_a_star), pair(jump_point, a_star));
}

/// The mean time of our three solvers, and then of the crate's two.
fn measure_map(catalog: &Catalog, file: &Path) -> Result<[Duration; 5]> {
    let (maze, text) = (Maze::open(&file.with_extension(""), &ReadOptions::default())?, fs::read_to_string(file)?);
    let ends_on = |line: &str| {
        let numbers: Vec<u16> = line.split_whitespace().skip(4).take(4).map_while(|word| word.parse().ok()).collect();
        <[u16; 4]>::try_from(numbers).ok().map(|[x, y, to_x, to_y]| [Cell::new(y, x), Cell::new(to_y, to_x)])
    };
    let all: Vec<[Cell; 2]> = text.lines().filter_map(ends_on).collect();
    let sample: Vec<[Cell; 2]> = all.iter().copied().step_by(all.len().div_ceil(SAMPLE).max(1)).collect();
    let (peer, mut options) = (Peer::new(&maze), SearchOptions::default());
    options.moves = Moves::Octile;

    let (mut best, mut costs) = ([Duration::MAX; 5], [0.0; 5]);
    // They take turns, so that all meet the same load on the machine.
    for _ in 0..ROUNDS {
        for (index, name) in ["dijkstra", "a-star", "jump-point"].into_iter().enumerate() {
            // A fresh copy, so that whatever a solver keeps with a maze is made within its time.
            let (solver, mut maze) = (catalog.solver(name)?, maze.clone());
            let mut cost = |&[from, to]: &[Cell; 2]| {
                maze.set_ends(from, [to]).ok()?;
                Some(solver.solve_with(&maze, options).path_cost()?.to_f64())
            };
            best[index] = best[index].min(timed(|| costs[index] = sample.iter().filter_map(&mut cost).sum()));
        }
        for (index, is_guided) in [(3, false), (4, true)] {
            let run = || costs[index] = sample.iter().map(|&ends| peer.cost(ends, is_guided)).sum();
            best[index] = best[index].min(timed(run));
        }
    }
    ensure!(costs.iter().all(|&cost| cost == costs[0]), "the costs differ: {costs:?}");
    Ok(best.map(|time| time / sample.len().max(1) as u32))
}
