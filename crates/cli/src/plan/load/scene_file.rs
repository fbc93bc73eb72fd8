//! Scene files. Their keys and defaults are promised, so they are spelt out here, and owe nothing
//! to the fields of [`Scene`].

use super::areas::{self, AreaChoice};
use super::skills::{OwnSkill, weighed};
use super::traits::Grouping;
use crate::input::{ReadArgs, Vocabulary, source, toml_text};
use anyhow::{Context, Result, anyhow, bail, ensure};
use hitmask::{SkillFile, limits};
use hitmask_replay::input::NamedSkill;
use hitmask_scenes::Scene;
use hitmask_tables::{nearest, printable};
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;
use toml::{Spanned, Table, Value};

/// The keys that a crowd file takes the place of.
const CROWD_KEYS: [&str; 8] = [
    "bodies",
    "map_side",
    "clusters",
    "cluster_spread",
    "clustered_share",
    "radius",
    "large_share",
    "large_radius",
];
const OTHER_KEYS: [&str; 15] = [
    "tick_ms",
    "moving_share",
    "walk_speed",
    "wander",
    "casts_per_second",
    "target_range",
    "view_share",
    "view_range",
    "aggro_share",
    "aggro_range",
    "history_ms",
    "rewind_ms",
    "layers",
    "groups",
    "skills",
];

type Bounds = RangeInclusive<f64>;
const SHARE: Bounds = 0.0..=1.0;
const LENGTH: Bounds = 0.0..=limits::SIZE as f64;

const TICK_MS: f64 = 50.0;
const LONGEST_HISTORY_MS: usize = 60_000;
const TARGET_RANGE: f64 = 20.0;

pub struct SceneFile {
    /// What messages call it.
    pub name: String,
    pub scene: Scene,
    pub tick: Duration,
    /// In a tick.
    pub casts_per_body: f64,
    pub target_range: f32,
    /// Whether the file says where the map ends.
    pub has_map_side: bool,
    pub history: Duration,
    pub most_lag_ms: u16,
    pub groupings: Vec<(String, Grouping)>,
    pub layer_shares: Vec<(String, f64)>,
    pub skills: Vec<OwnSkill>,
}

impl SceneFile {
    pub fn built_in(name: &str, scene: Scene) -> Self {
        Self {
            name: format!("the scene {name}"),
            tick: Duration::from_secs_f64(TICK_MS / 1e3),
            casts_per_body: scene.casts as f64 / scene.bodies as f64,
            target_range: TARGET_RANGE as f32 * scene.scale,
            has_map_side: false,
            history: Duration::ZERO,
            most_lag_ms: 0,
            groupings: Vec::new(),
            layer_shares: Vec::new(),
            skills: Vec::new(),
            scene,
        }
    }

    pub fn read(
        path: &Path,
        args: &ReadArgs,
        has_crowd: bool,
        names: &mut Vocabulary,
    ) -> Result<Self> {
        let (bytes, name) = (source::read(path, limits::SKILL_FILE)?, source::name(path));
        let mut parse = || {
            let text = toml_text(&bytes, args)?;
            Self::parse(&name, &text, has_crowd, names)
        };
        parse().map_err(|error| source::in_file(&name, format!("{error:#}")))
    }

    pub fn parse(name: &str, text: &str, has_crowd: bool, names: &mut Vocabulary) -> Result<Self> {
        let keys = Keys::parse(text)?;
        keys.check_names(has_crowd)?;
        let seconds = keys.number("tick_ms", TICK_MS, 0.1..=60_000.0)? / 1e3;
        let length = |key, default| keys.number(key, default, LENGTH).map(|length| length as f32);
        let large_share = keys.number("large_share", 0.0, SHARE)?;
        let mut scene = Scene {
            bodies: keys.count("bodies", 5_000, 1..=limits::BODIES)?,
            map_side: length("map_side", 1_000.0)?,
            clusters: keys.count("clusters", 10, 0..=limits::BODIES)?,
            sigma: length("cluster_spread", 40.0)?,
            clustered_share: keys.number("clustered_share", 0.7, SHARE)? as f32,
            radius: keys.span("radius", [0.3, 1.5])?,
            large_every: if large_share > 0.0 { large_share.recip().round() as usize } else { 0 },
            large_radius: keys.span("large_radius", [5.0, 15.0])?,
            moving_share: keys.number("moving_share", 1.0, SHARE)? as f32,
            step: length("walk_speed", 7.0)? * seconds as f32,
            leash: length("wander", 10.0)?,
            ..Scene::default()
        };
        let views = keys.area("view_share", "view_range")?;
        areas::choose(&mut scene, views, keys.area("aggro_share", "aggro_range")?);
        let history_ms = keys.count("history_ms", 0, 0..=LONGEST_HISTORY_MS)?;
        let shares = keys.get("layers", layer_shares)?;
        Ok(Self {
            name: name.into(),
            scene,
            tick: Duration::from_secs_f64(seconds),
            casts_per_body: keys.number("casts_per_second", 2.0, 0.0..=1e6)? * seconds,
            target_range: length("target_range", TARGET_RANGE)?,
            has_map_side: keys.value("map_side").is_some(),
            history: Duration::from_millis(history_ms as u64),
            most_lag_ms: keys.count("rewind_ms", history_ms, 0..=history_ms)? as u16,
            groupings: keys.get("groups", groupings)?.unwrap_or_default(),
            layer_shares: shares.unwrap_or_default(),
            skills: keys.value("skills").map_or(Ok(Vec::new()), |all| skills(all, name, names))?,
        })
    }
}

/// The top-level keys, by their lines.
struct Keys(Vec<(usize, String, Value)>);

impl Keys {
    fn parse(text: &str) -> Result<Self> {
        let starts: Vec<_> = text.match_indices('\n').map(|(end, _)| end + 1).collect();
        let line = |offset| 1 + starts.partition_point(|&start| start <= offset);
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
            let line = line(error.span().unwrap_or_default().start);
            anyhow!("line {line}: this is not valid TOML: {}", error.message())
        })?;
        let with_line =
            |(key, value): (Spanned<_>, _)| (line(key.span().start), key.into_inner(), value);
        let mut keys: Vec<_> = table.into_iter().map(with_line).collect();
        keys.sort_by_key(|&(line, ..)| line);
        Ok(Self(keys))
    }

    fn check_names(&self, has_crowd: bool) -> Result<()> {
        let known = [&CROWD_KEYS[..], &OTHER_KEYS].concat();
        for (line, key, value) in &self.0 {
            ensure!(
                !(has_crowd && CROWD_KEYS.contains(&key.as_str())),
                "line {line}: {key} describes bodies, but --crowd gives them; remove one of the two"
            );
            if !known.contains(&key.as_str()) {
                let shown = printable(key);
                let hint = match nearest(key, known.iter().copied()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if value.is_table() => format!("a skill starts with [skills.{shown}]"),
                    None => format!("the keys are {}", known.join(", ")),
                };
                bail!("line {line}: `{shown}` is not a known key; {hint}");
            }
        }
        Ok(())
    }

    fn value(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(_, name, _)| name == key).map(|(.., value)| value)
    }

    fn get<T>(&self, key: &str, read: impl Fn(&Value) -> Result<T>) -> Result<Option<T>> {
        let entry = self.0.iter().find(|(_, name, _)| name == key);
        let read =
            |(line, _, value): &_| read(value).with_context(|| format!("line {line}, {key}"));
        entry.map(read).transpose()
    }

    fn number(&self, key: &str, default: f64, bounds: Bounds) -> Result<f64> {
        Ok(self.get(key, |value| number(value, &bounds))?.unwrap_or(default))
    }

    fn count(&self, key: &str, default: usize, bounds: RangeInclusive<usize>) -> Result<usize> {
        Ok(self.get(key, |value| count(value, &bounds))?.unwrap_or(default))
    }

    fn area(&self, share_key: &str, range_key: &str) -> Result<AreaChoice> {
        Ok(AreaChoice {
            share: self.get(share_key, |value| number(value, &SHARE))?,
            range: self.get(range_key, |value| number(value, &areas::RANGE))?,
        })
    }

    fn span(&self, key: &str, default: [f32; 2]) -> Result<[f32; 2]> {
        let span = |value: &Value| {
            let Some([least, greatest]) = value.as_array().map(Vec::as_slice) else {
                bail!("write the least and the greatest, as in [0.5, 2]");
            };
            let (least, greatest) = (number(least, &LENGTH)?, number(greatest, &LENGTH)?);
            ensure!(least <= greatest, "the lesser must come first");
            Ok([least as f32, greatest as f32])
        };
        Ok(self.get(key, span)?.unwrap_or(default))
    }
}

fn number(value: &Value, bounds: &Bounds) -> Result<f64> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    number.filter(|number| bounds.contains(number)).with_context(|| {
        let shown = printable(&value.to_string());
        format!("`{shown}` is not a number from {} to {}", bounds.start(), bounds.end())
    })
}

fn count(value: &Value, bounds: &RangeInclusive<usize>) -> Result<usize> {
    let count = number(value, &(*bounds.start() as f64..=*bounds.end() as f64))?;
    ensure!(count.fract() == 0.0, "{count} is not a whole number");
    Ok(count as usize)
}

fn groupings(value: &Value) -> Result<Vec<(String, Grouping)>> {
    const FORM: &str =
        "write [groups], and under it lines such as side = { count = 2 } or party = { size = 5 }";
    let grouping = |keys: &Value| {
        let whole = |value| count(value, &(1..=limits::BODIES));
        match Vec::from_iter(keys.as_table().context(FORM)?)[..] {
            [(key, value)] if key == "count" => whole(value).map(Grouping::Count),
            [(key, value)] if key == "size" => whole(value).map(Grouping::Size),
            _ => bail!(FORM),
        }
    };
    let named = |(name, keys): (&String, _)| {
        Ok((name.clone(), grouping(keys).with_context(|| format!("`{}`", printable(name)))?))
    };
    value.as_table().context(FORM)?.iter().map(named).collect()
}

fn layer_shares(value: &Value) -> Result<Vec<(String, f64)>> {
    let table =
        value.as_table().context("write [layers], and under it lines such as enemy = 0.5")?;
    let share = |(name, share): (&String, _)| {
        let share = number(share, &SHARE).with_context(|| format!("`{}`", printable(name)))?;
        Ok((name.clone(), share))
    };
    table.iter().map(share).collect()
}

/// Takes the weights out, and hands the rest to the reader of skill files, so that the keys and
/// the messages are the same.
fn skills(value: &Value, file: &str, names: &mut Vocabulary) -> Result<Vec<OwnSkill>> {
    const FORM: &str = "start each skill with its name, as in [skills.cleave]";
    let mut tables: Table = value.as_table().context(FORM)?.clone();
    let mut weights = HashMap::new();
    for (name, keys) in &mut tables {
        let weight = keys.as_table_mut().context(FORM).and_then(take_weight);
        let weight = weight.with_context(|| format!("skill `{}`", printable(name)))?;
        weights.extend(weight.map(|weight| (name.clone(), weight)));
    }

    let text = tables.to_string();
    let set = names.learn(SkillFile::toml(text.as_bytes()), file, |error| {
        // The lines are those of `text`, which the user has never seen.
        let unplaced = error.mistakes().iter().map(|mistake| {
            let place = format!("line {}, ", mistake.line().unwrap_or(0));
            mistake.to_string().replacen(&place, "", 1)
        });
        anyhow!(unplaced.collect::<Vec<_>>().join("\n"))
    })?;
    let all = set.iter().map(|(name, skill, spec)| NamedSkill::new(name, skill, spec));
    let own = weighed(all.collect(), &weights);
    ensure!(!own.is_empty(), "[skills] has none with a weight above 0");
    Ok(own)
}

fn take_weight(keys: &mut Table) -> Result<Option<f64>> {
    let weight = keys.remove("weight").map(|weight| number(&weight, &(0.0..=1e12)));
    let resembles_weight = |key: &&String| nearest(key, ["weight", "width"]) == Some("weight");
    if let Some(key) = keys.keys().find(resembles_weight) {
        bail!("`{}` is not a known key; did you mean `weight`?", printable(key));
    }
    weight.transpose().context("weight")
}
