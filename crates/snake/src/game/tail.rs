use tailchaser_grid::Cell;

use super::Position;

/// Whether the head can get to the tail, with the body as it lies now.
///
/// A snake that can is safe: it can follow its tail for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TailReach {
    /// A shortest way there, without the head and with the tail.
    Route(Vec<Cell>),
    /// There is no way. These are the free cells that the head can still reach.
    Pocket(Vec<Cell>),
}

impl Position {
    /// Whether and how the head can get to the tail.
    pub fn tail_reach(&self) -> TailReach {
        let size = self.size();
        let field = self.distances(&[self.tail_id()]);
        // Only safe first steps count: the tail of a snake of two is its neck.
        let first = self
            .topology()
            .around(self.head_id())
            .into_iter()
            .filter(|&(direction, _)| self.is_safe(direction))
            .filter_map(|(_, id)| Some((field.at(id)?, id)))
            .min_by_key(|&(distance, _)| distance);
        match first {
            Some((_, first)) => {
                let route = std::iter::once(first).chain(field.descend(first));
                TailReach::Route(route.map(|id| size.cell(id)).collect())
            }
            None => TailReach::Pocket(self.distances_from(self.head()).reached().skip(1).collect()),
        }
    }
}
