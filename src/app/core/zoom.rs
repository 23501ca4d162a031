//! Asking for a closer look at a board or a maze.

use bevy::prelude::Event;

use super::keys::{Binder, Shortcut};

const STEP: f32 = 1.5;

#[derive(Event, Clone, Copy)]
pub enum Zoom {
    By(f32),
    Fit,
}

pub const ZOOM_IN: Shortcut<Zoom> = Shortcut::repeating("I", msgid!("Zoom in"), Zoom::By(STEP));
pub const ZOOM_OUT: Shortcut<Zoom> = Shortcut::repeating("O", msgid!("Zoom out"), Zoom::By(1.0 / STEP));
pub const FIT: Shortcut<Zoom> = Shortcut::new("0", msgid!("Show all of it"), Zoom::Fit);

pub fn bind(keys: Binder<'_>) -> Binder<'_> {
    keys.key(ZOOM_IN).key(ZOOM_OUT).key(FIT).note(msgid!("Wheel, pinch"), msgid!("Zoom"))
}
