//! The candidates of one tick, by area, and the order in which the areas take their turns.

use super::candidate::{Candidate, Pair};
use super::change_set::Changed;
use super::crossings::CrossingScan;
use super::{Area, Details};
use crate::flight::state::{Casts, Precedence};
use crate::search::Span;
use crate::sort::SortOrder;
use crate::{CastHandle, Hit};

#[derive(Clone, Default)]
pub(crate) struct AreaQueue {
    /// One for each share of the areas that a thread may take.
    pub(super) scans: Vec<CrossingScan>,
    pub(super) changed: Changed,
    /// Those that the bodies which have changed have found.
    pub(super) pairs: Vec<Pair>,
    /// Members that were removed, each with the square of its distance at the last test.
    pub(super) gone: Vec<(Hit, f64)>,
    pub(super) candidates: Vec<Candidate>,
    /// By the slot of a cast, until its candidates are taken.
    pub(super) spans: Vec<[u32; 2]>,
    /// The slots of the casts that have any.
    touched: Vec<u32>,
    /// The first half of each one's precedence, and its cast.
    pub(super) unordered: Vec<(u64, CastHandle)>,
    order: SortOrder,
    /// Whether any body has moved or changed.
    pub(super) has_moves: bool,
    /// The last first.
    pub(super) queue: Vec<CastHandle>,
    /// For putting the areas in order.
    pub(super) points: Vec<([f32; 2], u32)>,
    pub(super) spare: Vec<Area>,
}

impl AreaQueue {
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
    pub(super) fn of(&self, cast: CastHandle) -> &[Candidate] {
        let [start, end] = self.spans.get(cast.0.slot()).copied().unwrap_or_default();
        &self.candidates[start as usize..end as usize]
    }

    /// A counting sort of all pairs by their areas, which go in the order of their turns.
    pub(super) fn group(
        &mut self,
        details: &[Option<Details>],
        dirty: &[CastHandle],
        casts: &Casts,
    ) {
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
