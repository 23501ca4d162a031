use tailchaser_grid::{Cell, Direction};
use tailchaser_snake::{
    game::Outcome,
    playthrough::Speed,
    review::{self, Milestone},
};

use super::{launch, window::Window};
use crate::{
    app::{
        board::overlays::OverlayData,
        core::clock::{ChangeSpeed, Transport},
        modes::snake::{
            verdicts::{MoveVerdicts, PointAt},
            wave::MoveFood,
        },
        platform::window_info::WindowInfo,
    },
    launch::Launch,
};

fn overlays(window: &Window) -> &OverlayData {
    window.of_snake()
}

fn sentence(window: &mut Window) -> String {
    window.settle();
    window.resource::<WindowInfo>().sentence.clone()
}

fn verdicts(window: &Window) -> Vec<&'static str> {
    window.of_snake::<MoveVerdicts>().choices.iter().map(|choice| choice.verdict.name()).collect()
}

fn finished(strategy: &str, seed: u64) -> Window {
    let mut window = Window::new(Launch { speed: Some(Speed::Max), ..launch(strategy, "10x10", seed) });
    window.wait_until(|window| window.snake().has_ended());
    window
}

#[test]
fn one_click_after_a_death_shows_the_last_chance_and_either_player_can_take_it() {
    for by_hand in [true, false] {
        let mut window = finished("wander", 0);
        let fatal = window.moves();
        window.click("What went wrong?");
        window.wait_to_show("Last chance: after move 150");
        assert_eq!(
            sentence(&mut window),
            "Last chance, after move 150: the snake went left, into a trap of 9 cells; a way out begins right"
        );
        let (position, drawn) = (window.snake().board.position().clone(), overlays(&window).way_out.clone());
        assert_eq!((position.moves(), drawn.len(), window.moves()), (150, 15, fatal.clone()));

        window.ask(MoveFood(Cell::new(5, 5)));
        assert_eq!(window.moves(), fatal, "a stray click leaves the review as it is");

        window.click(if by_hand { "Try it yourself" } else { "Let planner try" });
        assert!(!window.shows("Last chance"));
        if by_hand {
            assert!(window.snake().play_state().waits_for_key && *window.game().position() == position);
            assert_eq!(verdicts(&window), ["crash", "trap", "safe"]);
        } else {
            window.ask(ChangeSpeed::To(Speed::Max));
            window.wait_until(|window| window.snake().has_ended());
            assert_eq!((window.game().outcome(), &window.moves()[..150]), (Outcome::Won, &fatal[..150]));
        }
    }
}

#[test]
fn verdicts_show_only_while_paused_and_pointing_plays_one_out() {
    let mut window = finished("wander", 0);
    window.ask(Transport::Seek(150));
    assert_eq!(verdicts(&window), ["crash", "trap", "safe"]);
    assert!(window.shows("trap, and its size"));
    window.ask(PointAt(Some(Direction::Left)));
    assert_eq!(overlays(&window).ghost.len(), 2);
    window.wait_until(|window| overlays(window).marks.dead_end.is_some());
    assert!(overlays(&window).ghost.len() > 4);
    window.press("Space");
    window.wait(1);
    assert!(verdicts(&window).is_empty() && overlays(&window).ghost.is_empty());
}

#[test]
fn a_past_move_shows_the_route_that_was_played_and_the_reason_that_it_had() {
    let mut window = Window::new(launch("planner", "12x12", 1));
    window.press("Space");
    let mut steps = Vec::new();
    for _ in 0..300 {
        window.wait_until(|window| overlays(window).reason.is_some());
        let shown = overlays(&window);
        steps.push((window.game().position().moves(), shown.reason.clone(), shown.route.clone()));
        window.ask(Transport::Step);
    }
    for (moves, reason, route) in steps.into_iter().rev().step_by(7) {
        window.ask(Transport::Seek(moves));
        let played = review::played_route(&window.snake().replay(), window.snake().board.position());
        assert!(overlays(&window).route.starts_with(&played));
        window.wait_until(|window| overlays(window).reason.is_some());
        assert_eq!((&overlays(&window).reason, &overlays(&window).route), (&reason, &route), "{moves}");
    }
}

#[test]
fn no_reason_is_worked_out_at_a_speed_at_which_none_can_be_read() {
    let mut window = Window::new(Launch { speed: Some(Speed::PerSecond(100.0)), ..launch("planner", "20x20", 1) });
    assert!(sentence(&mut window) == "planner is playing" && overlays(&window).reason.is_none());
    window.press("Space");
    window.wait_to_show("the food");
}

#[test]
fn the_timeline_gains_its_marks_as_the_game_goes_on_and_loses_those_of_a_branch_that_was_left() {
    let marks = |window: &mut Window| {
        window.wait_until(|window| window.snake().analysis.moves_seen == window.game().position().moves());
        let mut kinds: Vec<_> = window.snake().analysis.milestones.iter().map(|&(_, kind)| kind).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    };
    let mut window = finished("scout", 5);
    assert_eq!(marks(&mut window), [Milestone::Refusal, Milestone::Stall]);
    window.ask(super::choose("planner"));
    window.wait_until(|window| window.game().outcome() == Outcome::Won);
    assert_eq!(marks(&mut window), [Milestone::Refusal, Milestone::Stall, Milestone::Certainty]);
    let whole = review::milestones(&window.snake().replay(), &Default::default(), 0);
    assert_eq!(window.snake().analysis.milestones, whole);
    window.ask(Transport::Seek(5));
    window.press("h Space");
    assert_eq!(marks(&mut window), []);
}

#[test]
fn the_badge_explains_itself_and_shows_the_tour() {
    let mut window = Window::new(launch("cycle", "8x8", 1));
    window.press("Space");
    window.click("win guaranteed");
    assert!(window.notices().contains("a loop through every cell") && window.shows("tour: a safe loop"));
    assert_eq!(overlays(&window).tour.len(), 64);
}
