//! The race's controls: its entrants, its speed and its board.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, RichText, Ui, WidgetInfo, WidgetType};

use super::{
    Track,
    control::{Entry, LANES},
};
use crate::{
    app::{
        board::controls,
        core::{requests::Requests, settings::Settings},
        files::links::COPY_LINK,
        ui::{
            fields::picker_height,
            theme::series_ink,
            transport::{forward_transport_ui, speed_ui},
            widgets::{item_ui, named, section_ui, zoom_items_ui},
        },
    },
    playthrough::Player,
};

pub fn side_ui(InMut(ui): InMut<Ui>, track: Track, settings: Res<Settings>, mut requests: ResMut<Requests>) {
    let (race, games, palette, requests) = (track.race(), track.games(), &settings.palette(), &mut *requests);
    section_ui(ui, "Players");
    for (lane, game) in games.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").color(series_ink(palette, lane)));
            entrant_ui(ui, &track, lane, game.player().name(), requests);
            let remove = named(ui.add_enabled(games.len() > *LANES.start(), Button::new("×")), "Withdraw");
            if remove.on_hover_text("Take this player out of the race").clicked() {
                requests.send(Entry::Withdraw { lane });
            }
        });
    }
    if games.len() < *LANES.end() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").weak());
            entrant_ui(ui, &track, games.len(), "Add a player", requests);
        });
    }
    controls::effort_ui(ui, race.setup.effort, requests);

    section_ui(ui, "Play");
    speed_ui(ui, track.clock().speed, requests);
    controls::restart_ui(ui, requests);
    controls::overlays_ui(ui, race.overlays, palette, requests);
    controls::start_ui(ui, &race.setup.start, requests);
}

fn entrant_ui(ui: &mut Ui, track: &Track, lane: usize, chosen: &str, requests: &mut Requests) {
    let human = (!track.has_human()).then_some((Player::HUMAN, controls::HUMAN_SUMMARY));
    let strategies = track.race().setup.catalog.entries().iter().map(|entry| (entry.name(), entry.summary()));
    let menu = ComboBox::from_id_salt(("lane", lane)).selected_text(chosen).width(ui.available_width() - 36.0);
    let menu = menu.height(picker_height(ui)).truncate().show_ui(ui, |ui| {
        for (name, summary) in human.into_iter().chain(strategies) {
            if ui.selectable_label(name == chosen, name).on_hover_text(summary).clicked() {
                requests.send(Entry::Enter { lane, name: name.to_owned() });
            }
        }
    });
    menu.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, format!("Lane {}", lane + 1)));
    menu.response.on_hover_text("Who plays in this lane. A change starts the race again");
}

pub fn bar_ui(InMut(ui): InMut<Ui>, track: Track, mut requests: ResMut<Requests>) {
    forward_transport_ui(ui, !track.clock().paused && track.standing().is_playing, &mut requests);
}

pub fn view_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    zoom_items_ui(ui, &mut requests);
}

pub fn file_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    item_ui(ui, "Copy link", COPY_LINK, &mut requests);
}
