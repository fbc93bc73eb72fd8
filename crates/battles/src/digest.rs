//! A hash of answers and events.

use hitmask::{Contact, Event, EventKind, Hit};

#[derive(Default)]
pub struct Digest {
    pub hash: u64,
    pub events: usize,
}

impl Digest {
    pub fn add(&mut self, values: &[u64]) {
        self.events += 1;
        for value in values {
            self.hash = (self.hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        }
    }

    pub fn add_hits(&mut self, hits: &[Hit], is_ordered: bool) {
        let mut ids: Vec<_> = hits.iter().map(|hit| hit.id).collect();
        if !is_ordered {
            ids.sort_unstable();
        }
        self.add(&ids);
    }

    pub fn add_event(&mut self, event: &Event) {
        let [kind, id, detail] = match event.kind {
            EventKind::Hit { body, distance, hop, .. } => {
                [u64::from(hop) + 2, body.id, distance.to_bits()]
            }
            EventKind::Exit { body, distance, .. } => [1, body.id, distance.to_bits()],
            EventKind::End { reason, .. } => {
                [0, 0, format!("{reason:?}").bytes().map(u64::from).sum()]
            }
            EventKind::Wall { wall, distance, .. } => [u64::MAX, wall, distance.to_bits()],
            // A verdict's gap comes from the reference, and so from the platform's maths.
            EventKind::Miss { body, .. } => [u64::MAX - 1, body.id, 0],
            _ => unreachable!(),
        };
        let [x, y] = event.position.map(|value| u64::from(value.to_bits()));
        self.add(&[event.tag, event.time.as_nanos() as u64, x, y, kind, id, detail]);
    }

    /// Adds which cast an event belongs to, and where its body stood.
    pub fn add_details(&mut self, event: &Event) {
        let points = match event.kind {
            EventKind::Hit { at, from, .. } => [at, from],
            EventKind::Exit { at: Some(at), .. } | EventKind::Miss { at, .. } => [at; 2],
            _ => [[0.0; 2]; 2],
        };
        let [at, from] = points.map(|[x, y]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()));
        let is_root = event.cast == event.root;
        let rewind = event.rewind().as_nanos() as u64;
        self.add(&[event.skill.into(), event.copy.into(), is_root.into(), rewind, at, from]);
    }

    pub fn add_contact(&mut self, contact: &Contact) {
        let [x, y] = contact.position.map(|value| u64::from(value.to_bits()));
        self.add(&[contact.body.id, contact.progress.to_bits().into(), x, y]);
    }
}
