//! The sides of a real zone: who belongs to which, and whom a skill is for.

use crate::dice::Dice;
use crate::skill::Skill;

/// What makes a scene a real zone.
///
/// Its clusters are fronts that march across the map. Bodies have a faction, a guild and flags,
/// all as layers. Casts have a caster and filter on those, and some have a cap.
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
}

impl Default for Armies {
    fn default() -> Self {
        Self { guilds: 48, march: 0.15, flag_change_share: 0.01, capped_share: 0.5 }
    }
}

const CAPS: [usize; 7] = [1, 3, 5, 5, 8, 10, 20];

const DEAD: u64 = 1 << Armies::FACTIONS;
const HIDDEN: u64 = DEAD << 1;
/// No skill asks for this one, as none does for most of a server's flags.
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
    pub(crate) const MOST_GUILDS: u32 = GUILD_LAYERS.count_ones();

    /// The layers of a new body.
    pub(crate) fn enlist(&self, dice: &mut Dice) -> u64 {
        let guild = dice.below(self.guilds as usize) as u32;
        with_new_flags(1 << (guild % Self::FACTIONS) | 1 << (FIRST_GUILD + guild), dice)
    }

    pub(crate) fn deal_caps(&self, skills: &mut [Skill], dice: &mut Dice) {
        let capped = (skills.len() as f32 * self.capped_share).round() as usize;
        dice.choose(capped, skills.len(), |dice, skill| {
            skills[skill].max_targets = Some(*dice.pick(&CAPS));
        });
    }
}

pub(crate) fn with_new_flags(layers: u64, dice: &mut Dice) -> u64 {
    FLAGS.into_iter().fold(layers, |layers, (flag, share)| match dice.chance(share) {
        true => layers | flag,
        false => layers & !flag,
    })
}

/// The `any_of` and `none_of` of an attack by a body with these layers.
pub(crate) fn attack_filter(layers: u64) -> (u64, u64) {
    (Armies::FACTION_LAYERS & !layers, DEAD | HIDDEN)
}

/// As [`attack_filter`], but of every eight skills one helps the faction, and one the guild.
pub(crate) fn skill_filter(skill: usize, layers: u64) -> (u64, u64) {
    match skill % 8 {
        0 => (layers & Armies::FACTION_LAYERS, DEAD),
        1 => (layers & GUILD_LAYERS, DEAD),
        _ => attack_filter(layers),
    }
}
