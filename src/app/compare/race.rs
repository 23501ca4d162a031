//! Two to four players on one board and seed, side by side.

use std::ops::RangeInclusive;

use anyhow::Result;
use bevy::prelude::Resource;

use crate::{
    app::{Setup, action::Action, arena::Arena, intent::Intent, screens::MOST_SCREENS},
    playthrough::{Player, Playthrough, Speed},
    scene::OverlayChoice,
    strategy,
};

const WATCHING_SPEED: Speed = Speed::PerSecond(120.0);

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum RaceIntent {
    /// Puts the player of this name in a lane, which may be a new one.
    Enter {
        lane: usize,
        name: String,
    },
    Withdraw {
        lane: usize,
    },
    /// Takes a lane's game to Snake mode.
    Review {
        lane: usize,
    },
}

#[derive(Resource)]
pub(in crate::app) struct RaceMode {
    pub setup: Setup,
    pub arena: Arena,
    pub overlays: OverlayChoice,
}

impl RaceMode {
    pub const LANES: RangeInclusive<usize> = 2..=MOST_SCREENS;

    pub fn new(setup: Setup) -> Result<Self> {
        // A strategy chosen by name, such as a bot, is the one that its user wants to see tried.
        let mut names = vec![setup.player.name(), strategy::DEFAULT, "scout", "wander"];
        names.retain(|&name| name != Player::HUMAN);
        let entries = setup.catalog.entries().iter().rev().filter(|entry| names.contains(&entry.name()));
        let players = entries.take(3).map(|entry| entry.clone().into()).collect();
        let mut race = Self { setup, arena: Arena::new([], WATCHING_SPEED), overlays: OverlayChoice::default() };
        race.start(players)?;
        Ok(race)
    }

    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        let mut players: Vec<Player> = self.arena.seats.iter().map(|seat| seat.playthrough.player().clone()).collect();
        if let Some(board) = self.setup.board.after(&intent) {
            board.new_game()?;
            self.setup.board = board;
            return self.start(players);
        }
        match intent {
            Intent::Race(RaceIntent::Enter { lane, name }) if lane < *Self::LANES.end() => {
                let player = self.setup.player_named(&name)?;
                if player.is_human() && self.has_human() {
                    return Ok(());
                }
                players.splice(lane.min(players.len())..(lane + 1).min(players.len()), [player]);
            }
            Intent::Race(RaceIntent::Withdraw { lane })
                if lane < players.len() && players.len() > *Self::LANES.start() =>
            {
                players.remove(lane);
            }
            Intent::SetEffort(effort) => self.setup.effort = effort,
            Intent::Act(Action::TogglePause) if !self.arena.is_playing() => return self.apply(Action::NewSeed.into()),
            Intent::Act(Action::Toggle(overlay)) => {
                *overlay.flag(&mut self.overlays) ^= true;
                return Ok(());
            }
            other => {
                self.arena.apply(&other);
                return Ok(());
            }
        }
        self.start(players)
    }

    /// There is one keyboard, so there is room for one human.
    pub fn has_human(&self) -> bool {
        self.arena.seats.iter().any(|seat| seat.playthrough.player().is_human())
    }

    fn start(&mut self, players: Vec<Player>) -> Result<()> {
        let game = self.setup.board.new_game()?;
        let speed = match (self.has_human(), players.iter().any(Player::is_human)) {
            (false, true) => self.setup.playing_speed,
            (true, false) => WATCHING_SPEED,
            _ => self.arena.clock.speed,
        };
        let games = players.into_iter().map(|player| Playthrough::recorded(game.clone(), self.setup.at_effort(player)));
        self.arena = Arena::new(games, speed);
        Ok(())
    }
}
