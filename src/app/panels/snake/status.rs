//! The strip over the board: why the last move was made, or how the game ended and how to go on.

use bevy_egui::egui::{Align, Layout, Ui};

use crate::{
    app::{
        action::Action,
        intent::Intents,
        panels::{
            frame,
            theme::ink,
            widgets::{badge_ui, button_ui, counted, grouped},
        },
        snake::SnakeMode,
    },
    game::{Outcome, Position, TailReach},
    playthrough::Playthrough,
    scene::{Colour, Palette},
    strategy::{Assurance, Decision},
};

struct Status {
    headline: String,
    detail: String,
    /// Set when the strip is a banner.
    colour: Option<Colour>,
    button: Option<(&'static str, Action)>,
}

pub(super) fn ui(ui: &mut Ui, snake: &SnakeMode, palette: &Palette, intents: &mut Intents) {
    let status = status(snake, palette);
    frame::status_ui(ui, ink(frame::tint(palette, status.colour)), |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 420.0 {
                if let Some((text, action)) = status.button {
                    button_ui(ui, text, action, intents);
                }
                assurance_ui(ui, &snake.shown().playthrough, palette);
            }
            frame::headline_ui(ui, status.headline, status.detail);
        });
    });
}

fn assurance_ui(ui: &mut Ui, game: &Playthrough, palette: &Palette) {
    match game.assurance() {
        Assurance::None => {}
        Assurance::Recovering => badge_ui(ui, "recovering", ink(palette.route)),
        Assurance::WinGuaranteed => badge_ui(ui, "win guaranteed", ink(palette.snake[2])),
        Assurance::NotOnThisLevel => badge_ui(ui, "no win guaranteed on this level", ink(palette.faint_text)),
    }
}

fn status(snake: &SnakeMode, palette: &Palette) -> Status {
    let game = &snake.shown().playthrough;
    let position = game.position();
    let (moves, length) = (grouped(position.moves()), grouped(position.length() as u64));
    let banner = |colour, headline: String, detail: &str, button| Status {
        headline,
        detail: detail.to_owned(),
        colour: Some(colour),
        button,
    };
    let new_game = Some(("New game", Action::NewSeed));
    if let Some(wave) = &snake.wave {
        let detail =
            "Breadth-first search from the food. The arrow keys step, Space plays, and a click moves the food.";
        return banner(palette.route, wave.sentence(), detail, Some(("Close", Action::Wave)));
    }
    if snake.is_reviewing() {
        let detail = "Space plays the recording. Choosing a strategy plays on from here, as a new branch.";
        return banner(palette.accent, past_headline(snake), detail, Some(("Branch here", Action::Branch)));
    }
    if let Some(failure) = &snake.arena.failure {
        let detail = "The game is intact. Space tries again, or choose another strategy. A bot's own messages are in the terminal.";
        return banner(palette.danger, failure.to_string(), detail, None);
    }
    if snake.is_opened() && game.outcome() != Outcome::Unfinished {
        let headline = format!("The replay ends: {} after {moves} moves, at length {length}", game.outcome());
        let colour = if game.outcome() == Outcome::Won { palette.snake[2] } else { palette.danger };
        return banner(colour, headline, "Space plays it again. Step back, and any strategy can play on.", new_game);
    }
    match game.outcome() {
        Outcome::Won => {
            let detail = "Space starts a new game, R plays this seed again, and Home rewinds.";
            banner(palette.snake[2], format!("Won: the board is full after {moves} moves"), detail, new_game)
        }
        Outcome::Died => {
            let headline = format!("Died: hit {} on move {moves}, at length {length}", obstacle(position));
            banner(
                palette.danger,
                headline,
                "Space starts a new game, R plays this seed again, and the comma key steps back.",
                new_game,
            )
        }
        Outcome::Stalled => {
            let headline = format!("Stalled at length {length}: no food in {} moves", grouped(position.stall_limit()));
            banner(palette.route, headline, "Choose another strategy to play on, or Space for a new game.", new_game)
        }
        Outcome::Unfinished if snake.arena.waits_for_key() => {
            banner(palette.accent, "Your turn".to_owned(), "Press an arrow key or WASD to start.", None)
        }
        Outcome::Unfinished => playing(snake),
    }
}

fn playing(snake: &SnakeMode) -> Status {
    let game = snake.present();
    let headline = match (game.last_decision(), game.next_decision()) {
        (Some(last), _) => format!("Went {}", told(last)),
        (None, Some(next)) => format!("Will go {}", told(next)),
        (None, None) => "Thinking…".to_owned(),
    };
    let mut detail = Vec::new();
    if snake.arena.clock.paused {
        detail.push("Paused: Space plays, and a click moves the food.".to_owned());
        if let Some(next) = game.next_decision().filter(|_| game.last_decision().is_some()) {
            detail.push(format!("Will go {}.", told(next)));
        }
    }
    if snake.overlays.tail {
        detail.push(match game.position().tail_reach() {
            TailReach::Route(route) => format!("Tail reachable in {}.", counted(route.len(), "move")),
            TailReach::Pocket(pocket) => {
                format!("Tail out of reach, with {} left.", counted(pocket.len(), "free cell"))
            }
        });
    }
    Status { headline, detail: detail.join("  "), colour: None, button: None }
}

/// Reasons are not recorded, so a fresh strategy was asked. It need not agree with the one that played.
fn past_headline(snake: &SnakeMode) -> String {
    let (game, replay) = (&snake.shown().playthrough, snake.replay());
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
