//! Hashes that identify a skill or a map.
//!
//! A fingerprint hashes the name and value of each key that is not at its default, so adding a key
//! in a later release changes no fingerprint. Stored snapshots contain fingerprints, so no line
//! here may change its meaning. In version 1, walls, sweeping and climbing were off unless a skill
//! asked for them.

use crate::Triangle;
use crate::geometry::sweep::SizeChange;
use crate::geometry::{Form, Piece};
use crate::query::{NO_CAP, Rules, given};
use crate::skill::{Copies, Definition, Motion, Moving, Pulses, Route, Then};
use crate::{FilterTable, Layers, Map, Order, Skill, Targeting, Wall};
use serde::Serialize;
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
struct Keys(Vec<u8>);

impl Keys {
    fn add(&mut self, name: &str, value: impl Serialize) {
        // Writing to a vector cannot fail.
        self.0 =
            postcard::to_extend(&(name, value), std::mem::take(&mut self.0)).unwrap_or_default();
    }

    fn unless<T: Serialize + PartialEq>(&mut self, default: T, name: &str, value: T) {
        if value != default {
            self.add(name, value);
        }
    }

    /// Adds a key unless its value is 0, false or `None`.
    fn set<T: Serialize + PartialEq + Default>(&mut self, name: &str, value: T) {
        self.unless(T::default(), name, value);
    }

    fn take_hash(&mut self) -> u64 {
        let hash = xxh3_64(&self.0);
        self.0.clear();
        hash
    }

    fn piece(&mut self, Piece { form, turn_deg, offset }: &Piece) {
        match form {
            Form::Round { inner, outer, angle_deg } => self.add("round", (inner, outer, angle_deg)),
            Form::Bar { length, width, back, rounding } => {
                self.add("bar", (length, width, back, rounding))
            }
            Form::Polygon(rings) => self.add("polygon", &rings[..]),
        }
        self.set("turn_deg", *turn_deg);
        self.set("offset", *offset);
    }

    fn targeting(&mut self, targeting: &Targeting, is_version_1: bool) {
        let Targeting {
            layers,
            above,
            below,
            max_targets,
            hops,
            hop_range,
            approaches,
            same_group,
            other_group,
            earlier_same_group,
            order,
            order_by,
            hop_order,
            hop_revisit,
            hop_elevation,
            hit_by,
            hits_caster,
            walls_block,
            sight,
            sight_from,
            wall_layers: _,
            eye_height: _,
            given: _,
        } = *targeting;
        layers.any_of().iter().for_each(|set| self.add("any_of", Some(set.bits())));
        self.set("all_of", layers.all_of.bits());
        self.set("none_of", layers.none_of.bits());
        self.unless([f32::INFINITY; 2], "elevation", [above, below]);
        self.unless(NO_CAP, "max_targets", max_targets);
        self.set("hops", (hops, hop_range));
        approaches.into_iter().for_each(|side| self.unless([0.0, 360.0], "approach", side));
        self.set("groups", [same_group, other_group]);
        self.set("earlier_same_group", earlier_same_group);
        // In flight, `Order::Any` behaves as `Order::Nearest`, so the two hash alike.
        let code = |order| if order == Order::Nearest { 0 } else { order as u8 };
        self.set("order", code(order));
        self.set("order_by", order_by.index() as u8);
        self.set("hop_order", code(hop_order));
        self.set("hop_revisit", hop_revisit as u8);
        self.set("hop_elevation", hop_elevation as u8);
        self.set("hit_by", hit_by as u8);
        self.set("hits_caster", hits_caster);
        self.set("walls", walls_block && (!is_version_1 || targeting.has(given::WALLS)));
        self.set("sight", sight as u8);
        self.set("sight_from", sight_from as u8);
        self.set("wall_layers", targeting.get_wall_layers().map(Layers::bits));
        self.set("eye_height", targeting.get_eye_height());
    }

    fn pulses(&mut self, pulses: &Pulses, is_version_1: bool) {
        let Pulses {
            intervals,
            period: _,
            lasts,
            rehit,
            rehit_after,
            max_per_test,
            end_scale,
            scale_per_hit,
            swept,
            exit_margin,
        } = pulses;
        self.set("exit_margin", *exit_margin);
        self.set("intervals", &intervals[..]);
        self.set("lasts", *lasts);
        self.set("rehit", (*rehit as u8, *rehit_after));
        self.unless(NO_CAP, "max_per_test", *max_per_test);
        self.unless([1.0; 2], "scales", [*end_scale, *scale_per_hit]);
        self.set("swept", if is_version_1 { *swept == Some(true) } else { pulses.is_swept() });
    }

    fn moving(
        &mut self,
        Moving {
            route,
            size_change,
            speed,
            ramp,
            hits_path,
            climbs,
            bounces,
            rehit,
            rehit_after,
            interval_ends,
        }: &Moving,
        is_version_1: bool,
    ) {
        match route {
            Route::Straight { range } => self.add("straight", range),
            Route::Front { depth: _ } => {}
            Route::Curve(curve) => self.add("curve", &curve.controls),
            Route::Homing { range, flies_on } => self.add("homing", (range, flies_on)),
            Route::Swing { degrees } => self.add("swing", degrees),
        }
        match size_change {
            SizeChange::Rigid => {}
            SizeChange::Widening(radii) => self.add("widening", radii),
            SizeChange::Front(radii) => self.add("front", radii),
        }
        self.add("speed", speed);
        self.set("acceleration", *ramp);
        self.set("hits_path", *hits_path);
        self.set("climbs", *climbs == Some(true));
        self.set("level", *climbs == Some(false) && !is_version_1);
        self.set("bounces", *bounces);
        self.set("rehit", (*rehit as u8, *rehit_after));
        self.set("interval_ends", &interval_ends[..]);
    }

    fn table(&mut self, name: &str, table: &FilterTable) {
        let FilterTable { layers, same_group, other_group, value_kinds: _, bounds } = table;
        self.add(name, (layers.all_of.bits(), layers.none_of.bits(), same_group, other_group));
        layers.any_of().iter().for_each(|set| self.add("table_any_of", set.bits()));
        for (kind, &bounds) in bounds.iter().enumerate() {
            self.unless(
                (kind as u8, [f32::NEG_INFINITY, f32::INFINITY]),
                "bounds",
                (kind as u8, bounds),
            );
        }
    }

    fn rules(&mut self, rules: &Rules) {
        let Rules { only, prefer, hits_target, cap_counts, approaches, for_hops } = rules;
        only.iter().for_each(|table| self.table("only", table));
        prefer.iter().for_each(|table| self.table("prefer", table));
        cap_counts.iter().for_each(|table| self.table("cap_counts", table));
        for_hops
            .iter()
            .flat_map(|rules| &rules.only)
            .for_each(|table| self.table("hop_filter", table));
        self.set("hits_target", *hits_target as u8);
        self.set("approaches", &approaches[..]);
    }
}

/// A skill's address, which its clones share.
pub(super) type Identity = *const Definition;

pub(super) fn identity(skill: &Skill) -> Identity {
    std::sync::Arc::as_ptr(&skill.0)
}

/// Memoises fingerprints, since many skills may start the same one. It is keyed by address, so the
/// skills must outlive it.
#[derive(Default)]
pub(super) struct Fingerprints {
    known: HashMap<Identity, u64>,
    is_version_1: bool,
}

impl Fingerprints {
    pub fn new(is_version_1: bool) -> Self {
        Self { known: HashMap::new(), is_version_1 }
    }

    /// A skill's fingerprint, which covers the skills that it starts but not its number.
    pub fn of(&mut self, skill: &Skill) -> u64 {
        if let Some(&known) = self.known.get(&identity(skill)) {
            return known;
        }
        let Definition {
            shape,
            has_shape,
            targeting,
            rules,
            number: _,
            windup,
            hop_delay,
            hop_speed,
            motion,
            at,
            follow,
            to,
            placed_in_sight,
            is_passive,
            copies,
            then,
            needs: _,
            source: _,
        } = &*skill.0;
        let mut keys = Keys::default();
        shape.pieces().iter().filter(|_| *has_shape).for_each(|piece| keys.piece(piece));
        keys.targeting(targeting, self.is_version_1);
        rules.iter().for_each(|rules| keys.rules(rules));
        match motion {
            Motion::Still(pulses) => keys.pulses(pulses, self.is_version_1),
            Motion::Locked { speed } => keys.add("locked", speed),
            Motion::Moving(moving) => keys.moving(moving, self.is_version_1),
        }
        keys.set("passive", *is_passive);
        keys.set("windup", *windup);
        keys.set("hop_time", (*hop_delay, *hop_speed));
        keys.set("at", (*at as u8, *follow as u8));
        keys.set("to", to.map(|to| to as u8));
        keys.unless(true, "placed_in_sight", *placed_in_sight);
        let Copies { count, every, forward, first_deg, turn_deg, share_hits, scatter, spread_deg } =
            *copies;
        keys.set("copies", (count - 1, every, forward, first_deg, turn_deg, share_hits));
        keys.set("scatter", [scatter, spread_deg]);
        for Then { skill, on, shares_hits, delay } in then {
            keys.add("then", (self.of(skill), *on as u8, delay));
            keys.set("shares_hits", *shares_hits);
        }
        *self.known.entry(identity(skill)).or_insert(keys.take_hash())
    }
}

/// A map's fingerprint, which does not depend on the order of its walls.
pub(super) fn of_map(map: &Map) -> u64 {
    let mut keys = Keys::default();
    let of_wall = |Wall { id, from, to, layers, bottom, top }| {
        keys.add("wall", (id, from, to));
        keys.set("layers", layers.bits());
        keys.unless([f32::NEG_INFINITY, f32::INFINITY], "bounds", [bottom, top]);
        keys.take_hash()
    };
    let mut mesh_keys = Keys::default();
    let of_triangle = |Triangle { id, corners, layers }| {
        mesh_keys.add("triangle", (id, corners, layers.bits()));
        mesh_keys.take_hash()
    };
    map.sum_of_hashes(of_wall, of_triangle).wrapping_add(map.clearance().to_bits().into())
}
