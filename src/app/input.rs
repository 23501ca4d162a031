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
    modes::Modes,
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
    modes: Modes,
    mut control_held: Local<bool>,
    mut intents: ResMut<Intents>,
) {
    for key in keys.read() {
        if matches!(key.logical_key, Key::Control | Key::Super) {
            *control_held = key.state.is_pressed();
        } else if key.state.is_pressed() && *owner != KeyOwner::Panel {
            let for_control = *owner == KeyOwner::Control && key.logical_key == Key::Space;
            if let Some(intent) = intent_of(key, *control_held, modes.is_steered()).filter(|_| !for_control) {
                intents.push(intent);
            }
        }
    }
    if focus_lost.read().count() > 0 {
        *control_held = false;
    }
}

/// On some layouts a key in the place of WASD also names a shortcut. It steers only while a human plays.
fn intent_of(key: &KeyboardInput, control_held: bool, is_steered: bool) -> Option<Intent> {
    let (steering, shortcut) = (steering(key.key_code).filter(|_| !control_held), shortcut(key, control_held));
    if is_steered { steering.or(shortcut) } else { shortcut.or(steering) }
}

/// Steering goes by a key's place, so that it is the same four keys on every layout.
fn steering(place: KeyCode) -> Option<Intent> {
    match place {
        KeyCode::ArrowUp => Some(Intent::Arrow(Direction::Up)),
        KeyCode::ArrowDown => Some(Intent::Arrow(Direction::Down)),
        KeyCode::ArrowLeft => Some(Intent::Arrow(Direction::Left)),
        KeyCode::ArrowRight => Some(Intent::Arrow(Direction::Right)),
        KeyCode::KeyW => Some(Intent::Steer(Direction::Up)),
        KeyCode::KeyS => Some(Intent::Steer(Direction::Down)),
        KeyCode::KeyA => Some(Intent::Steer(Direction::Left)),
        KeyCode::KeyD => Some(Intent::Steer(Direction::Right)),
        _ => None,
    }
}

fn shortcut(key: &KeyboardInput, control_held: bool) -> Option<Intent> {
    let name = match &key.logical_key {
        Key::Character(text) if text.is_ascii() => text.to_string(),
        // A letter of another alphabet counts as the Latin one in its place.
        Key::Character(_) => format!("{:?}", key.key_code).strip_prefix("Key")?.to_owned(),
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

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;

    fn pressed(key_code: KeyCode, letter: &str, is_steered: bool) -> Option<Intent> {
        let (logical_key, state, window) = (Key::Character(letter.into()), ButtonState::Pressed, Entity::PLACEHOLDER);
        intent_of(&KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window }, false, is_steered)
    }

    #[test]
    fn shortcuts_and_steering_work_on_other_layouts() {
        assert_eq!(pressed(KeyCode::KeyS, "r", false), Some(Action::Restart.into()));
        assert_eq!(pressed(KeyCode::KeyS, "r", true), Some(Intent::Steer(Direction::Down)));
        assert_eq!(pressed(KeyCode::KeyR, "к", true), Some(Action::Restart.into()));
        assert_eq!(pressed(KeyCode::Digit2, "é", false), None);
    }
}
