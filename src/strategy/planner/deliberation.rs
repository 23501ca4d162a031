//! Tells what was weighed for a food. It is worked out only when someone asks.

use super::shortlist::Shortlist;
use crate::{
    game::Position,
    grid::Spot,
    strategy::{
        explanation::{Cost, Deliberation, Shortest, Verdict},
        guarantee::Streets,
        routes::{Arrivals, Lanes, Trail, neighbours, write_clear_times},
    },
};

const RUNNERS_UP: usize = 3;

/// What a search left behind.
pub(super) struct Record<'a> {
    /// The body when it began, and the route that was taken.
    pub trail: &'a Trail,
    pub shortlist: &'a Shortlist,
    /// The cheapest routes, after which no tour was found. The next is the chosen one, if there is a next.
    pub refused: usize,
    /// The streets, if it kept to them.
    pub streets: Option<&'a Streets>,
}

impl Record<'_> {
    pub fn tell(&self, position: &Position) -> Deliberation {
        let cells = |spots: &[Spot]| spots.iter().map(|&spot| position.size().cell(spot)).collect::<Vec<_>>();
        let mut clear = vec![0; position.size().spot_count()];
        write_clear_times(&mut clear, position.grid().wall_spots(), self.trail.body());
        let direct = self.direct_route(position, &clear);
        let (route, verdict) = self.shortest(direct.as_deref());
        let runners_up = self.shortlist.iter().skip(self.refused + 1).take(RUNNERS_UP);
        Deliberation {
            start: cells(self.trail.body()).into_iter().rev().collect(),
            chosen: cells(self.trail.route()),
            cost: self.chosen_cost(),
            runners_up: runners_up.map(|(route, cost)| (cells(route), hundredths(cost))).collect(),
            shortest: Shortest { route: cells(route), at_least: self.fewest_moves(position, &clear), verdict },
        }
    }

    fn chosen_cost(&self) -> Option<Cost> {
        self.shortlist.get(self.refused).map(|(_, cost)| hundredths(cost))
    }

    /// Of routes that are equally short, it names the chosen one, or else the cheapest that was weighed.
    fn shortest<'a>(&'a self, direct: Option<&'a [Spot]>) -> (&'a [Spot], Verdict) {
        let weighed = self.shortlist.iter().enumerate().map(|(place, (route, cost))| {
            let dearer =
                self.chosen_cost().filter(|_| place >= self.refused).map(|least| Cost(hundredths(cost).0 - least.0));
            (route, dearer.map_or(Verdict::NoTourFound, Verdict::Dearer))
        });
        let unweighed = direct.map(|route| {
            let mut links = self.trail.body().last().into_iter().chain(route).zip(route);
            let strays = self.streets.is_some_and(|streets| links.any(|(&from, &to)| !streets.allows(from, to)));
            (route, if strays { Verdict::OffTheStreets } else { Verdict::NotReached })
        });
        let shorter =
            |best: (&'a [Spot], _), other: (&'a [Spot], _)| if other.0.len() < best.0.len() { other } else { best };
        weighed.chain(unweighed).fold((self.trail.route(), Verdict::Taken), shorter)
    }

    fn fewest_moves(&self, position: &Position, clear: &[i32]) -> usize {
        let (mut arrivals, food) = (Arrivals::new(position.size()), self.trail.food());
        arrivals.spread(&Lanes::everywhere(position.grid()), self.trail.body(), clear, |_, wave| wave.contains(&food));
        arrivals.at(food).unwrap_or_default() as usize
    }

    /// The route of a breadth-first search that enters each cell as soon as it can, and never waits.
    fn direct_route(&self, position: &Position, clear: &[i32]) -> Option<Vec<Spot>> {
        let (&head, food) = (self.trail.body().last()?, self.trail.food());
        let mut came_from = vec![None; clear.len()];
        let mut queue = std::collections::VecDeque::from([(head, 1)]);
        while came_from[food.index()].is_none() {
            let (here, now) = queue.pop_front()?;
            for next in neighbours(position.size(), here) {
                if next != head && clear[next.index()] <= now && came_from[next.index()].is_none() {
                    came_from[next.index()] = Some(here);
                    queue.push_back((next, now + 1));
                }
            }
        }
        let back = std::iter::successors(Some(food), |spot| came_from[spot.index()].filter(|&from| from != head));
        Some(back.collect::<Vec<_>>().into_iter().rev().collect())
    }
}

fn hundredths(moves: f32) -> Cost {
    Cost((100.0 * moves) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Game, Seed, Step},
        grid::{Cell, Grid},
        strategy::{Answer, planner},
    };

    fn assert_eats(position: &Position, route: &[Cell]) {
        let mut imagined = position.clone();
        let steps: Vec<_> =
            route.iter().map(|&cell| imagined.step(imagined.head().direction_to(cell).unwrap())).collect();
        assert_eq!(steps.iter().position(|&step| step != Step::Moved), Some(route.len() - 1));
        assert_eq!((imagined.head(), imagined.crash()), (position.food().unwrap(), None));
    }

    #[test]
    fn what_is_told_is_true_and_every_verdict_comes_up() {
        let mut verdicts = std::collections::HashSet::new();
        for (size, seed) in ["7x7", "10x10", "15x15", "16x16"].into_iter().cycle().zip(0..8) {
            let mut game = Game::new(&Grid::open(size.parse().unwrap()), Seed(seed)).unwrap();
            let (mut planner, mut start) = (planner::entry().build(), game.position().clone());
            while !game.position().is_won() {
                let Answer::Decided(decision) = planner.decide(game.position()) else { continue };
                let shown = planner.explain(game.position());
                let told = shown.deliberation.unwrap();
                assert!(told.chosen.ends_with(&shown.route) && start.snake().eq(told.start.iter().copied()));
                let Shortest { route, at_least, verdict } = &told.shortest;
                assert!(*at_least <= route.len() && route.len() <= told.chosen.len());
                assert_eq!(*verdict == Verdict::Taken, route.len() == told.chosen.len());
                assert!(!matches!(verdict, Verdict::Dearer(Cost(..0))));
                for (runner_up, cost) in &told.runners_up {
                    assert!(told.cost.unwrap() <= *cost && *runner_up != told.chosen && route.len() <= runner_up.len());
                    assert_eats(&start, runner_up);
                }
                assert_eats(&start, route);
                verdicts.insert(std::mem::discriminant(verdict));
                if game.step(decision.direction) == Step::Ate {
                    start = game.position().clone();
                }
            }
        }
        assert_eq!(verdicts.len(), 5);
    }
}
