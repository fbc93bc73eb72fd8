//! Stage 3: the filters on whom a query may hit. Each is written once, for eight bodies at a time.
//!
//! To add one, give [`Filter`] a variant, and say below when it applies, which bodies pass, and
//! which verdict `explain` gives. Every kind of query then has it.

use super::Search;
use super::approach::{degrees_outside_approach, keep_by_approach};
use super::groups::GroupFilter;
use super::lane_filter::passes_layers;
use super::sieve::{Hits, Sieve, one_by_one};
use super::sight::hiding_wall;
use super::single::{keep_touched, outside_by};
use super::tables::TableTest;
use crate::crowd::{Gather, View};
use crate::query::Rules;
use crate::simd::{Flags, Ints, Lanes8, Scalar, set_bits, with_lanes};
use crate::{HitsTarget, Query, Targeting, Verdict};
use bytemuck::Contiguous;
use std::ops::{BitAnd, BitOr, Not};

/// In the order in which [`Verdict`] lists them.
#[derive(Clone, Copy, Contiguous)]
#[repr(u8)]
pub(crate) enum Filter {
    Caster,
    Layers,
    Groups,
    /// A skill's bounds on values, and a hop's own filter.
    Table,
    /// A skill may spare its target, or hit it untouched.
    Target,
    Elevation,
    Except,
    /// A body with parts must be touched in one of its discs, not just in its bounding circle.
    Parts,
    Approach,
    Sight,
}

/// A set of [`Filter`]s, as bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Filters(u16);

impl Filters {
    pub const NONE: Self = Self(0);
    /// The filters that do not depend on the query's position in the plane.
    pub const POSITION_INDEPENDENT: Self = Self(Filter::Parts.only().0 - 1);

    /// The query's filters that the overlap stage does not apply.
    #[inline(always)]
    pub fn after_overlap(view: View, query: &Query) -> Self {
        Self::after_overlap_for(view, &query.targeting, query.rules)
            | Filter::Except.when(query.has_exceptions())
    }

    /// [`after_overlap`](Self::after_overlap) for a targeting without a query.
    #[inline(always)]
    pub fn after_overlap_for(view: View, targeting: &Targeting, rules: Option<&Rules>) -> Self {
        let of_rules = |rules: &Rules| {
            Filter::Table.when(rules.only.is_some())
                | Filter::Target
                    .when(matches!(rules.hits_target, HitsTarget::Never | HitsTarget::Always))
                | Filter::Approach.when(!rules.approaches.is_empty())
        };
        // The overlap stage handles only one `any_of` set.
        rules.map_or(Self::NONE, of_rules)
            | Filter::Layers.when(targeting.layers.count() > 1)
            | Filter::Groups.when(targeting.group_kinds() != 0)
            | Filter::Elevation.when(targeting.limits_elevation())
            | Filter::Approach.when(targeting.has_approach())
            | Filter::Sight.when(targeting.walls_block & !view.walls.is_empty())
    }

    /// All of the query's filters except [`Filter::Parts`].
    #[inline]
    pub fn of(view: View, query: &Query) -> Self {
        Self::after_overlap(view, query)
            | Filter::Caster.when(query.spared().is_some())
            | Filter::Layers.only()
    }

    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = Filter> {
        set_bits(self.0).map_while(|bit| Filter::from_integer(bit as u8))
    }

    /// The verdict of the first filter that a body fails.
    #[inline]
    pub fn first_failed(self, view: View, query: &Query, slot: u32) -> Option<Verdict> {
        let fails = |filter: &Filter| {
            let mut body = Some(slot);
            filter.apply(Scalar::default(), view, query, &mut body);
            body.is_none()
        };
        self.iter().find(fails).map(|filter| filter.verdict(view, query, slot))
    }
}

impl BitOr for Filters {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Filters {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Filters {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Filter {
    pub const fn only(self) -> Filters {
        self.when(true)
    }

    #[inline(always)]
    pub const fn when(self, applies: bool) -> Filters {
        Filters((applies as u16) << self as u8)
    }

    /// Drops the bodies that fail.
    #[inline(always)]
    fn apply<V: Lanes8>(self, lanes: V, view: View, query: &Query, bodies: &mut impl Sieve) {
        macro_rules! keep {
            (|$slots:ident| $flags:expr) => {
                bodies.keep(
                    lanes,
                    #[inline(always)]
                    |$slots, _| $flags.bits() as u8,
                )
            };
        }
        let targeting = &query.targeting;
        match self {
            Self::Caster | Self::Target => {
                let spared = match self {
                    Self::Caster => {
                        query.spared().and_then(|body| view.with_ticks_back(0).slot(body))
                    }
                    _ => query.target_slot_if(view, HitsTarget::Never),
                };
                keep!(|slots| lanes.ints(slots).ne(lanes.int(spared.unwrap_or(u32::MAX))));
            }
            Self::Layers => keep!(|slots| passes_layers(lanes, view, &targeting.layers, slots)),
            Self::Groups => {
                let filter = GroupFilter::of(view, query);
                keep!(|slots| filter.passes(lanes, slots));
            }
            Self::Table => {
                let Some(test) = table_test(view, query) else { return };
                keep!(|slots| test.passes(lanes, slots));
            }
            Self::Elevation => {
                let (gather, level) = (Gather::new(view), query.elevation(&view));
                keep!(|slots| {
                    let feet = gather.elevations(lanes, slots);
                    let heads = feet + gather.heights(lanes, slots);
                    (feet - level).le(targeting.above) & (heads - level).ge(-targeting.below)
                });
            }
            Self::Except => bodies.keep(
                lanes,
                #[inline(always)]
                |slots, _| {
                    let mut passed = u8::MAX;
                    for body in query.exceptions() {
                        let named = lanes.ints(slots).eq(lanes.int(body.slot() as u32)).bits();
                        if named != 0 && view.contains(body) {
                            passed &= !named as u8;
                        }
                    }
                    passed
                },
            ),
            Self::Parts => keep_touched(lanes, view, query, bodies),
            Self::Approach => keep_by_approach(lanes, view, query, bodies),
            Self::Sight => bodies.keep(lanes, |slots, wanted| {
                one_by_one(slots, wanted, &|slot| {
                    hiding_wall(view, view.walls(), query, slot).is_none()
                })
            }),
        }
    }

    fn verdict(self, view: View, query: &Query, slot: u32) -> Verdict {
        match self {
            Self::Caster => Verdict::Caster,
            Self::Layers => Verdict::WrongLayer,
            Self::Groups if GroupFilter::of(view, query).lacks_caster() => Verdict::NoCaster,
            Self::Groups => Verdict::WrongGroup,
            Self::Table => {
                table_test(view, query).map_or(Verdict::WrongValue, |it| it.verdict(slot))
            }
            Self::Target => Verdict::Target,
            Self::Elevation => match view.elevation(slot) - query.elevation(&view) {
                rise @ 0.0.. => Verdict::TooHigh { by: rise - query.targeting.above },
                rise => Verdict::TooLow { by: -query.targeting.below - (rise + view.height(slot)) },
            },
            Self::Except => Verdict::LeftOut,
            Self::Parts => outside_by(view, query, slot),
            Self::Approach => {
                Verdict::WrongSide { by_deg: degrees_outside_approach(view, query, slot) as f32 }
            }
            Self::Sight => {
                Verdict::Hidden { wall: hiding_wall(view, view.walls(), query, slot).unwrap_or(0) }
            }
        }
    }
}

#[inline(always)]
fn table_test<'a>(view: View<'a>, query: &Query<'a>) -> Option<TableTest<'a>> {
    Some(TableTest::new(view, query, query.rules?.only.as_ref()?))
}

impl Search {
    /// Keeps the hits in `found[start..]` that pass these filters, and their keys.
    #[inline(always)]
    pub fn filter(&mut self, view: View, query: &Query, start: usize, filters: Filters) {
        let in_lanes = filters & !Filter::Sight.only();
        if in_lanes != Filters::NONE {
            self.filter_in_lanes(view, query, start, in_lanes);
        }
        // Sight goes last, and for all bodies at once, so that nearby walls are gathered only once.
        if filters != in_lanes {
            self.keep_seen(view, query, start);
        }
    }

    fn filter_in_lanes(&mut self, view: View, query: &Query, start: usize, filters: Filters) {
        with_lanes!(view.cpu, |lanes| for filter in filters.iter() {
            filter.apply(lanes, view, query, &mut Hits::new(self, start));
        });
    }
}
