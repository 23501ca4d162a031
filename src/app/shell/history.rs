//! The list of the games that have been left, in every mode.

use std::{cmp::Reverse, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, FontId, TextFormat, Ui, text::LayoutJob, vec2};
use itertools::Itertools;
use tailchaser_common::words::{capitalised, counted};
use tailchaser_snake::{game::Outcome, playthrough::Player, replay::Replay};

use crate::app::{
    board::history::{BringBack, History, MAX_GAMES, PastGame},
    core::{mode::BelongsTo, requests::Requests},
};

const WIDTH: f32 = 400.0;

pub fn history_ui(InMut(ui): InMut<Ui>, histories: Query<(&History, &BelongsTo)>, mut requests: ResMut<Requests>) {
    ui.set_width(WIDTH.min(ui.ctx().viewport_rect().width() - 64.0));
    let mut games: Vec<_> =
        histories.iter().flat_map(|(history, owner)| history.games().iter().map(|game| (owner.0, game))).collect();
    games.sort_by_key(|(_, game)| Reverse(game.left_at));
    let lead =
        if games.is_empty() { "A game that you leave for another comes here." } else { "Choose a game to go back to." };
    ui.weak(format!("{lead} Each mode keeps its last {MAX_GAMES} for as long as this window is open."));
    for (mode, PastGame { id, replay, left_at, .. }) in games {
        let mut text = LayoutJob::default();
        text.append(&headline(replay), 0.0, TextFormat::simple(FontId::proportional(14.5), ui.visuals().text_color()));
        let (size, rules, seed) = (replay.grid().size(), replay.rules().suffix(), replay.seed());
        let detail = format!("\n{}, {size}{rules}, seed {seed}, {}", mode.0, ago(left_at.elapsed()));
        text.append(&detail, 0.0, TextFormat::simple(FontId::proportional(12.0), ui.visuals().weak_text_color()));
        let button = Button::new((text, Atom::grow())).wrap().min_size(vec2(ui.available_width(), 44.0));
        requests.send_if(ui.add(button).clicked(), BringBack(mode, *id));
    }
}

/// Such as "You, planner: 14 foods in 212 moves, died".
fn headline(game: &Replay) -> String {
    let names = game.switches().iter().map(|switch| if switch.name == Player::HUMAN { "you" } else { &switch.name });
    let names: Vec<&str> = names.unique().collect();
    let names = match names[..] {
        ["you", ..] => capitalised(names.join(", ")),
        _ => names.join(", "),
    };
    let ending = if game.outcome() == Outcome::Unfinished { String::new() } else { format!(", {}", game.outcome()) };
    format!("{names}: {} in {}{ending}", counted(game.meals().len(), "food"), counted(game.moves().len(), "move"))
}

fn ago(time: Duration) -> String {
    match time.as_secs() as usize / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
        minutes => format!("{} ago", counted(minutes / 60, "hour")),
    }
}
