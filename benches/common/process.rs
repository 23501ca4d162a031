//! The program as a process, for the benchmarks of whole commands.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
    command.current_dir(folder).args(arguments.split_whitespace()).stdout(Stdio::null());
    command
}

/// The time that the whole command takes, and its peak memory where the system tells.
pub fn measure(folder: &Path, arguments: &str) -> Result<(Duration, String)> {
    let started = Instant::now();
    let (mut process, mut peak) = (command(folder, arguments).spawn()?, None);
    while process.try_wait()?.is_none() {
        ensure!(started.elapsed() < Duration::from_secs(3600) || process.kill().is_err(), "{arguments} took an hour");
        peak = peak.max(peak_kilobytes(process.id()));
        thread::sleep(Duration::from_millis(5));
    }
    ensure!(process.wait()?.success(), "{arguments} failed");
    Ok((started.elapsed(), peak.map_or("unknown".to_owned(), |kilobytes| format!("{:.0} MB", kilobytes as f64 / 1e3))))
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
