//! Judges the answer to a cast that stands still.

use super::distance::{self, BAND};
use super::sight::{self, View};
use anyhow::{Result, ensure};
use hitmask_scenes::{Audience, Body, Cast, Order, Scan, Skill, Wall};
use std::collections::BTreeMap;

pub fn judge_scan(scan: &Scan, ids: Vec<u64>) -> Result<()> {
    let Scan { position, facing, .. } = *scan;
    let cast = Cast { position, facing, any_of: u64::MAX, ..Cast::default() };
    judge(&cast, &Skill::new(scan.shape.clone()), &scan.bodies, &[], &ids)
}

/// Fails unless `ids` are the cast's hits, and under a cap in the skill's order, but for bodies in
/// the accuracy band and lines that graze a wall.
pub fn judge(
    cast: &Cast,
    skill: &Skill,
    bodies: &[Body],
    walls: &[Wall],
    ids: &[u64],
) -> Result<()> {
    let places: BTreeMap<u64, usize> = ids.iter().copied().zip(0..).collect();
    let reach = f64::from(skill.shape.reach());
    let walls = if skill.walls_block { walls } else { &[] };
    // A position between two ticks has been rounded to `f32`, both here and by the engine.
    let rounding = match cast.lag_ms {
        0 => 0.0,
        _ => f64::from(f32::EPSILON) * (distance::length(cast.position.map(f64::from)) + reach),
    };
    // How far out of order two bodies may be, and the message's word for the body that belongs
    // later.
    let (slack, later) = match skill.order {
        Order::Nearest => (BAND * reach + 2.0 * rounding, "farther"),
        Order::LowestHealth => (0.0, "healthier"),
    };
    let mut found = Vec::new();
    let mut passed_over = Vec::new();
    for (number, body) in (0..).zip(bodies) {
        let local = distance::in_frame(body.position, cast.position, cast.facing);
        let nearness = distance::length(local);
        let radius = f64::from(body.radius);
        let band = BAND * (reach + radius) + rounding;
        let is_target = cast.caster != Some(number)
            && passes_filters(cast, skill, body)
            && cast
                .caster
                .is_none_or(|caster| is_in_audience(skill, &bodies[caster as usize], body));
        let gap = if is_target && nearness <= reach + radius + 2.0 * band {
            distance::to_shape(&skill.shape, local) - radius
        } else {
            f64::INFINITY
        };
        let view = || sight::view([cast.position, body.position], walls);
        let (rank, leeway) = match skill.order {
            Order::Nearest => (nearness, band + rounding),
            Order::LowestHealth => (f64::from(body.health), 0.0),
        };
        if let Some(&place) = places.get(&body.id) {
            ensure!(gap <= band, "it hits {body:?}, which is out of reach or filtered out");
            ensure!(view() != View::Blocked, "it hits {body:?} through a wall");
            found.push((place, rank));
        } else if gap < -band && view() == View::Free {
            passed_over.push((body, rank + leeway));
        }
    }
    ensure!(found.len() == ids.len(), "it reports an id twice, or one that no body has");
    let cap = skill.max_targets.unwrap_or(usize::MAX);
    ensure!(ids.len() <= cap, "it hits {} bodies, more than the cap of {cap}", ids.len());
    found.sort_unstable_by_key(|&(place, _)| place);
    let mut last_rank = 0.0_f64;
    for (place, rank) in found {
        let is_in_order = skill.max_targets.is_none() || rank + slack >= last_rank;
        ensure!(is_in_order, "it lists body {} after a {later} one", ids[place]);
        last_rank = last_rank.max(rank);
    }
    for (body, rank) in passed_over {
        ensure!(ids.len() == cap && rank >= last_rank, "it misses {body:?}");
    }
    Ok(())
}

fn is_in_audience(skill: &Skill, caster: &Body, body: &Body) -> bool {
    match skill.audience {
        Audience::Anyone => true,
        Audience::Strangers => body.guild != caster.guild && body.party != caster.party,
        Audience::Party => body.party == caster.party,
        Audience::Guild => body.guild == caster.guild,
    }
}

fn passes_filters(cast: &Cast, skill: &Skill, body: &Body) -> bool {
    let height = (f64::from(body.elevation) - f64::from(cast.elevation)).abs();
    body.layers & cast.any_of != 0
        && body.layers & cast.none_of == 0
        && skill.vertical_reach.is_none_or(|reach| height <= f64::from(reach))
}

#[cfg(test)]
mod tests {
    use super::*;
    use hitmask_scenes::Shape;

    /// Whether `ids` pass, for a circle of radius 10 and bodies of radius 1 at `distances`.
    fn passes(distances: &[f32], max_targets: Option<usize>, ids: &[u64]) -> bool {
        let body =
            |(id, &x)| Body { id, position: [x, 0.0], radius: 1.0, layers: 1, ..Body::default() };
        let bodies: Vec<_> = (0..).zip(distances).map(body).collect();
        let cast = Cast { facing: [0.0, 1.0], any_of: 1, ..Cast::default() };
        let skill = Skill { max_targets, ..Skill::new(Shape::Circle { radius: 10.0 }) };
        judge(&cast, &skill, &bodies, &[], ids).is_ok()
    }

    #[test]
    fn only_a_grazing_body_may_go_either_way() {
        let distances = [10.999, 11.00002, 11.001];
        assert!(passes(&distances, None, &[0]) && passes(&distances, None, &[1, 0]));
        for wrong in [&[1][..], &[0, 2], &[0, 0], &[0, 9]] {
            assert!(!passes(&distances, None, wrong), "{wrong:?}");
        }
    }

    #[test]
    fn a_cap_keeps_the_nearest_in_order() {
        let distances = [5.0, 3.0, 4.0];
        assert!(passes(&distances, Some(2), &[1, 2]));
        for wrong in [&[0, 1][..], &[1], &[0, 1, 2], &[2, 1]] {
            assert!(!passes(&distances, Some(2), wrong), "{wrong:?}");
        }
    }
}
