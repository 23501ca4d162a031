//! Trains the planner's network on its own games, and writes the weights after each round.
//!
//!     cargo run --release --example train -- crates/snake/src/strategy/planner/open_search/network.bin
//!
//! The network for the other rules is `network-rules.bin` beside it, and takes `--rules w1,w1,2,w3,5,w10`.
//!
//! A round plays games with the weights so far, and then fits the network to what the next foods took, by
//! TD(λ) and Adam. Two things cut the noise. Each food's luck is added back to its moves. And each board and
//! length has an offset of its own, so the network has only to tell bodies of one length apart.

use std::{collections::VecDeque, error::Error, fs, path::PathBuf};

use clap::Parser;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use rayon::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::{
    game::{BoardError, FoodCountError, Game, Rules, Seed, Step},
    strategy::{
        Answer, Effort, Strategy,
        tuning::{self, CLASSIC_FEATURES, FEATURES, Network, Observation, TrainingProbe, UNITS},
    },
};

/// The share of the next food's cost that counts for this one, and of that the share that is not estimated.
const DISCOUNT: f32 = 0.97;
const LAMBDA: f32 = 0.6;
/// The rounds whose games are remembered.
const MEMORY: usize = 12;
const BATCH: usize = 256;

#[derive(Parser)]
struct Args {
    /// The file of weights. It starts from them, or afresh if there are none
    weights: PathBuf,
    /// The open boards. One that is named twice gets twice the games
    #[arg(long, value_delimiter = ',', default_value = "4,4,4,4,4,5,5,5,5,6,7,8,9,10,10,10,17x15,17x15,20")]
    sizes: Vec<Size>,
    /// The boards that get a pillar, so that they have no streets
    #[arg(long, value_delimiter = ',', default_value = "10")]
    levels: Vec<Size>,
    /// The rules, each played on every board: a number of foods, with a w before it if the edges wrap
    #[arg(long, value_delimiter = ',', default_value = "1", value_parser = rules)]
    rules: Vec<Rules>,
    #[arg(long, default_value_t = 20)]
    rounds: u64,
    /// The foods eaten in a round on a board of side 8. A smaller one gets more
    #[arg(long, default_value_t = 4000)]
    foods: usize,
    /// The passes over the remembered games in a round
    #[arg(long, default_value_t = 3)]
    passes: usize,
    /// The size of a step. It falls to nothing within each round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The first seed. Keep it far from those that results are reported on
    #[arg(long, default_value_t = 1_000_000_000)]
    seed: u64,
    #[arg(long, default_value_t)]
    effort: Effort,
}

fn rules(text: &str) -> Result<Rules, FoodCountError> {
    let foods = text.trim_start_matches('w').parse()?;
    Ok(Rules::CLASSIC.with_wrap(text.starts_with('w')).with_foods(foods))
}

/// A position with a new food, and the moves that it took, less their luck.
struct Meal {
    seen: Observation,
    moves: f32,
}

struct TrainingGame {
    board: usize,
    meals: Vec<Meal>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(args.seed);
    let bytes = fs::read(&args.weights).unwrap_or_default();
    let mut network = Network::from_bytes(&bytes);
    if !args.rules.iter().all(Rules::is_classic) {
        network.inputs.resize(FEATURES, [0.0; UNITS]);
    }
    if bytes.is_empty() {
        network.inputs.resize(network.inputs.len().max(CLASSIC_FEATURES), [0.0; UNITS]);
        network.inputs.as_flattened_mut().fill_with(|| random.random_range(-0.15..0.15));
    }
    let grids = args.sizes.iter().map(|&size| Grid::open(size)).chain(args.levels.iter().map(with_pillar));
    let boards: Vec<(Grid, Rules)> =
        grids.flat_map(|grid| args.rules.iter().map(move |&rules| (grid.clone(), rules))).collect();
    let (mut rounds, mut adam) = (VecDeque::new(), Adam(vec![(0.0, 1e-4); network.weights().count()]));
    for round in 0..args.rounds {
        let mut played = Vec::new();
        for (board, (grid, rules)) in boards.iter().enumerate() {
            let (area, first_seed) = (grid.size().area(), args.seed + 1_000_000 * round + 10_000 * board as u64);
            let seeds = (0..(8 * args.foods).div_ceil(area * area.isqrt())).into_par_iter();
            let games = seeds.map(|game| play(grid, *rules, Seed(first_seed + game as u64), args.effort, &network));
            let games = games.collect::<Result<Vec<_>, _>>()?;
            let moves = games.iter().flatten().map(|meal| meal.moves).sum::<f32>() / games.len() as f32;
            eprint!("{}, {rules}: {moves:.1}  ", grid.size());
            played.extend(games.into_iter().map(|meals| TrainingGame { board, meals }));
        }
        eprintln!();
        rounds.push_front(played);
        rounds.truncate(MEMORY);
        for pass in 0..args.passes {
            let mut examples = examples(&network, rounds.iter().flatten().collect(), boards.len());
            examples.shuffle(&mut random);
            for (index, batch) in examples.chunks(BATCH).enumerate() {
                let done = (pass as f32 + (index * BATCH) as f32 / examples.len() as f32) / args.passes as f32;
                adam.step(&gradient(&network, batch), args.rate * (1.0 - done), &mut network);
            }
        }
        fs::write(&args.weights, network.weights().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn with_pillar(&size: &Size) -> Grid {
    let mut grid = Grid::open(size);
    grid.set_wall(Cell::new(3, 3), true);
    grid
}

fn play(grid: &Grid, rules: Rules, seed: Seed, effort: Effort, network: &Network) -> Result<Vec<Meal>, BoardError> {
    let mut game = Game::with_rules(grid, seed, rules)?;
    let mut planner = tuning::planner(effort, tuning::schedule_for(grid.size()), network.clone());
    let (mut probe, mut meals) = (TrainingProbe::new(game.position()), Vec::new());
    while !game.position().is_won() {
        let ((seen, luck), before) = (probe.observe(game.position()), game.position().moves());
        loop {
            match planner.decide(game.position()) {
                Answer::Decided(decision) if game.step(decision.direction) != Step::Moved => break,
                Answer::Failed(cause) => unreachable!("no weights can lose a game: {cause}"),
                _ => {}
            }
        }
        meals.push(Meal { seen, moves: (game.position().moves() - before) as f32 + luck });
    }
    Ok(meals)
}

/// Each position's features, and the output that the network should give for them.
fn examples<'a>(network: &Network, played: Vec<&'a TrainingGame>, boards: usize) -> Vec<(&'a [f32; FEATURES], f32)> {
    let mut examples = Vec::new();
    for board in 0..boards {
        let games: Vec<_> = played.iter().filter(|game| game.board == board).map(|game| &game.meals).collect();
        // For each game, the cost of the foods after the one in hand, with their offset taken off.
        let mut later = vec![0.0; games.len()];
        for food in (0..games[0].len()).rev() {
            let values: Vec<f32> = games.iter().map(|meals| network.moves_to_come(&meals[food].seen)).collect();
            let errors: Vec<f32> =
                (0..games.len()).map(|game| games[game][food].moves + DISCOUNT * later[game] - values[game]).collect();
            let offset = errors.iter().sum::<f32>() / games.len() as f32;
            for (game, meals) in games.iter().enumerate() {
                let (seen, error) = (&meals[food].seen, errors[game] - offset);
                later[game] = values[game] + LAMBDA * error;
                examples.push((&seen.features, (values[game] + error - seen.next_meal) / seen.side));
            }
        }
    }
    examples
}

/// The slope of the squared error.
fn gradient(network: &Network, batch: &[(&[f32; FEATURES], f32)]) -> Network {
    let mut slopes = Network { inputs: vec![[0.0; UNITS]; network.inputs.len()], output: [0.0; UNITS] };
    for &(features, target) in batch {
        let hidden = network.hidden(features);
        let error = (network.output(&hidden) - target) / BATCH as f32;
        let back: [f32; UNITS] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * network.output[unit] } else { 0.0 });
        for (row, feature) in slopes.inputs.iter_mut().zip(features) {
            row.iter_mut().zip(back).for_each(|(slope, back)| *slope += back * feature);
        }
        slopes.output.iter_mut().zip(hidden).for_each(|(slope, unit)| *slope += error * unit);
    }
    slopes
}

/// The running mean of each weight's slope, and of its square.
struct Adam(Vec<(f32, f32)>);

impl Adam {
    fn step(&mut self, slopes: &Network, rate: f32, network: &mut Network) {
        const DECAY: f32 = 0.02;
        let weights = network.inputs.as_flattened_mut().iter_mut().chain(&mut network.output).zip(slopes.weights());
        for ((weight, slope), (mean, square)) in weights.zip(&mut self.0) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope + 1e-14 - *square);
            *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
        }
    }
}
