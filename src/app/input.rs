//! Keys, focus, dropped files and the close button, turned into intents.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
    window::{FileDragAndDrop, WindowCloseRequested, WindowFocused},
};

use super::{
    FrameSystems,
    action::Action,
    intent::{FileUse, Intent, Intents},
};
use crate::grid::Direction;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyOwner>()
        .add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>()
        .add_message::<WindowFocused>()
        .add_message::<FileDragAndDrop>()
        .add_message::<WindowCloseRequested>()
        .add_systems(Update, (read_keys, read_focus, read_drops, read_close).chain().in_set(FrameSystems::Input));
}

/// Who the keyboard is talking to, as the panels last saw it.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum KeyOwner {
    #[default]
    Game,
    /// A control reached with Tab, which takes Space and leaves the rest.
    Control,
    /// A text field or a dialog.
    Panel,
}

/// Reads the presses in order: two turns, or Ctrl and a letter, can come and go within one frame.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    owner: Res<KeyOwner>,
    mut control_held: Local<bool>,
    mut intents: ResMut<Intents>,
) {
    for key in keys.read() {
        if matches!(key.logical_key, Key::Control | Key::Super) {
            *control_held = key.state.is_pressed();
        } else if key.state.is_pressed() && *owner != KeyOwner::Panel {
            let for_control = *owner == KeyOwner::Control && key.logical_key == Key::Space;
            if let Some(intent) = intent_of(key, *control_held).filter(|_| !for_control) {
                intents.push(intent);
            }
        }
    }
    if focus_lost.read().count() > 0 {
        *control_held = false;
    }
}

fn intent_of(key: &KeyboardInput, control_held: bool) -> Option<Intent> {
    // Steering goes by a key's place, so that it is the same four keys on every layout.
    let steering = match key.key_code {
        KeyCode::ArrowUp => Some(Intent::Arrow(Direction::Up)),
        KeyCode::ArrowDown => Some(Intent::Arrow(Direction::Down)),
        KeyCode::ArrowLeft => Some(Intent::Arrow(Direction::Left)),
        KeyCode::ArrowRight => Some(Intent::Arrow(Direction::Right)),
        KeyCode::KeyW => Some(Intent::Steer(Direction::Up)),
        KeyCode::KeyS => Some(Intent::Steer(Direction::Down)),
        KeyCode::KeyA => Some(Intent::Steer(Direction::Left)),
        KeyCode::KeyD => Some(Intent::Steer(Direction::Right)),
        _ => None,
    };
    if steering.is_some() && !control_held {
        return steering;
    }
    let name = match &key.logical_key {
        Key::Character(text) => text.to_string(),
        named => format!("{named:?}"),
    };
    if let (Ok(digit @ 1..), false) = (name.parse::<usize>(), control_held || key.repeat) {
        return Some(Intent::Choose(digit - 1));
    }
    let action = Action::of_key(&if control_held { format!("Ctrl+{name}") } else { name })?;
    (!key.repeat || action.repeats()).then_some(action.into())
}

fn read_focus(mut changes: MessageReader<WindowFocused>, mut intents: ResMut<Intents>) {
    if changes.read().any(|change| !change.focused) {
        intents.push(Intent::FocusLost);
    }
}

fn read_drops(mut drops: MessageReader<FileDragAndDrop>, mut intents: ResMut<Intents>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            intents.push(Intent::File(FileUse::Dropped, path_buf.clone()));
        }
    }
}

fn read_close(mut requests: MessageReader<WindowCloseRequested>, mut intents: ResMut<Intents>) {
    if requests.read().count() > 0 {
        intents.push(Action::Quit);
    }
}
