//! hitmask in the sight scenes. Making and checking the lines is timed, as making rays is.

use super::server::VALID;
use crate::engine::{Scanner, numbers_of};
use hitmask::{Backend, Crowd, Line, Sights};
use hitmask_scenes::{Calls, Lookout, Sight, build_map};

pub struct SightScanner {
    calls: Calls,
    crowd: Crowd,
    lookouts: Vec<Lookout>,
    lines: Vec<Line>,
    sights: Sights,
    seen: Vec<bool>,
}

impl SightScanner {
    pub fn new(sight: &Sight, backend: Backend, calls: Calls) -> Self {
        let mut crowd = Crowd::new();
        crowd.set_backend(backend).expect("the back end is available");
        crowd.set_map(build_map(&sight.walls).expect(VALID));
        Self {
            calls,
            crowd,
            lookouts: sight.lookouts.clone(),
            lines: Vec::new(),
            sights: Sights::new(),
            seen: Vec::new(),
        }
    }
}

impl Scanner for SightScanner {
    fn scan(&mut self) {
        self.seen.clear();
        for Lookout { eye, targets } in &self.lookouts {
            let lines = targets.iter().map(|&target| Line::new(*eye, target).expect(VALID));
            if self.calls == Calls::Single {
                self.seen.extend(lines.map(|line| self.crowd.sees(&line)));
            } else {
                self.lines.clear();
                self.lines.extend(lines);
                self.seen.extend_from_slice(self.crowd.sees_many(&self.lines, &mut self.sights));
            }
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(numbers_of(&self.seen))
    }
}
