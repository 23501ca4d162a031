//! The pointer over the maze: drawing, zooming and panning.

use bevy_egui::egui::{CursorIcon, Event, PointerButton, Popup, Pos2, Rect, Sense, Ui};

use crate::{
    app::{
        intent::{Intent, Intents},
        maze::{MazeIntent, MazeMode},
        panels::frame,
    },
    scene::{PixelRect, Point},
};

/// The wheel's travel, in logical points, that doubles the zoom.
const WHEEL_PER_DOUBLING: f32 = 120.0;

/// Returns the room for the maze.
pub(super) fn ui(ui: &mut Ui, maze: &MazeMode, intents: &mut Intents) -> PixelRect {
    let response = ui.interact(frame::room(ui), "maze".into(), Sense::CLICK | Sense::DRAG);
    let room = frame::physical_rect(ui, response.rect);
    let in_picture = |at: Pos2| frame::physical_point(ui, at) - Point::new(room.left as f32, room.top as f32);
    let mut push = |intent| intents.push(Intent::Maze(intent));

    edits(ui, maze, response.rect, in_picture).into_iter().for_each(&mut push);
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        push(MazeIntent::Pan(frame::physical_point(ui, response.drag_delta().to_pos2())));
    }
    if let Some(pointer) = response.hover_pos().map(in_picture) {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL_PER_DOUBLING).exp2());
        if factor != 1.0 {
            push(MazeIntent::Zoom(pointer, factor));
        }
        if let Some(cell) = maze.layout().cell_at(pointer) {
            let is_end = cell == maze.editor.maze().entrance() || maze.editor.maze().is_exit(cell);
            ui.ctx().set_cursor_icon(if is_end { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }
    }
    room
}

/// Every pointer event is followed in turn, because a whole stroke can come and go within one frame.
fn edits(ui: &Ui, maze: &MazeMode, room: Rect, in_picture: impl Fn(Pos2) -> Point) -> Vec<MazeIntent> {
    let (context, layout) = (ui.ctx(), maze.layout());
    let is_uncovered = |at: Pos2| {
        room.contains(at)
            && !Popup::is_any_open(context)
            && context.layer_id_at(at).is_none_or(|top| top == ui.layer_id())
    };
    let (mut edits, mut dragging) = (Vec::new(), maze.is_dragging());
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, modifiers } => {
                if let Some(cell) = layout.cell_at(in_picture(pos)).filter(|_| is_uncovered(pos)) {
                    dragging = !modifiers.shift;
                    edits.push(if dragging { MazeIntent::Press(cell) } else { MazeIntent::ToggleExit(cell) });
                }
            }
            Event::PointerMoved(pos) if dragging => {
                edits.push(MazeIntent::DragTo(layout.nearest_cell(in_picture(pos))))
            }
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } if dragging => {
                dragging = false;
                edits.push(MazeIntent::Release);
            }
            _ => {}
        }
    }
    edits
}
