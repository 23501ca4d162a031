//! The list of the games that have been left, in every mode.

use std::{cmp::Reverse, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, FontId, TextFormat, Ui, text::LayoutJob, vec2};
use itertools::Itertools;
use tailchaser_common::{
    count,
    words::{self, capitalised, paragraph},
};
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
    let lead = if games.is_empty() {
        tr!("A game that you leave for another comes here.")
    } else {
        tr!("Choose a game to go back to.")
    };
    ui.weak(paragraph([
        lead,
        &tr!("Each mode keeps its last {most} for as long as this window is open.", most = MAX_GAMES),
    ]));
    for (mode, PastGame { id, replay, left_at, .. }) in games {
        let mut text = LayoutJob::default();
        text.append(&headline(replay), 0.0, TextFormat::simple(FontId::proportional(14.5), ui.visuals().text_color()));
        let (board, seed) = (replay.rules().on_board(replay.grid().size()), tr!("seed {seed}", seed = replay.seed()));
        let detail = format!("\n{}", words::phrases([tr!(mode.0), &board, &seed, &ago(left_at.elapsed())]));
        text.append(&detail, 0.0, TextFormat::simple(FontId::proportional(12.0), ui.visuals().weak_text_color()));
        let button = Button::new((text, Atom::grow())).wrap().min_size(vec2(ui.available_width(), 44.0));
        requests.send_if(ui.add(button).clicked(), BringBack(mode, *id));
    }
}

/// Such as "You, planner: 14 foods in 212 moves, died".
fn headline(game: &Replay) -> String {
    let names =
        game.switches().iter().map(|switch| if switch.name == Player::HUMAN { tr!("you") } else { &switch.name });
    let names: Vec<&str> = names.unique().collect();
    let names = match names[..] {
        [first, ..] if first == tr!("you") => capitalised(words::list(names)),
        _ => words::list(names),
    };
    let ending = if game.outcome() == Outcome::Unfinished { "" } else { game.outcome().in_words() };
    let (foods, moves) = (count::foods(game.meals().len()), count::moves(game.moves().len()));
    words::phrases([&tr!("{names}: {foods} in {moves}"), ending])
}

fn ago(time: Duration) -> String {
    match time.as_secs() as usize / 60 {
        0 => tr!("just now").to_owned(),
        minutes @ ..120 => plural!(minutes, "{n} minute ago", "{n} minutes ago"),
        minutes => plural!(minutes / 60, "{n} hour ago", "{n} hours ago"),
    }
}
