//! Putting a skill together, and checking that its settings go with each other.

use super::{Curve, Definition, Motion, Pulses, Route, Skill};
use crate::error::at_least_one;
use crate::geometry::sweep::Course;
use crate::query::NO_CAP;
use crate::time::{self, Nanos};
use crate::{Error, Rehit, Shape, Targeting, error, limits};
use std::sync::Arc;
use std::time::Duration;

/// A [`Skill`] that is not checked yet. A setting that its motion has no use for is an error.
#[derive(Clone, Debug)]
#[must_use]
pub struct SkillBuilder {
    kind: Kind,
    shape: Shape,
    speed: f32,
    targeting: Targeting,
    windup: Duration,
    hop_delay: Option<Duration>,
    end_radius: Option<f32>,
    hits_path: Option<bool>,
    intervals: Option<Vec<Duration>>,
    repeats: Option<u32>,
    duration: Option<Duration>,
    until_cancelled: bool,
    rehit: Option<Rehit>,
    rehit_after: Option<Duration>,
    max_per_test: Option<u32>,
}

#[derive(Clone, Debug)]
enum Kind {
    Still,
    Locked,
    Straight { range: f32 },
    Expanding,
    Curve { path: Vec<[f32; 2]> },
    Homing { range: f32 },
}

impl Skill {
    /// A shape that stays where it is cast. It is tested once, at the launch, unless you add
    /// intervals or a duration.
    pub fn still(shape: Shape) -> SkillBuilder {
        SkillBuilder::new(Kind::Still, shape, 0.0)
    }

    /// A shot that cannot miss: the cast's target is hit after distance ÷ `speed`, measured at the
    /// launch, unless it is gone or fails a filter by then.
    pub fn locked(speed: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Locked, Shape::disc(0.0), speed)
    }

    /// A shape that travels `range` along the cast's facing.
    pub fn straight(shape: Shape, speed: f32, range: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Straight { range }, shape, speed)
    }

    /// A circle, ring or sector whose front runs from its inner radius out to its radius. Only what
    /// the front touches is hit.
    pub fn expanding(shape: Shape, speed: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Expanding, shape, speed)
    }

    /// A shape that follows a Bézier curve without turning. The curve starts at the cast, `path`
    /// holds its further control points in the cast's frame, and `speed` is along the arc.
    pub fn curve(
        shape: Shape,
        speed: f32,
        path: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> SkillBuilder {
        let path = path.into_iter().take(limits::CONTROL_POINTS + 1).map(Into::into).collect();
        SkillBuilder::new(Kind::Curve { path }, shape, speed)
    }

    /// A shape that flies, without turning, toward where the cast's target is at each tick. It
    /// ends on hitting the target, when that is gone, or after `range`.
    pub fn homing(shape: Shape, speed: f32, range: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Homing { range }, shape, speed)
    }
}

impl SkillBuilder {
    fn new(kind: Kind, shape: Shape, speed: f32) -> Self {
        Self {
            kind,
            shape,
            speed,
            targeting: Targeting::new(),
            windup: Duration::ZERO,
            hop_delay: None,
            end_radius: None,
            hits_path: None,
            intervals: None,
            repeats: None,
            duration: None,
            until_cancelled: false,
            rehit: None,
            rehit_after: None,
            max_per_test: None,
        }
    }

    /// Whom it hits. The cap counts over the cast's whole life, and ends it. A chain needs a cap
    /// of 1 or a locked skill.
    pub fn targeting(self, targeting: Targeting) -> Self {
        Self { targeting, ..self }
    }

    /// The time from the cast to its launch.
    pub fn windup(self, windup: Duration) -> Self {
        Self { windup, ..self }
    }

    /// The time before each hop of a chain.
    pub fn hop_delay(self, delay: Duration) -> Self {
        Self { hop_delay: Some(delay), ..self }
    }

    /// For a circle that flies straight: its radius at the end of its range.
    pub fn end_radius(self, radius: f32) -> Self {
        Self { end_radius: Some(radius), ..self }
    }

    /// For a homing shape: whether it also hits others on its way.
    pub fn hits_path(self, hits_path: bool) -> Self {
        Self { hits_path: Some(hits_path), ..self }
    }

    /// A still shape is tested at the launch and after each of these. A moving shape misses
    /// nothing anyway, so there they change no event.
    pub fn intervals(self, intervals: impl IntoIterator<Item = Duration>) -> Self {
        Self { intervals: Some(intervals.into_iter().collect()), ..self }
    }

    /// How many times a still shape goes through its intervals; once by default.
    pub fn repeats(self, repeats: u32) -> Self {
        Self { repeats: Some(repeats), ..self }
    }

    /// How long a still shape lasts from its launch. Its intervals repeat for that long; without
    /// any, it is tested at every tick.
    pub fn duration(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// A [`duration`](Self::duration) with no end.
    pub fn until_cancelled(self) -> Self {
        Self { until_cancelled: true, ..self }
    }

    /// Whether a still shape hits a body again.
    pub fn rehit(self, rehit: Rehit) -> Self {
        Self { rehit: Some(rehit), ..self }
    }

    /// With [`Rehit::Always`], the least time between two hits on one body.
    pub fn rehit_after(self, least: Duration) -> Self {
        Self { rehit_after: Some(least), ..self }
    }

    /// The most bodies that one test of a still shape hits.
    pub fn max_per_test(self, most: u32) -> Self {
        Self { max_per_test: Some(most), ..self }
    }

    /// Checks the skill.
    ///
    /// # Errors
    /// [`Error::Value`] for a speed, interval or count of 0 or any number out of range,
    /// [`Error::Conflict`] for settings that do not go together, and [`Error::TooMany`] past
    /// [`limits::CONTROL_POINTS`].
    pub fn build(self) -> Result<Skill, Error> {
        self.check_combination()?;
        at_least_one("max_targets", self.targeting.max_targets)?;
        let intervals = self.intervals.iter().flatten().map(|&span| time::interval(span));
        let intervals = intervals.collect::<Result<Vec<_>, _>>()?;
        if self.intervals.is_some() {
            at_least_one("the number of intervals_ms", u32::from(!intervals.is_empty()))?;
        }
        Ok(Skill(Arc::new(Definition {
            motion: self.motion(intervals)?,
            windup: time::span("windup_ms", self.windup)?,
            hop_delay: time::span("hop_ms", self.hop_delay.unwrap_or_default())?,
            targeting: self.targeting,
            shape: self.shape,
        })))
    }

    fn check_combination(&self) -> Result<(), Error> {
        const STILL: &str = "a still shape";
        let is_still = matches!(self.kind, Kind::Still);
        let is_locked = matches!(self.kind, Kind::Locked);
        let is_straight = matches!(self.kind, Kind::Straight { .. });
        let is_homing = matches!(self.kind, Kind::Homing { .. });
        let has_duration = self.duration.is_some() || self.until_cancelled;
        let (hops, has_one_target) = (self.targeting.hops > 0, self.targeting.max_targets == 1);
        // Each setting, whether it is there, what it needs, and whether that is so.
        let rules = [
            ("end_radius", self.end_radius.is_some(), "a straight motion", is_straight),
            ("hits_path", self.hits_path.is_some(), "a homing motion", is_homing),
            ("intervals_ms", self.intervals.is_some(), "a shape", !is_locked),
            ("repeats", self.repeats.is_some(), STILL, is_still),
            ("repeats", self.repeats.is_some(), "intervals_ms", self.intervals.is_some()),
            ("repeats", self.repeats.is_some(), "a skill without a duration", !has_duration),
            ("duration_ms", self.duration.is_some(), STILL, is_still),
            ("until_cancelled", self.until_cancelled, STILL, is_still),
            (
                "until_cancelled",
                self.until_cancelled,
                "a skill without duration_ms",
                self.duration.is_none(),
            ),
            ("rehit", self.rehit.is_some(), STILL, is_still),
            ("rehit_ms", self.rehit_after.is_some(), STILL, is_still),
            (
                "rehit_ms",
                self.rehit_after.is_some(),
                "rehit = \"always\"",
                self.rehit == Some(Rehit::Always),
            ),
            ("max_per_test", self.max_per_test.is_some(), STILL, is_still),
            ("hops", hops, "max_targets = 1, or a locked motion", has_one_target || is_locked),
            ("hop_ms", self.hop_delay.is_some_and(|delay| !delay.is_zero()), "hops", hops),
        ];
        match rules.into_iter().find(|&(_, is_set, _, holds)| is_set && !holds) {
            Some((name, _, needs, _)) => Err(Error::Conflict { name, needs }),
            None => Ok(()),
        }
    }

    fn motion(&self, intervals: Vec<Nanos>) -> Result<Motion, Error> {
        let is_speed = self.speed > 0.0 && self.speed.is_finite();
        let speed = error::require(is_speed, "speed", self.speed, "a finite number above 0");
        let mut course = Course::Rigid;
        let (distance, route) = match self.kind {
            Kind::Still => return self.pulses(intervals).map(Motion::Still),
            Kind::Locked => return Ok(Motion::Locked { speed: speed? }),
            Kind::Straight { range } => {
                if let Some(end_radius) = self.end_radius {
                    course = Course::widening(&self.shape, end_radius)?;
                }
                (error::size("range", range)?.into(), Route::Straight { range })
            }
            Kind::Expanding => {
                course = Course::expanding(&self.shape)?;
                let [inner, outer] = self.shape.radii().unwrap_or_default();
                (f64::from(outer) - f64::from(inner), Route::InPlace)
            }
            Kind::Curve { ref path } => {
                let curve = Curve::new(path)?;
                (curve.length, Route::Curve(curve))
            }
            Kind::Homing { range } => {
                let hits_path = self.hits_path.unwrap_or(false);
                (error::size("range", range)?.into(), Route::Homing { range, hits_path })
            }
        };
        let speed = speed?;
        Ok(Motion::Moving { speed, lasts: time::of_flight(distance, speed)?, course, route })
    }

    fn pulses(&self, intervals: Vec<Nanos>) -> Result<Pulses, Error> {
        let period = intervals.iter().fold(0, |sum: Nanos, &span| sum.saturating_add(span));
        let repeats = at_least_one("repeats", self.repeats.unwrap_or(1))?;
        let all_repeats = Duration::from_nanos(period).saturating_mul(repeats);
        let mut lasts = time::span("the sum of intervals_ms times repeats", all_repeats)?;
        if let Some(duration) = self.duration {
            lasts = time::span("duration_ms", duration)?;
        }
        Ok(Pulses {
            intervals,
            period,
            lasts: if self.until_cancelled { Nanos::MAX } else { lasts },
            rehit: self.rehit.unwrap_or_default(),
            rehit_after: time::span("rehit_ms", self.rehit_after.unwrap_or_default())?,
            max_per_test: at_least_one("max_per_test", self.max_per_test.unwrap_or(NO_CAP))?,
        })
    }
}
