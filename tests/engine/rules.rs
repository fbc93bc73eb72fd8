//! All the rules on whom a skill hits at once, in every way of asking, against a plain list.

use crate::chance::{Chance, property};
use crate::plain::Actor;
use crate::plain::wish::{Scene, Wish, ask_in_every_way};
use crate::stage::ms;
use hitmask::{Crowd, GroupKind, Map, ValueKind, Wall};
use std::cell::Cell;

struct Zone {
    crowd: Crowd,
    actors: Vec<Actor>,
    walls: Vec<Wall>,
    centre: [f32; 2],
    spread: f32,
}

impl Zone {
    fn new(chance: &mut Chance, bodies: u64, spread: f32, walls: u64) -> Self {
        let (centre, mut crowd) = (chance.origin(), Crowd::new());
        let walls: Vec<_> = (0..walls).map(|id| chance.wall(id, centre, 25.0)).collect();
        let (doors, fixed) = walls.split_at(walls.len() / 4);
        crowd.set_map(Map::new(fixed.iter().copied()).unwrap());
        doors.iter().for_each(|&door| crowd.add_door(door).unwrap());
        let mut zone = Self { crowd, actors: Vec::new(), walls, centre, spread };
        (0..bodies).for_each(|id| zone.spawn(chance, id));
        zone
    }

    /// The first few stand among the walls.
    fn spawn(&mut self, chance: &mut Chance, number: u64) {
        let spread = if number < 50 { self.spread.min(25.0) } else { self.spread };
        let body =
            chance.full_body(number.wrapping_mul(0x9E37_79B9_7F4A_7C15), self.centre, spread);
        let parts = if chance.one_in(15) { chance.parts() } else { Vec::new() };
        self.actors.push(Actor::insert(&mut self.crowd, body, parts));
    }

    /// Everything that can be written in bulk, for all bodies.
    fn stir(&mut self, chance: &mut Chance) {
        let kind = chance.pick(ValueKind::ALL);
        for Actor { body, .. } in &mut self.actors {
            body.position = chance.on_grid(body.position, 0.6);
            *body = body.value(kind, chance.whole(50)).facing_deg(chance.degrees());
            body.elevation = chance.whole(4);
        }
        let column =
            |cell: &dyn Fn(&Actor) -> f32| self.actors.iter().map(cell).collect::<Vec<_>>();
        let (handles, positions): (Vec<_>, Vec<_>) =
            self.actors.iter().map(|actor| (actor.handle, actor.body.position)).unzip();
        let crowd = &mut self.crowd;
        crowd.set_values(kind, &handles, &column(&|actor| actor.body.get_value(kind))).unwrap();
        crowd.set_facings_deg(&handles, &column(&|actor| actor.body.facing_deg)).unwrap();
        crowd.set_elevations(&handles, &column(&|actor| actor.body.elevation)).unwrap();
        crowd.walk_columns(&handles, &positions).unwrap();
    }

    fn change_one(&mut self, chance: &mut Chance, number: u64) {
        let (which, crowd) = (chance.below(self.actors.len()), &mut self.crowd);
        let Actor { handle, body, parts, .. } = &mut self.actors[which];
        let (kind, group) = (chance.pick(GroupKind::ALL), chance.below(3) as u32);
        *body = body.group(kind, group).height(chance.below(4) as f32).radius(chance.size(2.0));
        *parts = if chance.one_in(4) { chance.parts() } else { Vec::new() };
        crowd.set_group(*handle, kind, group).unwrap();
        crowd.set_parts(*handle, parts).unwrap();
        crowd.set_height(*handle, body.height).unwrap();
        crowd.set_radius(*handle, body.radius).unwrap();
        assert!(crowd.parts(*handle).eq(parts.iter().copied()));
        if chance.one_in(2) {
            assert_eq!(crowd.remove(*handle), Ok(*body));
            self.actors.swap_remove(which);
            self.spawn(chance, number);
        }
    }

    fn ask(&mut self, chance: &mut Chance, count: usize, has_ticked: bool) -> usize {
        let (actors, walls) = (&self.actors[..], &self.walls[..]);
        let wish = |number| {
            let caster = &actors[chance.below(actors.len().min(50))];
            let target = &actors[chance.below(actors.len())];
            let wish = Wish::new(chance, caster, target);
            let wish = if number == 0 { wish.everywhere(9.0 * self.spread) } else { wish };
            (wish, Scene { actors, walls, caster })
        };
        let wishes: Vec<_> = (0..count).map(wish).collect();
        ask_in_every_way(&mut self.crowd, &wishes, has_ticked.then_some(ms(0)))
    }
}

#[test]
fn every_rule_holds_in_every_way_of_asking() {
    let compared = Cell::new(0);
    property(25, |chance| {
        let (spread, walls) = (chance.pick(&[4.0, 25.0, 60.0]), chance.pick(&[0, 12, 60]));
        let mut zone = Zone::new(chance, 150, spread, walls);
        for round in 1..4 {
            zone.stir(chance);
            (0..20).for_each(|number| zone.change_one(chance, 1_000 * round + number));
            let has_ticked = round != 2;
            if has_ticked {
                zone.crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
            }
            compared.set(compared.get() + zone.ask(chance, 12, has_ticked));
        }
    });
    assert!(compared.get() > 5_000, "only {compared:?} hits");
}

/// Just after most of so many bodies were written at once, the index holds none of their positions.
#[test]
fn every_rule_holds_in_a_huge_crowd_after_a_bulk_write() {
    let chance = &mut Chance::new(14);
    let mut zone = Zone::new(chance, 270_000, 800.0, 12);
    zone.crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    zone.stir(chance);
    (0..50).for_each(|number| zone.change_one(chance, 300_000 + number));
    let during = zone.ask(chance, 12, false);
    zone.crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    assert!(during + zone.ask(chance, 12, true) > 5_000);
}
