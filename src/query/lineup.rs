//! Entries of the index with their positions fetched, in columns that the lanes load directly.

use super::fetch::{gather, unzip_entries};
use super::room::at_least;
use crate::Crowd;
use crate::crowd::index::Entry;
use crate::lanes::{BLOCK, Lanes, Task};
use bytemuck::{must_cast_slice, must_cast_slice_mut};

#[derive(Clone, Debug, Default)]
pub(super) struct Lineup {
    /// The columns of x, y, radius and slot, one after the other. A slot is the bits of its float.
    columns: Vec<Aligned>,
    len: usize,
}

/// So that no store of a vector straddles two cache lines.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
struct Aligned([f32; BLOCK]);

/// The four columns.
#[derive(Clone, Copy)]
pub(super) struct View<'a>([&'a [f32]; 4]);

impl Lineup {
    /// Lines up `entries`, which end in two blocks of holes.
    pub fn fill(&mut self, crowd: &Crowd, entries: &[Entry]) {
        // What is left over are holes past the end of every run.
        self.len = entries.len() / BLOCK * BLOCK;
        let (entries, blocks) = (&entries[..self.len], 4 * self.len / BLOCK);
        let columns = must_cast_slice_mut(&mut at_least(&mut self.columns, blocks)[..blocks]);
        // An empty crowd has not even the slot that holes name.
        let positions =
            if crowd.bodies.slots() == 0 { &[[0.0; 2]][..] } else { &crowd.bodies.positions };
        crowd.cpu.run(Fill { entries, positions, columns });
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let (centres, rest) = must_cast_slice(&self.columns).split_at(2 * self.len);
        let ((x, y), (radius, slots)) = (centres.split_at(self.len), rest.split_at(self.len));
        View([x, y, radius, slots])
    }
}

impl<'a> View<'a> {
    /// The same, with lengths that the compiler knows to be equal: one bounds check serves all.
    #[inline(always)]
    pub fn trimmed(self) -> Self {
        let [x, y, radius, slots] = self.0;
        Self([x, &y[..x.len()], &radius[..x.len()], &slots[..x.len()]])
    }

    /// The centres and radii from lane `at` on of the block that starts at `start`.
    #[inline(always)]
    pub fn vector<V: Lanes>(self, lanes: V, start: usize, at: usize) -> ([V; 2], V) {
        let [x, y, radius, _] = self.0;
        let block = start..start + BLOCK;
        let (x, y, radius) = (&x[block.clone()], &y[block.clone()], &radius[block]);
        ([lanes.load(&x[at..]), lanes.load(&y[at..])], lanes.load(&radius[at..]))
    }

    #[inline(always)]
    pub fn slots(self, start: usize) -> &'a [u32; BLOCK] {
        must_cast_slice(&self.0[3][start..start + BLOCK])
            .try_into()
            .expect("the range is one block")
    }
}

struct Fill<'a> {
    entries: &'a [Entry],
    positions: &'a [[f32; 2]],
    columns: &'a mut [f32],
}

impl Task for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let len = self.entries.len();
        let (centres, rest) = self.columns.split_at_mut(2 * len);
        let ((xs, ys), (radii, slots)) = (centres.split_at_mut(len), rest.split_at_mut(len));
        let outputs = slots.chunks_exact_mut(V::WIDTH).zip(radii.chunks_exact_mut(V::WIDTH));
        for (entries, (slots, radii)) in self.entries.chunks_exact(V::WIDTH).zip(outputs) {
            let [slot, radius] = unzip_entries(lanes, entries);
            slot.store(slots);
            radius.store(radii);
        }
        // A loop of its own: in one, the compiler picks the slots out of vectors, which is slower.
        let slots: &mut [u32] = must_cast_slice_mut(slots);
        let outputs = xs.chunks_exact_mut(V::WIDTH).zip(ys.chunks_exact_mut(V::WIDTH));
        for (slots, (xs, ys)) in slots.chunks_exact(V::WIDTH).zip(outputs) {
            let [x, y] = gather(lanes, self.positions, slots);
            x.store(xs);
            y.store(ys);
        }
    }
}
