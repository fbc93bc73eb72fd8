//! Judges one tick of a shot's flight.

use super::distance::{self, BAND};
use crate::guns::Flight;
use anyhow::{Context, Result, bail, ensure};
use hitmask_scenes::{Body, Volley};

/// Fails unless `ids` holds the first body that the shot touches, or nobody if it touches none,
/// for some choice of the bodies' radii within the accuracy band.
pub fn judge(
    flight: &Option<Flight>,
    volley: &Volley,
    before: &[Body],
    after: &[Body],
    ids: &[u64],
) -> Result<()> {
    let Some(flight @ Flight { shot, .. }) = flight else {
        ensure!(ids.is_empty(), "a gun hits with no shot in flight");
        return Ok(());
    };
    let is_target = |body: &Body| body.layers & shot.any_of != 0 && body.layers & shot.none_of == 0;
    let walks = || before.iter().zip(after).filter(|(_, body)| is_target(body));
    let claimed = match ids {
        [] => f64::INFINITY,
        [id] => walks()
            .find(|(_, body)| body.id == *id)
            .and_then(|walk| contact(flight, volley, walk, BAND))
            .with_context(|| format!("it hits body {id}, which the shot cannot touch"))?,
        _ => bail!("one shot hits {} bodies", ids.len()),
    };
    for walk in walks() {
        let sooner = contact(flight, volley, walk, -BAND).is_some_and(|time| time < claimed);
        ensure!(!sooner, "the shot passes through {:?}", walk.1);
    }
    Ok(())
}

/// The part of this tick after which the shot first touches a walking body, grown by `band`.
fn contact(
    flight: &Flight,
    volley: &Volley,
    (was, body): (&Body, &Body),
    band: f64,
) -> Option<f64> {
    let [speed, range] = [volley.speed, volley.range].map(f64::from);
    let radii = f64::from(volley.radius) + f64::from(body.radius);
    let touching = radii + band * (range + radii);
    let flown = speed * f64::from(flight.age);
    let seen_from_shot = |body: &Body, flown: f64| {
        let [x, y] = distance::in_frame(body.position, flight.shot.position, flight.shot.facing);
        [x - flown, y]
    };
    // A respawned body has stood in its place for the whole tick.
    let from = seen_from_shot(if was.id == body.id { was } else { body }, flown);
    let to = seen_from_shot(body, flown + speed);
    if distance::length(from) <= touching {
        return Some(0.0);
    }
    let path = [to[0] - from[0], to[1] - from[1]];
    let path_length = distance::length(path);
    let along = -(from[0] * path[0] + from[1] * path[1]) / path_length;
    let across = (from[0] * path[1] - from[1] * path[0]) / path_length;
    // NaN, and so no contact, if the body passes by.
    let time = (along - (touching * touching - across * across).sqrt()) / path_length;
    (0.0..=((range - flown) / speed).min(1.0)).contains(&time).then_some(time)
}
