//! Each write to a body, against a walk.

use crate::pair::{row, timed};
use crate::town::{HEALTH, PARTY, PLAYER, Town};
use hitmask::{Error, Handle, Zone};
use hitmask_scenes::TICK;
use std::time::Duration;

type Write = fn(&mut Zone, &mut Handle, [f32; 2]) -> Result<(), Error>;

/// Writes to every body. The tick that follows is timed too, since it may finish the work.
fn job(mut town: Town, write: Write) -> impl FnMut() -> Duration {
    let mut events = Vec::new();
    move || {
        town.step();
        let Town { zone, handles, positions, .. } = &mut town;
        timed(|| {
            for (body, &to) in handles.iter_mut().zip(&*positions) {
                write(zone, body, to).unwrap();
            }
            zone.tick(zone.now() + TICK, &mut events).unwrap();
        })
    }
}

pub fn writes() {
    let walk: Write = |zone, body, to| zone.walk(*body, to);
    let writes: [(_, Write); _] = [
        ("`teleport`", |zone, body, to| zone.teleport(*body, to)),
        ("`set_layers`", |zone, body, _| zone.set_layers(*body, PLAYER)),
        ("`set_group`", |zone, body, [x, _]| zone.set_group(*body, PARTY, x as u32)),
        ("`set_value`", |zone, body, [x, _]| zone.set_value(*body, HEALTH, x)),
        ("`set_facing_deg`", |zone, body, [x, _]| zone.set_facing_deg(*body, x)),
        ("`set_elevation`", |zone, body, [x, _]| zone.set_elevation(*body, x)),
        ("`set_radius`", |zone, body, [x, _]| zone.set_radius(*body, 0.5 + x.abs().fract() / 8.0)),
        ("`remove` and `insert`", |zone, body, _| {
            let removed = zone.remove(*body)?;
            zone.insert(removed).map(|handle| *body = handle)
        }),
    ];
    for (name, write) in writes {
        row(&format!("{name} / `walk`"), |bodies| {
            (job(Town::new(bodies), write), job(Town::new(bodies), walk))
        });
    }
    row("`walk` with history / without", |bodies| {
        (job(Town::new(bodies).with_history(), walk), job(Town::new(bodies), walk))
    });
}
