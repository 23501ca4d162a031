//! What a drag over the maze does. That is settled by the cell on which it starts.

use tailchaser_grid::Cell;
use tailchaser_maze::{CellKind, editor::Editor};

pub enum Drag {
    /// Paints or erases on from this cell.
    Pen {
        brush: CellKind,
        erases: bool,
        at: Cell,
    },
    Entrance,
    Exit {
        at: Cell,
    },
}

impl Drag {
    /// From a cell that the brush has painted already, it erases.
    pub fn start<Source>(editor: &mut Editor<Source>, cell: Cell, brush: CellKind) -> Self {
        editor.end_stroke();
        let maze = editor.maze();
        let mut drag = if maze.is_exit(cell) {
            Self::Exit { at: cell }
        } else if cell == maze.entrance() {
            Self::Entrance
        } else {
            Self::Pen { brush, erases: maze.kind(cell) == brush, at: cell }
        };
        drag.go_to(editor, cell);
        drag
    }

    pub fn go_to<Source>(&mut self, editor: &mut Editor<Source>, cell: Cell) {
        match self {
            Self::Pen { brush, erases: true, at } => editor.erase(std::mem::replace(at, cell), cell, *brush),
            Self::Pen { brush, erases: false, at } => editor.stroke(std::mem::replace(at, cell), cell, *brush),
            Self::Entrance => _ = editor.move_entrance(cell),
            Self::Exit { at } => {
                if editor.move_exit(*at, cell) {
                    *at = cell;
                }
            }
        }
    }
}
