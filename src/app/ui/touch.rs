//! What one finger does on a board. Two are a pinch, which egui knows.

use bevy_egui::egui::{Event, Id, Pos2, TouchId, TouchPhase, Ui};

use super::double_click;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Pos2),
    /// The first of a stroke starts where the finger came down.
    Stride {
        from: Pos2,
        to: Pos2,
    },
    /// The stroke is over, because the finger left or another came.
    Lift,
}

#[derive(Clone, Copy)]
struct Finger {
    id: TouchId,
    /// Where it came down, or ended its last stride.
    at: Pos2,
    has_moved: bool,
}

#[derive(Clone, Default)]
struct Touches {
    down: Vec<TouchId>,
    /// The one finger, if it is alone and came down on the board.
    finger: Option<Finger>,
}

/// This frame's gestures of a finger that came down where `is_ours`, in strides of at least this many points.
///
/// Nothing happens as a finger lands, since it may be the first of two.
pub fn gestures(ui: &Ui, id: Id, stride: f32, is_ours: impl Fn(Pos2) -> bool) -> Vec<Gesture> {
    let (mut touches, mut gestures) = (ui.data(|data| data.get_temp::<Touches>(id)).unwrap_or_default(), Vec::new());
    for event in ui.input(|input| input.events.clone()) {
        let Event::Touch { id, phase, pos, .. } = event else { continue };
        let finger = touches.finger.take();
        match (phase, finger) {
            (TouchPhase::Start, _) => {
                gestures.extend(finger.map(|_| Gesture::Lift));
                touches.finger =
                    (touches.down.is_empty() && is_ours(pos)).then_some(Finger { id, at: pos, has_moved: false });
                touches.down.push(id);
            }
            (TouchPhase::Move, Some(finger)) if finger.id == id && finger.at.distance(pos) >= stride => {
                gestures.push(Gesture::Stride { from: finger.at, to: pos });
                touches.finger = Some(Finger { id, at: pos, has_moved: true });
            }
            (TouchPhase::Move, _) => touches.finger = finger,
            (TouchPhase::End | TouchPhase::Cancel, _) => {
                touches.down.retain(|&other| other != id);
                let is_tap =
                    |finger: Finger| !finger.has_moved && phase == TouchPhase::End && !double_click::is_dropping(ui);
                gestures.extend(finger.map(|one| if is_tap(one) { Gesture::Tap(one.at) } else { Gesture::Lift }));
            }
        }
    }
    // A finger may leave while this board is not on show.
    let touches = if ui.input(|input| input.any_touches()) { touches } else { Touches::default() };
    ui.data_mut(|data| data.insert_temp(id, touches));
    gestures
}

/// Whether this frame's pointer events only mirror a finger.
pub fn is_touching(ui: &Ui) -> bool {
    ui.input(|input| input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. })))
}
