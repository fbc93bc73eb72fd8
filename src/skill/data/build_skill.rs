//! From the keys of a skill to a skill.

use super::mistake::{Quoted, Refusal};
use super::{LoadError, Mistake, MotionKind, SkillSpec};
use crate::{Layers, Order, Skill, SkillBuilder, Targeting, limits};
use std::time::Duration;

/// The keys that constructors take. The builder checks those that its methods take.
const KEYS_OF_SOME_MOTIONS: [&str; 3] = ["speed", "range", "path"];

impl MotionKind {
    fn needed_keys(self) -> &'static [&'static str] {
        match self {
            Self::Still => &[],
            Self::Locked | Self::Expand => &["speed"],
            Self::Straight | Self::Homing => &["speed", "range"],
            Self::Curve => &["speed", "path"],
        }
    }
}

impl SkillSpec {
    /// Checks the keys, and makes the skill.
    ///
    /// `layers` looks up the name of a layer. That table is yours, so loading skills again cannot
    /// renumber the layers of your bodies.
    ///
    /// # Errors
    /// Those of [`ShapeSpec::build`](crate::ShapeSpec::build) and [`SkillBuilder::build`]; a key
    /// that the motion needs is missing, or has no use with it; `layers` does not know a name.
    pub fn build(
        &self,
        mut layers: impl FnMut(&str) -> Option<Layers>,
    ) -> Result<Skill, LoadError> {
        let mut errors = LoadError::empty();
        let builder = self.builder(&mut errors);
        let targeting = self.targeting(&mut layers, &mut errors);
        let skill = builder.and_then(|builder| {
            let builder = self.add_settings(builder.targeting(targeting), &mut errors)?;
            errors.note(builder.build().map_err(Refusal))
        });
        errors.or_ok(skill)
    }

    fn builder(&self, errors: &mut LoadError) -> Option<SkillBuilder> {
        let (motion, shape) = (self.motion.unwrap_or_default(), self.shape_spec());
        let (owner, needed) = (format!("motion = \"{motion}\""), motion.needed_keys());
        let given: Vec<_> = self.given_keys().collect();
        errors.require(&owner, needed, &given);
        let idle = KEYS_OF_SOME_MOTIONS
            .into_iter()
            .filter(|key| given.contains(key) && !needed.contains(key))
            .chain(shape.given_keys().filter(|_| motion == MotionKind::Locked));
        for key in idle {
            let message =
                format!("{key} has no use with {owner}; remove it, or set another motion");
            errors.push(Mistake::about_key(key, message));
        }

        let mut shape = || shape.build_within(0, errors);
        Some(match motion {
            MotionKind::Still => Skill::still(shape()?),
            MotionKind::Locked => Skill::locked(self.speed?),
            MotionKind::Straight => Skill::straight(shape()?, self.speed?, self.range?),
            MotionKind::Expand => Skill::expanding(shape()?, self.speed?),
            MotionKind::Curve => Skill::curve(shape()?, self.speed?, self.path.clone()?),
            MotionKind::Homing => Skill::homing(shape()?, self.speed?, self.range?),
        })
    }

    /// Leaves out what is wrong, so that the rest of the skill can still be checked.
    fn targeting(
        &self,
        layers: &mut dyn FnMut(&str) -> Option<Layers>,
        errors: &mut LoadError,
    ) -> Targeting {
        let mut targeting = Targeting::new()
            .order(self.order.unwrap_or(Order::Nearest))
            .hit_by(self.hit_by.unwrap_or_default())
            .hits_caster(self.hits_caster.unwrap_or(false));
        targeting = set(targeting, self.max_targets, Targeting::max_targets);

        let mut look_up = |key, names: &Option<Vec<String>>| {
            let known = names.iter().flatten().filter_map(|name| {
                errors.note(layers(name).ok_or_else(|| {
                    let message = format!("in {key}, {} is not a known layer", Quoted(name));
                    Mistake::new(Some(key), message + "; correct it, or add the layer")
                }))
            });
            known.reduce(Layers::union)
        };
        targeting = set(targeting, look_up("any_of", &self.any_of), Targeting::any_of);
        targeting = set(targeting, look_up("all_of", &self.all_of), Targeting::all_of);
        targeting = set(targeting, look_up("none_of", &self.none_of), Targeting::none_of);

        match (self.hops, self.hop_range) {
            (None, Some(_)) => errors.require("hop_range", &["hops"], &[]),
            (Some(1..), None) => errors.require("hops", &["hop_range"], &[]),
            _ => {}
        }
        let mut checked =
            |before, after: Result<_, _>| errors.note(after.map_err(Refusal)).unwrap_or(before);
        targeting = set(targeting, self.above, |rules, most| checked(rules, rules.above(most)));
        targeting = set(targeting, self.below, |rules, most| checked(rules, rules.below(most)));
        set(targeting, self.hops, |rules, hops| {
            checked(rules, rules.hops(hops, self.hop_range.unwrap_or(0.0)))
        })
    }

    fn add_settings(
        &self,
        mut skill: SkillBuilder,
        errors: &mut LoadError,
    ) -> Option<SkillBuilder> {
        let mut is_sound = true;
        let mut span = |key, millis: f64| {
            let span = errors.note(duration(key, millis));
            is_sound &= span.is_some();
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
        skill = set(skill, self.repeats, SkillBuilder::repeats);
        skill = set(skill, self.end_radius, SkillBuilder::end_radius);
        skill = set(skill, self.hits_path, SkillBuilder::hits_path);
        skill = set(skill, self.rehit, SkillBuilder::rehit);
        skill = set(skill, self.max_per_test, SkillBuilder::max_per_test);
        if self.until_cancelled == Some(true) {
            skill = skill.until_cancelled();
        }
        is_sound.then_some(skill)
    }
}

fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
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
        return Err(Mistake::new(Some(key), message));
    }
    // Apart, because ten years of nanoseconds are more than an `f64` can count.
    let fraction = Duration::from_nanos((millis.fract() * 1e6).round() as u64);
    Ok(Duration::from_millis(millis as u64) + fraction)
}
