//! What is found out about the game's past: the account of a past move, the milestones, and the last chance.

use std::{task::Poll, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::{
    MODE,
    session::{Card, Hindsight, Snake, SnakeItem},
};
use crate::{
    app::{
        core::{
            activity::Activity,
            frame::FrameSystems,
            job::Errand,
            keys::{self, Shortcut},
            notices::Notices,
            requests::Request,
        },
        platform::work,
    },
    game::Outcome,
    playthrough::Player,
    replay::Replay,
    review::{self, Account, LastChance, Milestone, Witness},
    strategy::{self, Catalog},
};

/// The share of a frame that the witness may take.
const WITNESS_TIME: Duration = Duration::from_millis(6);

#[derive(Event, Clone, Copy)]
pub enum Inquest {
    Open,
    /// Plays on from the last chance, by hand or by the strongest strategy.
    TryAgain {
        by_hand: bool,
    },
    Close,
}

pub const LAST_CHANCE: Shortcut<Inquest> = Shortcut::new("E", "Go to the last chance before the death", Inquest::Open);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Snake").key(LAST_CHANCE);
    let systems = (look_back, follow_inquest, hear_witness).chain().in_set(Looking);
    app.add_systems(Update, systems.run_if(in_state(MODE)).in_set(FrameSystems::Show)).add_observer(inquest);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Looking;

type Findings = (Vec<(u64, Milestone)>, Option<LastChance>);

/// Only while the game stands still, so that it never slows one down.
fn look_back(mut snake: Single<Snake>, errands: Query<Entity, With<LookingBack>>, mut commands: Commands) {
    errands
        .iter()
        .filter(|&errand| Some(errand) != snake.hindsight.errand)
        .for_each(|old| commands.entity(old).despawn());
    let seen = snake.seen();
    let (replay, stands_still) = (seen.replay(), seen.clock.paused || seen.has_ended() || seen.session.is_reviewing());
    let (moves, moves_seen) = (replay.move_count(), snake.hindsight.moves_seen);
    if !stands_still || moves == moves_seen || snake.hindsight.errand.is_some() {
        return;
    }
    let since = replay.meals().iter().rev().copied().find(|&meal| meal <= moves_seen).unwrap_or(0);
    let input = (replay.into_owned(), seen.session.setup.catalog.clone(), since);
    let mut errand = commands.spawn(LookingBack);
    let id = errand.id();
    errand.insert(Errand::start("Cannot review the game", async move || {
        let task = |(replay, catalog, since): (Replay, Catalog, u64)| {
            Ok((review::milestones(&replay, &catalog, since), LastChance::of(&replay)))
        };
        // A strategy that panics costs only its marks.
        let findings = work::apart(input, task).await.unwrap_or_default();
        Ok(Request::new(move |world| {
            let mut all = world.query::<&mut Hindsight>();
            all.iter_mut(world)
                .filter(|one| one.errand == Some(id))
                .for_each(|mut one| one.learn(since, moves, &findings));
        }))
    }));
    snake.hindsight.errand = Some(id);
}

#[derive(Component)]
struct LookingBack;

impl Hindsight {
    fn learn(&mut self, since: u64, moves: u64, (milestones, last_chance): &Findings) {
        self.milestones.retain(|&(moves, _)| moves < since);
        self.milestones.extend(milestones);
        (self.errand, self.moves_seen, self.last_chance) = (None, moves, last_chance.clone());
    }
}

fn follow_inquest(mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    if snake.hindsight.card == Card::Awaited && snake.hindsight.moves_seen == snake.seen().replay().move_count() {
        snake.hindsight.card = if go_to_last_chance(&mut snake) { Card::Open } else { Card::Closed };
        if snake.hindsight.card == Card::Closed {
            notices.tell("No way out was found, even from the first position of this recording.".to_owned());
        }
    }
}

fn go_to_last_chance(snake: &mut SnakeItem) -> bool {
    snake.hindsight.last_chance.as_ref().map(|chance| chance.moves).inspect(|&moves| snake.seek(moves)).is_some()
}

fn inquest(asked: On<Inquest>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    match *asked {
        Inquest::Open if snake.seen().present().outcome() == Outcome::Died => snake.hindsight.card = Card::Awaited,
        Inquest::Open => notices.tell("Only a game that ended in a death has a last chance.".to_owned()),
        Inquest::Close => snake.hindsight.card = Card::Closed,
        Inquest::TryAgain { by_hand } => {
            let player = snake.session.setup.player_named(if by_hand { Player::HUMAN } else { strategy::DEFAULT });
            if let Some(player) = notices.report(player.map_err(Into::into))
                && go_to_last_chance(&mut snake)
            {
                snake.hand_over(player);
            }
        }
    }
}

fn hear_witness(snake: Single<Snake>, mut activity: ResMut<Activity>) {
    let SnakeItem { session, mut board, mut hindsight, .. } = snake.into_inner();
    let Some(replay) = session.waiting.as_ref().and_then(|present| present.replay()) else { return };
    if board.past.as_ref().is_none_or(|past| past.account.is_some()) {
        return;
    }
    let (started, moves, witness) = (Instant::now(), board.position().moves(), &mut hindsight.witness);
    let heard = work::guarded(|| {
        let slices = std::iter::repeat_with(|| witness.account(replay, &session.setup.catalog, moves));
        slices.into_iter().find(|slice| slice.is_ready() || started.elapsed() > WITNESS_TIME).unwrap_or(Poll::Pending)
    });
    let heard = heard.unwrap_or_else(|_| {
        *witness = Witness::default();
        Poll::Ready(Account::as_played(replay, board.position()))
    });
    activity.moves_if(heard.is_pending());
    if let Poll::Ready(account) = heard
        && let Some(past) = &mut board.past
    {
        past.learn(account);
    }
}
