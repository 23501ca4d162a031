//! Rows with a name on the left, and a menu, a slider or a text field on the right.

use std::{fmt::Display, str::FromStr};

use anyhow::{Result, bail};
use bevy::prelude::{Resource, State, World};
use bevy_egui::egui::{self, ComboBox, Id, Response, RichText, Slider, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use tailchaser_snake::game::Seed;

use super::{alerts, double_click};
use crate::app::core::mode::Mode;

/// A field's name, and why its text does not parse if it does not.
type Report = (&'static str, Option<String>);

/// The fields that are red, so that nothing goes ahead with the values that they had before.
#[derive(Resource, Default)]
pub struct FieldFaults(Vec<(Mode, &'static str, String)>);

impl FieldFaults {
    pub fn check(&self, mode: Mode, names: &[&str]) -> Result<()> {
        match self.0.iter().find(|(owner, name, _)| *owner == mode && names.contains(name)) {
            Some((_, name, fault)) => bail!(tr!("Correct {name} first: {fault}", name = tr!(name))),
            None => Ok(()),
        }
    }
}

/// To be called once all fields are shown. One that is folded away keeps its text, and so its fault.
pub fn note_faults(context: &egui::Context, world: &mut World) {
    let reports: Vec<Report> = context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let mode = *world.resource::<State<Mode>>().get();
    let faults = &mut world.resource_mut::<FieldFaults>().0;
    for (name, fault) in reports {
        faults.retain(|&(owner, other, _)| (owner, other) != (mode, name));
        faults.extend(fault.map(|fault| (mode, name, fault)));
    }
}

/// A menu after its name. It shows the entry that is `chosen`.
pub fn picker_ui(ui: &mut Ui, name: &str, chosen: &str, tooltip: &str, entries: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let label = row_label_ui(ui, name);
        let menu =
            ComboBox::from_id_salt(name).selected_text(chosen).width(ui.available_width()).height(picker_height(ui));
        menu.truncate().show_ui(ui, entries).response.labelled_by(label.id).on_hover_text(tooltip);
    });
}

/// A menu whose name is not shown.
pub fn menu_ui(ui: &mut Ui, name: &str, chosen: &str, width: f32, entries: impl FnOnce(&mut Ui)) -> Response {
    let menu = ComboBox::from_id_salt(name).selected_text(chosen).width(width).height(picker_height(ui));
    let response = menu.truncate().show_ui(ui, entries).response;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, name));
    response
}

/// The most that an open menu may take of the window.
pub fn picker_height(ui: &Ui) -> f32 {
    (ui.ctx().viewport_rect().height() - 70.0).clamp(60.0, 760.0)
}

/// A slider between its name and its value.
pub fn slider_row_ui(ui: &mut Ui, name: &str, slider: Slider<'_>, value: &str) -> Response {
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
pub fn row_label_ui(ui: &mut Ui, name: &str) -> Response {
    let label = ui.label(RichText::new(name).weak());
    ui.add_space((44.0 - label.rect.width()).max(0.0));
    label
}

/// A text field that shows `value`, and gives a new one when the user has finished typing it.
///
/// What does not parse stays in the field, in red, with the reason as its tooltip.
pub fn field_ui<T: Display, Error: Display>(
    ui: &mut Ui,
    name: &'static str,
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
        let label = row_label_ui(ui, tr!(name));
        let colour = fault.as_ref().map(|_| ui.visuals().error_fg_color);
        let field = TextEdit::singleline(&mut text).id(id.with("field")).text_color_opt(colour);
        ui.add(field.margin(vec2(6.0, 3.0)).char_limit(40).desired_width(f32::INFINITY)).labelled_by(label.id)
    });
    let response = response.inner.on_hover_text(tooltip);
    double_click::allow(ui, &response, name);
    if response.gained_focus() {
        select_start(ui, response.id, &text);
    }
    if let Some(fault) = fault.filter(|_| !response.has_focus()) {
        alerts::label_ui(ui, RichText::new(fault).small().color(ui.visuals().error_fg_color));
    }
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        text.clone_from(&shown);
    }
    let parsed = parse(&text);
    let report: Report = (name, parsed.as_ref().err().map(Error::to_string));
    ui.data_mut(|data| data.get_temp_mut_or_default::<Vec<Report>>(Id::NULL).push(report));
    let finished = parsed.ok().filter(|_| response.lost_focus());
    let draft = if finished.is_some() { shown.clone() } else { text };
    ui.data_mut(|data| data.insert_temp(id, (shown.clone(), draft)));
    finished.filter(|new| new.to_string() != shown)
}

pub fn seed_ui(ui: &mut Ui, seed: Seed, tooltip: &str) -> Option<Seed> {
    field_ui(ui, msgid!("Seed"), &seed, tooltip, |text| whole_number(text).map(Seed))
}

/// Selects `text`, with which the field begins.
pub fn select_start(ui: &Ui, field: Id, text: &str) {
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), field) {
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        state.store(ui.ctx(), field);
    }
}

/// Parses a whole number, and says what was wanted if it is none.
pub fn whole_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().replace([',', '_'], "").parse().map_err(|_| tr!("this must be a whole number, from 0 up"))
}
