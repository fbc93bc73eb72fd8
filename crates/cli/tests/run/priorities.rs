//! Priorities and repeats, from files to rows.

use crate::support::{Run, assert_has};

fn on_field(keys: &str) -> Run {
    Run::new()
        .circle(keys)
        .crowd("id,x,y,clan,mana\nme,0,0,a,9\nnear,1,0,,9\nkin,2,0,a,3\nfoe,3,0,b,4\nfar,8,0,,1")
        .casts("skill,x,y,caster,target\ns,0,0,me,far")
}

#[test]
fn an_instant_skill_and_one_with_a_wind_up_hit_the_same() {
    for (keys, ids) in [
        ("value_below = { mana = 4 }", "kin"),
        ("prefer = [{ same_group = ['clan'] }, { value_below.mana = 5 }]", "kin foe near"),
        ("hits_target = 'always'; max_targets = 2", "far near"),
        ("hits_target = 'always'; order = 'any'; max_targets = 2", "far near"),
        ("max_targets = 1; cap_counts.same_group = ['clan']", "near kin"),
        ("max_targets = 1; hops = 1; hop_range = 9; hop_filter.value_below.mana = 2", "near far"),
    ] {
        assert_eq!(on_field(keys).ids(), ids, "{keys}");
        assert_eq!(on_field(&format!("{keys}; windup_ms = 70")).ids(), ids, "{keys}");
    }
}

#[test]
fn columns_that_only_a_filter_table_names_are_needed_and_moved() {
    on_field("prefer = [{ value_above.rage = 1 }]").is_refused(&["crowd.csv", "rage"]);
    let run = on_field("windup_ms = 100; max_targets = 1; prefer = [{ value_above.mana = 9 }]");
    assert_eq!(run.moves("time_ms,id,mana\n50,foe,10").ids(), "foe");
}

#[test]
fn explain_names_the_value_and_the_spared_target() {
    let why = |run: Run, id| run.flags(&format!("--explain {id}")).output("csv");
    assert_has(&why(on_field("value_above.mana = 5"), "kin"), &["wrong_value", "its mana is 3"]);
    assert_has(&why(on_field("at = 'target'; hits_target = 'never'"), "far"), &[",target,"]);
}

#[test]
fn a_template_cannot_be_cast() {
    let run = Run::new().skills("[_a]\nshape = 'circle'\nradius = 1").casts("skill,x,y\n_a,0,0");
    run.is_refused(&["casts.csv", "line 2", "`_a` cannot be cast"]);
}

#[test]
fn the_pulses_of_shots_count_toward_the_limit_of_tests() {
    let keys = "motion = 'straight'; speed = 1; range = 50; rehit = 'always'; \
                intervals_ms = [0.1]; copies = 1000";
    on_field(keys).is_refused(&["limit", "intervals_ms"]);
}
