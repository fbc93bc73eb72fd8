//! Bad input gives status 2, no output, and a message that says where, what and how to mend it.

use crate::support::{Run, assert_has, table};

#[test]
fn the_mistakes_of_all_files_come_in_one_go() {
    let run = Run::new()
        .crowd("id,x,y,radius\n1,abc,0,\n2,0,0,-1\n3,1e30,0,\n4,,0,")
        .circle("max_target = 1")
        .casts("skill,x,y,time_ms\ns,0,0,-5")
        .moves("time_ms,id,gone\n5,1,perhaps");
    run.is_refused(&[
        "crowd.csv: line 2, column `x`: `abc`",
        "crowd.csv: line 3, column `radius`: `-1`",
        "crowd.csv: line 4, column `x`: `1e30`",
        "crowd.csv: line 5, column `x`: a value is missing",
        "skills.toml: line 4, skill `s`: `max_target`",
        "casts.csv: line 2, column `time_ms`: `-5`",
        "moves.csv: line 2, column `gone`: `perhaps`",
    ]);
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    Run::new().crowd(table("x,y", 1000, |_| "?,1".into())).is_refused(&["and 980 more"]);
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    let run =
        Run::new().crowd("id,x,y\nogre,1,1").skills("cleave = { shape = 'circle', radius = 1 }");
    let run = run.casts("skill,x,y\nclaeve,0,0");
    run.is_refused(&["casts.csv: line 2", "`claeve`", "did you mean `cleave`?"]);
    let run = run.casts("skill,x,y,caster,target\ncleave,0,0,orge,7");
    run.is_refused(&["column `caster`: `orge`", "did you mean `ogre`?", "column `target`: `7`"]);
    Run::new().crowd("x,y,raduis\n1,1,1").is_refused(&["`raduis`", "did you mean `radius`?"]);
}

#[test]
fn an_id_is_neither_repeated_nor_rounded() {
    let run = Run::new().crowd("id,x,y\norc,1,1\nimp,1,1\n\norc,2,2");
    run.is_refused(&["crowd.csv: line 5", "`orc`", "line 2"]);
    Run::new().crowd("id,x,y\n2,1,1\n,1,1").is_refused(&["line 3", "row's number"]);
    Run::new().crowd("id,x,y\n1.23E+17,1,1").is_refused(&["1.23E+17", "spreadsheet"]);
}

#[test]
fn a_cast_must_bring_what_its_skill_needs() {
    Run::new().skill("motion = 'locked'; speed = 1").is_refused(&["casts.csv: line 2", "target"]);
    Run::new().skill("shape = 'rect'; width = 1").is_refused(&["casts.csv: line 2", "aim point"]);
    Run::new().circle("until_cancelled = true").is_refused(&["line 2", "duration_ms"]);
    Run::new().casts("skill,x,y,toward_x\ns,0,0,1").is_refused(&["line 2", "`toward_y`"]);
}

#[test]
fn a_move_that_adds_a_body_needs_a_position() {
    let run = Run::new().moves("time_ms,id,x,gone\n200,1,4,\n100,1,,true");
    run.is_refused(&["moves.csv: line 2", "`1`", "position"]);
    let run = run.moves("time_ms,id,gone\n100,7,true");
    assert_has(&run.warnings(), &["moves.csv: line 2", "`7` is not there"]);
}

#[test]
fn a_mistake_that_shows_late_still_leaves_no_output() {
    let run = Run::new()
        .skill("shape = 'rect'; width = 1")
        .casts("skill,x,y,time_ms,toward_x,toward_y\ns,0,0,0,9,0\ns,0,0,5000,1e12,0");
    run.is_refused(&["casts.csv: line 3", "aim point"]);
}

#[test]
fn files_that_are_missing_or_empty_are_named() {
    let run = Run::new().crowd("");
    run.is_refused(&["crowd.csv", "empty"]);
    std::fs::remove_file(run.folder.path().join("casts.csv")).unwrap();
    run.is_refused(&["cannot read casts.csv"]);
    Run::new().crowd("id,y\n1,1").is_refused(&["crowd.csv", "no column `x`"]);
}

#[test]
fn bad_flags_are_refused() {
    for flags in [
        "--tick-ms 0",
        "--tick-ms -5",
        "--tick-ms NaN",
        "--tick-ms 1e300",
        "--threads 0",
        "--backend neon",
        "--encoding klingon",
        "--decimal dash",
        "--plane yz",
        "--column raduis=Size",
        "--column x=",
        "--other-keys keep",
    ] {
        Run::new().flags(flags).is_refused(&flags.split(' ').collect::<Vec<_>>());
    }
}
