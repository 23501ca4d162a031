//! The search as a recording or an export.

use std::sync::Arc;

use super::study::Study;
use crate::{
    app::capture::subject::{ClipChoices, Filming, OnSet, Run},
    export::{MazeShot, Shot},
    scene::PixelSize,
};

pub struct Search;

impl Filming for Search {
    /// Under the maze's own name, a picture of the search could replace it.
    fn file_stem(&self, subject: &OnSet) -> Option<String> {
        subject.get::<Study>().map(|study| format!("{}-{}", study.name, study.solver().name()))
    }

    fn moves(&self, _: &OnSet) -> Option<u64> {
        None
    }

    fn clip_size(&self, subject: &OnSet, choices: &ClipChoices) -> Option<PixelSize> {
        Some(MazeShot::picture_size(subject.get::<Study>()?.editor.maze().size(), choices.format))
    }

    fn shot(&self, subject: &OnSet, choices: &ClipChoices) -> Option<Box<dyn Shot>> {
        let Study { searches, view, .. } = subject.get()?;
        let (search, step) = (Arc::clone(searches.source()?), searches.playback()?.step());
        Some(Box::new(MazeShot { search, step, view: *view, palette: choices.options.palette }))
    }

    fn run(&self, subject: &OnSet, _: &ClipChoices) -> Option<Run> {
        subject.get::<Study>()?.searches.source().cloned().map(Run::Search)
    }
}
