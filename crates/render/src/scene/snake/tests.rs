use std::collections::BTreeSet;

use tailchaser_grid::{Direction, Grid, Size};
use tailchaser_snake::{
    game::{Game, Rules, Seed},
    playthrough::Playthrough,
    strategy::Catalog,
};

use super::*;
use crate::scene::{Colour, Theme};

/// `planner` on 30x30, once the snake is this long.
fn grown_to(length: usize) -> Playthrough {
    let game = Game::new(&Grid::open("30x30".parse().unwrap()), Seed(1), Rules::CLASSIC).unwrap();
    let mut game = Playthrough::new(game, Catalog::default().find("planner").unwrap().clone());
    while game.position().length() < length {
        game.play_until(game.position().moves() + 1).unwrap();
    }
    game
}

fn shapes(scene: &SnakeScene, layer: Layer, sight: PixelRect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.reset(sight);
    scene.draw(layer, &mut drawing);
    drawing
}

fn lightness(Colour([red, green, blue]): Colour) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

#[test]
fn in_every_palette_and_lane_the_snake_stands_out_most_at_its_head() {
    for (theme, name) in Theme::ALL {
        let plain = theme.palette();
        for palette in (0..4).map(|lane| plain.for_lane(lane)).chain([plain]) {
            let contrast = |colour| (lightness(colour) - lightness(palette.floor[0])).abs();
            let [front, middle, back] = palette.snake.map(contrast);
            assert!(contrast(palette.head) > front + 20.0 && front > middle && middle > back, "{name}");
            assert!(back > 50.0, "{name}");
        }
    }
}

#[test]
fn only_the_layers_that_say_so_change_in_a_glide() {
    for length in [5, 119, 120, 450] {
        let mut game = grown_to(length);
        let old_tail = game.position().tail();
        game.play_until(game.position().moves() + 1).unwrap();
        let (position, overlays) = (game.position(), &Overlays::default());
        let layout = BoardLayout::new(position.size(), 20);
        let [gliding, still] = [Some(Glide { progress: 0.4, old_tail }), None].map(|glide| SnakeScene {
            position,
            glide,
            recent_meals: None,
            effects: &[],
            overlays,
            palette: &Palette::DARK,
            layout,
        });
        for layer in Layer::ALL {
            let [one, other] =
                [&gliding, &still].map(|scene| shapes(scene, layer, PixelRect::at(0, 0, layout.extent())));
            assert_eq!(one.shapes() != other.shapes(), layer.changes_with_glide(), "{layer:?} at {length}");
            assert!(!layer.changes_with_glide() || length < 120 || one.shapes().len() < 20);
        }
    }
}

#[test]
fn the_body_is_unbroken_and_a_part_of_the_board_looks_as_in_the_whole() {
    let game = grown_to(300);
    let (position, palette) = (game.position(), &Palette::DARK);
    let layout = BoardLayout::new(position.size(), 24);
    let overlays =
        &Overlays::gather(position, OverlayChoice::of(&[Overlay::Distances]), Default::default(), Default::default());
    let scene = SnakeScene { position, glide: None, recent_meals: None, effects: &[], overlays, palette, layout };
    let [mut whole, mut part] = [(); 2].map(|()| Canvas::default());
    [&mut whole, &mut part].into_iter().for_each(|canvas| canvas.reset(layout.extent(), palette.background));
    scene.paint(&mut whole, &mut Drawing::default());

    let width = layout.extent().width as usize;
    let cells: Vec<Cell> = position.snake().filter(|cell| cell.distance(position.head()) > 2).collect();
    for pair in cells.windows(2).filter(|pair| pair[0].distance(pair[1]) == 1) {
        for share in [0.0, 0.47, 0.53] {
            let point = layout.centre(pair[0]).towards(layout.centre(pair[1]), share);
            let [red, green, blue, _] = whole.pixels()[point.y as usize * width + point.x as usize];
            assert!(lightness(Colour([red, green, blue])) > 90.0, "{}", pair[0]);
        }
    }

    let sight = PixelRect { left: 100, top: 205, right: 333, bottom: 400 };
    Layer::ALL.into_iter().for_each(|layer| part.draw_all(&shapes(&scene, layer, sight)));
    assert!(whole.rows(sight).eq(part.rows(sight)));
    assert!(whole.pixels() != part.pixels(), "what is out of sight is left out");
}

#[test]
fn the_largest_board_with_its_field_and_tour_takes_far_fewer_shapes_than_cells() {
    let game = Game::new(&Grid::open("256x256".parse().unwrap()), Seed(1), Rules::CLASSIC).unwrap();
    let mut game = Playthrough::new(game, Catalog::default().find("cycle").unwrap().clone());
    while game.plan().unwrap().is_none() {}
    let (position, choice) = (game.position(), OverlayChoice::of(&[Overlay::Distances, Overlay::Tour]));
    let overlays = &Overlays::gather(position, choice, game.explain().unwrap(), Default::default());
    let layout = BoardLayout::new(position.size(), 4);
    let scene = SnakeScene {
        position,
        glide: None,
        recent_meals: None,
        effects: &[],
        overlays,
        palette: &Palette::DARK,
        layout,
    };
    assert!(overlays.tour.len() == 65_536 && overlays.distances.is_some());
    let count = shapes(&scene, Layer::Lower, PixelRect::at(0, 0, layout.extent())).shapes().len();
    assert!(count < 65_536, "{count}");
}

fn painted(position: &Position, glide: Option<Glide>, recent_meals: Option<RecentMeals>, effects: &[Effect]) -> Canvas {
    let (layout, palette, mut canvas) = (BoardLayout::new(position.size(), 40), &Palette::DARK, Canvas::default());
    canvas.reset(layout.extent(), palette.background);
    let scene = SnakeScene { position, glide, recent_meals, effects, overlays: &Overlays::default(), palette, layout };
    scene.paint(&mut canvas, &mut Drawing::default());
    canvas
}

/// The cells whose pixels differ.
fn changed_cells(size: Size, one: &Canvas, other: &Canvas) -> Vec<Cell> {
    let (layout, width) = (BoardLayout::new(size, 40), one.size().width as usize);
    let changed = (0..one.pixels().len()).filter(|&index| one.pixels()[index] != other.pixels()[index]);
    let cells = changed.filter_map(|index| layout.cell_at(Point::new((index % width) as f32, (index / width) as f32)));
    cells.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_snake_that_crosses_an_edge_is_drawn_at_both_sides_and_not_between() {
    let size: Size = "9x3".parse().unwrap();
    let along = |row, columns: &[u16]| {
        let cells: Vec<Cell> = columns.iter().map(|&column| Cell::new(row, column)).collect();
        Position::new(Grid::open(size), &cells, Rules::CLASSIC.with_wrap(true)).unwrap()
    };
    let elsewhere = painted(&along(0, &[4, 5]), None, None, &[]);
    for (columns, old_tail) in [(&[0, 8, 7][..], 6), (&[2, 1, 0], 8)] {
        let glide = Some(Glide { progress: 0.5, old_tail: Cell::new(2, old_tail) });
        let changed = changed_cells(size, &elsewhere, &painted(&along(2, columns), glide, None, &[]));
        let covered: BTreeSet<u16> = changed.iter().filter(|cell| cell.row == 2).map(|cell| cell.column).collect();
        assert_eq!(covered, columns.iter().copied().chain([old_tail]).collect());
    }
}

#[test]
fn the_mouth_opens_before_a_meal_and_a_bulge_stays_in_its_cell_for_a_while() {
    let cells: Vec<Cell> = (0..12).rev().map(|column| Cell::new(1, column)).collect();
    let (mut position, food) =
        (Position::new(Grid::open("26x3".parse().unwrap()), &cells, Rules::CLASSIC).unwrap(), Cell::new(1, 15));
    position.place_food(food).unwrap();
    let mut game = Playthrough::recorded(Game::resume(position, Seed(1)), tailchaser_snake::playthrough::Player::Human);
    for column in 12..=23 {
        game.steer(Direction::Right);
        game.move_snake();
        let (position, recent_meals) =
            (game.position(), RecentMeals::of(game.replay().unwrap(), game.position().moves()));
        let [plain, lively] = [None, Some(recent_meals)].map(|recent_meals| painted(position, None, recent_meals, &[]));
        let changed = changed_cells(position.size(), &plain, &lively);
        match column {
            13 | 14 => assert!(changed.contains(&position.head()), "{column}"),
            16..=21 => assert_eq!(changed, [food], "{column}"),
            _ => assert_eq!(changed, [], "{column}"),
        }
    }
}

#[test]
fn each_effect_shows_while_it_lasts_and_leaves_nothing() {
    let game = Game::new(&Grid::open("9x9".parse().unwrap()), Seed(1), Rules::CLASSIC).unwrap();
    let plain = painted(game.position(), None, None, &[]);
    for occasion in [EffectKind::Meal, EffectKind::Record, EffectKind::Crash(Direction::Up), EffectKind::Win] {
        for (seconds, shows) in [(-0.1, false), (0.3, true), (3.0, false)] {
            let effect = Effect { occasion, cell: game.position().head(), seconds };
            assert_eq!(painted(game.position(), None, None, &[effect]).pixels() != plain.pixels(), shows, "{effect:?}");
            assert_eq!(effect.is_over(), seconds == 3.0);
        }
    }
}
