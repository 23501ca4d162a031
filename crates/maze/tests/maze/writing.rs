use std::fs;

use proptest::prelude::*;
use tailchaser_grid::Cell;
use tailchaser_maze::{Format, Maze};

use crate::{
    any_maze,
    questions::{has_path, readings},
    seeded,
};

/// The maze in a file that we wrote. It may be asked about only where its walls are a maze themselves: a way from
/// corner to corner, or rooms within an open rim. Those very bytes may come from someone who means 1 as open.
pub fn read_back(bytes: &[u8], written: &Maze) -> Maze {
    let mut readings = readings(bytes);
    if let [_, inverse] = &readings[..] {
        let (size, grid) = (written.size(), written.grid());
        let last = Cell::new(size.height() - 1, size.width() - 1);
        let on_edge = |cell: &Cell| cell.row.is_multiple_of(last.row) || cell.column.is_multiple_of(last.column);
        let is_rats = (inverse.entrance(), inverse.exits()) == (Cell::new(0, 0), &[last][..]);
        assert!(size.cells().all(|cell| inverse.grid().is_wall(cell) != grid.is_wall(cell)) && has_path(inverse));
        assert!(is_rats || grid.walls().filter(on_edge).count() <= 2);
        assert!(bytes.iter().all(|byte| b"01 ,\t\n[]".contains(byte)));
    }
    assert!(readings.len() <= 2);
    readings.swap_remove(0)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_saved_maze_opens_the_same_or_saving_says_what_is_lost(maze in any_maze()) {
        for &format in Format::ALL {
            let mut bytes = Vec::new();
            maze.write(&mut bytes, format).unwrap();
            let read = read_back(&bytes, &maze);
            prop_assert_eq!(read.grid(), maze.grid(), "{:?}", format);
            prop_assert_eq!(read == maze, maze.lost_in(format).is_none(), "{:?}", format);
            prop_assert!(read == maze || !matches!(format, Format::Drawn | Format::Png), "{:?}", format);
        }
    }
}

#[test]
fn the_name_picks_the_format_and_an_unknown_one_spares_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let maze: Maze = "####\n#SE#\n####".parse().unwrap();
    for (name, contents) in [
        ("a.txt", "####\n#SE#\n####\n"),
        ("a.CSV", "1,1,1,1\n1,0,0,1\n1,1,1,1\n"),
        ("a.json", "[[1,1,1,1],\n [1,0,0,1],\n [1,1,1,1]]\n"),
    ] {
        let path = folder.path().join(name);
        maze.save(&path).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
    let photo = folder.path().join("a.jpg");
    fs::write(&photo, "old").unwrap();
    assert!(maze.save(&photo).unwrap_err().to_string().starts_with("the name must end in one of .txt, .png"));
    assert_eq!(fs::read_to_string(photo).unwrap(), "old");
}

#[test]
fn saving_refuses_a_format_that_would_lose_the_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (maze, path) = ("####\n#ES#\n####".parse::<Maze>().unwrap(), folder.path().join("a.csv"));
    fs::write(&path, "old").unwrap();
    assert_eq!(
        maze.save(&path).unwrap_err().to_string(),
        ".csv holds only the walls, so this maze would lose its entrance and exits; .txt and .png hold all of it"
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}
