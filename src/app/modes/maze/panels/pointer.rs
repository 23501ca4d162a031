//! The pointer over the maze: drawing, zooming and panning.

use bevy_egui::egui::{CursorIcon, Event, PointerButton, Popup, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType};

use crate::{
    app::{
        core::requests::Requests,
        modes::maze::{
            control::{Adjust, Edit},
            study::Study,
        },
        ui::stage,
    },
    scene::Point,
};

pub fn ui(ui: &mut Ui, room: Rect, study: &Study, requests: &mut Requests) {
    let response = ui.interact(room, "maze".into(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The maze"));
    let in_picture = |at: Pos2| stage::physical_point(ui, at) - study.room.corners()[0];

    edits(ui, study, room, in_picture).into_iter().for_each(|edit| requests.send(edit));
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        requests.send(Adjust::Pan(stage::physical_point(ui, response.drag_delta().to_pos2())));
    }
    if let Some(pointer) = response.hover_pos().map(in_picture) {
        if let Some(factor) = stage::zoom_factor(&response) {
            requests.send(Adjust::ZoomAt(pointer, factor));
        }
        if let Some(cell) = study.layout().cell_at(pointer) {
            let is_end = cell == study.editor.maze().entrance() || study.editor.maze().is_exit(cell);
            ui.ctx().set_cursor_icon(if is_end { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }
    }
}

/// Every pointer event is followed in turn, because a whole stroke can come and go within one frame.
fn edits(ui: &Ui, study: &Study, room: Rect, in_picture: impl Fn(Pos2) -> Point) -> Vec<Edit> {
    let (context, layout) = (ui.ctx(), study.layout());
    let is_uncovered = |at: Pos2| {
        room.contains(at)
            && context.memory(|memory| memory.top_modal_layer().is_none())
            && !Popup::is_any_open(context)
            && context.layer_id_at(at).is_none_or(|top| top == ui.layer_id())
    };
    let (mut edits, mut dragging) = (Vec::new(), study.drag.is_some());
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, modifiers } => {
                if let Some(cell) = layout.cell_at(in_picture(pos)).filter(|_| is_uncovered(pos)) {
                    dragging = !modifiers.shift;
                    edits.push(if dragging { Edit::Press(cell) } else { Edit::ToggleExit(cell) });
                }
            }
            Event::PointerMoved(pos) if dragging => edits.push(Edit::DragTo(layout.nearest_cell(in_picture(pos)))),
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } if dragging => {
                dragging = false;
                edits.push(Edit::Release);
            }
            _ => {}
        }
    }
    edits
}
