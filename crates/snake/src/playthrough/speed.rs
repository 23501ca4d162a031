//! How fast a game is shown.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The moves made in a second.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub enum Speed {
    /// At least 1.
    PerSecond(f64),
    /// As fast as the machine can play.
    Max,
}

impl Speed {
    /// The stops of the slider and of the keys, below the maximum.
    const RATES: [u16; 20] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 60, 120, 250, 500, 1000, 2500, 5000, 10000];
    /// The stop that is the maximum.
    pub const TOP_STOP: usize = Self::RATES.len();

    /// The speed at this stop, counted from 0.
    pub fn at_stop(stop: usize) -> Self {
        Self::RATES.get(stop).map_or(Self::Max, |&rate| Self::PerSecond(rate.into()))
    }

    /// The first stop that is at least this fast.
    pub fn stop(self) -> usize {
        Self::RATES.partition_point(|&rate| Self::PerSecond(rate.into()) < self)
    }

    /// The next stop up.
    pub fn faster(self) -> Self {
        Self::at_stop(Self::RATES.partition_point(|&rate| Self::PerSecond(rate.into()) <= self))
    }

    /// The next stop down.
    pub fn slower(self) -> Self {
        Self::at_stop(self.stop().saturating_sub(1))
    }

    /// As `--speed` takes it.
    pub fn as_flag(self) -> String {
        match self {
            Self::PerSecond(rate) => rate.to_string(),
            Self::Max => "max".to_owned(),
        }
    }

    /// The moves in a second, which at the maximum is `f64::MAX`.
    pub fn rate(self) -> f64 {
        match self {
            Self::PerSecond(rate) => rate,
            Self::Max => f64::MAX,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerSecond(rate) => formatter.write_str(&tr!("{rate} / s")),
            Self::Max => formatter.write_str(tr!("speed" => "max")),
        }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<f64>() {
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::Max),
            Ok(rate) if rate >= 1e9 => Ok(Self::Max),
            Ok(rate) if rate >= 1.0 => Ok(Self::PerSecond(rate)),
            _ => Err(tr!("a speed is a number of moves a second, from 1 up, or max")),
        }
    }
}

/// A speed in the settings: a number, or `"max"`.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a speed is a number, or \"max\"")]
enum Stored {
    Rate(f64),
    Word(String),
}

impl From<Speed> for Stored {
    fn from(speed: Speed) -> Self {
        match speed {
            Speed::PerSecond(rate) => Self::Rate(rate),
            Speed::Max => Self::Word("max".to_owned()),
        }
    }
}

impl TryFrom<Stored> for Speed {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        match stored {
            Stored::Rate(rate) => rate.to_string().parse(),
            Stored::Word(word) => word.parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_go_from_any_speed_to_the_next_stop() {
        let speed = Speed::PerSecond;
        assert_eq!((speed(7.0).slower(), speed(7.0).faster()), (speed(6.0), speed(8.0)));
        assert_eq!((speed(1.0).slower(), speed(10000.0).faster()), (speed(1.0), Speed::Max));
        assert_eq!((Speed::Max.slower(), Speed::Max.faster()), (speed(10000.0), Speed::Max));
    }
}
