//! Bevy's own plugins, which panic when there is no display or no GPU.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, OnceLock},
};

use anyhow::{Result, anyhow};
use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
    },
    window::WindowResizeConstraints,
};

use super::{console, frame, gpu::GpuPlugin, no_window};

/// These log as errors what they have a fallback for, or a connection that we have closed.
const QUIET_CRATES: &str = "wgpu_hal=off,rfd=off,sctk_adwaita=off,pulseaudio=off";

/// The window stays hidden until it is fitted to its monitor.
pub fn open(app: &mut App) -> Result<()> {
    return_large_blocks();
    console::leave();
    let window = Window {
        title: "Tailchaser".to_owned(),
        name: Some("tailchaser".to_owned()),
        visible: false,
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: QUIET_CRATES.to_owned(), ..default() })
        .set(ImagePlugin::default_nearest())
        .add_before::<RenderPlugin>(GpuPlugin)
        .disable::<RenderPlugin>();
    panic_as_error(|| _ = app.add_plugins((plugins, frame::plugin)))
        .map_err(|cause| anyhow!(no_window::explain(&cause)))
        .inspect_err(console::show_if_unread)
}

pub fn run(mut app: App) -> Result<()> {
    /// What Bevy exits with after Ctrl-C.
    const INTERRUPTED: u8 = 130;
    run_on_one_thread_each(&mut app);
    app.insert_resource(RenderErrorHandler(close_after_fault));
    if !matches!(app.run(), AppExit::Error(code) if code.get() != INTERRUPTED) {
        return Ok(());
    }
    let cause = GRAPHICS_FAULT.get().map_or(tr!("of a graphics error"), |cause| cause);
    let error = anyhow!(tr!("Tailchaser had to close, because {cause}. Your records, code and unsaved maze are kept"));
    console::show_unless_in_terminal(&error);
    Err(error)
}

/// The app is gone by the time that the user can be told.
static GRAPHICS_FAULT: OnceLock<&str> = OnceLock::new();

fn close_after_fault(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    GRAPHICS_FAULT.get_or_init(|| match error.ty {
        ErrorType::DeviceLost => tr!("it lost the graphics device, as can happen after a sleep or a driver's update"),
        ErrorType::OutOfMemory => tr!("the graphics device ran out of memory"),
        _ => tr!("the graphics driver refused to draw"),
    });
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

/// Once a large block has been freed, glibc takes blocks of up to 32 MB from heaps that it seldom shrinks, one for
/// each thread. Pictures and mazes come and go at such sizes, so the process would only ever grow.
fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it is called before the window starts any thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_ARENA_MAX, 4);
    }
}

/// A frame has many systems and little work, so handing them to other threads costs more than it saves.
/// The renderer still has a thread of its own.
fn run_on_one_thread_each(app: &mut App) {
    // The main app comes first. On macOS the renderer must hand the making of surfaces to the main thread.
    let parts = if cfg!(target_os = "macos") { 1 } else { usize::MAX };
    for part in app.sub_apps_mut().iter_mut().take(parts) {
        if let Some(mut schedules) = part.world_mut().get_resource_mut::<Schedules>() {
            schedules.iter_mut().for_each(|(_, schedule)| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
    }
}

/// Bevy has no other way to report a missing display or GPU than to panic.
fn panic_as_error(work: impl FnOnce()) -> Result<(), String> {
    let cause = Arc::new(Mutex::new(None));
    let (usual_hook, noted) = (panic::take_hook(), Arc::clone(&cause));
    panic::set_hook(Box::new(move |info| {
        if let Ok(mut noted) = noted.lock() {
            noted.get_or_insert_with(|| info.payload_as_str().unwrap_or_default().to_owned());
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    result.map_err(|_| cause.lock().ok().and_then(|mut cause| cause.take()).unwrap_or_default())
}
