//! One tick's candidates grouped by area, and the order in which those areas are tested.

use super::candidate::{Candidate, Pair};
use super::change_set::Changed;
use super::crossings::CrossingScan;
use super::tree::Point;
use super::{Area, Details};
use crate::flight::state::{Casts, Precedence};
use crate::search::Span;
use crate::sort::SortOrder;
use crate::{CastHandle, Hit};

#[derive(Clone, Default)]
pub(crate) struct AreaQueue {
    /// One scan for each parallel task.
    pub(super) scans: Vec<CrossingScan>,
    pub(super) changed: Changed,
    /// The pairs that `changed_bodies` has found.
    pub(super) pairs: Vec<Pair>,
    /// Members that were removed from the crowd, each with its squared distance at the last test.
    pub(super) gone: Vec<(Hit, f64)>,
    /// The candidates of all areas, grouped by area.
    pub(super) candidates: Vec<Candidate>,
    /// By cast slot: the area's range in `candidates`, until it is taken.
    pub(super) spans: Vec<[u32; 2]>,
    /// The slots of the casts that have candidates.
    touched: Vec<u32>,
    /// The casts to test, each after its `Details::root_serial`, before sorting.
    pub(super) unordered: Vec<(u64, CastHandle)>,
    order: SortOrder,
    /// Whether any body has moved or changed.
    pub(super) has_moves: bool,
    /// The casts to test, sorted so that the next is last.
    pub(super) queue: Vec<CastHandle>,
    /// Those of them that are dirty, or that a body may have touched between the two ticks.
    pub(super) to_sweep: Vec<CastHandle>,
    /// Scratch for `Areas::repack`.
    pub(super) points: Vec<Point>,
    pub(super) spare: Vec<Area>,
}

impl AreaQueue {
    /// The precedence of the next area to test. Skips casts that have ended or moved to the
    /// timetable.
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

    /// Takes a cast's range in [`candidates`](Self::candidates). A second call gets an empty range.
    #[inline]
    pub(super) fn take(&mut self, cast: CastHandle) -> Span {
        let [start, end] =
            self.spans.get_mut(cast.0.slot()).map(std::mem::take).unwrap_or_default();
        Span::of(start as usize, end as usize)
    }

    #[inline]
    pub(super) fn candidates_of(&self, cast: CastHandle) -> &[Candidate] {
        let [start, end] = self.spans.get(cast.0.slot()).copied().unwrap_or_default();
        &self.candidates[start as usize..end as usize]
    }

    /// Fills `queue` with the areas that are dirty or have candidates, by precedence, and groups
    /// the pairs into `candidates` with a counting sort.
    pub(super) fn group(
        &mut self,
        details: &[Option<Details>],
        dirty: &[CastHandle],
        casts: &Casts,
    ) {
        let Self { scans, pairs, candidates, spans, touched, unordered, .. } = self;
        spans.resize(details.len().max(spans.len()), [0; 2]);
        let lists = || scans.iter().map(|scan| &scan.pairs[..]).chain([&pairs[..]]);
        let total = lists().map(<[_]>::len).sum();
        let mut areas = 0;
        touched.resize(touched.len().max(total + 1), 0);
        // Until the ranges are known, a span holds a flag and a count.
        for list in lists() {
            for &(cast, candidate) in list {
                let [needs_sweep, count] = &mut spans[cast as usize];
                *needs_sweep |= u32::from(candidate.may_touch());
                touched[areas] = cast;
                areas += usize::from(*count == 0);
                *count += 1;
            }
        }
        let entry = |slot: usize| details[slot].as_ref().map(|it| (it.root_serial, it.cast));
        unordered.clear();
        unordered.extend(touched[..areas].iter().filter_map(|&slot| entry(slot as usize)));
        for &cast in dirty {
            if let Some(entry) = entry(cast.0.slot()).filter(|it| it.1 == cast) {
                // A reload may have listed a dirty area again.
                let span = &mut spans[cast.0.slot()];
                unordered.extend((*span == [0; 2]).then_some(entry));
                span[0] = 1;
            }
        }

        let precedence = |cast: CastHandle| casts.get(cast).map(|entry| entry.flight.precedence);
        let spare_bits = casts.serials.leading_zeros().min(63);
        let order = self.order.of(
            unordered,
            |&(root, _)| root << spare_bits,
            |a, b| precedence(a.1).cmp(&precedence(b.1)),
        );
        self.queue.clear();
        self.queue.extend(order.map(|at| unordered[at].1));
        self.to_sweep.clear();
        let mut end = 0;
        for &cast in &self.queue {
            let span = &mut spans[cast.0.slot()];
            let [needs_sweep, count] = *span;
            self.to_sweep.extend((needs_sweep != 0).then_some(cast));
            *span = [end; 2];
            end += count;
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
