//! A step in numbers and in words.

use tailchaser_common::{count, words};
use tailchaser_grid::Cell;

use super::{Action, Playback};
use crate::{Compass, Coordinates, Cost, Event, Frontier, Measure, Score, solver::Step};

impl Playback {
    /// The number that the solver has for `cell` at the present step.
    pub fn score(&self, cell: Cell) -> Option<Score> {
        let (arrival, measure) = (self.arrival(cell)?, self.solver.measure()?);
        // A cell that is no end, and came from nowhere, is no distance from anything.
        let has_distance = self.parent(cell).is_some() || cell == self.maze.entrance() || self.maze.is_exit(cell);
        let distance = self.recording.distance(arrival).filter(|_| has_distance).map(Cost::from);
        let value = if measure == Measure::Moves { distance } else { self.recording.priority(arrival) }?;
        let to_go = (measure == Measure::Total).then(|| self.estimate.at(cell));
        Some(Score { measure, value, parts: to_go.map(|to_go| [value - to_go, to_go]) })
    }

    /// The present step in one sentence. The last step's also tells the result.
    pub fn sentence(&self) -> String {
        let Some((_, description)) = self.description() else {
            return tr!("ready to start from the entrance {entrance}", entrance = Coordinates(self.maze.entrance()));
        };
        let result = match self.solution.path() {
            _ if !self.is_finished() => return description,
            [] if self.solver.frontier() == Frontier::Nothing => tr!("it would only circle, so it gives up"),
            [] => tr!("nothing is left to try, so there is no path"),
            [_] => tr!("it is an exit too"),
            path @ [.., exit] => {
                &tr!("found the exit {exit} in {path}", exit = Coordinates(*exit), path = self.describe_path(path))
            }
        };
        words::clauses([&description, result])
    }

    /// The moves of a path, and its cost if that differs.
    pub(crate) fn describe_path(&self, path: &[Cell]) -> String {
        let (moves, cost) = (path.len().saturating_sub(1), self.options.moves.cost_of(&self.maze, path));
        let is_plain = cost == Cost::from(moves as u32);
        if is_plain { count::moves(moves) } else { tr!("{moves}, costing {cost}", moves = count::moves(moves)) }
    }

    /// What the search knows of `cell` at the present step, a line for each fact.
    pub fn facts(&self, cell: Cell) -> Vec<String> {
        let mut path: Vec<Cell> = self.path_back(cell).collect();
        path.reverse();
        let frontier = self.solver.frontier().in_words();
        let position = self.frontier_position(cell).map(|position| match position {
            0 => tr!("first out of the {frontier}"),
            _ => tr!(
                "number {position} of {count} in the {frontier}",
                position = position + 1,
                count = self.frontier_len()
            ),
        });
        let score = self.score(cell).filter(|score| score.measure != Measure::Moves).map(|score| score.to_string());
        let path = self
            .parent(cell)
            .map(|from| tr!("by way of {from}: {path}", from = Coordinates(from), path = self.describe_path(&path)));
        [score, path, position].into_iter().flatten().collect()
    }

    /// Which line of the solver's [pseudocode](crate::Solver::pseudocode) the present step carries out.
    pub fn current_line(&self) -> Option<usize> {
        let explanation = self.solver.explanation;
        let line = match self.solution.path() {
            _ if !self.is_finished() => self.description()?.0,
            [] => explanation.pseudocode.len().checked_sub(1)?,
            _ => explanation.found_line,
        };
        (line < explanation.pseudocode.len()).then_some(line)
    }

    /// The direction of the walk that was this many arrivals ago.
    pub fn heading(&self, ago: usize) -> Option<Compass> {
        let arrival = self.arrivals.checked_sub(ago + 1).filter(|_| self.solver.frontier() == Frontier::Nothing)?;
        Compass::between(self.recording.origin(arrival)?, self.recording.cells[arrival])
    }

    fn description(&self) -> Option<(usize, String)> {
        let (event, explanation) = (self.event()?, self.solver.explanation);
        let score =
            self.score(event.cell()?).unwrap_or(Score { measure: explanation.measure, value: Cost::ZERO, parts: None });
        let is_tied = |&arrival: &usize| self.recording.priority(arrival) == Some(score.value);
        let has_ties = matches!(event, Event::Visit(_)) && self.solver.frontier() == Frontier::Heap;
        Some((explanation.describe)(&Step {
            maze: &self.maze,
            options: self.options,
            frontier: self.solver.frontier(),
            event,
            is_again: matches!(self.last_action(), Some(Action::PushAgain | Action::WalkAgain)),
            score,
            ties: if has_ties { self.waiting.members_from(0).filter(is_tied).count() } else { 0 },
            last_direction: self.heading(1),
        }))
    }
}
