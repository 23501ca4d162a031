use std::{
    alloc::{GlobalAlloc, Layout, System as SystemAllocator},
    cell::Cell,
};

use bevy::prelude::*;
use tailchaser_snake::playthrough::Speed;

use super::{launch, window::Window};
use crate::{
    app::{
        board::{
            game::{Board, GameEvent},
            tick::run_ticks,
        },
        core::clock::Clock,
        modes::snake::session::SnakeSession,
    },
    launch::Launch,
};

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
        let mut window = Window::new(Launch { speed: Some(Speed::PerSecond(640.0)), ..launch(name, "30x30", 1) });
        window.wait(2);
        let mut ticks = IntoSystem::into_system(run_ticks);
        ticks.initialize(window.world());
        let world = window.world();
        let (mut boards, mut clocks) = (world.query::<&Board>(), world.query::<&mut Clock>());
        let snake = world.query_filtered::<Entity, With<SnakeSession>>().single(world).unwrap();
        let mut play_until = |moves: u64| {
            while let Ok(board) = boards.get(world, snake)
                && board.position().moves() < moves
            {
                assert!(board.is_playing(), "{name}");
                clocks.get_mut(world, snake).unwrap().advance(1.0 / 64.0);
                ticks.run((), world).unwrap();
                world.resource_mut::<Messages<GameEvent>>().clear();
            }
            ALLOCATIONS.get()
        };
        let warm = play_until(60);
        assert!(warm > 0, "allocations are counted");
        assert_eq!(play_until(moves), warm, "{name}");
    }
}
