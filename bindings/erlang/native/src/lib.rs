//! The NIFs of `hitmask_nif`: rows of the C interface in binaries, with ids in place of handles.
//!
//! Maps and lists are packed in Erlang, where that work can be preempted.

mod changes;
mod ids;
mod judge;
mod questions;
mod recording;
mod reply;
mod scheduler;
mod single;
mod skills;
mod zone;

use changes::Change;
use questions::Question;
use reply::{Reply, respond};
use rustler::{Env, NifTaggedEnum, ResourceArc, Term};
use scheduler::Scheduler;
use skills::{Lookup, SharedSkills};
use zone::SharedZone;

/// A call that may be quick enough for a normal scheduler.
#[derive(NifTaggedEnum)]
enum Request<'a> {
    Change(ResourceArc<SharedZone>, Change<'a>),
    Ask(ResourceArc<SharedZone>, Question<'a>),
    LookUp(ResourceArc<SharedSkills>, Lookup<'a>),
}

impl<'a> Request<'a> {
    fn serve(self, env: Env<'a>, on: Scheduler) -> Reply<'a> {
        match self {
            Self::Change(zone, change) => zone.change(env, on, change),
            Self::Ask(zone, question) => zone.ask(env, on, question),
            Self::LookUp(skills, lookup) => skills.look_up(env, on, lookup),
        }
    }
}

/// Returns `dirty`, and has done nothing, if the call might take long or would have to wait.
#[rustler::nif]
fn normal<'a>(env: Env<'a>, request: Request<'a>) -> Term<'a> {
    respond(env, || request.serve(env, Scheduler::Normal))
}

#[rustler::nif(schedule = "DirtyCpu")]
fn dirty<'a>(env: Env<'a>, request: Request<'a>) -> Term<'a> {
    respond(env, || request.serve(env, Scheduler::Dirty))
}

rustler::init!("hitmask_nif");
