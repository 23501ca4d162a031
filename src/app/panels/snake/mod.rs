//! The panels of Snake mode.

mod side;
mod status;

use bevy_egui::egui::{Button, CursorIcon, RichText, Sense, Ui};

use super::{
    frame,
    widgets::{action_ui, button_ui, grouped, timeline_ui},
};
use crate::{
    app::{
        action::Action,
        intent::{Intent, Intents},
        screens,
        snake::SnakeMode,
    },
    replay,
    scene::{BoardLayout, Palette, PixelRect, Point},
};

/// Shows the panels, and returns the room for the board.
pub(super) fn ui(ui: &mut Ui, snake: &SnakeMode, palette: &Palette, intents: &mut Intents) -> Vec<PixelRect> {
    frame::side_ui(ui, intents, |ui, intents| side::ui(ui, snake, palette, intents));
    status::ui(ui, snake, palette, intents);
    frame::bar_ui(ui, |ui| bar_ui(ui, snake, intents));
    vec![board_ui(ui, snake, intents)]
}

fn bar_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) {
    let replay = snake.replay();
    let moves = snake.shown().playthrough.position().moves();
    let switches: Vec<_> = replay.switches().iter().map(|switch| (switch.from_move, switch.name.as_str())).collect();
    if let Some(moves) = timeline_ui(ui, moves, replay.move_count(), &switches) {
        intents.push(Intent::Seek(moves));
    }
    frame::button_row_ui(ui, |ui| {
        button_ui(ui, "📷 Screenshot", Action::Screenshot, intents);
        button_ui(ui, "💾 Save replay", Action::Save, intents);
        button_ui(ui, "📂 Open replay", Action::Open, intents);
        ui.add_enabled_ui(snake.can_undo(), |ui| action_ui(ui, Button::new("Previous game"), Action::Undo, intents));
        if snake.present().outgrew_recording() {
            let text = format!("Recording stopped at {} moves; the game goes on.", grouped(replay::MAX_MOVES));
            ui.label(RichText::new(text).color(ui.visuals().warn_fg_color));
        }
    });
}

/// While the game is paused, a click on a free cell moves the food there.
fn board_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) -> PixelRect {
    let response = ui.interact(frame::room(ui), "board".into(), Sense::CLICK);
    let room = frame::physical_rect(ui, response.rect);
    let position = snake.shown().playthrough.position();
    let layout = BoardLayout::fit(position.size(), room.size());
    let place = screens::place(layout.extent(), room);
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
