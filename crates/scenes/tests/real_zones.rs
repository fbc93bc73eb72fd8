//! The real zones are what their descriptions say.

use hitmask_scenes::{Areas, Armies, Audience, Body, Frame, Lag, Order, Scene, Simulation, Skill};
use std::collections::{HashMap, HashSet};

const FACTIONS: u64 = Armies::FACTION_LAYERS;
const GUILDS: u64 = u64::MAX << 8;

fn start(name: &str) -> Simulation {
    Simulation::new(&Scene::named(name).unwrap(), 1).unwrap()
}

fn next(simulation: &mut Simulation) -> Frame {
    let mut frame = Frame::default();
    simulation.advance(&mut frame);
    frame
}

#[test]
fn a_body_has_one_faction_and_one_of_its_guilds() {
    for (name, guilds) in [("dungeon", 8), ("front", 48)] {
        let sides = |body: &Body| [FACTIONS, GUILDS].map(|layers| body.layers & layers);
        let sides: HashSet<_> = start(name).bodies().iter().map(sides).collect();
        assert_eq!(sides.len(), guilds);
        assert!(sides.iter().flatten().all(|layer| layer.is_power_of_two()));
    }
}

#[test]
fn a_tick_moves_flags_and_replaces_its_shares_of_the_bodies() {
    let mut simulation = start("front");
    let mut bodies = simulation.bodies().to_vec();
    let mut movers = HashSet::new();
    for _ in 0..20 {
        let frame = next(&mut simulation);
        let counts = [frame.moves.len(), frame.flag_changes.len(), frame.respawns.len()];
        assert_eq!(counts, [3_500, 50, 25]);
        assert!(!frame.moves.is_sorted_by_key(|step| step.body));
        for step in &frame.moves {
            let ([x, y], [old_x, old_y]) = (step.position, bodies[step.body as usize].position);
            assert!((x - old_x).hypot(y - old_y) < 0.351);
            movers.insert(step.body);
        }
        let changed = frame.flag_changes.iter().fold(0, |changed, change| {
            changed | change.layers ^ bodies[change.body as usize].layers
        });
        assert_eq!((changed.count_ones(), changed & (FACTIONS | GUILDS)), (3, 0));
        frame.apply_to(&mut bodies);
    }
    assert_eq!(bodies, simulation.bodies());
    assert_eq!(movers.len(), 5_000);
}

#[test]
fn a_front_marches_across_the_map_and_turns_at_its_edge() {
    let scene = Scene { clusters: 1, clustered_share: 1.0, ..Scene::named("dungeon").unwrap() };
    let mut simulation = Simulation::new(&scene, 1).unwrap();
    let mut squares = HashSet::new();
    for _ in 0..4_000 {
        next(&mut simulation);
        let values = |axis: usize| simulation.bodies().iter().map(move |body| body.position[axis]);
        let centre = [0, 1].map(|axis| values(axis).sum::<f32>() / 200.0);
        assert!(centre.iter().all(|v| (-5.0..205.0).contains(v)), "{centre:?}");
        assert!(values(0).all(|x| (x - centre[0]).abs() < 6.0 * scene.sigma));
        squares.insert(centre.map(|v| (v / 20.0) as i32));
    }
    assert!(squares.len() >= 10, "{squares:?}");
}

#[test]
fn most_skills_attack_some_help_and_half_have_a_cap() {
    let mut simulation = start("continent");
    let mut skills = [(); 3].map(|()| HashSet::new());
    for cast in next(&mut simulation).casts {
        let Body { position, layers, .. } = simulation.bodies()[cast.caster.unwrap() as usize];
        assert_eq!(cast.position, position);
        let filters = [(!layers & FACTIONS, 2), (layers & FACTIONS, 1), (layers & GUILDS, 1)];
        let kind = filters.iter().position(|&is| is == (cast.any_of, cast.none_of.count_ones()));
        skills[kind.unwrap()].insert(cast.skill);
    }
    assert_eq!(skills.map(|skills| skills.len()), [48, 8, 8]);
    let caps: Vec<_> = simulation.skills().iter().filter_map(|skill| skill.max_targets).collect();
    assert_eq!((caps.len(), caps.iter().min(), caps.iter().max()), (32, Some(&1), Some(&20)));
}

#[test]
fn a_barrage_fires_as_many_at_every_tick_from_guns_whose_shots_have_ended() {
    let mut simulation = start("barrage");
    let guns = |frame: Frame| frame.shots.iter().map(|shot| shot.gun).collect::<Vec<_>>();
    let salvos = [(); 15].map(|()| guns(next(&mut simulation)));
    assert!(salvos.iter().all(|salvo| salvo.len() == 200));
    assert_eq!(salvos[..14].concat(), Vec::from_iter(0..2_800));
    assert_eq!(salvos[14], salvos[0]);
}

#[test]
fn armies_need_guilds_that_fit_in_layers_and_a_crowd_of_their_own() {
    let front = Scene::named("front").unwrap();
    let with =
        |guilds| Scene { armies: Some(Armies { guilds, ..Armies::default() }), ..front.clone() };
    assert!(Simulation::new(&with(56), 1).is_ok());
    assert_eq!(Simulation::new(&with(57), 1).unwrap_err().field, "armies.guilds");
    let on_another_crowd = Simulation::with_crowd(&front, vec![Body::default()], 1);
    assert_eq!(on_another_crowd.unwrap_err().field, "armies");
}

#[test]
fn a_guild_war_has_300_guilds_and_parties_of_five_that_keep_to_a_faction() {
    let mut simulation = start("guild_war");
    let mut bodies = simulation.bodies().to_vec();
    let frame = next(&mut simulation);
    assert_eq!(frame.health_changes.len(), 500);
    frame.apply_to(&mut bodies);
    assert_eq!(bodies, simulation.bodies());
    assert!(bodies.iter().all(|body| body.layers & GUILDS == 0));

    let members = |group: fn(&Body) -> u32| {
        let mut members = HashMap::<_, Vec<_>>::new();
        bodies.iter().for_each(|body| members.entry(group(body)).or_default().push(body));
        let is_one_faction = |group: &Vec<&Body>| {
            group.iter().all(|body| (body.layers ^ group[0].layers) & FACTIONS == 0)
        };
        assert!(members.values().all(is_one_faction) && !members.contains_key(&0));
        members
    };
    assert_eq!(members(|body| body.guild).len(), 300);
    // Each faction's last party may be short.
    assert!(members(|body| body.party).values().filter(|party| party.len() != 5).count() <= 3);
}

#[test]
fn in_a_guild_war_six_skills_in_eight_attack_and_one_heals_the_three_lowest() {
    let simulation = start("guild_war");
    let count = |is: &dyn Fn(&Skill) -> bool| simulation.skills().iter().filter(|s| is(s)).count();
    let audiences = [Audience::Strangers, Audience::Party, Audience::Guild];
    assert_eq!(audiences.map(|audience| count(&|skill| skill.audience == audience)), [48, 8, 8]);
    let heal = (Audience::Guild, Order::LowestHealth, Some(3));
    assert_eq!(count(&|skill| (skill.audience, skill.order, skill.max_targets) == heal), 8);
}

#[test]
fn lagged_casts_are_rewound_by_up_to_200_ms_of_what_is_kept() {
    let mut simulation = start("lagged");
    let casts = (0..10).flat_map(|_| next(&mut simulation).casts);
    assert_eq!(HashSet::from_iter(0..=200), casts.map(|cast| cast.lag_ms).collect::<HashSet<_>>());

    let refusal = |name, lag| {
        let armies = Some(Armies { lag: Some(lag), ..Armies::default() });
        Scene { armies, ..Scene::named(name).unwrap() }.check().unwrap_err().field
    };
    assert_eq!(refusal("front", Lag { history_ms: 50, max_ms: 51 }), "armies.lag.max_ms");
    assert_eq!(refusal("barrage", Lag { history_ms: 50, max_ms: 50 }), "volley.guns");
}

#[test]
fn the_zones_with_areas_have_their_views_aggro_ranges_casts_shots_and_deaths() {
    for (name, expected) in [
        ("views", [1_000, 0, 0, 0, 25]),
        ("aggro", [0, 4_000, 0, 0, 25]),
        ("zone", [1_000, 4_000, 500, 100, 25]),
        ("realm", [5_000, 30_000, 2_000, 400, 100]),
    ] {
        let mut simulation = start(name);
        let Frame { casts, shots, respawns, .. } = next(&mut simulation);
        let count = |range| simulation.areas().iter().filter(|area| area.range == range).count();
        let counts = [count(90.0), count(15.0), casts.len(), shots.len(), respawns.len()];
        assert_eq!(counts, expected, "{name}");
    }
    assert_eq!(Scene::REAL_ZONES[0], "zone");
}

#[test]
fn a_view_holds_every_faction_and_an_aggro_range_the_foes() {
    let simulation = start("zone");
    for (body, area) in simulation.bodies().iter().zip(simulation.areas()) {
        let filter = if area.is_view { (FACTIONS, 1) } else { (FACTIONS & !body.layers, 2) };
        assert_eq!((area.any_of, area.none_of.count_ones()), filter);
    }
}

#[test]
fn a_body_may_carry_both_kinds_of_area_but_not_two_of_one() {
    let with = |views, aggro| {
        let areas = Areas::with_shares(views, aggro);
        Simulation::new(&Scene { areas, ..Scene::default().with_bodies(4) }, 1)
    };
    let carriers: Vec<_> = with(0.5, 1.0).unwrap().areas().iter().map(|it| it.carrier).collect();
    assert_eq!(carriers, [0, 1, 2, 3, 0, 1]);
    assert_eq!(with(1.5, 0.0).unwrap_err().field, "areas.views.share");
}
