//! Validates a builder's settings, and turns them into a [`Definition`].

use super::builder::{Kind, Settings, SkillBuilder};
use super::{
    Anchor, Copies, Curve, Definition, Follow, Motion, Moving, Needs, Pulses, Route, Skill, Then,
};
use crate::error::at_least_one;
use crate::geometry::sweep::SizeChange;
use crate::query::NO_CAP;
use crate::time::{self, Nanos};
use crate::{Error, HitsTarget, Order, Rehit, Shape, Trigger, error, limits};
use std::sync::Arc;
use std::time::Duration;

impl SkillBuilder {
    /// Checks the skill.
    ///
    /// # Errors
    /// [`Error::Value`] for a speed, interval or count of 0 or any number out of range,
    /// [`Error::Conflict`] for settings that do not go together, and [`Error::TooMany`] past one of
    /// the [`limits`].
    pub fn build(self) -> Result<Skill, Error> {
        self.check_combination()?;
        self.targeting.check()?;
        at_least_one("max_targets", self.targeting.max_targets)?;
        let set = &self.set;
        let shape = self.shape.clone().unwrap_or_else(|| Shape::disc(0.0));
        let intervals = set.intervals.iter().flatten().map(|&span| time::interval(span));
        let intervals = intervals.collect::<Result<Vec<_>, _>>()?;
        if set.intervals.is_some() {
            at_least_one("the number of intervals_ms", u32::from(!intervals.is_empty()))?;
        }
        let rules = self.rules()?;
        // Tiers need an order even where no cap does.
        let needs_order =
            self.targeting.order == Order::Any && rules.as_ref().is_some_and(|it| it.has_tiers());
        let mut definition = Definition {
            rules,
            motion: self.motion(&shape, intervals)?,
            windup: time::span("windup_ms", set.windup)?,
            hop_delay: time::span("hop_ms", set.hop_delay.unwrap_or_default())?,
            hop_speed: set.hop_speed.map(|speed| error::speed("hop_speed", speed)).transpose()?,
            targeting: if needs_order {
                self.targeting.order(Order::Nearest)
            } else {
                self.targeting
            },
            has_shape: self.shape.is_some(),
            shape,
            number: set.number,
            at: set.at,
            follow: set.follow,
            to: set.to.or(matches!(self.kind, Kind::Homing { .. }).then_some(Anchor::Target)),
            placed_in_sight: set.placed_in_sight.unwrap_or(true),
            is_passive: set.passive,
            copies: set.copies()?,
            then: set.then()?,
            needs: Needs::default(),
            source: Box::new(self),
        };
        definition.needs = definition.find_needs();
        let Needs { generations, casts, .. } = definition.needs;
        error::at_most(
            "skills in a row through then",
            generations as usize,
            limits::GENERATIONS as usize,
        )?;
        error::at_most("casts from one, through copies and then", casts, limits::FAMILY)?;
        Ok(Skill(Arc::new(definition)))
    }

    #[rustfmt::skip]
    fn check_combination(&self) -> Result<(), Error> {
        const STILL: &str = "a still shape";
        const HITS_MANY: &str = "a shape that hits the bodies that it touches";
        const SHOT: &str = "a straight or homing motion";
        let Self { kind, set, targeting, .. } = self;
        let is_still = matches!(kind, Kind::Still);
        let is_locked = matches!(kind, Kind::Locked);
        let is_straight = matches!(kind, Kind::Straight { .. });
        let is_homing = matches!(kind, Kind::Homing { .. });
        let is_shot = is_straight || is_homing;
        let stays = matches!(kind, Kind::Still | Kind::Expanding | Kind::Contracting | Kind::Swing { .. });
        let is_tether = is_still && self.shape.as_ref().is_some_and(Shape::needs_aim);
        let is_body = |anchor: Anchor| matches!(anchor, Anchor::Caster | Anchor::Target);
        let has_duration = set.duration.is_some() || set.until_cancelled;
        let hops = targeting.hops > 0;
        let follows = set.follow != Follow::Never;
        let has_copies = set.copies.is_some();
        let flies = is_shot || matches!(kind, Kind::Curve { .. });
        let hits_many = !is_locked && set.hits_path.unwrap_or(!is_homing);
        let is_loop = matches!(kind, Kind::Curve { path } if path.last() == Some(&[0.0; 2]));
        let puts_target_first = matches!(set.hits_target, HitsTarget::First | HitsTarget::Always);
        let starts_on = |trigger: Trigger| set.then.iter().any(|then| then.0 == trigger);
        // Each row: a setting, whether it is set, what it requires, and whether that holds.
        let requirements = [
            ("end_radius", set.end_radius.is_some(), "a straight motion", is_straight),
            ("hits_path", set.hits_path.is_some(), SHOT, is_shot),
            ("hits_path", set.hits_path == Some(true), "a shape", self.shape.is_some()),
            ("flies_on", set.flies_on, "a homing motion", is_homing),
            ("acceleration", set.acceleration.is_some(), SHOT, is_shot),
            ("climbs", set.climbs == Some(true), SHOT, is_shot),
            ("bounces", set.bounces.is_some(), "a straight motion", is_straight),
            ("bounces", set.bounces.is_some(), "walls that block", targeting.walls_block),
            ("placed_in_sight", set.placed_in_sight.is_some(), "walls that block", targeting.walls_block),
            ("intervals_ms", set.intervals.is_some(), "a shape", !is_locked),
            ("repeats", set.repeats.is_some(), STILL, is_still),
            ("repeats", set.repeats.is_some(), "intervals_ms", set.intervals.is_some()),
            ("repeats", set.repeats.is_some(), "a skill without a duration", !has_duration),
            ("duration_ms", set.duration.is_some(), STILL, is_still),
            ("until_cancelled", set.until_cancelled, STILL, is_still),
            ("until_cancelled", set.until_cancelled, "a skill without duration_ms", set.duration.is_none()),
            ("rehit", set.rehit == Some(Rehit::Reentry), STILL, is_still),
            ("rehit", set.rehit.is_some(), HITS_MANY, hits_many),
            ("rehit_ms", set.rehit_after.is_some(), HITS_MANY, hits_many),
            ("rehit_ms", set.rehit_after.is_some(), "rehit = \"always\"", set.rehit == Some(Rehit::Always)),
            ("exit_margin", set.exit_margin.is_some_and(|margin| margin != 0.0), "rehit = \"reentry\"", set.rehit == Some(Rehit::Reentry)),
            ("max_per_test", set.max_per_test.is_some(), STILL, is_still),
            ("end_scale", set.end_scale.is_some(), "a still shape with duration_ms", set.duration.is_some()),
            ("scale_per_hit", set.scale_per_hit.is_some(), STILL, is_still),
            ("swept", set.swept == Some(true), "a still shape that is tested at every tick", has_duration && set.intervals.is_none()),
            ("hops", hops, "max_targets = 1, or a locked motion", targeting.max_targets == 1 || is_locked),
            ("hops", hops, "a rehit other than \"reentry\"; let a hit start the chain with then", set.rehit != Some(Rehit::Reentry)),
            ("hop_ms", set.hop_delay.is_some_and(|delay| !delay.is_zero()), "hops", hops),
            ("hop_speed", set.hop_speed.is_some(), "hops", hops),
            ("hop_speed", set.hop_speed.is_some(), "a skill without hop_ms", set.hop_delay.is_none_or(|delay| delay.is_zero())),
            ("follow", follows, "at = \"caster\" or \"target\"", is_body(set.at)),
            ("follow", follows, "a still, expanding, contracting or swinging shape", stays),
            ("to", set.to.is_some(), "an aim point, a target or a caster", set.to != Some(Anchor::Cast)),
            ("to", set.to.is_some(), "a shape", !is_locked),
            ("to", set.to.is_some(), "a curve that ends away from its start", !is_loop),
            ("to", set.to.is_some(), "a skill without follow = \"facing\", or a tether", set.follow != Follow::Facing || is_tether),
            ("to", is_homing, "a target or a caster, for a homing motion", set.to.is_none_or(is_body)),
            ("copy_every_ms", set.copy_every.is_some(), "copies", has_copies),
            ("copy_forward", set.copy_forward.is_some(), "copies", has_copies),
            ("copy_first_deg", set.copy_first_deg.is_some(), "copies", has_copies),
            ("copy_turn_deg", set.copy_turn_deg.is_some(), "copies", has_copies),
            ("copies_share_hits", set.copies_share_hits, "copies", has_copies),
            ("copy_scatter", set.copy_scatter.is_some(), "copies", has_copies),
            ("copy_spread_deg", set.copy_spread_deg.is_some(), "copies", has_copies),
            ("copy_spread_deg", set.copy_spread_deg.is_some(), "a motion other than locked or homing", !is_locked && !is_homing),
            ("prefer", !set.prefer.is_empty(), HITS_MANY, hits_many),
            ("hits_target", puts_target_first, STILL, is_still),
            ("hits_target", set.hits_target == HitsTarget::Never, HITS_MANY, hits_many),
            ("cap_counts", set.cap_counts.is_some(), "max_targets", targeting.max_targets != NO_CAP),
            ("cap_counts", set.cap_counts.is_some(), HITS_MANY, hits_many),
            ("hop_filter", set.hop_filter.is_some(), "hops", hops),
            ("then", starts_on(Trigger::Interval), "intervals_ms, for on = \"interval\"", set.intervals.is_some()),
            ("then", starts_on(Trigger::Wall), "a flight that walls block, for on = \"wall\"", flies && targeting.walls_block),
        ];
        match requirements.into_iter().find(|&(_, is_set, _, holds)| is_set && !holds) {
            Some((name, _, needs, _)) => Err(Error::Conflict { name, needs }),
            None => Ok(()),
        }
    }

    fn motion(&self, shape: &Shape, intervals: Vec<Nanos>) -> Result<Motion, Error> {
        let set = &self.set;
        let speed = self.speed;
        let front = |size_change: SizeChange| {
            let [inner, outer] = shape.radii().unwrap_or_default().map(f64::from);
            (Route::Front { depth: outer - inner }, size_change)
        };
        let (route, size_change) = match self.kind {
            Kind::Still => return set.pulses(intervals).map(Motion::Still),
            Kind::Locked => return Ok(Motion::Locked { speed: error::speed("speed", speed)? }),
            Kind::Straight { range } => {
                let widening =
                    set.end_radius.map(|radius| SizeChange::widening(shape, radius)).transpose()?;
                (
                    Route::Straight { range: error::size("range", range)? },
                    widening.unwrap_or(SizeChange::Rigid),
                )
            }
            Kind::Expanding => front(SizeChange::expanding(shape)?),
            Kind::Contracting => front(SizeChange::contracting(shape)?),
            Kind::Curve { ref path } => (Route::Curve(Curve::new(path)?), SizeChange::Rigid),
            Kind::Homing { range } => (
                Route::Homing { range: error::size("range", range)?, flies_on: set.flies_on },
                SizeChange::Rigid,
            ),
            Kind::Swing { degrees } => {
                let holds = degrees.abs() <= limits::SWING_DEG;
                error::require(holds, "swing_deg", degrees, "a number from -360000 to 360000")?;
                (Route::Swing { degrees }, SizeChange::Rigid)
            }
        };
        if let Some([rate, end]) = set.acceleration {
            error::speed("acceleration", rate)?;
            error::require(
                end >= 0.0 && end.is_finite(),
                "end_speed",
                end,
                "a finite number from 0 on",
            )?;
        }
        let bounces = set.bounces.unwrap_or(0);
        error::at_most("bounces", bounces as usize, limits::BOUNCES as usize)?;
        let hits_path = set.hits_path.unwrap_or(!matches!(route, Route::Homing { .. }));
        let moving = Moving {
            route,
            size_change,
            speed,
            ramp: set.acceleration,
            hits_path,
            climbs: set.climbs,
            bounces,
            rehit: set.rehit.unwrap_or_default(),
            rehit_after: time::span("rehit_ms", set.rehit_after.unwrap_or_default())?,
            interval_ends: set.interval_ends(&intervals),
        };
        moving.check_pace(speed, moving.range().unwrap_or(0.0), 1.0)?;
        Ok(Motion::Moving(moving))
    }
}

impl Settings {
    fn pulses(&self, intervals: Vec<Nanos>) -> Result<Pulses, Error> {
        let period = intervals.iter().fold(0, |sum: Nanos, &span| sum.saturating_add(span));
        let repeats = at_least_one("repeats", self.repeats.unwrap_or(1))?;
        let all_repeats = Duration::from_nanos(period).saturating_mul(repeats);
        let mut lasts = time::span("the sum of intervals_ms times repeats", all_repeats)?;
        if let Some(duration) = self.duration {
            lasts = time::span("duration_ms", duration)?;
        }
        let end_scale = self.end_scale.unwrap_or(1.0);
        let is_scale = (0.0..=limits::SCALE).contains(&end_scale);
        Ok(Pulses {
            intervals,
            period,
            lasts: if self.until_cancelled { Nanos::MAX } else { lasts },
            rehit: self.rehit.unwrap_or_default(),
            rehit_after: time::span("rehit_ms", self.rehit_after.unwrap_or_default())?,
            max_per_test: at_least_one("max_per_test", self.max_per_test.unwrap_or(NO_CAP))?,
            end_scale: error::require(is_scale, "end_scale", end_scale, "a number from 0 to 1000")?,
            scale_per_hit: error::scale("scale_per_hit", self.scale_per_hit.unwrap_or(1.0))?,
            swept: self.swept,
            exit_margin: error::size("exit_margin", self.exit_margin.unwrap_or(0.0))?,
        })
    }

    /// See [`Moving::interval_ends`].
    fn interval_ends(&self, intervals: &[Nanos]) -> Vec<Nanos> {
        let are_used = self.rehit == Some(Rehit::Always)
            || self.then.iter().any(|then| then.0 == Trigger::Interval);
        let mut sum: Nanos = 0;
        let add = |&span: &Nanos| {
            sum = sum.saturating_add(span);
            sum
        };
        intervals.iter().filter(|_| are_used).map(add).collect()
    }

    fn copies(&self) -> Result<Copies, Error> {
        let spread = self.copy_spread_deg.unwrap_or(0.0);
        let count = at_least_one("copies", self.copies.unwrap_or(1))?;
        error::at_most("copies", count as usize, limits::COPIES as usize)?;
        let every = self.copy_every.unwrap_or_default();
        time::span("copy_every_ms times copies", every.saturating_mul(count))?;
        Ok(Copies {
            count,
            every: time::saturated(every),
            forward: error::offset("copy_forward", self.copy_forward.unwrap_or(0.0))?,
            first_deg: error::finite("copy_first_deg", self.copy_first_deg.unwrap_or(0.0))?,
            turn_deg: error::finite("copy_turn_deg", self.copy_turn_deg.unwrap_or(0.0))?,
            share_hits: self.copies_share_hits,
            scatter: error::size("copy_scatter", self.copy_scatter.unwrap_or(0.0))?,
            spread_deg: error::require(
                (0.0..=360.0).contains(&spread),
                "copy_spread_deg",
                spread,
                "from 0 to 360",
            )?,
        })
    }

    fn then(&self) -> Result<Vec<Then>, Error> {
        error::at_most("skills in then", self.then.len(), limits::STARTED_SKILLS)?;
        let checked = |(on, skill, delay, shares_hits): &(_, Skill, _, _)| {
            Ok(Then {
                skill: skill.clone(),
                on: *on,
                shares_hits: *shares_hits,
                delay: time::span("delay_ms", *delay)?,
            })
        };
        self.then.iter().map(checked).collect()
    }
}
