use std::collections::BTreeSet;

use tailchaser_grid::{Cell, Grid};

use super::{all_rules, brute_force, entry, open, start_under, walled, watch};
use crate::{
    game::{Position, Rules},
    review::{ExplainedMove, Reason},
    strategy::explanation::{DecisionBasis, Rejection},
};

/// A reason's text with `#` for each number and no plurals, from which each claim is struck once it is checked.
struct Claims {
    text: String,
    numbers: Vec<usize>,
}

impl Claims {
    fn of(reason: &Reason) -> Self {
        let whole =
            format!("{} | {}", reason.headline, reason.detail).replace("moves", "move").replace("cells", "cell");
        let whole = whole.replace("a food", "the food").replace("the nearest food", "the food");
        let runs: Vec<char> = whole.chars().collect();
        let (mut text, mut numbers) = (String::new(), Vec::new());
        for run in runs.chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit()).map(String::from_iter) {
            numbers.extend(run.parse::<usize>());
            text += if run.parse::<usize>().is_ok() { "#" } else { &run };
        }
        Self { text, numbers }
    }

    fn take(&mut self, pattern: &str) -> Option<Vec<usize>> {
        let at = self.text.find(pattern)?;
        let first = self.text[..at].matches('#').count();
        self.text.replace_range(at..at + pattern.len(), "…");
        Some(self.numbers.drain(first..first + pattern.matches('#').count()).collect())
    }
}

/// Checks each claim of the reason, and gives the kinds that it made.
fn check(position: &Position, explained: &ExplainedMove) -> Vec<&'static str> {
    let (reason, route) = (Reason::of(position, explained), &explained.explanation.route);
    let is_food = |cell: &Cell| brute_force::is_food(position, *cell);
    let text = format!("{} {}", reason.headline, reason.detail);
    assert!(!text.contains("lane"), "a lane is a board in a race: {text}");
    assert!(!text.contains("the food ") || position.foods().len() == 1, "{reason:?}");
    let (marks, mut claims, mut made) = (&reason.marks, Claims::of(&reason), Vec::new());
    let mut claim = |pattern: &'static str, truth: &dyn Fn() -> Vec<usize>| {
        if let Some(numbers) = claims.take(pattern) {
            assert_eq!(numbers, truth(), "{pattern} in {reason:?}");
            made.push(pattern);
        }
    };
    let holds = |is_true: bool, numbers: &[usize]| {
        assert!(is_true, "{reason:?}");
        numbers.to_vec()
    };
    let near = brute_force::flood(position, position.head());
    let nearest = || position.foods().filter_map(|food| near.get(&food).copied()).min().unwrap();
    let to_food = || {
        let moves = route.iter().position(is_food).unwrap() + 1;
        brute_force::fed(position, &route[..moves]);
        moves
    };
    let after_rejected = || brute_force::fed(position, &marks.rejected);
    let after_path = || brute_force::fed(position, if marks.rejected.is_empty() { route } else { &marks.rejected });
    let is_drawn = |cells: Vec<Cell>| cells == Vec::from_iter(BTreeSet::from_iter(marks.pocket.iter().copied()));
    let room = |fed: &Position| brute_force::flood(fed, fed.head()).into_keys().collect::<Vec<_>>();
    let weighed = || match &explained.explanation.basis {
        DecisionBasis::Weighed(comparison) => comparison,
        other => panic!("{other:?}"),
    };
    let rejection = || &weighed().shorter.as_ref().unwrap().1;
    let margin =
        || if let Rejection::Costlier(margin) = rejection() { margin.0 as usize } else { panic!("{reason:?}") };
    let runner_up = || {
        weighed()
            .runner_up
            .as_ref()
            .map(|(route, margin)| (brute_force::fed(position, route).moves() - position.moves(), margin.0))
            .unwrap()
    };

    claim("every move crashes", &|| holds(!brute_force::survives(position, 1), &[]));
    claim("shortest open path: # move to the food", &|| holds(to_food() == nearest(), &[nearest()]));
    claim("Refuses the food for now: the shortest path is # move", &|| {
        holds(marks.rejected.len() == nearest() && route.first() != marks.rejected.last(), &[nearest()])
    });
    claim("the food alone is # away", &|| holds(marks.rejected.len() < to_food(), &[nearest()]));
    claim("still in reach, # move away", &|| vec![brute_force::moves_to_tail(&after_path()).unwrap()]);
    claim("cut off from its tail, in # free cell", &|| {
        holds(
            brute_force::moves_to_tail(&after_path()).is_none() && is_drawn(room(&after_path())),
            &[room(&after_path()).len()],
        )
    });
    claim("stuck in a dead end", &|| holds(!brute_force::survives(&after_path(), 1), &[]));
    claim("No path leads to the food", &|| holds(!near.keys().any(is_food), &[]));
    for pattern in ["walls it off, in a pocket of # cell", "walls them all off, in # cell"] {
        claim(pattern, &|| {
            let cells: BTreeSet<Cell> =
                position.foods().flat_map(|food| brute_force::flood(position, food).into_keys()).collect();
            holds(is_drawn(cells.into_iter().collect()), &[marks.pocket.len()])
        });
    }
    claim("walls the head in, with # free cell", &|| vec![near.len()]);
    claim("fills the board", &|| holds(brute_force::fed(position, &route[..to_food()]).is_won(), &[]));
    claim("and # more to where its tail was", &|| vec![route.len() - to_food()]);

    claim("Straight for the food: # move, and there is no shorter way", &|| {
        holds(brute_force::fewest_moves(position) == to_food(), &[to_food()])
    });
    let direct = || crate::strategy::direct_route::direct_route(position).unwrap();
    let moves_of = |route: &[Cell]| (brute_force::fed(position, route).moves() - position.moves()) as usize;
    let shorter = || moves_of(&if marks.rejected.is_empty() { direct() } else { marks.rejected.clone() });
    claim("the shortest is #", &|| holds(shorter() < to_food(), &[brute_force::fewest_moves(position)]));
    claim("another way is #", &|| holds(shorter() < to_food(), &[shorter()]));
    claim("the direct way to the food is # move", &|| vec![moves_of(&direct())]);
    let sealed = || {
        let (fed, cells) = (after_rejected(), &marks.pocket);
        let groups: BTreeSet<Vec<Cell>> =
            cells.iter().map(|&cell| brute_force::flood(&fed, cell).into_keys().collect()).collect();
        let opens_in = |group: &Vec<Cell>| {
            1 + fed
                .snake()
                .rev()
                .position(|body| brute_force::around(&fed, body).iter().any(|cell| group.contains(cell)))
                .unwrap()
        };
        let is_sealed = cells.iter().all(|cell| fed.is_free(*cell) && !room(&fed).contains(cell));
        let is_whole = groups.iter().map(Vec::len).sum::<usize>() == cells.len();
        (groups.len(), is_whole, holds(is_sealed, &[cells.len(), groups.iter().map(opens_in).max().unwrap()]))
    };
    for (pattern, are_several, is_whole) in [
        ("would seal off # cell for # move", false, true),
        ("would seal off # cell for up to # move", true, true),
        ("would seal off # more cell for # move", false, false),
        ("would seal off # more cell for up to # move", true, false),
    ] {
        claim(pattern, &|| {
            let (groups, are_whole, numbers) = sealed();
            if matches!(explained.explanation.basis, DecisionBasis::Weighed(_)) {
                let as_chosen = brute_force::fed(position, route);
                let is_spared = |cell: &Cell| !as_chosen.is_free(*cell) || room(&as_chosen).contains(cell);
                holds(marks.pocket.iter().all(is_spared), &[]);
            }
            holds((groups > 1, are_whole) == (are_several, is_whole), &numbers)
        });
    }
    claim("would split # free cell off from the rest", &|| {
        let (fed, cells) = (after_rejected(), &marks.pocket);
        holds(
            is_drawn(brute_force::flood(&fed, cells[0]).into_keys().collect()) && room(&fed).len() > cells.len(),
            &[cells.len()],
        )
    });
    claim("would lay # cell of body across open floor", &|| {
        let fed = after_rejected();
        let is_flanked = |cell: &Cell| {
            let free: Vec<Cell> =
                brute_force::around(&fed, *cell).into_iter().filter(|&next| fed.is_free(next)).collect();
            free.iter().any(|one| {
                free.iter().any(|other| one != other && (one.row == other.row || one.column == other.column))
            })
        };
        vec![fed.snake().take(marks.rejected.len()).filter(is_flanked).count()]
    });
    claim("would end in a trap of # cell", &|| {
        let fed = after_rejected();
        // Past this size, trying every move takes too long.
        holds(is_drawn(room(&fed)) && (room(&fed).len() > 20 || !brute_force::has_way_out(&fed)), &[room(&fed).len()])
    });
    claim("would end in a dead end", &|| holds(!brute_force::survives(&after_rejected(), 1), &[]));
    let rounded = |hundredths: usize| (hundredths as f64 / 100.0).round() as usize;
    claim("a near tie: it expects to win the extra # back", &|| {
        holds(margin() < 50, &[to_food() - marks.rejected.len()])
    });
    claim("expects that to cost about # move more", &|| vec![rounded(margin())]);
    claim("of # move, to cost about # move more", &|| vec![runner_up().0 as usize, rounded(runner_up().1 as usize)]);
    claim("of # move, to cost nearly the same", &|| holds(runner_up().1 < 50, &[runner_up().0 as usize]));
    claim("skipping # cell", &|| {
        let lap = explained.explanation.tour.iter().cycle().skip_while(|&&cell| cell != position.head());
        vec![lap.take_while(|&&cell| cell != route[to_food() - 1]).count() - to_food()]
    });
    claim("half full", &|| holds(2 * position.length() > position.floor_cells(), &[]));
    claim("in # move the body will lie along a tour", &|| vec![route.len()]);
    claim("it has # move planned", &|| holds(!route.iter().any(is_food), &[route.len()]));
    for pattern in ["# move to the food", "# move along the tour to the food", "# move from the food"] {
        claim(pattern, &|| vec![to_food()]);
    }
    assert!(claims.numbers.is_empty(), "a number was not checked: {}", claims.text);
    assert!(
        !made.is_empty() || reason.headline.contains("no direct way") || reason.headline.contains("lost its tail"),
        "{reason:?}"
    );
    made
}

#[test]
fn every_number_in_a_reason_is_that_of_a_brute_force_search() {
    let [classic, others @ ..] = all_rules().map(claims_made);
    assert!(classic.len() >= 27, "nearly every kind of claim comes up: {classic:#?}");
    assert!(others.iter().all(|made| made.len() >= 22), "{others:#?}");
}

fn claims_made(rules: Rules) -> BTreeSet<&'static str> {
    let start = |grid: &Grid, strategy, seed| start_under(rules, grid, strategy, seed);
    let mut made = BTreeSet::new();
    let mut games: Vec<_> = ["bfs", "wander", "scout", "tail-chase", "cycle", "shortcut", "planner"]
        .into_iter()
        .flat_map(|name| {
            [("6x6", 1), ("7x7", 2), ("8x5", 3)]
                .map(|(size, seed)| start(&open(size), name, seed))
                .into_iter()
                .chain([start(&walled(), name, 4)])
        })
        .collect();
    games.push(start(&open("14x14"), "planner", 1));
    for (seed, name) in (0..12).zip(["planner", "cycle"].into_iter().cycle()) {
        let mut game = start(&open("8x8"), "scout", seed);
        game.play_until(900 / (1 + rules.foods().get() as u64)).unwrap();
        game.switch(entry(name));
        games.push(game);
    }
    for mut game in games {
        watch(&mut game, |game, explained| made.extend(check(game.position(), &explained)));
    }
    made
}
