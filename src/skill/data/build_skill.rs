//! Builds a [`Skill`] from a [`SkillSpec`].

use super::mistake::{refusal, require};
use super::names::Context;
use super::{LoadError, Mistake, MotionKind, Names, SkillSpec, WallMode};
use crate::{Skill, SkillBuilder, limits};
use std::time::Duration;

/// The keys that are arguments of a motion's constructor. `SkillBuilder::build` checks all others.
const KEYS_OF_SOME_MOTIONS: [&str; 5] = ["speed", "range", "path", "swing_deg", "speed_deg"];

impl MotionKind {
    fn needed_keys(self) -> &'static [&'static str] {
        match self {
            Self::Still => &[],
            Self::Locked | Self::Expand | Self::Contract => &["speed"],
            Self::Swing => &["swing_deg", "speed_deg"],
            Self::Straight | Self::Homing => &["speed", "range"],
            Self::Curve => &["speed", "path"],
        }
    }
}

impl SkillSpec {
    /// Checks the keys, and makes the skill. The tables of `names` are yours, so loading skills again
    /// cannot renumber the layers of your bodies.
    ///
    /// # Errors
    /// Those of [`ShapeSpec::build`](crate::ShapeSpec::build) and [`SkillBuilder::build`]; a key that another needs is
    /// missing, or one has no use; a name is not known.
    pub fn build_with(&self, mut names: impl Names) -> Result<Skill, LoadError> {
        self.build_in(&mut Context { names: &mut names, number: 0, siblings: &|_| None })
    }

    pub(super) fn build_in(&self, context: &mut Context) -> Result<Skill, LoadError> {
        if self.extends.is_some() {
            let mistake = Mistake::of_key("extends", "extends needs a file of skills");
            return Err(mistake
                .with_remedy("call SkillSpec::inherit with that skill's spec")
                .into());
        }
        let mut errors = LoadError::empty();
        let builder = self.builder(&mut errors);
        let targeting = self.targeting(context, &mut errors);
        let skill = builder.and_then(|builder| {
            let builder = self.add_settings(builder.targeting(targeting).number(context.number));
            let builder = self.add_filters(builder, context, &mut errors);
            let builder = self.add_times(builder, &mut errors)?;
            let builder = self.add_then(builder, context, &mut errors);
            errors.note(builder.build().map_err(refusal))
        });
        errors.or_ok(skill)
    }

    fn builder(&self, errors: &mut LoadError) -> Option<SkillBuilder> {
        let motion = self.motion.unwrap_or_default();
        let shape = self.shape_spec();
        let owner = format!("motion = \"{motion}\"");
        let needed = motion.needed_keys();
        let given: Vec<_> = self.given_keys().collect();
        require(errors, &owner, needed, &given);
        let is_lob =
            motion == MotionKind::Straight && self.hits_path == Some(false) && self.shape.is_none();
        let unused = KEYS_OF_SOME_MOTIONS
            .into_iter()
            .filter(|key| given.contains(key) && !needed.contains(key))
            .chain(shape.given_keys().filter(|_| motion == MotionKind::Locked));
        for key in unused {
            let message =
                format!("{key} has no use with {owner}; remove it, or set another motion");
            errors.push(Mistake::about_key(key, message));
        }

        for key in shape.given_keys().filter(|_| is_lob) {
            errors.push(Mistake::about_key(key, format!("{key} needs a shape")));
        }
        if self.walls == Some(WallMode::Bounce) && motion != MotionKind::Straight {
            errors.push(Mistake::about_key("walls", "walls = \"bounce\" needs a straight motion"));
        }

        let mut shape = || shape.build_within(0, errors);
        Some(match motion {
            MotionKind::Still => Skill::still(shape()?),
            MotionKind::Locked => Skill::locked(self.speed?),
            MotionKind::Straight if is_lob => Skill::lob(self.speed?, self.range?),
            MotionKind::Straight => Skill::straight(shape()?, self.speed?, self.range?),
            MotionKind::Expand => Skill::expanding(shape()?, self.speed?),
            MotionKind::Contract => Skill::contracting(shape()?, self.speed?),
            MotionKind::Swing => Skill::swing(shape()?, self.swing_deg?, self.speed_deg?),
            MotionKind::Curve => Skill::curve(shape()?, self.speed?, self.path.clone()?),
            MotionKind::Homing => Skill::homing(shape()?, self.speed?, self.range?),
        })
    }

    fn add_settings(&self, mut skill: SkillBuilder) -> SkillBuilder {
        /// Passes each key to the builder method of the same name.
        macro_rules! pass_on {
            ($($key:ident),*) => { $(skill = set(skill, self.$key, SkillBuilder::$key);)* };
        }
        pass_on!(at, follow, to, placed_in_sight, hop_speed);
        pass_on!(end_radius, hits_path, flies_on, climbs, bounces);
        pass_on!(
            repeats,
            rehit,
            max_per_test,
            end_scale,
            scale_per_hit,
            swept,
            exit_margin,
            passive
        );
        pass_on!(copies, copy_forward, copy_first_deg, copy_turn_deg, copies_share_hits);
        pass_on!(copy_scatter, copy_spread_deg, hits_target);
        let sides = self.approach_deg.as_ref().filter(|sides| sides.len() != 1);
        skill = set(skill, sides.zip(self.approach_width_deg), |skill, (sides, width)| {
            skill.approaches(sides.iter().copied(), width)
        });
        skill = set(skill, self.acceleration.zip(self.end_speed), |skill, (rate, end)| {
            skill.acceleration(rate, end)
        });
        if self.until_cancelled == Some(true) { skill.until_cancelled() } else { skill }
    }

    fn add_then(
        &self,
        mut skill: SkillBuilder,
        context: &mut Context,
        errors: &mut LoadError,
    ) -> SkillBuilder {
        for then in self.then.iter().flatten() {
            let mut entry_errors = LoadError::empty();
            require(
                &mut entry_errors,
                "an entry of then",
                &["skill", "on"],
                &Vec::from_iter(then.given_keys()),
            );
            let delay = entry_errors.note(duration("delay_ms", then.delay_ms.unwrap_or(0.0)));
            let next = then.skill.as_ref().and_then(|name| {
                let find = |all: &mut dyn Names| all.skill(name);
                (context.siblings)(name)
                    .or_else(|| context.look_up("then", "skill", name, find, &mut entry_errors))
            });
            errors.append(entry_errors, |mistake| Some(mistake.within("then", "")));
            if let (Some(on), Some(next), Some(delay)) = (then.on, next, delay) {
                skill = match then.shares_hits {
                    Some(true) => skill.then_sharing_hits(on, &next, delay),
                    _ => skill.then(on, &next, delay),
                };
            }
        }
        skill
    }

    fn add_times(&self, mut skill: SkillBuilder, errors: &mut LoadError) -> Option<SkillBuilder> {
        let mut are_valid = true;
        let mut span = |key, millis: f64| {
            let span = errors.note(duration(key, millis));
            are_valid &= span.is_some();
            span.unwrap_or_default()
        };
        let intervals: Option<Vec<_>> = (self.intervals_ms.as_ref())
            .map(|list| list.iter().map(|&millis| span("intervals_ms", millis)).collect());
        let mut span = |key, millis: Option<f64>| millis.map(|millis| span(key, millis));

        skill = set(skill, span("windup_ms", self.windup_ms), SkillBuilder::windup);
        skill = set(skill, span("hop_ms", self.hop_ms), SkillBuilder::hop_delay);
        skill = set(skill, span("duration_ms", self.duration_ms), SkillBuilder::duration);
        skill = set(skill, span("rehit_ms", self.rehit_ms), SkillBuilder::rehit_after);
        skill = set(skill, intervals, SkillBuilder::intervals);
        skill = set(skill, span("copy_every_ms", self.copy_every_ms), SkillBuilder::copy_every);
        are_valid.then_some(skill)
    }
}

/// Applies `setter` if the key has a value.
pub(super) fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}

fn duration(key: &'static str, millis: f64) -> Result<Duration, Mistake> {
    if !(0.0..=limits::SPAN.as_millis() as f64).contains(&millis) {
        let number = format!("{millis:?}");
        let number = number.strip_suffix(".0").unwrap_or(&number);
        let message = format!("{key} is {number}, but must be from 0 to ten years");
        return Err(Mistake::of_key(key, message));
    }
    // Convert the fraction separately: an `f64` cannot hold ten years of nanoseconds exactly.
    let fraction = Duration::from_nanos((millis.fract() * 1e6).round() as u64);
    Ok(Duration::from_millis(millis as u64) + fraction)
}
