//! What the plots have in common.

use bevy_egui::egui::Ui;
use egui_plot::{GridInput, GridMark, MarkerShape, Plot};
use tailchaser_common::words::grouped;
use tailchaser_snake::game::Outcome;

/// More points than this in one series cannot be told apart.
pub const MAX_POINTS: usize = 500;

pub fn fixed_plot<'a>(ui: &Ui, id: &str, x_name: &str) -> Plot<'a> {
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).show_background(false).show_crosshair(false);
    let plot = plot.grid_color(ui.visuals().widgets.open.bg_fill).grid_spacing(1.0..=2.0);
    let plot = plot.x_grid_spacer(round_marks(85.0)).y_grid_spacer(round_marks(32.0));
    plot.x_axis_label(x_name).x_axis_formatter(|mark, _| whole(mark.value))
}

/// Marks every 1, 2, 5, 10, 20 and so on, at least this many logical points apart.
fn round_marks(points: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    egui_plot::uniform_grid_spacer(move |input| {
        let mut steps = (0..18).map(|power| 10_f64.powi(power)).flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
        [steps.find(|&step| step >= input.base_step_size * points).unwrap_or(f64::MAX); 3]
    })
}

pub fn whole(value: f64) -> String {
    if value >= 0.0 && value.fract() == 0.0 { grouped(value as u64) } else { String::new() }
}

pub fn marker(outcome: Outcome) -> MarkerShape {
    if matches!(outcome, Outcome::Died | Outcome::Stalled) { MarkerShape::Cross } else { MarkerShape::Circle }
}
