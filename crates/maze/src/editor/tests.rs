use super::*;

fn empty(side: usize) -> Editor<()> {
    let last = side as u16 - 1;
    let maze = Maze::new(Grid::open(Size::new(side, side).unwrap()), Cell::new(0, 0), [Cell::new(last, last)]);
    Editor::new(maze.unwrap(), ())
}

#[test]
fn a_line_has_no_gaps_and_no_detours() {
    let size = Size::new(7, 6).unwrap();
    for (from, to) in size.cells().flat_map(|from| size.cells().map(move |to| (from, to))) {
        let cells: Vec<Cell> = line(from, to).collect();
        assert_eq!((cells[0], cells[cells.len() - 1], cells.len() as u32), (from, to, from.distance(to) + 1));
        assert!(cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
    }
}

#[test]
fn a_stroke_spares_the_ends_and_is_undone_whole() {
    let mut editor = empty(3);
    let before = editor.maze().clone();
    editor.stroke(Cell::new(0, 0), Cell::new(0, 2), CellKind::Wall);
    editor.stroke(Cell::new(0, 2), Cell::new(9, 2), CellKind::Wall);
    editor.end_stroke();
    let after: Maze = "S##\n..#\n..E".parse().unwrap();
    assert_eq!(editor.maze(), &after);
    editor.undo();
    assert_eq!((editor.maze(), editor.can_undo()), (&before, false));
    editor.redo();
    assert_eq!((editor.maze(), editor.can_redo()), (&after, false));
}

#[test]
fn costs_go_round_walls_and_outlast_undo_redo_and_resizing() {
    let mut editor = Editor::new("S#.\n..E".parse().unwrap(), ());
    let before = editor.maze().clone();
    editor.stroke(Cell::new(0, 0), Cell::new(0, 2), CellKind::Floor(5));
    editor.stroke(Cell::new(0, 2), Cell::new(1, 2), CellKind::Floor(9));
    let costs = |maze: &Maze| maze.grid().floor().map(|cell| maze.cost(cell)).collect::<Vec<_>>();
    editor.undo();
    assert_eq!(editor.maze(), &before);
    editor.redo();
    assert_eq!(costs(editor.maze()), [5, 9, 1, 1, 9]);
    assert_eq!(costs(&resized(editor.maze(), Size::new(4, 2).unwrap())), [5, 9, 1, 1, 1, 9, 1]);
}

#[test]
fn unsaved_changes_follow_undo_and_redo() {
    let mut editor = empty(4);
    editor.stroke(Cell::new(1, 1), Cell::new(1, 2), CellKind::PLAIN);
    assert_eq!((editor.has_unsaved_changes(), editor.revision()), (false, 0), "nothing changed");
    editor.stroke(Cell::new(1, 1), Cell::new(1, 2), CellKind::Wall);
    assert!(editor.has_unsaved_changes());
    editor.mark_saved();
    editor.undo();
    assert!(editor.has_unsaved_changes());
    editor.redo();
    assert_eq!((editor.has_unsaved_changes(), editor.revision()), (false, 3));
    editor.undo();
    editor.move_entrance(Cell::new(2, 2));
    assert_eq!((editor.has_unsaved_changes(), editor.can_redo()), (true, false));
}

#[test]
fn ends_move_only_to_vacant_cells() {
    let mut editor = Editor::new(Maze::classroom(), ());
    for taken in [Cell::new(0, 0), Cell::new(4, 4), Cell::new(9, 9)] {
        assert!(!editor.move_entrance(taken));
    }
    assert!(!editor.move_exit(Cell::new(4, 4), Cell::new(1, 1)));
    editor.toggle_exit(Cell::new(4, 4));
    assert_eq!(editor.maze(), &Maze::classroom());
    assert!(editor.move_entrance(Cell::new(2, 1)) && editor.move_exit(Cell::new(4, 4), Cell::new(1, 3)));
    assert_eq!((editor.maze().entrance(), editor.maze().exits()), (Cell::new(2, 1), &[Cell::new(1, 3)][..]));
    editor.undo();
    assert_eq!(editor.maze(), &Maze::classroom());
}

#[test]
fn resizing_moves_the_outer_wall_and_keeps_the_ends() {
    let mut editor = Editor::new(Maze::classroom(), ());
    editor.replace(resized(editor.maze(), Size::new(8, 5).unwrap()));
    assert_eq!(editor.maze(), &"########\n#S#.#..#\n#.#....#\n#...E..#\n########".parse().unwrap());
    editor.undo();
    assert_eq!(editor.maze(), &Maze::classroom());
    for size in Size::new(9, 9).unwrap().cells().map(|cell| Size::clamped(cell.column, cell.row)) {
        let maze = resized(&Maze::classroom(), size);
        assert_eq!(Maze::new(maze.grid().clone(), maze.entrance, maze.exits.clone()), Ok(maze));
    }
}

#[test]
fn the_history_forgets_its_oldest_changes() {
    let mut editor = empty(100);
    editor.history_limit = 35_000;
    for side in 101..=110 {
        editor.replace(resized(editor.maze(), Size::new(side, 100).unwrap()));
    }
    while editor.can_undo() {
        editor.undo();
    }
    assert_eq!(editor.maze().size().width(), 107);
}

#[test]
fn erasing_costs_spares_walls_and_erasing_walls_spares_costs() {
    let (from, to) = (Cell::new(0, 0), Cell::new(0, 3));
    for (brush, left) in [
        (CellKind::Floor(5), [CellKind::PLAIN, CellKind::Wall]),
        (CellKind::Wall, [CellKind::Floor(5), CellKind::PLAIN]),
    ] {
        let mut editor = Editor::new("S.#.\n...E".parse().unwrap(), ());
        editor.stroke(from, to, CellKind::Floor(5));
        editor.erase(from, to, brush);
        assert_eq!([1, 2].map(|column| editor.maze().kind(Cell::new(0, column))), left);
    }
}

#[test]
fn a_maze_comes_back_with_its_own_source_and_as_saved_as_it_was() {
    let mut editor = Editor::new(Maze::classroom(), "first");
    editor.open(Maze::classroom(), "second");
    editor.move_entrance(Cell::new(2, 1));
    editor.open("S.E".parse().unwrap(), "third");
    let seen = [Editor::undo, Editor::undo, Editor::undo, Editor::redo, Editor::redo, Editor::redo].map(|step| {
        step(&mut editor);
        (editor.source, editor.has_unsaved_changes())
    });
    let [edited, second] = [true, false].map(|is_unsaved| ("second", is_unsaved));
    assert_eq!(seen, [edited, second, ("first", false), second, edited, ("third", false)]);
}
