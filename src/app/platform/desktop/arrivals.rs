//! Files dropped on the window.

use bevy::{prelude::*, window::FileDragAndDrop};

use super::location::Location;
use crate::app::platform::Arrival;

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().add_message::<Arrival>().add_systems(PreUpdate, read_drops);
}

fn read_drops(mut drops: MessageReader<FileDragAndDrop>, mut arrivals: MessageWriter<Arrival>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            arrivals.write(Arrival::File(Location(path_buf.clone())));
        }
    }
}
