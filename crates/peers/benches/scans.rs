//! The scan scenes under criterion, with the comparison's own engines.

use criterion::{Criterion, Throughput};
use hitmask_scenes::Scan;
use std::time::Duration;

fn main() {
    let second = Duration::from_secs(1);
    let criterion = Criterion::default().warm_up_time(second / 4).measurement_time(second);
    let mut criterion = criterion.sample_size(30).configure_from_args();
    for name in Scan::NAMES {
        let scan = Scan::named(name, 1).expect("a built-in scan");
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(scan.bodies.len() as u64));
        for (engine, mut run) in hitmask_peers::scanners(&scan) {
            group.bench_function(engine, |bencher| bencher.iter(&mut run));
        }
    }
    criterion.final_summary();
}
