//! Keeping the areas up with the crowd: reading its log, following the carriers, and marking areas dirty.

use super::area_queue::AreaQueue;
use super::change_set::{Changed, REPLACED};
use super::crossings::CrossingScan;
use super::tree::Bounds;
use super::{Area, Areas, BodyCache, NOBODY, flag};
use crate::crowd::View;
use crate::crowd::changes::{Change, dirty};
use crate::flight::state::{CastMut, Casts, HitRecords, Outcome, Record};
use crate::geometry::plane::difference;
use crate::simd::{BLOCK, set_bits, with_lanes};
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Hit, Layers};
use std::cmp::Reverse;

/// So long after the last area has ended, the copy of the bodies is no longer kept up.
const MAX_IDLE_TICKS: u32 = 200;
/// A walker takes as long to find the areas around it as so many areas take to look around them.
const AREAS_PER_WALKER: usize = 16;

/// Keeps a member that was removed until its area's next test.
pub(super) fn record_removed_member(
    hit_records: &mut HitRecords,
    cast: &mut CastMut,
    (body, squared_distance): (Hit, f64),
) {
    hit_records
        .set(&mut cast.records, Record { body, outcome: Outcome::Hit, time: 0, squared_distance });
}

impl BodyCache {
    /// Lines of sight end at the centres or flanks of bodies, which may lie so far outside an area.
    pub fn sight_margin(&self) -> f32 {
        // As bits, which the compiler can take in lanes. The radius of a hole is NaN.
        let bits = self
            .radii
            .iter()
            .map(|&radius| if radius >= 0.0 { radius.to_bits() as i32 } else { 0 });
        2.0 * f32::from_bits(bits.fold(0, i32::max) as u32)
    }

    /// A member, and the square of its distance from a point.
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
        let (body_cache, bodies) = (&mut self.body_cache, &crowd.bodies);
        self.has_walls = !crowd.walls.is_empty();
        body_cache.hits.clone_from(&bodies.hits);
        body_cache.positions.clone_from(&bodies.positions);
        body_cache.radii.clone_from(&bodies.radii);
        // A restored crowd may be in the midst of its walks.
        let restarts = crowd.previous.restarts
            - u64::from(!crowd.previous.has_tick_ended && crowd.previous.is_tracked);
        (body_cache.as_of, self.cpu) =
            (Some((crowd.stamp(), crowd.changes.end(), restarts)), crowd.cpu);
    }

    /// Fills the lists of pairs, and says whether there are areas to do that for.
    pub(super) fn find_candidates(
        &mut self,
        casts: &mut Casts,
        view: View,
        now: Nanos,
        (area_queue, hit_records): (&mut AreaQueue, &mut HitRecords),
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
        area_queue.changed.start(view.bodies.slots().max(self.body_cache.hits.len()));
        self.expire(casts, now);

        let (walks, is_same_crowd) =
            (view.previous.restarts.wrapping_sub(restarts), stamp.crowd == view.stamp().crowd);
        // The first wall may come between an area and its carrier.
        let has_first_wall =
            !std::mem::replace(&mut self.has_walls, !view.walls.is_empty()) && self.has_walls;
        let can_follow = is_same_crowd && !has_first_wall && walks <= 1;
        let Some(log) = view.changes.since(cursor).filter(|_| can_follow) else {
            area_queue.has_moves = true;
            self.start_over(casts, view, &mut area_queue.changed, hit_records);
            return true;
        };
        let has_walks = walks == 1 && !view.previous.is_at_rest();
        // A few walkers are quicker to find their areas than all areas to look around them.
        let are_walkers_few = has_walks
            && view.previous.has_fewer_walkers(self.len / AREAS_PER_WALKER, &view.bodies.positions);
        self.read_log(log, view, [has_walks, are_walkers_few], &mut area_queue.changed);
        area_queue.has_moves = has_walks || !area_queue.changed.slots.is_empty();
        if area_queue.has_moves {
            self.repack(&mut area_queue.points, &mut area_queue.spare);
            self.invalidate_after_mass_change(casts, view, &area_queue.changed);
            self.follow_carriers(casts, view, &area_queue.changed);
            self.record_removed_members_of_dirty_areas(casts, &mut area_queue.changed, hit_records);
            self.look_around_changes(view, area_queue);
            if has_walks {
                self.drifts += u32::from(!are_walkers_few);
                CrossingScan::all(
                    self,
                    view,
                    &mut area_queue.scans,
                    [are_walkers_few, is_parallel],
                );
            }
        }
        self.invalidate_near_doors(casts, &area_queue.changed.doors);
        self.catch_up(view, &area_queue.changed, has_walks && !are_walkers_few);
        true
    }

    /// An area that ends in this tick takes a turn for that.
    fn expire(&mut self, casts: &mut Casts, now: Nanos) {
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
        if self.ends.len() > 2 * self.len + 64 {
            self.ends
                .retain(|&Reverse((_, bits))| cast(bits).and_then(|it| casts.get(it)).is_some());
        }
    }

    fn invalidate_at(&mut self, casts: &mut Casts, place: usize) {
        let area = &self.areas[place];
        let details = self.details[area.cast as usize].as_ref().filter(|_| !area.is_idle());
        if let Some(mut cast) = details.and_then(|details| casts.get_mut(details.cast)) {
            self.invalidate(&mut cast);
        }
    }

    /// For a crowd whose changes are not known.
    #[cold]
    fn start_over(
        &mut self,
        casts: &mut Casts,
        view: View,
        changed: &mut Changed,
        hit_records: &mut HitRecords,
    ) {
        (0..self.areas.len()).for_each(|place| self.invalidate_at(casts, place));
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
        [has_walks, are_walkers_few]: [bool; 2],
        changed: &mut Changed,
    ) {
        let BodyCache { hits, positions, radii, .. } = &mut self.body_cache;
        let known = hits.len();
        hits.extend_from_slice(&view.bodies.hits[known..]);
        positions.extend_from_slice(&view.bodies.positions[known..]);
        radii.extend_from_slice(&view.bodies.radii[known..]);
        for change in log {
            match *change {
                Change::Body { slot, kind: dirty::PLACE, .. } => {
                    let is_replaced = slot as usize >= known
                        || hits[slot as usize].handle != view.bodies.handles[slot as usize];
                    changed.add(
                        slot,
                        dirty::PLACE | if is_replaced { REPLACED } else { 0 },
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
            fast_movers.for_each(|slot| changed.add(slot, dirty::PLACE, Layers::NONE));
        }
        if are_walkers_few {
            for (first, bits) in view.previous.walkers(&view.bodies.positions) {
                set_bits(bits)
                    .for_each(|bit| changed.add((first + bit) as u32, dirty::WALK, Layers::NONE));
            }
        }
    }

    /// Once much of the crowd has changed in a way that an area minds, asking anew is quicker.
    fn invalidate_after_mass_change(&mut self, casts: &mut Casts, view: View, changed: &Changed) {
        let most = view.len() / 4 + 64;
        if changed.slots.len() <= most {
            return;
        }
        let count = |kind: u8| {
            changed.slots.iter().filter(|&&slot| changed.kinds[slot as usize] & kind != 0).count()
        };
        let kinds = [dirty::PLACE, dirty::ELEVATION, dirty::GROUPS, dirty::LAYERS];
        let swamped =
            kinds.into_iter().filter(|&kind| count(kind) > most).fold(0, |all, kind| all | kind);
        let walls_have_heights = view.walls.has_height_limits();
        for place in 0..self.areas.len() {
            if (self.areas[place].relevant_changes_with_walls(walls_have_heights) | dirty::LAYERS)
                & swamped
                != 0
            {
                self.invalidate_at(casts, place);
            }
        }
    }

    fn follow_carriers(&mut self, casts: &mut Casts, view: View, changed: &Changed) {
        let positions = &view.bodies.positions;
        for place in 0..self.areas.len() {
            let area = &mut self.areas[place];
            area.was = area.now;
            if (area.carrier == NOBODY) | area.is_idle() {
                continue;
            }
            let kinds = changed.kinds[area.carrier as usize] & (dirty::PLACE | dirty::ELEVATION);
            if (kinds != 0) | area.has(flag::ORBITS) {
                self.follow_changed_carrier(casts, view, place, kinds);
            } else {
                [area.now.x, area.now.y] = positions[area.carrier as usize];
            }
            self.tree.leaves_mut()[place / BLOCK].set(place % BLOCK, self.areas[place].bounds());
        }
        self.tree.refit();
    }

    #[inline(never)]
    fn follow_changed_carrier(&mut self, casts: &mut Casts, view: View, place: usize, kinds: u8) {
        let area = &mut self.areas[place];
        if kinds & area.relevant_changes_with_walls(view.walls.has_height_limits()) != 0 {
            return self.invalidate_at(casts, place);
        }
        let Some(details) = &mut self.details[area.cast as usize] else { return };
        if !area.has(flag::ORBITS) {
            [area.now.x, area.now.y] = view.position(area.carrier);
        } else if let Some(mut cast) = casts.get_mut(details.cast)
            && cast.follow_anchor(view).is_ok()
        {
            area.now = cast.placement.frame;
        }
        (details.elevation, details.eye) =
            (view.elevation(area.carrier), view.height(area.carrier));
    }

    /// The members of a dirty area may be anywhere, so it looks through them itself.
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
                record_removed_member(hit_records, &mut cast, member);
            }
        }
    }

    fn invalidate_near_doors(&mut self, casts: &mut Casts, doors: &[[[f32; 2]; 2]]) {
        let sight_margin = if doors.is_empty() { 0.0 } else { self.body_cache.sight_margin() };
        for &corners in doors {
            let Self { areas, details, tree, dirty: dirty_casts, cpu, .. } = self;
            let first = dirty_casts.len();
            with_lanes!(*cpu, |lanes| tree.overlapping(
                lanes,
                Bounds::around(corners, [sight_margin; 4]),
                |place| {
                    let area = &areas[place];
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

    fn catch_up(&mut self, view: View, changed: &Changed, copies_positions: bool) {
        let (body_cache, bodies) = (&mut self.body_cache, &view.bodies);
        if copies_positions {
            body_cache.positions.copy_from_slice(&bodies.positions);
        }
        for slot in changed.slots.iter().map(|&slot| slot as usize) {
            (body_cache.hits[slot], body_cache.positions[slot], body_cache.radii[slot]) =
                (bodies.hits[slot], bodies.positions[slot], bodies.radii[slot]);
        }
        (body_cache.as_of, self.cpu) =
            (Some((view.stamp(), view.changes.end(), view.previous.restarts)), view.cpu);
    }
}

impl Area {
    /// Elevations matter to sight if some wall has a bottom or a top.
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
