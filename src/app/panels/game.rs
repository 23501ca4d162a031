//! The controls that Snake mode, the race and the benchmark share.

use bevy_egui::egui::{Button, RichText, Slider, Ui};

use super::{
    theme::ink,
    widgets::{action_ui, choices_ui, field_ui, menu_ui, section_ui, seed_ui, slider_row_ui, wide_buttons_ui},
};
use crate::{
    app::{
        action::{Action, Overlay},
        board::Board,
        intent::{FileUse, Intent, Intents},
    },
    game, level,
    scene::{OverlayChoice, Palette},
    strategy::{Catalog, Effort, Entry},
};

pub(super) const HUMAN_SUMMARY: &str = "You, with the arrow keys or WASD";

pub(super) fn strategies_ui(
    ui: &mut Ui,
    catalog: &Catalog,
    is_chosen: impl Fn(usize, &Entry) -> bool,
    intents: &mut Intents,
) {
    let entries = catalog.entries().iter().enumerate();
    choices_ui(ui, entries.map(|(index, entry)| (is_chosen(index, entry), entry.name(), entry.summary())), intents);
}

pub(super) fn effort_ui(ui: &mut Ui, effort: Effort, intents: &mut Intents) {
    let mut level = u32::from(effort);
    let slider = Slider::new(&mut level, Effort::MIN.into()..=Effort::MAX.into());
    let response = slider_row_ui(ui, "Effort", slider, &effort.to_string());
    if response.on_hover_text("How hard a searching strategy works for each food").changed()
        && let Ok(effort) = Effort::try_from(level)
    {
        intents.push(Intent::SetEffort(effort));
    }
}

pub(super) fn restart_ui(ui: &mut Ui, intents: &mut Intents) {
    wide_buttons_ui(ui, [("⟲  Restart", Action::Restart), ("🎲  New seed", Action::NewSeed)], intents);
}

pub(super) fn overlays_ui(ui: &mut Ui, mut choice: OverlayChoice, palette: &Palette, intents: &mut Intents) {
    section_ui(ui, "Overlays");
    let overlays = [
        ("Route", Overlay::Route, palette.route),
        ("Tail", Overlay::Tail, palette.tail_route),
        ("Distances", Overlay::Distances, palette.heat[0]),
        ("Virtual snake", Overlay::VirtualSnake, palette.virtual_snake),
        ("Tour", Overlay::Tour, palette.tour),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, overlay, colour) in overlays {
            let swatch = RichText::new("⏺").size(10.0).color(ink(colour));
            let button = Button::new((swatch, name)).selected(*overlay.flag(&mut choice));
            action_ui(ui, button, Action::Toggle(overlay), intents);
        }
    });
}

pub(super) fn board_ui(ui: &mut Ui, board: &Board, intents: &mut Intents) {
    section_ui(ui, "Board");
    let tooltip = "From 3x3 to 256x256. Enter starts a new game";
    if let Some(size) = field_ui(ui, "Size", &board.grid.size(), tooltip, game::parse_size) {
        intents.push(Intent::SetSize(size));
    }
    if let Some(seed) = seed_ui(ui, board.seed, "A seed always gives the same food. Enter starts a new game") {
        intents.push(Intent::SetSeed(seed));
    }
    let level = board.level.as_deref();
    menu_ui(ui, "Level", level.unwrap_or("no walls"), "Play among walls", |ui| levels_ui(ui, board, intents));
}

fn levels_ui(ui: &mut Ui, board: &Board, intents: &mut Intents) {
    if ui.selectable_label(board.level.is_none(), "no walls").clicked() {
        intents.push(Intent::SetSize(board.grid.size()));
    }
    for level in level::BUNDLED {
        let chosen = board.level.as_deref() == Some(level.name);
        if ui.selectable_label(chosen, level.name).on_hover_text(level.summary).clicked() {
            intents.push(Intent::SetLevel(level.name.to_owned(), level.grid()));
        }
    }
    ui.separator();
    let files = [
        ("Open a maze file…", false, "Any file that maze mode reads, cell for cell"),
        ("Open and widen…", true, "Each cell becomes 2x2, which makes a maze winnable"),
    ];
    for (text, widen, tooltip) in files {
        if ui.selectable_label(false, text).on_hover_text(tooltip).clicked() {
            intents.push(Intent::Ask(FileUse::OpenLevel { widen }));
        }
    }
}
