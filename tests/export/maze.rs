use std::fs;

use crate::{
    TestFolder,
    pictures::{Picture, gif_frames},
    refusal,
};

fn folder_with_maze(text: &str) -> TestFolder {
    let folder = TestFolder::new();
    fs::write(folder.path("maze.txt"), text).unwrap();
    folder
}

const CLASSROOM: &str = include_str!("../../assets/mazes/classroom.txt");

#[test]
fn a_search_shows_each_step_and_ends_on_the_picture_of_the_result() {
    let folder = folder_with_maze(CLASSROOM);
    let printed = folder.run("maze solve maze.txt --output search.gif --seconds 4 --fps 10").stdout;
    assert_eq!(printed, folder.run("maze solve maze.txt").stdout);
    folder.run("maze solve maze.txt --output result.png");

    let (mut frames, delays) = gif_frames(&folder.path("search.gif"));
    assert_eq!(delays.iter().sum::<u16>(), 400);
    assert!(frames.last().unwrap().matches(&Picture::png(&folder.path("result.png"))));
    frames.dedup();
    assert_eq!(frames.len(), 1 + 15);
}

#[test]
fn a_maze_with_no_path_is_drawn_by_every_solver() {
    let folder = folder_with_maze("#####\n#S#E#\n#####\n");
    for solver in
        ["backtrack", "bfs", "a-star", "greedy", "bidirectional", "dead-end-fill", "jump-point", "wall-follower"]
    {
        let solve = format!("maze solve maze.txt --solver {solver} --output {solver}.gif --seconds 0.2");
        assert_eq!(folder.command(&solve).output().unwrap().status.code(), Some(1));
        assert_eq!(gif_frames(&folder.path(&format!("{solver}.gif"))).0.len(), 4);
    }
}

#[test]
fn at_a_set_pace_each_step_of_searches_side_by_side_or_of_a_generation_stays_that_long() {
    let folder = folder_with_maze(CLASSROOM);
    for (command, steps) in [
        ("solve maze.txt --solver backtrack,bfs --pseudocode --numbers", 22),
        ("generate --size 5x5 --seed 1 --pseudocode", 9),
    ] {
        folder.run(&format!("maze {command} --pace 1.5 --fps 2 --output clip.gif"));
        let (mut frames, delays) = gif_frames(&folder.path("clip.gif"));
        frames.dedup();
        assert_eq!((frames.len(), delays.iter().sum::<u16>()), (steps + 1, 150 * (steps as u16 + 1) + 200));
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_search_becomes_a_video() {
    let folder = folder_with_maze(CLASSROOM);
    folder.run("maze solve maze.txt --output search.mp4 --seconds 0.5 --cell-size 33");
    assert_eq!(&fs::read(folder.path("search.mp4")).unwrap()[4..8], b"ftyp");
}

#[test]
fn cells_that_are_too_large_are_refused() {
    let folder = folder_with_maze(&format!("{}\n", "0".repeat(30)).repeat(3));
    for (size, cause) in [("256", "choose smaller cells"), ("4000000000", "from 1 to 256")] {
        let message = refusal(&mut folder.command(&format!("maze solve maze.txt --output out.png --cell-size {size}")));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.names(), ["maze.txt"]);
}
