//! The rivals' ray casters. They differ in how they find the walls near a line; the test of a wall
//! is the same for all.

mod filter;
mod obvhs;
mod parry;
mod ray_caster;

use crate::engine::Scanner;
use crate::lineup::SightLineup;
use crate::tuning;
pub use filter::SightFilter;
use hitmask_scenes::{Sight, Wall};
use ray_caster::{Line, RayCaster, RayCasters};
use std::sync::OnceLock;

fn ray_casters() -> RayCasters {
    let mut ray_casters = RayCasters::new();
    parry::enter(&mut ray_casters);
    obvhs::enter(&mut ray_casters);
    ray_casters
}

/// Adds every variant of every ray caster.
pub fn enter(lineup: &mut SightLineup) {
    for variant in ray_casters().variants {
        lineup.add(variant.engine, variant.settings, move |sight| {
            let ray_caster = (variant.build)(&sight.walls);
            Box::new(SightScanner { ray_caster, sight: sight.clone(), seen: Vec::new() })
        });
    }
}

/// The variant of any crate that is the fastest among rooms on this machine.
fn fastest_ray_caster(walls: &[Wall]) -> Box<dyn RayCaster> {
    static WINNER: OnceLock<usize> = OnceLock::new();
    let winner = WINNER.get_or_init(|| {
        let mut lineup = SightLineup::new();
        enter(&mut lineup);
        let rooms = Sight::named("sight_rooms", 1).expect("a built-in scene");
        tuning::fastest_scanner(&Vec::from_iter(&lineup.variants), &rooms)
    });
    (ray_casters().variants[*winner].build)(walls)
}

/// A ray caster in a sight scene.
struct SightScanner {
    ray_caster: Box<dyn RayCaster>,
    sight: Sight,
    seen: Vec<bool>,
}

impl Scanner for SightScanner {
    fn scan(&mut self) {
        self.seen.clear();
        for lookout in &self.sight.lookouts {
            let sees = |&target| self.ray_caster.sees(&Line::new([lookout.eye, target]));
            self.seen.extend(lookout.targets.iter().map(sees));
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(crate::engine::numbers_of(&self.seen))
    }
}
