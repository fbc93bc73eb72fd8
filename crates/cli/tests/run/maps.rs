//! `--mesh`, and what `--tiles` does with origins and with maps of Tiled.

use crate::support::{Run, assert_has, hitmask, text};
use std::fs;

/// A floor at the elevation 3, with z for up.
const FLOOR: &str = "v -9 -9 3\nv 9 -9 3\nv 9 9 3\nv -9 9 3\ng Glass\nf 1 2 3 4\n";
const FLAGS: &str = "--plane xy --clearance 0.5";

/// Body 1 stands under the floor, and body 2 and the cast on it.
fn storeys() -> Run {
    Run::new()
        .crowd("id,x,y,z\n1,-1,2,0\n2,1,0,3")
        .casts("skill,x,y,z\ns,0,0,3")
        .file("mesh.obj", FLOOR)
        .flags(FLAGS)
}

#[test]
fn a_floor_hides_the_storey_below_on_either_plane() {
    assert_eq!(storeys().ids(), "2");
    let run = storeys().crowd("id,x,z,y\n1,-1,2,0\n2,1,0,3").casts("skill,x,z,y\ns,0,0,3");
    let run = run.file("mesh.obj", "v -9 3 -9\nv 9 3 -9\nv 0 3 9\nf 1 2 3");
    assert_eq!(run.flags("--plane xz --clearance 0.5").ids(), "2");
}

#[test]
fn the_ids_of_triangles_go_on_from_the_walls() {
    let run = storeys().flags(&format!("{FLAGS} --explain 1"));
    assert_has(&run.output("table"), &["triangle 2"]);
    assert_has(
        &run.file("walls.csv", "id,x1,y1,x2,y2\n40,8,0,8,1").output("table"),
        &["triangle 42"],
    );
}

#[test]
fn a_group_is_a_layer_only_if_a_skill_names_it() {
    assert_eq!(storeys().circle("wall_layers = ['stone']").ids(), "2");
    let other =
        "wall_layers = ['stone']; [other]; shape = 'circle'; radius = 1; wall_layers = ['GLASS']";
    assert_eq!(storeys().circle(&format!("order = 'id'; {other}")).ids(), "1 2");
}

#[test]
fn a_mesh_needs_its_flags_and_a_whole_file() {
    storeys().flags("--plane xy").is_refused(&["--clearance"]);
    storeys().flags("--plane xy --clearance -1").is_refused(&["--clearance"]);
    storeys().without("mesh").is_refused(&["--mesh"]);
    Run::new().file("mesh.obj", FLOOR).flags("--clearance 1").is_refused(&["mesh.obj", "--plane"]);
    storeys().file("mesh.obj", "v 0 0 0\nf 1 1 2").is_refused(&["mesh.obj: line 2", "`2`"]);
    storeys().file("mesh.glb", "glTF").is_refused(&["mesh.glb", "cut short"]);
}

#[test]
fn a_snapshot_knows_its_mesh_and_clearance() {
    let run = storeys().casts("skill,x,y,z,time_ms\ns,0,0,3,0\ns,0,0,3,500");
    let run = run.flags(&format!("{FLAGS} --until-ms 100 --save zone"));
    assert_eq!(run.ids(), "2");
    let run = run.without("crowd").flags("--plane xy --clearance 0.25 --resume zone");
    run.is_refused(&["zone", "differ"]);
    let run = run.flags(&format!("{FLAGS} --resume zone"));
    assert_eq!(run.ids(), "2");
    run.file("mesh.obj", FLOOR.replace("9 9 3", "9 9 4")).is_refused(&["zone", "differ"]);
}

#[test]
fn sight_from_the_caster_needs_one() {
    Run::new().circle("sight_from = 'caster'").is_refused(&["casts.csv: line 2", "sight_from"]);
}

#[test]
fn positions_on_corners_need_an_origin() {
    let run = Run::new().file("tiles.csv", "0,1").flags("--tile-size 1");
    run.is_refused(&["tiles.csv", "--tile-origin=-0.5,-0.5"]);
    let run = run.flags("--tile-size 1 --tile-origin -0.5,-0.5");
    assert_eq!(run.ids(), "");
    assert_eq!(run.flags("--tile-size 1 --tile-origin 0,2").ids(), "1");
}

#[test]
fn a_tiled_map_finds_the_tile_set_beside_it() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="set.tsx"/>
        <layer name="Rock" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;
    let set = r#"<tileset tilewidth="1" tileheight="1"><tile id="0"><properties>
        <property name="blocks" value="yes"/></properties></tile></tileset>"#;
    let run = Run::new().crowd("id,x,y\n1,3,0.5\n2,-1,0.5").casts("skill,x,y\ns,0,0.5");
    fs::create_dir(run.folder.path().join("maps")).unwrap();
    fs::write(run.folder.path().join("maps/cave.tmx"), map).unwrap();
    fs::write(run.folder.path().join("maps/set.tsx"), set).unwrap();
    let run = run.flags("--tiles maps/cave.tmx --solid blocks");
    assert_eq!(run.ids(), "2");
    let run = run.flags("--tiles maps/cave.tmx");
    run.is_refused(&["cave.tmx", "--solid", "`Rock`", "`blocks`"]);
    run.flags("--tiles maps/cave.tmx --solid Rock --tile-size 1").is_refused(&["--tile-size"]);
}

#[test]
fn other_subcommands_use_a_mesh_or_refuse_it() {
    let run = storeys();
    let command = |words: &str| {
        let flags = format!("{words} --skills skills.toml --mesh mesh.obj {FLAGS}");
        hitmask().current_dir(run.folder.path()).args(flags.split(' ')).output().unwrap()
    };
    assert_has(&text(&command("draw --out it.svg").stderr), &["--casts is missing"]);
    assert_has(&text(&command("plan --keep-density").stderr), &["--keep-density"]);
}
