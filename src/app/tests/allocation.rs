use std::{
    alloc::{GlobalAlloc, Layout, System as SystemAllocator},
    cell::Cell,
};

use bevy::prelude::*;

use super::{Headless, launch};
use crate::{app::tick::run_ticks, launch::Launch, playthrough::Speed};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { SystemAllocator.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { SystemAllocator.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

#[test]
fn warm_ticks_allocate_nothing() {
    for (name, moves) in [("bfs", 150), ("wander", 150), ("scout", 5000), ("tail-chase", 5000), ("shortcut", 5000)] {
        let mut window = Headless::new(Launch { speed: Some(Speed::PerSecond(640.0)), ..launch(name, "30x30", 1) });
        window.wait(2);
        let mut ticks = IntoSystem::into_system(run_ticks);
        ticks.initialize(window.0.world_mut());
        let mut play_until = |moves: u64| {
            while window.game().position().moves() < moves {
                assert!(!window.game().position().is_over(), "{name}");
                ticks.run((), window.0.world_mut()).unwrap();
            }
            ALLOCATIONS.get()
        };
        let warm = play_until(60);
        assert!(warm > 0, "allocations are counted");
        assert_eq!(play_until(moves), warm, "{name}");
    }
}
