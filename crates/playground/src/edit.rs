//! What the user can do to a scene.

use crate::flags::Flags;
use crate::geometry::Point;
use crate::scene::Scene;
use crate::sheet::{Sheet, number_text};
use crate::skill_text::SkillText;
use crate::{casts, crowd, demo, groups, skills};
use anyhow::{Context, Result};
use hitmask_replay::input::FileKind;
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
        /// Whether the crowd gets the columns that the text names and it lacks.
        #[serde(default, rename = "addsColumns")]
        adds_columns: bool,
    },
    #[serde(rename = "turnDial")]
    SetSlider {
        skill: String,
        key: String,
        value: f64,
    },
    AddGroup {
        name: String,
    },
    SetFlags {
        flags: Flags,
    },
    SetWalking {
        walks: bool,
    },
}

impl Edit {
    /// The scene after the edit, and what the edit has added. The scene is validated only when its
    /// [picture](crate::Picture) is made.
    pub fn apply(self, mut scene: Scene) -> Result<(Scene, Option<SceneItem>)> {
        let mut added = None;
        match self {
            Self::Shift { item, by } => shift(&mut scene, &item, by)?,
            Self::Remove { item } => remove(&mut scene, item)?,
            Self::SetCell { item, column, text } => {
                set_cell(&mut scene, &item, &column, text.trim())?;
            }
            Self::AddBody { at, like } => {
                added = Some(SceneItem::Body { id: crowd::add(&mut scene, at, like.as_deref())? });
            }
            Self::AddCast { at, toward, like } => {
                added = Some(SceneItem::Caster { row: casts::add(&mut scene, at, toward, like)? });
            }
            Self::AddWall { from, to } => {
                let mut walls = Sheet::open_for_points(&scene, FileKind::Walls)?;
                let (id, ends) = (walls.next_number(""), walls.axes().ends);
                let row = walls.push(None);
                walls.set_id(row, &id.to_string());
                walls.set_point(row, ends[0], from);
                walls.set_point(row, ends[1], to);
                walls.save(&mut scene)?;
                added = Some(SceneItem::Wall { row, end: None });
            }
            Self::Scatter { count, seed } => {
                crowd::scatter(&mut scene, count, seed)?;
                casts::repair(&mut scene)?;
            }
            Self::UseSkill { row, skill } => casts::use_skill(&mut scene, row, &skill)?,
            Self::WriteSkills { text, adds_columns } => {
                skills::rewrite(&mut scene, &text, adds_columns)?;
            }
            Self::SetSlider { skill, key, value } => {
                SkillText::open(&scene)?.set(&skill, &key, &number_text(value), &mut scene)?;
            }
            Self::AddGroup { name } => groups::add(&mut scene, name.trim())?,
            Self::SetFlags { flags } => demo::set_flags(&mut scene, flags)?,
            Self::SetWalking { walks } => scene.walks = walks,
        }
        Ok((scene, added))
    }
}

impl SceneItem {
    /// The item's table, and its row there. A body that only a move adds has none.
    pub(crate) fn row_in(&self, scene: &Scene) -> Result<Option<(Sheet, usize)>> {
        let (sheet, row) = match self {
            Self::Caster { row } | Self::Aim { row } => {
                (Sheet::open(scene, FileKind::Casts)?, Some(*row))
            }
            Self::Wall { row, .. } => (Sheet::open(scene, FileKind::Walls)?, Some(*row)),
            Self::Body { id } => {
                let crowd = Sheet::open(scene, FileKind::Crowd)?;
                let row = crowd.rows_of(id).pop();
                (crowd, row)
            }
        };
        Ok(row.filter(|&row| row < sheet.len()).map(|row| (sheet, row)))
    }
}

/// A position that is typed moves all that a drag would: a caster's body, or a body's casts.
fn set_cell(scene: &mut Scene, item: &SceneItem, column: &str, text: &str) -> Result<()> {
    let row_in = |scene: &Scene| item.row_in(scene)?.context("that has no row");
    let write = |scene: &mut Scene| {
        let (mut sheet, row) = row_in(scene)?;
        sheet.require_read(column)?;
        sheet.set(row, column, text);
        sheet.save(scene)
    };
    let position = |scene: &Scene| row_in(scene).map(|(sheet, row)| sheet.position(row));
    let mut written = scene.clone();
    write(&mut written)?;
    // The reader says what the typed text means, since it may have a decimal comma.
    match (position(scene)?, position(&written).ok().flatten()) {
        (Some(from), Some(to)) if from != to && !matches!(item, SceneItem::Wall { .. }) => {
            let by = [to[0] - from[0], to[1] - from[1]];
            match *item {
                SceneItem::Aim { row } => casts::shift(scene, row, by),
                _ => shift(scene, item, by),
            }?;
            write(scene)
        }
        _ => {
            *scene = written;
            Ok(())
        }
    }
}

fn shift(scene: &mut Scene, item: &SceneItem, by: Point) -> Result<()> {
    match *item {
        SceneItem::Caster { row } => casts::shift(scene, row, by),
        SceneItem::Aim { row } => casts::shift_aim(scene, row, by),
        SceneItem::Body { ref id } => crowd::shift(scene, id, by),
        SceneItem::Wall { row, end } => Sheet::edit(scene, FileKind::Walls, |walls| {
            let (row, ends) = (walls.checked(row)?, walls.axes().ends);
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
        SceneItem::Wall { row, .. } => Sheet::edit(scene, FileKind::Walls, |walls| {
            walls.checked(row).map(|row| walls.remove(&[row]))
        }),
    }
}
