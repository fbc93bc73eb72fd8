//! Converts the rows of a shape and its targeting to the library's types.

use crate::check::{self, given, nonzero_or_given};
use crate::codes::{Given, Order, Rule, Shape};
use crate::error::{Error, Result};
use crate::rows::{Point, ShapePart, Targeting};
use hitmask::{
    GroupKind, HitBy, Layers, ShapeKind, ShapeSpec, Sight, SightFrom, ValueKind, limits,
};

/// Builds the shape through a spec, so that it gets the same checks and messages as a skill file.
pub(crate) fn shape(parts: &[ShapePart], mut points: &[Point]) -> Result<hitmask::Shape> {
    let mut specs = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        add_part(part, &mut points, &mut specs).map_err(|error| error.at("row", index))?;
    }
    if !points.is_empty() {
        return Err(Error::argument(format_args!("{} points belong to no part", points.len())));
    }
    if let [only] = &specs[..] {
        return Ok(only.build()?);
    }
    let mut union = ShapeSpec::default();
    union.shape = Some(ShapeKind::Union);
    union.parts = Some(specs);
    Ok(union.build()?)
}

fn add_part(part: &ShapePart, points: &mut &[Point], specs: &mut Vec<ShapeSpec>) -> Result {
    check::reserved(&part.reserved)?;
    let kind = check::code("kind", part.kind)?;
    let corners = points.split_off(..part.corners as usize);
    let corners = corners.ok_or_else(|| Error::argument("it has more corners than are left"))?;
    let corners: Vec<[f32; 2]> = bytemuck::must_cast_slice(corners).into();

    // Whether the kind needs a radius, a length and a width. For a needed field, 0 is a size like
    // any other.
    let (shape, [is_round, is_long, is_wide]) = match kind {
        Shape::Circle => (ShapeKind::Circle, [true, false, false]),
        Shape::Ring => (ShapeKind::Ring, [true, false, false]),
        Shape::Sector => (ShapeKind::Sector, [true, false, false]),
        Shape::Rect => (ShapeKind::Rect, [false, true, true]),
        Shape::RectToAim => (ShapeKind::Rect, [false, false, true]),
        Shape::Trapezoid => (ShapeKind::Trapezoid, [false, true, true]),
        Shape::Capsule => (ShapeKind::Capsule, [true, true, false]),
        Shape::CapsuleToAim => (ShapeKind::Capsule, [true, false, false]),
        Shape::Cross => (ShapeKind::Cross, [false, true, true]),
        Shape::Polygon => (ShapeKind::Polygon, [false; 3]),
        Shape::Hole => return add_hole(part, corners, specs),
    };
    if matches!(kind, Shape::RectToAim | Shape::CapsuleToAim) && part.length != 0.0 {
        return Err(Error::argument("a shape that reaches the aim point takes no length"));
    }
    let key = |is_needed: bool, value: f32| (is_needed || value != 0.0).then_some(value);
    let mut spec = ShapeSpec::default();
    spec.shape = Some(shape);
    spec.radius = key(is_round, part.radius);
    spec.inner_radius = key(kind == Shape::Ring, part.inner_radius);
    spec.angle_deg = key(kind == Shape::Sector, part.angle_deg);
    spec.length = key(is_long, part.length);
    spec.width = key(is_wide, part.width);
    spec.end_width = key(kind == Shape::Trapezoid, part.end_width);
    spec.back = key(false, part.back);
    spec.turn_deg = key(false, part.turn_deg);
    spec.offset_forward = key(false, part.offset_forward);
    spec.offset_side = key(false, part.offset_side);
    spec.points = (kind == Shape::Polygon || !corners.is_empty()).then_some(corners);
    specs.push(spec);
    Ok(())
}

fn add_hole(part: &ShapePart, corners: Vec<[f32; 2]>, specs: &mut [ShapeSpec]) -> Result {
    if (ShapePart { kind: 0, corners: 0, ..*part }) != ShapePart::default() {
        return Err(Error::argument("a hole takes nothing but corners"));
    }
    let polygon = specs.last_mut().filter(|spec| spec.shape == Some(ShapeKind::Polygon));
    let polygon = polygon.ok_or_else(|| Error::argument("a hole must follow its polygon"))?;
    polygon.holes.get_or_insert_default().push(corners);
    Ok(())
}

pub(crate) fn targeting(row: &Targeting) -> Result<hitmask::Targeting> {
    use Given::{Above, Below, EyeHeight, MaxTargets, WallLayers};
    check::given_flags(row.given, &[MaxTargets, Above, Below, WallLayers, EyeHeight])?;
    let known = [
        Rule::HitsCaster,
        Rule::HitByCenter,
        Rule::SightFlanks,
        Rule::IgnoresWalls,
        Rule::SightEdge,
        Rule::SightFromCaster,
    ];
    check::known_flags("rules", row.rules, known.into_iter().map(|rule| rule as u32).sum())?;
    let has = |rule: Rule| row.rules & rule as u32 != 0;
    let sight = match (has(Rule::SightEdge), has(Rule::SightFlanks)) {
        (true, _) => Sight::Edge,
        (false, true) => Sight::Flanks,
        (false, false) => Sight::Center,
    };
    let mut rules = hitmask::Targeting::new()
        .order(order(check::code("order", row.order)?))
        .order_by(ValueKind::nth(row.order_by as usize)?)
        .hits_caster(has(Rule::HitsCaster))
        .hit_by(if has(Rule::HitByCenter) { HitBy::Center } else { HitBy::Body })
        .walls_block(!has(Rule::IgnoresWalls))
        .sight(sight);
    if has(Rule::SightFromCaster) {
        rules = rules.sight_from(SightFrom::Caster);
    }

    let all_kinds = (1 << limits::GROUP_KINDS) - 1;
    check::known_flags("same_group", row.same_group, all_kinds)?;
    check::known_flags("other_group", row.other_group, all_kinds)?;
    let kinds = |bits: u32| GroupKind::ALL.iter().filter(move |kind| bits >> kind.index() & 1 != 0);
    rules = kinds(row.same_group).fold(rules, |rules, &kind| rules.same_group(kind));
    rules = kinds(row.other_group).fold(rules, |rules, &kind| rules.other_group(kind));

    if let Some(limit) = given(row.given, MaxTargets, "max_targets", row.max_targets)? {
        rules = rules.max_targets(limit);
    }
    if let Some(limit) = given(row.given, Above, "above", row.above)? {
        rules = rules.above(limit)?;
    }
    if let Some(limit) = given(row.given, Below, "below", row.below)? {
        rules = rules.below(limit)?;
    }
    if let Some(bits) = given(row.given, WallLayers, "wall_layers", row.wall_layers)? {
        rules = rules.wall_layers(Layers::from_bits(bits));
    }
    if let Some(height) = nonzero_or_given(row.given, EyeHeight, row.eye_height) {
        rules = rules.eye_height(height)?;
    }
    Ok(rules)
}

fn order(code: Order) -> hitmask::Order {
    match code {
        Order::Any => hitmask::Order::Any,
        Order::Nearest => hitmask::Order::Nearest,
        Order::Farthest => hitmask::Order::Farthest,
        Order::Id => hitmask::Order::Id,
        Order::Random => hitmask::Order::Random,
        Order::Lowest => hitmask::Order::Lowest,
        Order::Highest => hitmask::Order::Highest,
    }
}
