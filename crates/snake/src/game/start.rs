//! Which boards can be played, and where the snake starts on them.

use std::cmp::Reverse;

use tailchaser_grid::{Cell, Direction, Grid, Size, Topology, pathfinding::DistanceField};

use super::{Position, Rules};

/// The shortest side of a Snake board.
pub const MIN_SIDE: u16 = 3;
/// The longest side of a Snake board.
pub const MAX_SIDE: u16 = 256;

/// The board that is played on when none is chosen.
pub const USUAL_SIZE: Size = Size::clamped(20, 20);

/// Why Snake cannot be played on a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is out of range.
    #[error("{}", tr!("a board is from {least}x{least} to {most}x{most}, and this one is {size}", least = MIN_SIDE, most = MAX_SIDE, size = _0))]
    Size(Size),
    /// Some text names no size at all.
    #[error("{}", tr!("a size is WIDTHxHEIGHT, or one number for a square, from {least}x{least} to {most}x{most}", least = MIN_SIDE, most = MAX_SIDE))]
    NoSize,
    /// The walls leave nowhere to start.
    #[error("{}", tr!("there is no room for the snake: it needs two floor cells side by side and a third next to its head"))]
    NoRoom,
}

/// Refuses a size that is too small or too large for Snake.
pub(crate) fn check_size(size: Size) -> Result<Size, BoardError> {
    let fits = [size.width(), size.height()].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    if fits { Ok(size) } else { Err(BoardError::Size(size)) }
}

/// Reads a size that Snake can be played on.
pub fn parse_size(text: &str) -> Result<Size, BoardError> {
    check_size(text.parse().map_err(|_| BoardError::NoSize)?)
}

/// The position before the first food: where the level says, or else near the centre of the largest area.
pub fn opening(grid: &Grid, rules: Rules) -> Result<Position, BoardError> {
    let size = check_size(grid.size())?;
    let topology = Topology { size, wraps: rules.wraps() };
    let centre = Cell::new(size.height() / 2, size.width() / 2);
    let floor_at = |cell, direction| topology.neighbour(cell, direction).filter(|&next| !grid.is_wall(next));
    let can_move = |head| {
        let ways = [Direction::Right, Direction::Up, Direction::Down];
        ways.into_iter().any(|direction| floor_at(head, direction).is_some())
    };
    let areas = area_sizes(grid, topology);
    let marked = grid.start().filter(|&head| !grid.is_wall(head)).and_then(|head| {
        let ways = [Direction::Left, Direction::Up, Direction::Down, Direction::Right];
        let mut open = ways.into_iter().filter_map(|direction| floor_at(head, direction));
        // In a dead end, the head is on the way out.
        let first = open.next()?;
        Some(if open.next().is_some() { (head, first) } else { (first, head) })
            .filter(|_| areas[size.id(head).index()] > 2)
    });
    let usual = || {
        let starts = grid
            .floor()
            .filter(|&head| can_move(head))
            .filter_map(|head| Some((head, floor_at(head, Direction::Left)?)));
        starts.min_by_key(|&(head, _)| (Reverse(areas[size.id(head).index()]), head.distance(centre)))
    };
    let (head, tail) = marked.or_else(usual).ok_or(BoardError::NoRoom)?;

    let mut reachable = Grid::solid(size);
    for cell in DistanceField::over(grid, topology, head).reached() {
        reachable.set_wall(cell, false);
    }
    Position::with_rules(reachable, &[head, tail], rules).map_err(|_| BoardError::NoRoom)
}

/// For each cell, the number of floor cells that are joined to it.
fn area_sizes(grid: &Grid, topology: Topology) -> Vec<usize> {
    let size = grid.size();
    let mut areas = vec![0; size.id_count()];
    let mut field = DistanceField::default();
    field.reset(topology, grid.wall_ids());
    for id in grid.floor().map(|cell| size.id(cell)) {
        if field.at(id).is_none() {
            field.spread(&[id], &[]);
            let area = field.reached().len();
            field.reached().for_each(|cell| areas[size.id(cell).index()] = area);
        }
    }
    areas
}
