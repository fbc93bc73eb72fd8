//! The filter that a skill or a cast puts on a body's layers.

use crate::Layers;
use crate::limits::FILTERS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerFilter {
    /// A body needs a layer from each set. No body matches an empty set, so that "any of my
    /// enemies" never comes to mean everyone.
    any_of: [Layers; FILTERS],
    /// How many sets were given. It may exceed [`FILTERS`], which is then reported as an error.
    count: u8,
    pub all_of: Layers,
    pub none_of: Layers,
}

impl LayerFilter {
    pub const OPEN: Self =
        Self { any_of: [Layers::NONE; _], count: 0, all_of: Layers::NONE, none_of: Layers::NONE };

    #[inline(always)]
    pub fn any_of(&self) -> &[Layers] {
        &self.any_of[..self.count().min(FILTERS)]
    }

    #[inline(always)]
    pub const fn first_any_of(&self) -> Option<Layers> {
        if self.count > 0 { Some(self.any_of[0]) } else { None }
    }

    #[inline(always)]
    pub const fn count(&self) -> usize {
        self.count as usize
    }

    /// A call or a variable index here would keep the whole query out of registers, and make each
    /// builder method copy it. The scene `front` needs that avoided.
    #[inline(always)]
    pub const fn with_any_of(mut self, layers: Layers) -> Self {
        let [first, second, third, fourth] = &mut self.any_of;
        if self.count == 0 {
            *first = layers;
            self.count = 1;
        } else if layers.bits().count_ones() == 1 {
            // The overlap stage handles one `any_of` set but any `all_of`, so single layers go there.
            self.all_of = self.all_of.union(layers);
        } else if first.bits().count_ones() == 1 {
            self.all_of = self.all_of.union(*first);
            *first = layers;
        } else if !layers.contains(*first) {
            *second = if self.count == 1 { layers } else { *second };
            *third = if self.count == 2 { layers } else { *third };
            *fourth = if self.count == 3 { layers } else { *fourth };
            // Past the limit, no body passes.
            *first = if self.count >= 4 { Layers::NONE } else { *first };
            self.count = self.count.saturating_add(1);
        }
        self
    }

    #[inline(always)]
    pub fn passes(&self, layers: Layers) -> bool {
        let has_any = |&set: &Layers| layers.intersects(set);
        let passes_all_and_none = layers.contains(self.all_of) & !layers.intersects(self.none_of);
        passes_all_and_none
            & ((self.count == 0) | has_any(&self.any_of[0]))
            & (self.count < 2 || self.any_of().iter().all(has_any))
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        (self.count == 0) & (self.all_of.union(self.none_of) == Layers::NONE)
    }

    /// Every layer that the filter depends on.
    pub fn relevant_layers(&self) -> Layers {
        self.any_of().iter().fold(self.all_of | self.none_of, |all, &set| all | set)
    }

    /// The filter that a body passes only if it passes both.
    #[inline(always)]
    pub fn and(mut self, other: &Self) -> Self {
        self.add(other);
        self
    }

    /// [`and`](Self::and), in place.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.all_of |= other.all_of;
        self.none_of |= other.none_of;
        if self.count == 0 {
            (self.any_of, self.count) = (other.any_of, other.count);
            return;
        }
        other.any_of().iter().for_each(|&layers| *self = self.with_any_of(layers));
        if other.count() > FILTERS {
            self.count = other.count;
        }
    }
}
