//! What is dropped or pasted on the page, and its address. winit tells of none of these.

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

use super::location::Handed;
use crate::app::platform::Arrival;

#[wasm_bindgen(raw_module = "./arrivals.js")]
extern "C" {
    type Parcel;
    #[wasm_bindgen(method, getter)]
    fn file(this: &Parcel) -> Option<Handed>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Parcel) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn link(this: &Parcel) -> Option<String>;

    fn listen(wake: &Closure<dyn Fn()>);
    fn next() -> Option<Parcel>;
}

pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = Closure::new(move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
    listen(&wake);
    wake.forget();
    app.add_message::<Arrival>().add_systems(PreUpdate, collect);
}

fn collect(mut arrivals: MessageWriter<Arrival>) {
    arrivals.write_batch(std::iter::from_fn(next).filter_map(|parcel| {
        let file = parcel.file().map(|file| Arrival::File(file.into()));
        file.or_else(|| parcel.text().map(Arrival::Pasted)).or_else(|| parcel.link().map(Arrival::Link))
    }));
}
