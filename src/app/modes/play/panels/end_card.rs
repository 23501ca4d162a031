//! How the game went, and how to go on.

use bevy_egui::egui::{Align2, Atom, Button, Pos2, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use tailchaser_common::{
    count,
    words::{capitalised, grouped},
};
use tailchaser_render::scene::{Colour, Palette};
use tailchaser_snake::strategy;

use crate::app::{
    board::words::what_it_hit,
    core::requests::Requests,
    files::links::COPY_LINK,
    modes::play::{
        control::{GO_ON, REVIEW},
        session::{PlayReadOnlyItem, Rival},
    },
    ui::{
        stage,
        theme::rgb,
        widgets::{leading_button_ui, shortcut_ui},
    },
};

pub const WIDTH: f32 = 310.0;

/// It keeps to the corner of the board that is farthest from the head, so that the crash stays in sight.
pub fn ui(ui: &mut Ui, board: Rect, head: Pos2, play: &PlayReadOnlyItem, palette: &Palette, requests: &mut Requests) {
    let is_in_the_way = (head - board.center()).abs().max_elem() < WIDTH * 0.7 && !play.board.has_won();
    let is_beside = board.width() >= 2.0 * WIDTH || board.width() > 1.5 * board.height();
    let width = if is_beside { WIDTH.min(board.width() / 2.0 - 22.0) } else { WIDTH };
    let anchor = match (is_in_the_way, is_beside) {
        (false, _) => Align2::CENTER_CENTER,
        (true, true) if head.x < board.center().x => Align2::RIGHT_CENTER,
        (true, true) => Align2::LEFT_CENTER,
        (true, false) if head.y < board.center().y => Align2::CENTER_BOTTOM,
        (true, false) => Align2::CENTER_TOP,
    };
    stage::card_over_ui(ui, "end", board.shrink2(vec2(14.0, 4.0)), anchor, width, |ui| {
        ui.vertical_centered(|ui| result_ui(ui, play, palette));
        rival_ui(ui, play, palette);
        ui.add_space(6.0);
        if leading_button_ui(ui, tr!("Again"), 19.0, palette).on_hover_text(GO_ON.tooltip()).clicked() {
            requests.send(GO_ON.event);
        }
        ui.horizontal(|ui| {
            let share = vec2(70.0, 30.0);
            let review = vec2(ui.available_width() - share.x - ui.spacing().item_spacing.x, share.y);
            let text = if play.board.has_won() { tr!("Watch it again") } else { tr!("Where did I go wrong?") };
            shortcut_ui(ui, centred(text).min_size(review), REVIEW, requests);
            shortcut_ui(ui, centred(tr!("Share")).min_size(share), COPY_LINK, requests);
        });
    });
}

fn centred(text: &str) -> Button<'_> {
    Button::new((Atom::grow(), text, Atom::grow())).gap(0.0)
}

fn result_ui(ui: &mut Ui, play: &PlayReadOnlyItem, palette: &Palette) {
    let (position, attempt) = (play.board.position(), play.attempt);
    ui.spacing_mut().item_spacing.y = 1.0;
    let cause = what_it_hit(position).map(|obstacle| tr!("The snake hit {obstacle}"));
    ui.weak(cause.unwrap_or_else(|| tr!("You filled the board!").to_owned()));
    ui.label(RichText::new(position.length().to_string()).size(52.0));
    let gold = |text: String, size: f32| RichText::new(text).size(size).color(rgb(palette.route));
    let (news, best_name) =
        (capitalised(attempt.name_of_best(play.board, true)), attempt.name_of_best(play.board, false));
    match attempt.best_before() {
        _ if attempt.is_new_best(play.board) => ui.label(gold(format!("★ {news}! ★"), 20.0)),
        _ if attempt.had_hints => ui.weak(tr!("Nothing counts after a hint")),
        Some(best) if best == position.length() => ui.label(tr!("That equals your {best_name}")),
        Some(best) => ui.weak(tr!("Your {best_name} is {best}")),
        None => ui.weak(tr!("Eat the food to grow")),
    };
    let scores = attempt.records_set.iter().filter_map(|kind| Some((kind, kind.score(play.board.game.replay()?)?)));
    for (kind, score) in scores {
        ui.label(gold(
            tr!("Record: {kind} in {moves} moves", moves = grouped(score.moves()), kind = kind.in_words()),
            14.0,
        ));
    }
    ui.add_space(4.0);
}

/// A bar for each of the two players' moves, up to the human's last meal.
fn rival_ui(ui: &mut Ui, play: &PlayReadOnlyItem, palette: &Palette) {
    let meals = play.board.game.replay().map_or(&[][..], |game| game.meals());
    let Some(&own) = meals.last() else { return };
    let (rival, missing) =
        if let Rival::Done(moves) = play.attempt.rival { (moves, tr!("did not get so far")) } else { (None, "…") };
    ui.label(RichText::new(tr!("Moves for {foods}", foods = count::foods(meals.len()))).small().weak());
    let most = own.max(rival.unwrap_or(0)) as f32;
    let mut bar_ui = |name: &str, moves: Option<u64>, colour: Colour| {
        let text = tr!("{name}: {moves}", moves = moves.map_or(missing.to_owned(), grouped));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        let filled = rect.with_max_x(rect.left() + rect.width() * moves.unwrap_or(0) as f32 / most);
        ui.painter().rect_filled(rect, 5.0, ui.visuals().extreme_bg_color);
        ui.painter().rect_filled(filled, 5.0, rgb(palette.surface.mix(colour, 0.42)));
        ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 3.0)))).label(text);
    };
    bar_ui(tr!("you"), Some(own), palette.success);
    bar_ui(strategy::DEFAULT, rival, palette.accent);
}
