//! hitmask's own entries. They use its public API and set nothing but the back end and
//! the threads.

mod floors;
mod scan;
mod server;
mod sight;

use crate::engine::Scanner;
use crate::lineup::{FloorsLineup, Lineup};
use crate::lineup::{ScanLineup, SightLineup, TickLineup};
use crate::runner::runner;
use hitmask::Backend;
use hitmask_scenes::{Calls, Scene};

use scan::ColumnScan;
use server::Ours;
use sight::SightScanner;

/// The back ends below the default, which runs as `hitmask`.
fn narrower_backends() -> impl Iterator<Item = (&'static str, Backend)> {
    Backend::available().skip(1).filter_map(|backend| match backend {
        Backend::Avx2 => Some(("hitmask_avx2", backend)),
        Backend::Wide => Some(("hitmask_wide", backend)),
        Backend::Scalar => Some(("hitmask_scalar", backend)),
        _ => None,
    })
}

pub fn enter_ticks(lineup: &mut TickLineup, scene: &Scene) {
    let mut add = |name, backend: Backend, calls| {
        lineup.add(name, backend.name(), move |start| {
            runner(Ours::new(start, backend, calls), start)
        });
    };
    add("hitmask", Backend::default(), Calls::Batch);
    if scene.volley.guns == 0 || scene.is_real_zone() {
        add("hitmask_single", Backend::default(), Calls::Single);
    }
    if scene.volley.guns == 0 || scene.has_areas() {
        add("hitmask_parallel", Backend::default(), Calls::Parallel);
    }
    // A crowd with flights or a history remembers walks anyway.
    if scene.volley.guns == 0 && !scene.has_areas() && scene.lag().is_none() {
        add("hitmask_tracking", Backend::default(), Calls::Tracking);
    }
    narrower_backends().for_each(|(name, backend)| add(name, backend, Calls::Batch));
}

pub fn enter_scans(lineup: &mut ScanLineup) {
    let mut add = |name, backend: Backend, is_parallel| {
        lineup.add(name, backend.name(), move |scan| {
            Box::new(ColumnScan::new(scan, backend, is_parallel))
        });
    };
    add("hitmask", Backend::default(), false);
    add("hitmask_parallel", Backend::default(), true);
    narrower_backends().for_each(|(name, backend)| add(name, backend, false));
}

/// For a scene of sight, among walls or among triangles.
fn enter_lines<S: 'static, E: Scanner>(
    lineup: &mut Lineup<S, dyn Scanner>,
    new: fn(&S, Backend, Calls) -> E,
) {
    let mut add = |name, backend: Backend, calls| {
        lineup.add(name, backend.name(), move |scene| Box::new(new(scene, backend, calls)));
    };
    add("hitmask", Backend::default(), Calls::Batch);
    add("hitmask_single", Backend::default(), Calls::Single);
    narrower_backends().for_each(|(name, backend)| add(name, backend, Calls::Batch));
}

pub fn enter_sight(lineup: &mut SightLineup) {
    enter_lines(lineup, SightScanner::new);
}

pub fn enter_floors(lineup: &mut FloorsLineup) {
    enter_lines(lineup, floors::FloorsScanner::new);
}
