//! The race's controls: its entrants, its speed and its board.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};
use tailchaser_snake::{
    playthrough::Player,
    race::{Goal, Handicap},
};

use super::{
    RaceView,
    challenge::challenges_ui,
    control::{ChangeLane, LANES, SetGoal},
};
use crate::app::{
    board::controls,
    core::{requests::Requests, settings::Settings},
    files::links::COPY_LINK,
    ui::{
        fields::menu_ui,
        theme::series_rgb,
        transport::{forward_transport_ui, speed_ui},
        widgets::{item_ui, named, options_ui, section_ui},
    },
};

/// In percent.
const PACES: [u8; 8] = [100, 90, 80, 70, 60, 50, 40, 30];
const PACE_WIDTH: f32 = 78.0;

pub fn side_ui(InMut(ui): InMut<Ui>, view: RaceView, settings: Res<Settings>, mut requests: ResMut<Requests>) {
    let (race, entrants, palette, requests) = (view.race(), view.entrants(), &settings.palette(), &mut *requests);
    section_ui(ui, tr!("Race the AI yourself"));
    challenges_ui(ui, &entrants, requests);
    section_ui(ui, tr!("First to"));
    let names =
        Goal::USUAL.map(|goal| goal.food_count().map_or(msgid!("Full board").to_owned(), |count| count.to_string()));
    let goals: Vec<_> = names.iter().map(String::as_str).zip(Goal::USUAL).collect();
    requests.send_any(options_ui(ui, &goals, race.goal).map(SetGoal));

    section_ui(ui, tr!("Players"));
    for (lane, entrant) in entrants.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").color(series_rgb(palette, lane)));
            entrant_ui(ui, &view, lane, entrant.player.label(), requests);
            ui.add_enabled_ui(!entrant.player.is_human(), |ui| handicap_ui(ui, lane, entrant.handicap, requests));
            let remove = named(ui.add_enabled(entrants.len() > *LANES.start(), Button::new("×")), tr!("Withdraw"));
            if remove.on_hover_text(tr!("Take this player out of the race")).clicked() {
                requests.send(ChangeLane::Withdraw { lane });
            }
        });
    }
    if entrants.len() < *LANES.end() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").weak());
            entrant_ui(ui, &view, entrants.len(), tr!("Add a player"), requests);
        });
    }
    controls::effort_ui(ui, race.setup.effort, requests);

    section_ui(ui, tr!("Game"));
    let speed = if view.human_lane().is_some() { race.playing_speed } else { race.watching_speed };
    speed_ui(ui, speed, requests);
    controls::restart_ui(ui, requests);
    controls::overlays_ui(ui, tr!("Overlays"), race.overlays, palette, requests);
    controls::start_ui(ui, &race.setup.start, requests);
}

fn entrant_ui(ui: &mut Ui, view: &RaceView, lane: usize, chosen: &str, requests: &mut Requests) {
    let human = view.human_lane().is_none().then_some((Player::HUMAN, tr!("You, with the arrow keys, WASD or swipes")));
    let strategies = view.race().setup.catalog.entries().iter().map(|entry| (entry.name(), entry.summary()));
    let menu =
        menu_ui(ui, &tr!("Lane {lane}", lane = lane + 1), chosen, ui.available_width() - PACE_WIDTH - 42.0, |ui| {
            for (name, summary) in human.into_iter().chain(strategies) {
                if ui
                    .selectable_label(Player::label_of(name) == chosen, Player::label_of(name))
                    .on_hover_text(summary)
                    .clicked()
                {
                    requests.send(ChangeLane::Enter { lane, name: name.to_owned() });
                }
            }
        });
    menu.on_hover_text(tr!("Who plays in this lane. A change starts the race again"));
}

fn handicap_ui(ui: &mut Ui, lane: usize, chosen: Handicap, requests: &mut Requests) {
    let menu = menu_ui(ui, &tr!("Pace of lane {lane}", lane = lane + 1), &chosen.to_string(), PACE_WIDTH, |ui| {
        for handicap in PACES.map(Handicap::of) {
            if ui.selectable_label(handicap == chosen, handicap.to_string()).clicked() {
                requests.send(ChangeLane::HoldBack { lane, handicap });
            }
        }
    });
    menu.on_hover_text(tr!("Its moves for each hundred of a player with no handicap"));
}

pub fn bar_ui(InMut(ui): InMut<Ui>, view: RaceView, mut requests: ResMut<Requests>) {
    forward_transport_ui(ui, !view.clock().paused && view.play_state().is_playing, &mut requests);
}

pub fn file_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    item_ui(ui, tr!("Copy link"), COPY_LINK, &mut requests);
}
