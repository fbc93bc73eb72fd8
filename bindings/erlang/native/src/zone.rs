//! A zone that any process of its node may call: many that ask at once, or one that changes it.

use crate::changes::Change;
use crate::ids::Ids;
use crate::questions::Question;
use crate::reply::{Refusal, Reply, respond, whole};
use crate::scheduler::{Pace, Scheduler};
use crate::skills::{SharedMap, SharedSkills};
use hitmask_ffi::codes::Status;
use hitmask_ffi::{Error, Map, Results, Zone};
use rustler::types::atom::ok;
use rustler::{Binary, Env, Resource, ResourceArc, Term};
use std::cell::RefCell;
use std::mem;
use std::sync::RwLock;

thread_local! {
    /// Answers are copied out before a call returns, so each scheduler needs only one.
    static RESULTS: RefCell<Results> = RefCell::default();
}

pub struct OpenZone {
    pub zone: Zone,
    pub ids: Ids,
}

enum State {
    Open(Box<OpenZone>),
    /// Lent to a tick with a judge. Waiting for that could be waiting for oneself.
    Lent,
    Closed,
}

impl State {
    fn refusal(&self) -> Refusal {
        match self {
            Self::Lent => Error::new(Status::Busy, "the zone is in a tick with a judge").into(),
            _ => Refusal::Closed,
        }
    }
}

pub struct SharedZone {
    state: RwLock<State>,
    skills: ResourceArc<SharedSkills>,
    pace: Pace,
}

#[rustler::resource_impl]
impl Resource for SharedZone {}

impl SharedZone {
    fn new(open: OpenZone, skills: &ResourceArc<SharedSkills>) -> ResourceArc<Self> {
        let state = RwLock::new(State::Open(Box::new(open)));
        ResourceArc::new(Self { state, skills: skills.clone(), pace: Pace::default() })
    }

    pub fn change<'a>(&self, env: Env<'a>, on: Scheduler, change: Change) -> Reply<'a> {
        // Only a normal scheduler must keep loads out; a dirty one may wait for them.
        let _no_load = (on == Scheduler::Normal).then(|| self.skills.read(on)).transpose()?;
        match &mut *on.write(&self.state)? {
            State::Open(open) => self.pace.run(env, on, change.estimate_ns(open), || {
                RESULTS.with_borrow_mut(|results| change.apply(env, open, results))
            }),
            other => Err(other.refusal()),
        }
    }

    pub fn ask<'a>(&self, env: Env<'a>, on: Scheduler, question: Question) -> Reply<'a> {
        let _no_load = (on == Scheduler::Normal).then(|| self.skills.read(on)).transpose()?;
        match &*on.read(&self.state)? {
            State::Open(open) => self.pace.run(env, on, question.estimate_ns(open), || {
                RESULTS.with_borrow_mut(|results| question.answer(env, open, results))
            }),
            other => Err(other.refusal()),
        }
    }

    /// Runs `call` with no lock held. If it panics, the zone is closed.
    pub fn lend<T>(&self, call: impl FnOnce(&mut OpenZone) -> T) -> Result<T, Refusal> {
        let mut open = self.take(State::Lent)?;
        let outcome = hitmask_ffi::catch_panic(|| Ok(call(&mut open)));
        let state = if outcome.is_ok() { State::Open(open) } else { State::Closed };
        *Scheduler::Dirty.write(&self.state)? = state;
        Ok(outcome?)
    }

    fn take(&self, successor: State) -> Result<Box<OpenZone>, Refusal> {
        let mut state = Scheduler::Dirty.write(&self.state)?;
        match mem::replace(&mut *state, successor) {
            State::Open(open) => Ok(open),
            other => {
                *state = other;
                Err(state.refusal())
            }
        }
    }
}

#[rustler::nif(schedule = "DirtyCpu")]
fn new_zone<'a>(env: Env<'a>, skills: ResourceArc<SharedSkills>) -> Term<'a> {
    respond(env, || {
        let zone = Zone::new(&*skills.read(Scheduler::Dirty)?);
        whole(env, SharedZone::new(OpenZone { zone, ids: Ids::default() }, &skills))
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn restore<'a>(
    env: Env<'a>,
    skills: ResourceArc<SharedSkills>,
    map: Option<ResourceArc<SharedMap>>,
    snapshot: Binary<'a>,
    flags: u32,
    now_ns: u64,
) -> Term<'a> {
    respond(env, || {
        let map = map.map_or_else(Map::default, |map| map.0.clone());
        let zone = Zone::restore(&*skills.read(Scheduler::Dirty)?, &map, &snapshot, flags, now_ns)?;
        let (mut ids, mut results) = (Ids::default(), Results::default());
        zone.list_bodies(&mut results);
        ids.check_new(results.bodies().iter().map(|hit| hit.id))?;
        results.bodies().iter().for_each(|hit| ids.add(hit.id, hit.body));
        whole(env, SharedZone::new(OpenZone { zone, ids }, &skills))
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn close<'a>(env: Env<'a>, zone: ResourceArc<SharedZone>) -> Term<'a> {
    respond(env, || match zone.take(State::Closed) {
        Ok(_) | Err(Refusal::Closed) => whole(env, ok()),
        Err(refusal) => Err(refusal),
    })
}
