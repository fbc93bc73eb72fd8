//! Judges the answer to a cast that stands still.

use super::distance::{self, BAND};
use anyhow::{Result, ensure};
use hitmask_scenes::{Body, Cast, Scan, Skill};

pub fn judge_scan(scan: &Scan, ids: Vec<u64>) -> Result<()> {
    let cast = Cast {
        skill: 0,
        position: scan.position,
        facing: scan.facing,
        elevation: 0.0,
        any_of: u64::MAX,
    };
    let skill = Skill { shape: scan.shape.clone(), max_targets: None, vertical_reach: None };
    judge(&cast, &skill, &scan.bodies, ids)
}

/// Fails unless `ids` are the cast's hits, but for bodies in the accuracy band.
pub fn judge(cast: &Cast, skill: &Skill, bodies: &[Body], mut ids: Vec<u64>) -> Result<()> {
    ids.sort_unstable();
    let reach = f64::from(skill.shape.reach());
    let (mut found, mut farthest_hit) = (0, 0.0_f64);
    let mut passed_over = Vec::new();
    for body in bodies {
        let local = distance::in_frame(body.position, cast.position, cast.facing);
        let (nearness, radius) = (distance::length(local), f64::from(body.radius));
        let band = BAND * (reach + radius);
        let gap = if passes_filters(cast, skill, body) && nearness <= reach + radius + 2.0 * band {
            distance::to_shape(&skill.shape, local) - radius
        } else {
            f64::INFINITY
        };
        if ids.binary_search(&body.id).is_ok() {
            ensure!(gap <= band, "it hits {body:?}, which is out of reach or filtered out");
            found += 1;
            farthest_hit = farthest_hit.max(nearness);
        } else if gap < -band {
            passed_over.push((body, nearness + band));
        }
    }
    ensure!(found == ids.len(), "it reports an id twice, or one that no body has");
    let cap = skill.max_targets.unwrap_or(usize::MAX);
    ensure!(found <= cap, "it hits {found} bodies, more than the cap of {cap}");
    for (body, nearness) in passed_over {
        ensure!(found == cap && nearness >= farthest_hit, "it misses {body:?}");
    }
    Ok(())
}

fn passes_filters(cast: &Cast, skill: &Skill, body: &Body) -> bool {
    let height = (f64::from(body.elevation) - f64::from(cast.elevation)).abs();
    body.layers & cast.any_of != 0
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
        let cast =
            Cast { skill: 0, position: [0.0; 2], facing: [0.0, 1.0], elevation: 0.0, any_of: 1 };
        let skill =
            Skill { shape: Shape::Circle { radius: 10.0 }, max_targets, vertical_reach: None };
        judge(&cast, &skill, &bodies, ids.to_vec()).is_ok()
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
    fn a_cap_keeps_the_nearest() {
        let distances = [5.0, 3.0, 4.0];
        assert!(passes(&distances, Some(2), &[1, 2]));
        for wrong in [&[0, 1][..], &[1], &[0, 1, 2]] {
            assert!(!passes(&distances, Some(2), wrong), "{wrong:?}");
        }
    }
}
