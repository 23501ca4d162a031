//! The [`Strategy`] trait, and the [`Catalog`] of strategies.

mod bfs;
pub mod bot;
mod catalog;
mod cycle;
mod decision;
pub(crate) mod direct_route;
mod effort;
pub(crate) mod explanation;
pub mod external;
mod follow_tail;
mod guarantee;
mod note;
mod planner;
mod routes;
mod scout;
mod shortcut;
mod tail_chase;
mod wander;
pub(crate) mod way_out;

pub use catalog::{Catalog, Entry, MAX_NAME_LETTERS, Options, UnknownStrategy};
pub use decision::{Answer, Assurance, Decision, StrategyFailure};
pub use effort::{Effort, EffortError};
pub use explanation::{Explanation, VirtualSnake};
pub use guarantee::is_guaranteed;
pub use note::Note;
#[doc(hidden)]
pub use planner::tuning;

use crate::game::{Outcome, Position};

/// A way to play Snake.
///
/// A strategy may be handed any position that has a food and a living snake, because users switch in
/// mid-game. From then on it is shown each position that follows from its own moves. After anything
/// else (a switch, a rewind) a fresh one is built, so it may keep a plan from one move to the next.
pub trait Strategy: Send + Sync {
    /// Chooses the next move.
    ///
    /// The window calls this between frames. Work that takes more than a few milliseconds should be
    /// cut into slices, each ending in [`Answer::Thinking`].
    fn decide(&mut self, position: &Position) -> Answer;

    /// What lies behind the decision just given for `position`, for the overlays to draw.
    fn explain(&self, position: &Position) -> Explanation {
        let _ = position;
        Explanation::default()
    }

    /// Tells an [external](Entry::external) strategy that it will be asked no more: the move that it has just
    /// decided ends the game, or another player takes over.
    ///
    /// An error is a fault that shows only now, and counts as [`Answer::Failed`] does.
    fn conclude(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Tells the strategy the last position of its game, just before it is dropped. The outcome is
    /// [unfinished](Outcome::Unfinished) if it failed, was switched away from, or the game was left.
    fn end(&mut self, position: &Position, outcome: Outcome) {
        let _ = (position, outcome);
    }
}

/// Every strategy that comes with the program, weakest first.
fn built_in() -> Vec<Entry> {
    vec![
        bfs::entry().titled("BFS"),
        wander::entry().titled(msgid!("BFS with a free step")),
        scout::entry().titled(msgid!("BFS with tail check")),
        tail_chase::entry().titled(msgid!("Tail chasing")),
        cycle::entry().titled(msgid!("Hamiltonian cycle")),
        shortcut::entry().titled(msgid!("Cycle with shortcuts")),
        planner::entry().titled(msgid!("Planning ahead")),
    ]
}

/// The name of the strategy that plays when none is chosen.
pub const DEFAULT: &str = "planner";
