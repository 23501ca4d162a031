//! The panels of Maze mode.

mod board;
mod legend;
mod side;

use bevy_egui::egui::{Align, Button, FontId, Frame, Label, Layout, RichText, Ui, vec2};

use super::{
    capture, frame, frontier,
    theme::ink,
    widgets::{action_ui, button_ui, counted, grouped, section_ui, timeline_ui},
};
use crate::{
    app::{
        action::Action,
        capture::Clips,
        intent::{Intent, Intents},
        maze::{MazeIntent, MazeMode},
        mode::Mode,
    },
    maze::Playback,
    scene::{Palette, PixelRect},
};

/// The width of the panel beside the maze, with the pseudocode and without.
const WIDE: f32 = 316.0;
const NARROW: f32 = 176.0;

/// Shows the panels, and returns the room for the maze.
pub(super) fn ui(ui: &mut Ui, maze: &MazeMode, clips: &Clips, palette: &Palette, intents: &mut Intents) -> PixelRect {
    frame::side_ui(ui, Mode::Maze, intents, |ui, intents| side::ui(ui, maze, intents));
    status_ui(ui, maze, palette, intents);
    frame::bar_ui(ui, |ui| bar_ui(ui, maze, clips, palette, intents));
    let pseudocode = maze.solver().pseudocode();
    let has_pseudocode = maze.shows_pseudocode && !pseudocode.is_empty() && ui.available_width() >= 2.0 * WIDE;
    frame::aside_ui(ui, if has_pseudocode { WIDE } else { NARROW }, |ui| {
        let playback = maze.searches.playback();
        if has_pseudocode {
            pseudocode_ui(ui, pseudocode, playback.and_then(Playback::lit_line));
        }
        playback.into_iter().for_each(|playback| frontier::ui(ui, playback));
    });
    board::ui(ui, maze, intents)
}

fn status_ui(ui: &mut Ui, maze: &MazeMode, palette: &Palette, intents: &mut Intents) {
    let playback = maze.searches.playback().filter(|_| !maze.is_loading());
    let (headline, detail) = match playback {
        Some(playback) => (playback.sentence(), progress(playback)),
        None if maze.is_loading() => ("Making the maze…".to_owned(), String::new()),
        None => ("Searching…".to_owned(), String::new()),
    };
    let ending = playback.filter(|playback| playback.is_finished()).map(|playback| playback.solution().path_length());
    let colour = ending.map(|length| if length.is_some() { palette.snake[2] } else { palette.danger });
    frame::status_ui(ui, ink(frame::tint(palette, colour)), |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 600.0 {
                action_ui(ui, Button::new("Pseudocode").selected(maze.shows_pseudocode), Action::Pseudocode, intents);
            }
            frame::headline_ui(ui, headline, detail);
        });
    });
}

fn progress(playback: &Playback) -> String {
    if playback.step() == 0 {
        return "Space plays and the arrow keys step. Drag to draw or erase walls, or to move the ends.".to_owned();
    }
    let (step, last) = (grouped(playback.step() as u64), grouped(playback.step_count() as u64));
    format!("Step {step} of {last}, with {} visited.", counted(playback.visited(), "cell"))
}

fn bar_ui(ui: &mut Ui, maze: &MazeMode, clips: &Clips, palette: &Palette, intents: &mut Intents) {
    frame::button_row_ui(ui, "legend", |ui| legend::ui(ui, maze.solver().frontier(), palette));
    let (step, last) = maze.searches.playback().map_or((0, 0), |playback| (playback.step(), playback.step_count()));
    if let Some(step) = timeline_ui(ui, step as u64, last as u64, &[]) {
        intents.push(Intent::Seek(step));
    }
    frame::button_row_ui(ui, "buttons", |ui| {
        capture::buttons_ui(ui, clips, intents);
        ui.separator();
        for (text, action) in [("Open", Action::Open), ("Save", Action::Save), ("Paste", Action::Paste)] {
            button_ui(ui, text, action, intents);
        }
        ui.separator();
        for (text, action) in [("−", Action::ZoomOut), ("+", Action::ZoomIn), ("Fit", Action::FitView)] {
            button_ui(ui, text, action, intents);
        }
        ui.separator();
        if ui.button("Play Snake here").on_hover_text("Double each cell to 2x2, and play Snake in it").clicked() {
            intents.push(Intent::Maze(MazeIntent::PlaySnake));
        }
    });
}

fn pseudocode_ui(ui: &mut Ui, lines: &[&str], lit: Option<usize>) {
    section_ui(ui, "Pseudocode");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, line) in lines.iter().enumerate() {
            let (frame, text) =
                (Frame::new().inner_margin(vec2(6.0, 3.0)), RichText::new(*line).font(FontId::monospace(12.0)));
            let is_lit = lit == Some(number);
            let frame = if is_lit { frame.fill(ui.visuals().selection.bg_fill).corner_radius(5) } else { frame };
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(if is_lit { text } else { text.weak() }).truncate());
            });
        }
    });
}
