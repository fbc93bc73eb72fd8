//! What the module exports. The page writes a request where `reserve` says, calls `answer`, and
//! reads `answer_length` bytes from where that says.
#![allow(unsafe_code, reason = "only for the names of the exports")]

use std::cell::RefCell;

thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(|request| request.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BUFFER.set(crate::answer(&BUFFER.take()).into_bytes());
    BUFFER.with_borrow(|answer| answer.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
