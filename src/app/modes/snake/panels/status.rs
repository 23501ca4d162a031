//! The strip over the board: why the last move was made, or how the game ended and how to go on.

use bevy::prelude::*;

use crate::{
    app::{
        board::{overlays::Gathered, setup::NEW_SEED},
        core::settings::Settings,
        modes::snake::{
            control::BRANCH,
            scores,
            session::{Seen, SnakeReadOnly},
            wave::WAVE,
        },
        ui::{
            slots::Status,
            widgets::{counted, grouped},
        },
    },
    game::{Outcome, Position, TailReach},
    replay,
    scene::{Overlays, Palette},
    strategy::{Assurance, Decision},
};

pub fn status(snake: Single<(SnakeReadOnly, &Gathered)>, settings: Res<Settings>) -> Status {
    let (seen, palette) = (snake.0.seen(), &settings.palette());
    let badge = match seen.board.game.assurance() {
        Assurance::None => None,
        Assurance::Recovering => Some(("recovering", palette.route)),
        Assurance::WinGuaranteed => Some(("win guaranteed", palette.success)),
        Assurance::NotOnThisLevel => Some(("no win guaranteed on this level", palette.faint_text)),
    };
    let best = scores::best(seen.session, &settings).filter(|_| seen.session.setup.player.is_human());
    let best = best.map(|best| format!(", best {best}")).unwrap_or_default();
    let score = Some(format!("length {}{best}", grouped(seen.board.position().length() as u64)));
    Status { title: title(seen), badge, score, ..banner(seen, palette).unwrap_or_else(|| playing(seen, snake.1)) }
}

fn title(seen: Seen) -> String {
    let game = seen.present();
    let state = match game.outcome() {
        _ if seen.session.is_reviewing() => " (replay)".to_owned(),
        Outcome::Unfinished if seen.clock.paused => " (paused)".to_owned(),
        Outcome::Unfinished => String::new(),
        outcome => format!(" ({outcome} after {} moves)", game.position().moves()),
    };
    format!("{} on {}{state}", game.player().name(), game.position().size())
}

fn banner(seen: Seen, palette: &Palette) -> Option<Status> {
    Some(if let Some(wave) = &seen.session.wave {
        let detail =
            "Breadth-first search from the food. The arrow keys step, Space plays, and a click moves the food.";
        Status::banner(palette.route, wave.sentence(), detail)
            .or_for_touch("Breadth-first search from the food.")
            .with_button("Close", WAVE)
    } else if seen.session.is_reviewing() {
        let detail = "Space plays the recording. Choosing a strategy plays on from here, as a new branch.";
        Status::banner(palette.accent, past_headline(seen), detail).or_for_touch("").with_button("Branch here", BRANCH)
    } else if let Some(failure) = &seen.table.failure {
        let detail = "The game is intact. Space tries again, or choose another strategy. A bot's own messages are in the terminal.";
        Status::banner(palette.danger, failure.to_string(), detail)
    } else if seen.standing().waits_for_key {
        Status::banner(palette.accent, "Your turn", "Press an arrow key or WASD to start.")
            .or_for_touch("Swipe to start.")
    } else {
        ending(seen, palette)?.or_for_touch("").with_button("New game", NEW_SEED)
    })
}

fn ending(seen: Seen, palette: &Palette) -> Option<Status> {
    let (position, outcome) = (seen.board.position(), seen.board.game.outcome());
    let (moves, length) = (grouped(position.moves()), grouped(position.length() as u64));
    Some(match outcome {
        Outcome::Unfinished => return None,
        _ if seen.session.opened => Status::banner(
            if outcome == Outcome::Won { palette.success } else { palette.danger },
            format!("The replay ends: {outcome} after {moves} moves, at length {length}"),
            "Space plays it again. Step back, and any strategy can play on.",
        ),
        Outcome::Won => Status::banner(
            palette.success,
            format!("Won: the board is full after {moves} moves"),
            "Space starts a new game, R plays this seed again, and Home rewinds.",
        ),
        Outcome::Died => Status::banner(
            palette.danger,
            format!("Died: hit {} on move {moves}, at length {length}", obstacle(position)),
            "Space starts a new game, R plays this seed again, and the comma key steps back.",
        ),
        Outcome::Stalled => Status::banner(
            palette.route,
            format!("Stalled at length {length}: no food in {} moves", grouped(position.stall_limit())),
            "Choose another strategy to play on, or Space for a new game.",
        ),
    })
}

fn playing(seen: Seen, overlays: &Overlays) -> Status {
    let game = seen.present();
    let headline = match (game.last_decision(), game.next_decision()) {
        (Some(last), _) => format!("Went {}", told(last)),
        (None, Some(next)) => format!("Will go {}", told(next)),
        (None, None) if game.player().is_human() => "Your game".to_owned(),
        (None, None) => "Thinking…".to_owned(),
    };
    let mut detail = Vec::new();
    if game.outgrew_recording() {
        detail.push(format!("Recording stopped at {} moves; the game goes on.", grouped(replay::MAX_MOVES)));
    }
    if seen.clock.paused {
        detail.push("Paused: Space plays, and a click moves the food.".to_owned());
        if let Some(next) = game.next_decision().filter(|_| game.last_decision().is_some()) {
            detail.push(format!("Will go {}.", told(next)));
        }
    }
    detail.extend(overlays.tail.as_ref().map(|reach| match reach {
        TailReach::Route(route) => format!("Tail reachable in {}.", counted(route.len(), "move")),
        TailReach::Pocket(pocket) => format!("Tail out of reach, with {} left.", counted(pocket.len(), "free cell")),
    }));
    Status {
        detail_for_touch: seen.clock.paused.then_some("Paused. A tap moves the food."),
        ..Status::plain(headline, detail.join("  "))
    }
}

/// Reasons are not recorded, so a fresh strategy was asked. It need not agree with the one that played.
fn past_headline(seen: Seen) -> String {
    let (game, replay) = (&seen.board.game, seen.replay());
    let moves = game.position().moves();
    let place = format!("Move {} of {}", grouped(moves), grouped(replay.move_count()));
    match game.next_decision() {
        Some(next) if replay.moves().get(moves as usize) == Some(&next.direction) => {
            format!("{place}. Will go {}", told(next))
        }
        Some(next) => format!("{place}. Asked afresh, {} would go {}", game.player().name(), next.direction),
        None => place,
    }
}

fn told(decision: Decision) -> String {
    format!("{} ({})", decision.direction, decision.reason)
}

fn obstacle(position: &Position) -> &'static str {
    match position.crash().and_then(|direction| position.size().neighbour(position.head(), direction)) {
        None => "the edge",
        Some(cell) if position.grid().is_wall(cell) => "a wall",
        Some(_) => "its own body",
    }
}
