//! Walls and doors, bodies with parts, and bodies in the past.

use crate::{Desk, numbers, of_class, page_data, verdicts, words};

#[test]
fn a_hidden_body_has_its_line_and_its_wall_and_a_door_its_times() {
    let desk = Desk::new(&[
        ("skills", "nova = { shape = 'circle', radius = 9, walls = 'block', windup_ms = 200 }"),
        ("crowd", "id,x,y\nsafe,4,0\nexposed,-4,0\n"),
        ("casts", "skill,x,y\nnova,0,1\n"),
        (
            "walls",
            "id,x1,y1,x2,y2,top,from_ms,until_ms\nrail,2,-3,2,3,1,,\ngate,-2,-3,-2,3,,,120\n\
             later,0,5,1,5,,900,\n",
        ),
    ]);
    let data = page_data(&desk.draw("it.html", &[]));
    assert_eq!(verdicts(&data, "safe"), ["hidden by wall rail"]);
    assert_eq!(verdicts(&data, "exposed"), ["hit"]);
    let hidden = numbers(&data["casts"][0]["findings"][1][4]["hidden"]);
    assert_eq!(data["walls"][hidden[0] as usize]["facts"], "wall rail · top 1");
    assert_eq!(hidden[1..], [0.0, 1.0]);
    assert_eq!(numbers(&data["walls"][0]["span"]), [0.0, 150.0]);

    let svg = desk.draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!([of_class(&svg, "wall").len(), of_class(&svg, "sight").len()], [2, 1]);
    assert!(words(&svg).contains(&"door gate · until 150 ms"));
}

#[test]
fn a_shot_shows_each_bounce_within_one_tick() {
    let desk = Desk::new(&[
        (
            "skills",
            "bolt = { shape = 'circle', radius = 0.1, motion = 'straight', speed = 1000, range = 40, \
             walls = 'bounce', bounces = 1 }",
        ),
        ("crowd", "x,y\n"),
        ("casts", "skill,x,y\nbolt,0,0\n"),
        ("walls", "x1,y1,x2,y2\n7,-1,9,1\n0,4,20,4\n"),
    ]);
    let data = page_data(&desk.draw("it.html", &[]));
    let flight = &data["casts"][0]["flights"][0];
    let rows =
        |key: &str| flight[key].as_array().unwrap().iter().map(|row| numbers(row)[..3].to_vec());
    assert_eq!(rows("impacts").collect::<Vec<_>>(), [[8.0, 8.0, 0.0], [12.0, 8.0, 4.0]]);
    assert_eq!(
        rows("track").collect::<Vec<_>>(),
        [[0.0; 3], [8.0, 8.0, 0.0], [8.0, 8.0, 0.0], [12.0, 8.0, 4.0]]
    );
    let svg = desk.draw("it.svg", &[]);
    assert!(svg.contains("met wall 1 at 8 ms") && svg.contains("met wall 2 at 12 ms"));
}

#[test]
fn a_cast_that_a_wall_keeps_from_its_place_has_no_shape_and_no_lines_of_sight() {
    let desk = Desk::new(&[
        ("skills", "meteor = { shape = 'circle', radius = 2, at = 'aim', walls = 'block' }"),
        ("crowd", "x,y\n1,1\n"),
        ("casts", "skill,x,y,toward_x,toward_y\nmeteor,0,0,9,0\n"),
        ("walls", "x1,y1,x2,y2\n4,-1,4,1\n"),
    ]);
    let svg = desk.draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(words(&svg).contains(&"met wall 1 at 0 ms"));
    assert!(of_class(&svg, "outline").is_empty() && of_class(&svg, "sight").is_empty());
}

#[test]
fn tiles_are_drawn_by_their_edges() {
    let desk = Desk::new(&[
        ("skills", "nova = { shape = 'circle', radius = 9 }"),
        ("crowd", "x,y\n"),
        ("casts", "skill,x,y\nnova,0,0\n"),
        ("tiles", "0,0,0,0\n0,1,1,0\n0,0,0,0\n"),
    ]);
    let data = page_data(&desk.draw("it.html", &["--tile-size", "2"]));
    let lengths = data["walls"].as_array().unwrap().iter().map(|wall| {
        let ends = numbers(&wall["ends"]);
        (ends[2] - ends[0]).hypot(ends[3] - ends[1])
    });
    assert_eq!((lengths.len(), lengths.sum::<f64>()), (4, 12.0));
}

#[test]
fn a_bodys_parts_turn_with_it_and_its_facts_are_told() {
    let desk = Desk::new(&[
        (
            "skills",
            "dart = { shape = 'circle', radius = 1, windup_ms = 100, other_group = ['guild'], \
             order = 'lowest', order_by = 'health' }",
        ),
        (
            "crowd",
            "id,x,y,radius,guild,health,height,parts\nhero,0,9,0,,1,,\n\
             dragon,0,0,1,wyrms,80,6,\"[[4, 0, 0.5]]\"\n",
        ),
        ("moves", "time_ms,id,facing_deg\n50,dragon,90\n"),
        ("casts", "skill,x,y,caster\ndart,0,5,hero\n"),
    ]);
    let data = page_data(&desk.draw("it.html", &[]));
    let state = &data["bodies"][1]["states"][1];
    assert_eq!(numbers(&state[7]["parts"][0]), [0.0, 4.0, 0.5]);
    let facts = "guild wyrms · health 80 · height 6 · facing 90°";
    assert_eq!(data["traits"][state[4].as_u64().unwrap() as usize], facts);

    let svg = desk.draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(words(&svg).contains(&&*format!("dragon · dart (1): hit · {facts}")));
    let part = of_class(&svg, "part")[0];
    let centre = part.prev_sibling_element().unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    assert_eq!(number(part, "cx"), number(centre, "cx"));
    assert!((number(centre, "cy") - number(part, "cy") - 4.0 * number(centre, "r")).abs() < 0.1);
}

#[test]
fn a_rewound_body_is_where_it_was_judged_and_where_it_is_now() {
    let desk = Desk::new(&[
        ("skills", "shot = { shape = 'rect', length = 9, width = 1 }"),
        ("crowd", "id,x,y\nrunner,5,-2\n"),
        ("moves", "time_ms,id,y\n100,runner,2\n200,runner,6\n"),
        ("casts", "skill,x,y,time_ms,rewind_ms\nshot,0,0,200,125\n"),
    ]);
    let flags = ["--history-ms", "500"];
    let data = page_data(&desk.draw("it.html", &flags));
    let finding = &data["casts"][0]["findings"][0];
    assert_eq!(verdicts(&data, "runner"), ["hit"]);
    assert_eq!([numbers(&finding[4]["at"]), numbers(&finding[4]["now"])], [[5.0, 0.0], [5.0, 6.0]]);
    let svg = desk.draw("it.svg", &flags);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(words(&svg).contains(&"where it is now"));
    assert_eq!(of_class(&svg, "now").len(), 2, "the body and the legend");
}
