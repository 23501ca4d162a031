use super::*;
use crate::{
    game::Seed,
    grid::Size,
    maze::{Catalog, Order},
    scene::PixelSize,
};

const PALETTE: &Palette = &Palette::DARK;
const OUTSIDE: Colour = Colour::hex(0xff00ff);

fn search(maze: &Maze, solver: &str, step: usize) -> Playback {
    let mut playback = Playback::new(maze, Catalog::default().solver(solver).unwrap(), Order::default());
    playback.seek(step);
    playback
}

fn generated(side: usize) -> Maze {
    Catalog::default().generator("wilson").unwrap().generate(Size::new(side, side).unwrap(), Seed(1), 10).unwrap()
}

fn paint(playback: &Playback, layout: MazeLayout, size: PixelSize) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.reset(size, OUTSIDE);
    MazeScene { maze: playback.maze(), search: Some(playback), palette: PALETTE, layout }.paint(&mut canvas);
    canvas
}

fn pixel(canvas: &Canvas, point: Point) -> [u8; 4] {
    canvas.pixels()[point.y as usize * canvas.size().width as usize + point.x as usize]
}

#[test]
fn the_classroom_maze_shows_each_mark_in_its_colour_and_the_path_as_a_line() {
    let (playback, size) = (search(&Maze::classroom(), "backtrack", 7), PixelSize::new(400, 400));
    let layout = MazeView::default().layout(playback.maze().size(), PixelRect::at(0, 0, size), 14);
    let canvas = paint(&playback, layout, size);
    let at =
        |row, column, x, y| pixel(&canvas, layout.centre(Cell::new(row, column)) + Point::new(x, y) * layout.zoom());
    for (row, column, colour) in [
        (0, 0, PALETTE.maze_wall),
        (1, 1, PALETTE.entrance),
        (1, 3, PALETTE.passage),
        (2, 1, PALETTE.path),
        (4, 1, PALETTE.dead_end),
        (4, 4, PALETTE.exit),
    ] {
        assert_eq!(at(row, column, -0.33, 0.0), colour.rgba(), "{row},{column}");
    }
    assert_eq!([at(3, 1, 0.0, -0.45), at(3, 1, 0.45, 0.0)], [PALETTE.path_line.rgba(); 2]);
    assert_eq!(at(3, 1, 0.0, 0.4), PALETTE.path.rgba(), "the line does not lead into the dead end");
    assert_eq!(at(3, 3, 0.0, -0.47), PALETTE.current.rgba());
}

#[test]
fn a_path_stays_in_sight_at_many_cells_to_a_pixel() {
    let (playback, size) = (search(&generated(401), "bfs", usize::MAX), PixelSize::new(90, 90));
    let layout = MazeView::default().layout(playback.maze().size(), PixelRect::at(0, 0, size), 0);
    let canvas = paint(&playback, layout, size);
    let shown = playback.path().iter().filter(|&&cell| pixel(&canvas, layout.centre(cell)) == PALETTE.thin_path.rgba());
    assert!(shown.count() * 2 > playback.path().len());
}

#[test]
fn any_room_and_zoom_paints_the_room_and_nothing_else() {
    let size = PixelSize::new(120, 100);
    for playback in [search(&Maze::classroom(), "a-star", 9), search(&generated(301), "bidirectional", 9000)] {
        for (width, height) in [(0, 0), (1, 1), (9, 70), (100, 30), (100, 80)] {
            let room = PixelRect::at(10, 10, PixelSize::new(width, height));
            let layout = |view: MazeView| view.layout(playback.maze().size(), room, 12);
            let mut view = MazeView::default();
            for _ in 0..12 {
                let canvas = paint(&playback, layout(view), size);
                let untouched = canvas.pixels().iter().filter(|&&pixel| pixel == OUTSIDE.rgba()).count();
                assert_eq!(untouched as u32, size.width * size.height - width * height);
                view.zoom_at(layout(view), Point::new(50.0, 40.0), 1.9);
                view.pan(layout(view), Point::new(-7.0, 3.0));
            }
        }
    }
}
