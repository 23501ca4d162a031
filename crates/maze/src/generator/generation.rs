//! A maze being generated, recorded so that it can be shown at any step.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::language;
use tailchaser_grid::{Cell, Size};

use super::Generator;
use crate::{Compass, Coordinates, Mark, Maze};

/// How a generator explains itself.
pub(crate) struct Explanation {
    pub pseudocode: &'static [&'static str],
    /// The lines that a step can carry out, each with its sentence. The step is about the `{wall}` that leads from its
    /// `{room}` to the `{other}`, if that is named, and otherwise about the room.
    pub sentences: &'static [(u8, &'static str)],
    /// What the marks that it paints mean.
    pub legend: &'static [(Mark, &'static str)],
}

/// The explanation of a generator that brings none. Each of its joins is a step.
pub(super) static PLAIN: Explanation = Explanation { pseudocode: &[], sentences: &[], legend: &[] };

#[derive(Clone, Copy, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) enum StepKind {
    Line(u8),
    Join,
    OpenLoop,
    Finish,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Step {
    kind: StepKind,
    cells: [Cell; 2],
    /// How many changes have been made once it is taken.
    changes: u32,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub(super) struct Recorder {
    size: Size,
    /// By cell id.
    marks: Vec<Mark>,
    /// Each holds the mark that its cell does not have now, so that making it again undoes it.
    changes: Vec<(Cell, Mark)>,
    steps: Vec<Step>,
    pub has_join_steps: bool,
}

impl Recorder {
    pub fn new(size: Size, has_join_steps: bool) -> Self {
        Self { size, marks: vec![Mark::Wall; size.id_count()], changes: Vec::new(), steps: Vec::new(), has_join_steps }
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        if self.size.contains(cell) { self.marks[self.size.id(cell).index()] } else { Mark::Wall }
    }

    /// Paints the rectangle with these two corners.
    pub fn paint(&mut self, [one, other]: [Cell; 2], mark: Mark) {
        for row in one.row.min(other.row)..=one.row.max(other.row) {
            for column in one.column.min(other.column)..=one.column.max(other.column) {
                if self.mark(Cell::new(row, column)) != mark {
                    self.changes.push((Cell::new(row, column), mark));
                    self.toggle(self.changes.len() - 1);
                }
            }
        }
    }

    /// Makes a step of all that was painted since the last.
    pub fn end_step(&mut self, kind: StepKind, cells: [Cell; 2]) {
        self.steps.push(Step { kind, cells, changes: self.changes.len() as u32 });
    }

    fn toggle(&mut self, change: usize) {
        let (cell, mark) = &mut self.changes[change];
        std::mem::swap(mark, &mut self.marks[self.size.id(*cell).index()]);
    }
}

/// Step 0 is solid wall, and the last step is the maze.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Generation {
    pub(crate) maze: Maze,
    pub(crate) generator: Generator,
    recorder: Recorder,
    step: usize,
}

impl Generation {
    pub(super) fn new(maze: Maze, generator: Generator, mut recorder: Recorder) -> Self {
        for cell in maze.size().cells() {
            recorder.paint([cell; 2], if maze.grid().is_wall(cell) { Mark::Wall } else { Mark::Passage });
        }
        recorder.end_step(StepKind::Finish, [maze.entrance(), maze.exits()[0]]);
        let mut generation = Self { maze, generator, step: recorder.steps.len(), recorder };
        generation.seek(0);
        generation
    }

    pub(crate) fn step(&self) -> usize {
        self.step
    }

    pub(crate) fn step_count(&self) -> usize {
        self.recorder.steps.len()
    }

    pub(crate) fn seek(&mut self, step: usize) {
        let made = |generation: &Self| generation.last_step().map_or(0, |step| step.changes as usize);
        let before = made(self);
        self.step = step.min(self.step_count());
        let after = made(self);
        (before..after).chain((after..before).rev()).for_each(|change| self.recorder.toggle(change));
    }

    fn last_step(&self) -> Option<&Step> {
        self.recorder.steps[..self.step].last()
    }

    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        self.recorder.mark(cell)
    }

    pub(crate) fn current_line(&self) -> Option<usize> {
        if let StepKind::Line(line) = self.last_step()?.kind { Some(line.into()) } else { None }
    }

    pub(crate) fn current(&self) -> Option<Cell> {
        let step = self.last_step().filter(|step| step.kind != StepKind::Finish)?;
        let pattern = self.pattern(step);
        if pattern.contains("{wall}") { Some(step.wall()) } else { pattern.contains("{room}").then_some(step.cells[0]) }
    }

    pub(crate) fn sentence(&self) -> String {
        let Some(step) = self.last_step() else { return tr!("ready to start, with every cell a wall").to_owned() };
        let [room, other, wall] = [step.cells[0], step.cells[1], step.wall()].map(Coordinates);
        language::fill(tr!(self.pattern(step)), &[("room", &room), ("other", &other), ("wall", &wall)])
    }

    fn pattern(&self, step: &Step) -> &'static str {
        let mut sentences = self.generator.explanation.sentences.iter();
        match step.kind {
            StepKind::Line(line) => sentences.find(|one| one.0 == line).map_or("", |one| one.1),
            StepKind::Join => msgid!("open the wall {wall}, to join {room} and {other}"),
            StepKind::OpenLoop => msgid!("{room} is a dead end: open the wall {wall}, which makes a loop"),
            StepKind::Finish => msgid!("the maze is made: it leads from the entrance {room} to the exit {other}"),
        }
    }
}

impl Step {
    fn wall(&self) -> Cell {
        let [room, other] = self.cells;
        Compass::towards(room, other).map_or(room, |direction| direction.step(room))
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_common::seed::Seed;
    use tailchaser_grid::Direction;

    use super::*;
    use crate::{Catalog, GeneratorOptions};

    #[test]
    fn the_steps_end_in_the_maze_of_that_seed_and_look_the_same_backwards() {
        let mut catalog = Catalog::default();
        catalog.add_generator(Generator::new("comb", "", |rooms| {
            for room in rooms.size().cells() {
                rooms.join(room, if room.row == 0 { Direction::Right } else { Direction::Up });
            }
        }));
        for generator in catalog.generators() {
            for (seed, (width, height)) in (0..).zip([(3, 3), (5, 13), (12, 9), (15, 14), (141, 7)]) {
                let options = GeneratorOptions {
                    loop_percent: 30,
                    ..GeneratorOptions::new(Size::new(width, height).unwrap(), Seed(seed))
                };
                let (mut generation, case) =
                    (generator.record(options), format!("{} at {}", generator.name(), options.size));
                assert_eq!(Ok(&generation.maze), generator.generate(options).as_ref(), "{case}");
                let (last, made) = (generation.step_count(), generation.maze.clone());
                let mut at = |step| {
                    generation.seek(step);
                    assert!(!generation.sentence().is_empty() && !generation.sentence().contains('{'), "{case}");
                    options.size.cells().map(|cell| generation.mark(cell)).collect::<Vec<_>>()
                };
                let forwards: Vec<_> = (0..=last).map(&mut at).collect();
                assert!((0..=last).rev().all(|step| at(step) == forwards[step]), "{case}");
                // The last step adds only the ends, so the generator's own steps have built every wall.
                let walls = forwards[last - 1].iter().map(|&mark| mark == Mark::Wall);
                assert!(width == 3 || walls.eq(options.size.cells().map(|cell| made.grid().is_wall(cell))), "{case}");
            }
        }
    }
}
