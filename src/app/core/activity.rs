//! Whether the window may sleep. Whatever needs another frame says so anew in each.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Still,
    /// A job is to be looked at now and then.
    Waiting,
    Moving,
}

impl Activity {
    pub fn moves_if(&mut self, is_moving: bool) {
        *self = if is_moving { Self::Moving } else { *self };
    }

    pub fn waits_if(&mut self, is_waiting: bool) {
        *self = if is_waiting { Self::Waiting.max(*self) } else { *self };
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Activity>().add_systems(First, |mut activity: ResMut<Activity>| *activity = Activity::Still);
}
