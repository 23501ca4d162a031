//! What every mode says of a game.

use tailchaser_common::words::grouped;
use tailchaser_snake::{
    game::{Outcome, Position},
    playthrough::Playthrough,
};

/// For the window's title.
pub fn title(game: &Playthrough, is_paused: bool) -> String {
    let (outcome, moves, game) = (game.outcome(), game.position().moves(), who_and_where(game));
    match outcome {
        Outcome::Unfinished if is_paused => tr!("{game} (paused)"),
        Outcome::Unfinished => game,
        _ => plural!(
            moves,
            "{game} ({outcome} after {moves} move)",
            "{game} ({outcome} after {moves} moves)",
            outcome = outcome.in_words()
        ),
    }
}

pub fn who_and_where(game: &Playthrough) -> String {
    tr!(
        "{name} on {board}",
        name = game.player().label(),
        board = game.position().rules().on_board(game.position().size())
    )
}

/// How the game ended, if it has.
pub fn ending(game: &Playthrough) -> Option<String> {
    let position = game.position();
    let (moves, length) = (grouped(position.moves()), grouped(position.length() as u64));
    Some(match game.outcome() {
        Outcome::Unfinished => return None,
        Outcome::Won => tr!("Won: the board is full after {moves} moves"),
        Outcome::Died => {
            tr!("Died: hit {obstacle} on move {moves}, at length {length}", obstacle = what_it_hit(position)?)
        }
        Outcome::Stalled => {
            tr!("Stalled at length {length}: no food in {moves} moves", moves = grouped(position.stall_limit()))
        }
    })
}

pub fn what_it_hit(position: &Position) -> Option<&'static str> {
    position.crash().map(|direction| position.obstacle(direction))
}

/// While a human's game goes on.
pub fn by_hand(game: &Playthrough, countdown: Option<u8>) -> String {
    match (countdown, game.last_decision()) {
        (Some(count), _) => tr!("Ready… {count}"),
        (None, Some(last)) => tr!("Went {direction}", direction = last.direction.in_words()),
        (None, None) => tr!("Your game").to_owned(),
    }
}
