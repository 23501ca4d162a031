//! The layout of a worksheet. A small maze takes half a page with its stack beside it, and a large one a whole page.

use std::collections::HashMap;

use itertools::Itertools;
use tailchaser_common::{
    count,
    seed::Seed,
    words::{self, capitalised, paragraph},
};
use tailchaser_grid::Cell;
use tailchaser_maze::{Coordinates, Event, Frontier, Mark, Maze, Playback};
use unicode_width::UnicodeWidthStr;

use super::{
    Worksheet,
    paper::{BLACK, Font, MONOSPACED_WIDTH, Page, WHITE},
};
use crate::scene::{Align, Point};

const MARGIN: f32 = 44.0;
const HEADING_HEIGHT: f32 = 80.0;
const RULER: f32 = 16.0;
const GAP: f32 = 20.0;
const MAX_SIDE_ON_HALF_A_PAGE: u16 = 9;
const MAX_CELL: f32 = 38.0;
/// Room to write one cell by hand.
const SLOT: Point = Point::new(50.0, 19.0);
const WALL_GREY: f32 = 0.2;
const PATH_GREY: f32 = 0.78;

#[derive(Clone, Copy)]
struct Area {
    corner: Point,
    size: Point,
}

impl Area {
    fn without(self, top_left: Point) -> Self {
        Self { corner: self.corner + top_left, size: self.size - top_left }
    }
}

pub(super) fn all(sheet: &Worksheet, mut searches: Vec<(Seed, Playback)>) -> Vec<Page> {
    let size = sheet.maze.size;
    let per_page = if size.width().max(size.height()) <= MAX_SIDE_ON_HALF_A_PAGE { 2 } else { 1 };
    let whole =
        Area { corner: Point::new(MARGIN, MARGIN), size: sheet.paper.size() - Point::new(MARGIN, MARGIN) * 2.0 };
    let body = whole.without(Point::new(0.0, HEADING_HEIGHT));
    let mut pages = Vec::new();
    for is_key in [false, true] {
        for (page_number, on_page) in searches.chunks_mut(per_page).enumerate() {
            let mut page = sheet.paper.page();
            heading(&mut page, whole, sheet, is_key);
            for (place, (seed, search)) in on_page.iter_mut().enumerate() {
                let height = body.size.y / per_page as f32;
                let area = Area {
                    corner: body.corner + Point::new(0.0, height * place as f32),
                    size: Point::new(body.size.x, height - GAP / 2.0),
                };
                let (maze, number) = (search.maze(), page_number * per_page + place + 1);
                let ends = tr!(
                    "from S {entrance} to E {exits}",
                    entrance = Coordinates(maze.entrance()),
                    exits = maze.exits().iter().map(|&exit| Coordinates(exit)).join(tr!(" or "))
                );
                page.text(&tr!("Maze {number}"), area.corner, (Font::Bold, 12.0), Align::Left);
                let detail = if is_key { tr!("{ends}, made from seed {seed}") } else { ends };
                page.text(&detail, area.corner + Point::new(62.0, 0.0), (Font::Plain, 10.0), Align::Left);
                exercise(&mut page, area.without(Point::new(0.0, 12.0)), search, per_page == 2, is_key);
            }
            pages.push(page);
        }
    }
    pages
}

fn heading(page: &mut Page, area: Area, Worksheet { solver, search, maze, .. }: &Worksheet, is_key: bool) {
    let title = if is_key {
        tr!("Answers: {name}", name = solver.name())
    } else {
        tr!("Solve each maze with {name}", name = solver.name())
    };
    page.text(&title, area.corner, (Font::Bold, 16.0), Align::Left);
    if !is_key {
        let start = area.corner + Point::new(area.size.x - 190.0, 0.0);
        page.text(tr!("a student's" => "Name"), start, (Font::Plain, 10.0), Align::Left);
        page.line([start + Point::new(30.0, 5.0), start + Point::new(190.0, 5.0)], 0.5, BLACK);
    }
    let order = words::list(search.order.directions().map(|direction| direction.in_words()));
    let task = match solver.frontier() {
        _ if is_key => tr!(
            "The numbers give the order in which the cells are reached. The grey line is the path, and a cross is a \
             dead end."
        )
        .to_owned(),
        Frontier::Nothing => tr!("Write down each cell that you walk on. Then draw the path.").to_owned(),
        frontier => tr!(
            "Number each cell as it joins the {frontier}, and write it in the next box. Cross it out when it leaves. \
             Then draw the path.",
            frontier = frontier.in_words()
        ),
    };
    let lines = [
        tr!(
            "{summary}. A cell is (row, column). Try the directions in this order: {order}.",
            summary = solver.summary()
        ),
        task,
    ];
    let notes = [
        (solver.frontier() == Frontier::Heap).then(|| tr!("Ties go to the cell that was added last.").to_owned()),
        solver.takes_heuristic().then(|| {
            tr!("The estimate h is the {heuristic} distance to E.", heuristic = search.chosen_heuristic().in_words())
        }),
        (maze.terrain_percent > 0).then(|| tr!("A small digit is the cost of entering its cell.").to_owned()),
    ];
    for (line, row) in lines.iter().chain([&paragraph(notes.iter().flatten())]).zip(1_u8..) {
        page.text(line, area.corner + Point::new(0.0, 8.0 + 14.0 * f32::from(row)), (Font::Plain, 9.0), Align::Left);
    }
}

fn exercise(page: &mut Page, area: Area, search: &mut Playback, is_beside: bool, is_key: bool) {
    let size = search.maze().size();
    let cells = Point::new(size.width().into(), size.height().into());
    let room = if is_beside {
        Point::new(area.size.x * 0.54, area.size.y)
    } else {
        Point::new(area.size.x, area.size.y * 0.6)
    };
    let side = ((room.x - RULER) / cells.x).min((room.y - RULER) / cells.y).min(MAX_CELL);
    let board = Board { corner: area.corner + Point::new(RULER, RULER), side };
    let taken = cells * side + Point::new(RULER + GAP, RULER + GAP);
    let rest = area.without(if is_beside { Point::new(taken.x, RULER / 2.0) } else { Point::new(0.0, taken.y) });
    if !is_key {
        board.maze(page, search.maze());
        return slots(page, rest, search.solver().frontier(), search.maze().grid().floor().count());
    }
    let events: Vec<Event> =
        (1..=search.step_count()).filter_map(|step| (search.seek(step), search.event()).1).collect();
    page.line(search.solution().path().iter().map(|&cell| board.centre(cell)), side * 0.42, PATH_GREY);
    board.maze(page, search.maze());
    board.answer(page, search, &events);
    steps(page, rest, search, &events);
}

struct Board {
    corner: Point,
    side: f32,
}

impl Board {
    fn at(&self, row: f32, column: f32) -> Point {
        self.corner + Point::new(column, row) * self.side
    }

    fn centre(&self, cell: Cell) -> Point {
        self.at(f32::from(cell.row) + 0.5, f32::from(cell.column) + 0.5)
    }

    fn maze(&self, page: &mut Page, maze: &Maze) {
        let (width, height) = (maze.size().width(), maze.size().height());
        for cell in maze.grid().walls() {
            page.fill(self.at(cell.row.into(), cell.column.into()), Point::new(self.side, self.side), WALL_GREY);
        }
        (0..=height)
            .map(f32::from)
            .for_each(|row| page.line([self.at(row, 0.0), self.at(row, width.into())], 0.5, 0.5));
        (0..=width)
            .map(f32::from)
            .for_each(|column| page.line([self.at(0.0, column), self.at(height.into(), column)], 0.5, 0.5));
        let font = (Font::Plain, (self.side * 0.45).min(10.0));
        for row in 0..height {
            page.text(&row.to_string(), self.at(f32::from(row) + 0.5, 0.0) - Point::new(4.0, 0.0), font, Align::Right);
        }
        for column in 0..width {
            page.text(
                &column.to_string(),
                self.at(0.0, f32::from(column) + 0.5) - Point::new(0.0, 7.0),
                font,
                Align::Centre,
            );
        }
        // In the corners, which leaves the middle to write in.
        let in_corner = |cell: Cell, x: f32| self.centre(cell) + Point::new(x, -0.28) * self.side;
        for (cell, letter) in maze.exits().iter().map(|&exit| (exit, "E")).chain([(maze.entrance(), "S")]) {
            page.text(letter, in_corner(cell, -0.44), (Font::Bold, self.side * 0.38), Align::Left);
        }
        for cell in maze.grid().floor().filter(|&cell| maze.cost(cell) > 1) {
            page.text(
                &maze.cost(cell).to_string(),
                in_corner(cell, 0.44),
                (Font::Plain, self.side * 0.3),
                Align::Right,
            );
        }
    }

    fn answer(&self, page: &mut Page, search: &Playback, events: &[Event]) {
        let reached = events.iter().filter(|event| matches!(event, Event::Push { .. } | Event::Walk { .. }));
        let numbers: HashMap<Cell, usize> = reached.filter_map(|event| event.cell()).unique().zip(1..).collect();
        for (cell, number) in search.maze().size().cells().filter_map(|cell| Some((cell, numbers.get(&cell)?))) {
            let centre = self.centre(cell);
            if search.mark(cell) == Mark::DeadEnd {
                for slope in [1.0, -1.0] {
                    let arm = Point::new(0.42, 0.42 * slope) * self.side;
                    page.line([centre - arm, centre + arm], 0.6, 0.4);
                }
                page.fill(centre - Point::new(0.26, 0.2) * self.side, Point::new(0.52, 0.46) * self.side, WHITE);
            }
            page.text(
                &number.to_string(),
                centre + Point::new(0.0, 0.04 * self.side),
                (Font::Plain, self.side * 0.38),
                Align::Centre,
            );
        }
    }
}

/// As many boxes as fit, so that their number gives nothing away. They shrink until there are `least`.
fn slots(page: &mut Page, area: Area, frontier: Frontier, least: usize) {
    let title = match frontier {
        Frontier::Nothing => tr!("Cells walked on").to_owned(),
        Frontier::Stack => tr!("Stack, from the bottom up").to_owned(),
        frontier => tr!("{frontier}, from the top down", frontier = capitalised(frontier.in_words())),
    };
    page.text(&title, area.corner, (Font::Bold, 10.0), Align::Left);
    let area = area.without(Point::new(0.0, RULER / 2.0));
    let shape = |slot: Point| ((area.size.x / (slot.x + 4.0)).floor(), (area.size.y / slot.y).floor());
    let slots = [1.0, 0.9, 0.8, 0.7, 0.6].map(|share| SLOT * share);
    let slot = slots.into_iter().find(|&slot| shape(slot).0 * shape(slot).1 >= least as f32).unwrap_or(slots[4]);
    let (columns, rows) = shape(slot);
    for column in 0..columns as u8 {
        let at = |x: f32, row: f32| {
            area.corner + Point::new(f32::from(column) * area.size.x / columns + x * slot.x, row * slot.y)
        };
        (1..rows as u8).map(f32::from).for_each(|row| page.line([at(0.0, row), at(1.0, row)], 0.4, 0.55));
        page.line([at(0.0, 0.0), at(0.0, rows), at(1.0, rows), at(1.0, 0.0)], 0.9, BLACK);
    }
}

/// Every step in columns, in type as large as will fit.
fn steps(page: &mut Page, area: Area, search: &Playback, events: &[Event]) {
    let result = search
        .solution()
        .path_length()
        .map_or(tr!("no path").to_owned(), |moves| tr!("a path of {moves}", moves = count::moves(moves)));
    page.text(
        &tr!("{steps}, and {result}", steps = count::steps(events.len())),
        area.corner,
        (Font::Bold, 10.0),
        Align::Left,
    );
    let (area, digits) = (area.without(Point::new(0.0, RULER)), events.len().to_string().len());
    let verb = |event: &Event| {
        let verb = event.verb_in_words(search.solver().frontier());
        format!("{verb}{}", " ".repeat(4_usize.saturating_sub(verb.width())))
    };
    let line = |(event, step): (&Event, usize)| Some(format!("{step:>digits$} {} {}", verb(event), event.cell()?));
    let lines: Vec<String> = events.iter().zip(1..).filter_map(line).collect();
    let letters = lines.iter().map(|line| line.width()).max().unwrap_or(0) as f32 + 1.5;
    let shape = |size: f32| {
        ((area.size.x / (letters * size * MONOSPACED_WIDTH)) as usize, (area.size.y / (size * 1.15)) as usize)
    };
    let sizes = (4..=18_u8).rev().map(|half_points| f32::from(half_points) / 2.0);
    let size = { sizes }.find(|&size| shape(size).0 * shape(size).1 >= lines.len()).unwrap_or(2.0);
    for (index, line) in lines.iter().enumerate() {
        let (column, row) = (index / shape(size).1, index % shape(size).1);
        let offset = Point::new(column as f32 * letters * MONOSPACED_WIDTH, row as f32 * 1.15) * size;
        page.text(line, area.corner + offset, (Font::Monospaced, size), Align::Left);
    }
}
