//! Stands in for a server's other work, which pushes a zone's data out of the caches between ticks.

use anyhow::{Context, Result};
use std::hint::black_box;

const CACHE_LINE: usize = 64;

pub struct Evictor(Vec<u8>);

impl Evictor {
    pub fn new(bytes: usize) -> Result<Self> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(bytes).context("there is no memory for --cold-mb; lower it")?;
        memory.resize(bytes, 0);
        Ok(Self(memory))
    }

    /// Changes a byte in each line. A plain fill could go past the caches, and leave them warm.
    pub fn evict(&mut self) {
        for line in black_box(&mut self.0).chunks_mut(CACHE_LINE) {
            line[0] = line[0].wrapping_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_written_every_time() {
        let mut evictor = Evictor::new(1_000).unwrap();
        evictor.evict();
        evictor.evict();
        assert_eq!(Vec::from_iter(evictor.0.into_iter().step_by(CACHE_LINE)), [2; 16]);
    }
}
