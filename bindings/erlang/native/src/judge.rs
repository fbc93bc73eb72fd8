//! A tick that asks an Erlang process about each hit.
//!
//! A NIF cannot call Erlang, so the tick sends messages and waits for answers. It does that on a
//! thread of its own: a scheduler that waited might be the one that the judge needs.

use crate::changes::ticked;
use crate::reply::{pack, respond, whole};
use crate::zone::{OpenZone, SharedZone};
use hitmask_ffi::codes::{Answer, Status};
use hitmask_ffi::{Error, Results};
use rustler::{Env, LocalPid, OwnedEnv, Resource, ResourceArc, Term};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

rustler::atoms! { hitmask_hit, hitmask_ticked }

/// Only the judge holds this, so the channel closes if it dies.
struct Answers(Sender<u32>);

#[rustler::resource_impl]
impl Resource for Answers {}

/// The caller gets `{hitmask_hit, Tag, Event}` for each hit, then `{hitmask_ticked, Tag, Reply}`.
#[rustler::nif]
fn begin_tick<'a>(env: Env<'a>, zone: ResourceArc<SharedZone>, now_ns: u64, tag: i64) -> Term<'a> {
    respond(env, || {
        let (judge, (sender, answers)) = (env.pid(), mpsc::channel());
        thread::Builder::new()
            .spawn(move || tick(&zone, now_ns, judge, tag, &answers))
            .map_err(|cause| Error::new(Status::TooMany, format!("no thread starts: {cause}")))?;
        whole(env, ResourceArc::new(Answers(sender)))
    })
}

#[rustler::nif]
fn answer(answers: ResourceArc<Answers>, code: u32) -> bool {
    answers.0.send(code).is_ok()
}

fn tick(zone: &SharedZone, now_ns: u64, judge: LocalPid, tag: i64, answers: &Receiver<u32>) {
    let (mut letter, mut results) = (OwnedEnv::new(), Results::default());
    let mut play = |OpenZone { zone, ids }: &mut OpenZone, results: &mut Results| {
        zone.tick_with(now_ns, results, |hit| {
            let sent = letter
                .send_and_clear(&judge, |env| (hitmask_hit(), tag, pack(env, &[ids.event(hit)])));
            sent.ok().and_then(|()| answers.recv().ok()).unwrap_or(Answer::Hit as u32)
        })
    };
    // Nobody is left to tell if the judge has died.
    let _ = OwnedEnv::new().send_and_clear(&judge, |env| {
        let judged = |open: &mut OpenZone| {
            let outcome = play(open, &mut results);
            ticked(env, outcome, &open.ids, &results)
        };
        (hitmask_ticked(), tag, respond(env, || zone.lend(judged)?))
    });
}
