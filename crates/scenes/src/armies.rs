//! The sides of a real zone: who belongs to which, and whom a skill is for.

use crate::random::Random;
use crate::skill::{Audience, Order, Skill};
use crate::{Body, Span};

/// What makes a scene a real zone.
///
/// Its clusters are fronts that march across the map. Bodies have a faction, a guild and flags,
/// by default all as layers. Casts have a caster and filter on those, and some have a cap.
#[derive(Clone, Debug, PartialEq)]
pub struct Armies {
    /// How many guilds there are. Each lies within one faction.
    pub guilds: u32,
    /// How far a front marches in a tick.
    pub march: f32,
    /// The share of bodies whose flags are drawn anew at each tick.
    pub flag_change_share: f32,
    /// The share of skills that have a cap.
    pub capped_share: f32,
    /// If set, guilds are groups instead of layers, and skills go by those instead of by factions.
    pub parties: Option<Parties>,
    /// If set, casts are rewound.
    pub lag: Option<Lag>,
    /// Whether the map is covered with [`rooms`](crate::rooms), whose walls block every skill.
    /// Bodies pass through them.
    pub has_walls: bool,
}

/// Bodies have a guild and a party as groups, and health. Each party lies within one faction, and
/// mixes its guilds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parties {
    /// How many bodies a party has.
    pub size: u32,
    /// The share of bodies whose health is drawn anew at each tick.
    pub health_change_share: f32,
}

/// Casts see the bodies where they were a moment ago: between two ticks, on a straight line. A new
/// body stands still for the whole tick in which it spawns, and cannot be hit before that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lag {
    /// How much of the past the server keeps, at one frame a [`TICK`](crate::TICK).
    pub history_ms: u16,
    /// Each cast is rewound by a whole number of milliseconds, from 0 to this.
    pub max_ms: u16,
}

impl Default for Armies {
    fn default() -> Self {
        Self {
            guilds: 48,
            march: 0.15,
            flag_change_share: 0.01,
            capped_share: 0.5,
            parties: None,
            lag: None,
            has_walls: false,
        }
    }
}

const CAPS: [usize; 7] = [1, 3, 5, 5, 8, 10, 20];

pub(crate) const HEALTH: Span = [0.0, 100.0];
/// The cap of a guild heal.
const GUILD_HEAL_CAP: usize = 3;

const DEAD: u64 = 1 << Armies::FACTIONS;
const HIDDEN: u64 = DEAD << 1;
/// No skill filters on this flag, as with most of a server's flags.
const MOUNTED: u64 = DEAD << 2;
/// Each flag, and the share of bodies that have it.
const FLAGS: [(u64, f32); 3] = [(DEAD, 0.08), (HIDDEN, 0.04), (MOUNTED, 0.2)];

const FIRST_GUILD: u32 = 8;
const GUILD_LAYERS: u64 = u64::MAX << FIRST_GUILD;

impl Armies {
    /// How many factions there are. They are the lowest layers.
    pub const FACTIONS: u32 = 3;
    /// The layers of all factions. A body is in exactly one, and so are its successors.
    pub const FACTION_LAYERS: u64 = (1 << Self::FACTIONS) - 1;
    pub(crate) const MAX_GUILDS: u32 = GUILD_LAYERS.count_ones();

    /// Returns a generator of bodies, of which only the layers, groups and health are set.
    pub(crate) fn body_generator(&self) -> impl FnMut(&mut Random) -> Body {
        let mut faction_sizes = [0; Self::FACTIONS as usize];
        move |rng| {
            let guild = rng.below(self.guilds as usize) as u32;
            let faction = guild % Self::FACTIONS;
            let layers = with_new_flags(1 << faction, rng);
            let Some(parties) = self.parties else {
                return Body { layers: layers | 1 << (FIRST_GUILD + guild), ..Body::default() };
            };
            let party = faction_sizes[faction as usize] / parties.size * Self::FACTIONS + faction;
            faction_sizes[faction as usize] += 1;
            let health = rng.within(HEALTH);
            Body { layers, guild: guild + 1, party: party + 1, health, ..Body::default() }
        }
    }

    /// Gives the skills their caps, their audiences and their rule on walls.
    pub(crate) fn adapt(&self, skills: &mut [Skill], rng: &mut Random) {
        let capped = (skills.len() as f32 * self.capped_share).round() as usize;
        rng.choose(capped, skills.len(), |rng, skill| {
            skills[skill].max_targets = Some(*rng.pick(&CAPS));
        });
        for (number, skill) in skills.iter_mut().enumerate() {
            skill.walls_block = self.has_walls;
            if self.parties.is_some() {
                skill.audience = match Purpose::of(number) {
                    Purpose::HelpSide => Audience::Party,
                    Purpose::HelpGuild => Audience::Guild,
                    Purpose::Attack => Audience::Strangers,
                };
            }
            if skill.audience == Audience::Guild {
                skill.order = Order::LowestHealth;
                skill.max_targets = Some(GUILD_HEAL_CAP);
            }
        }
    }

    /// The `any_of` and `none_of` of a skill that a body with these layers casts.
    pub(crate) fn skill_filter(&self, skill: usize, layers: u64) -> (u64, u64) {
        let (any_of, none_of) = match Purpose::of(skill) {
            Purpose::HelpSide => (layers & Self::FACTION_LAYERS, DEAD),
            Purpose::HelpGuild => (layers & GUILD_LAYERS, DEAD),
            Purpose::Attack => attack_filter(layers),
        };
        (if self.parties.is_some() { Self::FACTION_LAYERS } else { any_of }, none_of)
    }
}

enum Purpose {
    /// The faction, or the party if there are any.
    HelpSide,
    HelpGuild,
    Attack,
}

impl Purpose {
    fn of(skill: usize) -> Self {
        match skill % 8 {
            0 => Self::HelpSide,
            1 => Self::HelpGuild,
            _ => Self::Attack,
        }
    }
}

pub(crate) fn with_new_flags(layers: u64, rng: &mut Random) -> u64 {
    FLAGS.into_iter().fold(
        layers,
        |layers, (flag, share)| {
            if rng.chance(share) { layers | flag } else { layers & !flag }
        },
    )
}

/// The `any_of` and `none_of` of an attack by a body with these layers.
pub(crate) fn attack_filter(layers: u64) -> (u64, u64) {
    (Armies::FACTION_LAYERS & !layers, DEAD | HIDDEN)
}

/// The `any_of` and `none_of` of a view.
pub(crate) const VIEW_FILTER: (u64, u64) = (Armies::FACTION_LAYERS, HIDDEN);
