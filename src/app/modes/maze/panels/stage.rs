//! The maze, and what tells of its search: the sentence, the pseudocode, the frontier and the legend.

use bevy::prelude::*;
use bevy_egui::egui::{Align, FontId, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use super::{legend, pointer};
use crate::{
    app::{
        core::{job::WORTH_CANCELLING, requests::Requests, settings::Settings},
        modes::maze::{control::CANCEL_SEARCH, study::Study},
        ui::{
            frontier,
            slots::Status,
            stage,
            widgets::{section_ui, text_size, with_wait},
        },
    },
    maze::Playback,
    words::{counted, grouped},
};

/// The width of the card beside the maze, with the pseudocode and without.
const WIDE: f32 = 330.0;
const NARROW: f32 = 176.0;
/// The height of the row and column numbers, in logical points.
const NUMBER_HEIGHT: f32 = 15.0;
/// A maze in less room than this many such heights goes without numbers.
const LEAST_LINES_FOR_NUMBERS: f32 = 10.0;

pub fn status(study: Single<&Study>, settings: Res<Settings>) -> Status {
    let (solver, search, palette) = (study.solver().name(), study.searches.playback(), settings.palette());
    let still = search.filter(|_| study.clock.paused);
    let step = still.map(|search| format!(" (step {} of {})", search.step(), search.step_count())).unwrap_or_default();
    let unsaved = if study.editor.has_unsaved_changes() { "*" } else { "" };
    let waited = study.searches.waited();
    let status = match (search, study.searches.failure()) {
        (Some(search), _) => {
            let ending = if search.solution().path_length().is_some() { palette.success } else { palette.danger };
            Status {
                colour: search.is_finished().then_some(ending),
                detail_for_touch: (search.step() == 0).then_some("Drag to draw walls. Two fingers zoom and pan."),
                ..Status::plain(search.sentence(), progress(search))
            }
        }
        (None, Some(error)) => Status::banner(
            palette.danger,
            format!("{solver} has no result: {error:#}"),
            "The maze is intact. Choose another solver.",
        ),
        (None, None) if waited < WORTH_CANCELLING => Status::plain("Searching…", ""),
        (None, None) => Status::plain(with_wait("Searching…", waited), "").with_button("Cancel", CANCEL_SEARCH),
    };
    Status { title: format!("{solver} in {}{unsaved}{step}", study.name), ..status }
}

fn progress(playback: &Playback) -> String {
    if playback.step() == 0 {
        return "Space plays and the arrow keys step. Drag to draw or erase walls, or to move the ends.".to_owned();
    }
    let (step, last) = (grouped(playback.step() as u64), grouped(playback.step_count() as u64));
    format!("Step {step} of {last}, with {} visited.", counted(playback.visited(), "cell"))
}

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    mut study: Single<&mut Study>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    if legend::fits_under_maze(ui) {
        let panel = Panel::bottom("legend").resizable(false).show_separator_line(false);
        panel.frame(Frame::new().inner_margin(Margin::symmetric(14, 0))).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal_wrapped(|ui| legend::ui(ui, study.solver().frontier(), &settings.palette()));
        });
    }
    let (search, lines) = (study.searches.playback(), study.solver().pseudocode());
    let has_pseudocode = study.shows_pseudocode && !lines.is_empty();
    stage::aside_ui(ui, if has_pseudocode { WIDE } else { NARROW }, |ui| {
        if has_pseudocode {
            pseudocode_ui(ui, lines, search.and_then(Playback::lit_line));
        }
        search.into_iter().for_each(|search| frontier::ui(ui, search));
    });
    let room = stage::room(ui);
    let has_numbers = room.size().min_elem() >= LEAST_LINES_FOR_NUMBERS * NUMBER_HEIGHT;
    study.room = stage::physical_rect(ui, room);
    study.number_height = if has_numbers { (NUMBER_HEIGHT * ui.pixels_per_point()) as u32 } else { 0 };
    pointer::ui(ui, room, &study, &mut requests);
}

/// It is set smaller in a narrow card, and then wraps. In a low one it scrolls, and leaves the frontier a third.
fn pseudocode_ui(ui: &mut Ui, lines: &[&str], lit: Option<usize>) {
    const SIZE: f32 = 12.5;
    section_ui(ui, "Pseudocode");
    let width = |line: &&str| text_size(ui, line, FontId::monospace(SIZE)).x;
    let widest = lines.iter().map(width).fold(1.0, f32::max);
    let font =
        FontId::monospace(((2.0 * SIZE * (ui.available_width() - 14.0) / widest).floor() / 2.0).clamp(10.0, SIZE));
    let list = ScrollArea::vertical().id_salt("pseudocode").max_height(ui.available_height() * 0.62);
    list.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), lit)) != lit;
        for (number, line) in lines.iter().enumerate() {
            let (frame, text) =
                (Frame::new().inner_margin(vec2(6.0, 3.0)), RichText::new(line.trim_start()).font(font.clone()));
            let is_lit = lit == Some(number);
            let frame = if is_lit { frame.fill(ui.visuals().selection.bg_fill).corner_radius(5) } else { frame };
            let row = frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                // A line that wraps keeps its depth.
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.add_space((line.len() - line.trim_start().len()) as f32 * font.size * 0.6);
                    ui.add(Label::new(if is_lit { text } else { text.weak() }).wrap());
                });
            });
            if is_lit && has_moved {
                row.response.scroll_to_me(None);
            }
        }
    });
}
