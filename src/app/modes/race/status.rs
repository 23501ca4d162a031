//! Who leads, or who won.

use bevy::prelude::*;
use tailchaser_common::{
    count,
    words::{self, capitalised, grouped},
};
use tailchaser_snake::race::{Goal, Placing};

use super::RaceView;
use crate::app::{board::game::Board, core::settings::Settings, ui::slots::Status};

pub fn status(view: RaceView, settings: Res<Settings>) -> Status {
    let (boards, play_state, palette) = (view.boards(), view.play_state(), settings.palette());
    let placed = boards.iter().zip(view.placings());
    let leaders: Vec<&Board> =
        placed.filter(|&(_, placing)| placing == Placing::FIRST).map(|(&board, _)| board).collect();
    let names = in_words(&leaders.iter().map(|board| name(board)).collect::<Vec<_>>());
    let lead = if leaders.len() == boards.len() { tr!("Tied").to_owned() } else { tr!("In the lead: {names}") };
    let goal = capitalised(tr!("first to {goal}", goal = view.race().goal));

    let status = if let Some(failure) = &view.group.1.failure {
        Status::banner(palette.danger, failure.headline(), tr!("The race is intact. Space tries again."))
    } else if play_state.waits_for_key {
        Status::banner(palette.accent, tr!("Your turn. {goal}"), tr!("Press any arrow key to start the race."))
            .or_for_touch(tr!("Swipe to start the race."))
    } else if let Some(count) = view.clock().countdown() {
        Status::plain(tr!("Ready… {count}"), "")
    } else if play_state.is_playing {
        Status::plain(lead, tr!("{goal}, on one board and seed."))
    } else {
        let headline = tr!(
            "The race goes to {names}: {figures}",
            figures = leaders.first().map(|board| figures(board)).unwrap_or_default()
        );
        let is_lost = view.human_lane().is_some() && !leaders.iter().any(|board| board.is_by_hand());
        let colour = if is_lost { palette.accent } else { palette.success };
        Status::banner(colour, headline, tr!("Space races on a new seed, and R on this one again."))
            .or_for_touch(tr!("Run races on a new seed."))
    };
    Status { title: tr!("race").to_owned(), ..status }
}

pub fn name(board: &Board) -> String {
    if board.game.player().is_human() { tr!("you").to_owned() } else { board.name() }
}

/// How a lane that is out of the race came to be.
pub fn loss(board: &Board) -> String {
    board.failure().map_or_else(|| board.game.outcome().in_words().to_owned(), |_| tr!("failed").to_owned())
}

/// How far a lane has come.
pub fn figures(board: &Board) -> String {
    let (length, moves) = (board.position().length(), grouped(board.position().moves()));
    match board.lane.map_or(Goal::FULL_BOARD, |lane| lane.goal).food_count() {
        Some(_) => tr!("{foods} in {moves} moves", foods = count::foods(length - 2)),
        None => tr!("length {length} in {moves} moves"),
    }
}

fn in_words(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => tr!("{others} and {last}", others = words::list(others)),
        _ => names.concat(),
    }
}
