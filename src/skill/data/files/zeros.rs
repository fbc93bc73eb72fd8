//! Games fill the unused cells of a sheet with 0. Which zeros those are is learnt by building the
//! skill, so this knows no rule about keys: a 0 is absent if the skill would be refused for it.

use super::Keyed;
use crate::{LoadError, Mistake, MotionKind, Skill, SkillSpec};

type Build<'a> = &'a mut dyn FnMut(&SkillSpec) -> Result<Skill, LoadError>;

/// What became of the zeros in one file.
#[derive(Default)]
pub(super) struct Zeros {
    has_absent: bool,
    /// For each key, a warning about the first 0 that counts although it may be filling.
    doubts: Vec<Mistake>,
}

impl Zeros {
    pub(super) fn note_absent(&mut self) {
        self.has_absent = true;
    }

    /// Builds the skill, and clears from the spec and from `zero_keys` the zeros that are absent.
    pub(super) fn build(
        &mut self,
        spec: &mut SkillSpec,
        zero_keys: &mut Vec<&'static str>,
        build: Build,
    ) -> Result<Skill, LoadError> {
        let mut absent = Vec::new();
        loop {
            let mut error = match build(spec) {
                Ok(skill) => return Ok(skill),
                Err(error) => error,
            };
            let refused = refused_zeros(spec, zero_keys, &error, build);
            if refused.is_empty() {
                for mistake in &mut error.mistakes {
                    if mistake.key.is_some_and(|key| absent.contains(&key)) {
                        mistake.message += " (a 0 counts as an empty cell here)";
                    }
                }
                return Err(error);
            }
            self.note_absent();
            refused.iter().for_each(|key| clear(spec, key));
            zero_keys.retain(|key| !refused.contains(key));
            absent.extend(refused);
        }
    }

    /// Notes the zeros of a skill that are valid, but make it far from what an empty cell would.
    pub(super) fn note_kept(
        &mut self,
        keys: &[&'static str],
        spec: &SkillSpec,
        skill: &str,
        line: usize,
    ) {
        for &key in keys {
            let narrows = matches!(
                key,
                "above" | "below" | "end_radius" | "end_scale" | "placed_in_sight" | "wall_layers"
            ) || key == "hits_path" && spec.motion == Some(MotionKind::Straight)
                || key == "duration_ms" && spec.intervals_ms.is_some();
            if narrows && self.doubts.iter().all(|doubt| doubt.key != Some(key)) {
                let message = format!(
                    "the 0 under {key} counts, though others in this file are taken as absent; \
                     empty such cells if they are unused"
                );
                let (line, skill) = (Some(line), Some(skill.to_owned()));
                self.doubts.push(Mistake { line, skill, ..Mistake::new(Some(key), message) });
            }
        }
    }

    pub(super) fn warnings(self) -> Vec<Mistake> {
        if self.has_absent { self.doubts } else { Vec::new() }
    }
}

/// The zeros that `error` names. Failing those, one that it follows from: `repeats` is refused
/// beside a `duration_ms`, even of 0.
fn refused_zeros(
    spec: &SkillSpec,
    zero_keys: &[&'static str],
    error: &LoadError,
    build: Build,
) -> Vec<&'static str> {
    let names = |error: &LoadError, key| error.mistakes.iter().any(|it| it.key == Some(key));
    let named: Vec<_> = zero_keys.iter().copied().filter(|&key| names(error, key)).collect();
    if !named.is_empty() {
        return named;
    }
    let is_cause = |&key: &&'static str| {
        let mut without = spec.clone();
        clear(&mut without, key);
        build(&without).err().is_none_or(|other| {
            !names(&other, key) && error.mistakes.iter().any(|it| !other.mistakes.contains(it))
        })
    };
    zero_keys.iter().copied().find(is_cause).into_iter().collect()
}

fn clear(spec: &mut SkillSpec, key: &str) {
    if let Some((_, slot)) = spec.slot(key) {
        slot.clear();
    }
}
