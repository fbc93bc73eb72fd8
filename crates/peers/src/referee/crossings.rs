//! Judges the entries and exits of lasting areas.
//!
//! An engine may let a grazing body in or out at another tick than the reference grid does. So the
//! two may differ on who is inside only for as long as that body stays in the accuracy band.

use super::distance::{self, BAND};
use crate::engine::crossing;
use anyhow::{Result, ensure};
use hitmask_scenes::{Area, Body};
use std::collections::BTreeMap;

/// Entries and exits, each as its [`crossing`] and the body's id.
pub type Crossings = Vec<(usize, u64)>;

/// The bodies on which an engine and the reference disagree, by area and id: 1 if only the engine
/// has the body inside, and -1 if only the reference has.
#[derive(Default)]
pub struct MemberDiffs(BTreeMap<(usize, u64), i32>);

impl MemberDiffs {
    /// Judges one tick, after which the crowd is `bodies`. If the engine and the reference agree,
    /// both lists may be left empty.
    pub fn judge(
        &mut self,
        reported: &Crossings,
        expected: &Crossings,
        areas: &[Area],
        bodies: &[Body],
    ) -> Result<()> {
        let mut all: Vec<_> = reported.iter().map(|&it| (it, 1)).collect();
        all.extend(expected.iter().map(|&it| (it, -1)));
        all.sort_unstable();
        let grazed_before = self.0.clone();
        for same in all.chunk_by(|a, b| a.0 == b.0) {
            let surplus: i32 = same.iter().map(|&(_, count)| count).sum();
            if surplus == 0 {
                continue;
            }
            let (number, id) = same[0].0;
            let area = number / 2;
            let is_exit = number == crossing(area, true);
            ensure!(
                grazed_before.contains_key(&(area, id)) || grazes(&areas[area], id, bodies),
                "it {} {} of body {id} in area {area}",
                if surplus > 0 { "adds" } else { "misses" },
                if is_exit { "an exit" } else { "an entry" },
            );
            *self.0.entry((area, id)).or_default() += if is_exit { -surplus } else { surplus };
        }
        self.0.retain(|_, lead| *lead != 0);
        for (&(area, id), lead) in &self.0 {
            ensure!(
                lead.abs() == 1 && grazes(&areas[area], id, bodies),
                "it keeps body {id} on the wrong side of area {area}"
            );
        }
        Ok(())
    }
}

/// Whether the body passes the area's filter, and lies in the accuracy band of its edge.
fn grazes(area: &Area, id: u64, bodies: &[Body]) -> bool {
    let carrier = &bodies[area.carrier as usize];
    bodies.iter().find(|body| body.id == id && id != carrier.id).is_some_and(|body| {
        let reach = f64::from(area.range) + f64::from(body.radius);
        let offset = distance::in_frame(body.position, carrier.position, [1.0, 0.0]);
        body.layers & area.any_of != 0
            && body.layers & area.none_of == 0
            && (distance::length(offset) - reach).abs() <= BAND * reach
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: &[(usize, u64)] = &[(0, 1)];
    const EXIT: &[(usize, u64)] = &[(1, 1)];
    const EDGE: f32 = 10.000_01;

    /// A body's distance from an area of 10, and what the engine and the reference reported.
    type Tick = (f32, &'static [(usize, u64)], &'static [(usize, u64)]);

    fn passes(ticks: &[Tick]) -> bool {
        let area = Area { carrier: 0, is_view: true, range: 10.0, any_of: 1, none_of: 0 };
        let body = |id, x| Body { id, position: [x, 0.0], layers: 1, ..Body::default() };
        let mut member_diffs = MemberDiffs::default();
        ticks.iter().all(|&(x, reported, expected)| {
            let bodies = [body(0, 0.0), body(1, x)];
            member_diffs.judge(&reported.to_vec(), &expected.to_vec(), &[area], &bodies).is_ok()
        })
    }

    #[test]
    fn a_grazing_body_may_enter_early_or_for_a_moment() {
        assert!(passes(&[(EDGE, ENTRY, &[]), (EDGE, &[], &[]), (9.0, &[], ENTRY)]));
        assert!(passes(&[(EDGE, ENTRY, &[]), (11.0, EXIT, &[])]));
    }

    #[test]
    fn no_other_difference_passes() {
        assert!(!passes(&[(10.01, ENTRY, &[])]));
        assert!(!passes(&[(9.99, &[], ENTRY)]));
        assert!(!passes(&[(EDGE, ENTRY, &[]), (11.0, &[], &[])]));
        assert!(!passes(&[(EDGE, ENTRY, &[]), (EDGE, ENTRY, &[])]));
        assert!(!passes(&[(9.0, ENTRY, ENTRY), (9.0, &[(1, 1), (0, 1)], &[])]));
    }
}
