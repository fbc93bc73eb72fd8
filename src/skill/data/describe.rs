//! The keys that describe a skill that was built in code.
//!
//! Keys cannot say all that code can. Of several `any_of`, `same_group` or approaches that must all
//! hold, only one is kept, and turns and offsets are rounded to `f32`.

use super::{FilterSpec, MotionKind, ShapeKind, ShapeSpec, SkillSpec, ThenSpec, WallMode};
use crate::geometry::{Form, Piece};
use crate::groups::Kinds;
use crate::simd::set_bits;
use crate::skill::builder::{Kind, Settings};
use crate::{
    FilterTable, GroupKind, Layers, Meaning, Order, Shape, Skill, SkillSet, Targeting, ValueKind,
};
use std::collections::BTreeMap;
use std::time::Duration;

fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}

fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    unless(T::default(), value)
}

fn millis(span: Duration) -> f64 {
    span.as_nanos() as f64 / 1e6
}

impl SkillSpec {
    /// `set` has the names.
    pub(in crate::skill) fn of(skill: &Skill, set: &SkillSet) -> Self {
        let source = &*skill.0.source;
        let mut spec = source.shape.as_ref().map(Self::of_shape).unwrap_or_default();
        spec.describe_motion(&source.kind, source.speed);
        spec.describe_targeting(&source.targeting, set);
        spec.describe_settings(&source.set);
        spec.describe_rules(&source.set, set);
        spec
    }

    fn of_shape(shape: &Shape) -> Self {
        let mut parts = Vec::from_iter(shape.pieces().iter().map(describe_piece));
        Self::with_shape(match parts.len() {
            1 => parts.remove(0),
            _ => ShapeSpec {
                shape: Some(ShapeKind::Union),
                parts: Some(parts),
                ..ShapeSpec::default()
            },
        })
    }

    fn describe_motion(&mut self, kind: &Kind, speed: f32) {
        self.speed = Some(speed).filter(|_| !matches!(kind, Kind::Still | Kind::Swing { .. }));
        self.motion = given(match *kind {
            Kind::Still => MotionKind::Still,
            Kind::Locked => MotionKind::Locked,
            Kind::Expanding => MotionKind::Expand,
            Kind::Contracting => MotionKind::Contract,
            Kind::Straight { range } => {
                self.range = Some(range);
                MotionKind::Straight
            }
            Kind::Homing { range } => {
                self.range = Some(range);
                MotionKind::Homing
            }
            Kind::Curve { ref path } => {
                self.path = Some(path.clone());
                MotionKind::Curve
            }
            Kind::Swing { degrees } => {
                self.swing_deg = Some(degrees);
                self.speed_deg = Some(speed);
                MotionKind::Swing
            }
        });
    }

    fn describe_targeting(&mut self, targeting: &Targeting, set: &SkillSet) {
        let Targeting { layers, same_group, other_group, .. } = *targeting;
        let table = FilterTable { layers, same_group, other_group, ..FilterTable::new() };
        FilterSpec {
            any_of: self.any_of,
            all_of: self.all_of,
            none_of: self.none_of,
            same_group: self.same_group,
            other_group: self.other_group,
            ..
        } = describe_table(&table, set);
        self.above = targeting.get_above();
        self.below = targeting.get_below();
        self.hit_by = given(targeting.hit_by);
        self.hits_caster = given(targeting.hits_caster);
        self.max_targets = targeting.get_max_targets();
        self.order = unless(Order::Nearest, targeting.order);
        if let Some([side, width]) = targeting.get_approach() {
            self.approach_deg = Some(vec![side]);
            self.approach_width_deg = Some(width);
        }
        if targeting.hops > 0 {
            self.hops = Some(targeting.hops);
            self.hop_range = Some(targeting.hop_range);
            self.hop_order = unless(Order::Nearest, targeting.hop_order);
            self.hop_revisit = given(targeting.hop_revisit);
            self.hop_elevation = given(targeting.hop_elevation);
        }
        if [self.order, self.hop_order]
            .iter()
            .any(|it| matches!(it, Some(Order::Lowest | Order::Highest)))
        {
            self.order_by = Some(set.name_for(Meaning::Value(targeting.order_by)).into());
        }
        if targeting.walls_block {
            self.wall_layers = layer_names(targeting.wall_layers, Meaning::WallLayer, set);
            self.eye_height = targeting.get_eye_height();
            self.sight = given(targeting.sight);
            self.sight_from = given(targeting.sight_from);
        } else {
            self.walls = Some(WallMode::Ignore);
        }
    }

    fn describe_settings(&mut self, settings: &Settings) {
        macro_rules! copy {
            ($how:path: $($key:ident),*) => { $(self.$key = $how(settings.$key);)* };
        }
        use std::convert::identity as as_given;
        copy!(as_given: hop_speed, end_radius, hits_path, climbs, bounces, placed_in_sight, to);
        copy!(as_given: repeats, rehit, max_per_test, end_scale, scale_per_hit, swept, exit_margin);
        copy!(as_given: copies, copy_forward, copy_first_deg, copy_turn_deg);
        copy!(as_given: copy_scatter, copy_spread_deg);
        copy!(given: flies_on, until_cancelled, passive, at, follow, copies_share_hits, hits_target);
        self.windup_ms = given(settings.windup).map(millis);
        self.hop_ms = settings.hop_delay.map(millis);
        self.duration_ms = settings.duration.map(millis);
        self.rehit_ms = settings.rehit_after.map(millis);
        self.copy_every_ms = settings.copy_every.map(millis);
        self.intervals_ms =
            settings.intervals.as_ref().map(|it| it.iter().copied().map(millis).collect());
        self.acceleration = settings.acceleration.map(|[rate, _]| rate);
        self.end_speed = settings.acceleration.map(|[_, end]| end);
        self.walls = self.walls.or(settings.bounces.map(|_| WallMode::Bounce));
    }

    fn describe_rules(&mut self, settings: &Settings, set: &SkillSet) {
        let table = |table: &FilterTable| describe_table(table, set);
        self.value_below = bounds(settings.value_below.iter().copied(), set);
        self.value_above = bounds(settings.value_above.iter().copied(), set);
        self.prefer = given(settings.prefer.iter().map(table).collect());
        self.cap_counts = settings.cap_counts.as_ref().map(table);
        self.hop_filter = settings.hop_filter.as_ref().map(table);
        if let Some((sides, width)) = &settings.approaches {
            self.approach_deg = Some(sides.clone());
            self.approach_width_deg = Some(*width);
        }
        let then = settings.then.iter().map(|&(on, ref skill, delay, shares_hits)| ThenSpec {
            skill: Some(
                set.name_of_skill(skill)
                    .map_or_else(|| format!("skill_{}", skill.number()), str::to_owned),
            ),
            on: Some(on),
            delay_ms: given(delay).map(millis),
            shares_hits: given(shares_hits),
        });
        self.then = given(then.collect());
    }
}

fn describe_piece(Piece { form, turn_deg, offset }: &Piece) -> ShapeSpec {
    let mut spec = ShapeSpec {
        turn_deg: given(*turn_deg as f32),
        offset_forward: given(offset[0] as f32),
        offset_side: given(offset[1] as f32),
        ..ShapeSpec::default()
    };
    spec.shape = Some(match *form {
        Form::Round { inner, outer, angle_deg } => {
            spec.radius = Some(outer);
            spec.inner_radius = given(inner);
            spec.angle_deg = unless(360.0, angle_deg);
            match (spec.angle_deg, spec.inner_radius) {
                (Some(_), _) => ShapeKind::Sector,
                (None, Some(_)) => ShapeKind::Ring,
                (None, None) => ShapeKind::Circle,
            }
        }
        Form::Bar { length, width, back, rounding: 0.0 } => {
            spec.length = length;
            spec.width = Some(width);
            spec.back = given(back);
            ShapeKind::Rect
        }
        Form::Bar { length, rounding, .. } => {
            spec.length = length;
            spec.radius = Some(rounding);
            ShapeKind::Capsule
        }
        Form::Polygon(ref rings) => {
            if let Some(sizes) = Form::trapezoid_sizes(rings) {
                [spec.length, spec.width, spec.end_width] = sizes.map(Some);
                ShapeKind::Trapezoid
            } else {
                spec.points = Some(rings[0].clone());
                spec.holes = given(rings[1..].to_vec());
                ShapeKind::Polygon
            }
        }
    });
    spec
}

fn describe_table(table: &FilterTable, set: &SkillSet) -> FilterSpec {
    let layers = |layers| layer_names(layers, Meaning::Layer, set);
    let kinds = |kinds: Kinds| {
        let name = |kind: usize| set.name_for(Meaning::GroupKind(GroupKind::ALL[kind])).into();
        given(set_bits(kinds).map(name).collect())
    };
    let side = |side: usize| {
        let all = ValueKind::ALL.iter().map(|&kind| (kind, table.bounds[kind.index()][side]));
        bounds(all.filter(|(_, bound)| bound.is_finite()), set)
    };
    FilterSpec {
        any_of: table.layers.first_any_of().and_then(layers),
        all_of: layers(table.layers.all_of),
        none_of: layers(table.layers.none_of),
        same_group: kinds(table.same_group),
        other_group: kinds(table.other_group),
        value_above: side(0),
        value_below: side(1),
    }
}

fn layer_names(
    layers: Layers,
    meaning: fn(Layers) -> Meaning,
    set: &SkillSet,
) -> Option<Vec<String>> {
    let name = |bit: usize| set.name_for(meaning(Layers::from_bits(1 << bit))).into();
    given(set_bits(layers.bits()).map(name).collect())
}

fn bounds(
    bounds: impl Iterator<Item = (ValueKind, f32)>,
    set: &SkillSet,
) -> Option<BTreeMap<String, f32>> {
    given(bounds.map(|(kind, bound)| (set.name_for(Meaning::Value(kind)).into(), bound)).collect())
}
