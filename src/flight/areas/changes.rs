//! Keeps the areas in sync with the crowd: reads its change log, follows the carriers, and marks
//! areas dirty.

use super::area_queue::AreaQueue;
use super::change_set::{Changed, REPLACED};
use super::crossings::CrossingScan;
use super::tree::Bounds;
use super::{Area, Areas, BodyCache, NOBODY, flag};
use crate::crowd::View;
use crate::crowd::changes::{Change, dirty};
use crate::flight::state::{Casts, HitRecords, Record};
use crate::geometry::plane::difference;
use crate::simd::{BLOCK, set_bits, with_lanes};
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Hit, Layers};
use std::cmp::Reverse;

/// The body cache is switched off after this many ticks without an area.
const MAX_IDLE_TICKS: u32 = 200;
/// Small lists and crowds stay below the thresholds that add this, and so skip the bulk work.
const SMALL_COUNT: usize = 64;
/// One walker's BVH query costs about as much as the crossing scan of this many areas.
const AREAS_PER_WALKER: usize = 16;

impl BodyCache {
    /// How far outside an area a line of sight can end: at the centre or flank of the largest body.
    pub fn sight_margin(&self) -> f32 {
        // Take the maximum as integers, which the compiler can vectorise. A vacant slot's radius is
        // NaN.
        let bits = self
            .radii
            .iter()
            .map(|&radius| if radius >= 0.0 { radius.to_bits() as i32 } else { 0 });
        2.0 * f32::from_bits(bits.fold(0, i32::max) as u32)
    }

    #[inline]
    pub fn bounds(&self, slot: u32) -> Bounds {
        Bounds::around([self.positions[slot as usize]; 2], [self.radii[slot as usize]; 4])
    }

    /// A member, and its squared distance from a point.
    #[inline]
    pub fn member(&self, slot: u32, from: [f32; 2]) -> (Hit, f64) {
        let [x, y] = difference(self.positions[slot as usize], from);
        (self.hits[slot as usize], x * x + y * y)
    }
}

impl Areas {
    #[inline]
    pub(super) fn ensure_body_cache(&mut self, crowd: &Crowd) {
        if self.body_cache.as_of.is_none() {
            self.fill_body_cache(crowd);
        }
    }

    fn fill_body_cache(&mut self, crowd: &Crowd) {
        let body_cache = &mut self.body_cache;
        let bodies = &crowd.bodies;
        self.has_walls = !crowd.walls.is_empty();
        body_cache.hits.clone_from(&bodies.hits);
        body_cache.positions.clone_from(&bodies.positions);
        body_cache.radii.clone_from(&bodies.radii);
        // A restored crowd may be in the middle of a tick, whose walks are yet to be seen.
        let restarts = crowd.previous.restarts
            - u64::from(!crowd.previous.has_tick_ended && crowd.previous.is_tracked);
        body_cache.as_of = Some((crowd.stamp(), crowd.changes.end(), restarts));
        self.cpu = crowd.cpu;
    }

    /// Runs the areas' broad phase, which fills `area_queue`'s lists of pairs. Returns false if the
    /// body cache is off, and so there are no areas.
    pub(super) fn find_candidates(
        &mut self,
        casts: &mut Casts,
        view: View,
        now: Nanos,
        area_queue: &mut AreaQueue,
        hit_records: &mut HitRecords,
        is_parallel: bool,
    ) -> bool {
        self.body_cache.idle_ticks =
            if self.is_empty() { self.body_cache.idle_ticks.saturating_add(1) } else { 0 };
        if self.body_cache.idle_ticks > MAX_IDLE_TICKS {
            self.body_cache.as_of = None;
        }
        let Some((stamp, cursor, restarts)) = self.body_cache.as_of else { return false };
        area_queue.pairs.clear();
        area_queue.gone.clear();
        area_queue.scans.iter_mut().for_each(|scan| scan.pairs.clear());
        area_queue.changed.reset(view.bodies.slots().max(self.body_cache.hits.len()));
        self.invalidate_expiring(casts, now);
        self.repack(&mut area_queue.points, &mut area_queue.spare);

        let ticks_passed = view.previous.restarts.wrapping_sub(restarts);
        let is_same_crowd = stamp.crowd == view.stamp().crowd;
        // The crowd's first wall may come between an area and its carrier.
        let has_first_wall =
            !std::mem::replace(&mut self.has_walls, !view.walls.is_empty()) && self.has_walls;
        let can_use_log = is_same_crowd && !has_first_wall && ticks_passed <= 1;
        let Some(log) = view.changes.since(cursor).filter(|_| can_use_log) else {
            area_queue.has_moves = true;
            self.invalidate_all(casts, view, &mut area_queue.changed, hit_records);
            return true;
        };
        let has_walks = ticks_passed == 1 && !view.previous.is_at_rest();
        // With few walkers, a BVH query for each is cheaper than a crossing scan of every area.
        let are_walkers_few = has_walks
            && view.previous.has_fewer_walkers(self.len / AREAS_PER_WALKER, &view.bodies.positions);
        self.read_log(log, view, has_walks, are_walkers_few, &mut area_queue.changed);
        area_queue.has_moves = has_walks || !area_queue.changed.slots.is_empty();
        if area_queue.has_moves {
            self.invalidate_after_mass_change(casts, view, &area_queue.changed);
            self.follow_carriers(casts, view, &area_queue.changed);
            self.record_removed_members_of_dirty_areas(casts, &mut area_queue.changed, hit_records);
            self.pair_changed_bodies(view, area_queue);
            if has_walks {
                self.ticks_since_repack += u32::from(!are_walkers_few);
                CrossingScan::scan_all(
                    self,
                    view,
                    &mut area_queue.scans,
                    are_walkers_few,
                    is_parallel,
                );
            }
        }
        self.invalidate_near_doors(casts, &area_queue.changed.doors);
        self.update_body_cache(view, &area_queue.changed, has_walks && !are_walkers_few);
        true
    }

    /// Marks the areas that end in this tick as dirty, so that they are queued.
    fn invalidate_expiring(&mut self, casts: &mut Casts, now: Nanos) {
        let cast = |bits: u64| CastHandle::from_bits(bits);
        while let Some(&Reverse((_, bits))) =
            self.ends.peek().filter(|Reverse((ends, _))| *ends <= now)
        {
            self.ends.pop();
            cast(bits)
                .and_then(|it| casts.get_mut(it))
                .into_iter()
                .for_each(|mut it| self.invalidate(&mut it));
        }
        if self.ends.len() > 2 * self.len + SMALL_COUNT {
            self.ends
                .retain(|&Reverse((_, bits))| cast(bits).and_then(|it| casts.get(it)).is_some());
        }
    }

    fn invalidate_at(&mut self, casts: &mut Casts, index: usize) {
        let area = &self.areas[index];
        let details =
            self.details[area.cast as usize].as_ref().filter(|_| !area.is_vacant_or_dirty());
        if let Some(mut cast) = details.and_then(|details| casts.get_mut(details.cast)) {
            self.invalidate(&mut cast);
        }
    }

    /// The fallback when the change log cannot tell what has changed.
    #[cold]
    fn invalidate_all(
        &mut self,
        casts: &mut Casts,
        view: View,
        changed: &mut Changed,
        hit_records: &mut HitRecords,
    ) {
        (0..self.areas.len()).for_each(|index| self.invalidate_at(casts, index));
        for (_, slot) in
            self.body_cache.hits.iter().zip(0..).filter(|(hit, _)| !view.contains(hit.handle))
        {
            changed.add(slot, REPLACED, Layers::NONE);
        }
        self.record_removed_members_of_dirty_areas(casts, changed, hit_records);
        self.fill_body_cache(&view);
    }

    fn read_log(
        &mut self,
        log: &[Change],
        view: View,
        has_walks: bool,
        are_walkers_few: bool,
        changed: &mut Changed,
    ) {
        let BodyCache { hits, positions, radii, .. } = &mut self.body_cache;
        let known = hits.len();
        hits.extend_from_slice(&view.bodies.hits[known..]);
        positions.extend_from_slice(&view.bodies.positions[known..]);
        radii.extend_from_slice(&view.bodies.radii[known..]);
        for change in log {
            match *change {
                Change::Body { slot, kind: dirty::GEOMETRY, .. } => {
                    let is_replaced = slot as usize >= known
                        || hits[slot as usize].handle != view.bodies.handles[slot as usize];
                    changed.add(
                        slot,
                        dirty::GEOMETRY | if is_replaced { REPLACED } else { 0 },
                        Layers::NONE,
                    );
                }
                Change::Body { kind: dirty::LAYERS, layers, .. }
                    if !layers.intersects(self.filtered_layers) => {}
                Change::Body { slot, kind, layers } => changed.add(slot, kind, layers),
                Change::Door(corners) => changed.doors.push(corners),
            }
        }
        if has_walks {
            let fast_movers =
                view.previous.fast_movers(view.previous.move_bounds(view.index.lattice()));
            fast_movers.for_each(|slot| changed.add(slot, dirty::GEOMETRY, Layers::NONE));
        }
        if are_walkers_few {
            for (first, bits) in view.previous.walkers(&view.bodies.positions) {
                set_bits(bits)
                    .for_each(|bit| changed.add((first + bit) as u32, dirty::WALK, Layers::NONE));
            }
        }
    }

    /// Once over a quarter of the crowd has changed in a way that affects an area, a full test is
    /// cheaper.
    fn invalidate_after_mass_change(&mut self, casts: &mut Casts, view: View, changed: &Changed) {
        let threshold = view.len() / 4 + SMALL_COUNT;
        if changed.slots.len() <= threshold {
            return;
        }
        let count = |kind: u8| {
            changed.slots.iter().filter(|&&slot| changed.kinds[slot as usize] & kind != 0).count()
        };
        let kinds =
            [dirty::GEOMETRY, dirty::ELEVATION, dirty::GROUPS, dirty::VALUES, dirty::LAYERS];
        let mass_changes = kinds
            .into_iter()
            .filter(|&kind| count(kind) > threshold)
            .fold(0, |all, kind| all | kind);
        let walls_have_heights = view.walls.has_height_limits();
        for index in 0..self.areas.len() {
            if (self.areas[index].relevant_changes_with_walls(walls_have_heights) | dirty::LAYERS)
                & mass_changes
                != 0
            {
                self.invalidate_at(casts, index);
            }
        }
    }

    fn follow_carriers(&mut self, casts: &mut Casts, view: View, changed: &Changed) {
        let positions = &view.bodies.positions;
        for index in 0..self.areas.len() {
            let area = &mut self.areas[index];
            area.was = area.now;
            if (area.carrier == NOBODY) | area.is_vacant_or_dirty() {
                continue;
            }
            let kinds = changed.kinds[area.carrier as usize] & (dirty::GEOMETRY | dirty::ELEVATION);
            if (kinds != 0) | area.has(flag::ORBITS) {
                self.follow_changed_carrier(casts, view, index, kinds);
            } else {
                [area.now.x, area.now.y] = positions[area.carrier as usize];
            }
            self.tree.leaves_mut()[index / BLOCK].set(index % BLOCK, self.areas[index].bounds());
        }
        self.tree.refit();
    }

    #[inline(never)]
    fn follow_changed_carrier(&mut self, casts: &mut Casts, view: View, index: usize, kinds: u8) {
        let area = &mut self.areas[index];
        if kinds & area.relevant_changes_with_walls(view.walls.has_height_limits()) != 0 {
            return self.invalidate_at(casts, index);
        }
        let Some(details) = &mut self.details[area.cast as usize] else { return };
        if !area.has(flag::ORBITS) {
            [area.now.x, area.now.y] = view.position(area.carrier);
        } else if let Some(mut cast) = casts.get_mut(details.cast)
            && cast.follow_anchor(view).is_ok()
        {
            area.now = cast.placement.frame;
        }
        details.elevation = view.elevation(area.carrier);
        details.eye = view.height(area.carrier);
    }

    /// A dirty area's members may lie outside its AABB, so the BVH cannot find the removed ones.
    /// This scans its member set instead.
    fn record_removed_members_of_dirty_areas(
        &mut self,
        casts: &mut Casts,
        changed: &mut Changed,
        hit_records: &mut HitRecords,
    ) {
        let Changed { slots, kinds, lost, .. } = changed;
        if !slots.iter().any(|&slot| kinds[slot as usize] & REPLACED != 0) {
            return;
        }
        for &handle in &self.dirty {
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            lost.extend(
                self.members.iter(cast.slot()).filter(|&slot| kinds[slot as usize] & REPLACED != 0),
            );
            for slot in lost.drain(..) {
                self.members.remove(cast.slot(), slot);
                let member = self.body_cache.member(slot, cast.placement.position());
                // The area's next test reports its exit.
                hit_records.set(&mut cast.records, Record::of_member(member));
            }
        }
    }

    fn invalidate_near_doors(&mut self, casts: &mut Casts, doors: &[[[f32; 2]; 2]]) {
        let sight_margin = if doors.is_empty() { 0.0 } else { self.body_cache.sight_margin() };
        for &corners in doors {
            let Self { areas, details, tree, dirty: dirty_casts, cpu, .. } = self;
            // The nearby casts are staged at the end of the dirty list, and removed again below.
            let first = dirty_casts.len();
            with_lanes!(*cpu, |lanes| tree.overlapping(
                lanes,
                Bounds::around(corners, [sight_margin; 4]),
                |index| {
                    let area = &areas[index];
                    let details = details[area.cast as usize]
                        .as_ref()
                        .filter(|_| area.has(flag::BLOCKED_BY_WALLS));
                    dirty_casts.extend(details.map(|details| details.cast));
                }
            ));
            let last = self.dirty.len();
            for near in first..last {
                casts
                    .get_mut(self.dirty[near])
                    .into_iter()
                    .for_each(|mut cast| self.invalidate(&mut cast));
            }
            self.dirty.drain(first..last);
        }
    }

    fn update_body_cache(&mut self, view: View, changed: &Changed, copies_positions: bool) {
        let body_cache = &mut self.body_cache;
        let bodies = &view.bodies;
        if copies_positions {
            body_cache.positions.copy_from_slice(&bodies.positions);
        }
        for slot in changed.slots.iter().map(|&slot| slot as usize) {
            body_cache.hits[slot] = bodies.hits[slot];
            body_cache.positions[slot] = bodies.positions[slot];
            body_cache.radii[slot] = bodies.radii[slot];
        }
        body_cache.as_of = Some((view.stamp(), view.changes.end(), view.previous.restarts));
        self.cpu = view.cpu;
    }
}

impl Area {
    /// `relevant_changes`, plus elevation if walls block this area and some wall has a bottom or a
    /// top.
    #[inline(always)]
    pub(super) fn relevant_changes_with_walls(&self, walls_have_heights: bool) -> u8 {
        self.relevant_changes
            | if walls_have_heights & self.has(flag::BLOCKED_BY_WALLS) {
                dirty::ELEVATION
            } else {
                0
            }
    }
}
