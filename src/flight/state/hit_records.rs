//! Per-cast maps from a body to what happened to it: hit, spared, and so on.
//!
//! Each map is a hash trie. A node holds a few records, and a full node passes a body on to the
//! child that the body's hash picks. Most casts need one node. Unlike a hash table, a trie never
//! rehashes, so no tick pays for its growth, and it is freed in O(1). All casts share one pool of
//! nodes, so a steady tick allocates nothing, however the hits are spread.

use crate::simd::set_bits;
use crate::storage::Storage;
use crate::time::Nanos;
use crate::{Handle, Hit};

/// Records per node. Seven handles fit in the one cache line that a look-up reads.
const LANES: usize = 7;
const CHILDREN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Hit,
    /// The callback spared the body.
    Passed,
    /// A filter rejected the body at a moving shape's first contact.
    Rejected,
    /// The body was hit, and then `Flights::put_out` was called.
    PutOut,
    /// A wall hid the body at a flying shape's first contact. It gets a second look at the closest
    /// approach.
    Hidden,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub body: Hit,
    pub outcome: Outcome,
    pub time: Nanos,
    /// From the cast to the body, at the last test that found the body inside.
    pub squared_distance: f64,
}

/// One map: the root of a trie in [`HitRecords`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Records {
    root: NodeId,
    len: u32,
    /// The length after the last `retain`.
    kept: u32,
}

impl Records {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether the map has grown enough since the last `retain` to amortise another.
    pub fn have_doubled(&self) -> bool {
        /// Spares small maps the work.
        const ALLOWANCE: u32 = 16;
        self.len > 2 * self.kept + ALLOWANCE
    }
}

/// Counts from 1; 0 is null.
type NodeId = u32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Node {
    handles: [Option<Handle>; LANES],
    /// Four bits for each lane.
    outcomes: u32,
    has_children: bool,
    squared_distances: [f64; LANES],
    children: [NodeId; CHILDREN],
    ids: [u64; LANES],
    times: [Nanos; LANES],
    next_vacant: NodeId,
}

impl Node {
    #[inline(always)]
    fn lanes_with(&self, handle: Option<Handle>) -> u8 {
        (0..LANES).fold(0, |bits, lane| bits | u8::from(self.handles[lane] == handle) << lane)
    }

    #[inline(always)]
    fn outcome(&self, lane: usize) -> Outcome {
        use Outcome::*;
        [Hit, Passed, Rejected, PutOut, Hidden][(self.outcomes >> (4 * lane) & 15).min(4) as usize]
    }

    #[inline(always)]
    fn record(&self, lane: usize, handle: Handle) -> Record {
        Record {
            body: Hit { handle, id: self.ids[lane] },
            outcome: self.outcome(lane),
            time: self.times[lane],
            squared_distance: self.squared_distances[lane],
        }
    }
}

/// The child to take at each depth. Players cannot choose handles, so a multiplicative hash is
/// enough.
#[inline(always)]
fn branches(body: Handle) -> impl Iterator<Item = usize> {
    let mut hash = body.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15);
    std::iter::repeat_with(move || {
        hash = hash.rotate_left(CHILDREN.ilog2());
        hash as usize % CHILDREN
    })
}

#[derive(Clone, Default)]
pub(crate) struct HitRecords {
    /// The node pool. Each segment is twice as long as the one before, so that growing copies
    /// nothing.
    segments: Vec<Vec<Node>>,
    nodes: NodeId,
    /// The head of the free list, whose items are whole tries. A node's children are freed when it
    /// is reused.
    first_vacant: NodeId,
}

impl HitRecords {
    #[inline(always)]
    fn locate(node: NodeId) -> (usize, usize) {
        (node.ilog2() as usize, (node ^ 1 << node.ilog2()) as usize)
    }

    #[inline(always)]
    fn node(&self, node: NodeId) -> &Node {
        let (segment, index) = Self::locate(node);
        &self.segments[segment][index]
    }

    #[inline(always)]
    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        let (segment, index) = Self::locate(node);
        &mut self.segments[segment][index]
    }

    #[inline(always)]
    fn find(&self, records: &Records, body: Handle) -> Option<(NodeId, usize)> {
        let mut id = records.root;
        for branch in branches(body) {
            let node = (id != 0).then(|| self.node(id))?;
            match node.lanes_with(Some(body)) {
                0 => id = if node.has_children { node.children[branch] } else { 0 },
                lanes => return Some((id, lanes.trailing_zeros() as usize % LANES)),
            }
        }
        None
    }

    #[inline]
    pub fn get(&self, records: &Records, body: Handle) -> Option<Record> {
        self.find(records, body).map(|(node, lane)| self.node(node).record(lane, body))
    }

    /// Visits the records, in an order that differs from run to run.
    pub fn each(&self, records: &Records, visit: &mut dyn FnMut(Record)) {
        if records.root != 0 {
            let node = self.node(records.root);
            (0..LANES)
                .filter_map(|lane| Some(node.record(lane, node.handles[lane]?)))
                .for_each(&mut *visit);
            node.children
                .into_iter()
                .for_each(|root| self.each(&Records { root, ..*records }, visit));
        }
    }

    pub fn all(&self, records: &Records) -> Vec<Record> {
        let mut all = Vec::new();
        self.each(records, &mut |record| all.push(record));
        all
    }

    pub fn remove(&mut self, records: &mut Records, body: Handle) {
        if let Some((node, lane)) = self.find(records, body) {
            self.node_mut(node).handles[lane] = None;
            records.len -= 1;
            if records.len == 0 {
                self.clear(records);
            }
        }
    }

    /// Updates the distance in a body's record, and returns whether the record is a hit.
    #[inline]
    pub fn revisit(&mut self, records: &Records, body: Handle, squared_distance: f64) -> bool {
        self.find(records, body).is_some_and(|(node, lane)| {
            let node = self.node_mut(node);
            node.squared_distances[lane] = squared_distance;
            node.outcome(lane) == Outcome::Hit
        })
    }

    pub fn set(&mut self, records: &mut Records, record: Record) {
        let body = record.body.handle;
        let (node, lane) = self.find(records, body).unwrap_or_else(|| self.add(records, body));
        let node = self.node_mut(node);
        node.outcomes = node.outcomes & !(15 << (4 * lane)) | (record.outcome as u32) << (4 * lane);
        node.handles[lane] = Some(body);
        node.ids[lane] = record.body.id;
        node.times[lane] = record.time;
        node.squared_distances[lane] = record.squared_distance;
    }

    /// Finds or makes the first free lane on a body's path down the trie.
    fn add(&mut self, records: &mut Records, body: Handle) -> (NodeId, usize) {
        records.len += 1;
        if records.root == 0 {
            records.root = self.new_node();
        }
        let mut id = records.root;
        let mut branches = branches(body);
        loop {
            let node = self.node(id);
            let branch = branches.next().unwrap_or(0);
            if let Some(lane) = set_bits(node.lanes_with(None)).next() {
                return (id, lane);
            }
            if node.children[branch] == 0 {
                let child = self.new_node();
                let node = self.node_mut(id);
                node.children[branch] = child;
                node.has_children = true;
            }
            id = self.node(id).children[branch];
        }
    }

    fn new_node(&mut self) -> NodeId {
        if self.first_vacant == 0 {
            self.nodes += 1;
            let (segment, _) = Self::locate(self.nodes);
            if segment == self.segments.len() {
                self.segments.push(Vec::with_capacity(1 << segment));
            }
            self.segments[segment].push(Node::default());
            return self.nodes;
        }
        let id = self.first_vacant;
        let old = std::mem::take(self.node_mut(id));
        self.first_vacant = old.next_vacant;
        old.children.into_iter().for_each(|child| self.free(child));
        id
    }

    #[inline]
    fn free(&mut self, tree: NodeId) {
        if tree != 0 {
            self.node_mut(tree).next_vacant = self.first_vacant;
            self.first_vacant = tree;
        }
    }

    #[inline]
    pub fn clear(&mut self, records: &mut Records) {
        self.free(std::mem::take(records).root);
    }

    /// Calls `keeps` in an order that differs from run to run.
    pub fn retain(&mut self, records: &mut Records, mut keeps: impl FnMut(&Record) -> bool) {
        records.len = 0;
        records.root = self.retain_below(records.root, &mut |record| {
            let is_kept = keeps(record);
            records.len += u32::from(is_kept);
            is_kept
        });
        records.kept = records.len;
    }

    /// Returns `id`, or 0 if the subtree is now empty and has been freed.
    fn retain_below(&mut self, id: NodeId, keeps: &mut dyn FnMut(&Record) -> bool) -> NodeId {
        if id == 0 {
            return 0;
        }
        let children = self.node(id).children.map(|child| self.retain_below(child, keeps));
        let node = self.node_mut(id);
        node.children = children;
        node.has_children = children != [0; CHILDREN];
        for lane in 0..LANES {
            node.handles[lane] = node.handles[lane].filter(|&body| keeps(&node.record(lane, body)));
        }
        if node.has_children || node.handles != [None; LANES] {
            return id;
        }
        self.free(id);
        0
    }
}

impl Storage for HitRecords {
    fn copy_from(&mut self, source: &Self) {
        // Segments past the source's are kept empty, for when the pool grows again.
        self.segments.resize_with(self.segments.len().max(source.segments.len()), Vec::new);
        for (index, segment) in self.segments.iter_mut().enumerate() {
            segment.clear();
            segment.reserve_exact(1 << index);
            segment.extend_from_slice(source.segments.get(index).map_or(&[], Vec::as_slice));
        }
        self.nodes = source.nodes;
        self.first_vacant = source.first_vacant;
    }

    fn heap_bytes(&self) -> usize {
        self.segments.iter().map(Vec::heap_bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Body, Crowd, Flights, Shape, Skill};
    use std::time::Duration;

    #[test]
    fn an_endless_cast_forgets_the_dead() {
        let pool = Skill::still(Shape::circle(1.0).unwrap()).until_cancelled();
        for pool in [pool.clone(), pool.copies(2).copies_share_hits(true)] {
            let mut crowd = Crowd::new();
            let mut flights = Flights::new();
            let mut events = Vec::new();
            flights.start(Duration::ZERO, pool.build().unwrap().at([0.0, 0.0])).unwrap();
            for tick in 0..1_000 {
                let visitors = crowd.insert_many(&[Body::new(tick, [0.0, 0.0]); 3]).unwrap();
                flights.tick(&mut crowd, Duration::from_millis(tick), &mut events).unwrap();
                assert_eq!(events.len(), 3);
                visitors.into_iter().for_each(|body| _ = crowd.remove(body));
            }
            assert!(flights.state.shared.hit_records.nodes < 30);
        }
    }
}
