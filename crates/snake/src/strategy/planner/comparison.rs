//! Tells what was weighed for a food. It is worked out only when someone asks.

use std::iter::{once, successors};

use tailchaser_grid::{Cell, CellId, Direction};

use super::shortlist::Shortlist;
use crate::{
    game::Position,
    strategy::{
        direct_route::{direct_route, direct_route_by},
        explanation::{Margin, Rejection, RouteComparison, WrongWay},
        guarantee::Streets,
    },
};

/// The cells of a street that are shown to each side of a move against it.
const STREET_CELLS: usize = 4;

/// What a search left behind.
pub(super) struct SearchRecord<'a> {
    /// The whole route that was taken.
    pub chosen: &'a [CellId],
    /// The first route that was not refused is the chosen one, if there is such a route.
    pub shortlist: &'a Shortlist,
    /// The streets, if it kept to them.
    pub streets: Option<&'a Streets>,
}

impl SearchRecord<'_> {
    /// Of the routes that were weighed, only those count that went as the chosen one has gone so far.
    pub fn comparison(&self, position: &Position, moves_ahead: usize) -> RouteComparison {
        let made = &self.chosen[..self.chosen.len().saturating_sub(moves_ahead)];
        let cells = |ids: &[CellId]| ids.iter().map(|&id| position.size().cell(id)).collect::<Vec<_>>();
        let least = self.shortlist.get(self.shortlist.refused).map(|(_, cost)| cost);
        let weighed = || {
            let rivals = self.shortlist.iter().enumerate().filter(|&(index, _)| index != self.shortlist.refused);
            rivals.filter_map(move |(index, (route, cost))| {
                let margin = least
                    .filter(|_| index > self.shortlist.refused)
                    .map(|least| Margin((100.0 * (cost - least)) as u32));
                Some((route.strip_prefix(made)?, margin))
            })
        };
        let shortest_weighed = weighed().min_by_key(|(route, _)| route.len());
        let shortest_weighed = shortest_weighed
            .map(|(route, margin)| (cells(route), margin.map_or(Rejection::NoTourFound, Rejection::Costlier)));
        let on_streets =
            self.streets.and_then(|streets| direct_route_by(position, |from, to| streets.allows(from, to)));
        let unweighed = on_streets.into_iter().chain(direct_route(position)).map(|route| {
            let rejection = self.wrong_way(position, &route).map_or(Rejection::Dropped, Rejection::OffTheStreets);
            (route, rejection)
        });
        // Of routes that are equally short, the first is the one that came nearest to being taken.
        let shortest = shortest_weighed.into_iter().chain(unweighed).min_by_key(|(route, _)| route.len());
        let runner_up =
            weighed().filter_map(|(route, margin)| Some((route, margin?))).min_by_key(|&(_, margin)| margin);
        RouteComparison {
            shorter: shortest.filter(|(route, _)| route.len() < moves_ahead),
            runner_up: runner_up.map(|(route, margin)| (cells(route), margin)),
        }
    }

    fn wrong_way(&self, position: &Position, route: &[Cell]) -> Option<WrongWay> {
        let (streets, size) = (self.streets?, position.size());
        let allows = |from: Cell, to: Cell| {
            ![from, to].iter().any(|&cell| position.grid().is_wall(cell)) && streets.allows(size.id(from), size.id(to))
        };
        let (from, to) =
            once(position.head()).chain(route.iter().copied()).zip(route).find(|&(from, &to)| !allows(from, to))?;
        let way = position.direction_between(*to, from)?;
        let upstream =
            successors(Some(from), |&cell| position.neighbour(cell, way.opposite()).filter(|&up| allows(up, cell)));
        let (before, first) = upstream.take(STREET_CELLS + 2).enumerate().skip(1).last().unzip();
        let street = successors(first, |&cell| position.neighbour(cell, way).filter(|&down| allows(cell, down)));
        let length = before.map_or(0, |before| before + 1 + STREET_CELLS);
        let is_near = |cell: &Cell| {
            [Some(from), route.last().copied()]
                .into_iter()
                .flatten()
                .any(|middle| position.topology().distance(middle, *cell) as usize <= STREET_CELLS)
        };
        let links = size
            .cells()
            .filter(is_near)
            .flat_map(|cell| Direction::ALL.map(|way| Some((cell, position.neighbour(cell, way)?))));
        let nearby =
            links.flatten().filter(|&(from, to)| position.is_free(from) && position.is_free(to) && allows(from, to));
        Some(WrongWay { from, to: *to, street: street.take(length).collect(), nearby: nearby.collect() })
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_grid::Grid;

    use super::*;
    use crate::{
        game::{Game, Seed},
        strategy::{Answer, explanation::DecisionBasis, planner},
    };

    #[test]
    fn only_routes_that_share_the_moves_made_are_told_of() {
        let snake = [Cell::new(1, 1), Cell::new(1, 0)];
        let mut position = Position::new(Grid::open("5x5".parse().unwrap()), &snake).unwrap();
        position.place_food(Cell::new(1, 3)).unwrap();
        let ids = |cells: &[[u16; 2]]| cells.iter().map(|&cell| position.size().id(cell.into())).collect::<Vec<_>>();
        let (chosen, mut shortlist) = (ids(&[[1, 1], [0, 1], [0, 2], [0, 3], [1, 3]]), Shortlist::new(4, 20));
        shortlist.add(&ids(&[[2, 0], [2, 1], [2, 2], [2, 3], [1, 3]]), 7.0);
        shortlist.add(&chosen, 8.0);
        shortlist.add(&ids(&[[1, 1], [2, 1], [2, 2], [2, 3], [1, 3]]), 8.25);
        shortlist.add(&ids(&[[1, 1], [1, 2], [1, 3]]), 10.5);
        shortlist.refuse(0);
        let record = SearchRecord { chosen: &chosen, shortlist: &shortlist, streets: None };
        let RouteComparison { shorter, runner_up } = record.comparison(&position, 4);
        assert_eq!(shorter, Some((vec![Cell::new(1, 2), Cell::new(1, 3)], Rejection::Costlier(Margin(250)))));
        assert_eq!(runner_up.map(|(route, margin)| (route[0], margin)), Some((Cell::new(2, 1), Margin(25))));
    }

    #[test]
    fn every_objection_comes_up_and_the_snake_never_drives_against_a_street_that_it_names() {
        let mut rejections = std::collections::HashSet::new();
        for (size, seed) in [("7x7", 0), ("10x10", 1), ("9x9", 2), ("16x16", 3)] {
            let mut game = Game::new(&Grid::open(size.parse().unwrap()), Seed(seed)).unwrap();
            let mut planner = planner::entry().build();
            while !game.position().is_won() {
                let Answer::Decided(decision) = planner.decide(game.position()) else { continue };
                let shown = planner.explain(game.position());
                let DecisionBasis::Weighed(comparison) = shown.basis else { panic!("{:?}", shown.basis) };
                if let Some((route, rejection)) = comparison.shorter {
                    rejections.insert(std::mem::discriminant(&rejection));
                    if let Rejection::OffTheStreets(WrongWay { from, to, street, .. }) = rejection {
                        assert!(
                            route.contains(&to)
                                && (street.is_empty() || street.windows(2).any(|pair| pair == [to, from]))
                        );
                        assert!(
                            street
                                .windows(2)
                                .all(|pair| !shown.route.windows(2).any(|link| link == [pair[1], pair[0]]))
                        );
                    }
                }
                game.step(decision.direction);
            }
        }
        assert_eq!(rejections.len(), 4);
    }
}
