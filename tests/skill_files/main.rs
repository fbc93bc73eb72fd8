//! Skills as data: TOML, CSV and `serde`.
#![cfg(feature = "files")]

mod composed;
mod extends;
mod names;
mod nesting;
mod priorities;

use hitmask::{
    Body, Crowd, EventKind, Flights, Layers, LoadError, NameTable, Order, Shape, ShapeKind,
    ShapeSpec, Skill, SkillFile, SkillSet, SkillSpec, Targeting, limits,
};
use std::time::Duration;

const ENEMY: Layers = Layers::from_bits(1 << 5);
const FLYING: Layers = Layers::from_bits(1 << 9);

fn layers() -> NameTable {
    NameTable::new().layer("enemy", ENEMY).layer("flying", FLYING)
}

fn toml(text: &str) -> Result<SkillSet, LoadError> {
    SkillFile::toml(text.as_bytes()).load_with(&layers())
}

fn csv(text: &str) -> Result<SkillSet, LoadError> {
    SkillFile::csv(text.as_bytes()).load_with(&layers())
}

/// One skill `s`, from keys that are split by semicolons.
fn skill(keys: &str) -> Result<SkillSet, LoadError> {
    toml(&format!("[s]\n{}", keys.replace(';', "\n")))
}

fn circle(keys: &str) -> Result<SkillSet, LoadError> {
    skill(&format!("shape = 'circle'; radius = 5; {keys}"))
}

#[track_caller]
fn assert_refused(loaded: Result<SkillSet, LoadError>, words: &[&str]) {
    let message = loaded.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "not all of {words:?} in:\n{message}");
}

#[test]
fn a_loaded_skill_is_the_one_that_code_builds() {
    let loaded = skill(
        "shape = 'rect'; length = 0.1; width = 3; back = 1; turn_deg = 30; offset_side = 2; \
         motion = 'straight'; speed = 20; range = 5; windup_ms = 0.5; max_targets = 5.0; \
         any_of = ['enemy', 'flying']; all_of = []; below = 1",
    );
    let shape = Shape::rect_with_back(0.1, 3.0, 1.0).unwrap().turned_deg(30.0).unwrap();
    let targeting = Targeting::new().order(Order::Nearest).max_targets(5).any_of(ENEMY | FLYING);
    let built = Skill::straight(shape.offset(0.0, 2.0).unwrap(), 20.0, 5.0)
        .windup(Duration::from_micros(500))
        .targeting(targeting.below(1.0).unwrap());
    let loaded = loaded.unwrap().get("s").unwrap().clone();
    assert_eq!(
        format!("{loaded:?}"),
        format!("{:?}", built.number(loaded.number()).build().unwrap())
    );
}

#[test]
fn an_empty_list_of_layers_is_no_filter() {
    let targeting = circle("any_of = []").unwrap().get("s").unwrap().targeting();
    assert_eq!(targeting, Targeting::new().order(Order::Nearest));
}

#[test]
fn skills_keep_the_files_order() {
    let text = ["zap", "arc", "火球"]
        .map(|name| format!("'{name}' = {{ motion = 'locked', speed = 1 }}\n"));
    let skills = toml(&text.concat()).unwrap();
    assert!(skills.iter().map(|(name, ..)| name).eq(["zap", "arc", "火球"]));
    assert_eq!((skills.len(), skills.spec("arc").unwrap().speed), (3, Some(1.0)));
    assert!(skills.get("nova").is_none());
}

#[test]
fn a_table_gives_the_same_specs_as_toml() {
    let from_toml = toml(
        "[1001]\nshape = 'polygon'\npoints = [[0, 0], [4.5, 0], [0, 3]]\nany_of = ['enemy', 'flying']\n\
         intervals_ms = [100, 62.5]\nrepeats = 3\nhits_caster = true\n\
         [b]\nshape = 'union'\nany_of = ['enemy']\nintervals_ms = [2.5]\n\
         [[b.parts]]\nshape = 'circle'\nradius = 1.5",
    );
    let from_csv = csv("Skill;Shape;Points;Parts;Any Of;Intervals (ms);Repeats;Hits Caster\r\n\
         1001,0;Polygon;[[0, 0], [4.5, 0], [0, 3]];;enemy | flying;100|62.5;3,0;TRUE\r\n\
         b;union;;[{ shape = 'circle', radius = 1.5 }];['enemy'];2,5;;\r\n");
    let specs = |skills: SkillSet| -> Vec<_> {
        skills.iter().map(|(name, _, spec)| (name.to_owned(), spec.clone())).collect()
    };
    assert_eq!(specs(from_csv.unwrap()), specs(from_toml.unwrap()));
}

#[test]
fn a_key_without_a_use_is_refused() {
    for (keys, key) in [
        ("angle_deg = 60", "angle_deg"),
        ("inner_radius = 1", "inner_radius"),
        ("speed = 3", "speed"),
        ("motion = 'expand'; speed = 3; range = 9", "range"),
        ("motion = 'locked'; speed = 3", "radius"),
        ("motion = 'expand'; speed = 3; rehit = 'reentry'", "rehit"),
        ("motion = 'expand'; speed = 3; until_cancelled = true", "until_cancelled"),
        ("path = [[1, 1]]", "path"),
        ("end_radius = 1", "end_radius"),
        ("hits_path = true", "hits_path"),
        ("hop_range = 3", "hop_range"),
        ("repeats = 3", "repeats"),
        ("rehit_ms = 3", "rehit_ms"),
    ] {
        assert_refused(circle(keys), &["skill `s`", key]);
    }
    assert!(circle("motion = 'expand'; speed = 3; intervals_ms = [100]").is_ok());
}

#[test]
fn a_key_that_is_needed_is_asked_for() {
    assert_refused(skill("radius = 1"), &["shape is missing"]);
    assert_refused(skill("shape = 'sector'"), &["needs radius", "needs angle_deg"]);
    assert_refused(circle("motion = 'curve'"), &["needs speed", "needs path"]);
    assert_refused(circle("max_targets = 1; hops = 2"), &["needs hop_range"]);
    assert_refused(circle("hops = 2; hop_range = 1"), &["max_targets = 1"]);
}

#[test]
fn a_bad_value_is_shown_with_its_line() {
    for (keys, words) in [
        ("windup_ms = -1", "windup_ms is -1"),
        ("duration_ms = nan", "duration_ms is NaN"),
        ("above = inf", "above is inf"),
        ("max_targets = 2.5", "`2.5`, expected a whole number"),
        ("max_targets = 0", "max_targets is 0"),
        ("hits_caster = 'yes'", "in hits_caster, invalid type: string \"yes\""),
        ("turn_deg = '90'", "in turn_deg, invalid type: string \"90\""),
        ("any_of = 'enemy'", "expected a sequence"),
        ("any_of = ['enemy|flying']", "one name"),
        ("none_of = ['ghost']", "`ghost` is not a known layer"),
        ("order = 'nearst'", "did you mean `nearest`?"),
        ("radius = 6", "duplicate key"),
        ("hops = ", "is not valid TOML"),
    ] {
        assert_refused(circle(keys), &["line 4", words]);
    }
    assert_refused(
        skill("shape = 'polygon'; points = [[0, 0],;[1, 2, 3]]"),
        &["line 3", "a point"],
    );
    assert_refused(toml("radius = 5"), &["line 1", "`radius` is not a skill's table"]);
}

#[test]
fn several_mistakes_come_in_one_go_without_those_that_only_follow() {
    let error = toml(
        "[a]\nshape = 'circle'\nraduis = 5\nabove = -1\n\
         [b]\nshape = 'circel'\nradius = 5\nmotion = 'stright'\nspeed = 1\n\
         [c]\nshape = 'union'\nparts = [{ shape = 'circle', radius = 1 }, { shape = 'cross', width = 1 }]",
    );
    let mistakes = error.as_ref().unwrap_err().mistakes().iter();
    let places: Vec<_> = mistakes.map(|m| (m.skill().unwrap(), m.line().unwrap())).collect();
    assert_eq!(places, [("a", 3), ("a", 4), ("b", 6), ("b", 8), ("c", 12)]);
    assert_refused(error, &["`radius`?", "`circle`?", "`straight`?", "in part 2", "needs length"]);
}

#[test]
fn mistakes_in_a_table_name_their_row() {
    assert_refused(csv("skill,shape,radius,colour\na,circle,1,red"), &["line 1", "`colour`"]);
    assert_refused(csv("shape,radius\ncircle,1"), &["no column `skill`"]);
    assert_refused(
        csv("skill,shape,radius,points,intervals_ms\na,circle,1.5\na,circle,2\nb,polygon,,[[0\n\
             c,circle,x\nd,circle,1,,\"100,200\""),
        &[
            "line 3, column `skill`: `a` is also the name of the skill on line 2",
            "line 4, skill `b`, column `points`: `[[0`",
            "line 5, skill `c`, column `radius`: `x`",
            "line 6, skill `d`, column `intervals_ms`: `100,200` may be a number or a list",
        ],
    );
}

#[test]
fn the_encoding_and_the_decimal_mark_can_be_named() {
    let file = SkillFile::csv(b"skill;shape;radius\n\xF3\xE4\xE0\xF0;circle;1,250");
    let skills = file.encoding("windows-1251").decimal_comma(true).load_with(&layers()).unwrap();
    assert_eq!(skills.spec("удар").unwrap().radius, Some(1.25));
    assert_refused(file.encoding("runes").load_with(&layers()), &["`runes`"]);
}

#[test]
fn unions_nest_only_so_deep() {
    let nested = |depth, open: &str, core: &str| open.repeat(depth) + core + &"]}".repeat(depth);
    let as_toml = |depth| {
        toml(&format!(
            "s = {}",
            nested(depth, "{shape='union',parts=[", "{shape='circle',radius=1}")
        ))
    };
    assert!(as_toml(limits::NESTING).is_ok());
    assert_refused(as_toml(limits::NESTING + 1), &["nested more than 16"]);
    assert!(as_toml(100_000).is_err());
    let dotted = format!("{{{} = ", ["a"; 70].join("."));
    assert!(toml(&format!("s = {}1{}", dotted.repeat(70), "}".repeat(70))).is_err());

    let as_json = |depth| {
        let json =
            nested(depth, r#"{"shape":"union","parts":["#, r#"{"shape":"circle","radius":1}"#);
        serde_json::from_str::<ShapeSpec>(&json)
    };
    assert!(as_json(limits::NESTING + 1).unwrap_err().to_string().contains("nested more than 16"));
    let deepest = as_json(limits::NESTING).unwrap();
    assert!(deepest.build().is_ok());
    let mut deeper = ShapeSpec::default();
    (deeper.shape, deeper.parts) = (Some(ShapeKind::Union), Some(vec![deepest]));
    assert!(deeper.build().is_err());
}

#[test]
fn a_file_past_the_limit_is_refused() {
    assert_refused(toml(&" ".repeat(limits::SKILL_FILE + 1)), &["16 MiB"]);
}

#[test]
fn specs_go_through_serde() {
    let json = r#"{"shape":"circle","radius":1.5,"order":"id","max_targets":5,"rehit":"always"}"#;
    let spec: SkillSpec = serde_json::from_str(&json.replace(":5,", ":5.0,")).unwrap();
    assert_eq!(serde_json::to_string(&spec).unwrap(), json);
    assert_eq!(
        spec.build_with(&layers()).unwrap().targeting(),
        Targeting::new().order(Order::Id).max_targets(5)
    );
    for bad in
        [r#"{"raduis":1}"#, r#"{"hops":1.5}"#, r#"{"shape":"blob"}"#, r#"{"parts":[{"speed":1}]}"#]
    {
        assert!(serde_json::from_str::<SkillSpec>(bad).is_err(), "{bad}");
    }
}

#[test]
fn reloading_leaves_casts_in_flight_alone() {
    let mut crowd = Crowd::new();
    crowd.insert(Body::new(7, [4.0, 0.0])).unwrap();
    let (mut flights, mut events) = (Flights::new(), Vec::new());
    for (radius, tag) in [(5, 1), (1, 2)] {
        let skills = skill(&format!("shape = 'circle'; radius = {radius}; until_cancelled = true"));
        flights
            .start(Duration::ZERO, skills.unwrap().get("s").unwrap().at([0.0; 2]).tag(tag))
            .unwrap();
    }
    flights.tick(&mut crowd, Duration::from_secs(3600), &mut events).unwrap();
    assert!(
        matches!(events[..], [hit] if hit.tag == 1 && matches!(hit.kind, EventKind::Hit { .. }))
    );
    assert_eq!(flights.len(), 2);
}

fn specs(skills: Result<SkillSet, LoadError>) -> Vec<SkillSpec> {
    skills.unwrap().iter().map(|(.., spec)| spec.clone()).collect()
}

#[test]
fn a_zero_is_absent_wherever_it_would_be_refused() {
    const KEYS: [&str; 23] = [
        "shape",
        "radius",
        "inner_radius",
        "angle_deg",
        "length",
        "width",
        "points",
        "parts",
        "offset_side",
        "order",
        "max_targets",
        "hops",
        "hop_range",
        "motion",
        "speed",
        "range",
        "end_radius",
        "path",
        "intervals_ms",
        "repeats",
        "duration_ms",
        "rehit_ms",
        "max_per_test",
    ];
    // The keys that are filled in, and the zeros that are valid beside them.
    for (filled, kept) in [
        ("shape = 'circle'; radius = 5", "offset_side hops hop_range duration_ms"),
        ("shape = 'ring'", "radius inner_radius offset_side hops hop_range duration_ms"),
        ("motion = 'locked'; speed = 9", "hops hop_range"),
        (
            "shape = 'circle'; intervals_ms = [100]; repeats = 3",
            "radius offset_side hops hop_range",
        ),
        (
            "shape = 'cross'; motion = 'straight'; speed = 1; range = 2",
            "length width offset_side hops hop_range",
        ),
    ] {
        let cells = KEYS.map(|key| {
            let value = filled.split("; ").find_map(|pair| pair.strip_prefix(&format!("{key} = ")));
            value.unwrap_or("0.0").trim_matches('\'')
        });
        let sheet = format!("skill,{}\ns,{}", KEYS.join(","), cells.join(","));
        let zeros: String = kept.split(' ').map(|key| format!(";{key} = 0")).collect();
        assert_eq!(specs(csv(&sheet)), specs(skill(&format!("{filled}{zeros}"))), "{filled}");
    }
    assert_refused(
        csv("skill,shape,radius,angle_deg\ns,sector,5,0"),
        &["needs angle_deg", "a 0 counts"],
    );
    assert_refused(csv("skill,shape,radius,width,speed\ns,circle,5,0,3"), &["speed has no use"]);
    assert_refused(circle("angle_deg = 0"), &["angle_deg has no use"]);
}

#[test]
fn a_zero_that_changes_a_skill_is_refused_beside_one_that_is_absent() {
    let sheet = "skill,shape,radius,above,speed\na,circle,5,2,\nb,circle,5,0,";
    assert_eq!(csv(sheet).unwrap().spec("b").unwrap().above, Some(0.0));
    let sheet = sheet.replace("2,", "2,0");
    assert_refused(csv(&sheet), &["line 3, skill `b`: the 0 under above", "zero_is_empty(false)"]);
    for (is_empty, above) in [(true, None), (false, Some(0.0))] {
        let skills = SkillFile::csv(sheet.as_bytes()).zero_is_empty(is_empty).load_with(&layers());
        assert_eq!(skills.unwrap().spec("b").unwrap().above, above);
    }
    for (keys, cells) in [
        ("below", "0"),
        ("swept,duration_ms", "0,500"),
        ("end_scale,duration_ms", "0,500"),
        ("end_radius,motion,speed,range", "0,straight,9,20"),
    ] {
        let sheet = format!("skill,shape,radius,width,{keys}\ns,circle,5,0,{cells}");
        let key = keys.split(',').next().unwrap();
        assert_refused(csv(&sheet), &[&format!("the 0 under {key} changes the skill")]);
    }
}

#[test]
fn null_is_absent_but_for_a_name_or_a_layer() {
    let sheet = "skill,shape,radius,width,motion,points,hits_path\nNULL,circle,5,\\N,NULL,NULL,\\N";
    assert_eq!(specs(csv(sheet)), specs(circle("")));
    assert!(csv(sheet).unwrap().get("NULL").is_some());
    assert_refused(
        csv("skill,shape,radius,any_of\ns,circle,5,NULL"),
        &["`NULL` is not a known layer"],
    );
}

#[test]
fn the_games_own_keys_can_stay_but_a_misspelt_one_cannot() {
    let load = |file: SkillFile| file.ignore_other_keys().load_with(&layers());
    let own =
        "version = 3\n[s]\nshape = 'circle'\nradius = 5\ndamage = 4\n[s.effects]\nglow = true";
    assert_eq!(specs(load(SkillFile::toml(own.as_bytes()))), specs(circle("")));
    let own = b"#,skill,icon,shape,radius\n1,s,nova.png,circle,5";
    assert_eq!(specs(load(SkillFile::csv(own))), specs(circle("")));
    assert_refused(
        SkillFile::csv(own).load_with(&layers()),
        &["`icon`", "SkillFile::ignore_other_keys"],
    );

    for key in ["raduis", "max_target", "windup", "Radius (m)"] {
        let text = format!("s = {{ shape = 'circle', radius = 5, '{key}' = 1 }}");
        assert_refused(load(SkillFile::toml(text.as_bytes())), &[key, "did you mean"]);
        let text = format!("skill,shape,radius,{key}\ns,circle,5,1");
        assert_refused(load(SkillFile::csv(text.as_bytes())), &[key, "did you mean"]);
    }
    let part = b"s = { shape = 'union', parts = [{ shape = 'circle', radius = 1, speed = 2 }] }";
    assert_refused(load(SkillFile::toml(part)), &["`speed`", "move it out to the skill"]);
}

#[test]
fn a_heading_stands_for_a_key_even_beside_that_key() {
    let columns = [("skill", "Name"), ("radius", "AoE")];
    let sheet = SkillFile::csv(b"Name,shape,radius,aoe\ns,circle,99,5");
    let text = SkillFile::toml(b"s = { shape = 'circle', radius = 99, AoE = 5 }");
    for file in [sheet, text] {
        assert_eq!(specs(file.columns(&columns).load_with(&layers())), specs(circle("")));
    }
    assert_refused(
        sheet.columns(&[("raduis", "AoE")]).load_with(&layers()),
        &["`raduis`", "`radius`?"],
    );
    assert_refused(sheet.comments(&[""]).load_with(&layers()), &["prefix is empty"]);
}

#[test]
fn what_could_mean_two_things_is_refused_with_the_method_that_settles_it() {
    let mut file = SkillFile::csv(b"skill;shape;radius\n#Caf\xE9;circle;1.200");
    type Settle = fn(SkillFile) -> SkillFile;
    let settlers: [(_, Settle); 3] = [
        ("SkillFile::encoding", |file| file.encoding("windows-1252")),
        ("SkillFile::no_other_comments", |file| file.no_other_comments()),
        ("SkillFile::decimal_comma(false)", |file| file.decimal_comma(false)),
    ];
    for (method, settle) in settlers {
        let message = file.load_with(&layers()).unwrap_err().to_string();
        assert!(message.starts_with("line 2") && message.contains(method), "{message}");
        assert!(!message.contains("--"), "{message}");
        file = settle(file);
    }
    assert_eq!(file.load_with(&layers()).unwrap().spec("#Café").unwrap().radius, Some(1.2));
}

#[test]
fn a_file_that_would_parse_to_gigabytes_is_refused() {
    let dotted: String =
        (0..20_000).map(|key| format!("k{key}{} = 1\n", ".a".repeat(46))).collect();
    assert_refused(toml(&dotted), &["line 5435", "limit"]);
    let parts = "{a=1},".repeat(1_000_000);
    assert_refused(skill(&format!("parts = [{parts}]")), &["line 2", "limit"]);
    assert_refused(csv(&format!("skill,parts\ns,\"[{parts}]\"")), &["line 2", "limit"]);
}
