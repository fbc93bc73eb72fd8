//! Ids, planes, layers, and files as people save them.

use crate::support::{Run, assert_has, table};

fn in_id_order(ids: &[&str]) -> Run {
    Run::new()
        .circle("order = 'id'")
        .crowd(table("id,x,y", ids.len(), |i| format!("{},1,1", ids[i])))
}

#[test]
fn whole_numbers_order_as_numbers_and_all_else_as_text() {
    let largest = "18446744073709551615";
    assert_eq!(in_id_order(&["10", largest, "9.0", "0"]).ids(), format!("0 9 10 {largest}"));
    assert_eq!(in_id_order(&["010", "9", "007"]).ids(), "007 9 010");
    assert_eq!(in_id_order(&["10", "7", "007"]).ids(), "007 7 10");
    assert_eq!(in_id_order(&["9", "orc", "10", "-1"]).ids(), "-1 10 9 orc");
    assert_eq!(in_id_order(&["9", "18446744073709551616"]).ids(), "18446744073709551616 9");
    assert_eq!(in_id_order(&["skeleton_2", "skeleton_1"]).ids(), "skeleton_1 skeleton_2");
    assert_eq!(in_id_order(&["10", "9"]).moves("time_ms,id,x,y\n99,imp,1,1").ids(), "10 9");
}

#[test]
fn a_caster_is_found_among_ids_of_any_kind() {
    for (ids, others) in [
        (["5", "3", "4"], "3 4"),
        (["007", "7", "1"], "1 7"),
        (["010", "9", "1"], "1 9"),
        (["skeleton_2", "skeleton_1", "9"], "9 skeleton_1"),
    ] {
        let casts = format!("skill,x,y,caster\ns,0,0,{}", ids[0]);
        assert_eq!(in_id_order(&ids).casts(casts).ids(), others);
    }
}

#[test]
fn rows_without_an_id_are_numbered_from_one() {
    let run = Run::new().crowd("x,y\n3,0\n\n1,0");
    assert_eq!(run.rows(), [["1", "2", "0", "hit", "1"], ["1", "1", "0", "hit", "3"]]);
}

#[test]
fn x_and_z_are_a_plane_too() {
    let run = Run::new()
        .skill("shape = 'sector'; radius = 5; angle_deg = 30")
        .crowd("id,x,z\n1,3,0\n2,0,3")
        .casts("skill,x,z,toward_x,toward_z\ns,0,0,0,1");
    assert_eq!((&*run.ids(), &*run.warnings()), ("2", ""));
    let run = run.casts("skill,x,y,facing_deg\ns,0,0,90");
    assert_eq!((&*run.ids(), &*run.warnings()), ("2", ""));
    run.flags("--plane xz").is_refused(&["casts.csv", "no column `z`", "--plane xz"]);
}

#[test]
fn a_move_along_an_axis_that_the_crowd_lacks_needs_a_flag() {
    let run = Run::new().crowd("x,z\n3,0").moves("time_ms,id,x,y\n0,1,3,9");
    run.is_refused(&["moves.csv", "--plane xz", "--column z=y"]);
    assert_eq!(run.flags("--column z=y").ids(), "");
}

#[test]
fn a_third_axis_in_any_file_needs_the_flag() {
    Run::new().casts("skill,x,y,z\ns,0,0,0").is_refused(&["casts.csv", "--plane xy"]);
    Run::new().casts("skill,x,y,toward_x,toward_z\ns,0,0,1,1").is_refused(&["--plane"]);
    let lift = Run::new().circle("above = 2").moves("time_ms,id,z\n0,1,9");
    lift.is_refused(&["moves.csv", "--plane"]);
    assert_eq!(lift.flags("--plane xy").ids(), "");
}

#[test]
fn a_missing_elevation_is_0() {
    let run = Run::new().crowd("id,x,y,z\n1,1,0,1\n2,2,0,40").flags("--plane xy");
    assert_eq!((&*run.ids(), &*run.warnings()), ("1 2", ""));
    let run = run.circle("above = 2");
    assert_eq!((&*run.ids(), &*run.warnings()), ("1", ""));
}

#[test]
fn a_crowd_may_have_more_layers_than_filters_can_name() {
    let run = Run::new().crowd(table("x,y,layers", 200, |row| format!("1,1,mob|kind{row}")));
    let run =
        run.circle("any_of = ['kind150', 'kind199']").casts("skill,x,y,none_of\ns,0,0,kind199");
    assert_eq!((&*run.ids(), &*run.warnings()), ("151", ""));

    let names = |count| (0..count).map(|kind| format!("kind{kind}")).collect::<Vec<_>>();
    let run = run.circle(&format!("any_of = {:?}", names(63)));
    assert_eq!(run.rows().len(), 63);
    let run = run.circle(&format!("any_of = {:?}", names(64)));
    run.is_refused(&["casts.csv: line 2", "`kind199`", "64 layers"]);
}

#[test]
fn a_layer_that_no_body_has_is_warned_of() {
    let run = Run::new().crowd("x,y,layers\n1,1,enemy").circle("none_of = ['enmy']");
    assert_eq!(run.ids(), "1");
    assert_has(&run.warnings(), &["skills.toml", "`enmy`", "did you mean `enemy`?"]);
    assert_eq!(run.moves("time_ms,id,layers\n99,1,enmy").warnings(), "");
}

#[test]
fn an_ignored_column_that_looks_meant_is_refused() {
    let run = Run::new().casts("skill,x,y,CasterId,mana,note_target\ns,0,0,1,30,1");
    run.is_refused(&["casts.csv", "--column caster=CasterId", "--column CasterId="]);
    let run = run.flags("--column CasterId=");
    assert_eq!((&*run.ids(), &*run.warnings()), ("1", ""));
    assert_eq!(run.flags("--column caster=CasterId").ids(), "");
    Run::new().crowd("x,y,hit_radius\n6,0,2").is_refused(&["--column radius=hit_radius"]);
    let run = Run::new().crowd("x,y,aggro_radius,map_id\n3,0,9,1");
    assert_eq!((&*run.ids(), &*run.warnings()), ("1", ""));
}

#[test]
fn files_from_a_spreadsheet_read_like_clean_ones() {
    let utf16 = "\u{FEFF}Skill\tX\tY\tTime (ms)\r\n火球术\t0\t0\t20.0\r\n".encode_utf16();
    let gbk_name = b"\xBB\xF0\xC7\xF2\xCA\xF5";
    let run = Run::new()
        .crowd(b"Spawns;;\r\n;;\r\nID;X;Y\r\nBj\xF6rn;1,5;2\r\n")
        .file("skills.csv", [b"skill,shape,radius\r", &gbk_name[..], b",Circle,5\r"].concat())
        .casts(utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .flags("--encoding crowd:windows-1252 --encoding gbk");
    assert_eq!(run.rows(), [["1", "Björn", "20", "hit", "2.5"]]);
}

#[test]
fn flags_settle_what_a_file_leaves_in_doubt() {
    let run = Run::new().crowd("id;x;y\n1;1,250;0");
    run.is_refused(&["crowd.csv", "1,250", "--decimal"]);
    let run = run.flags("--decimal comma");
    assert_eq!(run.rows()[0][4], "1.25");
    assert_eq!(run.flags("--decimal point").ids(), "");

    let skills = Run::new().file("skills.csv", "skill;shape;radius\ns;circle;1,250");
    assert_eq!(skills.flags("--decimal point").ids(), "1");
    let cyrillic = Run::new().crowd(b"id,x,y\n\xEE\xF0\xEA,1,1").flags("--encoding windows-1251");
    assert_eq!(cyrillic.ids(), "орк");
}

#[test]
fn a_skills_file_of_any_name_is_told_by_its_contents() {
    for skills in [
        "# Ours\n\n[s]\nshape = 'circle'\nradius = 5",
        "s = { shape = 'circle', radius = 5 }",
        "skill,shape,radius\ns,circle,5",
        "sep=;\nskill;shape;radius\ns;circle;5",
    ] {
        assert_eq!(Run::new().file("skills.txt", skills).ids(), "1");
    }
}
