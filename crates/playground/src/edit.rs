//! What the user can do to a scene.

use crate::plane::Point;
use crate::scene::{Scene, Setup};
use crate::sheet::Sheet;
use crate::{casts, crowd, dials, skills};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// Something on the map. Casts and walls are known by their rows, and bodies by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Thing {
    Caster {
        row: usize,
    },
    Aim {
        row: usize,
    },
    Body {
        id: String,
    },
    /// One end of a wall, or all of it.
    Wall {
        row: usize,
        end: Option<usize>,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Edit {
    Shift {
        thing: Thing,
        by: Point,
    },
    Remove {
        thing: Thing,
    },
    SetCell {
        thing: Thing,
        column: String,
        text: String,
    },
    /// One that is like another, or else like the nearest.
    AddBody {
        at: Point,
        like: Option<String>,
    },
    AddCast {
        at: Point,
        toward: Option<Point>,
        like: usize,
    },
    AddWall {
        from: Point,
        to: Point,
    },
    Scatter {
        count: usize,
        seed: u64,
    },
    UseSkill {
        row: usize,
        skill: String,
    },
    WriteSkills {
        text: String,
    },
    TurnDial {
        skill: String,
        key: String,
        value: f64,
    },
    SetUp {
        setup: Setup,
    },
}

impl Edit {
    /// The scene after the edit, and what the edit has added. Only the scene's
    /// [picture](crate::Picture) shows whether it is sound.
    pub fn apply(self, mut scene: Scene) -> Result<(Scene, Option<Thing>)> {
        let mut added = None;
        match self {
            Self::Shift { thing, by } => shift(&mut scene, thing, by)?,
            Self::Remove { thing } => remove(&mut scene, thing)?,
            Self::SetCell { thing, column, text } => {
                let (mut sheet, row) = thing.row_in(&scene)?.context("that has no row")?;
                sheet.set(row, &column, text.trim());
                *match thing {
                    Thing::Caster { .. } | Thing::Aim { .. } => &mut scene.casts,
                    Thing::Body { .. } => &mut scene.crowd,
                    Thing::Wall { .. } => &mut scene.walls,
                } = sheet.text();
            }
            Self::AddBody { at, like } => {
                added = Some(Thing::Body { id: crowd::add(&mut scene, at, like.as_deref())? });
            }
            Self::AddCast { at, toward, like } => {
                added = Some(Thing::Caster { row: casts::add(&mut scene, at, toward, like)? });
            }
            Self::AddWall { from, to } => {
                let ends = scene.setup.axes().ends;
                let row = Sheet::edit(&mut scene.walls, |walls| {
                    let (id, row) = (walls.next_number("id", ""), walls.push(None));
                    walls.set(row, "id", id.to_string());
                    walls.set_point(row, ends[0], from);
                    walls.set_point(row, ends[1], to);
                    Ok(row)
                })?;
                added = Some(Thing::Wall { row, end: None });
            }
            Self::Scatter { count, seed } => {
                crowd::scatter(&mut scene, count, seed)?;
                casts::mend(&mut scene)?;
            }
            Self::UseSkill { row, skill } => casts::use_skill(&mut scene, row, &skill)?,
            Self::WriteSkills { text } => skills::rewrite(&mut scene, text)?,
            Self::TurnDial { skill, key, value } => {
                dials::turn(&mut scene.skills, &skill, &key, value)?;
            }
            Self::SetUp { setup } => scene.setup = Setup { is_xz: scene.setup.is_xz, ..setup },
        }
        Ok((scene, added))
    }
}

impl Thing {
    /// Its table, and its row there. A body that only a move adds has none.
    pub(crate) fn row_in(&self, scene: &Scene) -> Result<Option<(Sheet, usize)>> {
        let (sheet, row) = match self {
            Self::Caster { row } | Self::Aim { row } => (Sheet::parse(&scene.casts)?, Some(*row)),
            Self::Wall { row, .. } => (Sheet::parse(&scene.walls)?, Some(*row)),
            Self::Body { id } => {
                let crowd = Sheet::parse(&scene.crowd)?;
                let row = crowd.find("id", id).pop();
                (crowd, row)
            }
        };
        Ok(row.filter(|&row| row < sheet.rows.len()).map(|row| (sheet, row)))
    }
}

fn shift(scene: &mut Scene, thing: Thing, by: Point) -> Result<()> {
    let ends = scene.setup.axes().ends;
    match thing {
        Thing::Caster { row } => casts::shift(scene, row, by),
        Thing::Aim { row } => casts::shift_aim(scene, row, by),
        Thing::Body { id } => crowd::shift(scene, &id, by),
        Thing::Wall { row, end } => Sheet::edit(&mut scene.walls, |walls| {
            let row = walls.checked(row)?;
            let moved = (0..2).filter(|&it| end.is_none_or(|end| end == it));
            moved.for_each(|end| walls.shift(row, ends[end], by));
            Ok(())
        }),
    }
}

fn remove(scene: &mut Scene, thing: Thing) -> Result<()> {
    match thing {
        Thing::Caster { row } => casts::remove(scene, row),
        Thing::Aim { row } => casts::remove_aim(scene, row),
        Thing::Body { id } => crowd::remove(scene, &id).and_then(|()| casts::mend(scene)),
        Thing::Wall { row, .. } => Sheet::edit(&mut scene.walls, |walls| {
            walls.rows.remove(walls.checked(row)?);
            Ok(())
        }),
    }
}
