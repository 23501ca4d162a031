use tailchaser_grid::Size;
use tailchaser_maze::{Catalog, GeneratorOptions, SearchOptions};
use tailchaser_snake::game::Seed;

use super::*;
use crate::scene::PixelSize;

const PALETTE: &Palette = &Palette::DARK;
const OUTSIDE: Colour = Colour::hex(0xff00ff);

fn search(maze: &Maze, solver: &str, step: usize) -> Lane {
    let mut playback = Playback::new(maze, Catalog::default().solver(solver).unwrap(), SearchOptions::default());
    playback.seek(step);
    Lane::Search(playback)
}

fn generated(side: usize) -> Maze {
    Catalog::default()
        .generator("wilson")
        .unwrap()
        .generate(GeneratorOptions {
            loop_percent: 10,
            ..GeneratorOptions::new(Size::new(side, side).unwrap(), Seed(1))
        })
        .unwrap()
}

fn paint(lane: &Lane, shows_numbers: bool, layout: MazeLayout, size: PixelSize) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.reset(size, OUTSIDE);
    MazeScene { maze: lane.maze(), lane: Some(lane), shows_numbers, palette: PALETTE, layout }.paint(&mut canvas);
    canvas
}

fn pixel(canvas: &Canvas, point: Point) -> [u8; 4] {
    canvas.pixels()[point.y as usize * canvas.size().width as usize + point.x as usize]
}

#[test]
fn the_classroom_maze_shows_each_mark_in_its_colour_and_the_path_as_a_line() {
    let (playback, size) = (search(&Maze::classroom(), "backtrack", 7), PixelSize::new(400, 400));
    let layout = MazeView::default().layout(playback.maze().size(), PixelRect::at(0, 0, size), 14);
    let canvas = paint(&playback, false, layout, size);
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
    let canvas = paint(&playback, false, layout, size);
    let path = playback.search().unwrap().path();
    let visible = path.iter().filter(|&&cell| pixel(&canvas, layout.centre(cell)) == PALETTE.thin_path.rgba());
    assert!(visible.count() * 2 > path.len());
}

#[test]
fn any_area_and_zoom_paints_the_area_and_nothing_else() {
    let size = PixelSize::new(120, 100);
    for playback in [search(&Maze::classroom(), "a-star", 9), search(&generated(301), "bidirectional", 9000)] {
        for (width, height) in [(0, 0), (1, 1), (9, 70), (100, 30), (100, 80)] {
            let area = PixelRect::at(10, 10, PixelSize::new(width, height));
            let layout = |view: MazeView| view.layout(playback.maze().size(), area, 12);
            let mut view = MazeView::default();
            for _ in 0..12 {
                let canvas = paint(&playback, true, layout(view), size);
                let untouched = canvas.pixels().iter().filter(|&&pixel| pixel == OUTSIDE.rgba()).count();
                assert_eq!(untouched as u32, size.width * size.height - width * height);
                view.zoom_at(layout(view), Point::new(50.0, 40.0), 1.9);
                view.pan(layout(view), Point::new(-7.0, 3.0));
            }
        }
    }
}

#[test]
fn numbers_and_arrows_appear_where_cells_have_room_and_costly_terrain_shows_round_a_mark() {
    let mut maze: Maze = "S....\n.....\n....E".parse().unwrap();
    [Cell::new(0, 1), Cell::new(0, 4)].into_iter().for_each(|cell| maze.set_cost(cell, 9));
    let (lane, size) = (search(&maze, "a-star", 4), PixelSize::new(400, 240));
    let layout = MazeView::default().layout(maze.size(), PixelRect::at(0, 0, size), 0);
    let [plain, numbered] = [false, true].map(|shows_numbers| paint(&lane, shows_numbers, layout, size));
    let dark_pixels = |canvas: &Canvas, cell: Cell| {
        let PixelRect { left, top, right, bottom } = layout.rect(cell).shrunk(24);
        let points = (top..bottom).flat_map(|y| (left..right).map(move |x| Point::new(x as f32, y as f32)));
        points.filter(|&point| pixel(canvas, point) == PALETTE.pupil.rgba()).count()
    };
    assert!(dark_pixels(&numbered, Cell::new(1, 0)) > 20);
    assert_eq!((dark_pixels(&plain, Cell::new(1, 0)), dark_pixels(&numbered, Cell::new(1, 1))), (0, 0));
    let above = layout.centre(Cell::new(1, 0)) + Point::new(0.0, -0.45 * layout.zoom());
    assert_ne!(pixel(&plain, above), pixel(&numbered, above), "an arrow leads up to the entrance");
    for cell in [Cell::new(0, 1), Cell::new(0, 4)] {
        let rim = layout.centre(cell) + Point::new(0.4, 0.0) * layout.zoom();
        assert_eq!(pixel(&numbered, rim), PALETTE.terrain[1].rgba());
    }
}
