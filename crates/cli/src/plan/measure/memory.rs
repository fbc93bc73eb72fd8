//! The largest size that a plan has the memory for, going by the sizes that it has run.

/// Below this size, fixed costs outweigh those of the bodies.
const MIN_SAMPLE_SIZE: usize = 500;

pub struct MemoryForecast {
    /// The least memory that one more body in every zone takes.
    body_bytes: f64,
    /// The memory that all zones take at any size.
    fixed_bytes: f64,
    /// The memory that all zones may take.
    allowance: f64,
    /// Sizes, each at least twice the last, with the memory that they took beyond the fixed bytes.
    peaks: Vec<(f64, f64)>,
}

impl MemoryForecast {
    pub fn new(body_bytes: f64, fixed_bytes: usize, allowance: u64) -> Self {
        Self {
            body_bytes,
            fixed_bytes: fixed_bytes as f64,
            allowance: allowance as f64,
            peaks: Vec::new(),
        }
    }

    pub fn learn(&mut self, bodies: usize, peak_bytes: u64) {
        if bodies >= MIN_SAMPLE_SIZE
            && self.peaks.last().is_none_or(|last| bodies as f64 >= 2.0 * last.0)
        {
            self.peaks.push((bodies as f64, (peak_bytes as f64 - self.fixed_bytes).max(1.0)));
        }
    }

    pub fn most_bodies(&self) -> usize {
        let room = (self.allowance - self.fixed_bytes).max(0.0);
        // In a zone that fills up, hits grow with the square of the bodies.
        let power = match self.peaks[..] {
            [.., small, large] => (large.1 / small.1).log(large.0 / small.0).clamp(1.0, 2.0),
            _ => 1.0,
        };
        let learnt =
            self.peaks.last().map(|&(bodies, bytes)| bodies * (room / bytes).powf(1.0 / power));
        learnt.unwrap_or(f64::MAX).min(room / self.body_bytes) as usize
    }
}

#[test]
fn memory_that_grows_quadratically_limits_the_size() {
    let most_in_a_gigabyte = |bytes_at: fn(u64) -> u64| {
        let mut forecast = MemoryForecast::new(200.0, 0, 1_000_000_000);
        [1_000, 4_000]
            .into_iter()
            .for_each(|bodies| forecast.learn(bodies as usize, bytes_at(bodies)));
        (forecast.most_bodies() + 500) / 1_000
    };
    assert_eq!(most_in_a_gigabyte(|bodies| 500 * bodies), 2_000);
    assert_eq!(most_in_a_gigabyte(|bodies| bodies * bodies / 10), 100);
}
