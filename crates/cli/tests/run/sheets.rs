//! Sheets as games keep them.

use crate::support::Run;

/// A narrow sector, body 1 ahead of 0° and body 2 ahead of 90°.
fn aimed(casts: &str) -> Run {
    Run::new()
        .skill("shape = 'sector'; radius = 5; angle_deg = 20")
        .crowd("id,x,y\n1,3,0\n2,0,3")
        .casts(casts)
}

#[track_caller]
fn assert_quietly_hits(run: &Run, ids: &str) {
    assert_eq!((&*run.ids(), &*run.warnings()), (ids, ""));
}

#[test]
fn a_heading_is_read_as_a_column_in_every_table_that_has_it() {
    let run = Run::new()
        .crowd("Entry,Pos X,PosY,x\n7,3,0,99\n8,9,0,1")
        .moves("time_ms,Entry,east\n0,8,4")
        .file("skills.csv", "Entry,shape,radius\ns,circle,5")
        .flags("--column id=Entry --column x=pos_x --column x=east --column y=PosY --column skill=Entry");
    assert_quietly_hits(&run, "7 8");
    let swapped = aimed("skill,x,y\ns,0,0").flags("--column x=y --column y=x");
    assert_quietly_hits(&swapped, "2");
    assert_quietly_hits(&Run::new().crowd("id,#id,x,y\n1,7,3,0").flags("--column id=#id"), "7");
}

#[test]
fn a_column_flag_that_cannot_be_meant_is_named() {
    let run = Run::new().crowd("a,b,y\n1,1,1").flags("--column x=a --column x=b");
    run.is_refused(&["crowd.csv", "`b` repeats the column `x`"]);
    run.flags("--column x=a --column radius=a")
        .is_refused(&["`a` cannot be both `x` and `radius`"]);
    Run::new().flags("--column radius=Szie").is_refused(&["--column", "`Szie`"]);
    Run::new().flags("--column height").is_refused(&["NAME=HEADING", "needs no flag"]);
    Run::new().crowd("id,east,north\n1,1,1").is_refused(&["no column `x`", "--column x=HEADING"]);
}

#[test]
fn a_direction_under_another_name_is_refused_until_a_flag_settles_it() {
    for heading in ["heading", "Yaw", "orientation", "ROTATION", "direction", "angle", "rotation_y"]
    {
        let run = aimed(&format!("skill,x,y,{heading}\ns,0,0,90"));
        let (read, skip) =
            (format!("--column facing_deg={heading}"), format!("--column {heading}="));
        run.is_refused(&["casts.csv: line 2", &read, &skip]);
        let run = run.flags(&skip);
        assert_quietly_hits(&run, "1");
        assert_quietly_hits(&run.flags(&format!("--column facing_deg={heading}")), "2");
    }
    aimed("skill,x,y,facing\ns,0,0,90").is_refused(&["--column facing_deg=facing"]);
    assert_quietly_hits(&aimed("skill,x,y,facing_deg,yaw\ns,0,0,90,0"), "2");
    assert_quietly_hits(&aimed("skill,x,y,toward_x,toward_y,yaw\ns,0,0,0,1,0"), "2");
}

#[test]
fn radians_serve_for_degrees_and_must_not_contradict_them() {
    assert_quietly_hits(&aimed("skill,x,y,facing_rad\ns,0,0,-4.712"), "2");
    assert_quietly_hits(&aimed("skill,x,y,facing_deg,facing_rad\ns,0,0,90,-4.712"), "2");
    let run = aimed("skill,x,y,facing_deg,facing_rad\ns,0,0,0,1.57");
    run.is_refused(&["line 2", "`facing_deg`", "--column casts:facing_rad="]);
    assert_quietly_hits(&run.flags("--column casts:facing_rad="), "1");
}

#[test]
fn a_column_is_left_unread_in_one_file_or_in_all() {
    let run = Run::new()
        .skill("shape = 'union'; parts = [{ shape = 'circle', radius = 5 }]")
        .crowd("x,y,parts\n3,0,wings");
    run.is_refused(&["crowd.csv: line 2", "--column crowd:parts="]);
    let run = run.flags("--column crowd:parts=");
    assert_quietly_hits(&run, "1");
    run.flags("--column parts=").is_refused(&["skills.toml", "parts"]);
}

#[test]
fn the_advice_on_a_column_called_hash_works() {
    for crowd in ["#,x,y\n101,3,0", "x,y,#\n3,0,101"] {
        let run = Run::new().crowd(crowd);
        run.is_refused(&["crowd.csv", "--column 'id=#'", "--column '#='"]);
        let run = run.flags("--column #=");
        assert_quietly_hits(&run, "1");
        assert_quietly_hits(&run.flags("--column id=#"), "101");
    }
    assert_quietly_hits(&Run::new().crowd("#,id,x,y\n1,7,3,0"), "7");
    let run = Run::new().moves("time_ms,#,x\n0,1,9");
    run.is_refused(&["moves.csv", "--column 'id=#'"]);
    assert_quietly_hits(&run.flags("--column id=#"), "");
    let run = Run::new().file("skills.csv", "#,shape,radius\ns,circle,5");
    run.is_refused(&["skills.csv", "--column 'skill=#'"]);
    assert_quietly_hits(&run.flags("--column skill=#"), "1");
}

#[test]
fn rows_that_look_commented_out_are_refused_until_a_flag_settles_them() {
    for prefix in ["#", "//"] {
        let run = Run::new().crowd(format!("map,x,y\n{prefix}old,1,0\nnew,3,0"));
        run.is_refused(&["crowd.csv: line 2", &format!("--comment '{prefix}'"), "--comment none"]);
        let run = run.flags("--comment none");
        assert_quietly_hits(&run, "1 2");
        let run = run.flags("");
        run.crowd(format!("x,y\n{prefix} the north camp\n3,0"))
            .is_refused(&["line 2", "--comment"]);
    }
}

#[test]
fn a_comment_takes_no_number_and_settles_nothing() {
    for comment in [
        "#old;1,5;0",
        "  // far too many;;;;cells",
        "\"# quoted; by a spreadsheet\";;",
        "#old;\"over two\nlines\";0",
        "#a quote;\"left open",
        "-- like SQL",
    ] {
        let run = Run::new().crowd(format!("map;x;y\n{comment}\na;0.5;0\n{comment}\nb;3;0"));
        assert_quietly_hits(&run.flags("--comment # --comment // --comment=--"), "1 2");
    }
    assert_quietly_hits(&Run::new().crowd("map,id,x,y\n,#7,3,0").flags("--comment #"), "#7");
    assert_quietly_hits(&Run::new().crowd(",id,x,y\n,#7,3,0").flags("--comment #"), "");
    let late = Run::new().crowd("x,y\n#,\"open\n1,1\n?,1").flags("--comment #");
    late.is_refused(&["line 4, column `x`"]);
}

#[test]
fn a_row_of_types_is_skipped() {
    for types in ["int,float,float", ",Single,DOUBLE", "string,int32,float64", "x,int(11),number"] {
        assert_quietly_hits(&Run::new().crowd(format!("name,x,y\n{types}\na,3,0")), "1");
    }
    Run::new().crowd("x,y\nfloat,3\n3,0").is_refused(&["line 2", "`float`"]);
    Run::new().crowd("x,y\n3,0\nfloat,float").is_refused(&["line 3", "`float`"]);
}

#[test]
fn marked_rows_are_skipped_only_in_a_sheet_with_a_row_of_types() {
    let sheet = "##var,x,y\n##type,float,float\n##group,c,s\n,3,0\n##,1,0\ntest,4,0";
    assert_quietly_hits(&Run::new().crowd(sheet), "1 2");
    let run = Run::new().crowd("##var,x,y\n##,1,0\n,3,0");
    run.is_refused(&["line 2", "--comment"]);
}

#[test]
fn null_is_an_absent_number_but_a_name_like_any_other() {
    let run = Run::new()
        .circle("any_of = ['NULL']")
        .crowd("id,x,y,radius,layers\nNULL,3,0,\\N,NULL\n\\N,4,0,NULL,NULL")
        .moves("time_ms,id,x,y,gone\n0,NULL,NULL,4,\\N")
        .casts("cast,skill,x,y,time_ms\n\\N,s,0,0,NULL");
    assert_eq!(run.rows(), [["\\N", "\\N", "0", "hit", "4"], ["\\N", "NULL", "0", "hit", "5"]]);
    Run::new().crowd("x,y\nNULL,1").is_refused(&["`NULL` means that a value is missing"]);
}

#[test]
fn a_point_that_may_mark_thousands_is_refused() {
    let at = |row: &str| Run::new().casts(format!("skill;x;y;time_ms\ns;{row};1.200"));
    at("0;0").is_refused(&["casts.csv: line 2", "`1.200`", "--decimal"]);
    assert_eq!(at("0;0").flags("--decimal comma").timeline(), "1@1200");
    assert_eq!(at("0;0").flags("--decimal point").timeline(), "1@1.2");
    assert_quietly_hits(&at("0.5;0"), "1");
    assert_quietly_hits(&Run::new().casts("skill,x,y,time_ms\ns,0,0,1.200"), "1");
    Run::new().crowd("id;x;y\n1.000;3;0").is_refused(&["`1.000`", "--decimal"]);
}

#[test]
fn an_encoding_is_never_guessed() {
    let names: [(&[u8], _, _); 2] =
        [(b"\xB0\xED\xBA\xED\xB8\xB0", "cp949", "고블린"), (b"\xA3ucznik", "cp1250", "Łucznik")];
    for (bytes, encoding, name) in names {
        let run = Run::new().crowd([b"id,x,y\n", bytes, b",3,0"].concat());
        run.is_refused(&["crowd.csv: line 2", "--encoding crowd:"]);
        assert_quietly_hits(&run.flags(&format!("--encoding {encoding}")), name);
    }
}

#[test]
fn layers_match_as_people_type_them_and_ids_exactly() {
    let run = Run::new()
        .circle("any_of = ['Red Café']")
        .crowd("id,x,y,layers\nOrc,1,0,red café\norc,2,0,RED\u{A0}CAFE\u{301}\nImp,3,0,red cafe");
    assert_quietly_hits(&run, "Orc orc");
    assert_quietly_hits(&run.casts("skill,x,y,none_of\ns,0,0,ｒｅｄ café"), "");
}

#[test]
fn a_sheet_of_skills_has_the_games_own_columns_and_zeros() {
    let run =
        Run::new().file("skills.csv", "skill,damage,shape,radius,width,below\ns,40,circle,5,0,0");
    run.is_refused(&["`damage`", "--other-keys ignore"]);
    let run = run.flags("--other-keys ignore");
    run.is_refused(&["skills.csv: line 2, skill `s`: the 0 under below", "--skill-zero value"]);
    let run = run.crowd("x,y,z\n1,0,0\n2,0,-9");
    let run = run.flags("--other-keys ignore --plane xy --skill-zero value");
    assert_quietly_hits(&run, "1");
    assert_quietly_hits(&run.flags("--other-keys ignore --plane xy --skill-zero empty"), "1 2");
}
