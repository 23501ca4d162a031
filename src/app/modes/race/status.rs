//! Who leads, or who won.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::Track;
use crate::{
    app::{core::settings::Settings, ui::slots::Status},
    playthrough::Playthrough,
    words::grouped,
};

pub fn status(track: Track, settings: Res<Settings>) -> Status {
    let (games, standing, palette) = (track.games(), track.standing(), settings.palette());
    let score = |game: &&Playthrough| (game.position().length(), Reverse(game.position().moves()));
    let best = games.iter().map(score).max().unwrap_or_default();
    let leaders: Vec<&str> = games.iter().filter(|game| score(game) == best).map(|game| game.player().name()).collect();
    let lead = if leaders.len() == games.len() {
        "All level".to_owned()
    } else {
        format!("In the lead: {}", in_words(&leaders))
    };

    let status = if let Some(failure) = &track.table.1.failure {
        Status::banner(palette.danger, failure.to_string(), "The race is intact. Space tries again.")
    } else if standing.waits_for_key {
        Status::banner(palette.accent, "Your turn", "Press an arrow key or WASD to start the race.")
            .or_for_touch("Swipe to start the race.")
    } else if let Some(count) = track.clock().countdown() {
        Status::plain(format!("Ready… {count}"), "")
    } else if standing.is_playing && track.has_human() && !standing.is_steered {
        Status::plain(lead, "Your game is over. R races again, and + speeds the others up.")
            .or_for_touch("Your game is over.")
    } else if standing.is_playing {
        Status::plain(lead, "One board, one seed, one move each at a time.")
    } else {
        let (leaders, (length, Reverse(moves))) = (in_words(&leaders), best);
        let headline = format!("The race goes to {leaders}: length {length} in {} moves", grouped(moves));
        Status::banner(palette.success, headline, "Space races on a new seed, and R on this one again.")
            .or_for_touch("Play races on a new seed.")
    };
    Status { title: "race".to_owned(), ..status }
}

fn in_words(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
