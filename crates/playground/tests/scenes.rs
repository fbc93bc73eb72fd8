//! Drives the engine as the page does, in JSON.

use hitmask_playground::{Scene, SceneFile, answer, demo, limits};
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
    json!(demo(hitmask::COOKBOOK).unwrap())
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
    let files: Vec<_> = files.iter().map(|(name, text)| SceneFile::new(name, *text)).collect();
    ask(json!({ "scene": scene, "upload": { "files": files } }))
}

fn text<'a>(answer: &'a Value, file: &str) -> &'a str {
    answer["scene"]["files"][file]["text"].as_str().unwrap()
}

#[track_caller]
fn assert_refused(answer: Value, words: &str) {
    let mistake = answer["mistake"].as_str().expect("a refusal");
    assert!(mistake.contains(words), "{mistake}");
}

/// The ids that the picture shows as hit.
fn hits(answer: &Value) -> BTreeSet<String> {
    let replay = &answer["picture"]["replay"];
    let casts = replay["casts"].as_array().unwrap();
    let findings = casts.iter().flat_map(|cast| cast["findings"].as_array().unwrap());
    let body = |finding: &Value| &replay["bodies"][finding[0].as_u64().unwrap() as usize];
    findings.filter(|it| it[1] == 0).map(|it| body(it)["id"].as_str().unwrap().into()).collect()
}

fn hits_of_files(scene: &Value) -> BTreeSet<String> {
    let export = ask(json!({ "scene": scene, "wantsFiles": true }));
    let files: Vec<SceneFile> = serde_json::from_value(export["files"].clone()).unwrap();
    let open = |kind: FileKind| {
        let stem = format!("{kind:?}").to_lowercase();
        let name = scene["files"][&stem]["name"].as_str().map_or(format!("{stem}.csv"), Into::into);
        let file = files.iter().find(|file| file.name == name)?;
        Some(Ok(Source::new(&name, file.bytes.clone())))
    };
    let options = serde_json::from_value::<Scene>(scene.clone()).unwrap().flags.options().unwrap();
    let mut warnings = Warnings::default();
    let inputs = Inputs::load(open, &options.read, &mut warnings).unwrap();
    let rows = report::hits(&inputs, &options.replay, &PlainHost, &mut warnings).unwrap();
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
    assert_eq!(answer["picture"]["replay"]["bodies"].as_array().unwrap().len(), 700);
    assert!(hits(&answer).len() > 5);
    let skills = answer["picture"]["skills"].as_array().unwrap();
    for skill in skills.iter().filter(|skill| skill["isStartedByAnother"] == false) {
        let edit = json!({ "do": "useSkill", "row": 0, "skill": skill["name"] });
        let hurried =
            shown(ask(json!({ "scene": scene, "edit": edit, "view": { "isHurried": true } })));
        assert_eq!(hits(&hurried), hits_of_files(&hurried["scene"]), "{skill}");
    }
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
    assert_eq!(text(&empty, "crowd"), "id,x,y,radius\nnear,3,0,0.5\nfar,9,0,0.5");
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
fn rows_and_columns_are_added_in_a_files_own_dialect() {
    let crowd = "Spawns;;\r\nX;Z;Remark\r\nfloat;float;string\r\n1,50;0;\"a; b\"\r\n4;0,25;";
    let skills = "skill;shape;radius\nsmite;circle;99,5\n";
    let first = shown(upload(&opening(), &[("spawns.csv", crowd), ("spells.csv", skills)]));
    assert_eq!([text(&first, "crowd"), text(&first, "skills")], [crowd, skills]);
    assert_eq!(hits(&first), hits_of_files(&first["scene"]));

    let added = edited(&first["scene"], json!({ "do": "addBody", "at": [1.125, 0], "like": "1" }));
    assert_eq!(text(&added, "crowd"), format!("{crowd}\r\n1,1250;0;\"a; b\""));
    let body = json!({ "kind": "body", "id": "2" });
    let edit = json!({ "do": "setCell", "thing": body, "column": "radius", "text": "0.5" });
    assert_eq!(
        text(&edited(&first["scene"], edit), "crowd"),
        "Spawns;;\r\nX;Z;Remark;radius\r\nfloat;float;string;float\r\n1,50;0;\"a; b\";\r\n4;0,25;;0,5"
    );
}

#[test]
fn a_cast_keeps_its_caster_when_rows_without_ids_are_removed() {
    let files =
        [("crowd.csv", "x,y\n9,9\n0,0\n3,0\n"), ("casts.csv", "skill,caster,x,y\nnova,2,0,0")];
    let scene = shown(upload(&duel(), &files))["scene"].take();
    let after = edited(&scene, json!({ "do": "remove", "thing": { "kind": "body", "id": "1" } }));
    assert_eq!(text(&after, "crowd"), "x,y\n0,0\n3,0\n");
    assert_eq!(text(&after, "casts"), "skill,caster,x,y\nnova,1,0,0");
}

#[test]
fn typed_skills_keep_their_line_ends_and_a_legacy_encoding_its_bytes() {
    // 0xFA54 is the second of two codes for one character.
    let crowd = |x: &str| [b"id,note_a,x,y\nhero,\xFA\x54,", x.as_bytes(), b",0\n"].concat();
    let skills = "\u{FEFF}[nova]\r\nshape = 'circle'\nradius = 5\r\n";
    let files = [SceneFile::new("crowd.csv", crowd("0")), SceneFile::new("skills.toml", skills)];
    let upload = json!({ "files": files, "flags": { "encoding": ["crowd:cp932"] } });
    let scene = shown(ask(json!({ "scene": duel(), "upload": upload })))["scene"].take();
    let typed = "[nova]\nshape = 'circle'\nradius = 6\n# more\n";
    let after = edited(&scene, json!({ "do": "writeSkills", "text": typed }));
    assert_eq!(text(&after, "skills"), skills.replace('5', "6\r\n# more"));
    let hero = json!({ "kind": "body", "id": "hero" });
    let after = edited(&scene, json!({ "do": "shift", "thing": hero, "by": [1.5, 0] }));
    let file: SceneFile = serde_json::from_value(after["scene"]["files"]["crowd"].clone()).unwrap();
    assert_eq!(file.bytes, crowd("1.5"));
}

#[test]
fn the_demo_follows_the_flags() {
    let flags = json!({ "decimal": ["comma"], "plane": ["xz"] });
    let after = edited(&opening(), json!({ "do": "setFlags", "flags": flags }));
    assert_eq!(hits(&after), hits_of_files(&opening()));
    assert_eq!(hits(&after), hits_of_files(&after["scene"]));
}

#[test]
fn a_crowd_alone_is_cast_upon() {
    let answer = shown(upload(&opening(), &[("mobs.csv", "x,y\n100,0\n103,0\n106,0")]));
    assert_eq!(hits(&answer).len(), 1);
    assert_eq!(text(&answer, "crowd"), "x,y\n100,0\n103,0\n106,0");
    assert!(answer["notes"].to_string().contains("`side`"));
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

#[test]
fn a_slider_writes_an_inherited_key_into_the_skill_itself() {
    let base = "_round = { shape = 'circle', radius = 5 }\n";
    let cases = [
        ("[nova]\n  extends = '_round' # base\n  max_targets = 2", "# base", "\n  radius = 9"),
        ("nova = { extends = '_round' }", "'_round'", ", radius = 9"),
        ("nova.extends = '_round'", "'_round'", "\nnova.radius = 9"),
    ];
    let cases = cases.map(|(own, after, added)| {
        (
            "skills.toml",
            format!("{base}{own}"),
            format!("{base}{}", own.replace(after, &format!("{after}{added}"))),
        )
    });
    let sheet = "skill,extends,shape,radius\n_round,,circle,5\nnova,_round,,";
    for (name, before, after) in
        cases.into_iter().chain([("skills.csv", sheet.into(), format!("{sheet}9"))])
    {
        let first = shown(upload(&duel(), &[(name, &before)]));
        assert_eq!(first["picture"]["skills"].as_array().unwrap().len(), 1);
        assert_eq!(first["picture"]["handles"][0]["key"], "radius");
        let edit = json!({ "do": "turnDial", "skill": "nova", "key": "radius", "value": 9 });
        let turned = edited(&first["scene"], edit);
        assert_eq!(text(&turned, "skills"), after);
        let keys = |answer: &Value| -> Vec<_> {
            answer["picture"]["dials"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["key"].clone())
                .collect()
        };
        assert_eq!(keys(&turned), keys(&first));
    }
}

#[test]
fn columns_that_filters_name_are_asked_for_at_the_line_of_the_base() {
    let text = "[_base]\nvalue_below = { mana = 1 }\nprefer = [{ same_group = ['guild'] }]\n\
                [nova]\nextends = '_base'\nshape = 'circle'\nradius = 5\nmax_targets = 1";
    let answer = ask(json!({ "scene": duel(), "edit": { "do": "writeSkills", "text": text } }));
    assert_eq!(answer["missingColumns"], json!(["guild", "mana"]));
    assert_refused(answer, "line 2, skill `_base`");
    edited(&duel(), json!({ "do": "writeSkills", "text": text, "addsColumns": true }));
}

#[test]
fn a_kept_mesh_follows_the_flags_the_walls_and_the_skills() {
    let mesh = SceneFile::new("level.obj", "g fence\nv 1.5 -4 -1\nv 1.5 4 -1\nv 1.5 0 3\nf 1 2 3");
    let flags = |clearance: &str| json!({ "plane": ["xy"], "clearance": [clearance] });
    let upload = json!({ "files": [mesh], "flags": flags("0.5") });
    let first = shown(ask(json!({ "scene": duel(), "upload": upload })));
    assert!(hits(&first).is_empty());
    // A group is a layer only once some skill names it.
    let unnamed = format!("{}wall_layers = ['stone']", text(&first, "skills"));
    let named = format!("{unnamed}\n[other]\nextends = 'nova'\nwall_layers = ['fence']");
    for (edit, count) in [
        (json!({ "do": "setFlags", "flags": flags("4") }), 1),
        (json!({ "do": "writeSkills", "text": unnamed }), 0),
        (json!({ "do": "writeSkills", "text": named }), 1),
        (json!({ "do": "addWall", "from": [0, 9], "to": [1, 9] }), 0),
    ] {
        let answer = edited(&first["scene"], edit);
        assert_eq!((hits(&answer).len(), hits(&answer)), (count, hits_of_files(&answer["scene"])));
    }
}
