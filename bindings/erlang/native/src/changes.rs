//! The calls that change a zone.

use crate::reply::{Reply, batch, named_events, pack, rows, whole};
use crate::scheduler::cost::{BYTE_NS, UNKNOWN_NS, VISIT_NS};
use crate::skills::SharedMap;
use crate::zone::OpenZone;
use hitmask_ffi::Results;
use hitmask_ffi::rows::{Body, Cast};
use rustler::types::atom::ok;
use rustler::{Binary, Env, NifTaggedEnum, ResourceArc};

/// The arguments are those of the C function, with a binary for each array.
#[derive(NifTaggedEnum)]
pub enum Change<'a> {
    Walk(Binary<'a>, Binary<'a>),
    Tick(u64),
    Start(Binary<'a>, Binary<'a>),
    Insert(Binary<'a>),
    Remove(Binary<'a>),
    Teleport(Binary<'a>, Binary<'a>),
    SetLayers(Binary<'a>, Binary<'a>),
    SetNumbers(u32, Binary<'a>, Binary<'a>),
    SetValues(u32, Binary<'a>, Binary<'a>),
    SetGroups(u32, Binary<'a>, Binary<'a>),
    SetParts(u64, Binary<'a>),
    Cancel(Binary<'a>),
    CancelBy(u64),
    Steer(Binary<'a>, Binary<'a>),
    Attach(u64, u64),
    PutOut(u64, u64),
    Watch(u64, Binary<'a>),
    AddDoors(Binary<'a>),
    RemoveDoors(Binary<'a>),
    SetMap(ResourceArc<SharedMap>),
    KeepHistory(u64),
    Record(u64),
}

impl Change<'_> {
    pub fn estimate_ns(&self, open: &OpenZone) -> usize {
        // Any write to a body may be the one after which the index is built anew.
        let write = |bytes: usize| bytes * BYTE_NS + open.ids.len() * VISIT_NS;
        let all_casts = || (1 + open.zone.info().casts as usize) * VISIT_NS;
        match self {
            Self::Walk(ids, column)
            | Self::Teleport(ids, column)
            | Self::SetLayers(ids, column)
            | Self::SetNumbers(_, ids, column)
            | Self::SetValues(_, ids, column)
            | Self::SetGroups(_, ids, column) => write(ids.len() + column.len()),
            Self::Insert(rows) | Self::Remove(rows) | Self::SetParts(_, rows) => write(rows.len()),
            // Casts may share their extras, and each takes a copy.
            Self::Start(casts, extras) => {
                let each = (size_of::<Cast>() + extras.len()) * BYTE_NS;
                casts.len().div_ceil(size_of::<Cast>()).max(1).saturating_mul(each)
            }
            Self::Steer(casts, directions) => (casts.len() + directions.len()) * BYTE_NS,
            Self::Watch(_, ids) => ids.len() * BYTE_NS,
            Self::Cancel(casts) => (casts.len() / size_of::<u64>()).saturating_mul(all_casts()),
            Self::CancelBy(_) | Self::Attach(..) | Self::PutOut(..) => all_casts(),
            Self::Tick(_)
            | Self::AddDoors(_)
            | Self::RemoveDoors(_)
            | Self::SetMap(_)
            | Self::KeepHistory(_)
            | Self::Record(_) => UNKNOWN_NS,
        }
    }

    pub fn apply<'a>(self, env: Env<'a>, open: &mut OpenZone, results: &mut Results) -> Reply<'a> {
        let OpenZone { zone, ids } = open;
        let outcome = match self {
            Self::Tick(now_ns) => {
                zone.tick(now_ns, results)?;
                return whole(env, named_events(env, results.events(), |it| ids.event(it)));
            }
            Self::Start(casts, extras) => {
                let casts = ids.casts(&casts)?;
                let mut handles = vec![0; casts.len()];
                let outcome = zone.start(&casts, &ids.extras(&extras)?, &mut handles);
                return batch(env, outcome, pack(env, &handles));
            }
            Self::CancelBy(id) => return whole(env, zone.cancel_by(ids.handle(id))?),
            Self::PutOut(cast, id) => return whole(env, zone.put_out(cast, ids.handle(id))?),
            Self::Insert(bodies) => {
                let bodies = rows::<Body>(&bodies)?;
                ids.check_new(bodies.iter().map(|body| body.id))?;
                let mut handles = vec![0; bodies.len()];
                let outcome = zone.insert(&bodies, &mut handles);
                let inserted = bodies.iter().zip(handles).filter(|&(_, handle)| handle != 0);
                inserted.for_each(|(body, handle)| ids.add(body.id, handle));
                outcome
            }
            Self::Remove(bodies) => {
                let handles = ids.handles(&bodies)?;
                handles.iter().for_each(|&handle| ids.forget(handle));
                zone.remove(&handles)
            }
            Self::Walk(bodies, to) => zone.walk(&ids.handles(&bodies)?, &rows(&to)?),
            Self::Teleport(bodies, to) => zone.teleport(&ids.handles(&bodies)?, &rows(&to)?),
            Self::SetLayers(bodies, to) => zone.set_layers(&ids.handles(&bodies)?, &rows(&to)?),
            Self::SetNumbers(field, bodies, to) => {
                zone.set_numbers(field, &ids.handles(&bodies)?, &rows(&to)?)
            }
            Self::SetValues(kind, bodies, to) => {
                zone.set_values(kind, &ids.handles(&bodies)?, &rows(&to)?)
            }
            Self::SetGroups(kind, bodies, to) => {
                zone.set_groups(kind, &ids.handles(&bodies)?, &rows(&to)?)
            }
            Self::SetParts(id, parts) => zone.set_parts(ids.handle(id), &rows(&parts)?),
            Self::Cancel(casts) => zone.cancel(&rows(&casts)?),
            Self::Steer(casts, to) => zone.steer(&rows(&casts)?, &rows(&to)?),
            Self::Attach(cast, id) => zone.attach(cast, ids.handle(id)),
            Self::Watch(cast, bodies) => zone.watch(cast, &ids.handles(&bodies)?),
            Self::AddDoors(doors) => zone.add_doors(&rows(&doors)?),
            Self::RemoveDoors(doors) => zone.remove_doors(&rows(&doors)?),
            Self::KeepHistory(length_ns) => zone.keep_history(length_ns),
            Self::Record(length_ns) => zone.record(length_ns),
            Self::SetMap(map) => {
                zone.set_map(&map.0);
                Ok(())
            }
        };
        batch(env, outcome, ok())
    }
}
