//! `--walls` and `--tiles`.

use crate::support::{Run, assert_has};

const SHOT: &str = "shape = 'circle'; radius = 0.5; motion = 'straight'; speed = 10; range = 20";

fn blast(walls: &str) -> Run {
    Run::new().circle("walls = 'block'").file("walls.csv", walls)
}

fn shot(keys: &str, walls: &str) -> Run {
    Run::new().skill(&format!("{SHOT}; {keys}")).crowd("x,y\n-6.5,0").file("walls.csv", walls)
}

#[test]
fn a_wall_is_a_row_under_its_own_id() {
    let run = shot("walls = 'block'", "id,x1,y1,x2,y2\nnorth,4,0,4,9\ngate,4,-9,4,0");
    assert_eq!(run.rows(), [["1", "gate", "400", "wall", "4"]]);
    let run = shot("walls = 'block'", "id,x1,y1,x2,y2\n10,4,0,4,9\n9,4,-9,4,0\n1,2,0,2,0");
    assert_eq!(run.ids(), "9");
    let run = shot("walls = 'bounce'; bounces = 1", "x1,y1,x2,y2\n-9,-1,-9,1\n4,-1,4,1");
    assert_eq!(run.timeline(), "2@400 1@1400 1@1700");
    assert_eq!(run.rows()[2][3..], ["wall", "9"]);
}

#[test]
fn a_wall_at_the_very_end_of_the_range_is_met_and_a_body_wins_a_tie() {
    for tick in [50, 400, 33] {
        let run = shot("walls = 'block'", "x1,y1,x2,y2\n20,-1,20,1");
        assert_eq!(run.flags(&format!("--tick-ms {tick}")).timeline(), "1@2000");
    }
    let run = shot("walls = 'block'", "id,x1,y1,x2,y2\nw,4,-1,4,1").crowd("x,y\n4,0.5");
    assert_eq!(run.ids(), "1 w");
}

#[test]
fn a_door_holds_for_the_whole_of_its_ticks() {
    let doors = "id,x1,y1,x2,y2,from_ms,until_ms\ngate,2,-1,2,1,60,120\ngate,2,-1,2,1,300,";
    let run = blast(doors).circle("walls = 'block'; duration_ms = 400; rehit = 'reentry'");
    assert_eq!(run.timeline(), "1@0 -1@100 1@150 -1@300");
    // The shot is there at 420 ms, in the tick of 450.
    for (times, ids) in [("449,", "1"), ("451,", ""), (",401", ""), (",451", "1"), ("410,440", "")]
    {
        let door = format!("x1,y1,x2,y2,from_ms,until_ms\n4.2,-1,4.2,1,{times}");
        assert_eq!(shot("walls = 'block'", &door).ids(), ids, "{times}");
    }
}

#[test]
fn walls_have_layers_and_levels_on_either_plane() {
    let walls = "x1,y1,x2,y2,layers\n2,-1,2,1,glass|thin";
    assert_eq!(blast(walls).circle("walls = 'block'; wall_layers = ['thin']").ids(), "");
    let run = blast(walls).circle("walls = 'block'; wall_layers = ['glas']");
    assert_eq!(run.ids(), "1");
    assert_has(&run.warnings(), &["no wall has the layer `glas`", "`glass`"]);

    let run = blast("x1,z1,x2,z2,bottom,top\n2,-1,2,1,1,2")
        .crowd("x,y,z,height\n4,0,0,3\n4,2,0,0\n4,4,0,0\n4,4.1,0,0")
        .casts("skill,x,y,z\ns,0,0,0");
    let run = run.flags("--plane xz");
    assert_eq!(run.ids(), "1 4", "the first shows its feet under the wall");
    let run = blast("x1,y1,z1,x2,y2,z2\n2,-1,0,2,1,0").flags("--plane xy");
    run.is_refused(&["walls.csv", "`bottom`", "--column z1= --column z2="]);
    assert_eq!(run.flags("--plane xy --column z1= --column z2=").ids(), "");
}

#[test]
fn bad_walls_are_named() {
    for (walls, words) in [
        ("x1,y1,x2\n0,0,1", &["y2"][..]),
        ("x1,y1,x2,y2\n0,0,1,", &["line 2", "y2"]),
        ("x1,y1,x2,y2\n0,0,inf,1", &["line 2", "x2"]),
        ("x1,y1,z1,x2,y2,z2\n0,0,0,1,1,1", &["--plane"]),
        ("x1,y1,x2,y2,bottom,top\n0,0,1,1,3,2", &["line 2", "top", "bottom"]),
        ("x1,y1,x2,y2,from_ms,until_ms\n0,0,1,1,3,2", &["line 2", "until_ms"]),
        (
            "x1,y1,x2,y2,from_ms,until_ms\n0,0,1,1,3,3",
            &["line 2", "no time", "leave until_ms empty"],
        ),
        ("x1,y1,x2,y2,until_ms\n0,0,1,1,0", &["line 2", "no time"]),
        ("#,x1,y1,x2,y2\n7,0,0,1,1", &["--column 'id=#'"]),
    ] {
        blast(walls).is_refused(&[&["walls.csv"], words].concat());
    }
}

fn tiled(tiles: &str) -> Run {
    Run::new()
        .skill("shape = 'circle'; radius = 50; walls = 'block'; order = 'id'")
        .crowd("x,y\n3,1\n5,5\n1,5\n5,1")
        .casts("skill,x,y\ns,1,1")
        .file("tiles.txt", tiles)
        .flags("--tile-size 2")
}

#[test]
fn tiles_start_at_the_origin_and_leak_at_no_diagonal() {
    for tiles in ["0,0,0\n7,0,0\n0,0,0", "0 0 0\r\n1 0  0\r\n0 0 0\r\n", "0;0;0;\n1.0;0;0;\n0;0;0;"]
    {
        assert_eq!(tiled(tiles).ids(), "1 4", "{tiles}");
    }
    assert_eq!(tiled("0,0,0\n0,0,1\n0,1,0").ids(), "1 3 4");
    assert_eq!(tiled("0,0,0\n0,0,0").file("walls.csv", "x1,y1,x2,y2\n4,0,4,2").ids(), "1 2 3");
}

#[test]
fn minus_one_is_the_free_tile_where_there_is_one() {
    assert_eq!(tiled("-1,-1,-1\n0,-1,-1\n-1,-1,-1").ids(), "1 4");
    let run = tiled("0,0,0\n-1,0,0\n0,0,0").flags("--tile-size 2 --solid -1");
    assert_eq!(run.ids(), "1 4");
    let run = tiled("-1,-1,-1\n3,-1,-1\n-1,-1,0");
    run.is_refused(&["tiles.txt", "--solid=0,3", "--solid all"]);
    let run = run.flags("--tile-size 2 --solid all");
    assert_eq!(run.ids(), "1 4");
    assert_eq!(run.flags("--tile-size 2 --solid 0").ids(), "1 3 4");
}

#[test]
fn bad_tiles_are_named() {
    tiled("0,0\n0").is_refused(&["tiles.txt: line 2", "equally long"]);
    tiled("0,0\n0,#").is_refused(&["tiles.txt: line 2", "whole number"]);
    tiled("010\n000").is_refused(&["tiles.txt", "commas"]);
    tiled("").is_refused(&["tiles.txt", "empty"]);
    for flags in ["", "--tile-size 0", "--tile-size -1", "--tile-size NaN"] {
        tiled("0").flags(flags).is_refused(&["--tile-size"]);
    }
}
