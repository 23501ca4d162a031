//! Maze mode's side panel.

use bevy::prelude::{InMut, ResMut, Single};
use bevy_egui::egui::{Align2, Button, FontId, Sense, Slider, Ui, pos2, vec2};

use crate::{
    app::{
        core::requests::Requests,
        modes::maze::{
            control::{Adjust, REDO, Resize, UNDO},
            source::{GENERATE, NEW_SEED, NewMaze},
            study::{Recipe, Study},
        },
        ui::{
            fields::{field_ui, picker_ui, seed_ui, slider_row_ui},
            transport::speed_ui,
            widgets::{Choice, button_pair_ui, choices_ui, section_ui, shortcut_ui},
        },
    },
    grid::{Direction, Size},
    maze::Order,
    words::grouped,
};

pub fn side_ui(InMut(ui): InMut<Ui>, study: Single<&Study>, mut requests: ResMut<Requests>) {
    section_ui(ui, "Solver");
    let solvers = study.catalog.solvers().iter().enumerate();
    let choices = solvers.map(|(index, one)| Choice {
        name: one.name(),
        summary: one.summary(),
        is_chosen: index == study.solver,
    });
    choices_ui(ui, choices, &mut requests);
    order_ui(ui, study.order, &mut requests);
    speed_ui(ui, study.clock.speed, &mut requests);
    table_ui(ui, &study);

    section_ui(ui, "Generate");
    recipe_ui(ui, &study, &mut requests);

    section_ui(ui, "Edit");
    edit_ui(ui, &study, &mut requests);
}

fn order_ui(ui: &mut Ui, order: Order, requests: &mut Requests) {
    let in_words = |order: Order| order.directions().map(|direction| direction.to_string()).join(", ");
    picker_ui(ui, "Order", &in_words(order), "The order in which a solver tries the four directions", |ui| {
        let lists = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        for other in lists.filter_map(Order::new) {
            if ui.selectable_label(other == order, in_words(other)).clicked() {
                requests.send(Adjust::Order(other));
            }
        }
    });
}

/// How every solver does on this maze.
fn table_ui(ui: &mut Ui, study: &Study) {
    ui.add_space(3.0);
    let table = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table_row_ui(ui, "", ["path", "visited", "frontier"].map(str::to_owned), false);
        for (index, solver) in study.catalog.solvers().iter().enumerate() {
            let figures = match study.searches.table().and_then(|table| table.get(index)) {
                Some(Some(row)) => [row.path_length, Some(row.visited), Some(row.largest_frontier)]
                    .map(|figure| figure.map_or("none".to_owned(), |figure| grouped(figure as u64))),
                Some(None) => ["failed", "", ""].map(str::to_owned),
                None if study.searches.table_has_failed() => ["-"; 3].map(str::to_owned),
                None => ["…"; 3].map(str::to_owned),
            };
            table_row_ui(ui, solver.name(), figures, solver.name() == study.solver().name());
        }
    });
    table.response.on_hover_text(
        "Each solver on this maze: moves on its path, cells visited, and its largest stack, queue or heap",
    );
}

fn table_row_ui(ui: &mut Ui, name: &str, figures: [String; 3], is_chosen: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let (visuals, painter, font) = (ui.visuals(), ui.painter(), FontId::proportional(12.5));
    if is_chosen {
        painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), 4.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let colour = if is_chosen { visuals.text_color() } else { visuals.weak_text_color() };
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, font.clone(), colour);
    for (figure, from_right) in figures.into_iter().zip([126.0, 58.0, 0.0]) {
        painter.text(
            pos2(rect.right() - from_right, rect.center().y),
            Align2::RIGHT_CENTER,
            figure,
            font.clone(),
            colour,
        );
    }
}

fn recipe_ui(ui: &mut Ui, study: &Study, requests: &mut Requests) {
    let (generators, mut recipe) = (study.catalog.generators(), study.recipe);
    let Recipe { generator, size, seed, loop_percent } = &mut recipe;
    let name = generators.get(*generator).map_or("", |one| one.name());
    picker_ui(ui, "Kind", name, "The way in which the maze is carved", |ui| {
        for (index, one) in generators.iter().enumerate() {
            ui.selectable_value(generator, index, one.name()).on_hover_text(one.summary());
        }
    });
    ui.columns_const(|[left, right]| {
        *size = field_ui(left, "Size", size, "The whole grid, walls included: 3x3 to 8192x8192", str::parse)
            .unwrap_or(*size);
        *seed = seed_ui(right, *seed, "A seed always gives the same maze").unwrap_or(*seed);
    });
    let percent = format!("{loop_percent}%");
    slider_row_ui(ui, "Loops", Slider::new(loop_percent, 0..=100), &percent)
        .on_hover_text("The share of dead ends that are opened into loops");
    if recipe != study.recipe {
        requests.send(Adjust::Recipe(recipe));
    }
    button_pair_ui(ui, [("Generate", GENERATE), ("🎲  New seed", NEW_SEED)], requests);
}

fn edit_ui(ui: &mut Ui, study: &Study, requests: &mut Requests) {
    let editor = &study.editor;
    ui.horizontal_wrapped(|ui| {
        for (text, shortcut, enabled) in [("Undo", UNDO, editor.can_undo()), ("Redo", REDO, editor.can_redo())] {
            ui.add_enabled_ui(enabled, |ui| shortcut_ui(ui, Button::new(text), shortcut, requests));
        }
        let starts = [
            ("Blank", NewMaze::Blank, "Start from an outer wall with nothing in it"),
            ("Classroom", NewMaze::Classroom, "Go back to the 6x6 maze of the textbooks"),
        ];
        for (text, request, tooltip) in starts {
            if ui.button(text).on_hover_text(tooltip).clicked() {
                requests.send(request);
            }
        }
    });
    let tooltip = "Add or cut rows at the bottom and columns at the right";
    if let Some(size) = field_ui(ui, "Resize", &editor.maze().size(), tooltip, str::parse::<Size>) {
        requests.send(Resize(size));
    }
}
