//! What a skill, or a cast, asks of a body's layers.

use crate::Layers;
use crate::limits::FILTERS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerFilter {
    /// A body needs a layer of each. An empty set is met by nobody, so that "any of my enemies"
    /// never comes to mean everyone.
    any_of: [Layers; FILTERS],
    /// How many sets were given, which may be more than there is room for.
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

    /// Out of line, since an index that is not constant keeps a query out of registers.
    #[inline(never)]
    const fn with_further_any_of(mut self, layers: Layers) -> Self {
        // The first loop of a search has room for one set, and for any number of single layers.
        if layers.bits().count_ones() == 1 {
            self.all_of = self.all_of.union(layers);
        } else if self.any_of[0].bits().count_ones() == 1 {
            self.all_of = self.all_of.union(self.any_of[0]);
            self.any_of[0] = layers;
        } else if !layers.contains(self.any_of[0]) {
            // Past the limit, nobody passes.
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
        let is_plain = layers.contains(self.all_of) & !layers.intersects(self.none_of);
        is_plain
            & ((self.count == 0) | has_any(&self.any_of[0]))
            & (self.count < 2 || self.any_of().iter().all(has_any))
    }

    /// The layers that it looks at.
    pub fn filtered(&self) -> Layers {
        self.any_of().iter().fold(self.all_of | self.none_of, |all, &set| all | set)
    }

    /// A body must pass both.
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
