//! A tick that asks Java about each hit.

use crate::word;
use hitmask_ffi::c::hitmask_tick_with;
use hitmask_ffi::codes::Answer;
use hitmask_ffi::rows::Event;
use jni_sys::{JNIEnv, jmethodID, jobject, jvalue};
use std::ffi::c_void;

struct Judge {
    env: *mut JNIEnv,
    call: jobject,
    ask: jmethodID,
}

/// An exception stays pending until the tick has finished, and Java is not asked again.
unsafe extern "C" fn ask(context: *mut c_void, hit: *const Event) -> u32 {
    unsafe {
        let Judge { env, call, ask } = *context.cast();
        let jni = &(**env).v1_2;
        if (jni.ExceptionCheck)(env) {
            return Answer::Hit as u32;
        }
        let answer = (jni.CallIntMethodA)(env, call, ask, &jvalue { j: hit as _ });
        if (jni.ExceptionCheck)(env) { Answer::Hit as u32 } else { answer as u32 }
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Call_tickWith(
    env: *mut JNIEnv,
    call: jobject,
    zone: i64,
    now_ns: i64,
    results: i64,
    out: i64,
) -> i32 {
    unsafe {
        let jni = &(**env).v1_2;
        let class = (jni.GetObjectClass)(env, call);
        let method = (jni.GetMethodID)(env, class, c"ask".as_ptr(), c"(J)I".as_ptr());
        let mut judge = Judge { env, call, ask: method };
        let context = (&raw mut judge).cast();
        let (events, count) = (word(out, 0), word(out, 1));
        hitmask_tick_with(zone as _, now_ns as _, Some(ask), context, results as _, events, count)
            as _
    }
}
