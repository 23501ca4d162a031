//! Buttons, lists and labels.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use bevy_egui::egui::{
    self, Align2, Atom, Button, Color32, FontId, Galley, Label, Response, RichText, Sense, Ui, WidgetInfo, WidgetType,
    vec2,
};
use tailchaser_render::scene::{Palette, is_cjk};

use super::{double_click, theme::rgb};
use crate::app::core::{
    keys::{Choose, Shortcut},
    requests::{RequestEvent, Requests},
    settings::{Preferences, SetPreferences},
    zoom,
};

/// In a lower window, a list has room for only the chosen entry's summary.
const MIN_HEIGHT_FOR_SUMMARIES: f32 = 700.0;

/// What is being done, and for how long, once that is long enough to wonder.
pub fn with_wait(label: &str, waited: Duration) -> String {
    if waited.as_secs() == 0 { label.to_owned() } else { tr!("{label} {seconds} s", seconds = waited.as_secs()) }
}

/// The room that `text` takes on one line.
pub fn text_size(ui: &Ui, text: &str, font: FontId) -> egui::Vec2 {
    ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER).size()
}

/// How much larger than usual the type is here, as it is in a presenter view.
pub fn text_scale(ui: &Ui) -> f32 {
    let size = |style: &egui::Style| egui::TextStyle::Body.resolve(style).size;
    size(ui.style()) / size(&ui.ctx().global_style())
}

/// A paragraph to be read. Chinese letters fill their line, and so need more room between lines.
pub fn prose(ui: &Ui, text: &str, size: f32) -> RichText {
    let size = size * text_scale(ui);
    RichText::new(text).size(size).line_height(text.contains(is_cjk).then(|| (1.4 * size).round()))
}

pub fn prose_ui(ui: &mut Ui, text: &str) {
    ui.label(prose(ui, text, 14.0));
}

pub fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5 * text_scale(ui)).extra_letter_spacing(1.3).weak());
}

/// Adds a button that does what `shortcut` does, with its key in the tooltip.
pub fn shortcut_ui(
    ui: &mut Ui,
    button: Button<'_>,
    shortcut: Shortcut<impl RequestEvent>,
    requests: &mut Requests,
) -> Response {
    let response = ui.add(button).on_hover_text(shortcut.tooltip());
    double_click::allow(ui, &response, shortcut.what());
    requests.send_if(response.clicked(), shortcut.event);
    response
}

pub fn button_ui(ui: &mut Ui, text: &str, shortcut: Shortcut<impl RequestEvent>, requests: &mut Requests) {
    shortcut_ui(ui, Button::new(text), shortcut, requests);
}

/// The button to press next: as wide as the room, and in a colour that nothing else has.
pub fn leading_button_ui(ui: &mut Ui, text: &str, size: f32, palette: &Palette) -> Response {
    let text = RichText::new(text).size(size).color(rgb(palette.background));
    let button = Button::new((Atom::grow(), text, Atom::grow())).corner_radius(10);
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for (widget, share) in [(&mut widgets.inactive, 0.0), (&mut widgets.hovered, 0.25), (&mut widgets.active, 0.4)]
        {
            widget.weak_bg_fill = rgb(palette.success.mix(palette.text, share));
        }
        ui.add(button.min_size(vec2(ui.available_width(), 2.2 * size)))
    })
    .inner
}

/// Gives a button that shows only a symbol a name in words.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

/// An entry of a menu, with its key beside it.
pub fn item_ui(ui: &mut Ui, text: &str, shortcut: Shortcut<impl RequestEvent>, requests: &mut Requests) {
    switch_item_ui(ui, text, false, shortcut, requests);
}

pub fn switch_item_ui(
    ui: &mut Ui,
    text: &str,
    is_on: bool,
    shortcut: Shortcut<impl RequestEvent>,
    requests: &mut Requests,
) {
    let button = Button::new(text).selected(is_on).shortcut_text(shortcut.first_key());
    named(shortcut_ui(ui, button, shortcut, requests), text);
}

pub fn zoom_items_ui(ui: &mut Ui, requests: &mut Requests) {
    for shortcut in [zoom::ZOOM_IN, zoom::ZOOM_OUT, zoom::FIT] {
        item_ui(ui, shortcut.what(), shortcut, requests);
    }
}

/// Two buttons that share a row evenly.
pub fn button_pair_ui<E: RequestEvent>(ui: &mut Ui, buttons: [(&str, Shortcut<E>); 2], requests: &mut Requests) {
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, (text, shortcut)) in columns.iter_mut().zip(buttons) {
            ui.vertical_centered_justified(|ui| button_ui(ui, text, shortcut, requests));
        }
    });
}

/// Tabs that fill a row, each with whether it is the one on show. It returns the one clicked.
pub fn tabs_ui(ui: &mut Ui, tabs: &[(&str, bool)]) -> Option<usize> {
    const GAP: f32 = 2.0;
    let well = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(8).inner_margin(GAP);
    let mut clicked = None;
    well.show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 0.0);
        let font = egui::TextStyle::Button.resolve(ui.style());
        let width = |name: &str| text_size(ui, name, font.clone()).x;
        let widths: Vec<f32> = tabs.iter().map(|(name, _)| width(name)).collect();
        let padding = ((ui.available_width() - widths.iter().sum::<f32>()) / tabs.len() as f32 - GAP).max(8.0).floor();
        ui.horizontal_wrapped(|ui| {
            for (index, (&(name, shown), width)) in tabs.iter().zip(widths).enumerate() {
                let tab = ui
                    .add_sized([width + padding, ui.spacing().interact_size.y + 2.0], Button::selectable(shown, name));
                clicked = clicked.or(tab.clicked().then_some(index));
            }
        });
    });
    clicked
}

/// Tabs for a value, of which none is on show if it is another. It returns the one clicked.
pub fn options_ui<T: Copy + PartialEq>(ui: &mut Ui, options: &[(&str, T)], chosen: T) -> Option<T> {
    let tabs: Vec<_> = options.iter().map(|&(name, option)| (tr!(name), option == chosen)).collect();
    tabs_ui(ui, &tabs).map(|index| options[index].1)
}

/// One of a list to choose from.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    /// As scripts have it.
    pub name: &'a str,
    pub title: &'a str,
    /// A line on what it does.
    pub summary: &'a str,
    pub is_chosen: bool,
}

/// The strategies or solvers. The digit keys choose the first nine.
pub fn choices_ui<'a>(ui: &mut Ui, choices: impl Iterator<Item = Choice<'a>>, requests: &mut Requests) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, choice) in choices.enumerate() {
            let key = if index < 9 { (index + 1).to_string() } else { String::new() };
            requests.send_if(choice_ui(ui, choice, &key).clicked(), Choose(index));
        }
    });
}

pub fn choice_ui(ui: &mut Ui, Choice { name, title, summary, is_chosen }: Choice, key: &str) -> Response {
    let has_summary = is_chosen || ui.ctx().viewport_rect().height() >= MIN_HEIGHT_FOR_SUMMARIES;
    let size = vec2(ui.available_width(), if has_summary { 35.0 } else { ui.spacing().interact_size.y - 2.0 });
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, name));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    if is_chosen || response.hovered() || response.has_focus() {
        let fill = if is_chosen { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill };
        painter.rect_filled(rect.shrink2(vec2(0.0, 0.6)), 6.0, fill);
    }
    let faint = if is_chosen { visuals.text_color().gamma_multiply(0.8) } else { visuals.weak_text_color() };
    let left = rect.left_top() + vec2(9.0, if has_summary { 0.0 } else { rect.height() / 2.0 - 11.0 });
    let end =
        painter.text(left + vec2(0.0, 2.0), Align2::LEFT_TOP, title, FontId::proportional(14.5), visuals.text_color());
    if title != name {
        painter.text(end.right_center() + vec2(8.0, 1.0), Align2::LEFT_CENTER, name, FontId::monospace(11.0), faint);
    }
    if has_summary {
        painter.text(left + vec2(0.0, 18.5), Align2::LEFT_TOP, summary, FontId::proportional(11.5), faint);
    }
    painter.text(left + vec2(rect.width() - 18.0, 5.0), Align2::RIGHT_TOP, key, FontId::monospace(11.0), faint);
    response.on_hover_text(if key.is_empty() { summary.to_owned() } else { format!("{summary}  [ {key} ]") })
}

/// The button that unfolds the controls that a newcomer does not need. It says whether they are on show.
pub fn more_options_ui(ui: &mut Ui, preferences: &Preferences, requests: &mut Requests) -> bool {
    let is_open = preferences.shows_all_options;
    ui.add_space(4.0);
    let (text, name) = if is_open {
        (tr!("⏷  Fewer options"), tr!("Fewer options"))
    } else {
        (tr!("⏵  More options"), tr!("More options"))
    };
    let button = named(ui.add(Button::new(RichText::new(text).weak()).frame_when_inactive(false)), name);
    requests
        .send_if(button.clicked(), SetPreferences(Preferences { shows_all_options: !is_open, ..preferences.clone() }));
    is_open
}

/// A line that is set smaller, down to `least`, before it is cut.
pub fn shrinking_label_ui(ui: &mut Ui, text: &str, size: f32, least: f32) {
    let whole = text_size(ui, text, FontId::proportional(size));
    let fitting = (size * ui.available_width() / whole.x.max(1.0) - 0.3).floor().clamp(least, size);
    ui.add(Label::new(RichText::new(text).size(fitting).line_height(Some(whole.y))).truncate());
}

/// A paragraph, with the sizes of type between which it may be set.
pub struct Fitting<'a> {
    pub text: &'a str,
    pub sizes: RangeInclusive<f32>,
    pub colour: Color32,
}

/// Sets these one under another, as large as the room allows. If even the least size is too large, the last ones
/// are left out, and show in a tooltip. It says whether the first had room.
pub fn fitted_ui(ui: &mut Ui, paragraphs: &[Fitting]) -> bool {
    const STEPS: u8 = 8;
    let (room, gap) = (ui.available_size(), ui.spacing().item_spacing.y);
    let all: Vec<&Fitting> = paragraphs.iter().filter(|paragraph| !paragraph.text.is_empty()).collect();
    let layout = |count: usize, step: u8| {
        let galley = |Fitting { text, sizes, colour }: &Fitting| {
            // Few sizes are used, since each takes its own room in the font's texture.
            let size = (2.0 * egui::lerp(sizes.clone(), f32::from(step) / f32::from(STEPS))).round() / 2.0;
            ui.painter().layout((*text).to_owned(), FontId::proportional(size), *colour, room.x)
        };
        all[..count].iter().map(|paragraph| galley(paragraph)).collect::<Vec<_>>()
    };
    let mut tries = (1..=all.len()).rev().flat_map(|count| (0..=STEPS).rev().map(move |step| (count, step)));
    let fits = |galleys: &Vec<Arc<Galley>>| galleys.iter().map(|one| one.size().y + gap).sum::<f32>() - gap <= room.y;
    let Some(galleys) = tries.find_map(|(count, step)| Some(layout(count, step)).filter(fits)) else {
        return false;
    };
    let left_out = all.get(galleys.len()).map(|paragraph| paragraph.text);
    for galley in galleys {
        let response = ui.label(galley);
        left_out.into_iter().for_each(|text| _ = response.clone().on_hover_text(text));
    }
    true
}

/// Live figures, three to a row, each over its name.
pub fn figures_ui(ui: &mut Ui, figures: &[(&str, String)]) {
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
pub fn badge_ui(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let label = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(14.0), colour);
    let (rect, response) = ui.allocate_exact_size(label.size() + vec2(18.0, 8.0), Sense::click());
    ui.painter().rect_filled(rect, 12.0, colour.gamma_multiply(0.16));
    ui.painter().galley(rect.center() - label.size() / 2.0, label, colour);
    response
}
