//! Skills with any of the keys, from the fuzzer's bytes.

use crate::recipe::{Number, Point, Recipe, point};
use arbitrary::Arbitrary;
use hitmask::{
    Anchor, Error, Follow, GroupKind, HopElevation, Layers, Order, Rehit, Revisit, Sight, Skill,
    SkillBuilder, Targeting, Trigger, ValueKind,
};
use std::time::Duration;

/// Any byte names one of the items.
pub fn nth<T: Copy>(items: &[T], which: u8) -> T {
    items[usize::from(which) % items.len()]
}

pub fn ms(milliseconds: u8) -> Duration {
    Duration::from_millis(milliseconds.into())
}

#[derive(Arbitrary, Debug)]
pub enum Rule {
    SameGroup(u8),
    OtherGroup(u8),
    Order(u8, u8),
    Approach(Point),
    Elevation(Point),
    Walls(Option<u8>, bool),
    Cap(u8),
    Chain(Number, [u8; 2], bool),
}

pub fn targeting(rules: &[Rule]) -> Result<Targeting, Error> {
    use Order::*;
    let order = |which| nth(&[Nearest, Farthest, Id, Random, Lowest, Highest], which);
    rules.iter().try_fold(Targeting::new(), |all, rule| {
        Ok(match *rule {
            Rule::SameGroup(kind) => all.same_group(nth(GroupKind::ALL, kind)),
            Rule::OtherGroup(kind) => all.other_group(nth(GroupKind::ALL, kind)),
            Rule::Order(which, by) => all.order(order(which)).order_by(nth(ValueKind::ALL, by)),
            Rule::Approach([side, width]) => all.approach(side.get(), width.get())?,
            Rule::Elevation([above, below]) => all.above(above.get())?.below(below.get())?,
            Rule::Walls(layers, sees_flanks) => {
                let all = all.walls_block(true).sight(if sees_flanks {
                    Sight::Flanks
                } else {
                    Sight::Center
                });
                layers.map_or(all, |bits| all.wall_layers(Layers::from_bits(bits.into())))
            }
            Rule::Cap(most) => all.max_targets(most.into()),
            Rule::Chain(range, [which, revisit], climbs) => {
                (all.max_targets(1).hops(3, range.get())?)
                    .hop_order(order(which))
                    .hop_revisit(nth(&[Revisit::Never, Revisit::Last, Revisit::Always], revisit))
                    .hop_elevation(if climbs { HopElevation::Last } else { HopElevation::Cast })
            }
        })
    })
}

#[derive(Arbitrary, Debug)]
enum Motion {
    Blast,
    Aura { is_swept: bool },
    Locked,
    Straight,
    Lob,
    Expanding,
    Contracting,
    Swing,
    Curve([Point; 2]),
    Homing { hits_path: bool, flies_on: bool },
}

#[derive(Arbitrary, Debug)]
enum Key {
    Windup(u8),
    At(u8, u8),
    To(u8),
    HopSpeed(Number),
    EndRadius(Number),
    Acceleration(Point),
    Climbs,
    Bounces(u8),
    PlacedAnywhere,
    EndScale(Number),
    ScalePerHit(Number),
    Copies([u8; 2], [Number; 3], bool),
    Then(bool, u8, Box<Spell>),
}

#[derive(Arbitrary, Debug)]
pub struct Spell {
    shape: Recipe,
    motion: Motion,
    speed: Number,
    range: Number,
    rules: Vec<Rule>,
    keys: Vec<Key>,
}

impl Spell {
    pub fn build(&self) -> Result<Skill, Error> {
        let (shape, speed, range) = (self.shape.build()?, self.speed.get(), self.range.get());
        let skill = match self.motion {
            Motion::Blast => Skill::still(shape),
            Motion::Aura { is_swept } => {
                Skill::still(shape).duration(ms(250)).rehit(Rehit::Reentry).swept(is_swept)
            }
            Motion::Locked => Skill::locked(speed),
            Motion::Straight => Skill::straight(shape, speed, range),
            Motion::Lob => Skill::lob(speed, range),
            Motion::Expanding => Skill::expanding(shape, speed),
            Motion::Contracting => Skill::contracting(shape, speed),
            Motion::Swing => Skill::swing(shape, range, speed),
            Motion::Curve(path) => Skill::curve(shape, speed, path.map(point)),
            Motion::Homing { hits_path, flies_on } => {
                Skill::homing(shape, speed, range).hits_path(hits_path).flies_on(flies_on)
            }
        };
        self.keys.iter().try_fold(skill.targeting(targeting(&self.rules)?), with_key)?.build()
    }
}

fn with_key(skill: SkillBuilder, key: &Key) -> Result<SkillBuilder, Error> {
    let anchor = |which| nth(&[Anchor::Cast, Anchor::Aim, Anchor::Caster, Anchor::Target], which);
    Ok(match *key {
        Key::Windup(time) => skill.windup(ms(time)),
        Key::At(at, follow) => skill
            .at(anchor(at))
            .follow(nth(&[Follow::Never, Follow::Position, Follow::Facing], follow)),
        Key::To(to) => skill.to(anchor(to)),
        Key::HopSpeed(speed) => skill.hop_speed(speed.get()),
        Key::EndRadius(radius) => skill.end_radius(radius.get()),
        Key::Acceleration([rate, end]) => skill.acceleration(rate.get(), end.get()),
        Key::Climbs => skill.climbs(true),
        Key::Bounces(count) => skill.bounces(count.into()),
        Key::PlacedAnywhere => skill.placed_in_sight(false),
        Key::EndScale(scale) => skill.end_scale(scale.get()),
        Key::ScalePerHit(scale) => skill.scale_per_hit(scale.get()),
        Key::Copies([count, every], [forward, first, turn], share) => (skill
            .copies(u32::from(count % 8)))
        .copy_every(ms(every))
        .copy_forward(forward.get())
        .copy_first_deg(first.get())
        .copy_turn_deg(turn.get())
        .copies_share_hits(share),
        Key::Then(is_on_hit, delay, ref next) => skill.then(
            if is_on_hit { Trigger::Hit } else { Trigger::End },
            &next.build()?,
            ms(delay),
        ),
    })
}
