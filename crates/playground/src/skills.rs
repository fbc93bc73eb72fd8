//! Changes of the skills as a whole.

use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::skill_text::SkillText;
use crate::{casts, groups};
use anyhow::Result;
use hitmask::SkillSet;
use hitmask_replay::input::FileKind;

/// Replaces the skills' text. Casts follow a skill that is renamed, and a lone cast whose skill is
/// gone takes another. With `adds_columns`, the crowd gets the columns that the text names.
pub fn rewrite(scene: &mut Scene, text: &str, adds_columns: bool) -> Result<()> {
    let before = scene.skill_set().map(|(set, _)| set).unwrap_or_default();
    SkillText::open(scene)?.replace(text, scene)?;
    let (after, _) = scene.skill_set()?;
    if adds_columns { groups::add_missing(scene).map(drop) } else { groups::require(scene) }?;
    let only_in = |set: &SkillSet, other: &SkillSet| -> Vec<String> {
        let names = set.iter().map(|(name, ..)| name);
        names.filter(|name| other.get(name).is_none()).map(Into::into).collect()
    };
    let (gone, new) = (only_in(&before, &after), only_in(&after, &before));
    Sheet::edit(scene, FileKind::Casts, |casts| {
        let replacement = match (&gone[..], &new[..]) {
            ([_], [renamed]) => Some(renamed.as_str()),
            _ if casts.len() > 1 => None,
            _ => new.first().map(String::as_str).or(after.iter().next().map(|(name, ..)| name)),
        };
        for row in casts.rows_where("skill", |skill| gone.iter().any(|name| name == skill)) {
            replacement.inspect(|replacement| casts.set(row, "skill", replacement));
        }
        Ok(())
    })?;
    casts::repair(scene)
}
