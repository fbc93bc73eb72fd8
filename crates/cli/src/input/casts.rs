//! The casts file.

use super::plane::{Axes, undecided};
use super::source::{self, Columns};
use super::{LayerTable, NamedSkill, Plane, Population, ReadArgs, both, cells, suggestion};
use anyhow::Result;
use hitmask::Layers;
use hitmask_tables::{Column, Id, Names, Problem, Problems, Row, Table, nearest};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

const MOST_CASTS: usize = 4_000_000;

/// Only so many problems are shown, and to look for the nearest name takes time.
const MOST_SUGGESTIONS: usize = 20;

const COLUMNS: Columns = Columns {
    numbers: &["x", "y", "z", "time_ms", "facing_deg", "toward_x", "toward_y", "toward_z"],
    texts: &["skill", "cast", "caster", "target", "any_of", "all_of", "none_of"],
};

/// A row of the casts file.
#[derive(Clone, Debug)]
pub struct CastRow {
    pub label: String,
    pub line: usize,
    /// An index into the skills.
    pub skill: usize,
    pub time: Duration,
    pub position: [f32; 2],
    pub elevation: Option<f32>,
    pub facing_deg: Option<f32>,
    pub toward: Option<[f32; 2]>,
    /// A place in the [`Population`].
    pub caster: Option<usize>,
    /// A place in the [`Population`].
    pub target: Option<usize>,
    pub any_of: Option<Layers>,
    pub all_of: Layers,
    pub none_of: Layers,
}

/// The casts before the bodies are known. They are read first, since their filters need layers.
pub(super) struct CastDrafts {
    rows: Vec<CastRow>,
    /// The caster and the target of each row.
    names: Vec<[Option<Box<str>>; 2]>,
    pub plane: Plane,
}

/// Without `skills`, which had mistakes of their own, all else is still checked.
pub(super) fn read(
    path: &Path,
    args: &ReadArgs,
    skills: Option<&[NamedSkill]>,
    layers: &mut LayerTable,
) -> Result<CastDrafts> {
    let file = source::name(path);
    let drafts = source::read_table(path, &COLUMNS, args, |table| {
        let (skill, axes) = (table.require("skill")?, Axes::required(table, args.plane)?);
        let aim = aim_columns(table, axes.plane, args.plane)?;
        let [label, time, facing, caster, target] =
            ["cast", "time_ms", "facing_deg", "caster", "target"].map(|name| table.column(name));
        let filters = ["any_of", "all_of", "none_of"].map(|name| table.column(name));
        let mut finder = skills.map(SkillFinder::new);

        let mut drafts = CastDrafts { rows: Vec::new(), names: Vec::new(), plane: axes.plane };
        table.read(|row| {
            if !cells::is_within(row, MOST_CASTS)? {
                return Ok(());
            }
            let [caster, target] = [caster, target]
                .map(|column| row.get::<Id>(column).map(|id| Some(id?.to_string().into())));
            let names = [caster?, target?];
            let [any_of, all_of, none_of] =
                filters.map(|column| filter(row, column, &file, layers));
            let cast = CastRow {
                label: row.get(label)?.unwrap_or(Id::Number(row.number() as u64)).to_string(),
                line: row.line(),
                skill: finder.as_mut().map_or(Ok(0), |finder| finder.find(row, skill))?,
                time: cells::time(row, time)?.unwrap_or_default(),
                position: axes.position(row)?,
                elevation: axes.elevation(row)?,
                facing_deg: row.get(facing)?,
                toward: aim_point(row, aim)?,
                caster: None,
                target: None,
                any_of: any_of?,
                all_of: all_of?.unwrap_or_default(),
                none_of: none_of?.unwrap_or_default(),
            };
            if let Some(skills) = skills {
                check_needs(&cast, &skills[cast.skill], names[1].is_some())
                    .map_err(|(cause, remedy)| row.problem(skill, cause).with_remedy(remedy))?;
            }
            drafts.rows.push(cast);
            drafts.names.push(names);
            Ok(())
        })?;
        Ok(drafts)
    });
    both(drafts, layers.check_filters()).map(|(drafts, ())| drafts)
}

impl CastDrafts {
    pub fn resolve(mut self, population: &Population) -> Result<Vec<CastRow>, Problems> {
        let mut problems = Problems::new();
        for (cast, [caster, target]) in self.rows.iter_mut().zip(self.names) {
            let mut find = |column, name: Option<Box<str>>| {
                let place = population.place_of_name(name.as_ref()?);
                if place.is_none() {
                    let problem = match problems.as_slice().len() {
                        ..MOST_SUGGESTIONS => population.no_such_body(&name?),
                        _ => Problem::new("is not the id of any body").with_value(&name?),
                    };
                    problems.push(problem.at_line(cast.line).in_column(column));
                }
                place
            };
            (cast.caster, cast.target) = (find("caster", caster), find("target", target));
        }
        problems.into_result().map(|()| self.rows)
    }
}

struct SkillFinder<'a> {
    skills: &'a [NamedSkill],
    indexes: HashMap<&'a str, usize>,
    misses: usize,
}

impl<'a> SkillFinder<'a> {
    fn new(skills: &'a [NamedSkill]) -> Self {
        let indexes = skills.iter().map(|skill| skill.name.as_str()).zip(0..).collect();
        Self { skills, indexes, misses: 0 }
    }

    fn find(&mut self, row: &Row, column: Column) -> Result<usize, Problem> {
        let name: &str = row.require(column)?;
        // Skills are often numbered, and then `1001.0` is `1001`.
        let as_number = || self.indexes.get(&*row.require::<Id>(column).ok()?.to_string());
        if let Some(&index) = self.indexes.get(name).or_else(as_number) {
            return Ok(index);
        }
        self.misses += 1;
        let known = if self.misses <= MOST_SUGGESTIONS { self.skills } else { &[] };
        let hint = suggestion(nearest(name, known.iter().map(|skill| skill.name.as_str())));
        let remedy = hint.unwrap_or_else(|| "correct it, or add the skill".into());
        Err(row.problem(column, "is not in the skills file").with_remedy(remedy))
    }
}

/// The aim point's two columns, and that of its elevation, which has no effect.
fn aim_columns(table: &Table, plane: Plane, flag: Option<Plane>) -> Result<[Column; 3], Problem> {
    let [x, y, z] = ["toward_x", "toward_y", "toward_z"].map(|name| table.column(name));
    let columns @ [_, _, up] = if plane == Plane::Xy { [x, y, z] } else { [x, z, y] };
    if flag.is_none() && up.is_present() {
        let cause = format!("there are columns x, {} and {}", plane.second(), up.name());
        return Err(undecided(table, &cause));
    }
    Ok(columns)
}

fn aim_point(row: &Row, columns: [Column; 3]) -> Result<Option<[f32; 2]>, Problem> {
    let [x, second, up] = columns.map(|column| cells::coordinate(row, column));
    match (x?, second?, up?) {
        (Some(x), Some(second), _) => Ok(Some([x, second])),
        (None, None, None) => Ok(None),
        (x, ..) => {
            let remedy = format!("an aim point needs toward_x and {}", columns[1].name());
            Err(cells::missing(row, columns[usize::from(x.is_some())]).with_remedy(remedy))
        }
    }
}

fn filter(
    row: &Row,
    column: Column,
    file: &str,
    layers: &mut LayerTable,
) -> Result<Option<Layers>, Problem> {
    let names = row.get::<Names>(column)?.unwrap_or_default();
    let place = || format!("{file}: line {}", row.line());
    Ok(names.map(|name| layers.for_filter(name, place)).reduce(Layers::union))
}

/// What the skill needs of a cast and does not get, as a cause and a remedy.
fn check_needs(
    cast: &CastRow,
    skill: &NamedSkill,
    has_target: bool,
) -> Result<(), (&'static str, &'static str)> {
    let has_aim = cast.toward.is_some() || has_target && cast.facing_deg.is_none();
    if skill.spec.until_cancelled == Some(true) {
        Err(("has until_cancelled, and a replay cancels nothing", "give it a duration_ms instead"))
    } else if skill.skill.needs_target() && !has_target {
        Err(("is locked or homing, but the cast has no target", "put a body's id under `target`"))
    } else if skill.needs_aim && !has_aim {
        Err((
            "has a rect without a length, which reaches the aim point, but the cast has none",
            "give toward_x with toward_y or toward_z, a target without facing_deg, or a length",
        ))
    } else {
        Ok(())
    }
}
