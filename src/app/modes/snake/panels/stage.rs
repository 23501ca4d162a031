//! The board and its legend, with a card or the wave's queue beside it.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, CursorIcon, FontId, Ui};

use super::{cards, tokens};
use crate::{
    app::{
        board::{controls, legend, overlays::Gathered, viewport::Viewport},
        core::{requests::Requests, settings::Settings},
        modes::snake::{
            lessons::Teach,
            prospects::{PointAt, Prospects},
            session::{Card, Seen, SnakeReadOnly},
            spotlight::without_answers,
            wave::MoveFood,
        },
        platform::Platform,
        ui::{frontier, stage},
    },
    review::Verdict,
    scene::{Key, Overlay, OverlayChoice, Overlays, Palette},
};

const QUEUE_WIDTH: f32 = 170.0;
const CARD_WIDTH: f32 = 300.0;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    snake: Single<(SnakeReadOnly, &Prospects, &Gathered, &mut Viewport)>,
    settings: Res<Settings>,
    platform: Res<Platform>,
    mut requests: ResMut<Requests>,
) {
    let ((snake, prospects, overlays, mut viewport), palette) = (snake.into_inner(), &settings.palette());
    let seen = snake.seen();
    aside_ui(ui, seen, palette, &mut requests);
    let room = legend::leave_room(stage::room(ui));
    let response = controls::board_ui(ui, room, &mut viewport, &mut requests);
    if let Some(count) = snake.clock.countdown() {
        let colour = ui.visuals().text_color().gamma_multiply(0.55);
        ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, count, FontId::proportional(120.0), colour);
    }
    let (placement, tokens) = (viewport.placement(snake.board.position().size()), tokens::tokens(seen, prospects));
    let keys = keys(seen, snake.overlays.choice, overlays, prospects).into_iter().chain(tokens::legend(&tokens));
    legend::legend_ui(ui, room, stage::logical_rect(ui, placement.shown), keys, palette);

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
    let is_for_tokens = platform.is_handheld && token.or(pointed).is_some();
    if let Some(cell) = cell.filter(|&cell| seen.can_move_food_to(cell) && !is_for_tokens) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        response.clicked().then(|| requests.send(MoveFood(cell)));
    }
}

fn aside_ui(ui: &mut Ui, seen: Seen, palette: &Palette, requests: &mut Requests) {
    let last_chance = seen.hindsight.last_chance.as_ref().filter(|_| seen.hindsight.card != Card::Closed);
    if let Some(wave) = &seen.session.wave {
        stage::aside_ui(ui, QUEUE_WIDTH, |ui| frontier::ui(ui, &wave.playback));
    } else if let Some(chance) = last_chance {
        stage::aside_ui(ui, CARD_WIDTH, |ui| cards::last_chance_ui(ui, seen, chance, requests));
    } else if let Some(attendance) = &seen.session.lesson {
        stage::aside_ui(ui, CARD_WIDTH, |ui| cards::lesson_ui(ui, seen, attendance, palette, requests));
    }
}

/// The legend of whatever is in the spotlight, or else of the chosen overlays.
fn keys(seen: Seen, mut choice: OverlayChoice, overlays: &Overlays, prospects: &Prospects) -> Vec<Key> {
    let pocket = (!overlays.sketch.pocket.is_empty()).then_some(Key::POCKET);
    if seen.session.wave.is_some() {
        OverlayChoice::of(&[Overlay::Distances, Overlay::Route]).legend().collect()
    } else if let Some(pointed) = prospects.pointed() {
        (pointed.verdict != Verdict::Crash).then_some(Key::GHOST).into_iter().chain(pocket).collect()
    } else if seen.open_question().is_some() {
        without_answers(choice).legend().collect()
    } else if seen.last_chance_on_show().is_some() {
        [Key::WAY_OUT, Key { meaning: "move played", ..Key::REJECTED }].into_iter().chain(pocket).collect()
    } else if seen.board.game.player().is_human() && !seen.session.is_reviewing() {
        choice.set(Overlay::Why, false);
        let hint =
            |key: Key| if key.meaning == Key::ROUTE.meaning { Key { meaning: "shortest path", ..key } } else { key };
        choice.legend().map(hint).collect()
    } else {
        choice.legend().chain(overlays.passing_keys()).collect()
    }
}
