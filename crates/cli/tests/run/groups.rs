//! Groups, values, heights, facings and parts, as columns.

use crate::support::{Run, assert_has, table};

const BY_1: &str = "skill,x,y,caster\ns,0,0,1";

fn parties(keys: &str) -> Run {
    let crowd = "id,x,y,party,guild\n1,0,0,red,A\n2,1,0,red,\n3,2,0,blue,A\n4,3,0,,\n5,4,0,7,B";
    Run::new().circle(keys).crowd(crowd).casts(BY_1)
}

#[test]
fn a_group_is_any_text_and_none_is_shared_by_nobody() {
    assert_eq!(parties("same_group = ['party']").ids(), "2");
    assert_eq!(parties("same_group = ['party', 'guild']; hits_caster = true").ids(), "1 2 3");
    assert_eq!(parties("other_group = ['party', 'guild']; hits_caster = true").ids(), "4 5");
    let loner = |keys| parties(keys).casts("skill,x,y,caster\ns,0,0,4").ids();
    assert_eq!(loner("same_group = ['party']; hits_caster = true"), "4");
    assert_eq!(loner("other_group = ['party']"), "1 2 3 5");
}

fn guild_mates(guilds: &[&str]) -> Run {
    let crowd = table("x,y,guild", guilds.len(), |row| format!("1,0,{}", guilds[row]));
    Run::new().circle("same_group = ['guild']").crowd(crowd).casts(BY_1)
}

#[test]
fn groups_match_as_people_type_them() {
    let guilds = ["Café Noir", "CAFE\u{301}  noir", "café\u{A0}noir", "Cafe Noir"];
    assert_eq!(guild_mates(&guilds).ids(), "2 3");
}

#[test]
fn what_a_database_or_a_look_up_leaves_is_no_group() {
    for none in ["NULL", "\\N", "#N/A"] {
        let run = guild_mates(&[none, none]);
        assert_eq!((&*run.ids(), &*run.warnings()), ("", ""));
        let leaves = guild_mates(&["A", "A", "A"]).moves(format!("time_ms,id,guild\n0,2,{none}"));
        assert_eq!(leaves.ids(), "3");
    }
}

#[test]
fn a_group_0_needs_its_flag() {
    let run = guild_mates(&["0", "0.0", ""]);
    run.is_refused(&["crowd.csv: line 2", "--zero-group named", "--zero-group none"]);
    let run = run.flags("--zero-group named");
    assert_eq!(run.ids(), "2");
    assert_eq!(run.flags("--zero-group none").ids(), "");
}

#[test]
fn moves_change_groups_and_a_cast_keeps_its_casters_last() {
    let run = parties("same_group = ['party']; duration_ms = 500; rehit = 'reentry'")
        .moves("time_ms,id,party,gone\n100,2,|,\n200,1,blue,\n300,1,,true\n400,4,blue,");
    assert_eq!(run.timeline(), "2@0 -2@100 3@200 4@400 -3@500 -4@500");
}

#[test]
fn a_missing_column_or_caster_is_named() {
    parties("same_group = ['raid']").is_refused(&["crowd.csv", "raid"]);
    parties("order = 'lowest'; order_by = 'hp'").is_refused(&["crowd.csv", "hp"]);
    let run = parties("other_group = ['party']");
    run.casts("skill,x,y\ns,0,0").is_refused(&["casts.csv: line 2", "caster"]);
    let run = parties("other_group = ['party']").moves("time_ms,id,gone\n0,1,true");
    assert_has(&run.warnings(), &["casts.csv: line 2", "caster, who is not there"]);
    parties("same_group = ['a', 'b', 'c', 'd', 'e']").is_refused(&["skills.toml", "`e`", "4"]);
}

#[test]
fn values_order_the_hits_under_any_heading() {
    let run = Run::new()
        .circle("order = 'highest'; order_by = 'hp'; intervals_ms = [100]; rehit = 'always'")
        .crowd("id,x,y,Life\n1,3,0,\n2,2,0,-1\n3,1,0,7\n4,0,1,7")
        .moves("time_ms,id,Life\n100,2,8")
        .flags("--column hp=Life");
    assert_eq!((&*run.ids(), &*run.warnings()), ("3 4 1 2 2 3 4 1", ""));
    for bad in ["inf", "NaN", "1e39", "full"] {
        let run = Run::new().circle("order = 'lowest'; order_by = 'hp'");
        run.crowd(format!("x,y,hp\n1,0,1\n1,0,{bad}")).is_refused(&["crowd.csv: line 3", "hp"]);
    }
    let run = Run::new().circle("order = 'highest'; order_by = 'radius'");
    assert_eq!(run.crowd("x,y,radius\n1,0,1\n2,0,3").ids(), "2 1");
}

#[test]
fn a_heading_that_is_merely_near_is_unknown() {
    let run = Run::new()
        .crowd("x,y,weight,facing,party,heigth,part\n3,0,heavy,north,,x,y")
        .casts("skill,x,y,rewind,rewind_m\ns,0,0,soon,x");
    assert_eq!((&*run.ids(), &*run.warnings()), ("1", ""));
    let run = run.crowd("x,y,height\n3,0,tall");
    run.is_refused(&["crowd.csv: line 2", "tall", "--column crowd:height="]);
    assert_eq!(run.flags("--column height=").ids(), "1");
}

#[test]
fn a_height_reaches_up() {
    let run = Run::new()
        .circle("below = 1; duration_ms = 200")
        .crowd("id,x,y,z,height\n1,1,0,-3,2\n2,2,0,-3,1.5")
        .casts("skill,x,y,z\ns,0,0,0")
        .moves("time_ms,id,height\n100,2,9");
    let run = run.flags("--plane xy");
    assert_eq!(run.timeline(), "1@0 2@100");
    assert_eq!(run.flags("--plane xy --column height=").timeline(), "");
}

#[test]
fn an_approach_reads_the_facing_in_either_unit() {
    let stab = || Run::new().circle("approach_deg = 180; approach_width_deg = 90");
    assert_eq!(stab().crowd("x,y,facing_deg\n1,0,45\n2,0,46\n3,0,180\n0,0,180").ids(), "4 1");
    let run = stab().crowd("x,y,yaw\n1,0,3.14\n2,0,0.1");
    run.is_refused(&["crowd.csv", "facing_rad=yaw"]);
    stab().moves("time_ms,id,yaw\n0,1,9").is_refused(&["moves.csv", "facing_deg=yaw"]);
    assert_eq!(stab().crowd("x,y,facing_rad\n1,0,3.14\n2,0,0.1").ids(), "2");
    assert_eq!(run.flags("--column facing_rad=yaw").ids(), "2");
}

#[test]
fn parts_turn_change_and_go() {
    let run = Run::new()
        .circle("duration_ms = 500; rehit = 'reentry'")
        .crowd("id,x,y,facing_deg,parts\n1,9,0,0,\"[[4, 0, 1]]\"")
        .moves("time_ms,id,facing_deg,parts\n100,1,180,\n200,1,,|\n300,1,,\"[[9,0,0]]\"");
    assert_eq!(run.timeline(), "1@93.7 -1@200 1@300 -1@500");
    for bad in ["[[1, 2]]", "[[1, 2, -3]]", "tail", &format!("{:?}", [[1, 2, 3]; 33])] {
        let run = Run::new().crowd(format!("x,y,parts\n0,0,\"{bad}\""));
        run.is_refused(&["crowd.csv: line 2", "parts"]);
    }
}

#[test]
fn the_parts_of_a_body_that_teleports_do_not_walk() {
    let turn = |teleport| {
        Run::new()
            .skill(
                "shape = 'circle'; radius = 1; motion = 'straight'; speed = 0.001; range = 0.001",
            )
            .crowd("id,x,y,facing_deg,parts\n1,0,2,0,\"[[9, 0, 1.5]]\"")
            .moves(format!("time_ms,id,facing_deg,teleport\n100,1,180,{teleport}"))
    };
    assert_eq!((&*turn(false).ids(), &*turn(true).ids()), ("1", ""));
}

#[test]
fn chains_choose_revisit_and_fly() {
    let chain = |keys: &str| {
        Run::new()
            .circle(&format!("max_targets = 1; hops = 3; hop_range = 5; {keys}"))
            .crowd("x,y\n1,0\n2,0\n5,0")
    };
    assert_eq!(chain("hop_revisit = 'always'").ids(), "1 2 1 2");
    assert_eq!(chain("hop_revisit = 'last'").ids(), "1 2 3 2");
    assert_eq!(chain("hop_order = 'farthest'; hop_speed = 10").timeline(), "1@0 3@400 2@700");
    let run = chain("hop_order = 'farthest'; hop_speed = 10").moves("time_ms,id,gone\n200,3,true");
    assert_eq!(run.timeline(), "1@0");
}
