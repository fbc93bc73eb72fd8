//! The rule on groups. A body's groups of all four kinds are compared in one vector.

use crate::Query;
use crate::crowd::View;
use crate::groups::{Groups, Kinds};
use crate::limits::GROUP_KINDS;
use crate::simd::{equal_lanes, set_bits};

/// A query's filters on groups, with what they compare against looked up.
#[derive(Clone, Copy)]
pub(super) struct GroupFilter<'a> {
    /// By slot.
    bodies: &'a [[u32; GROUP_KINDS]],
    /// The cast's one group of each kind, and the kinds of which it has one.
    own: [u32; GROUP_KINDS],
    known: Kinds,
    /// The kinds of which it was given several.
    several: Kinds,
    given: &'a Groups,
    caster: u32,
    /// A bit for each set of kinds: whether a body passes that shares just those.
    passing: u32,
}

/// For each set of kinds, a bit for each set that has one in common with it.
const OVERLAPPING: [u32; 1 << GROUP_KINDS] = {
    let (mut table, mut pair) = ([0; 1 << GROUP_KINDS], 0);
    while pair < table.len() * table.len() {
        let (one, other) = (pair / table.len(), pair % table.len());
        table[one] |= ((one & other != 0) as u32) << other;
        pair += 1;
    }
    table
};

impl Query<'_> {
    /// Whether a filter needs groups that only the caster can give.
    #[inline(always)]
    pub(crate) fn needs_caster(&self) -> bool {
        self.targeting.group_kinds() & !self.groups.kinds != 0
    }

    /// Whether that caster is missing, or has been gone for more than a tick.
    pub(crate) fn lacks_groups(&self, view: View) -> bool {
        self.needs_caster() && self.caster.and_then(|caster| view.last_known(caster)).is_none()
    }
}

impl<'a> GroupFilter<'a> {
    /// `None` if nobody can pass.
    #[inline(always)]
    pub fn of(view: View<'a>, query: &Query<'a>) -> Option<Self> {
        let (column, given) = (&view.crowd().bodies.extras.groups, query.groups);
        let caster = query.caster.and_then(|caster| view.with_ticks_back(0).slot(caster));
        let mut own = match caster {
            Some(slot) => column.get(slot as usize),
            None if query.needs_caster() => view.last_known(query.caster?)?.groups,
            None => [0; _],
        };
        let caster = caster.unwrap_or(u32::MAX);
        let mut several = 0;
        for kind in set_bits(given.kinds).map(|kind| kind % GROUP_KINDS) {
            own[kind] = given.single[kind];
            several |= Kinds::from(own[kind] == 0 && !given.of_kind(kind).is_empty()) << kind;
        }
        let sharing = |kinds: Kinds| OVERLAPPING[usize::from(kinds) % OVERLAPPING.len()];
        let required = |kinds: Kinds| if kinds == 0 { u32::MAX } else { sharing(kinds) };
        let targeting = &query.targeting;
        let passing = required(targeting.same_group)
            & required(targeting.earlier_same_group)
            & !sharing(targeting.other_group);
        let known = !equal_lanes(own, [0; _]);
        Some(Self { bodies: column.as_slice(), own, known, several, given, caster, passing })
    }

    #[inline(always)]
    pub fn passes(&self, slot: u32) -> bool {
        let theirs = *self.bodies.get(slot as usize).unwrap_or(&[0; _]);
        let mut shared = equal_lanes(theirs, self.own) & self.known;
        for kind in set_bits(self.several).map(|kind| kind % GROUP_KINDS) {
            let is_given = self.given.of_kind(kind).binary_search(&theirs[kind]).is_ok();
            shared |= Kinds::from(is_given) << kind;
        }
        // The caster shares every kind with itself.
        let shared = if slot == self.caster { (1 << GROUP_KINDS) - 1 } else { shared };
        self.passing.wrapping_shr(shared.into()) & 1 != 0
    }
}
