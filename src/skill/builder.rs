//! The skill builder.

use super::{Anchor, Follow, Skill, Trigger};
use crate::{FilterTable, HitsTarget, Rehit, Shape, Targeting, ValueKind, limits};
use std::time::Duration;

/// A [`Skill`] that is not checked yet. A setting that its motion has no use for is an error.
#[derive(Clone, Debug)]
#[must_use]
pub struct SkillBuilder {
    pub(crate) kind: Kind,
    pub(crate) shape: Option<Shape>,
    pub(crate) speed: f32,
    pub(crate) targeting: Targeting,
    pub(crate) set: Settings,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Still,
    Locked,
    Straight { range: f32 },
    Expanding,
    Contracting,
    Curve { path: Vec<[f32; 2]> },
    Homing { range: f32 },
    Swing { degrees: f32 },
}

/// The raw argument of each builder method, under the method's name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub number: u32,
    pub windup: Duration,
    pub hop_delay: Option<Duration>,
    pub hop_speed: Option<f32>,
    pub end_radius: Option<f32>,
    pub hits_path: Option<bool>,
    pub flies_on: bool,
    pub acceleration: Option<[f32; 2]>,
    pub climbs: Option<bool>,
    pub bounces: Option<u32>,
    pub placed_in_sight: Option<bool>,
    pub intervals: Option<Vec<Duration>>,
    pub repeats: Option<u32>,
    pub duration: Option<Duration>,
    pub until_cancelled: bool,
    pub rehit: Option<Rehit>,
    pub rehit_after: Option<Duration>,
    pub max_per_test: Option<u32>,
    pub end_scale: Option<f32>,
    pub scale_per_hit: Option<f32>,
    pub swept: Option<bool>,
    pub exit_margin: Option<f32>,
    pub passive: bool,
    pub at: Anchor,
    pub follow: Follow,
    pub to: Option<Anchor>,
    pub copies: Option<u32>,
    pub copy_every: Option<Duration>,
    pub copy_forward: Option<f32>,
    pub copy_first_deg: Option<f32>,
    pub copy_turn_deg: Option<f32>,
    pub copies_share_hits: bool,
    pub copy_scatter: Option<f32>,
    pub copy_spread_deg: Option<f32>,
    pub value_below: Vec<(ValueKind, f32)>,
    pub value_above: Vec<(ValueKind, f32)>,
    pub prefer: Vec<FilterTable>,
    pub hits_target: HitsTarget,
    pub cap_counts: Option<FilterTable>,
    pub hop_filter: Option<FilterTable>,
    pub approaches: Option<(Vec<f32>, f32)>,
    /// Each with whether it shares its parent's hits.
    pub then: Vec<(Trigger, Skill, Duration, bool)>,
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
        SkillBuilder::new(Kind::Locked, None, speed)
    }

    /// A shape that travels `range` along the cast's facing.
    pub fn straight(shape: Shape, speed: f32, range: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Straight { range }, shape, speed)
    }

    /// A straight flight that has no shape and hits nothing, as a thrown bomb. It is there to
    /// [start](SkillBuilder::then) another skill where it ends.
    pub fn lob(speed: f32, range: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Straight { range }, None, speed).hits_path(false)
    }

    /// A circle, ring or sector whose front runs from its inner radius out to its radius. Only what
    /// the front touches is hit.
    pub fn expanding(shape: Shape, speed: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Expanding, shape, speed)
    }

    /// As [`expanding`](Self::expanding), but the front runs inward.
    pub fn contracting(shape: Shape, speed: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Contracting, shape, speed)
    }

    /// A shape that starts at the cast's facing, and turns about the cast's position through
    /// `swing_deg`, which has a sign, at `speed_deg` a second.
    pub fn swing(shape: Shape, swing_deg: f32, speed_deg: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Swing { degrees: swing_deg }, shape, speed_deg)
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

    /// A shape that faces, and flies toward, where the cast's target is at each tick. It
    /// ends on touching the target, even one that it may not hit; when that is gone; or after
    /// `range`.
    pub fn homing(shape: Shape, speed: f32, range: f32) -> SkillBuilder {
        SkillBuilder::new(Kind::Homing { range }, shape, speed)
    }
}

impl SkillBuilder {
    fn new(kind: Kind, shape: impl Into<Option<Shape>>, speed: f32) -> Self {
        Self {
            kind,
            shape: shape.into(),
            speed,
            targeting: Targeting::new(),
            set: Settings::default(),
        }
    }

    /// Whom it hits. The cap counts over the cast's whole life, and ends it; with [`Rehit::Reentry`]
    /// it is the most bodies inside. A chain needs a cap of 1 or a locked skill. Several calls add up, as
    /// for a [query](crate::Query::targeting).
    pub fn targeting(self, targeting: Targeting) -> Self {
        Self { targeting: self.targeting.and(targeting), ..self }
    }

    /// A number of your own, which [events](crate::Event::skill) name the skill by; 0 by default.
    pub fn number(mut self, number: u32) -> Self {
        self.set.number = number;
        self
    }

    /// The time from the cast to its launch.
    pub fn windup(mut self, windup: Duration) -> Self {
        self.set.windup = windup;
        self
    }

    /// Where the cast stands. A body counts as it stands at the launch, elevation included, and if
    /// it is gone, the cast ends. The facing stays that of the pose.
    pub fn at(mut self, at: Anchor) -> Self {
        self.set.at = at;
        self
    }

    /// Keeps a still, expanding, contracting or swinging shape to the body that it is
    /// [`at`](Self::at): a moving one along that body's walk. The cast ends when the body is gone.
    pub fn follow(mut self, follow: Follow) -> Self {
        self.set.follow = follow;
        self
    }

    /// A straight flight faces where this is at the launch, and ends there if its range allows. A
    /// homing one flies at this body. A curve is turned and scaled so that it ends there. A still shape
    /// that reaches for an aim point faces and reaches this at each test, as a tether. Any other
    /// shape faces it at the launch.
    pub fn to(mut self, to: Anchor) -> Self {
        self.set.to = Some(to);
        self
    }

    /// The time before each hop of a chain.
    pub fn hop_delay(mut self, delay: Duration) -> Self {
        self.set.hop_delay = Some(delay);
        self
    }

    /// In place of a delay: each hop chooses its body at once, and hits it after distance ÷ `speed`.
    /// If that is gone or spared by then, the chain ends.
    pub fn hop_speed(mut self, speed: f32) -> Self {
        self.set.hop_speed = Some(speed);
        self
    }

    /// For a circle that flies straight: its radius at the end of its range.
    pub fn end_radius(mut self, radius: f32) -> Self {
        self.set.end_radius = Some(radius);
        self
    }

    /// Whether it hits the bodies on its way. By default a straight flight does, and a homing one
    /// hits only its target.
    pub fn hits_path(mut self, hits_path: bool) -> Self {
        self.set.hits_path = Some(hits_path);
        self
    }

    /// Whether a homing shape whose target is gone flies to where that last stood, and ends there.
    pub fn flies_on(mut self, flies_on: bool) -> Self {
        self.set.flies_on = flies_on;
        self
    }

    /// A straight or homing shape speeds up or slows down at `rate`, which is above 0, until it has
    /// `end_speed`. It may start at rest, and if it comes to rest, it ends.
    pub fn acceleration(mut self, rate: f32, end_speed: f32) -> Self {
        self.set.acceleration = Some([rate, end_speed]);
        self
    }

    /// Whether a straight or homing shape's elevation goes evenly, with its way, to that of its aim
    /// point or target, and keeps the slope beyond. Speed and range stay in the plane. By default it
    /// does if it is aimed at a body or at an [elevation](crate::Pose::aim_elevation).
    pub fn climbs(mut self, climbs: bool) -> Self {
        self.set.climbs = Some(climbs);
        self
    }

    /// A straight flight that [walls block](Targeting::walls_block) is mirrored by this many walls,
    /// and ends at the next. Where walls meet or end, it is mirrored if all that face it lie in one
    /// line, and otherwise goes back the way it came.
    pub fn bounces(mut self, bounces: u32) -> Self {
        self.set.bounces = Some(bounces);
        self
    }

    /// With `false`, [`at`](Self::at) and [`copy_forward`](Self::copy_forward) may put a cast behind a
    /// wall, as a mortar does. By default, a cast that walls block meets that wall, and ends.
    pub fn placed_in_sight(mut self, placed_in_sight: bool) -> Self {
        self.set.placed_in_sight = Some(placed_in_sight);
        self
    }

    /// A still shape is tested at the launch and after each of these. On a moving shape they matter
    /// only to [`Rehit::Always`] and [`Trigger::Interval`].
    pub fn intervals(mut self, intervals: impl IntoIterator<Item = Duration>) -> Self {
        self.set.intervals = Some(intervals.into_iter().collect());
        self
    }

    /// How many times a still shape goes through its intervals; once by default.
    pub fn repeats(mut self, repeats: u32) -> Self {
        self.set.repeats = Some(repeats);
        self
    }

    /// How long a still shape lasts from its launch. Its intervals repeat for that long; without
    /// any, it is tested at every tick.
    pub fn duration(mut self, duration: Duration) -> Self {
        self.set.duration = Some(duration);
        self
    }

    /// A [`duration`](Self::duration) with no end.
    pub fn until_cancelled(mut self) -> Self {
        self.set.until_cancelled = true;
        self
    }

    /// Whether a shape hits a body again.
    pub fn rehit(mut self, rehit: Rehit) -> Self {
        self.set.rehit = Some(rehit);
        self
    }

    /// With [`Rehit::Always`], the least time between two hits on one body.
    pub fn rehit_after(mut self, least: Duration) -> Self {
        self.set.rehit_after = Some(least);
        self
    }

    /// With [`Rehit::Reentry`]: a body that is inside has left only when it is more than this far from being
    /// hit, so that nobody flickers at the edge. Filters know no margin.
    pub fn exit_margin(mut self, margin: f32) -> Self {
        self.set.exit_margin = Some(margin);
        self
    }

    /// Whether [`cancel_by`](crate::Flights::cancel_by) leaves its casts, as a stun leaves a view or an aggro
    /// range.
    pub fn passive(mut self, passive: bool) -> Self {
        self.set.passive = passive;
        self
    }

    /// The most bodies that one test of a still shape hits.
    pub fn max_per_test(mut self, most: u32) -> Self {
        self.set.max_per_test = Some(most);
        self
    }

    /// Over its [`duration`](Self::duration), a still shape's size goes evenly from 1 to this, about
    /// the cast's position.
    pub fn end_scale(mut self, scale: f32) -> Self {
        self.set.end_scale = Some(scale);
        self
    }

    /// Each hit multiplies a still shape's size by this, from the next test on.
    pub fn scale_per_hit(mut self, scale: f32) -> Self {
        self.set.scale_per_hit = Some(scale);
        self
    }

    /// Whether a shape that is tested at every tick also hits a body that walks into it between
    /// ticks, at the moment of contact, as it does by default. That hit stands for the one of that tick's
    /// test. Exits stay at ticks.
    pub fn swept(mut self, swept: bool) -> Self {
        self.set.swept = Some(swept);
        self
    }

    /// Makes one cast into this many, each with its own handle and cap. Copy *i*, from 0, is
    /// launched *i* times [`copy_every`](Self::copy_every) later, is moved *i* times
    /// [`copy_forward`](Self::copy_forward), and is then turned.
    pub fn copies(mut self, copies: u32) -> Self {
        self.set.copies = Some(copies);
        self
    }

    /// The time from the launch of one copy to that of the next.
    pub fn copy_every(mut self, delay: Duration) -> Self {
        self.set.copy_every = Some(delay);
        self
    }

    /// The distance along the facing from one copy to the next.
    pub fn copy_forward(mut self, distance: f32) -> Self {
        self.set.copy_forward = Some(distance);
        self
    }

    /// The turn of the first copy.
    pub fn copy_first_deg(mut self, degrees: f32) -> Self {
        self.set.copy_first_deg = Some(degrees);
        self
    }

    /// The turn from one copy to the next.
    pub fn copy_turn_deg(mut self, degrees: f32) -> Self {
        self.set.copy_turn_deg = Some(degrees);
        self
    }

    /// Moves each copy to a random point within this radius, by the cast's [seed](crate::Cast::seed).
    pub fn copy_scatter(mut self, radius: f32) -> Self {
        self.set.copy_scatter = Some(radius);
        self
    }

    /// Turns each copy by a random angle within half of this, by the cast's seed.
    pub fn copy_spread_deg(mut self, degrees: f32) -> Self {
        self.set.copy_spread_deg = Some(degrees);
        self
    }

    /// Whether the copies have one memory of hits. Each treats another's hit as its own, by its
    /// [`rehit`](Self::rehit). So by default only the first to reach a body hits it.
    pub fn copies_share_hits(mut self, share: bool) -> Self {
        self.set.copies_share_hits = share;
        self
    }

    /// Starts another skill `delay` after each [`Trigger`], where and as this cast then
    /// stands; but after a hit by anything other than a flying shape, at the body. The new cast
    /// keeps the caster, the aim point, the cast's own filters and its tag, and has no memory of
    /// hits. Several calls add up.
    ///
    /// ```
    /// use hitmask::{Shape, Skill, Targeting, Trigger};
    /// use std::time::Duration;
    ///
    /// let blast = Skill::still(Shape::circle(4.0)?).build()?;
    /// let fireball = Skill::straight(Shape::circle(0.5)?, 30.0, 40.0)
    ///     .targeting(Targeting::new().max_targets(1))
    ///     .then(Trigger::End, &blast, Duration::ZERO)
    ///     .build()?;
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn then(mut self, on: Trigger, skill: &Skill, delay: Duration) -> Self {
        self.set.then.push((on, skill.clone(), delay, false));
        self
    }

    /// As [`then`](Self::then), but the two have one memory of hits, as
    /// [copies](Self::copies_share_hits) can: a splash spares the body that was hit directly.
    pub fn then_sharing_hits(mut self, on: Trigger, skill: &Skill, delay: Duration) -> Self {
        self.set.then.push((on, skill.clone(), delay, true));
        self
    }
}
