use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;
use tailchaser_common::words;

use super::{Player, Playthrough};
use crate::{
    game::{Outcome, Rules, Seed},
    replay::Switch,
    strategy::Effort,
};

/// The result of one game, as `run --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The strategy that began the game.
    pub strategy: String,
    /// The board's width.
    pub width: u16,
    /// The board's height.
    pub height: u16,
    /// The rules, which JSON has as `wrap` and `foods`.
    #[serde(flatten)]
    pub rules: Rules,
    /// The seed of the food.
    pub seed: Seed,
    /// How the game ended.
    pub outcome: Outcome,
    /// The moves made, a fatal one included.
    pub moves: u64,
    /// The snake's last length.
    pub length: usize,
    /// The floor cells: the length that wins.
    pub cells: usize,
    /// The effort of the first strategy in the game that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    /// Why its strategy gave up, in a game of a benchmark. The outcome is then unfinished.
    #[serde(skip)]
    pub failure: Option<String>,
    /// Everyone who made a move, if that is more than one.
    #[serde(skip)]
    players: Vec<Switch>,
}

impl Playthrough {
    /// The result so far.
    pub fn summary(&self) -> Summary {
        let position = self.position();
        Summary {
            strategy: self.first_player.clone(),
            width: position.size().width(),
            height: position.size().height(),
            rules: position.rules(),
            seed: self.seed(),
            outcome: self.outcome(),
            moves: position.moves(),
            length: position.length(),
            cells: position.floor_cells(),
            effort: self.effort,
            failure: None,
            players: if self.players.len() > 1 { self.players.clone() } else { Vec::new() },
        }
    }
}

impl Summary {
    /// A name for the game's replay, `NAME-SEED.json`, that every system takes.
    pub fn file_name(&self) -> String {
        let name = self.strategy.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        format!("{}-{}.json", &name[..name.floor_char_boundary(220)], self.seed)
    }

    /// The outcome, or "failed".
    pub fn ending(&self) -> String {
        if self.failure.is_some() { "failed".to_owned() } else { self.outcome.to_string() }
    }

    /// That, in the current language.
    pub fn ending_in_words(&self) -> &'static str {
        if self.failure.is_some() { tr!("failed") } else { self.outcome.in_words() }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, width, height, rules, seed, moves, length, cells, effort, players, .. } = self;
        let player = |(index, Switch { from_move, name, effort }): (usize, &Switch)| {
            let name = Player::label_of(name);
            let name = effort.map_or(name.to_owned(), |effort| tr!("{name} (effort {effort})"));
            if index == 0 { name } else { tr!("then {name} from move {from_move}") }
        };
        let strategy = Player::label_of(strategy);
        let board = rules.on_board(format!("{width}x{height}"));
        let game = match effort {
            _ if !players.is_empty() => {
                let players = words::phrases(players.iter().enumerate().map(player));
                tr!("{players}, on {board}, seed {seed}")
            }
            Some(effort) => tr!("{strategy} on {board}, seed {seed}, effort {effort}"),
            None => tr!("{strategy} on {board}, seed {seed}"),
        };
        let ending = self.ending_in_words();
        formatter.write_str(&plural!(
            *moves,
            "{game}: {ending} after {moves} move, length {length} of {cells}",
            "{game}: {ending} after {moves} moves, length {length} of {cells}",
            game = words::printable(&game)
        ))
    }
}
