//! Brings any of a user's five files into a scene, and fits the rest of the scene to them.

use crate::geometry::rounded;
use crate::scene::{Scene, XY, XZ};
use crate::sheet::Sheet;
use crate::{casts, crowd, limits, sample, skills};
use anyhow::{Context, Result, ensure};
use hitmask_replay::input::{
    self, FileKind, NameRegistry, PlainTable, Plane, ReadOptions, Source, Walls,
};
use hitmask_replay::{Warnings, in_file};
use hitmask_tables::{Dialect, Schema, Table, decode, decode_toml, printable};
use std::collections::HashSet;

/// An imported table, with the file name and the line numbers that messages need.
struct ImportedTable<'a> {
    kind: FileKind,
    name: &'a str,
    sheet: Sheet,
    lines: Vec<usize>,
    plane: Option<Plane>,
}

/// `options` say how the files are written.
pub fn import(
    mut scene: Scene,
    files: &[(FileKind, Source)],
    options: &ReadOptions,
    warnings: &mut Warnings,
) -> Result<Scene> {
    let file = |kind| files.iter().find(|file| file.0 == kind).map(|(_, source)| source);
    for (place, (kind, source)) in files.iter().enumerate() {
        check_file(*kind, source, &files[..place])?;
    }
    scene.setup.ignores_other_keys = options.dialect.ignores_other_keys;
    scene.setup.zero_group = options.zero_group;
    scene.setup.history_ms = options.history.map(|history| history.as_secs_f64() * 1e3);
    if let Some(source) = file(FileKind::Skills) {
        scene.skills = skills_text(source, options)?;
    }
    let (_, NameRegistry { columns, .. }) = scene.skill_set()?;
    input::check_renames(&options.dialect.renames, &columns)?;

    let mut tables = Vec::new();
    for kind in [FileKind::Crowd, FileKind::Casts, FileKind::Moves, FileKind::Walls] {
        let Some(source) = file(kind) else { continue };
        let table = PlainTable::read(source, kind, options, &columns, limits::TABLE_CELLS)?;
        tables.push(ImportedTable::new(kind, &source.name, table));
    }
    input::refuse_unused_renames(&options.dialect.renames)?;
    replace_tables(&mut scene, &mut tables)?;

    if let Some(tiles) = file(FileKind::Tiles) {
        add_tiles(&mut scene, tiles, options)?;
    }
    // Files that came together must agree, as they must for `hitmask run`.
    if file(FileKind::Crowd).is_some() != file(FileKind::Skills).is_some() {
        add_columns(&mut scene, columns.named(), warnings)?;
    }
    if file(FileKind::Casts).is_none() {
        refit_casts(&mut scene, file(FileKind::Crowd).is_some())?;
    }
    check(&scene, &mut tables)?;
    Ok(scene)
}

fn check_file(kind: FileKind, source: &Source, earlier: &[(FileKind, Source)]) -> Result<()> {
    let Source { name, bytes, .. } = source;
    if let Some((_, other)) = earlier.iter().find(|file| file.0 == kind) {
        let kind = kind.name();
        return Err(in_file(name, format!("both this and {} seem to be the {kind}", other.name)));
    }
    ensure!(
        !bytes.starts_with(b"PK\x03\x04"),
        "{name}: the page reads no workbooks; save the sheet as CSV, or give it to hitmask playground"
    );
    let most = if kind == FileKind::Skills { limits::SKILL_BYTES } else { limits::TABLE_BYTES };
    limits::check("bytes", bytes.len(), most).context(name.clone())
}

/// TOML stays as it is written, comments and all, unless `--column` renames a key of it.
fn skills_text(source: &Source, options: &ReadOptions) -> Result<String> {
    let set = input::load_skills(source, options, &mut NameRegistry::default())?;
    let is_renamed = options.dialect.renames.iter().any(|rename| rename.was_used());
    let text =
        decode_toml(&source.bytes, FileKind::Skills.name(), &options.dialect).unwrap_or_default();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_toml = source.is_toml.unwrap_or_else(|| is_toml(&text));
    if is_toml && !is_renamed { Ok(text) } else { skills::as_toml(&set) }
}

fn is_toml(text: &str) -> bool {
    hitmask_tables::check_toml_document(text).is_ok()
        && toml::de::DeTable::parse(text).is_ok_and(|table| !table.get_ref().is_empty())
}

impl<'a> ImportedTable<'a> {
    fn new(kind: FileKind, name: &'a str, table: PlainTable) -> Self {
        let (mut lines, rows): (Vec<_>, Vec<_>) = table.rows.into_iter().unzip();
        lines.insert(0, table.header_line);
        let mut sheet = Sheet { headings: table.headings, rows };
        // A row that is known by its number would be renamed when an earlier one is removed.
        if kind != FileKind::Moves {
            let column = sheet.column_or_new(if kind == FileKind::Casts { "cast" } else { "id" });
            let numbered = sheet.rows.iter_mut().zip(1..).filter(|(row, _)| row[column].is_empty());
            numbered.for_each(|(row, number): (_, usize)| row[column] = number.to_string());
        }
        Self { kind, name, sheet, lines, plane: table.plane }
    }
}

/// Replaces the scene's tables. A new crowd also sets the plane, and clears the old crowd's moves
/// and the sample's walls.
fn replace_tables(scene: &mut Scene, tables: &mut [ImportedTable]) -> Result<()> {
    if let Some(crowd) = tables.iter().find(|it| it.kind == FileKind::Crowd) {
        scene.moves = sample::NO_MOVES.into();
        scene.setup.walks = false;
        if scene.walls == sample::WALLS {
            scene.walls = sample::NO_WALLS.into();
        }
        if crowd.plane.is_some_and(|plane| plane != scene.setup.plane()) {
            scene.setup.is_xz = !scene.setup.is_xz;
            for text in [&mut scene.casts, &mut scene.walls] {
                Sheet::edit(text, |sheet| {
                    swap_axes(sheet);
                    Ok(())
                })?;
            }
        }
    }
    for ImportedTable { kind, sheet, plane, .. } in tables {
        if plane.is_some_and(|plane| plane != scene.setup.plane()) {
            swap_axes(sheet);
        }
        scene.setup.walks &= *kind != FileKind::Moves;
        *match kind {
            FileKind::Casts => &mut scene.casts,
            FileKind::Moves => &mut scene.moves,
            FileKind::Walls => &mut scene.walls,
            _ => &mut scene.crowd,
        } = sheet.text();
    }
    Ok(())
}

fn swap_axes(sheet: &mut Sheet) {
    let [y, z] = [XY, XZ].map(|it| [it.position[1], it.aim[1], it.ends[0][1], it.ends[1][1]]);
    for heading in &mut sheet.headings {
        let mut pairs = y.into_iter().zip(z).chain(z.into_iter().zip(y));
        if let Some((_, other)) = pairs.find(|(name, _)| name == heading) {
            *heading = other.into();
        }
    }
}

/// Adds the tiles' edges as ordinary walls, which can be dragged.
fn add_tiles(
    scene: &mut Scene,
    Source { name, bytes, .. }: &Source,
    options: &ReadOptions,
) -> Result<()> {
    let tiles = || Some(Ok(Source::new(name, bytes.clone())));
    let edges = Walls::load(None, tiles, options, &mut Default::default())?;
    limits::check("walls", edges.map.walls().len(), limits::WALLS).context(name.clone())?;
    let ends = scene.setup.axes().ends;
    Sheet::edit(&mut scene.walls, |walls| {
        let highest = walls.next_number("id", "") - 1;
        for wall in edges.map.walls() {
            let row = walls.push(None);
            walls.set(row, "id", (highest + edges.name(wall.id).parse::<u128>()?).to_string());
            for (column, value) in ends.concat().into_iter().zip([wall.from, wall.to].concat()) {
                walls.set(row, column, value.to_string());
            }
        }
        Ok(())
    })
}

fn add_columns<'a>(
    scene: &mut Scene,
    named: impl Iterator<Item = &'a str>,
    warnings: &mut Warnings,
) -> Result<()> {
    Sheet::edit(&mut scene.crowd, |crowd| {
        let missing: Vec<_> = named.filter(|name| crowd.column(name).is_none()).collect();
        if !missing.is_empty() {
            let names = missing.iter().map(|it| printable(it)).collect::<Vec<_>>().join("`, `");
            warnings.push(format!("the crowd got the empty columns `{names}`, which skills name"));
        }
        missing.into_iter().for_each(|name| _ = crowd.column_or_new(name));
        Ok(())
    })
}

/// Drops the casts that the new files have no skill or no caster for. If none is left, the body in
/// the middle of the crowd casts.
fn refit_casts(scene: &mut Scene, is_new_crowd: bool) -> Result<()> {
    let axes = scene.setup.axes();
    let (skills, _) = scene.skill_set()?;
    let crowd = Sheet::parse(&scene.crowd)?;
    let ids: HashSet<_> = crowd.cells("id").chain([""]).collect();
    Sheet::edit(&mut scene.casts, |casts| {
        let old = casts.clone();
        casts.remove_where("skill", |skill| skills.get(skill).is_none());
        casts.remove_where("caster", |caster| is_new_crowd && !ids.contains(caster));
        let known = old.cells("skill").find(|skill| skills.get(skill).is_some());
        let ending = skills.iter().find(|(.., spec)| spec.until_cancelled != Some(true));
        let skill = known.or(ending.map(|(name, ..)| name));
        let Some(skill) = skill.filter(|_| casts.rows.is_empty()) else { return Ok(()) };
        if !is_new_crowd && !old.rows.is_empty() {
            casts.rows.push(old.rows[0].clone());
            casts.set(0, "skill", skill);
            return Ok(());
        }
        let middle = axes.position.map(|axis| {
            let mut values: Vec<f64> = crowd.cells(axis).filter_map(|it| it.parse().ok()).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or(0.0)
        });
        let nearest = crowd::by_distance(&crowd, axes.position, middle);
        let place = |row: Option<&usize>| crowd.point(*row?, axes.position);
        let at = place(nearest.first()).unwrap_or(middle);
        let aim = place(nearest.iter().take(12).next_back()).filter(|&aim| aim != at);
        let row = casts.push(None);
        casts.set(row, "cast", "1");
        casts.set(row, "skill", skill);
        casts.set(row, "caster", nearest.first().map_or("", |&row| crowd.get(row, "id")));
        casts.set_point(row, axes.position, at);
        casts.set_point(row, axes.aim, aim.unwrap_or(rounded([at[0] + 1.0, at[1]])));
        Ok(())
    })?;
    casts::repair(scene)
}

/// Validates the scene under the names and line numbers of the user's files, so that messages point
/// into those.
fn check(scene: &Scene, tables: &mut [ImportedTable]) -> Result<()> {
    for table in tables.iter_mut().filter(|it| it.kind == FileKind::Crowd) {
        table.sheet = Sheet::parse(&scene.crowd)?;
    }
    let source = |kind| match tables.iter().find(|it| it.kind == kind) {
        Some(it) => Some(Source::new(it.name, it.sheet.text_at_lines(&it.lines).into())),
        None => scene.source(kind),
    };
    scene.load_from(source, &mut Warnings::default()).map(drop)
}

/// What a dropped file is: by its name if that says so, and otherwise by its columns.
pub(crate) fn kind_of(source: &Source) -> FileKind {
    use FileKind::{Casts, Crowd, Moves, Skills, Walls};
    let name = source.name.to_lowercase();
    let names = [
        ("crowd.", Crowd),
        ("skills.", Skills),
        ("casts.", Casts),
        ("moves.", Moves),
        ("walls.", Walls),
    ];
    if let Some(&(_, kind)) = names.iter().find(|(stem, _)| name.starts_with(stem)) {
        return kind;
    }
    let dialect = Dialect::default();
    let text = decode(&source.bytes, "", &dialect).unwrap_or_default();
    if source.is_toml.unwrap_or_else(|| is_toml(&text)) {
        return Skills;
    }
    let telling =
        ["skill", "shape", "id", "time_ms", "x", "y", "z", "x1", "y1", "z1", "x2", "y2", "z2"];
    let Ok(table) = Table::open(&text, &Schema::new().texts(&telling), &dialect) else {
        return Crowd;
    };
    match ["x1", "skill", "x", "id", "time_ms"].map(|name| table.column(name).is_present()) {
        [true, ..] => Walls,
        [_, true, false, ..] => Skills,
        [_, true, true, false, _] | [_, true, true, _, true] => Casts,
        [.., true, true] => Moves,
        _ => Crowd,
    }
}
