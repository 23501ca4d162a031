//! A step in numbers and in words.

use tailchaser_common::words::counted;
use tailchaser_grid::Cell;

use super::{Action, Playback};
use crate::{Compass, Cost, Event, Frontier, Measure, Pair, Score, solver::Moment};

impl Playback {
    /// The number that the solver has for `cell` at the present step.
    pub fn score(&self, cell: Cell) -> Option<Score> {
        let (arrival, measure) = (self.arrival(cell)?, self.solver.measure()?);
        // A cell that is no end, and came from nowhere, is no distance from anything.
        let has_distance = self.parent(cell).is_some() || cell == self.maze.entrance() || self.maze.is_exit(cell);
        let distance = self.recording.distance(arrival).filter(|_| has_distance).map(Cost::whole);
        let value = if measure == Measure::Moves { distance } else { self.recording.rank(arrival) }?;
        let to_go = (measure == Measure::Total).then(|| self.estimate.at(cell));
        Some(Score { measure, value, parts: to_go.map(|to_go| [value - to_go, to_go]) })
    }

    /// The present step in one sentence. The last step's also tells the result.
    pub fn sentence(&self) -> String {
        let Some((_, told)) = self.told() else {
            return format!("ready to start from the entrance {}", Pair(self.maze.entrance()));
        };
        match self.solution.path() {
            _ if !self.is_finished() => told,
            [] if self.solver.frontier() == Frontier::Nothing => {
                format!("{told}; it would only circle, so it gives up")
            }
            [] => format!("{told}; nothing is left to try, so there is no path"),
            [_] => format!("{told}; it is an exit too"),
            [.., exit] => format!("{told}; found the exit {} in {}", Pair(*exit), self.extent(self.solution.path())),
        }
    }

    /// The moves of a path, and its cost if that differs.
    pub fn extent(&self, path: &[Cell]) -> String {
        let (moves, cost) = (path.len().saturating_sub(1), self.options.moves.cost_of(&self.maze, path));
        let is_plain = cost == Cost::whole(moves as u32);
        format!("{}{}", counted(moves, "move"), if is_plain { String::new() } else { format!(", costing {cost}") })
    }

    /// What the search knows of `cell` at the present step, a line for each fact.
    pub fn facts(&self, cell: Cell) -> Vec<String> {
        let mut path: Vec<Cell> = self.way_back(cell).collect();
        path.reverse();
        let frontier = self.solver.frontier();
        let place = self.place(cell).map(|place| match place {
            0 => format!("first out of the {frontier}"),
            _ => format!("number {} of {} in the {frontier}", place + 1, self.frontier_len()),
        });
        let score = self.score(cell).filter(|score| score.measure != Measure::Moves).map(|score| score.to_string());
        let way = self.parent(cell).map(|from| format!("by way of {}: {}", Pair(from), self.extent(&path)));
        [score, way, place].into_iter().flatten().collect()
    }

    /// Which line of the solver's [pseudocode](crate::Solver::pseudocode) the present step carries out.
    pub fn lit_line(&self) -> Option<usize> {
        let lesson = self.solver.lesson();
        let line = match self.solution.path() {
            _ if !self.is_finished() => self.told()?.0,
            [] => lesson.exhausted_line,
            _ => lesson.found_line,
        };
        (line < lesson.pseudocode.len()).then_some(line)
    }

    /// The way of the walk that was this many arrivals ago.
    pub fn heading(&self, ago: usize) -> Option<Compass> {
        let arrival = self.arrivals.checked_sub(ago + 1).filter(|_| self.solver.frontier() == Frontier::Nothing)?;
        Compass::between(self.recording.origin(arrival)?, self.recording.cells[arrival])
    }

    fn told(&self) -> Option<(usize, String)> {
        let (event, lesson) = (self.event()?, self.solver.lesson());
        let score =
            self.score(event.cell()?).unwrap_or(Score { measure: lesson.measure, value: Cost::ZERO, parts: None });
        let is_tied = |&arrival: &usize| self.recording.rank(arrival) == Some(score.value);
        let has_ties = matches!(event, Event::Visit(_)) && self.solver.frontier() == Frontier::Heap;
        Some((lesson.tell)(&Moment {
            maze: &self.maze,
            options: self.options,
            frontier: self.solver.frontier(),
            event,
            is_again: matches!(self.last_action(), Some(Action::PushAgain | Action::WalkAgain)),
            score,
            ties: if has_ties { self.waiting.members_from(0).filter(is_tied).count() } else { 0 },
            last_way: self.heading(1),
        }))
    }
}
