//! The casts file.

use super::layers::LayerTable;
use super::options::ReadOptions;
use super::plane::{Axes, Plane, undecided};
use super::population::Population;
use super::source::Source;
use super::used_skills::UsedSkills;
use super::{cells, ignored, schemas};
use crate::messages::both;
use anyhow::Result;
use hitmask::{Layers, SkillSet, limits};
use hitmask_tables::{Column, Id, LoadError, Mistake, Names, Row, Table, printable, suggestion};
use std::time::Duration;

pub(super) const MAX_CASTS: usize = 4_000_000;

/// Only this many mistakes are shown, and looking for the nearest name takes time.
const MAX_SUGGESTIONS: usize = 20;

/// A row of the casts file.
#[derive(Clone, Debug)]
pub struct CastRow {
    pub label: String,
    pub line: usize,
    /// An index into the skills.
    pub skill: usize,
    pub time: Duration,
    /// How far the cast is rewound, after clamping to the history and to time 0.
    pub rewind: Duration,
    pub position: [f32; 2],
    pub elevation: Option<f32>,
    pub facing_deg: Option<f32>,
    pub toward: Option<[f32; 2]>,
    pub toward_elevation: Option<f32>,
    /// A place in the [`Population`].
    pub caster: Option<usize>,
    /// A place in the [`Population`].
    pub target: Option<usize>,
    pub any_of: Option<Layers>,
    pub all_of: Layers,
    pub none_of: Layers,
    /// The tag that a recorded server gave it.
    pub tag: Option<u64>,
}

/// The casts, with their casters and targets still as names. Casts are read before the crowd, since
/// their filters need layers.
pub(super) struct UnresolvedCasts {
    pub file: String,
    pub skills: UsedSkills,
    pub rows: Vec<CastRow>,
    /// The caster and the target of each row.
    names: Vec<[Option<Box<str>>; 2]>,
}

/// `skills` is `None` if that file had mistakes. Everything else is then still checked.
pub(super) fn read(
    source: &Source,
    options: &ReadOptions,
    skills: Option<&SkillSet>,
    layers: &mut LayerTable,
) -> Result<UnresolvedCasts> {
    let file = &source.name;
    let unresolved = source.read_table(&schemas::CASTS, options, |table| {
        ignored::refuse_synonyms(table, "caster", &["caster_id", "caster_guid", "caster_name"])?;
        ignored::refuse_synonyms(table, "target", &["target_id", "target_guid", "target_name"])?;
        let skill = table.require("skill")?;
        let axes = Axes::required(table, options.plane)?;
        let aim = aim_columns(table, axes.plane, options.plane)?;
        let [label, time, rewind, caster, target] =
            ["cast", "time_ms", "rewind_ms", "caster", "target"].map(|name| table.column(name));
        let facing = ["facing_rad", "facing_deg"].map(|name| table.column(name));
        let filters = ["any_of", "all_of", "none_of"].map(|name| table.column(name));
        let mut finder = skills.map(SkillFinder::new);

        let mut rows = Vec::new();
        let mut all_names = Vec::new();
        table.read(|row| {
            row.refuse_past(MAX_CASTS)?;
            let [caster, target] = [caster, target]
                .map(|column| row.get::<Id>(column).map(|id| Some(id?.to_string().into())));
            let names = [caster?, target?];
            let [any_of, all_of, none_of] = filters.map(|column| filter(row, column, file, layers));
            let time = cells::time(row, time)?.unwrap_or_default();
            let or_unread = |mistake| cells::or_unread(mistake, table.kind());
            let cast = CastRow {
                label: row.get(label)?.unwrap_or(Id::Number(row.number() as u64)).to_string(),
                line: row.line(),
                skill: finder.as_mut().map_or(Ok(0), |finder| finder.find(row, skill))?,
                time,
                rewind: cut_rewind(row, rewind, time, options.history).map_err(or_unread)?,
                position: axes.position(row)?,
                elevation: axes.elevation(row)?,
                facing_deg: cells::facing_deg(row, facing).map_err(or_unread)?,
                toward: aim_point(row, aim)?,
                toward_elevation: cells::coordinate(row, aim[2])?,
                caster: None,
                target: None,
                any_of: any_of?,
                all_of: all_of?.unwrap_or_default(),
                none_of: none_of?.unwrap_or_default(),
                tag: None,
            };
            if let Some(finder) = &finder {
                let [has_caster, has_target] = names.each_ref().map(Option::is_some);
                check_needs(&cast, &finder.used, has_caster, has_target)
                    .map_err(|(cause, remedy)| row.mistake(skill, cause).with_remedy(remedy))?;
            }
            rows.push(cast);
            all_names.push(names);
            Ok(())
        })?;

        // If the table has a column for the facing, a cast that leaves it empty faces its target.
        let has_facings = facing.iter().any(|column| column.is_present());
        let undirected = rows.iter().zip(&all_names).find(|(cast, [_, target])| {
            cast.facing_deg.is_none() && cast.toward.is_none() && !(has_facings && target.is_some())
        });
        if let Some((cast, _)) = undirected {
            ignored::refuse_direction(table, "cast", cast.line)?;
        }
        let skills = finder.map(|finder| finder.used).unwrap_or_default();
        Ok(UnresolvedCasts { file: file.clone(), skills, rows, names: all_names })
    });
    both(unresolved, layers.check_filters("layer")).map(|(unresolved, ())| unresolved)
}

impl UnresolvedCasts {
    pub fn resolve(&mut self, population: &Population) -> Result<Vec<CastRow>, LoadError> {
        let mut mistakes = LoadError::empty();
        for (cast, [caster, target]) in self.rows.iter_mut().zip(std::mem::take(&mut self.names)) {
            let mut find = |column, name: Option<Box<str>>| {
                let place = population.place_of_name(name.as_ref()?);
                if place.is_none() {
                    let mistake = match mistakes.mistakes().len() {
                        ..MAX_SUGGESTIONS => population.no_such_body(&name?),
                        _ => Mistake::new("is not the id of any body").with_value(&name?),
                    };
                    mistakes.push(mistake.at_line(cast.line).in_column(column));
                }
                place
            };
            cast.caster = find("caster", caster);
            cast.target = find("target", target);
        }
        mistakes.into_result().map(|()| std::mem::take(&mut self.rows))
    }
}

/// Gathers the skills as casts name them.
struct SkillFinder<'a> {
    set: &'a SkillSet,
    used: UsedSkills,
    misses: usize,
}

impl<'a> SkillFinder<'a> {
    fn new(set: &'a SkillSet) -> Self {
        Self { set, used: UsedSkills::default(), misses: 0 }
    }

    fn find(&mut self, row: &Row, column: Column) -> Result<usize, Mistake> {
        let name: &str = row.require(column)?;
        // Skills are often numbered, and then `1001.0` is `1001`.
        let as_number = || Some(row.require::<Id>(column).ok()?.to_string());
        let mut index = |name: &str| self.used.find_or_add(name, self.set);
        if let Some(index) = index(name).or_else(|| index(&as_number()?)) {
            return Ok(index);
        }
        if name.starts_with('_') {
            let mistake = row.mistake(column, "cannot be cast, since its name starts with `_`");
            return Err(mistake.with_remedy("rename it, or cast a skill that extends it"));
        }
        self.misses += 1;
        let known = self.set.iter().take_while(|_| self.misses <= MAX_SUGGESTIONS);
        let hint = suggestion(name, known.map(|(name, ..)| name));
        let remedy = hint.unwrap_or_else(|| "correct it, or add the skill".into());
        Err(row.mistake(column, "is not in the skills file").with_remedy(remedy))
    }
}

/// The aim point's two columns, and that of its elevation.
fn aim_columns<'a>(
    table: &Table<'a>,
    plane: Plane,
    flag: Option<Plane>,
) -> Result<[Column<'a>; 3], Mistake> {
    let [x, y, z] = ["toward_x", "toward_y", "toward_z"].map(|name| table.column(name));
    let columns @ [_, _, up] = if plane == Plane::Xy { [x, y, z] } else { [x, z, y] };
    if flag.is_none() && up.is_present() {
        let cause = format!("there are columns x, {} and {}", plane.second(), up.name());
        return Err(undecided(table, &cause));
    }
    Ok(columns)
}

fn aim_point(row: &Row, columns: [Column; 3]) -> Result<Option<[f32; 2]>, Mistake> {
    let [x, second, up] = columns.map(|column| cells::coordinate(row, column));
    match (x?, second?, up?) {
        (Some(x), Some(second), _) => Ok(Some([x, second])),
        (None, None, None) => Ok(None),
        (x, ..) => {
            let remedy = format!("an aim point needs toward_x and {}", columns[1].name());
            Err(row.missing(columns[usize::from(x.is_some())]).with_remedy(remedy))
        }
    }
}

/// The rewind of a cast at `time`, clamped to the history and to time 0.
fn cut_rewind(
    row: &Row,
    column: Column,
    time: Duration,
    history: Option<Duration>,
) -> Result<Duration, Mistake> {
    let asked = cells::time(row, column)?.unwrap_or_default();
    let rewind = asked.min(time).min(history.unwrap_or(Duration::MAX));
    if rewind > limits::HISTORY {
        return Err(row
            .mistake(column, "is longer than the longest history, an hour")
            .with_remedy("cut all rewinds with --history-ms"));
    }
    Ok(rewind)
}

fn filter(
    row: &Row,
    column: Column,
    file: &str,
    layers: &mut LayerTable,
) -> Result<Option<Layers>, Mistake> {
    let names = row.get::<Names>(column)?.unwrap_or_default();
    let place = || format!("{file}: line {}", row.line());
    Ok(names.map(|name| layers.for_filter(name, place)).reduce(Layers::union))
}

/// Checks that the cast has what its skill, or a skill that this starts, needs. An error is a cause
/// and a remedy.
fn check_needs(
    cast: &CastRow,
    skills: &UsedSkills,
    has_caster: bool,
    has_target: bool,
) -> Result<(), (String, &'static str)> {
    let skill = &skills[cast.skill].skill;
    let has_aim = cast.toward.is_some() || has_target && cast.facing_deg.is_none();
    let who =
        if skills.started_by(cast.skill).is_empty() { "" } else { ", or starts a skill that does" };
    let lacks = |need: &str, reasons: &str| {
        format!("needs {need} (for {reasons}){who}, but the cast has none")
    };
    if let Some(endless) = skills.endless_from(cast.skill) {
        let starts = format!("starts `{}`, which ", printable(&skills[endless].name));
        let starts = if endless == cast.skill { "" } else { &starts };
        let cause = format!("{starts}has until_cancelled, and a replay cancels nothing");
        Err((cause, "give it a duration_ms instead"))
    } else if skill.needs_target() && !has_target {
        let cause = lacks("a target", "a locked or homing motion, `at` or `to`");
        Err((cause, "put a body's id under `target`"))
    } else if skill.needs_caster() && !has_caster {
        let cause = lacks("a caster", "`same_group`, `other_group`, `sight_from`, `at` or `to`");
        Err((cause, "put a body's id under `caster`"))
    } else if skill.needs_aim_point() && !has_aim {
        let cause = lacks("an aim point", "a rect or capsule without a length, `at` or `to`");
        Err((cause, "give toward_x with toward_y or toward_z, or a target without facing_deg"))
    } else {
        Ok(())
    }
}
