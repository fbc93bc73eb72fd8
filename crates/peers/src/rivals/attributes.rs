//! What a real zone's filters and orders read of a body, and the filters themselves.

use super::collect::keep_if;
use super::store::Layers;
use hitmask_scenes::{Area, Armies, Audience, Body, Cast, FlagChange, HealthChange, Shot};

/// The bodies' attributes, each indexed by body number.
pub struct Attributes {
    layers: Vec<u64>,
    groups: Vec<Groups>,
    health: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Groups {
    guild: u32,
    party: u32,
}

#[derive(Clone, Copy)]
pub struct Filter {
    any_of: u64,
    none_of: u64,
    /// The caster's number, or `u32::MAX` for none.
    caster: u32,
    audience: Audience,
}

impl Filter {
    #[inline(always)]
    pub fn of_cast(&Cast { any_of, none_of, caster, .. }: &Cast, audience: Audience) -> Self {
        Self { any_of, none_of, caster: caster.unwrap_or(u32::MAX), audience }
    }

    #[inline(always)]
    pub fn of_area(&Area { any_of, none_of, carrier, .. }: &Area) -> Self {
        Self { any_of, none_of, caster: carrier, audience: Audience::Anyone }
    }

    #[inline(always)]
    pub fn of_shot(&Shot { any_of, none_of, .. }: &Shot) -> Self {
        Self { any_of, none_of, caster: u32::MAX, audience: Audience::Anyone }
    }
}

impl Attributes {
    pub fn new(bodies: &[Body]) -> Self {
        Self {
            layers: bodies.iter().map(|body| body.layers).collect(),
            groups: bodies
                .iter()
                .map(|&Body { guild, party, .. }| Groups { guild, party })
                .collect(),
            health: bodies.iter().map(|body| body.health).collect(),
        }
    }

    #[inline]
    pub fn update(&mut self, flags: &[FlagChange], health: &[HealthChange]) {
        flags.iter().for_each(|change| self.layers[change.body as usize] = change.layers);
        health.iter().for_each(|change| self.health[change.body as usize] = change.health);
    }

    /// The layers to ask a store for.
    #[inline(always)]
    pub fn stored_in(&self, filter: Filter, layers: Layers) -> u64 {
        match (layers, filter.any_of & Armies::FACTION_LAYERS, filter.audience) {
            (Layers::Together, ..) => 1,
            // The filter asks for the caster's guild or party, which lies within the caster's
            // faction.
            (_, 0, _) | (_, _, Audience::Guild | Audience::Party) => {
                self.layers[filter.caster as usize] & Armies::FACTION_LAYERS
            }
            (_, factions, _) => factions,
        }
    }

    /// Whether a body passes, its groups aside.
    #[inline(always)]
    pub fn admits(&self, filter: Filter, body: u32) -> bool {
        let layers = self.layers[body as usize];
        (layers & filter.any_of != 0) & (layers & filter.none_of == 0) & (body != filter.caster)
    }

    /// Moves the items whose bodies pass to the front, and returns their number. Each audience has
    /// a loop of its own.
    #[inline(always)]
    pub fn keep<T: Copy>(&self, filter: Filter, items: &mut [T], body: fn(T) -> u32) -> usize {
        let admits = |item| self.admits(filter, body(item));
        if filter.audience == Audience::Anyone {
            return keep_if(items, admits);
        }
        let (own, of) =
            (self.groups[filter.caster as usize], |item| self.groups[body(item) as usize]);
        match filter.audience {
            // Few are in the caster's group, so the branch is predicted.
            Audience::Party => keep_if(items, |item| of(item).party == own.party && admits(item)),
            Audience::Guild => keep_if(items, |item| of(item).guild == own.guild && admits(item)),
            _ => keep_if(items, |item| {
                let Groups { guild, party } = of(item);
                (guild != own.guild) & (party != own.party) & admits(item)
            }),
        }
    }

    /// A key that sorts the body with the least health first.
    #[inline(always)]
    pub fn health_key(&self, body: u32) -> u64 {
        u64::from(self.health[body as usize].to_bits()) << 32 | u64::from(body)
    }
}
