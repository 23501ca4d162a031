//! The floor, and walls as rounded shapes with a light rim, of one piece with the board's edge.

use super::BoardLayout;
use crate::{
    grid::{Cell, Grid},
    scene::{Drawing, Form, Palette, PixelRect, Point, Shape},
};

pub(super) fn draw(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, grid: &Grid) {
    let (board, edge) = (PixelRect::at(0, 0, layout.extent()), layout.edge_pixels() as i32);
    let floor = Shape::fill(board.shrunk(edge), palette.floor[0]);
    let corners = floor.bounds.corners();
    for (index, corner) in corners.into_iter().enumerate() {
        drawing.add(Shape::line(corner, corners[(index + 1) % 4], 2.0 * edge as f32, palette.edge));
    }
    if layout.is_detailed() {
        draw_edge_rim(drawing, layout, palette, grid);
        drawing.add(Shape { form: Form::Chequer { side: layout.cell_pixels(), other: palette.floor[1] }, ..floor });
        grid.walls().for_each(|cell| draw_wall(drawing, layout, palette, grid, cell));
    } else {
        drawing.add(floor);
        drawing.extend(grid.walls().map(|cell| Shape::fill(layout.rect(cell), palette.wall)));
    }
}

fn rim_pixels(layout: BoardLayout) -> i32 {
    (layout.cell_pixels() / 12).max(1) as i32
}

/// Lines the board's edge wherever floor meets it. The floor is drawn afterwards.
fn draw_edge_rim(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, grid: &Grid) {
    let (last_row, last_column) = (grid.size().height() - 1, grid.size().width() - 1);
    let outer =
        grid.floor().filter(|cell| [0, last_row].contains(&cell.row) || [0, last_column].contains(&cell.column));
    drawing.extend(outer.map(|cell| Shape::fill(layout.rect(cell).shrunk(-rim_pixels(layout)), palette.wall)));
}

/// Each quarter's shape follows from the three cells that touch its corner.
fn draw_wall(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, grid: &Grid, cell: Cell) {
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
                let round = |radius: i32, colour| Shape::disc(inwards(half, half), radius as f32, colour);
                drawing.extend(
                    [round(half, palette.wall), round(half - rim, palette.edge)]
                        .map(|disc| disc.cut(patch(half, half))),
                );
                continue;
            }
            drawing.add(Shape::fill(patch(half, half), palette.edge));
            if !(beside && over && is_wall(rows, columns)) {
                let lining = patch(if over { rim } else { half }, if beside { rim } else { half });
                drawing.add(Shape::fill(lining, palette.wall));
            }
        }
    }
}
