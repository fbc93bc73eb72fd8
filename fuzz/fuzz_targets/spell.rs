//! Skills with any of the keys, from the fuzzer's bytes.

use crate::recipe::{Number, Point, Recipe, point};
use arbitrary::Arbitrary;
use hitmask::{
    Anchor, Error, FilterTable, Follow, GroupKind, HitsTarget, HopElevation, Layers, Order, Rehit,
    Revisit, Sight, SightFrom, Skill, SkillBuilder, Targeting, Trigger, ValueKind,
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
    Walls(Option<u8>, u8),
    Eye(bool, Number),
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
            Rule::Walls(layers, sight) => {
                let sight = nth(&[Sight::Center, Sight::Flanks, Sight::Edge], sight);
                let all = all.walls_block(true).sight(sight);
                layers.map_or(all, |bits| all.wall_layers(Layers::from_bits(bits.into())))
            }
            Rule::Eye(is_casters, height) => all
                .sight_from(if is_casters { SightFrom::Caster } else { SightFrom::Cast })
                .eye_height(height.get())?,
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
enum Filter {
    AnyOf(u8),
    AllOf(u8),
    NoneOf(u8),
    SameGroup(u8),
    OtherGroup(u8),
    Below(u8, Number),
    Above(u8, Number),
}

fn table(filters: &[Filter]) -> Result<FilterTable, Error> {
    let layers = |bits: u8| Layers::from_bits(bits.into());
    filters.iter().try_fold(FilterTable::new(), |table, filter| {
        Ok(match *filter {
            Filter::AnyOf(bits) => table.any_of(layers(bits)),
            Filter::AllOf(bits) => table.all_of(layers(bits)),
            Filter::NoneOf(bits) => table.none_of(layers(bits)),
            Filter::SameGroup(kind) => table.same_group(nth(GroupKind::ALL, kind)),
            Filter::OtherGroup(kind) => table.other_group(nth(GroupKind::ALL, kind)),
            Filter::Below(kind, bound) => {
                table.value_below(nth(ValueKind::ALL, kind), bound.get())?
            }
            Filter::Above(kind, bound) => {
                table.value_above(nth(ValueKind::ALL, kind), bound.get())?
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
    Scatter(Number),
    Spread(Number),
    /// The trigger, the delay, an interval in case that is the trigger, and whether hits are shared.
    Then([u8; 3], bool, Box<Spell>),
    Pulses(u8, Option<u8>),
    Duration(u8),
    Rehit(u8, Option<u8>),
    MaxPerTest(u8),
    ValueBelow(u8, Number),
    ValueAbove(u8, Number),
    Prefer(Vec<Filter>),
    CapCounts(Vec<Filter>),
    HopFilter(Vec<Filter>),
    HitsTarget(u8),
    Approaches(Vec<Number>, Number),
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
        // Most keys suit only some motions. Were a misfit to refuse the skill, few would have two keys.
        let mut skill = skill.targeting(targeting(&self.rules)?);
        let mut built = skill.clone().build();
        for key in self.keys.iter().take(8) {
            if let Ok(longer) = with_key(skill.clone(), key)
                && let Ok(sound) = longer.clone().build()
            {
                (skill, built) = (longer, Ok(sound));
            }
        }
        built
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
        Key::Scatter(radius) => skill.copy_scatter(radius.get()),
        Key::Spread(degrees) => skill.copy_spread_deg(degrees.get()),
        Key::Then([on, delay, interval], shares_hits, ref next) => {
            let on = nth(&[Trigger::Hit, Trigger::End, Trigger::Interval, Trigger::Wall], on);
            let skill =
                if on == Trigger::Interval { skill.intervals([ms(interval)]) } else { skill };
            let then =
                if shares_hits { SkillBuilder::then_sharing_hits } else { SkillBuilder::then };
            then(skill, on, &next.build()?, ms(delay))
        }
        Key::Pulses(first, second) => {
            skill.intervals([first].into_iter().chain(second).map(ms)).rehit(Rehit::Always)
        }
        Key::Duration(time) => skill.duration(4 * ms(time)),
        Key::Rehit(which, least) => {
            let skill = skill.rehit(nth(&[Rehit::Never, Rehit::Reentry, Rehit::Always], which));
            least.into_iter().map(ms).fold(skill, SkillBuilder::rehit_after)
        }
        Key::MaxPerTest(most) => skill.max_per_test(most.into()),
        Key::ValueBelow(kind, bound) => skill.value_below(nth(ValueKind::ALL, kind), bound.get()),
        Key::ValueAbove(kind, bound) => skill.value_above(nth(ValueKind::ALL, kind), bound.get()),
        Key::Prefer(ref filters) => skill.prefer(table(filters)?),
        Key::CapCounts(ref filters) => skill.cap_counts(table(filters)?),
        Key::HopFilter(ref filters) => skill.hop_filter(table(filters)?),
        Key::HitsTarget(which) => skill
            .hits_target(nth(&[HitsTarget::Never, HitsTarget::First, HitsTarget::Always], which)),
        Key::Approaches(ref sides, width) => {
            skill.approaches(sides.iter().map(|side| side.get()), width.get())
        }
    })
}
