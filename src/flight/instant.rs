//! A cast that takes no time, as a query.

use super::place::PlacementError;
use super::state::{CastMut, Precedence};
use crate::time::{Epoch, Rewind};
use crate::{Cast, CastHandle, Crowd, Error, Handle, Layers, Query, Targeting};
use std::time::Duration;

impl<'a> Cast<'a> {
    /// The query that finds whom the cast would hit at once.
    #[inline(always)]
    pub(crate) fn to_query(self, crowd: &Crowd) -> Result<Query<'a>, Error> {
        self.to_placed_query(crowd).map(|(query, _)| query)
    }

    /// Also gives the wall that keeps the cast from being placed. The query then hits nobody.
    #[inline(always)]
    pub(crate) fn to_placed_query(self, crowd: &Crowd) -> Result<(Query<'a>, Option<u64>), Error> {
        let skill = &*self.skill.0;
        if skill.needs.time {
            return Err(Error::Conflict { name: "a query", needs: "a skill that takes no time" });
        }
        if self.range.is_some() | self.speed.is_some() | self.owner.is_some() {
            let name = "a range, a speed or a body to follow";
            return Err(Error::Conflict { name, needs: "a cast that is started" });
        }
        let faces_target = self.target.is_some() && self.pose.has_no_direction();
        let (mut query, wall) = if skill.needs.placing | faces_target {
            self.place(crowd)?
        } else {
            (self.query_at_pose()?, None)
        };
        if self.max_targets != skill.targeting.max_targets {
            query = query.targeting(Targeting::new().max_targets(self.max_targets));
        }
        query.has_seed = self.has_seed;
        query.except = self.except;
        query.except_count = self.except_count;
        query.rewind = self.rewind;
        crowd.check(&query)?;
        Ok((query, wall))
    }

    #[inline(always)]
    fn query_at_pose(self) -> Result<Query<'a>, Error> {
        let mut query = self.skill.0.shape.at(self.pose)?.targeting_of(self.skill);
        if let Some(scale) = self.scale {
            query = query.scale(scale)?;
        }
        if let Some(layers) = self.wall_layers {
            query.targeting = query.targeting.wall_layers(layers);
        }
        query.targeting.layers = query.targeting.layers.and(&self.filters.layers);
        query.caster = self.filters.caster;
        query.target = self.target;
        query.seed = self.filters.seed;
        query.groups = self.groups;
        Ok(query)
    }

    /// Launches the cast as a tick would, so that asking and starting cannot disagree.
    #[inline(never)]
    fn place(self, crowd: &Crowd) -> Result<(Query<'a>, Option<u64>), Error> {
        let skill = &*self.skill.0;
        let uncapped = Self { max_targets: skill.targeting.max_targets, ..self };
        let start = uncapped.checked(Duration::ZERO, Epoch::default())?;
        let handle = CastHandle(Handle::new(0, 1));
        let flight = &mut start.new_flight(skill, handle, handle, Precedence::LAST, 0);
        let mut cast = CastMut { skill, owned_skill: self.skill, groups: self.groups, flight };
        let view = if self.rewind == Rewind::NONE {
            crowd.view()
        } else {
            crowd.rewound_view(self.rewind)
        };
        cast.fill_in(start.request.unresolved, view);
        match cast
            .launch(view)
            .and_then(|()| cast.stretch_tether(view).map_err(PlacementError::Gone))
        {
            Ok(()) => Ok((cast.flight.query(skill, self.groups), None)),
            Err(PlacementError::Gone(_)) => Err(Error::NoSuchBody),
            Err(PlacementError::Wall(line)) => {
                let wall = view.walls().ray_cast(&line, [0.0, 1.0]).map(|contact| contact.id);
                Ok((cast.flight.query(skill, self.groups).any_of(Layers::NONE), wall))
            }
        }
    }
}
