//! The filter on groups. A body's groups of all four kinds are compared in one SIMD operation.

use crate::crowd::View;
use crate::groups::{Groups, Kinds};
use crate::limits::GROUP_KINDS;
use crate::query::Rules;
use crate::simd::{equal_lanes, set_bits};
use crate::{Query, Targeting};

/// A query's filters on groups, with the caster's groups already looked up.
#[derive(Clone, Copy)]
pub(super) struct GroupFilter<'a> {
    /// Each body's groups, indexed by slot.
    bodies: &'a [[u32; GROUP_KINDS]],
    /// The query's group of each kind, or 0 if it has none or several.
    query_groups: [u32; GROUP_KINDS],
    /// The kinds of which the query has exactly one group.
    single_kinds: Kinds,
    /// The kinds of which the query was given several groups.
    multi_kinds: Kinds,
    given: &'a Groups,
    caster: u32,
    /// A truth table: bit `s` is set if a body passes that shares exactly the set of kinds `s`.
    pass_table: u32,
}

/// Bit `b` of entry `a` is set if the sets of kinds `a` and `b` intersect.
const OVERLAPPING: [u32; 1 << GROUP_KINDS] = {
    let mut table = [0; 1 << GROUP_KINDS];
    let mut pair = 0;
    while pair < table.len() * table.len() {
        let one = pair / table.len();
        let other = pair % table.len();
        table[one] |= ((one & other != 0) as u32) << other;
        pair += 1;
    }
    table
};

impl Query<'_> {
    /// Whether a filter needs groups that only the caster can give.
    #[inline]
    fn needs_caster(&self) -> bool {
        let of_rules = self.rules.map_or(0, Rules::group_kinds);
        (self.targeting.group_kinds() | of_rules) & !self.groups.kinds != 0
    }

    /// Whether the query needs a caster's groups, but has no caster or one removed over a tick ago.
    #[inline]
    pub(crate) fn lacks_groups(&self, view: View) -> bool {
        self.needs_caster() && self.caster.and_then(|caster| view.last_known(caster)).is_none()
    }
}

impl<'a> GroupFilter<'a> {
    /// `None` if no body can pass.
    #[inline(always)]
    pub fn of(view: View<'a>, query: &Query<'a>) -> Option<Self> {
        let Targeting { same_group, earlier_same_group, other_group, .. } = query.targeting;
        Self::new(view, query, [same_group, earlier_same_group, other_group])
    }

    /// A body must share one of the kinds `same` and one of `also_same`, where there are any, and none
    /// of `other`.
    #[inline(always)]
    pub fn new(
        view: View<'a>,
        query: &Query<'a>,
        [same, also_same, other]: [Kinds; 3],
    ) -> Option<Self> {
        let column = &view.crowd().bodies.extras.groups;
        let given = query.groups;
        let caster = query.caster.and_then(|caster| view.with_ticks_back(0).slot(caster));
        let mut query_groups = match caster {
            Some(slot) => column.get(slot as usize),
            None if (same | also_same | other) & !given.kinds != 0 => {
                view.last_known(query.caster?)?.groups
            }
            None => [0; _],
        };
        let caster = caster.unwrap_or(u32::MAX);
        let mut multi_kinds = 0;
        for kind in set_bits(given.kinds).map(|kind| kind % GROUP_KINDS) {
            query_groups[kind] = given.single[kind];
            multi_kinds |=
                Kinds::from(query_groups[kind] == 0 && !given.of_kind(kind).is_empty()) << kind;
        }
        let sharing = |kinds: Kinds| OVERLAPPING[usize::from(kinds) % OVERLAPPING.len()];
        let required = |kinds: Kinds| if kinds == 0 { u32::MAX } else { sharing(kinds) };
        let pass_table = required(same) & required(also_same) & !sharing(other);
        let single_kinds = !equal_lanes(query_groups, [0; _]);
        Some(Self {
            bodies: column.as_slice(),
            query_groups,
            single_kinds,
            multi_kinds,
            given,
            caster,
            pass_table,
        })
    }

    #[inline(always)]
    pub fn passes(&self, slot: u32) -> bool {
        let body_groups = *self.bodies.get(slot as usize).unwrap_or(&[0; _]);
        let mut shared = equal_lanes(body_groups, self.query_groups) & self.single_kinds;
        for kind in set_bits(self.multi_kinds).map(|kind| kind % GROUP_KINDS) {
            let is_given = self.given.of_kind(kind).binary_search(&body_groups[kind]).is_ok();
            shared |= Kinds::from(is_given) << kind;
        }
        // The caster shares every kind with itself.
        let shared = if slot == self.caster { (1 << GROUP_KINDS) - 1 } else { shared };
        self.pass_table.wrapping_shr(shared.into()) & 1 != 0
    }
}
