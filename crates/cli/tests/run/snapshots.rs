//! `--until-ms`, `--save` and `--resume`.

use crate::support::{Run, assert_has};
use std::fs;

const SHOT: &str = "shape = 'circle'; radius = 1; motion = 'straight'; speed = 10; range = 20";

/// Saves at `until`, and returns the rows so far and the run that goes on.
fn cut(run: Run, flags: &str, until: u32) -> (Vec<Vec<String>>, Run) {
    let run = run.flags(&format!("{flags} --until-ms {until} --save zone"));
    (run.rows(), run.without("crowd").flags(&format!("{flags} --resume zone")))
}

#[track_caller]
fn assert_resumes(run: impl Fn() -> Run, flags: &str, times: &[u32], expected: &str) {
    let whole = run().flags(flags);
    assert_eq!(whole.timeline(), expected);
    for &until in times {
        let (first, second) = cut(run(), flags, until);
        assert_eq!([first, second.rows()].concat(), whole.rows(), "at {until}");
    }
}

#[test]
fn a_run_stops_after_the_last_tick_at_or_before_the_time() {
    let run = || Run::new().circle("intervals_ms = [30]; repeats = 9; rehit = 'always'");
    assert_eq!(run().flags("--until-ms 149").timeline(), "1@0 1@30 1@60 1@90");
    assert_eq!(run().flags("--until-ms 0").timeline(), "1@0");
    run().flags("--until-ms -1").is_refused(&["--until-ms"]);
}

#[test]
fn names_and_columns_that_only_the_crowd_had_come_back() {
    let run = || {
        Run::new()
            .circle("same_group = ['party']; any_of = ['foe']; duration_ms = 300; rehit = 'reentry'")
            .crowd("Name,x,y,Team,layers\nimp,1,0,red,pet|foe\nelf,0,0,red,\nogre,2,0,blue,foe")
            .moves("time_ms,id,x,y,party,layers,gone\n100,imp,,,,,1\n200,bat,3,0,red,foe\n250,ogre,,,red")
            .casts("skill,x,y,caster\ns,0,0,elf")
    };
    let (flags, expected) = (
        "--column id=Name --column party=Team",
        "imp@0 -imp@100 bat@200 ogre@250 -ogre@300 -bat@300",
    );
    assert_resumes(run, flags, &[0, 100, 220, 9000], expected);
    assert_eq!(cut(run(), flags, 100).1.warnings(), "");
}

#[test]
fn the_history_doors_and_the_places_of_the_gone_come_back() {
    let run = || {
        Run::new()
            .skill("shape = 'rect'; length = 9; width = 1; walls = 'block'")
            .crowd("id,x,y\n1,0,5\n2,0,3")
            .moves("time_ms,id,x,gone\n50,1,,true\n200,2,9")
            .file("walls.csv", "x1,y1,x2,y2,from_ms,until_ms\n-1,1,1,1,50,120")
            .casts("skill,x,y,time_ms,rewind_ms,target\ns,0,0,250,150,1\ns,0,0,300,150,1")
    };
    assert_resumes(run, "--history-ms 200", &[0, 100, 200, 250], "2@150");
}

#[test]
fn rows_that_the_next_tick_has_at_the_time_of_the_cut_keep_their_place() {
    let run = || {
        Run::new()
            .skill(&format!("{SHOT}\n[nova]\nshape = 'circle'; radius = 5"))
            .crowd("id,x,y\n1,0,3")
            .moves("time_ms,id,x,y\n150,2,1,0")
            .casts("skill,x,y,time_ms\ns,0,0,0\nnova,0,0,100")
    };
    assert_resumes(run, "", &[50, 100, 150], "2@100 1@100");
    let again = cut(run(), "", 100).1.flags("--resume zone --until-ms 100 --save later");
    assert_eq!(again.timeline(), "");
    assert_eq!(again.flags("--resume later").timeline(), "");
}

#[test]
fn without_a_time_the_end_is_saved_and_later_rows_can_be_added() {
    let run = Run::new().skill(SHOT).moves("time_ms,id,x\n3000,1,5").flags("--save zone");
    assert_eq!(run.timeline(), "1@200");
    let run = run.without("crowd").flags("--resume zone");
    assert_eq!(run.timeline(), "");
    let run = run.casts("skill,x,y,time_ms\ns,0,0,0\ns,0,0,4000");
    let run = run.moves("time_ms,id,x,y\n3000,1,5\n3500,2,7,0");
    assert_eq!(run.timeline(), "1@4400 2@4600");
    run.moves("time_ms,id,x,y\n3500,imp,7,0").is_refused(&["zone", "`imp`"]);
}

fn in_flight() -> Run {
    let run = Run::new()
        .skill(&format!("{SHOT}; any_of = ['foe']"))
        .crowd("x,y,layers\n9,0,foe")
        .file("walls.csv", "x1,y1,x2,y2,from_ms\n0,5,1,5,\n0,6,1,6,900");
    cut(run, "", 100).1
}

#[test]
fn what_differs_is_named() {
    for flag in ["--tick-ms 25", "--seed 1", "--plane xy", "--history-ms 50", "--until-ms 99"] {
        let run = in_flight().flags(&format!("--resume zone {flag}"));
        run.is_refused(&["zone", flag.split(' ').next().unwrap()]);
    }
    in_flight().skill(SHOT).is_refused(&["zone", "`s`", "changed"]);
    in_flight().without("walls").is_refused(&["zone", "walls"]);
    for walls in ["0,5,2,5,\n0,6,1,6,900", "0,5,1,5,\n0,6,1,6,950"] {
        let run = in_flight().file("walls.csv", format!("x1,y1,x2,y2,from_ms\n{walls}"));
        run.is_refused(&["zone", "walls"]);
    }
    in_flight().casts("cast,skill,x,y\nother,s,0,0").is_refused(&["zone", "row 1 of the casts"]);
    in_flight().crowd("x,y\n0,0").is_refused(&["--crowd", "--resume"]);
}

#[test]
fn skills_that_are_not_in_flight_may_change() {
    let first = |keys| format!("[new]\nshape = 'circle'\nradius = 1\n{keys}\n[s]\n");
    let skills = |keys| first(keys) + &SHOT.replace(';', "\n") + "\nany_of = ['foe']";
    assert_eq!(in_flight().skills(skills("any_of = ['pet']")).timeline(), "1@800");
    in_flight().skills(skills("same_group = ['raid']")).is_refused(&["zone", "`raid`"]);
}

#[test]
fn a_snapshot_that_is_not_whole_is_refused() {
    let run = in_flight();
    let path = run.folder.path().join("zone");
    let whole = fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    let (crowd, flights) = Default::default();
    let foreign = hitmask::Snapshot::save(&crowd, &flights, [], b"").unwrap();
    let newer = hitmask::Snapshot::save(&crowd, &flights, [], br#"{"hitmask_run":2,"note":0}"#);
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "cut short"),
        (&[], "cut short"),
        (&damaged, "damaged"),
        (b"x,y\n0,0", "not a snapshot"),
        (&foreign, "another program"),
        (&newer.unwrap(), "version 2"),
    ] {
        fs::write(&path, bytes).unwrap();
        run.is_refused(&["zone", cause]);
    }
}

#[test]
fn saving_spares_the_inputs_and_on_an_error_the_old_file() {
    Run::new().flags("--save ./crowd.csv").is_refused(&["--save", "crowd.csv"]);
    Run::new().flags("--save nowhere/zone").is_refused(&["cannot write", "nowhere"]);
    let run = in_flight().flags("--resume zone --save zone");
    run.is_refused(&["--save", "overwrite"]);
    let path = run.folder.path().join("zone");
    let old = fs::read(&path).unwrap();
    let run = run.crowd("x,y\n0,oops").flags("--save zone");
    run.is_refused(&["crowd.csv"]);
    assert_eq!(fs::read(path).unwrap(), old);
}

#[test]
fn casts_in_flight_are_explained_after_resuming() {
    let run = in_flight().flags("--resume zone --explain 1");
    assert_has(&run.output("csv"), &["\n1,s,1,", ",1,hit,,hit"]);
}
