//! The short way for a write to one body: no binaries, no clock and no reply to build.

use crate::zone::{OpenZone, SharedZone};
use hitmask_ffi::rows::Point;
use rustler::{NifTaggedEnum, ResourceArc, Term};

#[derive(NifTaggedEnum)]
enum Write {
    Walk((f64, f64)),
    SetNumbers(u32, f64),
    SetLayers(u64),
    SetValues(u32, f64),
    SetGroups(u32, u32),
    Teleport((f64, f64)),
    Remove,
}

/// Says whether it is done. If not, nothing has changed, and a batch of one tells why.
#[rustler::nif]
fn write(zone: ResourceArc<SharedZone>, id: Term, change: Term) -> bool {
    let (Ok(id), Ok(write)) = (id.decode(), change.decode()) else { return false };
    let point = |(x, y): (f64, f64)| [Point { x: x as f32, y: y as f32 }];
    let apply = |OpenZone { zone, ids }: &mut OpenZone| {
        let body = [ids.handle(id)];
        let outcome = match write {
            Write::Walk(to) => zone.walk(&body, &point(to)),
            Write::Teleport(to) => zone.teleport(&body, &point(to)),
            Write::SetLayers(to) => zone.set_layers(&body, &[to]),
            Write::SetNumbers(field, to) => zone.set_numbers(field, &body, &[to as f32]),
            Write::SetValues(kind, to) => zone.set_values(kind, &body, &[to as f32]),
            Write::SetGroups(kind, to) => zone.set_groups(kind, &body, &[to]),
            Write::Remove => zone.remove(&body).map(|()| ids.forget(body[0])),
        };
        outcome.ok()
    };
    zone.if_free(apply).is_some()
}
