//! The views and aggro ranges that flags and scene files ask for.

use crate::plan::numbers;
use hitmask::limits;
use hitmask_scenes::{Areas, Carriers, Scene};
use std::ops::RangeInclusive;

pub const RANGE: RangeInclusive<f64> = 0.001..=limits::SIZE as f64;

/// The user's settings for one kind of area.
#[derive(Clone, Copy)]
pub struct AreaChoice {
    pub share: Option<f64>,
    pub range: Option<f64>,
}

impl AreaChoice {
    /// A range that nobody carries would be ignored in silence, so it brings the usual share.
    fn apply(self, carriers: &mut Carriers, usual: Carriers, scale: f32) {
        if let Some(range) = self.range {
            carriers.range = range as f32 / scale;
            if carriers.share == 0.0 {
                carriers.share = usual.share;
            }
        }
        carriers.share = self.share.map_or(carriers.share, |share| share as f32);
    }
}

pub fn choose(scene: &mut Scene, views: AreaChoice, aggro: AreaChoice) {
    views.apply(&mut scene.areas.views, Areas::USUAL.views, scene.scale);
    aggro.apply(&mut scene.areas.aggro, Areas::USUAL.aggro, scene.scale);
}

/// A phrase for each kind that the scene has.
pub fn describe(scene: &Scene) -> impl Iterator<Item = String> {
    let kinds = [("views", scene.areas.views), ("aggro ranges", scene.areas.aggro)];
    kinds.into_iter().filter(|(_, carriers)| carriers.share > 0.0).map(|(kind, carriers)| {
        let percent = numbers::figure(100.0 * f64::from(carriers.share));
        format!("{kind} of {} on {percent}% of the bodies", carriers.range * scene.scale)
    })
}

/// A warning if the scene has no areas. Areas are most of a server's tick, so a plan without them
/// promises too much.
pub fn note(scene: &Scene) -> Option<&'static str> {
    (!scene.has_areas()).then_some(
        "The load has no views or aggro ranges, which often cost more than all skills. If your \
         zones have them, give --view-range and --aggro-range.",
    )
}
