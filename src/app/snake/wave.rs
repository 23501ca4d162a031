//! The breadth-first search from the food to the head, cell by cell. It is maze mode's `bfs`, with the body as wall.

use bevy::prelude::*;

use super::SnakeMode;
use crate::{
    app::{action::Action, clock::Clock, intent::Intent, transport},
    game::Position,
    maze::{self, Mark, Maze, Order, Playback},
    playthrough::Speed,
    scene::Wavefront,
};

pub(in crate::app) struct Wave {
    pub playback: Playback,
    pub clock: Clock,
}

impl Wave {
    pub fn new(position: &Position) -> Option<Self> {
        let mut grid = position.grid().clone();
        position.snake().skip(1).for_each(|cell| grid.set_wall(cell, true));
        let maze = Maze::new(grid, position.food().filter(|_| !position.is_over())?, [position.head()]).ok()?;
        let mut playback = Playback::new(&maze, maze::Catalog::default().solver("bfs").ok()?, Order::default());
        playback.seek(1);
        let mut clock = Clock::new(Speed::PerSecond(20.0));
        clock.paused = true;
        Some(Self { playback, clock })
    }

    /// Takes an intent that steps the wave, and says whether it was one. Steering must not move the game under it.
    pub fn apply(&mut self, intent: &Intent) -> bool {
        *intent != Intent::Act(Action::Restart)
            && (transport::apply(&mut self.playback, &mut self.clock, intent)
                || matches!(intent, Intent::Steer(_) | Intent::Arrow(_)))
    }

    pub fn front(&self) -> Wavefront {
        let playback = &self.playback;
        let unreached = playback.maze().grid().floor().filter(|&cell| playback.mark(cell) == Mark::Passage);
        Wavefront {
            unreached: unreached.collect(),
            queue: playback.frontier(0..usize::MAX).iter().map(|waiting| waiting.cell).collect(),
            current: playback.current(),
            route: playback.path().iter().rev().skip(1).copied().filter(|_| playback.is_finished()).collect(),
        }
    }

    /// The step in maze mode's words, with the ends called what they are here.
    pub fn sentence(&self) -> String {
        let sentence = self.playback.sentence().replace("the entrance", "the food").replace("the exit", "the head");
        sentence.replace("a wall", "blocked")
    }
}

pub(super) fn play(time: Res<Time>, mut snake: ResMut<SnakeMode>) {
    if let Some(Wave { playback, clock }) = &mut snake.wave {
        transport::play(playback, clock, time.delta_secs_f64());
    }
}
