//! The rules of a race: where it ends, who is held back, and who comes where.
//!
//! All lanes share a count of ticks. A player with no handicap moves in each.

use std::{cmp::Reverse, fmt, num::NonZeroU16, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::count;

use crate::{game::Outcome, replay::Replay};

/// Where a lane's game stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Goal(Option<NonZeroU16>);

impl Goal {
    /// Play until the board is full.
    pub const FULL_BOARD: Self = Self(None);
    /// The goals that are offered.
    pub const USUAL: [Self; 4] = [Self::foods(10), Self::foods(25), Self::foods(50), Self::FULL_BOARD];

    /// Play until this many foods are eaten. 0 is a full board.
    pub const fn foods(count: u16) -> Self {
        Self(NonZeroU16::new(count))
    }

    /// The foods to eat, unless the goal is a full board.
    pub fn food_count(self) -> Option<usize> {
        self.0.map(|count| count.get().into())
    }

    /// Whether this game has got that far.
    pub fn is_reached(self, game: &Replay) -> bool {
        game.outcome() == Outcome::Won || self.food_count().is_some_and(|count| game.meals().len() >= count)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.food_count().map_or(tr!("a full board").to_owned(), count::foods))
    }
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(count) => Ok(Self(Some(count))),
            Err(_) if text.eq_ignore_ascii_case("full") => Ok(Self::FULL_BOARD),
            Err(_) => Err(tr!("a goal is a number of foods, from 1 to 65535, or full")),
        }
    }
}

/// The percentage of the ticks in which a player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Handicap(u8);

impl Handicap {
    /// A move in every tick.
    pub const NONE: Self = Self(100);
    const HEAVIEST: Self = Self(10);

    /// The nearest to this percentage.
    pub const fn of(percent: u8) -> Self {
        match percent {
            ..10 => Self::HEAVIEST,
            10..100 => Self(percent),
            100.. => Self::NONE,
        }
    }

    /// From 10 to 100.
    pub const fn percent(self) -> u8 {
        self.0
    }

    /// The moves made in this many ticks. Everyone moves in the first.
    pub fn moves_by(self, ticks: u64) -> u64 {
        (ticks * u64::from(self.0)).div_ceil(100)
    }

    /// The ticks that it takes to make this many moves.
    pub fn ticks_for(self, moves: u64) -> u64 {
        moves.checked_sub(1).map_or(0, |earlier| earlier * 100 / u64::from(self.0) + 1)
    }

    /// The moves to show after a number of ticks that need not be whole. Each glides until the next is due.
    pub fn moment(self, ticks: f64) -> f64 {
        let Some(earlier) = self.moves_by(ticks.ceil() as u64).checked_sub(1) else { return 0.0 };
        let [begun, done] = [1, 2].map(|more| (self.ticks_for(earlier + more) - 1) as f64);
        earlier as f64 + (ticks - begun) / (done - begun)
    }

    /// Such as "planner at 60%".
    pub fn label(self, name: &str) -> String {
        if self == Self::NONE { name.to_owned() } else { tr!("{name} at {pace}", pace = self) }
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}%", self.0)
    }
}

impl FromStr for Handicap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let percent = text.trim().parse().ok().filter(|&percent| Self::of(percent).0 == percent);
        percent.map(Self).ok_or(tr!("a pace is a percentage from 10 to 100"))
    }
}

/// A place in a race, from 1. Players who tie share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placing(usize);

impl Placing {
    /// The winner's place.
    pub const FIRST: Self = Self(1);
}

impl fmt::Display for Placing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => formatter.write_str(tr!("1st")),
            2 => formatter.write_str(tr!("2nd")),
            3 => formatter.write_str(tr!("3rd")),
            place => formatter.write_str(&tr!("{place}th")),
        }
    }
}

/// For each lane: more foods come first, and of equal foods those eaten sooner.
pub fn placings<'a>(lanes: impl IntoIterator<Item = (&'a Replay, Handicap)>) -> Vec<Placing> {
    let standing = |(game, handicap): (&Replay, Handicap)| {
        (Reverse(game.meals().len()), handicap.ticks_for(game.meals().last().copied().unwrap_or(0)))
    };
    let standings: Vec<_> = lanes.into_iter().map(standing).collect();
    standings.iter().map(|own| Placing(1 + standings.iter().filter(|&other| other < own).count())).collect()
}

/// A race as it was run.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct RaceRecord {
    /// Where it ended.
    pub goal: Goal,
    /// Each player's game and handicap.
    pub lanes: Vec<(Replay, Handicap)>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handicap_moves_in_its_share_of_the_ticks_and_glides_without_a_jump() {
        for handicap in (10..=100).map(Handicap::of) {
            assert_eq!(handicap.moves_by(1000), 10 * u64::from(handicap.percent()));
            for moves in 1..200 {
                let ticks = handicap.ticks_for(moves);
                assert_eq!([ticks - 1, ticks].map(|ticks| handicap.moves_by(ticks)), [moves - 1, moves]);
            }
            let moments: Vec<f64> = (0..800).map(|eighths| handicap.moment(f64::from(eighths) / 8.0)).collect();
            assert!(moments.windows(2).all(|pair| pair[1] > pair[0] && pair[1] - pair[0] <= 0.125), "{handicap}");
        }
    }
}
