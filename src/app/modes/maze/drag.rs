//! What a drag over the maze does. That is settled by the cell on which it starts.

use crate::{grid::Cell, maze::editor::Editor};

pub enum Drag {
    /// Draws walls or erases them, on from this cell.
    Pen {
        wall: bool,
        at: Cell,
    },
    Entrance,
    Exit {
        at: Cell,
    },
}

impl Drag {
    pub fn start(editor: &mut Editor, cell: Cell) -> Self {
        editor.end_stroke();
        let maze = editor.maze();
        let mut drag = if maze.is_exit(cell) {
            Self::Exit { at: cell }
        } else if cell == maze.entrance() {
            Self::Entrance
        } else {
            Self::Pen { wall: !maze.grid().is_wall(cell), at: cell }
        };
        drag.go_to(editor, cell);
        drag
    }

    pub fn go_to(&mut self, editor: &mut Editor, cell: Cell) {
        match self {
            Self::Pen { wall, at } => editor.stroke(std::mem::replace(at, cell), cell, *wall),
            Self::Entrance => _ = editor.move_entrance(cell),
            Self::Exit { at } => {
                if editor.move_exit(*at, cell) {
                    *at = cell;
                }
            }
        }
    }
}
