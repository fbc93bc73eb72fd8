//! An input file: its bytes, its name in messages, and the table in it.

use super::ReadArgs;
use crate::output::{self, escape};
use anyhow::{Context, Result, anyhow, ensure};
use hitmask_tables::{Problems, Schema, Table, decode, nearest, printable};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a crowd, casts or moves file.
const LARGEST_TABLE: usize = 512 << 20;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { escape(&path.to_string_lossy()).into() }
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let too_large = || format!("the file is larger than the limit of {} MiB", limit >> 20);
    let read = || {
        let mut bytes = Vec::new();
        if is_stdin(path) {
            io::stdin().lock().take(limit as u64 + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(path)?;
            let len = file.metadata()?.len();
            ensure!(len <= limit as u64, too_large());
            bytes.reserve_exact(len as usize + 1);
            file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        }
        ensure!(bytes.len() <= limit, too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}

/// An error whose every line names the file.
pub fn in_file(name: &str, mistakes: impl Display) -> anyhow::Error {
    let mistakes = mistakes.to_string();
    anyhow!(mistakes.lines().map(|line| format!("{name}: {line}")).collect::<Vec<_>>().join("\n"))
}

/// The columns of a kind of table.
pub struct Columns {
    pub numbers: &'static [&'static str],
    pub texts: &'static [&'static str],
}

/// Opens the table in a file, and hands it to `read_rows`.
pub fn read_table<T>(
    path: &Path,
    columns: &Columns,
    args: &ReadArgs,
    read_rows: impl FnOnce(&Table) -> Result<T, Problems>,
) -> Result<T> {
    let (bytes, name) = (read(path, LARGEST_TABLE)?, name(path));
    let open_and_read = || {
        let text = decode(&bytes, args.encoding.as_deref().map(str::parse).transpose()?)?;
        let schema = Schema::new().numbers(columns.numbers).texts(columns.texts);
        let table = Table::open(&text, &schema, args.decimal)?;
        warn_of_lookalikes(&name, &table, columns);
        read_rows(&table)
    };
    open_and_read().map_err(|problems| in_file(&name, problems))
}

/// Unknown columns are ignored, but `caster_id` in a file without `caster` was meant to be read.
fn warn_of_lookalikes(name: &str, table: &Table, columns: &Columns) {
    let known = columns.texts.iter().chain(columns.numbers).copied();
    // A longer name first, so that `caster_id` is taken for `caster` before `cast` or `id`.
    let mut absent: Vec<_> = known.filter(|name| !table.column(name).is_present()).collect();
    absent.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let lookalikes = table.ignored_columns().filter_map(|heading| {
        let words = words(heading);
        let holds = |name: &&str| {
            let stem = name.trim_end_matches("_ms").trim_end_matches("_deg");
            words.contains(&format!("_{stem}_"))
                || words == format!("_{}_", stem.trim_end_matches('s'))
        };
        let meant = absent.iter().copied().find(holds);
        let meant = meant.or_else(|| nearest(heading, absent.iter().copied()));
        meant.filter(|_| !words.starts_with("_note_")).map(|meant| (printable(heading), meant))
    });
    for (heading, meant) in lookalikes.take(10) {
        output::warn(format!(
            "{name}: the column `{heading}` is ignored; rename it `{meant}` to have it read, \
             or `note_{heading}` to say that it is not"
        ));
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
