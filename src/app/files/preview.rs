//! The preview of a maze file, in which another reading, other roles or other ends are chosen before anything is replaced.

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, Color32, ColorImage, Modal, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, vec2,
};
use tailchaser_common::{
    count,
    words::{self, capitalised, sentence},
};
use tailchaser_grid::Cell;
use tailchaser_maze::{Role, SymbolGrid};
use tailchaser_render::scene::Palette;

use super::import::{LastLevel, Preview};
use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job, mode::Mode, requests::Requests, settings::Settings},
    tasks::{
        self,
        reading::{ImportedMaze, ReadAs},
    },
    ui::{
        focus,
        theme::{self, rgb},
        widgets::{named, section_ui},
    },
};

const ROLES: [(&str, Role); 4] = [
    (msgid!("Wall"), Role::Wall),
    (msgid!("Passage"), Role::Passage),
    (msgid!("Entrance"), Role::Entrance),
    (msgid!("Exit"), Role::Exit),
];
const WIDTH: f32 = 460.0;
const PICTURE_HEIGHT: f32 = 260.0;
/// A larger maze is shown with fewer pixels than it has cells.
const MAX_PIXELS: u16 = 1024;

pub fn plugin(app: &mut App) {
    app.init_resource::<PreviewResult>()
        .add_systems(Update, import_again.in_set(FrameSystems::Show))
        .add_observer(apply_action);
}

#[derive(Event, Clone, Copy)]
enum PreviewAction {
    /// For the symbol with this index.
    SetRole(usize, Role),
    /// The reading with this index.
    Choose(usize),
    Invert,
    SwapEnds,
    Accept,
    Cancel,
}

/// The maze that the symbols make in their present roles.
#[derive(Resource, Default)]
pub struct PreviewResult {
    job: Option<Job<ImportedMaze>>,
    outcome: Option<Result<ImportedMaze>>,
    /// It counts the outcomes, so that the picture is made once for each.
    number: u32,
}

fn import_again(preview: Option<Res<Preview>>, mut result: ResMut<PreviewResult>, mut activity: ResMut<Activity>) {
    if let Some(preview) = preview.filter(|preview| preview.is_changed()) {
        let input = (preview.symbols.clone(), preview.purpose);
        result.job = Some(Job::start(async || tasks::IMPORT_MAZE.run(input).await));
    }
    if let Some(outcome) = result.job.as_mut().and_then(Job::poll) {
        *result = PreviewResult { job: None, outcome: Some(outcome), number: result.number + 1 };
    }
    activity.waits_if(result.job.is_some());
}

fn apply_action(
    action: On<PreviewAction>,
    mut preview: If<ResMut<Preview>>,
    mut result: ResMut<PreviewResult>,
    mut commands: Commands,
) {
    let mut edit = |change: &dyn Fn(&mut SymbolGrid)| {
        change(&mut preview.symbols);
        preview.chosen = preview.choices.iter().position(|(_, summary)| *summary == preview.symbols.summary());
    };
    match *action {
        PreviewAction::SetRole(index, role) => edit(&|symbols| symbols.set_role(index, role)),
        PreviewAction::Invert => edit(&SymbolGrid::invert),
        PreviewAction::SwapEnds => edit(&SymbolGrid::swap_ends),
        PreviewAction::Choose(index) => {
            if let Some(symbols) = preview.choices.get(index).map(|(symbols, _)| symbols.clone()) {
                (preview.symbols, preview.chosen) = (symbols, Some(index));
            }
        }
        PreviewAction::Accept if result.job.is_some() || !matches!(result.outcome, Some(Ok(_))) => {}
        PreviewAction::Accept | PreviewAction::Cancel => {
            commands.remove_resource::<Preview>();
            result.job = None;
            if let (Some(Ok(outcome)), PreviewAction::Accept) = (result.outcome.take(), *action) {
                commands.queue(preview.clone().accept(outcome));
            }
        }
    }
}

fn colour(role: Option<Role>, palette: &Palette) -> Color32 {
    rgb(match role {
        Some(Role::Wall) => palette.maze_wall,
        Some(Role::Entrance) => palette.entrance,
        Some(Role::Exit) => palette.exit,
        Some(Role::Passage | Role::Costly(_)) | None => palette.passage,
    })
}

/// With the ends that would be used, whether or not they are marked.
fn picture(symbols: &SymbolGrid, outcome: Option<&ImportedMaze>, palette: &Palette) -> ColorImage {
    let step = usize::from(symbols.size.width().max(symbols.size.height()).div_ceil(MAX_PIXELS));
    let [columns, rows] = [symbols.size.width(), symbols.size.height()].map(|side| (0..side).step_by(step));
    let role = |cell| match outcome.map(|outcome| &outcome.parsed.maze) {
        Some(maze) if cell == maze.entrance() => Some(Role::Entrance),
        Some(maze) if maze.is_exit(cell) => Some(Role::Exit),
        _ => symbols.role(cell),
    };
    let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)));
    ColorImage::new([columns.len(), rows.len()], cells.map(|cell| colour(role(cell), palette)).collect())
}

pub fn preview_ui(
    InMut(ui): InMut<Ui>,
    preview: If<Res<Preview>>,
    result: Res<PreviewResult>,
    settings: Res<Settings>,
    mut shown: Local<Option<(u32, TextureHandle)>>,
    mut requests: ResMut<Requests>,
) {
    let (context, palette, room) = (ui.ctx(), &settings.palette(), ui.ctx().viewport_rect().size());
    let Some(outcome) = &result.outcome else { return };
    shown.take_if(|(number, _)| *number != result.number);
    let (_, texture) = shown.get_or_insert_with(|| {
        let picture = picture(&preview.symbols, outcome.as_ref().ok(), palette);
        (result.number, context.load_texture("preview", picture, TextureOptions::NEAREST))
    });
    let modal = Modal::new("preview".into()).frame(theme::dialog_frame(context)).show(context, |ui| {
        ui.set_width(WIDTH.min(room.x - 56.0));
        ui.heading(tr!("Is this how to read {name}?", name = preview.name));
        let height = (room.y - 150.0 - if room.x < WIDTH { 40.0 } else { 0.0 }).max(40.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let space = vec2(ui.available_width(), PICTURE_HEIGHT.min(room.y / 3.0));
            let size = texture.size_vec2() * (space / texture.size_vec2()).min_elem();
            ui.vertical_centered(|ui| {
                ui.add(egui::Image::new((texture.id(), size)).alt_text(tr!("The maze as it is read")))
            });
            words_ui(ui, &preview.symbols, outcome, palette);
            choices_ui(ui, &preview, &mut requests);
            symbols_ui(ui, &preview.symbols, palette, &mut requests);
            focus::follow(ui);
        });
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            let can_accept = outcome.is_ok() && result.job.is_none();
            let is_entered = focus::is_enter_free(context);
            let accept = ui.add_enabled(can_accept, Button::new(tr!("Open it so")).selected(can_accept));
            requests.send_if(accept.clicked() || is_entered, PreviewAction::Accept);
            let invert = ui.button(tr!("Invert")).on_hover_text(tr!("Swap walls and passages"));
            requests.send_if(invert.clicked(), PreviewAction::Invert);
            if preview.purpose == ReadAs::Maze {
                let swap = ui.button(tr!("Swap ends")).on_hover_text(tr!("Go from the exit to the entrance"));
                requests.send_if(swap.clicked(), PreviewAction::SwapEnds);
            }
            requests.send_if(ui.button(tr!("Cancel")).clicked(), PreviewAction::Cancel);
        });
    });
    requests.send_if(modal.should_close(), PreviewAction::Cancel);
}

/// The advice that follows a first sentence names flags, which the buttons here stand for.
fn words_ui(ui: &mut Ui, symbols: &SymbolGrid, outcome: &Result<ImportedMaze>, palette: &Palette) {
    let first_sentence = |text: &str| sentence(&capitalised(words::split_first_sentence(text).0));
    match outcome {
        Ok(ImportedMaze { parsed, .. }) => {
            ui.weak(first_sentence(&parsed.description.replace(". ", ".\u{a0}")));
            symbols.doubts.iter().for_each(|doubt| _ = ui.colored_label(rgb(palette.route), first_sentence(doubt)));
        }
        Err(error) => _ = ui.colored_label(rgb(palette.danger), first_sentence(&error.to_string())),
    }
}

fn choices_ui(ui: &mut Ui, preview: &Preview, requests: &mut Requests) {
    if !preview.choices.is_empty() {
        section_ui(ui, &tr!("It can be read in {count} ways", count = preview.choices.len()));
    }
    for (index, (_, summary)) in preview.choices.iter().enumerate() {
        requests.send_if(ui.radio(preview.chosen == Some(index), summary).clicked(), PreviewAction::Choose(index));
    }
}

/// An entry of the File menu, in the mode that has opened a level.
pub fn level_item_ui(
    InMut(ui): InMut<Ui>,
    last: If<Res<LastLevel>>,
    mode: Res<State<Mode>>,
    mut requests: ResMut<Requests>,
) {
    let LastLevel(owner, file) = &**last;
    if owner == mode.get() && ui.button(tr!("Read the level differently…")).on_hover_text(&file.name).clicked() {
        requests.send(file.clone());
    }
}

fn symbols_ui(ui: &mut Ui, symbols: &SymbolGrid, palette: &Palette, requests: &mut Requests) {
    section_ui(ui, tr!("What each symbol is"));
    for (index, symbol) in symbols.symbols.iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("⏹").color(colour(symbol.role, palette)));
            let label = ui.label(RichText::new(symbol.label()).monospace()).on_hover_text(count::cells(symbol.count));
            ui.add_space((52.0 - label.rect.width()).max(0.0));
            for (name, role) in ROLES.map(|(name, role)| (tr!(name), role)) {
                let button = ui.add(Button::new(name).selected(symbol.role == Some(role)));
                let is_chosen =
                    named(button, &tr!("{symbol} is {role}", symbol = symbol.label(), role = name)).clicked();
                requests.send_if(is_chosen, PreviewAction::SetRole(index, role));
            }
        });
    }
}
