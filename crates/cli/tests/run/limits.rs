//! Large jobs are done, and endless ones are refused. If one of these hangs, it has failed.

use crate::support::{Run, table};

#[test]
fn a_million_pulses() {
    let run = Run::new()
        .circle("intervals_ms = [1]; repeats = 1000000; rehit = 'always'; rehit_ms = 500000");
    assert_eq!(run.timeline(), "1@0 1@500000 1@1000000");
}

#[test]
fn a_polygon_of_ten_thousand_corners() {
    let corners = (0..10_000).map(|corner| {
        let (sin, cos) = (f64::from(corner) * std::f64::consts::TAU / 1e4).sin_cos();
        [cos * 100.0, sin * 100.0]
    });
    let keys = format!("shape = 'polygon'; points = {:?}", corners.collect::<Vec<_>>());
    assert_eq!(Run::new().skill(&keys).crowd("x,y\n70,70\n71,71").ids(), "1");
}

#[test]
fn idle_years_cost_nothing() {
    let run = Run::new()
        .circle("duration_ms = 1e11; rehit = 'reentry'")
        .casts("skill,x,y,time_ms\ns,0,0,0\ns,0,0,1700000000000.5")
        .moves("time_ms,id,x\n5e10,1,9\n1e12,1,3")
        .flags("--tick-ms 1");
    assert_eq!(run.timeline(), "1@0 -1@50000000000 1@1700000000000.5 -1@1800000000000.5");
}

#[test]
fn endless_tests_are_refused_at_once() {
    for keys in ["duration_ms = 1e11", "intervals_ms = [1]; repeats = 4000000000"] {
        let run = Run::new().circle(&format!("rehit = 'always'; {keys}"));
        run.is_refused(&["casts.csv: line 2, skill `s`", "limit", "duration_ms"]);
    }
    let starts = "duration_ms = 1e11; then = [{ skill = 't', on = 'hit' }]; [t]; shape = 'circle'; radius = 1";
    Run::new().circle(starts).is_refused(&["casts.csv: line 2", "limit", "duration_ms"]);
    Run::new().circle("duration_ms = 1e9").flags("--explain 1").is_refused(&["limit", "verdicts"]);
}

#[test]
fn too_many_hits_are_refused() {
    let run = Run::new().crowd(table("x,y", 101, |_| "1,1".into()));
    let run = run.circle("intervals_ms = [1]; repeats = 100000; rehit = 'always'");
    run.is_refused(&["casts.csv: line 2", "10000000 hits"]);
}

#[test]
fn time_has_an_end() {
    Run::new().casts("skill,x,y,time_ms\ns,0,0,1e13").is_refused(&["`1e13`", "200 years"]);
    let crawl = Run::new().skill("motion = 'locked'; speed = 1e-20");
    crawl.casts("skill,x,y,target\ns,0,0,1").is_refused(&["line 2", "250 years"]);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let run = Run::new();
    let crowd = std::fs::File::create(run.folder.path().join("crowd.csv")).unwrap();
    crowd.set_len((512 << 20) + 1).unwrap();
    run.is_refused(&["crowd.csv", "512 MiB"]);
}
