//! The controls that every mode with boards shares.

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{
    Align, Button, Layout, Rect, Response, RichText, ScrollArea, Sense, Slider, Ui, UiBuilder, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use tailchaser_common::count;
use tailchaser_grid::Direction;
use tailchaser_render::scene::{OVERLAYS, OverlayChoice, Palette};
use tailchaser_snake::{
    game::{self, FoodCount, Rules},
    strategy::{Catalog, Effort, Entry},
};

use super::{
    input::Steer,
    overlays,
    setup::{self, Level, NewGame, OpenLevel, SetEffort, Start},
    viewport::Viewport,
};
use crate::{
    app::{
        core::{
            requests::Requests,
            zoom::{self, Zoom},
        },
        ui::{
            fields::{field_ui, menu_ui, picker_ui, row_label_ui, seed_ui, slider_row_ui},
            stage,
            theme::rgb,
            touch::{self, Gesture},
            widgets::{Choice, button_pair_ui, button_ui, choices_ui, named, section_ui, shortcut_ui, zoom_items_ui},
        },
    },
    level::{self, Guarantee},
};

pub const WRAP_SUMMARY: &str = msgid!("Leave by one edge, and come in at the other");

/// How far a finger moves to steer, in logical points.
const SWIPE: f32 = 20.0;
/// With more strategies than this, as with a whole class's, their list scrolls in a box of this height.
const MAX_LISTED: usize = 10;
const LIST_HEIGHT: f32 = 270.0;

pub fn strategies_ui(
    ui: &mut Ui,
    catalog: &Catalog,
    is_chosen: impl Fn(usize, &Entry) -> bool,
    requests: &mut Requests,
) {
    let choice = |(index, entry)| Choice {
        is_chosen: is_chosen(index, entry),
        name: entry.name(),
        title: entry.title(),
        summary: entry.summary(),
    };
    let mut list_ui = |ui: &mut Ui| choices_ui(ui, catalog.entries().iter().enumerate().map(choice), requests);
    if catalog.entries().len() <= MAX_LISTED {
        return list_ui(ui);
    }
    ScrollArea::vertical()
        .id_salt("strategies")
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT)
        .show(ui, list_ui);
}

pub fn effort_ui(ui: &mut Ui, effort: Effort, requests: &mut Requests) {
    let mut level = u32::from(effort);
    let slider = Slider::new(&mut level, Effort::MIN.into()..=Effort::MAX.into());
    let response = slider_row_ui(ui, tr!("Effort"), slider, &effort.to_string());
    if response.on_hover_text(tr!("How hard a searching strategy works for each food")).changed()
        && let Ok(effort) = Effort::try_from(level)
    {
        requests.send(SetEffort(effort));
    }
}

pub fn restart_ui(ui: &mut Ui, requests: &mut Requests) {
    button_pair_ui(ui, [(tr!("⟲  Restart"), setup::RESTART), (tr!("🎲  New seed"), setup::NEW_SEED)], requests);
}

pub fn overlays_ui(ui: &mut Ui, title: &str, choice: OverlayChoice, palette: &Palette, requests: &mut Requests) {
    section_ui(ui, title);
    ui.horizontal_wrapped(|ui| {
        for info in &OVERLAYS {
            let swatch = RichText::new("⏺").size(10.0).color(rgb(info.colour(palette)));
            let button = Button::new((swatch, tr!(info.label))).selected(choice.has(info.overlay));
            named(shortcut_ui(ui, button, overlays::shortcut(info), requests), tr!(info.label));
        }
    });
}

pub fn start_ui(ui: &mut Ui, start: &Start, requests: &mut Requests) {
    section_ui(ui, tr!("Board"));
    let tooltip = tr!("From 3x3 to 256x256. Enter starts a new game");
    requests.send_any(field_ui(ui, msgid!("Size"), &start.grid.size(), tooltip, game::parse_size).map(NewGame::Size));
    let tooltip = tr!("A seed always gives the same food. Enter starts a new game");
    requests.send_any(seed_ui(ui, start.seed, tooltip).map(NewGame::Seed));
    rules_ui(ui, start.rules, requests);
    let level = start.level.as_deref();
    picker_ui(ui, tr!("Level"), level.unwrap_or(tr!("no walls")), tr!("Play among walls"), |ui| {
        levels_ui(ui, start, requests)
    });
    level.into_iter().for_each(|name| guarantee_ui(ui, start, name, requests));
}

fn rules_ui(ui: &mut Ui, rules: Rules, requests: &mut Requests) {
    ui.horizontal(|ui| {
        row_label_ui(ui, tr!("Rules"));
        let wrap = ui.add(Button::new(tr!("Wrap")).selected(rules.wraps())).on_hover_text(tr!(WRAP_SUMMARY));
        requests.send_if(wrap.clicked(), NewGame::Rules(rules.with_wrap(!rules.wraps())));
        let name = |foods: FoodCount| count::foods(foods.get());
        menu_ui(ui, tr!("Foods at once"), &name(rules.foods()), ui.available_width(), |ui| {
            for foods in (1..=FoodCount::MAX.get()).flat_map(FoodCount::new) {
                let entry = ui.selectable_label(foods == rules.foods(), name(foods));
                requests.send_if(entry.clicked(), NewGame::Rules(rules.with_foods(foods)));
            }
        })
        .on_hover_text(tr!("How many foods are on the board at once"));
    });
}

fn guarantee_ui(ui: &mut Ui, start: &Start, name: &str, requests: &mut Requests) {
    let guarantee = start.guarantee_search.guarantee(&start.grid, start.rules, requests).unwrap_or(Guarantee::Holds);
    if guarantee != Guarantee::Holds {
        ui.label(RichText::new(tr!("No tour of this level was found, so no win is guaranteed.")).small().weak());
    }
    if guarantee == Guarantee::IfWidened
        && ui
            .button(tr!("Widen it, to be sure of one"))
            .on_hover_text(tr!("Each cell becomes 2x2, as with --widen"))
            .clicked()
        && let Ok(grid) = level::widen(&start.grid)
    {
        requests.send(NewGame::Level(Level { name: tr!("{name} widened"), grid }));
    }
}

fn levels_ui(ui: &mut Ui, start: &Start, requests: &mut Requests) {
    requests.send_if(
        ui.selectable_label(start.level.is_none(), tr!("no walls")).clicked(),
        NewGame::Size(start.grid.size()),
    );
    for level in level::BUNDLED {
        let chosen = start.level.as_deref() == Some(level.name);
        if ui.selectable_label(chosen, level.name).on_hover_text(tr!(level.summary)).clicked() {
            requests.send(NewGame::Level(Level { name: level.name.to_owned(), grid: level.grid() }));
        }
    }
    ui.separator();
    let files = [
        (tr!("Open a maze file…"), false, tr!("Any file that maze mode reads, cell for cell")),
        (tr!("Open and widen…"), true, tr!("Each cell becomes 2x2, which makes a maze winnable")),
    ];
    for (text, widen, tooltip) in files {
        requests.send_if(ui.selectable_label(false, text).on_hover_text(tooltip).clicked(), OpenLevel { widen });
    }
}

/// Gives a board its room, in which the wheel or a pinch zooms, and a swipe steers.
pub fn board_ui(ui: &mut Ui, room: Rect, viewport: &mut Viewport, requests: &mut Requests) -> Response {
    viewport.room = stage::physical_rect(ui, room);
    let response = ui.interact(room, ui.id().with(("board", viewport.lane)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("The board")));
    requests.send_any(stage::zoom(ui, &response).map(|(_, factor)| Zoom::By(factor)));
    if viewport.is_zoomed() && viewport.lane.is_none_or(|lane| lane == 0) {
        let corner = UiBuilder::new().max_rect(room.shrink(10.0)).layout(Layout::right_to_left(Align::Min));
        button_ui(&mut ui.new_child(corner), tr!("Zoom out"), zoom::FIT, requests);
    }
    let is_ours = |at| {
        stage::spare_room(ui).into_iter().chain([room]).any(|room| room.contains(at)) && stage::is_uncovered(ui, at)
    };
    for gesture in touch::gestures(ui, response.id.with("finger"), SWIPE, is_ours) {
        if let Gesture::Stride { from, to } = gesture {
            requests.send_any(swipe_direction(to - from).map(Steer));
        }
    }
    response
}

/// A thumb moves in an arc, so a stride near the diagonal is no turn.
fn swipe_direction(stride: Vec2) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| {
        let (rows, columns) = direction.offset();
        stride.normalized().dot(vec2(columns as f32, rows as f32)) > 0.8
    })
}

/// The View menu of a mode with boards.
pub fn view_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    zoom_items_ui(ui, &mut requests);
}
