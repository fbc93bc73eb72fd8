//! The filter on groups.

use crate::crowd::View;
use crate::groups::{Groups, Kinds};
use crate::limits::GROUP_KINDS;
use crate::query::Rules;
use crate::simd::{BLOCK, Ints, Lanes8, per_lane, set_bits};
use crate::{Query, Targeting};
use bytemuck::must_cast;

/// Beside the [`Kinds`]: a kind that every body shares, and one that none does.
const ALWAYS: u32 = 1 << GROUP_KINDS;
const NEVER: u32 = ALWAYS << 1;

/// A query's filters on groups, with the caster's groups already looked up.
#[derive(Clone, Copy)]
pub(super) struct GroupFilter<'a> {
    /// Each body's groups, indexed by slot.
    bodies: &'a [[u32; GROUP_KINDS]],
    /// The query's group of each kind, or 0 if it has none or several.
    query_groups: [u32; GROUP_KINDS],
    /// The kinds of which the query was given several groups.
    multi_kinds: Kinds,
    given: &'a Groups,
    caster: u32,
    /// A body must share a kind from each of these two sets, and none from `other`.
    same: [u32; 2],
    other: u32,
}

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
        let is_known = |caster| view.contains(caster) || view.removed.get(caster).is_some();
        self.needs_caster() && !self.caster.is_some_and(is_known)
    }
}

impl<'a> GroupFilter<'a> {
    #[inline(always)]
    pub fn of(view: View<'a>, query: &Query<'a>) -> Self {
        let Targeting { same_group, earlier_same_group, other_group, .. } = query.targeting;
        Self::new(view, query, [same_group, earlier_same_group, other_group])
    }

    /// A body must share one of the kinds `same` and one of `also_same`, where there are any, and none
    /// of `other`.
    #[inline(always)]
    pub fn new(view: View<'a>, query: &Query<'a>, [same, also_same, other]: [Kinds; 3]) -> Self {
        let column = &view.crowd().bodies.extras.groups;
        let given = query.groups;
        let caster = query.caster.and_then(|caster| view.with_ticks_back(0).slot(caster));
        let (mut query_groups, is_known) = match caster {
            Some(slot) => (*column.get_ref(slot as usize).unwrap_or(&[0; _]), true),
            None if (same | also_same | other) & !given.kinds == 0 => ([0; _], true),
            None => groups_of_removed(view, query).map_or(([0; _], false), |groups| (groups, true)),
        };
        let mut multi_kinds = 0;
        if given.kinds != 0 {
            let is_given = |kind: usize| given.kinds >> kind & 1 != 0;
            query_groups = std::array::from_fn(|kind| {
                multi_kinds |= Kinds::from(is_given(kind) && given.single[kind] == 0) << kind;
                if is_given(kind) { given.single[kind] } else { query_groups[kind] }
            });
        }
        let required = |kinds: Kinds| if kinds == 0 { ALWAYS } else { kinds.into() };
        Self {
            bodies: column.as_slice(),
            query_groups,
            multi_kinds,
            given,
            caster: caster.unwrap_or(u32::MAX),
            same: [if is_known { required(same) } else { NEVER }, required(also_same)],
            other: other.into(),
        }
    }

    /// Whether it needs the groups of a caster that is unknown. No body passes then.
    pub fn lacks_caster(&self) -> bool {
        self.same[0] == NEVER
    }

    #[inline(always)]
    pub fn passes<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V::Flags {
        let rows = per_lane(|lane| *self.bodies.get(slots[lane] as usize).unwrap_or(&[0; _]));
        let groups = lanes.transpose(must_cast(rows));
        let zero = lanes.int(0);
        let mut shared = lanes.int(ALWAYS);
        for (kind, (groups, &wanted)) in groups.iter().zip(&self.query_groups).enumerate() {
            let with_kind = shared | lanes.int(u32::from(wanted != 0) << kind);
            shared = with_kind.when(groups.to_ints().eq(lanes.int(wanted)), shared);
        }
        if self.multi_kinds != 0 {
            let kinds = shared_among_several(self.bodies, self.given, self.multi_kinds, slots);
            shared = shared | lanes.ints(kinds);
        }
        // The caster shares every kind with itself.
        let shared =
            lanes.int(NEVER - 1).when(lanes.ints(slots).eq(lanes.int(self.caster)), shared);
        (shared & lanes.int(self.same[0])).ne(zero)
            & (shared & lanes.int(self.same[1])).ne(zero)
            & (shared & lanes.int(self.other)).eq(zero)
    }
}

#[cold]
fn groups_of_removed(view: View, query: &Query) -> Option<[u32; GROUP_KINDS]> {
    view.removed.get(query.caster?).map(|(body, _)| body.groups)
}

/// For each body, those of `kinds` in which its group is among the given ones.
#[inline(never)]
fn shared_among_several(
    bodies: &[[u32; GROUP_KINDS]],
    given: &Groups,
    kinds: Kinds,
    slots: [u32; BLOCK],
) -> [u32; BLOCK] {
    let mut shared = [0; BLOCK];
    for kind in set_bits(kinds).map(|kind| kind % GROUP_KINDS) {
        let given = given.of_kind(kind);
        for (shared, &slot) in shared.iter_mut().zip(&slots) {
            let group = bodies.get(slot as usize).map_or(0, |groups| groups[kind]);
            *shared |= u32::from(given.binary_search(&group).is_ok()) << kind;
        }
    }
    shared
}
