//! The side panel.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use tailchaser_common::words::grouped;
use tailchaser_snake::playthrough::Player;

use crate::app::{
    board::controls,
    core::{requests::Requests, settings::Settings},
    editor::{Editor, brief, menus},
    modes::snake::{
        control::BY_HAND,
        session::{SnakeReadOnly, SnakeSession, SnakeView},
    },
    records::Records,
    ui::{
        transport::speed_ui,
        widgets::{Choice, choice_ui, figures_ui, more_options_ui, section_ui},
    },
};
use crate::exercise::Subject;

pub fn side_ui(
    InMut(ui): InMut<Ui>,
    snake: Single<SnakeReadOnly>,
    settings: Res<Settings>,
    records: Res<Records>,
    editor: Res<Editor>,
    mut requests: ResMut<Requests>,
) {
    let (session, requests) = (snake.session, &mut *requests);
    let exercise = editor.draft_for(Subject::Snake).filter(|draft| draft.has_exercise());
    match exercise {
        Some(draft) => brief::side_ui(ui, draft, &settings.palette(), requests),
        None => strategies_ui(ui, session, requests),
    }

    section_ui(ui, tr!("Game"));
    speed_ui(ui, session.wave.as_ref().map_or(snake.clock.speed, |wave| wave.clock.speed), requests);
    controls::restart_ui(ui, requests);
    if exercise.is_some() {
        return;
    }
    ui.add_space(2.0);
    live_figures_ui(ui, snake.view(), records.longest(snake.board.position(), &settings));

    if editor.draft_for(Subject::Snake).is_none() && session.lesson.is_none() {
        menus::next_steps_ui(ui, Subject::Snake, &settings, requests);
    }
    if !more_options_ui(ui, &settings.preferences, requests) {
        return;
    }
    let has_effort = session.setup.player.effort().is_some();
    ui.add_enabled_ui(has_effort, |ui| controls::effort_ui(ui, session.setup.effort, requests));
    let title = if snake.board.takes_hints() { tr!("Hints") } else { tr!("Overlays") };
    controls::overlays_ui(ui, title, snake.overlays.on(snake.board), &settings.palette(), requests);
    controls::start_ui(ui, &session.setup.start, requests);
}

fn strategies_ui(ui: &mut Ui, session: &SnakeSession, requests: &mut Requests) {
    section_ui(ui, if session.is_reviewing() { tr!("Start a new branch with") } else { tr!("Strategy") });
    let (setup, player) = (&session.setup, &session.setup.player);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let human = Choice {
            name: tr!(Player::HUMAN),
            title: tr!("You"),
            summary: tr!("Take over this snake, for no record"),
            is_chosen: player.is_human(),
        };
        if choice_ui(ui, human, BY_HAND.keys).clicked() {
            requests.send(BY_HAND.event);
        }
        controls::strategies_ui(ui, &setup.catalog, |_, entry| entry.name() == player.name(), requests);
    });
}

fn live_figures_ui(ui: &mut Ui, view: SnakeView, best: Option<usize>) {
    let position = view.board.position();
    let eaten = view.replay().foods_eaten(position);
    let speed = if view.has_ended() || view.session.wave.is_some() { 0.0 } else { view.clock.real_speed() };
    // Rounded down, so that only a win reads as 100%.
    let per_mille = 1000 * position.length() / position.floor_cells();
    let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
    figures_ui(
        ui,
        &[
            (tr!("length"), grouped(position.length() as u64)),
            (tr!("full"), format!("{}.{}%", per_mille / 10, per_mille % 10)),
            (tr!("moves"), grouped(position.moves())),
            (
                tr!("moves per food"),
                or_dash((eaten > 0).then(|| format!("{:.1}", position.moves() as f64 / eaten as f64))),
            ),
            (tr!("moves a second"), grouped(speed.round() as u64)),
            (tr!("your best"), or_dash(best.map(|length| grouped(length as u64)))),
        ],
    );
}
