//! Refuses a table that lacks a column, but has an unknown one that may be meant for it.

use hitmask_tables::{Mistake, Table, column_flag, is_same_heading, printable};

/// What games call a facing. The name tells neither the unit nor where 0 is.
const DIRECTIONS: [&str; 7] =
    ["facing", "heading", "yaw", "orientation", "rotation", "direction", "angle"];

/// Refuses a table that has no column `name`, but one of `synonyms`, such as `caster_id` for
/// `caster`.
pub(super) fn refuse_synonyms(table: &Table, name: &str, synonyms: &[&str]) -> Result<(), Mistake> {
    let is_synonym = |heading: &&str| synonyms.iter().any(|it| is_same_heading(it, heading));
    match table.ignored_columns().find(is_synonym) {
        Some(heading) => refuse_if_absent(table, name, heading),
        None => Ok(()),
    }
}

/// Refuses a table that has no ids, but a column `#`.
pub(super) fn refuse_numbering(table: &Table) -> Result<(), Mistake> {
    if table.has_numbering() { refuse_if_absent(table, "id", "#") } else { Ok(()) }
}

fn refuse_if_absent(table: &Table, name: &str, heading: &str) -> Result<(), Mistake> {
    if table.column(name).is_present() || table.is_chosen(name) {
        return Ok(());
    }
    let cause = format!("there is no column `{name}`, and `{}` may be it", printable(heading));
    let read = column_flag(name, heading);
    let skip = column_flag(heading, "");
    Err(Mistake::new(cause)
        .at_line(table.header_line())
        .with_remedy(format!("pass {read} if it is, or {skip} to leave it unread")))
}

/// For a cast or crowd on `line` that states no direction: refuses a table with a column such as
/// `yaw`.
pub(super) fn refuse_direction(table: &Table, thing: &str, line: usize) -> Result<(), Mistake> {
    let is_direction = |heading: &&str| {
        let words = words(heading);
        !words.starts_with("_note_") && words.split('_').any(|word| DIRECTIONS.contains(&word))
    };
    let is_settled = table.is_chosen("facing_deg") || table.is_chosen("facing_rad");
    let Some(heading) = table.ignored_columns().find(is_direction).filter(|_| !is_settled) else {
        return Ok(());
    };
    let [degrees, radians] = ["facing_deg", "facing_rad"].map(|name| column_flag(name, heading));
    let cause =
        format!("the {thing} has no facing_deg, and the column `{}` may be it", printable(heading));
    Err(Mistake::new(cause).at_line(line).with_remedy(format!(
        "pass {degrees} if that holds degrees, {radians} if radians, or {} to leave it unread",
        column_flag(heading, "")
    )))
}

/// `casterId` and `Caster ID` both give `_caster_id_`.
fn words(heading: &str) -> String {
    let mut words = String::from("_");
    let mut last = ' ';
    for c in heading.chars().take(100) {
        if !c.is_alphanumeric() || c.is_uppercase() && last.is_lowercase() {
            words.push('_');
        }
        words.extend(c.to_lowercase().filter(|c| c.is_alphanumeric()));
        last = c;
    }
    words + "_"
}
