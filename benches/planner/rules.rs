//! What `planner` makes of edges that wrap, and of several foods.

use anyhow::{Context, Result, ensure};
use tailchaser::{
    benchmark::Benchmark,
    game::{FoodCount, Rules, Seed},
    grid::Grid,
    strategy::Catalog,
};

pub fn moves_to_win() -> Result<()> {
    let catalog = Catalog::default();
    for (size, games) in [("10x10", 100), ("17x15", 40), ("30x30", 20)] {
        for (wrap, foods) in [(false, 1), (true, 1), (false, 3), (true, 3), (false, 10), (true, 10)] {
            let rules = Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods)?);
            let benchmark = Benchmark::new(Grid::open(size.parse()?), games).rules(rules).first_seed(Seed(100_001));
            let report = benchmark.run(catalog.find("planner")?)?;
            ensure!(report.won == report.games, "a game was not won on {size}, {rules}");
            let moves = report.moves.context("no game was played")?;
            println!("{size}, {rules}: {:.0} ± {:.0} moves", moves.mean, moves.standard_error.unwrap_or_default());
        }
    }
    Ok(())
}
