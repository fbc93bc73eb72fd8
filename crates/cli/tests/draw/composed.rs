//! Copies, started skills, and shapes that follow, stretch or leap.

use crate::{Desk, numbers, of_class, page_data, verdicts};
use serde_json::Value;

fn flights(data: &Value) -> &[Value] {
    data["casts"][0]["flights"].as_array().unwrap()
}

#[test]
fn copies_and_started_skills_are_drawn_even_if_they_last_less_than_a_tick() {
    let desk = Desk::new(&[
        (
            "skills",
            "fan = { motion = 'straight', hits_path = false, speed = 1000, range = 10, copies = 3, \
             copy_turn_deg = 90, then = [{ skill = 'cone', on = 'end', delay_ms = 5 }] }
             cone = { shape = 'sector', radius = 3, angle_deg = 90 }",
        ),
        ("crowd", "id,x,y\nahead,0,12\nbehind,0,9\n"),
        ("casts", "skill,x,y,time_ms\nfan,0,0,1\n"),
    ]);
    let data = page_data(&desk.draw("it.html", &[]));
    let cones = flights(&data).iter().filter(|flight| flight["skill"] == 1);
    let cones: Vec<_> = cones
        .map(|it| {
            [numbers(&it["origin"]), numbers(&it["facing"]), numbers(&it["track"][0])[..1].to_vec()]
                .concat()
        })
        .collect();
    assert_eq!(
        cones,
        [[10.0, 0.0, 1.0, 0.0, 16.0], [0.0, 10.0, 0.0, 1.0, 16.0], [-10.0, 0.0, -1.0, 0.0, 16.0]]
    );
    assert_eq!(verdicts(&data, "ahead"), ["hit"]);
    assert_eq!(verdicts(&data, "behind"), ["outside by 1"]);

    let svg = desk.draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!([of_class(&svg, "way").len(), of_class(&svg, "outline").len()], [3, 3]);
}

#[test]
fn a_tether_is_where_it_was_last_tested() {
    let desk = Desk::new(&[
        (
            "skills",
            "beam = { shape = 'rect', width = 2, at = 'caster', follow = true, to = 'target', \
             intervals_ms = [500] }",
        ),
        ("crowd", "id,x,y\nmage,0,0\ndeer,4,0\n"),
        ("moves", "time_ms,id,x,y\n100,mage,1,0\n200,deer,1,8\n"),
        ("casts", "skill,x,y,caster,target\nbeam,99,99,mage,deer\n"),
    ]);
    let data = page_data(&desk.draw("it.html", &[]));
    let track = flights(&data)[0]["track"].as_array().unwrap();
    let stands = track.iter().map(|at| {
        let outline = data["paths"][at[6].as_u64().unwrap() as usize].as_str().unwrap();
        (numbers(at)[..4].to_vec(), outline)
    });
    let (short, long) = ("M4 -1L4 1L0 1L0 -1Z", "M8 -1L8 1L0 1L0 -1Z");
    let quarter = (std::f64::consts::FRAC_PI_2 * 1e3).round() / 1e3;
    assert_eq!(
        stands.collect::<Vec<_>>(),
        [
            (vec![0.0; 4], short),
            (vec![500.0, 0.0, 0.0, 0.0], short),
            (vec![500.0, 1.0, 0.0, quarter], long)
        ]
    );
    assert_eq!(numbers(&data["casts"][0]["bounds"]), [0.0, -1.0, 4.0, 8.0]);
}

#[test]
fn an_aura_goes_with_its_owner_though_nobody_is_in_it() {
    let data = Desk::new(&[
        (
            "skills",
            "aura = { shape = 'circle', radius = 1, at = 'caster', follow = true, duration_ms = 300, \
             rehit = 'reentry' }",
        ),
        ("crowd", "x,y\n0,0\n"),
        ("moves", "time_ms,id,x\n200,1,8\n"),
        ("casts", "skill,x,y,caster\naura,0,0,1\n"),
    ])
    .draw("it.html", &[]);
    let data = page_data(&data);
    let track = flights(&data)[0]["track"].as_array().unwrap().iter();
    let track: Vec<_> = track.map(|at| numbers(at)[..2].to_vec()).collect();
    assert_eq!(track, [[0.0, 0.0], [150.0, 0.0], [200.0, 8.0], [300.0, 8.0]]);
}

#[test]
fn a_hop_with_a_speed_takes_its_time() {
    let data = Desk::new(&[
        (
            "skills",
            "zap = { motion = 'locked', speed = 10, hops = 1, hop_range = 5, hop_speed = 20 }",
        ),
        ("crowd", "x,y\n1,0\n1,4\n"),
        ("casts", "skill,x,y,target\nzap,0,0,1\n"),
    ])
    .draw("it.html", &[]);
    let hop = numbers(&flights(&page_data(&data))[0]["hops"][0]);
    assert_eq!(hop, [100.0, 300.0, 1.0, 0.0, 1.0, 4.0]);
}

#[test]
fn a_swarm_past_the_limit_is_counted_and_its_hits_are_kept() {
    let desk = Desk::new(&[
        (
            "skills",
            "dots = { shape = 'rect', length = 0, width = 0, copies = 1000, copy_forward = 1 }",
        ),
        ("crowd", "id,x,y\nlast,999,0\n"),
        ("casts", &("skill,x,y\n".to_owned() + &"dots,0,0\n".repeat(100))),
    ]);
    let output = desk.attempt("draw", &["--out", "it.html"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("copies and started skills"));
    let data = page_data(&std::fs::read_to_string(desk.folder.path().join("it.html")).unwrap());
    assert_eq!((flights(&data).len(), &data["casts"][0]["flightsLeftOut"]), (501, &499.into()));
    assert_eq!(verdicts(&data, "last"), ["hit"]);
}

#[test]
fn the_manual_has_a_picture_of_each_cast_of_the_cookbook_with_the_hits_of_run() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |path: &str| std::fs::read_to_string(root.join(path)).unwrap();
    let names = ["crowd.csv", "skills.toml", "casts.csv", "moves.csv", "walls.csv"];
    let texts = names.map(|name| read(&format!("examples/cookbook/{name}")));
    let files =
        names.iter().zip(&texts).map(|(name, text)| (name.split('.').next().unwrap(), &**text));
    let desk = Desk::new(&files.collect::<Vec<_>>());
    let rows = desk.succeed("run", &["--format", "csv"]);
    for label in texts[2].lines().skip(1).map(|row| row.split(',').next().unwrap()) {
        let cells = rows.lines().map(|row| row.split(',').collect::<Vec<_>>());
        let hit = cells.filter(|row| row[0] == label && row[3] == "hit").map(|row| row[1]);
        let hit: std::collections::BTreeSet<_> = hit.collect();
        let drawn = desk.draw("it.svg", &["--cast", label]);
        for svg in [drawn, read(&format!("docs/img/cookbook/{label}.svg"))] {
            let svg = roxmltree::Document::parse(&svg).unwrap();
            let marks = [of_class(&svg, "hit"), of_class(&svg, "hit-and-left")].concat();
            let titles = marks.iter().filter_map(|mark| mark.first_child()?.text());
            let ids = titles.filter_map(|title| Some(title.split_once(" · ")?.0));
            assert_eq!(hit, ids.collect(), "{label}; `just pictures` draws the manual's anew");
        }
    }
    let sheet = Desk::new(&[("skills", &texts[1])]).draw("it.svg", &[]);
    assert!(sheet.contains("then blast on end after 500 ms") && !sheet.contains("NaN"));
}

#[test]
fn a_shot_that_pulses_is_drawn_at_each_test_and_a_far_target_is_in_the_picture() {
    let skills = "ball = { shape = 'circle', radius = 1, motion = 'straight', speed = 10, range = 9, \
                  intervals_ms = [400], rehit = 'always' }\n\
                  breath = { shape = 'circle', radius = 1, hits_target = 'always' }";
    let casts = "cast,skill,x,y,facing_deg,target\na,ball,0,0,0,\nb,breath,0,0,0,1\n";
    let desk = Desk::new(&[("skills", skills), ("crowd", "x,y\n-30,20\n"), ("casts", casts)]);
    let count = |cast, class| {
        let svg = desk.draw("it.svg", &["--cast", cast]);
        of_class(&roxmltree::Document::parse(&svg).unwrap(), class).len()
    };
    assert_eq!([count("a", "outline"), count("a", "footprint")], [3, 0]);
    assert_eq!(count("b", "hit"), 2, "the body, and the legend's mark");
}

#[test]
fn swings_of_a_million_turns_are_refused_in_a_replay_and_drawn_on_the_sheet() {
    let whirl = "whirl = { shape = 'rect', length = 9, width = 1, motion = 'swing', \
                 swing_deg = 360000, speed_deg = 1e6, copies = 1024 }";
    let desk = Desk::new(&[
        ("skills", whirl),
        ("crowd", "x,y\n1,1\n"),
        ("casts", "skill,x,y\nwhirl,0,0\n"),
    ]);
    let output = desk.attempt("draw", &["--out", "it.html"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("lower swing_deg or copies"));
    assert!(Desk::new(&[("skills", whirl)]).attempt("draw", &["--out", "it.svg"]).status.success());
}
