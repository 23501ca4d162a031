//! What the next game starts with, and the requests that change it.

use anyhow::Result;
use bevy::prelude::{Event, Resource};
use tailchaser_grid::{Direction, Grid, Size};
use tailchaser_snake::{
    game::{Game, Rules, Seed},
    playthrough::{Player, Speed},
    replay::Replay,
    strategy::{self, Catalog, Effort, Entry, UnknownStrategy},
};

use super::guarantee::GuaranteeSearch;
use crate::{
    app::core::{keys::Shortcut, mode::Mode, settings::Settings},
    launch::Launch,
    link::{DisplayOptions, GameSetup},
};

/// Faster than this, a small board is full before its first moves have been seen.
const FASTEST_START: Speed = Speed::PerSecond(120.0);

/// A new game in the mode on show.
#[derive(Event, Clone, Debug)]
pub enum NewGame {
    Again,
    AnySeed,
    Seed(Seed),
    /// With no walls.
    Size(Size),
    Level(Level),
    Rules(Rules),
}

pub const RESTART: Shortcut<NewGame> = Shortcut::new("R", msgid!("Start again"), NewGame::Again);
pub const NEW_SEED: Shortcut<NewGame> = Shortcut::new("N", msgid!("A new game, from a new seed"), NewGame::AnySeed);

/// Walls to play among.
#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub grid: Grid,
}

#[derive(Event, Clone, Copy)]
pub struct SetEffort(pub Effort);

/// Asks the user for a maze file, for a [`NewGame::Level`].
#[derive(Event, Clone, Copy)]
pub struct OpenLevel {
    pub widen: bool,
}

/// From any mode, to the one that shows a single game.
#[derive(Event, Clone)]
pub enum ShowGame {
    Replay(Box<Replay>),
    /// Of a game that ended in a death.
    LastChance(Box<Replay>),
}

/// The user's programs, newly opened, saved or typed. Each mode [adds](Setup::add) them to its own setup.
#[derive(Event, Clone)]
pub struct ProgramsLoaded {
    pub entries: Vec<Entry>,
    pub cause: LoadCause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoadCause {
    Opened,
    Saved,
    /// In the editor.
    Typed(Trial),
}

/// What a program is to do on the board of Watch mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    Play,
    Race,
    Benchmark,
}

/// From any mode, to a benchmark on this board, which starts at once.
#[derive(Event, Clone)]
pub struct Measure(pub Start);

/// Puts a program's new version in the place of its old one.
pub fn renew(player: &mut Player, program: &Entry) {
    if player.name() == program.name() {
        *player = Player::Ai(program.clone());
    }
}

/// From any mode, to the one in which a human plays for a record.
#[derive(Event, Clone)]
pub struct PlayByHand {
    /// `None` for the board that it has.
    pub start: Option<Start>,
    pub first_move: Option<Direction>,
}

impl PlayByHand {
    pub const AS_IT_STANDS: Self = Self { start: None, first_move: None };

    pub fn on(start: Start) -> Self {
        Self { start: Some(start), first_move: None }
    }
}

pub const PLAY: Shortcut<PlayByHand> = Shortcut::new("Enter", msgid!("Play a game yourself"), PlayByHand::AS_IT_STANDS);

/// From any mode, to the one that shows a single game, with an AI playing. A board with walls is taken along.
#[derive(Event, Clone)]
pub struct WatchAi(pub Option<Start>);

/// From a review, to the mode that it came from, as that was left.
#[derive(Event, Clone, Copy)]
pub struct GoBack(pub Mode);

/// From any mode, to a race with a human in it.
#[derive(Event, Clone)]
pub struct RaceByHand {
    pub start: Start,
    pub speed: Speed,
    /// With none, the rivals are ours.
    pub rival: Option<Entry>,
}

/// A board, its rules and a seed.
#[derive(Clone, Debug)]
pub struct Start {
    pub grid: Grid,
    /// What to call the walls, if there are any.
    pub level: Option<String>,
    pub rules: Rules,
    pub seed: Seed,
    pub(super) guarantee_search: GuaranteeSearch,
}

impl Start {
    pub fn new(grid: Grid, level: &str, rules: Rules, seed: Seed) -> Self {
        let level = grid.walls().next().map(|_| level.to_owned());
        Self { grid, level, rules, seed, guarantee_search: GuaranteeSearch::default() }
    }

    pub fn game(&self) -> Result<Game> {
        Ok(Game::with_rules(&self.grid, self.seed, self.rules)?)
    }

    /// Takes the change, unless Snake cannot be played so, and gives the new game.
    pub fn change(&mut self, change: &NewGame) -> Result<Game> {
        let start = match change {
            NewGame::Again => self.clone(),
            NewGame::AnySeed => Self { seed: Seed::random(), ..self.clone() },
            NewGame::Seed(seed) => Self { seed: *seed, ..self.clone() },
            NewGame::Size(size) => Self::new(Grid::open(*size), "", self.rules, self.seed),
            NewGame::Level(Level { name, grid }) => Self::new(grid.clone(), name, self.rules, self.seed),
            NewGame::Rules(rules) => {
                Self { rules: *rules, guarantee_search: GuaranteeSearch::default(), ..self.clone() }
            }
        };
        start.game().inspect(|_| *self = start)
    }
}

/// As a resource, it is what the flags and the settings gave. Each mode goes on with a copy of its own.
#[derive(Resource, Clone)]
pub struct Setup {
    pub catalog: Catalog,
    pub start: Start,
    /// The game that the first `start` gave, which shows that it can be played.
    pub first_game: Game,
    /// At first an AI, since a human who is named gets a mode of their own.
    pub player: Player,
    pub effort: Effort,
    /// A human has a speed of their own, since taking over at an AI's could be fatal at once.
    pub playing_speed: Speed,
    pub watching_speed: Speed,
}

impl Setup {
    /// What the launch says wins over the settings.
    pub fn new(launch: &Launch, settings: &Settings) -> Result<Self> {
        let (grid, level) = launch.grid.clone().unwrap_or_else(|| (Grid::open(settings.size), String::new()));
        let saved = |name: &str| launch.catalog.named_by_file(name, None).map(Player::Ai);
        let player = launch.player.clone().filter(|player| !player.is_human());
        let player = player.or_else(|| saved(&settings.strategy)).or_else(|| saved(strategy::DEFAULT));
        let start = Start::new(grid, &level, launch.rules_or(settings.rules), launch.seed.unwrap_or_else(Seed::random));
        let mut setup = Self {
            catalog: launch.catalog.clone(),
            first_game: start.game()?,
            start,
            player: Player::Human,
            effort: launch.effort.unwrap_or(settings.effort),
            playing_speed: settings.playing_speed,
            watching_speed: settings.watching_speed,
        };
        setup.player = setup.at_effort(player.unwrap_or(Player::Human));
        setup.slow_for_start();
        Ok(setup)
    }

    pub fn add(&mut self, program: &Entry) {
        self.catalog.add(program.clone());
        renew(&mut self.player, program);
    }

    /// The user's own programs and bots.
    pub fn own_strategies(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.entries().iter().filter(|entry| entry.is_external())
    }

    /// What a link to these games holds.
    pub fn games(&self, players: Vec<Player>, look: DisplayOptions) -> GameSetup {
        let Start { grid, level, rules, seed, .. } = self.start.clone();
        let grid = Some((grid, level.unwrap_or_default()));
        GameSetup { grid, rules: Some(rules), seed: Some(seed), players, effort: Some(self.effort), look }
    }

    /// Takes the board, the rules, the seed and the effort of a link, as far as it gives them.
    pub fn follow(&mut self, games: &GameSetup) {
        let Start { grid, level, rules, seed, .. } = self.start.clone();
        let (grid, level) = games.grid.clone().unwrap_or((grid, level.unwrap_or_default()));
        self.start = Start::new(grid, &level, games.rules.unwrap_or(rules), games.seed.unwrap_or(seed));
        self.effort = games.effort.unwrap_or(self.effort);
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
