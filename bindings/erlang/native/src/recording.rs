//! A recording between the call that copies it, which holds the zone, and the one that encodes it.

use crate::reply::{pack, respond, whole};
use crate::scheduler::Scheduler;
use hitmask_ffi::{Recording, Results};
use rustler::{Env, Resource, ResourceArc, Term};
use std::sync::RwLock;

/// Encoding empties it, since the garbage collector does not see how large it is.
pub struct SharedRecording(RwLock<Option<Recording>>);

#[rustler::resource_impl]
impl Resource for SharedRecording {}

impl SharedRecording {
    pub fn new(recording: Recording) -> Self {
        Self(RwLock::new(Some(recording)))
    }
}

#[rustler::nif(schedule = "DirtyCpu")]
fn encode<'a>(env: Env<'a>, recording: ResourceArc<SharedRecording>) -> Term<'a> {
    respond(env, || {
        let mut results = Results::default();
        if let Some(recording) = Scheduler::Dirty.write(&recording.0)?.take() {
            recording.to_bytes(&mut results);
        }
        whole(env, pack(env, results.bytes()))
    })
}
