//! Positions in which a teaching strategy is about to show its fault.

// Only the window teaches.
#![cfg_attr(not(feature = "gui"), allow(dead_code))]

use anyhow::Result;

use crate::{
    game::{Game, Seed},
    grid::{Grid, Size},
    playthrough::Playthrough,
    scene::{Overlay, OverlayChoice},
    strategy::Catalog,
};

const SIZE: Size = Size::clamped(10, 10);

/// A moment in a real game, so that it can be rewound to see how it came about.
pub(crate) struct Lesson {
    /// What links call it, so it may never change.
    pub name: &'static str,
    pub title: &'static str,
    /// Two sentences.
    pub why: &'static str,
    pub cure: &'static str,
    pub overlays: OverlayChoice,
    /// Whether the fault is to go round for ever, and not to die.
    pub circles: bool,
    strategy: &'static str,
    seed: Seed,
    moves: u64,
}

pub(crate) static LESSONS: [Lesson; 4] = [
    Lesson {
        name: "no-plan-b",
        title: "bfs has no plan B",
        why: "The body lies between the head and the food, so the search from the food never reaches the head. \
              With no path bfs carries straight on and crashes, although a way would open if it waited.",
        cure: "wander",
        overlays: OverlayChoice::of(&[Overlay::Route, Overlay::Distances]),
        circles: false,
        strategy: "bfs",
        seed: Seed(2),
        moves: 75,
    },
    Lesson {
        name: "trap",
        title: "wander eats into a trap",
        why: "The shortest path leads to food in a pocket, and the body will close the way in behind the head. \
              wander never asks what comes after the meal; scout sends a virtual snake ahead to find out.",
        cure: "scout",
        overlays: OverlayChoice::of(&[Overlay::Route, Overlay::Tail, Overlay::VirtualSnake]),
        circles: false,
        strategy: "wander",
        seed: Seed(24),
        moves: 163,
    },
    Lesson {
        name: "circles",
        title: "scout circles for ever",
        why: "Whenever scout looks at the food, its virtual snake either cannot get there or is shut in afterwards. \
              So it follows its tail, which brings the same position round again, lap after lap.",
        cure: "planner",
        overlays: OverlayChoice::of(&[Overlay::Route, Overlay::VirtualSnake]),
        circles: true,
        strategy: "scout",
        seed: Seed(5),
        moves: 1506,
    },
    Lesson {
        name: "no-way-through",
        title: "tail-chase finds no way through",
        why: "tail-chase eats only when two separate paths join the food to its head and its tail. \
              Here the free cells are so scattered that no lap offers both, so it never dies and never wins.",
        cure: "planner",
        overlays: OverlayChoice::of(&[Overlay::Route, Overlay::Tail]),
        circles: true,
        strategy: "tail-chase",
        seed: Seed(6),
        moves: 1547,
    },
];

impl Lesson {
    /// The game, played and recorded up to the lesson's moment.
    pub fn game(&self) -> Result<Playthrough> {
        let strategy = Catalog::default().find(self.strategy)?.clone();
        let mut game = Playthrough::recorded(Game::new(&Grid::open(SIZE), self.seed)?, strategy);
        game.play_until(self.moves)?;
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;

    #[test]
    fn each_strategy_fails_from_its_position_and_its_cure_does_not() {
        for lesson in &LESSONS {
            let (mut faulty, mut cured) = (lesson.game().unwrap(), lesson.game().unwrap());
            let length = faulty.position().length();
            assert_eq!((faulty.outcome(), faulty.position().moves()), (Outcome::Unfinished, lesson.moves));
            cured.switch(Catalog::default().find(lesson.cure).unwrap().clone());
            if lesson.circles {
                assert_eq!((faulty.finish().unwrap(), faulty.position().length()), (Outcome::Stalled, length));
                assert_eq!(cured.finish().unwrap(), Outcome::Won, "{}", lesson.title);
            } else {
                faulty.play_until(lesson.moves + 15).unwrap();
                assert_eq!(faulty.outcome(), Outcome::Died, "{}", lesson.title);
                cured.play_until(lesson.moves + 100).unwrap();
                assert_eq!(cured.outcome(), Outcome::Unfinished, "{}", lesson.title);
                assert!(cured.position().length() > length + 5, "{}", lesson.title);
            }
        }
    }
}
