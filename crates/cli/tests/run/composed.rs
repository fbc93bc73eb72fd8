//! Skills that stand elsewhere, have copies, or start others.

use crate::support::{Run, assert_has};

const SHOT: &str = "shape = 'circle'; radius = 0; motion = 'straight'; speed = 10; range = 20";

/// `s` with these keys, and `blast`, a circle of 2 with those.
fn with_blast(keys: &str, blast: &str) -> Run {
    Run::new().skill(&format!("{keys}\n[blast]\nshape = 'circle'; radius = 2; {blast}"))
}

#[test]
fn a_cast_lasts_until_all_that_it_has_started_is_over() {
    let run = with_blast(
        &format!("{SHOT}; then = [{{ skill = 'blast', on = 'end', delay_ms = 1e9 }}]"),
        "duration_ms = 100; rehit = 'always'",
    );
    let run = run.crowd("x,y\n21,0");
    assert_eq!(run.timeline(), "1@1000002000 1@1000002050 1@1000002100");
    assert_eq!(run.rows()[0][4], "1");
    assert_has(&run.output("json"), &[r#""cast": "1", "skill": "blast""#]);
}

#[test]
fn at_one_time_rows_go_by_cast_then_generation_then_copy() {
    let keys = "shape = 'circle'; radius = 1; copies = 2; copy_forward = 10; \
                then = [{ skill = 'blast', on = 'hit' }]";
    let run = with_blast(keys, "order = 'farthest'")
        .crowd("x,y\n10,0\n0,0\n11.5,0\n1.5,0\n50,0")
        .casts("skill,x,y\ns,0,0\nblast,50,0");
    assert_eq!(run.ids(), "2 1 4 2 3 1 5");
    assert_has(&run.output("json"), &[r#""skill": "s", "copy": 1, "id": "1""#]);
}

#[test]
fn a_started_skill_keeps_the_casts_filters_and_takes_the_body_hit() {
    let keys =
        "shape = 'circle'; radius = 5; max_targets = 1; then = [{ skill = 'blast', on = 'hit' }]";
    let run = with_blast(keys, "at = 'target'")
        .crowd("x,y,layers\n4,0,foe\n5.5,0,foe\n5,0,pet\n5,1,foe")
        .casts("skill,x,y,any_of,caster\ns,0,0,foe,4");
    assert_eq!(run.ids(), "1 1 2");
}

#[test]
fn what_a_started_skill_needs_is_asked_of_the_cast() {
    let starts = "shape = 'circle'; radius = 1; then = [{ skill = 'blast', on = 'end' }]";
    for (keys, need) in [
        ("at = 'aim'", "aim point"),
        ("at = 'caster'", "caster"),
        ("at = 'target'", "target"),
        ("until_cancelled = true", "until_cancelled"),
    ] {
        with_blast(starts, keys).is_refused(&["casts.csv: line 2", need]);
    }
    let run = with_blast(starts, "then = [{ skill = 's', on = 'hit' }]");
    run.is_refused(&["skills.toml", "cycle", "`s`", "`blast`"]);
}

#[test]
fn a_cast_whose_body_is_gone_at_the_launch_starts_nothing() {
    let keys = "shape = 'circle'; radius = 1; at = 'target'; windup_ms = 200; \
                then = [{ skill = 'blast', on = 'end' }]";
    let run = with_blast(keys, "").crowd("x,y\n0,0\n1.5,0").casts("skill,x,y,target\ns,0,0,1");
    assert_eq!(run.timeline(), "1@200 1@200 2@200");
    assert_eq!(run.moves("time_ms,id,gone\n100,1,true").timeline(), "");
}

#[test]
fn a_shot_climbs_to_the_aim_point_or_to_the_target_that_it_faces() {
    let shot = |cast: &str| {
        Run::new()
            .skill(&format!("{SHOT}; climbs = true; above = 0.5; below = 0.5"))
            .crowd("x,y,z,radius\n5,0,0,0.1\n10,0,4,0.1\n15,0,6,0.1")
            .casts(format!("skill,x,y,z,target,toward_x,toward_y,toward_z\ns,0,0,0,{cast}"))
            .flags("--plane xy")
            .ids()
    };
    assert_eq!([shot(",10,0,4"), shot("2,,,"), shot(",10,0,")], ["2 3", "2 3", "1"]);
}

#[test]
fn shapes_that_change_by_themselves_are_tested_at_every_tick() {
    let pool = |keys| Run::new().circle(keys).crowd("x,y\n4,0\n7.4,0\n11,0").timeline();
    assert_eq!(pool("duration_ms = 1000; end_scale = 2"), "1@0 2@500");
    assert_eq!(pool("duration_ms = 1000; scale_per_hit = 1.5"), "1@0 2@50 3@100");
}

#[test]
fn moving_shapes_hit_at_first_contact_whatever_the_tick() {
    let swing = "shape = 'rect'; length = 9; width = 0; motion = 'swing'; speed_deg = 90";
    for (keys, expected) in [
        (format!("{swing}; swing_deg = -200"), "1@0 3@1000"),
        (format!("{SHOT}; acceleration = 100; end_speed = 20"), "1@367"),
        (format!("{SHOT}; to = 'target'; copies = 2; copy_turn_deg = 180"), "3@400 2@400"),
        (
            "shape = 'circle'; radius = 9; motion = 'contract'; speed = 10".into(),
            "1@216 2@500 3@500",
        ),
    ] {
        for tick in [7, 50, 3000] {
            let run = Run::new()
                .skill(&keys)
                .crowd("x,y\n6.84,0\n0,4\n0,-4")
                .casts("skill,x,y,facing_deg,target\ns,0,0,0,3")
                .flags(&format!("--tick-ms {tick}"));
            assert_eq!(run.timeline(), expected, "{keys} at {tick}");
        }
    }
}

#[test]
fn skills_that_multiply_past_the_limits_are_refused() {
    let link = |n: usize| {
        let then = format!("then = [{{ skill = 's{}', on = 'hit' }}]", n + 1);
        format!("[s{n}]\nshape = 'circle'\nradius = 5\n{}\n", if n < 30 { &then } else { "" })
    };
    let run = Run::new()
        .skills((0..=30).map(link).collect::<String>())
        .crowd("x,y\n1,0\n2,0\n3,0\n4,0")
        .casts("skill,x,y\ns0,0,0");
    run.is_refused(&["casts.csv: line 2, skill `s0`", "65536", "max_targets"]);
}
