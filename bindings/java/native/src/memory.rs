//! The methods of `hitmask.Memory`: native blocks, and copies between them and Java's arrays.

use jni_sys::{JNIEnv, jarray, jclass, jobject};
use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ffi::CStr;

type Env = *mut JNIEnv;

fn layout(bytes: i64) -> Option<Layout> {
    Layout::from_size_align(bytes as usize, 8).ok().filter(|layout| layout.size() > 0)
}

#[unsafe(no_mangle)]
extern "system" fn Java_hitmask_Memory_allocate(_: Env, _: jclass, bytes: i64) -> i64 {
    layout(bytes).map_or(0, |layout| unsafe { alloc_zeroed(layout) } as _)
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Memory_free(_: Env, _: jclass, address: i64, bytes: i64) {
    if let Some(layout) = layout(bytes) {
        unsafe { dealloc(address as _, layout) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Memory_view(
    env: Env,
    _: jclass,
    address: i64,
    bytes: i64,
) -> jobject {
    unsafe { ((**env).v1_4.NewDirectByteBuffer)(env, address as _, bytes) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Memory_textLength(_: Env, _: jclass, address: i64) -> i32 {
    unsafe { CStr::from_ptr(address as _) }.count_bytes().try_into().unwrap_or(i32::MAX)
}

macro_rules! copies {
    ($($method:ident $copy:ident,)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "system" fn $method(env: Env, _: jclass, address: i64, array: jarray, count: i32) {
            if count > 0 {
                unsafe { ((**env).v1_1.$copy)(env, array, 0, count, address as _) }
            }
        }
    )*};
}

copies! {
    Java_hitmask_Memory_readBytes SetByteArrayRegion,
    Java_hitmask_Memory_readInts SetIntArrayRegion,
    Java_hitmask_Memory_readLongs SetLongArrayRegion,
    Java_hitmask_Memory_readFloats SetFloatArrayRegion,
    Java_hitmask_Memory_writeBytes GetByteArrayRegion,
    Java_hitmask_Memory_writeInts GetIntArrayRegion,
    Java_hitmask_Memory_writeLongs GetLongArrayRegion,
    Java_hitmask_Memory_writeFloats GetFloatArrayRegion,
}
