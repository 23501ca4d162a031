//! Paints the boards of the mode on show.

use bevy::prelude::*;

use super::{
    FrameSystems,
    arena::Seat,
    clock::Clock,
    intent::Intents,
    maze::MazeMode,
    mode::Mode,
    modes::Modes,
    screens::{Moment, Screen, Screens},
    settings::Settings,
    snake::Wave,
};
use crate::{
    maze::Playback,
    playthrough::Playthrough,
    scene::{BoardLayout, MazeScene, OverlayChoice, Overlays, Palette, PixelRect, SnakeScene},
    strategy::Explanation,
};

/// The height of a maze's row and column numbers, in logical points.
const NUMBER_HEIGHT: f32 = 15.0;
/// A maze in less room than this many such heights goes without numbers.
const LEAST_LINES_FOR_NUMBERS: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(FrameSystems::Paint));
}

/// What every board of a frame is painted with.
#[derive(Clone, Copy)]
struct Painter {
    palette: Palette,
    revision: u64,
}

fn paint(mut modes: Modes, mut screens: ResMut<Screens>, settings: Res<Settings>, intents: Res<Intents>) {
    screens.palette = settings.preferences.palette.palette();
    let painter = Painter { palette: screens.palette, revision: intents.revision() };
    let number_height = (NUMBER_HEIGHT * screens.pixels_per_point) as u32;
    for (index, (screen, room)) in screens.with_rooms().enumerate() {
        let (snake, race) = (&modes.snake, &modes.race);
        match (*modes.mode, &snake.wave, race.arena.seats.get(index)) {
            (Mode::Snake, Some(wave), _) => painter.wave(screen, room, snake.shown(), wave),
            (Mode::Snake, None, _) => painter.game(screen, room, snake.shown(), &snake.arena.clock, snake.overlays),
            (Mode::Race, _, Some(seat)) => painter.game(screen, room, seat, &race.arena.clock, race.overlays),
            (Mode::Maze, ..) => painter.maze(screen, room, &mut modes.maze, number_height),
            (Mode::Race | Mode::Benchmark, ..) => {}
        }
    }
}

impl Painter {
    fn moment(self, steps: u64, ready: bool) -> Moment {
        Moment { revision: self.revision, steps, ready }
    }

    fn game(self, screen: &mut Screen, room: PixelRect, seat: &Seat, clock: &Clock, choice: OverlayChoice) {
        let (game, position) = (&seat.playthrough, seat.playthrough.position());
        let moment = self.moment(position.moves(), game.next_decision().is_some());
        if !screen.shows(moment) {
            screen.overlays = Overlays::gather(position, choice, explain(game, choice));
        }
        if screen.change_look(moment, seat.glide(clock), room) {
            self.board(screen, room, seat);
        }
    }

    fn wave(self, screen: &mut Screen, room: PixelRect, seat: &Seat, wave: &Wave) {
        if screen.change_look(self.moment(wave.playback.step() as u64, true), None, room) {
            screen.overlays = Overlays::of_wave(seat.playthrough.position(), wave.front());
            self.board(screen, room, seat);
        }
    }

    fn board(self, screen: &mut Screen, room: PixelRect, seat: &Seat) {
        let (position, palette, glide) = (seat.playthrough.position(), &self.palette, screen.glide());
        let layout = BoardLayout::fit(position.size(), room.size());
        screen.canvas.reset(layout.extent(), palette.background);
        SnakeScene { position, glide, overlays: &screen.overlays, palette, layout }.paint(&mut screen.canvas);
    }

    fn maze(self, screen: &mut Screen, room: PixelRect, maze: &mut MazeMode, number_height: u32) {
        let size = room.size();
        let has_room = size.width.min(size.height) >= LEAST_LINES_FOR_NUMBERS * number_height;
        maze.picture = (size, if has_room { number_height } else { 0 });
        let search = maze.searches.playback();
        if screen.change_look(self.moment(search.map_or(0, Playback::step) as u64, search.is_some()), None, room) {
            screen.canvas.reset(size, self.palette.background);
            MazeScene { maze: maze.editor.maze(), search, palette: &self.palette, layout: maze.layout() }
                .paint(&mut screen.canvas);
        }
    }
}

fn explain(game: &Playthrough, choice: OverlayChoice) -> Explanation {
    let position = game.position();
    match position.food() {
        Some(food) if choice.route && game.player().is_human() => {
            Explanation::of_route(position.distances_from(food).path_from(position.head()))
        }
        _ if choice.needs_explanation() => game.explain().unwrap_or_default(),
        _ => Explanation::default(),
    }
}
