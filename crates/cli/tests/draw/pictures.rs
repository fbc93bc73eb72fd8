//! What the pictures say, how much of it, and what is refused.

use crate::{Desk, of_class, page_data, verdicts, words};
use std::fs;

const SKILLS: &str = r#"
cleave = { shape = "sector", radius = 5, angle_deg = 60, any_of = ["enemy"], max_targets = 1 }
bolt = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
chain = { motion = "locked", speed = 100, hops = 2, hop_range = 3 }
embers = { shape = "circle", radius = 3, intervals_ms = [1], repeats = 1000000 }
"#;

const CROWD: &str = "id,x,y,radius,layers
near,2,0,0.5,enemy
second,4,0,0.5,enemy
short,5.75,0,0.5,enemy
friend,3,1,0.25,ally
parked,1e9,0,0.5,enemy
";

fn desk(casts: &str) -> Desk {
    Desk::new(&[("skills", SKILLS), ("crowd", CROWD), ("casts", casts)])
}

#[test]
fn a_picture_is_framed_on_the_action_and_names_the_near_misses() {
    let svg = desk("skill,x,y\ncleave,0,0\n").draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    for said in ["outside by 0.25", "wrong layer", "beyond the cap", "1 more not shown"] {
        assert!(words(&svg).contains(&said), "{said}");
    }
    let circle = |class, attribute| -> f64 {
        let circle = of_class(&svg, class)[0].children().find(|node| node.has_tag_name("circle"));
        circle.unwrap().attribute(attribute).unwrap().parse().unwrap()
    };
    let scale = (circle("outside", "cx") - circle("hit", "cx")) / 3.75;
    assert!(scale > 50.0 && (circle("hit", "r") - 0.5 * scale).abs() < 0.05);
    assert_eq!(of_class(&svg, "outside")[0].attribute("fill"), Some("none"));
    assert_ne!(of_class(&svg, "hit")[0].attribute("fill"), Some("none"));
}

#[test]
fn a_shot_is_judged_by_its_closest_pass_even_of_a_latecomer() {
    let moves = "time_ms,id,x,y\n500,late,12,2\n";
    let casts = "skill,x,y\nbolt,0,0\n";
    let desk =
        Desk::new(&[("skills", SKILLS), ("crowd", CROWD), ("casts", casts), ("moves", moves)]);
    let data = page_data(&desk.draw("it.html", &[]));
    assert_eq!(verdicts(&data, "friend"), ["outside by 0.25"]);
    assert_eq!(verdicts(&data, "late"), ["outside by 1.5"]);
    assert_eq!(verdicts(&data, "near"), ["hit"]);
}

#[test]
fn a_chain_tells_its_hops_from_its_shot() {
    let data = page_data(&desk("skill,x,y,target\nchain,0,0,near\n").draw("it.html", &[]));
    assert_eq!(verdicts(&data, "near"), ["hit"]);
    assert_eq!(verdicts(&data, "friend"), ["hit by a hop"]);
    assert_eq!(
        verdicts(&data, "short"),
        ["a hop chose a nearer body", "hop: outside by 0.25", "not the target"]
    );
    assert_eq!(data["casts"][0]["flights"][0]["hops"].as_array().unwrap().len(), 2);
}

#[test]
fn a_million_pulses_make_a_small_page() {
    let html = desk("skill,x,y\nembers,0,0\n").draw("it.html", &[]);
    assert!(html.len() < 100_000);
    assert_eq!(verdicts(&page_data(&html), "second"), ["outside by 0.5"]);
}

#[test]
fn in_a_large_battle_the_nearest_misses_are_examined() {
    let rows = |count, row: fn(u32) -> String| (0..count).map(row).collect::<String>();
    let crowd = rows(10_000, |n| format!("{n},{},{},enemy\n", n % 100, n / 100));
    let casts = rows(300, |n| format!("cleave,{},{}\n", n % 90, n / 4));
    let (crowd, casts) = (format!("id,x,y,layers\n{crowd}"), format!("skill,x,y\n{casts}"));
    let html =
        Desk::new(&[("skills", SKILLS), ("crowd", &crowd), ("casts", &casts)]).draw("it.html", &[]);
    let data = page_data(&html);
    assert!(html.len() < 6_000_000);
    assert_eq!(data["casts"][0]["examinedAll"], false);
    assert_eq!(verdicts(&data, "6"), ["outside by 1"]);
    assert!(verdicts(&data, "9999").is_empty());
}

#[test]
fn only_the_chosen_casts_are_drawn() {
    let desk = desk("cast,skill,x,y\na,cleave,0,0\nb,bolt,0,0\nc,bolt,0,9\n");
    let data = page_data(&desk.draw("it.html", &["--cast", "c", "--cast", "a"]));
    let labels: Vec<_> = data["casts"].as_array().unwrap().iter().map(|it| &it["label"]).collect();
    assert_eq!(labels, ["a", "c"]);
}

#[test]
fn a_sheet_has_every_skill_with_its_sizes() {
    let svg = Desk::new(&[("skills", SKILLS)]).draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(of_class(&svg, "skill").len(), 4);
    let all = words(&svg).join("\n");
    for said in ["cleave", "radius 5", "angle_deg 60", "straight", "range 20", "hop_range 3"] {
        assert!(all.contains(said), "{said}");
    }
}

#[test]
fn nothing_and_shapes_of_no_size_are_drawn_too() {
    let skills =
        r#"dot = { shape = "circle", radius = 0, motion = "straight", speed = 1, range = 0 }"#;
    for casts in ["skill,x,y\n", "skill,x,y\ndot,1e9,0\n"] {
        let desk = Desk::new(&[("skills", skills), ("crowd", "x,y\n"), ("casts", casts)]);
        let svg = desk.draw("it.svg", &[]) + &Desk::new(&[("skills", skills)]).draw("it.svg", &[]);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        assert!(page_data(&desk.draw("it.html", &[]))["bounds"][0].is_number());
    }
}

#[test]
fn bad_input_leaves_the_old_picture_alone() {
    let good = "skill,x,y\ncleave,0,0\n";
    let cases: [(_, &[_], _); 6] = [
        ("skill,x,y\nclaeve,0,0\n", &["--out", "old.svg"], "claeve"),
        (good, &["--out", "old.svg", "--cast", "7"], "--cast"),
        (good, &["--out", "old.svg", "--width", "5"], "--width"),
        (good, &["--out", "new.html", "--width", "500"], "--width is for .svg"),
        (good, &["--out", "old.png"], ".svg or .html"),
        (good, &["--out", "nowhere/new.svg"], "nowhere/new.svg"),
    ];
    for (casts, flags, cause) in cases {
        let desk = desk(casts);
        let old = desk.folder.path().join("old.svg");
        fs::write(&old, "old").unwrap();
        let output = desk.attempt("draw", flags);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(fs::read_to_string(old).unwrap(), "old");
        assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 4);
    }
}

#[test]
fn a_picture_tells_an_auras_exits_and_a_long_name_in_full() {
    let name = "long_".repeat(40);
    let skills = format!(
        "{name} = {{ shape = 'circle', radius = 2, duration_ms = 500, rehit = 'reentry' }}"
    );
    let (casts, moves) = (format!("skill,x,y\n{name},0,0"), "time_ms,id,x\n200,1,9");
    let files = [("skills", &*skills), ("crowd", "x,y\n1,0"), ("casts", &casts), ("moves", moves)];
    for (files, has_casts) in [(&files[..], true), (&files[..1], false)] {
        let svg = Desk::new(files).draw("it.svg", &[]);
        assert_eq!(svg.contains("hit, exit at 200 ms as it left"), has_casts);
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
        assert!(texts.filter_map(|node| node.text()).collect::<String>().contains(&name));
    }
}

#[test]
fn the_sheet_refuses_the_flags_of_a_replay() {
    let desk = Desk::new(&[("skills", "nova = { shape = 'circle', radius = 1 }")]);
    for flag in ["--seed=0", "--tick-ms=50", "--history-ms=9", "--backend=reference", "--threads=1"]
    {
        let output = desk.attempt("draw", &["--out", "it.svg", flag]);
        let (name, _) = flag.split_once('=').unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("{name} has no effect")));
    }
}
