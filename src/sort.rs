//! Sorting large items by way of small numbers.

use std::cmp::Ordering;

/// Up to so many are sorted by counting how many come before each, which needs no branch.
const FEW: usize = 12;

/// The high bits of each item's key over its place.
#[derive(Clone, Debug, Default)]
pub(crate) struct SortOrder(Vec<u64>);

impl SortOrder {
    /// The places of the items, the least first. Keys must order as `compare` does, but may tie.
    #[inline]
    pub fn of<T>(
        &mut self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        compare: impl Fn(&T, &T) -> Ordering,
    ) -> impl Iterator<Item = usize> {
        let place_bits = items.len().next_power_of_two() as u64 - 1;
        let place = move |packed: &u64| (packed & place_bits) as usize;
        let order = &mut self.0;
        order.clear();
        order.extend(items.iter().zip(0..).map(|(item, at)| key(item) & !place_bits | at));
        if order.len() > 1 {
            sort(order);
            let ties = |a: &u64, b: &u64| a ^ b <= place_bits;
            if order.windows(2).fold(false, |any, pair| any | ties(&pair[0], &pair[1])) {
                for tied in order.chunk_by_mut(ties) {
                    tied.sort_unstable_by(|a, b| compare(&items[place(a)], &items[place(b)]));
                }
            }
        }
        order.iter().map(place)
    }
}

/// The numbers must all differ.
fn sort(numbers: &mut [u64]) {
    if numbers.len() > FEW {
        return numbers.sort_unstable();
    }
    let mut sorted = [0; FEW];
    for &number in &*numbers {
        sorted[numbers.iter().map(|&other| usize::from(other < number)).sum::<usize>()] = number;
    }
    numbers.copy_from_slice(&sorted[..numbers.len()]);
}
