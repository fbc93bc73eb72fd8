//! Skills from a table: one row a skill, one column a key.

use super::KIND;
use super::draft::{Draft, Lines};
use super::from_toml::{cause, read_key};
use super::loader::Loader;
use super::zeros::{ZeroCells, Zeros};
use crate::skill::data::words::FACING;
use crate::{LoadError, Mistake, SkillSpec};
use hitmask_tables::{Column, Dialect, Id, Names, Row, Schema, Table, check_toml_value};
use std::collections::HashMap;
use toml::Value;
use toml::de::DeValue;

pub(super) fn read(text: &str, dialect: &Dialect, loader: &mut Loader) -> Result<(), LoadError> {
    let keys = || SkillSpec::KEYS.iter().copied().zip(SkillSpec::TYPES.iter().copied());
    let (numbers, texts) =
        keys().partition::<Vec<_>, _>(|(_, kind)| ["f32", "f64", "u32", "Vec<f32>"].contains(kind));
    let [numbers, mut texts] =
        [numbers, texts].map(|keys| Vec::from_iter(keys.into_iter().map(|(key, _)| key)));
    texts.insert(0, "skill");
    let schema = Schema::new().kind(KIND).numbers(&numbers).texts(&texts).deny_unknown();
    let table = Table::open(text, &schema, dialect)?;
    let names = table.require("skill")?;
    let columns = keys().map(|(key, kind)| (key, kind, table.column(key)));
    let columns: Vec<_> = columns.filter(|(.., column)| column.is_present()).collect();

    let mut lines = HashMap::new();
    loader.zeros = Zeros::new(dialect);
    table.read(|row| {
        // Skill names are often numbers, and a spreadsheet may write `1001` as `1001.0`.
        let name = row.require::<Id>(names)?.to_string();
        if let Some(line) = lines.insert(name.clone(), row.line()) {
            let cause = format!("is also the name of the skill on line {line}");
            return Err(row.mistake(names, cause).with_remedy("rename or remove one of the two"));
        }
        let mut spec = SkillSpec::default();
        let mut errors = LoadError::empty();
        let mut zero_keys = Vec::new();
        for &(key, kind, column) in &columns {
            let is_zero = row.get::<&str>(column)?.is_some_and(|text| text.starts_with('0'))
                && row.get::<f64>(column) == Ok(Some(0.0));
            // A kind of group is named after a column heading, so 0 can only mean an empty cell.
            let is_empty = key.ends_with("_group")
                || (key == "extends" && dialect.zero_is_empty == Some(true));
            if is_zero && is_empty {
                loader.zeros.note_absent();
                continue;
            }
            match read_cell(&mut spec, key, kind, row, column) {
                Err(_) if is_zero => loader.zeros.note_absent(),
                Err(mistake) => errors.push(mistake),
                _ => zero_keys.extend(is_zero.then_some(key)),
            }
        }
        let keys = spec.given_keys().map(|key| (key, row.line())).collect();
        let lines = Lines { skill: row.line(), keys };
        loader.add(Draft { name, spec, lines, zeros: ZeroCells::new(zero_keys), errors });
        Ok(())
    })
}

/// Converts a cell to a TOML value, and sets `key` to it. `kind` is the name of the key's Rust
/// type.
fn read_cell(
    spec: &mut SkillSpec,
    key: &'static str,
    kind: &str,
    row: &Row,
    column: Column,
) -> Result<(), Mistake> {
    // As a layer, `NULL` is a name like any other.
    let is_null = row.is_null(column) && !["any_of", "all_of", "none_of"].contains(&key);
    let Some(text) = row.get::<&str>(column)?.filter(|_| !is_null) else { return Ok(()) };
    let refuse = |error| Mistake::new(cause(&error)).in_column(key);
    let is_list = kind.starts_with("Vec");
    let is_table = kind == "FilterSpec" || kind.starts_with("BTreeMap");
    let (what, marks) = if is_list { ("list", "brackets") } else { ("table", "braces") };
    let value: Value = match kind {
        "f32" => row.require::<f32>(column)?.into(),
        "f64" => row.require::<f64>(column)?.into(),
        "u32" => row.require::<u32>(column)?.into(),
        "Follow" if text.eq_ignore_ascii_case(FACING) => text.into(),
        "bool" | "Follow" => row.require::<bool>(column)?.into(),
        _ if key == "extends" => row.require::<Id>(column)?.to_string().into(),
        _ if !is_list && !is_table => text.into(),
        _ if text.starts_with(if is_list { '[' } else { '{' }) => {
            check_toml_value(text).map_err(|mistake| mistake.in_column(key))?;
            let malformed = |error| {
                row.mistake(column, format!("is not a {what} as TOML writes it: {}", cause(&error)))
            };
            return read_key(spec, key, DeValue::parse(text).map_err(malformed)?).map_err(refuse);
        }
        "Vec<f32>" if !text.contains('|') => row.require::<f32>(column)?.into(),
        "Vec<String>" => Vec::from_iter(row.require::<Names>(column)?).into(),
        "Vec<f32>" | "Vec<f64>" => numbers(text, row, column)?.into(),
        _ => {
            let mistake = row.mistake(column, format!("is not a {what}"));
            return Err(mistake.with_remedy(format!("write it in {marks}, as TOML does")));
        }
    };
    read_key(spec, key, value).map_err(refuse)
}

fn numbers(text: &str, row: &Row, column: Column) -> Result<Vec<f64>, Mistake> {
    // A spreadsheet turns the list `100,200` into a number, and may write it back unchanged.
    if text.split_once(',').is_some_and(|(_, rest)| rest.len() > 1) {
        let remedy = "write a list as 100|200, and one number as 1000 or [62.25]";
        return Err(row.mistake(column, "may be a number or a list").with_remedy(remedy));
    }
    // A spreadsheet treats a list of one as a number, and writes it in its own locale.
    if !text.contains('|') {
        return Ok(vec![row.require(column)?]);
    }
    text.split('|').map(|item| item.trim().parse()).collect::<Result<_, _>>().map_err(|_| {
        let remedy = "write them as 100|62.5, with a decimal point";
        row.mistake(column, "is not a list of numbers").with_remedy(remedy)
    })
}
