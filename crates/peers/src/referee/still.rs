//! Judges the answer to a cast that stands still.

use super::distance::{self, BAND};
use anyhow::{Result, ensure};
use hitmask_scenes::{Body, Cast, Scan, Skill};
use std::collections::BTreeMap;

pub fn judge_scan(scan: &Scan, ids: Vec<u64>) -> Result<()> {
    let Scan { position, facing, .. } = *scan;
    let cast = Cast { position, facing, any_of: u64::MAX, ..Cast::default() };
    let skill = Skill { shape: scan.shape.clone(), max_targets: None, vertical_reach: None };
    judge(&cast, &skill, &scan.bodies, &ids)
}

/// Fails unless `ids` are the cast's hits, and under a cap the nearest first, but for bodies in the
/// accuracy band.
pub fn judge(cast: &Cast, skill: &Skill, bodies: &[Body], ids: &[u64]) -> Result<()> {
    let places: BTreeMap<u64, usize> = ids.iter().copied().zip(0..).collect();
    let reach = f64::from(skill.shape.reach());
    let mut found = Vec::new();
    let mut passed_over = Vec::new();
    for (number, body) in (0..).zip(bodies) {
        let local = distance::in_frame(body.position, cast.position, cast.facing);
        let (nearness, radius) = (distance::length(local), f64::from(body.radius));
        let band = BAND * (reach + radius);
        let is_target = cast.caster != Some(number) && passes_filters(cast, skill, body);
        let gap = if is_target && nearness <= reach + radius + 2.0 * band {
            distance::to_shape(&skill.shape, local) - radius
        } else {
            f64::INFINITY
        };
        if let Some(&place) = places.get(&body.id) {
            ensure!(gap <= band, "it hits {body:?}, which is out of reach or filtered out");
            found.push((place, nearness));
        } else if gap < -band {
            passed_over.push((body, nearness + band));
        }
    }
    ensure!(found.len() == ids.len(), "it reports an id twice, or one that no body has");
    let cap = skill.max_targets.unwrap_or(usize::MAX);
    ensure!(ids.len() <= cap, "it hits {} bodies, more than the cap of {cap}", ids.len());
    found.sort_unstable_by_key(|&(place, _)| place);
    let mut farthest_hit = 0.0_f64;
    for (place, nearness) in found {
        let is_in_order = skill.max_targets.is_none() || nearness + BAND * reach >= farthest_hit;
        ensure!(is_in_order, "it lists body {} after a farther one", ids[place]);
        farthest_hit = farthest_hit.max(nearness);
    }
    for (body, nearness) in passed_over {
        ensure!(ids.len() == cap && nearness >= farthest_hit, "it misses {body:?}");
    }
    Ok(())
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
            |(id, &x)| Body { id, position: [x, 0.0], radius: 1.0, elevation: 0.0, layers: 1 };
        let bodies: Vec<_> = (0..).zip(distances).map(body).collect();
        let cast = Cast { facing: [0.0, 1.0], any_of: 1, ..Cast::default() };
        let skill =
            Skill { shape: Shape::Circle { radius: 10.0 }, max_targets, vertical_reach: None };
        judge(&cast, &skill, &bodies, ids).is_ok()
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
