//! Drives the engine as the page does, in JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use hitmask_playground::{answer, limits, sample};
use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Inputs, Source};
use hitmask_replay::play::PlainHost;
use hitmask_replay::report::{self, RowKind};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn ask(request: Value) -> Value {
    serde_json::from_str(&answer(request.to_string().as_bytes())).unwrap()
}

fn opening() -> Value {
    json!(sample(hitmask::COOKBOOK).unwrap())
}

#[track_caller]
fn shown(answer: Value) -> Value {
    assert_eq!(answer["mistake"], Value::Null);
    answer
}

#[track_caller]
fn edited(scene: &Value, edit: Value) -> Value {
    shown(ask(json!({ "scene": scene, "edit": edit })))
}

fn upload(scene: &Value, files: &[(&str, &str)]) -> Value {
    let files: Vec<_> =
        files.iter().map(|(name, text)| (name, BASE64_STANDARD.encode(text))).collect();
    ask(json!({ "scene": scene, "upload": { "files": files } }))
}

fn text<'a>(answer: &'a Value, file: &str) -> &'a str {
    answer["scene"][file].as_str().unwrap()
}

#[track_caller]
fn assert_refused(answer: Value, words: &str) {
    let mistake = answer["mistake"].as_str().expect("a refusal");
    assert!(mistake.contains(words), "{mistake}");
}

/// The ids that the picture shows as hit.
fn hits(answer: &Value) -> BTreeSet<String> {
    let recording = &answer["picture"]["recording"];
    let casts = recording["casts"].as_array().unwrap();
    let findings = casts.iter().flat_map(|cast| cast["findings"].as_array().unwrap());
    let body = |finding: &Value| &recording["bodies"][finding[0].as_u64().unwrap() as usize];
    findings.filter(|it| it[1] == 0).map(|it| body(it)["id"].as_str().unwrap().into()).collect()
}

fn hits_of_files(scene: &Value) -> BTreeSet<String> {
    let export = ask(json!({ "scene": scene, "wantsFiles": true }));
    let files: Vec<(String, String)> = serde_json::from_value(export["files"].clone()).unwrap();
    let open = |kind: FileKind| {
        let stem = format!("{kind:?}").to_lowercase();
        let (name, text) = files.iter().find(|(name, _)| name.starts_with(&stem))?;
        Some(Ok(Source::new(name, text.as_str().into())))
    };
    let setup: hitmask_playground::Setup = serde_json::from_value(scene["setup"].clone()).unwrap();
    let mut warnings = Warnings::default();
    let inputs = Inputs::load(open, &setup.read_options().unwrap(), &mut warnings).unwrap();
    let rows =
        report::hits(&inputs, &setup.settings().unwrap(), &PlainHost, &mut warnings).unwrap();
    rows.iter().filter(|row| row.kind == RowKind::Hit).map(|row| row.name(&inputs).into()).collect()
}

fn duel() -> Value {
    let files = [
        ("crowd.csv", "id,x,y,radius\nhero,0,0,0.5\nnear,3,0,0.5\nfar,9,0,0.5"),
        ("skills.toml", "[nova] # round\nshape = 'circle'\nradius = 5 # metres\nwalls = 'block'\n"),
        ("casts.csv", "skill,caster,x,y\nnova,hero,0,0"),
    ];
    shown(upload(&opening(), &files))["scene"].take()
}

#[test]
fn every_skill_hits_somebody_in_the_opening_scene_and_its_files_agree() {
    let scene = opening();
    let first = shown(ask(json!({ "scene": scene })));
    assert_eq!(first["picture"]["warnings"], json!([]));
    let skills = first["picture"]["skills"].as_array().unwrap();
    let mut idle = Vec::new();
    for skill in skills.iter().filter(|skill| skill["isStartedByAnother"] == false) {
        let answer = edited(&scene, json!({ "do": "useSkill", "row": 0, "skill": skill["name"] }));
        assert_eq!(hits(&answer), hits_of_files(&answer["scene"]), "{skill}");
        idle.extend(hits(&answer).is_empty().then_some(&skill["name"]));
    }
    assert!(skills.len() > 20 && idle.is_empty(), "{idle:?}");
}

#[test]
fn a_hurried_picture_of_a_walking_crowd_has_the_same_hits() {
    let scene =
        edited(&opening(), json!({ "do": "scatter", "count": 700, "seed": 1 }))["scene"].take();
    let answer = shown(ask(json!({ "scene": scene, "view": { "isHurried": true } })));
    assert_eq!(answer["picture"]["explainsMisses"], false);
    assert_eq!(answer["picture"]["recording"]["bodies"].as_array().unwrap().len(), 700);
    assert!(hits(&answer).len() > 5);
    assert_eq!(hits(&answer), hits_of_files(&scene));
}

#[test]
fn things_are_dragged_added_and_removed() {
    let (scene, caster) = (duel(), json!({ "kind": "caster", "row": 0 }));
    let after = |edit| hits(&edited(&scene, edit)).into_iter().collect::<Vec<_>>();
    assert_eq!(after(json!({ "do": "shift", "thing": caster, "by": [10, 0] })), ["far"]);
    let far = json!({ "kind": "body", "id": "far" });
    assert_eq!(after(json!({ "do": "shift", "thing": far, "by": [-4, 0] })), ["far", "near"]);
    assert_eq!(after(json!({ "do": "addBody", "at": [1, 1] })), ["near", "near_1"]);
    assert_eq!(after(json!({ "do": "addCast", "at": [12, 0], "like": 0 })), ["far", "near"]);
    assert!(after(json!({ "do": "addWall", "from": [1, -1], "to": [1, 1] })).is_empty());
    assert!(after(json!({ "do": "remove", "thing": { "kind": "body", "id": "near" } })).is_empty());

    let empty = edited(&scene, json!({ "do": "remove", "thing": caster }));
    assert_eq!(text(&empty, "crowd"), "id,x,y,radius\nnear,3,0,0.5\nfar,9,0,0.5\n");
    let again = edited(&empty["scene"], json!({ "do": "addCast", "at": [10, 0], "like": 0 }));
    assert!(hits(&again).contains("far"));
    let gone = json!({ "do": "remove", "thing": { "kind": "wall", "row": 3 } });
    assert_refused(ask(json!({ "scene": scene, "edit": gone })), "no longer in the scene");
}

#[test]
fn a_dial_changes_one_number_and_a_cast_follows_a_renamed_skill() {
    let turned = edited(
        &duel(),
        json!({ "do": "turnDial", "skill": "nova", "key": "radius", "value": 8.5 }),
    );
    assert!(
        text(&turned, "skills")
            .starts_with("[nova] # round\nshape = 'circle'\nradius = 8.5 # metres\n")
    );
    assert_eq!(turned["picture"]["handles"][0]["at"], json!([0.0, 8.5]));
    assert_eq!(hits(&turned).len(), 2);
    let renamed = text(&turned, "skills").replace("nova", "blast");
    let renamed = edited(&turned["scene"], json!({ "do": "writeSkills", "text": renamed }));
    assert_eq!(renamed["picture"]["casts"][0]["skill"], "blast");
}

#[test]
fn sheets_in_any_dialect_become_plain_files() {
    let crowd = "Spawns;;;\nX;Z;Health;Remark\n1,5;0;2,5;\"a; b\"\n40;0,25;7;\n";
    let skills = "skill;shape;radius;order;order_by\nsmite;circle;99,5;lowest;health\n";
    let answer = shown(upload(&opening(), &[("spawns.csv", crowd), ("spells.csv", skills)]));
    assert_eq!(
        text(&answer, "crowd"),
        "x,z,health,Remark,id\n1.5,0,2.5,\"a; b\",1\n40,0.25,7,,2\n"
    );
    let toml =
        "[smite]\nshape = \"circle\"\norder = \"lowest\"\norder_by = \"health\"\nradius = 99.5\n\n";
    assert_eq!(text(&answer, "skills"), toml);
    assert_eq!(answer["scene"]["setup"]["isXz"], true);
    assert_eq!(hits(&answer), hits_of_files(&answer["scene"]));

    let walls = shown(upload(&answer["scene"], &[("level.csv", "x1,y1,x2,y2\n1,2,3,4")]));
    assert_eq!(text(&walls, "walls"), "x1,z1,x2,z2,id\n1,2,3,4,1\n");
}

#[test]
fn a_crowd_alone_is_cast_upon() {
    let answer = shown(upload(&opening(), &[("mobs.csv", "x,y\n100,0\n103,0\n106,0")]));
    assert_eq!(hits(&answer).len(), 1);
    assert!(answer["notes"][0].as_str().unwrap().contains("`side`"));
}

#[test]
fn a_mistake_names_the_users_file_and_line() {
    let crowd = "Title\n\nid,x,y,radius\na,0,0,1\n\nb,1,1,-2\n";
    assert_refused(upload(&opening(), &[("mobs.csv", crowd)]), "mobs.csv: line 6");
    assert_refused(
        upload(&opening(), &[("mobs.csv", "x,y,z\n1,2,3")]),
        "which axes are the ground",
    );
    assert_refused(upload(&opening(), &[("a.csv", "x,y\n1,2"), ("b.csv", "x,y\n1,2")]), "both");
    assert_refused(ask(json!({ "scene": 7 })), "not a scene");
}

#[test]
fn a_scene_past_the_limits_is_refused() {
    let scatter = |scene, count| {
        ask(json!({ "scene": scene, "edit": { "do": "scatter", "count": count, "seed": 0 } }))
    };
    assert_refused(scatter(duel(), limits::BODIES + 1), "limit of 50000");
    assert_refused(scatter(opening(), limits::WALKERS + 1), "walking bodies");
    let casts = format!("skill,x,y\n{}", "nova,0,0\n".repeat(limits::CASTS + 1));
    assert_refused(upload(&duel(), &[("casts.csv", &casts)]), "limit of 2000");
}
