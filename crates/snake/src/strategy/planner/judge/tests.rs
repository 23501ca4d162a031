use tailchaser_grid::{Cell, CellId, Grid};

use super::{
    features::{CLASSIC_FEATURES, FEATURES, FeatureExtractor},
    floor::{Body, Floor},
    forecast::Forecast,
    network::Network,
    spare::Spare,
};
use crate::{
    game::{FoodCount, Game, Position, Rules, Seed},
    strategy::{Answer, Catalog, routes::write_clear_times},
};

/// A position with a snake on these cells, given tail first, and their ids.
fn snake_on(size: &str, cells: &[[u16; 2]]) -> (Position, Vec<CellId>) {
    let snake: Vec<Cell> = cells.iter().rev().map(|&cell| cell.into()).collect();
    let position = Position::new(Grid::open(size.parse().unwrap()), &snake).unwrap();
    let ids = position.body().iter().rev().copied().collect();
    (position, ids)
}

#[test]
fn a_meal_in_a_dead_end_waits_for_a_way_out() {
    // The top left cell has two neighbours. The tail leaves one on move 1, and the other on move 3.
    let (position, body) = snake_on("4x4", &[[0, 1], [1, 1], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2]]);
    let mut extractor = FeatureExtractor::new(&position, None);
    extractor.observe(&position, &body, &[]);
    let meal = |row, column| extractor.first_meal(&[position.size().id(Cell::new(row, column))]);
    assert_eq!([meal(0, 3), meal(1, 3), meal(0, 0)], [1.0, 2.0, 3.0]);
}

#[test]
fn only_a_zigzag_that_folds_from_the_commoner_colour_carries_the_spare() {
    let [carrying, other] = [0, 1].map(|first_row| {
        let cells = (0..14).map(|step: u16| [(first_row + step.div_ceil(2)) % 2, step / 2]).collect::<Vec<_>>();
        let (position, ids) = snake_on("7x5", &cells);
        let (floor, mut clear) = (Floor::new(&position), vec![0; position.size().id_count()]);
        write_clear_times(&mut clear, position.grid().wall_ids(), &ids);
        let [.., all, _] = Spare::of(&floor).unwrap().measure(&floor, Body { ids: &ids, clear: &clear }, &[], 0);
        // The cells that two of the tightest folds span.
        (all[0] * 35.0 / 6.0).round()
    });
    assert!(carrying >= 5.0 && other <= 1.0, "{carrying} and {other}");
    assert!(Spare::of(&Floor::new(&snake_on("6x5", &[[0, 0], [0, 1]]).0)).is_none());
}

#[test]
fn a_cell_that_is_out_of_reach_at_the_end_costs_a_wait_for_each_food_on_it() {
    let mut forecast = Forecast::new(1000);
    forecast.set(4);
    // Of the three foods after the next, it gets a third, a half and all of one, within a few moves from now.
    let expected = 1000.0 * (1.0 / 3.0 + 1.0 / 2.0 + 1.0);
    assert!((0.99 * expected..expected).contains(&forecast.loss(1000)), "{}", forecast.loss(1000));
    assert_eq!(forecast.loss(0), 0.0);
}

#[test]
fn the_weights_fit_the_features_and_survive_being_saved() {
    for (rules, features) in [(Rules::CLASSIC, CLASSIC_FEATURES), (Rules::CLASSIC.with_wrap(true), FEATURES)] {
        let network = Network::for_rules(rules);
        assert_eq!(network.lower.len(), features);
        let again = Network::from_bytes(&Network::clone(&network).into_bytes());
        assert!(again.lower == network.lower && again.upper == network.upper && again.output == network.output);
    }
}

#[test]
fn every_feature_stays_small_all_game() {
    for (size, wrap, foods) in [("3x3", false, 1), ("9x7", true, 3), ("3x40", false, 10), ("21x21", false, 1)] {
        let rules = Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods).unwrap());
        let mut game = Game::with_rules(&Grid::open(size.parse().unwrap()), Seed(1), rules).unwrap();
        let mut extractor = FeatureExtractor::new(game.position(), None);
        let (mut strategy, mut length) = (Catalog::default().find("shortcut").unwrap().build(), 0);
        while !game.position().is_won() {
            let position = game.position();
            if std::mem::replace(&mut length, position.length()) != length {
                let body: Vec<_> = position.body().iter().rev().copied().collect();
                let seen = extractor.observe(position, &body, position.food_ids());
                assert!(seen.features.iter().all(|feature| feature.abs() < 50.0), "{size}: {:?}", seen.features);
            }
            if let Answer::Decided(decision) = strategy.decide(position) {
                game.step(decision.direction);
            }
        }
    }
}
