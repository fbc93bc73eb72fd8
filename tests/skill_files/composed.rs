//! The keys of groups, composed skills and walls.

use super::{assert_refused, circle, csv, specs, toml};
use hitmask::{
    Anchor, Follow, GroupKind, HopElevation, Layers, NameTable, Order, Revisit, Shape, Sight,
    Skill, SkillFile, Targeting, Trigger, ValueKind, limits,
};
use std::time::Duration;

#[test]
fn each_key_does_what_its_method_does() -> Result<(), Box<dyn std::error::Error>> {
    let ([party, guild], health, stone) =
        ([GroupKind::ALL[1], GroupKind::ALL[3]], ValueKind::ALL[2], Layers::from_bits(8));
    let (disc, ms) = (Shape::circle(5.0)?, Duration::from_millis);
    let blast = Skill::still(disc.clone()).number(9).build()?;
    let names = (NameTable::new().group_kind("party", party).group_kind("guild", guild))
        .value("health", health)
        .wall_layer("stone", stone)
        .skill("blast", blast.clone());
    let (still, rules) = (Skill::still(disc.clone()), Targeting::new().order(Order::Nearest));
    let chain = rules.max_targets(1).hops(2, 7.0)?.hop_order(Order::Highest).order_by(health);
    for (keys, built, rules) in [
        (
            "same_group = ['party']; other_group = ['guild']; order = 'lowest'; order_by = 'health'; \
             approach_deg = 180; approach_width_deg = 90",
            still.clone(),
            (rules.same_group(party).other_group(guild).order(Order::Lowest).order_by(health))
                .approach(180.0, 90.0)?,
        ),
        (
            "max_targets = 1; hops = 2; hop_range = 7; hop_order = 'highest'; order_by = 'health'; \
             hop_revisit = 'last'; hop_elevation = 'last'; hop_speed = 3",
            still.clone().hop_speed(3.0),
            chain.hop_revisit(Revisit::Last).hop_elevation(HopElevation::Last),
        ),
        (
            "at = 'caster'; follow = 'facing'; duration_ms = 70; end_scale = 2; scale_per_hit = 3; swept = true",
            (still.clone().at(Anchor::Caster).follow(Follow::Facing).duration(ms(70)))
                .end_scale(2.0)
                .scale_per_hit(3.0)
                .swept(true),
            rules,
        ),
        (
            "motion = 'swing'; swing_deg = -90; speed_deg = 30; at = 'target'; follow = true",
            Skill::swing(disc.clone(), -90.0, 30.0).at(Anchor::Target).follow(Follow::Position),
            rules,
        ),
        (
            "motion = 'contract'; speed = 2; at = 'aim'; walls = 'block'; placed_in_sight = false",
            Skill::contracting(disc.clone(), 2.0).at(Anchor::Aim).placed_in_sight(false),
            rules.walls_block(true),
        ),
        (
            "motion = 'homing'; speed = 0; range = 9; to = 'caster'; flies_on = true; climbs = true; \
             acceleration = 2; end_speed = 3",
            (Skill::homing(disc.clone(), 0.0, 9.0).to(Anchor::Caster).flies_on(true))
                .climbs(true)
                .acceleration(2.0, 3.0),
            rules,
        ),
        (
            "motion = 'straight'; speed = 1; range = 9; walls = 'bounce'; bounces = 2; \
             wall_layers = ['stone']; sight = 'flanks'",
            Skill::straight(disc.clone(), 1.0, 9.0).bounces(2),
            rules.walls_block(true).wall_layers(stone).sight(Sight::Flanks),
        ),
        (
            "copies = 3; copy_every_ms = 4; copy_forward = 5; copy_first_deg = 6; copy_turn_deg = 7; \
             copies_share_hits = true; then = [{ skill = 'blast', on = 'hit', delay_ms = 8 }]",
            (still.clone().copies(3).copy_every(ms(4)).copy_forward(5.0))
                .copy_first_deg(6.0)
                .copy_turn_deg(7.0)
                .copies_share_hits(true)
                .then(Trigger::Hit, &blast, ms(8)),
            rules,
        ),
    ] {
        let text = format!("[s]\nshape = 'circle'\nradius = 5\n{}", keys.replace(';', "\n"));
        let loaded = SkillFile::toml(text.as_bytes()).load_with(&names)?;
        let built = built.targeting(rules).number(loaded.get("s").unwrap().number()).build().ok();
        assert_eq!(format!("{:?}", loaded.get("s")), format!("{built:?}"), "{keys}");
    }
    Ok(())
}

/// Skills that each start those of the numbers given.
fn starting(started: impl IntoIterator<Item = Vec<usize>>, keys: &str) -> String {
    let table = |(number, started): (usize, Vec<usize>)| {
        let then = started.iter().map(|next| format!("{{ skill = 's{next}', on = 'end' }},"));
        format!(
            "[s{number}]\nshape = 'circle'\nradius = 1\n{keys}\nthen = [{}]\n",
            then.collect::<String>()
        )
    };
    started.into_iter().enumerate().map(table).collect()
}

#[test]
fn a_cycle_is_refused_with_the_name_of_each_skill_in_it() {
    assert_refused(toml(&starting([vec![0]], "")), &["cycle", "`s0` starts `s0`"]);
    let message =
        toml(&starting([vec![4, 1], vec![2], vec![4, 3], vec![1], vec![]], "")).unwrap_err();
    assert_eq!(message.mistakes().len(), 1);
    assert_refused(Err(message), &["cycle: `s1` starts `s2` starts `s3` starts `s1`"]);
    assert!(toml(&starting([vec![1, 2], vec![3], vec![3], vec![]], "")).is_ok());
    assert_refused(toml(&starting([vec![7]], "")), &["skill `s0`", "`s7` is not a known skill"]);
}

#[test]
fn a_small_file_that_asks_for_billions_of_casts_is_refused() {
    let row = |len: usize, width| {
        (1..=len).map(move |next| vec![next; if next < len { width } else { 0 }])
    };
    let family = limits::FAMILY.to_string();
    assert_refused(toml(&starting(row(60, 2), "")), &["too many casts", &family]);
    assert_refused(toml(&starting(row(4, 1), "copies = 1000")), &["too many casts", &family]);
    assert_refused(toml(&starting(row(20_000, 1), "")), &["too many skills in a row"]);
    assert_refused(circle("copies = 4000000000"), &["too many copies"]);
    assert!(toml(&starting(row(limits::GENERATIONS as usize, 1), "")).is_ok());
}

#[test]
fn a_key_without_its_companion_or_with_an_unknown_name_is_refused() {
    for (keys, words) in [
        ("order = 'lowest'", "needs order_by"),
        ("order_by = 'health'", "order_by needs"),
        ("order = 'lowest'; order_by = 'health'", "`health` is not a known value"),
        ("same_group = ['party']", "`party` is not a known kind of group"),
        ("approach_deg = 180", "needs approach_width_deg"),
        ("hop_revisit = 'always'", "hop_revisit needs hops"),
        ("sight = 'flanks'; walls = 'ignore'", "sight needs walls"),
        ("walls = 'bounce'; bounces = 1", "needs a straight motion"),
        ("motion = 'straight'; speed = 1; range = 1; walls = 'bounce'", "needs bounces"),
        ("motion = 'straight'; speed = 1; range = 1; acceleration = 1", "needs end_speed"),
        ("motion = 'swing'; swing_deg = 90; speed = 1", "needs speed_deg"),
        ("then = [{ skill = 's' }]", "needs on"),
    ] {
        assert_refused(circle(keys), &["skill `s`", words]);
    }
}

#[test]
fn a_table_holds_a_lob_and_what_it_starts() {
    let from_toml = toml(
        "[bomb]\nmotion = 'straight'\nspeed = 5\nrange = 9\nhits_path = false\nto = 'aim'\n\
         then = [{ skill = 'blast', on = 'end' }]\n[blast]\nshape = 'circle'\nradius = 3",
    );
    let from_csv = csv("skill,shape,radius,motion,speed,range,hits_path,to,copies,then\n\
         bomb,,0,straight,5,9,false,aim,0,\"[{ skill = 'blast', on = 'end' }]\"\n\
         blast,circle,3,,0,0,,,0,");
    assert_eq!(specs(from_csv), specs(from_toml));
}
