use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use astragal_core::{Control, Game, Seed};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
#[allow(unsafe_code, reason = "there is no other way to count allocations")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_worker_allocates_when_it_is_made_and_never_for_a_game() {
    let large = "drop_treasure = true\ndungeon.size = 9\ncreatures.seeker.count = 70";
    for changes in ["", "drop_treasure = true", large] {
        let (game, control) = (crate::game(changes), Control::default());
        let mut measures = vec![None; game.about().measures.len()];
        let at_first = ALLOCATIONS.get();
        let mut worker = game.worker(&control).unwrap();
        let when_made = ALLOCATIONS.get();
        for number in 1..=500 {
            worker.play(Seed(1).game(number), &mut measures).unwrap();
        }
        assert!(when_made > at_first);
        assert_eq!(ALLOCATIONS.get(), when_made, "{changes}");
    }
}
