//! Memory allocation for a WebAssembly host, which has no other way to get memory that the calls
//! can read. These functions are not in the header.

use std::alloc::{self, Layout};
use std::ptr;

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<u64>()).ok()
}

/// Allocates zeroed memory that is aligned for any row, or returns null.
#[unsafe(no_mangle)]
pub extern "C" fn hitmask_alloc(bytes: usize) -> *mut u8 {
    layout(bytes).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc_zeroed(layout) })
}

/// Frees what `hitmask_alloc` gave for this size. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_dealloc(first: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes).filter(|_| !first.is_null()) {
        unsafe { alloc::dealloc(first, layout) }
    }
}
