//! The pointer over the maze: drawing, guessing, pointing, zooming and panning.

use bevy_egui::egui::{
    CursorIcon, Event, Label, PointerButton, PopupAnchor, Pos2, Rect, RichText, Sense, TextStyle, Tooltip, Ui,
    WidgetInfo, WidgetType,
};
use tailchaser_grid::Cell;
use tailchaser_render::scene::{MazeLayout, Point};

use super::marks;
use crate::app::{
    core::requests::Requests,
    modes::maze::{
        control::{Adjust, Edit},
        session::MazeSession,
    },
    ui::{
        stage,
        touch::{self, Gesture},
    },
};

/// How far a finger moves before it draws, in logical points. Less is the wobble of a tap, or the start of a pinch.
const STRIDE: f32 = 9.0;
/// Nobody points at one cell of fewer pixels.
const LEAST_ZOOM_TO_POINT: f32 = 4.0;

/// It gives the cell that is pointed at, if the search has reached that.
pub fn ui(ui: &mut Ui, room: Rect, session: &MazeSession, requests: &mut Requests) -> Option<Cell> {
    let response = ui.interact(room, "maze".into(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("The maze")));

    let is_ours = |at: Pos2| room.contains(at) && stage::is_uncovered(ui, at);
    let gestures = touch::gestures(ui, response.id.with("finger"), STRIDE, is_ours);
    // A drag stays in the lane in which it began.
    let start = ui.input(|input| input.pointer.press_origin().or(input.pointer.interact_pos())).unwrap_or_default();
    let layout = session.lane_at(in_picture(ui, session, start)).1;
    let edits = match touch::is_touching(ui) {
        true => finger_edits(ui, session, layout, gestures),
        false => mouse_edits(ui, session, layout, is_ours),
    };
    for edit in edits {
        match edit {
            _ if session.can_draw() || matches!(edit, Edit::Release) => requests.send(edit),
            Edit::Press(cell) if session.is_asking() => requests.send(Adjust::Guess(cell)),
            _ => {}
        }
    }

    let is_panning = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
    let pinched = stage::pinch(ui, &response).map(|pinch| pinch.translation_delta);
    if let Some(offset) = pinched.or(is_panning.then(|| response.drag_delta())) {
        requests.send(Adjust::Pan(stage::physical_point(ui, offset.to_pos2())));
    }
    if let Some((anchor, factor)) = stage::zoom(ui, &response) {
        requests.send(Adjust::ZoomAt(in_picture(ui, session, anchor), factor));
    }
    let pointer = in_picture(ui, session, response.hover_pos().filter(|_| session.drag.is_none())?);
    let (lane, layout) = session.lane_at(pointer);
    let (cell, maze) = (layout.cell_at(pointer)?, session.maze());
    if session.is_asking() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        return None;
    }
    if session.can_draw() {
        let is_end = cell == maze.entrance() || maze.is_exit(cell);
        ui.ctx().set_cursor_icon(if is_end { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
    if layout.zoom() < LEAST_ZOOM_TO_POINT {
        return None;
    }
    let (facts, font) = (marks::facts(session, lane, cell)?, TextStyle::Body.resolve(ui.style()));
    Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, PopupAnchor::Pointer)
        .gap((layout.zoom() / ui.pixels_per_point()).clamp(16.0, 70.0))
        .show(|ui| ui.add(Label::new(RichText::new(facts).font(font)).extend()));
    Some(cell)
}

/// In pixels, from the top left of the mazes' room.
fn in_picture(ui: &Ui, session: &MazeSession, at: Pos2) -> Point {
    stage::physical_point(ui, at) - session.room.corners()[0]
}

fn finger_edits(ui: &Ui, session: &MazeSession, layout: MazeLayout, gestures: Vec<Gesture>) -> Vec<Edit> {
    let (mut edits, mut dragging) = (Vec::new(), session.drag.is_some());
    let press = |at: Pos2| layout.cell_at(in_picture(ui, session, at)).map(Edit::Press);
    for gesture in gestures {
        match gesture {
            Gesture::Tap(at) => edits.extend(press(at).into_iter().chain([Edit::Release])),
            Gesture::Stride { .. } if !session.can_draw() => {}
            Gesture::Stride { from, to } => {
                edits.extend(press(from).filter(|_| !std::mem::replace(&mut dragging, true)));
                edits.push(Edit::DragTo(layout.nearest_cell(in_picture(ui, session, to))));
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
fn mouse_edits(ui: &Ui, session: &MazeSession, layout: MazeLayout, is_ours: impl Fn(Pos2) -> bool) -> Vec<Edit> {
    let (mut edits, mut dragging) = (Vec::new(), session.drag.is_some());
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, modifiers } => {
                if let Some(cell) = layout.cell_at(in_picture(ui, session, pos)).filter(|_| is_ours(pos)) {
                    dragging = !modifiers.shift;
                    edits.push(if dragging { Edit::Press(cell) } else { Edit::ToggleExit(cell) });
                }
            }
            Event::PointerMoved(pos) if dragging => {
                edits.push(Edit::DragTo(layout.nearest_cell(in_picture(ui, session, pos))))
            }
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } if dragging => {
                dragging = false;
                edits.push(Edit::Release);
            }
            _ => {}
        }
    }
    edits
}
