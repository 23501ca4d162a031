//! What is on show as a recording or an export, with the pseudocode and the numbers if they are shown.

use std::sync::Arc;

use tailchaser_maze::Solver;
use tailchaser_render::{
    export::{MazeAnnotations, MazeSnapshot, Snapshot},
    scene::PixelSize,
};

use super::study::Study;
use crate::app::{
    capture::subject::{ClipChoices, Filming, OnSet},
    tasks::writing::ClipSpec,
};

pub struct Search;

fn annotations(study: &Study) -> MazeAnnotations {
    MazeAnnotations {
        pseudocode: !study.look.hides_pseudocode,
        numbers: !study.look.hides_numbers && !study.is_generation(),
    }
}

impl Filming for Search {
    /// Under the maze's own name, a picture of the search could replace it.
    fn file_stem(&self, subject: &OnSet) -> Option<String> {
        let study = subject.get::<Study>()?;
        let shown: Vec<&str> =
            study.solvers().map(Solver::name).chain(study.is_generation().then_some("making")).collect();
        Some(format!("{}-{}", study.name(), shown.join("-")))
    }

    fn moves(&self, _: &OnSet) -> Option<u64> {
        None
    }

    fn has_pace(&self) -> bool {
        true
    }

    fn clip_size(&self, subject: &OnSet, choices: &ClipChoices) -> Option<PixelSize> {
        let study = subject.get::<Study>()?;
        Some(MazeSnapshot::picture_size(study.searches.spec()?, annotations(study), choices.format))
    }

    fn snapshot(&self, subject: &OnSet, choices: &ClipChoices) -> Option<Box<dyn Snapshot>> {
        let study = subject.get::<Study>()?;
        let (spec, step) = (Arc::clone(study.searches.spec()?), study.searches.animation()?.step());
        let (view, annotations, palette) = (study.view, annotations(study), choices.options.palette);
        Some(Box::new(MazeSnapshot { spec, step, view, annotations, palette }))
    }

    fn run(&self, subject: &OnSet, _: &ClipChoices) -> Option<ClipSpec> {
        let study = subject.get::<Study>()?;
        Some(ClipSpec::Maze(Arc::clone(study.searches.spec()?), annotations(study)))
    }
}
