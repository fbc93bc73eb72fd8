//! `--column`, held against the columns of all kinds of file.

use super::{casts, crowd, moves};
use crate::messages::{Warnings, suggestion};
use anyhow::{Result, bail, ensure};
use hitmask::SkillFile;
use hitmask_tables::{Rename, Schema, nearest, printable};

const SCHEMAS: [Schema; 3] = [crowd::SCHEMA, casts::SCHEMA, moves::SCHEMA];

/// Parses `NAME=HEADING`, or `NAME` for a column under its own name.
pub fn parse_rename(text: &str) -> Result<Rename> {
    let (name, heading) = text.split_once('=').unwrap_or((text, text));
    let known = || SCHEMAS.iter().flat_map(Schema::all_names).chain(SkillFile::column_names());
    let Some(name) = known().find(|known| known.eq_ignore_ascii_case(name.trim())) else {
        let order = "write NAME=HEADING, with hitmask's name first and yours second";
        let hint = suggestion(nearest(name, known())).unwrap_or_else(|| order.into());
        bail!("`{}` is not the name of a column or a key; {hint}", printable(name));
    };
    ensure!(!heading.trim().is_empty(), "the heading after `=` is missing");
    Ok(Rename::new(name, heading))
}

/// To be called once all files are read.
pub fn warn_of_unused_renames(renames: &[Rename], warnings: &mut Warnings) {
    for rename in renames.iter().filter(|rename| !rename.was_used()) {
        let (name, heading) = (&rename.name, printable(&rename.heading));
        warnings
            .push(format!("--column: no file that can have `{name}` has the heading `{heading}`"));
    }
}
