//! What a game counts for, and the records that it sets.

use bevy::prelude::*;
use tailchaser_render::scene::OverlayChoice;

use super::{
    MODE,
    session::{CARD_DELAY_SECONDS, Play, PlayItem},
};
use crate::app::{
    board::game::{GameEvent, GameEventKind},
    core::{activity::Activity, frame::FrameSystems, settings::Settings},
    records::{self, Category, RecordKind, Records, SpeedClass},
    sound::{Sound, cue::Cue},
};

pub fn plugin(app: &mut App) {
    let systems =
        (note_speed_and_hints, reread_records, update_bests, keep_records.pipe(report_record), await_card).chain();
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

impl PlayItem<'_, '_> {
    /// The category of the board, and that of the day if the board is the day's.
    fn categories(&self) -> Option<(Category, Option<Category>)> {
        let speed = self.attempt.speed_class?;
        Some((Category::of(self.board.position(), speed), self.session.day.map(|day| Category::daily(day, speed))))
    }
}

fn note_speed_and_hints(play: Single<Play>, settings: Res<Settings>, records: Res<Records>) {
    let play = play.into_inner();
    let is_running = play.is_running();
    let PlayItem { mut session, mut attempt, board, clock, overlays, .. } = play;
    session.shows_records &= !is_running;
    if attempt.seconds_since_end > 0.0 {
        return;
    }
    let (position, is_under_way) = (board.position(), board.position().moves() > 0);
    let now = SpeedClass { speed: clock.speed, rises_with_length: settings.preferences.speed_rises_with_length };
    let has_moved = std::mem::replace(&mut attempt.moves, position.moves()) != position.moves();
    let earlier = attempt.speed_class.filter(|_| is_under_way);
    let speed_class = earlier.map_or(now, |earlier| if has_moved { earlier.easiest(now) } else { earlier });
    attempt.had_hints = overlays.hints != OverlayChoice::default() || (is_under_way && attempt.had_hints);
    if attempt.speed_class.replace(speed_class) != Some(speed_class) || !is_under_way {
        let best = |category| records.score(&category, RecordKind::Length).map(|score| score.length());
        attempt.best_ever = best(Category::of(position, speed_class)).max(records::best_score(position, &settings));
        (attempt.is_daily, attempt.best_today) =
            (session.day.is_some(), session.day.and_then(|day| best(Category::daily(day, speed_class))));
    }
}

/// Another window may have set records while this one waited, so they are read again whenever a game is taken up.
fn reread_records(play: Single<Play>, records: Res<Records>, mut was_running: Local<bool>, mut commands: Commands) {
    if !std::mem::replace(&mut *was_running, play.is_running())
        && play.is_running()
        && let Some((category, daily)) = play.categories()
    {
        commands.spawn_batch(records.reread(Some(daily.into_iter().chain([category]).collect())));
    }
}

/// Takes back any claim that another game's record has overtaken.
fn update_bests(play: Single<Play>, records: Res<Records>) {
    let Some((category, daily)) = play.categories() else { return };
    let PlayItem { mut attempt, board, .. } = play.into_inner();
    let Some(game) = board.game.replay() else { return };
    let length = |category| records.score_of_another(category, RecordKind::Length, game).map(|score| score.length());
    attempt.best_ever = attempt.best_ever.max(length(&category));
    attempt.best_today = attempt.best_today.max(daily.as_ref().and_then(length));
    attempt.records_set.retain(|&kind| records.score_of_another(&category, kind, game) <= kind.score(game));
}

/// It says whether a record has just fallen. The day's board also counts as any other game of its size.
fn keep_records(mut events: MessageReader<GameEvent>, play: Single<Play>, mut records: ResMut<Records>) -> bool {
    let kinds: Vec<_> = events.read().filter(|event| event.board == play.entity).map(|event| event.what).collect();
    let has_news = kinds.iter().any(|what| matches!(what, GameEventKind::Ate(_) | GameEventKind::Crashed(_)));
    let categories = (has_news && !play.attempt.had_hints).then(|| play.categories()).flatten();
    let PlayItem { mut attempt, board, .. } = play.into_inner();
    let Some((game, (category, daily))) = board.game.replay().zip(categories) else { return false };
    daily.iter().for_each(|daily| _ = records.offer(daily, RecordKind::Length, game));
    let mut has_fallen = attempt.best_before().is_some_and(|best| kinds.contains(&GameEventKind::Ate(best + 1)));
    // A record in fewest moves is offered again only at the end, for the rest of its replay.
    let is_due = |kind: &RecordKind| !board.is_playing() || !attempt.records_set.contains(kind);
    for kind in RecordKind::ALL.into_iter().filter(is_due).collect::<Vec<_>>() {
        if records.offer(&category, kind, game) && kind != RecordKind::Length && !attempt.records_set.contains(&kind) {
            attempt.records_set.push(kind);
            has_fallen = true;
        }
    }
    has_fallen
}

fn report_record(In(has_fallen): In<bool>, play: Single<Play>, mut events: MessageWriter<GameEvent>) {
    events.write_batch(has_fallen.then(|| play.board.event(play.entity, GameEventKind::Record)));
}

/// A first best has beaten nothing on the way, so each is celebrated with the card. A win has its own fanfare.
fn await_card(
    time: Res<Time>,
    mut play: Single<Play>,
    mut sounds: MessageWriter<Sound>,
    mut activity: ResMut<Activity>,
) {
    if !play.board.is_playing() && play.attempt.seconds_since_end < CARD_DELAY_SECONDS {
        play.attempt.seconds_since_end += time.delta_secs();
        activity.moves_if(true);
        let is_celebrated = play.attempt.is_new_best(&play.board) && !play.board.has_won();
        if is_celebrated && play.attempt.seconds_since_end >= CARD_DELAY_SECONDS {
            sounds.write(Sound(Cue::Record, 1.0));
        }
    }
}
