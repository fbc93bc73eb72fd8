//! Parses `--column`, and checks it against the columns of all kinds of file.

use super::attributes::AttributeColumns;
use super::schemas;
use super::source::FileKind;
use anyhow::{Context, Result, bail, ensure};
use hitmask::SkillFile;
use hitmask_tables::{Rename, Schema, is_same_heading, printable, suggestion};

fn fixed_names<'a>() -> impl Iterator<Item = &'a str> {
    let names = schemas::ALL.iter().flat_map(Schema::names).chain(SkillFile::column_names());
    names.map(|name| name as &str)
}

/// Parses `NAME=HEADING` or `NAME=`, perhaps after a file, as in `crowd:NAME=`. The name may be one
/// that a skill will bring, so it is left to [`check_renames`].
pub fn parse_rename(text: &str) -> Result<Rename> {
    let (kind, text) = FileKind::split_prefix(text);
    let (name, heading) = text.split_once('=').context(
        "write NAME=HEADING, or NAME= to leave a column unread; one under its own name needs no flag",
    )?;
    ensure!(!name.trim().is_empty(), "the name before `=` is missing");
    let known = fixed_names().find(|known| is_same_heading(known, name));
    let mut rename = Rename::new(known.unwrap_or(name.trim()), heading);
    rename.kind = kind;
    Ok(rename)
}

/// Refuses a `--column` whose name is unknown. Call it once the skills are read.
pub fn check_renames(renames: &[Rename], columns: &AttributeColumns) -> Result<()> {
    let known = || fixed_names().chain(columns.named());
    for Rename { name, heading, .. } in renames {
        if !heading.is_empty() && !known().any(|known| is_same_heading(known, name)) {
            let order = "write NAME=HEADING, with hitmask's name first and yours second";
            let hint = suggestion(name, known()).unwrap_or_else(|| order.into());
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

/// Refuses a `--column` whose heading no file has, since that is probably misspelt. Call it once
/// all files are read.
pub fn refuse_unused_renames(renames: &[Rename]) -> Result<()> {
    let is_idle = |it: &&Rename| {
        !it.was_used() && !it.heading.is_empty() && !is_same_heading(&it.name, &it.heading)
    };
    let Some(Rename { name, heading, .. }) = renames.iter().find(is_idle) else { return Ok(()) };
    let (name, heading) = (printable(name), printable(heading));
    bail!(
        "--column {name}={heading}: no file that can have `{name}` has the heading `{heading}`; \
         correct the flag, or leave it out"
    )
}
