//! `maze bench` against other programs that solve Moving AI scenarios, in processor time of the whole process.

use std::{
    fs, mem,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use tailchaser::maze::{Maze, ReadOptions};

use crate::scenarios::{ends_on, sample};

const ROUNDS: usize = 3;

/// `folder` has each `NAME.map.scen` beside its `NAME.map`. A peer is a command that lacks only a scenario file.
pub fn measure(solver: &str, most: usize, folder: &Path, peers: &[&str]) -> Result<()> {
    ensure!(!peers.is_empty(), "name a peer's command");
    let files: Vec<_> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    println!("Best of {ROUNDS}: scenarios, ms for {solver} and for each peer, and times as fast as the fastest peer");
    let (scratch, mut totals) = (tempfile::tempdir()?, [Duration::ZERO; 2]);
    for file in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "scen")).sorted() {
        let (map, chosen) = (file.with_extension(""), scratch.path().join("chosen.scen"));
        let count = choose(file, &map, most, &chosen).with_context(|| file.display().to_string())?;
        let times = race(solver, peers, &chosen)?;
        let [ours, fastest] = [times[0], times[1..].iter().copied().min().unwrap_or_default()];
        totals = [totals[0] + ours, totals[1] + fastest];
        print_row(&map.file_stem().unwrap_or_default().to_string_lossy(), &count.to_string(), &times, [ours, fastest]);
    }
    print_row("all", "", &totals, totals);
    Ok(())
}

fn print_row(name: &str, count: &str, times: &[Duration], [ours, fastest]: [Duration; 2]) {
    let times = times.iter().map(|time| format!("{:>10.1}", 1000.0 * time.as_secs_f64())).join("");
    println!("{name:<18}{count:>6}{times}{:>7.2}", fastest.div_duration_f64(ours));
}

/// Writes a sample of the scenarios whose ends are open, with the map beside it, and counts them.
fn choose(file: &Path, map: &Path, most: usize, chosen: &Path) -> Result<usize> {
    let (maze, text) = (Maze::open(map, &ReadOptions::default())?, fs::read_to_string(file)?);
    let is_open = |line: &&str| ends_on(line).is_some_and(|ends| ends.iter().all(|&end| !maze.grid().is_wall(end)));
    let lines = sample(text.lines().filter(is_open).collect(), most);
    let renamed = |line: &&str| format!("0\tchosen.map\t{}\n", line.split_whitespace().skip(2).join("\t"));
    fs::write(chosen, format!("version 1\n{}", lines.iter().map(renamed).join("")))?;
    fs::copy(map, chosen.with_extension("map"))?;
    Ok(lines.len())
}

/// Our time, and then each peer's. They take turns, so that all meet the same load on the machine.
fn race(solver: &str, peers: &[&str], file: &Path) -> Result<Vec<Duration>> {
    let mut ours = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
    ours.args(["maze", "bench", "--json", "--solver", solver]).arg(file);
    let report = &serde_json::from_slice::<Value>(&ours.output()?.stdout)?[0];
    let [all, exact, rounded] =
        ["scenarios", "matched", "matched_when_rounded"].map(|field| report[field].as_u64().unwrap_or(0));
    ensure!(all == exact + rounded, "{solver} missed a published cost: {report}");

    let mut commands = vec![ours];
    for peer in peers {
        let words = shlex::split(peer).unwrap_or_default();
        let mut command = Command::new(words.first().context("a peer is a command")?);
        command.args(&words[1..]).arg(file);
        commands.push(command);
    }
    let mut times = vec![Duration::MAX; commands.len()];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut times) {
            let before = time_of_children();
            ensure!(command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success(), "{command:?} failed");
            *best = (time_of_children() - before).min(*best);
        }
    }
    Ok(times)
}

/// `/proc` gives it only in hundredths of a second, which is longer than some of these runs.
fn time_of_children() -> Duration {
    // SAFETY: an `rusage` is plain numbers, and the call writes nothing else.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}
