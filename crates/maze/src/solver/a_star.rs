//! A*: takes the cell with the lowest sum of the cost so far and an estimate of the rest. If the estimate is never
//! too high, the path is a cheapest one.

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, Measure::Total);
    Solver::new("a-star", msgid!("Leans towards the exit; finds a cheapest path"), Frontier::Heap, algorithm)
        .built_in(&EXPLANATION, Capabilities { costs: true, heuristic: true, weight: true, ..Default::default() })
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance to the heap"),
        msgid!("while the heap is not empty:"),
        msgid!("  take the cell of lowest f"),
        msgid!("  if it is an exit: done"),
        msgid!("  for each new or cheaper neighbour:"),
        msgid!("    add it, with f = g + h"),
        msgid!("no path"),
    ],
    found_line: 3,
    measure: Measure::Total,
    describe: best_first::describe,
};
