//! Sharing an area out among the lanes that stand side by side.

use tailchaser_grid::Size;

use crate::scene::{PixelRect, PixelSize};

/// The number of columns that gives `count` mazes the largest cells, if a caption takes this much of each one's height.
pub fn best_columns(count: usize, maze: Size, area: PixelSize, caption: u32) -> usize {
    let zoom = |columns: usize| {
        let (width, height) = (area.width as f32 / columns as f32, area.height as f32 / count.div_ceil(columns) as f32);
        (width / f32::from(maze.width())).min((height - caption as f32) / f32::from(maze.height()))
    };
    // Three columns for four would leave one alone in its row.
    let choices = (1..=count).filter(|&columns| columns <= 2 || columns == count);
    choices.max_by(|&one, &other| zoom(one).total_cmp(&zoom(other))).unwrap_or(1)
}

/// Equal parts of `area`, in reading order, with a gap between them.
pub fn tiles(count: usize, columns: usize, area: PixelRect, gap: i32) -> Vec<PixelRect> {
    let side = |whole: u32, parts: usize| ((whole as i32 + gap) / parts.max(1) as i32 - gap).max(0);
    let (width, height) = (side(area.size().width, columns), side(area.size().height, count.div_ceil(columns)));
    let tile = |index: usize| {
        let (across, down) = ((index % columns) as i32 * (width + gap), (index / columns) as i32 * (height + gap));
        PixelRect::at(area.left + across, area.top + down, PixelSize::new(width as u32, height as u32))
    };
    (0..count).map(tile).collect()
}
