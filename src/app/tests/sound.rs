use tailchaser_snake::{game::Outcome, playthrough::Speed};

use super::{Heard, launch, listen, window::Window};
use crate::{
    app::{
        core::settings::Settings,
        sound::{Sound, cue::Cue},
    },
    launch::Launch,
};

fn take(window: &mut Window) -> Vec<Cue> {
    window.world().resource_mut::<Heard<Sound>>().0.drain(..).map(|sound| sound.0).collect()
}

#[test]
fn a_human_hears_each_turn_and_meal_the_crash_and_a_record() {
    let mut window = Window::with(launch("human", "20x20", 1), None, listen::<Sound>);
    window.play_like("planner", 4);
    window.crash();
    let (heard, moves) = (take(&mut window), format!("R{}", window.moves()));
    let turns = moves.as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert_eq!(heard.iter().filter(|&&cue| cue == Cue::Turn).count(), turns);
    let rest = |heard: Vec<Cue>| heard.into_iter().filter(|&cue| cue != Cue::Turn).collect::<Vec<_>>();
    assert_eq!(rest(heard), [Cue::Meal(3), Cue::Meal(4), Cue::Crash, Cue::Record], "a first best is hailed at the end");

    window.press("r");
    window.play_like("planner", 6);
    assert_eq!(rest(take(&mut window)), [Cue::Meal(3), Cue::Meal(4), Cue::Meal(5), Cue::Record, Cue::Meal(6)]);
}

#[test]
fn an_ai_is_heard_less_the_faster_it_goes_and_its_replay_is_heard_too() {
    let cues_at = |rate| {
        let launch = Launch { speed: Some(Speed::PerSecond(rate)), ..launch("planner", "10x10", 1) };
        let mut window = Window::with(launch, None, listen::<Sound>);
        window.wait_until(|window| window.game().outcome() == Outcome::Won);
        let live = take(&mut window);
        window.press("Home Space");
        window.wait_until(|window| !window.snake().session.is_reviewing());
        assert_eq!([live.last(), take(&mut window).last()], [Some(&Cue::Win); 2]);
        assert!(!live.contains(&Cue::Turn));
        live.len() - 1
    };
    let [slow, fast] = [10.0, 500.0].map(cues_at);
    assert!(slow == 98 && (1..=5).contains(&fast), "{slow}, {fast}");
}

#[test]
fn the_first_screen_is_silent_and_a_key_mutes() {
    let mut window = Window::with(Launch::default(), None, listen::<Sound>);
    window.wait_until(|window| window.game().position().length() > 4);
    assert_eq!(take(&mut window), []);
    window.press("Escape");
    window.wait_until(|window| window.game().position().length() > 5);
    assert_eq!(take(&mut window), [Cue::Meal(6)]);

    let volume = |window: &Window| window.resource::<Settings>().preferences.volume();
    assert!(volume(&window) > 0.0);
    window.press("Shift+M");
    assert_eq!((volume(&window), window.game().player().name()), (0.0, "planner"));
}
