//! What is drawn of a trace at one step.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words;
use tailchaser_grid::{Cell, Size};

use super::{
    Glyph, RETURNED, TracePlayback,
    maze_grid::{GridSpan, MazeGrid},
    record::{Change, Held, ItemId, MISSING, Part, SymbolId},
    roles::{Content, Role},
    sample::{Axes, Slot},
};
use crate::{Compass, Mark};

/// A program that marks its maze with more symbols than this is counting, and all get one colour.
const MAX_COLOURED_MARKS: usize = 3;
const MAX_LABEL_LETTERS: usize = 5;

/// What a cell of the program's own maze is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Ground {
    /// Beyond the grid on show, which is not the program's largest.
    Outside,
    /// A wall, a passage, or a passage with the colour of what the program wrote there.
    Cell(Mark),
}

/// The cells of one variable.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Layer {
    /// The variable's.
    pub name: String,
    /// How they are drawn.
    pub glyph: Glyph,
    /// In its own order. Those off the maze are left out.
    pub cells: Vec<Cell>,
    /// For a dict of parents, the way from each cell to its own.
    pub arrows: Vec<(Cell, Compass)>,
}

#[derive(Clone, Copy, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
enum Label {
    None,
    Symbol(SymbolId),
    Part(Part),
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Picture {
    /// These four are by cell.
    grounds: Vec<Ground>,
    marks: Vec<Mark>,
    labels: Vec<Label>,
    corners: Vec<Label>,
    layers: Vec<Layer>,
    current: Option<Cell>,
}

impl Picture {
    pub fn of(playback: &TracePlayback) -> Self {
        let area = playback.maze().size().area();
        let (grounds, marks, labels) = (vec![Ground::Outside; area], vec![Mark::Wall; area], vec![Label::None; area]);
        let mut picture = Self { grounds, marks, corners: labels.clone(), labels, layers: Vec::new(), current: None };
        let maze_grid = playback.analysis.maze_grid.as_ref();
        if let Some((maze_grid, span)) =
            maze_grid.and_then(|maze_grid| Some((maze_grid, maze_grid.span_at(playback.record_step())?)))
        {
            let mut painter =
                Painter { picture: &mut picture, playback, maze_grid, span, size: playback.maze().size() };
            painter.ground();
            painter.layers();
            painter.current();
        }
        picture
    }
}

struct Painter<'a> {
    picture: &'a mut Picture,
    playback: &'a TracePlayback,
    maze_grid: &'a MazeGrid,
    span: &'a GridSpan,
    size: Size,
}

impl Painter<'_> {
    fn ground(&mut self) {
        let Self { playback, maze_grid, span, size, .. } = *self;
        let (analysis, blank) = (&playback.analysis, playback.record().value(span.value).blank());
        let has_numbers = playback.numbered().is_some();
        let shows_marks = !playback.is_hidden(maze_grid.name as usize);
        for (cell, first) in span.size.cells().zip(blank) {
            let (symbol, index) = (playback.state.symbol(span.value, cell), size.index(cell));
            let is_marked = symbol != first
                && analysis.marks.contains(&symbol)
                && (!maze_grid.is_wall(symbol) || analysis.was_entered[index]);
            let symbol = if is_marked && !shows_marks { first } else { symbol };
            let mark = match playback.colour_of(symbol).filter(|_| is_marked && shows_marks) {
                Some(colour) => colour,
                None if maze_grid.is_wall(symbol) || symbol == MISSING => Mark::Wall,
                None => Mark::Passage,
            };
            (self.picture.grounds[index], self.picture.marks[index]) = (Ground::Cell(mark), mark);
            let is_cost = symbol == first && playback.maze().cost(cell) > 1;
            if mark != Mark::Wall && Some(symbol) != analysis.floor && !is_cost {
                // The middle is for one kind of number alone.
                let place = if has_numbers { &mut self.picture.corners } else { &mut self.picture.labels };
                place[index] = Label::Symbol(symbol);
            }
        }
    }

    fn layers(&mut self) {
        let Self { playback, size, .. } = *self;
        for group in &playback.analysis.groups {
            let Some(&name) = group.iter().find(|&&name| playback.shown(name) != Held::Nothing) else { continue };
            let Some(role) = playback.drawn_role(name).filter(|role| !playback.is_for_another_maze(name, role)) else {
                continue;
            };
            let role = &Role { has_numbers: playback.numbered() == Some(group[0]), ..role.clone() };
            let variable = playback.record().variables[name].name.clone();
            let mut layer = Layer { name: variable, glyph: role.glyph, cells: Vec::new(), arrows: Vec::new() };
            match role.content {
                Content::Marks => self.marks(name, role, &mut layer),
                Content::Cells(slot) => {
                    playback.items_of(name).for_each(|item| self.item(item, slot, role, &mut layer))
                }
            }
            self.picture.layers.extend((!layer.cells.is_empty()).then_some(layer));
        }
        if let Some(path) = playback.returned_path() {
            let cells = path.iter().filter_map(|&pair| Axes::RowFirst.cell(pair, size)).collect();
            // It takes the place of the variable that it was built in.
            self.picture.layers.retain(|layer| layer.glyph != Glyph::Line(0));
            self.picture.layers.push(Layer {
                name: RETURNED.to_owned(),
                glyph: Glyph::Line(0),
                cells,
                arrows: Vec::new(),
            });
        }
        self.picture.layers.sort_by_key(|layer| layer.glyph);
        for Layer { glyph, cells, .. } in &self.picture.layers {
            let mark = match glyph {
                Glyph::Line(_) => Mark::Path,
                Glyph::Ring(_) | Glyph::Tag(_) => Mark::Frontier,
                Glyph::Entrance | Glyph::Exit => continue,
                _ => Mark::Visited,
            };
            for index in cells.iter().map(|&cell| size.index(cell)) {
                if self.picture.marks[index] != Mark::Wall
                    && (mark != Mark::Visited || self.picture.marks[index] == Mark::Passage)
                {
                    self.picture.marks[index] = mark;
                }
            }
        }
    }

    fn label(&mut self, cell: Cell, label: Label) {
        self.picture.labels[self.size.index(cell)] = label;
    }

    fn marks(&mut self, name: usize, role: &Role, layer: &mut Layer) {
        let (playback, maze) = (self.playback, self.span);
        let Some(id) = playback.shown(name).value().filter(|&id| id != maze.value) else { return };
        let value = playback.record().value(id);
        let Some(size) = value.size.filter(|&size| role.axes.fits(size, maze.size) && !value.marks().is_empty()) else {
            return;
        };
        for ((own, blank), first) in size.cells().zip(value.blank()).zip(value.symbols_before(0)) {
            let symbol = playback.state.symbol(id, own);
            let cell = role
                .axes
                .cell([own.row, own.column].map(i32::from), maze.size)
                .filter(|_| symbol != blank && symbol != first);
            if let Some(cell) = cell.filter(|&cell| self.picture.marks[self.size.index(cell)] != Mark::Wall) {
                layer.cells.push(cell);
                if role.has_numbers {
                    self.label(cell, Label::Symbol(symbol));
                }
            }
        }
    }

    fn item(&mut self, item: ItemId, slot: Slot, role: &Role, layer: &mut Layer) {
        let parts = &self.playback.record().items[item as usize];
        let cell_at = |slot: Slot| role.axes.cell(slot.read(parts)?, self.span.size);
        let Some(cell) = cell_at(slot) else { return };
        layer.cells.push(cell);
        if role.glyph == Glyph::Arrow {
            layer
                .arrows
                .extend(cell_at(Slot::Pair(1)).and_then(|parent| Some((cell, Compass::between(cell, parent)?))));
        }
        if let Some(&number @ (Part::Whole(_) | Part::Fraction(_))) = parts.last().filter(|_| role.has_numbers) {
            self.label(cell, Label::Part(number));
        }
    }

    /// The cell that the step last marked, added or took.
    fn current(&mut self) {
        let Self { playback, span, .. } = *self;
        let cell_of = |change: &Change| match *change {
            Change::Write { value, cell, .. } => {
                let role = playback.lasting_holder(value)?.1;
                role.axes
                    .cell([cell.row, cell.column].map(i32::from), span.size)
                    .filter(|_| role.content == Content::Marks)
            }
            Change::Insert { value, item, .. }
            | Change::Remove { value, item, .. }
            | Change::SwapRemove { value, item, .. } => {
                let Role { content: Content::Cells(slot), axes, .. } = *playback.lasting_holder(value)?.1 else {
                    return None;
                };
                let is_moved = playback.record().value(value).kind == "heap";
                axes.cell(slot.read(&playback.record().items[item as usize])?, span.size).filter(|_| !is_moved)
            }
            _ => None,
        };
        self.picture.current = playback.record().changes_of(playback.record_step()).iter().rev().find_map(cell_of);
    }
}

impl TracePlayback {
    /// A variable that holds this value now, and is drawn.
    pub(super) fn holder(&self, value: u32) -> Option<(usize, &Role)> {
        let mut names = (0..self.state.held.len()).filter(|&name| self.state.held[name] == Held::Value(value));
        names.find_map(|name| Some((name, self.drawn_role(name)?)))
    }

    /// The one variable whose numbers are written in the cells.
    pub(super) fn numbered(&self) -> Option<usize> {
        let has_numbers = |&name: &usize| self.drawn_role(name).is_some_and(|role| role.has_numbers);
        let is_maze = |group: &&Vec<usize>| {
            self.analysis.maze_grid.as_ref().is_some_and(|grid| group.contains(&(grid.name as usize)))
        };
        self.analysis.groups.iter().filter(|group| !is_maze(group)).map(|group| group[0]).find(has_numbers)
    }

    fn lasting_holder(&self, value: u32) -> Option<(usize, &Role)> {
        self.holder(value).filter(|(_, role)| !role.is_passing)
    }

    pub(super) fn items_of(&self, name: usize) -> impl DoubleEndedIterator<Item = ItemId> {
        let held = self.shown(name);
        let value = held.value().filter(|&value| !self.record().value(value).is_no_collection);
        let single = if let Held::Item(item) = held { Some(item) } else { None };
        value.into_iter().flat_map(|value| self.state.items[value as usize].iter().copied()).chain(single)
    }

    /// At the end, what `solve` returned for our maze.
    pub(super) fn returned_path(&self) -> Option<&[[i32; 2]]> {
        self.trace.answer.path.as_deref().filter(|path| {
            self.is_finished()
                && self.trace.given.as_ref().is_some_and(|given| given.size() == self.maze().size())
                && !path.is_empty()
        })
    }

    fn colour_of(&self, symbol: SymbolId) -> Option<Mark> {
        let marks = &self.analysis.marks;
        match marks.len() {
            ..=MAX_COLOURED_MARKS => {
                Some([Mark::Path, Mark::DeadEnd, Mark::Visited][marks.iter().position(|&mark| mark == symbol)?])
            }
            _ => Some(Mark::Visited),
        }
    }

    /// The colours of what the program writes in its maze, each with its symbols.
    pub fn mark_legend(&self) -> Vec<(Mark, String)> {
        let entry = |&symbol: &SymbolId| {
            Some((
                self.colour_of(symbol)?,
                tr!("marked {symbol}", symbol = words::plain_line(&self.record().symbol_text(symbol), 20)),
            ))
        };
        match self.analysis.marks.len() {
            ..=MAX_COLOURED_MARKS => self.analysis.marks.iter().filter_map(entry).collect(),
            _ => vec![(Mark::Visited, tr!("marked").to_owned())],
        }
    }

    fn at<T: Copy>(&self, cells: &[T], cell: Cell) -> Option<T> {
        let size = self.maze().size();
        size.contains(cell).then(|| cells[size.index(cell)])
    }

    /// What the program's maze has at `cell`.
    pub fn ground(&self, cell: Cell) -> Ground {
        self.at(&self.picture.grounds, cell).unwrap_or(Ground::Outside)
    }

    /// The one colour of `cell`, where it is too small for glyphs.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.at(&self.picture.marks, cell).unwrap_or(Mark::Wall)
    }

    /// The symbol or the number that the program has for `cell`, unless it is a plain wall or passage.
    pub fn label(&self, cell: Cell) -> Option<String> {
        self.text(self.at(&self.picture.labels, cell)?)
    }

    /// The maze's own symbol, where a variable's numbers have the middle of the cells.
    pub fn corner_label(&self, cell: Cell) -> Option<String> {
        self.text(self.at(&self.picture.corners, cell)?)
    }

    fn text(&self, label: Label) -> Option<String> {
        match label {
            Label::None => None,
            Label::Symbol(symbol) => Some(words::plain_line(&self.record().symbol_text(symbol), MAX_LABEL_LETTERS)),
            Label::Part(part) => Some(part.text()),
        }
    }

    /// The variables that are drawn, bottom first.
    pub fn layers(&self) -> &[Layer] {
        &self.picture.layers
    }

    /// The cell that the present step is about.
    pub fn current(&self) -> Option<Cell> {
        self.picture.current
    }

    /// Whether the entrance and the exit of [`maze`](Self::maze) are the program's own.
    pub fn knows_ends(&self) -> [bool; 2] {
        self.analysis.known_ends
    }

    /// The same, but only while that maze is on show.
    pub fn shows_ends(&self) -> [bool; 2] {
        let is_main = self.analysis.maze_since(self.record_step()) == self.analysis.maze_since(self.analysis.main_step);
        self.analysis.known_ends.map(|is_known| is_known && is_main)
    }
}
