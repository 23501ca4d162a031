//! The card at the end of a human's race.

use bevy_egui::egui::{Align, Align2, Layout, Rect, RichText, Ui};
use itertools::Itertools;
use tailchaser_common::count;
use tailchaser_render::scene::Palette;
use tailchaser_snake::race::Placing;

use super::{
    RaceView,
    challenge::challenges_ui,
    control::{CloseResults, Review},
    status,
};
use crate::app::{
    board::{game::Board, setup::NEW_SEED},
    core::requests::Requests,
    ui::{
        stage,
        theme::{rgb, series_rgb},
        widgets::leading_button_ui,
    },
};

pub const WIDTH: f32 = 340.0;

/// With handicaps, moves do not show who was sooner, so this gives the time.
fn result(board: &Board) -> String {
    let foods = count::foods(board.position().length() - 2);
    if board.has_won() {
        tr!("{foods} in {seconds:.1} s", seconds = board.lane.map_or(0.0, |lane| lane.seconds))
    } else {
        tr!("{loss} at {foods}", loss = status::loss(board))
    }
}

pub fn results_ui(ui: &mut Ui, over: Rect, view: &RaceView, palette: &Palette, requests: &mut Requests) {
    let (boards, placings) = (view.boards(), view.placings());
    let Some(own) = view.human_lane() else { return };
    let has_won = placings[own] == Placing::FIRST && boards[own].has_won();
    stage::card_over_ui(ui, "results", over, Align2::CENTER_CENTER, WIDTH, |ui| {
        ui.horizontal(|ui| {
            let headline =
                if has_won { tr!("You won!").to_owned() } else { tr!("You came {place}", place = placings[own]) };
            ui.label(RichText::new(headline).size(28.0).color(rgb(if has_won { palette.route } else { palette.text })));
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                requests.send_any(ui.button(tr!("Close")).clicked().then_some(CloseResults))
            });
        });
        for lane in (0..boards.len()).sorted_by_key(|&lane| placings[lane]) {
            ui.horizontal(|ui| {
                let name = format!("{}  {}", placings[lane], status::name(boards[lane]));
                ui.label(RichText::new(name).color(series_rgb(palette, lane)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(result(boards[lane])));
            });
        }
        ui.add_space(4.0);
        let again =
            leading_button_ui(ui, tr!("Race again"), 18.0, palette).on_hover_text(format!("[ {} ]", tr!("Space")));
        requests.send_any(again.clicked().then_some(NEW_SEED.event));
        ui.vertical_centered_justified(|ui| {
            requests.send_any(ui.button(tr!("Review your game")).clicked().then_some(Review(own)))
        });
        challenges_ui(ui, &view.entrants(), requests);
    });
}
