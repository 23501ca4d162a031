//! Snake mode's side panel.

use bevy_egui::egui::{Button, Ui};

use crate::{
    app::{
        action::Action,
        intent::{Intent, Intents},
        panels::{
            game,
            widgets::{action_ui, choice_ui, figures_ui, grouped, section_ui, transport_ui},
        },
        settings::Settings,
        snake::SnakeMode,
    },
    lesson::LESSONS,
    playthrough::Player,
    scene::Palette,
};

pub(super) fn ui(ui: &mut Ui, snake: &SnakeMode, settings: &Settings, palette: &Palette, intents: &mut Intents) {
    strategies_ui(ui, snake, intents);

    section_ui(ui, "Play");
    match &snake.wave {
        Some(wave) => transport_ui(ui, &wave.clock, !wave.clock.paused, intents),
        None => transport_ui(ui, &snake.arena.clock, !snake.arena.clock.paused && !snake.has_ended(), intents),
    }
    game::restart_ui(ui, intents);
    ui.add_space(2.0);
    live_figures_ui(ui, snake, settings);

    game::overlays_ui(ui, snake.overlays, palette, intents);
    game::board_ui(ui, &snake.setup.board, intents);
}

fn strategies_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) {
    section_ui(ui, if snake.is_reviewing() { "Start a new branch with" } else { "Strategy" });
    let player = &snake.setup.player;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if choice_ui(ui, player.is_human(), Player::HUMAN, game::HUMAN_SUMMARY, "H").clicked() {
            intents.push(Action::PlayByHand);
        }
        game::strategies_ui(ui, &snake.setup.catalog, |_, entry| entry.name() == player.name(), intents);
    });
    ui.add_enabled_ui(player.effort().is_some(), |ui| game::effort_ui(ui, snake.setup.effort, intents));
}

/// The lessons and the wave.
pub(super) fn learn_ui(ui: &mut Ui, snake: &SnakeMode, intents: &mut Intents) {
    let menu = ui.menu_button("Lessons", |ui| {
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
        for (index, lesson) in LESSONS.iter().enumerate() {
            if ui.button(lesson.title).clicked() {
                intents.push(Intent::Lesson(index));
            }
        }
    });
    menu.response.on_hover_text("Load a position in which a strategy is about to fail");
    action_ui(ui, Button::new("BFS wave").selected(snake.wave.is_some()), Action::Wave, intents);
}

fn live_figures_ui(ui: &mut Ui, snake: &SnakeMode, settings: &Settings) {
    let position = snake.shown().playthrough.position();
    let eaten = snake.replay().foods_eaten(position);
    let is_still = snake.has_ended() || snake.wave.is_some();
    let speed = if is_still { 0.0 } else { snake.arena.clock.real_speed() };
    // Rounded down, so that only a win reads as 100%.
    let per_mille = 1000 * position.length() / position.floor_cells();
    let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
    figures_ui(
        ui,
        &[
            ("length", grouped(position.length() as u64)),
            ("full", format!("{}.{}%", per_mille / 10, per_mille % 10)),
            ("moves", grouped(position.moves())),
            ("moves per food", or_dash((eaten > 0).then(|| format!("{:.1}", position.moves() as f64 / eaten as f64)))),
            ("moves a second", grouped(speed.round() as u64)),
            ("your best", or_dash(snake.best_score(settings).map(|length| grouped(length as u64)))),
        ],
    );
}
