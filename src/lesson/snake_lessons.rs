//! Snake's lessons, in the order in which they build on each other.

use tailchaser_grid::{Cell, Direction, Size};
use tailchaser_render::scene::{
    Overlay::{Distances, Route, Tail, Tour, VirtualSnake, Why},
    OverlayChoice,
};
use tailchaser_snake::{
    game::{Position, Seed},
    playthrough::Speed,
    review::{Choice, ExplainedMove, Reason, SearchBudget, Verdict},
};

use super::{Kind, Lesson, QuizQuestion, Trial};

/// Slow enough to see each move, to follow the snake, and to see laps repeat.
const SLOW: Speed = Speed::PerSecond(4.0);
const WALKING: Speed = Speed::PerSecond(8.0);
const BRISK: Speed = Speed::PerSecond(30.0);

const USUAL_SIZE: Size = Size::clamped(10, 10);

pub(crate) static LESSONS: [Lesson; 9] = [
    Lesson {
        name: "bfs",
        title: msgid!("What is BFS?"),
        introduction: msgid!(
            "A breadth-first search spreads out from the food like a wave. It numbers the free cells next \
                       to the food 1, their neighbours 2, and so on. The body stops it, as a wall would."
        ),
        question: QuizQuestion {
            text: msgid!("The strategy bfs always steps to the lowest number. Which way will it go?"),
            kind: Kind::Predict { hint: msgid!("Compare the numbers in the cells beside the head.") },
            because: msgid!("It leads away from the food at first, but the numbers know the way round the body."),
        },
        trials: &[Trial {
            button: msgid!("Watch bfs"),
            strategy: "bfs",
            speed: SLOW,
            moves: Some(30),
            during: msgid!("It searches again after every move, because the body has moved."),
            after: msgid!(
                "Going downhill on those numbers gives a shortest path. But what if the wave never reaches the head?"
            ),
        }],
        overlays: OverlayChoice::of(&[Route, Distances]),
        offers_wave: true,
        size: USUAL_SIZE,
        seed: Seed(1),
        is_moment: |position, explained| position.length() >= 10 && must_step_away(position, explained),
    },
    Lesson {
        name: "no-plan-b",
        title: msgid!("bfs has no plan B"),
        introduction: msgid!(
            "The body lies between the head and the food, so the wave from the food never reaches the \
                       head. No cell beside it has a number."
        ),
        question: QuizQuestion {
            text: msgid!("bfs has no rule for that, and changes nothing. Which way will it go?"),
            kind: Kind::Predict { hint: msgid!("It has no reason to turn.") },
            because: msgid!("With no path it carries straight on, whatever lies ahead."),
        },
        trials: &[
            Trial {
                button: msgid!("Watch bfs"),
                strategy: "bfs",
                speed: SLOW,
                moves: None,
                during: msgid!("No path, so straight on."),
                after: msgid!(
                    "bfs crashed, although the tail would soon have opened a way. It only had to stay alive."
                ),
            },
            Trial {
                button: msgid!("Let wander try"),
                strategy: "wander",
                speed: WALKING,
                moves: Some(50),
                during: msgid!("wander is bfs with one more rule: with no path, take any free step and search again."),
                after: msgid!("wander waited until a path opened, and ate on. But it too has a fault."),
            },
        ],
        overlays: OverlayChoice::of(&[Route, Why, Distances]),
        offers_wave: false,
        size: USUAL_SIZE,
        seed: Seed(2),
        is_moment: |position, _| position.moves() == 75,
    },
    Lesson {
        name: "trap",
        title: msgid!("wander eats into a trap"),
        introduction: msgid!(
            "The food is near, and wander is about to take the shortest path to it. It never asks what \
                       comes after the meal."
        ),
        question: QuizQuestion {
            text: msgid!("Only one move keeps the snake alive. Can you find it?"),
            kind: Kind::Survive,
            because: msgid!(
                "A snake that can reach its own tail is never trapped, because the tail keeps making room."
            ),
        },
        trials: &[
            Trial {
                button: msgid!("Watch wander"),
                strategy: "wander",
                speed: SLOW,
                moves: None,
                during: msgid!("The body closes the way in behind the head."),
                after: msgid!("wander ate, found itself shut in, and crashed."),
            },
            Trial {
                button: msgid!("Let scout try"),
                strategy: "scout",
                speed: WALKING,
                moves: Some(60),
                during: msgid!(
                    "scout sends a virtual snake ahead, and follows only if that one can reach its tail after eating."
                ),
                after: msgid!(
                    "scout refused the food until it was safe, and then ate it. It hardly ever dies, but it does \
                        not always win."
                ),
            },
        ],
        overlays: OverlayChoice::of(&[Route, Why, VirtualSnake]),
        offers_wave: false,
        size: USUAL_SIZE,
        seed: Seed(0),
        is_moment: |position, explained| is_trap(position, explained.decision.direction),
    },
    Lesson {
        name: "circles",
        title: msgid!("scout circles for ever"),
        introduction: msgid!(
            "The board is nearly full, and the last free cells lie apart. The food is right beside the head."
        ),
        question: QuizQuestion {
            text: msgid!("Which move keeps the snake alive?"),
            kind: Kind::Survive,
            because: msgid!("So scout follows its tail. But that brings the same position round again."),
        },
        trials: &[
            Trial {
                button: msgid!("Watch scout"),
                strategy: "scout",
                speed: BRISK,
                moves: Some(300),
                during: msgid!("Each time that it comes by, its virtual snake is shut in after the meal."),
                after: msgid!(
                    "Three laps without a bite, and every later one would be the same. Staying alive is not \
                        enough: a snake needs a plan for the whole board."
                ),
            },
            PLANNER_TAKES_OVER,
        ],
        overlays: OverlayChoice::of(&[Route, Why]),
        offers_wave: false,
        size: USUAL_SIZE,
        seed: Seed(5),
        is_moment: |position, _| position.moves() >= 1506 && is_tempted(position),
    },
    Lesson {
        name: "no-way-through",
        title: msgid!("tail-chase finds no way through"),
        introduction: msgid!(
            "tail-chase is even more careful. It eats only where one path leads from its head to the food, \
                       and a separate one from the food to its tail."
        ),
        question: QuizQuestion {
            text: msgid!("The food is beside the head. Which way will tail-chase go?"),
            kind: Kind::Predict { hint: msgid!("Does a path of free cells lead on from the food to the tail?") },
            because: msgid!("No path leads on from the food to the tail, so it passes it by."),
        },
        trials: &[
            Trial {
                button: msgid!("Watch tail-chase"),
                strategy: "tail-chase",
                speed: BRISK,
                moves: Some(300),
                during: msgid!("The free cells are so scattered that no lap offers both paths."),
                after: msgid!("Three laps without a bite. It never dies, and never wins."),
            },
            PLANNER_TAKES_OVER,
        ],
        overlays: OverlayChoice::of(&[Route, Why, Tail]),
        offers_wave: false,
        size: USUAL_SIZE,
        seed: Seed(6),
        is_moment: |position, _| position.moves() >= 1547 && is_tempted(position),
    },
    Lesson {
        name: "tour",
        title: msgid!("A tour always wins"),
        introduction: msgid!(
            "A tour is one loop through every cell. A snake that keeps to it can never meet itself, and \
                       passes every food within a lap. The strategy cycle does nothing else."
        ),
        question: QuizQuestion {
            text: msgid!("The food is beside the head. Which way will cycle go?"),
            kind: Kind::Predict { hint: msgid!("Follow the grey line from the head, the way that its arrows point.") },
            because: msgid!("It never leaves the tour, however near the food is."),
        },
        trials: &[Trial {
            button: msgid!("Watch cycle"),
            strategy: "cycle",
            speed: BRISK,
            moves: None,
            during: msgid!("Round and round, with no search at all."),
            after: msgid!(
                "cycle filled the board, as it always does. But a short snake takes half a lap for each food."
            ),
        }],
        overlays: OverlayChoice::of(&[Route, Why, Tour]),
        offers_wave: false,
        size: Size::clamped(6, 6),
        seed: Seed(1),
        is_moment: |position, explained| {
            position.length() >= 6 && is_beside_food(position) && explained.explanation.route.len() > 8
        },
    },
    Lesson {
        name: "shortcuts",
        title: msgid!("Shortcuts on the tour"),
        introduction: msgid!(
            "The tour stays safe as long as the body lies along it in order, even with gaps. So the head \
                       may cross to a later part of it, if that passes neither the food nor the tail."
        ),
        question: QuizQuestion {
            text: msgid!("shortcut skips as much of the tour as it may. Which way will it go?"),
            kind: Kind::Predict {
                hint: msgid!("Which cell beside the head comes last on the tour, but still before the food?"),
            },
            because: msgid!("The cells that it skips stay free, and the tour takes them in on the next lap."),
        },
        trials: &[Trial {
            button: msgid!("Watch shortcut"),
            strategy: "shortcut",
            speed: BRISK,
            moves: None,
            during: msgid!("It stops skipping once the board is half full, when the gaps cost more than they save."),
            after: msgid!(
                "shortcut filled the board. Its win is as certain as cycle's, and on 10x10 takes about 40% fewer moves on average."
            ),
        }],
        overlays: OverlayChoice::of(&[Route, Why, Tour]),
        offers_wave: false,
        size: Size::clamped(8, 8),
        seed: Seed(1),
        is_moment: |position, ExplainedMove { explanation, .. }| {
            position.length() >= 6
                && explanation.route.len() > 3
                && next_on(&explanation.tour, position.head()).is_some_and(|next| next != explanation.route[0])
        },
    },
    Lesson {
        name: "odd-board",
        title: msgid!("An odd board has no tour"),
        introduction: msgid!(
            "Colour the cells like a chessboard. A loop takes the colours by turns, so it needs as many of each, and 25 cells \
                       cannot be shared evenly. The loop leaves one out. That cell has a twin on the loop: both lead \
                       to the same next cell."
        ),
        question: QuizQuestion {
            text: msgid!("The two framed cells are the twins. Which will cycle take?"),
            kind: Kind::Predict {
                hint: msgid!(
                    "The twins are the cell with the food, and the free one that the loop leaves out. Which is worth more?"
                ),
            },
            because: msgid!("It takes whichever twin has the food, so no food is ever out of reach."),
        },
        trials: &[Trial {
            button: msgid!("Watch cycle"),
            strategy: "cycle",
            speed: WALKING,
            moves: None,
            during: msgid!("Watch the twins: the loop changes over whenever food falls on the one that it left out."),
            after: msgid!(
                "cycle filled the board. The last food lay on the spare twin, and after that no way on is needed."
            ),
        }],
        overlays: OverlayChoice::of(&[Route, Tour]),
        offers_wave: false,
        size: Size::clamped(5, 5),
        seed: Seed(1),
        is_moment: |position, ExplainedMove { explanation, .. }| {
            let is_spare = |cell: &Cell| position.is_free(*cell) && !explanation.tour.contains(cell);
            let is_twin = |spare: Cell| {
                let food = position.food().unwrap_or(spare);
                spare.distance(position.head()) == 1 && spare.row != food.row && spare.column != food.column
            };
            let after_food = position.food().and_then(|food| next_on(&explanation.tour, food));
            let leads_on = |spare: Cell| after_food.is_some_and(|next| next.distance(spare) == 1);
            explanation.route.len() == 1
                && position.size().cells().find(is_spare).is_some_and(|spare| is_twin(spare) && leads_on(spare))
        },
    },
    Lesson {
        name: "planner",
        title: msgid!("planner: safe and quick"),
        introduction: msgid!(
            "planner may take any route, as long as it finds a new tour to fall back on afterwards. Of \
                       those routes it takes the one that it expects to cost the fewest moves, counting the foods to come."
        ),
        question: QuizQuestion {
            text: msgid!("The shortest way to this food would wall some free cells in. Which way does planner start?"),
            kind: Kind::Predict {
                hint: msgid!("The dashes are the shortest way, and the stripes what it would shut off."),
            },
            because: msgid!("A few more moves now keep the free cells together, so that later foods stay near."),
        },
        trials: &[Trial {
            button: msgid!("Watch planner"),
            strategy: "planner",
            speed: BRISK,
            moves: None,
            during: msgid!(
                "Pause at any moment to read why it goes that way, and point at a cell beside the head to see \
                     what would come of it."
            ),
            after: msgid!(
                "planner filled the board. On larger ones it also keeps to one-way rows and columns, along which there \
                    is always a tour. The Race and Benchmark tabs set the strategies against each other, and the next lessons search mazes."
            ),
        }],
        overlays: OverlayChoice::of(&[Route, Why]),
        offers_wave: false,
        size: USUAL_SIZE,
        seed: Seed(1),
        is_moment: |position, explained| {
            let has_two_ways = Direction::ALL.into_iter().filter(|&way| position.is_safe(way)).count() == 2;
            has_two_ways && {
                let marks = Reason::of(position, explained).marks;
                marks.pocket.len() >= 3 && marks.rejected.first() != explained.explanation.route.first()
            }
        },
    },
];

const PLANNER_TAKES_OVER: Trial = Trial {
    button: msgid!("Let planner try"),
    strategy: "planner",
    speed: BRISK,
    moves: None,
    during: msgid!("planner reshapes the body on its way round, until the free cells lie together."),
    after: msgid!("planner filled the board. It relies on a tour, which a later lesson explains."),
};

fn next_on(tour: &[Cell], cell: Cell) -> Option<Cell> {
    tour.iter().copied().skip_while(|&other| other != cell).nth(1)
}

/// Whether the only shortest path starts away from the food.
fn must_step_away(position: &Position, ExplainedMove { explanation, .. }: &ExplainedMove) -> bool {
    let Some((food, first)) = position.food().zip(explanation.route.first()) else { return false };
    let field = position.distances_from(food);
    let around = Direction::ALL.into_iter().filter_map(|way| position.size().neighbour(position.head(), way));
    let numbers: Vec<u32> = around.filter_map(|cell| field.distance(cell)).collect();
    let lowest = numbers.iter().filter(|&&number| Some(number) == field.distance(*first)).count();
    first.distance(food) > position.head().distance(food) && lowest == 1 && numbers.len() > 1
}

fn is_trap(position: &Position, direction: Direction) -> bool {
    matches!(Choice::of(position, direction, SearchBudget::GLANCE).verdict, Verdict::Trap { .. })
}

fn is_beside_food(position: &Position) -> bool {
    position.food().is_some_and(|food| food.distance(position.head()) == 1)
}

/// Whether the food is one move away, and eating it is fatal.
fn is_tempted(position: &Position) -> bool {
    position.food().and_then(|food| position.head().direction_to(food)).is_some_and(|way| is_trap(position, way))
}
