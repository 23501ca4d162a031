//! What is laid over the maze for a moment: the way to the cell that is pointed at, and the last guess.

use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use itertools::Itertools;
use tailchaser_common::words;
use tailchaser_grid::Cell;
use tailchaser_maze::{Coordinates, Mark, program};
use tailchaser_render::scene::{MazeLayout, Palette, Point};

use crate::app::{
    modes::maze::session::MazeSession,
    ui::{stage, theme::rgb},
};

/// A longer way is drawn only this far back.
const MAX_CELLS: usize = 20_000;

/// A lane's maze, in logical points.
struct MazePainter {
    layout: MazeLayout,
    corner: Point,
    pixels_per_point: f32,
    painter: Painter,
}

impl MazePainter {
    fn new(ui: &Ui, session: &MazeSession, layout: MazeLayout) -> Self {
        let (corner, pixels_per_point) = (session.room.corners()[0], ui.pixels_per_point());
        let board = stage::logical_rect(ui, layout.board()).translate(vec2(corner.x, corner.y) / pixels_per_point);
        Self { layout, corner, pixels_per_point, painter: ui.painter_at(board) }
    }

    fn centre(&self, cell: Cell) -> Pos2 {
        let Point { x, y } = self.layout.centre(cell) + self.corner;
        Pos2::new(x, y) / self.pixels_per_point
    }

    fn side(&self) -> f32 {
        self.layout.zoom() / self.pixels_per_point
    }
}

/// Frames the cell in each lane, and traces the way by which that lane's search has reached it.
pub fn pointed_ui(ui: &Ui, session: &MazeSession, cell: Cell, palette: &Palette) {
    let lanes = session.searches.animation().into_iter().flat_map(|animation| &animation.lanes);
    for (search, layout) in lanes.zip(session.layouts()).filter_map(|(lane, layout)| Some((lane.search()?, layout))) {
        let maze = MazePainter::new(ui, session, layout);
        let (side, colour) = (maze.side(), rgb(palette.exit));
        let width = (side * 0.09).clamp(1.5, 7.0);
        // Each number keeps the middle of its cell.
        let gap = if side >= 20.0 && !session.look.hides_numbers { 0.3 } else { 0.0 };
        let way: Vec<Pos2> = search.path_back(cell).take(MAX_CELLS).map(|cell| maze.centre(cell)).collect();
        let link = |pair: &[Pos2]| [pair[0].lerp(pair[1], gap), pair[1].lerp(pair[0], gap)];
        maze.painter.extend(way.windows(2).map(|pair| Shape::line_segment(link(pair), (width, colour))));
        for &centre in way.iter().take(if gap > 0.0 { way.len() } else { 1 }) {
            let frame = Rect::from_center_size(centre, vec2(side, side) * 0.78);
            maze.painter.rect_stroke(frame, side * 0.12, Stroke::new(width * 0.6, colour), StrokeKind::Middle);
        }
    }
}

/// What a lane's search knows of a cell that it has reached.
pub fn facts(session: &MazeSession, lane: usize, cell: Cell) -> Option<String> {
    let lane = session.searches.animation()?.lanes.get(lane)?;
    if let Some(program) = lane.program() {
        let names = words::list(
            program
                .layers()
                .iter()
                .filter(|layer| layer.cells.contains(&cell))
                .map(|layer| program::label(&layer.name)),
        );
        return (!names.is_empty())
            .then(|| tr!("Row {row}, column {column} is in {names}", row = cell.row, column = cell.column));
    }
    let search = lane.search()?;
    let state = match search.mark(cell) {
        Mark::Wall | Mark::Passage => return None,
        Mark::Frontier => tr!("waiting"),
        Mark::Visited => tr!("visited"),
        Mark::DeadEnd => tr!("a dead end"),
        Mark::Path => tr!("on the current path"),
    };
    let cost = Some(search.maze().cost(cell)).filter(|&cost| cost > 1).map(|cost| tr!("costs {cost} to enter"));
    let mut lines =
        [tr!("{cell} is {state}", cell = Coordinates(cell))].into_iter().chain(cost).chain(search.facts(cell));
    Some(lines.join("\n"))
}

/// A tick or a cross at the corner of the cell that was guessed.
pub fn guess_ui(ui: &Ui, session: &MazeSession, palette: &Palette) {
    let Some(guess) = session.last_guess() else { return };
    let maze = MazePainter::new(ui, session, session.layout());
    let (sign, colour) = if guess.feedback.is_right { ("✔", palette.entrance) } else { ("🗙", palette.food) };
    let radius = (maze.side() * 0.2).max(8.0);
    let centre = maze.centre(guess.cell) + vec2(1.0, -1.0) * (maze.side() * 0.3);
    maze.painter.circle(centre, radius, rgb(colour), Stroke::new(1.5, rgb(palette.eye)));
    maze.painter.text(centre, Align2::CENTER_CENTER, sign, FontId::proportional(radius * 1.3), rgb(palette.eye));
}
