//! Still shapes: their tests, and the areas, which are those that are tested at every tick.
//!
//! A zone may have tens of thousands of areas, each with hundreds of bodies inside, so an area costs what
//! changes. A tick finds *candidates*, the bodies that may have entered or left an area:
//!
//! 1. `changes` reads the crowd's log, and takes the areas along with their carriers.
//! 2. `changed_bodies` looks in the `tree` for the areas around each body that has done more than walk.
//! 3. `crossings` finds the bodies that have walked across an area's edge, for eight areas at a time.
//! 4. `area_queue` puts the areas that have candidates in order, and each judges its `candidates` against its `members`.
//!
//! Where those steps may miss a change, the area is *dirty*, and its `test` asks the crowd anew, as a pulse does.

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
mod schedule;
mod sweep;
mod tree;

use crate::crowd::changes::dirty;
use crate::crowd::{Stamp, View};
use crate::flight::state::{CastMut, Flight};
use crate::geometry::kernels::AnyKernel;
use crate::geometry::{Frame, Placement};
use crate::list::List;
use crate::query::LayerFilter;
use crate::search::Filters;
use crate::simd::{BLOCK, Cpu};
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Follow, Hit, Layers, Query, Skill};
pub(super) use area_queue::AreaQueue;
pub(super) use exit_list::Exits;
use members::Members;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use tree::{Bounds, Tree};

const NOBODY: u32 = u32::MAX;

mod flag {
    /// Its place is a hole.
    pub const VACANT: u8 = 1;
    /// Its next test asks the crowd anew. Until then it rests, and its pose is that of its flight.
    pub const DIRTY: u8 = 1 << 1;
    /// It does not simply stand on its carrier: it turns with it, or stands before it.
    pub const ORBITS: u8 = 1 << 2;
    pub const SWEPT: u8 = 1 << 3;
    pub const BLOCKED_BY_WALLS: u8 = 1 << 4;
    pub const HITS_CENTRES: u8 = 1 << 5;
}

/// What every tick reads of an area. These lie in the order of the tree's leaves.
#[derive(Clone, Copy, Default)]
struct Area {
    /// Its pose at this tick, and at the last.
    now: Frame,
    was: Frame,
    /// How far it reaches toward −x, −y, +x and +y, its margin included.
    extents: [f32; 4],
    /// The radius of its kernel if that is a circle, or else NaN.
    radius: f32,
    margin: f32,
    /// The slots of the body that it keeps to, or [`NOBODY`], and of its cast.
    carrier: u32,
    cast: u32,
    flags: u8,
    /// The kinds of change to a body that its filters look at.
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
    fn is_idle(&self) -> bool {
        self.has(flag::VACANT | flag::DIRTY)
    }

    fn reach(&self) -> f32 {
        self.extents.into_iter().fold(0.0, f32::max)
    }

    /// How far any point of it has gone within the tick, at most.
    #[inline(always)]
    fn step(&self) -> f32 {
        let Self { now, was, .. } = self;
        let walked = (now.x - was.x).abs() + (now.y - was.y).abs();
        if !self.has(flag::ORBITS) {
            return walked;
        }
        // An arc of at most half a turn is under 1.6 times its chord.
        1.6 * (walked + self.reach() * ((now.cos - was.cos).abs() + (now.sin - was.sin).abs()))
    }

    /// Around all that it has covered within the tick.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let bulge = if self.has(flag::ORBITS) { self.step() } else { 0.0 };
        Bounds::around([self.now.origin(), self.was.origin()], self.extents.map(|it| it + bulge))
    }
}

/// The rest of what finding its candidates takes, by the slot of its cast.
#[derive(Clone)]
#[repr(C, align(64))]
struct Details {
    cast: CastHandle,
    /// The first half of its cast's precedence.
    order: u64,
    /// Among the areas.
    place: u32,
    elevation: f32,
    eye: f32,
    filters: Filters,
    layers: LayerFilter,
    filtered_layers: Layers,
    skill: Skill,
    aim: f32,
    scale: f32,
}

impl Details {
    #[inline(always)]
    fn kernel(&self) -> AnyKernel<'_> {
        let placement =
            Placement { frame: Frame::IDENTITY, elevation: 0.0, aim: self.aim, scale: self.scale };
        self.skill.0.shape.kernel(&placement)
    }
}

/// The bodies as the areas last saw them, by slot. A member is a slot of these.
#[derive(Clone, Default)]
struct BodyCache {
    hits: Vec<Hit>,
    positions: Vec<[f32; 2]>,
    radii: Vec<f32>,
    /// The crowd, its cursor among the changes, and its count of walks; `None` while nothing is kept.
    as_of: Option<(Stamp, u64, u64)>,
    /// For how many ticks there has been no area.
    idle_ticks: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Areas {
    areas: Vec<Area>,
    details: Vec<Option<Details>>,
    tree: Tree,
    len: usize,
    /// How many places are in the order of space. Newer areas follow those.
    packed: usize,
    /// In how many ticks they have moved since.
    drifts: u32,
    /// What any of them minds, or did.
    relevant_changes: u8,
    filtered_layers: Layers,
    /// Some may have ended.
    dirty: Vec<CastHandle>,
    /// Those that a second tick at one time has left with members that may be outside their boxes.
    outdated: HashSet<CastHandle>,
    /// When those end that do.
    ends: BinaryHeap<Reverse<(Nanos, u64)>>,
    body_cache: BodyCache,
    pub members: Members,
    has_walls: bool,
    cpu: Cpu,
}

impl Areas {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it keeps up with a crowd by its log.
    pub fn follows_changes(&self) -> bool {
        self.body_cache.as_of.is_some()
    }

    #[inline(always)]
    fn details(&self, cast: CastHandle) -> Option<&Details> {
        self.details.get(cast.0.slot())?.as_ref().filter(|details| details.cast == cast)
    }

    #[inline(always)]
    pub fn has(&self, cast: CastHandle) -> bool {
        self.details(cast).is_some()
    }

    /// Its area, unless it has none or that is dirty.
    #[inline(always)]
    fn clean(&self, cast: CastHandle) -> Option<(&Area, &Details)> {
        let details = self.details(cast)?;
        Some((&self.areas[details.place as usize], details)).filter(|(area, _)| !area.is_idle())
    }

    /// Where a cast stands. A tick moves an area without touching its flight.
    #[inline]
    pub fn placement_of(&self, flight: &Flight) -> Placement {
        match self.clean(flight.handle) {
            Some((area, details)) => {
                Placement { frame: area.now, elevation: details.elevation, ..flight.placement }
            }
            None => flight.placement,
        }
    }

    #[cfg(feature = "snapshot")]
    pub fn eye_of(&self, flight: &Flight) -> f32 {
        self.clean(flight.handle).map_or(flight.eye, |(_, details)| details.eye)
    }

    /// Brings a flight to where its area is, if that is clean, and returns the filters that its candidates
    /// have yet to pass.
    #[inline(always)]
    pub fn update(&self, flight: &mut Flight) -> Option<Filters> {
        let (area, details) = self.clean(flight.handle)?;
        (flight.placement.frame, flight.placement.elevation) = (area.now, details.elevation);
        flight.eye = details.eye;
        Some(details.filters)
    }

    /// Makes the next test of a cast's area, if it has one, ask the crowd anew.
    pub fn invalidate(&mut self, flight: &mut Flight) {
        if self.update(flight).is_some()
            && let Some(&Details { place, .. }) = self.details(flight.handle)
        {
            self.areas[place as usize].flags |= flag::DIRTY;
            self.dirty.push(flight.handle);
        }
    }

    /// Takes in a cast that has just asked the crowd anew, or has been restored.
    pub fn register(&mut self, cast: &mut CastMut, view: View, is_dirty: bool) {
        let (skill, placement, slot) = (cast.skill, cast.placement, cast.handle.0.slot());
        let Some(pulses) = skill.pulses() else { return };
        self.ensure_body_cache(&view);
        let query @ Query { targeting, .. } = cast.query();
        let orbits =
            cast.anchor.is_some() && (skill.follow == Follow::Facing || cast.step_forward() != 0.0);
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
            relevant_changes: dirty::PLACE
                | dirty::WALK
                | when(targeting.limits_elevation(), dirty::ELEVATION)
                | when(targeting.group_kinds() != 0, dirty::GROUPS),
        };
        let place = self.place_for(cast, &area);
        self.areas[place] = area;
        self.tree.set(place, area.bounds());
        (self.relevant_changes, self.filtered_layers) = (
            self.relevant_changes | area.relevant_changes,
            self.filtered_layers | targeting.layers.filtered(),
        );
        self.details.resize(self.details.len().max(slot + 1), None);
        let details = self.details[slot].get_or_insert_with(|| Details {
            cast: cast.handle,
            order: cast.precedence.root,
            place: 0,
            elevation: 0.0,
            eye: 0.0,
            filters: Filters::NONE,
            layers: targeting.layers,
            filtered_layers: targeting.layers.filtered(),
            skill: cast.owned_skill.clone(),
            aim: 0.0,
            scale: 1.0,
        });
        (details.place, details.elevation, details.eye) =
            (place as u32, placement.elevation, cast.eye);
        (details.aim, details.scale, details.filters) =
            (placement.aim, placement.scale, Filters::after_overlap(view, &query));
        self.dirty.extend(is_dirty.then_some(cast.handle));
    }

    #[inline]
    pub fn add_member(&mut self, flight: &Flight, slot: u32, crowd: &Crowd) {
        self.ensure_body_cache(crowd);
        self.members.insert(flight.slot(), slot);
    }

    /// Adds bodies, and drops from the list those that are members already.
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

    /// Its old place, unless it is new or has jumped away from its neighbours.
    fn place_for(&mut self, cast: &CastMut, area: &Area) -> usize {
        match self.details(cast.handle).map(|details| details.place as usize) {
            Some(place)
                if place >= self.packed
                    || (Area { was: self.areas[place].now, ..*area }).step() <= area.reach() =>
            {
                return place;
            }
            Some(place) => self.vacate(place),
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

    fn vacate(&mut self, place: usize) {
        self.areas[place] = Area::VACANT;
        self.tree.leaves_mut()[place / BLOCK].set(place % BLOCK, Bounds::EMPTY);
    }

    /// Drops the area of a cast that has ended, if it has one.
    #[inline]
    pub fn remove(&mut self, flight: &Flight) {
        self.members.clear(flight.slot());
        if let Some(&Details { place, .. }) = self.details(flight.handle) {
            self.vacate(place as usize);
            self.details[flight.handle.0.slot()] = None;
            self.len -= 1;
        }
    }

    /// Puts the areas in the order of space anew, if so many have come, gone or drifted that it pays.
    fn repack(&mut self, points: &mut Vec<([f32; 2], u32)>, spare: &mut Vec<Area>) {
        /// After so many steps, neighbours may have parted. Set by `context`.
        const MAX_DRIFTS: u32 = 64;
        let newcomers = self.areas.len() - self.packed;
        let is_hollow = self.areas.len() > 2 * self.len + 8 * BLOCK * BLOCK;
        if newcomers <= 2 * self.packed.isqrt() && self.drifts < MAX_DRIFTS && !is_hollow {
            return;
        }
        // Only areas of about one size can share the bodies around them.
        let class = |area: &Area| area.reach().to_bits() >> 24;
        let living = self.areas.iter().zip(0..).filter(|(area, _)| !area.has(flag::VACANT));
        points.clear();
        points.extend(living.map(|(area, place)| (area.now.origin(), place)));
        points.sort_unstable_by_key(|&(_, place)| class(&self.areas[place as usize]));
        spare.clear();
        for points in points.chunk_by_mut(|a, b| {
            class(&self.areas[a.1 as usize]) == class(&self.areas[b.1 as usize])
        }) {
            tree::pack(points);
            spare.extend(points.iter().map(|&(_, place)| self.areas[place as usize]));
            spare.resize(
                spare.len().next_multiple_of(if points.len() > BLOCK * BLOCK {
                    BLOCK * BLOCK
                } else {
                    BLOCK
                }),
                Area::VACANT,
            );
        }
        std::mem::swap(&mut self.areas, spare);
        (self.packed, self.drifts) = (self.areas.len(), 0);
        self.tree.clear();
        self.tree.grow(self.packed);
        for (place, area) in
            self.areas.iter().enumerate().filter(|(_, area)| !area.has(flag::VACANT))
        {
            self.tree.leaves_mut()[place / BLOCK].set(place % BLOCK, area.bounds());
            self.details[area.cast as usize]
                .iter_mut()
                .for_each(|details| details.place = place as u32);
        }
        self.tree.refit();
    }
}
