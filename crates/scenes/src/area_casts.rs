//! A scene's lasting areas as hitmask's casts.

use crate::convert::with_layer_filters;
use crate::{Area, Respawn, Simulation};
use hitmask::{Error, Handle, Rehit, Shape, Skill, Targeting, Zone};
use std::time::Duration;

/// Starts a cast for each of [`Simulation::areas`]. An entry is that cast's hit.
#[derive(Clone, Debug)]
pub(crate) struct AreaCasts {
    areas: Vec<Area>,
    view: Skill,
    aggro: Skill,
    first_tag: u64,
}

impl AreaCasts {
    /// A cast's tag is its area's number plus `first_tag`. Walls block the aggro ranges but not the
    /// views.
    pub fn new(start: &Simulation, first_tag: u64) -> Result<Self, Error> {
        let scene = start.scene();
        let lasting = |range: f32| {
            let circle = Skill::still(Shape::circle(range * scene.scale)?);
            Ok::<_, Error>(circle.until_cancelled().rehit(Rehit::Reentry).swept(false))
        };
        let view = lasting(scene.areas.views.range)?.targeting(Targeting::new().walls_block(false));
        let aggro = lasting(scene.areas.aggro.range)?.build()?;
        Ok(Self { areas: start.areas().to_vec(), view: view.build()?, aggro, first_tag })
    }

    /// How many areas there are.
    pub fn count(&self) -> usize {
        self.areas.len()
    }

    /// Starts every area, to be tested first at `time`. `handles` is indexed by body number.
    pub fn start_all(
        &self,
        zone: &mut Zone,
        time: Duration,
        handles: &[Handle],
    ) -> Result<(), Error> {
        (0..self.count()).try_for_each(|number| self.start(number, zone, time, handles))
    }

    /// Starts the areas of respawned bodies, whose new handles are already in `handles`. The areas
    /// of the dead end by themselves.
    pub fn renew(
        &self,
        respawns: &[Respawn],
        zone: &mut Zone,
        time: Duration,
        handles: &[Handle],
    ) -> Result<(), Error> {
        let carried = |it: &Respawn| (it.body as usize..self.count()).step_by(handles.len());
        let mut numbers = respawns.iter().flat_map(carried);
        numbers.try_for_each(|number| self.start(number, zone, time, handles))
    }

    fn start(
        &self,
        number: usize,
        zone: &mut Zone,
        time: Duration,
        handles: &[Handle],
    ) -> Result<(), Error> {
        let Area { carrier, is_view, any_of, none_of, .. } = self.areas[number];
        let skill = if is_view { &self.view } else { &self.aggro };
        let cast = skill.at([0.0; 2]).carried_by(handles[carrier as usize]);
        let cast = with_layer_filters(cast.tag(self.first_tag + number as u64), any_of, none_of);
        zone.start_at(time, cast).map(drop)
    }
}
