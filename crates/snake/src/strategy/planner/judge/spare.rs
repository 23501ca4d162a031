//! How far the spare of an odd floor could travel with the head.
//!
//! A snake that fills each cell as the tail leaves it always has one cell of the commoner colour over. If that stays
//! behind, each food on it costs up to a lap. It can move on only where the head can fill the old body's cells in
//! another order. Call two body cells side by side a *fold*. Counting the colours before and after a body cell of the
//! commoner colour shows that two folds must span it which begin on that colour. And a fold is of use only if both its
//! cells are free at once, so the fewer the free cells, the tighter it must be.

use glam::Vec4;
use tailchaser_grid::CellId;

use super::floor::{Body, Floor};

/// The lengths of fold that are counted apart.
const REACHES: [f32; 4] = [3.0, 5.0, 9.0, 17.0];
pub(super) const SPARE_FEATURES: usize = 4 * 6;

pub(super) struct Spare {
    /// For each time, how many more folds of each reach span the cell that is then left than the one before.
    folds: Vec<Vec4>,
}

impl Spare {
    /// There is one if one colour has one cell more than the other.
    pub fn of(floor: &Floor) -> Option<Self> {
        let surplus: i32 = floor.ids.iter().map(|&id| i32::from(floor.site(id).colour)).sum();
        (floor.topology.is_chequered() && surplus == 1).then(|| Self { folds: vec![Vec4::ZERO; floor.ids.len() + 3] })
    }

    /// The head can get to it after `picked_up` moves. Nearer stretches of the body count for more.
    pub fn measure(&mut self, floor: &Floor, body: Body, free: &[CellId], picked_up: usize) -> [[f32; 4]; 6] {
        self.find_folds(floor, body, free);
        let (length, lap) = (body.ids.len(), floor.ids.len() as f32);
        let to_go = (free.len() * free.len() / 4 + 2) as f32;
        // How far it gets from where it is picked up, by a strict and a lenient count, and from the head. Then the
        // folds in the newest body, and in all of it.
        let [mut strict, mut lenient, mut from_head, mut newest, mut all, mut spanning] = [Vec4::ZERO; 6];
        let mut kept = [Vec4::ONE; 3];
        let first = usize::from(floor.site(body.ids[0]).colour < 0);
        spanning += self.folds[0] * first as f32;
        for time in (first + 1..=length).step_by(2) {
            spanning += self.folds[time - 1] + self.folds[time];
            let (passes, held) = ((spanning - 1.0).clamp(Vec4::ZERO, Vec4::ONE), f32::from(time >= picked_up));
            for (kept, risk) in kept.iter_mut().zip([held, 0.3 * held, 0.7]) {
                // It never quite comes to nothing, since subnormal numbers are slow.
                *kept = (*kept * (1.0 - (1.0 - passes) * risk)).max(Vec4::splat(1e-6));
            }
            let since_picked_up = held * 2.0 / (time.saturating_sub(picked_up) as f32 + 4.0);
            strict += kept[0] * since_picked_up;
            lenient += kept[1] * since_picked_up;
            from_head += kept[2] * (2.0 / (time as f32 + 4.0) * (2.0 - time as f32 / to_go).clamp(0.0, 1.0));
            newest += passes * (0.4 * (1.0 - (length - time) as f32 / (8.0 + 0.15 * lap)).max(0.0));
            all += passes * (6.0 / lap);
        }
        let (wait, [tight, loose, ..]) = (picked_up as f32, (kept[0] * f32::from(picked_up > 0)).to_array());
        let rest = [2.0 * wait / lap, 4.0 / (4.0 + wait), tight, loose].into();
        [strict, lenient, from_head, newest, all, rest].map(Vec4::into)
    }

    fn find_folds(&mut self, floor: &Floor, body: Body, free: &[CellId]) {
        self.folds.fill(Vec4::ZERO);
        let length = body.ids.len();
        for &id in free.iter().chain(body.ids).filter(|&&id| floor.site(id).colour > 0) {
            let start = body.clear[id.index()] as usize;
            for next in floor.site(id).around {
                let end = body.clear[next.index()] as usize;
                // A free cell beside the newest body may be laid at once.
                let end = if end == 0 && start > 0 { length + 1 + (length + start) % 2 } else { end };
                if end > start + usize::from(start > 0) && end <= start + REACHES[3] as usize {
                    let fits = (Vec4::from(REACHES) - (end - start - 1) as f32).clamp(Vec4::ZERO, Vec4::ONE);
                    self.folds[start] += fits;
                    self.folds[end] -= fits;
                }
            }
        }
    }
}
