//! The order of a frame.

use bevy::prelude::*;

/// In `Update`. The panels come after, and then [`DrawSystems`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Keys, dropped files and finished jobs become requests.
    Input,
    Requests,
    /// Games and searches go on.
    Tick,
    /// Whoever cares hears what happened in the ticks.
    Listen,
    /// What is to be shown is worked out.
    Show,
}

/// In `PostUpdate`, once the panels have said where each board goes, so that the two always agree.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawSystems {
    Layout,
    Draw,
}

/// In `Last`, in the frame in which the window closes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClosingSystems {
    Cancel,
    FinishWriting,
    Save,
}

pub fn plugin(app: &mut App) {
    use ClosingSystems::{Cancel, FinishWriting, Save};
    use FrameSystems::{Input, Listen, Requests, Show, Tick};
    app.configure_sets(Update, (Input, Requests, Tick, Listen, Show).chain())
        .configure_sets(PostUpdate, (DrawSystems::Layout, DrawSystems::Draw).chain())
        .configure_sets(
            Last,
            (Cancel, FinishWriting, Save).chain().after(bevy::window::ExitSystems).run_if(on_message::<AppExit>),
        );
}
