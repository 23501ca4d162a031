//! Dijkstra's search: cells come out of the heap in order of cost, so the path is a cheapest one.

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, best_first};

pub(crate) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, Measure::Cost);
    Solver::new("dijkstra", msgid!("Spreads out by cost; finds a cheapest path"), Frontier::Heap, algorithm)
        .built_in(&EXPLANATION, Capabilities { costs: true, ..Default::default() })
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance to the heap"),
        msgid!("while the heap is not empty:"),
        msgid!("  take the cell of lowest g"),
        msgid!("  if it is an exit: done"),
        msgid!("  for each new or cheaper neighbour:"),
        msgid!("    add it, with g = cost so far"),
        msgid!("no path"),
    ],
    found_line: 3,
    measure: Measure::Cost,
    describe: best_first::describe,
};
