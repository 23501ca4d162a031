//! A human's key presses, queued so that quick turns are neither lost nor fatal.

use std::collections::VecDeque;

use bevy::prelude::Component;
use tailchaser_grid::Direction;

/// More turns than this in hand are a panic, not a plan.
const MAX_QUEUED: usize = 3;

/// A fresh one waits for its first key.
#[derive(Component, Default)]
pub struct Steering {
    turns: VecDeque<Direction>,
    started: bool,
}

impl Steering {
    /// Takes a press, unless it is against the way that the snake will be heading by then.
    pub fn press(&mut self, direction: Direction, heading: Direction) -> bool {
        let heading = self.turns.back().copied().unwrap_or(heading);
        if direction == heading.opposite() {
            return false;
        }
        if direction != heading && self.turns.len() < MAX_QUEUED {
            self.turns.push_back(direction);
        }
        self.started = true;
        true
    }

    pub fn is_waiting(&self) -> bool {
        !self.started
    }

    /// The way to go on this tick.
    pub fn next(&mut self, heading: Direction) -> Direction {
        self.turns.pop_front().unwrap_or(heading)
    }
}
