//! The layers that show why the snake moves as it does.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{
    BoardLayout,
    tube::{Ink, Tube},
};
use crate::{
    game::{Position, TailReach},
    grid::Cell,
    pathfinding::DistanceField,
    scene::{Align, Canvas, Colour, Palette, PixelRect, Point, TextStyle},
    strategy::{Explanation, VirtualSnake},
};

/// Smaller digits than this cannot be read.
const MIN_NUMBER_HEIGHT: u32 = 9;

/// As a share of a cell.
const ROUTE_WIDTH: f32 = 0.13;

/// Which overlays are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OverlayChoice {
    pub route: bool,
    pub tail: bool,
    pub distances: bool,
    pub virtual_snake: bool,
    pub tour: bool,
}

impl OverlayChoice {
    /// Whether any overlay that is on needs the strategy's own [`Explanation`].
    pub fn needs_explanation(self) -> bool {
        self.route || self.virtual_snake || self.tour
    }
}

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
            distances: position.food().filter(|_| choice.distances).map(|food| position.distances_from(food)),
            tail: choice.tail.then(|| position.tail_reach()),
            route: keep(choice.route, explanation.route),
            virtual_snake: explanation.virtual_snake.filter(|ghost| choice.virtual_snake && ghost.snake.len() > 1),
            tour: keep(choice.tour, explanation.tour),
            wave: None,
        }
    }

    pub fn of_wave(position: &Position, wave: Wavefront) -> Self {
        let distances = position.food().map(|food| position.distances_from(food));
        Self { distances, route: wave.route.clone(), wave: Some(wave), ..Self::default() }
    }

    /// What lies on the floor, under the snake.
    pub(super) fn paint_below(&self, canvas: &mut Canvas, layout: BoardLayout, palette: &Palette) {
        for (cell, _, colour) in self.heat(palette) {
            canvas.fill(layout.rect(cell), colour);
        }
        if let Some(TailReach::Pocket(pocket)) = &self.tail {
            hatch(canvas, layout, pocket, palette.danger);
        }
        if let Some(&last) = self.tour.last() {
            thread(canvas, layout, last, &self.tour, 0.07, palette.tour);
        }
    }

    /// What is drawn over the snake's body. While it glides, the head is only `at` a point short of its cell.
    pub(super) fn paint_above(
        &self,
        canvas: &mut Canvas,
        layout: BoardLayout,
        palette: &Palette,
        head: Cell,
        at: Point,
    ) {
        if !self.route.is_empty() {
            let width = layout.width(ROUTE_WIDTH);
            canvas.line(at, layout.centre_for(head, width), width as f32, palette.route);
        }
        // A route may cross cells that the body will have left by then.
        thread(canvas, layout, head, &self.route, ROUTE_WIDTH, palette.route);
        if let Some(ghost) = &self.virtual_snake {
            let tube = Tube { layout, cells: &ghost.snake, head_lag: 0.0, tail_lead: 0.0 };
            tube.paint(canvas, Ink::Ghost(palette.virtual_snake));
            match &ghost.tail {
                TailReach::Route(route) => arrows(canvas, layout, ghost.snake[0], route, palette.virtual_snake),
                TailReach::Pocket(pocket) => {
                    hatch(canvas, layout, pocket, palette.danger);
                    halo(canvas, layout, ghost.snake[0], palette.danger);
                }
            }
        }
        match &self.tail {
            Some(TailReach::Route(route)) => arrows(canvas, layout, head, route, palette.tail_route),
            Some(TailReach::Pocket(_)) => halo(canvas, layout, head, palette.danger),
            None => {}
        }
        self.paint_numbers(canvas, layout, palette);
        if let Some(wave) = &self.wave {
            let pixels = layout.cell_pixels() as f32;
            let mut ring = |cell, reach: f32, colour| {
                canvas.ring(layout.centre(cell), pixels * reach, (pixels * 0.07).max(1.0), colour)
            };
            wave.queue.iter().for_each(|&cell| ring(cell, 0.41, palette.route));
            wave.current.into_iter().for_each(|cell| ring(cell, 0.52, palette.text));
        }
    }

    fn farthest(&self) -> u32 {
        let field = self.distances.as_ref();
        field.and_then(|field| field.distance(field.reached().next_back()?)).unwrap_or(0)
    }

    /// Each cell of the distance field, with its distance and its colour. The food would be lost on its own.
    fn heat<'a>(&'a self, palette: &'a Palette) -> impl Iterator<Item = (Cell, u32, Colour)> + 'a {
        let farthest = self.farthest().max(1) as f32;
        let is_reached = move |cell: &Cell| self.wave.as_ref().is_none_or(|wave| !wave.unreached.contains(cell));
        self.distances.iter().flat_map(move |field| {
            field.reached().skip(1).filter(is_reached).filter_map(move |cell| {
                let distance = field.distance(cell)?;
                Some((cell, distance, Colour::along(&palette.heat, distance as f32 / farthest)))
            })
        })
    }

    fn paint_numbers(&self, canvas: &mut Canvas, layout: BoardLayout, palette: &Palette) {
        let digits = self.farthest().max(10).ilog10() + 1;
        let height = (layout.cell_pixels() * 3 / (2 * digits + 2)).min(layout.cell_pixels() * 9 / 20);
        if height < MIN_NUMBER_HEIGHT {
            return;
        }
        for (cell, distance, colour) in self.heat(palette) {
            let style = TextStyle { height, align: Align::Centre, colour: colour.mix(palette.text, 0.8) };
            let (number, centre) = (distance.to_string(), layout.centre(cell));
            // A patch of the cell's own colour keeps the lines that cross it off the digits.
            let half = Point::new(canvas.text_width(&number, style) / 2.0, height as f32 * 0.36);
            canvas.rounded(PixelRect::around(centre - half, centre + half, 1.0), height as i32 / 4, colour);
            canvas.text(&number, centre, style);
        }
    }
}

/// Each cell of a route with the one before it. A gap in a strategy's route is left out.
fn steps(start: Cell, route: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    let before = std::iter::once(start).chain(route.iter().copied());
    before.zip(route.iter().copied()).filter(|(from, to)| from.distance(*to) == 1)
}

/// A thin line through the middle of each cell.
fn thread(canvas: &mut Canvas, layout: BoardLayout, start: Cell, route: &[Cell], share: f32, colour: Colour) {
    let width = layout.width(share);
    for (from, to) in steps(start, route) {
        let [from, to] = [from, to].map(|cell| layout.centre_for(cell, width));
        canvas.fill(PixelRect::around(from, to, width as f32 / 2.0), colour);
    }
}

/// An arrowhead on each border that a route crosses, and a ring where it ends.
fn arrows(canvas: &mut Canvas, layout: BoardLayout, start: Cell, route: &[Cell], colour: Colour) {
    let pixels = layout.cell_pixels() as f32;
    let width = (pixels * 0.075).max(1.0);
    for (from, to) in steps(start, route) {
        let (from, to) = (layout.centre(from), layout.centre(to));
        let (tip, back, side) = (from.towards(to, 0.57), from.towards(to, 0.43), (to - from).across() * 0.16);
        canvas.line(back + side, tip, width, colour);
        canvas.line(back - side, tip, width, colour);
    }
    if let Some(&end) = route.last() {
        canvas.ring(layout.centre(end), pixels * 0.34, width, colour);
    }
}

/// Diagonal stripes over some cells.
fn hatch(canvas: &mut Canvas, layout: BoardLayout, cells: &[Cell], colour: Colour) {
    let period = (layout.cell_pixels() / 3).max(4) as i32;
    for &cell in cells {
        let on_stripe = |point: Point| (point.x + point.y) as i32 % period < (period + 2) / 3;
        canvas.shade(layout.rect(cell), |point| (colour, if on_stripe(point) { 0.5 } else { 0.14 }));
    }
}

/// A ring round a head that is shut in.
fn halo(canvas: &mut Canvas, layout: BoardLayout, head: Cell, colour: Colour) {
    let pixels = layout.cell_pixels() as f32;
    canvas.ring(layout.centre(head), pixels * 0.56, (pixels * 0.09).max(1.5), colour);
}
