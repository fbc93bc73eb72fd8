//! The user's skills, and the layers that they need to hit anybody.

use crate::input::{LayerTable, NameRegistry, ReadArgs, load_skills, source};
use anyhow::{Error, Result, anyhow, bail, ensure};
use hitmask::{Layers, Skill, SkillSpec};
use hitmask_replay::input::NamedSkill;
use hitmask_tables::{printable, suggestion};
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// The share of bodies that get a layer which nobody has. Two even sides are the common case.
const ASSUMED_SHARE: f64 = 0.5;

pub struct UserSkill {
    pub name: String,
    pub skill: Skill,
    pub spec: SkillSpec,
    /// How often the skill is cast, relative to the others: 0 if it is only started by another.
    pub weight: f64,
}

pub fn from_file(path: &Path, args: &ReadArgs, names: &mut NameRegistry) -> Result<Vec<UserSkill>> {
    let skills = load_skills(path, args, names)?;
    ensure!(!skills.is_empty(), "{}: the file has no skills", source::name(path));
    Ok(with_weights(skills, &HashMap::new()))
}

/// The skills that are cast, and those that they start. Unless it is `given`, a weight is 1, or 0
/// if another skill starts that one.
pub fn with_weights(skills: Vec<NamedSkill>, given: &HashMap<String, f64>) -> Vec<UserSkill> {
    fn started_by(spec: &SkillSpec) -> impl Iterator<Item = &str> {
        spec.then.iter().flatten().filter_map(|then| then.skill.as_deref())
    }
    let specs: HashMap<&str, _> = skills.iter().map(|it| (it.name.as_str(), &it.spec)).collect();
    let started: HashSet<&str> = specs.values().flat_map(|spec| started_by(spec)).collect();
    let weight =
        |name: &str| given.get(name).copied().unwrap_or(f64::from(!started.contains(name)));

    let mut used = HashSet::new();
    let mut waiting: Vec<&str> = specs.keys().copied().filter(|name| weight(name) > 0.0).collect();
    while let Some(name) = waiting.pop() {
        if used.insert(name) {
            waiting.extend(specs.get(name).into_iter().flat_map(|spec| started_by(spec)));
        }
    }
    let own = |named: &NamedSkill| {
        let NamedSkill { name, skill, spec } = named.clone();
        UserSkill { weight: weight(&name), name, skill, spec }
    };
    skills.iter().filter(|named| used.contains(named.name.as_str())).map(own).collect()
}

/// The error for a name in a scene file that no skill has.
pub fn unknown_name<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let hint = suggestion(name, known).unwrap_or_else(|| "remove it".into());
    anyhow!("no skill filters on the {what} `{}`; {hint}", printable(name))
}

pub fn check(skills: &[UserSkill], file: &str) -> Result<()> {
    match skills.iter().find(|own| own.spec.until_cancelled == Some(true)) {
        None => Ok(()),
        Some(own) => bail!(
            "{file}: skill `{}` has until_cancelled, but a plan cancels nothing, so its casts \
             would pile up without end; give it the duration_ms that it usually lasts",
            printable(&own.name)
        ),
    }
}

/// A warning if no skill uses the walls, since the plan then leaves out a cost that the server will
/// have.
pub fn note_on_walls(skills: &[UserSkill], has_walls: bool) -> Option<&'static str> {
    let uses_walls = skills.iter().any(|own| own.skill.targeting().get_walls_block());
    (has_walls && !skills.is_empty() && !uses_walls)
        .then_some("No skill heeds walls, so they cost nothing.")
}

/// Every name in the table, with its bit.
pub fn named_layers(table: &LayerTable) -> Vec<(String, u64)> {
    let names = table.names(Layers::from_bits(u64::MAX)).enumerate();
    names.map(|(bit, name)| (name.to_owned(), 1 << bit)).collect()
}

/// Layers, each with the share of bodies that get it.
type LayerShares = Vec<(u64, f64)>;

/// The layers to give to bodies, and a note for each share that is assumed. A skill that asks for
/// a layer that nobody has would cost next to nothing, and flatter the plan.
pub fn choose_random_layers(
    skills: &[UserSkill],
    named: &[(String, u64)],
    shares: &[(String, f64)],
    on_bodies: u64,
) -> Result<(LayerShares, Vec<String>)> {
    let mut chosen = Vec::new();
    let mut notes = Vec::new();
    for (name, share) in shares {
        let Some(&(_, layer)) = named.iter().find(|(known, _)| known == name) else {
            return Err(unknown_name("layer", name, named.iter().map(|(known, _)| known.as_str())));
        };
        chosen.push((layer, *share));
    }
    let tables = skills.iter().flat_map(|own| own.spec.filter_tables());
    let lists = tables.flat_map(|table| [table.any_of, table.all_of]);
    let asked_for: HashSet<_> = lists.flatten().flatten().collect();
    for (name, layer) in named {
        let is_asked_for = asked_for.contains(name);
        if is_asked_for && on_bodies & layer == 0 && shares.iter().all(|(given, _)| given != name) {
            chosen.push((*layer, ASSUMED_SHARE));
            notes.push(format!(
                "No body has the layer `{}`, so half of them were given it. A scene file's \
                 [layers] sets another share.",
                printable(name)
            ));
        }
    }
    Ok((chosen, notes))
}
