//! Measurements of the real window. They need an X display of 4000x2400 to themselves, and xdotool.
//!
//! Name `load`, `glide` or `soak` for one part. `soak` takes twenty minutes, and runs only when it is named.

#![allow(clippy::unwrap_used)]

#[path = "../../tests/window/driver.rs"]
mod driver;
mod frames;
mod glide;
mod load;
#[path = "../../tests/window/picture.rs"]
mod picture;
mod soak;

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_named = |part: &str| named.iter().any(|name| name == part);
    if named.is_empty() || is_named("load") {
        load::main();
    }
    if named.is_empty() || is_named("glide") {
        glide::main();
    }
    if is_named("soak") {
        soak::main(named.iter().find_map(|name| name.parse().ok()).unwrap_or(1));
    }
}
