//! A strategy of your own, measured beside two built-in ones.
//!
//! `cargo run --example own_strategy` prints the comparison. Given any arguments, it becomes the whole
//! program with the strategy added: `cargo run --example own_strategy -- --strategy roomy` opens the window.

use std::{cmp::Reverse, error::Error, process::ExitCode};

use tailchaser::{
    benchmark::Benchmark,
    game::Position,
    grid::{Direction, Grid},
    strategy::{Answer, Catalog, Decision, Entry, Strategy},
};

/// Heads for the food, but only by steps that leave room for the whole body.
struct Roomy;

impl Strategy for Roomy {
    fn decide(&mut self, position: &Position) -> Answer {
        let safe_steps = Direction::ALL.into_iter().filter(|&direction| position.is_safe(direction));
        let best = safe_steps.max_by_key(|&direction| {
            let mut next = position.clone();
            next.step(direction);
            let field = next.distances_from(next.head());
            let room = field.reached().len().min(next.length());
            let to_food = next.food().map_or(Some(0), |food| field.distance(food));
            (room, Reverse(to_food.unwrap_or(u32::MAX)))
        });
        Decision::new(best.unwrap_or(position.heading()), "towards the food, with room to spare").into()
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut catalog = Catalog::default();
    catalog.add(Entry::new("roomy", "Heads for the food while there is room", |_| Roomy));
    if std::env::args_os().len() > 1 {
        return Ok(tailchaser::cli::main(catalog));
    }

    let benchmark = Benchmark::new(Grid::open("10x10".parse()?), 100);
    for name in ["wander", "roomy", "scout"] {
        let report = benchmark.run(catalog.find(name)?)?;
        println!("{name:<8} mean length {:5.1}, won {} of {}", report.mean_length, report.won, report.games);
    }
    Ok(ExitCode::SUCCESS)
}
