//! Games that tick together on one clock.

use super::{action::Action, clock::Clock, intent::Intent, settings::Preferences, steering::Steering};
use crate::{
    game::Outcome,
    grid::{Cell, Direction},
    playthrough::{Playthrough, Speed, StrategyFailure},
    scene::Glide,
};

const BOOST_PER_FOOD: f64 = 0.02;
const MOST_BOOST: f64 = 2.5;

/// One game on the screen.
pub(super) struct Seat {
    pub playthrough: Playthrough,
    /// The tail before the last move, if that move was seen being made.
    pub old_tail: Option<Cell>,
}

impl Seat {
    pub fn new(playthrough: Playthrough) -> Self {
        Self { playthrough, old_tail: None }
    }

    pub fn is_playing(&self) -> bool {
        self.playthrough.outcome() == Outcome::Unfinished
    }

    fn is_steered(&self) -> bool {
        self.is_playing() && self.playthrough.player().is_human()
    }

    pub fn glide(&self, clock: &Clock) -> Option<Glide> {
        Some(Glide { progress: clock.glide()?, old_tail: self.old_tail? })
    }
}

pub(super) struct Arena {
    pub seats: Vec<Seat>,
    pub clock: Clock,
    pub steering: Steering,
    /// While this stands, nobody is asked for a move.
    pub failure: Option<StrategyFailure>,
    /// Whether a human's game was resumed since the last frame.
    resumed: bool,
}

impl Arena {
    pub fn new(games: impl IntoIterator<Item = Playthrough>, speed: Speed) -> Self {
        let seats = games.into_iter().map(Seat::new).collect();
        Self { seats, clock: Clock::new(speed), steering: Steering::default(), failure: None, resumed: false }
    }

    /// Takes an intent about steering or the clock.
    pub fn apply(&mut self, intent: &Intent) {
        let was_paused = self.clock.paused;
        match *intent {
            Intent::Steer(direction) | Intent::Arrow(direction) if self.is_steered() => self.steer(direction),
            Intent::FocusLost => self.clock.paused |= self.is_steered() && !self.steering.is_waiting(),
            Intent::Act(Action::TogglePause | Action::Step) => {
                self.failure = None;
                self.clock.apply(intent);
            }
            _ => _ = self.clock.apply(intent),
        }
        self.resumed |= was_paused && !self.clock.paused && self.is_steered() && !self.steering.is_waiting();
    }

    /// Starts a frame, with the comforts that a human has chosen.
    pub fn advance(&mut self, seconds: f64, preferences: Preferences) {
        if std::mem::take(&mut self.resumed) && preferences.countdown {
            self.clock.count_down();
        }
        let human = self.seats.iter().find(|seat| seat.is_steered()).filter(|_| preferences.speed_rises_with_length);
        let eaten = human.map_or(0, |seat| seat.playthrough.position().length() - 2);
        self.clock.boost = (1.0 + BOOST_PER_FOOD * eaten as f64).min(MOST_BOOST);
        self.clock.advance(seconds);
    }

    /// Whether the next frame may differ from this one without any input.
    pub fn is_moving(&self) -> bool {
        let runs = !self.clock.paused && self.is_playing() && !self.waits_for_key();
        runs || self.is_thinking() || self.clock.is_stepping() || self.clock.glide().is_some()
    }

    /// Clears what was left over from the last player or position.
    pub fn settle(&mut self) {
        self.steering = Steering::default();
        self.failure = None;
        self.clock.drop_due();
    }

    pub fn is_playing(&self) -> bool {
        self.seats.iter().any(Seat::is_playing)
    }

    pub fn is_steered(&self) -> bool {
        self.seats.iter().any(Seat::is_steered)
    }

    pub fn waits_for_key(&self) -> bool {
        self.is_steered() && self.steering.is_waiting() && !self.clock.is_stepping()
    }

    /// Whether some strategy has yet to settle its next move.
    pub fn is_thinking(&self) -> bool {
        let undecided = |seat: &Seat| seat.is_playing() && seat.playthrough.next_decision().is_none();
        self.failure.is_none() && self.seats.iter().any(|seat| undecided(seat) && !seat.is_steered())
    }

    pub fn is_move_due(&self) -> bool {
        self.clock.due() > 0 && self.failure.is_none() && self.is_playing() && !self.waits_for_key()
    }

    fn steer(&mut self, direction: Direction) {
        let Some(seat) = self.seats.iter().find(|seat| seat.is_steered()) else { return };
        if self.steering.press(direction, seat.playthrough.position().heading()) && self.failure.is_none() {
            self.clock.paused = false;
        }
    }
}
