//! The user's skills, and the layers that they need to hit anybody.

use crate::input::{LayerTable, ReadArgs, Vocabulary, load_skills, source};
use anyhow::{Result, bail, ensure};
use hitmask::{Layers, Skill, SkillSpec};
use hitmask_tables::{nearest, printable};
use std::path::Path;

/// A plan has no way to know, and two even sides are the common case.
const ASSUMED_SHARE: f64 = 0.5;

pub struct OwnSkill {
    pub name: String,
    pub skill: Skill,
    pub spec: SkillSpec,
    /// How often it is cast, against the others.
    pub weight: f64,
}

pub fn from_file(path: &Path, args: &ReadArgs, names: &mut Vocabulary) -> Result<Vec<OwnSkill>> {
    let skills = load_skills(path, args, names)?;
    ensure!(!skills.is_empty(), "{}: the file has no skills", source::name(path));
    let own = skills.into_iter().map(|named| OwnSkill {
        name: named.name,
        skill: named.skill,
        spec: named.spec,
        weight: 1.0,
    });
    Ok(own.collect())
}

pub fn check(skills: &[OwnSkill], file: &str) -> Result<()> {
    match skills.iter().find(|own| own.spec.until_cancelled == Some(true)) {
        None => Ok(()),
        Some(own) => bail!(
            "{file}: skill `{}` has until_cancelled, but a plan cancels nothing, so its casts \
             would pile up without end; give it the duration_ms that it usually lasts",
            printable(&own.name)
        ),
    }
}

/// Every name in the table, with its bit.
pub fn named_layers(table: &LayerTable) -> Vec<(String, u64)> {
    let names = table.names(Layers::from_bits(u64::MAX)).enumerate();
    names.map(|(bit, name)| (name.to_owned(), 1 << bit)).collect()
}

/// Layers, each with the share of bodies that get it.
type Deal = Vec<(u64, f64)>;

/// The layers to give to bodies, and a note for each share that is assumed. A skill that asks for
/// a layer that nobody has would cost next to nothing, and flatter the plan.
pub fn deal_layers(
    skills: &[OwnSkill],
    named: &[(String, u64)],
    shares: &[(String, f64)],
    on_bodies: u64,
) -> Result<(Deal, Vec<String>)> {
    let (mut deal, mut notes) = (Vec::new(), Vec::new());
    for (name, share) in shares {
        let Some(&(_, layer)) = named.iter().find(|(known, _)| known == name) else {
            let meant = nearest(name, named.iter().map(|(known, _)| known.as_str()));
            let hint = meant.map(|meant| format!("did you mean `{}`?", printable(meant)));
            let hint = hint.unwrap_or_else(|| "remove it".into());
            bail!("no skill filters on the layer `{}`; {hint}", printable(name));
        };
        deal.push((layer, *share));
    }
    for (name, layer) in named {
        let lists = skills.iter().flat_map(|own| [&own.spec.any_of, &own.spec.all_of]);
        let is_asked_for = lists.flatten().any(|list| list.contains(name));
        if is_asked_for && on_bodies & layer == 0 && shares.iter().all(|(given, _)| given != name) {
            deal.push((*layer, ASSUMED_SHARE));
            notes.push(format!(
                "No body has the layer `{}`, so half of them were given it. A scene file's \
                 [layers] sets another share.",
                printable(name)
            ));
        }
    }
    Ok((deal, notes))
}
