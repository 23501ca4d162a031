//! Trains the planner's networks on its own games. These commands make the committed weights again, bit for bit:
//!
//!     judge=crates/snake/src/strategy/planner/judge
//!     cargo run --release --example train -- $judge/network.bin
//!     cargo run --release --example train -- $judge/network-rules.bin --from $judge/network.bin \
//!         --rules w1,w1,2,w3,5,w10 --sizes 5,7,8,10,17x15,20 --levels 10 --rounds 20 --foods 2000 --rate 0.001
//!
//! A round plays games with the weights so far, and then [`fit`]s the network to the games of the last few rounds.

mod fit;

use std::{collections::VecDeque, error::Error, fs, path::PathBuf, sync::Arc};

use clap::Parser;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::{
    game::{BoardError, FoodCountError, Game, Rules, Seed, Step},
    strategy::{
        Answer, Effort, Strategy, is_guaranteed,
        tuning::{self, CLASSIC_FEATURES, FEATURES, Network, TrainingProbe, UNITS},
    },
};

use self::fit::{Learner, Meal};

/// The rounds whose games are remembered.
const MEMORY: usize = 7;
const SIZES: &str = "4,5,5,5,5,6,7,7,7,8,8,9,9,9,10,10,10,10,12,13,16,17x15,17x15,20,29,30,30,30";

#[derive(Parser)]
struct Args {
    /// The file that the weights are written to after each round
    weights: PathBuf,
    /// Weights to start from, in place of random ones
    #[arg(long)]
    from: Option<PathBuf>,
    /// The open boards. One that is named twice in a row gets twice the games
    #[arg(long, value_delimiter = ',', default_value = SIZES)]
    sizes: Vec<Size>,
    /// The boards that get a pillar, so that they have no streets
    #[arg(long, value_delimiter = ',', default_value = "10")]
    levels: Vec<Size>,
    /// The rules, each played on every board: a number of foods, with a w before it if the edges wrap
    #[arg(long, value_delimiter = ',', default_value = "1", value_parser = rules)]
    rules: Vec<Rules>,
    #[arg(long, default_value_t = 100)]
    rounds: u64,
    /// The foods eaten on each board in a round
    #[arg(long, default_value_t = 3600)]
    foods: usize,
    /// The size of a step at first. It falls from round to round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The first seed. Keep it far from those that results are reported on
    #[arg(long, default_value_t = 1_000_000_000)]
    seed: u64,
    #[arg(long, default_value = "2")]
    effort: Effort,
}

fn rules(text: &str) -> Result<Rules, FoodCountError> {
    let foods = text.trim_start_matches('w').parse()?;
    Ok(Rules::CLASSIC.with_wrap(text.starts_with('w')).with_foods(foods))
}

struct Board {
    grid: Grid,
    rules: Rules,
    games_a_round: usize,
    /// The meals of each game that is remembered, latest first.
    games: VecDeque<Vec<Meal>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(args.seed);
    let mut network = Network::zeros(CLASSIC_FEATURES);
    network.weights_mut().for_each(|weight| *weight = random.random_range(-0.12..0.12));
    network.output.fill(0.0);
    if let Some(from) = &args.from {
        network = Network::from_bytes(&fs::read(from)?);
    }
    if !args.rules.iter().all(Rules::is_classic) {
        network.lower.resize(FEATURES, [0.0; UNITS]);
    }
    let (mut learner, mut boards) = (Learner::new(network, random), boards(&args));
    if let Some(board) = boards.iter().find(|board| !is_guaranteed(&board.grid, board.rules)) {
        return Err(format!("with its pillar, {} has no tour", board.grid.size()).into());
    }
    for round in 0..args.rounds {
        let network = Arc::new(learner.average.clone());
        let means = boards.par_iter_mut().enumerate().map(|(index, board)| {
            board.play_round(args.seed + 1_000_000 * round + 10_000 * index as u64, args.effort, &network)
        });
        eprintln!("{}", means.collect::<Result<Vec<_>, _>>()?.join("  "));
        let rate = args.rate * (1.02 - round as f32 / args.rounds as f32);
        learner.fit(&boards.iter().map(|board| &board.games).collect::<Vec<_>>(), rate);
        fs::write(&args.weights, learner.average.clone().into_bytes())?;
    }
    Ok(())
}

fn boards(args: &Args) -> Vec<Board> {
    let with_pillar = |size: Size| {
        let mut grid = Grid::open(size);
        grid.set_wall(Cell::new(3.min(size.height() - 1), 3.min(size.width() - 1)), true);
        (grid, 1)
    };
    let open = args.sizes.chunk_by(PartialEq::eq).map(|same| (Grid::open(same[0]), same.len()));
    let mut boards = Vec::new();
    for (grid, times) in open.chain(args.levels.iter().copied().map(with_pillar)) {
        boards.extend(args.rules.chunk_by(PartialEq::eq).map(|same| Board {
            grid: grid.clone(),
            rules: same[0],
            games_a_round: (times * same.len() * args.foods).div_ceil(grid.size().area()).max(1),
            games: VecDeque::new(),
        }));
    }
    boards
}

impl Board {
    /// Plays and remembers a round's games, and tells their mean moves.
    fn play_round(&mut self, first_seed: u64, effort: Effort, network: &Arc<Network>) -> Result<String, BoardError> {
        let seeds = (0..self.games_a_round).into_par_iter().map(|game| Seed(first_seed + game as u64));
        let games = seeds.map(|seed| self.play(seed, effort, network)).collect::<Result<Vec<_>, _>>()?;
        let moves = games.iter().flatten().map(|meal| meal.moves).sum::<f32>() / games.len() as f32;
        games.into_iter().for_each(|meals| self.games.push_front(meals));
        self.games.truncate(MEMORY * self.games_a_round);
        Ok(format!("{}: {moves:.1}", self.grid.size()))
    }

    fn play(&self, seed: Seed, effort: Effort, network: &Arc<Network>) -> Result<Vec<Meal>, BoardError> {
        let mut game = Game::with_rules(&self.grid, seed, self.rules)?;
        let mut planner = tuning::planner(effort, tuning::schedule_for(self.grid.size()), network.clone());
        let (mut probe, mut meals) =
            (TrainingProbe::new(game.position(), effort), Vec::with_capacity(self.grid.size().area()));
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
}
