//! The candidates of one tick, by area, and the order in which the areas take their turns.

use super::changes::Changed;
use super::crossings::Scan;
use super::{Area, Details};
use crate::flight::state::{Casts, Phase, Precedence};
use crate::flight::tick::Tick;
use crate::search::{Search, Span};
use crate::simd::{Eight, with_lanes};
use crate::sort::SortOrder;
use crate::{CastHandle, Hit, limits};

/// Where a candidate is at the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    /// It is touched, and passes the filter on layers.
    Inside,
    /// It passes, and is not touched, but has not left either.
    InMargin,
    Outside,
    /// It has not left, but fails the filter on layers.
    WrongLayer,
    /// It has parts, which are judged one by one.
    Unsure,
    /// It was a member, and has been removed.
    Gone,
}

/// A body's slot, or for one that is gone its place in [`Turns::gone`], with its standing, and whether it
/// may have touched the area between the two ticks.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate(u32);

impl Candidate {
    const STANDING_SHIFT: u32 = 28;
    const MAY_TOUCH: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(slot: u32, standing: Standing, may_touch: bool) -> Self {
        const { assert!(limits::BODIES < 1 << Self::STANDING_SHIFT) };
        Self(
            slot | (standing as u32) << Self::STANDING_SHIFT
                | if may_touch { Self::MAY_TOUCH } else { 0 },
        )
    }

    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.0 % (1 << Self::STANDING_SHIFT)
    }

    #[inline(always)]
    pub fn standing(self) -> Standing {
        use Standing::*;
        [Inside, InMargin, Outside, WrongLayer, Unsure, Gone, Gone, Gone]
            [(self.0 >> Self::STANDING_SHIFT) as usize % 8]
    }

    #[inline(always)]
    pub fn may_touch(self) -> bool {
        self.0 & Self::MAY_TOUCH != 0
    }
}

impl Standing {
    #[inline(always)]
    pub fn of(is_touched: bool, is_within_margin: bool, passes: bool) -> Self {
        use Standing::*;
        let index =
            usize::from(is_touched) | usize::from(passes) << 1 | usize::from(is_within_margin) << 2;
        [Outside, Outside, Outside, Outside, WrongLayer, WrongLayer, InMargin, Inside][index]
    }
}

/// The slot of an area's cast, and one of its candidates.
pub(super) type Pair = (u32, Candidate);

#[derive(Clone, Default)]
pub(crate) struct Turns {
    /// One for each share of the areas that a thread may take.
    pub(super) scans: Vec<Scan>,
    pub(super) changed: Changed,
    /// Those that the bodies which have changed have found.
    pub(super) pairs: Vec<Pair>,
    /// Members that were removed, each with the square of its distance at the last test.
    pub(super) gone: Vec<(Hit, f64)>,
    pub(super) candidates: Vec<Candidate>,
    /// By the slot of a cast, until its candidates are taken.
    spans: Vec<[u32; 2]>,
    /// The slots of the casts that have any.
    touched: Vec<u32>,
    /// The first half of each one's precedence, and its cast.
    unordered: Vec<(u64, CastHandle)>,
    order: SortOrder,
    /// Whether any body has moved or changed.
    pub(super) has_moves: bool,
    /// The last first.
    queue: Vec<CastHandle>,
    /// For putting the areas in order.
    pub(super) points: Vec<([f32; 2], u32)>,
    pub(super) spare: Vec<Area>,
}

impl Turns {
    /// The precedence of the next turn. Its cast may have ended, and then has none.
    #[inline]
    pub fn peek(&mut self, casts: &Casts) -> Option<Precedence> {
        loop {
            let cast = *self.queue.last()?;
            match casts.get(cast).filter(|entry| entry.flight.due.is_none()) {
                Some(entry) => return Some(entry.flight.precedence),
                None => self.queue.pop(),
            };
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<CastHandle> {
        self.queue.pop()
    }

    /// Where [`candidates`](Self::candidates) has those of a cast. It gets them only once.
    #[inline]
    pub(super) fn take(&mut self, cast: CastHandle) -> Span {
        let [start, end] =
            self.spans.get_mut(cast.0.slot()).map(std::mem::take).unwrap_or_default();
        Span::of(start as usize, end as usize)
    }

    #[inline]
    fn of(&self, cast: CastHandle) -> &[Candidate] {
        let [start, end] = self.spans.get(cast.0.slot()).copied().unwrap_or_default();
        &self.candidates[start as usize..end as usize]
    }

    /// A counting sort of all pairs by their areas, which go in the order of their turns.
    fn group(&mut self, details: &[Option<Details>], dirty: &[CastHandle], casts: &Casts) {
        let Self { scans, pairs, candidates, spans, touched, unordered, .. } = self;
        spans.resize(details.len().max(spans.len()), [0; 2]);
        let lists = || scans.iter().map(|scan| &scan.pairs[..]).chain([&pairs[..]]);
        let (total, mut areas) = (lists().map(<[_]>::len).sum(), 0);
        touched.resize(touched.len().max(total + 1), 0);
        for list in lists() {
            for &(cast, _) in list {
                let [_, count] = &mut spans[cast as usize];
                touched[areas] = cast;
                areas += usize::from(*count == 0);
                *count += 1;
            }
        }
        let turn = |slot: usize| details[slot].as_ref().map(|it| (it.order, it.cast));
        unordered.clear();
        unordered.extend(touched[..areas].iter().filter_map(|&slot| turn(slot as usize)));
        let is_missing = |cast: &&CastHandle| spans[cast.0.slot()][1] == 0;
        unordered.extend(
            dirty
                .iter()
                .filter(is_missing)
                .filter_map(|&cast| turn(cast.0.slot()).filter(|it| it.1 == cast)),
        );

        let precedence = |cast: CastHandle| casts.get(cast).map(|entry| entry.flight.precedence);
        let spare_bits = casts.serials.leading_zeros().min(63);
        let order = self.order.of(
            unordered,
            |&(root, _)| root << spare_bits,
            |a, b| precedence(a.1).cmp(&precedence(b.1)),
        );
        self.queue.clear();
        self.queue.extend(order.map(|at| unordered[at].1));
        let mut end = 0;
        for cast in &self.queue {
            let span = &mut spans[cast.0.slot()];
            (*span, end) = ([end; 2], end + span[1]);
        }
        self.queue.reverse();
        candidates.resize(candidates.len().max(total), Candidate::default());
        for list in lists() {
            for &(cast, candidate) in list {
                let [_, end] = &mut spans[cast as usize];
                candidates[*end as usize] = candidate;
                *end += 1;
            }
        }
    }
}

impl Tick<'_> {
    /// Finds the areas that need a turn at the end of this tick, and what touches them before that.
    pub fn collect_turns(&mut self, casts: &mut Casts, search: &mut Search, is_parallel: bool) {
        let (areas, turns, view) =
            (&mut self.shared.areas, &mut self.buffers.turns, self.crowd.view());
        for (_, cast) in turns.unordered.drain(..) {
            turns.spans[cast.0.slot()] = [0; 2];
        }
        if !areas.find_candidates(
            casts,
            view,
            self.clock.now,
            (turns, &mut self.shared.memory),
            is_parallel,
        ) {
            return;
        }
        turns.group(&areas.details, &areas.dirty, casts);
        if self.clock.now == self.clock.last {
            return self.put_off_turns(casts);
        }
        self.shared.areas.dirty.clear();
        self.shared.areas.outdated.clear();
        for place in (0..self.buffers.turns.queue.len()).rev() {
            self.prepare_turn(casts, search, self.buffers.turns.queue[place]);
        }
    }

    /// Sweeps an area, and lets it expire if it does not last until its turn.
    #[inline]
    fn prepare_turn(&mut self, casts: &mut Casts, search: &mut Search, handle: CastHandle) {
        let is_clean = self.shared.areas.clean(handle).is_some();
        let candidates = self.buffers.turns.of(handle);
        if is_clean && !candidates.iter().fold(false, |any, it| any | it.may_touch()) {
            return;
        }
        let Some(mut cast) = casts.get_mut(handle).filter(|cast| cast.due.is_none()) else {
            return;
        };
        let Some(pulses) = cast.skill.pulses() else { return };
        if is_clean {
            search.found.clear();
            candidates.iter().for_each(|it| search.found.push_if(it.may_touch(), it.slot()));
            // Both ways of finding a body may have done so.
            search.found.sort_unstable();
            let mut last = u32::MAX;
            search.found.retain_from(0, |slot| std::mem::replace(&mut last, slot) != slot);
        }
        if pulses.is_swept() {
            let near = is_clean.then(|| Span::of(0, search.found.len()));
            self.sweep_still(&mut cast, search, self.clock.last, near);
        }
        let ends = cast.launch.saturating_add(pulses.lasts);
        if ends < self.clock.now {
            cast.phase = Phase::Expiring;
            self.shared.timetable.add(&mut cast, ends);
        }
    }

    /// A second tick at one time tests no area, so what has changed is left to the next.
    fn put_off_turns(&mut self, casts: &mut Casts) {
        while let Some(handle) = self.buffers.turns.pop() {
            let span = self.buffers.turns.take(handle);
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            self.shared.areas.invalidate(&mut cast);
            if self.buffers.turns.has_moves {
                self.shared.areas.outdated.insert(handle);
            }
            let Turns { candidates, gone, .. } = &self.buffers.turns;
            for candidate in
                candidates[span.range()].iter().filter(|it| it.standing() == Standing::Gone)
            {
                super::changes::keep_gone(
                    &mut self.shared.memory,
                    &mut cast,
                    gone[candidate.slot() as usize],
                );
            }
        }
    }

    /// Fetches ahead what the next few turns will read, a step for each.
    #[inline]
    pub fn prefetch_turns(&self, casts: &Casts) {
        let (turns, areas, bodies) = (&self.buffers.turns, &self.shared.areas, &self.crowd.bodies);
        with_lanes!(self.crowd.cpu, |lanes| {
            if let Some(&cast) = turns.queue.iter().nth_back(8) {
                casts.prefetch_still(lanes, cast);
                lanes.prefetch(&areas.details, cast.0.slot());
                areas.members.prefetch_set(lanes, cast.0.slot());
            }
            if let Some(&cast) = turns.queue.iter().nth_back(3) {
                lanes.prefetch(&areas.areas, areas.details(cast).map_or(0, |it| it.place as usize));
                // Where all but one line stays in cache, a loop of unknown length costs more than it saves.
                let is_cold = self.crowd.index.is_large() || areas.members.is_spread(cast.0.slot());
                for candidate in turns.of(cast).iter().take(if is_cold { usize::MAX } else { 1 }) {
                    areas.members.prefetch(lanes, cast.0.slot(), candidate.slot());
                    lanes.prefetch(&bodies.hits, candidate.slot() as usize);
                    lanes.prefetch(&bodies.positions, candidate.slot() as usize);
                }
            }
        });
    }
}
