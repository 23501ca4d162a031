//! The card of a user's program: its source, its variables, what it has printed, and its marks.

use bevy_egui::egui::{
    Align, Align2, Button, FontId, Frame, Image, Label, Layout, Popup, Rect, RichText, ScrollArea, Sense, Ui, Vec2,
    vec2,
};
use tailchaser_common::words;
use tailchaser_maze::program::{Expect, Input, Marks, MazeChoice, Row, Stepping, TracePlayback};
use tailchaser_render::scene::{CellStyle, Palette};

use super::legend;
use crate::app::{
    core::requests::Requests,
    modes::maze::{
        program::{ProgramAction, STEPPING, UserProgram},
        session::MazeSession,
    },
    ui::{
        stage,
        theme::rgb,
        widgets::{leading_button_ui, named, section_ui, text_scale, text_size},
    },
};
use crate::exercise::PATHS;

const WIDTH: f32 = 470.0;
const PRINTED_LINES: usize = 200;
/// A card that is lower than this, in logical points at the usual size of type, scrolls as a whole.
const LEAST_HEIGHT: f32 = 300.0;

pub fn ui(ui: &mut Ui, session: &MazeSession, program: &UserProgram, palette: &Palette, requests: &mut Requests) {
    let playback = session.searches.animation().and_then(|animation| animation.program());
    stage::aside_ui(ui, WIDTH * text_scale(ui), |ui| {
        let height = ui.available_height().max(LEAST_HEIGHT);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let top = ui.cursor().top();
            if !session.look.presents {
                heading_ui(ui, program, palette, requests);
            }
            let rows = playback.map(TracePlayback::rows).unwrap_or_default();
            let has_printed = playback.is_some_and(|playback| !playback.trace().printed().is_empty());
            let (left, line) = (height - (ui.cursor().top() - top) - 32.0, 20.0 * text_scale(ui));
            let printed = if has_printed { (0.12 * left / text_scale(ui)).max(line) } else { 0.0 };
            let lists = rows.iter().filter(|row| row.has_list).count() as f32;
            let hides_source = session.look.hides_pseudocode && playback.is_some();
            let variables =
                ((rows.len() as f32 + 0.8 * lists + 1.0) * line).min(left * if hides_source { 0.7 } else { 0.34 });
            let headings = (line + 12.0) * (f32::from(has_printed) + f32::from(playback.is_some()));
            if !hides_source {
                let height = left - printed - headings - if playback.is_some() { variables } else { 0.0 };
                source_ui(ui, &program.source, playback, height, palette);
            }
            let Some(playback) = playback else { return };
            section_ui(ui, tr!("Variables"));
            area(ui, "variables", variables).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
                rows.iter().for_each(|row| variable_ui(ui, row, program, playback, palette, requests));
            });
            if has_printed {
                section_ui(ui, tr!("Printed"));
                printed_ui(ui, playback.printed(), printed);
            }
        });
    });
}

/// What goes with the editor: the variables, beside what has been printed.
pub fn output_ui(ui: &mut Ui, session: &MazeSession, palette: &Palette, requests: &mut Requests) {
    let playback = session.searches.animation().and_then(|animation| animation.program());
    let Some((program, playback)) = session.running_program().zip(playback) else {
        section_ui(ui, tr!("Variables"));
        ui.weak(tr!(
            "When your code runs, each variable that holds cells is drawn, and is listed here with what you print."
        ));
        return;
    };
    ui.horizontal(|ui| {
        ui.weak(tr!("Step"));
        stepping_ui(ui, program, requests);
    });
    let height = ui.available_height();
    let mut variables_ui = |ui: &mut Ui, height| {
        area(ui, "variables", height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
            playback.rows().iter().for_each(|row| variable_ui(ui, row, program, playback, palette, requests));
        });
    };
    if playback.trace().printed().is_empty() {
        return variables_ui(ui, height);
    }
    ui.columns_const(|[left, right]| {
        variables_ui(left, height);
        right.weak(tr!("Printed"));
        let height = right.available_height();
        printed_ui(right, playback.printed(), height);
    });
}

fn stepping_ui(ui: &mut Ui, program: &UserProgram, requests: &mut Requests) {
    for (text, stepping) in [(tr!("By line"), Stepping::Line), (tr!("By change"), Stepping::Change)] {
        let button = ui.selectable_label(program.view.stepping == stepping, text).on_hover_text(STEPPING.tooltip());
        requests.send_if(button.clicked(), ProgramAction::StepBy(stepping));
    }
}

/// Of one height whatever it holds, so that what follows stays put.
fn area(ui: &Ui, name: &str, height: f32) -> ScrollArea {
    let height = height.max(ui.spacing().interact_size.y);
    ScrollArea::vertical().id_salt(name).auto_shrink(false).max_height(height).min_scrolled_height(height)
}

fn heading_ui(ui: &mut Ui, program: &UserProgram, palette: &Palette, requests: &mut Requests) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = named(ui.add(Button::new("🗙").frame(false)), tr!("Close the program"));
            requests.send_if(close.on_hover_text(tr!("Close the program")).clicked(), ProgramAction::Close);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title =
                    RichText::new(format!("{}.py", program.name)).size(17.0).color(ui.visuals().hyperlink_color);
                ui.add(Label::new(title).truncate());
            });
        });
    });
    if program.launcher.is_none() {
        let warning =
            tr!("It will run with your rights, and again whenever it is saved. It can read and change your files, \
            so run only code that you trust.");
        ui.label(RichText::new(warning).small().weak());
        requests.send_if(leading_button_ui(ui, tr!("Run it"), 16.0, palette).clicked(), ProgramAction::Run);
        return requests
            .send_any(program.maze_question.clone().filter(|_| ui.button(tr!("Only open its maze…")).clicked()));
    }
    ui.horizontal_wrapped(|ui| {
        stepping_ui(ui, program, requests);
        if program.has_solve == Some(true) {
            ui.menu_button(tr!("Check it"), |ui| {
                for (text, expect) in PATHS.map(|(text, expect)| (tr!(text), expect)) {
                    requests.send_if(ui.button(text).clicked(), ProgramAction::Check(expect));
                }
            });
        }
        if program.has_solve == Some(true) {
            ui.menu_button(tr!("Run again"), |ui| {
                for (text, input) in [(tr!("As a script"), Input::Own), (tr!("Its solve, on my maze"), Input::Ours)] {
                    requests.send_if(ui.button(text).clicked(), ProgramAction::RunOn(input));
                }
            });
        } else {
            requests.send_if(ui.button(tr!("Run again")).clicked(), ProgramAction::RunOn(Input::Own));
        }
    });
    program.marks.iter().for_each(|(expect, marks)| marks_ui(ui, *expect, marks, palette, requests));
}

fn marks_ui(
    ui: &mut Ui,
    expect: Expect,
    Marks { mazes, passed, fault }: &Marks,
    palette: &Palette,
    requests: &mut Requests,
) {
    let colour = if fault.is_some() { palette.danger } else { palette.success };
    Frame::new().fill(rgb(palette.surface.mix(colour, 0.16))).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let marks = match expect {
            Expect::Any => tr!("It passes {passed} of {mazes} mazes, for any path."),
            Expect::Shortest => tr!("It passes {passed} of {mazes} mazes, for a shortest path."),
            Expect::Cheapest => tr!("It passes {passed} of {mazes} mazes, for a cheapest path."),
        };
        ui.colored_label(rgb(colour), marks);
        fault.iter().for_each(|fault| {
            _ = ui.label(
                RichText::new(if fault.is_in_loading {
                    fault.message.clone()
                } else {
                    tr!("On a {size} maze: {message}", size = fault.maze.size(), message = fault.message)
                })
                .size(13.0),
            )
        });
        ui.horizontal(|ui| {
            requests.send_if(
                fault.is_some() && ui.add(Button::new(tr!("Show me")).selected(true)).clicked(),
                ProgramAction::ShowFault,
            );
            requests.send_if(ui.button(tr!("Hide")).clicked(), ProgramAction::HideMarks);
        });
    });
}

/// It scrolls only when the lit line would be out of sight, which keeps a loop still.
fn source_ui(ui: &mut Ui, source: &[String], playback: Option<&TracePlayback>, height: f32, palette: &Palette) {
    let (scale, lit) = (text_scale(ui), playback.and_then(TracePlayback::current_line));
    let is_error = playback.is_some_and(|playback| playback.is_finished() && playback.trace().answer().error.is_some());
    let (digits, widest) =
        (source.len().max(1).ilog10() as usize + 1, source.iter().map(|line| line.chars().count()).max().unwrap_or(0));
    let letter = text_size(ui, "0", FontId::monospace(100.0)).x / 100.0;
    let fitting = (ui.available_width() - 18.0) / letter / (widest.min(72) + digits + 1) as f32;
    let font = FontId::monospace((2.0 * fitting.clamp(11.0 * scale.powf(0.6), 13.5 * scale)).floor() / 2.0);
    let (row, width) = ((font.size * 1.4).round(), (widest + digits + 3) as f32 * letter * font.size);

    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), lit)) != lit;
    let well = Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6).inner_margin(vec2(2.0, 4.0));
    well.show(ui, |ui| {
        area(ui, "source", height - 8.0).hscroll(true).show_viewport(ui, |ui, seen| {
            let (whole, _) =
                ui.allocate_exact_size(vec2(width.max(seen.width()), row * source.len() as f32), Sense::hover());
            let rect_of =
                |line: usize| Rect::from_min_size(whole.min + vec2(0.0, row * line as f32), vec2(whole.width(), row));
            let lines =
                source.iter().enumerate().skip((seen.top() / row) as usize).take((seen.height() / row) as usize + 2);
            for (number, line) in lines {
                let (rect, is_lit, painter) = (rect_of(number), lit == Some(number), ui.painter());
                if is_lit {
                    let fill = if is_error {
                        rgb(palette.surface.mix(palette.danger, 0.5))
                    } else {
                        ui.visuals().selection.bg_fill
                    };
                    painter.rect_filled(rect, 4.0, fill);
                }
                let (text, faint) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
                let start = rect.left_center() + vec2(4.0 + digits as f32 * letter * font.size, 0.0);
                painter.text(
                    start,
                    Align2::RIGHT_CENTER,
                    number + 1,
                    font.clone(),
                    if is_lit { text } else { faint.gamma_multiply(0.6) },
                );
                let colour = if is_lit || lit.is_none() { text } else { text.lerp_to_gamma(faint, 0.6) };
                painter.text(
                    start + vec2(1.2 * letter * font.size, 0.0),
                    Align2::LEFT_CENTER,
                    line,
                    font.clone(),
                    colour,
                );
            }
            let is_unseen = |&line: &usize| !(seen.top()..seen.bottom() - row).contains(&(row * line as f32));
            if let Some(line) = lit.filter(|line| has_moved && is_unseen(line)) {
                let target = rect_of(line).top() - whole.top() - seen.height() / 3.0;
                ui.scroll_with_delta_animation(
                    vec2(0.0, seen.top() - target),
                    bevy_egui::egui::style::ScrollAnimation::none(),
                );
            }
        });
    });
}

fn variable_ui(
    ui: &mut Ui,
    row: &Row,
    program: &UserProgram,
    playback: &TracePlayback,
    palette: &Palette,
    requests: &mut Requests,
) {
    let scale = text_scale(ui);
    let (side, font) = (15.0 * scale, FontId::monospace(12.5 * scale));
    ui.spacing_mut().interact_size.y = 20.0 * scale;
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    ui.horizontal(|ui| {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        if let Some(glyph) = row.glyph.filter(|_| !row.is_hidden) {
            let sample =
                legend::sample(ui, CellStyle::Variable(glyph), palette, (side * ui.pixels_per_point()).round() as u32);
            Image::new((sample.id(), swatch.size())).paint_at(ui, swatch);
        }
        let name = RichText::new(tailchaser_maze::program::label(&row.name)).font(font.clone());
        let name = if row.is_hidden {
            name.strikethrough().weak()
        } else if row.is_in_scope {
            name
        } else {
            name.weak()
        };
        let button = ui.add(Button::new(name).frame_when_inactive(false).sense(if row.hides_as.is_some() {
            Sense::click()
        } else {
            Sense::hover()
        }));
        if let Some(name) = &row.hides_as {
            let button = button.on_hover_text(if row.is_hidden { tr!("Draw it again") } else { tr!("Hide it") });
            requests.send_if(button.clicked(), ProgramAction::ToggleHidden(name.clone()));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if scale == 1.0 && playback.trace().given().is_none() {
                requests.send_any(correction_ui(ui, row, playback, &program.view.maze).map(ProgramAction::ReadMazeAs));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&row.summary).size(12.5 * scale).weak()).truncate())
            });
        });
    });
    if row.has_list {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0 * scale), Sense::hover());
        let font = FontId::monospace(11.0 * scale);
        let letters = (rect.width() - side - 10.0) / text_size(ui, "0", font.clone()).x;
        ui.painter().text(
            rect.left_center() + vec2(side + 10.0, 0.0),
            Align2::LEFT_CENTER,
            row.list(letters as usize),
            font,
            ui.visuals().text_color(),
        );
    }
}

/// For a script whose maze has been guessed wrongly.
fn correction_ui(ui: &mut Ui, row: &Row, playback: &TracePlayback, now: &MazeChoice) -> Option<MazeChoice> {
    let button = |text| Button::new(RichText::new(text).small().weak()).frame_when_inactive(false);
    if row.could_be_maze {
        return ui
            .add(button(tr!("Use as maze")))
            .clicked()
            .then(|| MazeChoice { variable: Some(row.name.clone()), ..MazeChoice::default() });
    }
    let mut chosen = None;
    Popup::menu(&row.is_maze.then(|| ui.add(button(tr!("Misread?"))))?).show(|ui| {
        let mut item_ui = |text: &str, is_on: bool, choice: MazeChoice| {
            chosen = ui.selectable_label(is_on, text).clicked().then_some(choice).or(chosen.take());
        };
        for (symbol, is_wall) in playback.symbols() {
            item_ui(
                &tr!("A wall is {symbol:?}", symbol = words::plain_line(&symbol, 20)),
                is_wall,
                MazeChoice { wall: Some(symbol.clone()), ..now.clone() },
            );
        }
        for (text, is_so) in [(tr!("A cell is (row, column)"), false), (tr!("A cell is (x, y)"), true)] {
            item_ui(text, now.column_first == Some(is_so), MazeChoice { column_first: Some(is_so), ..now.clone() });
        }
        item_ui(tr!("Work it all out"), *now == MazeChoice::default(), MazeChoice::default());
    });
    chosen
}

fn printed_ui(ui: &mut Ui, printed: &str, height: f32) {
    let last: Vec<&str> = printed.lines().rev().take(PRINTED_LINES).collect();
    area(ui, "printed", height).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in last.into_iter().rev() {
            let line = words::terminal_line(&String::from_iter(line.chars().take(2000)));
            ui.add(Label::new(RichText::new(line).font(FontId::monospace(12.0 * text_scale(ui)))).truncate());
        }
    });
}
