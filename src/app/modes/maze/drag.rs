//! What a drag over the maze does. That is settled by the cell on which it starts.

use crate::{
    grid::Cell,
    maze::{Ground, editor::Editor},
};

pub enum Drag {
    /// Paints on from this cell.
    Pen {
        ground: Ground,
        at: Cell,
    },
    Entrance,
    Exit {
        at: Cell,
    },
}

impl Drag {
    /// From a cell that the brush has painted already, it erases.
    pub fn start(editor: &mut Editor, cell: Cell, brush: Ground) -> Self {
        editor.end_stroke();
        let maze = editor.maze();
        let mut drag = if maze.is_exit(cell) {
            Self::Exit { at: cell }
        } else if cell == maze.entrance() {
            Self::Entrance
        } else {
            Self::Pen { ground: if maze.ground(cell) == brush { Ground::PLAIN } else { brush }, at: cell }
        };
        drag.go_to(editor, cell);
        drag
    }

    pub fn go_to(&mut self, editor: &mut Editor, cell: Cell) {
        match self {
            Self::Pen { ground, at } => editor.stroke(std::mem::replace(at, cell), cell, *ground),
            Self::Entrance => _ = editor.move_entrance(cell),
            Self::Exit { at } => {
                if editor.move_exit(*at, cell) {
                    *at = cell;
                }
            }
        }
    }
}
