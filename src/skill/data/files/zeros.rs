//! Zeros in CSV files, where games often fill unused cells with 0.
//!
//! Building the skill tells which zeros those are: a 0 counts as *absent* if the skill would be
//! refused because of it. In a file with absent zeros, a valid 0 that changes a skill is ambiguous.

use crate::{LoadError, Mistake, MotionKind, Skill, SkillSpec};
use hitmask_tables::{Dialect, Setting};

type Build<'a> = &'a mut dyn FnMut(&SkillSpec) -> Result<Skill, LoadError>;

/// The keys of one skill that are a 0 in its row, or in that of a base.
#[derive(Default)]
pub(super) struct ZeroCells {
    pub keys: Vec<&'static str>,
    /// What those keys would inherit if their cells were empty.
    beneath: Option<Box<SkillSpec>>,
}

impl ZeroCells {
    pub fn new(keys: Vec<&'static str>) -> Self {
        Self { keys, beneath: None }
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(&key)
    }

    pub fn forget(&mut self, key: &str) {
        self.keys.retain(|&other| other != key);
    }

    /// Takes on the zeros of a base, since each heir may have another use for them, or none.
    pub fn inherit(&mut self, own: &SkillSpec, base: &Self, base_keys: &SkillSpec) {
        self.keys.extend(base.keys.iter().filter(|key| !own.has(key)));
        for &key in &self.keys {
            let source = if base.has(key) { base.beneath.as_deref() } else { Some(base_keys) };
            if let Some(source) = source.filter(|source| source.has(key)) {
                self.beneath.get_or_insert_default().copy_key(key, source);
            }
        }
    }

    fn hides_a_value(&self, key: &str) -> bool {
        self.beneath.as_ref().is_some_and(|beneath| beneath.has(key))
    }

    /// Sets a key to what an empty cell would give.
    fn clear(&self, spec: &mut SkillSpec, key: &str) {
        spec.copy_key(key, self.beneath.as_deref().unwrap_or(&SkillSpec::default()));
    }

    fn remove(&mut self, spec: &mut SkillSpec, keys: &[&'static str]) {
        keys.iter().for_each(|key| self.clear(spec, key));
        self.keys.retain(|key| !keys.contains(key));
    }
}

/// What is known of the zeros in one file.
#[derive(Default)]
pub(super) struct Zeros {
    dialect: Dialect,
    has_absent: bool,
    /// For each key, an error for the first 0 that changes a skill.
    ambiguous: Vec<Mistake>,
}

impl Zeros {
    pub(super) fn new(dialect: &Dialect) -> Self {
        Self { dialect: dialect.clone(), ..Self::default() }
    }

    pub(super) fn note_absent(&mut self) {
        self.has_absent = true;
    }

    /// Builds a skill, and clears the absent zeros from its spec. `name` and `line` are for
    /// messages.
    pub(super) fn build(
        &mut self,
        spec: &mut SkillSpec,
        cells: &mut ZeroCells,
        name: &str,
        line: usize,
        build: Build,
    ) -> Result<Skill, LoadError> {
        if self.dialect.zero_is_empty == Some(true) {
            let empty = changing_zeros(spec, cells, build);
            cells.remove(spec, &empty);
        }
        let skill = self.build_without_refused(spec, cells, build)?;
        if self.dialect.zero_is_empty.is_none() {
            for key in changing_zeros(spec, cells, build) {
                self.note_ambiguous(key, name, line);
            }
        }
        Ok(skill)
    }

    fn build_without_refused(
        &mut self,
        spec: &mut SkillSpec,
        cells: &mut ZeroCells,
        build: Build,
    ) -> Result<Skill, LoadError> {
        let mut absent = Vec::new();
        loop {
            let error = match build(spec) {
                Ok(skill) => return Ok(skill),
                Err(error) => error,
            };
            let refused = refused_zeros(spec, cells, &error, build);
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
            cells.remove(spec, &refused);
            absent.extend(refused);
        }
    }

    pub(super) fn note_ambiguous(&mut self, key: &'static str, skill: &str, line: usize) {
        let is_noted = self.ambiguous.iter().any(|doubt| doubt.key() == Some(key));
        if is_noted || self.dialect.zero_is_empty.is_some() {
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
    pub(super) fn take_mistakes(&mut self) -> Vec<Mistake> {
        if self.has_absent { std::mem::take(&mut self.ambiguous) } else { Vec::new() }
    }
}

/// The optional keys whose 0 gives a different skill than an empty cell would.
fn changing_zeros(spec: &SkillSpec, cells: &ZeroCells, build: Build) -> Vec<&'static str> {
    let mut keys = cells.keys.clone();
    keys.retain(|key| cells.hides_a_value(key) || !is_default(key, spec));
    // Clear them all at once, since two keys may be required only by each other.
    while !keys.is_empty() {
        let mut without = spec.clone();
        keys.iter().for_each(|key| cells.clear(&mut without, key));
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
        "copy_scatter" | "copy_spread_deg" => true,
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
    cells: &ZeroCells,
    error: &LoadError,
    build: Build,
) -> Vec<&'static str> {
    let names = |error: &LoadError, key| error.mistakes().iter().any(|it| it.key() == Some(key));
    let named: Vec<_> = cells.keys.iter().copied().filter(|&key| names(error, key)).collect();
    if !named.is_empty() {
        return named;
    }
    let is_cause = |&key: &&'static str| {
        let mut without = spec.clone();
        cells.clear(&mut without, key);
        build(&without).err().is_none_or(|other| {
            !names(&other, key) && error.mistakes().iter().any(|it| !other.mistakes().contains(it))
        })
    };
    cells.keys.iter().copied().find(is_cause).into_iter().collect()
}
