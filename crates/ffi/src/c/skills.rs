//! Skills.

use super::last_error::call;
use super::objects::{SkillsObject, create, free, read};
use super::pointers::{out, row, rows, text};
use crate::Skills;
use crate::codes::Status;
use crate::rows::{Point, ShapePart, Targeting};
use std::ffi::c_char;
use std::ptr;

/// Makes an empty table of skills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_new(skills: *mut *mut SkillsObject) -> Status {
    call(|| unsafe { create(skills, || Ok(Skills::default())) })
}

/// Frees the table; null is ignored. Zones that use the table keep it alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_free(skills: *mut SkillsObject) -> Status {
    call(|| unsafe { free(skills) })
}

/// Says what a name in the files stands for. `kind` is a `HitmaskName`. Names match whatever their
/// letter case, kind of space or Unicode form. A name keeps its meaning for good, so a reload
/// cannot renumber anything in your bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_define(
    skills: *mut SkillsObject,
    kind: u32,
    name: *const c_char,
    name_len: usize,
    meaning: u64,
) -> Status {
    call(|| unsafe { read(skills)?.define(kind, text("name", name.cast(), name_len)?, meaning) })
}

/// Loads all skills of a file, or none. `flags` are `HitmaskLoad`.
///
/// A skill with a new name gets the next number, from 1 and in the file's order. One with a known
/// name replaces that skill and keeps its number, in all zones at once. Shots in flight keep the
/// old skill. Lasting areas take the new one at their zone's next tick, and a body that is in both
/// gets no event. Other skills stay, and `then` may name them, as they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_load(
    skills: *mut SkillsObject,
    text: *const c_char,
    text_len: usize,
    flags: u32,
) -> Status {
    call(|| unsafe { read(skills)?.load(rows("text", text.cast(), text_len)?, flags) })
}

/// Adds or replaces an instant skill whose shape is the union of `parts`, and gives its number.
/// `points` has the corners of the polygons and holes. `targeting` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_add_shape(
    skills: *mut SkillsObject,
    name: *const c_char,
    name_len: usize,
    parts: *const ShapePart,
    part_count: usize,
    points: *const Point,
    point_count: usize,
    targeting: *const Targeting,
    number: *mut u32,
) -> Status {
    call(|| unsafe {
        let number = out("number", number, 0)?;
        let parts = rows("parts", parts, part_count)?;
        let points = rows("points", points, point_count)?;
        let rules =
            if targeting.is_null() { Targeting::default() } else { *row("targeting", targeting)? };
        *number =
            read(skills)?.add_shape(text("name", name.cast(), name_len)?, parts, points, &rules)?;
        Ok(())
    })
}

/// Gives the number of the skill with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_find(
    skills: *const SkillsObject,
    name: *const c_char,
    name_len: usize,
    number: *mut u32,
) -> Status {
    call(|| unsafe {
        let number = out("number", number, 0)?;
        *number = read(skills)?.find(text("name", name.cast(), name_len)?)?;
        Ok(())
    })
}

/// Gives a skill's name and its `HitmaskSkill` flags. The name ends in a zero, and stays until
/// `skills` is freed. Numbers have no gaps, so counting up from 1 lists all skills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_skills_describe(
    skills: *const SkillsObject,
    number: u32,
    name: *mut *const c_char,
    flags: *mut u32,
) -> Status {
    call(|| unsafe {
        let name = out("name", name, ptr::null())?;
        let flags = out("flags", flags, 0)?;
        let (skill_name, skill_flags) = read(skills)?.describe(number)?;
        *name = skill_name.as_ptr();
        *flags = skill_flags;
        Ok(())
    })
}
