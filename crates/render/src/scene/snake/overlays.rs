//! The layers that show why the snake moves as it does.

use std::collections::HashSet;

use tailchaser_grid::{Cell, pathfinding::DistanceField};
use tailchaser_snake::{
    game::{Position, TailReach},
    replay::Replay,
    review::{Diagnosis, LastChance, ReasonMarks, cells_of},
    strategy::{Explanation, VirtualSnake},
};

use super::{
    BoardLayout, LegendEntry, Overlay, OverlayChoice,
    body::{Body, BodyStyle},
    overlay_painter::{OverlayPainter, unfaded_moves},
};
use crate::scene::{Colour, Palette, Shape};

/// Smaller digits than this cannot be read.
const MIN_NUMBER_HEIGHT: u32 = 9;

/// In a wider field, neighbours share a shade, and so one shape.
const MAX_SHADES: u32 = 64;

/// What the overlays that are on show of one position.
#[derive(Clone, Debug, Default)]
pub struct Overlays {
    pub distances: Option<DistanceField>,
    pub tail: Option<TailReach>,
    pub route: Vec<Cell>,
    pub virtual_snake: Option<VirtualSnake>,
    pub tour: Vec<Cell>,
    pub marks: ReasonMarks,
    /// The cells that the strategy itself points out.
    pub marked: Vec<Cell>,
    /// One round of the loop of a stall, from the head on.
    pub stall_loop: Vec<Cell>,
    pub wave: Option<Wavefront>,
    /// From the head on.
    pub way_out: Vec<Cell>,
    /// The snake as it would be after some moves, head first, back to the real head at most.
    pub ghost: Vec<Cell>,
    /// Cells of the body that the tail will have left by the time that something drawn on them happens.
    pub vacated: Vec<Cell>,
}

/// How far a breadth-first search from the food has come.
#[derive(Clone, Debug)]
pub struct Wavefront {
    pub unreached: HashSet<Cell>,
    pub queue: Vec<Cell>,
    pub current: Option<Cell>,
    /// The head's way to the food, once the search has found it.
    pub route: Vec<Cell>,
}

impl Overlays {
    pub fn gather(position: &Position, choice: OverlayChoice, explanation: Explanation, marks: ReasonMarks) -> Self {
        if position.is_over() {
            return Self::default();
        }
        let on_board = |cells: &[Cell]| cells.iter().all(|&cell| position.size().contains(cell));
        let keep = |wanted: bool, cells: Vec<Cell>| if wanted && on_board(&cells) { cells } else { Vec::new() };
        Self {
            distances: choice.has(Overlay::Distances).then(|| position.distances_to_food()),
            tail: choice.has(Overlay::Tail).then(|| position.tail_reach()),
            route: keep(choice.has(Overlay::Route), explanation.route),
            virtual_snake: explanation
                .virtual_snake
                .filter(|ghost| choice.has(Overlay::VirtualSnake) && ghost.snake.len() > 1),
            tour: keep(choice.has(Overlay::Tour), explanation.tour),
            marked: keep(choice.has(Overlay::Why), explanation.marked),
            marks: if choice.has(Overlay::Why) { marks } else { ReasonMarks::default() },
            ..Self::default()
        }
    }

    /// Dims the body from its tail to the last cell that lies under a route or a pocket. That is for a picture that
    /// stands still, since it would flicker.
    pub fn with_vacated(self, position: &Position) -> Self {
        let near = |route| <[Cell]>::iter(route).take(2 * unfaded_moves(position.size()));
        let routes = near(&self.route).chain(near(&self.way_out)).chain(&self.marks.rejected);
        let covered: HashSet<Cell> = routes.chain(&self.marks.pocket).copied().collect();
        Self { vacated: position.snake().skip(1).skip_while(|cell| !covered.contains(cell)).collect(), ..self }
    }

    /// An entry for each mark that is on the board now.
    pub fn legend(&self) -> impl Iterator<Item = LegendEntry> {
        let ReasonMarks { rejected, pocket, dead_end, wrong_way } = &self.marks;
        let reaches = || self.tail.iter().chain(self.virtual_snake.iter().map(|ghost| &ghost.tail));
        let is_shut_in = reaches().any(|reach| matches!(reach, TailReach::Pocket(_)));
        let meaning = if rejected.is_empty() { LegendEntry::POCKET.meaning } else { msgid!("would be shut off") };
        let reaches_tail = |reach: &TailReach| matches!(reach, TailReach::Route(_));
        let entries = [
            (!self.route.is_empty(), LegendEntry::ROUTE),
            (!self.marked.is_empty(), LegendEntry::MARKED),
            (!self.stall_loop.is_empty(), LegendEntry::LOOP),
            (!self.way_out.is_empty(), LegendEntry::WAY_OUT),
            (!self.ghost.is_empty(), LegendEntry::GHOST),
            (!rejected.is_empty(), LegendEntry::REJECTED),
            (!pocket.is_empty() || is_shut_in, LegendEntry { meaning, ..LegendEntry::POCKET }),
            (dead_end.is_some() || is_shut_in, LegendEntry::DEAD_END),
            (wrong_way.is_some(), LegendEntry::WRONG_WAY),
            (wrong_way.as_ref().is_some_and(|wrong_way| !wrong_way.street.is_empty()), LegendEntry::STREET),
            (!self.vacated.is_empty(), LegendEntry::VACATED),
            (self.tail.as_ref().is_some_and(reaches_tail), LegendEntry::TAIL),
            (self.distances.is_some(), LegendEntry::DISTANCES),
            (self.virtual_snake.is_some(), LegendEntry::VIRTUAL_SNAKE),
            (self.virtual_snake.as_ref().is_some_and(|ghost| reaches_tail(&ghost.tail)), LegendEntry::VIRTUAL_TAIL),
            (!self.tour.is_empty(), LegendEntry::TOUR),
        ];
        entries.into_iter().filter_map(|(is_drawn, entry)| is_drawn.then_some(entry))
    }

    pub fn of_diagnosis(replay: &Replay, diagnosis: &Diagnosis) -> Self {
        match diagnosis {
            Diagnosis::LastChance(chance) => Self::of_last_chance(replay, chance),
            Diagnosis::Stall(stall) => Self { stall_loop: stall.cells(replay), ..Self::default() },
        }
    }

    /// The way out, against the moves that were played from there to the crash.
    fn of_last_chance(replay: &Replay, LastChance { moves, played, way_out, .. }: &LastChance) -> Self {
        let pocket = played.verdict.trap_cells().to_vec();
        let position = &replay.position_at(*moves);
        let mut rejected = cells_of(position, replay.moves().get(*moves as usize..).unwrap_or_default());
        rejected.truncate(rejected.iter().take_while(|&&cell| position.is_free(cell)).count());
        let marks = ReasonMarks { rejected, pocket, ..ReasonMarks::default() };
        Self { way_out: cells_of(position, way_out.first_moves()), marks, ..Self::default() }.with_vacated(position)
    }

    pub fn of_wave(position: &Position, wave: Wavefront) -> Self {
        let distances = Some(position.distances_to_food());
        Self { distances, route: wave.route.clone(), wave: Some(wave), ..Self::default() }
    }

    /// What lies on the floor, under the snake.
    pub(super) fn draw_below(&self, painter: &mut OverlayPainter) {
        let OverlayPainter { layout, palette, .. } = *painter;
        for (cell, _, colour) in self.heat(layout, palette) {
            painter.drawing.add(Shape::fill(layout.rect(cell), colour));
        }
        if let Some(TailReach::Pocket(pocket)) = &self.tail {
            painter.hatch(pocket);
        }
        painter.spots(&self.marked);
        painter.tour(&self.tour);
        for &(from, to) in self.marks.wrong_way.iter().flat_map(|wrong_way| &wrong_way.nearby) {
            painter.arrows(from, &[to], palette.tour.mix(palette.floor[0], 0.3));
        }
    }

    /// What is drawn over the snake's body.
    pub(super) fn draw_above(&self, painter: &mut OverlayPainter, head: Cell) {
        let palette = painter.palette;
        painter.dim(&self.vacated);
        painter.hatch(&self.marks.pocket);
        painter.route(head, &self.route, palette.route);
        painter.route(head, &self.way_out, palette.tail_route);
        painter.circuit(head, &self.stall_loop);
        draw_ghost(painter, &self.ghost);
        if let Some(ghost) = &self.virtual_snake {
            draw_ghost(painter, &ghost.snake);
            if let TailReach::Pocket(pocket) = &ghost.tail
                && self.marks.dead_end.is_none()
            {
                painter.hatch(pocket);
            }
            draw_tail_reach(painter, ghost.snake[0], &ghost.tail, palette.virtual_snake);
        }
        self.tail.iter().for_each(|reach| draw_tail_reach(painter, head, reach, palette.tail_route));
        draw_marks(painter, head, &self.marks);
        self.draw_numbers(painter);
        if let Some(wave) = &self.wave {
            wave.queue.iter().for_each(|&cell| painter.ring(cell, [0.41, 0.07], palette.route));
            wave.current.into_iter().for_each(|cell| painter.ring(cell, [0.52, 0.07], palette.text));
        }
    }

    fn farthest(&self) -> u32 {
        let field = self.distances.as_ref();
        field.and_then(|field| field.distance(field.reached().next_back()?)).unwrap_or(0)
    }

    /// Each cell of the distance field, row by row, with its distance and colour. Not the food's, which would hide it.
    fn heat<'a>(&'a self, layout: BoardLayout, palette: &'a Palette) -> impl Iterator<Item = (Cell, u32, Colour)> + 'a {
        let farthest = self.farthest().max(1);
        let band = farthest.div_ceil(MAX_SHADES);
        let is_reached = move |cell: &Cell| self.wave.as_ref().is_none_or(|wave| !wave.unreached.contains(cell));
        self.distances.iter().flat_map(move |field| {
            layout.size().cells().filter(is_reached).filter_map(move |cell| {
                let distance = field.distance(cell).filter(|&distance| distance > 0)?;
                Some((cell, distance, Colour::along(&palette.heat, (distance / band * band) as f32 / farthest as f32)))
            })
        })
    }

    fn draw_numbers(&self, OverlayPainter { drawing, layout, palette }: &mut OverlayPainter) {
        let digits = self.farthest().max(10).ilog10() + 1;
        let height = (layout.cell_pixels() * 3 / (2 * digits + 2)).min(layout.cell_pixels() * 9 / 20);
        if height < MIN_NUMBER_HEIGHT {
            return;
        }
        for (cell, distance, colour) in self.heat(*layout, palette) {
            drawing.number(distance, layout.centre(cell), height, [colour.mix(palette.text, 0.85), colour]);
        }
    }
}

fn draw_ghost(painter: &mut OverlayPainter, cells: &[Cell]) {
    if cells.len() > 1 {
        Body::at_rest(painter.layout, cells, BodyStyle::Ghost(painter.palette)).draw(painter.drawing, 0..cells.len());
    }
}

fn draw_tail_reach(painter: &mut OverlayPainter, head: Cell, reach: &TailReach, colour: Colour) {
    match reach {
        TailReach::Route(route) => {
            painter.arrows(head, route, colour);
            route.last().into_iter().for_each(|&tail| painter.ring(tail, [0.34, 0.075], colour));
        }
        TailReach::Pocket(_) => painter.trapped_ring(head),
    }
}

fn draw_marks(painter: &mut OverlayPainter, head: Cell, marks: &ReasonMarks) {
    painter.dashes(head, &marks.rejected, painter.palette.danger);
    marks.dead_end.into_iter().for_each(|cell| painter.trapped_ring(cell));
    if let Some(wrong_way) = &marks.wrong_way {
        wrong_way
            .street
            .split_first()
            .into_iter()
            .for_each(|(&first, rest)| painter.arrows(first, rest, painter.palette.text));
    }
}
