use bevy_egui::egui::{Event, TouchDeviceId, TouchId, TouchPhase, pos2};

use super::{launch, maze_launch, window::Window};
use crate::app::board::viewport::Viewport;

impl Window {
    /// Two fingers in the middle of the stage, which move apart.
    fn pinch(&mut self) {
        self.resize([390, 844], 1.0);
        use TouchPhase::{End, Move, Start};
        for (phase, reach) in [(Start, 20.0), (Move, 21.0), (Move, 40.0), (Move, 80.0), (End, 80.0)] {
            for (id, side) in [(1, -1.0), (2, 1.0)] {
                let pos = pos2(195.0 + side * reach, 300.0);
                self.input_mut().events.extend((id == 1).then_some(Event::PointerMoved(pos)));
                let touch = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
                self.input_mut().events.push(touch);
            }
            self.settle();
        }
    }
}

#[test]
fn a_pinch_zooms_and_neither_draws_nor_steers() {
    let mut window = Window::new(maze_launch());
    window.pinch();
    assert!(window.maze_session().layout().zoom() > 90.0 && !window.has_unsaved_maze());

    let mut window = Window::new(launch("human", "20x20", 1));
    window.pinch();
    let placement = window.all::<Viewport>().map(|(_, view)| view.placement(window.game().position().size()));
    assert!(placement.map(|placement| placement.whole.size().width).max() > Some(1000));
    assert!(window.shows("Press any arrow key"));
}
