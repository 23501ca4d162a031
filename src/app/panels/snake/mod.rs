//! The panels of Snake mode.

mod lesson;
mod side;
mod status;

use bevy_egui::egui::{Align2, Button, CursorIcon, FontId, RichText, Sense, Ui};

use super::{
    capture, frame, frontier,
    widgets::{action_ui, button_ui, grouped, timeline_ui},
};
use crate::{
    app::{
        action::Action,
        capture::Clips,
        intent::{Intent, Intents},
        mode::Mode,
        settings::Settings,
        snake::SnakeMode,
    },
    replay,
    scene::{BoardLayout, Palette, PixelRect, Point},
};

const QUEUE_WIDTH: f32 = 160.0;

/// Shows the panels, and returns the room for the board.
pub(super) fn ui(
    ui: &mut Ui,
    snake: &SnakeMode,
    settings: &Settings,
    clips: &Clips,
    palette: &Palette,
    intents: &mut Intents,
) -> PixelRect {
    frame::side_ui(ui, Mode::Snake, intents, |ui, intents| side::ui(ui, snake, settings, palette, intents));
    status::ui(ui, snake, palette, intents);
    frame::bar_ui(ui, |ui| bar_ui(ui, snake, clips, intents));
    if let Some(shown) = snake.lesson {
        lesson::ui(ui, shown, intents);
    }
    if let Some(wave) = &snake.wave {
        frame::aside_ui(ui, QUEUE_WIDTH, |ui| frontier::ui(ui, &wave.playback));
    }
    if let Some(count) = snake.arena.clock.countdown() {
        let colour = ui.visuals().text_color().gamma_multiply(0.55);
        ui.painter().text(frame::room(ui).center(), Align2::CENTER_CENTER, count, FontId::proportional(120.0), colour);
    }
    board_ui(ui, snake, intents)
}

fn bar_ui(ui: &mut Ui, snake: &SnakeMode, clips: &Clips, intents: &mut Intents) {
    let replay = snake.replay();
    let sought = match &snake.wave {
        Some(wave) => timeline_ui(ui, wave.playback.step() as u64, wave.playback.step_count() as u64, &[]),
        None => {
            let switches: Vec<_> = replay.switches().iter().map(|switch| (switch.from_move, &*switch.name)).collect();
            timeline_ui(ui, snake.shown().playthrough.position().moves(), replay.move_count(), &switches)
        }
    };
    if let Some(step) = sought {
        intents.push(Intent::Seek(step));
    }
    if snake.present().outgrew_recording() {
        let text = format!("Recording stopped at {} moves; the game goes on.", grouped(replay::MAX_MOVES));
        ui.label(RichText::new(text).color(ui.visuals().warn_fg_color));
    }
    frame::button_row_ui(ui, "buttons", |ui| {
        capture::buttons_ui(ui, clips, intents);
        ui.separator();
        button_ui(ui, "Open replay", Action::Open, intents);
        button_ui(ui, "Save replay", Action::Save, intents);
        ui.add_enabled_ui(snake.can_undo(), |ui| action_ui(ui, Button::new("Previous game"), Action::Undo, intents));
        ui.separator();
        side::learn_ui(ui, snake, intents);
    });
}

/// While the game is paused, a click on a free cell moves the food there.
fn board_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) -> PixelRect {
    let response = ui.interact(frame::room(ui), "board".into(), Sense::CLICK);
    let room = frame::physical_rect(ui, response.rect);
    let position = snake.shown().playthrough.position();
    let layout = BoardLayout::fit(position.size(), room.size());
    let place = room.place(layout.extent());
    let scale = layout.extent().width as f32 / place.size().width.max(1) as f32;
    let cell = response.hover_pos().and_then(|pointer| {
        layout.cell_at((frame::physical_point(ui, pointer) - Point::new(place.left as f32, place.top as f32)) * scale)
    });
    if let Some(cell) = cell.filter(|&cell| snake.can_move_food_to(cell)) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        if response.clicked() {
            intents.push(Intent::MoveFood(cell));
        }
    }
    room
}
