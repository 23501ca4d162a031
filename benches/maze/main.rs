//! Solvers against the `pathfinding` crate's and other programs, time and memory against size, and seeking against a
//! frame.

#[cfg(unix)]
mod peers;
mod scenarios;

use std::{
    env, fs,
    hint::black_box,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    game::Seed,
    grid::Size,
    maze::{Catalog, GeneratorOptions, Maze, Playback, SearchOptions},
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The second has ten times the cells of the first.
const SIDES: [usize; 2] = [1265, 4001];

fn main() -> Result<()> {
    let catalog = Catalog::default();
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["peer"] => against_the_peer(&catalog),
        ["scenarios", ref files @ ..] => scenarios::measure(&catalog, files),
        #[cfg(unix)]
        ["beside", solver, most, folder, ref peers @ ..] => {
            peers::measure(solver, most.parse()?, folder.as_ref(), peers)
        }
        ["growth"] => growth(&catalog),
        ["seek"] => seeking(&catalog),
        ["memory"] => memory(&catalog),
        ["peak-of", generator] => print_peak(&catalog, generator),
        _ => against_the_peer(&catalog).and(growth(&catalog)).and(memory(&catalog)).and(seeking(&catalog)),
    }
}

fn generate(catalog: &Catalog, generator: &str, side: usize, seed: u64, loops: u8) -> Result<Maze> {
    Ok(catalog.generator(generator)?.generate(GeneratorOptions {
        loop_percent: loops,
        ..GeneratorOptions::new(Size::new(side, side)?, Seed(seed))
    })?)
}

/// The time for which this thread has run, where the system tells.
fn processor_time() -> Option<Duration> {
    // Linux brings the figure up to date when the thread yields.
    thread::yield_now();
    let figures = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    figures.split(' ').next()?.parse().ok().filter(|&nanoseconds| nanoseconds > 0).map(Duration::from_nanos)
}

/// Processor time if possible: on a busy machine the clock would flatter the shorter of two runs.
fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let (before, start) = (processor_time(), Instant::now());
    black_box(work());
    let elapsed = start.elapsed();
    processor_time().zip(before).map_or(elapsed, |(after, before)| after - before)
}

fn against_the_peer(catalog: &Catalog) -> Result<()> {
    const SIDE: u32 = 2001;
    println!("bfs on {SIDE}x{SIDE}, against the pathfinding crate's");
    let bfs = catalog.solver("bfs")?;
    for (generator, loops) in catalog.generators().iter().flat_map(|generator| [(generator, 0), (generator, 50)]) {
        let maze = generate(catalog, generator.name(), SIDE as usize, 7, loops)?;
        // The peer at its best: a node is one number, walls are a flat array, and nothing is allocated for neighbours.
        let open: Vec<bool> = maze.size().cells().map(|cell| !maze.grid().is_wall(cell)).collect();
        let neighbours =
            |&at: &u32| [at - SIDE, at + SIDE, at - 1, at + 1].into_iter().filter(|&next| open[next as usize]);
        let peer = || pathfinding::prelude::bfs(&(SIDE + 1), neighbours, |&at| at == SIDE * SIDE - SIDE - 2);
        let ours = || bfs.solve(&maze, SearchOptions::default());
        ensure!(peer().map(|path| path.len()) == Some(ours().path().len()), "the two disagree");

        // They take turns, so that both meet the same load on the machine.
        let (ours, peer) =
            (0..7).fold((Duration::MAX, Duration::MAX), |best, _| (best.0.min(timed(ours)), best.1.min(timed(peer))));
        println!(
            "  {:<12} loops {loops:>2}%: {:>4.1} times as fast ({ours:.1?} against {peer:.1?})",
            generator.name(),
            peer.div_duration_f64(ours)
        );
    }
    Ok(())
}

fn growth(catalog: &Catalog) -> Result<()> {
    const ROUNDS: u32 = 4;
    println!("Time for {1}x{1} over time for {0}x{0}, to generate and solve", SIDES[0], SIDES[1]);
    let other_generators = catalog.generators().iter().map(|generator| (generator.name(), "backtrack"));
    let other_solvers = catalog.solvers()[1..].iter().map(|solver| ("backtracker", solver.name()));
    for (generator, solver) in other_generators.chain(other_solvers) {
        let solve = |maze: Maze| catalog.solver(solver).map(|solver| solver.solve(&maze, SearchOptions::default()));
        let run = |side, seed| timed(|| generate(catalog, generator, side, seed, 0).map(solve));
        // Ten small mazes take turns with a large one, so that both meet the same load on the machine.
        let (mut small, mut large) = (Duration::ZERO, Duration::ZERO);
        for round in 0..ROUNDS {
            small += (0..10).map(|seed| run(SIDES[0], u64::from(10 * round + seed))).sum::<Duration>() / 10;
            large += run(SIDES[1], round.into());
        }
        println!("  {generator:<12} {solver:<14} {:>4.1} ({:.2?})", large.div_duration_f64(small), large / ROUNDS);
    }
    Ok(())
}

fn memory(catalog: &Catalog) -> Result<()> {
    println!("Peak memory to generate {0}x{0} and solve it with each solver in turn", SIDES[1]);
    for generator in catalog.generators() {
        // A process of its own, so that the peak is this generator's.
        let output = Command::new(env::current_exe()?).args(["peak-of", generator.name()]).output()?;
        let told = if output.status.success() { output.stdout } else { output.stderr };
        print!("  {:<12} {}", generator.name(), String::from_utf8_lossy(&told));
    }
    Ok(())
}

fn print_peak(catalog: &Catalog, generator: &str) -> Result<()> {
    let maze = generate(catalog, generator, SIDES[1], 1, 0)?;
    catalog.solvers().iter().for_each(|solver| _ = black_box(solver.solve(&maze, SearchOptions::default())));
    let status = fs::read_to_string("/proc/self/status").context("measured on Linux only")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak is reported")?;
    println!("{:.0} MB", peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6);
    Ok(())
}

fn seeking(catalog: &Catalog) -> Result<()> {
    println!("Seeking in a 1001x1001 search and reading the panel's figures, as a share of a frame at 60 a second");
    let maze = generate(catalog, "backtracker", 1001, 7, 10)?;
    for solver in catalog.solvers() {
        let mut playback = Playback::new(&maze, solver, SearchOptions::default());
        let last = playback.step_count();
        let mut hop = |from: usize, to: usize| {
            let once = |_| {
                playback.seek(from);
                timed(|| (playback.seek(to), playback.frontier(0..40), playback.sentence()))
            };
            (0..3).map(once).min().unwrap_or_default().div_duration_f64(FRAME)
        };
        let drag = (0..30).map(|part| hop((part + 1) * last / 30, part * last / 30)).fold(0.0, f64::max);
        let jump = hop(0, last).max(hop(last, 0));
        println!("  {:<14} {last:>7} steps: a thirtieth back {drag:.2} at worst, end to end {jump:.2}", solver.name());
    }
    Ok(())
}
