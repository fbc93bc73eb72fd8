//! Every subcommand on the recording of a server.

use crate::recordings::{assert_refused, call, printed};
use crate::support::{assert_has, text};
use hitmask::{Answer, Body, Hits, NameTable, Pose, SkillFile, SkillSet, Wall, Zone};
use serde_json::{Value, json};
use std::fs;
use std::time::Duration;
use tempfile::TempDir;

/// The server's clock counts from 1970.
const EPOCH_MS: u64 = 1_800_000_000_000;

fn at(millis: u64) -> Duration {
    Duration::from_millis(EPOCH_MS + millis)
}

fn skills(aura_radius: u32) -> SkillSet {
    let toml = format!(
        "nova = {{ shape = 'circle', radius = 5 }}
         arrow = {{ shape = 'circle', radius = 0.1, motion = 'straight', speed = 100, range = 30 }}
         slam = {{ shape = 'circle', radius = 50, windup_ms = 900 }}
         [aura]
         shape = 'circle'
         radius = {aura_radius}
         at = 'caster'
         follow = true
         until_cancelled = true
         rehit = 'reentry'"
    );
    SkillFile::toml(toml.as_bytes()).load_with(&NameTable::new()).unwrap()
}

fn saved(zone: &Zone) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("it"), zone.recording().unwrap().to_bytes(b"build 7")).unwrap();
    folder
}

/// Its casts are 1 the aura, 2 and 4 novas, 3 an arrow that the body 3 dodges, and 5 a slam that is
/// cancelled. All have one tag.
fn duel() -> TempDir {
    let (mut zone, events) = (Zone::new(skills(2)), &mut Vec::new());
    let [nova, arrow, slam, aura] =
        ["nova", "arrow", "slam", "aura"].map(|it| zone.skill(it).unwrap());
    zone.keep_history(Duration::from_millis(200)).unwrap();
    let [hero, runner, _, victim] =
        [(1, [0.0, 0.0]), (2, [0.0, 4.0]), (3, [8.0, 0.0]), (4, [12.0, 0.0])]
            .map(|(id, position)| zone.insert(Body::new(id, position)).unwrap());
    let ask = |zone: &Zone, lag| {
        let cast = nova.at([0.0, 0.0]).caster(hero).tag(7).rewind(Duration::from_millis(lag));
        zone.hits(cast, &mut Hits::new()).unwrap().len()
    };
    zone.tick(at(0), events).unwrap();
    zone.start(aura.at([0.0, 0.0]).caster(hero).tag(7)).unwrap();
    zone.tick(at(1000), events).unwrap();
    zone.record(Duration::from_secs(60));

    zone.walk(runner, [0.0, 6.0]).unwrap();
    zone.tick(at(1040), events).unwrap();
    assert_eq!(ask(&zone, 30), 1);
    zone.start(arrow.at(Pose::new([1.0, 0.0])).caster(runner).tag(7)).unwrap();
    let dodge = |id| if id == 3 { Answer::Pass } else { Answer::HitAndStop };
    zone.tick_with(at(1200), events, |strike, _| dodge(strike.body.id)).unwrap();

    // It is asked between two writes, so no tick sees the body where the cast does.
    zone.teleport(runner, [0.0, 7.0]).unwrap();
    assert_eq!(ask(&zone, 0), 0);
    zone.teleport(runner, [0.0, 3.0]).unwrap();
    let slam = zone.start(slam.at([0.0, 0.0]).caster(hero).tag(7)).unwrap();
    zone.remove(victim).unwrap();
    zone.add_door(Wall::new(9, [20.0, -1.0], [20.0, 1.0])).unwrap();
    zone.tick(at(1210), events).unwrap();
    zone.cancel(slam).unwrap();
    zone.remove_door(9).unwrap();
    zone.reload(skills(4));
    zone.tick(at(1300), events).unwrap();
    saved(&zone)
}

/// These columns of each row, joined by spaces.
fn rows(folder: &TempDir, flags: &str, columns: &[usize]) -> Vec<String> {
    let csv = printed(folder.path(), &format!("run --recording it --format csv {flags}"));
    let picked = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        columns.iter().map(|&column| cells[column]).collect::<Vec<_>>().join(" ")
    };
    csv.lines().skip(1).map(picked).collect()
}

/// The page's data, and the warnings.
fn page(folder: &TempDir, flags: &str) -> (Value, String) {
    let output = call(folder.path(), &format!("draw --recording it --out it.html {flags}"));
    assert!(output.status.success(), "{}", text(&output.stderr));
    let html = fs::read_to_string(folder.path().join("it.html")).unwrap();
    let data = html.split_once(r#"id="replay">"#).unwrap().1.split_once("</script").unwrap().0;
    (serde_json::from_str(data).unwrap(), text(&output.stderr))
}

fn labels(data: &Value) -> Vec<&str> {
    data["casts"].as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap()).collect()
}

#[test]
fn run_prints_the_hits_of_started_and_asked_casts() {
    let folder = duel();
    assert_eq!(rows(&folder, "", &[0, 1, 3]), ["2 2 hit", "3 4 hit", "1 2 hit"]);
    assert_eq!(rows(&folder, "--of nova", &[2, 4]), [format!("{} 4.5", EPOCH_MS + 1010)]);
    assert_eq!(rows(&folder, "--by 2", &[0]), ["3"]);
    assert_eq!(rows(&folder, &format!("--from-ms {}", EPOCH_MS + 1201), &[0]), ["1"]);
    assert_eq!(rows(&folder, &format!("--until-ms {}", EPOCH_MS + 1100), &[0]), ["2"]);
    assert_eq!(text(&call(folder.path(), "run --recording it").stderr), "");
}

#[test]
fn a_body_is_explained_as_it_stood_when_a_cast_was_asked() {
    let verdicts = rows(&duel(), "--explain 2 --of nova", &[0, 6, 7]);
    assert_eq!(verdicts, ["2 hit ", "4 outside 2"]);
}

#[test]
fn what_the_server_decided_is_explained() {
    let folder = duel();
    let verdicts = rows(&folder, "--explain 3", &[0, 6]);
    assert!(
        ["3 spared", "5 cancelled"].iter().all(|it| verdicts.contains(&it.to_string())),
        "{verdicts:?}"
    );
    assert_eq!(rows(&folder, "--explain 4 --of slam", &[6]), ["gone"]);
}

#[test]
fn the_page_has_every_cast_with_the_servers_ticks_and_doors() {
    let folder = duel();
    let (data, warnings) = page(&folder, "");
    assert_eq!((labels(&data), &*warnings), (vec!["1", "2", "3", "4", "5"], ""));
    assert_eq!(data["tickTimes"], json!([1000, 1040, 1200, 1210, 1300].map(|it| EPOCH_MS + it)));
    assert_eq!(data["walls"][0]["span"], json!([1210, 1300].map(|it| (EPOCH_MS + it) as f64)));
    assert_eq!(data["casts"][0]["start"], (EPOCH_MS + 1000) as f64);
    assert_has(&data["casts"][4]["facts"].to_string(), &["by 1", "tag 7", "was cancelled"]);
    assert_eq!(labels(&page(&folder, "--cast 4").0), ["4"]);

    printed(folder.path(), "draw --recording it --cast 4 --out it.svg");
    let svg = fs::read_to_string(folder.path().join("it.svg")).unwrap();
    assert!(svg.contains("outside by 2") && !svg.contains("NaN"));
}

#[test]
fn a_page_of_many_areas_is_bounded_and_says_how_to_narrow_it() {
    let (mut zone, events) = (Zone::new(skills(2)), &mut Vec::new());
    let aura = zone.skill("aura").unwrap();
    let place =
        |id: u64, tick: u64| [(id % 40 * 10) as f32, (id / 40 * 10) as f32 + tick as f32 / 8.0];
    let bodies =
        Vec::from_iter((0..1200).map(|id| zone.insert(Body::new(id, place(id, 0))).unwrap()));
    bodies.iter().for_each(|&it| _ = zone.start(aura.at([0.0; 2]).caster(it)).unwrap());
    zone.record(Duration::from_secs(60));
    for tick in 1..=200 {
        (0..).zip(&bodies).for_each(|(id, &body)| zone.walk(body, place(id, tick)).unwrap());
        zone.tick(Duration::from_millis(50 * tick), events).unwrap();
    }
    let folder = saved(&zone);
    let (data, warnings) = page(&folder, "");
    assert_has(&warnings, &["only 49 of 1200 casts", "fewer steps", "--by"]);
    let states =
        data["bodies"].as_array().unwrap().iter().map(|it| it["states"].as_array().unwrap().len());
    assert!(states.sum::<usize>() < 200_000);
    let (data, warnings) = page(&folder, "--by 5 --from-ms 9000");
    assert_eq!((labels(&data), &*warnings), (vec!["6"], ""));
    assert_eq!(data["casts"][0]["examinedAll"], true);
}

#[test]
fn a_plan_reports_the_recorded_ticks_and_scales_their_load() {
    let folder = duel();
    let plan = |flags: &str| -> Value {
        let ample = "--budget-ms 60000 --max-seconds 3600 --cold-mb 0 --format json";
        serde_json::from_str(&printed(
            folder.path(),
            &format!("plan --recording it {ample} {flags}"),
        ))
        .unwrap()
    };
    let [one, ten] = ["--bodies 4", "--bodies 40 --zones 2"].map(plan);
    let recorded = ["ticks", "bodies", "casts_per_tick"].map(|key| one["recorded"][key].as_f64());
    assert_eq!(recorded, [4.0, 3.5, 1.0].map(Some));
    assert_eq!(
        [&one, &ten].map(|it| it["runs"][0]["casts_per_tick"].as_f64()),
        [1.0, 10.0].map(Some)
    );
    assert!(ten["runs"][0]["hits_per_tick"].as_f64() > one["runs"][0]["hits_per_tick"].as_f64());
    assert_refused(folder.path(), "plan --recording it --keep-density", &["walls cannot grow"]);
}

#[test]
fn a_recording_of_nothing_is_no_fault() {
    let mut zone = Zone::default();
    zone.record(Duration::from_secs(1));
    let folder = saved(&zone);
    assert!(rows(&folder, "", &[]).is_empty() && labels(&page(&folder, "").0).is_empty());
    assert_refused(folder.path(), "plan --recording it", &["it: ", "no tick"]);
}

#[test]
fn the_playground_says_what_its_scene_lacks() {
    let output = call(duel().path(), "playground --recording it");
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert_has(&text(&output.stderr), &["no cancels", "Time 0 is 1800000001000 ms"]);
}

#[test]
fn a_small_recording_that_asks_for_too_much_is_refused() {
    let mut zone = Zone::new(skills(2));
    zone.insert_many(&Vec::from_iter((0..2000).map(|id| Body::new(id, [0.0; 2])))).unwrap();
    zone.record(Duration::from_secs(1));
    let (nova, hits) = (zone.skill("nova").unwrap(), &mut Hits::new());
    (0..5001).for_each(|_| _ = zone.hits(nova.at([0.0; 2]), hits).unwrap());
    assert_refused(saved(&zone).path(), "run --recording it", &["it: ", "limit of 10000000 hits"]);
}

#[test]
fn bodies_may_share_an_id() {
    let mut zone = Zone::new(skills(2));
    zone.record(Duration::from_secs(1));
    let [first, _] = [1.0, 9.0].map(|x| zone.insert(Body::new(5, [x, 0.0])).unwrap());
    zone.start(zone.skill("nova").unwrap().at([0.0; 2])).unwrap();
    zone.tick(Duration::from_millis(50), &mut Vec::new()).unwrap();
    zone.remove(first).unwrap();
    let folder = saved(&zone);
    assert_eq!(rows(&folder, "", &[1, 4]), ["5 1"]);
    assert_has(&page(&folder, "").1, &["several bodies have the id 5"]);
}
