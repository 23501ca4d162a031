use tailchaser_grid::{Cell, Grid};
use tailchaser_snake::{
    game::{FoodCount, Game, Outcome, Position, Rules, Seed},
    playthrough::Playthrough,
    replay::Replay,
    strategy::{Catalog, Entry},
};

fn strategy(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn reread(replay: &Replay) -> Replay {
    let mut bytes = Vec::new();
    replay.write(&mut bytes).unwrap();
    Replay::read(&bytes[..]).unwrap()
}

/// Games with a switch, some among walls or under other rules, and every position as it was played.
fn games() -> Vec<(Replay, Vec<Position>)> {
    let play = |seed: u64, name: &str| {
        let mut grid = Grid::open(["4x4", "5x3", "6x5"][seed as usize % 3].parse().unwrap());
        grid.set_wall(Cell::new(0, 1), seed % 2 == 1);
        let (wrap, foods) = [(false, 1), (true, 1), (false, 3), (true, 10)][seed as usize / 18];
        let rules = Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods).unwrap());
        let mut playthrough =
            Playthrough::recorded(Game::new(&grid, Seed(seed), rules).unwrap(), strategy("tail-chase"));
        let mut positions = vec![playthrough.position().clone()];
        while playthrough.outcome() == Outcome::Unfinished {
            if positions.len() == 6 {
                playthrough.switch(strategy(name));
            }
            playthrough.play_until(positions.len() as u64).unwrap();
            positions.push(playthrough.position().clone());
        }
        (playthrough.replay().unwrap().clone(), positions)
    };
    let games: Vec<_> = (0..72).flat_map(|seed| ["bfs", "scout"].map(|name| play(seed, name))).collect();
    for outcome in [Outcome::Won, Outcome::Died, Outcome::Stalled] {
        assert!(games.iter().any(|(replay, _)| replay.outcome() == outcome), "no game {outcome}");
    }
    games
}

#[test]
fn seeking_gives_the_positions_that_were_played() {
    for (replay, positions) in games() {
        assert_eq!(reread(&replay), replay);
        for (moves, position) in (0..).zip(&positions) {
            assert_eq!(&replay.position_at(moves), position);
        }
        assert_eq!(Some(&replay.position_at(u64::MAX)), positions.last());
    }
}

#[test]
fn a_truncated_replay_is_a_legal_one_that_ends_there() {
    for (replay, positions) in games() {
        for (moves, position) in (0..).zip(&positions) {
            let short = replay.truncated(moves);
            assert_eq!((short.move_count(), &short.position_at(u64::MAX)), (moves, position));
            assert_eq!(short.player_at(moves), replay.player_at(moves));
            assert_eq!(reread(&short), short);
        }
    }
}

#[test]
fn a_branch_meets_the_food_of_its_seed_and_is_a_legal_replay() {
    let grid = Grid::open("8x8".parse().unwrap());
    let mut whole = Playthrough::recorded(Game::new(&grid, Seed(3), Rules::CLASSIC).unwrap(), strategy("bfs"));
    assert_eq!(whole.finish(), Ok(Outcome::Died));
    let replay = whole.replay().unwrap();
    for moves in (0..replay.move_count()).step_by(7) {
        let mut same = Playthrough::resume(replay.truncated(moves), strategy("bfs"));
        same.finish().unwrap();
        assert_eq!(same.position(), whole.position());

        let mut other = Playthrough::resume(replay.truncated(moves), strategy("scout"));
        other.finish().unwrap();
        let branch = reread(other.replay().unwrap());
        assert_eq!(branch.moves()[..moves as usize], replay.moves()[..moves as usize]);
        assert_eq!(branch.player_at(moves).unwrap().name, "scout");
        assert_eq!(&branch.position_at(u64::MAX), other.position());
    }
}

#[test]
fn a_caller_that_never_spawns_food_still_records_a_legal_game() {
    let game = Game::new(&Grid::open("5x5".parse().unwrap()), Seed(2), Rules::CLASSIC).unwrap();
    let [mut whole, mut by_ticks, mut moved] = [(); 3].map(|()| Playthrough::recorded(game.clone(), strategy("bfs")));
    whole.finish().unwrap();
    while by_ticks.plan().unwrap().is_some() {
        by_ticks.move_snake();
    }
    assert_eq!(by_ticks.replay(), whole.replay());

    while moved.position().food().is_some() {
        moved.plan().unwrap();
        moved.move_snake();
    }
    let free = moved.position().size().cells().find(|&cell| moved.position().is_free(cell)).unwrap();
    moved.move_food(free).unwrap();
    assert_eq!(&reread(moved.replay().unwrap()).position_at(u64::MAX), moved.position());
}
