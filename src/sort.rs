//! An indirect sort: it sorts packed keys and indices instead of large items.

use std::cmp::Ordering;

/// Up to this many items are sorted by counting the smaller ones, which is branch-free.
const MAX_COUNTED: usize = 8;

/// Scratch: for each item, the high bits of its key, with its index in the low bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct SortOrder(Vec<u64>);

impl SortOrder {
    /// The items' indices, in ascending order of the items. `key` must agree with `compare`, but
    /// may tie.
    #[inline(always)]
    pub fn of<T>(
        &mut self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        compare: impl Fn(&T, &T) -> Ordering,
    ) -> impl ExactSizeIterator<Item = usize> {
        let index_mask = items.len().next_power_of_two() as u64 - 1;
        let index = move |packed: &u64| (packed & index_mask) as usize;
        let order = &mut self.0;
        order.clear();
        if items.len() == 1 {
            order.push(0);
        } else {
            order.extend(items.iter().zip(0..).map(|(item, at)| key(item) & !index_mask | at));
            sort(order, index_mask, &|a, b| compare(&items[index(a)], &items[index(b)]));
        }
        order.iter().map(index)
    }
}

/// The packed values must all differ. Those that differ only in their index are ordered by
/// `compare`.
fn sort(packed: &mut [u64], index_mask: u64, compare: &dyn Fn(&u64, &u64) -> Ordering) {
    if packed.len() > MAX_COUNTED {
        packed.sort_unstable();
    } else {
        let mut unsorted = [u64::MAX; MAX_COUNTED];
        unsorted.iter_mut().zip(&*packed).for_each(|(unsorted, &value)| *unsorted = value);
        for &value in &unsorted[..packed.len()] {
            packed[unsorted.iter().map(|&other| usize::from(other < value)).sum::<usize>()] = value;
        }
    }
    let ties = |a: &u64, b: &u64| a ^ b <= index_mask;
    if packed.windows(2).fold(false, |any, pair| any | ties(&pair[0], &pair[1])) {
        packed.chunk_by_mut(ties).for_each(|tied| tied.sort_unstable_by(compare));
    }
}
