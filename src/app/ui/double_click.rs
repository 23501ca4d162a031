//! Keeps the second click of a double click off whatever the first one brought up.
//!
//! Nothing in the input tells a new button from an old one in the same place. So a second click is dropped before any
//! panel sees it, unless it falls on the very control that took the first, and that has said that it may be repeated.

use std::{fmt::Debug, hash::Hash};

use bevy_egui::egui::{Context, Event, Id, Plugin, PointerButton, Pos2, RawInput, Rect, Response, Ui};

use super::stage;

/// The usual time of a double click on Windows and macOS.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;
/// A click may set off slow frames, which hold the second one back for up to this long.
const SLOW_FRAMES: u64 = 2;
const SLOW_FRAMES_SECONDS: f64 = 1.5;
/// How far apart the two clicks may be, in logical points.
const MOUSE_REACH: f32 = 8.0;
const FINGER_REACH: f32 = 24.0;

type Control = (Id, Rect);

#[derive(Clone, Copy)]
struct Click {
    at: Pos2,
    time: f64,
    frame: u64,
    /// The repeatable control that took it, and the one that is in that place now.
    taker: Option<Control>,
    successor: Option<Control>,
}

#[derive(Default)]
pub struct DoubleClickGuard {
    pressed_at: Option<Pos2>,
    last: Option<Click>,
    /// Whether the latest press was dropped, and so its release must be.
    is_dropping: bool,
}

impl Plugin for DoubleClickGuard {
    fn debug_name(&self) -> &'static str {
        "double click guard"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let time = input.time.unwrap_or_else(|| context.input(|last| last.time) + f64::from(input.predicted_dt));
        let reach = if context.input(|last| last.has_touch_screen()) { FINGER_REACH } else { MOUSE_REACH };
        let frame = context.cumulative_frame_nr();
        input.events.retain(|event| {
            let &Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { return true };
            if pressed {
                self.is_dropping = self.last.is_some_and(|last| last.forbids(pos, reach, time, frame));
                self.pressed_at = Some(pos).filter(|_| !self.is_dropping);
            } else if let Some(at) = self.pressed_at.take().filter(|at| at.distance(pos) <= reach) {
                self.last = Some(Click { at, time, frame, taker: None, successor: None });
            }
            !self.is_dropping
        });
        self.last.iter_mut().for_each(|last| last.successor = None);
    }
}

impl Click {
    fn forbids(self, at: Pos2, reach: f32, time: f64, frame: u64) -> bool {
        let limit = if frame - self.frame <= SLOW_FRAMES { SLOW_FRAMES_SECONDS } else { DOUBLE_CLICK_SECONDS };
        let is_repeat = self.taker.is_some() && self.taker == self.successor;
        self.at.distance(at) <= reach && time - self.time < limit && !is_repeat
    }
}

/// Lets a control be clicked again at once, for as long as it stays in its place and has the same `purpose`.
pub fn allow(ui: &Ui, response: &Response, purpose: impl Hash + Debug) {
    let (context, control) = (ui.ctx(), (Id::new(purpose), response.rect));
    let last = context.with_plugin(|guard: &mut DoubleClickGuard| guard.last).flatten();
    if let Some(mut last) = last.filter(|last| response.rect.contains(last.at) && stage::is_uncovered(ui, last.at)) {
        last.taker = last.taker.or(response.clicked().then_some(control));
        last.successor = Some(control);
        context.with_plugin(|guard: &mut DoubleClickGuard| guard.last = Some(last));
    }
}

/// For those who follow fingers and not clicks: whether the latest press is to be ignored.
pub fn is_dropping(ui: &Ui) -> bool {
    ui.ctx().with_plugin(|guard: &mut DoubleClickGuard| guard.is_dropping).unwrap_or(false)
}
