//! Greedy best-first search: takes the cell that looks nearest to an exit, however long the path there was.

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, Measure::Estimate);
    Solver::new("greedy", msgid!("Heads straight for the exit; the path may be long"), Frontier::Heap, algorithm)
        .built_in(&EXPLANATION, Capabilities { heuristic: true, ..Default::default() })
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance to the heap"),
        msgid!("while the heap is not empty:"),
        msgid!("  take the cell of lowest h"),
        msgid!("  if it is an exit: done"),
        msgid!("  for each unvisited neighbour:"),
        msgid!("    add it, with h = its estimate"),
        msgid!("no path"),
    ],
    found_line: 3,
    measure: Measure::Estimate,
    describe: best_first::describe,
};
