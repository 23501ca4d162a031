//! What each kind of cell looks like, for the board and for its legend.

use crate::{
    grid::Direction,
    maze::{Frontier, Mark},
    scene::{Canvas, Colour, Palette, PixelRect, Point, Shape, shape::coverage},
};

/// Something that a maze picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Entrance,
    Exit,
    /// The cell that the present step is about.
    Current,
    Cell(Mark),
}

impl Symbol {
    /// The legend of a search with this frontier. Only a stack is all path and leaves only dead ends behind.
    pub fn legend(frontier: Frontier) -> Vec<Self> {
        let mut marks = vec![Mark::Wall, Mark::Passage, Mark::Path, Mark::DeadEnd];
        if frontier != Frontier::Stack {
            marks.extend([Mark::Frontier, Mark::Visited]);
        }
        [Self::Entrance, Self::Exit]
            .into_iter()
            .chain(marks.into_iter().map(Self::Cell))
            .chain([Self::Current])
            .collect()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::Exit => "exit",
            Self::Current => "this step",
            Self::Cell(Mark::Wall) => "wall",
            Self::Cell(Mark::Passage) => "passage",
            Self::Cell(Mark::Path) => "current path",
            Self::Cell(Mark::DeadEnd) => "dead end",
            Self::Cell(Mark::Frontier) => "waiting",
            Self::Cell(Mark::Visited) => "visited",
        }
    }

    pub fn colour(self, palette: &Palette) -> Colour {
        match self {
            Self::Entrance => palette.entrance,
            Self::Exit => palette.exit,
            Self::Current => palette.current,
            Self::Cell(Mark::Wall) => palette.maze_wall,
            Self::Cell(Mark::Passage) => palette.passage,
            Self::Cell(Mark::Path) => palette.path,
            Self::Cell(Mark::DeadEnd) => palette.dead_end,
            Self::Cell(Mark::Frontier) => palette.waiting,
            Self::Cell(Mark::Visited) => palette.visited,
        }
    }

    /// Paints a square sample for a legend.
    pub fn paint_swatch(self, canvas: &mut Canvas, rect: PixelRect, palette: &Palette) {
        canvas.fill(rect, if matches!(self, Self::Cell(_)) { self.colour(palette) } else { palette.passage });
        if self == Self::Cell(Mark::Path) {
            paint_path(canvas, rect, palette, |direction| matches!(direction, Direction::Left | Direction::Right));
        }
        self.paint_shape(canvas, rect.centre(), rect.size().width as f32, palette);
    }

    /// Paints what tells the symbol apart without its colour, in a square of this side.
    pub(super) fn paint_shape(self, canvas: &mut Canvas, centre: Point, side: f32, palette: &Palette) {
        let colour = self.colour(palette);
        let ink = colour.mix(palette.pupil, 0.4);
        let square = |reach: f32| PixelRect::around(centre, centre, side * reach);
        match self {
            Self::Entrance => {
                canvas.draw(Shape::disc(centre, side * 0.42, colour));
                canvas.shade(square(0.3), |point| {
                    let Point { x, y } = point - centre;
                    let outside = (-x).max(0.5 * x + 0.866 * y.abs()) - side * 0.115;
                    (palette.eye, coverage(outside))
                });
            }
            Self::Exit => {
                canvas.shade(square(0.5), |point| (colour, coverage(outside_square(point - centre, side * 0.4))));
                let at = |x: f32, y: f32| centre + Point::new(x, y) * side;
                canvas.draw(Shape::line(at(-0.15, -0.23), at(-0.15, 0.24), (side * 0.06).max(1.0), palette.eye));
                canvas.shade(square(0.3), |point| {
                    let Point { x, y } = point - at(-0.15, -0.09);
                    (palette.eye, coverage((-x).max(0.38 * x + 0.925 * y.abs() - side * 0.15)))
                });
            }
            Self::Current => {
                let width = (side * 0.07).max(1.5);
                let reach = side * 0.5 - width / 2.0;
                canvas.shade(square(0.5), |point| {
                    (colour, coverage(outside_square(point - centre, reach).abs() - width / 2.0))
                });
            }
            Self::Cell(Mark::DeadEnd) => Shape::cross(centre, side * 0.16, (side * 0.07).max(1.0), ink)
                .into_iter()
                .for_each(|arm| canvas.draw(arm)),
            Self::Cell(Mark::Frontier) => canvas.draw(Shape::ring(centre, side * 0.18, (side * 0.07).max(1.0), ink)),
            Self::Cell(Mark::Visited) => canvas.draw(Shape::disc(centre, side * 0.07, ink)),
            Self::Cell(Mark::Wall | Mark::Passage | Mark::Path) => {}
        }
    }
}

/// How far `offset` lies outside a square with round corners that reaches this far from its middle.
fn outside_square(offset: Point, reach: f32) -> f32 {
    let radius = reach * 0.3;
    let (x, y) = (offset.x.abs() - reach + radius, offset.y.abs() - reach + radius);
    Point::new(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - radius
}

/// Paints the path's line through one cell, out to each side that it `leads` to.
pub(super) fn paint_path(canvas: &mut Canvas, cell: PixelRect, palette: &Palette, leads: impl Fn(Direction) -> bool) {
    let core = cell.shrunk((cell.size().width as f32 * 0.39) as i32);
    let (x, y) = ((cell.left + cell.right).div_euclid(2), (cell.top + cell.bottom).div_euclid(2));
    canvas.draw(Shape::disc(core.centre(), core.size().width as f32 / 2.0, palette.path_line));
    for direction in Direction::ALL.into_iter().filter(|&direction| leads(direction)) {
        let arm = match direction {
            Direction::Up => PixelRect { top: cell.top, bottom: y, ..core },
            Direction::Down => PixelRect { top: y, bottom: cell.bottom, ..core },
            Direction::Left => PixelRect { left: cell.left, right: x, ..core },
            Direction::Right => PixelRect { left: x, right: cell.right, ..core },
        };
        canvas.fill(arm, palette.path_line);
    }
}
