//! The floor, and walls as rounded shapes with a light rim, of one piece with the board's edge.

use tailchaser_grid::{Cell, Direction};
use tailchaser_snake::game::Position;

use super::BoardLayout;
use crate::scene::{Drawing, Outline, Palette, PixelRect, Point, Shape};

pub(super) fn draw(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, position: &Position) {
    let (board, edge) = (PixelRect::at(0, 0, layout.extent()), layout.edge_pixels() as i32);
    let (floor, walls) = (Shape::fill(board.shrunk(edge), palette.floor[0]), position.grid().walls());
    let corners = floor.bounds.corners();
    let edge_colour = if position.rules().wraps() { palette.floor[0] } else { palette.edge };
    for (index, corner) in corners.into_iter().enumerate() {
        drawing.add(Shape::line(corner, corners[(index + 1) % 4], 2.0 * edge as f32, edge_colour));
    }
    draw_border(drawing, layout, palette, position);
    if layout.is_detailed() {
        let outline = Outline::Chequer { side: layout.cell_pixels(), other: palette.floor[1] };
        drawing.add(Shape { outline, ..floor });
        walls.for_each(|cell| draw_wall(drawing, layout, palette, position, cell));
    } else {
        drawing.add(floor);
        drawing.extend(walls.map(|cell| Shape::fill(layout.rect(cell), palette.wall)));
    }
}

fn rim_pixels(layout: BoardLayout) -> i32 {
    (layout.cell_pixels() / 12).max(1) as i32
}

/// A rim where floor meets a solid edge, and a dotted line along one that wraps. The floor is drawn afterwards.
fn draw_border(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, position: &Position) {
    let (rim, pixels) = (rim_pixels(layout), layout.cell_pixels() as f32);
    for (cell, side) in position.size().cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
        if position.size().neighbour(cell, side).is_some() {
            continue;
        }
        let beyond = position.neighbour(cell, side);
        let [is_wall, meets_wall] =
            [Some(cell), beyond].map(|cell| cell.is_none_or(|cell| position.grid().is_wall(cell)));
        let on_edge = layout.centre(cell) + Point::unit(side) * (pixels + layout.edge_pixels() as f32) * 0.5;
        let dash = |share: f32, width: f32, colour| {
            let arm = Point::unit(side).across() * (pixels * share - width / 2.0).max(0.0);
            Shape::fill(PixelRect::around(on_edge - arm, on_edge + arm, width / 2.0), colour)
        };
        if beyond.is_some() && (is_wall || meets_wall) {
            drawing.add(dash(0.5, layout.edge_pixels() as f32, palette.edge));
        } else if beyond.is_some() {
            drawing.add(dash(0.22, rim as f32 - 1.0, palette.accent.mix(palette.floor[0], 0.35)));
        }
        if !is_wall && meets_wall && layout.is_detailed() {
            drawing.add(Shape::fill(layout.rect(cell).shrunk(-rim), palette.wall));
        }
    }
}

/// Each quarter's shape follows from the three cells that touch its corner.
fn draw_wall(drawing: &mut Drawing, layout: BoardLayout, palette: &Palette, position: &Position, cell: Cell) {
    let (rect, half) = (layout.rect(cell), layout.cell_pixels().div_ceil(2) as i32);
    let rim = rim_pixels(layout);
    let is_wall = |rows: i16, columns: i16| {
        position.grid().is_wall(Cell::new(cell.row.wrapping_add_signed(rows), cell.column.wrapping_add_signed(columns)))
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
