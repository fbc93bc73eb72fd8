//! Refuses a description that cannot be played, since one may come from a user's file.

use crate::{Armies, Scene, Span, maps};
use std::fmt;

/// A field of a [`Scene`] that is out of its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError {
    /// The field, as a file would name it.
    pub field: &'static str,
    /// What it must be.
    pub expected: &'static str,
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` must be {}", self.field, self.expected)
    }
}

impl std::error::Error for SceneError {}

type Checked = Result<(), SceneError>;

pub(crate) fn require(field: &'static str, holds: bool, expected: &'static str) -> Checked {
    holds.then_some(()).ok_or(SceneError { field, expected })
}

fn size(field: &'static str, value: f32) -> Checked {
    require(field, value.is_finite() && value >= 0.0, "a finite number, 0 or more")
}

fn positive(field: &'static str, value: f32) -> Checked {
    require(field, value.is_finite() && value > 0.0, "a finite number above 0")
}

fn share(field: &'static str, value: f32) -> Checked {
    require(field, (0.0..=1.0).contains(&value), "from 0 to 1")
}

fn span(field: &'static str, [least, greatest]: Span) -> Checked {
    let holds = 0.0 <= least && least <= greatest && greatest.is_finite();
    require(field, holds, "two finite numbers, 0 or more, the lesser first")
}

impl Scene {
    /// Finds the first field that is out of its range.
    pub fn check(&self) -> Result<(), SceneError> {
        let countable = (1..=u32::MAX as usize).contains(&self.bodies);
        require("bodies", countable, "from 1 to 4,294,967,295")?;
        size("map_side", self.map_side)?;
        size("sigma", self.sigma)?;
        share("clustered_share", self.clustered_share)?;
        span("radius", self.radius)?;
        span("large_radius", self.large_radius)?;
        require("layers", (1..=64).contains(&self.layers), "from 1 to 64")?;
        require("layers_hit", self.layers_hit > 0, "1 or more")?;
        share("moving_share", self.moving_share)?;
        size("step", self.step)?;
        size("leash", self.leash)?;
        share("churn_share", self.churn_share)?;
        positive("scale", self.scale)?;
        size("volley.radius", self.volley.radius)?;
        positive("volley.speed", self.volley.speed)?;
        size("volley.range", self.volley.range)?;
        share("areas.views.share", self.areas.views.share)?;
        positive("areas.views.range", self.areas.views.range)?;
        share("areas.aggro.share", self.areas.aggro.share)?;
        positive("areas.aggro.range", self.areas.aggro.range)?;
        self.armies.iter().try_for_each(Armies::check)?;
        let is_simple = self.parties().is_none() && self.lag().is_none() && !self.has_walls();
        require("volley.guns", is_simple || self.volley.guns == 0, "0 with parties, lag or walls")?;
        let has_room = !self.has_walls() || self.map_side <= maps::MAX_SIDE;
        require("map_side", has_room, "at most 16,000 with walls")?;
        self.check_skills()
    }

    fn check_skills(&self) -> Checked {
        let mix = &self.skills;
        let counts = [mix.circles, mix.sectors, mix.rects, mix.polygons];
        require("skills", self.casts == 0 || counts != [0; 4], "at least one skill")?;
        span("skills.circle_radius", mix.circle_radius)?;
        span("skills.sector_radius", mix.sector_radius)?;
        let angles = &mix.sector_angles_deg;
        let valid = !angles.is_empty() && angles.iter().all(|&angle| angle > 0.0 && angle <= 360.0);
        require("skills.sector_angles_deg", valid, "a list of angles above 0 and up to 360")?;
        span("skills.rect_length", mix.rect_length)?;
        span("skills.rect_width", mix.rect_width)?;
        span("skills.polygon_radius", mix.polygon_radius)?;
        require("skills.polygon_corners", mix.polygon_corners >= 3, "3 or more")?;
        require("skills.max_targets", mix.max_targets != Some(0), "1 or more")?;
        size("skills.vertical_reach", mix.vertical_reach.unwrap_or(0.0))
    }
}

impl Armies {
    fn check(&self) -> Checked {
        let max_guilds = if self.parties.is_some() { u32::MAX } else { Self::MAX_GUILDS };
        let guilds_fit = (1..=max_guilds).contains(&self.guilds);
        require("armies.guilds", guilds_fit, "1 or more, and without parties at most 56")?;
        if let Some(parties) = self.parties {
            require("armies.parties.size", parties.size > 0, "1 or more")?;
            share("armies.parties.health_change_share", parties.health_change_share)?;
        }
        let is_kept = self.lag.is_none_or(|lag| lag.max_ms <= lag.history_ms);
        require("armies.lag.max_ms", is_kept, "at most `history_ms`")?;
        size("armies.march", self.march)?;
        share("armies.flag_change_share", self.flag_change_share)?;
        share("armies.capped_share", self.capped_share)
    }
}
