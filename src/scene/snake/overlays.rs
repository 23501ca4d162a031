//! The layers that show why the snake moves as it does.

use std::collections::HashSet;

use super::{
    BoardLayout, Overlay, OverlayChoice,
    tube::{Skin, Tube},
};
use crate::{
    game::{Position, TailReach},
    grid::Cell,
    pathfinding::DistanceField,
    scene::{Colour, Drawing, Form, Palette, PixelRect, Point, Shape},
    strategy::{Explanation, VirtualSnake},
};

/// Smaller digits than this cannot be read.
const MIN_NUMBER_HEIGHT: u32 = 9;

/// In a wider field, neighbours share a shade, and so one shape.
const MOST_SHADES: u32 = 64;

/// As a share of a cell.
const ROUTE_WIDTH: f32 = 0.13;

/// What the overlays that are on show of one position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlays {
    pub distances: Option<DistanceField>,
    pub tail: Option<TailReach>,
    pub route: Vec<Cell>,
    pub virtual_snake: Option<VirtualSnake>,
    pub tour: Vec<Cell>,
    pub wave: Option<Wavefront>,
}

/// How far a breadth-first search from the food has come.
#[derive(Clone, Debug)]
pub(crate) struct Wavefront {
    pub unreached: HashSet<Cell>,
    pub queue: Vec<Cell>,
    pub current: Option<Cell>,
    /// The head's way to the food, once the search has found it.
    pub route: Vec<Cell>,
}

impl Overlays {
    pub fn gather(position: &Position, choice: OverlayChoice, explanation: Explanation) -> Self {
        if position.is_over() {
            return Self::default();
        }
        let on_board = |cells: &[Cell]| cells.iter().all(|&cell| position.size().contains(cell));
        let keep = |wanted: bool, cells: Vec<Cell>| if wanted && on_board(&cells) { cells } else { Vec::new() };
        Self {
            distances: position
                .food()
                .filter(|_| choice.has(Overlay::Distances))
                .map(|food| position.distances_from(food)),
            tail: choice.has(Overlay::Tail).then(|| position.tail_reach()),
            route: keep(choice.has(Overlay::Route), explanation.route),
            virtual_snake: explanation
                .virtual_snake
                .filter(|ghost| choice.has(Overlay::VirtualSnake) && ghost.snake.len() > 1),
            tour: keep(choice.has(Overlay::Tour), explanation.tour),
            wave: None,
        }
    }

    pub fn of_wave(position: &Position, wave: Wavefront) -> Self {
        let distances = position.food().map(|food| position.distances_from(food));
        Self { distances, route: wave.route.clone(), wave: Some(wave), ..Self::default() }
    }

    /// What lies on the floor, under the snake.
    pub(super) fn draw_below(&self, drawing: &mut Drawing, layout: BoardLayout, palette: &Palette) {
        for (cell, _, colour) in self.heat(layout, palette) {
            drawing.add(Shape::fill(layout.rect(cell), colour));
        }
        if let Some(TailReach::Pocket(pocket)) = &self.tail {
            hatch(drawing, layout, pocket, palette);
        }
        if let Some(&last) = self.tour.last() {
            thread(drawing, layout, last, &self.tour, 0.07, palette.tour);
        }
    }

    /// While it glides, the head is only `at` a point short of its cell, and the route starts there.
    pub(super) fn draw_from_head(
        &self,
        drawing: &mut Drawing,
        layout: BoardLayout,
        palette: &Palette,
        head: Cell,
        at: Point,
    ) {
        if !self.route.is_empty() {
            let width = layout.width(ROUTE_WIDTH);
            drawing.add(Shape::line(at, layout.centre_for(head, width), width as f32, palette.route));
        }
    }

    /// What is drawn over the snake's body.
    pub(super) fn draw_above(&self, drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, head: Cell) {
        // A route may cross cells that the body will have left by then.
        thread(drawing, layout, head, &self.route, ROUTE_WIDTH, palette.route);
        if let Some(ghost) = &self.virtual_snake {
            Tube::at_rest(layout, &ghost.snake, Skin::Ghost(palette)).draw(drawing, 0..ghost.snake.len());
            match &ghost.tail {
                TailReach::Route(route) => arrows(drawing, layout, ghost.snake[0], route, palette.virtual_snake),
                TailReach::Pocket(pocket) => {
                    hatch(drawing, layout, pocket, palette);
                    halo(drawing, layout, ghost.snake[0], palette.danger);
                }
            }
        }
        match &self.tail {
            Some(TailReach::Route(route)) => arrows(drawing, layout, head, route, palette.tail_route),
            Some(TailReach::Pocket(_)) => halo(drawing, layout, head, palette.danger),
            None => {}
        }
        self.draw_numbers(drawing, layout, palette);
        if let Some(wave) = &self.wave {
            let pixels = layout.cell_pixels() as f32;
            let mut ring = |cell, reach: f32, colour| {
                drawing.add(Shape::ring(layout.centre(cell), pixels * reach, (pixels * 0.07).max(1.0), colour))
            };
            wave.queue.iter().for_each(|&cell| ring(cell, 0.41, palette.route));
            wave.current.into_iter().for_each(|cell| ring(cell, 0.52, palette.text));
        }
    }

    fn farthest(&self) -> u32 {
        let field = self.distances.as_ref();
        field.and_then(|field| field.distance(field.reached().next_back()?)).unwrap_or(0)
    }

    /// Each cell of the distance field, row by row, with its distance and its colour. The food would be lost on its own.
    fn heat<'a>(&'a self, layout: BoardLayout, palette: &'a Palette) -> impl Iterator<Item = (Cell, u32, Colour)> + 'a {
        let farthest = self.farthest().max(1);
        let band = farthest.div_ceil(MOST_SHADES);
        let is_reached = move |cell: &Cell| self.wave.as_ref().is_none_or(|wave| !wave.unreached.contains(cell));
        self.distances.iter().flat_map(move |field| {
            layout.size().cells().filter(is_reached).filter_map(move |cell| {
                let distance = field.distance(cell).filter(|&distance| distance > 0)?;
                Some((cell, distance, Colour::along(&palette.heat, (distance / band * band) as f32 / farthest as f32)))
            })
        })
    }

    fn draw_numbers(&self, drawing: &mut Drawing, layout: BoardLayout, palette: &Palette) {
        let digits = self.farthest().max(10).ilog10() + 1;
        let height = (layout.cell_pixels() * 3 / (2 * digits + 2)).min(layout.cell_pixels() * 9 / 20);
        if height < MIN_NUMBER_HEIGHT {
            return;
        }
        for (cell, distance, colour) in self.heat(layout, palette) {
            drawing.number(distance, layout.centre(cell), height, [colour.mix(palette.text, 0.85), colour]);
        }
    }
}

/// Each cell of a route with the one before it. A gap in a strategy's route is left out.
fn steps(start: Cell, route: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    let before = std::iter::once(start).chain(route.iter().copied());
    before.zip(route.iter().copied()).filter(|(from, to)| from.distance(*to) == 1)
}

/// A thin line through the middle of each cell.
fn thread(drawing: &mut Drawing, layout: BoardLayout, start: Cell, route: &[Cell], share: f32, colour: Colour) {
    let width = layout.width(share);
    for (from, to) in steps(start, route) {
        let [from, to] = [from, to].map(|cell| layout.centre_for(cell, width));
        drawing.add(Shape::fill(PixelRect::around(from, to, width as f32 / 2.0), colour));
    }
}

/// An arrowhead on each border that a route crosses, and a ring where it ends.
fn arrows(drawing: &mut Drawing, layout: BoardLayout, start: Cell, route: &[Cell], colour: Colour) {
    let pixels = layout.cell_pixels() as f32;
    let width = (pixels * 0.075).max(1.0);
    for (from, to) in steps(start, route) {
        let (from, to) = (layout.centre(from), layout.centre(to));
        let (tip, back, side) = (from.towards(to, 0.57), from.towards(to, 0.43), (to - from).across() * 0.16);
        drawing.extend([back + side, back - side].map(|arm| Shape::line(arm, tip, width, colour)));
    }
    if let Some(&end) = route.last() {
        drawing.add(Shape::ring(layout.centre(end), pixels * 0.34, width, colour));
    }
}

/// Diagonal stripes over the cells of a pocket.
fn hatch(drawing: &mut Drawing, layout: BoardLayout, cells: &[Cell], palette: &Palette) {
    let form = Form::Hatch { period: (layout.cell_pixels() / 3).max(4), opacity: palette.veil };
    drawing.extend(cells.iter().map(|&cell| Shape { form, ..Shape::fill(layout.rect(cell), palette.danger) }));
}

/// A ring round a head that is shut in.
fn halo(drawing: &mut Drawing, layout: BoardLayout, head: Cell, colour: Colour) {
    let pixels = layout.cell_pixels() as f32;
    drawing.add(Shape::ring(layout.centre(head), pixels * 0.62, (pixels * 0.09).max(1.5), colour));
}
