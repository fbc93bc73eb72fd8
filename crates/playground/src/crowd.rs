//! Edits of the bodies.

use crate::geometry::{Point, distance, rounded};
use crate::limits;
use crate::scene::Scene;
use crate::sheet::{Sheet, number_text};
use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::{HashMap, HashSet};

/// The radius of a new body, if there is no other to copy.
const RADIUS: f64 = 0.5;
/// How far apart scattered bodies stand, in radii.
const SPACING: f64 = 4.2;

/// The rows of the crowd, the nearest to a point first.
pub fn by_distance(crowd: &Sheet, position: [&str; 2], point: Point) -> Vec<usize> {
    let gap = |row| crowd.point(row, position).map_or(f64::INFINITY, |at| distance(at, point));
    let mut rows: Vec<_> = (0..crowd.rows.len()).map(|row| (gap(row), row)).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, row)| row).collect()
}

/// The prefix for new ids: `orc_` for `orc_12` or `orc`, and empty for a number.
fn stem(id: &str) -> String {
    let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if stem == id && !id.is_empty() { format!("{id}_") } else { stem.into() }
}

/// Adds a copy of the body `like`, or else of the nearest body that casts nothing. Returns its id.
pub fn add(scene: &mut Scene, at: Point, like: Option<&str>) -> Result<String> {
    let position = scene.setup.axes().position;
    let casts = Sheet::parse(&scene.casts)?;
    let moves = Sheet::parse(&scene.moves)?;
    let casters: HashSet<_> = casts.cells("caster").collect();
    Sheet::edit(&mut scene.crowd, |crowd| {
        let model = like.and_then(|id| crowd.find("id", id).pop()).or_else(|| {
            let mut nearest = by_distance(crowd, position, at).into_iter();
            nearest.find(|&row| !casters.contains(crowd.get(row, "id")))
        });
        let stem = stem(model.map_or("", |row| crowd.get(row, "id")));
        let number = crowd.next_number("id", &stem).max(moves.next_number("id", &stem));
        let id = format!("{stem}{number}");
        let row = crowd.push(model);
        if model.is_none() {
            crowd.set(row, "radius", number_text(RADIUS));
        }
        crowd.set(row, "id", &id);
        crowd.set_point(row, position, at);
        Ok(id)
    })
}

/// Moves a body, together with its moves and its casts.
pub fn shift(scene: &mut Scene, id: &str, by: Point) -> Result<()> {
    let position = scene.setup.axes().position;
    let Scene { crowd, moves, casts, .. } = scene;
    for (text, column) in [(crowd, "id"), (moves, "id"), (casts, "caster")] {
        Sheet::edit(text, |sheet| {
            sheet.find(column, id).into_iter().for_each(|row| sheet.shift(row, position, by));
            Ok(())
        })?;
    }
    Ok(())
}

/// Removes a body and its moves. Call `casts::repair` afterwards.
pub fn remove(scene: &mut Scene, id: &str) -> Result<()> {
    for text in [&mut scene.crowd, &mut scene.moves] {
        Sheet::edit(text, |sheet| {
            sheet.remove_where("id", |other| other == id);
            Ok(())
        })?;
    }
    Ok(())
}

/// Keeps the casters, and puts copies of the other bodies around them until there are `count`. Call
/// `casts::repair` afterwards.
pub fn scatter(scene: &mut Scene, count: usize, seed: u64) -> Result<()> {
    limits::check("bodies", count, limits::BODIES)?;
    let position = scene.setup.axes().position;
    let casts = Sheet::parse(&scene.casts)?;
    let casters: HashSet<_> = casts.cells("caster").collect();
    let centre = casts.checked(0).ok().and_then(|row| casts.point(row, position));
    Sheet::edit(&mut scene.moves, |moves| {
        moves.remove_where("id", |id| !casters.contains(id));
        Ok(())
    })?;
    Sheet::edit(&mut scene.crowd, |crowd| {
        let mut models = crowd.clone();
        models.remove_where("id", |id| casters.contains(id));
        crowd.remove_where("id", |id| !casters.contains(id));
        fill(crowd, models, position, centre.unwrap_or_default(), count, seed);
        Ok(())
    })
}

/// Adds copies of random models, each in a free square of a grid, until there are `count` bodies.
pub fn fill(
    crowd: &mut Sheet,
    mut models: Sheet,
    position: [&str; 2],
    centre: Point,
    count: usize,
    seed: u64,
) {
    if models.rows.is_empty() {
        let row = models.push(None);
        models.set(row, "radius", number_text(RADIUS));
    }
    models.headings.iter().for_each(|heading| _ = crowd.column_or_new(heading));
    let mut radii: Vec<f64> = models.cells("radius").filter_map(|it| it.parse().ok()).collect();
    radii.sort_by(f64::total_cmp);
    let side = SPACING * radii.get(radii.len() / 2).filter(|&&it| it > 0.0).unwrap_or(&RADIUS);

    let square = |at: Point| [0, 1].map(|axis| ((at[axis] - centre[axis]) / side).round() as i64);
    let standing = (0..crowd.rows.len()).filter_map(|row| crowd.point(row, position));
    let taken: HashSet<_> = standing.map(square).collect();
    // Some squares stay empty, or the grid would show.
    let [across, up] = [0.4, 0.22].map(|share| (share * count as f64).sqrt().ceil() as i64);
    let squares = (-across..=across).flat_map(|x| (-up..=up).map(move |y| [x, y]));
    let mut free: Vec<_> = squares.filter(|square| !taken.contains(square)).collect();
    let mut random = Pcg64::seed_from_u64(seed);
    free.shuffle(&mut random);

    let mut numbers = HashMap::new();
    let kept = crowd.clone();
    for square in free.into_iter().take(count.saturating_sub(crowd.rows.len())) {
        crowd.rows.extend(models.rows.choose(&mut random).cloned());
        let row = crowd.rows.len() - 1;
        let stem = stem(crowd.get(row, "id"));
        let number = numbers.entry(stem.clone()).or_insert_with(|| kept.next_number("id", &stem));
        crowd.set(row, "id", format!("{stem}{number}"));
        *number += 1;
        let mut place =
            |it| centre[it] + (square[it] as f64 + random.random_range(-0.3..0.3)) * side;
        crowd.set_point(row, position, rounded([place(0), place(1)]));
        if crowd.column("facing_deg").is_some() {
            crowd.set(row, "facing_deg", random.random_range(0..360).to_string());
        }
    }
}
