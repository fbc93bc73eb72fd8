//! Ticks, moves, aiming and the order of rows.

use crate::support::{Run, hitmask, table, text};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const SHOT: &str = "shape = 'circle'; radius = 0.5; motion = 'straight'; speed = 10; range = 20";

#[test]
fn rows_come_by_time_then_by_the_casts_row_then_in_the_skills_order() {
    let run = Run::new()
        .crowd("id,x,y\n1,2,0\n2,1,0")
        .skills("now = { shape = 'circle', radius = 5 }\nlate = { shape = 'circle', radius = 5, windup_ms = 20, order = 'id' }")
        .casts("cast,skill,x,y,time_ms\na,now,0,0,30\nb,late,0,0,10\nc,now,0,0,30\nd,now,0,0,0.25");
    let expected = "cast,id,time_ms,event,distance,skill,copy,hop\n\
        d,2,0.25,hit,1,now,,\nd,1,0.25,hit,2,now,,\na,2,30,hit,1,now,,\na,1,30,hit,2,now,,\n\
        b,1,30,hit,2,late,,\nb,2,30,hit,1,late,,\nc,2,30,hit,1,now,,\nc,1,30,hit,2,now,,\n";
    assert_eq!(run.output("csv"), expected);
}

#[test]
fn csv_tells_started_skills_copies_and_hops_apart() {
    let run = Run::new().crowd("id,x,y\n1,1,0\n2,4,0").skills(
        "s = { shape = 'circle', radius = 2, copies = 2, then = [{ skill = 'zap', on = 'end' }] }\n\
         zap = { shape = 'circle', radius = 2, max_targets = 1, hops = 1, hop_range = 5 }",
    );
    let ends: Vec<_> = run.whole_rows().iter().map(|row| row[5..].join(",")).collect();
    assert_eq!(ends, ["s,0,", "s,1,", "zap,,", "zap,,1", "zap,,", "zap,,1"]);
}

#[test]
fn a_walk_takes_one_tick_even_after_idle_hours() {
    // It comes within its radius of the shot two fifths of the way through the tick.
    let run = Run::new()
        .skill("shape = 'circle'; radius = 0; motion = 'straight'; speed = 1; range = 9; windup_ms = 7.2e6")
        .crowd("id,x,y,radius\n1,5.02,5,1")
        .moves("time_ms,id,y\n7205050,1,-5");
    assert_eq!(run.timeline(), "1@7205020");
}

#[test]
fn a_body_that_appears_in_a_tick_has_stood_at_its_final_place() {
    let run = |moves: &str| {
        let moves = format!("time_ms,id,x,y,teleport\n{moves}");
        Run::new().skill(SHOT).crowd("id,x,y\n1,5.25,3").moves(moves).ids()
    };
    assert_eq!(run("550,1,5.25,-3,"), "1");
    assert_eq!(run("550,1,5.25,-3,true"), "");
    assert_eq!(run("510,1,5.25,2,true\n550,1,5.25,-3,"), "");
    assert_eq!(run("510,2,5.25,2,\n550,2,5.25,-3,"), "");
    assert_eq!(run("500,2,5.25,2,\n550,2,5.25,-3,"), "2");
}

#[test]
fn moves_apply_by_time_and_then_as_written() {
    let run = Run::new()
        .casts("skill,x,y,time_ms\ns,0,0,50")
        .moves("time_ms,id,x\n40,1,9\n40,1,4\n20,1,1");
    assert_eq!(run.rows(), [["1", "1", "50", "hit", "4"]]);
}

#[test]
fn an_id_that_comes_again_is_a_new_body() {
    let moves = "time_ms,id,x,y,gone\n100,1,,,true\n100,1,1,0,";
    let aura = Run::new().circle("duration_ms = 200; rehit = 'reentry'").moves(moves);
    assert_eq!(aura.timeline(), "1@0 -1@100 1@100 -1@200");
    let locked = Run::new().skill("motion = 'locked'; speed = 10").moves(moves);
    assert_eq!(locked.casts("skill,x,y,target\ns,0,0,1").ids(), "");
}

#[test]
fn a_cast_faces_its_target_as_that_then_stands() {
    let run = Run::new()
        .skill("shape = 'rect'; width = 1")
        .crowd("id,x,y\n1,9,0\n2,5,0\n3,0,5\n4,0,11")
        .moves("time_ms,id,x,y\n100,1,0,9")
        .casts("skill,x,y,time_ms,target\ns,0,0,50,1\ns,0,0,100,1");
    assert_eq!(run.timeline(), "2@50 1@50 3@100 1@100");
    assert_eq!(run.warnings(), "");
}

#[test]
fn a_target_that_is_gone_is_no_error() {
    let run = Run::new()
        .crowd("id,x,y\n1,0,9\n2,0,12")
        .moves("time_ms,id,gone\n50,1,true")
        .casts("skill,x,y,time_ms,target,caster\ns,0,0,100,1,1")
        .skill("motion = 'locked'; speed = 10");
    assert_eq!((&*run.ids(), &*run.warnings()), ("", ""));
    let run = run.skill(SHOT);
    assert_eq!((&*run.timeline(), &*run.warnings()), ("2@1250", ""));
}

#[test]
fn an_aim_point_on_the_spot_leaves_the_facing() {
    let run = Run::new()
        .skill("shape = 'sector'; radius = 5; angle_deg = 30")
        .crowd("id,x,y\n1,3,0\n2,0,3")
        .casts("skill,x,y,facing_deg,toward_x,toward_y\ns,0,0,90,0,0\ns,0,0,90,7,0");
    assert_eq!((&*run.ids(), &*run.warnings()), ("2 1", ""));
    let run = run.crowd("id,x,y,facing_deg\n1,3,0\n2,0,3\nme,0,0,90");
    assert_eq!(run.casts("skill,x,y,caster,toward_x,toward_y\ns,0,0,me,0,0").ids(), "2");
}

#[test]
fn a_caster_gives_its_groups_in_the_tick_of_its_death_and_no_later() {
    let run = Run::new()
        .circle("other_group = ['party']")
        .crowd("id,x,y,party\n1,0,0,red\n2,1,0,red\n3,1,0,blue")
        .moves("time_ms,id,gone\n100,1,true")
        .casts("skill,x,y,caster,time_ms\ns,0,0,1,100\ns,0,0,1,900");
    assert_eq!(run.timeline(), "3@100");
}

#[test]
fn the_random_order_depends_on_the_seed_and_the_cast() {
    let run = Run::new().circle("order = 'random'").crowd(table("x,y", 20, |_| "1,1".into()));
    let run = run.casts("skill,x,y\ns,0,0\ns,0,0");
    let halves = |run: &Run| {
        let ids: Vec<u32> = run.rows().iter().map(|row| row[1].parse().unwrap()).collect();
        [ids[..20].to_vec(), ids[20..].to_vec()]
    };
    let (first, again) = (halves(&run), halves(&run));
    assert_eq!(first, again);
    let mut orders = [first, halves(&run.flags("--seed 1"))].concat();
    orders.sort();
    orders.dedup();
    assert_eq!(orders.len(), 4);
    assert!(orders.iter().all(|order| order.iter().sum::<u32>() == 210));
}

fn random_crowd(rng: &mut Pcg64, bodies: usize) -> String {
    table("x,y,radius,layers", bodies, |row| {
        let [x, y, radius] = [60.0, 60.0, 1.5].map(|most| rng.random_range(0.0..most));
        format!("{x},{y},{radius},{}", ["red", "blue"][row % 2])
    })
}

fn random_casts(rng: &mut Pcg64, casts: usize, skills: usize, latest: u32) -> String {
    table("skill,x,y,time_ms,caster,target,any_of", casts, |row| {
        let [x, y, time, caster, target] =
            [60, 60, latest, 99, 99].map(|n| rng.random_range(1..=n));
        format!("s{},{x},{y},{time},{caster},{target},{}", row % skills, ["red", "", ""][row % 3])
    })
}

fn skills(keys: &[&str], common: &str) -> String {
    let skill = |(number, keys)| format!("[s{number}]\n{common};{keys}\n").replace(';', "\n");
    keys.iter().enumerate().map(skill).collect()
}

#[test]
fn instant_casts_give_the_same_bytes_however_they_are_answered() {
    let rng = &mut Pcg64::seed_from_u64(1);
    let keys = [
        "",
        "order = 'any'",
        "order = 'random'; max_targets = 4",
        "order = 'farthest'; hit_by = 'center'; hits_caster = true",
        "max_targets = 1; hops = 5; hop_range = 3",
    ];
    let cone = "shape = 'sector'; radius = 6; angle_deg = 100";
    let mut run = Run::new()
        .crowd(random_crowd(rng, 600))
        .casts(random_casts(rng, 3000, keys.len(), 100))
        .skills(skills(&keys, cone));
    let expected = run.output("json");
    assert!(expected.lines().count() > 10_000 && expected.contains("\"hop\": 5"));

    let backends = text(&hitmask().arg("backends").output().unwrap().stdout);
    let backends = backends.lines().filter(|&name| name != "reference");
    let flags = backends.map(|name| format!("--backend {name}"));
    for flags in flags.chain(["--threads 1", "--threads 3"].map(String::from)) {
        run = run.flags(&flags);
        assert!(run.output("json") == expected, "{flags}");
    }
    // A duration that holds no second test sends the casts through the flights.
    let lasting = format!("{cone}; duration_ms = 1; intervals_ms = [2]");
    assert!(run.skills(skills(&keys, &lasting)).output("json") == expected);
}

#[test]
fn skipping_idle_ticks_changes_no_row() {
    let keys = [
        "duration_ms = 3010",
        "duration_ms = 2990; rehit = 'reentry'; windup_ms = 730",
        "duration_ms = 900; rehit = 'always'; rehit_ms = 170; windup_ms = 333",
        "duration_ms = 500; max_per_test = 1",
        "intervals_ms = [70, 210]; repeats = 9; rehit = 'reentry'; max_targets = 9",
        "motion = 'straight'; speed = 9; range = 30",
        "motion = 'straight'; speed = 9; range = 30; max_targets = 1; hops = 4; hop_range = 9; hop_ms = 220",
        "motion = 'expand'; speed = 2; windup_ms = 410",
        "motion = 'homing'; speed = 11; range = 50; hits_path = true",
    ];
    let rng = &mut Pcg64::seed_from_u64(2);
    let moves = table("time_ms,id,x,y,teleport", 600, |row| {
        let [id, x, y] = [120, 60, 60].map(|most| rng.random_range(1..most));
        format!("{},{id},{x},{y},{}", row / 20 * 1013, row % 7 == 0)
    });
    let casts = random_casts(rng, 54, keys.len(), 30_000);
    let run = Run::new()
        .crowd(random_crowd(rng, 100))
        .moves(moves)
        .skills(skills(&keys, "shape = 'circle'; radius = 6"))
        .casts(&casts);
    let skipping = run.rows();
    assert!(skipping.len() > 200);

    // A cast at every tick, far from everyone, leaves no tick idle.
    let beats = table("", 800, |tick| format!("s3,1e6,1e6,{},,,", tick * 50));
    assert_eq!(run.casts(casts + &beats).rows(), skipping);
}
