//! The pointer over the maze: drawing, zooming and panning.

use bevy_egui::egui::{CursorIcon, Event, PointerButton, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType};

use crate::{
    app::{
        core::requests::Requests,
        modes::maze::{
            control::{Adjust, Edit},
            study::Study,
        },
        ui::{
            stage,
            touch::{self, Gesture},
        },
    },
    scene::Point,
};

/// How far a finger moves before it draws, in logical points. Less is the wobble of a tap, or the start of a pinch.
const STRIDE: f32 = 9.0;

pub fn ui(ui: &mut Ui, room: Rect, study: &Study, requests: &mut Requests) {
    let response = ui.interact(room, "maze".into(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The maze"));
    let in_picture = |at: Pos2| stage::physical_point(ui, at) - study.room.corners()[0];

    let is_ours = |at: Pos2| room.contains(at) && stage::is_uncovered(ui, at);
    let gestures = touch::gestures(ui, response.id.with("finger"), STRIDE, is_ours);
    let edits = if touch::is_touching(ui) {
        finger_edits(gestures, study, in_picture)
    } else {
        mouse_edits(ui, study, is_ours, in_picture)
    };
    edits.into_iter().for_each(|edit| requests.send(edit));

    let is_panning = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
    let pinched = stage::pinch(ui, &response).map(|pinch| pinch.translation_delta);
    if let Some(offset) = pinched.or(is_panning.then(|| response.drag_delta())) {
        requests.send(Adjust::Pan(stage::physical_point(ui, offset.to_pos2())));
    }
    if let Some((anchor, factor)) = stage::zoom(ui, &response) {
        requests.send(Adjust::ZoomAt(in_picture(anchor), factor));
    }
    if let Some(cell) = response.hover_pos().and_then(|pointer| study.layout().cell_at(in_picture(pointer))) {
        let is_end = cell == study.editor.maze().entrance() || study.editor.maze().is_exit(cell);
        ui.ctx().set_cursor_icon(if is_end { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
}

fn finger_edits(gestures: Vec<Gesture>, study: &Study, in_picture: impl Fn(Pos2) -> Point) -> Vec<Edit> {
    let (layout, mut edits, mut dragging) = (study.layout(), Vec::new(), study.drag.is_some());
    let press = |at: Pos2| layout.cell_at(in_picture(at)).map(Edit::Press);
    for gesture in gestures {
        match gesture {
            Gesture::Tap(at) => edits.extend(press(at).into_iter().chain([Edit::Release])),
            Gesture::Stride { from, to } => {
                edits.extend(press(from).filter(|_| !std::mem::replace(&mut dragging, true)));
                edits.push(Edit::DragTo(layout.nearest_cell(in_picture(to))));
            }
            Gesture::Lift => {
                dragging = false;
                edits.push(Edit::Release);
            }
        }
    }
    edits
}

/// Every pointer event is followed in turn, because a whole stroke can come and go within one frame.
fn mouse_edits(
    ui: &Ui,
    study: &Study,
    is_ours: impl Fn(Pos2) -> bool,
    in_picture: impl Fn(Pos2) -> Point,
) -> Vec<Edit> {
    let layout = study.layout();
    let (mut edits, mut dragging) = (Vec::new(), study.drag.is_some());
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, modifiers } => {
                if let Some(cell) = layout.cell_at(in_picture(pos)).filter(|_| is_ours(pos)) {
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
