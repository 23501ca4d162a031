//! A maze in the editor, with where it came from.

use tailchaser_maze::{GeneratorOptions, editor::Editor};

use crate::app::files::import::Preview;

pub type Document = Editor<Source>;

#[derive(Default, Clone)]
pub struct Source {
    /// What to call files made of the maze.
    pub name: String,
    /// What it was generated from, if it was.
    pub recipe: Option<Recipe>,
    /// What it was read from, if it was opened or pasted.
    pub file: Option<Preview>,
    /// The editor's version of the maze as it came.
    pub first_version: u64,
    /// The version that was last handed to the browser, which does not say whether it kept it.
    pub downloaded_version: Option<u64>,
}

impl Source {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// What a generated maze is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// An index in the catalog.
    pub generator: usize,
    pub options: GeneratorOptions,
}
