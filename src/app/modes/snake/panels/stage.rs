//! The board and its legend, with the editor or a card beside it.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Ui};
use tailchaser_render::scene::{LegendEntry, Overlays};

use super::{aside::Aside, markers};
use crate::app::{
    board::{controls, legend, overlays::OverlayData, viewport::Viewport},
    core::{question::OpenQuestion, requests::Requests, settings::Settings},
    editor::panel::EditorPanel,
    modes::snake::{
        editing,
        lessons::LessonAction,
        session::{SnakeReadOnly, SnakeView},
        verdicts::{MoveVerdicts, PointAt},
        wave::MoveFood,
        welcome::{Welcome, welcome_ui},
    },
    platform::Platform,
    ui::stage,
};
use crate::exercise::Subject;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    snake: Single<(SnakeReadOnly, &MoveVerdicts, &OverlayData, &mut Viewport, Has<Welcome>)>,
    settings: Res<Settings>,
    platform: Res<Platform>,
    question: Res<OpenQuestion>,
    mut panel: EditorPanel,
    mut requests: ResMut<Requests>,
) {
    let ((snake, verdicts, overlays, mut viewport, is_welcoming), palette) = (snake.into_inner(), &settings.palette());
    let view = snake.view();
    let run = panel.editor.draft_for(Subject::Snake).map(|draft| editing::run_state(view, draft));
    match (run.as_ref(), Aside::of(view, run.is_some())) {
        (Some(run), None) => panel.ui(ui, run, None, palette, &mut requests),
        (Some(run), Some(aside)) => {
            panel.ui(ui, run, Some(&mut |ui, requests| aside.ui(ui, view, palette, requests)), palette, &mut requests);
        }
        (None, Some(aside)) => stage::aside_ui(ui, aside.width(), |ui| aside.ui(ui, view, palette, &mut requests)),
        (None, None) if is_welcoming && question.is_none() => {
            welcome_ui(ui, platform.is_handheld, palette, &mut requests)
        }
        (None, None) => {}
    }
    let (room, size) = (stage::room(ui), snake.board.position().size());
    let response = controls::board_ui(ui, legend::leave_room(room, size), &mut viewport, &mut requests);
    let (placement, markers) = (viewport.placement(size), markers::markers(view, verdicts));
    let keys = keys(ui, view, overlays).into_iter().chain(markers::legend(&markers));
    legend::legend_ui(ui, room, stage::logical_rect(ui, placement.shown), keys, palette);

    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let marker = markers::markers_ui(ui, &markers, view, placement, pointer, palette);
    if view.open_question().is_some() {
        if let Some(guess) = marker {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            response.clicked().then(|| requests.send(LessonAction::Answer(guess)));
        }
        return;
    }
    // A finger points by a tap, and goes on pointing until the next.
    let is_pointing = !platform.is_handheld || response.clicked();
    let pointed = verdicts.pointed().map(|choice| choice.direction);
    if is_pointing && marker != pointed {
        requests.send(PointAt(marker));
    }
    let cell = pointer.and_then(|pointer| placement.cell_at(stage::physical_point(ui, pointer)));
    let is_for_markers = marker.is_some() || (platform.is_handheld && pointed.is_some());
    if let Some(cell) = cell.filter(|&cell| view.can_move_food_to(cell) && !is_for_markers) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        response.clicked().then(|| requests.send(MoveFood(cell)));
    }
}

fn keys(ui: &Ui, view: SnakeView, overlays: &Overlays) -> Vec<LegendEntry> {
    let is_by_hand = view.present().player().is_human() && !view.session.is_reviewing();
    let has_own_path = view.replay().note_at(view.board.position().moves()).is_some_and(|note| !note.path.is_empty());
    let reworded = |key: LegendEntry| match key {
        _ if key == LegendEntry::ROUTE && (is_by_hand || view.session.wave.is_some()) => msgid!("shortest path"),
        _ if key == LegendEntry::ROUTE && has_own_path => key.meaning,
        _ if key == LegendEntry::ROUTE && view.session.is_reviewing() => msgid!("where it went next"),
        _ if key == LegendEntry::REJECTED && view.diagnosis_on_show().is_some() => msgid!("where it went"),
        _ => key.meaning,
    };
    let keys = legend::steadied(ui, overlays.legend(), !view.clock.paused && !view.has_ended());
    keys.into_iter().map(|key| LegendEntry { meaning: reworded(key), ..key }).collect()
}
