//! The card beside the maze: a lesson or the last guess, what the solver cannot do, its pseudocode and its frontier.

use bevy_egui::egui::{Align, FontId, Frame, Label, Layout, RichText, ScrollArea, TextStyle, Ui, vec2};
use tailchaser_common::words::sentence;
use tailchaser_grid::Cell;
use tailchaser_maze::{Animation, Frontier};
use tailchaser_render::scene::Palette;

use crate::{
    app::{
        core::{
            course::{OpenExercise, OpenLesson},
            requests::Requests,
        },
        modes::maze::{
            lessons::LessonAction,
            session::{ActiveLesson, MazeSession},
        },
        ui::{
            cards::{buttons_ui, feedback_ui, lesson_card_ui},
            frontier::{self, Listing},
            stage,
            theme::rgb,
            widgets::{prose_ui, section_ui, text_scale, text_size},
        },
    },
    exercise::COURSE,
    lesson::{Feedback, LessonId},
};

/// Its width with any text in it, with only a heap, and with only a stack or a queue.
const WIDE: f32 = 330.0;
const MIDDLING: f32 = 230.0;
const NARROW: f32 = 176.0;

/// It gives the cell whose row in the frontier the pointer is over.
pub fn ui(
    ui: &mut Ui,
    session: &MazeSession,
    pointed: Option<Cell>,
    palette: &Palette,
    requests: &mut Requests,
) -> Option<Cell> {
    let solver = session.solvers().next().filter(|_| session.solvers().count() == 1);
    let lane = session.searches.animation().and_then(Animation::single_lane);
    let lines = solver.map(|solver| solver.pseudocode()).or(lane.map(|lane| lane.pseudocode()));
    let lines = lines.filter(|lines| !lines.is_empty() && !session.look.hides_pseudocode);
    let caveats = solver.map(|solver| solver.caveats(session.editor.maze(), session.options)).unwrap_or_default();
    let width = match solver.map(|solver| solver.frontier()) {
        _ if lines.is_some() || session.lesson.is_some() || session.is_asking() => WIDE,
        Some(frontier) if frontier == Frontier::Heap || !caveats.is_empty() => MIDDLING,
        Some(_) => NARROW,
        None => return None,
    };
    let mut pointed_row = None;
    stage::aside_ui(ui, width * text_scale(ui), |ui| {
        let search = session.searches.playback().filter(|_| solver.is_some());
        // What comes first leaves some room to the frontier.
        let height = ui.available_height() * if search.is_some() { 0.72 } else { 1.0 };
        if session.lesson.is_some() {
            let size = vec2(ui.available_width(), height);
            ui.allocate_ui(size, |ui| lesson_ui(ui, session, palette, requests));
        } else {
            let guess = feedback(session).map(|feedback| &feedback.text);
            ScrollArea::vertical().id_salt(("notes", guess)).max_height(height).min_scrolled_height(0.0).show(
                ui,
                |ui| {
                    if session.is_asking() {
                        section_ui(ui, &tr!("Predict: {score}", score = session.quiz.score()));
                        // Of one height, so that the lists below stay put.
                        let row = ui.text_style_height(&TextStyle::Body);
                        ui.vertical(|ui| {
                            ui.set_min_height(3.0 * row);
                            feedback(session).into_iter().for_each(|feedback| feedback_ui(ui, feedback, palette));
                        });
                    }
                    for caveat in &caveats {
                        ui.add_space(3.0);
                        ui.label(RichText::new(sentence(caveat)).size(12.5 * text_scale(ui)).color(rgb(palette.route)));
                    }
                    let lit = lane.and_then(|lane| lane.current_line());
                    lines.into_iter().for_each(|lines| pseudocode_ui(ui, lines, lit, !session.is_asking()));
                },
            );
        }
        let listing = Listing { hides_next: session.is_asking(), pointed };
        pointed_row = search.and_then(|search| frontier::ui(ui, search, listing));
    });
    pointed_row
}

/// On the last guess, while there is one search.
fn feedback(session: &MazeSession) -> Option<&Feedback> {
    session.last_guess().filter(|_| session.solvers().count() == 1).map(|guess| &guess.feedback)
}

fn lesson_ui(ui: &mut Ui, session: &MazeSession, palette: &Palette, requests: &mut Requests) {
    let Some(ActiveLesson { lesson, is_trying, .. }) = session.lesson else { return };
    let feedback = feedback(session);
    let (lesson_id, is_unchanged) = (LessonId::Maze(lesson), session.unchanged_lesson().is_some());
    let is_answered = feedback.is_some_and(|feedback| feedback.is_right);
    let is_due = is_unchanged && if is_trying { session.searches.is_finished() } else { is_answered };
    lesson_card_ui(ui, lesson_id, (is_trying, is_due, feedback.map(|feedback| &feedback.text)), |ui| {
        // On a phone only the top of the card shows.
        feedback.into_iter().for_each(|feedback| feedback_ui(ui, feedback, palette));
        prose_ui(
            ui,
            match (is_unchanged, is_trying, is_due) {
                (false, ..) => tr!("This is your own experiment now. The lesson waits where you left it."),
                (_, false, false) => tr!(lesson.introduction),
                (_, false, true) => tr!(lesson.because),
                (_, true, false) => tr!(lesson.trial.during),
                (_, true, true) => tr!(lesson.trial.after),
            },
        );
        let onward = match is_trying {
            true => Some(match lesson_id.next() {
                Some(next) => (tr!("Next lesson"), OpenLesson(next).into()),
                None => (tr!("Now write your own"), OpenExercise(&COURSE[0]).into()),
            }),
            false => is_unchanged.then(|| (tr!(lesson.trial.button), LessonAction::Try.into())),
        };
        let leads = is_due && onward.is_some();
        let again = session.asking_lesson().is_none().then(|| (tr!("Start again"), OpenLesson(lesson_id).into()));
        let buttons = [onward, again, Some((tr!("Close"), LessonAction::End.into()))].into_iter().flatten();
        buttons_ui(ui, buttons.map(|(text, request)| (text.to_owned(), request)).collect(), leads, requests);
    });
}

/// It is set smaller in a narrow card, and then wraps.
fn pseudocode_ui(ui: &mut Ui, lines: &[&str], lit: Option<usize>, follows: bool) {
    let (scale, size) = (text_scale(ui), 13.5 * text_scale(ui));
    section_ui(ui, tr!("Pseudocode"));
    let lines = Vec::from_iter(lines.iter().map(|line| tr!(line)));
    let width = |line: &&str| text_size(ui, line, FontId::monospace(size)).x;
    let widest = lines.iter().map(width).fold(1.0, f32::max);
    let fitting = (2.0 * size * (ui.available_width() - 14.0) / widest).floor() / 2.0;
    let font = FontId::monospace(fitting.clamp(10.0, size));
    ui.spacing_mut().item_spacing.y = 0.0;
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), lit)) != lit;
    for (number, line) in lines.iter().enumerate() {
        let frame = Frame::new().inner_margin(vec2(6.0, 2.5 * scale));
        let (text, is_lit) = (RichText::new(line.trim_start()).font(font.clone()), lit == Some(number));
        let frame = if is_lit { frame.fill(ui.visuals().selection.bg_fill).corner_radius(5) } else { frame };
        let row = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            // A line that wraps keeps its depth.
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.add_space((line.len() - line.trim_start().len()) as f32 * font.size * 0.6);
                ui.add(Label::new(if is_lit { text } else { text.weak() }).wrap());
            });
        });
        if is_lit && has_moved && follows {
            row.response.scroll_to_me(None);
        }
    }
}
