//! Replays the tool's files through the interface, as each language's package does.

use hitmask_ffi::codes::{Given, Order, Shape};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Map, Result, Results, Skills, Zone};
use std::collections::HashMap;
use std::process::Command;

fn tool(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_hitmask-ffi-tool")).args(arguments).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn replay(script: &str) -> Result {
    let skills = Skills::default();
    let (mut zone, mut results, mut map) = (Zone::new(&skills), Results::default(), Map::default());
    let (mut text, mut walls, mut asked) = (String::new(), Vec::new(), Vec::new());
    let mut handles = HashMap::from([(0, 0)]);
    for line in script.lines() {
        let words = Vec::from_iter(line.split(' '));
        let int = |at: usize| words[at].parse::<u64>().unwrap();
        let double = |at: usize| words[at].parse::<f64>().unwrap();
        let float = |at: usize| double(at) as f32;
        let body = |at: usize| handles[&int(at)];
        let wall = || {
            let [x1, y1, x2, y2] = [2, 3, 4, 5].map(float);
            Wall { id: int(1), x1, y1, x2, y2, ..Wall::default() }
        };
        let cast = || Cast {
            skill: skills.find(words[1]).unwrap(),
            tag: int(2),
            seed: int(2),
            time_ns: int(3),
            rewind_ns: int(4),
            given: int(5) as u32,
            x: float(6),
            y: float(7),
            facing_deg: float(8),
            aim_x: float(9),
            aim_y: float(10),
            caster: body(11),
            target: body(12),
            any_of: int(13),
            all_of: int(14),
            none_of: int(15),
            ..Cast::default()
        };
        match words[0] {
            "define" => skills.define(int(1) as u32, words[2], int(3))?,
            "text" => text.extend([&line[5..], "\n"]),
            "load" => skills.load(std::mem::take(&mut text).as_bytes(), 0)?,
            "cone" => {
                let part = ShapePart { kind: Shape::Sector as u32, ..ShapePart::default() };
                let part = ShapePart { radius: float(2), angle_deg: float(3), ..part };
                let (given, order) = (Given::MaxTargets as u32, Order::Nearest as u32);
                let rules = Targeting { given, order, ..Targeting::default() };
                let rules = Targeting { max_targets: int(4) as u32, ..rules };
                skills.add_shape(words[1], &[part], &[], &rules)?;
            }
            "wall" => walls.push(wall()),
            "map" => {
                map = Map::new(&walls)?;
                zone.set_map(&map);
            }
            "door" => zone.add_doors(&[wall()])?,
            "open" => zone.remove_doors(&[int(1)])?,
            "history" => zone.keep_history(int(1))?,
            "insert" => {
                let [x, y, radius, elevation, height, facing_deg] = [3, 4, 5, 6, 7, 8].map(float);
                let row = Body { x, y, radius, elevation, height, facing_deg, ..Body::default() };
                let groups = [9, 10, 11, 12].map(|at| int(at) as u32);
                let (values, mut handle) = ([13, 14, 15, 16].map(float), [0]);
                let row = Body { id: int(1), layers: int(2), groups, values, ..row };
                zone.insert(&[row], &mut handle)?;
                handles.insert(row.id, handle[0]);
            }
            "parts" => {
                let numbers = Vec::from_iter((2..words.len()).map(float));
                zone.set_parts(body(1), bytemuck::cast_slice(&numbers))?;
            }
            "remove" => zone.remove(&[body(1)])?,
            "walk" => zone.walk(&[body(1)], &[Point { x: float(2), y: float(3) }])?,
            "teleport" => zone.teleport(&[body(1)], &[Point { x: float(2), y: float(3) }])?,
            "set" => zone.set_numbers(int(1) as u32, &[body(2)], &[float(3)])?,
            "layers" => zone.set_layers(&[body(1)], &[int(2)])?,
            "start" => zone.start(&[cast()], &[], &mut [0])?,
            "tick" => {
                zone.tick(int(1), &mut results)?;
                assert_eq!(results.events().len() as u64, int(2), "{line}");
            }
            "event" => {
                let e = results.events()[int(1) as usize];
                assert_eq!(skills.describe(e.skill)?.0.to_str(), Ok(words[3]), "{line}");
                let [kind, copy, hop, reason] = [e.kind, e.copy, e.hop, e.reason].map(u64::from);
                let whole = [kind, e.tag, e.time_ns, e.rewind_ns, e.id, e.wall, copy, hop, reason];
                assert_eq!(whole, [2, 4, 5, 6, 7, 8, 9, 10, 11].map(int), "{line}");
                assert_eq!(e.distance, double(12), "{line}");
                assert_eq!([e.x, e.y, e.at_x, e.at_y], [13, 14, 15, 16].map(float), "{line}");
            }
            "ask" => asked.push(cast()),
            "query" => zone.query(&std::mem::take(&mut asked), &[], &mut results)?,
            "hits" => {
                let ends = &results.offsets()[int(1) as usize..];
                let hits = &results.hits()[ends[0] as usize..ends[1] as usize];
                assert!(hits.iter().map(|hit| hit.id).eq((2..words.len()).map(int)), "{line}");
            }
            "restore" => {
                zone.save(&mut results)?;
                zone = Zone::restore(&skills, &map, results.bytes(), 0, 0)?;
                zone.list_bodies(&mut results);
                handles.extend(results.bodies().iter().map(|hit| (hit.id, hit.body)));
            }
            _ => panic!("unknown: {line}"),
        }
    }
    Ok(())
}

#[test]
fn the_examples_give_their_events() {
    for example in ["battle", "cookbook"] {
        let directory = format!("{}/../../../examples/{example}", env!("CARGO_MANIFEST_DIR"));
        let script = tool(&["script", &directory]);
        replay(&script).unwrap();

        let events = script.lines().filter(|line| line.starts_with("event "));
        let events = Vec::from_iter(events.map(|line| Vec::from_iter(line.split(' '))));
        assert!(
            events.len() > 50 && script.contains("\nrestore\n") && script.contains("\nhits 0 ")
        );
        assert!(events.iter().any(|event| event[8] == "9001"), "nothing met the door");
        assert!(events.iter().any(|event| event[2] == "1" && event[6] != "0"), "no rewound hit");
    }
}

#[test]
fn ticks_of_the_zone_give_their_hits() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/zone.ticks");
    tool(&["ticks", "zone", file, "5"]);
    let report = tool(&["time", file, "1"]);
    let jobs = Vec::from_iter(report.lines().filter_map(|line| line.split(' ').next()));
    assert_eq!(jobs.join(" "), "tick judged holders bodies flights masks explain snapshot sight");
}
