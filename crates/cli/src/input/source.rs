//! An input file: its bytes, and its name in messages.

use super::workbook;
use crate::memory;
use anyhow::{Context, Result, ensure};
pub use hitmask_replay::in_file;
use hitmask_replay::input::{FileKind, OpenLinked, ReadOptions, Source, is_recording};
use hitmask_tables::escape;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

/// In an `.ods`, one attribute repeats a cell a million times, and the reader spells all of those
/// out.
const MAX_WORKBOOK_MEMORY: usize = 1_000_000_000;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file's name in messages.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { escape(&path.to_string_lossy()).into() }
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let too_large = || format!("the file is larger than the limit of {} MiB", limit >> 20);
    memory::blame(Some(&name(path)));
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

/// Reads a text file, or a sheet of a workbook as one.
pub fn open(path: &Path, kind: FileKind, options: &ReadOptions) -> Result<Source> {
    let (file, sheet) = file_and_sheet(path);
    let bytes = read(file, kind.most_bytes())?;
    let name = name(file);
    ensure!(
        kind == FileKind::Snapshot || !is_recording(&bytes),
        "{name}: this is a recording; give it to --recording, without other files"
    );
    if matches!(kind, FileKind::Mesh | FileKind::Snapshot) || !workbook::is_archive(&bytes) {
        ensure!(sheet.is_none(), "{name}: the file is not a workbook, so it has no sheets");
        let open_linked = (kind == FileKind::Tiles).then(|| open_beside(file));
        return Ok(Source { open_linked, ..Source::new(&name, bytes) });
    }
    let read = || workbook::sheet_as_text(&bytes, sheet, options, kind.most_bytes());
    let (sheet, text) =
        memory::with_limit(MAX_WORKBOOK_MEMORY, read).with_context(|| name.clone())?;
    let name = format!("{name}#{}", escape(&sheet));
    Ok(Source { is_toml: Some(false), is_sheet: true, ..Source::new(&name, text.into_bytes()) })
}

/// Opens the files that `file` links to.
fn open_beside(file: &Path) -> OpenLinked {
    let folder = file.parent().unwrap_or(file).to_owned();
    Arc::new(move |link| {
        let path = folder.join(link);
        // The link is not the user's choice, and a pipe or a device could block.
        if !path.metadata()?.is_file() || is_stdin(&path) {
            return Err(io::Error::other("it is not a file"));
        }
        let bytes = read(&path, FileKind::Tiles.most_bytes());
        bytes.map_err(|error| io::Error::other(error.root_cause().to_string()))
    })
}

/// Splits `book.xlsx#Crowd`, unless a file has that very name.
fn file_and_sheet(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let is_workbook = |file: &str| {
        let extension = Path::new(file).extension().unwrap_or_default();
        ["xlsx", "xlsm", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    match text.match_indices('#').find(|&(at, _)| is_workbook(&text[..at])) {
        Some((at, _)) => (Path::new(&text[..at]), Some(&text[at + 1..])),
        None => (path, None),
    }
}

/// Refuses a flag's output file if it is one of the inputs, under whatever name.
pub fn refuse_overwriting<'a>(
    flag: &str,
    out: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    // Opening a pipe could block, or consume its data.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = identify(out) else { return Ok(()) };
    for path in inputs {
        let input =
            if is_stdin(path) { Handle::stdin().ok() } else { identify(file_and_sheet(path).0) };
        ensure!(
            input.as_ref() != Some(&target),
            "{flag} {} would overwrite the input {}; choose another name",
            name(out),
            name(path)
        );
    }
    Ok(())
}
