//! The lessons on mazes, in the order in which they build on each other.

use tailchaser_maze::Maze;

/// A step of a search to predict, and solvers to watch side by side.
pub(crate) struct MazeLesson {
    /// What links and the settings call it, so it may never change.
    pub name: &'static str,
    pub title: &'static str,
    pub introduction: &'static str,
    drawing: &'static str,
    /// The question is what this solver does after this many steps.
    pub solver: &'static str,
    pub step: usize,
    pub question: &'static str,
    /// What a right answer is told.
    pub because: &'static str,
    pub trial: MazeTrial,
}

pub(crate) struct MazeTrial {
    pub button: &'static str,
    /// With commas between.
    pub solvers: &'static str,
    pub steps_per_second: f64,
    /// What the card says while they search, and then.
    pub during: &'static str,
    pub after: &'static str,
}

impl MazeLesson {
    pub fn maze(&self) -> Maze {
        self.drawing.parse().expect("a lesson's maze is valid")
    }
}

pub(crate) static MAZE_LESSONS: [MazeLesson; 6] = [
    MazeLesson {
        name: "stack",
        title: msgid!("Backtracking with a stack"),
        introduction: msgid!(
            "The stack holds the way from the entrance to where the search stands. It pushes the first \
                       unvisited neighbour of the top cell, trying up, down, left and right. With none, it pops."
        ),
        drawing: include_str!("../../assets/mazes/classroom.txt"),
        solver: "backtrack",
        step: 7,
        question: msgid!("The way forks at (3, 3). Which cell is pushed next?"),
        because: msgid!("Up comes first in the order. The search cannot see that the exit lies the other way."),
        trial: MazeTrial {
            button: msgid!("Watch backtrack"),
            solvers: "backtrack",
            steps_per_second: 1.0,
            during: msgid!("Each dead end is popped, until a cell with an unvisited neighbour is on top again."),
            after: msgid!(
                "What is left on the stack is the path, of 6 moves. But is the first path found always the shortest?"
            ),
        },
    },
    MazeLesson {
        name: "queue",
        title: msgid!("BFS against depth-first"),
        introduction: msgid!(
            "A stack goes on from its newest cell, so it searches depth first. A queue gives up its oldest, \
                       so it finishes each distance before the next: breadth first."
        ),
        drawing: "#########\n\
                  #S..E...#\n\
                  #.#####.#\n\
                  #...#...#\n\
                  #.#.#.#.#\n\
                  #.#...#.#\n\
                  #.#####.#\n\
                  #.......#\n\
                  #########",
        solver: "bfs",
        step: 11,
        question: msgid!("Three cells are waiting. Which one does bfs take next?"),
        because: msgid!("It has waited longest, so no waiting cell is nearer to the entrance."),
        trial: MazeTrial {
            button: msgid!("Watch both"),
            solvers: "backtrack,bfs",
            steps_per_second: 2.0,
            during: msgid!("One commits to the first way that it tries. The other keeps all ways level."),
            after: msgid!(
                "backtrack went the long way round, in 21 moves. bfs took 3: it reaches no cell before all that \
                    are nearer, so its path has the fewest moves."
            ),
        },
    },
    MazeLesson {
        name: "greedy",
        title: msgid!("Where greedy is fooled"),
        introduction: msgid!(
            "bfs spreads every way, even away from the exit. greedy gives each cell an estimate h, the \
                       rows plus columns to the exit, and always takes the lowest."
        ),
        drawing: "#############\n\
                  #...........#\n\
                  #.#########.#\n\
                  #.#...#...#.#\n\
                  #S..#.#.#.#E#\n\
                  #####.#.#.#.#\n\
                  #####...#...#\n\
                  #############",
        solver: "greedy",
        step: 8,
        question: msgid!("Two cells are waiting. Which one does greedy take next?"),
        because: msgid!("The estimate knows nothing of walls, and greedy forgets how far it has come."),
        trial: MazeTrial {
            button: msgid!("Watch greedy and bfs"),
            solvers: "greedy,bfs",
            steps_per_second: 4.0,
            during: msgid!("Every cell of the winding way looks nearer than the first of the straight one."),
            after: msgid!(
                "greedy never looked back, and took 22 moves. The way that starts off away from the exit takes 16."
            ),
        },
    },
    MazeLesson {
        name: "dijkstra",
        title: msgid!("BFS is wrong, Dijkstra right"),
        introduction: msgid!(
            "Entering the lake costs 5 or 9, and dry land 1. dijkstra keeps g, the cost so far, for each \
                       waiting cell, and always takes the lowest."
        ),
        drawing: "# digits are costs\n\
                  .........\n\
                  ...555...\n\
                  ..59995..\n\
                  S.59995.E\n\
                  ..59995..\n\
                  ...555...\n\
                  .........",
        solver: "dijkstra",
        step: 11,
        question: msgid!("Which cell does dijkstra take next?"),
        because: msgid!("No way through a dearer cell can reach it for less, so its cost is now certain."),
        trial: MazeTrial {
            button: msgid!("Watch bfs and dijkstra"),
            solvers: "bfs,dijkstra",
            steps_per_second: 8.0,
            during: msgid!("bfs wades straight in. dijkstra leaves the lake waiting while there is cheaper ground."),
            after: msgid!(
                "bfs made only 8 moves, but they cost 40. dijkstra went round the lake for 14. The fewest moves \
                    are the cheapest only where every move costs the same."
            ),
        },
    },
    MazeLesson {
        name: "a-star",
        title: msgid!("What A* saves"),
        introduction: msgid!(
            "A* adds dijkstra's cost so far, g, to greedy's estimate, h, and takes the lowest sum, f. \
                       While h is never too high, the path is still a cheapest one."
        ),
        drawing: ".............\n\
                  .............\n\
                  .......#.....\n\
                  .......#.....\n\
                  ....S..#...E.\n\
                  .......#.....\n\
                  .............\n\
                  .............\n\
                  .............",
        solver: "a-star",
        step: 10,
        question: msgid!("Which cell does a-star take next?"),
        because: msgid!("A move towards the exit adds to g what it takes from h. Any other raises f, and has to wait."),
        trial: MazeTrial {
            button: msgid!("Watch dijkstra and a-star"),
            solvers: "dijkstra,a-star",
            steps_per_second: 10.0,
            during: msgid!("dijkstra spreads in rings. a-star turns back only as far as the wall makes it."),
            after: msgid!(
                "Both paths have 11 moves, but dijkstra visited 109 cells and a-star 47. Raise the weight of h in \
                    the panel, and it visits fewer still, at the risk of a dearer path."
            ),
        },
    },
    MazeLesson {
        name: "wall-follower",
        title: msgid!("The wall follower circles"),
        introduction: msgid!(
            "Keep your left hand on the wall and walk. That needs no stack, no queue and no marks, and it \
                       solves any maze without loops. This maze has loops."
        ),
        drawing: "###########\n\
                  #S..#.....#\n\
                  #.#.#.###.#\n\
                  #.#.......#\n\
                  #.#.##.##.#\n\
                  #...#E..#.#\n\
                  ###.#####.#\n\
                  #.........#\n\
                  ###########",
        solver: "wall-follower",
        step: 7,
        question: msgid!("It stands at (3, 5), facing right. Which cell does it step to next?"),
        because: msgid!("To go straight on, it would have to let go of the wall."),
        trial: MazeTrial {
            button: msgid!("Watch it beside bfs"),
            solvers: "wall-follower,bfs",
            steps_per_second: 4.0,
            during: msgid!("Its hand never leaves the outer wall, or what is joined to that."),
            after: msgid!(
                "The walls round the exit touch no other, so it came back to the entrance. bfs, which remembers \
                    where it has been, found the exit in 10 moves. That is the whole course."
            ),
        },
    },
];

#[cfg(test)]
mod tests {
    use tailchaser_maze::{Catalog, Playback, SearchOptions};

    use super::*;

    #[test]
    fn each_card_gives_the_figures_of_its_searches() {
        for lesson in &MAZE_LESSONS {
            let solvers = Catalog::default().solvers_side_by_side(lesson.trial.solvers).unwrap();
            let mut figures = Vec::new();
            for solver in solvers {
                let search = Playback::new(&lesson.maze(), &solver, SearchOptions::default());
                let solution = search.solution();
                figures.extend(solution.path_length().into_iter().chain([solution.visited()]));
                figures.extend(solution.path_cost().map(|cost| cost.to_f64() as usize));
                assert_eq!(solution.path().is_empty(), solver.name() == "wall-follower");
                assert!(search.step_count() as f64 <= 30.0 * lesson.trial.steps_per_second, "{}", lesson.name);
            }
            let told = lesson.trial.after.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
            let told: Vec<usize> = told.collect();
            assert!(!told.is_empty() && told.iter().all(|number| figures.contains(number)), "{}", lesson.name);
        }
    }
}
