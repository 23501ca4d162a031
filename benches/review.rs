//! How many deaths of `wander` get a proven last chance, and how long `tailchaser review` takes over one.

use std::{path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tailchaser::{
    game::{Game, Outcome, Seed},
    grid::Grid,
    playthrough::Playthrough,
    strategy::Catalog,
};

const DEATHS: usize = 200;
const FIRST_SEED: u64 = 100_001;
const TARGET_SECONDS: f64 = 0.1;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.json");
    println!("{DEATHS} deaths of wander. Times are of the whole command, as shares of {TARGET_SECONDS} s");
    for size in ["10x10", "20x20", "40x40"] {
        let (mut proven, mut rescued, mut seconds) = (0, 0, Vec::new());
        for seed in FIRST_SEED.. {
            let wander = Catalog::default().find("wander")?.clone();
            let mut game = Playthrough::recorded(Game::new(&Grid::open(size.parse()?), Seed(seed))?, wander);
            if game.finish()? != Outcome::Died {
                continue;
            }
            let replay = game.replay().context("the game was not recorded")?;
            replay.save(&file)?;
            let started = Instant::now();
            let chance = last_chance(&file)?;
            seconds.push(started.elapsed().as_secs_f64());
            proven += usize::from(chance["proven"] == true);

            let moves = chance["move"].as_u64().context("there is no last chance")?;
            let mut again = Playthrough::resume(replay.truncated(moves), Catalog::default().find("planner")?.clone());
            again.play_until(moves + 10 * again.position().length() as u64)?;
            rescued += usize::from(again.outcome() != Outcome::Died);
            if seconds.len() == DEATHS {
                break;
            }
        }
        seconds.sort_by(f64::total_cmp);
        let [median, longest] = [DEATHS / 2, DEATHS - 1].map(|place| seconds[place] / TARGET_SECONDS);
        println!("  {size}: {proven} proven, median {median:.3}, longest {longest:.2}; planner gets out of {rescued}");
    }
    Ok(())
}

fn last_chance(file: &Path) -> Result<Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_tailchaser")).arg("review").arg(file).arg("--json").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice::<Value>(&output.stdout)?["last_chance"].take())
}
