//! The solvers on show.

use std::ops::Deref;

use tailchaser_maze::{Animation, Catalog, Solver};

/// From one to four places in the catalog, in the order of their lanes. Those past the count are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineup {
    indices: [usize; Animation::MAX_LANES],
    count: usize,
}

impl Lineup {
    /// With no index, the catalog's first. Those for which there is no lane are left out.
    pub fn new(indices: impl IntoIterator<Item = usize>) -> Self {
        let mut lineup = Self { indices: [0; Animation::MAX_LANES], count: 1 };
        for (lane, index) in indices.into_iter().take(Animation::MAX_LANES).enumerate() {
            (lineup.indices[lane], lineup.count) = (index, lane + 1);
        }
        lineup
    }

    pub fn named<'a>(catalog: &Catalog, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(names.into_iter().filter_map(|name| catalog.solvers().iter().position(|one| one.name() == name)))
    }

    /// With this solver added, or taken out unless it is the only one.
    pub fn toggled(self, index: usize) -> Self {
        match self.contains(&index) {
            true if self.count == 1 => self,
            true => Self::new(self.iter().copied().filter(|&other| other != index)),
            false => Self::new(self.iter().copied().chain([index])),
        }
    }

    pub fn solvers(self, catalog: &Catalog) -> impl Iterator<Item = &Solver> {
        self.indices.into_iter().take(self.count).map(|index| &catalog.solvers()[index])
    }
}

impl Deref for Lineup {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.indices[..self.count]
    }
}
