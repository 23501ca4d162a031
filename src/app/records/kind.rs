//! What a record is a record of. The names here are those of stored files, so they may never change.

use std::{cmp::Reverse, fmt};

use tailchaser_common::{count, words};
use tailchaser_snake::{game::Position, playthrough::Speed, replay::Replay};

use crate::app::{core::settings::board_key, platform::Day};

/// The games that compete with each other, by a name such as "17x15, wrap, 3 foods, speed 8".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category(pub(super) String);

/// How fast a game was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedClass {
    pub speed: Speed,
    pub rises_with_length: bool,
}

impl SpeedClass {
    /// A game whose speed was changed counts at the easiest.
    pub fn easiest(self, other: Self) -> Self {
        let speed = if other.speed < self.speed { other.speed } else { self.speed };
        Self { speed, rises_with_length: self.rises_with_length && other.rises_with_length }
    }

    fn name(self) -> String {
        format!("speed {}{}", self.speed.as_flag(), if self.rises_with_length { " rising" } else { "" })
    }
}

impl Category {
    pub fn of(position: &Position, speed_class: SpeedClass) -> Self {
        let wrap = if position.rules().wraps() { ", wrap" } else { "" };
        let count = position.rules().foods().get();
        let foods = if count > 1 { format!(", {count} foods") } else { String::new() };
        Self(format!("{}{wrap}{foods}, {}", board_key(position.grid()), speed_class.name()))
    }

    pub fn daily(day: Day, speed_class: SpeedClass) -> Self {
        Self(format!("daily {day}, {}", speed_class.name()))
    }

    /// The speed that its games were played at.
    pub fn speed(&self) -> Option<Speed> {
        self.0.rsplit_once("speed ")?.1.trim_end_matches(" rising").parse().ok()
    }

    /// For a list: today's board comes first, and those of other days last.
    pub fn rank_on(&self, today: Day) -> u8 {
        if self.0.starts_with(&format!("daily {today},")) { 0 } else { 1 + u8::from(self.0.starts_with("daily ")) }
    }
}

impl Category {
    /// Its name, part by part in the current language.
    pub fn in_words(&self) -> String {
        words::phrases(self.0.split(", ").map(|part| match Vec::from_iter(part.split(' '))[..] {
            ["daily", day] => tr!("daily {day}"),
            ["wrap"] => tr!("wrap").to_owned(),
            [foods, "foods"] => foods.parse::<u64>().map_or(part.to_owned(), count::foods),
            ["speed", speed] => tr!("speed {speed}"),
            ["speed", speed, "rising"] => tr!("speed {speed} rising"),
            _ => part.to_owned(),
        }))
    }
}

impl fmt::Display for Category {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordKind {
    Length,
    /// The fewest moves to this many foods.
    Foods(usize),
}

/// How well a game did at a kind of record. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    foods: usize,
    moves: Reverse<u64>,
}

impl RecordKind {
    pub const ALL: [Self; 4] = [Self::Length, Self::Foods(25), Self::Foods(50), Self::Foods(100)];

    pub fn in_words(self) -> String {
        if let Self::Foods(foods) = self { count::foods(foods) } else { tr!("length").to_owned() }
    }

    /// `None` if the game did not get that far.
    pub fn score(self, game: &Replay) -> Option<Score> {
        let foods = if let Self::Foods(foods) = self { foods } else { game.meals().len() };
        Some(Score { foods, moves: Reverse(*game.meals().get(foods.checked_sub(1)?)?) })
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length => formatter.write_str("length"),
            Self::Foods(foods) => write!(formatter, "{foods} foods"),
        }
    }
}

impl Score {
    /// A game for a record starts at a length of two.
    pub fn length(self) -> usize {
        self.foods + 2
    }

    /// The moves made by the last of its foods.
    pub fn moves(self) -> u64 {
        self.moves.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn todays_records_are_listed_first_and_those_of_other_days_last() {
        let today = Day::today();
        let names =
            [format!("daily {today}, speed 8"), "8x8, speed 12 rising".into(), "daily 2020-01-01, speed 8".into()];
        let categories = names.map(Category);
        assert_eq!(categories.each_ref().map(|category| category.rank_on(today)), [0, 1, 2]);
        assert_eq!(categories[1].speed(), Some(Speed::PerSecond(12.0)));
    }
}
