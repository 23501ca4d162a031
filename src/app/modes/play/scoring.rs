//! What a game counts for, and the records that it sets.

use bevy::prelude::*;
use tailchaser_render::scene::OverlayChoice;

use super::{
    MODE,
    round::{CARD_DELAY_SECONDS, Play, PlayItem},
};
use crate::app::{
    board::game::{Announcement, Happening},
    core::{activity::Activity, frame::FrameSystems, settings::Settings},
    records::{self, Category, Feat, Records, Tempo},
    sound::{Sound, cue::Cue},
};

pub fn plugin(app: &mut App) {
    let systems =
        (note_terms, reread_records, heed_other_games, keep_records.pipe(announce_record), await_card).chain();
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

fn note_terms(play: Single<Play>, settings: Res<Settings>, records: Res<Records>) {
    let play = play.into_inner();
    let is_running = play.is_running();
    let PlayItem { mut round, mut attempt, board, clock, overlays, .. } = play;
    round.shows_records &= !is_running;
    if attempt.seconds_since_end > 0.0 {
        return;
    }
    let (position, is_under_way) = (board.position(), board.position().moves() > 0);
    let now = Tempo { speed: clock.speed, rises_with_length: settings.preferences.speed_rises_with_length };
    let has_moved = std::mem::replace(&mut attempt.moves, position.moves()) != position.moves();
    let tempo = attempt
        .tempo
        .filter(|_| is_under_way)
        .map_or(now, |earlier| if has_moved { earlier.easiest(now) } else { earlier });
    attempt.had_hints = overlays.hints != OverlayChoice::default() || (is_under_way && attempt.had_hints);
    if attempt.tempo.replace(tempo) != Some(tempo) || !is_under_way {
        let best = |category| records.mark(&category, Feat::Length).map(|mark| mark.length());
        attempt.best_ever = best(Category::of(position, tempo)).max(records::best_score(position, &settings));
        (attempt.is_daily, attempt.best_today) =
            (round.day.is_some(), round.day.and_then(|day| best(Category::daily(day, tempo))));
    }
}

/// Another window may have set records while this one waited, so they are read again whenever a game is taken up.
fn reread_records(play: Single<Play>, records: Res<Records>, mut was_running: Local<bool>, mut commands: Commands) {
    if !std::mem::replace(&mut *was_running, play.is_running())
        && let Some(tempo) = play.attempt.tempo.filter(|_| play.is_running())
    {
        let daily = play.round.day.map(|day| Category::daily(day, tempo));
        let categories = daily.into_iter().chain([Category::of(play.board.position(), tempo)]).collect();
        records.reread(Some(categories)).into_iter().for_each(|errand| _ = commands.spawn(errand));
    }
}

/// Takes back any claim that another game's record has overtaken.
fn heed_other_games(play: Single<Play>, records: Res<Records>) {
    let PlayItem { round, mut attempt, board, .. } = play.into_inner();
    let Some((game, tempo)) = board.game.replay().zip(attempt.tempo) else { return };
    let (category, daily) = (Category::of(board.position(), tempo), round.day.map(|day| Category::daily(day, tempo)));
    let length = |category| records.mark_of_another(category, Feat::Length, game).map(|mark| mark.length());
    attempt.best_ever = attempt.best_ever.max(length(&category));
    attempt.best_today = attempt.best_today.max(daily.as_ref().and_then(length));
    attempt.feats.retain(|&feat| records.mark_of_another(&category, feat, game) <= feat.mark(game));
}

/// It says whether a record has just fallen. The day's board also counts as any other game of its size.
fn keep_records(
    mut announcements: MessageReader<Announcement>,
    play: Single<Play>,
    mut records: ResMut<Records>,
) -> bool {
    let PlayItem { entity, round, mut attempt, board, .. } = play.into_inner();
    let heard: Vec<Happening> =
        announcements.read().filter(|said| said.board == entity).map(|said| said.what).collect();
    let has_news = heard.iter().any(|what| matches!(what, Happening::Ate(_) | Happening::Crashed(_)));
    let Some((game, tempo)) = board.game.replay().zip(attempt.tempo).filter(|_| has_news && !attempt.had_hints) else {
        return false;
    };
    round.day.into_iter().for_each(|day| _ = records.offer(&Category::daily(day, tempo), Feat::Length, game));
    let mut has_fallen = attempt.best_before().is_some_and(|best| heard.contains(&Happening::Ate(best + 1)));
    let category = Category::of(board.position(), tempo);
    // A record in fewest moves is offered again only at the end, for the rest of its replay.
    let is_due = |feat: &Feat| !board.is_playing() || !attempt.feats.contains(feat);
    for feat in Feat::ALL.into_iter().filter(is_due).collect::<Vec<_>>() {
        if records.offer(&category, feat, game) && feat != Feat::Length && !attempt.feats.contains(&feat) {
            attempt.feats.push(feat);
            has_fallen = true;
        }
    }
    has_fallen
}

fn announce_record(In(has_fallen): In<bool>, play: Single<Play>, mut announcements: MessageWriter<Announcement>) {
    announcements.write_batch(has_fallen.then(|| play.board.announce(play.entity, Happening::Record)));
}

/// A first best has beaten nothing on the way, so each is hailed with the card. A win has its own fanfare.
fn await_card(
    time: Res<Time>,
    mut play: Single<Play>,
    mut sounds: MessageWriter<Sound>,
    mut activity: ResMut<Activity>,
) {
    if !play.board.is_playing() && play.attempt.seconds_since_end < CARD_DELAY_SECONDS {
        play.attempt.seconds_since_end += time.delta_secs();
        activity.moves_if(true);
        let is_hailed = play.attempt.is_new_best(&play.board) && !play.board.has_won();
        if is_hailed && play.attempt.seconds_since_end >= CARD_DELAY_SECONDS {
            sounds.write(Sound(Cue::Record, 1.0));
        }
    }
}
