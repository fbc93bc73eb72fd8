//! Writes each language's copy of the header's codes and rows.

mod csharp;
mod erlang;
mod go;
mod header;
mod java;
mod javascript;

use anyhow::{Context, Result};
use header::Header;
use std::path::{Path, PathBuf};

/// What each generated file says first, as a comment.
const NOTICE: &str =
    "Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.";

/// A file's path within `bindings`, and its text.
type File = (String, String);

fn files() -> Result<impl Iterator<Item = (PathBuf, String)>> {
    let header = Header::parse(&include_str!("../../../include/hitmask.h").replace('\r', ""))?;
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../bindings");
    let languages = [csharp::files, erlang::files, go::files, java::files, javascript::files];
    let files = languages.map(|files| files(&header)).into_iter().flatten();
    Ok(files.map(move |(path, text)| (bindings.join(path), text)))
}

pub fn write_all() -> Result<()> {
    files()?.try_for_each(|(path, text)| {
        std::fs::write(&path, text).with_context(|| path.display().to_string())
    })
}

/// `FACING_DEG` or `facing_deg` as `FacingDeg`.
fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
    name.split('_').map(capitalised).collect()
}

/// `FACING_DEG` or `facing_deg` as `facingDeg`.
fn camel_case(name: &str) -> String {
    name[..1].to_lowercase() + &pascal_case(name)[1..]
}

/// `EventKind` as `event_kind`.
fn snake_case(name: &str) -> String {
    let spaced =
        name.chars().flat_map(|it| it.is_uppercase().then_some('_').into_iter().chain([it]));
    spaced.collect::<String>().trim_start_matches('_').to_lowercase()
}

#[test]
fn the_generated_files_are_up_to_date() {
    for (path, text) in files().unwrap() {
        let stored = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
        assert!(stored == text, "{} differs. {NOTICE}", path.display());
    }
}
