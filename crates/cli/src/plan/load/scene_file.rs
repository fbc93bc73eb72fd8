//! Scene files. Their keys and defaults are promised, so they are spelt out here rather than
//! derived from the fields of [`Scene`].

use super::areas::{self, AreaChoice};
use super::attributes::Grouping;
use super::skills::{UserSkill, with_weights};
use crate::input::{NameRegistry, ReadArgs, source, toml_text};
use anyhow::{Context, Result, anyhow, bail, ensure};
use hitmask::{SkillFile, limits};
use hitmask_replay::input::NamedSkill;
use hitmask_scenes::Scene;
use hitmask_tables::{escape, nearest, printable};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::time::Duration;
use toml::{Spanned, Table};

type Number = Option<Spanned<f64>>;
/// A pair of the least and the greatest value.
type Span = Option<Spanned<Vec<f64>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    bodies: Number,
    map_side: Number,
    clusters: Number,
    cluster_spread: Number,
    clustered_share: Number,
    radius: Span,
    large_share: Number,
    large_radius: Span,
    tick_ms: Number,
    moving_share: Number,
    walk_speed: Number,
    wander: Number,
    casts_per_second: Number,
    target_range: Number,
    view_share: Number,
    view_range: Number,
    aggro_share: Number,
    aggro_range: Number,
    history_ms: Number,
    rewind_ms: Number,
    #[serde(default)]
    layers: BTreeMap<String, Number>,
    #[serde(default)]
    groups: BTreeMap<String, GroupKey>,
    skills: Option<BTreeMap<String, Table>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum GroupKey {
    Count(Number),
    Size(Number),
}

type Bounds = RangeInclusive<f64>;
const SHARE: Bounds = 0.0..=1.0;
const LENGTH: Bounds = 0.0..=limits::SIZE as f64;

const TICK_MS: f64 = 50.0;
const LONGEST_HISTORY_MS: usize = 60_000;
const TARGET_RANGE: f64 = 20.0;

pub struct SceneFile {
    /// The scene's name in messages.
    pub name: String,
    pub scene: Scene,
    pub tick: Duration,
    /// The casts of one body in one tick.
    pub casts_per_body: f64,
    pub target_range: f32,
    /// Whether the file says where the map ends.
    pub has_map_side: bool,
    pub history: Duration,
    pub most_lag_ms: u16,
    pub groupings: Vec<(String, Grouping)>,
    pub layer_shares: Vec<(String, f64)>,
    pub skills: Vec<UserSkill>,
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
        names: &mut NameRegistry,
    ) -> Result<Self> {
        let bytes = source::read(path, limits::SKILL_FILE)?;
        let name = source::name(path);
        let mut parse = || {
            let text = toml_text(&bytes, args)?;
            Self::parse(&name, &text, has_crowd, names)
        };
        parse().map_err(|error| source::in_file(&name, format!("{error:#}")))
    }

    pub fn parse(
        name: &str,
        text: &str,
        has_crowd: bool,
        names: &mut NameRegistry,
    ) -> Result<Self> {
        let text = Text(text);
        let keys: Keys = toml::from_str(text.0)
            .map_err(|error| text.refuse(error.span().unwrap_or_default(), error.message()))?;
        let of_crowd = [
            &keys.bodies,
            &keys.map_side,
            &keys.clusters,
            &keys.cluster_spread,
            &keys.clustered_share,
            &keys.large_share,
        ];
        let radii = [&keys.radius, &keys.large_radius].into_iter().flatten().map(Spanned::span);
        let mut spans = of_crowd.into_iter().flatten().map(Spanned::span).chain(radii);
        if has_crowd && let Some(span) = spans.next() {
            return Err(text.refuse(
                span,
                "this describes bodies, but --crowd gives them; remove one of the two",
            ));
        }

        let seconds = text.number(&keys.tick_ms, 0.1..=60_000.0)?.unwrap_or(TICK_MS) / 1e3;
        let length = |key, default| text.number(key, LENGTH).map(|it| it.unwrap_or(default) as f32);
        let share = |key, default| text.number(key, SHARE).map(|it| it.unwrap_or(default));
        let large_share = share(&keys.large_share, 0.0)?;
        let mut scene = Scene {
            bodies: text.count(&keys.bodies, 1..=limits::BODIES)?.unwrap_or(5_000),
            map_side: length(&keys.map_side, 1_000.0)?,
            clusters: text.count(&keys.clusters, 0..=limits::BODIES)?.unwrap_or(10),
            sigma: length(&keys.cluster_spread, 40.0)?,
            clustered_share: share(&keys.clustered_share, 0.7)? as f32,
            radius: text.span(&keys.radius)?.unwrap_or([0.3, 1.5]),
            large_every: if large_share > 0.0 { large_share.recip().round() as usize } else { 0 },
            large_radius: text.span(&keys.large_radius)?.unwrap_or([5.0, 15.0]),
            moving_share: share(&keys.moving_share, 1.0)? as f32,
            step: length(&keys.walk_speed, 7.0)? * seconds as f32,
            leash: length(&keys.wander, 10.0)?,
            ..Scene::default()
        };
        let area = |share, range| -> Result<_> {
            Ok(AreaChoice {
                share: text.number(share, SHARE)?,
                range: text.number(range, areas::RANGE)?,
            })
        };
        let views = area(&keys.view_share, &keys.view_range)?;
        areas::choose(&mut scene, views, area(&keys.aggro_share, &keys.aggro_range)?);

        let history_ms = text.count(&keys.history_ms, 0..=LONGEST_HISTORY_MS)?.unwrap_or(0);
        let whole = |key| text.count(key, 1..=limits::BODIES).map(|count| count.unwrap_or(1));
        let groupings = keys.groups.iter().map(|(name, key)| match key {
            GroupKey::Count(count) => Ok((name.clone(), Grouping::Count(whole(count)?))),
            GroupKey::Size(size) => Ok((name.clone(), Grouping::Size(whole(size)?))),
        });
        let layer_shares =
            keys.layers.iter().map(|(name, key)| Ok((name.clone(), share(key, 0.0)?)));
        Ok(Self {
            name: name.into(),
            scene,
            tick: Duration::from_secs_f64(seconds),
            casts_per_body: text.number(&keys.casts_per_second, 0.0..=1e6)?.unwrap_or(2.0)
                * seconds,
            target_range: length(&keys.target_range, TARGET_RANGE)?,
            has_map_side: keys.map_side.is_some(),
            history: Duration::from_millis(history_ms as u64),
            most_lag_ms: text.count(&keys.rewind_ms, 0..=history_ms)?.unwrap_or(history_ms) as u16,
            groupings: groupings.collect::<Result<_>>()?,
            layer_shares: layer_shares.collect::<Result<_>>()?,
            skills: keys.skills.map_or(Ok(Vec::new()), |all| skills(all, name, names))?,
        })
    }
}

/// Checks values, and quotes the line of one that is wrong.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl Text<'_> {
    fn refuse(self, span: Range<usize>, cause: &str) -> anyhow::Error {
        let above = self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let line = printable(self.0.lines().nth(above).unwrap_or_default().trim());
        anyhow!("line {}, `{line}`: {}", above + 1, escape(cause))
    }

    fn number(self, key: &Number, bounds: Bounds) -> Result<Option<f64>> {
        match key {
            Some(key) if !bounds.contains(key.get_ref()) => Err(self.refuse(
                key.span(),
                &format!("write a number from {} to {}", bounds.start(), bounds.end()),
            )),
            _ => Ok(key.as_ref().map(|key| *key.get_ref())),
        }
    }

    fn count(self, key: &Number, bounds: RangeInclusive<usize>) -> Result<Option<usize>> {
        if let Some(key) = key.as_ref().filter(|key| key.get_ref().fract() != 0.0) {
            return Err(self.refuse(key.span(), "write a whole number"));
        }
        let number = self.number(key, *bounds.start() as f64..=*bounds.end() as f64)?;
        Ok(number.map(|count| count as usize))
    }

    fn span(self, key: &Span) -> Result<Option<[f32; 2]>> {
        let Some(key) = key else { return Ok(None) };
        match key.get_ref()[..] {
            [least, most] if 0.0 <= least && least <= most && LENGTH.contains(&most) => {
                Ok(Some([least as f32, most as f32]))
            }
            _ => Err(self.refuse(key.span(), "write the least and the greatest, as in [0.5, 2]")),
        }
    }
}

/// Takes the weights out, and hands the rest to the reader of skill files, so that the keys and
/// the messages are the same.
fn skills(
    mut tables: BTreeMap<String, Table>,
    file: &str,
    names: &mut NameRegistry,
) -> Result<Vec<UserSkill>> {
    let mut weights = HashMap::new();
    for (name, keys) in &mut tables {
        let weight = take_weight(keys);
        let weight = weight.with_context(|| format!("skill `{}`", printable(name)))?;
        ensure!(
            weight.is_none() || !name.starts_with('_'),
            "skill `{}` cannot be cast, since its name starts with `_`; remove its weight",
            printable(name)
        );
        weights.extend(weight.map(|weight| (name.clone(), weight)));
    }

    let text = toml::to_string(&tables)?;
    let set = names.learn(SkillFile::toml(text.as_bytes()), file, |error| {
        // The lines are those of `text`, which the user has never seen.
        let unplaced = error.mistakes().iter().map(|mistake| {
            let place = format!("line {}, ", mistake.line().unwrap_or(0));
            let text = mistake.to_string().replacen(&place, "", 1);
            match text.split_once("` on line ") {
                Some((base, rest)) => {
                    format!("{base}`{}", rest.trim_start_matches(char::is_numeric))
                }
                None => text,
            }
        });
        anyhow!(unplaced.collect::<Vec<_>>().join("\n"))
    })?;
    let all = set.iter().map(|(name, skill, spec)| NamedSkill::new(name, skill, spec));
    let own = with_weights(all.collect(), &weights);
    ensure!(!own.is_empty(), "[skills] has none with a weight above 0");
    Ok(own)
}

fn take_weight(keys: &mut Table) -> Result<Option<f64>> {
    let weight = keys
        .remove("weight")
        .map(|weight| weight.try_into().ok().filter(|it| (0.0..=1e12).contains(it)));
    let resembles_weight = |key: &&String| nearest(key, ["weight", "width"]) == Some("weight");
    if let Some(key) = keys.keys().find(resembles_weight) {
        bail!("`{}` is not a known key; did you mean `weight`?", printable(key));
    }
    weight.map(|weight| weight.context("weight must be a number from 0 to 1e12")).transpose()
}
