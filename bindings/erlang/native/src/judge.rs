//! A tick that asks an Erlang process about each hit.
//!
//! A NIF cannot call Erlang, so the tick sends messages and waits for answers. It does that on a
//! thread of its own: a scheduler that waited might be the one that the judge needs.

use crate::reply::{Refusal, Reply, batch, named_events, pack, respond, whole};
use crate::scheduler::Scheduler;
use crate::zone::{OpenZone, SharedZone};
use hitmask_ffi::codes::{Answer, Status};
use hitmask_ffi::rows::Body;
use hitmask_ffi::{Error, Result, Results};
use rustler::env::SavedTerm;
use rustler::{Encoder, Env, LocalPid, OwnedEnv, Resource, ResourceArc, Term};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

mod atoms {
    rustler::atoms! { hit, ticked }
}

/// What the judge sends to the tick.
enum Request {
    Answer(u32, Envelope),
    Bodies { ids: Vec<u64>, rewind_ns: u64, reply: Sender<(Result, Vec<Body>)> },
}

/// The tag that the judge waits for, good for one message.
struct Envelope(OwnedEnv, SavedTerm);

impl Envelope {
    fn new(tag: Term) -> Self {
        let env = OwnedEnv::new();
        let tag = env.save(tag);
        Self(env, tag)
    }

    fn send(self, to: &LocalPid, letter: impl for<'a> FnOnce(Env<'a>) -> Term<'a>) {
        let Self(mut env, tag) = self;
        // It fails only if the judge has died, and then its line closes.
        let _ = env.send_and_clear(to, |env| (tag.load(env), letter(env)));
    }
}

/// Only the judge holds this, so the channel closes if it dies.
struct Line(Arc<Sender<Request>>);

#[rustler::resource_impl]
impl Resource for Line {}

/// The process whose tick has borrowed a zone.
#[derive(Clone)]
pub struct Judge {
    pid: LocalPid,
    line: Weak<Sender<Request>>,
}

impl Judge {
    /// Reads bodies through the tick, which is waiting whenever its own judge calls.
    pub fn bodies<'a>(
        &self,
        env: Env<'a>,
        on: Scheduler,
        ids: &[u64],
        rewind_ns: u64,
    ) -> Reply<'a> {
        let line = self.line.upgrade().filter(|_| env.pid() == self.pid).ok_or_else(busy)?;
        on.admit(false)?;
        let (reply, replies) = mpsc::channel();
        line.send(Request::Bodies { ids: ids.to_vec(), rewind_ns, reply }).map_err(|_| busy())?;
        let (outcome, bodies) = replies.recv().map_err(|_| busy())?;
        batch(env, outcome, pack(env, &bodies))
    }
}

pub fn busy() -> Refusal {
    Error::new(Status::Busy, "the zone is in a tick with a judge").into()
}

/// The caller gets `{Tag, {hit, Event}}` for each hit, then `{Tag, {ticked, Reply}}`. Each answer
/// brings the next tag.
#[rustler::nif]
fn begin_tick<'a>(env: Env<'a>, zone: ResourceArc<SharedZone>, now_ns: u64, tag: Term) -> Term<'a> {
    respond(env, || {
        let (sender, requests) = mpsc::channel();
        let line = Arc::new(sender);
        let judge = Judge { pid: env.pid(), line: Arc::downgrade(&line) };
        let envelope = Envelope::new(tag);
        thread::Builder::new()
            .spawn(move || tick(&zone, now_ns, judge, envelope, &requests))
            .map_err(|cause| Error::new(Status::TooMany, format!("no thread starts: {cause}")))?;
        whole(env, ResourceArc::new(Line(line)))
    })
}

#[rustler::nif]
fn answer(line: ResourceArc<Line>, code: u32, tag: Term) -> bool {
    line.0.send(Request::Answer(code, Envelope::new(tag))).is_ok()
}

/// `None` once the judge has died. Most answers come sooner than a thread can sleep and wake, so this
/// polls for a moment first.
fn next_request(line: &Receiver<Request>) -> Option<Request> {
    const POLLING: Duration = Duration::from_micros(50);
    let start = Instant::now();
    while start.elapsed() < POLLING {
        match line.try_recv() {
            Ok(request) => return Some(request),
            Err(_) => thread::yield_now(),
        }
    }
    line.recv().ok()
}

fn tick(zone: &SharedZone, now_ns: u64, judge: Judge, first: Envelope, line: &Receiver<Request>) {
    let (pid, mut next, mut results) = (judge.pid, Some(first), Results::default());
    let play = |OpenZone { zone, ids }: &mut OpenZone| {
        let outcome = zone.tick_with(now_ns, &mut results, |hit, bodies| {
            if let Some(envelope) = next.take() {
                envelope.send(&pid, |env| {
                    (atoms::hit(), named_events(env, &[*hit], |it| ids.event(it))).encode(env)
                });
            }
            while let Some(request) = next_request(line) {
                match request {
                    Request::Answer(code, envelope) => {
                        next = Some(envelope);
                        return code;
                    }
                    Request::Bodies { ids: wanted, rewind_ns, reply } => {
                        let handles = Vec::from_iter(wanted.iter().map(|&id| ids.handle(id)));
                        let mut rows = vec![Body::default(); handles.len()];
                        let _ = reply.send((bodies.get(&handles, rewind_ns, &mut rows), rows));
                    }
                }
            }
            Answer::Hit as u32
        });
        outcome.map(|()| Vec::from_iter(results.events().iter().map(|event| ids.event(event))))
    };
    let events = zone.lend(judge, play);
    if let Some(envelope) = next {
        envelope.send(&pid, |env| {
            (atoms::ticked(), respond(env, || whole(env, named_events(env, &events??, |it| *it))))
                .encode(env)
        });
    }
}
