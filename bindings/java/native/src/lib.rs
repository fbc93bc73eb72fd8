//! The native methods of the jar. They only pass addresses on: `hitmask.Call` owns the memory.
#![allow(unsafe_code, reason = "Java passes addresses")]

#[rustfmt::skip]
mod exports;
mod judge;
mod memory;

const _: () = assert!(
    size_of::<usize>() == 8 && cfg!(target_endian = "little"),
    "Java reads pointers, sizes and rows as little-endian longs"
);

/// The address of a word of `Call.out`.
fn word<T>(out: i64, index: i64) -> *mut T {
    (out + 8 * index) as _
}
