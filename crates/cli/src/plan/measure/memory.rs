//! How much memory is in use, how much is free, and how much a size would take.

use crate::plan::run::{Run, growth};
use cap::Cap;
use std::alloc::System;
use std::fs;
use std::path::Path;

/// Resident size would not do: it keeps what earlier sizes freed. Counting costs one atomic
/// operation an allocation, and a steady tick makes none.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Rough sizes, for the forecast only: of a body and of a cast, in the engine and the load together.
const BODY_BYTES: f64 = 200.0;
const CAST_BYTES: f64 = 300.0;
/// A query's hit, in a list that may have doubled.
const QUERY_HIT_BYTES: f64 = 2.0 * size_of::<hitmask::Hit>() as f64;
/// A flight's hit: its event, and the record that the cast keeps of it.
const FLIGHT_HIT_BYTES: f64 = 300.0;

pub fn heap_bytes() -> u64 {
    HEAP.allocated() as u64
}

/// What a plan may take: most of what the machine and the process's control groups have free.
pub fn allowance() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free = machine.into_iter().chain(free_in_groups(Path::new("/sys/fs/cgroup"), &groups));
    free.min().map(|bytes| bytes / 4 * 3)
}

/// The least room under any memory limit of the listed groups or their ancestors. `sysinfo` reads
/// only the root, and so misses the limit of a systemd unit.
fn free_in_groups(root: &Path, listing: &str) -> Option<u64> {
    let free_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limit, usage, cache) = match controllers {
            "" => ("", "memory.max", "memory.current", "inactive_file "),
            "memory" => {
                ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file ")
            }
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read = |file: &str, key: &str| -> Option<u64> {
                let text = fs::read_to_string(root.join(mount).join(group).join(file)).ok()?;
                text.lines().find_map(|line| line.strip_prefix(key))?.parse().ok()
            };
            let reclaimable = read("memory.stat", cache).unwrap_or(0);
            let used = read(usage, "").unwrap_or(0).saturating_sub(reclaimable);
            Some(read(limit, "")?.saturating_sub(used))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free_in).min()
    };
    listing.lines().filter_map(free_in_hierarchy).min()
}

/// Foretells the heap of a size from smaller ones that were run.
pub struct Forecast {
    zones: f64,
    casts_per_body: f64,
    /// By ascending size, each at least twice the last.
    runs: Vec<Run>,
}

impl Forecast {
    /// Below this, fixed costs outweigh those of the bodies.
    const TELLING_SIZE: usize = 500;

    pub fn new(zones: usize, casts_per_body: f64) -> Self {
        Self { zones: zones as f64, casts_per_body, runs: Vec::new() }
    }

    pub fn learn(&mut self, run: &Run) {
        let is_larger = self.runs.last().is_none_or(|last| run.bodies >= 2 * last.bodies);
        if is_larger && run.engine_bytes.is_some() {
            self.runs.push(run.clone());
        }
    }

    pub fn bytes(&self, bodies: usize) -> f64 {
        let least = self.zones * bodies as f64 * (BODY_BYTES + self.casts_per_body * CAST_BYTES);
        let mut largest_first = self.runs.iter().rev();
        let Some(run) = largest_first.next() else { return least };
        let ratio = bodies as f64 / run.bodies as f64;
        let total = run.total_bytes as f64;
        let of_hits = run.work.query_hits as f64 * QUERY_HIT_BYTES
            + run.work.flight_hits as f64 * FLIGHT_HIT_BYTES;
        let of_hits = (self.zones * run.mean(of_hits)).min(total);
        let rest = if run.bodies < Self::TELLING_SIZE { least } else { (total - of_hits) * ratio };
        rest.max(least)
            + of_hits * ratio.powf(growth(largest_first.next(), run, Run::hits_per_tick))
    }

    pub fn most_within(&self, bytes: u64) -> usize {
        let (mut fits, mut too_many) = (0, hitmask::limits::BODIES + 1);
        while too_many - fits > 1 {
            let middle = fits.midpoint(too_many);
            *if self.bytes(middle) <= bytes as f64 { &mut fits } else { &mut too_many } = middle;
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::run::Work;
    use std::time::Duration;

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("games/zone/memory.max", "max\n");
        write("games/memory.max", "1000\n");
        write("games/memory.current", "700\n");
        write("games/memory.stat", "anon 500\ninactive_file 200\n");
        write("memory/memory.limit_in_bytes", "300\n");
        assert_eq!(free_in_groups(root.path(), "0::/games/zone\n"), Some(500));
        assert_eq!(free_in_groups(root.path(), "4:memory:/unmounted\n1:cpu:/\n"), Some(300));
        assert_eq!(free_in_groups(root.path(), "0::/\n"), None);
    }

    #[test]
    fn hits_that_grow_quadratically_limit_the_size() {
        let most_in_a_gigabyte = |hits_at: fn(u64) -> u64| {
            let mut forecast = Forecast::new(1, 0.1);
            for bodies in [1_000, 4_000] {
                let query_hits = hits_at(bodies);
                let mut run = Run::new(bodies as usize, 1);
                run.record(Duration::ZERO, &Work { query_hits, ..Work::default() });
                (run.engine_bytes, run.total_bytes) = (Some(0), 250 * bodies + 32 * query_hits);
                forecast.learn(&run);
            }
            forecast.most_within(1_000_000_000)
        };
        assert_eq!(most_in_a_gigabyte(|bodies| bodies) / 1_000, 3_546);
        assert_eq!(most_in_a_gigabyte(|bodies| bodies * bodies / 1_000) / 1_000, 172);
    }
}
