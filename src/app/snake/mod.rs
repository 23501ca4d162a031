//! Snake mode: one recorded game, which can be watched, played, rewound and branched.

mod control;
pub(super) mod render;
mod review;

use std::borrow::Cow;

use anyhow::Result;
use bevy::prelude::*;

use self::review::Review;
use super::{
    FrameSystems, Launch,
    arena::{Arena, Seat},
};
use crate::{
    game::{Game, Seed},
    grid::Grid,
    playthrough::{Player, Playthrough, Speed},
    replay::Replay,
    scene::OverlayChoice,
    strategy::{Catalog, Effort},
};

const WATCHING_SPEED: Speed = Speed::PerSecond(20.0);
const PLAYING_SPEED: Speed = Speed::PerSecond(8.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, review::play_back.in_set(FrameSystems::Tick).after(super::tick::run_ticks));
}

/// What the next game starts with.
#[derive(Clone)]
pub(crate) struct Setup {
    pub catalog: Catalog,
    pub grid: Grid,
    pub seed: Seed,
    pub player: Player,
    pub effort: Effort,
}

#[derive(Resource)]
pub(super) struct SnakeMode {
    pub setup: Setup,
    pub overlays: OverlayChoice,
    /// It has one seat.
    pub arena: Arena,
    /// The past position on show, while the present one waits.
    review: Option<Review>,
    /// Whether the game came from a file, and has not been played on since.
    opened: bool,
    /// The game or branch that was left last, so that leaving it can be undone.
    abandoned: Option<Replay>,
    /// A human's speed while an AI plays, and the other way round: taking over at flat out would be fatal.
    other_speed: Speed,
}

impl SnakeMode {
    pub fn launch(Launch { setup, speed, replay }: Launch) -> Result<Self> {
        let (usual_speed, other_speed) =
            if setup.player.is_human() { (PLAYING_SPEED, WATCHING_SPEED) } else { (WATCHING_SPEED, PLAYING_SPEED) };
        let game = Playthrough::recorded(Game::new(&setup.grid, setup.seed)?, setup.player.clone());
        let mut mode = Self {
            setup,
            overlays: OverlayChoice { route: true, ..OverlayChoice::default() },
            arena: Arena::new([game], usual_speed),
            review: None,
            opened: false,
            abandoned: None,
            other_speed,
        };
        if let Some(replay) = replay {
            mode.open(replay);
        }
        mode.arena.clock.speed = speed.unwrap_or(mode.arena.clock.speed);
        Ok(mode)
    }

    /// The game at its latest move.
    pub fn present(&self) -> &Playthrough {
        &self.arena.seats[0].playthrough
    }

    /// The game at the move that the timeline is on.
    pub fn shown(&self) -> &Seat {
        self.review.as_ref().map_or(&self.arena.seats[0], |review| &review.seat)
    }

    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.abandoned.is_some()
    }

    pub fn replay(&self) -> Cow<'_, Replay> {
        let game = self.present();
        game.replay().map_or_else(|| Cow::Owned(Replay::starting_at(game.position(), game.seed())), Cow::Borrowed)
    }

    /// The arena, unless the past is on show.
    pub fn live_arena(&mut self) -> Option<&mut Arena> {
        self.review.is_none().then_some(&mut self.arena)
    }

    /// A name for files made of this game.
    pub fn file_stem(&self) -> String {
        format!("snake-{}-seed-{}", self.present().position().size(), self.present().seed())
    }
}
