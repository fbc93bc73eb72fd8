//! Keeping the areas up with the crowd: reading its log, following the carriers, and marking areas dirty.

use super::crossings::Scan;
use super::tree::Bounds;
use super::turns::Turns;
use super::{Area, Areas, NOBODY, Seen, flag};
use crate::crowd::View;
use crate::crowd::changes::{Change, dirty};
use crate::flight::state::{Active, Casts, Memory, Outcome, Record};
use crate::geometry::plane::difference;
use crate::simd::{BLOCK, set_bits, with_lanes};
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Hit, Layers};
use std::cmp::Reverse;

/// The slot of a changed body had another before.
pub(super) const REPLACED: u8 = 1 << 7;
/// So long after the last area has ended, the copy of the bodies is no longer kept up.
const MOST_IDLE_TICKS: u32 = 200;
/// A walker takes as long to find the areas around it as so many areas take to look around them.
const AREAS_A_WALKER: usize = 16;

/// What has changed since the last tick, each body once.
#[derive(Clone, Default)]
pub(super) struct Changed {
    pub slots: Vec<u32>,
    /// By slot: the kinds of change, and the layers that were flipped.
    pub kinds: Vec<u8>,
    pub layers: Vec<Layers>,
    doors: Vec<[[f32; 2]; 2]>,
    /// The members of one area that were removed.
    lost: Vec<u32>,
    /// The place of an area, and a body near it that was removed.
    pub near_gone: Vec<(u32, u32)>,
}

impl Changed {
    #[inline]
    fn add(&mut self, slot: u32, kind: u8, layers: Layers) {
        if self.kinds[slot as usize] == 0 {
            self.slots.push(slot);
            self.layers[slot as usize] = Layers::NONE;
        }
        self.kinds[slot as usize] |= kind;
        self.layers[slot as usize] |= layers;
    }

    fn start(&mut self, slots: usize) {
        self.slots.drain(..).for_each(|slot| self.kinds[slot as usize] = 0);
        self.kinds.resize(slots.max(self.kinds.len()), 0);
        self.layers.resize(self.kinds.len(), Layers::NONE);
        self.doors.clear();
    }
}

/// Keeps a member that was removed until its area's next test.
pub(super) fn keep_gone(
    memory: &mut Memory,
    cast: &mut Active,
    (body, squared_distance): (Hit, f64),
) {
    memory
        .set(&mut cast.records, Record { body, outcome: Outcome::Hit, time: 0, squared_distance });
}

impl Seen {
    /// Lines of sight end at the centres or flanks of bodies, which may lie so far outside an area.
    pub fn overhang(&self) -> f32 {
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
    pub(super) fn start_seeing(&mut self, crowd: &Crowd) {
        if self.seen.as_of.is_none() {
            self.see_all(crowd);
        }
    }

    fn see_all(&mut self, crowd: &Crowd) {
        let (seen, bodies) = (&mut self.seen, &crowd.bodies);
        self.has_walls = !crowd.walls.is_empty();
        seen.hits.clone_from(&bodies.hits);
        seen.positions.clone_from(&bodies.positions);
        seen.radii.clone_from(&bodies.radii);
        // A restored crowd may be in the midst of its walks.
        let restarts =
            crowd.trail.restarts - u64::from(!crowd.trail.is_closed && crowd.trail.is_kept);
        (seen.as_of, self.cpu) = (Some((crowd.stamp(), crowd.changes.end(), restarts)), crowd.cpu);
    }

    /// Fills the lists of pairs, and says whether there are areas to do that for.
    pub(super) fn find_candidates(
        &mut self,
        casts: &mut Casts,
        view: View,
        now: Nanos,
        (turns, memory): (&mut Turns, &mut Memory),
        is_parallel: bool,
    ) -> bool {
        self.seen.idle_ticks =
            if self.is_empty() { self.seen.idle_ticks.saturating_add(1) } else { 0 };
        if self.seen.idle_ticks > MOST_IDLE_TICKS {
            self.seen.as_of = None;
        }
        let Some((stamp, cursor, restarts)) = self.seen.as_of else { return false };
        turns.pairs.clear();
        turns.gone.clear();
        turns.scans.iter_mut().for_each(|scan| scan.pairs.clear());
        turns.changed.start(view.bodies.slots().max(self.seen.hits.len()));
        self.expire(casts, now);

        let (walks, is_same_crowd) =
            (view.trail.restarts.wrapping_sub(restarts), stamp.crowd == view.stamp().crowd);
        // The first wall may come between an area and its carrier.
        let has_first_wall =
            !std::mem::replace(&mut self.has_walls, !view.walls.is_empty()) && self.has_walls;
        let can_follow = is_same_crowd && !has_first_wall && walks <= 1 && !view.cpu.is_reference();
        let Some(log) = view.changes.since(cursor).filter(|_| can_follow) else {
            turns.has_moves = true;
            self.start_over(casts, view, &mut turns.changed, memory);
            return true;
        };
        let has_walks = walks == 1 && !view.trail.is_calm();
        // A few walkers are quicker to find their areas than all areas to look around them.
        let are_walkers_few = has_walks
            && view.trail.has_fewer_walkers(self.len / AREAS_A_WALKER, &view.bodies.positions);
        self.read_log(log, view, [has_walks, are_walkers_few], &mut turns.changed);
        turns.has_moves = has_walks || !turns.changed.slots.is_empty();
        if turns.has_moves {
            self.repack(&mut turns.points, &mut turns.spare);
            self.invalidate_swamped(casts, view, &turns.changed);
            self.follow_carriers(casts, view, &turns.changed);
            self.keep_gone_of_dirty(casts, &mut turns.changed, memory);
            self.look_around_changes(view, turns);
            if has_walks {
                self.drifts += u32::from(!are_walkers_few);
                Scan::all(self, view, &mut turns.scans, [are_walkers_few, is_parallel]);
            }
        }
        self.invalidate_near_doors(casts, &turns.changed.doors);
        self.catch_up(view, &turns.changed, has_walks && !are_walkers_few);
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
        memory: &mut Memory,
    ) {
        (0..self.areas.len()).for_each(|place| self.invalidate_at(casts, place));
        for (_, slot) in
            self.seen.hits.iter().zip(0..).filter(|(hit, _)| !view.contains(hit.handle))
        {
            changed.add(slot, REPLACED, Layers::NONE);
        }
        self.keep_gone_of_dirty(casts, changed, memory);
        self.see_all(&view);
    }

    fn read_log(
        &mut self,
        log: &[Change],
        view: View,
        [has_walks, are_walkers_few]: [bool; 2],
        changed: &mut Changed,
    ) {
        let Seen { hits, positions, radii, .. } = &mut self.seen;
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
                    if !layers.intersects(self.judged_layers) => {}
                Change::Body { slot, kind, layers } => changed.add(slot, kind, layers),
                Change::Door(corners) => changed.doors.push(corners),
            }
        }
        if has_walks {
            let fast_movers = view.trail.fast_movers(view.trail.walks(view.index.lattice()));
            fast_movers.for_each(|slot| changed.add(slot, dirty::PLACE, Layers::NONE));
        }
        if are_walkers_few {
            for (first, bits) in view.trail.walkers(&view.bodies.positions) {
                set_bits(bits)
                    .for_each(|bit| changed.add((first + bit) as u32, dirty::WALK, Layers::NONE));
            }
        }
    }

    /// Once much of the crowd has changed in a way that an area minds, asking anew is quicker.
    fn invalidate_swamped(&mut self, casts: &mut Casts, view: View, changed: &Changed) {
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
        let sees_levels = view.walls.has_bounds();
        for place in 0..self.areas.len() {
            if (self.areas[place].minded(sees_levels) | dirty::LAYERS) & swamped != 0 {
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
        if kinds & area.minded(view.walls.has_bounds()) != 0 {
            return self.invalidate_at(casts, place);
        }
        let Some(details) = &mut self.details[area.cast as usize] else { return };
        if !area.has(flag::ORBITS) {
            [area.now.x, area.now.y] = view.position(area.carrier);
        } else if let Some(mut cast) = casts.get_mut(details.cast)
            && cast.keep_to_anchor(view).is_ok()
        {
            area.now = cast.placement.frame;
        }
        (details.elevation, details.eye) =
            (view.elevation(area.carrier), view.height(area.carrier));
    }

    /// The members of a dirty area may be anywhere, so it looks through them itself.
    fn keep_gone_of_dirty(
        &mut self,
        casts: &mut Casts,
        changed: &mut Changed,
        memory: &mut Memory,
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
                let member = self.seen.member(slot, cast.placement.position());
                keep_gone(memory, &mut cast, member);
            }
        }
    }

    fn invalidate_near_doors(&mut self, casts: &mut Casts, doors: &[[[f32; 2]; 2]]) {
        let overhang = if doors.is_empty() { 0.0 } else { self.seen.overhang() };
        for &corners in doors {
            let Self { areas, details, tree, dirty: dirty_casts, cpu, .. } = self;
            let first = dirty_casts.len();
            with_lanes!(*cpu, |lanes| tree.overlapping(
                lanes,
                Bounds::around(corners, [overhang; 4]),
                |place| {
                    let area = &areas[place];
                    let details = details[area.cast as usize]
                        .as_ref()
                        .filter(|_| area.has(flag::MINDS_WALLS));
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
        let (seen, bodies) = (&mut self.seen, &view.bodies);
        if copies_positions {
            seen.positions.copy_from_slice(&bodies.positions);
        }
        for slot in changed.slots.iter().map(|&slot| slot as usize) {
            (seen.hits[slot], seen.positions[slot], seen.radii[slot]) =
                (bodies.hits[slot], bodies.positions[slot], bodies.radii[slot]);
        }
        (seen.as_of, self.cpu) =
            (Some((view.stamp(), view.changes.end(), view.trail.restarts)), view.cpu);
    }
}

impl Area {
    /// Elevations matter to sight if some wall has a bottom or a top.
    #[inline(always)]
    pub(super) fn minded(&self, sees_levels: bool) -> u8 {
        self.minds | if sees_levels & self.has(flag::MINDS_WALLS) { dirty::ELEVATION } else { 0 }
    }
}
