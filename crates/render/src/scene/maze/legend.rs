//! Which symbols a picture needs explained, and in what words.

use std::borrow::Cow;

use tailchaser_maze::{AnimationSpec, Frontier, Mark, Solver};

use super::CellStyle;

pub type Legend = Vec<(CellStyle, Cow<'static, str>)>;

pub fn legend(spec: &AnimationSpec, shows_numbers: bool) -> Legend {
    match spec {
        AnimationSpec::Search { maze, solvers, .. } => search_legend(solvers, maze.has_costs(), shows_numbers),
        AnimationSpec::Generation(generator, _) => {
            let marks =
                [(Mark::Wall, msgid!("wall")), (Mark::Passage, msgid!("passage"))].iter().chain(generator.legend());
            let marks = marks.map(|&(mark, label)| (CellStyle::Cell(mark), tr!(label).into()));
            marks.chain([(CellStyle::Current, tr!("this step").into())]).collect()
        }
        // Its variables are explained where they are listed.
        AnimationSpec::Program { start, solvers, .. } => {
            let mut legend = search_legend(solvers, start.maze().has_costs(), shows_numbers);
            legend.retain(|(style, _)| {
                let is_known = |end: usize| start.knows_ends()[end];
                !solvers.is_empty()
                    || match style {
                        CellStyle::Entrance => is_known(0),
                        CellStyle::Exit => is_known(1),
                        style => *style != CellStyle::Cell(Mark::Path),
                    }
            });
            legend.extend(start.mark_legend().into_iter().map(|(mark, label)| (CellStyle::Plain(mark), label.into())));
            legend
        }
    }
}

pub fn search_legend(solvers: &[Solver], has_costs: bool, shows_numbers: bool) -> Legend {
    let any = |holds: fn(&Solver) -> bool| solvers.iter().any(holds);
    // A stack is all path. Its pseudocode speaks of the marks by number.
    let is_stack = !any(|solver| solver.frontier() != Frontier::Stack);
    let has_queue = any(|solver| matches!(solver.frontier(), Frontier::Queue | Frontier::Heap));
    let has_tree = shows_numbers && any(|solver| solver.measure().is_some());
    let measure = if let [only] = solvers { only.measure().filter(|_| shows_numbers) } else { None };
    let entries = [
        (CellStyle::Entrance, tr!("entrance"), true),
        (CellStyle::Exit, tr!("exit"), true),
        (CellStyle::Cell(Mark::Wall), tr!("wall"), true),
        (CellStyle::Cell(Mark::Passage), tr!("passage"), true),
        (CellStyle::Terrain(5), tr!("costs more to enter"), has_costs),
        (CellStyle::Cell(Mark::Path), if is_stack { tr!("current path (2)") } else { tr!("current path") }, true),
        (
            CellStyle::Cell(Mark::DeadEnd),
            if is_stack { tr!("dead end (3)") } else { tr!("dead end") },
            any(Solver::has_dead_ends),
        ),
        (CellStyle::Cell(Mark::Frontier), tr!("waiting"), has_queue),
        (CellStyle::Cell(Mark::Visited), tr!("visited"), !is_stack),
        (CellStyle::Current, tr!("this step"), true),
        (CellStyle::Parent, tr!("came from"), has_tree),
        (CellStyle::Number, measure.map_or("", |measure| measure.meaning()), measure.is_some()),
    ];
    entries.into_iter().filter(|&(.., is_shown)| is_shown).map(|(symbol, label, _)| (symbol, label.into())).collect()
}
