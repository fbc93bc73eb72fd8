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

    #[inline(always)]
    pub const fn with_any_of(mut self, layers: Layers) -> Self {
        if self.count > 0 {
            return self.with_further_any_of(layers);
        }
        self.any_of[0] = layers;
        self.count = 1;
        self
    }

    /// Out of line, since indexing by a variable would keep the whole query out of registers.
    #[inline(never)]
    const fn with_further_any_of(mut self, layers: Layers) -> Self {
        // The overlap stage handles one `any_of` set but any `all_of`, so single layers go there.
        if layers.bits().count_ones() == 1 {
            self.all_of = self.all_of.union(layers);
        } else if self.any_of[0].bits().count_ones() == 1 {
            self.all_of = self.all_of.union(self.any_of[0]);
            self.any_of[0] = layers;
        } else if !layers.contains(self.any_of[0]) {
            // Past the limit, no body passes.
            if self.count() < FILTERS {
                self.any_of[self.count()] = layers;
            } else {
                self.any_of[0] = Layers::NONE;
            }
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
        self.all_of |= other.all_of;
        self.none_of |= other.none_of;
        if self.count == 0 {
            return Self { any_of: other.any_of, count: other.count, ..self };
        }
        let both = other.any_of().iter().fold(self, |both, &layers| both.with_any_of(layers));
        if other.count() > FILTERS { Self { count: other.count, ..both } } else { both }
    }
}
