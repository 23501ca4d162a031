//! The bar at the foot, and its menus.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::legend;
use crate::app::{
    core::{requests::Requests, settings::Settings},
    editor::{Editor, menus},
    files::{
        links::COPY_LINK,
        open::{OPEN, PASTE},
    },
    modes::maze::{
        control::{NUMBERS, PSEUDOCODE, PlaySnakeHere},
        saving::{SAVE, SaveWorksheet},
        session::MazeSession,
        source::REREAD,
    },
    ui::{
        timeline::timeline_ui,
        transport::{run_word, transport_ui},
        widgets::{item_ui, switch_item_ui, zoom_items_ui},
    },
};
use crate::exercise::Subject;

pub fn bar_ui(
    InMut(ui): InMut<Ui>,
    session: Single<&MazeSession>,
    editor: Res<Editor>,
    mut requests: ResMut<Requests>,
) {
    // How much is left would give the result away.
    let animation = session.searches.animation().filter(|_| !session.is_asking());
    let (step, last) = animation.map_or((0, 0), |animation| (animation.step(), animation.step_count()));
    let word = run_word(editor.draft_for(Subject::Maze).is_some(), session.program.is_some());
    transport_ui(ui, !session.clock.paused, word, &mut requests);
    ui.add_enabled_ui(!session.is_asking(), |ui| timeline_ui(ui, step as u64, last as u64, &[], &[], &mut requests));
}

pub fn learn_ui(
    InMut(ui): InMut<Ui>,
    session: Single<&MazeSession>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    menus::learn_ui(ui, session.lesson.map(|active| active.lesson.name), &editor, &settings, &mut requests);
}

pub fn view_ui(
    InMut(ui): InMut<Ui>,
    session: Single<&MazeSession>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    zoom_items_ui(ui, &mut requests);
    switch_item_ui(ui, tr!("Pseudocode"), !session.look.hides_pseudocode, PSEUDOCODE, &mut requests);
    switch_item_ui(ui, tr!("Numbers and tree"), !session.look.hides_numbers, NUMBERS, &mut requests);
    if !legend::fits_under_maze(ui) {
        legend::ui(ui, &session, &settings.palette());
    }
}

pub fn file_ui(InMut(ui): InMut<Ui>, session: Single<&MazeSession>, mut requests: ResMut<Requests>) {
    item_ui(ui, tr!("Open…"), OPEN, &mut requests);
    menus::write_item_ui(ui, Subject::Maze, &mut requests);
    item_ui(ui, tr!("Save…"), SAVE, &mut requests);
    item_ui(ui, tr!("Paste"), PASTE, &mut requests);
    ui.add_enabled_ui(session.editor.source.file.is_some(), |ui| {
        item_ui(ui, tr!("Read it differently…"), REREAD, &mut requests)
    });
    item_ui(ui, tr!("Copy link"), COPY_LINK, &mut requests);
    ui.separator();
    let worksheet = ui
        .button(tr!("Save a worksheet…"))
        .on_hover_text(tr!("A PDF of four mazes as under Generate, for the chosen solver"));
    requests.send_if(worksheet.clicked(), SaveWorksheet);
    for (text, by_hand) in [(tr!("Play Snake here"), true), (tr!("Watch the AI play here"), false)] {
        let item = ui.button(text).on_hover_text(tr!("Each cell becomes 2x2, so that the board can be filled"));
        requests.send_if(item.clicked(), PlaySnakeHere { by_hand });
    }
}
