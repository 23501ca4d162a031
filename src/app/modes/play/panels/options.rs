//! What can be chosen with one click while the snake stands still. The drawer has the rest.

use bevy_egui::egui::{Align, Button, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};
use tailchaser_common::count;
use tailchaser_grid::Size;
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::{game::FoodCount, playthrough::Speed};

use crate::app::{
    board::{
        controls::WRAP_SUMMARY,
        setup::{NewGame, RaceByHand, WatchAi},
    },
    core::{
        clock::ChangeSpeed,
        requests::{Request, Requests},
        settings::PlayBoard,
    },
    modes::play::{
        control::{DAILY, HINTS, RECORDS},
        session::PlayReadOnlyItem,
    },
    ui::{focus, widgets},
};

/// The options are in groups of this width, as many to a row as fit.
pub const GROUP_WIDTH: f32 = 180.0;
/// Two of this width fit the narrowest phone.
const LEAST_GROUP_WIDTH: f32 = 150.0;

const SPEEDS: [(&str, Speed); 3] = [
    (msgid!("Slow"), Speed::PerSecond(5.0)),
    (msgid!("Normal"), Speed::PerSecond(8.0)),
    (msgid!("Fast"), Speed::PerSecond(12.0)),
];
const SIZES: [(&str, Option<Size>); 3] = [
    ("10x9", Some(Size::clamped(10, 9))),
    ("17x15", Some(PlayBoard::USUAL.size)),
    ("24x21", Some(Size::clamped(24, 21))),
];
const SEVERAL_FOODS: usize = 3;

struct Switch {
    text: String,
    is_on: bool,
    tooltip: String,
    request: Request,
}

fn switch(text: impl ToString, is_on: bool, tooltip: impl ToString, request: impl Into<Request>) -> Switch {
    Switch { text: text.to_string(), is_on, tooltip: tooltip.to_string(), request: request.into() }
}

fn switches(play: &PlayReadOnlyItem) -> [Vec<Switch>; 3] {
    let (start, rules) = (&play.session.setup.start, play.session.setup.start.rules);
    let has_several = rules.foods() != FoodCount::MIN;
    let other_foods = FoodCount::new(SEVERAL_FOODS).ok().filter(|_| !has_several).unwrap_or_default();
    let race = RaceByHand { start: start.clone(), speed: play.clock.speed, rival: None };
    let foods = count::foods(rules.foods().max(other_foods).get());
    [
        vec![
            switch(tr!("Wrap"), rules.wraps(), tr!(WRAP_SUMMARY), NewGame::Rules(rules.with_wrap(!rules.wraps()))),
            switch(foods, has_several, tr!("Several foods at once"), NewGame::Rules(rules.with_foods(other_foods))),
        ],
        vec![
            switch(tr!("Daily"), play.session.day.is_some(), DAILY.tooltip(), DAILY.event),
            switch(tr!("Hints"), play.overlays.hints != OverlayChoice::default(), HINTS.tooltip(), HINTS.event),
            switch(tr!("Records"), play.session.shows_records, RECORDS.tooltip(), RECORDS.event),
        ],
        vec![
            switch(tr!("Race AIs"), false, tr!("Three opponents, on this board"), race),
            switch(tr!("Watch AI"), false, tr!("Leave the game as it is  [ Escape ]"), WatchAi(Some(start.clone()))),
        ],
    ]
}

pub fn options_ui(ui: &mut Ui, area: Rect, play: &PlayReadOnlyItem, requests: &mut Requests) {
    let (start, gap) = (&play.session.setup.start, ui.spacing().item_spacing.x);
    let columns = (((area.width() + gap) / (LEAST_GROUP_WIDTH + gap)) as usize).clamp(1, 5);
    let group_width = ((area.width() - gap) / columns as f32 - gap).clamp(LEAST_GROUP_WIDTH - 2.0 * gap, GROUP_WIDTH);
    let width = (columns as f32 * (group_width + gap) + gap).min(area.width());
    let area = if columns > 1 { area.shrink2(vec2((area.width() - width) / 2.0, 0.0)) } else { area };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area).id_salt("options"));
    // The usual well of a row of tabs has the colour of the stage.
    ui.visuals_mut().extreme_bg_color = ui.visuals().panel_fill;
    let mut switches = switches(play).into_iter();
    ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
        for row in [0, 1, 2, 3, 4].chunks(columns) {
            ui.horizontal_top(|ui| {
                for group in row {
                    ui.allocate_ui_with_layout(vec2(group_width, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(group_width);
                        match group {
                            0 => requests
                                .send_any(widgets::options_ui(ui, &SPEEDS, play.clock.speed).map(ChangeSpeed::To)),
                            1 => {
                                let size = Some(start.grid.size()).filter(|_| start.level.is_none());
                                let other = widgets::options_ui(ui, &SIZES, size).filter(|&other| other != size);
                                requests.send_any(other.flatten().map(NewGame::Size));
                            }
                            _ => switches_ui(ui, switches.next().unwrap_or_default(), requests),
                        }
                    });
                }
            });
        }
        focus::follow(ui);
    });
}

fn switches_ui(ui: &mut Ui, switches: Vec<Switch>, requests: &mut Requests) {
    let (count, gap) = (switches.len() as f32, 3.0);
    let size = vec2((ui.available_width() - gap * (count - 1.0)) / count, ui.spacing().interact_size.y + 6.0);
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (gap, 0.0);
        for Switch { text, is_on, tooltip, request } in switches {
            if ui.add_sized(size, Button::new(text).selected(is_on)).on_hover_text(tooltip).clicked() {
                requests.send(request);
            }
        }
    });
}
