//! A body's place in an order, and a quick sort for a few of them.

/// The least comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub key: u64,
    pub id: u64,
    pub slot: u32,
}

const FEW: usize = 48;

/// The slots of `ranks` in order, if they are few and the high halves of their keys all differ.
///
/// Each counts those that come before it. That is more work than a sort, but it is done in vectors
/// and has no branch to guess.
pub(super) fn sort_few(ranks: &[Rank]) -> Option<[u32; FEW]> {
    const GROUP: usize = 8;
    let mut keys = [i32::MAX; FEW];
    for (key, rank) in keys.get_mut(..ranks.len())?.iter_mut().zip(ranks) {
        // Signed, since SSE2 compares no others.
        *key = (rank.key >> 32) as i32 ^ i32::MIN;
    }
    let (mut slots, mut taken) = ([0; FEW], 0_u64);
    for (group, own) in ranks.chunks(GROUP).zip(keys.as_chunks::<GROUP>().0) {
        let mut places = [0_u32; GROUP];
        for other in &keys[..ranks.len()] {
            places.iter_mut().zip(own).for_each(|(place, key)| *place += u32::from(other < key));
        }
        for (rank, place) in group.iter().zip(places) {
            slots[place as usize] = rank.slot;
            taken |= 1 << place;
        }
    }
    (taken == (1 << ranks.len()) - 1).then_some(slots)
}
