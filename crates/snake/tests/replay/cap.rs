use tailchaser_grid::Grid;
use tailchaser_snake::{
    game::{Game, Outcome, Seed},
    playthrough::Playthrough,
    replay::MAX_MOVES,
    strategy::Catalog,
};

#[test]
fn a_game_goes_on_past_the_end_of_its_record() {
    let game = Game::new(&Grid::open("128x128".parse().unwrap()), Seed(1)).unwrap();
    let mut playthrough = Playthrough::recorded(game, Catalog::default().find("cycle").unwrap().clone());
    playthrough.play_until(MAX_MOVES).unwrap();
    let last_recorded = playthrough.position().clone();
    assert!(!playthrough.outgrew_recording());

    playthrough.play_until(MAX_MOVES + 100_000).unwrap();
    assert!(playthrough.outgrew_recording() && playthrough.position().length() > last_recorded.length());
    let replay = playthrough.replay().unwrap();
    assert_eq!((replay.move_count(), replay.outcome()), (MAX_MOVES, Outcome::Unfinished));
    let end = replay.position_at(u64::MAX);
    assert!(end.snake().eq(last_recorded.snake()) && end.food() == last_recorded.food());
}
