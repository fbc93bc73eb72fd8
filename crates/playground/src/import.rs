//! Makes a new scene of a user's files. Those that are missing come from the scene that was open.
//!
//! The files that are brought are never changed. All else that differs from the old scene gets a
//! note.

use crate::file::{KINDS, SceneFile};
use crate::flags::{Flags, Options};
use crate::geometry::rounded;
use crate::linked::is_same_file;
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::{casts, crowd, demo, groups};
use anyhow::{Result, ensure};
use hitmask_replay::Warnings;
use hitmask_replay::input::FileKind::{self, Casts, Crowd, Mesh, Moves, Skills, Tiles, Walls};
use hitmask_tables::printable;
use std::collections::{BTreeSet, HashSet};

pub struct Import {
    pub files: Vec<(FileKind, SceneFile)>,
    /// Tile sets and templates, for the `.tmx` that is brought or else for the scene's.
    pub linked: Vec<SceneFile>,
    /// With `None`, the old scene's flags hold, as far as they still have a use.
    pub flags: Option<Flags>,
    /// Whether a user's crowd gets the columns that the user's skills name and it lacks.
    pub adds_columns: bool,
}

pub fn import(mut scene: Scene, import: Import, notes: &mut Warnings) -> Result<Scene> {
    let Import { files, linked, flags, adds_columns } = import;
    let kinds: Vec<_> = files.iter().map(|&(kind, _)| kind).collect();
    let brings = |kind| kinds.contains(&kind);
    check_files(&files)?;
    let keeps_flags = flags.is_none();
    let old = scene.clone();
    match flags {
        Some(flags) => demo::set_flags(&mut scene, flags)?,
        None => forget_encodings(&mut scene, &files)?,
    }
    let is_whole = [Crowd, Skills, Casts].into_iter().all(brings);
    for kind in KINDS.into_iter().filter(|&kind| !brings(kind)) {
        let is_demo_map =
            kind == Walls && scene.is_demo(Walls) && [Crowd, Tiles, Mesh].into_iter().any(brings);
        if let Some(file) = (is_whole || is_demo_map).then(|| scene.take(kind)).flatten() {
            let owner = if file.is_demo { "the demo's " } else { "" };
            notes.push(format!("Left out: {owner}{}.", file.label()));
        }
    }
    if (brings(Crowd) || brings(Moves)) && std::mem::take(&mut scene.walks) {
        notes.push("Walking is off.");
    }
    files.into_iter().for_each(|(kind, file)| scene.put(kind, file));
    if keeps_flags && brings(Tiles) {
        forget_tile_flags(&mut scene, &old)?;
    }
    link_tiles(&mut scene, &old, &linked, notes)?;

    fit_columns(&mut scene, adds_columns, notes)?;
    if brings(Crowd) && !brings(Moves) {
        fit_moves(&mut scene, &old, notes)?;
    }
    if !brings(Casts) && (brings(Crowd) || brings(Skills) || brings(Moves)) {
        fit_casts(&mut scene, notes)?;
    }
    if keeps_flags {
        forget_unused_renames(&mut scene)?;
        let words = |flags: &Flags| flags.words(|kind| scene.file(kind).is_some());
        let (old, new) = (words(&old.flags), words(&scene.flags));
        let gone: Vec<_> = old.into_iter().filter(|flag| !new.contains(flag)).collect();
        for (what, flags) in [("Flags kept", new), ("Flags left out", gone)] {
            (!flags.is_empty()).then(|| notes.push(format!("{what}: {}", flags.join(" "))));
        }
    }
    Ok(scene)
}

fn check_files(files: &[(FileKind, SceneFile)]) -> Result<()> {
    for (place, (kind, file)) in files.iter().enumerate() {
        let name = file.label();
        if let Some((_, other)) = files[..place].iter().find(|(other, _)| other == kind) {
            anyhow::bail!(
                "{name}: both this and {} are taken for the {}",
                other.label(),
                kind.name()
            );
        }
        ensure!(
            !file.bytes.starts_with(b"PK\x03\x04"),
            "{name}: the page reads no workbooks; save the sheet as CSV, or give it to hitmask playground"
        );
    }
    Ok(())
}

/// The encoding of a file would garble a UTF-8 file that takes its place.
fn forget_encodings(scene: &mut Scene, files: &[(FileKind, SceneFile)]) -> Result<()> {
    let mut options = scene.flags.options()?;
    let is_utf8 = |file: &SceneFile| str::from_utf8(&file.bytes).is_ok_and(|it| !it.contains('\0'));
    for (kind, _) in files.iter().filter(|(_, file)| is_utf8(file)) {
        options.read.dialect.encodings.retain(|&(own, _)| own != Some(kind.name()));
    }
    scene.flags = Flags::of(&options);
    Ok(())
}

/// A `.tmx` has its own size of tiles, and `--solid` names other things in it than in a grid.
fn forget_tile_flags(scene: &mut Scene, old: &Scene) -> Result<()> {
    let mut options = scene.flags.options()?;
    let is_tiled = scene.require(Tiles)?.is_tiled_map();
    options.read.tile_size.take_if(|_| is_tiled);
    options.read.solid.take_if(|_| old.file(Tiles).is_some_and(|it| it.is_tiled_map() != is_tiled));
    scene.flags = Flags::of(&options);
    Ok(())
}

/// Gives the scene's `.tmx` the files that it links to: those brought, or else the old map's.
fn link_tiles(
    scene: &mut Scene,
    old: &Scene,
    brought: &[SceneFile],
    notes: &mut Warnings,
) -> Result<()> {
    let Some(mut map) = scene.file(Tiles).filter(|file| file.is_tiled_map()).cloned() else {
        let Some(file) = brought.first() else { return Ok(()) };
        anyhow::bail!("{}: this belongs to a .tmx; drop the two together", file.label());
    };
    if brought.is_empty() && !map.linked.is_empty() {
        return Ok(());
    }
    let known = old.file(Tiles).map_or(&[][..], |file| &file.linked);
    map.gather_linked_among(&scene.read_options()?, &Vec::from_iter(brought.iter().chain(known)));
    let has = |files: &[SceneFile], file: &SceneFile| {
        files.iter().any(|other| is_same_file(&other.name, &file.name))
    };
    for file in brought.iter().filter(|file| !has(&map.linked, file)) {
        notes.push(format!("Left out: {}, which {} does not link to.", file.label(), map.label()));
    }
    for file in map.linked.iter().filter(|file| !has(brought, file)) {
        notes.push(format!("Kept: {}.", file.label()));
    }
    scene.put(Tiles, map);
    Ok(())
}

/// A `--column` that no file has a heading for is refused, but this one was for an old file.
fn forget_unused_renames(scene: &mut Scene) -> Result<()> {
    let Options { mut read, replay } = scene.flags.options()?;
    // Reading marks the renames that are used. The picture reports any other mistake.
    if !read.dialect.renames.is_empty() && scene.load_with(&read, &mut Warnings::default()).is_err()
    {
        read.dialect.renames.retain(|rename| rename.was_used() || rename.heading.is_empty());
        let pruned = Scene { flags: Flags::of(&Options { read, replay }), ..scene.clone() };
        if pruned.load(&mut Warnings::default()).is_ok() {
            *scene = pruned;
        }
    }
    Ok(())
}

/// Where the skills name columns that the crowd lacks, the demo's file gives way. Two files of the
/// user's must agree, as they must for `hitmask run`.
fn fit_columns(scene: &mut Scene, adds_columns: bool, notes: &mut Warnings) -> Result<()> {
    let listed = |names: BTreeSet<String>| {
        let names: Vec<_> = names.iter().map(|name| format!("`{}`", printable(name))).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let crowd = scene.require(Crowd)?.label();
    if scene.is_demo(Crowd) || adds_columns {
        if let Some(names) = listed(groups::add_missing(scene)?) {
            notes.push(format!("{crowd} has got empty columns that the skills name: {names}."));
        }
    } else if scene.is_demo(Skills)
        && let Some(names) = listed(groups::comment_out_missing(scene)?)
    {
        notes.push(format!(
            "{crowd} lacks {names}, so the keys that name those are commented out in the demo's skills."
        ));
    }
    groups::require(scene)
}

/// Moves that name bodies of the old crowd, and none of the new one, were for the old one alone.
fn fit_moves(scene: &mut Scene, old: &Scene, notes: &mut Warnings) -> Result<()> {
    let Some(name) = scene.file(Moves).map(SceneFile::label) else { return Ok(()) };
    let moves = Sheet::open(old, Moves)?;
    let moved: HashSet<_> = moves.ids().collect();
    let is_moved =
        |scene| Sheet::open(scene, Crowd).map(|it| it.ids().any(|id| moved.contains(&id)));
    if is_moved(scene)? || !is_moved(old)? {
        notes.push(format!("Kept: {name}."));
    } else {
        scene.take(Moves);
        notes.push(format!("Left out: {name}, which moves no body of this crowd."));
    }
    Ok(())
}

/// Drops the casts that the new files have no skill or no caster for. If none is left, there is one
/// new cast.
fn fit_casts(scene: &mut Scene, notes: &mut Warnings) -> Result<()> {
    let before = scene.require(Casts)?.clone();
    let (skills, _) = scene.skill_set()?;
    let (crowd, moves) = (Sheet::open(scene, Crowd)?, Sheet::open(scene, Moves)?);
    let ids: HashSet<_> = crowd.ids().chain(moves.ids()).chain(["".into()]).collect();
    let mut casts = Sheet::open(scene, Casts)?;
    let has_caster = |row: &usize| ids.contains(casts.get(*row, "caster"));
    let has_skill = |row: &usize| skills.get(casts.get(*row, "skill")).is_some();
    let rows = 0..casts.len();
    let unfit: Vec<_> = rows.clone().filter(|row| !has_caster(row) || !has_skill(row)).collect();
    let known = rows.clone().find(has_skill).map(|row| casts.get(row, "skill").to_owned());
    let ending = skills.iter().find(|(.., spec)| spec.until_cancelled != Some(true));
    let skill = known.or(ending.map(|(name, ..)| name.into()));
    let model = rows.clone().find(has_caster);
    let new_skill = skill.filter(|_| unfit.len() == casts.len());
    if let Some(skill) = &new_skill {
        let row = casts.push(model);
        casts.set(row, "skill", skill);
        if model.is_none() {
            cast_from_the_middle(&mut casts, row, &crowd);
        }
    }
    casts.remove(&unfit);
    casts.save(scene)?;
    let fitted = scene.require(Casts)?.clone();
    casts::repair(scene)?;

    let name = before.label();
    if !unfit.is_empty() && !before.is_demo {
        let count = unfit.len();
        notes
            .push(format!("{name}: left out {count} of the casts, whose skill or caster is gone."));
    }
    if let Some(skill) = new_skill {
        notes.push(format!("{name} has one new cast, of `{}`.", printable(&skill)));
    } else if *scene.require(Casts)? != fitted {
        notes.push(format!("{name}: casts have got the casters, targets or aims that they need."));
    }
    Ok(())
}

/// Has the body in the middle of the crowd cast at one of its neighbours.
fn cast_from_the_middle(casts: &mut Sheet, row: usize, crowd: &Sheet) {
    let middle = crowd.axes().position.map(|axis| {
        let mut values: Vec<f64> = crowd.cells(axis).filter_map(|it| it.parse().ok()).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    });
    let nearest = crowd::by_distance(crowd, middle);
    let place = |row: Option<&usize>| crowd.position(*row?);
    let at = place(nearest.first()).unwrap_or(middle);
    let aim = place(nearest.iter().take(12).next_back()).filter(|&aim| aim != at);
    casts.set(row, "caster", &nearest.first().map(|&row| crowd.id(row)).unwrap_or_default());
    casts.set_point(row, casts.axes().position, at);
    casts.set_point(row, casts.axes().aim, aim.unwrap_or(rounded([at[0] + 1.0, at[1]])));
}
