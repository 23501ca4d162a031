//! The status bar over the board: why the next move is made, or how the game ended and how to go on.

use bevy::prelude::*;
use itertools::Itertools;
use tailchaser_common::{
    count,
    words::{grouped, paragraph, sentence},
};
use tailchaser_grid::Cell;
use tailchaser_render::scene::{Overlay, Palette};
use tailchaser_snake::{
    game::{Outcome, TailReach},
    replay,
    review::Verdict,
    strategy::Assurance,
};

use crate::app::{
    board::{
        game::Past,
        overlays::{OverlayData, Pace, ShownOverlays},
        setup::{GoBack, NEW_SEED},
        words,
    },
    core::{requests::Request, settings::Settings},
    editor::Editor,
    modes::snake::{
        analysis::{Card, DIAGNOSE},
        control::BRANCH,
        session::{SnakeReadOnly, SnakeSession, SnakeView},
        verdicts::MoveVerdicts,
        wave::WAVE,
    },
    ui::slots::{Badge, Status},
};
use crate::exercise::Subject;

pub fn status(
    snake: Single<(SnakeReadOnly, &OverlayData, &MoveVerdicts)>,
    editor: Res<Editor>,
    settings: Res<Settings>,
) -> Status {
    let ((snake, overlays, verdicts), palette) = (snake.into_inner(), &settings.palette());
    let view = snake.view();
    let score = Some(tr!("length {length}", length = grouped(view.board.position().length() as u64)));
    let banner = pointed(view, verdicts, palette).or_else(|| banner(view, overlays, palette));
    let banner = banner.or_else(|| before_run(view).filter(|_| editor.draft_for(Subject::Snake).is_some()));
    let status = banner.unwrap_or_else(|| playing(view, overlays));
    let back = view.session.came_from.map(|mode| GoBack(mode).into());
    Status { back, title: title(view), badge: badge(view, palette), score, ..status }
}

fn before_run(view: SnakeView) -> Option<Status> {
    let player = view.present().player();
    (view.clock.paused && view.board.position().moves() == 0 && !player.is_external()).then(|| {
        let detail = tr!("The buttons under the board show how our {name} plays.", name = player.name());
        Status::plain(tr!("Press the green Run to let your snake play"), detail)
    })
}

fn badge(view: SnakeView, palette: &Palette) -> Option<Badge> {
    let (symbol, text, colour, meaning) = match view.board.assurance() {
        Assurance::None if view.board.takes_hints() => (
            "–",
            tr!("sets no record"),
            palette.faint_text,
            tr!("Only a game that you play from its start sets a record."),
        ),
        Assurance::None => return None,
        Assurance::Recovering => (
            "…",
            tr!("recovering"),
            palette.route,
            tr!(
                "It took over a snake that lies along no tour, a loop through every cell. The win is certain once it does."
            ),
        ),
        Assurance::WinGuaranteed => (
            "✔",
            tr!("win guaranteed"),
            palette.success,
            tr!("It always keeps a tour: a loop through every cell that it could follow without ever meeting itself."),
        ),
        Assurance::NotOnThisLevel => (
            "!",
            tr!("no win guaranteed on this level"),
            palette.faint_text,
            tr!("No loop through every cell of this level was found, so it only grows for as long as it can."),
        ),
    };
    let has_tour = view.board.assurance() == Assurance::WinGuaranteed;
    Some(Badge { symbol, text, colour, meaning, request: if has_tour { ToggleTour.into() } else { Request::NOTHING } })
}

/// Unlike the overlay's own button, this changes no setting.
#[derive(Event, Clone)]
pub struct ToggleTour;

pub fn toggle_tour(_: On<ToggleTour>, mut shown: Single<&mut ShownOverlays, With<SnakeSession>>) {
    shown.choice.toggle(Overlay::Tour);
}

fn pointed(view: SnakeView, verdicts: &MoveVerdicts, palette: &Palette) -> Option<Status> {
    let choice = verdicts.pointed()?;
    let (colour, detail) = match choice.verdict {
        Verdict::Safe(_) => {
            (palette.success, tr!("The ghost shows one way to stay alive, if no new food gets in the way."))
        }
        Verdict::Trap { .. } => {
            (palette.route, tr!("The ghost tries one way. A search has shown that every other fails too."))
        }
        Verdict::Crash => (palette.danger, ""),
        Verdict::Unknown => (palette.faint_text, ""),
    };
    Some(Status::banner(colour, choice.sentence(view.board.position()), detail))
}

fn title(view: SnakeView) -> String {
    let replay = || tr!("{game} (replay)", game = words::who_and_where(view.present()));
    match (view.session.is_reviewing(), view.clock.paused) {
        (true, true) => tr!("{game} at move {moves}", game = replay(), moves = view.board.position().moves()),
        (true, false) => replay(),
        (false, is_paused) => words::title(view.present(), is_paused),
    }
}

fn banner(view: SnakeView, overlays: &OverlayData, palette: &Palette) -> Option<Status> {
    Some(if let Some(wave) = &view.session.wave {
        let detail =
            tr!("Breadth-first search from the food. The arrow keys step, Space plays, and a click moves the food.");
        Status::banner(palette.route, wave.sentence(view.board.position()), detail)
            .or_for_touch(tr!("Breadth-first search from the food."))
            .with_button(tr!("Close"), WAVE)
    } else if let Some(question) = view.open_question() {
        Status::banner(palette.route, tr!(question.text), tr!("Click a cell beside the head, or press an arrow key."))
            .or_for_touch("")
    } else if let Some(diagnosis) = view.diagnosis_on_show() {
        Status::banner(palette.danger, diagnosis.headline(view.board.position()), diagnosis.outlook())
    } else if view.analysis.card == Card::Awaited {
        Status::banner(palette.danger, tr!("Looking for what went wrong…"), "")
    } else if view.session.is_reviewing() {
        past(view, overlays, palette).with_button(tr!("Branch here"), BRANCH)
    } else if let Some(failure) = view.failure() {
        let detail = match view.session.opened {
            true => tr!("The replay ends here. Choose any strategy to play on."),
            false => tr!("The game is intact. Space tries again, or choose another strategy."),
        };
        let headline =
            tr!("{strategy} was stopped at move {moves}", strategy = failure.strategy, moves = grouped(failure.moves));
        let status = Status::banner(palette.danger, headline, detail);
        if view.analysis.diagnosis().is_some() { status.with_button(tr!("What went wrong?"), DIAGNOSE) } else { status }
    } else if view.play_state().waits_for_key {
        let detail = tr!("An arrow key or WASD plays on. A game that you take over sets no record.");
        Status::banner(palette.accent, tr!("Your turn"), detail)
            .or_for_touch(tr!("Swipe to play on. This game sets no record."))
            .with_button(tr!("Play from the start"), NEW_SEED)
    } else {
        let ending = ending(view, palette)?.or_for_touch("");
        let is_lost = view.board.game.outcome() != Outcome::Won;
        let ending = if is_lost { ending.with_button(tr!("What went wrong?"), DIAGNOSE) } else { ending };
        if view.session.lesson.is_some() {
            Status { detail: String::new(), ..ending }
        } else {
            ending.with_button(tr!("New game"), NEW_SEED)
        }
    })
}

fn ending(view: SnakeView, palette: &Palette) -> Option<Status> {
    let (position, outcome) = (view.board.position(), view.board.game.outcome());
    let (colour, detail) = match outcome {
        Outcome::Unfinished => return None,
        _ if view.session.opened => {
            let (moves, length) = (grouped(position.moves()), grouped(position.length() as u64));
            let colour = if outcome == Outcome::Won { palette.success } else { palette.danger };
            let headline =
                tr!("The replay ends: {outcome} after {moves} moves, at length {length}", outcome = outcome.in_words());
            let detail = tr!("Space plays it again. Step back, and any strategy can play on.");
            return Some(Status::banner(colour, headline, detail));
        }
        Outcome::Won => (palette.success, tr!("Space starts a new game, R plays this seed again, and Home rewinds.")),
        Outcome::Died => {
            (palette.danger, tr!("Space starts a new game, R plays this seed again, and the comma key steps back."))
        }
        Outcome::Stalled => (palette.route, tr!("Choose another strategy to play on, or Space for a new game.")),
    };
    Some(Status::banner(colour, words::ending(&view.board.game)?, detail))
}

fn playing(view: SnakeView, overlays: &OverlayData) -> Status {
    let game = view.present();
    let (headline, detail) = match &overlays.reason {
        Some(reason) => (reason.headline.clone(), reason.detail.as_str()),
        None if game.player().is_human() => {
            let hint = if view.clock.paused { tr!("Paused: Space plays, and a click moves the food.") } else { "" };
            (words::by_hand(game, view.clock.countdown()), hint)
        }
        _ if overlays.pace != Pace::Fast => (tr!("Thinking…").to_owned(), ""),
        _ => (tr!("{name} is playing", name = game.player().name()), tr!(TOO_FAST)),
    };
    let full = game
        .outgrew_recording()
        .then(|| tr!("Recording stopped at {most} moves; the game goes on.", most = grouped(replay::MAX_MOVES)));
    let tail = overlays.tail.as_ref().map(|reach| match reach {
        TailReach::Route(route) => tr!("Tail reachable in {moves}.", moves = count::moves(route.len())),
        TailReach::Pocket(pocket) => {
            tr!("Tail out of reach, with {cells} left.", cells = count::free_cells(pocket.len()))
        }
    });
    let parts = [full.as_deref(), tail.as_deref(), Some(detail).filter(|detail| !detail.is_empty())];
    Status::plain(headline, parts.into_iter().flatten().join("  "))
}

const TOO_FAST: &str = msgid!("Pause, or slow down, to read why it makes each move.");

fn past(view: SnakeView, overlays: &OverlayData, palette: &Palette) -> Status {
    let place = tr!(
        "Move {number} of {last}",
        number = grouped(view.board.position().moves()),
        last = grouped(view.replay().move_count())
    );
    // The route on the board is the one that was played, which may reach a food that is out of the question now.
    let is_food = |cell: &Cell| view.board.position().foods().any(|food| food == *cell);
    let is_put_off = |past: &&Past| {
        let mut planned = past.explained.iter().flat_map(|explained| &explained.explanation.route);
        past.route.last().is_some_and(is_food) && !planned.any(is_food)
    };
    let later = view.board.past.as_ref().filter(is_put_off);
    let later = later.map_or(String::new(), |past| {
        tr!("It ate {moves} later, once the body had moved.", moves = count::moves(past.route.len()))
    });
    match &overlays.reason {
        Some(reason) => {
            Status::banner(palette.accent, &reason.headline, paragraph([&sentence(&place), &reason.detail, &later]))
        }
        None => Status::banner(palette.accent, place, if overlays.pace != Pace::Fast { "" } else { tr!(TOO_FAST) }),
    }
}
