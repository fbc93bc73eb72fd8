//! Priorities in flight, their verdicts and their refusals. The model test covers the queries.

use crate::shapes::assert_refused;
use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Anchor, Body, Error, FilterTable, Follow, GroupKind, HitsTarget, Layers, Pose, Rehit, Shape,
    Skill, Targeting, Trigger, ValueKind, Wall,
};

const CHAMPION: Layers = Layers::from_bits(1);
const CHAMPIONS: FilterTable = FilterTable::new().any_of(CHAMPION);
const HEALTH: ValueKind = ValueKind::ALL[2];
const ONE: Targeting = Targeting::new().max_targets(1);

/// Bodies 1 to 4 on the first axis, of which 2 and 4 are champions. Their health is their id.
fn lane() -> Stage {
    let body = |id: u64| Body::new(id, [id as f32, 0.0]).value(HEALTH, id as f32);
    Stage::of((1..=4).map(|id| body(id).layers(Layers::from_bits(1 - id % 2))))
}

#[test]
fn a_shot_ends_at_the_first_body_that_counts() -> Result<(), Error> {
    let snipe = Skill::straight(circle(0.0), 10.0, 9.0).targeting(ONE).cap_counts(CHAMPIONS);
    assert_eq!(lane().play(snipe.build()?.at(ORIGIN)), "100: hit 1, 200: hit 2, 200: Capped");
    Ok(())
}

#[test]
fn only_the_exit_of_a_body_that_counted_frees_a_place() -> Result<(), Error> {
    let area = Skill::still(circle(5.0)).until_cancelled().rehit(Rehit::Reentry).targeting(ONE);
    let mut stage = lane();
    stage.start(0, area.cap_counts(CHAMPIONS).build()?.at(ORIGIN));
    assert_eq!(stage.tick(0), "0: hit 1, 0: hit 2");
    // What a body was when it entered decides.
    stage.crowd.set_layers(stage.body[1], CHAMPION)?;
    stage.crowd.teleport(stage.body[1], [50.0, 0.0])?;
    assert_eq!(stage.tick(50), "50: exit 1");
    stage.crowd.remove(stage.body[2])?;
    assert_eq!(stage.tick(100), "100: exit 2, 100: hit 3, 100: hit 4");
    Ok(())
}

#[test]
fn a_value_that_passes_its_bound_is_an_entry_or_an_exit() -> Result<(), Error> {
    let area = Skill::still(circle(5.0)).until_cancelled().rehit(Rehit::Reentry);
    let mut stage = lane();
    stage.start(0, area.value_below(HEALTH, 2.0).build()?.at(ORIGIN));
    assert_eq!(stage.tick(0), "0: hit 1");
    stage.crowd.set_values(HEALTH, &stage.body[1..3], &[2.0, 1.5])?;
    assert_eq!(stage.tick(50), "50: exit 1, 50: hit 2");
    Ok(())
}

#[test]
fn misses_name_the_value_and_the_target() -> Result<(), Error> {
    let shot = Skill::straight(circle(0.0), 10.0, 3.5).value_above(HEALTH, 1.0);
    let shot = shot.hits_target(HitsTarget::Never).build()?;
    let mut stage = lane();
    let cast = stage.start(0, shot.at(ORIGIN).target(stage.body[2]));
    stage.flights.explain(cast, &stage.body[1..3])?;
    assert_eq!(
        stage.tick(1_000),
        "300: hit 3, 350: 1 is wrong value, 350: 2 is the target, which is spared, 350: Finished"
    );
    Ok(())
}

#[test]
fn a_table_of_groups_needs_a_caster() -> Result<(), Error> {
    let party = FilterTable::new().same_group(GroupKind::ALL[0]);
    let buff = Skill::still(circle(5.0)).prefer(party).build()?;
    let mut stage = lane();
    assert_eq!(stage.flights.start(ms(0), buff.at(ORIGIN)), Err(Error::NoCaster));
    assert_eq!(stage.crowd.check(&buff.query(ORIGIN)?), Err(Error::NoCaster));
    Ok(())
}

#[test]
fn a_shape_faces_its_destination_at_the_launch_and_its_copies_follow_that_line() -> Result<(), Error>
{
    let mut stage = Stage::new(&[[0.0, 9.0], [0.0, 3.0], [3.0, 0.0]]);
    let pose = Pose::new(ORIGIN).facing_deg(0.0);
    let row = Skill::still(circle(1.0)).to(Anchor::Target).copies(2).copy_forward(3.0).build()?;
    let cast = row.at(pose).target(stage.body[1]);
    assert_eq!(stage.play(cast), "0: Finished, 0: c1 hit 2, 0: c1 Finished");
    let wave = Skill::expanding(Shape::sector(5.0, 30.0)?, 10.0).to(Anchor::Aim).build()?;
    stage.start(0, wave.at(Pose::new(ORIGIN).toward([0.0, 9.0])));
    assert_eq!((&*stage.tick(900), stage.last_position()), ("300: hit 2, 500: Finished", ORIGIN));

    // Unlike a tether, it neither turns after its target nor needs it later.
    let beam = Skill::still(Shape::rect(5.0, 1.0)?).to(Anchor::Target).rehit(Rehit::Always);
    let beam = beam.intervals([ms(100)]).build()?;
    stage.start(1_000, beam.at(pose).target(stage.body[1]));
    assert_eq!(stage.tick(1_000), "1000: hit 2");
    stage.crowd.remove(stage.body[1])?;
    assert_eq!(stage.tick(1_100), "1100: hit 2, 1100: Finished");
    Ok(())
}

#[test]
fn a_curve_is_turned_and_scaled_to_end_at_its_destination() -> Result<(), Error> {
    // Halfway, the arch is at [2, 1] of its frame, and it ends at [4, 0].
    let arch =
        Skill::curve(circle(0.05), 10.0, [[2.0, 2.0], [4.0, 0.0]]).to(Anchor::Aim).build()?;
    for tick_ms in [7, 50, 9_000] {
        let mut stage = Stage::new(&[[-3.0, 6.0], [0.0, 6.0], [2.0, 1.0]]);
        stage.start(0, arch.at(Pose::new(ORIGIN).toward([0.0, 12.0])));
        let mut story = Vec::new();
        for now in (1..).map(|tick| tick * tick_ms) {
            story.extend(Some(stage.tick(now)).filter(|line| !line.is_empty()));
            if stage.flights.is_empty() {
                break;
            }
        }
        assert_eq!(story.join(", "), "684: hit 1, 1377: Finished");
        assert_eq!(stage.last_position(), [0.0, 12.0]);
    }
    // A path that ends aside is turned as well.
    let hook =
        Skill::curve(circle(0.0), 10.0, [[3.0, 0.0], [3.0, 3.0]]).to(Anchor::Target).build()?;
    let mut stage = Stage::new(&[[-7.0, 2.0]]);
    stage.start(0, hook.at(Pose::new(ORIGIN).facing_deg(0.0)).target(stage.body[1]));
    stage.tick(9_000);
    assert_eq!(stage.last_position(), [-7.0, 2.0]);
    Ok(())
}

#[test]
fn scattered_copies_cover_their_disc_and_their_angle_evenly() -> Result<(), Error> {
    let rain = Skill::still(circle(1.0)).duration(ms(100)).copies(1_000);
    let rain = rain.copy_scatter(10.0).copy_spread_deg(60.0).build()?;
    let places = |seed| {
        let mut stage = Stage::new(&[]);
        stage.start(0, rain.at(ORIGIN).seed(seed));
        stage.tick(0);
        Vec::from_iter(stage.flights.iter().map(|cast| (cast.position, cast.facing)))
    };
    let all = places(1);
    assert!(all == places(1) && all != places(2));
    let (mut rings, mut quarters, mut turns) = ([0; 4], [0; 4], [0; 4]);
    for ([x, y], [cos, sin]) in all {
        rings[((x * x + y * y) / 25.0) as usize] += 1;
        quarters[usize::from(x < 0.0) + 2 * usize::from(y < 0.0)] += 1;
        turns[((sin.atan2(cos).to_degrees() + 30.0) / 15.0) as usize] += 1;
    }
    let counts = [rings, quarters, turns].concat();
    assert!(counts.iter().all(|count| (200..300).contains(count)), "{counts:?}");
    Ok(())
}

#[test]
fn a_cast_brings_wall_layers_of_its_own_and_hands_them_on() -> Result<(), Error> {
    let [red, blue] = [1, 2].map(Layers::from_bits);
    let wall = |id, x, layers| Wall::new(id, [x, -9.0], [x, 9.0]).layers(layers);
    let stage = lane().with_walls([wall(1, 1.5, red), wall(2, 2.5, blue)]);
    let blast = Skill::still(circle(9.0)).number(1).build()?;
    let lob = Skill::lob(10.0, 9.0).then(Trigger::End, &blast, ms(0)).build()?;
    assert_eq!(
        stage.play(lob.at(ORIGIN).wall_layers(blue)),
        "250: wall 2, 250: Wall, 250: s1 hit 2, 250: s1 hit 1, 250: s1 Finished"
    );
    Ok(())
}

#[test]
fn settings_that_can_have_no_effect_are_refused() -> Result<(), Error> {
    let still = || Skill::still(circle(1.0));
    let shot = || Skill::straight(circle(1.0), 1.0, 9.0);
    let blast = still().build()?;
    let sheds = |skill: hitmask::SkillBuilder| skill.then(Trigger::Interval, &blast, ms(0));
    let cases = [
        (Skill::locked(1.0).prefer(CHAMPIONS), "prefer needs"),
        (shot().hits_target(HitsTarget::First), "hits_target needs a still shape"),
        (Skill::lob(1.0, 1.0).hits_target(HitsTarget::Never), "hits_target needs"),
        (still().cap_counts(CHAMPIONS), "cap_counts needs max_targets"),
        (still().hop_filter(CHAMPIONS), "hop_filter needs hops"),
        (still().value_below(HEALTH, f32::NAN), "value_below is NaN"),
        (still().approaches([], 90.0), "approach_deg"),
        (still().approaches([0.0; 65], 90.0), "too many directions"),
        ((0..65).fold(still(), |skill, _| skill.prefer(CHAMPIONS)), "too many tables"),
        (still().copy_scatter(1.0), "copy_scatter needs copies"),
        (still().copies(2).copy_spread_deg(361.0), "copy_spread_deg is 361"),
        (Skill::locked(1.0).to(Anchor::Aim), "to needs a shape"),
        (still().at(Anchor::Caster).follow(Follow::Facing).to(Anchor::Aim), "to needs"),
        (Skill::curve(circle(1.0), 1.0, [[1.0, 1.0], ORIGIN]).to(Anchor::Aim), "ends away"),
        (shot().rehit(Rehit::Reentry), "rehit needs a still shape"),
        (Skill::lob(1.0, 1.0).rehit(Rehit::Always), "rehit needs"),
        (sheds(shot()), "intervals_ms"),
        (still().then(Trigger::Wall, &blast, ms(0)), "a flight that walls block"),
        (sheds(still().intervals([ms(1)]).duration(ms(70_000))), "too many casts"),
        (sheds(shot().intervals([ms(1)]).copies(8)), "too many casts"),
        (
            Skill::straight(circle(1.0), 1.0, 2e3).intervals([ms(1)]).rehit(Rehit::Always),
            "too many intervals",
        ),
    ];
    for (skill, words) in cases {
        assert_refused(skill.build(), words);
    }
    Ok(())
}
