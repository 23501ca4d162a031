use tailchaser_grid::Cell;

use super::{all_rules, brute_force, entry, explained, open, start_under, watch};
use crate::{
    game::{Outcome, Rules},
    replay::Replay,
    review::{Milestone, Reason, StrategyRerun, milestones, played_route},
    strategy::{Assurance, Catalog},
};

#[test]
fn a_past_move_has_the_reason_that_it_had_when_it_was_made() {
    let games = [
        ("scout", "planner", "8x8"),
        ("cycle", "shortcut", "7x7"),
        ("bfs", "tail-chase", "6x6"),
        ("planner", "cycle", "12x12"),
        ("scout", "shortcut", "16x16"),
    ];
    for (rules, (first, second, size)) in all_rules().into_iter().flat_map(|rules| games.map(|game| (rules, game))) {
        let (mut game, mut reasons) = (start_under(rules, &open(size), first, 3), Vec::new());
        game.play_until(20).unwrap();
        game.switch(entry(second));
        watch(&mut game, |game, explained| {
            reasons.push((game.position().moves(), Reason::of(game.position(), &explained)))
        });
        let (replay, mut rerun) = (game.replay().unwrap(), StrategyRerun::default());
        for (moves, reason) in reasons.iter().chain(reasons.iter().rev().step_by(211)) {
            let told = explained(&mut rerun, replay, &Catalog::default(), *moves);
            assert_eq!(Reason::of(&replay.position_at(*moves), &told), *reason, "{second} at {moves}, {rules}");
        }
    }
}

#[test]
fn a_strategy_that_would_play_otherwise_today_gives_no_route_but_the_one_played() {
    let mut game = start_under(Rules::CLASSIC, &open("8x8"), "shortcut", 1);
    game.finish().unwrap();
    let mut text = Vec::new();
    game.replay().unwrap().write(&mut text).unwrap();
    let replay = Replay::read(String::from_utf8(text).unwrap().replace("shortcut", "planner").as_bytes()).unwrap();
    let (mut rerun, mut doubted) = (StrategyRerun::default(), 0);
    for moves in 0..replay.move_count() {
        let (told, position) = (explained(&mut rerun, &replay, &Catalog::default(), moves), replay.position_at(moves));
        assert_eq!(told.decision.direction, replay.moves()[moves as usize]);
        assert_eq!(brute_force::fed(&position, &told.explanation.route).head(), position.food().unwrap());
        assert_eq!(told.explanation.route, played_route(&replay, &position));
        doubted += u64::from(told.decision.reason.is_empty());
    }
    assert!((1..replay.move_count()).contains(&doubted));
}

#[test]
fn the_milestones_are_where_the_players_said_so() {
    all_rules().into_iter().for_each(assert_milestones);
}

fn assert_milestones(rules: Rules) {
    let new_game = |seed| start_under(rules, &open("10x10"), "scout", seed);
    let seed = (5..200).find(|&seed| new_game(seed).finish() == Ok(Outcome::Stalled)).unwrap();
    let (mut game, mut said) = (new_game(seed), Vec::new());
    let mut refused_at_length = 0;
    watch(&mut game, |game, explained| {
        let position = game.position();
        let floods: Vec<_> = position.foods().map(|food| brute_force::flood(position, food)).collect();
        let to_food = |cell: &Cell| floods.iter().filter_map(|flood| flood.get(cell)).min();
        let nearest = brute_force::around(position, position.head()).iter().filter_map(to_food).min();
        let next = position.neighbour(position.head(), explained.decision.direction).unwrap();
        if explained.decision.reason.starts_with("food unsafe")
            && to_food(&next) != nearest
            && refused_at_length != position.length()
        {
            refused_at_length = position.length();
            said.push((position.moves(), Milestone::Refusal));
        }
    });
    assert!(game.outcome() == Outcome::Stalled && said.len() > 3);
    let last_meal = game.position().moves() - game.position().stall_limit();
    said.push((last_meal, Milestone::Stall));
    let switch = game.position().moves();
    game.switch(entry("planner"));
    let mut certain = None;
    watch(&mut game, |game, explained| {
        certain =
            certain.or((explained.decision.assurance == Assurance::WinGuaranteed).then(|| game.position().moves()));
    });
    // Among several foods, a game that has stalled may be past saving.
    assert!(certain.is_some() || !rules.is_classic());
    said.extend(certain.map(|moves| (moves, Milestone::Certainty)));
    said.sort();

    let found = |since| {
        let mut found = milestones(game.replay().unwrap(), &Catalog::default(), since);
        found.retain(|&(moves, kind)| moves < switch || kind == Milestone::Certainty);
        found
    };
    assert_eq!(found(0), said);
    said.retain(|&(moves, _)| moves >= last_meal);
    assert_eq!(found(last_meal), said);
}
