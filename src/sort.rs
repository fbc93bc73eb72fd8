//! An indirect sort: it sorts packed keys and indices instead of large items.

use std::cmp::Ordering;

/// Up to this many items are sorted by a network, which is branch-free.
const MAX_FEW: usize = 8;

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
        order.resize(order.len().max(items.len()).max(MAX_FEW), 0);
        if items.len() == 1 {
            order[0] = 0;
        } else {
            order[..MAX_FEW].fill(u64::MAX);
            for ((packed, item), at) in order.iter_mut().zip(items).zip(0..) {
                *packed = key(item) & !index_mask | at;
            }
            sort(order, items.len(), index_mask, &|a, b| {
                compare(&items[index(a)], &items[index(b)])
            });
        }
        order[..items.len()].iter().map(index)
    }
}

/// Sorts `len` values that all differ, and that are padded to [`MAX_FEW`] with `u64::MAX`. Those that
/// differ only in their index are ordered by `compare`.
fn sort(packed: &mut [u64], len: usize, index_mask: u64, compare: &dyn Fn(&u64, &u64) -> Ordering) {
    let ties = |a: &u64, b: &u64| a ^ b <= index_mask;
    let has_ties = |packed: &[u64]| {
        let pairs = packed.windows(2).zip(1..);
        pairs.fold(false, |any, (pair, at)| any | ties(&pair[0], &pair[1]) & (at < len))
    };
    let has_ties = match packed.first_chunk_mut::<MAX_FEW>() {
        Some(few) if len <= MAX_FEW => {
            let [a, b, c, d, e, f, g, h] = few;
            macro_rules! order {
                ($($low:ident $high:ident),*) => {
                    $((*$low, *$high) = ((*$low).min(*$high), (*$low).max(*$high));)*
                };
            }
            order!(a c, b d, a b, c d, b c);
            if len > 4 {
                order!(e g, f h, e f, g h, f g);
                order!(a e, b f, c g, d h, c e, d f, b c, d e, f g);
            }
            has_ties(few)
        }
        _ => {
            packed[..len].sort_unstable();
            has_ties(&packed[..len])
        }
    };
    if has_ties {
        packed[..len].chunk_by_mut(ties).for_each(|tied| tied.sort_unstable_by(compare));
    }
}

#[cfg(test)]
mod tests {
    use super::SortOrder;

    /// A network that sorts every list of zeros and ones sorts every list.
    #[test]
    fn every_short_list_is_sorted_and_ties_are_compared() {
        let mut order = SortOrder::default();
        for (len, bits) in (0..=10).flat_map(|len| (0..1_u64 << len).map(move |bits| (len, bits))) {
            let mut items = Vec::from_iter((0..len).map(|at| (bits >> at & 1, len - at)));
            let sorted = order.of(&items, |&(bit, _)| bit * u64::MAX, Ord::cmp);
            let sorted = Vec::from_iter(sorted.map(|at| items[at]));
            items.sort_unstable();
            assert_eq!(sorted, items);
        }
    }
}
