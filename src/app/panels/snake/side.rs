//! Snake mode's side panel.

use bevy_egui::egui::{Button, Slider, Ui, vec2};

use crate::{
    app::{
        action::{Action, Overlay},
        intent::{Intent, Intents},
        panels::{
            theme::ink,
            widgets::{
                action_ui, choice_ui, field_ui, figures_ui, grouped, section_ui, slider_row_ui, transport_ui,
                whole_number,
            },
        },
        snake::SnakeMode,
    },
    game::{self, Seed},
    playthrough::Player,
    scene::Palette,
    strategy::Effort,
};

pub(super) fn ui(ui: &mut Ui, snake: &SnakeMode, palette: &Palette, intents: &mut Intents) {
    strategies_ui(ui, snake, intents);

    section_ui(ui, "Play");
    transport_ui(ui, &snake.arena.clock, !snake.arena.clock.paused && !snake.has_ended(), intents);
    ui.columns_const(|[left, right]| {
        for (ui, text, action) in [(left, "⟲  Restart", Action::Restart), (right, "🎲  New seed", Action::NewSeed)]
        {
            action_ui(ui, Button::new(text).min_size(vec2(ui.available_width(), 0.0)), action, intents);
        }
    });
    ui.add_space(4.0);
    live_figures_ui(ui, snake);

    section_ui(ui, "Overlays");
    overlays_ui(ui, snake, palette, intents);

    section_ui(ui, "Board");
    board_ui(ui, snake, intents);
}

fn strategies_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) {
    section_ui(ui, if snake.is_reviewing() { "Start a new branch with" } else { "Strategy" });
    let player = &snake.setup.player;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if choice_ui(ui, player.is_human(), Player::HUMAN, "You, with the arrow keys or WASD", "H").clicked() {
            intents.push(Action::PlayByHand);
        }
        for (index, entry) in snake.setup.catalog.entries().iter().enumerate() {
            let key = if index < 9 { (index + 1).to_string() } else { String::new() };
            if choice_ui(ui, player.name() == entry.name(), entry.name(), entry.summary(), &key).clicked() {
                intents.push(Intent::Choose(index));
            }
        }
    });
    ui.add_enabled_ui(player.effort().is_some(), |ui| effort_ui(ui, snake.setup.effort, intents));
}

pub(in crate::app::panels) fn effort_ui(ui: &mut Ui, effort: Effort, intents: &mut Intents) {
    let mut level = u32::from(effort);
    let slider = Slider::new(&mut level, Effort::MIN.into()..=Effort::MAX.into());
    let response = slider_row_ui(ui, "Effort", slider, &effort.to_string());
    if response.on_hover_text("How hard a searching strategy works for each food").changed()
        && let Ok(effort) = Effort::try_from(level)
    {
        intents.push(Intent::SetEffort(effort));
    }
}

fn live_figures_ui(ui: &mut Ui, snake: &SnakeMode) {
    let position = snake.shown().playthrough.position();
    let eaten = snake.replay().foods_eaten(position);
    let speed = if snake.has_ended() { 0.0 } else { snake.arena.clock.real_speed() };
    // Rounded down, so that only a win reads as 100%.
    let per_mille = 1000 * position.length() / position.floor_cells();
    figures_ui(
        ui,
        &[
            ("length", grouped(position.length() as u64)),
            ("full", format!("{}.{}%", per_mille / 10, per_mille % 10)),
            ("moves", grouped(position.moves())),
            (
                "moves per food",
                if eaten == 0 { "-".into() } else { format!("{:.1}", position.moves() as f64 / eaten as f64) },
            ),
            ("moves a second", grouped(speed.round() as u64)),
        ],
    );
}

fn overlays_ui(ui: &mut Ui, snake: &SnakeMode, palette: &Palette, intents: &mut Intents) {
    let overlays = [
        ("Route", Overlay::Route, palette.route),
        ("Tail", Overlay::Tail, palette.tail_route),
        ("Distances", Overlay::Distances, palette.heat[0]),
        ("Virtual snake", Overlay::VirtualSnake, palette.virtual_snake),
        ("Tour", Overlay::Tour, palette.tour),
    ];
    let mut choice = snake.overlays;
    ui.horizontal_wrapped(|ui| {
        for (name, overlay, colour) in overlays {
            let swatch = bevy_egui::egui::RichText::new("⏺").size(10.0).color(ink(colour));
            let button = Button::new((swatch, name)).selected(*overlay.flag(&mut choice));
            action_ui(ui, button, Action::Toggle(overlay), intents);
        }
    });
}

fn board_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) {
    let tooltip = "From 3x3 to 256x256. Enter starts a new game";
    if let Some(size) = field_ui(ui, "Size", &snake.setup.grid.size(), tooltip, game::parse_size) {
        intents.push(Intent::SetSize(size));
    }
    let tooltip = "A seed always gives the same food. Enter starts a new game";
    if let Some(seed) = field_ui(ui, "Seed", &snake.setup.seed, tooltip, |text| whole_number(text).map(Seed)) {
        intents.push(Intent::SetSeed(seed));
    }
}
