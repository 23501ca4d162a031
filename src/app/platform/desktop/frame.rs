//! The window's frame: its first size, title, icon and full screen.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
    winit::WINIT_WINDOWS,
};
use bevy_egui::EguiPostUpdateSet;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_render::scene::{BoardLayout, Canvas, Drawing, Overlays, Palette, SnakeScene};
use tailchaser_snake::game::Position;

use crate::app::platform::window_info::{WindowChange, WindowInfo};

/// What a title bar, a task bar and a dock may take of a monitor, in logical pixels. winit does not tell.
const DESKTOP_MARGIN: Vec2 = Vec2::new(32.0, 88.0);

/// For this long, a change of size is the window finding its place.
const OPENING_SECONDS: f32 = 1.0;

pub fn plugin(app: &mut App) {
    // Before `Last`, where Bevy passes changes on. It would miss one made after that.
    app.add_systems(PostUpdate, (show_fitted, keep_size, set_title).chain().after(EguiPostUpdateSet::EndPass));
}

/// The size that was wanted, as far as the monitor has room.
fn fitted(wanted: [u16; 2], monitor: Option<Vec2>) -> Vec2 {
    let most =
        monitor.filter(|size| size.min_element() > 0.0).map_or(Vec2::splat(8192.0), |size| size - DESKTOP_MARGIN);
    Vec2::from(wanted.map(f32::from)).min(most).max(Vec2::new(320.0, 240.0)).floor()
}

fn show_fitted(
    window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    info: Res<WindowInfo>,
    _on_main_thread: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    if window.visible {
        return;
    }
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(native) = windows.get_window(entity) else { return };
        // Wayland names no monitor for a window that has not been shown.
        let monitor = native.current_monitor().or_else(|| native.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        let size = fitted(info.size, room.map(|room| Vec2::new(room.width, room.height)));
        native.set_window_icon(icon());
        window.resolution.set(size.x, size.y);
        (window.position, window.visible) = (WindowPosition::Centered(MonitorSelection::Current), true);
    });
}

fn set_title(mut window: Single<&mut Window, With<PrimaryWindow>>, info: Res<WindowInfo>) {
    if window.title != info.title {
        window.title.clone_from(&info.title);
    }
}

/// Only a size that the user gives the window is kept, so a run on a small monitor leaves the saved one alone.
fn keep_size(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    info: Res<WindowInfo>,
    mut changes: MessageWriter<WindowChange>,
    time: Res<Time>,
    mut last_size: Local<[u16; 2]>,
) {
    let full_screen = info.full_screen;
    let mode =
        if full_screen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    let size = window.size().round().as_u16vec2().to_array();
    let is_resized = std::mem::replace(&mut *last_size, size) != size && time.elapsed_secs() > OPENING_SECONDS;
    if window.visible && window.mode != mode {
        window.mode = mode;
    } else if is_resized && !full_screen && !size.contains(&0) {
        changes.write(WindowChange { size: Some(size), left_full_screen: false });
    }
}

/// A snake about to catch its tail, drawn like any other.
fn icon() -> Option<winit::window::Icon> {
    let size = Size::clamped(3, 3);
    let snake = [[0, 2], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [2, 2]].map(Cell::from);
    let mut position = Position::new(Grid::open(size), &snake).ok()?;
    position.place_food(Cell::new(1, 1)).ok()?;
    let (layout, palette, mut canvas) = (BoardLayout::new(size, 40), &Palette::DARK, Canvas::default());
    canvas.reset(layout.extent(), palette.edge);
    let (position, overlays) = (&position, &Overlays::default());
    let scene = SnakeScene { position, glide: None, recent_meals: None, effects: &[], overlays, palette, layout };
    scene.paint(&mut canvas, &mut Drawing::default());
    let pixels = canvas.pixels().as_flattened().to_vec();
    winit::window::Icon::from_rgba(pixels, canvas.size().width, canvas.size().height).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_its_monitor() {
        let on = |width, height| fitted([1280, 900], Some(Vec2::new(width, height))).to_array();
        assert_eq!(on(1920.0, 1080.0), [1280.0, 900.0]);
        assert_eq!(on(1366.0, 768.0), [1280.0, 680.0]);
        assert_eq!(on(1366.0 / 1.5, 768.0 / 1.5), [878.0, 424.0]);
        assert_eq!(on(0.0, 0.0), [1280.0, 900.0]);
    }
}
