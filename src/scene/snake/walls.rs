//! Walls as rounded shapes with a light rim, of one piece with the board's edge.

use super::BoardLayout;
use crate::{
    grid::{Cell, Grid},
    scene::{Canvas, Palette, PixelRect, Point, canvas::coverage},
};

fn rim_pixels(layout: BoardLayout) -> i32 {
    (layout.cell_pixels() / 12).max(1) as i32
}

/// Lines the board's edge wherever floor meets it. The floor is painted afterwards.
pub(super) fn paint_edge_rim(canvas: &mut Canvas, layout: BoardLayout, palette: &Palette, grid: &Grid) {
    let (last_row, last_column) = (grid.size().height() - 1, grid.size().width() - 1);
    for cell in grid.floor().filter(|cell| [0, last_row].contains(&cell.row) || [0, last_column].contains(&cell.column))
    {
        canvas.fill(layout.rect(cell).shrunk(-rim_pixels(layout)), palette.wall);
    }
}

/// Paints one wall cell. Each quarter's shape follows from the three cells that touch its corner.
pub(super) fn paint(canvas: &mut Canvas, layout: BoardLayout, palette: &Palette, grid: &Grid, cell: Cell) {
    let (rect, half) = (layout.rect(cell), layout.cell_pixels().div_ceil(2) as i32);
    let rim = rim_pixels(layout);
    let is_wall = |rows: i16, columns: i16| {
        grid.is_wall(Cell::new(cell.row.wrapping_add_signed(rows), cell.column.wrapping_add_signed(columns)))
    };
    for (rows, y) in [(-1, rect.top), (1, rect.bottom)] {
        for (columns, x) in [(-1, rect.left), (1, rect.right)] {
            let corner = Point::new(x as f32, y as f32);
            let inwards = |across: i32, down: i32| {
                corner - Point::new(f32::from(columns) * across as f32, f32::from(rows) * down as f32)
            };
            let patch = |across: i32, down: i32| PixelRect::around(corner, inwards(across, down), 0.0);
            let (beside, over) = (is_wall(0, columns), is_wall(rows, 0));
            if !beside && !over {
                canvas.shade(patch(half, half), |point| {
                    let outside = (point - inwards(half, half)).length() - half as f32;
                    (palette.wall.mix(palette.edge, coverage(outside + rim as f32)), coverage(outside))
                });
                continue;
            }
            canvas.fill(patch(half, half), palette.edge);
            if !(beside && over && is_wall(rows, columns)) {
                canvas.fill(patch(if over { rim } else { half }, if beside { rim } else { half }), palette.wall);
            }
        }
    }
}
