//! A validated skill.

use super::SkillBuilder;
use super::{Anchor, Curve, Follow, Rehit, Trigger};
use crate::geometry::sweep::SizeChange;
use crate::groups::Kinds;
use crate::query::{NO_CAP, Rules};
use crate::time::Nanos;
use crate::{HitsTarget, Shape, Targeting};
use std::sync::Arc;

/// What a cast does: a shape, whom it hits, and how it moves or repeats.
///
/// Start with one of the constructors, which give a [`SkillBuilder`](crate::SkillBuilder). Speeds
/// are in units a second. A clone is cheap, and every cast keeps one, so reloading your skills
/// does not disturb the casts in flight.
///
/// ```
/// use hitmask::{Rehit, Shape, Skill, Targeting};
/// use std::time::Duration;
///
/// let fireball = Skill::straight(Shape::circle(0.5)?, 30.0, 40.0)
///     .windup(Duration::from_millis(400))
///     .targeting(Targeting::new().max_targets(1))
///     .build()?;
/// let poison_pool = Skill::still(Shape::circle(4.0)?)
///     .intervals([Duration::from_secs(1)])
///     .repeats(8)
///     .rehit(Rehit::Always)
///     .build()?;
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skill(pub(crate) Arc<Definition>);

#[derive(Debug)]
pub(crate) struct Definition {
    /// A point, if the skill has no shape.
    pub shape: Shape,
    pub has_shape: bool,
    pub targeting: Targeting,
    pub rules: Option<Box<Rules>>,
    pub number: u32,
    pub windup: Nanos,
    pub hop_delay: Nanos,
    pub hop_speed: Option<f32>,
    pub motion: Motion,
    pub at: Anchor,
    pub follow: Follow,
    /// Where a flight goes, a tether reaches, or another shape faces. A homing flight always has one.
    pub to: Option<Anchor>,
    pub placed_in_sight: bool,
    pub is_passive: bool,
    pub copies: Copies,
    pub then: Vec<Then>,
    pub needs: Needs,
    /// What it was built from, which a recording stores.
    #[cfg_attr(not(any(feature = "files", feature = "snapshot")), expect(dead_code))]
    pub source: Box<SkillBuilder>,
}

#[derive(Debug)]
pub(crate) enum Motion {
    Still(Pulses),
    Locked { speed: f32 },
    Moving(Moving),
}

#[derive(Debug)]
pub(crate) struct Moving {
    pub route: Route,
    pub size_change: SizeChange,
    /// In units a second, or for a swing in degrees.
    pub speed: f32,
    /// The acceleration, and the speed at which it ends.
    pub ramp: Option<[f32; 2]>,
    /// Whether the shape hits the bodies on its path, and not only its target.
    pub hits_path: bool,
    /// `None` leaves it to what the cast is aimed at.
    pub climbs: Option<bool>,
    pub bounces: u32,
    pub rehit: Rehit,
    pub rehit_after: Nanos,
    /// When each interval of the first round ends, from the launch. Empty unless something happens then.
    pub interval_ends: Vec<Nanos>,
}

impl Moving {
    /// Whether the shape hits only at its launch and after its intervals.
    #[inline(always)]
    pub fn is_pulsed(&self) -> bool {
        self.rehit == Rehit::Always && !self.interval_ends.is_empty()
    }

    /// Whether the shape hits bodies at their contacts.
    #[inline(always)]
    pub fn sweeps_path(&self) -> bool {
        self.hits_path && !self.is_pulsed()
    }

    /// The first end of an interval after `time`. Both count from the launch.
    pub fn interval_end_after(&self, time: Nanos) -> Nanos {
        let Some(&period) = self.interval_ends.last() else { return Nanos::MAX };
        let next = self.interval_ends.partition_point(|&end| end <= time % period);
        (time - time % period).saturating_add(self.interval_ends[next])
    }

    /// How many intervals end within `time` of the launch.
    pub fn intervals_within(&self, time: Nanos) -> u64 {
        let Some(&period) = self.interval_ends.last() else { return 0 };
        let of_last_round = self.interval_ends.partition_point(|&end| end <= time % period);
        time / period * self.interval_ends.len() as u64 + of_last_round as u64
    }
}

#[derive(Debug)]
pub(crate) enum Route {
    Straight {
        range: f32,
    },
    /// A wave front that travels `depth`, inward or outward.
    Front {
        depth: f64,
    },
    Curve(Curve),
    Homing {
        range: f32,
        flies_on: bool,
    },
    Swing {
        degrees: f32,
    },
}

/// When a still shape is tested after its launch, and when it may hit a body again.
#[derive(Debug)]
pub(crate) struct Pulses {
    /// Empty for a test at every tick.
    pub intervals: Vec<Nanos>,
    /// The sum of the intervals.
    pub period: Nanos,
    /// From the launch to the end; `Nanos::MAX` until cancelled.
    pub lasts: Nanos,
    pub rehit: Rehit,
    pub rehit_after: Nanos,
    pub max_per_test: u32,
    pub end_scale: f32,
    pub scale_per_hit: f32,
    pub swept: Option<bool>,
    pub exit_margin: f32,
}

impl Pulses {
    pub fn is_every_tick(&self) -> bool {
        self.intervals.is_empty() && self.lasts > 0
    }

    #[inline]
    pub fn is_swept(&self) -> bool {
        self.swept.unwrap_or(true) && self.is_every_tick()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Copies {
    pub count: u32,
    pub every: Nanos,
    pub forward: f32,
    pub first_deg: f32,
    pub turn_deg: f32,
    pub share_hits: bool,
    pub scatter: f32,
    pub spread_deg: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Then {
    pub skill: Skill,
    pub on: Trigger,
    pub shares_hits: bool,
    pub delay: Nanos,
}

/// What a cast must supply, and other totals over a skill and all the skills that it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// Whether it does more than hit at once, so that it cannot be asked.
    pub time: bool,
    /// Whether it may stand or face otherwise than its pose.
    pub placing: bool,
    pub aim_point: bool,
    pub target: bool,
    /// Whether the caster is needed as an anchor.
    pub caster: bool,
    /// The kinds of group that filters compare. The cast may give these in place of a caster.
    pub groups: Kinds,
    /// The most `any_of` filters in any one of the skills. The cast's own filters add to these.
    pub any_of: usize,
    /// Whether a started skill is tested at every tick, in which case no tick may be skipped.
    pub starts_auras: bool,
    /// The length of the longest chain of `then`, this skill included.
    pub generations: u32,
    /// How many casts one start makes, if each cast hits once.
    pub casts: usize,
}

impl Definition {
    #[inline]
    pub fn moving(&self) -> Option<&Moving> {
        match &self.motion {
            Motion::Moving(moving) => Some(moving),
            _ => None,
        }
    }

    #[inline]
    pub fn pulses(&self) -> Option<&Pulses> {
        match &self.motion {
            Motion::Still(pulses) => Some(pulses),
            _ => None,
        }
    }

    /// 0 unless the motion is straight or homing.
    #[inline]
    pub fn range(&self) -> f32 {
        self.moving().and_then(Moving::range).unwrap_or(0.0)
    }

    /// 0 for a still shape.
    #[inline]
    pub fn speed(&self) -> f32 {
        match self.motion {
            Motion::Still(_) => 0.0,
            Motion::Locked { speed } | Motion::Moving(Moving { speed, .. }) => speed,
        }
    }

    #[inline]
    pub fn rehit(&self) -> Rehit {
        self.rehit_rule().0
    }

    /// `rehit`, and the least time between two hits on one body.
    #[inline]
    pub fn rehit_rule(&self) -> (Rehit, Nanos) {
        match self.motion {
            Motion::Still(Pulses { rehit, rehit_after, .. })
            | Motion::Moving(Moving { rehit, rehit_after, .. }) => (rehit, rehit_after),
            Motion::Locked { .. } => (Rehit::Never, 0),
        }
    }

    #[inline]
    pub fn hits_target(&self) -> HitsTarget {
        self.rules.as_ref().map_or(HitsTarget::IfTouched, |rules| rules.hits_target)
    }

    /// Whether some hits use up no place of the cap.
    #[inline]
    pub fn has_free_hits(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.cap_counts.is_some())
    }

    /// Whether its casts use `Flight::marks`.
    #[inline]
    pub fn needs_marks(&self) -> bool {
        match &self.motion {
            Motion::Still(pulses) => pulses.rehit == Rehit::Reentry && self.has_free_hits(),
            Motion::Moving(moving) => moving.rehit == Rehit::Always && !moving.is_pulsed(),
            Motion::Locked { .. } => false,
        }
    }

    /// Whether it is a still shape that faces and reaches its `to` at each test.
    #[inline]
    pub fn is_tether(&self) -> bool {
        self.to.is_some() && self.pulses().is_some() && self.shape.needs_aim()
    }

    #[inline]
    pub fn starts_skills_on(&self, trigger: Trigger) -> bool {
        self.then.iter().any(|then| then.on == trigger)
    }

    /// How many intervals end in one cast. An endless one counts one round of them.
    fn interval_count(&self) -> usize {
        let count = match &self.motion {
            Motion::Moving(moving) => {
                moving.intervals_within(moving.pace(moving.speed, self.range(), 1.0).lasts)
            }
            Motion::Still(Pulses { intervals, period, lasts, .. }) if *period > 0 => {
                let lasts = if *lasts == Nanos::MAX { *period } else { *lasts };
                let mut rest = lasts % period;
                let fits =
                    |&&span: &&Nanos| rest.checked_sub(span).map(|left| rest = left).is_some();
                lasts / period * intervals.len() as u64
                    + intervals.iter().take_while(fits).count() as u64
            }
            _ => 0,
        };
        count.try_into().unwrap_or(usize::MAX)
    }

    #[inline]
    pub fn is_homing(&self) -> bool {
        matches!(self.motion, Motion::Moving(Moving { route: Route::Homing { .. }, .. }))
    }

    /// Whether the shape travels: straight, along a curve, or homing.
    #[inline]
    pub fn flies(&self) -> bool {
        self.moving().is_some_and(|moving| {
            !matches!(moving.route, Route::Front { .. } | Route::Swing { .. })
        })
    }

    fn only_hits_at_once(&self) -> bool {
        let Some(pulses) = self.pulses() else { return false };
        let most_hits = if self.has_free_hits() { NO_CAP } else { self.targeting.max_targets };
        [self.windup, self.hop_delay, pulses.lasts] == [0; 3]
            && pulses.rehit != Rehit::Reentry
            && pulses.max_per_test >= most_hits
            && self.hop_speed.is_none()
            && self.copies.count == 1
            && self.then.is_empty()
    }

    pub(super) fn find_needs(&self) -> Needs {
        let uses = |anchor: Anchor| self.at == anchor || self.to == Some(anchor);
        let Copies { first_deg, scatter, spread_deg, .. } = self.copies;
        let this_skill = Needs {
            time: !self.only_hits_at_once(),
            placing: self.at != Anchor::Cast
                || self.to.is_some()
                || [first_deg, scatter, spread_deg] != [0.0; 3],
            aim_point: uses(Anchor::Aim) || self.shape.needs_aim() && self.to.is_none(),
            target: uses(Anchor::Target) || matches!(self.motion, Motion::Locked { .. }),
            caster: uses(Anchor::Caster) || self.targeting.looks_from_caster(),
            groups: self.targeting.group_kinds()
                | self.rules.as_deref().map_or(0, Rules::group_kinds),
            any_of: self.targeting.layers.count(),
            starts_auras: false,
            generations: 1,
            casts: 1,
        };
        let all = self.then.iter().fold(this_skill, |all, Then { skill, on, .. }| {
            let next = skill.0.needs;
            let starts = if *on == Trigger::Interval { self.interval_count() } else { 1 };
            Needs {
                aim_point: all.aim_point || next.aim_point,
                target: all.target || next.target && *on != Trigger::Hit,
                caster: all.caster || next.caster,
                groups: all.groups | next.groups,
                any_of: all.any_of.max(next.any_of),
                starts_auras: all.starts_auras
                    || next.starts_auras
                    || skill.0.pulses().is_some_and(Pulses::is_every_tick),
                generations: all.generations.max(next.generations + 1),
                casts: all.casts.saturating_add(next.casts.saturating_mul(starts)),
                ..all
            }
        });
        Needs { casts: all.casts.saturating_mul(self.copies.count as usize), ..all }
    }
}
