//! Sorting large items by way of small numbers.

use std::cmp::Ordering;

/// Up to so many are sorted by counting how many come before each, which needs no branch.
const FEW: usize = 8;

/// The high bits of each item's key over its place.
#[derive(Clone, Debug, Default)]
pub(crate) struct SortOrder(Vec<u64>);

impl SortOrder {
    /// The places of the items, the least first. Keys must order as `compare` does, but may tie.
    #[inline(always)]
    pub fn of<T>(
        &mut self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        compare: impl Fn(&T, &T) -> Ordering,
    ) -> impl ExactSizeIterator<Item = usize> {
        let place_bits = items.len().next_power_of_two() as u64 - 1;
        let place = move |packed: &u64| (packed & place_bits) as usize;
        let order = &mut self.0;
        order.clear();
        if items.len() == 1 {
            order.push(0);
        } else {
            order.extend(items.iter().zip(0..).map(|(item, at)| key(item) & !place_bits | at));
            sort(order, place_bits, &|a, b| compare(&items[place(a)], &items[place(b)]));
        }
        order.iter().map(place)
    }
}

/// The numbers must all differ. Those that differ only in their places go by `compare`.
fn sort(numbers: &mut [u64], place_bits: u64, compare: &dyn Fn(&u64, &u64) -> Ordering) {
    if numbers.len() > FEW {
        numbers.sort_unstable();
    } else {
        let mut own = [u64::MAX; FEW];
        own.iter_mut().zip(&*numbers).for_each(|(own, &number)| *own = number);
        for &number in &own[..numbers.len()] {
            numbers[own.iter().map(|&other| usize::from(other < number)).sum::<usize>()] = number;
        }
    }
    let ties = |a: &u64, b: &u64| a ^ b <= place_bits;
    if numbers.windows(2).fold(false, |any, pair| any | ties(&pair[0], &pair[1])) {
        numbers.chunk_by_mut(ties).for_each(|tied| tied.sort_unstable_by(compare));
    }
}
