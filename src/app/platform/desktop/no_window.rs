//! Why no window opened, in the user's terms. All that Bevy gives is a panic, with the `Debug` text of the cause.

use std::env;

const WITHOUT_A_WINDOW: &str = "`tailchaser --help` lists the subcommands that work without one";

pub fn explain(panic: &str) -> String {
    let variable = |name| format!("{name}={}", env::var_os(name).unwrap_or_default().display());
    let after = |mark| panic.split_once(mark).map(|(_, rest)| rest);
    let try_x11 = if env::var_os("DISPLAY").is_some() { "; unset WAYLAND_DISPLAY to use X11" } else { "" };
    let cause = if panic.contains("nor DISPLAY is set") {
        "no display was found".to_owned()
    } else if let Some(attempts) = after("detail: \"") {
        format!("a library for X11 is missing or damaged ({})", attempts.split([';', '"']).next().unwrap_or_default())
    } else if panic.contains("XOpenDisplayFailed") {
        format!("no X server lets us in at {}", variable("DISPLAY"))
    } else if panic.contains("NoWaylandLib") {
        format!("libwayland-client, which {} calls for, is missing{try_x11}", variable("WAYLAND_DISPLAY"))
    } else if panic.contains("NoCompositor") {
        format!("no Wayland compositor answers at {}{try_x11}", variable("WAYLAND_DISPLAY"))
    } else if panic.contains("GPU") {
        "no GPU or software driver for Vulkan, Metal, DirectX 12 or OpenGL was found".to_owned()
    } else {
        after(", error: ").map_or(panic, |error| error.trim_end_matches(" })")).trim_end_matches('.').to_owned()
    };
    format!("cannot open a window: {cause}. {WITHOUT_A_WINDOW}")
}
