//! Maze mode's side panel.

use bevy_egui::egui::{Align2, Button, FontId, Sense, Slider, Ui, pos2, vec2};

use crate::{
    app::{
        action::Action,
        intent::{Intent, Intents},
        maze::{MazeIntent, MazeMode, Recipe},
        panels::widgets::{
            action_ui, choices_ui, field_ui, grouped, menu_ui, section_ui, seed_ui, slider_row_ui, transport_ui,
            wide_buttons_ui,
        },
    },
    grid::{Direction, Size},
    maze::Order,
};

pub(super) fn ui(ui: &mut Ui, maze: &MazeMode, intents: &mut Intents) {
    section_ui(ui, "Solver");
    let solvers = maze.catalog.solvers().iter();
    choices_ui(ui, solvers.map(|one| (one.name() == maze.solver().name(), one.name(), one.summary())), intents);
    order_ui(ui, maze.order, intents);

    section_ui(ui, "Play");
    transport_ui(ui, &maze.clock, !maze.clock.paused, intents);
    table_ui(ui, maze);

    section_ui(ui, "Generate");
    recipe_ui(ui, maze, intents);

    section_ui(ui, "Edit");
    edit_ui(ui, maze, intents);
}

fn order_ui(ui: &mut Ui, order: Order, intents: &mut Intents) {
    let in_words = |order: Order| order.directions().map(|direction| direction.to_string()).join(", ");
    menu_ui(ui, "Order", &in_words(order), "The order in which a solver tries the four directions", |ui| {
        let lists = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        for other in lists.filter_map(Order::new) {
            if ui.selectable_label(other == order, in_words(other)).clicked() {
                intents.push(Intent::Maze(MazeIntent::SetOrder(other)));
            }
        }
    });
}

/// How every solver does on this maze.
fn table_ui(ui: &mut Ui, maze: &MazeMode) {
    ui.add_space(3.0);
    let table = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table_row_ui(ui, "", ["path", "visited", "frontier"].map(str::to_owned), false);
        for (index, solver) in maze.catalog.solvers().iter().enumerate() {
            let figures = match maze.searches.table().and_then(|table| table.get(index)) {
                Some(row) => [row.path_length, Some(row.visited), Some(row.largest_frontier)]
                    .map(|figure| figure.map_or("none".to_owned(), |figure| grouped(figure as u64))),
                None => ["…"; 3].map(str::to_owned),
            };
            table_row_ui(ui, solver.name(), figures, solver.name() == maze.solver().name());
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
        painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), 4.0, visuals.widgets.inactive.bg_fill);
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

fn recipe_ui(ui: &mut Ui, maze: &MazeMode, intents: &mut Intents) {
    let (generators, mut recipe) = (maze.catalog.generators(), maze.recipe);
    let Recipe { generator, size, seed, loop_percent } = &mut recipe;
    let name = generators.get(*generator).map_or("", |one| one.name());
    menu_ui(ui, "Kind", name, "The way in which the maze is carved", |ui| {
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
    if recipe != maze.recipe {
        intents.push(Intent::Maze(MazeIntent::SetRecipe(recipe)));
    }
    wide_buttons_ui(ui, [("Generate", Action::Generate), ("🎲  New seed", Action::NewSeed)], intents);
}

fn edit_ui(ui: &mut Ui, maze: &MazeMode, intents: &mut Intents) {
    let editor = &maze.editor;
    ui.horizontal(|ui| {
        for (text, action, enabled) in
            [("Undo", Action::Undo, editor.can_undo()), ("Redo", Action::Redo, editor.can_redo())]
        {
            ui.add_enabled_ui(enabled, |ui| action_ui(ui, Button::new(text), action, intents));
        }
        let starts = [
            ("Blank", MazeIntent::Blank, "Start from an outer wall with nothing in it"),
            ("Classroom", MazeIntent::Classroom, "Go back to the 6x6 maze of the textbooks"),
        ];
        for (text, intent, tooltip) in starts {
            if ui.button(text).on_hover_text(tooltip).clicked() {
                intents.push(Intent::Maze(intent));
            }
        }
    });
    let tooltip = "Add or cut rows at the bottom and columns at the right";
    if let Some(size) = field_ui(ui, "Resize", &editor.maze().size(), tooltip, str::parse::<Size>) {
        intents.push(Intent::SetSize(size));
    }
}
