//! The window's frame: its title, icon, size and full screen.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowCreated, WindowMode},
    winit::WINIT_WINDOWS,
};

use super::{FrameSystems, maze::MazeMode, mode::Mode, modes::Modes, settings::Settings, snake::SnakeMode};
use crate::{
    game::{Outcome, Position},
    grid::{Cell, Grid, Size},
    scene::{BoardLayout, Canvas, Overlays, Palette, SnakeScene},
};

pub(super) fn plugin(app: &mut App) {
    let set_icon = set_icon.run_if(on_message::<WindowCreated>);
    app.add_systems(Update, (set_title, keep_size, set_icon).in_set(FrameSystems::Show));
}

fn set_title(mut window: Single<&mut Window, With<PrimaryWindow>>, modes: Modes) {
    let shown = match *modes.mode {
        Mode::Snake => snake_title(&modes.snake),
        Mode::Maze => maze_title(&modes.maze),
        Mode::Race => "race".to_owned(),
        Mode::Benchmark => "benchmark".to_owned(),
    };
    let title = format!("Tailchaser: {shown}");
    if window.title != title {
        window.title = title;
    }
}

fn snake_title(snake: &SnakeMode) -> String {
    let game = snake.present();
    let state = match game.outcome() {
        _ if snake.is_reviewing() => " (replay)".to_owned(),
        Outcome::Unfinished if snake.arena.clock.paused => " (paused)".to_owned(),
        Outcome::Unfinished => String::new(),
        outcome => format!(" ({outcome} after {} moves)", game.position().moves()),
    };
    format!("{} on {}{state}", game.player().name(), game.position().size())
}

fn maze_title(maze: &MazeMode) -> String {
    let still = maze.searches.playback().filter(|_| maze.clock.paused);
    let state = still.map(|search| format!(" (step {} of {})", search.step(), search.step_count()));
    let unsaved = if maze.editor.has_unsaved_changes() { "*" } else { "" };
    format!("{} in {}{unsaved}{}", maze.solver().name(), maze.name, state.unwrap_or_default())
}

fn keep_size(mut window: Single<&mut Window, With<PrimaryWindow>>, mut settings: ResMut<Settings>) {
    let full_screen = settings.preferences.full_screen;
    let mode =
        if full_screen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    } else if !full_screen && window.size().min_element() >= 1.0 {
        settings.window_size = window.size().round().as_u16vec2().to_array();
    }
}

/// A snake about to catch its tail, drawn like any other.
fn icon() -> Option<winit::window::Icon> {
    let size = Size::clamped(3, 3);
    let snake = [[0, 2], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [2, 2]].map(Cell::from);
    let mut position = Position::new(Grid::open(size), &snake).ok()?;
    position.place_food(Cell::new(1, 1)).ok()?;
    let (layout, palette, mut canvas) = (BoardLayout::new(size, 37), &Palette::DARK, Canvas::default());
    canvas.reset(layout.extent(), palette.edge);
    SnakeScene { position: &position, glide: None, overlays: &Overlays::default(), palette, layout }.paint(&mut canvas);
    winit::window::Icon::from_rgba(canvas.pixels().as_flattened().to_vec(), canvas.size().width, canvas.size().height)
        .ok()
}

fn set_icon(_on_main_thread: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|windows| windows.windows.values().for_each(|window| window.set_window_icon(icon())));
}
