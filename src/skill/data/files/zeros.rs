//! Zeros in CSV files, where games often fill unused cells with 0.
//!
//! Building the skill tells which zeros those are: a 0 counts as *absent* if the skill would be
//! refused because of it. In a file with absent zeros, a valid 0 that changes a skill is ambiguous.

use crate::{LoadError, Mistake, MotionKind, Skill, SkillSpec};
use hitmask_tables::{Dialect, Setting};

type Build<'a> = &'a mut dyn FnMut(&SkillSpec) -> Result<Skill, LoadError>;

/// What is known of the zeros in one file.
pub(super) struct Zeros<'a> {
    dialect: &'a Dialect,
    has_absent: bool,
    /// For each key, an error for the first 0 that changes a skill.
    ambiguous: Vec<Mistake>,
}

impl<'a> Zeros<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        Self { dialect, has_absent: false, ambiguous: Vec::new() }
    }

    pub(super) fn note_absent(&mut self) {
        self.has_absent = true;
    }

    /// Builds a skill, and clears the absent zeros from its spec. `name` and `line` are for
    /// messages.
    pub(super) fn build(
        &mut self,
        spec: &mut SkillSpec,
        mut zero_keys: Vec<&'static str>,
        name: &str,
        line: usize,
        build: Build,
    ) -> Result<Skill, LoadError> {
        if self.dialect.zero_is_empty == Some(true) {
            let empty = changing_zeros(spec, &zero_keys, build);
            empty.iter().for_each(|key| clear(spec, key));
            zero_keys.retain(|key| !empty.contains(key));
        }
        let skill = self.build_without_refused(spec, &mut zero_keys, build)?;
        if self.dialect.zero_is_empty.is_none() {
            for key in changing_zeros(spec, &zero_keys, build) {
                self.note_ambiguous(key, name, line);
            }
        }
        Ok(skill)
    }

    fn build_without_refused(
        &mut self,
        spec: &mut SkillSpec,
        zero_keys: &mut Vec<&'static str>,
        build: Build,
    ) -> Result<Skill, LoadError> {
        let mut absent = Vec::new();
        loop {
            let error = match build(spec) {
                Ok(skill) => return Ok(skill),
                Err(error) => error,
            };
            let refused = refused_zeros(spec, zero_keys, &error, build);
            if refused.is_empty() {
                let mut explained = LoadError::empty();
                explained.append(error, |mistake| {
                    match mistake.key().filter(|key| absent.contains(key)) {
                        Some(key) => {
                            Some(mistake.within(key, "a 0 counts as an empty cell here, so "))
                        }
                        None => Some(mistake),
                    }
                });
                return Err(explained);
            }
            self.note_absent();
            refused.iter().for_each(|key| clear(spec, key));
            zero_keys.retain(|key| !refused.contains(key));
            absent.extend(refused);
        }
    }

    fn note_ambiguous(&mut self, key: &'static str, skill: &str, line: usize) {
        if self.ambiguous.iter().any(|doubt| doubt.key() == Some(key)) {
            return;
        }
        let [empty, value] = [true, false].map(|it| self.dialect.advise(Setting::ZeroIsEmpty(it)));
        let message = format!(
            "the 0 under {key} changes the skill, but other zeros of this file stand for empty \
             cells; empty the cells that are unused, or {empty} if such a 0 is unused too, or \
             {value} if it is meant"
        );
        self.ambiguous.push(Mistake::of_key(key, message).at_line(line).in_skill(skill));
    }

    /// The errors for ambiguous zeros, which count only if the file also has absent ones.
    pub(super) fn into_mistakes(self) -> Vec<Mistake> {
        if self.has_absent { self.ambiguous } else { Vec::new() }
    }
}

/// The optional keys whose 0 gives a different skill than an empty cell would.
fn changing_zeros(spec: &SkillSpec, zero_keys: &[&'static str], build: Build) -> Vec<&'static str> {
    let mut keys: Vec<_> = zero_keys.iter().copied().filter(|key| !is_default(key, spec)).collect();
    // Clear them all at once, since two keys may be required only by each other.
    while !keys.is_empty() {
        let mut without = spec.clone();
        keys.iter().for_each(|key| clear(&mut without, key));
        let needed = build(&without).err().unwrap_or_else(LoadError::empty);
        let before = keys.len();
        keys.retain(|&key| needed.mistakes().iter().all(|mistake| mistake.key() != Some(key)));
        if keys.len() == before {
            break;
        }
    }
    keys
}

/// Whether a 0 under this key equals the default. Unlisted keys are assumed to differ.
fn is_default(key: &str, spec: &SkillSpec) -> bool {
    let lasts = spec.duration_ms > Some(0.0) || spec.until_cancelled == Some(true);
    match key {
        "inner_radius" | "back" | "offset_forward" | "offset_side" | "turn_deg" => true,
        "hits_caster" | "hops" | "hop_range" | "hop_ms" | "follow" | "flies_on" => true,
        "windup_ms" | "rehit_ms" | "until_cancelled" => true,
        "copy_every_ms" | "copy_forward" | "copy_first_deg" | "copy_turn_deg" => true,
        "copies_share_hits" | "exit_margin" | "passive" => true,
        "hits_path" => spec.motion != Some(MotionKind::Straight),
        "climbs" => !matches!(spec.motion, Some(MotionKind::Straight | MotionKind::Homing)),
        "duration_ms" => spec.intervals_ms.is_none(),
        "swept" => !lasts || spec.intervals_ms.is_some(),
        _ => false,
    }
}

/// The zero keys that `error` names, or else one that causes it indirectly. For example, `repeats`
/// is refused beside a `duration_ms`, even one of 0.
fn refused_zeros(
    spec: &SkillSpec,
    zero_keys: &[&'static str],
    error: &LoadError,
    build: Build,
) -> Vec<&'static str> {
    let names = |error: &LoadError, key| error.mistakes().iter().any(|it| it.key() == Some(key));
    let named: Vec<_> = zero_keys.iter().copied().filter(|&key| names(error, key)).collect();
    if !named.is_empty() {
        return named;
    }
    let is_cause = |&key: &&'static str| {
        let mut without = spec.clone();
        clear(&mut without, key);
        build(&without).err().is_none_or(|other| {
            !names(&other, key) && error.mistakes().iter().any(|it| !other.mistakes().contains(it))
        })
    };
    zero_keys.iter().copied().find(is_cause).into_iter().collect()
}

fn clear(spec: &mut SkillSpec, key: &str) {
    spec.take_key(key, SkillSpec::default());
}
