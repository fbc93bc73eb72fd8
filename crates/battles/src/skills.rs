//! Seeded skills.

use crate::{Chance, ms};
use hitmask::{
    Anchor, Follow, GroupKind, HitBy, HopElevation, Layers, Order, Rehit, Revisit, Shape, Sight,
    Skill, SkillBuilder, Targeting, Trigger, ValueKind,
};

fn circle(radius: f32) -> Shape {
    Shape::circle(radius).unwrap()
}

/// Any skill whose events, among bodies that stand, do not depend on the tick's length.
pub fn any_skill(chance: &mut Chance) -> Skill {
    let speed = chance.pick(&[25.0, 90.0, 3_000.0]);
    let range = chance.size(60.0);
    let is_chain = chance.one_in(4);
    let rehit =
        chance.pick(&[Rehit::Never, Rehit::Always, Rehit::Reentry][..3 - usize::from(is_chain)]);
    let pulses =
        Skill::still(chance.shape()).intervals([ms(130), ms(45)]).rehit(rehit).max_per_test(4);
    let skill = match chance.below(10) {
        0 => pulses.repeats(3),
        1 => pulses.duration(ms(700)),
        2 => Skill::locked(speed),
        3 => Skill::straight(circle(chance.size(3.0)), speed, range).end_radius(chance.size(20.0)),
        4 | 5 => Skill::expanding(chance.round_shape(), speed),
        6 => Skill::curve(chance.shape(), speed, [(); 3].map(|()| chance.near([0.0; 2], 20.0))),
        7 => Skill::homing(circle(chance.size(2.0)), speed, 60.0).hits_path(chance.one_in(2)),
        _ => Skill::straight(chance.shape(), speed, range),
    };
    let targeting = Targeting::new().order(chance.pick(&[
        Order::Nearest,
        Order::Farthest,
        Order::Id,
        Order::Random,
    ]));
    let skill = match chance.below(3) {
        _ if is_chain => skill
            .targeting(targeting.max_targets(1).hops(3, 12.0).unwrap())
            .hop_delay(ms(chance.pick(&[0, 60]))),
        1 => skill.targeting(targeting.max_targets(6)),
        _ => skill.targeting(targeting),
    };
    skill.windup(ms(chance.pick(&[0, 130]))).build().unwrap()
}

/// Any rules on groups, values, sides, walls, caps and chains.
pub fn any_rules(chance: &mut Chance) -> Targeting {
    use Order::*;
    let orders = [Nearest, Farthest, Id, Random, Lowest, Highest];
    let rules = Targeting::new().order(chance.pick(&orders)).order_by(chance.pick(ValueKind::ALL));
    let rules = match chance.below(10) {
        0 => rules.same_group(GroupKind::ALL[0]).same_group(chance.pick(GroupKind::ALL)),
        1 => rules.same_group(GroupKind::ALL[1]).hits_caster(true),
        2 | 3 => rules.other_group(chance.pick(GroupKind::ALL)),
        4 => rules.approach(chance.degrees(), chance.within(60.0, 300.0)).unwrap(),
        5 => rules.hit_by(HitBy::Center),
        _ => rules,
    };
    let rules =
        if chance.one_in(4) { rules.above(2.0).unwrap().below(1.0).unwrap() } else { rules };
    let rules = match chance.below(6) {
        0 | 1 => rules.walls_block(false),
        2 => rules.sight(Sight::Flanks),
        3 => rules.wall_layers(Layers::from_bits(1)),
        4 => rules.eye_height(1.0).unwrap(),
        _ => rules,
    };
    match chance.below(5) {
        0 => (rules.max_targets(1).hops(4, 12.0).unwrap())
            .hop_order(chance.pick(&orders))
            .hop_revisit(chance.pick(&[Revisit::Never, Revisit::Last, Revisit::Always]))
            .hop_elevation(chance.pick(&[HopElevation::Cast, HopElevation::Last])),
        1 | 2 => rules.max_targets(chance.pick(&[1, 3])),
        _ => rules,
    }
}

/// Skills with any of the keys, numbered by their index. Later skills start earlier ones. Only with
/// `has_auras` are some tested at every tick.
pub fn any_composed(chance: &mut Chance, count: usize, has_auras: bool) -> Vec<Skill> {
    let mut skills: Vec<Skill> = Vec::new();
    for number in 0..count {
        let rules = any_rules(chance);
        let mut skill = match chance.below(5) {
            0 | 1 => any_shot(chance, rules.get_walls_block()),
            2 => any_still(chance, has_auras, rules.get_hops().0 > 0),
            _ => any_other(chance),
        };
        if rules.get_hops().0 > 0 {
            skill = chance.pick(&[
                skill.clone().hop_speed(70.0),
                skill.clone().hop_delay(ms(60)),
                skill,
            ]);
        }
        if rules.get_walls_block() && chance.one_in(4) {
            skill = skill.placed_in_sight(false);
        }
        if chance.one_in(4) {
            skill = with_copies(chance, skill);
        }
        // The first third start none, and a skill starts only those of an earlier third.
        let earlier = &skills[..number * 3 / count * count / 3];
        for _ in 0..chance.below(3).min(earlier.len()) {
            let is_on_hit = rules.get_max_targets().is_some() && chance.one_in(2);
            let on = if is_on_hit { Trigger::Hit } else { Trigger::End };
            skill = skill.then(on, &chance.pick(earlier), ms(chance.pick(&[0, 0, 70])));
        }
        let skill =
            skill.targeting(rules).number(number as u32).windup(ms(chance.pick(&[0, 0, 90])));
        skills.push(skill.build().unwrap());
    }
    skills
}

fn any_anchor(chance: &mut Chance) -> Anchor {
    chance.pick(&[Anchor::Cast, Anchor::Cast, Anchor::Aim, Anchor::Caster, Anchor::Target])
}

fn any_shot(chance: &mut Chance, meets_walls: bool) -> SkillBuilder {
    let speed = chance.pick(&[40.0, 120.0, 3_000.0]);
    let range = chance.within(5.0, 70.0);
    let shape = if chance.one_in(4) { chance.shape() } else { circle(chance.size(2.0)) };
    let is_homing = chance.one_in(3);
    let mut shot = match chance.below(5) {
        _ if is_homing => Skill::homing(shape, speed, range)
            .hits_path(chance.one_in(2))
            .flies_on(chance.one_in(2)),
        0 => Skill::lob(speed, range),
        1 => Skill::straight(circle(0.5), speed, range).end_radius(4.0),
        _ => Skill::straight(shape, speed, range),
    };
    shot = match chance.below(6) {
        0 | 1 if !is_homing => shot.to(Anchor::Aim),
        2 => shot.to(Anchor::Target),
        3 => shot.to(Anchor::Caster).at(Anchor::Aim),
        4 => shot.at(Anchor::Caster),
        _ => shot,
    };
    if chance.one_in(3) {
        shot = shot.acceleration(chance.pick(&[60.0, 900.0]), chance.pick(&[0.0, 30.0, 200.0]));
    }
    if meets_walls && !is_homing && chance.one_in(2) {
        shot = shot.bounces(chance.pick(&[1, 6]));
    }
    if chance.one_in(2) { shot.climbs(chance.one_in(2)) } else { shot }
}

fn any_still(chance: &mut Chance, has_auras: bool, is_chain: bool) -> SkillBuilder {
    let still = match chance.below(4) {
        0 => Skill::still(Shape::rect_to_aim(1.0, 0.0).unwrap()).to(Anchor::Target),
        1 => Skill::still(chance.shape()),
        _ => Skill::still(circle(chance.within(2.0, 9.0))),
    };
    let still = still.duration(ms(chance.pick(&[300, 620])));
    let still = if has_auras && !chance.one_in(3) {
        still.swept(!chance.one_in(4))
    } else {
        still.intervals([ms(130), ms(45)])
    };
    let still = match chance.below(4) {
        0 => still.rehit(Rehit::Always).rehit_after(ms(170)).max_per_test(3),
        2.. if !is_chain => still.rehit(Rehit::Reentry),
        _ => still,
    };
    let still = match chance.below(5) {
        0 => still.end_scale(chance.pick(&[0.0, 0.5, 2.0])),
        1 => still.scale_per_hit(chance.pick(&[0.9, 1.01])),
        _ => still,
    };
    placed_anywhere(chance, still)
}

fn any_other(chance: &mut Chance) -> SkillBuilder {
    let speed = chance.pick(&[30.0, 90.0]);
    let skill = match chance.below(8) {
        0 => return Skill::locked(3.0 * speed).at(any_anchor(chance)),
        1 => {
            let path = [(); 3].map(|()| chance.near([0.0; 2], 25.0));
            return Skill::curve(circle(1.0), speed, path).at(any_anchor(chance));
        }
        2 => Skill::expanding(chance.round_shape(), speed),
        3 => Skill::contracting(chance.round_shape(), speed),
        4 | 5 => Skill::swing(chance.shape(), chance.within(-400.0, 400.0), 20.0 * speed),
        _ => Skill::still(chance.shape()),
    };
    placed_anywhere(chance, skill)
}

fn placed_anywhere(chance: &mut Chance, skill: SkillBuilder) -> SkillBuilder {
    match any_anchor(chance) {
        at @ (Anchor::Caster | Anchor::Target) => {
            skill.at(at).follow(chance.pick(&[Follow::Never, Follow::Position, Follow::Facing]))
        }
        at => skill.at(at),
    }
}

fn with_copies(chance: &mut Chance, skill: SkillBuilder) -> SkillBuilder {
    (skill.copies(chance.pick(&[2, 3])))
        .copy_every(ms(chance.pick(&[0, 80])))
        .copy_forward(chance.pick(&[0.0, 4.0]))
        .copy_first_deg(chance.pick(&[0.0, -20.0]))
        .copy_turn_deg(chance.pick(&[0.0, 20.0, 120.0]))
        .copies_share_hits(chance.one_in(2))
}
