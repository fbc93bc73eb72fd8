//! Edits of the bodies.

use crate::geometry::{Point, distance, rounded};
use crate::limits;
use crate::scene::Scene;
use crate::sheet::{Sheet, number_text};
use anyhow::Result;
use hitmask_replay::input::FileKind::{Casts, Crowd, Moves};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::{HashMap, HashSet};

/// The radius of a new body, if there is no other to copy.
const RADIUS: f64 = 0.5;
/// How far apart scattered bodies stand, in radii.
const SPACING: f64 = 4.2;

/// The rows of the crowd, the nearest to a point first.
pub fn by_distance(crowd: &Sheet, point: Point) -> Vec<usize> {
    let gap = |row| crowd.position(row).map_or(f64::INFINITY, |at| distance(at, point));
    let mut rows: Vec<_> = (0..crowd.len()).map(|row| (gap(row), row)).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, row)| row).collect()
}

/// The id of the body nearest to a point, other than the id `but`.
pub fn nearest_id(crowd: &Sheet, point: Point, but: &str) -> Option<String> {
    let mut ids = by_distance(crowd, point).into_iter().map(|row| crowd.id(row));
    ids.find(|id| id != but).map(Into::into)
}

/// The prefix for new ids: `orc_` for `orc_12` or `orc`, and empty for a number.
fn stem(id: &str) -> String {
    let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if stem == id && !id.is_empty() { format!("{id}_") } else { stem.into() }
}

/// Adds a copy of the body `like`, or else of the nearest body that casts nothing. Returns its id.
pub fn add(scene: &mut Scene, at: Point, like: Option<&str>) -> Result<String> {
    let casts = Sheet::open(scene, Casts)?;
    let moves = Sheet::open(scene, Moves)?;
    let casters: HashSet<_> = casts.cells("caster").collect();
    Sheet::edit(scene, Crowd, |crowd| {
        let model = like.and_then(|id| crowd.rows_of(id).pop()).or_else(|| {
            by_distance(crowd, at).into_iter().find(|&row| !casters.contains(&*crowd.id(row)))
        });
        let stem = model.map(|row| stem(&crowd.id(row))).unwrap_or_default();
        let id = format!("{stem}{}", crowd.next_number(&stem).max(moves.next_number(&stem)));
        let row = crowd.push(model);
        if model.is_none() {
            crowd.set(row, "radius", &number_text(RADIUS));
        }
        crowd.set_id(row, &id);
        crowd.set_point(row, crowd.axes().position, at);
        Ok(id)
    })
}

/// Moves a body, together with its moves and its casts.
pub fn shift(scene: &mut Scene, id: &str, by: Point) -> Result<()> {
    for kind in [Crowd, Moves, Casts] {
        Sheet::edit(scene, kind, |sheet| {
            let rows = match kind {
                Casts => sheet.rows_where("caster", |caster| caster == id),
                _ => sheet.rows_of(id),
            };
            rows.into_iter().for_each(|row| sheet.shift(row, sheet.axes().position, by));
            Ok(())
        })?;
    }
    Ok(())
}

/// Removes a body and its moves. Call `casts::repair` afterwards.
pub fn remove(scene: &mut Scene, id: &str) -> Result<()> {
    Sheet::edit(scene, Moves, |moves| {
        let rows = moves.rows_of(id);
        moves.remove(&rows);
        Ok(())
    })?;
    let crowd = Sheet::open(scene, Crowd)?;
    let rows = crowd.rows_of(id);
    remove_rows(scene, crowd, &rows)
}

/// Removes sorted rows, and saves the crowd. A body without an id goes by its row's number, so the
/// casts and the moves must go on naming the same bodies.
fn remove_rows(scene: &mut Scene, mut crowd: Sheet, rows: &[usize]) -> Result<()> {
    let (count, has_ids) = (crowd.len(), crowd.has_ids());
    if has_ids {
        for row in rows.first().map_or(count, |first| first + 1)..count {
            let id = crowd.id(row).into_owned();
            crowd.set_id(row, &id);
        }
    }
    crowd.remove(rows);
    crowd.save(scene)?;
    if has_ids {
        return Ok(());
    }
    let renumbered = |id: &str| {
        let row = id.parse::<usize>().ok()?.checked_sub(1).filter(|&row| row < count)?;
        let removed_before = rows.binary_search(&row).err();
        Some(removed_before.map(|it| (row + 1 - it).to_string()).unwrap_or_default())
    };
    for (kind, column) in [(Casts, "caster"), (Casts, "target"), (Moves, "id")] {
        Sheet::edit(scene, kind, |sheet| {
            for row in 0..sheet.len() {
                renumbered(sheet.get(row, column)).inspect(|id| sheet.set(row, column, id));
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Keeps the casters, and puts copies of the other bodies around them until there are `count`. Call
/// `casts::repair` afterwards.
pub fn scatter(scene: &mut Scene, count: usize, seed: u64) -> Result<()> {
    limits::check("bodies", count, limits::BODIES)?;
    let casts = Sheet::open(scene, Casts)?;
    let casters: HashSet<_> = casts.cells("caster").collect();
    let centre = casts.checked(0).ok().and_then(|row| casts.position(row));
    Sheet::edit(scene, Moves, |moves| {
        let rows = moves.rows_where("id", |id| !casters.contains(id));
        moves.remove(&rows);
        Ok(())
    })?;
    let crowd = Sheet::open(scene, Crowd)?;
    let models = (0..crowd.len()).filter(|&row| !casters.contains(&*crowd.id(row))).collect();
    fill(scene, crowd, models, centre.unwrap_or_default(), count, seed)
}

/// Replaces the sorted rows `models` with random copies of them, each in a free square of a grid,
/// until there are `count` bodies. Saves the crowd.
pub fn fill(
    scene: &mut Scene,
    mut crowd: Sheet,
    mut models: Vec<usize>,
    centre: Point,
    count: usize,
    seed: u64,
) -> Result<()> {
    let kept: Vec<_> = (0..crowd.len()).filter(|row| models.binary_search(row).is_err()).collect();
    if models.is_empty() {
        models.push(crowd.push(None));
        crowd.set(models[0], "radius", &number_text(RADIUS));
    }
    let mut radii: Vec<_> = models.iter().filter_map(|&row| crowd.number(row, "radius")).collect();
    radii.sort_by(f64::total_cmp);
    let side = SPACING * radii.get(radii.len() / 2).filter(|&&it| it > 0.0).unwrap_or(&RADIUS);

    let square = |at: Point| [0, 1].map(|axis| ((at[axis] - centre[axis]) / side).round() as i64);
    let taken: HashSet<_> =
        kept.iter().filter_map(|&row| crowd.position(row)).map(square).collect();
    // Some squares stay empty, or the grid would show.
    let [across, up] = [0.4, 0.22].map(|share| (share * count as f64).sqrt().ceil() as i64);
    let squares = (-across..=across).flat_map(|x| (-up..=up).map(move |y| [x, y]));
    let mut free: Vec<_> = squares.filter(|square| !taken.contains(square)).collect();
    let mut random = Pcg64::seed_from_u64(seed);
    free.shuffle(&mut random);

    let mut used_ids: HashSet<String> = kept.iter().map(|&row| crowd.id(row).into()).collect();
    let mut numbers = HashMap::new();
    for square in free.into_iter().take(count.saturating_sub(kept.len())) {
        let row = crowd.push(models.choose(&mut random).copied());
        if crowd.has_ids() {
            let stem = stem(crowd.get(row, "id"));
            let number = numbers.entry(stem.clone()).or_insert(1_u64);
            while !used_ids.insert(format!("{stem}{number}")) {
                *number += 1;
            }
            crowd.set_id(row, &format!("{stem}{number}"));
        }
        let mut place =
            |it| centre[it] + (square[it] as f64 + random.random_range(-0.3..0.3)) * side;
        crowd.set_point(row, crowd.axes().position, rounded([place(0), place(1)]));
        if crowd.has("facing_deg") {
            crowd.set(row, "facing_deg", &random.random_range(0..360).to_string());
            crowd.set(row, "facing_rad", "");
        }
    }
    remove_rows(scene, crowd, &models)
}
