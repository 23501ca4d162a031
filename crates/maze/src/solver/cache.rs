//! What searches work out from a maze's walls, kept with the maze so that the next search need not.

use std::{
    fmt,
    sync::{Mutex, OnceLock},
};

use super::jump_point::Jumper;
use super::neighbours::{Around, walls_around};
use crate::{Maze, SearchOptions};

/// A jumper takes five bytes a cell, which is too much to keep with a larger maze.
const MAX_AREA_WITH_JUMPER: usize = 4096 * 2048;

/// It is no part of the maze's value: any two are equal, and a clone starts empty.
#[derive(Default)]
pub(crate) struct Cache {
    walls_around: OnceLock<Vec<Around>>,
    jumper: Mutex<Option<Box<Jumper>>>,
}

impl Maze {
    /// See [`walls_around`].
    pub(super) fn walls_around(&self) -> &[Around] {
        self.cache.walls_around.get_or_init(|| walls_around(self.grid()))
    }

    /// Lends `work` the last search's jumper if it suits, or else a new one. Searches that run at once have one each.
    pub(super) fn with_jumper<T>(&self, options: SearchOptions, work: impl FnOnce(&mut Jumper) -> T) -> T {
        let kept = self.cache.jumper.lock().ok().and_then(|mut kept| kept.take());
        let suitable = kept.filter(|jumper| jumper.options == options);
        let mut jumper = suitable.unwrap_or_else(|| Box::new(Jumper::new(self.grid(), options)));
        let result = work(&mut jumper);
        if self.size().area() <= MAX_AREA_WITH_JUMPER
            && let Ok(mut kept) = self.cache.jumper.lock()
        {
            *kept = Some(jumper);
        }
        result
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cache {}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Cache").finish_non_exhaustive()
    }
}
