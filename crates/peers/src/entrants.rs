//! Which engines run in which scene.

use crate::lineup::{FloorsLineup, ScanLineup, SightLineup, TickLineup};
use crate::ours;
use crate::rivals::{self, NaiveScan, ReadOnly};
use hitmask_scenes::Scene;

pub fn for_ticks(scene: &Scene) -> TickLineup {
    let mut lineup = TickLineup::new();
    ours::enter_ticks(&mut lineup, scene);
    rivals::enter(&mut lineup, scene);
    lineup
}

pub fn for_scans() -> ScanLineup {
    let mut lineup = ScanLineup::new();
    ours::enter_scans(&mut lineup);
    lineup.add("naive", "range first", |scan| Box::new(NaiveScan::new(scan)));
    lineup.add("read_only", ReadOnly::instructions(), |scan| Box::new(ReadOnly::new(scan)));
    lineup
}

pub fn for_sight() -> SightLineup {
    let mut lineup = SightLineup::new();
    ours::enter_sight(&mut lineup);
    rivals::enter_sight(&mut lineup);
    lineup
}

pub fn for_floors() -> FloorsLineup {
    let mut lineup = FloorsLineup::new();
    ours::enter_floors(&mut lineup);
    rivals::enter_floors(&mut lineup);
    lineup
}

/// Every engine that enters some scene.
pub fn engine_names() -> Vec<&'static str> {
    let scenes = Scene::names().filter_map(Scene::named);
    let mut names: Vec<_> = scenes.flat_map(|scene| for_ticks(&scene).engines()).collect();
    names.extend(for_scans().engines());
    names.extend(for_sight().engines());
    names.sort_unstable();
    names.dedup();
    names
}
