//! `--column`, held against the columns of all kinds of file.

use super::attributes::{self, AttributeColumns};
use super::{casts, crowd, moves, walls};
use crate::messages::{Warnings, suggestion};
use anyhow::{Result, bail, ensure};
use hitmask::SkillFile;
use hitmask_tables::{Rename, Schema, is_same_heading, nearest, printable};

const SCHEMAS: [Schema; 5] =
    [crowd::SCHEMA, casts::SCHEMA, moves::SCHEMA, attributes::SCHEMA, walls::SCHEMA];

fn fixed_names<'a>() -> impl Iterator<Item = &'a str> {
    let names = SCHEMAS.iter().flat_map(Schema::all_names).chain(SkillFile::column_names());
    names.map(|name| name as &str)
}

/// Parses `NAME=HEADING`, or `NAME` for a column under its own name. The name may be one that a
/// skill will bring, so it is left to [`check_renames`].
pub fn parse_rename(text: &str) -> Result<Rename> {
    let (name, heading) = text.split_once('=').unwrap_or((text, text));
    ensure!(!heading.trim().is_empty(), "the heading after `=` is missing");
    let known = fixed_names().find(|known| is_same_heading(known, name));
    Ok(Rename::new(known.unwrap_or(name.trim()), heading))
}

/// To be called once the skills are read.
pub fn check_renames(renames: &[Rename], columns: &AttributeColumns) -> Result<()> {
    let known = || fixed_names().chain(columns.named());
    for Rename { name, heading, .. } in renames {
        if !known().any(|known| is_same_heading(known, name)) {
            let order = "write NAME=HEADING, with hitmask's name first and yours second";
            let hint = suggestion(nearest(name, known())).unwrap_or_else(|| order.into());
            bail!(
                "--column {name}={}: `{name}` is not the name of a column or a key, and no skill \
                 names it as a group or a value; {hint}",
                printable(heading),
                name = printable(name)
            );
        }
    }
    Ok(())
}

/// To be called once all files are read.
pub fn warn_of_unused_renames<'a>(
    renames: impl IntoIterator<Item = &'a Rename>,
    warnings: &mut Warnings,
) {
    for rename in renames.into_iter().filter(|rename| !rename.was_used()) {
        let (name, heading) = (printable(&rename.name), printable(&rename.heading));
        let hint = if name == "rewind_ms" { "; it is read only with --history-ms" } else { "" };
        warnings.push(format!(
            "--column: no file that can have `{name}` has the heading `{heading}`{hint}"
        ));
    }
}
