//! The race: its entrants, their boards side by side, and the plot under them.

use bevy_egui::egui::{Align, Button, ComboBox, Frame, Layout, Panel, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::{pages_ui, plots};
use crate::{
    app::{
        action::Action,
        compare::{RaceIntent, RaceMode},
        intent::{Intent, Intents},
        mode::Mode,
        panels::{
            frame, game,
            theme::{ink, series_ink},
            widgets::{button_ui, grouped, section_ui, speed_ui, wide_buttons_ui},
        },
    },
    game::Outcome,
    playthrough::{Player, Playthrough},
    scene::{BoardLayout, Colour, Palette, PixelRect},
};

/// The height of the name over each board.
const LABEL_HEIGHT: f32 = 44.0;

pub(in crate::app::panels) fn ui(
    ui: &mut Ui,
    race: &RaceMode,
    palette: &Palette,
    intents: &mut Intents,
) -> Vec<PixelRect> {
    frame::side_ui(ui, Mode::Race, intents, |ui, intents| side_ui(ui, race, palette, intents));
    let (headline, detail) = status(race);
    frame::status_ui(ui, ink(frame::tint(palette, banner(race, palette))), |ui| {
        frame::headline_ui(ui, headline, detail)
    });
    if ui.available_height() > 300.0 {
        let panel = Panel::bottom("race plot").resizable(false).show_separator_line(false);
        let panel = panel.exact_size(ui.available_height() * 0.33).frame(Frame::new().inner_margin(12));
        panel.show(ui, |ui| plots::lengths_ui(ui, &race.arena.seats, palette));
    }
    let size = race.setup.board.grid.size();
    let lanes = lanes(frame::room(ui), race.arena.seats.len(), f32::from(size.width()) / f32::from(size.height()));
    let seats = race.arena.seats.iter().zip(lanes).enumerate();
    seats.map(|(lane, (seat, rect))| lane_ui(ui, lane, &seat.playthrough, rect, palette, intents)).collect()
}

fn side_ui(ui: &mut Ui, race: &RaceMode, palette: &Palette, intents: &mut Intents) {
    pages_ui(ui, Mode::Race, intents);
    section_ui(ui, "Players");
    let seats = &race.arena.seats;
    for (lane, seat) in seats.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").color(series_ink(palette, lane)));
            entrant_ui(ui, race, lane, seat.playthrough.player().name(), intents);
            let remove = ui.add_enabled(seats.len() > *RaceMode::LANES.start(), Button::new("×"));
            if remove.on_hover_text("Take this player out of the race").clicked() {
                intents.push(Intent::Race(RaceIntent::Withdraw { lane }));
            }
        });
    }
    if seats.len() < *RaceMode::LANES.end() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").weak());
            entrant_ui(ui, race, seats.len(), "Add a player", intents);
        });
    }
    game::effort_ui(ui, race.setup.effort, intents);

    section_ui(ui, "Play");
    let running = !race.arena.clock.paused && race.arena.is_playing();
    wide_buttons_ui(
        ui,
        [(if running { "⏸  Pause" } else { "▶  Play" }, Action::TogglePause), ("⏵  Step", Action::Step)],
        intents,
    );
    speed_ui(ui, race.arena.clock.speed, intents);
    game::restart_ui(ui, intents);
    game::overlays_ui(ui, race.overlays, palette, intents);
    game::board_ui(ui, &race.setup.board, intents);
    ui.add_space(6.0);
    button_ui(ui, "Screenshot", Action::Screenshot, intents);
}

fn entrant_ui(ui: &mut Ui, race: &RaceMode, lane: usize, chosen: &str, intents: &mut Intents) {
    let human = (!race.has_human()).then_some((Player::HUMAN, game::HUMAN_SUMMARY));
    let strategies = race.setup.catalog.entries().iter().map(|entry| (entry.name(), entry.summary()));
    let menu =
        ComboBox::from_id_salt(("lane", lane)).selected_text(chosen).width(210.0).height(400.0).show_ui(ui, |ui| {
            for (name, summary) in human.into_iter().chain(strategies) {
                if ui.selectable_label(name == chosen, name).on_hover_text(summary).clicked() {
                    intents.push(Intent::Race(RaceIntent::Enter { lane, name: name.to_owned() }));
                }
            }
        });
    menu.response.on_hover_text("Who plays in this lane. A change starts the race again");
}

fn banner(RaceMode { arena, .. }: &RaceMode, palette: &Palette) -> Option<Colour> {
    let cases = [
        (arena.failure.is_some(), palette.danger),
        (arena.waits_for_key(), palette.accent),
        (!arena.is_playing(), palette.snake[2]),
    ];
    cases.into_iter().find_map(|(holds, colour)| holds.then_some(colour))
}

fn status(race: &RaceMode) -> (String, String) {
    let arena = &race.arena;
    let games = arena.seats.iter().map(|seat| &seat.playthrough);
    let score = |game: &&Playthrough| (game.position().length(), std::cmp::Reverse(game.position().moves()));
    let Some(best) = games.clone().map(|game| score(&game)).max() else { return Default::default() };
    let leaders: Vec<&str> = games.filter(|game| score(game) == best).map(|game| game.player().name()).collect();
    let lead = if leaders.len() == arena.seats.len() {
        "All level".to_owned()
    } else {
        format!("In the lead: {}", leaders.join(" and "))
    };
    let (leaders, (length, moves)) = (leaders.join(" and "), best);
    if let Some(failure) = &arena.failure {
        (failure.to_string(), "The race is intact. Space tries again.".to_owned())
    } else if arena.waits_for_key() {
        ("Your turn".to_owned(), "Press an arrow key or WASD to start the race.".to_owned())
    } else if let Some(count) = arena.clock.countdown() {
        (format!("Ready… {count}"), String::new())
    } else if arena.is_playing() && race.has_human() && !arena.is_steered() {
        (lead, "Your game is over. R races again, and + speeds the others up.".to_owned())
    } else if arena.is_playing() {
        (lead, "One board, one seed, one move each at a time.".to_owned())
    } else {
        let headline = format!("The race goes to {leaders}: length {length} in {} moves", grouped(moves.0));
        (headline, "Space races on a new seed, and R on this one again.".to_owned())
    }
}

/// Cuts `room` into the grid of equal lanes in which boards of this shape come out largest.
fn lanes(room: Rect, count: usize, aspect: f32) -> Vec<Rect> {
    let lane_size = |columns: usize| room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let board_height = |size: Vec2| (size.x / aspect).min(size.y - LABEL_HEIGHT);
    let by_height =
        |one: &usize, other: &usize| board_height(lane_size(*one)).total_cmp(&board_height(lane_size(*other)));
    let columns = (1..=count).max_by(by_height).unwrap_or(1);
    let size = lane_size(columns);
    let corner = |lane: usize| room.min + size * vec2((lane % columns) as f32, (lane / columns) as f32);
    (0..count)
        .map(|lane| Rect::from_min_size(corner(lane), size).shrink(size.min_elem().clamp(0.0, 200.0) / 40.0))
        .collect()
}

/// Writes the name and figures over a board, and returns the board's room.
fn lane_ui(
    ui: &mut Ui,
    lane: usize,
    game: &Playthrough,
    rect: Rect,
    palette: &Palette,
    intents: &mut Intents,
) -> PixelRect {
    if rect.height() < 2.5 * LABEL_HEIGHT {
        return frame::physical_rect(ui, rect);
    }
    let position = game.position();
    let room = frame::physical_rect(ui, rect.with_min_y(rect.top() + LABEL_HEIGHT));
    let board = frame::logical_rect(ui, room.place(BoardLayout::fit(position.size(), room.size()).extent()));
    let width = board.width().max(230.0).min(rect.width());
    let label = Rect::from_center_size(board.center_top() - vec2(0.0, LABEL_HEIGHT / 2.0), vec2(width, LABEL_HEIGHT));

    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(label).id_salt(lane).layout(Layout::right_to_left(Align::Center)));
    ui.set_clip_rect(label);
    ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
    if width > 200.0 && ui.button("Review").on_hover_text("Open this game in Snake mode, to rewind it").clicked() {
        intents.push(Intent::Race(RaceIntent::Review { lane }));
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let ending =
            if game.outcome() == Outcome::Unfinished { String::new() } else { format!(": {}", game.outcome()) };
        ui.label(
            RichText::new(format!("{}{ending}", game.player().name())).size(17.0).color(series_ink(palette, lane)),
        );
        ui.weak(format!("length {}, {} moves", position.length(), grouped(position.moves())));
    });
    room
}
