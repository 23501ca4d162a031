//! What every mode says of a game.

use tailchaser_common::words::grouped;
use tailchaser_snake::{
    game::{Outcome, Position},
    playthrough::Playthrough,
};

/// For the window's title.
pub fn title(game: &Playthrough, is_paused: bool) -> String {
    let state = match game.outcome() {
        Outcome::Unfinished if is_paused => " (paused)".to_owned(),
        Outcome::Unfinished => String::new(),
        outcome if game.position().moves() == 1 => format!(" ({outcome} after 1 move)"),
        outcome => format!(" ({outcome} after {} moves)", game.position().moves()),
    };
    format!("{}{state}", who_and_where(game))
}

pub fn who_and_where(game: &Playthrough) -> String {
    format!("{} on {}{}", game.player().name(), game.position().size(), game.position().rules().suffix())
}

/// How the game ended, if it has.
pub fn ending(game: &Playthrough) -> Option<String> {
    let position = game.position();
    let (moves, length) = (grouped(position.moves()), grouped(position.length() as u64));
    Some(match game.outcome() {
        Outcome::Unfinished => return None,
        Outcome::Won => format!("Won: the board is full after {moves} moves"),
        Outcome::Died => format!("Died: hit {} on move {moves}, at length {length}", what_it_hit(position)?),
        Outcome::Stalled => format!("Stalled at length {length}: no food in {} moves", grouped(position.stall_limit())),
    })
}

pub fn what_it_hit(position: &Position) -> Option<&'static str> {
    position.crash().map(|direction| position.obstacle(direction))
}

/// While a human's game goes on.
pub fn by_hand(game: &Playthrough, countdown: Option<u8>) -> String {
    match (countdown, game.last_decision()) {
        (Some(count), _) => format!("Ready… {count}"),
        (None, Some(last)) => format!("Went {}", last.direction),
        (None, None) => "Your game".to_owned(),
    }
}
