//! What to call a key, on any layout.

use bevy::{
    input::keyboard::{Key, KeyCode, KeyboardInput},
    prelude::Event,
};

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    /// Or Cmd.
    control: bool,
    shift: bool,
}

#[derive(Event, Clone)]
pub struct Press {
    pub key_code: KeyCode,
    pub is_repeat: bool,
    key: Key,
    held: Modifiers,
}

impl Modifiers {
    /// Notes a modifier, and gives the press of any other key.
    pub fn follow(&mut self, input: &KeyboardInput) -> Option<Press> {
        let (key, key_code, is_down) = (input.logical_key.clone(), input.key_code, input.state.is_pressed());
        match (&key, key_code) {
            (Key::Control | Key::Super, _) => self.control = is_down,
            // With Shift held, its own release may have another name, as where two Shifts change the layout.
            (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => self.shift = is_down,
            _ => return is_down.then_some(Press { key_code, is_repeat: input.repeat, key, held: *self }),
        }
        None
    }
}

impl Press {
    pub fn has_control(&self) -> bool {
        self.held.control
    }

    /// The names that it may be bound under, the likeliest first.
    ///
    /// A letter goes by what is printed on it, and a digit by its position, since some layouts type digits with Shift.
    pub fn names(&self) -> Vec<String> {
        let key_code = format!("{:?}", self.key_code);
        let printed = match &self.key {
            Key::Character(text) if text.is_ascii() => Some(text.to_string()),
            // A letter of another alphabet counts as the Latin one in its place.
            Key::Character(_) => key_code.strip_prefix("Key").map(str::to_owned),
            named => Some(format!("{named:?}").replace("Arrow", "")),
        };
        let digit = key_code.strip_prefix("Digit").map(str::to_owned);
        // For a layout whose - or + is on a digit's key.
        let sign = [(KeyCode::Minus, "-"), (KeyCode::Equal, "+")].into_iter().find(|&(code, _)| code == self.key_code);
        let [first, second] = if self.held.shift { [printed, digit] } else { [digit, printed] };
        let names = [first, second, sign.map(|(_, sign)| sign.to_owned())].into_iter().flatten();
        let prefixes: &[&str] = match (self.held.control, self.held.shift) {
            (false, false) => &[""],
            (false, true) => &["Shift+", ""],
            (true, false) => &["Ctrl+"],
            (true, true) => &["Ctrl+Shift+", "Ctrl+"],
        };
        names.flat_map(|name| prefixes.iter().map(move |prefix| format!("{prefix}{name}"))).collect()
    }
}
