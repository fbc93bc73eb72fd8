//! `hitmask plan` from outside. No outcome here hangs on the clock: a budget is either a minute,
//! which any tick of a small zone meets, or a nanosecond, which none does.

use serde_json::Value;
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

/// Cold caches change only the times, and would take most of these tests' own.
const AMPLE: &str = "--budget-ms 60000 --max-seconds 3600 --cold-mb 0";
const CROWD: &str = "x,y\n0,0\n1,0\n0,2\n3,3\n90,90\n91,90\n";

/// A directory with some files, in which the command runs.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(directory.path().join(name), text).unwrap();
        }
        Self(directory)
    }

    fn plan(&self, flags: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitmask"));
        command.current_dir(&self.0).arg("plan").args(flags.split_whitespace()).output().unwrap()
    }

    fn json(&self, flags: &str) -> Value {
        let output = self.plan(&format!("{flags} {AMPLE} --format json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// A figure of the first run.
    fn figure(&self, flags: &str, key: &str) -> f64 {
        self.json(flags)["runs"][0][key].as_f64().unwrap()
    }

    #[track_caller]
    fn refuses(&self, flags: &str, words: &[&str]) {
        let output = self.plan(flags);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{flags}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "{flags}: {message}");
    }
}

#[test]
fn the_json_keeps_its_promised_keys() {
    let plan = Desk::with(&[]).json("--bodies 50 --zones 2 --players 301 --seed 9");
    let has = |object: &Value, keys: &str| {
        keys.split_whitespace().for_each(|key| assert!(object.get(key).is_some(), "no {key}"));
    };
    has(&plan, "p99_ms range checked_bodies zones players notes");
    has(&plan["setup"], "load keep_density tick_ms cpu cores backend version debug_build");
    has(&plan["runs"][0], "bodies within_budget stopped_early ticks p50_ms p99_ms max_ms");
    has(&plan["runs"][0], "upkeep_ms queries_ms flights_ms casts_in_flight hits_per_tick");
    assert_eq!([&plan["max_bodies"], &plan["bodies_per_machine"], &plan["machines"]], [50, 100, 4]);
    assert_eq!([&plan["setup"]["threads"], &plan["setup"]["seed"]], [2, 9]);
    assert_eq!([&plan["budget_ms"], &plan["runs"][0]["casts_per_tick"]], [60_000.0, 5.0]);
    assert!(plan["confirmed"] == true && plan["ended_by"] == "budget");
    assert!(plan["runs"][0]["memory_bytes"].as_u64().unwrap() > 50 * 16);
}

#[test]
fn the_answer_comes_first_and_a_pipe_gets_no_progress_bar() {
    let output = Desk::with(&[]).plan(&format!("--bodies 10 {AMPLE}"));
    assert!(output.stdout.starts_with(b"A zone holds 10 bodies within the budget"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert_eq!(warnings.contains("debug build"), cfg!(debug_assertions));
    assert!(!warnings.contains("trying"));
}

#[test]
fn a_missed_budget_exits_with_1() {
    for (flags, words) in [("--bodies 100", "100 bodies misses"), ("", "Even one body misses")] {
        let output = Desk::with(&[]).plan(&format!("--budget-ms 0.000001 {flags}"));
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stdout).unwrap().contains(words));
    }
}

#[test]
fn every_built_in_scene_has_its_casts_shots_and_areas() {
    use hitmask_scenes::Scene;
    for name in Scene::names() {
        let run = &Desk::with(&[]).json(&format!("--scene {name} --bodies 20"))["runs"][0];
        let has_casts = !["views", "aggro"].contains(&name);
        assert_eq!(run["casts_per_tick"].as_f64() > Some(0.0), has_casts, "{name}");
        let has_areas = ["views", "aggro", "zone", "realm"].contains(&name);
        assert_eq!(run["views"] != 0 || run["aggro_ranges"] != 0, has_areas, "{name}");
        let has_shots = ["volley", "barrage", "zone", "realm"].contains(&name);
        assert_eq!(run["casts_in_flight"].as_f64() > Some(0.0), has_shots, "{name}");
    }
}

#[test]
fn a_real_zone_casts_at_its_rate_and_keeps_its_own_skills() {
    let desk = Desk::with(&[("s.toml", "[a]\nshape = 'circle'\nradius = 9")]);
    for (name, casts) in [("front", 70.0), ("barrage", 28.0)] {
        let run = &desk.json(&format!("--scene {name} --bodies 700"))["runs"][0];
        assert_eq!(run["casts_per_tick"], casts, "{name}");
        assert!(run["hits_per_tick"].as_f64() > Some(1.0), "{name}");
    }
    desk.refuses("--scene front --skills s.toml", &["front", "--skills"]);
}

#[test]
fn a_scene_file_of_the_first_release_means_what_it_did() {
    let desk = Desk::with(&[("old.toml", include_str!("frozen/scene_0_1.toml"))]);
    let plan = desk.json("--scene old.toml --bodies 100");
    assert_eq!([&plan["setup"]["tick_ms"], &plan["runs"][0]["casts_per_tick"]], [100.0, 15.0]);
    assert_eq!([&plan["runs"][0]["views"], &plan["runs"][0]["aggro_ranges"]], [0, 0]);
    assert!(plan["notes"].to_string().contains("no views or aggro ranges"));
    // A third of the casts are pools, which last 40 ticks.
    let in_flight = plan["runs"][0]["casts_in_flight"].as_f64().unwrap();
    assert!((185.0..215.0).contains(&in_flight), "{in_flight}");
}

#[test]
fn the_default_load_has_views_and_aggro_ranges_and_counts_who_crosses_them() {
    let plan = Desk::with(&[]).json("--bodies 200");
    let (load, run) = (plan["setup"]["load"].to_string(), &plan["runs"][0]);
    assert!(load.contains("views of 90 on 20") && load.contains("ranges of 15 on 80"), "{load}");
    assert_eq!([&plan["setup"]["view_share"], &plan["setup"]["aggro_range"]], [0.2, 15.0]);
    assert_eq!([&run["views"], &run["aggro_ranges"]], [40, 160]);
    let [entries, exits] = ["entries_per_tick", "exits_per_tick"].map(|key| run[key].as_f64());
    assert!(entries > Some(0.5) && exits > Some(0.5), "{run}");

    // The areas change nothing else.
    let bare = &Desk::with(&[]).json("--scene siege --bodies 200")["runs"][0];
    assert_eq!([&bare["entries_per_tick"], &bare["exits_per_tick"]], [0.0, 0.0]);
    for key in ["hits_per_tick", "casts_per_tick", "casts_in_flight"] {
        assert_eq!(run[key], bare[key], "{key}");
    }
    assert!(run["memory_bytes"].as_u64() > bare["memory_bytes"].as_u64());
}

#[test]
fn flags_and_keys_set_the_areas_and_flags_win() {
    let desk = Desk::with(&[("s.toml", "view_share = 1\naggro_range = 7"), ("crowd.csv", CROWD)]);
    for (flags, expected) in [
        ("--scene s.toml", [20.0, 90.0, 16.0, 7.0]),
        ("--scene s.toml --view-range 30 --aggro-share 0.1", [20.0, 30.0, 2.0, 7.0]),
        ("--scene zone --view-share 0", [0.0, 90.0, 16.0, 15.0]),
        ("--scene centimetres --view-range 5000", [4.0, 5000.0, 0.0, 1500.0]),
        ("--crowd crowd.csv", [4.0, 90.0, 16.0, 15.0]),
    ] {
        let plan = desk.json(&format!("{flags} --bodies 20"));
        let (run, setup) = (&plan["runs"][0], &plan["setup"]);
        let areas =
            [&run["views"], &setup["view_range"], &run["aggro_ranges"], &setup["aggro_range"]];
        assert_eq!(areas, expected, "{flags}");
    }
}

#[test]
fn a_successor_gets_the_view_of_the_dead() {
    let desk = Desk::with(&[("s.toml", "[a]\nshape = 'circle'\nradius = 9")]);
    for skills in ["", "--skills s.toml"] {
        let flags = format!("--scene churn --view-share 1 --view-range 9000 --bodies 20 {skills}");
        let run = &desk.json(&flags)["runs"][0];
        // One dies in a tick, who saw the other 19 and was seen by them.
        assert_eq!([&run["entries_per_tick"], &run["exits_per_tick"]], [38.0, 38.0], "{skills}");
    }
}

#[test]
fn walls_block_aggro_ranges_but_not_views() {
    let desk =
        Desk::with(&[("pair.csv", "x,y\n-20,0\n20,0"), ("w.csv", "x1,y1,x2,y2\n0,-99,0,99")]);
    let entries = |kind, walls| {
        let areas = format!("--{kind}-share 1 --{kind}-range 40");
        desk.figure(&format!("--crowd pair.csv --bodies 2 {areas} {walls}"), "entries_per_tick")
    };
    assert!(entries("aggro", "") > 0.0 && entries("view", "--walls w.csv") > 0.0);
    assert_eq!(entries("aggro", "--walls w.csv"), 0.0);
}

#[test]
fn the_method_says_how_cold_the_caches_were() {
    let desk = Desk::with(&[]);
    for (flags, words) in
        [("", "writes 16 MB"), ("--cold-mb 3", "3 MB"), ("--cold-mb 0", "back to back")]
    {
        let output = desk.plan(&format!("--bodies 5 --budget-ms 0.000001 {flags}"));
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(
            report.lines().any(|it| it.starts_with("Method") && it.contains(words)),
            "{report}"
        );
    }
    let plan = desk.plan("--bodies 5 --budget-ms 0.000001 --format json");
    let plan: Value = serde_json::from_slice(&plan.stdout).unwrap();
    assert_eq!(plan["setup"]["cold_mb"], 16);
    // That memory is not the zone's.
    assert!(plan["runs"][0]["memory_bytes"].as_u64().unwrap() < 16_000_000);
}

#[test]
fn views_that_would_not_fit_in_memory_are_refused() {
    let flags = "--view-share 1 --view-range 9000 --bodies 200000 --max-seconds 3600";
    Desk::with(&[("s.toml", "casts_per_second = 0")])
        .refuses(&format!("--scene s.toml {flags}"), &["would not fit in memory"]);
}

#[test]
fn the_example_scene_hits() {
    let desk = Desk::with(&[("keep.toml", include_str!("../../../examples/keep_battle.toml"))]);
    assert!(desk.figure("--scene keep.toml --bodies 100", "hits_per_tick") > 0.0);
}

#[test]
fn a_map_fills_up_unless_the_density_is_kept() {
    let desk = Desk::with(&[("crowd.csv", CROWD)]);
    let hits = |flags| desk.figure(&format!("--crowd crowd.csv {flags}"), "hits_per_tick");
    assert!(hits("--bodies 240") > 10.0 * hits("--bodies 60"));
    assert!(hits("--bodies 240 --keep-density") < 6.0 * hits("--bodies 60 --keep-density"));
}

#[test]
fn skills_get_the_targets_aim_points_and_layers_that_they_need() {
    for skill in [
        "motion = 'locked'\nspeed = 40",
        "motion = 'homing'\nshape = 'circle'\nradius = 0.5\nspeed = 40\nrange = 50",
        "shape = 'rect'\nwidth = 3",
        "shape = 'circle'\nradius = 9\nall_of = ['enemy', 'flying']",
    ] {
        let desk = Desk::with(&[("crowd.csv", CROWD), ("skills.toml", &format!("[a]\n{skill}"))]);
        let plan = desk.json("--crowd crowd.csv --skills skills.toml --bodies 60");
        assert!(plan["runs"][0]["hits_per_tick"].as_f64() > Some(0.5), "{skill}");
        assert_eq!(plan["notes"].to_string().contains("flying"), skill.contains("flying"));
    }
}

#[test]
fn the_siege_of_the_examples_hits_and_its_walls_hide() {
    let desk = Desk::with(&[
        ("scene.toml", include_str!("../../../examples/siege/scene.toml")),
        ("crowd.csv", include_str!("../../../examples/siege/crowd.csv")),
        ("skills.toml", include_str!("../../../examples/siege/skills.toml")),
        ("walls.csv", include_str!("../../../examples/siege/walls.csv")),
    ]);
    let flags = "--scene scene.toml --crowd crowd.csv --skills skills.toml --bodies 450";
    let [walled, open] =
        ["--walls walls.csv", ""].map(|more| desk.json(&format!("{flags} {more}")));
    let [among_walls, in_the_open] =
        [&walled, &open].map(|it| it["runs"][0]["hits_per_tick"].as_f64());
    assert!(Some(0.0) < among_walls && among_walls < in_the_open, "{among_walls:?}");
    assert!(walled["setup"]["load"].to_string().contains("walls of walls.csv, 250 ms of history"));
}

#[test]
fn walls_doors_and_tiles_block_and_a_scene_spreads_over_them() {
    let desk = Desk::with(&[
        ("pair.csv", "x,y\n1,1\n5,1"),
        ("still.toml", "moving_share = 0"),
        ("nova.toml", "[a]\nshape = 'circle'\nradius = 9\nwalls = 'block'"),
        ("aside.csv", "x1,y1,x2,y2\n3,5,3,9"),
        ("door.csv", "x1,y1,x2,y2,from_ms\n3,-9,3,9,1e9"),
        ("tiles.txt", "0,1,0"),
        ("corners.csv", "x1,y1,x2,y2\n5000,0,5000,0.01\n5003,3,5003,2.99"),
        ("none.csv", "x1,y1,x2,y2\n"),
    ]);
    let hits = |flags: &str| desk.figure(&format!("--skills nova.toml {flags}"), "hits_per_tick");
    let pair = |walls| hits(&format!("--scene still.toml --crowd pair.csv --bodies 2 {walls}"));
    let walls = ["--walls aside.csv", "--walls door.csv", "--tiles tiles.txt --tile-size 2"];
    assert_eq!(walls.map(pair), [1.0, 0.0, 0.0]);
    // All ten stand within the three units of the map, so each cast hits the other nine.
    assert_eq!(hits("--scene still.toml --walls corners.csv --bodies 10"), 9.0);
    let built_in = "--scene still.toml --crowd pair.csv --bodies 2";
    let [aside, shut] = ["aside", "door"].map(|file| format!("{built_in} --walls {file}.csv"));
    assert!(desk.figure(&aside, "hits_per_tick") > desk.figure(&shut, "hits_per_tick"));

    desk.refuses("--walls none.csv", &["none.csv", "no walls"]);
    desk.refuses("--walls pair.csv", &["pair.csv", "x1"]);
    desk.refuses("--tiles tiles.txt", &["--tile-size"]);
    desk.refuses("--walls aside.csv --keep-density", &["--keep-density"]);
    desk.refuses("--walls aside.csv --scene keep_walls", &["keep_walls", "--walls"]);
}

#[test]
fn a_crowd_on_the_corners_of_tiles_needs_an_origin() {
    let desk = Desk::with(&[("crowd.csv", CROWD), ("tiles.txt", "0,1,0")]);
    let flags = "--tiles tiles.txt --tile-size 1 --bodies 6";
    desk.refuses(&format!("{flags} --crowd crowd.csv"), &["tiles.txt", "--tile-origin=-0.5,-0.5"]);
    desk.json(&format!("{flags} --crowd crowd.csv --tile-origin 0,0"));
    desk.json(flags);
}

#[test]
fn the_siege_is_planned_as_the_manual_and_its_scene_say() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    for file in ["docs/planning.md", "examples/siege/scene.toml"] {
        let text = fs::read_to_string(format!("{root}/{file}")).unwrap();
        let start =
            text.find("plan --scene scene.toml --crowd crowd.csv --skills skills.toml --walls");
        let words = text[start.unwrap()..].lines().take(2).flat_map(str::split_whitespace);
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitmask"));
        command.args(words.filter(|word| !["\\", "#"].contains(word)));
        command.args(AMPLE.split(' ')).args(["--bodies", "20"]);
        let output = command.current_dir(format!("{root}/examples/siege")).output().unwrap();
        assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn bodies_get_values_to_either_side_of_a_bound() {
    let scene = "[skills._wide]\nshape = 'circle'\nradius = 5000\n[skills.a]\nextends = '_wide'\n\
                 value_above = { level = 30 }\nhits_target = 'first'\nprefer = [{ any_of = ['boss'] }]";
    let desk = Desk::with(&[("s.toml", scene)]);
    let plan = desk.json("--scene s.toml --bodies 100");
    assert!((300.0..700.0).contains(&plan["runs"][0]["hits_per_tick"].as_f64().unwrap()), "{plan}");
    assert!(["`level`", "`boss`"].iter().all(|name| plan["notes"].to_string().contains(name)));
}

#[test]
fn bodies_get_the_groups_that_skills_ask_for() {
    let heal = "shape = 'circle'\nradius = 5000\nsame_group = ['party']\norder = 'lowest'\n\
                order_by = 'health'";
    for (groups, others) in [("party = { size = 5 }", 4), ("party = { count = 4 }", 24), ("", 49)] {
        let desk = Desk::with(&[("s.toml", &format!("[groups]\n{groups}\n[skills.a]\n{heal}"))]);
        let plan = desk.json("--scene s.toml --bodies 100");
        assert_eq!(plan["runs"][0]["hits_per_tick"], f64::from(10 * others), "{groups}");
        assert_eq!(plan["notes"].to_string().contains("`party`"), groups.is_empty());
    }
    let desk = Desk::with(&[("s.toml", &format!("[a]\n{heal}")), ("crowd.csv", CROWD)]);
    let of_successors = desk.figure("--scene churn --skills s.toml --bodies 100", "hits_per_tick");
    // A caster that has just died hits nobody.
    assert!(of_successors > 400.0, "{of_successors}");
    desk.refuses("--crowd crowd.csv --skills s.toml", &["crowd.csv", "party"]);
}

#[test]
fn a_crowd_keeps_its_parts() {
    let desk = Desk::with(&[
        ("crowd.csv", "x,y,parts\n0,0,\"[[50,0,1]]\"\n50,0,\"[[-50,0,1]]\""),
        ("s.toml", "moving_share = 0\n[skills.a]\nshape = 'circle'\nradius = 2"),
    ]);
    let flags = "--scene s.toml --crowd crowd.csv --bodies 2";
    let hits = |more| desk.figure(&format!("{flags} {more}"), "hits_per_tick");
    assert_eq!(["--column parts=", ""].map(hits), [0.0, 1.0]);
}

#[test]
fn a_started_skill_is_not_cast_but_the_warm_up_waits_for_it() {
    let fan = "[skills.fan]\nshape = 'circle'\nradius = 1\ncopies = 3\n\
               then = [{ skill = 'pool', on = 'end' }]\n[skills.pool]\nshape = 'circle'\nradius = 1";
    let desk = Desk::with(&[
        ("s.toml", &format!("{fan}\nduration_ms = 10000")),
        ("endless.toml", &format!("{fan}\nuntil_cancelled = true")),
    ]);
    let run = &desk.json("--scene s.toml --bodies 10")["runs"][0];
    assert_eq!(run["casts_per_tick"], 1.0);
    // Three pools a tick, each for 200 ticks.
    assert!((594.0..606.0).contains(&run["casts_in_flight"].as_f64().unwrap()), "{run}");
    desk.refuses("--scene endless.toml", &["`pool`", "until_cancelled"]);
}

#[test]
fn a_history_takes_memory() {
    let desk = Desk::with(&[("past.toml", "history_ms = 2000"), ("now.toml", "")]);
    let bytes = |scene| desk.figure(&format!("--scene {scene} --bodies 500"), "memory_bytes");
    assert!(bytes("past.toml") > bytes("now.toml") + 500.0 * 40.0 * 8.0);
    assert!(bytes("lagged") > bytes("front") + 350.0 * 5.0 * 8.0);
}

#[test]
fn the_page_stands_alone_and_escapes_the_users_text() {
    let desk = Desk::with(&[("s.toml", "[a]\nshape = 'circle'\nradius = 9\nany_of = ['<i>&']")]);
    desk.json("--skills s.toml --bodies 30 --out plan.html");
    let page = fs::read_to_string(desk.0.path().join("plan.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;i&gt;&amp;"));
    let mut charts = page.split("<svg").skip(1).filter_map(|rest| rest.split("</svg>").next());
    assert!(page.contains("median</span>") && !charts.any(|chart| chart.contains("median")));
    assert!(["<i>", "<script", "src=", "href="].iter().all(|text| !page.contains(text)));
}

#[test]
fn bad_flags_and_files_are_refused() {
    let desk = Desk::with(&[
        ("crowd.csv", CROWD),
        ("empty.csv", "x,y\n"),
        ("map.toml", "map_side = 5"),
        ("busy.toml", "casts_per_second = 1e6"),
        ("aura.toml", "[aura]\nshape = 'circle'\nradius = 1\nuntil_cancelled = true"),
        ("mine.toml", "[mine]\nshape = 'circle'\nradius = 1\nwindup_ms = 1e9"),
    ]);
    for budget in ["0", "-1", "NaN", "1e300"] {
        desk.refuses(&format!("--budget-ms={budget}"), &["--budget-ms"]);
    }
    for flag in ["--view-share", "--aggro-share", "--view-range", "--aggro-range", "--cold-mb"] {
        for value in ["-1", "NaN", "1e30"] {
            desk.refuses(&format!("{flag} {value}"), &[flag]);
        }
    }
    desk.refuses("--bodies 0", &["--bodies"]);
    desk.refuses("--zones 0", &["--zones"]);
    desk.refuses("--scene seige", &["`siege`"]);
    desk.refuses("--out plan.png", &["plan.png", ".html"]);
    desk.refuses("--out nowhere/plan.html", &["nowhere"]);
    desk.refuses("--crowd empty.csv", &["empty.csv", "no bodies"]);
    desk.refuses("--crowd crowd.csv --scene siege", &["--crowd"]);
    desk.refuses("--crowd crowd.csv --scene map.toml", &["map.toml", "map_side"]);
    desk.refuses("--skills aura.toml", &["aura.toml", "`aura`", "until_cancelled"]);
    desk.refuses(&format!("--skills mine.toml {AMPLE}"), &["mine.toml", "`mine`", "lasts"]);
    desk.refuses("--scene busy.toml --bodies 16000000", &["would not fit in memory"]);
}

#[test]
fn a_bad_scene_file_is_refused_by_key() {
    let circle = "[skills.nova]\nshape = 'circle'\nradius = 1\n";
    for (text, words) in [
        ("\nmap_sied = 5", &["line 2", "`map_side`"][..]),
        ("moving_share = 1.5", &["moving_share", "0 to 1"]),
        ("view_share = 2", &["view_share", "0 to 1"]),
        ("aggro_range = 0", &["aggro_range"]),
        ("tick_ms = 0", &["tick_ms"]),
        ("wander = nan", &["wander"]),
        ("radius = [2, 1]", &["radius"]),
        ("radius = [1, 2, 3]", &["radius"]),
        ("clusters = 1e12", &["clusters"]),
        ("bodies = 'many'", &["bodies"]),
        ("history_ms = 100\nrewind_ms = 101", &["rewind_ms", "0 to 100"]),
        ("[groups]\nparty = 5", &["line 2, `party = 5`"]),
        ("[groups]\nparty = { size = 0 }", &["`party =", "from 1"]),
        ("[groups]\nparty = { size = 5 }", &["no skill", "`party`"]),
        ("[layers]\nenemy = 2", &["enemy"]),
        (&format!("{circle}weight = -1"), &["nova", "weight"]),
        (&format!("{circle}weight = 0"), &["weight"]),
        (&format!("{circle}wieght = 1"), &["nova", "`weight`"]),
        (&format!("{circle}max_target = 1"), &["nova", "`max_targets`"]),
    ] {
        Desk::with(&[("s.toml", text)]).refuses("--scene s.toml", &[words, &["s.toml"]].concat());
    }
}
