//! What the next game starts with.

use super::{board::Board, settings::Settings};
use crate::{
    game::Seed,
    grid::Grid,
    launch::Launch,
    playthrough::{Player, Speed},
    strategy::{self, Catalog, Effort, UnknownStrategy},
};

/// Faster than this, a small board is full before its first moves have been seen.
const FASTEST_START: Speed = Speed::PerSecond(120.0);

#[derive(Clone)]
pub(super) struct Setup {
    pub catalog: Catalog,
    pub board: Board,
    pub player: Player,
    pub effort: Effort,
    /// A human has a speed of their own, since taking over at an AI's could be fatal at once.
    pub playing_speed: Speed,
    pub watching_speed: Speed,
}

impl Setup {
    pub fn new(launch: &Launch, settings: &Settings) -> Self {
        let (grid, level) = launch.grid.clone().unwrap_or_else(|| (Grid::open(settings.size), String::new()));
        let saved = |name: &str| launch.catalog.named_by_file(name, None).map(Player::Ai);
        let player = launch.player.clone().or_else(|| match settings.strategy.as_str() {
            Player::HUMAN => None,
            name => saved(name).or_else(|| saved(strategy::DEFAULT)),
        });
        let mut setup = Self {
            catalog: launch.catalog.clone(),
            board: Board::new(grid, &level, launch.seed.unwrap_or_else(Seed::random)),
            player: Player::Human,
            effort: launch.effort.unwrap_or(settings.effort),
            playing_speed: settings.playing_speed,
            watching_speed: settings.watching_speed,
        };
        setup.player = setup.at_effort(player.unwrap_or(Player::Human));
        setup.slow_for_start();
        setup
    }

    /// Comes down from a speed that was chosen to get through another game.
    pub fn slow_for_start(&mut self) {
        if self.watching_speed.rate() > FASTEST_START.rate() {
            self.watching_speed = FASTEST_START;
        }
    }

    pub fn player_named(&self, name: &str) -> Result<Player, UnknownStrategy> {
        if name == Player::HUMAN {
            return Ok(Player::Human);
        }
        Ok(self.at_effort(self.catalog.find(name)?.clone().into()))
    }

    pub fn at_effort(&self, player: Player) -> Player {
        match player {
            Player::Ai(entry) => entry.with_effort(self.effort).into(),
            Player::Human => Player::Human,
        }
    }

    /// The speed that goes with the present player.
    pub fn speed(&mut self) -> &mut Speed {
        if self.player.is_human() { &mut self.playing_speed } else { &mut self.watching_speed }
    }
}
