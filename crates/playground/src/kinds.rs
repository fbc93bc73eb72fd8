//! Tells what a dropped file is, by its columns and its name.

use crate::file::{KINDS, SceneFile};
use hitmask_replay::input::FileKind::{self, Casts, Crowd, Mesh, Moves, Skills, Tiles, Walls};
use hitmask_replay::input::{ReadOptions, Source, is_toml};
use hitmask_tables::{Dialect, Schema, Table, decode, near_miss};

/// The columns that tell the kinds of table apart.
const TELLING: &[&str] = &[
    "skill", "shape", "motion", "id", "time_ms", "x", "y", "z", "x1", "x2", "radius", "layers",
    "cast", "caster", "toward_x", "teleport", "gone", "spell", "ability",
];

/// The file's kind, or `None` if that is in doubt. A name settles what the columns leave open, but
/// a name that contradicts them raises a doubt.
pub fn kind_of(file: &SceneFile, options: &ReadOptions) -> Option<FileKind> {
    let name = file.name.to_lowercase();
    match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("obj" | "glb" | "gltf") => return Some(Mesh),
        Some("tmx") => return Some(Tiles),
        _ => {}
    }
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let named: Vec<_> = KINDS.into_iter().filter(|kind| words.contains(&kind.name())).collect();
    let mut possible = by_content(file, options);
    if !named.is_empty() {
        possible.retain(|kind| named.contains(kind));
    }
    if let [kind] = possible[..] { Some(kind) } else { None }
}

/// The kinds that the file could be.
fn by_content(file: &SceneFile, options: &ReadOptions) -> Vec<FileKind> {
    let source = Source::new(&file.name, file.bytes.clone());
    // Only the headings matter here, so the encoding may be unknown yet.
    let lossy = || String::from_utf8_lossy(&file.bytes);
    let text = decode(&file.bytes, "", &options.dialect).unwrap_or_else(|_| lossy());
    let has_line = |start| text.lines().any(|line| line.starts_with(start));
    if file.bytes.starts_with(b"glTF") || has_line("v ") && has_line("f ") {
        return vec![Mesh];
    }
    let is_grid = text.contains(|it: char| it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || "-,; \t\r\n".contains(it));
    if is_grid || text.trim_start().starts_with('<') && text.contains("<map") {
        return vec![Tiles];
    }
    let is_text = decode(&file.bytes, "", &Dialect::default()).is_ok();
    if source.is_toml == Some(true) || is_text && is_toml(&source, options) {
        return vec![Skills];
    }
    let schema = Schema::new().texts(TELLING).exact(TELLING);
    let Ok(table) = Table::open(&text, &schema, &options.dialect) else { return KINDS.into() };
    // A misspelt heading counts, so that the reader of the right kind gets to name the mistake.
    let has = |names: &[&'static str]| {
        names.iter().any(|&name| {
            table.column(name).is_present()
                || table.ignored_columns().any(|heading| near_miss(heading, [name]).is_some())
        })
    };
    let is_cast = has(&["cast", "caster", "toward_x"]);
    let is_body = has(&["radius", "layers"]);
    let has_skill = has(&["skill"]);
    match (has(&["x"]), has(&["id"]), has(&["time_ms"])) {
        (false, ..) if has(&["x1", "x2"]) => vec![Walls],
        (false, ..) if has(&["shape", "motion"]) => vec![Skills],
        _ if has_skill && is_cast => vec![Casts],
        (false, ..) if has_skill => vec![Skills, Casts],
        (true, has_id, _) if has_skill && !has_id && !is_body => vec![Casts],
        (true, _, true) if has_skill && !is_body => vec![Casts],
        (true, ..) if has_skill || is_cast || has(&["spell", "ability"]) => {
            vec![Crowd, Casts, Moves]
        }
        (_, true, true) if table.column("time_ms").is_present() => vec![Moves],
        (true, _, false) if !has(&["teleport", "gone"]) => vec![Crowd],
        _ => KINDS.into(),
    }
}
