//! What is on show as a recording or an export, with the pseudocode and the numbers if they are shown.

use std::sync::Arc;

use tailchaser_maze::Solver;
use tailchaser_render::{
    export::{MazeShot, MazeTrimmings, Shot},
    scene::PixelSize,
};

use super::study::Study;
use crate::app::capture::subject::{ClipChoices, Filming, OnSet, Run};

pub struct Search;

fn trimmings(study: &Study) -> MazeTrimmings {
    MazeTrimmings { pseudocode: !study.look.hides_pseudocode, numbers: !study.look.hides_numbers && !study.is_making() }
}

impl Filming for Search {
    /// Under the maze's own name, a picture of the search could replace it.
    fn file_stem(&self, subject: &OnSet) -> Option<String> {
        let study = subject.get::<Study>()?;
        let shown: Vec<&str> = study.solvers().map(Solver::name).chain(study.is_making().then_some("making")).collect();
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
        Some(MazeShot::picture_size(study.searches.script()?, trimmings(study), choices.format))
    }

    fn shot(&self, subject: &OnSet, choices: &ClipChoices) -> Option<Box<dyn Shot>> {
        let study = subject.get::<Study>()?;
        let (script, step) = (Arc::clone(study.searches.script()?), study.searches.show()?.step());
        let (view, trimmings, palette) = (study.view, trimmings(study), choices.options.palette);
        Some(Box::new(MazeShot { script, step, view, trimmings, palette }))
    }

    fn run(&self, subject: &OnSet, _: &ClipChoices) -> Option<Run> {
        let study = subject.get::<Study>()?;
        Some(Run::Maze(Arc::clone(study.searches.script()?), trimmings(study)))
    }
}
