//! Optional properties of bodies. A column takes no memory until it is written.

use crate::storage::Storage;
use crate::storage::storage;
use crate::{Body, limits};

/// Indexed by slot. It ends at the last slot that was ever given a non-default value.
#[derive(Clone, Default)]
pub(crate) struct Column<T>(Vec<T>);

impl<T: Clone + Default + PartialEq> Column<T> {
    #[inline(always)]
    pub fn get(&self, slot: usize) -> T {
        self.0.get(slot).cloned().unwrap_or_default()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    #[inline(always)]
    pub fn is_used(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    pub fn get_ref(&self, slot: usize) -> Option<&T> {
        self.0.get(slot)
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: T) {
        if let Some(old) = self.0.get_mut(slot) {
            *old = value;
        } else if value != T::default() {
            self.0.resize(slot, T::default());
            self.0.push(value);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub groups: Column<[u32; limits::GROUP_KINDS]>,
    pub values: [Column<f32>; limits::VALUES],
    pub heights: Column<f32>,
    /// In degrees.
    pub facings: Column<f32>,
    /// Incremented whenever a body's group changes.
    pub regroupings: u64,
}

storage!(Extras {
    buffers: groups, values, heights, facings;
    plain: regroupings;
});

impl Extras {
    #[inline]
    pub(super) fn fill_in(&self, slot: usize, body: Body) -> Body {
        Body {
            groups: self.groups.get(slot),
            values: self.values.each_ref().map(|column| column.get(slot)),
            height: self.heights.get(slot),
            facing_deg: self.facings.get(slot),
            ..body
        }
    }

    #[inline]
    pub(super) fn store(&mut self, slot: usize, body: &Body) {
        self.groups.set(slot, body.groups);
        self.values.iter_mut().zip(body.values).for_each(|(column, value)| column.set(slot, value));
        self.heights.set(slot, body.height);
        self.facings.set(slot, body.facing_deg);
    }
}

impl<T: Clone> Storage for Column<T> {
    fn copy_from(&mut self, source: &Self) {
        self.0.copy_from(&source.0);
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
