//! A*: takes the cell with the lowest sum of the cost so far and an estimate of the rest. If the estimate is never
//! too high, the path is a cheapest one.

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, Measure::Total);
    Solver::new("a-star", "Leans towards the exit; finds a cheapest path", Frontier::Heap, algorithm)
        .built_in(&EXPLANATION, Capabilities { costs: true, heuristic: true, weight: true, ..Default::default() })
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest f",
        "  if it is an exit: done",
        "  for each new or cheaper neighbour:",
        "    add it, with f = g + h",
        "no path",
    ],
    found_line: 3,
    measure: Measure::Total,
    describe: best_first::describe,
};
