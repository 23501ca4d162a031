//! Snake mode: one recorded game, which can be watched, played, rewound and branched.

mod control;
mod remember;
mod review;
mod wave;

use std::borrow::Cow;

use anyhow::Result;
use bevy::prelude::*;

use self::review::Review;
pub(super) use self::wave::Wave;
use super::{
    FrameSystems, Setup,
    arena::{Arena, Seat},
    mode::Mode,
    settings::board_key,
};
use crate::{lesson::Lesson, playthrough::Playthrough, replay::Replay, scene::OverlayChoice};

pub(super) fn plugin(app: &mut App) {
    let systems = (review::play_back, wave::play, remember::keep_best_score).run_if(resource_equals(Mode::Snake));
    app.add_systems(Update, systems.in_set(FrameSystems::Tick).after(super::tick::run_ticks));
}

#[derive(Resource)]
pub(super) struct SnakeMode {
    pub setup: Setup,
    pub overlays: OverlayChoice,
    /// It has one seat.
    pub arena: Arena,
    pub lesson: Option<&'static Lesson>,
    /// While the wave is on show, the game stands still and the transport steps the wave.
    pub wave: Option<Wave>,
    /// Grows with each new game or branch.
    pub games_begun: u64,
    /// The past position on show, while the present one waits.
    review: Option<Review>,
    /// Whether the game came from a file, and has not been played on since.
    opened: bool,
    /// The game or branch that was left last, so that leaving it can be undone.
    abandoned: Option<Replay>,
    /// The board's name among the best scores.
    board_key: String,
    /// Whether a human has made every move, with no rewind and no food moved.
    unaided: bool,
}

impl SnakeMode {
    pub fn new(mut setup: Setup, overlays: OverlayChoice) -> Result<Self> {
        let game = Playthrough::recorded(setup.board.new_game()?, setup.player.clone());
        Ok(Self {
            board_key: board_key(game.position().grid()),
            arena: Arena::new([game], *setup.speed()),
            unaided: setup.player.is_human(),
            setup,
            overlays,
            lesson: None,
            wave: None,
            games_begun: 0,
            review: None,
            opened: false,
            abandoned: None,
        })
    }

    /// Who chose the move that is on show.
    pub fn shown_player(&self) -> String {
        let (replay, moves) = (self.replay(), self.shown().playthrough.position().moves());
        let recorded = replay.player_at(moves).filter(|_| self.is_reviewing() || self.opened);
        recorded.map_or(self.present().player().name(), |switch| &switch.name).to_owned()
    }

    pub fn is_moving(&self) -> bool {
        match (&self.wave, &self.review) {
            (Some(wave), _) => !wave.clock.paused,
            (None, Some(review)) => !self.arena.clock.paused || review.is_thinking(),
            (None, None) => self.arena.is_moving(),
        }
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

    /// The arena, unless the past or the wave is on show.
    pub fn live_arena(&mut self) -> Option<&mut Arena> {
        (self.review.is_none() && self.wave.is_none()).then_some(&mut self.arena)
    }

    /// A name for files made of this game.
    pub fn file_stem(&self) -> String {
        format!("snake-{}-seed-{}", self.present().position().size(), self.present().seed())
    }
}
