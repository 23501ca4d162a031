//! The keys that a browser keeps for itself. `web/site/input.js` keeps them from the window.

/// Each with the one that takes its place, if it needs one.
const TAKEN: [(&str, Option<&str>); 10] = [
    ("Ctrl+E", Some("Shift+E")),
    ("Ctrl+G", Some("Shift+G")),
    ("Ctrl+L", Some("Shift+L")),
    ("Ctrl+O", Some("Shift+O")),
    ("Ctrl+S", Some("Shift+S")),
    ("Ctrl+B", None),
    ("Ctrl+Q", None),
    ("Ctrl+Y", None),
    ("F1", None),
    ("F11", None),
];

/// The key that stands for `key` here.
pub fn remap(key: &'static str) -> Option<&'static str> {
    TAKEN.into_iter().find(|(taken, _)| *taken == key).map_or(Some(key), |(_, other)| other)
}
