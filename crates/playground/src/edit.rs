//! What the user can do to a scene.

use crate::geometry::Point;
use crate::scene::{Scene, Setup};
use crate::sheet::Sheet;
use crate::{casts, crowd, skills, sliders};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// Something on the map. Casts and walls are known by their rows, and bodies by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SceneItem {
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
        #[serde(rename = "thing")]
        item: SceneItem,
        by: Point,
    },
    Remove {
        #[serde(rename = "thing")]
        item: SceneItem,
    },
    SetCell {
        #[serde(rename = "thing")]
        item: SceneItem,
        column: String,
        text: String,
    },
    /// Adds a copy of the body `like`, or else of the nearest.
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
    #[serde(rename = "turnDial")]
    SetSlider {
        skill: String,
        key: String,
        value: f64,
    },
    SetUp {
        setup: Setup,
    },
}

impl Edit {
    /// The scene after the edit, and what the edit has added. The scene is validated only when its
    /// [picture](crate::Picture) is made.
    pub fn apply(self, mut scene: Scene) -> Result<(Scene, Option<SceneItem>)> {
        let mut added = None;
        match self {
            Self::Shift { item, by } => shift(&mut scene, item, by)?,
            Self::Remove { item } => remove(&mut scene, item)?,
            Self::SetCell { item, column, text } => {
                let (mut sheet, row) = item.row_in(&scene)?.context("that has no row")?;
                sheet.set(row, &column, text.trim());
                *match item {
                    SceneItem::Caster { .. } | SceneItem::Aim { .. } => &mut scene.casts,
                    SceneItem::Body { .. } => &mut scene.crowd,
                    SceneItem::Wall { .. } => &mut scene.walls,
                } = sheet.text();
            }
            Self::AddBody { at, like } => {
                added = Some(SceneItem::Body { id: crowd::add(&mut scene, at, like.as_deref())? });
            }
            Self::AddCast { at, toward, like } => {
                added = Some(SceneItem::Caster { row: casts::add(&mut scene, at, toward, like)? });
            }
            Self::AddWall { from, to } => {
                let ends = scene.setup.axes().ends;
                let row = Sheet::edit(&mut scene.walls, |walls| {
                    let id = walls.next_number("id", "");
                    let row = walls.push(None);
                    walls.set(row, "id", id.to_string());
                    walls.set_point(row, ends[0], from);
                    walls.set_point(row, ends[1], to);
                    Ok(row)
                })?;
                added = Some(SceneItem::Wall { row, end: None });
            }
            Self::Scatter { count, seed } => {
                crowd::scatter(&mut scene, count, seed)?;
                casts::repair(&mut scene)?;
            }
            Self::UseSkill { row, skill } => casts::use_skill(&mut scene, row, &skill)?,
            Self::WriteSkills { text } => skills::rewrite(&mut scene, text)?,
            Self::SetSlider { skill, key, value } => {
                sliders::set_value(&mut scene.skills, &skill, &key, value)?;
            }
            Self::SetUp { setup } => scene.setup = Setup { is_xz: scene.setup.is_xz, ..setup },
        }
        Ok((scene, added))
    }
}

impl SceneItem {
    /// The item's table, and its row there. A body that only a move adds has none.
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

fn shift(scene: &mut Scene, item: SceneItem, by: Point) -> Result<()> {
    let ends = scene.setup.axes().ends;
    match item {
        SceneItem::Caster { row } => casts::shift(scene, row, by),
        SceneItem::Aim { row } => casts::shift_aim(scene, row, by),
        SceneItem::Body { id } => crowd::shift(scene, &id, by),
        SceneItem::Wall { row, end } => Sheet::edit(&mut scene.walls, |walls| {
            let row = walls.checked(row)?;
            let moved = (0..2).filter(|&it| end.is_none_or(|end| end == it));
            moved.for_each(|end| walls.shift(row, ends[end], by));
            Ok(())
        }),
    }
}

fn remove(scene: &mut Scene, item: SceneItem) -> Result<()> {
    match item {
        SceneItem::Caster { row } => casts::remove(scene, row),
        SceneItem::Aim { row } => casts::remove_aim(scene, row),
        SceneItem::Body { id } => crowd::remove(scene, &id).and_then(|()| casts::repair(scene)),
        SceneItem::Wall { row, .. } => Sheet::edit(&mut scene.walls, |walls| {
            walls.rows.remove(walls.checked(row)?);
            Ok(())
        }),
    }
}
