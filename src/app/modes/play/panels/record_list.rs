//! All records. A click on one plays it back.

use bevy_egui::egui::{Align, Align2, Layout, RichText, Ui};
use tailchaser_common::words::{capitalised, grouped};

use crate::app::{
    board::setup::ShowGame,
    core::{
        clock::ChangeSpeed,
        requests::{Request, Requests},
        settings::Settings,
    },
    modes::play::control::RECORDS,
    platform::Day,
    records::{RecordKind, Records},
    ui::{stage, widgets::button_ui},
};

const WIDTH: f32 = 520.0;

pub fn records_ui(ui: &mut Ui, records: &Records, settings: &Settings, requests: &mut Requests) {
    let mut all: Vec<_> = records.all().collect();
    all.sort_by_key(|(category, ..)| category.rank_on(Day::today()));
    stage::card_over_ui(ui, "records", stage::room(ui), Align2::CENTER_CENTER, WIDTH, |ui| {
        ui.horizontal(|ui| {
            ui.heading(tr!("Your records"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| button_ui(ui, tr!("Close"), RECORDS, requests));
        });
        ui.weak(if all.is_empty() {
            tr!("Each board, speed and rule keeps your best length, and your fewest moves to 25, 50 and 100 foods.")
        } else {
            tr!("Choose one to watch it.")
        });
        for alike in all.chunk_by(|one, other| one.0 == other.0) {
            ui.add_space(4.0);
            ui.label(RichText::new(capitalised(alike[0].0.in_words())).color(ui.visuals().hyperlink_color));
            ui.horizontal_wrapped(|ui| {
                for &(category, kind, score, game) in alike {
                    let text = match kind {
                        RecordKind::Length => tr!("Length {length}", length = score.length()),
                        RecordKind::Foods(_) => {
                            tr!("{kind} in {moves} moves", moves = grouped(score.moves()), kind = kind.in_words())
                        }
                    };
                    let tooltip = tr!(
                        "Length {length} after {moves} moves",
                        length = score.length(),
                        moves = grouped(score.moves())
                    );
                    if ui.button(text).on_hover_text(tooltip).clicked() {
                        let speed = category.speed().map_or(Request::NOTHING, |speed| ChangeSpeed::To(speed).into());
                        requests.send(Request::from(ShowGame::Replay(Box::new(game.clone()))).then(speed));
                    }
                }
            });
        }
        for (board, length) in &settings.best_scores {
            ui.add_space(4.0);
            ui.label(RichText::new(tr!("{board}, any speed")).color(ui.visuals().hyperlink_color));
            ui.label(tr!("Length {length}, with no replay"));
        }
    });
}
