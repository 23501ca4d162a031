//! Dijkstra's search: cells come out of the heap in order of cost, so the path is a cheapest one.

use super::{Estimate, Frontier, Lesson, Measure, Search, Skills, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| best_first::solve(search, true, &Estimate::none());
    Solver::new("dijkstra", "Spreads out by cost; finds a cheapest path", Frontier::Heap, algorithm)
        .built_in(&LESSON, Skills { costs: true, ..Skills::USUAL })
}

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest g",
        "  if it is an exit: done",
        "  for each new or cheaper neighbour:",
        "    add it, with g = cost so far",
        "no path",
    ],
    found_line: 3,
    exhausted_line: 6,
    measure: Measure::Cost,
    tell: best_first::tell,
};
