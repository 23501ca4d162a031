use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{launch, window::Window};
use crate::app::{
    core::{
        keys::{self, Shortcut},
        mode::{self, Mode},
        requests::Requests,
    },
    ui::{
        slots::{self, Slot, Status},
        widgets::button_ui,
    },
};

// `docs/architecture.md` shows this mode.
const MODE: Mode = Mode("Tally");
const COUNT: Shortcut<Count> = Shortcut::new("Space", "Count one more", Count);

#[derive(Event, Clone, Copy)]
struct Count;

#[derive(Resource, Default)]
struct Tally(u32);

fn plugin(app: &mut App) {
    mode::add(app, MODE);
    keys::bind(app, MODE, "Counting").key(COUNT);
    app.init_resource::<Tally>().add_observer(|_: On<Count>, mut tally: ResMut<Tally>| tally.0 += 1);
    slots::fill_status(app, MODE, |tally: Res<Tally>| Status::plain(format!("{} so far", tally.0), ""));
    slots::fill(app, MODE, Slot::Side, side_ui);
}

fn side_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    button_ui(ui, "One more", COUNT, &mut requests);
}

#[test]
fn a_mode_needs_only_its_plugin_for_a_tab_keys_help_and_panels() {
    let mut window = Window::with(launch("bfs", "8x8", 1), None, plugin);
    window.click("Tally");
    window.click("One more");
    window.press("Space F1");
    assert!(window.shows("2 so far") && window.shows("Count one more"));
}

#[test]
fn the_manual_shows_that_mode_as_it_is() {
    let manual = include_str!("../../../docs/architecture.md").replace('\r', "");
    let example = manual.split("```rust\n").find(|block| block.contains("Tally")).unwrap().split("```").next().unwrap();
    assert!(include_str!("structure.rs").replace('\r', "").contains(example));
}
