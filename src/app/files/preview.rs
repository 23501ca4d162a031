//! The look at a maze file, in which another reading, other roles or other ends are chosen before anything is replaced.

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, Color32, ColorImage, Key, Modal, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, vec2,
};
use tailchaser_common::words::{capitalised, counted};
use tailchaser_grid::Cell;
use tailchaser_maze::{Role, SymbolGrid};
use tailchaser_render::scene::Palette;

use super::draft::{LastLevel, Preview};
use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job, mode::Mode, requests::Requests, settings::Settings},
    tasks::{
        self,
        reading::{ImportedMaze, Use},
    },
    ui::{
        focus,
        theme::{self, ink},
        widgets::{named, section_ui},
    },
};

const ROLES: [(&str, Role); 4] =
    [("Wall", Role::Wall), ("Passage", Role::Passage), ("Entrance", Role::Entrance), ("Exit", Role::Exit)];
const WIDTH: f32 = 460.0;
const PICTURE_HEIGHT: f32 = 260.0;
/// A larger maze is shown with fewer pixels than it has cells.
const MOST_PIXELS: u16 = 1024;

pub fn plugin(app: &mut App) {
    app.init_resource::<Verdict>().add_systems(Update, judge.in_set(FrameSystems::Show)).add_observer(decide);
}

#[derive(Event, Clone, Copy)]
enum Decision {
    /// For the symbol with this place.
    Give(usize, Role),
    /// The reading with this place.
    Choose(usize),
    Invert,
    SwapEnds,
    Accept,
    Cancel,
}

/// What the symbol grid comes to under its present legend.
#[derive(Resource, Default)]
pub struct Verdict {
    job: Option<Job<ImportedMaze>>,
    outcome: Option<Result<ImportedMaze>>,
    /// It counts the outcomes, so that the picture is made once for each.
    number: u32,
}

fn judge(preview: Option<Res<Preview>>, mut verdict: ResMut<Verdict>, mut activity: ResMut<Activity>) {
    if let Some(preview) = preview.filter(|preview| preview.is_changed()) {
        let input = (preview.symbol_grid.clone(), preview.purpose);
        verdict.job = Some(Job::start(async || tasks::IMPORT_MAZE.run(input).await));
    }
    if let Some(outcome) = verdict.job.as_mut().and_then(Job::poll) {
        *verdict = Verdict { job: None, outcome: Some(outcome), number: verdict.number + 1 };
    }
    activity.waits_if(verdict.job.is_some());
}

fn decide(
    decision: On<Decision>,
    mut preview: If<ResMut<Preview>>,
    mut verdict: ResMut<Verdict>,
    mut commands: Commands,
) {
    let mut edit = |change: &dyn Fn(&mut SymbolGrid)| {
        change(&mut preview.symbol_grid);
        preview.chosen = preview.choices.iter().position(|(_, summary)| *summary == preview.symbol_grid.summary());
    };
    match *decision {
        Decision::Give(place, role) => edit(&|symbol_grid| symbol_grid.give(place, role)),
        Decision::Invert => edit(&SymbolGrid::invert),
        Decision::SwapEnds => edit(&SymbolGrid::swap_ends),
        Decision::Choose(place) => {
            if let Some(symbol_grid) = preview.choices.get(place).map(|(symbol_grid, _)| symbol_grid.clone()) {
                (preview.symbol_grid, preview.chosen) = (symbol_grid, Some(place));
            }
        }
        Decision::Accept if verdict.job.is_some() || !matches!(verdict.outcome, Some(Ok(_))) => {}
        Decision::Accept | Decision::Cancel => {
            commands.remove_resource::<Preview>();
            verdict.job = None;
            if let (Some(Ok(outcome)), Decision::Accept) = (verdict.outcome.take(), *decision) {
                commands.queue(preview.clone().accept(outcome));
            }
        }
    }
}

fn colour(role: Option<Role>, palette: &Palette) -> Color32 {
    ink(match role {
        Some(Role::Wall) => palette.maze_wall,
        Some(Role::Entrance) => palette.entrance,
        Some(Role::Exit) => palette.exit,
        Some(Role::Passage | Role::Costly(_)) | None => palette.passage,
    })
}

/// With the ends that would be used, whether or not they are marked.
fn picture(symbol_grid: &SymbolGrid, outcome: Option<&ImportedMaze>, palette: &Palette) -> ColorImage {
    let step = usize::from(symbol_grid.size.width().max(symbol_grid.size.height()).div_ceil(MOST_PIXELS));
    let [columns, rows] = [symbol_grid.size.width(), symbol_grid.size.height()].map(|side| (0..side).step_by(step));
    let role = |cell| match outcome.map(|outcome| &outcome.parsed.maze) {
        Some(maze) if cell == maze.entrance() => Some(Role::Entrance),
        Some(maze) if maze.is_exit(cell) => Some(Role::Exit),
        _ => symbol_grid.role(cell),
    };
    let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)));
    ColorImage::new([columns.len(), rows.len()], cells.map(|cell| colour(role(cell), palette)).collect())
}

pub fn preview_ui(
    InMut(ui): InMut<Ui>,
    preview: If<Res<Preview>>,
    verdict: Res<Verdict>,
    settings: Res<Settings>,
    mut shown: Local<Option<(u32, TextureHandle)>>,
    mut requests: ResMut<Requests>,
) {
    let (context, palette, room) = (ui.ctx(), &settings.palette(), ui.ctx().viewport_rect().size());
    let Some(outcome) = &verdict.outcome else { return };
    shown.take_if(|(number, _)| *number != verdict.number);
    let paint = || {
        context.load_texture(
            "preview",
            picture(&preview.symbol_grid, outcome.as_ref().ok(), palette),
            TextureOptions::NEAREST,
        )
    };
    let (_, texture) = shown.get_or_insert_with(|| (verdict.number, paint()));
    let modal = Modal::new("preview".into()).frame(theme::sheet_frame(context)).show(context, |ui| {
        ui.set_width(WIDTH.min(room.x - 56.0));
        ui.heading(format!("Is this how to read {}?", preview.name));
        let height = (room.y - 150.0 - if room.x < WIDTH { 40.0 } else { 0.0 }).max(40.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let space = vec2(ui.available_width(), PICTURE_HEIGHT.min(room.y / 3.0));
            let size = texture.size_vec2() * (space / texture.size_vec2()).min_elem();
            ui.vertical_centered(|ui| {
                ui.add(egui::Image::new((texture.id(), size)).alt_text("The maze as it is read"))
            });
            words_ui(ui, &preview.symbol_grid, outcome, palette);
            choices_ui(ui, &preview, &mut requests);
            symbols_ui(ui, &preview.symbol_grid, palette, &mut requests);
            focus::follow(ui);
        });
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            let can_accept = outcome.is_ok() && verdict.job.is_none();
            let is_entered =
                ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
            let accept =
                ui.add_enabled(can_accept, Button::new("Open it so").selected(can_accept)).clicked() || is_entered;
            requests.send_any(accept.then_some(Decision::Accept));
            requests.send_any(
                ui.button("Invert").on_hover_text("Swap walls and passages").clicked().then_some(Decision::Invert),
            );
            if matches!(preview.purpose, Use::Maze) {
                let swap = ui.button("Swap ends").on_hover_text("Go from the exit to the entrance");
                requests.send_any(swap.clicked().then_some(Decision::SwapEnds));
            }
            requests.send_any(ui.button("Cancel").clicked().then_some(Decision::Cancel));
        });
    });
    requests.send_any(modal.should_close().then_some(Decision::Cancel));
}

/// The advice that follows a first sentence names flags, which the buttons here stand for.
fn words_ui(ui: &mut Ui, symbol_grid: &SymbolGrid, outcome: &Result<ImportedMaze>, palette: &Palette) {
    let first_sentence = |text: &str| capitalised(text.split(". ").next().unwrap_or(text).trim_end_matches('.')) + ".";
    match outcome {
        Ok(ImportedMaze { parsed, .. }) => {
            ui.weak(first_sentence(&parsed.how.replace(". ", ".\u{a0}")));
            symbol_grid
                .doubts
                .iter()
                .for_each(|doubt| _ = ui.label(RichText::new(first_sentence(doubt)).color(ink(palette.route))));
        }
        Err(error) => _ = ui.label(RichText::new(first_sentence(&error.to_string())).color(ink(palette.danger))),
    }
}

fn choices_ui(ui: &mut Ui, preview: &Preview, requests: &mut Requests) {
    if !preview.choices.is_empty() {
        section_ui(ui, &format!("It can be read in {} ways", preview.choices.len()));
    }
    for (place, (_, summary)) in preview.choices.iter().enumerate() {
        requests
            .send_any(ui.radio(preview.chosen == Some(place), summary).clicked().then_some(Decision::Choose(place)));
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
    if owner == mode.get() && ui.button("Read the level differently…").on_hover_text(&file.name).clicked() {
        requests.send(file.clone());
    }
}

fn symbols_ui(ui: &mut Ui, symbol_grid: &SymbolGrid, palette: &Palette, requests: &mut Requests) {
    section_ui(ui, "What each symbol is");
    for (place, symbol) in symbol_grid.symbols.iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("⏹").color(colour(symbol.role, palette)));
            let label =
                ui.label(RichText::new(symbol.label()).monospace()).on_hover_text(counted(symbol.count, "cell"));
            ui.add_space((52.0 - label.rect.width()).max(0.0));
            for (name, role) in ROLES {
                let button = ui.add(Button::new(name).selected(symbol.role == Some(role)));
                let is_chosen = named(button, &format!("{} is {name}", symbol.label())).clicked();
                requests.send_any(is_chosen.then_some(Decision::Give(place, role)));
            }
        });
    }
}
