//! Greedy best-first search: takes the cell that looks nearest to an exit, however long the way there was.

use super::{Estimate, Frontier, Lesson, Measure, Search, Skills, Solver, best_first};

pub(super) fn solver() -> Solver {
    let algorithm =
        |search: &mut Search<'_>| best_first::solve(search, false, &Estimate::new(search.maze(), search.options));
    Solver::new("greedy", "Heads straight for the exit; the path may be long", Frontier::Heap, algorithm)
        .built_in(&LESSON, Skills { heuristic: true, ..Skills::USUAL })
}

static LESSON: Lesson = Lesson {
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
    exhausted_line: 6,
    measure: Measure::Estimate,
    tell: best_first::tell,
};
