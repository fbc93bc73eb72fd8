//! Skills from a table: one row a skill, one column a key.

use super::{Draft, Keyed, Loader, mistake};
use crate::{LoadError, SkillSpec};
use hitmask_tables::{Decimal, Id, Problems, Schema, Table};
use std::collections::HashMap;

pub(super) fn read(
    text: &str,
    decimal: Option<Decimal>,
    loader: &mut Loader,
) -> Result<(), Problems> {
    let mut blank = SkillSpec::default();
    let (numbers, mut texts): (Vec<_>, Vec<_>) = (SkillSpec::KEYS.iter().copied())
        .partition(|key| blank.slot(key).is_some_and(|(_, slot)| slot.is_number()));
    texts.insert(0, "skill");
    let schema = Schema::new().numbers(&numbers).texts(&texts).deny_unknown();
    let table = Table::open(text, &schema, decimal)?;
    let names = table.require("skill")?;
    let columns = SkillSpec::KEYS.iter().map(|key| table.column(key));
    let columns: Vec<_> = columns.filter(|column| column.is_present()).collect();

    let mut lines = HashMap::new();
    table.read(|row| {
        // Skills are often numbered, and then `1001.0` is `1001`.
        let name = row.require::<Id>(names)?.to_string();
        if let Some(line) = lines.insert(name.clone(), row.line()) {
            let cause = format!("is also the name of the skill on line {line}");
            return Err(row.problem(names, cause).with_remedy("rename or remove one of the two"));
        }
        let (mut spec, mut errors) = (SkillSpec::default(), LoadError::empty());
        for &column in &columns {
            let read = spec.slot(column.name()).map(|(_, slot)| slot.read_cell(row, column));
            if let Some(Err(problem)) = read {
                errors.push(mistake(&problem));
            }
        }
        loader.add(Draft { name, line: row.line(), spec, key_lines: Vec::new(), errors });
        Ok(())
    })
}
