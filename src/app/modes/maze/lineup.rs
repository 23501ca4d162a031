//! The solvers on show.

use std::ops::Deref;

use tailchaser_maze::{Animation, Catalog, Solver};

/// From one to four places in the catalog, in the order of their lanes. Those past the count are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineup {
    places: [usize; Animation::MOST_LANES],
    count: usize,
}

impl Lineup {
    /// With no place, the catalog's first. Those for which there is no lane are left out.
    pub fn new(places: impl IntoIterator<Item = usize>) -> Self {
        let mut lineup = Self { places: [0; Animation::MOST_LANES], count: 1 };
        for (lane, place) in places.into_iter().take(Animation::MOST_LANES).enumerate() {
            (lineup.places[lane], lineup.count) = (place, lane + 1);
        }
        lineup
    }

    pub fn named<'a>(catalog: &Catalog, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(names.into_iter().filter_map(|name| catalog.solvers().iter().position(|one| one.name() == name)))
    }

    /// With this solver added, or taken out unless it is the only one.
    pub fn toggled(self, place: usize) -> Self {
        match self.contains(&place) {
            true if self.count == 1 => self,
            true => Self::new(self.iter().copied().filter(|&other| other != place)),
            false => Self::new(self.iter().copied().chain([place])),
        }
    }

    pub fn solvers(self, catalog: &Catalog) -> impl Iterator<Item = &Solver> {
        self.places.into_iter().take(self.count).map(|place| &catalog.solvers()[place])
    }
}

impl Deref for Lineup {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.places[..self.count]
    }
}
