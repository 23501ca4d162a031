use std::fs;

use proptest::prelude::*;
use tailchaser::maze::{Format, Maze, ReadOptions};

use crate::{any_maze, seeded};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_saved_maze_opens_the_same_or_saving_says_what_is_lost(maze in any_maze()) {
        for &format in Format::ALL {
            let mut bytes = Vec::new();
            maze.write(&mut bytes, format).unwrap();
            let read = Maze::read(&bytes[..], &ReadOptions::default()).unwrap();
            prop_assert_eq!(read.grid(), maze.grid(), "{:?}", format);
            prop_assert!(read == maze || maze.lost_in(format).is_some(), "{:?}", format);
            prop_assert!(read != maze || maze.lost_in(format).is_none() || maze.is_exit(maze.entrance()));
        }
    }
}

#[test]
fn the_name_picks_the_format_and_an_unknown_one_spares_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let maze: Maze = "####\n#ES#\n####".parse().unwrap();
    for (name, contents, loses_ends) in [
        ("a.txt", "####\n#ES#\n####\n", false),
        ("a.CSV", "1,1,1,1\n1,0,0,1\n1,1,1,1\n", true),
        ("a.json", "[[1,1,1,1],\n [1,0,0,1],\n [1,1,1,1]]\n", true),
    ] {
        let path = folder.path().join(name);
        assert_eq!(maze.save(&path).unwrap().is_some(), loses_ends);
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
    let photo = folder.path().join("a.jpg");
    fs::write(&photo, "old").unwrap();
    assert!(maze.save(&photo).unwrap_err().to_string().starts_with("the name must end in one of .txt, .png"));
    assert_eq!(fs::read_to_string(photo).unwrap(), "old");
}
