//! An allocator that counts what each thread holds, so that other tests do not disturb the count.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// A measured call is refused more than this, so that a runaway cannot exhaust the machine.
const CEILING: isize = 512 << 20;

#[derive(Clone, Copy)]
struct Usage {
    held: isize,
    peak: isize,
}

thread_local! {
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
}

/// The most bytes that this thread holds or asks for during `work`, beyond what it held before.
pub fn peak_during(work: impl FnOnce()) -> usize {
    USAGE.set(Some(Usage { held: 0, peak: 0 }));
    work();
    USAGE.take().unwrap().peak.cast_unsigned()
}

/// Counts a change, and says whether it is allowed.
fn admit(change: isize) -> bool {
    let Some(before) = USAGE.get() else { return true };
    let wanted = before.held.saturating_add(change);
    let held = if wanted <= CEILING { wanted } else { before.held };
    USAGE.set(Some(Usage { held, peak: before.peak.max(wanted) }));
    wanted <= CEILING
}

fn if_admitted(change: isize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if admit(change) { allocate() } else { std::ptr::null_mut() }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method passes its arguments to `System` unchanged or reports failure with a null
// pointer. The count neither allocates nor panics.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if_admitted(layout.size().cast_signed(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if_admitted(layout.size().cast_signed(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let change = size.cast_signed() - layout.size().cast_signed();
        if_admitted(change, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        admit(-layout.size().cast_signed());
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn the_peak_outlasts_what_is_freed() {
    let peak = peak_during(|| {
        drop(std::hint::black_box(vec![1u8; 3000]));
        drop(std::hint::black_box(vec![0u8; 2000]));
    });
    assert_eq!(peak, 3000);
}
