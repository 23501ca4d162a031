//! The board and its legend, with a card or the wave's queue beside it.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Ui};
use tailchaser_render::scene::{LegendEntry, Overlay, OverlayChoice, Overlays, Palette};

use super::{cards, tokens};
use crate::app::{
    board::{controls, legend, overlays::Gathered, viewport::Viewport},
    core::{question::OpenQuestion, requests::Requests, settings::Settings},
    modes::snake::{
        findings::Card,
        invitation::{Inviting, invitation_ui},
        lessons::Teach,
        prospects::{PointAt, Prospects},
        session::{Seen, SnakeReadOnly},
        wave::MoveFood,
    },
    platform::Platform,
    ui::{frontier, stage},
};

const QUEUE_WIDTH: f32 = 170.0;
const CARD_WIDTH: f32 = 300.0;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    snake: Single<(SnakeReadOnly, &Prospects, &Gathered, &mut Viewport, Has<Inviting>)>,
    settings: Res<Settings>,
    platform: Res<Platform>,
    question: Res<OpenQuestion>,
    mut requests: ResMut<Requests>,
) {
    let ((snake, prospects, overlays, mut viewport, is_inviting), palette) = (snake.into_inner(), &settings.palette());
    let seen = snake.seen();
    aside_ui(ui, seen, palette, &mut requests);
    let (room, size) = (stage::room(ui), snake.board.position().size());
    let response = controls::board_ui(ui, legend::leave_room(room, size), &mut viewport, &mut requests);
    let (placement, tokens) = (viewport.placement(size), tokens::tokens(seen, prospects));
    let keys = keys(seen, snake.overlays.on(snake.board), overlays).into_iter().chain(tokens::legend(&tokens));
    legend::legend_ui(ui, room, stage::logical_rect(ui, placement.shown), keys, palette);

    if is_inviting && question.is_none() {
        return invitation_ui(ui, response.rect, platform.is_handheld, palette, &mut requests);
    }

    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let token = tokens::tokens_ui(ui, &tokens, seen, placement, pointer, palette);
    if seen.open_question().is_some() {
        if let Some(guess) = token {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            response.clicked().then(|| requests.send(Teach::Answer(guess)));
        }
        return;
    }
    // A finger points by a tap, and goes on pointing until the next.
    let is_pointing = !platform.is_handheld || response.clicked();
    let pointed = prospects.pointed().map(|choice| choice.direction);
    if is_pointing && token != pointed {
        requests.send(PointAt(token));
    }
    let cell = pointer.and_then(|pointer| placement.cell_at(stage::physical_point(ui, pointer)));
    let is_for_tokens = token.is_some() || (platform.is_handheld && pointed.is_some());
    if let Some(cell) = cell.filter(|&cell| seen.can_move_food_to(cell) && !is_for_tokens) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        response.clicked().then(|| requests.send(MoveFood(cell)));
    }
}

fn aside_ui(ui: &mut Ui, seen: Seen, palette: &Palette, requests: &mut Requests) {
    let last_chance = seen.hindsight.last_chance().filter(|_| seen.hindsight.card != Card::Closed);
    if let Some(wave) = &seen.session.wave {
        stage::aside_ui(ui, QUEUE_WIDTH, |ui| _ = frontier::ui(ui, &wave.playback, default()));
    } else if let Some(chance) = last_chance {
        stage::aside_ui(ui, CARD_WIDTH, |ui| cards::last_chance_ui(ui, seen, chance, requests));
    } else if let Some(attendance) = &seen.session.lesson {
        stage::aside_ui(ui, CARD_WIDTH, |ui| cards::lesson_ui(ui, seen, attendance, palette, requests));
    }
}

/// While the game runs, the keys of the chosen overlays. While it stands still, those of just what is drawn.
fn keys(seen: Seen, choice: OverlayChoice, overlays: &Overlays) -> Vec<LegendEntry> {
    let is_by_hand = seen.present().player().is_human() && !seen.session.is_reviewing();
    let reworded = |key: LegendEntry| match key {
        _ if key == LegendEntry::ROUTE && (is_by_hand || seen.session.wave.is_some()) => "shortest path",
        _ if key == LegendEntry::ROUTE && seen.session.is_reviewing() => "where it went next",
        _ if key == LegendEntry::REJECTED && seen.last_chance_on_show().is_some() => "where it went",
        _ => key.meaning,
    };
    let choice =
        if is_by_hand { choice.without(&[Overlay::Why, Overlay::VirtualSnake, Overlay::Tour]) } else { choice };
    let keys: Vec<LegendEntry> =
        if seen.clock.paused || seen.has_ended() { overlays.legend().collect() } else { choice.legend().collect() };
    keys.into_iter().map(|key| LegendEntry { meaning: reworded(key), ..key }).collect()
}
