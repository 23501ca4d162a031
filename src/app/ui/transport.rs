//! The controls of time: play, step and speed.

use bevy_egui::egui::{Atom, Button, Slider, Ui, vec2};
use tailchaser_snake::playthrough::Speed;

use super::{
    fields::slider_row_ui,
    widgets::{named, shortcut_ui},
};
use crate::app::core::{
    clock::{self, ChangeSpeed, Transport},
    keys::Shortcut,
    requests::Requests,
};

/// In a narrower bar the buttons close up, and Run goes without its word.
const MIN_ROOMY_WIDTH: f32 = 420.0;

/// What the main button says while nothing runs. Beside the editor, which has a Run of its own, it is another word.
pub fn run_word(is_editing: bool, shows_own_code: bool) -> &'static str {
    match (is_editing, shows_own_code) {
        (false, _) => tr!("Run"),
        (true, true) => tr!("Go on"),
        (true, false) => tr!("Demo"),
    }
}

/// Start, back, play or pause, forward and end.
pub fn transport_ui(ui: &mut Ui, is_running: bool, word: &str, requests: &mut Requests) {
    let buttons =
        [("⏮", clock::TO_START), ("⏴", clock::STEP_BACK), ("", clock::PAUSE), ("⏵", clock::STEP), ("⏭", clock::TO_END)];
    buttons_ui(ui, &buttons, is_running, word, requests);
}

/// For what only goes forwards.
pub fn forward_transport_ui(ui: &mut Ui, is_running: bool, requests: &mut Requests) {
    buttons_ui(ui, &[("", clock::PAUSE), ("⏵", clock::STEP)], is_running, tr!("Run"), requests);
}

fn buttons_ui(
    ui: &mut Ui,
    buttons: &[(&str, Shortcut<Transport>)],
    is_running: bool,
    word: &str,
    requests: &mut Requests,
) {
    let is_roomy = ui.available_width() >= MIN_ROOMY_WIDTH;
    let least = ui.spacing().interact_size.y;
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (if is_roomy { 4.0 } else { 2.0 }, 2.0);
        for &(symbol, shortcut) in buttons {
            let is_main = shortcut.event == Transport::TogglePause;
            let (symbol, name) = match (is_main, is_running) {
                (false, _) => (symbol, shortcut.what()),
                (true, true) => ("⏸", tr!("Pause")),
                (true, false) => ("▶", word),
            };
            let (text, width) = match (is_main, is_roomy) {
                (true, true) => (format!("{symbol}  {name}"), 84.0),
                (false, false) => (symbol.to_owned(), least),
                _ => (symbol.to_owned(), least + 8.0),
            };
            let button =
                Button::new((Atom::grow(), text, Atom::grow())).gap(0.0).selected(is_main).min_size(vec2(width, 28.0));
            named(shortcut_ui(ui, button, shortcut, requests), name);
        }
    });
}

pub fn speed_ui(ui: &mut Ui, speed: Speed, requests: &mut Requests) {
    let mut stop = speed.stop();
    let slider = Slider::new(&mut stop, 0..=Speed::TOP_STOP);
    if slider_row_ui(ui, tr!("Speed"), slider, &speed.to_string())
        .on_hover_text(tr!("Steps a second  [ - ]  [ + ]"))
        .changed()
    {
        requests.send(ChangeSpeed::To(Speed::at_stop(stop)));
    }
}
