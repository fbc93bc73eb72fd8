//! Runs cut into blocks, so that the loop which tests them has no branch to guess.

use super::room::at_least;
use super::runs::Run;
use crate::lanes::{BLOCK, Lanes, Task};
use std::ops::Range;

/// How many blocks are written at a time: as many as one word has bits for.
pub(super) const AT_ONCE: usize = 64 / BLOCK;

/// Takes up to [`AT_ONCE`] blocks off the front of `run`, and returns how many. Each has its first
/// entry in `starts`, and a bit for each of its entries in `bits`. Both are overwritten whole.
#[inline(always)]
pub(super) fn cut_front(run: &mut Range<u32>, starts: &mut [u32], bits: &mut [u8]) -> u32 {
    let len = (run.end - run.start).min(64);
    let firsts: [u32; AT_ONCE] = std::array::from_fn(|i| run.start + (i * BLOCK) as u32);
    starts.copy_from_slice(&firsts);
    // A run with no entries keeps no block, so its bits do not matter.
    bits.copy_from_slice(&u64::MAX.wrapping_shr(64 - len).to_le_bytes());
    run.start += len;
    len.div_ceil(BLOCK as u32)
}

#[derive(Clone, Debug, Default)]
pub(super) struct BlockRoom {
    starts: Vec<u32>,
    owners: Vec<u8>,
    bits: Vec<u8>,
}

/// For each block: its first entry, its cast, and a bit for each entry that is still in question.
pub(super) struct Blocks<'a> {
    pub starts: &'a [u32],
    pub owners: &'a [u8],
    pub bits: &'a mut [u8],
}

/// Cuts runs that hold `total` entries, and none of which is empty.
pub(super) struct Cut<'a> {
    pub runs: &'a [Run],
    pub total: usize,
    pub room: &'a mut BlockRoom,
}

impl<'a> Task for Cut<'a> {
    type Output = Blocks<'a>;

    #[inline(always)]
    fn run<V: Lanes>(self, _: V) -> Blocks<'a> {
        let most = self.total / BLOCK + self.runs.len() + AT_ONCE;
        let starts = &mut at_least(&mut self.room.starts, most)[..most];
        let owners = &mut at_least(&mut self.room.owners, most)[..most];
        let bits = &mut at_least(&mut self.room.bits, most)[..most];
        let mut count = 0_u32;
        for run in self.runs {
            let mut rest = run.start() as u32..(run.start() + run.len()) as u32;
            loop {
                let room = count as usize..count as usize + AT_ONCE;
                owners[room.clone()].fill(run.owner() as u8);
                count += cut_front(&mut rest, &mut starts[room.clone()], &mut bits[room]);
                if rest.is_empty() {
                    break;
                }
            }
        }
        let count = count as usize;
        Blocks { starts: &starts[..count], owners: &owners[..count], bits: &mut bits[..count] }
    }
}
