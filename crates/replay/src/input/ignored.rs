//! Warnings of columns that are ignored, but look as if they were meant to be read.

use hitmask_tables::{Problem, Schema, Table, column_flag, nearest, printable};

/// What games call a facing. The name tells neither the unit nor where 0 is, so none is read unasked.
const DIRECTIONS: [&str; 6] = ["heading", "yaw", "orientation", "rotation", "direction", "angle"];

/// Such as `caster_id` in a file without `caster`.
pub(super) fn warn_of_lookalikes(table: &Table, schema: &Schema) {
    // A longer name first, so that `caster_id` is taken for `caster` before `cast` or `id`.
    let mut absent: Vec<_> =
        schema.names().filter(|name| !table.column(name).is_present()).collect();
    absent.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let unknown = table.ignored_columns().filter(|heading| schema.on_request_as(heading).is_none());
    let lookalikes = unknown.filter_map(|heading| {
        let words = words(heading);
        let holds = |name: &&str| {
            let stem = name.trim_end_matches("_ms").trim_end_matches("_deg");
            words.contains(&format!("_{stem}_"))
                || words == format!("_{}_", stem.trim_end_matches('s'))
        };
        let meant = absent.iter().copied().find(holds);
        let meant = meant.or_else(|| nearest(heading, absent.iter().copied()));
        meant.filter(|_| !words.starts_with("_note_")).map(|meant| (heading, meant))
    });
    for (heading, meant) in lookalikes.take(10) {
        let (shown, flag) = (printable(heading), column_flag(meant, heading));
        table.warn(Problem::new(format!("the column `{shown}` is ignored")).with_remedy(format!(
            "pass {flag} to have it read as `{meant}`, or rename it `note_{shown}` to say that it is not"
        )));
    }
}

/// For a table in which each row is a `thing` with an id.
pub(super) fn warn_of_numbering(table: &Table, thing: &str) {
    if table.has_numbering() && !table.column("id").is_present() {
        let cause = format!("the column `#` is ignored, so each {thing}'s id is its row's number");
        let remedy = format!("pass {} if it holds the ids", column_flag("id", "#"));
        table.warn(Problem::new(cause).with_remedy(remedy));
    }
}

/// For a table in which the cast or body on `line` states no direction.
pub(super) fn warn_of_direction(table: &Table, thing: &str, line: usize) {
    let is_direction = |heading: &&str| {
        let words = words(heading);
        !words.starts_with("_note_") && words.split('_').any(|word| DIRECTIONS.contains(&word))
    };
    if let Some(heading) = table.ignored_columns().find(is_direction) {
        let [degrees, radians] =
            ["facing_deg", "facing_rad"].map(|name| column_flag(name, heading));
        let cause = format!(
            "the {thing} has no facing_deg, and the column `{}` is ignored",
            printable(heading)
        );
        let remedy = format!("pass {degrees} if that holds degrees, or {radians} if radians");
        table.warn(Problem::new(cause).at_line(line).with_remedy(remedy));
    }
}

/// `casterId` and `Caster ID` both give `_caster_id_`.
fn words(heading: &str) -> String {
    let (mut words, mut last) = (String::from("_"), ' ');
    for c in heading.chars().take(100) {
        if !c.is_alphanumeric() || c.is_uppercase() && last.is_lowercase() {
            words.push('_');
        }
        words.extend(c.to_lowercase().filter(|c| c.is_alphanumeric()));
        last = c;
    }
    words + "_"
}
