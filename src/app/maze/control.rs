//! What each intent does in Maze mode.

use anyhow::Result;

use super::{Drag, MazeMode, Recipe};
use crate::{
    app::{action::Action, intent::Intent, transport},
    game::Seed,
    grid::Cell,
    maze::Order,
    scene::{MazeView, Point},
};

const ZOOM_STEP: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum MazeIntent {
    Press(Cell),
    DragTo(Cell),
    Release,
    ToggleExit(Cell),
    /// About a point of the picture.
    Zoom(Point, f32),
    Pan(Point),
    SetOrder(Order),
    SetRecipe(Recipe),
    /// An outer wall with nothing in it.
    Blank,
    Classroom,
    PlaySnake,
}

impl MazeMode {
    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        let revision = self.editor.revision();
        match intent {
            Intent::Maze(intent) => self.apply_own(intent)?,
            Intent::Choose(index) if index < self.catalog.solvers().len() => self.solver = index,
            Intent::Act(Action::Undo) => self.editor.undo(),
            Intent::Act(Action::Redo) => self.editor.redo(),
            Intent::SetSize(size) => self.editor.resize(size),
            Intent::Act(Action::Generate) => self.generate(),
            Intent::Act(Action::NewSeed) => {
                self.recipe.seed = Seed::random();
                self.generate();
            }
            Intent::Act(Action::ZoomIn) => self.zoom_by_key(ZOOM_STEP),
            Intent::Act(Action::ZoomOut) => self.zoom_by_key(1.0 / ZOOM_STEP),
            Intent::Act(Action::FitView) => self.view = MazeView::default(),
            Intent::Act(Action::Pseudocode) => self.shows_pseudocode ^= true,
            Intent::FocusLost => self.apply_own(MazeIntent::Release)?,
            other => self.drive(&other),
        }
        // A maze that is still on its way must not land on an edit.
        if self.editor.revision() != revision {
            self.incoming = None;
        }
        self.drop_stale_searches();
        Ok(())
    }

    fn apply_own(&mut self, intent: MazeIntent) -> Result<()> {
        match intent {
            MazeIntent::Press(cell) => self.drag = Some(Drag::start(&mut self.editor, cell)),
            MazeIntent::DragTo(cell) => self.drag.iter_mut().for_each(|drag| drag.go_to(&mut self.editor, cell)),
            MazeIntent::Release => {
                self.drag = None;
                self.editor.end_stroke();
            }
            MazeIntent::ToggleExit(cell) => {
                self.editor.toggle_exit(cell);
                self.editor.end_stroke();
            }
            MazeIntent::Zoom(anchor, factor) => self.view.zoom_at(self.layout(), anchor, factor),
            MazeIntent::Pan(offset) => self.view.pan(self.layout(), offset),
            MazeIntent::SetOrder(order) => self.order = order,
            MazeIntent::SetRecipe(recipe) => self.recipe = recipe,
            MazeIntent::Blank => self.start_blank()?,
            MazeIntent::Classroom => self.start_classroom(),
            MazeIntent::PlaySnake => {}
        }
        Ok(())
    }

    /// Takes an intent about the step on show or the clock.
    fn drive(&mut self, intent: &Intent) {
        // An edit or a change of solver may have come in the same frame.
        self.refresh_searches();
        match self.searches.playback_mut() {
            Some(playback) => {
                if transport::apply(playback, &mut self.clock, intent) {
                    self.follow_search();
                }
            }
            None => _ = self.clock.apply(intent),
        }
    }

    fn zoom_by_key(&mut self, factor: f32) {
        let layout = self.layout();
        self.view.zoom_at(layout, layout.board().centre(), factor);
        self.follow_search();
    }
}
