//! The editor's card: its buttons, the code, and what is wrong with that.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    Align, Button, FontId, Frame, Label, Layout, Margin, Panel, ProgressBar, RichText, ScrollArea, TextWrapMode, Ui,
    vec2,
};
use tailchaser_render::scene::{Colour, Palette};

use super::{
    Draft, Editor, ToHost, brief,
    check::Checks,
    control::{CHECK, EditorAction, Execute, RUN},
    marking::MarkingAction,
    opening::{Close, OpenDraft},
    teacher::OpenForm,
    text_area::{self, Lit},
};
use crate::{
    app::{
        core::{course::OpenExercise, requests::Requests},
        files::links::COPY_LINK,
        platform::{Platform, python},
        ui::{
            alerts,
            stage::{self, AsideSize},
            theme::rgb,
            widgets::{item_ui, named, options_ui, shortcut_ui, text_size},
        },
    },
    exercise::{PATHS, Subject, Verdict},
};

const SIZE: AsideSize =
    AsideSize { width: 600.0, share: 0.52, least_width: 330.0, least_height: 420.0, height_share: 0.62 };
/// In a lower stage, or under the board, the host's output shares the card with the code.
const MIN_HEIGHT_FOR_OUTPUT_UNDER_BOARD: f32 = 480.0;
const MIN_WIDTH_FOR_SYMBOLS: f32 = 400.0;
const OUTPUT_SHARE: f32 = 0.27;

/// How the open draft's program stands, as its host sees it.
#[derive(Default)]
pub struct RunState {
    pub is_running: bool,
    /// The index of the line that the step on show runs.
    pub line: Option<usize>,
    /// What stopped it, and at which line, from 1.
    pub error: Option<(String, Option<u32>)>,
}

#[derive(SystemParam)]
pub struct EditorPanel<'w, 's> {
    pub editor: ResMut<'w, Editor>,
    checks: Query<'w, 's, (), With<Checks>>,
    platform: Res<'w, Platform>,
}

/// What a host shows of the run, such as its variables and prints.
pub type Output<'a> = Option<&'a mut dyn FnMut(&mut Ui, &mut Requests)>;

impl EditorPanel<'_, '_> {
    pub fn ui(&mut self, ui: &mut Ui, run: &RunState, mut output: Output, palette: &Palette, requests: &mut Requests) {
        let (is_checking, is_handheld) = (!self.checks.is_empty(), self.platform.is_handheld);
        let has_marks = self.editor.has_marks;
        let Some(draft) = self.editor.draft_mut() else { return };
        // A keyboard would cover the task.
        draft.wants_cursor &= !is_handheld;
        draft.wants_focus &= !is_handheld;
        let is_as_run = draft.program.as_ref().is_some_and(|program| program.source() == draft.code().as_bytes());
        draft.verdict.take_if(|verdict| verdict.fault.is_none() && !is_as_run);
        let free = ui.available_size();
        let is_roomy =
            free.x > free.y && free.x * SIZE.share >= SIZE.least_width && free.y >= MIN_HEIGHT_FOR_OUTPUT_UNDER_BOARD;
        stage::sized_aside_ui(ui, SIZE, |ui| {
            ui.add_space(4.0);
            toolbar_ui(ui, draft, run.is_running || is_checking, has_marks, palette, requests);
            let tab = tabs_ui(ui, draft, output.is_some() && !is_roomy);
            let line = |number: Option<u32>| Some(number? as usize - 1).filter(|&line| draft.has_line_as_run(line));
            let fault = draft.verdict.as_ref().and_then(|verdict| verdict.fault.as_ref());
            let error = run.error.as_ref().and_then(|error| error.1).or(fault.and_then(|fault| fault.line));
            let step = line(run.line.map(|index| index as u32 + 1));
            let lit = Lit { step, error: line(error.filter(|&number| number > 0)) };
            messages_ui(ui, draft, run, is_checking, palette, requests);
            match (tab, &mut output) {
                (Tab::Task, _) => {
                    _ = ScrollArea::vertical().show(ui, |ui| brief::task_ui(ui, draft, palette, requests))
                }
                (Tab::Output, Some(output)) => output(ui, requests),
                _ => text_area::ui(ui, draft, lit, palette, requests),
            }
        });
        if let Some(output) = output.filter(|_| is_roomy) {
            let card =
                Frame::new().fill(ui.visuals().panel_fill).corner_radius(10).inner_margin(Margin::symmetric(8, 4));
            let card = card.outer_margin(Margin { left: 10, right: 8, top: 2, bottom: 4 });
            let height = (free.y - ui.available_width() - 30.0).clamp(OUTPUT_SHARE * free.y, 0.4 * free.y);
            let panel = Panel::bottom("output").resizable(false).exact_size(height.floor());
            panel.show_separator_line(false).frame(card).show(ui, |ui| output(ui, requests));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Task,
    Code,
    Output,
}

/// What has no room of its own takes turns with the code.
fn tabs_ui(ui: &mut Ui, draft: &Draft, has_output: bool) -> Tab {
    let task = (draft.has_exercise() && !brief::is_in_side_panel(ui)).then_some((tr!("Task"), Tab::Task));
    let tabs: Vec<_> = [task, Some((tr!("Code"), Tab::Code)), has_output.then_some((tr!("Output"), Tab::Output))]
        .into_iter()
        .flatten()
        .collect();
    let id = ui.id().with(&draft.key);
    let chosen = ui.data(|data| data.get_temp(id)).unwrap_or(tabs[0].1);
    let chosen = if tabs.iter().any(|tab| tab.1 == chosen) { chosen } else { Tab::Code };
    if let Some(clicked) = (tabs.len() > 1).then(|| options_ui(ui, &tabs, chosen)).flatten() {
        ui.data_mut(|data| data.insert_temp(id, clicked));
    }
    chosen
}

fn toolbar_ui(ui: &mut Ui, draft: &Draft, is_busy: bool, has_marks: bool, palette: &Palette, requests: &mut Requests) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let is_narrow = ui.available_width() < MIN_WIDTH_FOR_SYMBOLS;
        let text = |symbol: &str, word: &str| if is_narrow { word.to_owned() } else { format!("{symbol}  {word}") };
        ui.spacing_mut().button_padding.x = if is_narrow { 5.0 } else { 9.0 };
        let run = RichText::new(text("▶", tr!("Run"))).color(rgb(palette.background));
        named(shortcut_ui(ui, Button::new(run).fill(rgb(palette.success)), RUN, requests), tr!("Run the code"));
        let stop = named(ui.add_enabled(is_busy, Button::new(text("⏹", tr!("Stop")))), tr!("Stop the code"));
        requests.send_if(stop.clicked(), EditorAction::Stop);
        if draft.has_exercise() {
            named(shortcut_ui(ui, Button::new(text("✔", tr!("Check"))).selected(true), CHECK, requests), tr!("Check"));
        } else if draft.subject() == Subject::Maze {
            ui.menu_button(tr!("Check for…"), |ui| {
                for (text, expect) in PATHS.map(|(text, expect)| (tr!(text), expect)) {
                    requests.send_if(ui.button(text).clicked(), Execute::CheckFor(expect));
                }
            });
        }
        named(ui.menu_button(tr!("More"), |ui| more_ui(ui, draft, requests)).response, tr!("More for this code"));
        requests.send_if(has_marks && ui.button(tr!("Marks")).clicked(), MarkingAction::Show);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = named(ui.add(Button::new("🗙").frame(false)), tr!("Close the editor"));
            requests.send_if(close.on_hover_text(tr!("Close the editor. Your code is kept")).clicked(), Close);
            ui.add_space(4.0);
            if text_size(ui, draft.title(), FontId::proportional(14.0)).x < ui.available_width() {
                ui.weak(draft.title());
            }
        });
    });
}

fn more_ui(ui: &mut Ui, draft: &Draft, requests: &mut Requests) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    if draft.subject() == Subject::Snake {
        requests.send_if(ui.button(tr!("Race against it")).clicked(), Execute::Race);
        requests.send_if(ui.button(tr!("Benchmark it")).clicked(), Execute::Benchmark);
        ui.separator();
    }
    item_ui(ui, tr!("Copy a link to it"), COPY_LINK, requests);
    requests.send_if(ui.button(tr!("Save as .py…")).clicked(), EditorAction::Save);
    let make = ui
        .button(tr!("Make an exercise of it…"))
        .on_hover_text(tr!("With this code as the starter, to hand out as a link"));
    requests.send_if(make.clicked(), ToHost::NameScene(|scene| OpenForm(scene).into()));
    ui.separator();
    if draft.has_exercise() {
        let text = [tr!("Back to its own maze"), tr!("Back to its first game")][draft.subject() as usize];
        requests.send_if(ui.button(text).clicked(), OpenDraft(draft.key.clone()));
    }
    let is_changed = draft.starter.as_ref().is_some_and(|starter| starter != draft.code());
    let again =
        ui.add_enabled(is_changed, Button::new(tr!("Start again"))).on_hover_text(tr!("What you have written is kept"));
    requests.send_if(again.clicked(), EditorAction::StartAgain);
    requests.send_if(ui.button(tr!("Delete…")).clicked(), EditorAction::AskToDelete);
}

/// Under the code, so that its lines stay put.
fn messages_ui(
    ui: &mut Ui,
    draft: &Draft,
    run: &RunState,
    is_checking: bool,
    palette: &Palette,
    requests: &mut Requests,
) {
    let loading = python::loading_share();
    if loading.is_none() && !is_checking && run.error.is_none() && draft.verdict.is_none() {
        return;
    }
    let (most, frame) = ((0.42 * ui.available_height()).max(80.0), Frame::new().inner_margin(Margin::symmetric(0, 4)));
    Panel::bottom("messages").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
            if let Some(share) = loading {
                ui.add(ProgressBar::new(share).text(tr!("Loading Python…")).fill(ui.visuals().selection.bg_fill));
            } else if is_checking {
                tinted_ui(ui, palette.accent, palette, |ui| _ = ui.label(tr!("Checking…")));
            }
            draft.verdict.iter().for_each(|verdict| verdict_ui(ui, draft, verdict, palette, requests));
            let is_told = |line| {
                draft
                    .verdict
                    .iter()
                    .flat_map(|verdict| &verdict.fault)
                    .any(|fault| fault.line.is_some() && fault.line == line)
            };
            if let Some((message, _)) = run.error.as_ref().filter(|error| !is_told(error.1)) {
                let text = RichText::new(message).font(FontId::monospace(12.0));
                tinted_ui(ui, palette.danger, palette, |ui| _ = alerts::label_ui(ui, text));
            }
        });
    });
}

fn tinted_ui(ui: &mut Ui, colour: Colour, palette: &Palette, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(rgb(palette.surface.mix(colour, 0.16))).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

fn verdict_ui(ui: &mut Ui, draft: &Draft, verdict: &Verdict, palette: &Palette, requests: &mut Requests) {
    let (colour, word) =
        if verdict.fault.is_some() { (palette.danger, tr!("Not yet")) } else { (palette.success, tr!("✔  Passed")) };
    tinted_ui(ui, colour, palette, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hide = named(ui.add(Button::new("🗙").frame(false)), tr!("Hide the result"));
                requests.send_if(hide.clicked(), EditorAction::HideVerdict);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let headline = RichText::new(tr!("{result}: {score}", result = word, score = verdict.score))
                        .size(15.0)
                        .color(rgb(colour));
                    ui.add(Label::new(headline).truncate());
                });
            });
        });
        match (&verdict.fault, draft.exercise.as_ref().map(|exercise| exercise.in_course)) {
            (Some(fault), _) => _ = alerts::label_ui(ui, RichText::new(&fault.message).size(13.0)),
            (None, Some(Some(entry))) => {
                if let Some(next) = entry.next() {
                    let button = Button::new(tr!("Next: {title}", title = next.title()))
                        .selected(true)
                        .min_size(vec2(0.0, 28.0));
                    requests.send_if(ui.add(button).clicked(), OpenExercise(next));
                }
            }
            (None, Some(None)) => {
                ui.horizontal_wrapped(|ui| {
                    ui.label(tr!("To hand it in:"));
                    requests.send_if(ui.button(tr!("Copy a link")).clicked(), COPY_LINK.event);
                    requests.send_if(ui.button(tr!("Save a file…")).clicked(), EditorAction::Save);
                });
            }
            (None, None) => {}
        }
    });
}
