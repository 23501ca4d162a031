//! The solvers, each with how it does on this maze, and the options of the search.

use bevy_egui::egui::{
    Align2, Checkbox, FontId, Rect, Response, RichText, Sense, Slider, Ui, UiBuilder, WidgetInfo, WidgetType, pos2,
    vec2,
};
use tailchaser_common::words::{self, grouped};
use tailchaser_grid::Direction;
use tailchaser_maze::{Animation, Heuristic, Moves, Order, SearchOptions, Solver, SolverStats, Weight};

use crate::app::{
    core::{keys::Choose, requests::Requests},
    modes::maze::{control::Adjust, lineup::Lineup, session::MazeSession},
    ui::{
        fields::{picker_ui, row_label_ui, slider_row_ui},
        widgets::tabs_ui,
    },
};

/// Where each column of figures ends, from the right of a row.
const COLUMNS: [f32; 3] = [94.0, 48.0, 4.0];
const TICK_WIDTH: f32 = 24.0;

/// A click chooses a solver, and a tick puts it beside the others.
pub fn list_ui(ui: &mut Ui, session: &MazeSession, requests: &mut Requests) {
    let counts_cost = session.maze().has_costs() || session.options.moves == Moves::Octile;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        headings_ui(ui, counts_cost);
        for index in 0..session.catalog.solvers().len() {
            let figures = match session.searches.table().and_then(|table| table.get(index)) {
                _ if session.is_asking() => ["?"; 3].map(str::to_owned),
                Some(Some(row)) => figures(row, counts_cost),
                Some(None) => [tr!("failed"), "", ""].map(str::to_owned),
                None if session.searches.table_has_failed() => ["-"; 3].map(str::to_owned),
                None => ["…"; 3].map(str::to_owned),
            };
            row_ui(ui, session, index, figures, requests);
        }
    });
    let is_alone = session.running_program().is_some_and(|program| !program.has_company);
    let summary = tr!("{name}: {summary}", name = session.solver().name(), summary = session.solver().summary());
    let note = if is_alone { tr!("Tick one to see it beside your program") } else { &summary };
    ui.label(RichText::new(note).small().weak());
}

fn figures(row: &SolverStats, counts_cost: bool) -> [String; 3] {
    let short = |count: usize| match count {
        ..100_000 => grouped(count as u64),
        100_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{:.1}M", count as f64 / 1e6),
    };
    let path = match row.path_cost.filter(|_| counts_cost) {
        Some(cost) if cost.to_f64() < 1000.0 => Some(format!("{cost:.1}")),
        Some(cost) => Some(short(cost.to_f64().round() as usize)),
        None => row.path_length.map(short),
    };
    [path.unwrap_or_else(|| tr!("none").to_owned()), short(row.visited), short(row.largest_frontier)]
}

fn headings_ui(ui: &mut Ui, counts_cost: bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let (painter, colour) = (ui.painter(), ui.visuals().weak_text_color());
    painter.text(rect.left_center(), Align2::LEFT_CENTER, tr!("Tick to compare"), FontId::proportional(11.5), colour);
    paint_figures(
        ui,
        rect,
        [if counts_cost { tr!("cost") } else { tr!("path") }, tr!("visited"), tr!("waiting")],
        11.5,
        false,
    );
    response.on_hover_text(tr!(
        "Each solver on this maze: the moves or the cost of its path, the cells visited, and the most that waited in \
         its stack, queue or heap. Tick up to four to see them side by side"
    ));
}

fn paint_figures(ui: &Ui, row: Rect, figures: [impl ToString; 3], size: f32, is_strong: bool) {
    let colour = if is_strong { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
    for (figure, from_right) in figures.into_iter().zip(COLUMNS) {
        let anchor = pos2(row.right() - from_right, row.center().y);
        ui.painter().text(anchor, Align2::RIGHT_CENTER, figure, FontId::proportional(size), colour);
    }
}

fn row_ui(ui: &mut Ui, session: &MazeSession, index: usize, figures: [String; 3], requests: &mut Requests) {
    let solver = &session.catalog.solvers()[index];
    let (name, program) = (solver.name(), session.running_program());
    let is_shown = session.lineup.contains(&index) && program.is_none_or(|program| program.has_company);
    let (whole, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y - 2.0), Sense::hover());
    let (tick, row) = whole.split_left_right_at_x(whole.left() + TICK_WIDTH);
    if tick_ui(
        ui,
        tick,
        name,
        is_shown,
        is_shown || session.lineup.len().max(session.lane_count()) < Animation::MAX_LANES,
    )
    .clicked()
    {
        requests.send(match program {
            None => Adjust::Lineup(session.lineup.toggled(index)),
            Some(program) if !program.has_company => Adjust::Company(Some(Lineup::new([index]))),
            Some(_) => Adjust::Company((*session.lineup != [index]).then(|| session.lineup.toggled(index))),
        });
    }
    let response = ui.interact(row, ui.id().with(index), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_shown, name));
    let visuals = ui.visuals();
    if is_shown || response.hovered() || response.has_focus() {
        let fill = if is_shown { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill };
        ui.painter().rect_filled(row.shrink2(vec2(0.0, 0.6)), 6.0, fill);
    }
    let (start, font) = (row.left_center() + vec2(7.0, 0.0), FontId::proportional(13.5));
    let names = ui.painter_at(row.with_max_x(row.right() - COLUMNS[0] - 32.0));
    names.text(start, Align2::LEFT_CENTER, solver.title(), font, visuals.text_color());
    paint_figures(ui, row, figures, 12.5, is_shown);
    let key = if index < 9 { format!("  [ {} ]", index + 1) } else { String::new() };
    if response.on_hover_text(tr!("{name}: {summary}", summary = solver.summary()) + &key).clicked() {
        requests.send(Choose(index));
    }
}

fn tick_ui(ui: &mut Ui, rect: Rect, name: &str, mut is_ticked: bool, is_enabled: bool) -> Response {
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect));
    (inside.spacing_mut().icon_width, inside.spacing_mut().icon_width_inner) = (16.0, 9.0);
    let response = inside.add_enabled(is_enabled, Checkbox::without_text(&mut is_ticked));
    let label = tr!("Compare {name}");
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, is_enabled, is_ticked, &label));
    response
}

pub fn options_ui(ui: &mut Ui, session: &MazeSession, requests: &mut Requests) {
    let mut options = session.options;
    let SearchOptions { order, moves, heuristic, weight } = &mut options;
    ui.horizontal(|ui| {
        row_label_ui(ui, tr!("ways to move" => "Moves")).on_hover_text(tr!(
            "8 ways: a diagonal costs 1 and may squeeze between walls. Octile: it costs √2 and cuts no corner"
        ));
        let tabs: Vec<_> = [tr!("4 ways"), tr!("8 ways"), tr!("Octile")]
            .into_iter()
            .zip(Moves::ALL.map(|one| one == *moves))
            .collect();
        *moves = ui.vertical(|ui| tabs_ui(ui, &tabs)).inner.map_or(*moves, |index| Moves::ALL[index]);
    });
    let in_words = |order: Order| words::list(order.directions().map(Direction::in_words));
    let tooltip = tr!("The order in which a solver tries the directions; diagonals follow");
    picker_ui(ui, tr!("Order"), &in_words(*order), tooltip, |ui| {
        let lists = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        lists.filter_map(Order::new).for_each(|other| _ = ui.selectable_value(order, other, in_words(other)));
    });
    if session.solvers().any(Solver::takes_heuristic) {
        let fitting = tr!(
            "{heuristic}, to suit the moves",
            heuristic = SearchOptions { heuristic: None, ..session.options }.chosen_heuristic().in_words()
        );
        let chosen = heuristic.map_or_else(|| fitting.clone(), |heuristic| heuristic.in_words().to_owned());
        picker_ui(ui, "h", &chosen, tr!("The heuristic: how the cost that is still to come is estimated"), |ui| {
            ui.selectable_value(heuristic, None, fitting);
            Heuristic::ALL.into_iter().for_each(|one| _ = ui.selectable_value(heuristic, Some(one), one.in_words()));
        });
    }
    if session.solvers().any(Solver::takes_weight) {
        let mut factor = weight.to_f64();
        let slider = Slider::new(&mut factor, 0.0..=weight.to_f64().max(5.0)).step_by(0.1);
        let row = slider_row_ui(ui, tr!("Weight"), slider, &format!("{weight} × h"));
        if row.on_hover_text(tr!("Above 1, A* visits fewer cells, but its path may be dearer")).changed() {
            *weight = Weight::new(factor).unwrap_or(*weight);
        }
    }
    if options != session.options {
        requests.send(Adjust::Options(options));
    }
}
