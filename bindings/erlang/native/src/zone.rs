//! A zone that any process of its node may call: many that ask at once, or one that changes it.

use crate::changes::Change;
use crate::ids::Ids;
use crate::judge::{Judge, busy};
use crate::questions::Question;
use crate::reply::{Refusal, Reply, respond, rows, whole};
use crate::scheduler::{Pace, Scheduler};
use crate::skills::{SharedMap, SharedSkills};
use hitmask_ffi::codes::Status;
use hitmask_ffi::{Error, Map, Results, Zone};
use rustler::types::atom::ok;
use rustler::{Binary, Env, Resource, ResourceArc, Term};
use std::cell::RefCell;
use std::sync::RwLock;
use std::{mem, ptr};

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
    Lent(Judge),
    Closed,
}

impl State {
    fn refusal(&self) -> Refusal {
        match self {
            Self::Lent(_) => busy(),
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
        match (&*on.read(&self.state)?, question) {
            (State::Open(open), question) => {
                self.pace.run(env, on, question.estimate_ns(open), || {
                    RESULTS.with_borrow_mut(|results| question.answer(env, open, results))
                })
            }
            (State::Lent(judge), Question::GetBodies(ids, rewind_ns)) => {
                judge.bodies(env, on, &rows(&ids)?, rewind_ns)
            }
            (other, _) => Err(other.refusal()),
        }
    }

    /// Runs `call` only if the zone is open, and nobody is using it.
    pub fn if_free<T>(&self, call: impl FnOnce(&mut OpenZone) -> Option<T>) -> Option<T> {
        match &mut *self.state.try_write().ok()? {
            State::Open(open) => call(open),
            _ => None,
        }
    }

    /// Runs `call` with no lock held. If it panics, the zone is closed.
    pub fn lend<T>(
        &self,
        judge: Judge,
        call: impl FnOnce(&mut OpenZone) -> T,
    ) -> Result<T, Refusal> {
        let mut open = self.take(State::Lent(judge))?;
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
fn copy<'a>(
    env: Env<'a>,
    zone: ResourceArc<SharedZone>,
    source: ResourceArc<SharedZone>,
) -> Term<'a> {
    respond(env, || {
        let (zone, source, on) = (&*zone, &*source, Scheduler::Dirty);
        if ptr::eq(zone, source) || !ptr::eq(&*zone.skills, &*source.skills) {
            let message = "a copy needs two zones with the same table of skills";
            return Err(Error::new(Status::Conflict, message).into());
        }
        // In one order, so that two copies in opposite directions cannot wait for each other.
        let (mut to, from) = if ptr::from_ref(zone) < ptr::from_ref(source) {
            (on.write(&zone.state)?, on.read(&source.state)?)
        } else {
            let from = on.read(&source.state)?;
            (on.write(&zone.state)?, from)
        };
        match (&mut *to, &*from) {
            (State::Open(to), State::Open(from)) => {
                to.zone.copy_from(&from.zone);
                to.ids.copy_from(&from.ids);
                whole(env, ok())
            }
            (State::Open(_), other) => Err(other.refusal()),
            (other, _) => Err(other.refusal()),
        }
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn close<'a>(env: Env<'a>, zone: ResourceArc<SharedZone>) -> Term<'a> {
    respond(env, || match zone.take(State::Closed) {
        Ok(_) | Err(Refusal::Closed) => whole(env, ok()),
        Err(refusal) => Err(refusal),
    })
}
