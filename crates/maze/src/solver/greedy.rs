//! Greedy best-first search: takes the cell that looks nearest to an exit, however long the path there was.

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, Measure::Estimate);
    Solver::new("greedy", "Heads straight for the exit; the path may be long", Frontier::Heap, algorithm)
        .built_in(&EXPLANATION, Capabilities { heuristic: true, ..Default::default() })
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest h",
        "  if it is an exit: done",
        "  for each unvisited neighbour:",
        "    add it, with h = its estimate",
        "no path",
    ],
    found_line: 3,
    measure: Measure::Estimate,
    describe: best_first::describe,
};
