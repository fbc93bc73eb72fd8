//! Skills from a table: one row a skill, one column a key.

use super::zeros::Zeros;
use super::{Draft, KIND, Keyed, Loader, mistake};
use crate::{LoadError, SkillSpec};
use hitmask_tables::{Dialect, Id, Problems, Schema, Table};
use std::collections::HashMap;

pub(super) fn read(text: &str, dialect: &Dialect, loader: &mut Loader) -> Result<(), Problems> {
    let mut blank = SkillSpec::default();
    let (numbers, mut texts): (Vec<_>, Vec<_>) = (SkillSpec::KEYS.iter().copied())
        .partition(|key| blank.slot(key).is_some_and(|(_, slot)| slot.is_number()));
    texts.insert(0, "skill");
    let schema = Schema::new().kind(KIND).numbers(&numbers).texts(&texts).deny_unknown();
    let table = Table::open(text, &schema, dialect)?;
    let names = table.require("skill")?;
    let columns = SkillSpec::KEYS.iter().map(|&key| (key, table.column(key)));
    let columns: Vec<_> = columns.filter(|(_, column)| column.is_present()).collect();

    let mut lines = HashMap::new();
    let mut zeros = Zeros::new(dialect);
    let outcome = table.read(|row| {
        // Skills are often numbered, and then `1001.0` is `1001`.
        let name = row.require::<Id>(names)?.to_string();
        if let Some(line) = lines.insert(name.clone(), row.line()) {
            let cause = format!("is also the name of the skill on line {line}");
            return Err(row.problem(names, cause).with_remedy("rename or remove one of the two"));
        }
        let (mut spec, mut errors) = (SkillSpec::default(), LoadError::empty());
        let mut zero_keys = Vec::new();
        for &(key, column) in &columns {
            let is_zero = row.get::<&str>(column)?.is_some_and(|text| text.starts_with('0'))
                && row.get::<f64>(column) == Ok(Some(0.0));
            // A kind of group is a column's heading, and so never a number.
            if is_zero && key.ends_with("_group") {
                zeros.note_absent();
                continue;
            }
            match spec.slot(key).map(|(_, slot)| slot.read_cell(row, column)) {
                Some(Err(_)) if is_zero => zeros.note_absent(),
                Some(Err(problem)) => errors.push(mistake(&problem)),
                _ => zero_keys.extend(is_zero.then_some(key)),
            }
        }
        let build = &mut |spec: &SkillSpec| loader.try_out(&name, spec);
        let built = zeros.build(&mut spec, zero_keys, (&name, row.line()), build);
        loader.add(Draft { name, line: row.line(), spec, built, key_lines: Vec::new(), errors });
        Ok(())
    });
    zeros.into_mistakes().into_iter().for_each(|mistake| loader.errors.push(mistake));
    outcome
}
