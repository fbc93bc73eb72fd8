//! Runs cut into blocks, so that the loop which tests them has no branch to guess.

use super::runs::{Run, at_least};
use crate::lanes::{BLOCK, Lanes, Task};

/// How many blocks are written at a time: as many as one word has bits for.
const AT_ONCE: usize = 64 / BLOCK;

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
            let (mut start, mut left) = (run.start() as u32, run.len() as u32);
            while left > 0 {
                let (len, room) = (left.min(64), count as usize..count as usize + AT_ONCE);
                let firsts: [u32; AT_ONCE] = std::array::from_fn(|i| start + (i * BLOCK) as u32);
                starts[room.clone()].copy_from_slice(&firsts);
                owners[room.clone()].fill(run.owner() as u8);
                bits[room].copy_from_slice(&(u64::MAX >> (64 - len)).to_le_bytes());
                (count, start, left) =
                    (count + len.div_ceil(BLOCK as u32), start + len, left - len);
            }
        }
        let count = count as usize;
        Blocks { starts: &starts[..count], owners: &owners[..count], bits: &mut bits[..count] }
    }
}
