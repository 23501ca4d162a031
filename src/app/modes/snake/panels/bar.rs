//! The bar at the foot, and its menus.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use tailchaser_render::scene::Palette;
use tailchaser_snake::{playthrough::Player, review::Milestone};

use crate::app::{
    board::history::{History, UNDO},
    core::{requests::Requests, settings::Settings},
    editor::{Editor, menus},
    files::{
        links::COPY_LINK,
        open::{OPEN, PASTE},
        programs,
        save::SAVE_REPLAY,
    },
    modes::snake::{
        analysis::{Analysis, DIAGNOSE},
        session::{SnakeReadOnly, SnakeSession, Wave},
        wave::WAVE,
    },
    platform::{HAS_FOLDERS, file_choice::DialogPurpose},
    ui::{
        timeline::{TimelineMarker, timeline_ui},
        transport::{run_word, transport_ui},
        widgets::{item_ui, switch_item_ui},
    },
};
use crate::exercise::Subject;

pub fn bar_ui(
    InMut(ui): InMut<Ui>,
    snake: Single<SnakeReadOnly>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    if let Some(Wave { playback, clock }) = &snake.session.wave {
        transport_ui(ui, !clock.paused, tr!("Run"), &mut requests);
        return timeline_ui(ui, playback.step() as u64, playback.step_count() as u64, &[], &[], &mut requests);
    }
    let replay = snake.view().replay();
    let switches: Vec<_> =
        replay.switches().iter().map(|switch| (switch.from_move, Player::label_of(&switch.name))).collect();
    let is_ours = !snake.view().present().player().is_external() && !snake.session.opened;
    let word = run_word(editor.draft_for(Subject::Snake).is_some(), !is_ours);
    transport_ui(ui, !snake.clock.paused && !snake.view().has_ended(), word, &mut requests);
    let markers = timeline_markers(snake.analysis, &settings.palette());
    timeline_ui(ui, snake.board.position().moves(), replay.move_count(), &switches, &markers, &mut requests);
}

/// Those that matter most come last.
fn timeline_markers(analysis: &Analysis, palette: &Palette) -> Vec<TimelineMarker> {
    let mut milestones = analysis.milestones.clone();
    milestones.sort_by_key(|&(_, milestone)| milestone);
    let marker = |(step, milestone): (u64, Milestone)| {
        let colour = match milestone {
            Milestone::Refusal => palette.faint_text,
            Milestone::Stall => palette.route,
            Milestone::Certainty => palette.success,
        };
        TimelineMarker {
            step,
            name: tr!(milestone.name()),
            colour,
            is_minor: milestone == Milestone::Refusal,
            then: None,
        }
    };
    let diagnosis = analysis.diagnosis().map(|found| TimelineMarker {
        step: found.moves(),
        name: found.name(),
        colour: palette.danger,
        is_minor: false,
        then: Some(|| DIAGNOSE.event.into()),
    });
    milestones.into_iter().map(marker).chain(diagnosis).collect()
}

pub fn learn_ui(
    InMut(ui): InMut<Ui>,
    session: Single<&SnakeSession>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    menus::learn_ui(ui, session.lesson.as_ref().map(|active| active.lesson.name), &editor, &settings, &mut requests);
    ui.separator();
    switch_item_ui(ui, tr!("BFS wave"), session.wave.is_some(), WAVE, &mut requests);
}

pub fn file_ui(InMut(ui): InMut<Ui>, history: Single<&History, With<SnakeSession>>, mut requests: ResMut<Requests>) {
    item_ui(ui, tr!("Open…"), OPEN, &mut requests);
    menus::write_item_ui(ui, Subject::Snake, &mut requests);
    if HAS_FOLDERS {
        let item = ui.button(tr!("Open your own snake…")).on_hover_text(tr!("A Python file that defines move(game)"));
        requests.send_if(item.clicked(), programs::choose(DialogPurpose::Open));
    }
    item_ui(ui, tr!("Save replay…"), SAVE_REPLAY, &mut requests);
    item_ui(ui, tr!("Paste"), PASTE, &mut requests);
    item_ui(ui, tr!("Copy link"), COPY_LINK, &mut requests);
    ui.add_enabled_ui(history.neighbour(UNDO.event).is_some(), |ui| {
        item_ui(ui, tr!("Previous game"), UNDO, &mut requests)
    });
}
