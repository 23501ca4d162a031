//! A position, with the attributes that a program's `move(game)` is given.

use std::collections::HashSet;

use numpy::PyArray3;
use pyo3::{prelude::*, types::PyDict};
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::game::{FoodCount, MAX_SIDE, MIN_SIDE, Position, Rules};

use crate::{
    actions::Actions,
    arguments::{Argument, Options, invalid},
    observation::{Encoding, Observed},
    picture,
};

pub fn pair(cell: Cell) -> (u16, u16) {
    (cell.row, cell.column)
}

/// One position of a game of Snake. It never changes, and shows as a picture in a notebook.
///
/// `Game(other)` copies any object with the same attributes, such as the `game` that a program is given.
#[pyclass(frozen, module = "tailchaser")]
pub struct Game {
    position: Position,
    moves: u64,
}

impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Self { moves: position.moves(), position }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(other: &Bound<'_, PyAny>) -> PyResult<Self> {
        let field = |name: &'static str| PyResult::Ok(Argument::new(name, &other.getattr(name)?));
        let side = |name| field(name)?.whole(MIN_SIDE..=MAX_SIDE);
        let mut grid = Grid::open(Size::clamped(side("width")?, side("height")?));
        field("walls")?.cells()?.into_iter().for_each(|wall| grid.set_wall(wall, true));
        let foods = field("foods")?.cells()?;
        let at_once = FoodCount::new(foods.len().max(1)).map_err(invalid)?;
        let rules = Rules::CLASSIC.with_wrap(field("wrap")?.flag()?).with_foods(at_once);
        let mut position = Position::with_rules(grid, &field("snake")?.cells()?, rules).map_err(invalid)?;
        foods.into_iter().try_for_each(|food| position.place_food(food)).map_err(invalid)?;
        Ok(Self { position, moves: field("move")?.whole(0..=u64::MAX)? })
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u16 {
        self.position.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u16 {
        self.position.size().height()
    }

    /// The cells that are wall, as (row, column).
    #[getter]
    fn walls(&self) -> HashSet<(u16, u16)> {
        self.position.grid().walls().map(pair).collect()
    }

    /// The snake's cells, head first.
    #[getter]
    fn snake(&self) -> Vec<(u16, u16)> {
        self.position.snake().map(pair).collect()
    }

    /// The nearest food, or None once the board is full.
    #[getter]
    fn food(&self) -> Option<(u16, u16)> {
        self.position.food().map(pair)
    }

    /// Every food, oldest first.
    #[getter]
    fn foods(&self) -> Vec<(u16, u16)> {
        self.position.foods().map(pair).collect()
    }

    /// Whether the head leaves by one edge and comes in at the opposite one.
    #[getter]
    fn wrap(&self) -> bool {
        self.position.rules().wraps()
    }

    /// The number of moves made.
    #[getter(r#move)]
    fn moves(&self) -> u64 {
        self.moves
    }

    /// The observation and the action mask that an environment with these options would give.
    #[pyo3(signature = (**options))]
    fn observe<'py>(&self, py: Python<'py>, options: Option<Bound<'py, PyDict>>) -> PyResult<Observed<'py>> {
        let mut options = Options::keywords(&options.unwrap_or_else(|| PyDict::new(py)))?;
        let encoding = Encoding::read(&mut options)?;
        options.finish()?;
        encoding.arrays(py, &self.position)
    }

    /// The move that an action stands for here: "up", "down", "left" or "right".
    ///
    /// `actions` is "absolute", the default, or "relative".
    #[pyo3(signature = (action, actions = None))]
    fn direction(&self, action: &Bound<'_, PyAny>, actions: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let actions = actions.map(|actions| Actions::read(&Argument::new("actions", actions))).transpose()?;
        let actions = actions.unwrap_or_default();
        let action = actions.action(&Argument::new("the action", action))?;
        Ok(actions.direction(action, self.position.heading()).to_string())
    }

    /// The board as RGB pixels, in the shape (height, width, 3).
    #[pyo3(signature = (cell_pixels = None))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        cell_pixels: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture::rgb_array(&self.position, &cell_pixels.unwrap_or_else(|| py.None().into_bound(py)))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        picture::png(py, &self.position)
    }

    fn __repr__(&self) -> String {
        let (board, length) = (self.position.rules().on_board(self.position.size()), self.position.length());
        format!("<Game on {board}: length {length} at move {}>", self.moves)
    }
}
