//! Maze mode's side panel.

use bevy::prelude::{InMut, Res, ResMut, Single};
use bevy_egui::egui::{Button, RichText, Slider, StrokeKind, Ui, vec2};
use tailchaser_grid::Size;
use tailchaser_maze::{CellKind, GeneratorOptions, Mark, Maze};
use tailchaser_render::scene::{CellStyle, Palette};

use super::solvers;
use crate::app::{
    core::{requests::Requests, settings::Settings},
    editor::{Editor, brief, menus},
    modes::maze::{
        control::{Adjust, PREDICT, PRESENT, REDO, Resize, UNDO},
        document::Recipe,
        session::MazeSession,
        source::{GENERATE, NEW_SEED, NewMaze, WATCH},
    },
    ui::{
        double_click,
        fields::{field_ui, picker_ui, row_label_ui, seed_ui, slider_row_ui},
        theme::rgb,
        transport::speed_ui,
        widgets::{button_ui, more_options_ui, named, section_ui, shortcut_ui},
    },
};
use crate::exercise::Subject;

pub fn side_ui(
    InMut(ui): InMut<Ui>,
    session: Single<&MazeSession>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    if let Some(draft) = editor.draft_for(Subject::Maze).filter(|draft| draft.has_exercise()) {
        brief::side_ui(ui, draft, &settings.palette(), &mut requests);
        section_ui(ui, tr!("Playing"));
        return speed_ui(ui, session.clock.speed, &mut requests);
    }
    solvers::list_ui(ui, &session, &mut requests);
    speed_ui(ui, session.clock.speed, &mut requests);
    ui.columns_const(|columns: &mut [Ui; 2]| {
        let switches =
            [(tr!("Predict"), PREDICT, session.look.predicts), (tr!("Present"), PRESENT, session.look.presents)];
        for (ui, (text, shortcut, is_on)) in columns.iter_mut().zip(switches) {
            ui.vertical_centered_justified(|ui| {
                shortcut_ui(ui, Button::new(text).selected(is_on), shortcut, &mut requests)
            });
        }
    });
    ui.add_enabled_ui(!session.look.presents, |ui| {
        section_ui(ui, tr!("Maze"));
        ui.columns_const(|[left, right]| {
            left.vertical_centered_justified(|ui| button_ui(ui, tr!("🎲  New maze"), NEW_SEED, &mut requests));
            let blank = right.vertical_centered_justified(|ui| ui.button(tr!("Draw your own"))).inner;
            requests.send_if(
                blank.on_hover_text(tr!("Start from an outer wall with nothing in it")).clicked(),
                NewMaze::Blank,
            );
        });
        if editor.draft_for(Subject::Maze).is_none() && session.lesson.is_none() {
            menus::next_steps_ui(ui, Subject::Maze, &settings, &mut requests);
        }
    });
    if !more_options_ui(ui, &settings.preferences, &mut requests) {
        return;
    }
    solvers::options_ui(ui, &session, &mut requests);
    ui.add_enabled_ui(!session.look.presents, |ui| {
        section_ui(ui, tr!("Edit"));
        ui.add_enabled_ui(session.script_maze().is_none(), |ui| {
            brush_ui(ui, session.brush, &settings.palette(), &mut requests);
            edit_ui(ui, &session, &mut requests);
        });
        section_ui(ui, tr!("Generate"));
        recipe_ui(ui, &session, &mut requests);
    });
}

/// What a drag paints: walls, or ground of some cost.
fn brush_ui(ui: &mut Ui, brush: CellKind, palette: &Palette, requests: &mut Requests) {
    ui.horizontal(|ui| {
        row_label_ui(ui, tr!("Draw"));
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 5.0);
        for kind in [CellKind::Wall].into_iter().chain((2..=Maze::MAX_COST).map(CellKind::Floor)) {
            let (symbol, text, name, is_dark) = match kind {
                CellKind::Wall => {
                    (CellStyle::Cell(Mark::Wall), tr!("Wall").to_owned(), tr!("Draw walls").to_owned(), true)
                }
                CellKind::Floor(cost) => {
                    (CellStyle::Terrain(cost), cost.to_string(), tr!("Draw ground that costs {cost}"), cost > 6)
                }
            };
            let text = RichText::new(text).color(rgb(if is_dark { palette.eye } else { palette.pupil }));
            let button = Button::new(text).fill(rgb(symbol.colour(palette))).min_size(vec2(20.0, 0.0));
            let response = named(ui.add(button), &name).on_hover_text(tr!("{name}. A drag from such a cell erases"));
            if kind == brush {
                ui.painter().rect_stroke(response.rect, 6.0, (2.0, rgb(palette.text)), StrokeKind::Middle);
            }
            if response.clicked() {
                requests.send(Adjust::Brush(kind));
            }
        }
    });
}

fn recipe_ui(ui: &mut Ui, session: &MazeSession, requests: &mut Requests) {
    let (generators, mut recipe) = (session.catalog.generators(), session.recipe);
    let Recipe { generator, options: GeneratorOptions { size, seed, loop_percent, terrain_percent, has_openings } } =
        &mut recipe;
    let name = generators.get(*generator).map_or("", |one| one.name());
    picker_ui(ui, tr!("Generator"), name, tr!("The way in which the maze is carved"), |ui| {
        for (index, one) in generators.iter().enumerate() {
            ui.selectable_value(generator, index, one.name()).on_hover_text(one.summary());
        }
    });
    ui.columns_const(|[left, right]| {
        *size =
            field_ui(left, msgid!("Size"), size, tr!("The whole grid, walls included: 3x3 to 8192x8192"), str::parse)
                .unwrap_or(*size);
        *seed = seed_ui(right, *seed, tr!("A seed always gives the same maze")).unwrap_or(*seed);
    });
    // Sent last, since the click may also end the typing of a size.
    let mut asked = None;
    ui.horizontal(|ui| {
        for (text, shortcut) in [(tr!("Generate"), GENERATE), (tr!("▶  Step by step"), WATCH)] {
            let button = ui.button(text).on_hover_text(shortcut.tooltip());
            double_click::allow(ui, &button, shortcut.what());
            asked = asked.or(button.clicked().then_some(shortcut.event));
        }
    });
    for (name, percent, tooltip) in [
        (tr!("Loops"), loop_percent, tr!("The share of dead ends that are opened into loops")),
        (tr!("Costs"), terrain_percent, tr!("The share of the floor that costs more to enter")),
    ] {
        let value = format!("{percent}%");
        slider_row_ui(ui, name, Slider::new(percent, 0..=100), &value).on_hover_text(tooltip);
    }
    ui.checkbox(has_openings, tr!("Ends in the outer wall"));
    if recipe != session.recipe {
        requests.send(Adjust::Recipe(recipe));
    }
    asked.into_iter().for_each(|asked| requests.send(asked));
}

fn edit_ui(ui: &mut Ui, session: &MazeSession, requests: &mut Requests) {
    let editor = &session.editor;
    ui.horizontal_wrapped(|ui| {
        for (text, shortcut, enabled) in
            [(tr!("Undo"), UNDO, editor.can_undo()), (tr!("Redo"), REDO, editor.can_redo())]
        {
            ui.add_enabled_ui(enabled, |ui| shortcut_ui(ui, Button::new(text), shortcut, requests));
        }
        let classroom = ui.button(tr!("Classroom")).on_hover_text(tr!("Go back to the 6x6 maze of the textbooks"));
        requests.send_if(classroom.clicked(), NewMaze::Classroom);
    });
    let tooltip = tr!("Add or cut rows at the bottom and columns at the right");
    if let Some(size) = field_ui(ui, msgid!("Resize"), &editor.maze().size(), tooltip, str::parse::<Size>) {
        requests.send(Resize(size));
    }
}
