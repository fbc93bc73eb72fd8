//! `--explain`.

use crate::support::{Run, assert_has};

/// Each row as `verdict×times`, with its margin if it has one.
fn verdicts(run: &Run) -> String {
    let verdict = |row: &Vec<String>| match row[7].parse::<f32>() {
        Ok(by) => format!("{}({by:.1})×{}", row[6], row[5]),
        Err(_) => format!("{}×{}", row[6], row[5]),
    };
    run.whole_rows().iter().map(verdict).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_reason_is_named() {
    let mut run = Run::new()
        .circle("none_of = ['friend']; above = 1; below = 1; max_targets = 1")
        .crowd("id,x,y,z,radius,layers\n1,0,0,0\n2,1,0,0\n3,2,0,0\n4,7,0,0,0.5\n5,1,0,3\n6,1,0,-4\n7,1,0,0,,friend")
        .casts("skill,x,y,z,caster\ns,0,0,0,1")
        .moves("time_ms,id,x,y,z\n500,8,1,0,0");
    let reasons = "caster hit beyond_cap outside(1.5) too_high(2.0) too_low(3.0) wrong_layer gone";
    for (reason, id) in reasons.split(' ').zip(1..) {
        run = run.flags(&format!("--plane xy --explain {id}"));
        assert_eq!(verdicts(&run), format!("{reason}×1"));
    }
}

#[test]
fn a_lasting_cast_gives_a_row_for_each_change_of_reason() {
    let run = Run::new()
        .circle("duration_ms = 500; rehit = 'reentry'")
        .crowd("id,x,y\n1,9,0")
        .moves("time_ms,id,x\n100,1,7\n150,1,8\n200,1,1\n400,1,6")
        .flags("--explain 1");
    assert_eq!(verdicts(&run), "outside(2.0)×4 hit×1 already_hit×4 exit×1 outside(1.0)×3");
    assert_eq!(run.whole_rows()[0][3..5], ["0", "150"]);
}

#[test]
fn an_exit_comes_past_the_margin_and_says_why() {
    let run = Run::new()
        .circle("duration_ms = 500; rehit = 'reentry'; exit_margin = 2")
        .crowd("id,x,y\n1,1,0")
        .moves("time_ms,id,x\n100,1,6\n200,1,8\n300,1,1\n")
        .flags("--explain 1");
    let rows = run.whole_rows();
    let exits = rows.iter().filter(|row| row[6] == "exit").map(|row| row.join(","));
    let exits = Vec::from_iter(exits);
    assert_eq!(exits.len(), 2);
    assert_has(&exits[0], &["200,200", "exit: it left"]);
    assert_has(&exits[1], &["500,500", "exit: the cast ended"]);
}

#[test]
fn a_shot_gives_its_hit_or_its_nearest_miss() {
    let run = Run::new()
        .skill("shape = 'circle'; radius = 1; motion = 'straight'; speed = 10; range = 20")
        .crowd("id,x,y\n1,11,0\n2,11,3")
        .moves("time_ms,id,x,y\n1200,3,16,0");
    let run = run.flags("--explain 1");
    assert_eq!(verdicts(&run), "hit×1");
    let run = run.flags("--explain 2");
    assert_eq!(run.whole_rows().len(), 1);
    assert!(verdicts(&run).starts_with("outside(2.0)"));
    assert_eq!(verdicts(&run.flags("--explain 3")), "hit×1");
}

#[test]
fn a_shot_that_fizzles_says_so() {
    let run = Run::new()
        .skill("motion = 'locked'; speed = 1")
        .crowd("x,y\n3,0\n4,0")
        .casts("skill,x,y,target\ns,0,0,1")
        .moves("time_ms,id,gone\n100,1,true")
        .flags("--explain 1");
    assert_eq!(verdicts(&run), "gone×1");
    assert_eq!(verdicts(&run.flags("--explain 2")), "target_gone×1");
}

#[test]
fn a_body_that_was_away_says_when() {
    let shot = "shape = 'circle'; radius = 1; motion = 'straight'; speed = 10; range = 20";
    let mut run = Run::new()
        .skill(shot)
        .crowd("id,x,y\n1,11,0\n2,11,0")
        .moves("time_ms,id,x,y,gone\n310,1,,,true\n310,2,,,true\n1500,2,11,0\n1500,3,2,0");
    for (id, why) in [
        (1, "gone at 310 ms"),
        (2, "gone at 310 ms, back at 1500 ms"),
        (3, "not yet in the crowd: added at 1500 ms"),
    ] {
        run = run.flags(&format!("--explain {id}"));
        assert_has(&run.output("table"), &[why]);
    }
    let run = run.casts("skill,x,y,time_ms,rewind_ms\ns,0,0,400,200").flags("--explain 1");
    assert_has(&run.output("table"), &["gone at 310 ms, within the lag"]);
}

#[test]
fn it_comes_in_all_formats() {
    let run = Run::new().crowd("id,x,y\nogre,5.25,0").flags("--explain ogre");
    assert_has(&run.output("table"), &["why", "outside by 0.25"]);
    let json: serde_json::Value = serde_json::from_str(&run.output("json")).unwrap();
    let expected = serde_json::json!({"verdicts": [{
        "cast": "1", "skill": "s", "id": "ogre", "time_ms": 0, "until_ms": 0, "times": 1,
        "verdict": "outside", "by": 0.25, "why": "outside by 0.25",
    }]});
    assert_eq!(json, expected);
    run.flags("--explain orge").is_refused(&["--explain", "did you mean `ogre`?"]);
}

#[test]
fn groups_sides_and_walls_are_named() {
    let mut run = Run::new()
        .circle(
            "same_group = ['party']; approach_deg = 180; approach_width_deg = 90; walls = 'block'",
        )
        .crowd("id,x,y,party,facing_deg\n1,0,0,red\n2,1,0,blue\n3,1,0\n4,1,0,red,90\n5,4,0,red")
        .casts("skill,x,y,caster\ns,0,0,1")
        .file("walls.csv", "id,x1,y1,x2,y2\nfence,3,-1,3,1\ngate,2,-1,2,1");
    for (id, expected) in [
        (2, ["wrong_group", "", "wrong group: its party is blue"]),
        (3, ["wrong_group", "", "wrong group: it has no party"]),
        (4, ["wrong_side", "45", "wrong side by 45°"]),
        (5, ["hidden", "", "hidden by wall gate"]),
    ] {
        run = run.flags(&format!("--explain {id}"));
        assert_eq!(run.whole_rows()[0][6..9], expected);
    }
    assert_has(&run.output("json"), &[r#""wall": "gate""#]);
    let run = run.moves("time_ms,id,gone\n0,1,true");
    assert_eq!(verdicts(&run), "hidden×1", "a caster that has just gone still gives its groups");
    assert_eq!(verdicts(&run.casts("skill,x,y,caster,time_ms\ns,0,0,1,900")), "no_caster×1");
}

#[test]
fn copies_and_started_skills_have_rows_of_their_own() {
    let run = Run::new().crowd("x,y\n7,0").flags("--explain 1").skill(
        "motion = 'straight'; speed = 10; range = 5; hits_path = false; \
         then = [{ skill = 'blast', on = 'end' }]; \
         [blast]; shape = 'circle'; radius = 1; copies = 2; copy_forward = 2",
    );
    let said: Vec<_> =
        run.whole_rows().iter().map(|row| format!("{}: {}", row[1], row[8])).collect();
    let lob = "s: the flight hits nothing on its way";
    assert_eq!(said, [lob, "blast: copy 0: outside by 1", "blast: copy 1: hit"]);
}

#[test]
fn a_rewound_body_is_shown_then_and_now() {
    let run = Run::new()
        .crowd("id,x,y\n1,7,0")
        .moves("time_ms,id,x,y\n200,1,1,0\n200,2,1,0")
        .casts("skill,x,y,time_ms,rewind_ms\ns,0,0,200,100")
        .flags("--history-ms 100 --explain 1");
    assert_has(&run.output("table"), &["outside by 2; judged at (7, 0), now at (1, 0)"]);
    assert_has(&run.output("json"), &[r#""judged_x": 7, "judged_y": 0, "now_x": 1, "now_y": 0"#]);
    let run = run.flags("--history-ms 100 --explain 2");
    assert_has(
        &run.output("csv"),
        &["gone,,\"not yet in the crowd: added at 200 ms, within the lag"],
    );
}
