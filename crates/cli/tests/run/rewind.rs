//! `--history-ms` and `rewind_ms`.

use crate::support::{Run, table};

/// Body 1 walks from (0, 10) along x, by 10 a tick.
fn runner(keys: &str, casts: &str) -> Run {
    Run::new()
        .skill(keys)
        .crowd("id,x,y\n1,0,10")
        .moves(table("time_ms,id,x", 10, |tick| format!("{},1,{}", 50 * tick + 50, 10 * tick + 10)))
        .casts(format!("skill,x,y,time_ms,rewind_ms,target\n{casts}"))
        .flags("--history-ms 200")
}

const STAB: &str = "shape = 'circle'; radius = 0.1";

#[test]
fn a_rewind_is_cut_to_the_history_and_to_time_0() {
    assert_eq!(runner(STAB, "s,35,10,300,125").timeline(), "1@175");
    assert_eq!(runner(STAB, "s,60,10,300,0\ns,60,10,300,").timeline(), "1@300 1@300");
    let run = runner(STAB, "s,20,10,300,900");
    assert_eq!(run.timeline(), "1@100");
    assert_eq!(run.warnings(), "");
    assert_eq!(runner(STAB, "s,0,10,100,150").timeline(), "1@0");
    assert_eq!(runner(&format!("{STAB}; windup_ms = 40"), "s,48,10,300,100").timeline(), "1@240");
    runner(STAB, "s,0,0,0,-1").is_refused(&["casts.csv: line 2", "rewind_ms"]);
}

#[test]
fn without_the_flag_the_longest_rewind_is_kept() {
    let run = runner(STAB, "s,35,10,300,125\ns,10,10,450,400").flags("");
    assert_eq!(run.timeline(), "1@175 1@50");
    assert_eq!(runner(STAB, "s,60,10,300,125").flags("--history-ms 0").timeline(), "1@300");
    let late = runner(STAB, "s,0,0,9000000,4000000").flags("");
    late.is_refused(&["casts.csv: line 2", "rewind_ms", "--history-ms"]);
}

#[test]
fn a_snapshot_keeps_its_history_and_refuses_a_longer_rewind() {
    let run = runner(STAB, "s,35,10,300,125").flags("--until-ms 250 --save zone");
    assert_eq!(run.timeline(), "");
    let run = run.without("crowd").flags("--resume zone");
    assert_eq!(run.timeline(), "1@175");
    let run = run.casts("skill,x,y,time_ms,rewind_ms\ns,35,10,300,200");
    run.is_refused(&["zone", "--history-ms 125"]);
    assert_eq!(run.flags("--resume zone --history-ms 125").timeline(), "1@175");
}

#[test]
fn a_cast_aims_at_where_its_target_was() {
    let beam = "shape = 'rect'; length = 200; width = 0.1";
    // In an earlier tick, at the last one, and within the one that has begun.
    for (cast, hit) in [("300,125", "1@175"), ("300,50", "1@250"), ("290,15", "1@275")] {
        let run = runner(beam, &format!("s,50,0,{cast},1"));
        assert_eq!((&*run.timeline(), &*run.warnings()), (hit, ""));
    }
    let run = runner(beam, "s,50,0,300,50,1").moves("time_ms,id,x,teleport\n300,1,90,true");
    assert_eq!(run.timeline(), "1@250");
    assert_eq!(
        run.casts("skill,x,y,time_ms,rewind_ms,target\ns,50,0,300,49,1").timeline(),
        "1@251"
    );
}

#[test]
fn the_target_is_rewound_but_not_the_caster() {
    let run = runner(&format!("{STAB}; at = 'target'"), "s,0,0,300,125,1");
    assert_eq!(run.timeline(), "1@175");
    let run = runner(&format!("{STAB}; at = 'caster'"), "")
        .crowd("id,x,y\n1,0,10\n2,35,10\n3,60,10")
        .casts("skill,x,y,time_ms,rewind_ms,caster\ns,0,0,300,125,1");
    assert_eq!(run.timeline(), "3@175");
}

#[test]
fn an_aura_is_tested_at_past_ticks_in_which_nothing_happened() {
    let run = Run::new()
        .circle("duration_ms = 150; rehit = 'always'")
        .casts("skill,x,y,time_ms,rewind_ms\ns,0,0,5000,120")
        .flags("--history-ms 200");
    assert_eq!(run.timeline(), "1@4880 1@4900 1@4950 1@5000");
}

#[test]
fn rewound_rows_come_with_the_tick_that_works_them_off() {
    let run = Run::new()
        .casts("skill,x,y,time_ms,rewind_ms\ns,0,0,290,\ns,0,0,300,200\ns,0,0,250,\ns,0,0,50,")
        .flags("--history-ms 200");
    assert_eq!(run.timeline(), "1@50 1@250 1@100 1@290");
}

#[test]
fn size_and_doors_are_those_of_then_and_layers_those_of_now() {
    let run = Run::new()
        .circle("none_of = ['dead']; walls = 'block'; order = 'id'")
        .crowd("id,x,y,radius\n1,7,0,3\n2,1,0\n3,0,3\n4,-1,0")
        .moves(
            "time_ms,id,x,y,radius,layers,gone\n250,1,,,0\n250,2,,,,dead\n200,4,,,,,1\n250,4,-1,0",
        )
        .file("walls.csv", "x1,y1,x2,y2,from_ms\n-1,2,1,2,250")
        .casts("skill,x,y,time_ms,rewind_ms\ns,0,0,300,200")
        .flags("--history-ms 200");
    assert_eq!(run.timeline(), "1@100 3@100");
}

#[test]
fn too_long_a_history_is_refused() {
    for flags in ["--history-ms -1", "--history-ms 3600001", "--history-ms 2000 --tick-ms 0.001"] {
        Run::new().flags(flags).is_refused(&["--history-ms"]);
    }
}
