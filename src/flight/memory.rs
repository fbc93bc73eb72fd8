//! Which bodies each cast has dealt with.
//!
//! All casts share one table, so its size follows their total, and a steady tick allocates nothing
//! however hits fall among them.

use super::time::Nanos;
use crate::{CastHandle, Handle, Hit};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dealing {
    Hit,
    Passed,
    LeftOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub body: Hit,
    pub dealing: Dealing,
    pub time: Nanos,
    /// The last test that found the body inside, and the square of its distance then.
    pub seen: Nanos,
    pub squared_distance: f64,
}

/// One cast's records: a list through the shared nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Records {
    cast: CastHandle,
    first: u32,
    len: u32,
    /// The length after the last `retain`.
    kept: u32,
}

impl Records {
    pub fn new(cast: CastHandle) -> Self {
        Self { cast, first: END, len: 0, kept: 0 }
    }

    /// Whether enough have been added to pay for weeding out the useless.
    pub fn have_doubled(&self) -> bool {
        self.len > 2 * self.kept + 16
    }
}

#[derive(Clone, Default)]
pub(super) struct Memory {
    nodes: Vec<(Record, u32)>,
    vacant: Vec<u32>,
    places: HashMap<(CastHandle, Handle), u32, BuildHasherDefault<HandleHasher>>,
}

impl Memory {
    #[inline]
    pub fn get(&mut self, records: &Records, body: Handle) -> Option<&mut Record> {
        if records.len == 0 {
            return None;
        }
        self.places.get(&(records.cast, body)).map(|&place| &mut self.nodes[place as usize].0)
    }

    pub fn set(&mut self, records: &mut Records, record: Record) {
        if let Some(old) = self.get(records, record.body.handle) {
            *old = record;
            return;
        }
        let node = (record, records.first);
        records.first = self.vacant.pop().unwrap_or_else(|| {
            self.nodes.push(node);
            self.vacant.reserve(self.nodes.capacity());
            // Twice the room lets the table clear out its tombstones in place, without growing.
            self.places.reserve(2 * self.nodes.capacity() - self.places.len());
            self.nodes.len() as u32 - 1
        });
        self.nodes[records.first as usize] = node;
        self.places.insert((records.cast, record.body.handle), records.first);
        records.len += 1;
    }

    #[inline]
    pub fn retain(&mut self, records: &mut Records, mut keep: impl FnMut(&Record) -> bool) {
        let mut place = std::mem::replace(&mut records.first, END);
        while let Some((record, next)) = self.nodes.get_mut(place as usize) {
            let following = *next;
            if keep(record) {
                *next = std::mem::replace(&mut records.first, place);
            } else {
                self.places.remove(&(records.cast, record.body.handle));
                self.vacant.push(place);
                records.len -= 1;
            }
            place = following;
        }
        records.kept = records.len;
    }
}

/// Handles are made by this crate, not by players, so a multiplication hashes them well enough.
#[derive(Default)]
struct HandleHasher(u64);

impl Hasher for HandleHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        let product = u128::from(self.0 ^ value) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use crate::{Body, Crowd, Flights, Shape, Skill};
    use std::time::Duration;

    #[test]
    fn an_endless_cast_forgets_the_dead() {
        let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
        let pool = Skill::still(Shape::circle(1.0).unwrap()).until_cancelled().build().unwrap();
        flights.start(Duration::ZERO, pool.at([0.0, 0.0])).unwrap();
        for tick in 0..1_000 {
            let visitors = crowd.insert_many(&[Body::new(tick, [0.0, 0.0]); 3]).unwrap();
            flights.tick(&mut crowd, Duration::from_millis(tick), &mut events).unwrap();
            assert_eq!(events.len(), 3);
            visitors.into_iter().for_each(|body| _ = crowd.remove(body));
        }
        assert!(flights.desk.memory.nodes.len() < 30);
    }
}
