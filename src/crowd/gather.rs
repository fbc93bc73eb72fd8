//! Reads a [`View`] eight bodies at a time.

use super::View;
use super::history::{Attributes, Walk, walk_in};
use crate::simd::{BLOCK, Lanes8, per_lane};
use bytemuck::must_cast;

/// A view with what a loop over blocks of slots should look up only once.
#[derive(Clone, Copy)]
pub(crate) struct Gather<'a> {
    view: View<'a>,
    /// Every body's walk in the view's tick, if that tick has a table.
    walks: Option<&'a [Walk]>,
    /// Whether any body has had other [`Attributes`] since the view's tick.
    has_old_attributes: bool,
    /// The same for the radius alone, which changes far less often than the facing.
    has_old_radii: bool,
}

impl<'a> Gather<'a> {
    #[inline(always)]
    pub fn new(view: View<'a>) -> Self {
        let past = view.past_tick();
        Self {
            view,
            walks: past.and_then(|(history, _)| history.walk_table(view.ticks_back)),
            has_old_attributes: past.is_some_and(|(it, tick)| it.attributes_changed_since(tick)),
            has_old_radii: past.is_some_and(|(history, tick)| history.reshaped_since(tick)),
        }
    }

    /// The x and y of [`View::offset`]; NaN for a body that had not been added yet.
    #[inline(always)]
    pub fn offsets<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK], origin: [f32; 2]) -> [V; 2] {
        let view = self.view;
        let [x0, y0, x1, y1] = match self.walks {
            Some(table) => lanes.transpose(per_lane(|lane| must_cast(walk_in(table, slots[lane])))),
            None if view.is_present() => {
                let [x, y] = lanes.fetch(&view.bodies.positions, lanes.ints(slots));
                return [x - origin[0], y - origin[1]];
            }
            None => lanes.transpose(must_cast(walks_one_by_one(view, slots))),
        };
        [self.interpolate(x0, x1, origin[0]), self.interpolate(y0, y1, origin[1])]
    }

    /// One axis at a time, so that the compiler vectorises the `f64` arithmetic.
    #[inline(always)]
    fn interpolate<V: Lanes8>(&self, before: V, now: V, origin: f32) -> V {
        // Otherwise it traces each lane back through the transposition, and shuffles them one by one.
        let walks = &[before.to_array(), now.to_array()];
        let walks = std::hint::black_box(walks);
        now.load(&per_lane(
            #[inline(always)]
            |lane| self.view.offset_along([walks[0][lane], walks[1][lane]], origin) as f32,
        ))
    }

    /// For a body with parts, the bounding radius.
    #[inline(always)]
    pub fn radii<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V {
        let now = lanes.load(&per_lane(|lane| self.view.bodies.radii[slots[lane] as usize]));
        self.rewound(self.has_old_radii, now, slots, |was| was.radius)
    }

    #[inline(always)]
    pub fn elevations<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V {
        let now = lanes.fetch_or_zero(&self.view.bodies.elevations, slots);
        self.rewound(self.has_old_attributes, now, slots, |was| was.elevation)
    }

    #[inline(always)]
    pub fn heights<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V {
        let now = lanes.fetch_or_zero(self.view.bodies.extras.heights.as_slice(), slots);
        self.rewound(self.has_old_attributes, now, slots, |was| was.height)
    }

    #[inline(always)]
    pub fn facings_deg<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V {
        let now = lanes.fetch_or_zero(self.view.bodies.extras.facings.as_slice(), slots);
        self.rewound(self.has_old_attributes, now, slots, |was| was.facing_deg)
    }

    #[inline(always)]
    fn rewound<V: Lanes8>(
        &self,
        may_differ: bool,
        now: V,
        slots: [u32; BLOCK],
        attribute: fn(&Attributes) -> f32,
    ) -> V {
        if may_differ {
            now.load(&attributes_one_by_one(self.view, now.to_array(), slots, attribute))
        } else {
            now
        }
    }
}

#[inline(never)]
fn walks_one_by_one(view: View, slots: [u32; BLOCK]) -> [Walk; BLOCK] {
    slots.map(|slot| view.walk(slot))
}

#[inline(never)]
fn attributes_one_by_one(
    view: View,
    now: [f32; BLOCK],
    slots: [u32; BLOCK],
    attribute: fn(&Attributes) -> f32,
) -> [f32; BLOCK] {
    std::array::from_fn(|lane| view.past_attributes(slots[lane]).map_or(now[lane], attribute))
}
