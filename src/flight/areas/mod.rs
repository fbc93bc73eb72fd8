//! Still shapes. Those tested at every tick are *areas*: sensors that report who enters and leaves.
//!
//! A zone may have tens of thousands of areas, each with hundreds of *members* inside, so the cost
//! must follow what changes. A tick finds *candidates*, the bodies that may have entered or left an
//! area:
//!
//! 1. `changes` reads the crowd's change log, and moves the areas with their carriers.
//! 2. `changed_bodies` queries the BVH in `tree` for the areas around each body that has done more
//!    than walk.
//! 3. `crossings` finds the bodies that have walked across an area's edge, for eight areas at a
//!    time.
//! 4. `area_queue` groups the candidates by area, and sorts those areas by precedence.
//! 5. `incremental_test` checks each area's candidates against its `members`.
//!
//! Where those steps could miss a change, the area is marked *dirty*, and `full_test` queries the
//! crowd from scratch, as it does for a pulse.

mod area_queue;
mod candidate;
mod change_set;
mod changed_bodies;
mod changes;
mod crossings;
mod exit_list;
mod exits;
mod full_test;
mod incremental_test;
mod inside;
mod members;
mod repack;
#[cfg(feature = "snapshot")]
mod saved_members;
mod schedule;
mod sweep;
mod tree;

use crate::crowd::changes::{Changes, dirty};
use crate::crowd::{Stamp, View};
use crate::flight::state::{CastMut, Flight};
use crate::geometry::kernels::AnyKernel;
use crate::geometry::{Frame, Placement};
use crate::list::List;
use crate::query::LayerFilter;
use crate::search::Filters;
use crate::simd::{BLOCK, Cpu};
use crate::storage::storage;
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Follow, Hit, HitsTarget, Holder, Layers, Query, Skill};
pub(super) use area_queue::AreaQueue;
pub(super) use exit_list::Exits;
use members::Members;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use tree::{Bounds, Tree};

const NOBODY: u32 = u32::MAX;

mod flag {
    /// An unused entry of `Areas::areas`.
    pub const VACANT: u8 = 1;
    /// The next test is a full one. Until then the area is skipped, and its `Flight` has the valid
    /// pose.
    pub const DIRTY: u8 = 1 << 1;
    /// The area rotates with its carrier, or is offset from it.
    pub const ORBITS: u8 = 1 << 2;
    /// Bodies that enter between two ticks are hit at the time of impact.
    pub const SWEPT: u8 = 1 << 3;
    pub const BLOCKED_BY_WALLS: u8 = 1 << 4;
    /// Only a body's centre counts, not its radius.
    pub const HITS_CENTRES: u8 = 1 << 5;
}

/// An area's hot data, which every tick reads. Stored in the order of the BVH's leaves.
#[derive(Clone, Copy, Default)]
struct Area {
    /// The pose at this tick, and at the last.
    now: Frame,
    was: Frame,
    /// The AABB's extents toward −x, −y, +x and +y, including the exit margin.
    extents: [f32; 4],
    /// The radius if the kernel is a circle, or else NaN.
    radius: f32,
    margin: f32,
    /// The carrier's slot, or [`NOBODY`].
    carrier: u32,
    /// The cast's slot.
    cast: u32,
    flags: u8,
    /// The [`dirty`] bits of the body changes that can affect this area.
    relevant_changes: u8,
}

impl Area {
    const VACANT: Self = Self {
        now: Frame::IDENTITY,
        was: Frame::IDENTITY,
        extents: [0.0; _],
        radius: 0.0,
        margin: 0.0,
        carrier: NOBODY,
        cast: 0,
        flags: flag::VACANT,
        relevant_changes: 0,
    };

    #[inline(always)]
    fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    fn is_vacant_or_dirty(&self) -> bool {
        self.has(flag::VACANT | flag::DIRTY)
    }

    fn reach(&self) -> f32 {
        self.extents.into_iter().fold(0.0, tree::max)
    }

    /// A bound on how far any point of the area has moved in this tick.
    #[inline(always)]
    fn max_displacement(&self) -> f32 {
        let Self { now, was, .. } = self;
        let walked = (now.x - was.x).abs() + (now.y - was.y).abs();
        if !self.has(flag::ORBITS) {
            return walked;
        }
        // An arc of at most half a turn is under 1.6 times its chord.
        1.6 * (walked + self.reach() * ((now.cos - was.cos).abs() + (now.sin - was.sin).abs()))
    }

    /// The swept AABB over this tick.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let bulge = if self.has(flag::ORBITS) { self.max_displacement() } else { 0.0 };
        Bounds::around([self.now.origin(), self.was.origin()], self.extents.map(|it| it + bulge))
    }
}

/// An area's cold data, stored by cast slot.
#[derive(Clone)]
#[repr(C, align(64))]
struct Details {
    cast: CastHandle,
    /// `Precedence::root` of the cast, as a sort key.
    root_serial: u64,
    /// The index in `Areas::areas`.
    index: u32,
    elevation: f32,
    eye: f32,
    /// The filters left to apply after the overlap and layer tests.
    filters: Filters,
    layers: LayerFilter,
    filtered_layers: Layers,
    skill: Skill,
    aim: f32,
    scale: f32,
    /// What `areas_holding` reports, so that it need not read the cast.
    holder: Holder,
}

impl Details {
    #[inline(always)]
    fn kernel(&self) -> AnyKernel<'_> {
        let placement =
            Placement { frame: Frame::IDENTITY, elevation: 0.0, aim: self.aim, scale: self.scale };
        self.skill.0.shape.kernel(&placement)
    }
}

/// A copy of the bodies as of the areas' last update, by slot. Member slots refer to this copy, so
/// they stay valid after a body is removed.
#[derive(Clone, Default)]
struct BodyCache {
    hits: Vec<Hit>,
    positions: Vec<[f32; 2]>,
    radii: Vec<f32>,
    /// The crowd's stamp, the cursor in its change log, and its `previous.restarts`. `None` while
    /// the cache is off.
    as_of: Option<(Stamp, u64, u64)>,
    /// How many ticks in a row have had no area.
    idle_ticks: u32,
}

storage!(BodyCache {
    buffers: hits, positions, radii;
    plain: as_of, idle_ticks;
});

#[derive(Clone, Default)]
pub(crate) struct Areas {
    areas: Vec<Area>,
    details: Vec<Option<Details>>,
    tree: Tree,
    len: usize,
    /// How many of `areas` are in spatial order. Newer ones are appended after them.
    packed: usize,
    /// The ticks with more than a few walkers since the last repack.
    ticks_since_repack: u32,
    /// The union of `Area::relevant_changes` over all areas, past ones included.
    relevant_changes: u8,
    /// The union of the layers that their filters read.
    filtered_layers: Layers,
    /// The casts of the dirty areas. Some may have ended.
    dirty: Vec<CastHandle>,
    /// The areas whose members may lie outside their AABBs: a second tick at the same time has
    /// skipped their test, or they hit their target wherever it is.
    outdated: HashSet<CastHandle>,
    /// The end time and cast handle of each area that has a duration.
    ends: BinaryHeap<Reverse<(Nanos, u64)>>,
    body_cache: BodyCache,
    pub members: Members,
    has_walls: bool,
    cpu: Cpu,
}

storage!(Areas {
    buffers: areas, details, tree, dirty, outdated, ends, body_cache, members;
    plain: len, packed, ticks_since_repack, relevant_changes, filtered_layers, has_walls, cpu;
});

impl Areas {
    /// See [`Flights::adopt_copy`](crate::Flights::adopt_copy).
    pub fn adopt_copy(&mut self, original: u64, copy: u64) {
        if let Some((stamp, ..)) =
            self.body_cache.as_of.as_mut().filter(|it| it.0.crowd == original)
        {
            stamp.crowd = copy;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes the crowd log the changes that the areas need.
    pub fn subscribe(&self, changes: &mut Changes) {
        changes.logs_bodies |= self.body_cache.as_of.is_some();
        changes.logs_values |= self.relevant_changes & dirty::VALUES != 0;
    }

    #[inline(always)]
    fn details(&self, cast: CastHandle) -> Option<&Details> {
        self.details.get(cast.0.slot())?.as_ref().filter(|details| details.cast == cast)
    }

    #[inline(always)]
    pub fn has(&self, cast: CastHandle) -> bool {
        self.details(cast).is_some()
    }

    /// A cast's area, unless it has none or the area is dirty.
    #[inline(always)]
    fn clean_area(&self, cast: CastHandle) -> Option<(&Area, &Details)> {
        let details = self.details(cast)?;
        Some((&self.areas[details.index as usize], details))
            .filter(|(area, _)| !area.is_vacant_or_dirty())
    }

    /// A cast's current placement. A tick moves a clean area without updating its `Flight`.
    #[inline]
    pub fn placement_of(&self, flight: &Flight) -> Placement {
        match self.clean_area(flight.handle) {
            Some((area, details)) => {
                Placement { frame: area.now, elevation: details.elevation, ..flight.placement }
            }
            None => flight.placement,
        }
    }

    #[cfg(feature = "snapshot")]
    pub fn eye_of(&self, flight: &Flight) -> f32 {
        self.clean_area(flight.handle).map_or(flight.eye, |(_, details)| details.eye)
    }

    /// If a cast's area is clean, copies its pose into the flight, and returns the filters that its
    /// candidates must still pass.
    #[inline(always)]
    pub fn sync_flight(&self, flight: &mut Flight) -> Option<Filters> {
        let (area, details) = self.clean_area(flight.handle)?;
        flight.placement.frame = area.now;
        flight.placement.elevation = details.elevation;
        flight.eye = details.eye;
        Some(details.filters)
    }

    /// Marks a cast's area, if it has one, as dirty.
    pub fn invalidate(&mut self, flight: &mut Flight) {
        if self.sync_flight(flight).is_some()
            && let Some(&Details { index, .. }) = self.details(flight.handle)
        {
            self.areas[index as usize].flags |= flag::DIRTY;
            self.dirty.push(flight.handle);
        }
    }

    /// Adds or refreshes the area of a cast that has just had a full test, or has been restored.
    pub fn register(&mut self, cast: &mut CastMut, view: View, is_dirty: bool) {
        let skill = cast.skill;
        let placement = cast.placement;
        let slot = cast.handle.0.slot();
        let Some(pulses) = skill.pulses() else { return };
        self.ensure_body_cache(&view);
        let query @ Query { targeting, .. } = cast.query();
        let orbits =
            cast.anchor.is_some() && (skill.follow == Follow::Facing || cast.copy_offset() != 0.0);
        let extents = if orbits {
            [skill.shape.reach_at(&placement); 4]
        } else {
            skill.shape.aabb(&placement).extents.to_array()
        };
        let when = |applies: bool, bit: u8| if applies { bit } else { 0 };
        let area = Area {
            now: placement.frame,
            was: placement.frame,
            extents: extents.map(|extent| extent.max(0.0) + pulses.exit_margin),
            radius: match skill.shape.kernel(&placement) {
                AnyKernel::Circle(circle) => circle.radius,
                _ => f32::NAN,
            },
            margin: pulses.exit_margin,
            carrier: cast.anchor.map_or(NOBODY, |body| body.slot() as u32),
            cast: slot as u32,
            flags: when(is_dirty, flag::DIRTY)
                | when(orbits, flag::ORBITS)
                | when(pulses.is_swept(), flag::SWEPT)
                | when(targeting.walls_block, flag::BLOCKED_BY_WALLS)
                | when(targeting.radius_factor() == 0.0, flag::HITS_CENTRES),
            relevant_changes: dirty::GEOMETRY
                | dirty::WALK
                | when(targeting.limits_elevation(), dirty::ELEVATION)
                | when(targeting.group_kinds() != 0, dirty::GROUPS)
                | when(query.rules.is_some_and(|rules| rules.only.is_some()), dirty::VALUES),
        };
        let index = self.index_for(cast, &area);
        self.areas[index] = area;
        self.tree.set(index, area.bounds());
        self.relevant_changes |= area.relevant_changes;
        self.filtered_layers |= targeting.layers.relevant_layers();
        self.details.resize(self.details.len().max(slot + 1), None);
        let details = self.details[slot].get_or_insert_with(|| Details {
            cast: cast.handle,
            root_serial: cast.precedence.root,
            index: 0,
            elevation: 0.0,
            eye: 0.0,
            filters: Filters::NONE,
            layers: targeting.layers,
            filtered_layers: targeting.layers.relevant_layers(),
            skill: cast.owned_skill.clone(),
            aim: 0.0,
            scale: 1.0,
            holder: cast.as_holder(skill),
        });
        details.index = index as u32;
        details.elevation = placement.elevation;
        details.eye = cast.eye;
        details.aim = placement.aim;
        details.scale = placement.scale;
        details.filters = Filters::after_overlap(view, &query);
        self.dirty.extend(is_dirty.then_some(cast.handle));
        if skill.hits_target() == HitsTarget::Always {
            self.outdated.insert(cast.handle);
        }
    }

    #[inline]
    pub fn add_member(&mut self, flight: &Flight, slot: u32, crowd: &Crowd) {
        self.ensure_body_cache(crowd);
        self.members.insert(flight.slot(), slot);
    }

    /// Adds `slots` as members, and drops from the list those that already were.
    #[inline(always)]
    pub fn add_members(&mut self, flight: &Flight, slots: &mut List, crowd: &Crowd) {
        let area = flight.slot();
        if self.members.count(area) == 0 {
            self.ensure_body_cache(crowd);
            self.members.reserve(area, slots.len());
        }
        slots.retain_from(
            0,
            #[inline(always)]
            |slot| {
                let is_new = !self.members.contains(area, slot);
                if is_new {
                    self.members.insert(area, slot);
                }
                is_new
            },
        );
    }

    /// The index at which to store an area: its old one, unless it is new or has jumped away from
    /// its BVH neighbours.
    fn index_for(&mut self, cast: &CastMut, area: &Area) -> usize {
        match self.details(cast.handle).map(|details| details.index as usize) {
            Some(index)
                if index >= self.packed
                    || (Area { was: self.areas[index].now, ..*area }).max_displacement()
                        <= area.reach() =>
            {
                return index;
            }
            Some(index) => self.vacate(index),
            None => {
                self.len += 1;
                let ends =
                    cast.skill.pulses().map(|pulses| cast.launch.saturating_add(pulses.lasts));
                self.ends.extend(
                    ends.filter(|&ends| ends < Nanos::MAX)
                        .map(|ends| Reverse((ends, cast.handle.to_bits()))),
                );
            }
        }
        self.areas.push(*area);
        self.tree.grow(self.areas.len());
        self.areas.len() - 1
    }

    fn vacate(&mut self, index: usize) {
        self.areas[index] = Area::VACANT;
        self.tree.leaves_mut()[index / BLOCK].set(index % BLOCK, Bounds::EMPTY);
    }

    /// Drops the area of a cast that has ended, if it has one.
    #[inline]
    pub fn remove(&mut self, flight: &Flight) {
        self.members.clear(flight.slot());
        if let Some(&Details { index, .. }) = self.details(flight.handle) {
            self.vacate(index as usize);
            self.details[flight.handle.0.slot()] = None;
            self.len -= 1;
        }
    }
}
