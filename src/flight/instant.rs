//! A cast that takes no time, as a query.

use super::place::PlacementError;
use super::state::{CastMut, Precedence};
use crate::geometry::Placement;
use crate::time::{Epoch, Rewind};
use crate::{Cast, CastHandle, Crowd, Error, Handle, Layers, Query};
use std::time::Duration;

impl<'a> Cast<'a> {
    /// The query that finds whom the cast would hit at once, and the wall that keeps the cast from
    /// being placed, if one does. The query then hits nobody.
    #[inline(always)]
    pub(crate) fn to_query(self, crowd: &Crowd) -> Result<(Query<'a>, Option<u64>), Error> {
        let mut query = self.draft_query();
        self.finish_query(&mut query, crowd).map(|wall| (query, wall))
    }

    /// The skill's part of [`to_query`](Self::to_query). A query is large, so a batch has it written
    /// where it stays, and finishes it there.
    #[inline(always)]
    pub(crate) fn draft_query(&self) -> Query<'a> {
        let skill = &*self.skill.0;
        Query::new(&skill.shape, Placement::plain([0.0; 2], 0.0), skill.targeting)
    }

    #[inline(always)]
    pub(crate) fn finish_query(
        &self,
        query: &mut Query<'a>,
        crowd: &Crowd,
    ) -> Result<Option<u64>, Error> {
        query.targeting.layers.add(&self.filters.layers);
        query.targeting.max_targets = self.max_targets;
        query.rules = self.skill.0.rules.as_deref();
        query.caster = self.filters.caster;
        query.target = self.target;
        query.seed = self.filters.seed;
        query.has_seed = self.has_seed;
        query.groups = self.groups;
        query.rewind = self.rewind;
        if self.except_count > 0 {
            (query.except, query.except_count) = (self.except, self.except_count);
        }
        let needs = &self.skill.0.needs;
        let is_rare = needs.time
            | needs.placing
            | self.target.is_some()
            | self.owner.is_some()
            | self.wall_layers.is_some()
            | self.range.is_some()
            | self.speed.is_some()
            | self.scale.is_some();
        let wall = if is_rare {
            self.finish_rare_query(query, crowd)?
        } else {
            query.put_at(&self.pose).map(|()| None)?
        };
        crowd.check(query)?;
        Ok(wall)
    }

    #[inline(never)]
    fn finish_rare_query(
        &self,
        query: &mut Query<'a>,
        crowd: &Crowd,
    ) -> Result<Option<u64>, Error> {
        let needs = &self.skill.0.needs;
        if needs.time {
            return Err(Error::Conflict { name: "a query", needs: "a skill that takes no time" });
        }
        if self.range.is_some() || self.speed.is_some() || self.owner.is_some() {
            let name = "a range, a speed or a body to follow";
            return Err(Error::Conflict { name, needs: "a cast that is started" });
        }
        if let Some(layers) = self.wall_layers {
            query.targeting = query.targeting.wall_layers(layers);
        }
        if needs.placing || self.target.is_some() && self.pose.has_no_direction() {
            return self.place(query, crowd);
        }
        query.put_at(&self.pose)?;
        *query = self.scale.map_or(Ok(*query), |scale| query.scale(scale))?;
        Ok(None)
    }

    /// Launches the cast as a tick would, so that asking and starting cannot disagree.
    fn place(self, query: &mut Query<'a>, crowd: &Crowd) -> Result<Option<u64>, Error> {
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
        let launched = cast
            .launch(view)
            .and_then(|()| cast.stretch_tether(view).map_err(PlacementError::Gone));
        Query { placement: query.placement, viewpoint: query.viewpoint, .. } = cast.query();
        match launched {
            Ok(()) => Ok(None),
            Err(PlacementError::Gone(_)) => Err(Error::NoSuchBody),
            Err(PlacementError::Wall(line)) => {
                *query = query.any_of(Layers::NONE);
                Ok(view.walls().ray_cast(&line, [0.0, 1.0]).map(|contact| contact.id))
            }
        }
    }
}
