//! The memory of the largest benchmarks, and how soon the largest export heeds Ctrl-C.

#[path = "common/process.rs"]
mod process;

use anyhow::Result;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!("A million games on 4x4");
    for flags in ["--strategy cycle", "--csv"] {
        let (time, peak) = process::measure(folder.path(), &format!("bench --size 4 --games 1000000 {flags}"))?;
        println!("  {flags:<17} {:>5.1} s, memory {peak}", time.as_secs_f64());
    }
    #[cfg(unix)]
    interrupt_export(folder.path())?;
    Ok(())
}

#[cfg(unix)]
fn interrupt_export(folder: &std::path::Path) -> Result<()> {
    use std::{process::Stdio, thread, time::Instant};

    const SOLVE: &str = "maze solve maze.txt --solver bfs --output maze.png";
    process::measure(folder, "maze generate --size 8191 --seed 1 --output maze.txt")?;
    let (whole, _) = process::measure(folder, SOLVE)?;
    println!("From SIGTERM to the end of a PNG export of 8191x8191, which takes {:.1} s", whole.as_secs_f64());
    for tenths in [1, 3, 5, 7, 9] {
        let mut solve = process::command(folder, SOLVE).stderr(Stdio::null()).spawn()?;
        thread::sleep(whole * tenths / 10);
        let sent = Instant::now();
        // It is handled as Ctrl-C is, which a background job would ignore.
        // SAFETY: it touches no memory.
        unsafe { libc::kill(solve.id().cast_signed(), libc::SIGTERM) };
        anyhow::ensure!(!solve.wait()?.success(), "it ran to its end");
        println!("  at {tenths}0%: {:.2} s", sent.elapsed().as_secs_f64());
    }
    Ok(())
}
