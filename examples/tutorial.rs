//! The zone that `docs/tutorial.md` builds step by step.
//!
//! `cargo run --example tutorial --features files,snapshot`

use hitmask::*;
use std::time::Duration;

const DEAD: Layers = Layers::from_bits(1);
const GUILD: GroupKind = GroupKind::ALL[0];
const HEALTH: ValueKind = ValueKind::ALL[0];
const TICK: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let names =
        NameTable::new().layer("dead", DEAD).group_kind("guild", GUILD).value("health", HEALTH);

    let file = r#"
        [cleave]
        shape = "sector"
        radius = 5
        angle_deg = 90
        other_group = ["guild"]
        none_of = ["dead"]
        max_targets = 3

        [arrow]
        shape = "circle"
        radius = 0.2
        motion = "straight"
        speed = 40
        range = 50
        other_group = ["guild"]
        max_targets = 1
    "#;
    let skills = SkillFile::toml(file.as_bytes()).load_with(&names)?;
    let mut zone = Zone::new(skills.clone());

    let player = |id, position: [f32; 2], guild| {
        Body::new(id, position).radius(0.5).group(GUILD, guild).value(HEALTH, 100.0)
    };
    let knight = zone.insert(player(1, [0.0, 0.0], 10))?;
    let squire = zone.insert(player(2, [2.0, 1.0], 10))?;
    let raider = zone.insert(player(3, [3.0, 0.0], 20))?;

    let cleave = zone.skill("cleave")?;
    let swing = cleave.at(Pose::new([0.0, 0.0]).facing_deg(0.0)).caster(knight);
    let mut hits = Hits::new();
    for hit in zone.hits(swing, &mut hits)? {
        assert_eq!(hit.id, 3);
        zone.set_value(hit.handle, HEALTH, 70.0)?;
    }
    println!("the squire: {}", zone.explain(swing, squire)?);

    let map = Map::new([Wall::new(1, [30.0, -10.0], [30.0, 10.0])])?;
    zone.set_map(map.clone());
    zone.keep_history(5 * TICK)?;

    let mut events = Vec::new();
    for step in 0..5 {
        zone.walk_columns(&[raider], &[[3.0, -(step as f32)]])?;
        zone.tick(zone.now() + TICK, &mut events)?;
    }

    let thrust = cleave.at(Pose::new([0.0, 0.0]).facing_deg(20.0)).caster(knight);
    assert!(zone.hits(thrust, &mut hits)?.is_empty());
    assert_eq!(zone.hits(thrust.rewind(4 * TICK), &mut hits)?.len(), 1);

    zone.start(zone.skill("arrow")?.at([0.0, 0.0]).caster(knight))?;
    zone.tick(zone.now() + TICK, &mut events)?;
    assert_eq!(zone.flights().len(), 1);

    let bytes = zone.save(b"")?;

    let snapshot = Snapshot::read(&bytes)?.resume_at(Duration::ZERO);
    let mut zone = Zone::restore(&snapshot, skills, &map)?;
    zone.tick(Duration::from_secs(1), &mut events)?;
    assert!(matches!(events[0].kind, EventKind::Wall { wall: 1, .. }));
    Ok(())
}

#[test]
fn it_runs_and_is_what_the_manual_shows() {
    main().unwrap();
    let tokens = |code: &str| code.replace(|c: char| c.is_whitespace() || c == ',', "");
    let (source, page) = (tokens(include_str!("tutorial.rs")), include_str!("../docs/tutorial.md"));
    let snippets: Vec<_> = page.split("```").skip(1).step_by(2).collect();
    assert!(!snippets.is_empty());
    for line in snippets.iter().flat_map(|snippet| snippet["rust".len()..].lines()) {
        assert!(source.contains(&tokens(line)), "{line}");
    }
}
