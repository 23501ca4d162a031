use std::fmt;

/// A date in the user's own time zone, as the number YYYYMMDD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(u32);

impl Day {
    pub fn today() -> Self {
        let [year, month, day] = super::system::today();
        Self(10_000 * year + 100 * month + day)
    }

    pub fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}
