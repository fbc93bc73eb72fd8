//! What zones share: tables of skills, and maps.

use crate::reply::{Refusal, Reply, pack, respond, row, rows, text, whole};
use crate::scheduler::{SLICE_NS, Scheduler, cost};
use hitmask_ffi::rows::Point;
use hitmask_ffi::{Map, Mesh, Results, Skills};
use rustler::types::atom::ok;
use rustler::{Binary, Env, NifTaggedEnum, Resource, ResourceArc, Term};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

/// The table has a lock of its own, but that one waits. This one tells a normal scheduler that a
/// load is under way.
#[derive(Default)]
pub struct SharedSkills(RwLock<Skills>);

#[rustler::resource_impl]
impl Resource for SharedSkills {}

pub struct SharedMap(pub Map);

#[rustler::resource_impl]
impl Resource for SharedMap {}

#[derive(NifTaggedEnum)]
pub enum Lookup<'a> {
    Find(Binary<'a>),
    Describe(u32),
}

impl SharedSkills {
    pub fn read(&self, on: Scheduler) -> Result<RwLockReadGuard<'_, Skills>, Refusal> {
        on.read(&self.0)
    }

    fn write(&self) -> Result<RwLockWriteGuard<'_, Skills>, Refusal> {
        Scheduler::Dirty.write(&self.0)
    }

    pub fn look_up<'a>(&self, env: Env<'a>, on: Scheduler, lookup: Lookup) -> Reply<'a> {
        let skills = self.read(on)?;
        match lookup {
            Lookup::Find(name) => {
                on.admit(name.len() <= SLICE_NS / cost::BYTE_NS)?;
                whole(env, skills.find(text(&name)?)?)
            }
            Lookup::Describe(number) => {
                let (name, flags) = skills.describe(number)?;
                whole(env, (pack(env, name.to_bytes()), flags))
            }
        }
    }
}

#[rustler::nif]
fn new_skills() -> ResourceArc<SharedSkills> {
    ResourceArc::new(SharedSkills::default())
}

#[rustler::nif(schedule = "DirtyCpu")]
fn define<'a>(
    env: Env<'a>,
    skills: ResourceArc<SharedSkills>,
    kind: u32,
    name: Binary<'a>,
    meaning: u64,
) -> Term<'a> {
    respond(env, || {
        skills.write()?.define(kind, text(&name)?, meaning)?;
        whole(env, ok())
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn load<'a>(
    env: Env<'a>,
    skills: ResourceArc<SharedSkills>,
    file: Binary<'a>,
    flags: u32,
) -> Term<'a> {
    respond(env, || {
        skills.write()?.load(&file, flags)?;
        whole(env, ok())
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn add_shape<'a>(
    env: Env<'a>,
    skills: ResourceArc<SharedSkills>,
    name: Binary<'a>,
    parts: Binary<'a>,
    points: Binary<'a>,
    targeting: Binary<'a>,
) -> Term<'a> {
    respond(env, || {
        let (parts, points, targeting) = (rows(&parts)?, rows(&points)?, row(&targeting)?);
        whole(env, skills.write()?.add_shape(text(&name)?, &parts, &points, &targeting)?)
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn new_map<'a>(env: Env<'a>, walls: Binary<'a>) -> Term<'a> {
    respond(env, || whole(env, ResourceArc::new(SharedMap(Map::new(&rows(&walls)?)?))))
}

#[rustler::nif(schedule = "DirtyCpu")]
fn map_with_mesh<'a>(
    env: Env<'a>,
    walls: Binary<'a>,
    arrays: (Binary<'a>, Binary<'a>, Binary<'a>, Binary<'a>),
    first_id: u64,
    clearance: f64,
) -> Term<'a> {
    respond(env, || {
        let (vertices, indices, ids, layers) = arrays;
        let mesh = Mesh {
            vertices: &rows(&vertices)?,
            indices: &rows(&indices)?,
            first_id,
            ids: &rows(&ids)?,
            layers: &rows(&layers)?,
            clearance: clearance as f32,
        };
        whole(env, ResourceArc::new(SharedMap(Map::with_mesh(&rows(&walls)?, &mesh)?)))
    })
}

#[rustler::nif(schedule = "DirtyCpu")]
fn walls_around_tiles<'a>(
    env: Env<'a>,
    tiles: Binary<'a>,
    columns: usize,
    tile_size: f64,
    origin: Binary<'a>,
) -> Term<'a> {
    respond(env, || {
        let (origin, mut results) = (row::<Point>(&origin)?, Results::default());
        hitmask_ffi::walls_around_tiles(&tiles, columns, tile_size as f32, origin, &mut results)?;
        whole(env, pack(env, results.walls()))
    })
}
