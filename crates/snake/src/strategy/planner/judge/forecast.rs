//! What it costs to leave a cell out of reach.
//!
//! A food falls on a given cell once in as many times as there are free cells, and the snake must then wait until it
//! can get there. That is cheap while the board is empty, and costs whole laps at the end.

pub(super) struct Forecast {
    /// The free cells that it is for.
    free: usize,
    side: f32,
    losses: Vec<f32>,
}

impl Forecast {
    /// One that looks a lap ahead.
    pub fn new(floor_cells: usize) -> Self {
        Self { free: 0, side: (floor_cells as f32).sqrt(), losses: vec![0.0; floor_cells + 2] }
    }

    /// Looks ahead from a meal that leaves this many cells free. The food that appears at once is not counted.
    pub fn set(&mut self, free: usize) {
        if std::mem::replace(&mut self.free, free) == free {
            return;
        }
        let (last, mut time, mut variance) = (self.losses.len() - 1, 0.0, 0.0);
        // At first these are the changes in the rate at which foods fall on the cell.
        self.losses.fill(0.0);
        for left in (1..free).rev() {
            let moves = self.moves_to_food(left + 1);
            (time, variance) = (time + moves, variance + moves * moves / 3.0);
            // The food appears at any time in an even spread with that variance.
            let spread = (3.0 * variance).sqrt();
            let (first, end) = ((time - spread) as usize, (time + spread) as usize + 1);
            if first >= last {
                break;
            }
            let rate = 1.0 / (left as f32 * (end - first) as f32);
            self.losses[first] += rate;
            self.losses[end.min(last)] -= rate;
        }
        let (mut rate, mut fallen, mut waited) = (0.0, 0.0, 0.0_f32);
        for loss in &mut self.losses {
            rate += std::mem::replace(loss, waited.max(0.0));
            (fallen, waited) = (fallen + rate, waited + fallen);
        }
    }

    /// A rough fit to the planner's games: half way along a corridor, or half way round a wider space.
    fn moves_to_food(&self, free: usize) -> f32 {
        let free = free as f32;
        ((free + 1.0) / 2.0).min((2.7 * free.sqrt() - 3.0).max(4.0)).min(1.3 * self.side)
    }

    /// The moves that are expected to be lost on a cell that is out of reach for this long.
    #[inline]
    pub fn loss(&self, moves: usize) -> f32 {
        self.losses[moves.min(self.losses.len() - 1)]
    }
}
