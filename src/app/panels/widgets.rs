//! The controls that every mode's panels are made of.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::{
    self, Align2, Button, Color32, ComboBox, FontId, Id, Rect, Response, RichText, Sense, Slider, TextEdit, Ui,
    WidgetInfo, WidgetText, WidgetType, pos2, vec2,
};

use crate::{
    app::{
        action::Action,
        clock::Clock,
        intent::{Intent, Intents},
    },
    game::Seed,
    playthrough::Speed,
};

/// A whole number with its thousands apart.
pub(super) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

pub(super) fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(1.3).weak());
}

/// Adds a button that does `action`, with its key in the tooltip.
pub(super) fn action_ui(ui: &mut Ui, button: Button<'_>, action: Action, intents: &mut Intents) -> Response {
    let response = ui.add(button).on_hover_text(action.tooltip());
    if response.clicked() {
        intents.push(action);
    }
    response
}

pub(super) fn button_ui(ui: &mut Ui, text: impl Into<WidgetText>, action: Action, intents: &mut Intents) {
    action_ui(ui, Button::new(text), action, intents);
}

/// Buttons that share a row evenly.
pub(super) fn wide_buttons_ui<const COUNT: usize>(
    ui: &mut Ui,
    buttons: [(&str, Action); COUNT],
    intents: &mut Intents,
) {
    ui.columns_const(|columns: &mut [Ui; COUNT]| {
        for (ui, (text, action)) in columns.iter_mut().zip(buttons) {
            ui.vertical_centered_justified(|ui| button_ui(ui, text, action, intents));
        }
    });
}

/// Tabs that share a row evenly, each with whether it is the one on show. It returns the one clicked.
pub(super) fn tabs_ui(ui: &mut Ui, tabs: &[(&str, bool)]) -> Option<usize> {
    let well = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(8).inner_margin(2);
    let mut clicked = None;
    well.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.columns(tabs.len(), |columns| {
            for (index, (ui, &(name, shown))) in columns.iter_mut().zip(tabs).enumerate() {
                let tab = ui.vertical_centered_justified(|ui| ui.add(Button::selectable(shown, name))).inner;
                clicked = clicked.or(tab.on_hover_text(format!("{name}  [ M ]")).clicked().then_some(index));
            }
        });
    });
    clicked
}

/// A menu after its name. It shows the entry that is `chosen`.
pub(super) fn menu_ui(ui: &mut Ui, name: &str, chosen: &str, tooltip: &str, entries: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        row_label_ui(ui, name);
        let menu = ComboBox::from_id_salt(name).selected_text(chosen).width(ui.available_width()).height(420.0);
        menu.truncate().show_ui(ui, entries).response.on_hover_text(tooltip);
    });
}

/// The strategies or solvers, each with whether it is chosen, its name and its summary.
pub(super) fn choices_ui<'a>(
    ui: &mut Ui,
    choices: impl Iterator<Item = (bool, &'a str, &'a str)>,
    intents: &mut Intents,
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, (chosen, name, summary)) in choices.enumerate() {
            let key = if index < 9 { (index + 1).to_string() } else { String::new() };
            if choice_ui(ui, chosen, name, summary, &key).clicked() {
                intents.push(Intent::Choose(index));
            }
        }
    });
}

/// One of a list to choose from: its name, a line on what it does, and its key.
pub(super) fn choice_ui(ui: &mut Ui, selected: bool, name: &str, summary: &str, key: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 35.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, selected, name));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    if selected || response.hovered() || response.has_focus() {
        let fill = if selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
        painter.rect_filled(rect, 6.0, fill);
    }
    let faint = if selected { visuals.text_color().gamma_multiply(0.8) } else { visuals.weak_text_color() };
    let left = rect.left_top() + vec2(9.0, 0.0);
    painter.text(left + vec2(0.0, 2.0), Align2::LEFT_TOP, name, FontId::proportional(14.5), visuals.text_color());
    painter.text(left + vec2(0.0, 18.5), Align2::LEFT_TOP, summary, FontId::proportional(11.5), faint);
    painter.text(rect.right_top() + vec2(-9.0, 4.0), Align2::RIGHT_TOP, key, FontId::monospace(11.0), faint);
    response.on_hover_text(if key.is_empty() { summary.to_owned() } else { format!("{summary}  [ {key} ]") })
}

/// Start, back, play or pause, forward and end, then the speed.
pub(super) fn transport_ui(ui: &mut Ui, clock: &Clock, running: bool, intents: &mut Intents) {
    let buttons = [
        ("⏮", Action::ToStart, 1.0),
        ("⏴", Action::StepBack, 1.0),
        (if running { "⏸  Pause" } else { "▶  Play" }, Action::TogglePause, 2.2),
        ("⏵", Action::Step, 1.0),
        ("⏭", Action::ToEnd, 1.0),
    ];
    let unit = (ui.available_width() - 4.0 * ui.spacing().item_spacing.x) / 6.2;
    ui.horizontal(|ui| {
        for (text, action, share) in buttons {
            let button = Button::new(text).min_size(vec2((unit * share).floor(), 28.0));
            action_ui(ui, button.selected(action == Action::TogglePause), action, intents);
        }
    });
    speed_ui(ui, clock.speed, intents);
}

pub(super) fn speed_ui(ui: &mut Ui, speed: Speed, intents: &mut Intents) {
    let mut stop = speed.stop();
    let slider = Slider::new(&mut stop, 0..=Speed::TOP_STOP);
    if slider_row_ui(ui, "Speed", slider, &speed.to_string()).on_hover_text("Steps a second  [ - ]  [ + ]").changed() {
        intents.push(Intent::SetSpeed(Speed::at_stop(stop)));
    }
}

/// A slider between its name and its value.
pub(super) fn slider_row_ui(ui: &mut Ui, name: &str, slider: Slider<'_>, value: &str) -> Response {
    ui.horizontal(|ui| {
        let label = row_label_ui(ui, name);
        ui.spacing_mut().slider_width = (ui.available_width() - 66.0).max(20.0);
        let response = ui.add(slider.show_value(false)).labelled_by(label.id);
        ui.label(value);
        response
    })
    .inner
}

/// The name at the start of a row, as wide as the others.
fn row_label_ui(ui: &mut Ui, name: &str) -> Response {
    let label = ui.label(RichText::new(name).weak());
    ui.add_space((44.0 - label.rect.width()).max(0.0));
    label
}

/// A text field that shows `value`, and gives a new one when the user has finished typing it.
///
/// What does not parse stays in the field, in red, with the reason as its tooltip.
pub(super) fn field_ui<T: Display, Error: Display>(
    ui: &mut Ui,
    name: &str,
    value: &T,
    tooltip: &str,
    parse: impl Fn(&str) -> Result<T, Error>,
) -> Option<T> {
    let (id, shown) = (ui.id().with(name), value.to_string());
    // A draft belongs to the value that it was typed over.
    let draft = ui.data(|data| data.get_temp::<(String, String)>(id)).filter(|(over, _)| *over == shown);
    let mut text = draft.map_or_else(|| shown.clone(), |(_, text)| text);
    let fault = parse(&text).err().map(|error| error.to_string());
    let response = ui.horizontal(|ui| {
        let label = row_label_ui(ui, name);
        let colour = fault.as_ref().map(|_| ui.visuals().error_fg_color);
        let field = TextEdit::singleline(&mut text).id(id.with("field")).text_color_opt(colour);
        ui.add(field.margin(vec2(6.0, 3.0)).char_limit(40).desired_width(f32::INFINITY)).labelled_by(label.id)
    });
    let response = response.inner.on_hover_text(tooltip);
    if response.gained_focus() {
        select_all(ui, response.id, &text);
    }
    if let Some(fault) = fault.filter(|_| !response.has_focus()) {
        ui.label(RichText::new(fault).small().color(ui.visuals().error_fg_color));
    }
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        text.clone_from(&shown);
    }
    let finished = parse(&text).ok().filter(|_| response.lost_focus());
    let draft = if finished.is_some() { shown.clone() } else { text };
    ui.data_mut(|data| data.insert_temp(id, (shown.clone(), draft)));
    finished.filter(|new| new.to_string() != shown)
}

pub(super) fn seed_ui(ui: &mut Ui, seed: Seed, tooltip: &str) -> Option<Seed> {
    field_ui(ui, "Seed", &seed, tooltip, |text| whole_number(text).map(Seed))
}

fn select_all(ui: &Ui, field: Id, text: &str) {
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), field) {
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        state.store(ui.ctx(), field);
    }
}

/// Parses a whole number, and says what was wanted if it is none.
pub(super) fn whole_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().replace([',', '_'], "").parse().map_err(|_| "this must be a whole number, from 0 up")
}

/// Live figures, three to a row, each over its name.
pub(super) fn figures_ui(ui: &mut Ui, figures: &[(&str, String)]) {
    let width = ui.available_width() / 3.0;
    for row in figures.chunks(3) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
        for (index, (name, value)) in row.iter().enumerate() {
            let corner = rect.left_top() + vec2(width * index as f32, 0.0);
            let (visuals, painter) = (ui.visuals(), ui.painter());
            painter.text(corner, Align2::LEFT_TOP, value, FontId::proportional(17.0), visuals.text_color());
            let font = FontId::proportional(11.5);
            painter.text(corner + vec2(0.0, 20.0), Align2::LEFT_TOP, name, font, visuals.weak_text_color());
        }
    }
}

/// A short word on a tinted pill.
pub(super) fn badge_ui(ui: &mut Ui, text: &str, colour: Color32) {
    let label = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(14.0), colour);
    let (rect, response) = ui.allocate_exact_size(label.size() + vec2(22.0, 8.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    ui.painter().rect_filled(rect, 12.0, colour.gamma_multiply(0.16));
    ui.painter().galley(rect.center() - label.size() / 2.0, label, colour);
}

/// A bar to scrub through `last` steps, with marks on it. It returns the step that the user asks for.
pub(super) fn timeline_ui(ui: &mut Ui, at: u64, last: u64, marks: &[(u64, &str)]) -> Option<u64> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, at as f64, "Timeline"));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    let rail = Rect::from_x_y_ranges(rect.x_range().shrink(8.0), rect.bottom() - 12.0..=rect.bottom() - 7.0);
    let x_of = |step: u64| rail.left() + rail.width() * (step.min(last) as f32 / last.max(1) as f32);
    painter.rect_filled(rail, 3.0, visuals.widgets.inactive.bg_fill);
    painter.rect_filled(rail.with_max_x(x_of(at)), 3.0, visuals.selection.bg_fill);

    // Of marks that crowd together, the last is named: its player went on from there.
    let (mut last_x, mut named_from) = (f32::MAX, rect.right());
    for (index, &(step, name)) in marks.iter().enumerate().rev() {
        let x = x_of(step);
        if last_x - x < 2.0 {
            continue;
        }
        last_x = x;
        painter.vline(x, rail.top() - 5.0..=rail.bottom() + 2.0, (1.5, visuals.weak_text_color()));
        let label = painter.layout_no_wrap(name.to_owned(), FontId::proportional(11.0), visuals.weak_text_color());
        let left = (x - 2.0).min(rect.right() - label.size().x);
        if index + 1 == marks.len() || left + label.size().x + 6.0 < named_from {
            named_from = left;
            painter.galley(pos2(left, rect.top()), label, visuals.weak_text_color());
        }
    }
    painter.circle_filled(pos2(x_of(at), rail.center().y), 7.0, visuals.text_color());

    let pointer = response.interact_pointer_pos();
    response.on_hover_text("Drag to any moment  [ , ]  [ . ]  [ Home ]  [ End ]");
    let share = f64::from((pointer?.x - rail.left()) / rail.width().max(1.0)).clamp(0.0, 1.0);
    Some((share * last as f64).round() as u64).filter(|&step| step != at)
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 1_002_030].map(super::grouped), ["0", "999", "1,000", "1,002,030"]);
    }
}
